"""Places, coordinate systems, distances and road networks."""
