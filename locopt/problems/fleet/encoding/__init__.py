"""A point of the search is a giant tour, which Split divides into routes."""
