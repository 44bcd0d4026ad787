"""The shortest tour or open path through a set of stops."""
