"""A scene as the layers of a map."""

from __future__ import annotations

import numpy as np
import shapely

from locopt.core.report_data import Layer, Role
from locopt.core.scores import Array
from locopt.problems.path.data.instance import Flight, Instance
from locopt.problems.path.data.scene import Scene

SMOOTH = 32  # segments in a quarter of a circle


def layer(scene: Scene, role: Role, shapes: Array | list[shapely.Geometry], **properties: list[str]) -> Layer:
    """A layer of shapes that are on the scene's plane."""
    return Layer(
        role=role, shapes=shapely.transform(np.array(shapes, object), scene.plane.world), **properties
    )


def scenery(instance: Instance) -> list[Layer]:
    """The threats, the obstacles with their clearance as far as they are in the bounds, and the stops."""
    scene = instance.scene
    box = shapely.box(*scene.outer_low, *scene.outer_high)
    threats = shapely.buffer(shapely.points(scene.threat_centres), scene.threat_radii, quad_segs=SMOOTH)
    clearance = []
    if instance.clearance and len(scene.shapes):
        clearance = [shapely.union_all(shapely.buffer(scene.shapes, scene.radii + instance.clearance)) & box]
    grown = shapely.buffer(scene.shapes, scene.radii, quad_segs=SMOOTH)
    bodies = shapely.intersection(np.where(scene.radii > 0, grown, scene.shapes), box)
    stops = shapely.points(scene.stops)
    return [
        layer(scene, "threat", threats),
        layer(scene, "clearance", clearance),
        layer(
            scene,
            "forbidden" if isinstance(instance, Flight) else "obstacle",
            bodies[~shapely.is_empty(bodies)],
        ),
        layer(scene, "stop", stops[1:-1], name=[str(number) for number in range(1, len(stops) - 1)]),
        layer(scene, "start", stops[:1]),
        layer(scene, "goal", stops[-1:]),
    ]
