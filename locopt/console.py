"""What the command line shows: notes and progress on standard error, the summary on standard output."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from numba.core import event
from rich import box
from rich.console import Console
from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn
from rich.table import Table as RichTable
from rich.text import Text as Verbatim

from locopt.core.model import Model
from locopt.core.report_data import Paragraph, Table
from locopt.core.text import Text, brief
from locopt.report.blocks import Document
from locopt.report.typeset import Typesetter, printable

ROWS_ON_SCREEN = 24


def note(message: object) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def show_sources(model: Model) -> None:
    for source in model.presenter.sources:
        note(
            f"{source.key}: {source.file}, {source.rows:,} row{'s' * (source.rows != 1)}. {source.facts()}".strip()
        )


class _Compiling(event.Listener):
    said = False

    def on_start(self, _: object) -> None:
        if not self.said:
            self.said = True
            note("Compiling the search. This takes some seconds, and only the first time.")

    def on_end(self, _: object) -> None:
        pass


@contextmanager
def progress(task: str) -> Iterator[Callable[[float, str], None]]:
    """A bar on a terminal. Yields the function that moves it."""
    console = Console(stderr=True)
    columns = (
        SpinnerColumn("line"),
        TextColumn(task),
        BarColumn(),
        TextColumn("{task.description}"),
        TimeElapsedColumn(),
    )
    bar = Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal, refresh_per_second=5
    )
    with event.install_listener("numba:compile", _Compiling()), bar:
        row = bar.add_task("", total=None)
        yield lambda share, state: bar.update(row, total=1.0001, completed=share, description=state)


def show_table(table: Table, typeset: Typesetter) -> None:
    grid = typeset.grid(table, ROWS_ON_SCREEN)
    shown = RichTable(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for header, align in zip(grid.headers, grid.aligns, strict=True):
        shown.add_column(Verbatim(header), justify="right" if align == "right" else "left", overflow="fold")
    for row in grid.rows:
        shown.add_row(*(Verbatim(str(cell)) for cell in row))
    Console(width=None if sys.stdout.isatty() else 160).print(shown)
    if len(grid.rows) < len(table.columns[0]):
        print(f"({len(table.columns[0]) - len(grid.rows):,} more rows)")


def show_summary(document: Document) -> None:
    """The plan's main table, a study's if there is one, and the verdict."""
    typeset, result, opening = Typesetter(document, "en"), document.result, document.blocks[0]
    verdict = opening.text if isinstance(opening, Paragraph) else Text("", "")
    if result["solution"] is None:
        note(verdict)
        return
    names = [table.name for table in document.tables]
    for table in document.tables:
        if (
            table.name in (names[names.index("summary") + 1], "comparison", "effort")
            or "-results" in table.name
        ):
            show_table(table, typeset)
    print(typeset(verdict))
    seconds, evaluations = brief(result["seconds"]), result["evaluations"]
    print(f"Searched for {seconds} s, with {evaluations:,} evaluations and the seed {result['seed']}.")
