"""The words by which a table of edges gives directions, closures and other limits."""

from __future__ import annotations

import re

BOTH = 0
FORWARD = 1
BACKWARD = -1
NEITHER = 2
YES = ("1", "yes", "y", "true", "是", "√", "✓")
NO = ("0", "no", "n", "false", "否")
# Values that mean the same whichever way round their header asks.
DIRECTIONS = (
    dict.fromkeys(["", "b", "both", "twoway", "bidirectional", "<->", "↔", "双向", "双行"], BOTH)
    | dict.fromkeys(["ft", "oneway", "forward", "->", "→", "单向", "单行", "单行道", "正向"], FORWARD)
    | dict.fromkeys(["-1", "tf", "reverse", "backward", "<-", "←", "反向", "逆向"], BACKWARD)
)
STATES = dict.fromkeys(
    ["", "open", "normal", "ok", "正常", "畅通", "开放", "通行", "可通行"], False
) | dict.fromkeys(
    ["closed", "blocked", "封闭", "关闭", "中断", "封路", "禁行", "阻断", "损毁", "不可通行", "禁止通行"],
    True,
)

# Headers, as `words_of` spells them.
SAYS_ONE_WAY = re.compile(r"\b(one ?way|directed|unidirectional)\b|单向|单行|有向")
SAYS_TWO_WAY = re.compile(r"\b(two ?way|both ?ways|bidirectional|undirected)\b|双向|双行")
SAYS_DIRECTION = re.compile(r"\b(direction|dir)\b|方向")
SAYS_CLOSED = re.compile(
    r"\b(closed|closure|blocked|impassable|disabled|flooded|damaged|destroyed)\b|封闭|关闭|中断|封路|禁行|阻断|损毁|不可通行"
)
SAYS_OPEN = re.compile(
    r"\b(open|passable|active|enabled|available|usable)\b|可通行|[能是]否通行|开放|可用|连通"
)
SAYS_STATE = re.compile(r"\b(status|condition)\b|状态|路况")
SAYS_LIMIT = re.compile(
    r"\b(access|vehicles?|trucks?|hgv|cars?|motorcar|modes?|allowed|restrict\w*|forbidden|banned|barrier|"
    r"clearance|capacity|max ?(height|weight|width|load|length)|(height|weight|width|load) limit|"
    r"(reverse|return|back|backward) (cost|length|distance|time)|(cost|length|distance|time) (back|reverse))\b|"
    r"限[高重宽行载]|承重|载重|车型|车辆|货车|通行(能力|限制|权)|允许|禁止|容量|反向|返程|逆向"
)
SAYS_NAME = re.compile(r"name|名")
TELLING = re.compile(
    r"\b(one[ _-]?way|closed|blocked)\b|单行|单向|封闭|中断|禁行"
)  # in a cell, under any header
SAYS_CLASS = re.compile(r"\b(highway|fclass|class|type)\b|类型|类别|等级")
NOT_FOR_CARS = {
    "footway", "footpath", "path", "steps", "cycleway", "bridleway", "pedestrian", "construction", "proposed",
    "rail", "railway", "人行道", "步行街", "步道", "铁路",
}  # fmt: skip
