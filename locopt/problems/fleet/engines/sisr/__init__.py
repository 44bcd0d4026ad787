"""Slack induction by string removals, or SISR (Christiaens and Vanden Berghe, 2020), compiled.

Strings of stops are removed from neighbouring routes, and inserted again one by one where they cost least, under
simulated annealing. Unlike in the paper, limits may be broken, at penalties that adapt.

It learns what a route costs and breaks from `routing.step` alone, and so honours any limit that is added there.
"""
