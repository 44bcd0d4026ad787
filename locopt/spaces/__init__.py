"""How a solution moves: in a box, as a set of points, as a permutation or as a subset."""
