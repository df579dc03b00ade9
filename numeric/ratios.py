"""Many fractions with one denominator, on which a polynomial formula runs for all rows at once."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from flint import fmpq

from numeric.columns import WORD, Column
from numeric.reals import quotient


@dataclass(frozen=True)
class Ratios:
    tops: Any  # an array of Python's integers, or one integer for all rows
    bottom: int

    @classmethod
    def of(cls, column: Column) -> Ratios:
        if column.rest or column.binary:
            return cls._of_fractions(column)
        exponents = np.broadcast_to(column.exponents, len(column))
        lowest = int(exponents.min())
        shifts, which = np.unique(exponents - lowest, return_inverse=True)
        tops = column.mantissas.astype(object)
        for place, word in enumerate(column.upper, 1):
            tops += word.astype(object) * WORD**place
        if len(shifts) > 1:
            tops *= (10 ** shifts.astype(object))[which]
        return cls(tops, 1) * fmpq(10) ** lowest

    @classmethod
    def _of_fractions(cls, column: Column) -> Ratios:
        values = (
            map(column.number, range(len(column))) if column.rest else column.mantissas.tolist()
        )
        pairs = [value.as_integer_ratio() for value in values]
        common = math.lcm(*{bottom for _, bottom in pairs})
        return cls(np.array([top * (common // bottom) for top, bottom in pairs], object), common)

    def __add__(self, other: Ratios | fmpq) -> Ratios:
        other = _ratios(other)
        common = math.lcm(self.bottom, other.bottom)
        tops = _times(self.tops, common // self.bottom) + _times(other.tops, common // other.bottom)
        return Ratios(tops, common)

    def __mul__(self, other: Ratios | fmpq) -> Ratios:
        other = _ratios(other)
        return Ratios(_times(self.tops, other.tops), self.bottom * other.bottom)

    def __neg__(self) -> Ratios:
        return Ratios(-self.tops, self.bottom)

    def __truediv__(self, other: fmpq) -> Ratios:
        return self * (1 / other)

    def __pow__(self, exponent: int) -> Ratios:
        return Ratios(self.tops**exponent, self.bottom**exponent)

    __radd__, __rmul__ = __add__, __mul__

    def floats(self) -> np.ndarray:
        """Each correctly rounded."""
        try:
            return (self.tops / self.bottom).astype(float)
        except OverflowError:
            return np.array([quotient(top, self.bottom) for top in self.tops.tolist()])


def _times(tops: Any, factor: Any) -> Any:
    """Multiplying by 1 would still make a new integer for each row."""
    return tops if isinstance(factor, int) and factor == 1 else tops * factor


def _ratios(value: Ratios | fmpq) -> Ratios:
    return value if isinstance(value, Ratios) else Ratios(int(value.p), int(value.q))
