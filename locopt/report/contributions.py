"""What each part of the method spent and found, as measured in the run."""

from __future__ import annotations

from collections.abc import Iterator

from locopt.core.conclusion import Conclusion
from locopt.core.report_data import Paragraph, Table
from locopt.report.blocks import Block
from locopt.report.wording import contributions as wording


def blocks(result: Conclusion) -> Iterator[Block]:
    """Nothing where the method has only one part."""
    parts = result.outcome.contributions
    if len(parts) < 2:
        return
    model = result.problem.model
    unit = model.presenter.statement().units[0]
    columns = {
        wording.PART: [wording.as_label(entry.part) for entry in parts],
        wording.EVALUATIONS: [entry.evaluations for entry in parts],
        wording.IMPROVEMENTS: [entry.improvements for entry in parts],
        wording.GAIN.with_unit(unit): None if model.has_front else [entry.gain for entry in parts],
    }
    yield Paragraph(text=wording.EXPLANATION, see=["contributions"])
    yield Table.of("contributions", wording.TITLE, columns)
