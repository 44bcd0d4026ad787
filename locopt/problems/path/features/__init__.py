"""The limits and options of a path. Each file says whether it is in use, checks it, and states it."""

from __future__ import annotations

from locopt.problems.path.data.instance import Instance
from locopt.problems.path.features.bounds import BOUNDS
from locopt.problems.path.features.ceiling import CEILING
from locopt.problems.path.features.ends import ENDS
from locopt.problems.path.features.feature import Feature
from locopt.problems.path.features.max_climb import MAX_CLIMB
from locopt.problems.path.features.obstacles import OBSTACLES
from locopt.problems.path.features.terrain import TERRAIN
from locopt.problems.path.features.threats import THREATS
from locopt.problems.path.features.turn_radius import TURN_RADIUS
from locopt.problems.path.features.via import VIA

# In the order of the report's equations.
FEATURES = (ENDS, BOUNDS, VIA, OBSTACLES, TURN_RADIUS, TERRAIN, CEILING, MAX_CLIMB, THREATS)


def in_use(instance: Instance) -> list[Feature]:
    return [feature for feature in FEATURES if feature.in_use(instance)]
