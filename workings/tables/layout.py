"""Where a grid's header and numbers are, and how its columns are found by name."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from workings.tables.blocks import Row
from workings.tables.grids import Grid
from workings.tables.numerals import is_number, is_text
from workings.tables.splitting import SPACES

BRACKETS = re.compile(r"\(.*\)|\[.*\]")
INDEX_NAMES = ("", "#", "Unnamed: 0", "...1")  # of the row numbers that pandas and R write
DECORATIONS = {"|", "&", "#>", "##"}  # as cells, they show that spaces are the wrong delimiter
RATINGS = {"good", "poor", "bad", "fair", "excellent", "high", "low"}
TIDY_ROWS = 50  # rows by which to compare two delimiters


@dataclass(frozen=True)
class Layout:
    grid: Grid
    names: Row  # one a column; empty where the header has none
    header_row: int | None
    first_row: int
    numeric: list[int]  # the columns that hold numbers
    text: list[int]
    categories: list[int]  # the text columns of ratings, or in which a value recurs
    label: int | None  # the text column that tells the rows apart
    row_names: bool = False  # as R prints them: a first column that the header leaves out
    notes: tuple[str, ...] = ()

    def name(self, column: int) -> str:
        return self.names[column] or f"column {column + 1}"

    def has(self, wanted: Sequence[str]) -> bool:
        return all(matching(self.names, name) for name in wanted)

    @property
    def tidiness(self) -> tuple[int, ...]:
        """How well the delimiter fits. Of two layouts, the greater is the better."""
        rows = [row for number, row in self.grid.head if number >= self.first_row][:TIDY_ROWS]
        cells = [cell for row in rows for cell in row]
        has_decoration = self.grid.delimiter == SPACES and not DECORATIONS.isdisjoint(cells)
        headed = self.header_row is not None
        unsplit = sum(" " in cell and all(map(is_number, cell.split())) for cell in cells)
        ragged = sum(len(row) != len(self.names) for row in rows)
        return (
            not has_decoration,
            headed and not self.row_names,
            -unsplit,
            headed,
            -ragged,
        )


def plain_name(name: str) -> str:
    """A name without its case, spaces and punctuation: `Percent clerks` is `percent_clerks`."""
    return re.sub(
        r"^#+|[\s_.\-\u200b-\u200f\ufeff]+", "", unicodedata.normalize("NFKC", name).casefold()
    )


def matching(names: Sequence[str], wanted: str) -> list[int]:
    """The columns with this name, by the strictest comparison that finds any."""
    for simplify in (str.strip, plain_name, lambda name: plain_name(BRACKETS.sub("", name))):
        target = simplify(wanted)
        if found := [at for at, name in enumerate(names) if target and simplify(name) == target]:
            return found
    return []


def number_columns(rows: list[Row]) -> list[int]:
    """The columns with at least as many numbers as words."""
    found = []
    for at, cells in enumerate(zip_longest(*rows, fillvalue="")):
        others = [cell for cell in cells if not is_number(cell)]
        if len(cells) - len(others) >= max(1, sum(map(is_text, others))):
            found.append(at)
    return found


def describe(grid: Grid, names: Row, header: int | None, first: int, rows: list[Row]) -> Layout:
    """Sort the columns into numbers and text, by some rows of data."""
    names = [" ".join(name.split()) for name in names]
    width = _table_width(names, rows)
    rows = [row[:width] for row in rows]
    columns = list(zip_longest(*rows, fillvalue=""))
    numeric = number_columns(rows)
    text = [
        at for at, cells in enumerate(columns) if at not in numeric and any(map(is_text, cells))
    ]
    categories = [at for at in text if _are_categories(columns[at])]
    label = next((at for at in text if 2 * len(set(columns[at]) - {""}) > len(rows)), None)
    if header is not None and names[0] in INDEX_NAMES and len(numeric) > 2 and numeric[0] == 0:
        del numeric[0]
    return Layout(grid, names, header, first, numeric, text, categories, label)


def _are_categories(cells: Sequence[str]) -> bool:
    words = [cell.casefold() for cell in cells if cell]
    return len(set(words)) < len(words) or not RATINGS.isdisjoint(words)


def _table_width(names: Row, rows: list[Row]) -> int:
    """Past the last name and an empty column, a spreadsheet has its user's own jottings."""
    named = max((at + 1 for at, name in enumerate(names) if name), default=len(names))
    filled = {at for row in rows for at in range(named, len(row)) if row[at]}
    return next((at for at in range(named, len(names)) if at not in filled), len(names))
