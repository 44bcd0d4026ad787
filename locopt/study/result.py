"""What a study returns."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from locopt.core.report_data import Chart, Section, Table
from locopt.core.solver import Solver
from locopt.core.text import Language, Text
from locopt.result import Result
from locopt.study import comparison, diagnosis, sweeps
from locopt.study.design import Design, Part, spelt
from locopt.study.sample import Sample
from locopt.study.statistics import RankTest, rank_tests

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


@dataclass(frozen=True, eq=False)
class Study:
    """Many runs. `best` is the best run of the problem as written, and `winner` names its solver.

    >>> import locopt
    >>> problem = locopt.Function(objective="sphere", dimensions=2)
    >>> study = locopt.compare(problem, ["textbook", "sa"], runs=3, budget={"evaluations": 500}, workers=1)
    >>> study.summary["runs"].to_dict(), len(study.runs)
    ({'textbook': 3, 'sa': 3}, 6)
    """

    best: Result
    winner: str
    samples: list[Sample] = field(repr=False)
    design: Design = field(repr=False)
    seed: int = field(repr=False)

    def _part(self, part: Part) -> list[Sample]:
        return [sample for sample in self.samples if sample.setting.part == part]

    @property
    def summary(self) -> pd.DataFrame:
        """One row a solver: best, mean, median, worst, deviation, gap, success rate and effort."""
        import pandas as pd

        rows = {sample.setting.name: sample.measures() for sample in self._part("compare")}
        return pd.DataFrame.from_dict(rows, orient="index").rename_axis("solver")

    @property
    def tests(self) -> pd.DataFrame:
        """The rank-sum test of each pair of solvers, with its p-value before and after Holm's correction."""
        import pandas as pd

        names = dict(enumerate(sample.setting.name for sample in self._part("compare")))
        tests = rank_tests([sample.costs for sample in self._part("compare")])
        frame = pd.DataFrame(tests, columns=RankTest._fields)
        return frame.assign(first=frame["first"].map(names), second=frame["second"].map(names))

    @property
    def runs(self) -> pd.DataFrame:
        """One row a run, as in runs.csv."""
        return self.run_table().frame()

    @property
    def tuned(self) -> Solver | None:
        """The solver that `tune` picked."""
        return next(
            (sample.setting.solver for sample in self._part("confirm") if sample.setting.changes), None
        )

    def run_table(self) -> Table:
        keys = list(dict.fromkeys(key for sample in self.samples for key in sample.setting.changes))
        headers = ["solver", "run", "seed", "objective", "evaluations", "seconds", "iterations", "stopped"]
        rows = [
            (
                *(sample.setting.name, number, run.seed, None if np.isnan(value) else value),
                *(
                    run.evaluations,
                    round(run.seconds, 9),
                    run.iterations,
                    run.stopped,
                    sample.setting.part,
                ),
                *(
                    spelt(sample.setting.changes[key]) if key in sample.setting.changes else None
                    for key in keys
                ),
            )
            for sample in self.samples
            for number, run, value in zip(sample.numbers, sample.outcomes, sample.values, strict=True)
        ]
        return Table.of_rows("runs", Text("The runs", "各次运行"), [*headers, "part", *keys], rows)

    def origin(self) -> Text:
        """Where the plan of the report comes from."""
        count = sum(len(sample.values) for sample in self._part("compare"))
        if count == 1 or self.best.solution is None:
            return Text("", "")
        return Text(
            "The plan is the best of {:,} runs, and was found by {}.",
            "该方案为 {:,} 次独立运行中的最好结果，由 {} 求得。",
        ).format(count, self.winner)

    def sections(self) -> list[Section]:
        rivals = self._part("compare")
        grids = dict.fromkeys(sample.setting.grid for sample in self._part("sweep"))
        swept = [[sample for sample in self._part("sweep") if sample.setting.grid == grid] for grid in grids]
        repeated = sum(len(sample.values) for sample in rivals) > 1
        return [
            *([comparison.section(rivals, self.best.stopped == "interrupted")] if repeated else []),
            *([sweeps.sensitivity(swept)] if swept else []),
            *([sweeps.tuning(self._part("tune"), self._part("confirm"))] if self._part("tune") else []),
            *([diagnosis.section(rivals)] if repeated and not rivals[0].of_fronts else []),
        ]

    def plot(self, ax: Axes | None = None, name: str | None = None, language: Language = "en") -> Axes:
        """Draw one chart and return the Axes: "boxes", "bands", "sweep-1" and so on, or "tuning"."""
        from locopt.report.figures import plot_named

        charts = [item for section in self.sections() for item in section.items if isinstance(item, Chart)]
        return plot_named(charts, name, ax, language)

    def _repr_html_(self) -> str:
        tables = (item for section in self.sections() for item in section.items if isinstance(item, Table))
        return "".join(table._repr_html_() for table in tables if table.name != "rivals")
