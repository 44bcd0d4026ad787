"""Vehicle routes, with or without the choice of depots."""
