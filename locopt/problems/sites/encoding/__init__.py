"""A point is a subset of the sites. Decoding it assigns the places:

subsets → allocation → transport (places may be split) → single_source and packing (places are whole)
"""
