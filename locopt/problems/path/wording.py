"""How a report states the path models."""

from __future__ import annotations

from typing import TYPE_CHECKING

from locopt.core.report_data import Statement
from locopt.core.text import Math, Text, figure

if TYPE_CHECKING:
    from locopt.problems.path.flight import FlightModel
    from locopt.problems.path.ground import GroundModel
    from locopt.problems.path.model import PathModel

TIGHTEN = Text("pulling it taut round the corners nearby", "邻近障碍物顶点上的切线拉紧")
RELAX = Text("random shifts of its waypoints", "航点的随机扰动下降")
TANGENTS = Text("the tangent graph of the obstacles", "障碍物切线图上的最短路")
ROADMAP = Text("shortest routes on a coarse roadmap", "粗粒度路线图上的最短路")
STRAIGHT = Text("the straight line", "直线距离")
Row = tuple[Math, Text]


def unreachable(stop: int, stops: int) -> Text:
    target = (
        Text("the goal", "终点") if stop == stops - 1 else Text("via point {}", "第 {} 个途经点").format(stop)
    )
    return Text(
        "Obstacles, their clearance and the bounds cut off {}.", "障碍物、安全距离与边界使{}不可到达。"
    ).format(target)


def _via_points(count: int) -> tuple[Row, Row]:
    meaning = Text(
        "via point m of {}, and the length at which it is passed",
        "第 m 个途经点（共 {} 个）及经过该点时的弧长",
    )
    order = r" \leq ".join(
        [f"s_{m + 1}" for m in range(count)] if count <= 3 else ["s_1", r"\ldots", f"s_{{{count}}}"]
    )
    formula = Math(rf"\gamma(s_m) = V_m, \quad 0 \leq {order} \leq L")
    return (Math("V_m, s_m"), meaning.format(count)), (
        formula,
        Text("It passes the via points in order.", "路径须依次经过各途经点。"),
    )


def _obstacles(model: PathModel, distance: Text) -> tuple[list[Row], Row]:
    count = len(model.scene.shapes)
    symbols = [(Math("O"), Text("the obstacles, {:,} in all", "障碍物集合，共 {:,} 个").format(count))]
    if not model.clearance:  # a distance of at least 0 would forbid nothing
        outside = Text(
            "It may touch an obstacle, but enters none and crosses no wall.",
            "路径可以贴着障碍物的边界，但不得进入其内部，也不得穿过线状障碍。",
        )
        return symbols, (Math(r"\gamma(s) \notin \mathrm{int}(O), \quad 0 \leq s \leq L"), outside)
    symbols += [
        (Math("d"), distance),
        (Math("c"), Text("clearance, {}", "安全距离，取 {}").format(figure(model.clearance))),
    ]
    clear = Text("It keeps the clearance all along.", "路径全程与障碍物保持安全距离。")
    return symbols, (Math(r"d(\gamma(s), O) \geq c, \quad 0 \leq s \leq L"), clear)


def _shared(model: PathModel, distance: Text) -> tuple[list[Row], list[Row], Text]:
    """`distance` says how the clearance is measured."""
    symbols = [
        (Math(r"\gamma(s)"), Text("the point of the path after a length s", "路径上弧长为 s 处的点")),
        (Math("L"), Text("length of the path", "路径总长度").with_unit(model.scene.unit)),
        (Math(r"\Omega"), Text("the bounds of the scene, as mapped", "场景边界所围的区域，即图示范围")),
    ]
    equations = [
        (
            Math(r"\gamma(0) = A, \quad \gamma(L) = B, \quad \gamma(s) \in \Omega"),
            Text(
                "The path runs from the start A to the goal B, within the bounds.",
                "路径从起点 A 出发，到达终点 B，且不超出场景边界。",
            ),
        )
    ]
    vias = len(model.stops) - 2
    if vias:
        symbol, equation = _via_points(vias)
        symbols.append(symbol)
        equations.append(equation)
    if len(model.scene.shapes):
        further, equation = _obstacles(model, distance)
        symbols += further
        equations.append(equation)
    note = Text(
        "The search describes a path by {} waypoints, and tests whole segments.",
        "搜索时每条路径由 {} 个路径点表示，碰撞检测针对整条线段进行。",
    )
    return symbols, equations, note.format(model.waypoints * (vias + 1))


def on_the_ground(model: GroundModel) -> Statement:
    symbols, equations, note = _shared(model, Text("distance to the nearest obstacle", "到最近障碍物的距离"))
    if model.turn_radius:
        symbols.append(
            (
                Math("R"),
                Text("least turning radius, {}", "最小转弯半径，取 {}").format(figure(model.turn_radius)),
            )
        )
        smooth = Text(
            "It is made of lines and tangent arcs, whose curvature is limited.",
            "路径由直线段与相切圆弧组成，曲率受限。",
        )
        equations.append((Math(r"|\kappa(s)| \leq \frac{1}{R}"), smooth))
    return Statement(
        title=Text("Shortest path among obstacles", "避障最短路径规划"),
        summary=Text(
            "The task is to find the shortest path that avoids the obstacles.", "求避开全部障碍物的最短路径。"
        ),
        objectives=[Text("Length", "路径长度")],
        units=[model.scene.unit],
        symbols=symbols,
        equations=[(Math(r"\min_{\gamma} L"), Text("", "")), *equations],
        notes=[note],
    )


def in_the_air(model: FlightModel) -> Statement:
    distance = Text("the greater of the horizontal and the vertical distance", "水平距离与垂直距离中的较大者")
    symbols, equations, note = _shared(model, distance)
    threatened, goal = len(model.scene.threats) > 0, (Math(r"\min_{\gamma} L"), Text("", ""))
    symbols += [
        (
            Math("z(s), g(s)"),
            Text("altitude of the path, and of the ground below it", "航迹高度及其正下方的地面高程"),
        ),
        (
            Math("h"),
            Text("least height above the ground, {}", "最小离地高度，取 {}").format(figure(model.min_height)),
        ),
    ]
    above = Text(
        "It stays above the ground, which is interpolated bilinearly.",
        "航迹须高于地面，地面高程由双线性插值得到。",
    )
    if not model.scene.raster:
        above = Text(
            "It stays above the ground, which is level at g = 0.", "航迹须高于地面，地面高程 g 取 0。"
        )
    equations.append((Math(r"z(s) \geq g(s) + h"), above))
    if model.ceiling is not None:
        equations.append(
            (
                Math(rf"z(s) \leq {model.ceiling:.10g}"),
                Text("It stays below the ceiling.", "航迹不得超过升限。"),
            )
        )
    if model.max_climb:
        steep = Text("Climb and descent are limited.", "爬升角与俯冲角受限。")
        equations.append(
            (Math(rf"\left| \frac{{dz}}{{ds}} \right| \leq \sin {model.max_climb:g}^{{\circ}}"), steep)
        )
    if threatened:
        symbols += [
            (
                Math("d_k(s), r_k"),
                Text("horizontal distance to threat k, and its radius", "到威胁源 k 的水平距离及其作用半径"),
            ),
            (
                Math(r"\lambda"),
                Text("weight of threats, {}", "威胁权重，取 {}").format(figure(model.sky.threat_weight)),
            ),
        ]
        formula = r"\min_{\gamma} L + \lambda \sum_{k} \int_{0}^{L} \max(0, 1 - d_k(s)^2 / r_k^2) \, ds"
        goal = Math(formula), Text("Flying near a threat adds to the cost.", "靠近威胁源飞行将增加代价。")
    return Statement(
        title=Text("Flight path over terrain", "三维航迹规划"),
        summary=Text(
            "The task is to find the best safe flight over the ground.",
            "求满足地形与飞行约束的最优三维航迹。",
        ),
        objectives=[
            Text("Length plus exposure", "航程与威胁代价之和") if threatened else Text("Length", "航程")
        ],
        units=[model.scene.unit],
        symbols=symbols,
        equations=[goal, *equations],
        notes=[note],
    )
