"""A column of exact numbers, stored so that NumPy can sum it without rounding."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from numeric.reals import rational, to_float

INT64_DIGITS = 18
WORD = 10**INT64_DIGITS
POWERS_OF_TEN = 10 ** np.arange(INT64_DIGITS + 1, dtype=np.int64)
FLOAT_POWERS = np.array([float(f"1e{power}") for power in range(-400, 401)])  # from 0 to inf
NO_ROWS = np.empty(0, np.intp)
BATCH = 2**15  # rows at a time, so that no temporary array is as long as a column


@dataclass(frozen=True, eq=False)
class Column:
    """Row i holds `mantissas[i]` × 10^`exponents[i]`, unless it is in `rest` or `missing`.

    A mantissa of more than 18 digits goes on in `upper`, whose arrays count 10¹⁸, 10³⁶ and so on.
    Build one with `Column.from_decimals`, or from Python's numbers with `numeric.inputs.as_column`.
    Indexing and iterating give a `Fraction`, or None where the value is missing.
    """

    mantissas: np.ndarray  # integers of any width, or doubles that stand for their binary values
    exponents: int | np.ndarray = 0  # one for the column, or one a row
    rest: Mapping[int, Fraction] = field(default_factory=dict)  # by position; mantissa 0 there
    missing: np.ndarray = field(default_factory=lambda: NO_ROWS)  # positions; mantissa 0 there
    upper: tuple[np.ndarray, ...] = ()

    @classmethod
    def from_decimals(
        cls,
        mantissas: ArrayLike,
        exponents: ArrayLike = 0,
        missing: ArrayLike | None = None,
        rest: Mapping[int, Fraction] | None = None,
        upper: Sequence[np.ndarray] = (),
    ) -> Column:
        """Decimals as typed: 12.50 is the mantissa 1250 with the exponent −2.

        Mantissas fit in int64. `missing` has one truth value a row. `rest` gives, by position,
        the values that have no such form, such as 1/3. The mantissa is 0 in both cases.
        """
        whole = mantissas if isinstance(mantissas, np.ndarray) else np.array(mantissas, np.int64)
        gaps = NO_ROWS if missing is None else np.flatnonzero(missing)
        powers = np.asarray(exponents, np.int16)
        if powers.ndim == 0:
            return cls(whole, int(powers), rest or {}, gaps, tuple(upper))
        if not upper and (common := _on_common_scale(whole, powers)):
            return cls(*common, rest or {}, gaps)
        return cls(whole, powers, rest or {}, gaps, tuple(upper))

    def __len__(self) -> int:
        return len(self.mantissas)

    def __getitem__(self, row: int) -> Fraction | None:
        row = range(len(self))[row]
        return None if row in self.missing else self.number(row)

    def __iter__(self) -> Iterator[Fraction | None]:
        gaps = set(self.missing.tolist())
        return (None if row in gaps else self.number(row) for row in range(len(self)))

    @property
    def binary(self) -> bool:
        """Whether the mantissas are doubles."""
        return self.mantissas.dtype.kind == "f"

    @property
    def uniform(self) -> bool:
        """Whether the mantissas and one exponent give every value."""
        return isinstance(self.exponents, int) and not self.rest and not self.upper

    def number(self, row: int) -> Fraction:
        """The value at a position that is not missing."""
        if row in self.rest:
            return self.rest[row]
        power = self.exponents if isinstance(self.exponents, int) else int(self.exponents[row])
        top, bottom = self.mantissas.item(row).as_integer_ratio()
        for place, word in enumerate(self.upper, 1):
            top += word.item(row) * WORD**place
        return Fraction(top * 10 ** max(power, 0), bottom * 10 ** max(-power, 0))

    def _selected(
        self,
        select: Callable[[np.ndarray], np.ndarray],
        rest: Mapping[int, Fraction],
        missing: np.ndarray = NO_ROWS,
    ) -> Column:
        exponents = self.exponents if isinstance(self.exponents, int) else select(self.exponents)
        upper = tuple(map(select, self.upper))
        return Column(select(self.mantissas), exponents, rest, missing, upper)

    def without(self, positions: np.ndarray) -> Column:
        """All rows but these, which are given in rising order."""
        kept = np.ones(len(self), bool)
        kept[positions] = False
        rest = {at - int(positions.searchsorted(at)): v for at, v in self.rest.items() if kept[at]}
        gaps = self.missing[kept[self.missing]]
        return self._selected(lambda array: array[kept], rest, gaps - positions.searchsorted(gaps))

    def part(self, start: int, stop: int) -> Column:
        """These rows, without copying them. A missing value counts as 0."""
        rows = range(start, stop) if len(self.rest) > stop - start else self.rest
        rest = {at - start: self.rest[at] for at in rows if start <= at < stop and at in self.rest}
        return self._selected(lambda array: array[start:stop], rest)

    def floats(self) -> np.ndarray:
        """Each value to within a few roundings, for plots and for screening. Nothing is missing."""
        # In two halves, so that 123e-310 does not pass through a power that has lost digits.
        half = self.exponents // 2
        with np.errstate(all="ignore"):
            whole = self.mantissas + sum(
                word * float(WORD**place) for place, word in enumerate(self.upper, 1)
            )
            values = whole * _float_power(half) * _float_power(self.exponents - half)
        values[whole == 0] = 0
        values[list(self.rest)] = [to_float(rational(value)) for value in self.rest.values()]
        return values

    def extremes(self) -> tuple[Fraction, Fraction]:
        """The least and the greatest value of a column in which nothing is missing."""
        if self.uniform:
            rows = [int(self.mantissas.argmin()), int(self.mantissas.argmax())]
            return self.number(rows[0]), self.number(rows[1])
        values: set[Fraction] = set()
        for start in range(0, len(self), BATCH):
            part = self.part(start, start + BATCH)
            rough = part.floats()
            near = [np.isclose(rough, end, 1e-14, 1e-300) for end in (rough.min(), rough.max())]
            values.update(map(part.number, part._distinct(np.flatnonzero(near[0] | near[1]))))
        return min(values), max(values)

    def _distinct(self, rows: np.ndarray) -> list[int]:
        """One of these positions for each way in which their values are written."""
        if self.rest:
            return rows.tolist()
        arrays = self.mantissas, np.broadcast_to(self.exponents, len(self)), *self.upper
        spellings = zip(*(array[rows].tolist() for array in arrays), strict=True)
        return list(dict(zip(spellings, rows.tolist(), strict=True)).values())


def narrowest(size: int) -> np.dtype:
    """The smallest type of integer that holds ±size."""
    return np.min_scalar_type(-size - 1)


def _float_power(exponents: int | np.ndarray) -> np.ndarray:
    return FLOAT_POWERS.take(exponents + len(FLOAT_POWERS) // 2, mode="clip")


def _on_common_scale(whole: np.ndarray, powers: np.ndarray) -> tuple[np.ndarray, int] | None:
    """Mantissas that share one exponent, and that exponent, if 18 digits are enough."""
    used = whole != 0
    lowest = int(powers.min(where=used, initial=powers.max(initial=0)))
    shifts = (powers - lowest) * used
    if not shifts.any():
        return whole, lowest
    batches = [slice(start, start + BATCH) for start in range(0, len(whole), BATCH)]
    if shifts.max() > INT64_DIGITS:
        return None
    size = max(abs(whole[rows] * _float_power(shifts[rows])).max() for rows in batches)
    if size >= WORD:
        return None
    scaled = np.empty(len(whole), narrowest(int(size)))
    for rows in batches:
        scaled[rows] = whole[rows] * POWERS_OF_TEN[shifts[rows]]
    return scaled, lowest
