"""How the text points to tables and figures."""

from __future__ import annotations

from locopt.core.text import Text

TABLE = Text("Table {}", "表 {}")
FIGURE = Text("Figure {}", "图 {}")

SEE = Text(" See ", "详见")
COMMA = Text(", ", "、")
AND = Text(" and ", " 和")
FULL_STOP = Text(".", "。")

ROWS_LEFT_OUT = Text(
    "The first {shown} of {rows:,} rows. All are in tables/{name}.csv.",
    "共 {rows:,} 行，此处列出前 {shown} 行，完整数据见 tables/{name}.csv。",
)
