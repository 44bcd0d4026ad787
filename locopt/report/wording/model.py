"""The chapter on the model and its data."""

from __future__ import annotations

from locopt.core.text import Text

HEADING = Text("Model", "模型建立")
SYMBOLS_TITLE = Text("Notation", "符号说明")
SYMBOLS_HEADERS = (Text("Symbol", "符号"), Text("Meaning", "含义"))
DATA_READ = Text("The data was read straight from its sources.", "模型所用数据均直接读自原始文件。")
DATA_TITLE = Text("The data", "数据说明")
DATA_HEADERS = (Text("Source", "数据来源"), Text("Rows", "行数"), Text("Columns used", "所用字段"))


def source_name(file: str) -> Text:
    return Text(file, file.replace(", sheet ", "，工作表 "))
