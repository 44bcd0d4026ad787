"""The words of a study's chapters."""
