"""Small studies, for the tests of studies and their reports."""

from helpers import TOWNS

import locopt

SPHERE = locopt.Function(objective="sphere", dimensions=4)
SMALL = {"evaluations": 400}
SCENARIO = f"""
problem = {{ kind = "depots", demand = '{TOWNS}', count = 3 }}
budget = {{ evaluations = 300, bound = false }}
study = {{ runs = 3, compare = ["textbook", "ga"] }}
"""


def compare(problem=SPHERE, solvers="textbook", **keys):
    return locopt.compare(problem, solvers, **({"runs": 4, "workers": 1, "budget": SMALL} | keys))


def section_of(study, title):
    (section,) = [section for section in study.sections() if section.title.en == title]
    return section
