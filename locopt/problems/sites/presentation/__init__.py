"""A choice of sites, for the user and the report."""
