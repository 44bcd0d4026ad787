"""The keys of `depots`, the instance that they make, and the geometry of its surface."""
