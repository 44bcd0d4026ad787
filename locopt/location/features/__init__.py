"""Limits that both kinds have. Each is one file, with its check and its words."""
