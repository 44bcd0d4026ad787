"""What a column means, by its usual English or Chinese header."""

from __future__ import annotations

import re
from functools import lru_cache

from locopt.readers.cells import UNIT_WORDS, plain

# For each meaning: words that name it outright, then after "/" words that count only if those are absent.
WORDS = {
    "id": "id 编号 号码 标号 代码 编码 / code no number num index node 序号 节点",
    "name": (
        "name 名称 地名 名字 站名 村名 "
        "/ town city place village site station label 城市 地点 村庄 乡镇 小区 站点"
    ),
    "lon": "lon lng long longitude 经度 东经 西经",
    "lat": "lat latitude 纬度 北纬 南纬",
    "x": "x xcoord easting 横坐标 横轴",
    "y": "y ycoord northing 纵坐标 纵轴",
    "point": (
        "coordinates coordinate coords lonlat lnglat latlon latlng wkt 经纬度 坐标 / gps geometry "
        "location position 位置"
    ),
    "node": "node junction 节点 结点 路口",
    "weight": (
        "weight population pop demand inhabitants residents 权重 人口 人数 居民数 需求 "
        "/ people households 户数"
    ),
    "load": "load 负荷 负载",
    "delivery": "load demand 需求 货量 配送量 送货量 / weight quantity qty 重量 数量",
    "capacity": "capacity 容量 / 能力 库容",
    "cost": "cost 成本 费用 造价 投资",
    "service": "service servicetime 服务时间 服务时长 卸货时间 装卸时间 停留时间 / duration st",
    "earliest": "earliest ready readytime 最早 左时间窗 时间窗开始 时间窗下限 / open opens early et 开始时间",
    "latest": (
        "latest due duedate deadline 最晚 最迟 右时间窗 时间窗结束 时间窗上限 / close closes late lt "
        "截止时间 结束时间"
    ),
    "window": "window 时间窗 / 收货时间 配送时间 营业时间 时间段",
    "prize": "prize reward 奖励 收益",
    "from": "from source origin 起点 始点 起始 / start u node1 节点1",
    "to": "to target destination 终点 / end v node2 节点2",
    "length": "length distance dist 长度 距离 里程 / km weight cost time minutes 权重 时间",
    "radius": "radius 半径 / r",
    "base": "base 底高 下限",
    "height": "height 高度 / top 上限",
    "oneway": "oneway 单向 单行 / direction 方向",
}
DERIVED = re.compile(r"density|\brank|growth|\bshare\b|\bper\b|密度|排名|增长|占比|比例|人均|类型|\btype\b")
# What makes a header with a fitting word mean something else.
OTHERWISE = {
    "cost": re.compile(r"单位(?!:)|单价|运输|运费|\bunit\b|transport|/ ?(km|kg|t\b|吨|公里|千米)"),
    "capacity": re.compile(r"车辆|vehicle|truck"),
    "lon": re.compile("经纬"),
    "lat": re.compile("经纬"),
}
BRACKETS = re.compile(r"[(\[【]([^()\[\]【】]*)[)\]】]")
UNIT = re.compile(rf"(?:单位:)?([万千百亿]?(?:{UNIT_WORDS})|[万千亿]|thousands?|millions?)")
NOT_FIT = (0, 0)


def unit_of(header: str) -> str:
    """The unit in a header, or "".

    >>> unit_of("人口数（万人）"), unit_of("x/km"), unit_of("demand_kg"), unit_of("name")
    ('万人', 'km', 'kg', '')
    """
    text = plain(header)
    for part in (*BRACKETS.findall(text), *re.split(r"[/_ ]", text)[1:][-1:]):
        if found := UNIT.fullmatch(part.strip()):
            return found[1]
    return ""


def is_unit(cell: object) -> bool:
    return bool(UNIT.fullmatch(plain(cell).strip("()[] ")))


@lru_cache(maxsize=4096)
def fit(header: str, meaning: str) -> tuple[int, int]:
    """How well a header fits a meaning. Higher is better, and NOT_FIT is not at all.

    >>> fit("任务gps 纬度", "lat") > NOT_FIT == fit("population", "lat")
    True
    """
    text = plain(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header))
    bare = re.sub(r"[\W_]", "", BRACKETS.sub("", text).split("/")[0])
    if bare == meaning:
        return 3, 0
    if DERIVED.search(text) or (meaning in OTHERWISE and OTHERWISE[meaning].search(text)):
        return NOT_FIT
    tokens, squeezed = re.findall(r"[a-z]+", text), text.replace(" ", "")
    for tier, words in zip((2, 1), WORDS[meaning].split("/"), strict=False):
        if bare in words.split():
            return tier, 1
        # Short fallback words mean too many other things to be trusted inside a longer header.
        usable = [word for word in words.split() if tier == 2 or len(word) > 4 or not word.isascii()]
        if any(word in tokens if word.isascii() else word in squeezed for word in usable):
            return tier, 0
    return NOT_FIT


def is_known(header: str) -> bool:
    return len(header) < 40 and any(fit(header, meaning) > NOT_FIT for meaning in WORDS)
