"""Tables, as columns of cells."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any, Self

import numpy as np
from pydantic import BeforeValidator

from locopt.core.report_data.names import Name
from locopt.core.stored import Stored, plain
from locopt.core.text import Language, Math, Text, numbers_as_text, say

if TYPE_CHECKING:
    import pandas as pd

ROWS_IN_NOTEBOOK = 30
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
        """From a mapping of header to column, leaving out the columns that are None.

        >>> Table.of("loads", Text("Loads", "载重"), {"stop": ["a", "b"], "load": None}).headers
        ['stop']
        """
        kept = {header: column for header, column in columns.items() if column is not None}
        return cls(name=name, title=title, headers=list(kept), columns=list(kept.values()))

    @classmethod
    def of_rows(cls, name: str, title: Text, headers: Sequence[Text | str], rows: Sequence[Any]) -> Self:
        """From rows with one cell for each header.

        >>> Table.of_rows("loads", Text("Loads", "载重"), ["stop", "load"], [("a", 3), ("b", 4)]).columns
        [['a', 'b'], [3, 4]]
        """
        columns = [[plain(row[i]) for row in rows] for i in range(len(headers))]
        return cls(name=name, title=title, headers=list(headers), columns=columns)

    def frame(self, language: Language = "en") -> pd.DataFrame:
        """The table as a DataFrame."""
        import pandas as pd

        columns = [
            [cell.latex if isinstance(cell, Math) else say(cell, language) for cell in column]
            for column in self.columns
        ]
        headers = [say(header, language) for header in self.headers]  # two may be the same
        return pd.DataFrame(dict(enumerate(columns))).set_axis(headers, axis=1)

    def _repr_html_(self) -> str:
        columns = [_numbers_printed(column) for column in self.columns]
        return (
            self.model_copy(update={"columns": columns})
            .frame()
            .to_html(index=False, max_rows=ROWS_IN_NOTEBOOK)
        )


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
