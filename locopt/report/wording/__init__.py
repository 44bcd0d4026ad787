"""The words of the report's own chapters."""
