"""A column of cells as exact numbers. The column as a whole settles what 1,234 means."""

from __future__ import annotations

import re
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from derivations.errors import WorkingsError
from numeric.columns import WORD, Column, narrowest
from numeric.limbs import magnitude
from workings.tables.blocks import WIDEST, Cells
from workings.tables.numerals import Numeral, is_missing, read_numeral
from workings.tables.shapes import read_shapes

NUMBER, MISSING, TEXT, UNSURE = range(4)

# The digits of 3 × 10^5, and digits outside ASCII, cannot be masked.
_UNMASKABLE = re.compile(r"\^|[^\W\x00-\x7f]")

Place = Callable[[int], str]  # names the row at a position, for a message


class Form(NamedTuple):
    """All that a cell says apart from its digits."""

    kind: int
    sign: int = 0
    exponent: int = 0
    mark: str = ""
    doubtful: bool = False
    unit: str = ""


def _form(cell: str, numeral: Numeral | None) -> Form:
    if numeral is None:
        return Form(MISSING if is_missing(cell) else TEXT)
    sign = -1 if numeral.mantissa < 0 else 1
    return Form(NUMBER, sign, numeral.exponent, numeral.mark, numeral.doubtful, numeral.unit)


@lru_cache(maxsize=2**15)
def _form_of_shape(shape: str) -> Form:
    return Form(UNSURE) if _UNMASKABLE.search(shape) else _form(shape, read_numeral(shape))


class _Integers:
    """An array that grows in place, and is no wider than its values need."""

    def __init__(self, zeros: int = 0) -> None:
        self._bytes, self._dtype = bytearray(zeros), np.dtype(np.int8)

    @property
    def array(self) -> np.ndarray:
        return np.frombuffer(self._bytes, self._dtype)

    def extend(self, values: np.ndarray) -> None:
        needed = narrowest(magnitude(values))
        if needed.itemsize > self._dtype.itemsize:
            self._bytes, self._dtype = bytearray(self.array.astype(needed).data), needed
        self._bytes += values.astype(self._dtype).data


class NumberColumn:
    """Takes cells block by block, and keeps of each only its digits and the index of its form."""

    def __init__(self, name: str, delimiter: str) -> None:
        self.name, self.delimiter = name, delimiter
        self._forms: dict[Form, int] = {}
        self._indexes = _Integers()  # of each cell's form
        self._words = [_Integers()]  # of each cell's mantissa, the lowest first
        self._long: dict[int, Fraction] = {}  # numbers with too many digits for that, by position
        self._thousands: set[str] = set()  # the doubtful marks that separate thousands
        self._count = 0

    def add(self, cells: Cells) -> np.ndarray:
        """Read more cells, and return their kinds."""
        shapes, which, words = read_shapes(cells)
        forms = list(map(_form_of_shape, shapes))
        if cells.stored is not None:  # such a number's point says nothing about those in text
            which += cells.stored * len(forms)
            forms += [form._replace(mark="", doubtful=False) for form in forms]
        kinds = np.array([form.kind for form in forms], np.uint8)[which]
        indexes = np.array(list(map(self._index, forms)))[which]
        signs = np.array([form.sign for form in forms])[which]
        words = [word * signs for word in words]

        unsure = np.flatnonzero((kinds == UNSURE) | (cells.lengths > WIDEST))
        for word in words:
            word[unsure] = 0
        for at, cell in zip(unsure.tolist(), cells.take(unsure).strings(), strict=True):
            form, words[0][at] = self._read_alone(cell, self._count + at)
            kinds[at], indexes[at] = form.kind, self._index(form)
        self._keep(indexes, words)
        return kinds

    def _read_alone(self, cell: str, position: int) -> tuple[Form, int]:
        """The form and the mantissa of a cell that has no shape."""
        numeral = read_numeral(cell)
        if numeral is None:
            return _form(cell, None), 0
        if abs(numeral.mantissa) < WORD:
            return _form(cell, numeral), numeral.mantissa
        self._long[position] = numeral.value
        return _form(cell, numeral), 0

    def _keep(self, indexes: np.ndarray, words: list[np.ndarray]) -> None:
        self._indexes.extend(indexes)
        while len(self._words) < len(words):
            self._words.append(_Integers(zeros=self._count))
        for place, kept in enumerate(self._words):
            kept.extend(words[place] if place < len(words) else np.zeros_like(words[0]))
        self._count += len(indexes)

    def _index(self, form: Form) -> int:
        return self._forms.setdefault(form, len(self._forms))

    def _each(self, measure: Callable[[Form], int], dtype: type = bool) -> np.ndarray:
        """Some measure of each cell's form."""
        return np.array(list(map(measure, self._forms)), dtype)[self._indexes.array]

    def _first(self, test: Callable[[Form], bool], rows: np.ndarray) -> int | None:
        """The position of the first of these rows whose form passes the test."""
        if not any(map(test, self._forms)):
            return None
        passed = self._each(test) & rows
        return int(passed.argmax()) if passed.any() else None

    def _first_with(self, mark: str, doubtful: bool, rows: np.ndarray) -> int | None:
        return self._first(lambda form: (form.mark, form.doubtful) == (mark, doubtful), rows)

    def sure_marks(self, data: np.ndarray) -> set[str]:
        """The decimal marks that the data rows show beyond doubt."""
        return {mark for mark in ".," if self._first_with(mark, False, data) is not None}

    def settle_marks(self, data: np.ndarray, elsewhere: set[str], place: Place) -> list[str]:
        """Decide whether 1,234 and 1.234 are decimals or thousands. Return notes on guesses."""
        own, notes = self.sure_marks(data), []
        shown = own or elsewhere
        for mark, marks in (".", "points"), (",", "commas"):
            if (first := self._first_with(mark, True, data)) is None:
                continue
            thousands = shown != {mark} if len(shown) == 1 else self._guess_thousands(mark, data)
            whole = int(self._words[0].array[first])
            typed = f"{whole:,}".replace(",", mark)
            if thousands is None or len(own) > 1:
                raise WorkingsError(
                    f"{place(first)}: {typed} in {self.name} may be {whole} or a number with three "
                    f"decimals. Remove the thousands separators, or add a decimal ({typed}0)."
                )
            if thousands:
                self._thousands.add(mark)
            if not own and (thousands or (mark == "," and not shown)):
                meaning = "separate thousands" if thousands else "are decimal commas"
                notes.append(f"The {marks} in {self.name}, as in {typed}, {meaning}.")
        return notes

    def _guess_thousands(self, mark: str, data: np.ndarray) -> bool | None:
        """With no telling value, go by the delimiter and by whole numbers such as 987."""
        if self.delimiter == ",":
            return mark == ","
        sizes = abs(self._words[0].array[data & self._each(lambda form: form.exponent == 0)])
        hundreds = ((sizes >= 100) & (sizes < 1000)).any()
        if mark == ("," if self.delimiter == ";" else "."):
            return None if hundreds else False
        return True if hundreds else None

    def check_units(self, data: np.ndarray, place: Place) -> list[str]:
        """A sign such as $ or % is dropped, if it means the same all down the column."""
        first = self._first(lambda form: bool(form.unit), data)
        if first is None:
            return []
        unit = self.form(first).unit
        if (other := self._first(lambda form: form.unit not in ("", unit), data)) is not None:
            raise WorkingsError(
                f"{place(other)}: {self.name} mixes {unit} and {self.form(other).unit}. "
                "Use one unit."
            )
        if unit != "%":
            return []
        bare = self._first(lambda form: form.kind == NUMBER and not form.unit, data)
        if bare is not None:
            raise WorkingsError(
                f"{place(bare)}: {self.name} has values with and without %. "
                "Write them all in one way."
            )
        return [f"{self.name} is in per cent: 12% is read as 12."]

    def form(self, position: int) -> Form:
        return list(self._forms)[self._indexes.array[position]]

    def column(self) -> Column:
        """Every cell so far. One that holds text counts as missing."""

        def exponent(form: Form) -> int:
            return 0 if form.doubtful and form.mark in self._thousands else form.exponent

        mantissas, *upper = (word.array for word in self._words)
        while upper and not upper[-1].any():  # leading zeros, as in 0.000123
            upper.pop()
        exponents = {exponent(form) for form in self._forms if form.kind == NUMBER}
        return Column.from_decimals(
            mantissas,
            exponents.pop() if len(exponents) == 1 else self._each(exponent, np.int16),
            self._each(lambda form: form.kind != NUMBER),
            self._long,
            upper,
        )
