"""A column of cells as exact numbers. The column as a whole settles what 1,234 means."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction

import numpy as np

from derivations.errors import WorkingsError
from numeric.columns import INT64_DIGITS, Column
from workings.tables.numerals import Stored, is_missing, read_numeral

WIDEST = 32  # characters in a cell that is read in bulk
NUMBER, MISSING, TEXT = range(3)
CELL = np.dtype(
    [("mantissa", "i8"), ("exponent", "i2"), ("mark", "u1"), ("doubtful", "?"), ("kind", "u1")]
)
POINT, COMMA = ord("."), ord(",")


def read_plain(cells: Sequence[str]) -> np.ndarray:
    """Read cells such as -12.50 all at once, a character a step. Any other has the kind TEXT."""
    lengths = np.fromiter(map(len, cells), np.intp, len(cells))
    width = int(lengths.clip(1, WIDEST).max(initial=1))
    letters = np.array(cells, f"U{width}").view(np.uint32).reshape(-1, width)
    letters = np.ascontiguousarray(np.minimum(letters, 255).astype(np.uint8).T)
    mantissa = np.zeros(len(cells), np.int64)
    digits, significant, decimals, marks, mark = np.zeros((5, len(cells)), np.uint8)
    for letter in letters:
        value = letter - np.uint8(ord("0"))
        is_digit = value < 10
        mantissa *= is_digit * np.uint8(9) + np.uint8(1)
        mantissa += value * is_digit
        digits += is_digit
        significant += is_digit & ((significant > 0) | (value > 0))
        decimals += is_digit & (marks > 0)
        is_mark = (letter == POINT) | (letter == COMMA)
        marks += is_mark
        mark |= letter * is_mark
    negative = letters[0] == ord("-")
    plain = (digits + marks + negative == lengths) & (digits > 0) & (significant <= INT64_DIGITS)
    plain &= marks == (decimals > 0)
    found = np.empty(len(cells), CELL)
    found["mantissa"] = np.where(negative, -mantissa, mantissa) * plain
    found["exponent"] = -decimals.astype(np.int16)
    found["mark"] = mark * plain
    found["doubtful"] = (
        plain & (decimals == 3) & (digits > 3) & (digits < 7) & (significant == digits)
    )
    found["kind"] = np.where(plain, NUMBER, TEXT)
    return found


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
        found = read_plain(list(map(str.strip, cells)))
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
