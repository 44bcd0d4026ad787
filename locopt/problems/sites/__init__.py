"""Sites chosen among candidates."""
