"""The shortest path among obstacles, on the ground or in the air."""
