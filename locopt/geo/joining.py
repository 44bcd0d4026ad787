"""Which road a place joins: the nearest, unless that is cut off from the rest or lies across the water."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

import numpy as np
import shapely

from locopt.core.errors import InputError
from locopt.core.scores import Array
from locopt.core.text import listed
from locopt.geo.network import Network
from locopt.geo.places import Places

CutOff = Literal["apart", "joined"]
NO_ROAD = -1
FRAGMENT = 100  # a piece with fewer nodes than this, beside a larger one, is cut off
# In km, how much farther a place may be from the main network than from a fragment, and still join it.
WALK_OVER_LAND = 0.3
WALK_OVER_UNKNOWN_GROUND = 0.05


def nearest_edges(network: Network, allowed: Array, xy: Array) -> Array:
    """For each point, the nearest of the `allowed` edges."""
    edges = np.flatnonzero(allowed)
    tree = shapely.STRtree(network[edges].segments())
    return edges[tree.nearest(shapely.points(xy * network.aspect))]


def _way_to(network: Network, edges: Array, xy: Array) -> Array:
    return network.straight_distance(xy, network.interpolate(edges, network.project(edges, xy)))


@dataclass(frozen=True, eq=False)
class Ground:
    """What an extract shows of the land under its network.

    Two edges have the same `land` number if roads lead from one to the other, be they open to cars or not.
    """

    land: Array
    islands: Array
    cut_off: CutOff | None

    def edges_for(self, network: Network, places: Places) -> Array:
        """The edge that each place joins, or NO_ROAD."""
        xy = places.points
        main = network.joinable & _in_large_piece(network)
        main = main if main.any() else network.joinable
        if self.cut_off == "joined":
            return nearest_edges(network, main, xy)
        nearest = self._on_same_island(network, network.joinable, xy)
        rows = np.flatnonzero((nearest == NO_ROAD) | ~main[nearest])
        if not len(rows):
            return nearest

        own = nearest[rows]
        other = self._on_same_island(network, main, xy[rows])
        walk = _way_to(network, other, xy[rows]) - _way_to(network, own, xy[rows])
        longest_walk = np.where(self.land[own] == self.land[other], WALK_OVER_LAND, WALK_OVER_UNKNOWN_GROUND)
        walks = (other != NO_ROAD) & (walk <= longest_walk)
        nearest[rows[walks]] = other[walks]
        if self.cut_off is None and not walks.all():
            raise _stranded(places, rows[~walks], on_island=other[~walks] == NO_ROAD)
        return nearest

    def _on_same_island(self, network: Network, allowed: Array, xy: Array) -> Array:
        """The nearest allowed edges. A point on an island gets one of that island, or NO_ROAD."""
        edges = nearest_edges(network, allowed, xy)
        rows, islands = shapely.STRtree(self.islands).query(shapely.points(xy), "within")
        chosen = shapely.linestrings(network.points[network.ends[edges[rows]]])
        across = ~shapely.intersects(self.islands[islands], chosen)
        if across.any():
            roads = shapely.STRtree(shapely.linestrings(network.points[network.ends]))
            for island in np.unique(islands[across]):
                local = np.zeros(len(allowed), bool)
                local[roads.query(self.islands[island], "intersects")] = True
                local &= allowed
                moved = rows[across & (islands == island)]
                edges[moved] = nearest_edges(network, local, xy[moved]) if local.any() else NO_ROAD
        return edges


def _in_large_piece(network: Network) -> Array:
    piece = network.components("strong")
    return np.bincount(piece)[piece[network.ends]].min(axis=1) >= FRAGMENT


def _stranded(places: Places, rows: Array, on_island: Array) -> InputError:
    causes = {
        "on an island that no road or car ferry reaches": rows[on_island],
        "beside roads that are cut off from the rest, by water, a closed or one-way road, or the extract's "
        "border": rows[~on_island],
    }
    named = "; ".join(f"{listed(places.titles(at))}: {cause}" for cause, at in causes.items() if len(at))
    return InputError(
        f"{places.label}, {named}. Use a larger extract, or add to `distance` either "
        'cut_off = "apart" if there is no way there, or cut_off = "joined" for a straight way to the main roads.'
    )
