"""Swap search, for models in which each place goes to its nearest open site.

search → descent, tabu → moves → state
"""
