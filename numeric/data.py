"""Pairs of exact numbers with nothing missing, and the sums that a fit needs of them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from flint import fmpq

from derivations.errors import WorkingsError
from numeric.columns import Column
from numeric.summands import Factor, LaggedSum
from numeric.sums import Sums, exact_sums


@dataclass(eq=False)
class Data:
    """`rows` numbers the cases as their source does, and `labels` names them if it can."""

    x: Column
    y: Column
    rows: Sequence[int] | np.ndarray
    labels: Sequence[str] | None = None
    sums: Sums | None = None  # if reading has found them already
    _lagged: dict[tuple[Factor, ...], Sums] = field(default_factory=dict, repr=False)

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

    def incomplete(self) -> list[int]:
        """The positions at which x or y is missing."""
        return sorted({*self.x.missing.tolist(), *self.y.missing.tolist()})

    def without(self, positions: list[int]) -> Data:
        kept = np.delete(np.arange(len(self)), positions)
        labels = None if self.labels is None else [self.labels[at] for at in kept.tolist()]
        rows = self.rows
        numbers = np.arange(rows.start, rows.stop) if isinstance(rows, range) else np.asarray(rows)
        return Data(self.x.take(kept), self.y.take(kept), numbers[kept], labels)

    def lagged_sum(self, total: LaggedSum) -> fmpq:
        first, second = total.factors[0], total.factors[-1]
        if first == second:  # x and y of the same row share a pass
            name, lag = first
            return getattr(self._sums(("x", lag), ("y", lag)), name * len(total.factors))
        return self._sums(first, second).xy

    def _sums(self, *pair: Factor) -> Sums:
        if pair not in self._lagged:
            columns = (getattr(self, name).part(1 - lag, len(self) - lag) for name, lag in pair)
            self._lagged[pair] = exact_sums(*columns)
        return self._lagged[pair]
