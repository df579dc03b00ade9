"""A column of exact numbers, stored so that NumPy can sum it without rounding."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from numeric.reals import rational, to_float

INT64_DIGITS = 18
POWERS_OF_TEN = 10 ** np.arange(INT64_DIGITS + 1, dtype=np.int64)
NO_ROWS = np.empty(0, np.intp)


@dataclass(frozen=True, eq=False)
class Column:
    """Row i holds `mantissas[i]` × 10^`exponents[i]`, unless it is in `rest` or `missing`.

    Build one with `Column.from_decimals`, or from Python's numbers with `numeric.inputs.as_column`.
    Indexing and iterating give a `Fraction`, or None where the value is missing.
    """

    mantissas: np.ndarray  # whole numbers, or doubles that stand for their binary values
    exponents: int | np.ndarray = 0  # one for the column, or one a row
    rest: Mapping[int, Fraction] = field(default_factory=dict)  # by position; mantissa 0 there
    missing: np.ndarray = field(default_factory=lambda: NO_ROWS)  # positions; mantissa 0 there

    @classmethod
    def from_decimals(
        cls,
        mantissas: ArrayLike,
        exponents: ArrayLike = 0,
        missing: ArrayLike | None = None,
        rest: Mapping[int, Fraction] | None = None,
    ) -> Column:
        """Decimals as typed: 12.50 is the mantissa 1250 with the exponent −2.

        Mantissas fit in int64. `missing` has one truth value a row. `rest` gives, by position,
        the values that have no such form, such as 1/3 or a number of 30 digits.
        """
        whole = np.array(mantissas, np.int64)
        gaps = NO_ROWS if missing is None else np.flatnonzero(missing)
        rest = dict(rest or {})
        whole[gaps] = 0
        whole[list(rest)] = 0
        powers = np.asarray(exponents, np.int32)
        if powers.ndim == 0:
            return cls(whole, int(powers), rest, gaps)
        used = whole != 0
        lowest = int(powers[used].min()) if used.any() else 0
        shifts = np.where(used, powers - lowest, 0)
        if shifts.max(initial=0) <= INT64_DIGITS:
            room = POWERS_OF_TEN[INT64_DIGITS - shifts]
            if ((whole < room) & (whole > -room)).all():
                whole *= POWERS_OF_TEN[shifts]
                return cls(whole, lowest, rest, gaps)
        return cls(whole, shifts + lowest, rest, gaps)

    def __len__(self) -> int:
        return len(self.mantissas)

    def __getitem__(self, row: int) -> Fraction | None:
        row = range(len(self))[row]
        return None if row in self.missing else self.number(row)

    def __iter__(self) -> Iterator[Fraction | None]:
        gaps = set(self.missing.tolist())
        return (None if row in gaps else self.number(row) for row in range(len(self)))

    def number(self, row: int) -> Fraction:
        """The value at a position that is not missing."""
        if row in self.rest:
            return self.rest[row]
        power = self.exponents if isinstance(self.exponents, int) else int(self.exponents[row])
        top, bottom = self.mantissas.item(row).as_integer_ratio()
        return Fraction(top * 10 ** max(power, 0), bottom * 10 ** max(-power, 0))

    def take(self, rows: np.ndarray) -> Column:
        """The column of these positions, which are given in rising order."""
        exponents = self.exponents if isinstance(self.exponents, int) else self.exponents[rows]
        kept = np.flatnonzero(np.isin(rows, list(self.rest))) if self.rest else NO_ROWS
        rest = {new: self.rest[int(rows[new])] for new in kept.tolist()}
        gaps = np.flatnonzero(np.isin(rows, self.missing)) if len(self.missing) else NO_ROWS
        return Column(self.mantissas[rows], exponents, rest, gaps)

    def floats(self) -> np.ndarray:
        """Each value to within a few roundings, for plots and for screening. Nothing is missing."""
        # In two halves, so that 123e-310 does not pass through a power that has lost digits.
        half = np.floor_divide(self.exponents, 2)
        with np.errstate(all="ignore"):
            values = self.mantissas * 10.0**half * 10.0 ** (self.exponents - half)
        values[list(self.rest)] = [to_float(rational(value)) for value in self.rest.values()]
        return values

    def part(self, start: int, stop: int) -> Column:
        """These rows of a column in which nothing is missing, without copying them."""
        exponents = self.exponents
        rows = range(start, stop) if self.rest else ()
        rest = {row - start: self.rest[row] for row in rows if row in self.rest}
        exponents = exponents if isinstance(exponents, int) else exponents[start:stop]
        return Column(self.mantissas[start:stop], exponents, rest)

    def extremes(self) -> tuple[Fraction, Fraction]:
        """The least and the greatest value of a column in which nothing is missing."""
        if isinstance(self.exponents, int) and not self.rest:
            rows = [int(self.mantissas.argmin()), int(self.mantissas.argmax())]
        else:
            rough = self.floats()
            near = [np.isclose(rough, end, 1e-14, 1e-300) for end in (rough.min(), rough.max())]
            rows = np.flatnonzero(near[0] | near[1]).tolist()
        values = list(map(self.number, rows))
        return min(values), max(values)
