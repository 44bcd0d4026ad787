import numpy as np
import pytest

from locopt.geo.distances import geodesic, haversine
from locopt.geo.embedding import Shape

ORIGINS, TARGETS = np.random.default_rng(0).uniform((-180, -90), (180, 90), (2, 500, 2))


def arcs(shape):
    chords = np.linalg.norm(shape.embed(ORIGINS) - shape.embed(TARGETS), axis=1)
    return shape.diameter * np.arcsin(chords / shape.diameter)


def test_the_arc_is_exact_on_the_sphere():
    assert arcs(Shape.of("haversine")) == pytest.approx(haversine(ORIGINS, TARGETS))


def test_the_arc_is_a_lower_bound_on_the_ellipsoid():
    assert (arcs(Shape.of("geodesic")) <= geodesic(ORIGINS, TARGETS)).all()
