"""Depots for the user and the report."""
