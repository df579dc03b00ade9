"""Which rows make a formula positive: decided in floating point wherever its error allows.

The same closures that run on exact numbers run here on whole arrays of doubles that carry a
bound on their error. Only the rows that the bound leaves in doubt are worked out exactly.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from flint import fmpq

from numeric.reals import Value, to_float

ROUNDING = 2.0**-49  # generous enough for a column's conversion and for the bound's own arithmetic
UNDERFLOW = 2.0**-1000


@dataclass(frozen=True)
class Balls:
    """Each true value is within `radius` of `middle`. An overflow ends as inf or nan in both."""

    middle: Any  # an array, or one double for all rows
    radius: Any

    @classmethod
    def rounded(cls, middle: Any, carried: Any = 0.0) -> Balls:
        return cls(middle, abs(middle) * ROUNDING + (carried * (1 + ROUNDING) + UNDERFLOW))

    def __add__(self, other: Balls | Value) -> Balls:
        other = _balls(other)
        return Balls.rounded(self.middle + other.middle, self.radius + other.radius)

    def __mul__(self, other: Balls | Value) -> Balls:
        other = _balls(other)
        carried = abs(self.middle) * other.radius + self.radius * (abs(other.middle) + other.radius)
        return Balls.rounded(self.middle * other.middle, carried)

    def __neg__(self) -> Balls:
        return Balls(-self.middle, self.radius)

    def __truediv__(self, other: Balls | Value) -> Balls:
        return self * (fmpq(1) / other)

    def __rtruediv__(self, other: Value) -> Balls:
        size = abs(self.middle)
        least = np.maximum(size - self.radius, 0)
        return Balls.rounded(1 / self.middle, self.radius / size / least) * other

    def __pow__(self, exponent: int) -> Balls:
        return self if exponent == 1 else self * self ** (exponent - 1)

    __radd__, __rmul__ = __add__, __mul__

    def doubtful(self) -> np.ndarray:
        """The rows whose sign is not sure."""
        return np.flatnonzero(~(abs(self.middle) > self.radius))


def _balls(value: Balls | Value) -> Balls:
    return value if isinstance(value, Balls) else Balls.rounded(to_float(value))
