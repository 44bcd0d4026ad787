"""The headers that give an obstacle's size, as plain words without their unit."""

from __future__ import annotations

import re

DIAMETER = re.compile(r"(\b(diameter|diam|dia)|直径)$")
OWN_SIZE = re.compile("radius|diameter|半径|直径")
BOX_SIDES = [
    re.compile(rf"{axis} ?{end}|{end} ?{axis}|{axis}(坐标)?{chinese}值?|{chinese}{axis}(坐标)?")
    for end, chinese in (("min", "最小"), ("max", "最大"))
    for axis in ("(x|lon|lng)", "(y|lat)")
]
MARGIN = r"\b(radius|radii|buffer|margin|clearance|setback)\b|半径|缓冲|安全距离"
BREADTH = r"\b(diameter|diam|dia|width|breadth|thickness|w)\b|直径|宽|厚"
EXTENT = (
    r"\b(length|depth|size|side|extent|range|area|d|l|dx|dy|angle|rotation)\b|长|尺寸|大小|范围|面积|角度"
)
# The headers that would add to the size of a point, a line and a polygon. A polygon's width only describes it.
SIZE_LIKE = [
    re.compile("|".join(words)) for words in ([MARGIN, BREADTH, EXTENT], [MARGIN, BREADTH], [MARGIN])
]
