"""The searches and bounds of `sites`. `catalogue` lists them, with what each supports."""
