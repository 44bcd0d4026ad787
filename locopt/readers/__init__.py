"""Files, as people save and type them, into places, distances and shapes."""
