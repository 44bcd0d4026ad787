"""What a run looked like as it went."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from locopt.core.exhibits import Numbers, Stored

if TYPE_CHECKING:
    import pandas as pd

MOST_ROWS = 500
MOST_FRAMES = 60


class History(Stored):
    """One entry an iteration, thinned evenly in long runs. `best` is NaN until a valid plan is found."""

    iteration: Numbers = ()
    evaluations: Numbers = ()
    seconds: Numbers = ()
    best: Numbers = ()
    mean: Numbers = ()
    diversity: Numbers = ()
    feasible: Numbers = ()
    penalty: Numbers = ()

    @classmethod
    def of(cls, rows: list[tuple[float, ...]]) -> History:
        columns = np.array(rows, float).reshape(-1, len(cls.model_fields)).T
        return cls(**dict(zip(cls.model_fields, columns, strict=True)))

    def frame(self) -> pd.DataFrame:
        """The history as a DataFrame."""
        import pandas as pd

        return pd.DataFrame(dict(self))


class Thinned(list):
    """Entries that begin with their iteration. Past `most` of them, the resolution is halved."""

    def __init__(self, most: int) -> None:
        super().__init__()
        self.most, self.stride = most, 1

    def wants(self, iteration: int) -> bool:
        if len(self) >= self.most:
            self.stride *= 2
            self[:] = [entry for entry in self if entry[0] % self.stride == 0]
        return iteration % self.stride == 0
