"""A Lagrangian bound on the total weighted distance.

Give each town i a radius rᵢ, no more than its distance to an existing depot. A depot at x then gains
G(x) = Σ wᵢ max(0, rᵢ − d(x, aᵢ)), and no plan with p depots costs less than Σ wᵢ rᵢ − p max G.
The radii are tuned by L-BFGS on a smoothed form over candidate points. Only the maximum of G over all
positions, found by branch and bound on squares, enters the bound, and its peaks join the candidates.
"""

from __future__ import annotations

import math
from itertools import pairwise, product
from typing import TYPE_CHECKING

import numpy as np
from scipy.optimize import Bounds, minimize

from locopt.core.compiled import hot, kernel
from locopt.core.run import Run
from locopt.core.scores import Array
from locopt.core.text import Text
from locopt.problems.depots import wording
from locopt.problems.depots.ground import Ground, arc, arc_slope, at, distance, dot, lifted, minus, squared
from locopt.problems.depots.search import PROOF_WORK, Relocation

if TYPE_CHECKING:
    from locopt.problems.depots.model import DepotsModel

MOST_TOWNS = 20_000
WORK = 6e9  # town-candidate pairs that a default proof may sum: a few seconds
MOST_WORK = 1e12  # and a thorough one that no `seconds` would end
DEEPEST = 60  # halvings of a tile


@hot
def fill_distances(ground: Ground, towns: Array, chart: Array, out: Array) -> None:
    for row in range(len(chart)):
        point = lifted(ground, chart[row, 0], chart[row, 1])
        for town in range(len(towns)):
            out[row, town] = distance(ground, point, at(towns, town))


def _smoothed(gaps: Array, weight: Array, radii: Array, blur: float, softness: float, slope: Array) -> float:
    """A soft maximum of G over the candidates, with rounded kinks. Its gradient goes to `slope`."""
    gains = np.zeros(len(gaps))
    for row in range(len(gaps)):
        gain = 0.0
        for town in range(len(radii)):
            excess = radii[town] - gaps[row, town]
            bend = min(max(excess + blur, 0.0), 2 * blur)
            gain += weight[town] * (bend * bend / (4 * blur) + max(excess - blur, 0.0))
        gains[row] = gain
    top, total = -np.inf, 0.0
    for gain in gains:
        top = max(top, gain)
    for gain in gains:
        total += math.exp((gain - top) / softness)
    for row in range(len(gaps)):
        share = math.exp((gains[row] - top) / softness) / total / (2 * blur)
        for town in range(len(radii) if share * blur > 1e-12 else 0):
            slope[town] += (
                share * weight[town] * min(max(radii[town] - gaps[row, town] + blur, 0.0), 2 * blur)
            )
    return top + softness * math.log(total)


smoothed = kernel(_smoothed, fastmath={"reassoc", "nsz", "arcp", "contract"})


@hot
def square_gain(
    ground: Ground, towns: Array, radii: Array, square: Array, near: Array, size: int, kept: Array
) -> tuple[float, float, int]:
    """G at a square's middle, a limit on G over the square, and how many of `near` can gain there.

    Distance is convex in space, so it lies above its tangent at the middle. With tangents in its place G is
    convex too, and greatest at a corner. On the globe the square sags a little from its corners' hull.
    """
    x, y, half_x, half_y = square[0], square[1], square[2], square[3]
    middle = lifted(ground, x, y)
    corners = (
        minus(lifted(ground, x - half_x, y - half_y), middle),
        minus(lifted(ground, x - half_x, y + half_y), middle),
        minus(lifted(ground, x + half_x, y - half_y), middle),
        minus(lifted(ground, x + half_x, y + half_y), middle),
    )
    sag = 0.26 * ground.diameter * (math.radians(half_x) ** 2 + math.radians(half_y) ** 2)
    gain = first = second = third = fourth = 0.0
    count = 0
    for k in range(size):
        town = near[k]
        away, weight = minus(middle, at(towns, town)), towns[town, 3]
        chord = math.sqrt(squared(ground, middle, at(towns, town)))
        excess, slope = radii[town] - arc(ground, chord), arc_slope(ground, chord)
        gain += weight * max(excess, 0.0)
        steepness = slope / chord if chord else 0.0
        if ground.manhattan:
            away, steepness = (np.sign(away[0]), np.sign(away[1]), 0.0), 1.0
        excess += slope * sag
        a, b = excess - steepness * dot(away, corners[0]), excess - steepness * dot(away, corners[1])
        c, d = excess - steepness * dot(away, corners[2]), excess - steepness * dot(away, corners[3])
        if max(a, b, c, d) > 0:
            kept[count], count = town, count + 1
            first, second = first + weight * max(a, 0.0), second + weight * max(b, 0.0)
            third, fourth = third + weight * max(c, 0.0), fourth + weight * max(d, 0.0)
    return gain, max(first, second, third, fourth), count


@hot
def peak(
    ground: Ground,
    towns: Array,
    radii: Array,
    floor: float,
    tolerance: float,
    stack: Array,
    near: Array,
    sizes: Array,
) -> tuple[float, float, float, float]:
    """Search the tile in `stack[0]`. Returns a limit on G there, and the best gain above `floor` and its place."""
    top, limit, best, best_x, best_y, work = 1, 0.0, floor, 0.0, 0.0, 0
    while top:
        top -= 1
        depth = int(stack[top, 4])
        gain, most, sizes[depth + 1] = square_gain(
            ground, towns, radii, stack[top], near[depth], sizes[depth], near[depth + 1]
        )
        work += sizes[depth] + 20
        if gain > best:
            best, best_x, best_y = gain, stack[top, 0], stack[top, 1]
        if most <= best + tolerance or depth == DEEPEST or work > 2e7:
            limit = max(limit, most)
            continue
        axis = 0 if stack[top, 2] > stack[top, 3] else 1
        stack[top, 2 + axis] /= 2
        stack[top, 4] += 1
        for column in range(5):
            stack[top + 1, column] = stack[top, column]
        stack[top, axis] -= stack[top, 2 + axis]
        stack[top + 1, axis] += stack[top, 2 + axis]
        top += 2
    return limit, best, best_x, best_y


class Dual:
    """The radii, and the candidate points that they are tuned on."""

    def __init__(self, model: DepotsModel, plan: Array) -> None:
        self.model, self.towns, self.weight = model, model.merged, model.merged[:, 3].copy()
        self.caps = self.distances(model.existing.points).min(axis=0, initial=np.inf)
        self.gaps = self.distances(plan.reshape(-1, 2))
        served = np.minimum(self.gaps.min(axis=0), self.caps)
        self.cost = float((self.weight * served).sum())
        self.typical = self.cost / self.weight.sum()
        self.radii = np.minimum(served + self.typical / 2, self.caps)
        self.work = 0.0
        chart = model.charted(model.demand.points)
        cuts = max(8, 2 * math.ceil(model.count**0.5))
        lines = [np.linspace(axis.min(), axis.max(), cuts + 1) for axis in chart.T]
        if model.shape.radius:  # a plane's optimum lies among its towns, but the globe is searched whole
            lines = [np.r_[model.meridian - 180, lines[0], model.meridian + 180], np.r_[-90, lines[1], 90]]
        self.tiles = [
            ((left + right) / 2, (low + high) / 2, (right - left) / 2, (high - low) / 2, 0)
            for (left, right), (low, high) in product(*map(pairwise, lines))
        ]

    def distances(self, chart: Array) -> Array:
        out = np.empty((len(chart), len(self.towns)))
        fill_distances(self.model.ground, self.towns, np.ascontiguousarray(chart), out)
        return out

    def tune(self, smoothing: float, steps: int) -> None:
        count, blur = self.model.count, smoothing * self.typical
        softness = 0.2 * smoothing * self.cost / count
        scale = np.sqrt(self.weight / self.weight.sum()) / self.typical  # evens out the curvature

        def loss(scaled: Array) -> tuple[float, Array]:
            radii, slope = scaled / scale, np.zeros(len(scaled))
            gain = smoothed(self.gaps, self.weight, radii, blur, softness, slope)
            self.work += self.gaps.size + 200 * len(radii)
            return (count * gain - (self.weight * radii).sum()) / self.cost, (
                count * slope - self.weight
            ) / scale / self.cost

        limits = Bounds(0, self.caps * scale) if len(self.model.existing) else None
        options = {"maxiter": steps, "ftol": 0, "gtol": 0}
        found = minimize(
            loss, self.radii * scale, jac=True, method="L-BFGS-B", bounds=limits, options=options
        )
        self.radii = np.clip(found.x / scale, 0, self.caps)

    def price(self, smoothing: float) -> tuple[float, float]:
        """The proved bound, and what it would be over the candidates alone. Adds the peaks found."""
        model, total = self.model, float((self.weight * self.radii).sum())
        gains = np.array([(self.weight * np.maximum(self.radii - row, 0)).sum() for row in self.gaps])
        floor, margin = gains.max(), smoothing * self.cost / model.count
        stack, sizes = np.empty((DEEPEST + 3, 5)), np.full(DEEPEST + 2, len(self.towns))
        near = np.tile(np.arange(len(self.towns), dtype=np.int32), (DEEPEST + 2, 1))
        limit, peaks = floor, []
        for tile in self.tiles:
            stack[0] = tile
            most, best, *place = peak(
                model.ground, self.towns, self.radii, floor - margin / 4, margin / 50, stack, near, sizes
            )
            limit = max(limit, most)
            peaks += [place] if best > floor - margin / 4 else []
        useful = np.argsort(-gains)[: max(int(1e7 / len(self.towns)), 2 * model.count)]
        useful = useful[gains[useful] > floor - 30 * margin - 0.02 * floor]
        self.gaps = np.r_[self.gaps[useful], self.distances(np.reshape(peaks, (-1, 2)))]
        self.work += 3000 * len(self.tiles) * len(self.towns) / model.count**0.5
        return total - model.count * limit, total - model.count * floor


def bound_total(model: DepotsModel, run: Run, thorough: bool) -> None:
    if run.cost <= 1e-13 * model.penalty_scale:
        return run.prove(0.0, Text("no distance being negative", "距离的非负性"))
    if run.proof_may_stop or (len(model.merged) > MOST_TOWNS and not thorough):
        return
    improve = Relocation(model, run, work=math.inf if thorough else PROOF_WORK)
    plan = improve(run.point)
    model.offer(run, plan)
    dual = Dual(model, run.point)
    lost = model.metric.units.most_lost * dual.weight.sum()
    smoothing, rounds = 0.2, 0
    work = WORK if not thorough else math.inf if run.budget.seconds else MOST_WORK
    while dual.cost and smoothing > 2e-7 and not run.proof_may_stop and dual.work < work:
        if rounds:
            dual.tune(smoothing, 300 if thorough else 100)
        proved, hoped = dual.price(smoothing)
        run.prove(max(proved * model.factor * (1 - 1e-12) - lost, 0), wording.LAGRANGE)
        rounds += 1
        if (rounds > 1 and hoped - proved < 0.1 * smoothing * dual.cost) or rounds % 30 == 0:
            smoothing /= 2
        if (
            not thorough
            and smoothing < 1e-2 * (1 - proved / dual.cost)
            and hoped - proved < smoothing * dual.cost
        ):
            return  # what is left is the relaxation's own gap
    # The bound can rise no more, so any time left goes to the plan.
    while thorough and run.budget.seconds and not run.proof_may_stop:
        plan = improve(model.space.mutate(run.point[None], run.rng)[0])
        model.offer(run, plan)
