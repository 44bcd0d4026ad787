"""Depots placed anywhere on the plane or the globe."""
