"""The classic test functions, in any dimension. Each takes one point a row, and its least value is 0."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from locopt.core.scores import Array


def sphere(x: Array) -> Array:
    return (x * x).sum(axis=-1)


def rastrigin(x: Array) -> Array:
    return (x * x + 10 - 10 * np.cos(2 * np.pi * x)).sum(axis=-1)


def rosenbrock(x: Array) -> Array:
    return (100 * (x[..., 1:] - x[..., :-1] ** 2) ** 2 + (1 - x[..., :-1]) ** 2).sum(axis=-1)


def schwefel(x: Array) -> Array:
    return (418.9828872724338 - x * np.sin(np.sqrt(np.abs(x)))).sum(axis=-1)


def ackley(x: Array) -> Array:
    return -20 * np.expm1(-0.2 * np.sqrt((x * x).mean(axis=-1))) + (
        np.e - np.exp(np.cos(2 * np.pi * x).mean(axis=-1))
    )


def griewank(x: Array) -> Array:
    return 1 + (x * x).sum(axis=-1) / 4000 - np.cos(x / np.sqrt(np.arange(1, x.shape[-1] + 1))).prod(axis=-1)


class Classic(NamedTuple):
    function: Callable[[Array], Array]
    limit: float  # the usual bounds are plus and minus this
    formula: str


CLASSICS = {
    "sphere": Classic(sphere, 100, r"\sum_{i=1}^{n} x_i^2"),
    "rastrigin": Classic(rastrigin, 5.12, r"\sum_{i=1}^{n} (x_i^2 - 10 \cos 2 \pi x_i + 10)"),
    "rosenbrock": Classic(rosenbrock, 30, r"\sum_{i=1}^{n-1} (100 (x_{i+1} - x_i^2)^2 + (1 - x_i)^2)"),
    "schwefel": Classic(schwefel, 500, r"\sum_{i=1}^{n} (418.9829 - x_i \sin \sqrt{|x_i|})"),
    "ackley": Classic(
        ackley,
        32.768,
        r"20 + e - 20 e^{-0.2 \sqrt{\frac{1}{n} \sum_{i} x_i^2}} - e^{\frac{1}{n} \sum_{i} \cos 2 \pi x_i}",
    ),
    "griewank": Classic(
        griewank, 600, r"1 + \sum_{i=1}^{n} \frac{x_i^2}{4000} - \prod_{i=1}^{n} \cos \frac{x_i}{\sqrt{i}}"
    ),
}
