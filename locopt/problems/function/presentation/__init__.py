"""A function and its best point, for the user and the report."""
