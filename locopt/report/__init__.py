"""Results as documents: blocks, maps, charts, and one writer a format."""
