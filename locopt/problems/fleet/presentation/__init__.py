"""A fleet and its routes, for the user and the report."""
