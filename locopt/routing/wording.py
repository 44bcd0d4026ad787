"""The words that routes of every kind share."""

from __future__ import annotations

from locopt.core.text import Text

INFERRED = Text("(positions are inferred from the distances)", "（各点位置由距离推算）")
