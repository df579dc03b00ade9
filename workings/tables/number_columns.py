"""A column of cells as exact numbers. The column as a whole settles what 1,234 means."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction

import numpy as np

from derivations.errors import WorkingsError
from numeric.columns import Column
from workings.tables.numerals import Stored, is_missing, read_numeral
from workings.tables.plain_numerals import COMMA, MISSING, NUMBER, POINT, read_plain


class NumberColumn:
    """Takes a column's cells block by block, so that their text need not be kept."""

    def __init__(self, name: str, delimiter: str) -> None:
        self.name, self.delimiter = name, delimiter
        self._blocks: list[np.ndarray] = []
        self._long: dict[int, int] = {}  # mantissas past int64, by position
        self._units: dict[str, list[int]] = {}
        self._count = 0

    def add(self, cells: list[str]) -> np.ndarray:
        """Read more cells, and return their kinds."""
        found = read_plain(cells)
        if left := np.flatnonzero(found["kind"]).tolist():
            found[left] = read_plain([cells[at].strip() for at in left])
        if not self.delimiter:
            stored = [isinstance(cell, Stored) for cell in cells]
            found["mark"][stored] = found["doubtful"][stored] = 0
        for at in np.flatnonzero(found["kind"]).tolist():
            if is_missing(cells[at]):
                found["kind"][at] = MISSING
            elif numeral := read_numeral(cells[at]):
                mantissa, exponent, mark, doubtful, unit = numeral
                if abs(mantissa) >= 2**63:
                    self._long[self._count + at], mantissa = mantissa, 0
                if unit:
                    self._units.setdefault(unit, []).append(self._count + at)
                found[at] = mantissa, exponent, ord(mark or "\0"), doubtful, NUMBER
        self._blocks.append(found)
        self._count += len(cells)
        return found["kind"]

    @property
    def cells(self) -> np.ndarray:
        if len(self._blocks) > 1:
            self._blocks = [np.concatenate(self._blocks)]
        return self._blocks[0]

    def sure_marks(self, data: np.ndarray) -> set[int]:
        """The decimal marks that the data rows show beyond doubt."""
        sure = data & ~self.cells["doubtful"]
        return {mark for mark in (POINT, COMMA) if (sure & (self.cells["mark"] == mark)).any()}

    def settle_marks(
        self, data: np.ndarray, elsewhere: set[int], place: Callable[[int], str]
    ) -> list[str]:
        """Decide whether 1,234 and 1.234 are decimals or thousands. Return notes on guesses."""
        cells, notes = self.cells, []
        own = self.sure_marks(data)
        shown = own or elsewhere
        for mark, marks in ((POINT, "points"), (COMMA, "commas")):
            doubtful = cells["doubtful"] & (cells["mark"] == mark)
            if not (doubtful & data).any():
                continue
            thousands = shown != {mark} if len(shown) == 1 else self._guess_thousands(mark, data)
            first = int((doubtful & data).argmax())
            whole = int(cells["mantissa"][first])
            typed = f"{whole:,}".replace(",", chr(mark))
            if thousands is None or len(own) > 1:
                raise WorkingsError(
                    f"{place(first)}: {typed} in {self.name} may be {whole} or a number with three "
                    f"decimals. Remove the thousands separators, or add a decimal ({typed}0)."
                )
            if thousands:
                cells["exponent"][doubtful] = 0
            if not own and (thousands or (mark == COMMA and not shown)):
                meaning = "separate thousands" if thousands else "are decimal commas"
                notes.append(f"The {marks} in {self.name}, as in {typed}, {meaning}.")
        return notes

    def _guess_thousands(self, mark: int, data: np.ndarray) -> bool | None:
        """With no telling value, go by the delimiter and by whole numbers such as 987."""
        size = np.abs(self.cells["mantissa"])
        hundreds = (data & (self.cells["exponent"] == 0) & (size >= 100) & (size < 1000)).any()
        if self.delimiter == ",":
            return mark == COMMA
        if mark == (COMMA if self.delimiter == ";" else POINT):
            return None if hundreds else False
        return True if hundreds else None

    def check_units(self, data: np.ndarray, place: Callable[[int], str]) -> list[str]:
        """A sign such as $ or % is dropped, if it means the same all down the column."""
        units = {unit: rows for unit, rows in self._units.items() if data[rows].any()}
        if len(units) > 1:
            first, second, *_ = units
            raise WorkingsError(
                f"{place(units[second][0])}: {self.name} mixes {first} and {second}. Use one unit."
            )
        if "%" not in units:
            return []
        bare = data & (self.cells["kind"] == NUMBER)
        bare[units["%"]] = False
        if bare.any():
            raise WorkingsError(
                f"{place(int(bare.argmax()))}: {self.name} has values with and without %. "
                "Write them all in one way."
            )
        return [f"{self.name} is in per cent: 12% is read as 12."]

    def column(self) -> Column:
        """Every cell so far. One that holds text counts as missing."""
        cells = self.cells
        powers = cells["exponent"]
        rest = {at: whole * Fraction(10) ** int(powers[at]) for at, whole in self._long.items()}
        return Column.from_decimals(cells["mantissa"], powers, cells["kind"] != NUMBER, rest)
