"""A path for the user and the report, and paths from the user."""
