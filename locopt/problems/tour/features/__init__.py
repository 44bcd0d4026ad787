"""What a tour can have beyond the plain symmetric problem. Each file has a `NAME` and says when it is `in_use`."""

from __future__ import annotations

from locopt.problems.tour.data.instance import Instance
from locopt.problems.tour.features import asymmetry, ends, missing_links

TOTAL = "total"  # the objective: the sum of the legs' distances


def features_of(instance: Instance) -> set[str]:
    return {TOTAL} | {
        feature.NAME for feature in (ends, asymmetry, missing_links) if feature.in_use(instance)
    }
