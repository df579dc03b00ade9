"""The layout of the usual table, which has one case a row under a header."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice, pairwise

from workings.tables.blocks import Row
from workings.tables.grids import Grid, Numbered
from workings.tables.layout import BRACKETS, Layout, describe, matching, number_columns
from workings.tables.numerals import is_missing, is_number, is_text
from workings.tables.splitting import SPACES, join_words

_YEAR = re.compile(r"(19|20)\d\d")
_UNIT = re.compile(rf"{BRACKETS.pattern}|[-%$€£]|[kcm]?[gm]|°.|lbs?|inch(es)?|(year|day|hour)s")
_TYPE = re.compile(r"<\w+>|[iuf](32|64)")  # under the names, as a tibble and polars print them
_TITLE = re.compile(r"#+ |(table|figure|exercise) \d|.*:$|(\S+ ){6}", re.IGNORECASE)
_STARTS_AS_NUMBER = re.compile(r"[-−+]?[.,]?\d")
_NAME_AND_UNIT = re.compile(r"\S+(?: \([^()]*\)| \[[^\[\]]*\])?")


def upright_layout(grid: Grid, body: list[Numbered], wanted: Sequence[str]) -> Layout | None:
    """`body` has the rows of the head that hold two numbers."""
    if named := _row_with_names(grid, wanted):  # an instrument may write numbers above the table
        body = [(number, row) for number, row in body if number > named[0]] or body
    body, width = _of_one_width(grid, body)
    numeric = number_columns([row for _, row in body])
    if len(numeric) < 2:
        return None

    top = _Top(grid, numeric, width, _first_clean_row(body, numeric))
    header_row, names = top.header(wanted)
    first_row, notes = top.start_of_data(header_row)
    rows = [row for number, row in body if number >= first_row]
    row_names = header_row is not None and _has_row_names(names, rows, grid.delimiter)
    if row_names:
        names = ["", *names]
        notes.append("The header is one name short, so the first column is taken for row names.")
    layout = describe(grid, names or [""] * width, header_row, first_row, rows)
    return replace(layout, notes=tuple(notes), row_names=row_names)


def named_layout(grid: Grid, wanted: Sequence[str]) -> Layout | None:
    """For a table whose head has the wanted names, but no numbers under them.

    The numbers may start further down. If not, reading the columns tells what is wrong with them.
    """
    if not (named := _row_with_names(grid, wanted)):
        return None
    header_row, names = named
    rows = [row for number, row in grid.head if number > header_row]
    return describe(grid, names, header_row, header_row + 1, rows)


def _row_with_names(grid: Grid, wanted: Sequence[str]) -> Numbered | None:
    if len(wanted) < 2 or any(map(is_number, wanted)):
        return None
    rows = (entry for entry in grid.head if all(matching(entry[1], name) for name in wanted))
    return next(rows, None)


def _commonest(widths: Iterable[int]) -> int:
    return Counter(widths).most_common(1)[0][0]


def _of_one_width(grid: Grid, body: list[Numbered]) -> tuple[list[Numbered], int]:
    """The number of columns, and the rows that can be lined up with them."""
    width = _commonest(len(row) for _, row in body)
    if grid.delimiter != SPACES:
        return body, width
    # A space may part two cells, or two words of a label. The header tells which.
    joined = _commonest(len(join_words(row)) for _, row in body)
    headers = {len(row) for _, row in grid.head if all(map(is_text, row))}
    if joined in headers and width not in headers:
        width = joined
    body = [(number, join_words(row) if len(row) > width else row) for number, row in body]
    return [(number, row) for number, row in body if len(row) == width], width


def _cells(row: Row, columns: list[int]) -> Row:
    return [row[at] if at < len(row) else "" for at in columns]


def _filled_width(row: Row) -> int:
    return max((at + 1 for at, cell in enumerate(row) if cell), default=0)


def _first_clean_row(body: list[Numbered], numeric: list[int]) -> int:
    """The number of the first row that is clearly data."""
    clean = (entry for entry in body if not any(map(is_text, _cells(entry[1], numeric))))
    first_two = list(islice(clean, 2)) or body[:2]
    are_years = [all(map(_YEAR.fullmatch, _cells(row, numeric))) for _, row in first_two]
    (number, first), (next_number, second) = first_two[0], first_two[-1]
    is_heading = are_years == [True, False] or (_numbers_the_columns(first) and is_text(second[0]))
    return next_number if is_heading else number


def _numbers_the_columns(row: Row) -> bool:
    return row == [str(at) for at in range(1, len(row) + 1)]


class _Top:
    """The rows above the first clean one: titles, the header, units, and data with a slip in it."""

    def __init__(self, grid: Grid, numeric: list[int], width: int, first_clean: int) -> None:
        self.grid, self.numeric, self.width, self.first_clean = grid, numeric, width, first_clean
        self.spaced = grid.delimiter == SPACES
        self.rows = [(number, row) for number, row in grid.head if number < first_clean]

    def header(self, wanted: Sequence[str]) -> tuple[int | None, Row]:
        """Its row number and its names, if there is one."""
        filled = {number for number, _ in self.rows}
        last_gap = max((number - 1 for number in filled if number - 1 not in filled), default=0)

        def merit(entry: Numbered) -> tuple[int, ...]:
            number, row = entry
            cells = _cells(row, self.numeric)
            return (
                sum(bool(matching(row, name)) for name in wanted),
                not (self.spaced and any(map(_UNIT.fullmatch, row))),
                not _TITLE.match(row[0]),
                not all(map(_STARTS_AS_NUMBER.match, filter(None, cells))),
                len(row) == self.width if self.spaced else sum(map(bool, cells)),
                # Split at spaces, a title can have a word for each column. Else it is one cell.
                number if self.spaced else number > last_gap,
                -number,
            )

        rows = [(number, self._as_names(row)) for number, row in self.rows]
        candidates = [entry for entry in rows if self._could_be_header(entry[1])]
        return max(candidates, key=merit) if candidates else self._commented_header()

    def _as_names(self, row: Row) -> Row:
        """Names may stand closer together than their columns do, and be followed by units."""
        if not self.spaced or len(row) == self.width or _TITLE.match(" ".join(row)):
            return row
        names = _NAME_AND_UNIT.findall(" ".join(row))
        return names if len(names) == self.width or len(row) != self.width - 1 else row

    def _could_be_header(self, row: Row) -> bool:
        if self.spaced and len(row) not in (self.width, self.width - 1):
            return False
        cells = row if len(row) < self.width else _cells(row, self.numeric)
        names = [cell for cell in cells if not is_missing(cell)]
        has_word = any(map(str.isalpha, "".join(names)))
        years = [name for name in names if _YEAR.match(name)]
        return (
            sum(map(bool, row)) >= 2
            and not all(map(_TYPE.fullmatch, names))
            and (has_word or len(years) > 1)
            and all(_YEAR.fullmatch(name) or not is_number(name) for name in names)
        )

    def _commented_header(self) -> tuple[int | None, Row]:
        """A comment just above the data with a word for each column, as numpy.savetxt writes."""
        number = self.first_clean - 1
        if self.spaced and number and not self.rows:
            words = " ".join(next(islice(self.grid.rows(), number - 1, None))).split()
            names = words[-self.width :]  # the # may itself name a column of case numbers
            if words[:1] == ["#"] and len(words) - self.width in (0, 1):
                if self._could_be_header(names):
                    return number, names
        return None, []

    def start_of_data(self, header_row: int | None) -> tuple[int, list[str]]:
        """The number of the first row of data, and notes on the rows that are passed over."""
        headed = header_row is not None
        notes: list[str] = []
        for number, row in self.rows:
            if number <= (header_row or 0):
                continue
            if self._is_flawed_data(row, headed):
                return number, notes
            if any(_cells(row, self.numeric)[1:]):
                role = "units" if headed else "a title"
                notes.append(f"Row {number} is taken for {role}, not for data.")
        return self.first_clean, notes

    def _is_flawed_data(self, row: Row, headed: bool) -> bool:
        if self.spaced and len(row) > self.width:
            row = join_words(row)
        cells = _cells(row, self.numeric)
        misfit = self.spaced and len(row) != self.width
        if not headed and (misfit or _filled_width(row) < 2):
            return len(row) == 1 and is_number(row[0])
        if misfit and all(map(is_text, row)):
            return False
        if all(map(is_missing, cells)):
            return headed and "-" not in cells  # a dash stands for "no unit"
        if _numbers_the_columns(row):
            return False
        filled = [cell for cell in cells if not is_missing(cell)]
        return any(map(is_number, cells)) or all(map(_STARTS_AS_NUMBER.match, filled))


def _has_row_names(names: Row, rows: list[Row], delimiter: str) -> bool:
    """Whether the header leaves out a first column of names or rising numbers, as R prints it."""
    width = len(names) + 1
    if min(map(len, rows)) < width or max(map(_filled_width, rows)) != width:
        return False
    if delimiter == "," and not any("." in cell for row in rows for cell in row[1:]):
        return False  # the extra cell may come from a decimal comma
    return _start_with_row_names(rows, delimiter)


def _start_with_row_names(rows: list[Row], delimiter: str) -> bool:
    firsts = [row[0].removesuffix(".") for row in rows]  # Stata numbers them 1., 2., 3.
    if not all(first.isdecimal() and is_number(first) for first in firsts):
        return all(map(is_text, firsts)) and len(set(firsts)) == len(firsts)
    steps = {after - before for before, after in pairwise(map(int, firsts))}
    if steps <= {1} and int(firsts[0]) <= 1:
        return True
    # The rows of a subset keep their numbers. But the extra cell may come from 1 200 or 1,200.
    grouped = all(any(is_number(f"{a} {b}") for a, b in pairwise(row)) for row in rows)
    return len(rows) > 2 and min(steps) > 0 and (delimiter in "\t;" or not grouped)
