"""How each role looks on a map, from the bottom layer to the top."""

from __future__ import annotations

from typing import Any, NamedTuple

from locopt.core.text import Text
from locopt.report.style import COLOURS, GREY, INK

BLUE, RED, GREEN, _, AMBER = COLOURS[:5]


class Look(NamedTuple):
    label: Text
    colour: str = BLUE
    edge: str = INK
    fill: float = 1.0
    hatch: str = ""
    width: float = 1.0
    dashes: Any = "-"
    marker: str = "o"
    size: float = 20.0
    roomy: int = 100  # the number of markers beyond which they shrink
    labels: int = 0  # every shape is labelled if there are no more than this
    in_view: bool = True  # whether the view must hold the whole layer


LOOKS = {
    "region": Look(Text("Region", "区域范围"), "#F4F1E8", GREY, in_view=False),
    "area": Look(Text("Service area", "服务范围"), edge="none", fill=0.13, in_view=False),
    "forbidden": Look(Text("Forbidden", "禁止区域"), RED, RED, fill=0.15, hatch="////", in_view=False),
    "threat": Look(Text("Threat", "威胁区域"), RED, RED, fill=0.15, dashes="--", in_view=False),
    "clearance": Look(Text("Clearance", "安全距离"), AMBER, "none", fill=0.35, in_view=False),
    "obstacle": Look(Text("Obstacle", "障碍物"), "#8A8F98", "#555555", width=1.5, in_view=False),
    "road": Look(Text("Road", "道路"), "#BBBBBB", width=0.5, in_view=False),
    "assignment": Look(Text("Assignment", "服务关系"), GREY, width=0.4, dashes=(0, (4, 3))),
    "route": Look(Text("Route", "路线"), width=1.3),
    "candidate": Look(Text("Site not chosen", "未选用的候选点"), "white", GREY, marker="s", size=12),
    "demand": Look(Text("Place", "需求点"), edge="white", size=22, labels=25),
    "stop": Look(Text("Stop", "途经点"), INK, "white", size=18, labels=60),
    "uncovered": Look(Text("Left out", "未覆盖的点"), INK, "white", marker="X", size=30, labels=15),
    "waypoint": Look(Text("Waypoint", "路径点"), "white", size=12),
    "particle": Look(Text("Particle", "粒子"), INK, "white", width=0.4, size=14, roomy=200),
    "existing": Look(Text("Existing facility", "已有设施"), GREY, marker="s", size=95, roomy=25, labels=30),
    "facility": Look(Text("Chosen facility", "选定设施"), RED, marker="*", size=230, roomy=12, labels=30),
    "depot": Look(Text("Depot", "车场"), INK, "white", marker="s", size=70, roomy=12, labels=30),
    "start": Look(Text("Start", "起点"), GREEN, marker="s", size=55),
    "goal": Look(Text("Goal", "终点"), RED, marker="D", size=45),
    "best": Look(Text("Best", "最优位置"), RED, marker="*", size=170, roomy=10),
}
