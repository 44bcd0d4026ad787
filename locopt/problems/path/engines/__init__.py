"""Constructions, local searches and bounds for paths. `catalogue` lists them with what each supports."""
