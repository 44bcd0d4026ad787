"""What problems, solvers and studies hand to a report: plain data that can be stored as JSON."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

import numpy as np
from pydantic import BeforeValidator, Field, PlainSerializer, StringConstraints

from locopt.core.stored import Numbers, Stored, plain
from locopt.core.text import Language, Math, Text, listed, numbers_as_text, say

if TYPE_CHECKING:
    import geopandas as gpd
    import pandas as pd


def _shapes(given: Any) -> Any:
    import shapely

    shapes = np.array(list(given), dtype=object)
    return shapely.from_wkb(shapes) if len(shapes) and isinstance(shapes[0], str) else shapes


def _hexadecimal(shapes: Any) -> list[str]:
    import shapely

    return shapely.to_wkb(shapes, hex=True).tolist()


# It becomes a file's name and a LaTeX label, and may come from a folder that somebody else wrote.
Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$", max_length=100)]
Cell = str | int | float | Text | Math | None
Cells = Annotated[list[Cell], BeforeValidator(plain)]


class Table(Stored):
    """A titled table. `name` is its file name."""

    name: Name
    title: Text
    headers: list[Text | str]
    columns: list[Cells]

    @classmethod
    def of(cls, name: str, title: Text, columns: dict[Any, Any]) -> Self:
        """From a mapping of header to column, leaving out the columns that are None."""
        kept = {header: column for header, column in columns.items() if column is not None}
        return cls(name=name, title=title, headers=list(kept), columns=list(kept.values()))

    @classmethod
    def of_rows(cls, name: str, title: Text, headers: Sequence[Text | str], rows: Sequence[Any]) -> Self:
        columns = [[plain(row[i]) for row in rows] for i in range(len(headers))]
        return cls(name=name, title=title, headers=list(headers), columns=columns)

    def frame(self, language: Language = "en") -> pd.DataFrame:
        """The table as a DataFrame."""
        import pandas as pd

        columns = [
            [cell.latex if isinstance(cell, Math) else say(cell, language) for cell in column]
            for column in self.columns
        ]
        return pd.DataFrame(dict(enumerate(columns))).set_axis(
            [say(header, language) for header in self.headers], axis=1
        )

    def _repr_html_(self) -> str:
        columns = [_numbers_printed(column) for column in self.columns]
        return self.model_copy(update={"columns": columns}).frame().to_html(index=False, max_rows=30)


def _numbers_printed(cells: list[Cell]) -> list[Cell]:
    """pandas would print 1.2e-6 as 0.000001."""
    numbers = {
        row: cell for row, cell in enumerate(cells) if isinstance(cell, int | float) and not np.isnan(cell)
    }
    texts = dict(zip(numbers, numbers_as_text(list(numbers.values()), digits=8), strict=True))
    return [
        texts.get(row, "–") if isinstance(cell, int | float | None) else cell
        for row, cell in enumerate(cells)
    ]


class Series(Stored):
    """One set of marks on a chart. `low` and `high` span a band, or the bars of `spans`."""

    label: Text | str = ""
    mark: Literal["line", "steps", "curve", "points", "star", "bars", "box", "spans", "area", "level"] = (
        "line"
    )
    x: Numbers = ()
    y: Numbers = ()
    low: Numbers = ()
    high: Numbers = ()


class Chart(Stored):
    """A chart. Ticks, where given, name the positions 0, 1, 2 and so on."""

    name: Name
    title: Text
    x_label: Text
    y_label: Text
    series: list[Series]
    x_ticks: list[Text | str] = Field(default_factory=list)
    y_ticks: list[Text | str] = Field(default_factory=list)
    y_range: tuple[float, float] | None = None
    clock_x: bool = False  # x is in hours of the day
    log_x: bool = False
    log_y: bool = False

    @staticmethod
    def wants_log(values: Any) -> bool:
        """Whether values span so many powers of ten that only a log axis shows them."""
        values = np.asarray(values)[np.isfinite(values)]
        positive = values[values > 0]
        return bool(len(positive) and values.min() >= 0 and positive.max() > 300 * positive.min())


Role = Literal[
    "region", "forbidden", "clearance", "obstacle", "threat", "area", "road", "assignment", "route",
    "candidate", "demand", "stop", "uncovered", "waypoint", "particle", "existing", "facility", "depot",
    "start", "goal", "best",
]  # fmt: skip


class Layer(Stored):
    """Shapes with one role on the map. Shapes of one `group` share a colour."""

    role: Role
    shapes: Annotated[Any, BeforeValidator(_shapes), PlainSerializer(_hexadecimal)]
    id: Cells | None = None
    name: Cells | None = None
    weight: Cells | None = None
    group: Cells | None = None

    def properties(self) -> dict[str, list[Cell]]:
        return {key: values for key, values in self if key not in ("role", "shapes") and values is not None}


class Surface(Stored):
    """Heights or function values on a grid, to be drawn under the layers."""

    label: Text
    x: Numbers
    y: Numbers
    z: Numbers
    relief: bool = False


class Map(Stored):
    """Layers in one coordinate system. `crs` is None on a plain plane."""

    name: Name = "map"
    title: Text
    layers: list[Layer]
    crs: str | None = None
    unit: str = ""
    axes: tuple[Text, Text] | None = None  # given where the axes are not two lengths
    surface: Surface | None = None
    view: tuple[float, float, float, float] | None = None  # by default, whatever holds the layers
    schematic: bool = False  # the positions are made up, so no axis or scale is drawn
    credit: str = ""

    def crediting(self, sources: Iterable[Source]) -> Self:
        """With the credits that the licences of its data ask for."""
        credits = dict.fromkeys(source.credit for source in sources if source.credit)
        return self.model_copy(update={"credit": "; ".join(credits)})

    @property
    def geographic(self) -> bool:
        return self.crs == "EPSG:4326"

    def frames(self) -> dict[str, gpd.GeoDataFrame]:
        import geopandas as gpd

        return {
            layer.role: gpd.GeoDataFrame(layer.properties(), geometry=layer.shapes, crs=self.crs)
            for layer in self.layers
        }


MEANINGS = {
    "diameter": "直径", "side along x": "横向边长", "side along y": "纵向边长",
    "xmax": "最大横坐标", "ymax": "最大纵坐标",
    "id": "编号", "name": "名称", "lon": "经度", "lat": "纬度", "x": "横坐标", "y": "纵坐标", "point": "坐标",
    "node": "路网节点", "weight": "权重", "load": "负荷", "capacity": "容量", "cost": "成本", "prize": "收益",
    "service": "服务时长", "earliest": "最早时刻", "latest": "最晚时刻", "from": "起点", "to": "终点",
    "length": "长度", "speed": "速度", "oneway": "单行标记", "radius": "半径", "base": "底高", "height": "高度",
}  # fmt: skip


class Source(Stored):
    """What was understood of one input file."""

    key: str
    file: str
    rows: int
    columns: dict[str, str] = Field(default_factory=dict)
    ranges: dict[str, str] = Field(default_factory=dict)  # of the numbers read, with their units
    notes: list[Text] = Field(default_factory=list)
    credit: str = ""  # what the data's licence asks every map and export to show

    def facts(self) -> Text:
        """The columns chosen, what was skipped, and the credit."""
        used = (
            Text("{} = {}", "{}取“{}”列").format(Text(key, MEANINGS.get(key, key)), header)
            for key, header in self.columns.items()
        )
        columns = listed(used, most=20)
        facts = sum(self.notes, Text("{}.", "{}。").format(columns) if self.columns else Text("", ""))
        return facts + Text("Data: {}.", "数据来源：{}。").format(self.credit) if self.credit else facts


class Statement(Stored):
    """The model, as a paper states it."""

    title: Text
    summary: Text
    objectives: list[Text]
    units: list[Text | str]
    symbols: list[tuple[Math, Text]]
    equations: list[tuple[Math, Text]]
    notes: list[Text] = Field(default_factory=list)

    def label(self, objective: int = 0) -> Text:
        """An objective's name with its unit."""
        return self.objectives[objective].with_unit(self.units[objective])


class Method(Stored):
    """The method as it ran. The flowchart and the pseudocode are both drawn from its steps."""

    name: Text
    why: Text
    equations: list[tuple[Math, Text]] = Field(default_factory=list)
    parameters: list[tuple[Text, Text | str, Text]]
    setup: list[Text]
    loop: list[Text]


class Paragraph(Stored):
    """Prose. `see` names the tables and figures that it points the reader to."""

    text: Text
    see: list[str] = Field(default_factory=list)


@dataclass(frozen=True)
class Section:
    """A titled part of a report."""

    title: Text
    items: list[Paragraph | Table | Chart]
