"""Pairs of exact numbers with nothing missing, and the sums that a fit needs of them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from flint import fmpq

from derivations.errors import WorkingsError
from numeric.columns import Column
from numeric.remaining import Remaining
from numeric.summands import LaggedSum
from numeric.sums import Sums, exact_sums, row_sums, sum_of_products


@dataclass(eq=False)
class Data:
    """`rows` numbers the cases as their source does, and `labels` names them if it can."""

    x: Column
    y: Column
    rows: Sequence[int] | np.ndarray
    labels: Sequence[str] | None = None
    sums: Sums | None = None  # if reading has found them already
    _lagged: dict[LaggedSum, fmpq] = field(default_factory=dict, repr=False)

    def __post_init__(self) -> None:
        if len(self.x) != len(self.y):
            raise WorkingsError(
                f"x has {len(self.x)} values and y has {len(self.y)}. Give one of each for every "
                "case, with nan or None where a value is missing."
            )

    def __len__(self) -> int:
        return len(self.x)

    def name(self, position: int) -> str:
        """A case's row number, and its label if it has one."""
        label = self.labels[position] if self.labels is not None else ""
        return f"{self.rows[position]} ({label})" if label else str(self.rows[position])

    def incomplete(self) -> np.ndarray:
        """The positions at which x or y is missing."""
        if not len(self.x.missing):
            return self.y.missing
        gaps = np.zeros(len(self), bool)
        gaps[self.x.missing] = gaps[self.y.missing] = True
        return np.flatnonzero(gaps)

    def without(self, positions: np.ndarray) -> Data:
        labels = None if self.labels is None else Remaining(self.labels, positions)
        rows = Remaining(self.rows, positions)
        return Data(self.x.without(positions), self.y.without(positions), rows, labels)

    def totals(self) -> Sums:
        self.sums = self.sums or exact_sums(self.x, self.y)
        return self.sums

    def lagged_sum(self, total: LaggedSum) -> fmpq:
        lags = {lag for _, lag in total.factors}
        if len(lags) == 1:  # every row but the first, or but the last
            name = "".join(sorted(name for name, _ in total.factors))
            end = row_sums(self.x, self.y, [len(self) - 1 if 1 in lags else 0])
            return getattr(self.totals(), name) - getattr(end, name)
        if total not in self._lagged:
            parts = (
                getattr(self, name).part(1 - lag, len(self) - lag) for name, lag in total.factors
            )
            self._lagged[total] = sum_of_products(*parts)
        return self._lagged[total]
