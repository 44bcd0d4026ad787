"""The engines of `path` with what each supports, and the solvers' presets."""

from __future__ import annotations

from functools import partial
from typing import Any

from locopt.core.budget import Budget
from locopt.core.engines import Bound, Construction, Improve, LocalSearch
from locopt.core.run import Run
from locopt.problems.path import wording
from locopt.problems.path.data.instance import Flight, Ground, Instance
from locopt.problems.path.encoding import WaypointEncoding
from locopt.problems.path.engines.bounds import straight_line, tangent_graph, whole_tangent_graph
from locopt.problems.path.engines.construction import RoadmapRoutes
from locopt.problems.path.engines.shifts import shift_waypoints
from locopt.problems.path.engines.tighten import Tighten

ON_THE_GROUND = frozenset({"ends", "bounds", "via", "obstacles", "turn_radius"})
IN_THE_AIR = frozenset({"ends", "bounds", "via", "obstacles", "terrain", "ceiling", "max_climb", "threats"})

GROUND_ITERATIONS = 10
SMOOTH_ITERATIONS = 2
FLIGHT_EVALUATIONS = 150_000
MOST_FLIGHT_SEGMENTS = 4e6  # evaluations times vertices


def constructions(routes: RoadmapRoutes, encoding: WaypointEncoding) -> list[Construction]:
    build = partial(routes.particles, encoding)
    return [Construction(title=wording.ROADMAP, supports=ON_THE_GROUND | IN_THE_AIR, build=build)]


def _start_shifts(instance: Flight, encoding: WaypointEncoding, run: Run) -> Improve:
    return partial(shift_waypoints, instance, encoding, run)


def searches(encoding: WaypointEncoding) -> list[LocalSearch]:
    instance = encoding.instance
    if isinstance(instance, Flight):
        start = partial(_start_shifts, instance, encoding)
        return [LocalSearch(name="tighten", title=wording.SHIFTS, supports=IN_THE_AIR, start=start)]
    tighten = partial(Tighten, encoding)
    return [LocalSearch(name="tighten", title=wording.TIGHTEN, supports=ON_THE_GROUND, start=tighten)]


def _straight_line(instance: Instance) -> Bound:
    prove = partial(straight_line, instance)
    return Bound(title=wording.STRAIGHT, supports=ON_THE_GROUND | IN_THE_AIR, prove=prove)


def bounds(encoding: WaypointEncoding) -> list[Bound]:
    instance = encoding.instance
    if not isinstance(instance, Ground):
        return [_straight_line(instance)]
    prove = partial(tangent_graph, instance, encoding)
    return [_straight_line(instance), Bound(title=wording.TANGENTS, supports=ON_THE_GROUND, prove=prove)]


def exact_methods(encoding: WaypointEncoding) -> list[Bound]:
    instance = encoding.instance
    if not isinstance(instance, Ground):
        return []
    prove = partial(whole_tangent_graph, instance, encoding)
    return [_straight_line(instance), Bound(title=wording.TANGENTS, supports=ON_THE_GROUND, prove=prove)]


def presets(instance: Instance) -> dict[str, dict[str, Any]]:
    # A seeded swarm starts strict, since a weak penalty would lure it away from its feasible routes.
    swarm = {"particles": 8, "speed_limit": 0.05, "ranking": {"kind": "penalty", "start": 10.0}}
    if isinstance(instance, Flight):
        # A long move would wreck a polished flight, so the swarm moves gently and breeds its routes instead.
        swarm |= {"inertia": 0.0, "cognitive": 0.1, "social": 0.1, "leaders": "switch", "steps": ["genetic"]}
    penalised = {"ranking": "penalty"}
    return {"pso": swarm, "textbook": penalised, "ga": penalised, "sa": penalised}


def default_budget(encoding: WaypointEncoding) -> Budget:
    instance = encoding.instance
    if isinstance(instance, Flight):
        return Budget(evaluations=int(min(FLIGHT_EVALUATIONS, MOST_FLIGHT_SEGMENTS / encoding.vertices)))
    return Budget(iterations=SMOOTH_ITERATIONS if instance.turn_radius else GROUND_ITERATIONS)
