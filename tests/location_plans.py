"""A small location plan that is worked out by hand: one place is whole, one is split, and one is unserved."""

import numpy as np

from locopt.geo.places import Places
from locopt.location.tables import Assignment, demand_columns, facility_columns, tabulate


def places(ids, **quantities):
    labels = np.array(ids, dtype=object)
    return Places(
        labels, labels, quantities={key: np.array(values, float) for key, values in quantities.items()}
    )


DEMAND = places(["whole", "split", "unserved"], weight=[2, 4, 10], load=[1, 8, 3])
SITES = places(["old", "new", "idle"], cost=[99, 7, 5])
ASSIGNMENT = Assignment(
    place=np.array([1, 0, 1]),
    site=np.array([1, 0, 0]),
    share=np.array([0.75, 1, 0.25]),
    distance=np.array([8.0, 2.0, 4.0]),
)


def tables(assignment=ASSIGNMENT, **options):
    facilities = facility_columns(SITES, new=np.array([False, True, True]))
    return tabulate(demand_columns(DEMAND), facilities, assignment, unserved_distance=100, **options)
