"""Simulated annealing (Kirkpatrick, Gelatt and Vecchi, 1983): its cooling and its acceptance rule."""

from __future__ import annotations

import math
from typing import NamedTuple

from numpy.random import Generator

from locopt.core.compiled import inlined

HOPELESS = 12.0  # a worsening of this many temperatures has a chance under 1e-5


class Cooling(NamedTuple):
    """Geometric cooling, in units that the search chooses, such as a mean leg.

    >>> Cooling(initial=8.0, final=2.0).temperature(0.5)
    4.0
    """

    initial: float
    final: float

    def temperature(self, progress: float) -> float:
        """T = T₀ (T₁ / T₀)^progress, for a progress from 0 to 1."""
        return self.initial * (self.final / self.initial) ** progress


@inlined
def tolerated_worsening(temperature: float, rng: Generator) -> float:
    """−T ln U, with U uniform. A worsening Δ is below it with Metropolis's chance, exp(−Δ / T)."""
    return -temperature * math.log(rng.random())


@inlined
def accepts(worsening: float, temperature: float, rng: Generator) -> bool:
    """Metropolis's rule, for loops so tight that it pays to draw no number when the answer is plain."""
    if worsening <= 0:
        return True
    if worsening > HOPELESS * temperature:
        return False
    return rng.random() <= math.exp(-worsening / temperature)
