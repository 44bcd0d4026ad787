"""The map of the open sites and the places that each serves."""

from __future__ import annotations

import numpy as np
import shapely

from locopt.core.evaluator import Columns
from locopt.core.report_data import Layer, Map
from locopt.core.scores import Array
from locopt.geo.antimeridian import nearest_turn
from locopt.geo.embedding import central_meridian
from locopt.location.service import Service
from locopt.problems.sites import wording
from locopt.problems.sites.data.inputs import Inputs

MOST_WAYS = 3000  # with more rows of service, none has its way drawn
MOST_CANDIDATES = 1000  # with more closed candidates, none is drawn
AREA_MARGIN = 0.012  # as a share of the places' extent
ARC_SEGMENTS = 3  # in a quarter circle of that margin


def service_map(service: Service, places: Columns, inputs: Inputs) -> Map | None:
    """Each open site is a group, which a place joins if the site serves the largest share of it."""
    demand = service.demand
    sites = service.sites
    if demand.xy is None or sites.xy is None:
        return None
    is_covered = places["covered"] > 0
    groups = np.arange(len(sites))
    layers = [
        Layer(role="area", shapes=_areas(service, places, inputs.frame.geographic), group=groups),
        *inputs.metric.backdrop(),
        _ways(service, inputs),
        _closed_candidates(service, inputs),
        demand[is_covered].layer(
            "demand", weight=places["weight"][is_covered], group=places["site"][is_covered]
        ),
        demand[~is_covered].layer("uncovered"),
        sites[~service.new].layer("existing", group=groups[~service.new]),
        sites[service.new].layer("facility", group=groups[service.new]),
    ]
    unit = inputs.frame.working.unit or demand.units.get("x", "")
    return Map(title=wording.MAP, crs=inputs.frame.crs, unit=unit, layers=layers).crediting(inputs.sources)


def _areas(service: Service, places: Columns, is_geographic: bool) -> Array:
    """The convex hull of each site and the places that it covers, with a margin."""
    places_xy = service.demand.points
    sites_xy = service.sites.points
    if is_geographic:  # so that an area across the 180th meridian does not span the world
        meridian = central_meridian(np.r_[places_xy, sites_xy][:, 0])
        places_xy = nearest_turn(places_xy, meridian)
        sites_xy = nearest_turn(sites_xy, meridian)
    is_covered = places["covered"] > 0
    groups = [
        shapely.multipoints(np.vstack([places_xy[is_covered & (places["site"] == site)], site_xy]))
        for site, site_xy in enumerate(sites_xy)
    ]
    margin = AREA_MARGIN * np.ptp(places_xy, axis=0).max()
    return shapely.buffer(shapely.convex_hull(groups), margin, quad_segs=ARC_SEGMENTS)


def _ways(service: Service, inputs: Inputs) -> Layer:
    drawn = service.assignment
    if len(drawn.place) > MOST_WAYS:
        drawn = drawn.select(np.empty(0, int))
    lines = inputs.ways(service.demand[drawn.place], service.sites[drawn.site])
    return Layer(role="assignment", shapes=lines, group=drawn.site)


def _closed_candidates(service: Service, inputs: Inputs) -> Layer:
    """Those that are not already drawn as places."""
    drawn_already = service.sites.row_of.keys() | service.demand.row_of.keys()
    rows = [row for row, site in enumerate(inputs.sites.ids) if site not in drawn_already]
    return inputs.sites[rows if len(rows) <= MOST_CANDIDATES else []].layer("candidate")
