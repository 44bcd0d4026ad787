"""Why no plan exists, and what would do instead."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from locopt.core.scores import Array
from locopt.core.text import Text, figure, listed, percent
from locopt.geo.places import Places
from locopt.problems.sites.formulation import usable_pairs
from locopt.problems.sites.terms import HAIR, SLACK, Terms

LIMITS = {
    "reach": Text("serving every place", "服务全部需求点"),
    "radius": Text("radius", "覆盖半径"),
    "share": Text("share", "覆盖比例"),
    "backup": Text("backup", "备用覆盖"),
    "capacity": Text("capacity", "容量"),
    "min_spacing": Text("min_spacing", "最小间距"),
    "spending": Text("spending", "投资上限"),
    "imbalance": Text("imbalance", "负荷差上限"),
}


def enough(value: float) -> str:
    """Rounded up, so that the number shown still does."""
    scale = 10.0 ** (4 - math.floor(math.log10(value or 1)))
    return figure(math.ceil(value * scale * (1 - HAIR)) / scale)


def _out_of_reach(terms: Terms, demand: Places, sites: Places) -> Iterator[Text]:
    usable = np.flatnonzero(terms.fixed | (terms.count != 0))
    distance = terms.distance if len(usable) == len(sites) else terms.distance[usable]
    if not terms.optional and len(cut_off := np.flatnonzero(np.isinf(distance.min(axis=0, initial=np.inf)))):
        yield Text("No site has a link to {}.", "{} 与所有设施点均不连通。").format(
            listed(demand.titles(cut_off))
        )
    short = np.flatnonzero(terms.lacking(usable) > 0)
    if terms.strict and len(short) and len(usable) > terms.backup:
        ranked = distance[:, short].argsort(axis=0, kind="stable")[terms.backup]
        needed = distance[ranked, short]
        each = (
            Text("{} (site {}, at {})", "{}（设施点 {}，距离 {}）").format(place, site, figure(gap, 4))
            for place, site, gap in zip(demand.titles(short), sites.ids[usable[ranked]], needed, strict=True)
        )
        lack = Text("too few sites", "设施点不足") if terms.backup else Text("no site", "没有设施点")
        said = Text(
            "These places have {0} within the radius {1}; the nearest that would serve is given: {2}.",
            "以下需求点在半径 {1} 内{0}，括号内为最近的可用点：{2}。",
        ).format(lack, figure(terms.radius), listed(each))
        if np.isfinite(needed).all():
            said += Text("A radius of {} reaches them all.", "半径取 {} 时均可到达。").format(
                enough(needed.max())
            )
        yield said
    if (missed := terms.weight[short].sum()) > terms.spare_weight:
        yield Text(
            "Only {} of the weight can be covered. Out of reach are {}.",
            "最多只能覆盖 {} 的权重，无法覆盖的有 {}。",
        ).format(percent(1 - missed / terms.weight.sum()), listed(demand.titles(short)))


def _too_small(terms: Terms, demand: Places) -> Iterator[Text]:
    if terms.optional or not terms.allocated:
        return
    new = np.sort(terms.capacity[~terms.fixed])[::-1][: terms.count]
    capacity = np.r_[terms.capacity[terms.fixed], new]
    if not terms.split and len(heavy := np.flatnonzero(terms.load > capacity.max(initial=0) * (1 + SLACK))):
        yield Text(
            "No site can hold the load of {}. That needs a capacity of {}, or split = true.",
            "{} 的负荷超过任一设施的容量，容量须达到 {}，或允许拆分需求。",
        ).format(listed(demand.titles(heavy)), enough(terms.load.max()))
    if capacity.sum() * (1 + SLACK) < terms.load.sum():
        yield Text(
            "The load is {}, but {} sites hold at most {}. They need a mean capacity of at least {}.",
            "总负荷为 {}，而 {} 个设施的总容量至多为 {}，平均容量至少应为 {}。",
        ).format(
            figure(terms.load.sum()),
            len(capacity),
            figure(capacity.sum()),
            enough(terms.load.sum() / len(capacity)),
        )


def at_a_glance(terms: Terms, demand: Places, sites: Places) -> Iterator[Text]:
    yield from _out_of_reach(terms, demand, sites)
    yield from _too_small(terms, demand)
    count = terms.count or int(not terms.fixed.any())
    least = np.sort(terms.cost[~terms.fixed])[:count].sum()
    if least > terms.spending * (1 + HAIR):
        yield Text(
            "The {} cheapest sites cost {}, more than spending = {}.",
            "最便宜的 {} 个候选点共需 {}，超过投资上限 {}。",
        ).format(count, figure(least), figure(terms.spending))


def _least(levels: Array, possible: Callable[[float], bool]) -> float:
    """By bisection, a level that does; the last is known to."""
    low, high = 0, len(levels) - 1
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if possible(levels[middle]) else (middle + 1, high)
    return float(levels[high])


def remedies(terms: Terms, possible: Callable[[Terms], bool]) -> Text:
    """For a problem proved to have no plan: each single change that gives it one."""
    found = []

    def seek(key: str, levels: Array, phrase: Text, value: Callable[[float], object] = float) -> None:
        def works(level: float) -> bool:
            return possible(replace(terms, **{key: value(level)}))  # type: ignore[arg-type]

        if len(levels) and works(levels[-1]):
            found.append(phrase.format(enough(_least(levels, works))))

    if terms.radius < math.inf:
        beyond = terms.distance[(terms.distance > terms.radius) & np.isfinite(terms.distance)]
        seek("radius", np.unique(beyond), Text("a radius of {}", "覆盖半径取 {}"))
    if terms.count is not None and not (terms.min_spacing or terms.spending < math.inf):
        more = np.arange(terms.count + 1, (~terms.fixed).sum() + 1)
        seek("count", more, Text("count = {}", "新建设施数取 {}"), int)
    if np.isfinite(terms.capacity).any():
        sizes = np.geomspace(terms.load.sum() / len(terms.fixed) or 1, terms.load.sum() or 1, 256)
        phrase = Text("a capacity of {} at each site", "各设施容量不低于 {}")
        seek("capacity", sizes, phrase, lambda size: np.maximum(terms.capacity, size))
    for key, off in (("min_spacing", 0.0), ("spending", math.inf), ("imbalance", math.inf), ("backup", 0)):
        if getattr(terms, key) != off and possible(replace(terms, **{key: off})):  # type: ignore[arg-type]
            found.append(Text("no {}", "取消{}").format(LIMITS[key]))
    said = Text("The limits cannot all be met at once.", "各项约束无法同时满足。")
    if not usable_pairs(replace(terms, radius=math.inf)).all():
        said += Text("Some places and sites have no link.", "部分需求点与设施点之间不连通。")
    return (
        said
        + Text("Any one of these gives a plan: {}.", "作以下任一调整即有可行方案：{}。").format(listed(found))
        if found
        else said
    )
