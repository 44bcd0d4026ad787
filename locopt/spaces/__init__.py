"""Search spaces: real vectors in a box, sets of points, permutations and subsets."""
