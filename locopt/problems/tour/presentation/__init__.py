"""A tour, for the user and the report."""
