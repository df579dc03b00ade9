"""Where a grid's header and numbers are, judged from its first rows."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from derivations.errors import WorkingsError
from workings.tables.blocks import Row
from workings.tables.grids import Grid
from workings.tables.numerals import is_missing, is_number, is_text
from workings.tables.splitting import SPACES, join_words

_YEAR = re.compile(r"(19|20)\d\d")
_BRACKETS = re.compile(r"\(.*\)|\[.*\]")
_UNIT = re.compile(rf"{_BRACKETS.pattern}|[-%$€£]|[kcm]?[gm]|°.|lbs?|inch(es)?|(year|day|hour)s")
_TITLE = re.compile(r"#+ |(table|figure|exercise) \d|.*:$|(\S+ ){6}", re.IGNORECASE)
_STARTS_AS_NUMBER = re.compile(r"[-−+]?[.,]?\d")


@dataclass(frozen=True)
class Layout:
    grid: Grid
    names: Row  # one a column; empty where the header has none
    header_row: int | None
    first_row: int
    numeric: list[int]  # the columns that hold numbers
    text: list[int]
    label: int | None  # the text column that tells the rows apart
    row_names: bool = False  # as R prints them: a first column that the header leaves out
    notes: tuple[str, ...] = ()

    def name(self, column: int) -> str:
        return self.names[column] or f"column {column + 1}"

    @property
    def tidiness(self) -> tuple[float, ...]:
        """How well the delimiter fits: a header, rows of its width, no numbers left unsplit."""
        rows = [row for number, row in self.grid.head if number >= self.first_row][:50]
        words = [cell.split() for row in rows for cell in row]
        return (
            self.header_row is not None and not self.row_names,
            -sum(len(cell) > 1 and all(map(is_number, cell)) for cell in words),
            sum(len(row) == len(self.names) for row in rows),
        )


def plain_name(name: str) -> str:
    """A name without its case, spaces and punctuation: `Percent clerks` is `percent_clerks`."""
    return re.sub(r"^#+ |[\s_.\-]+", "", unicodedata.normalize("NFKC", name).casefold())


def matching(names: Sequence[str], wanted: str) -> list[int]:
    """The columns with this name, by the strictest comparison that finds any."""
    for simplify in (str.strip, plain_name, lambda name: plain_name(_BRACKETS.sub("", name))):
        target = simplify(wanted)
        if found := [at for at, name in enumerate(names) if target and simplify(name) == target]:
            return found
    return []


def _filled_width(row: Row) -> int:
    return max((at + 1 for at, cell in enumerate(row) if cell), default=0)


def find_layout(grid: Grid, wanted: Sequence[str]) -> Layout | None:
    """The layout, if this grid has two columns of numbers. `wanted` names help find the header."""
    if grid.variables is not None:
        return _described(grid, grid.variables, None, 1, [row for _, row in grid.head])
    body = [(number, row) for number, row in grid.head if sum(map(is_number, row)) >= 2]
    if not body:
        return None
    return _turned(grid, [row for _, row in body], wanted) or _upright(grid, body, wanted)


def _upright(grid: Grid, body: list[tuple[int, Row]], wanted: Sequence[str]) -> Layout | None:
    """The usual table, with one case a row. `body` has the rows that hold two numbers."""
    if grid.delimiter == SPACES:
        width = _spaced_width(grid, [row for _, row in body])
        body = [(number, join_words(row) if len(row) > width else row) for number, row in body]
        body = [(number, row) for number, row in body if len(row) == width]
    else:
        width = _commonest(len(row) for _, row in body)
    numeric = _numeric([row for _, row in body])
    if len(numeric) < 2:
        return None

    # The header is above the first row that is clearly data, and a flawed row may lie between.
    clean = [(n, row) for n, row in body if not any(map(is_text, _cells(row, numeric)))] or body
    if len(clean) > 1 and _has_years(clean[0][1], numeric) and not _has_years(clean[1][1], numeric):
        del clean[0]
    above = [(number, row) for number, row in grid.head if number < clean[0][0]]
    header_row, names = _header(grid, above, numeric, width, wanted)
    between = [(number, row) for number, row in above if number > (header_row or 0)]
    data = [n for n, row in between if _is_data(grid, row, numeric, width, header_row is not None)]
    first = min(data, default=clean[0][0])
    notes = [
        f"Row {number} is taken for {'units' if header_row else 'a title'}, not for data."
        for number, row in between
        if number < first and any(_cells(row, numeric)[1:])
    ]

    rows = [row for number, row in body if number >= first]
    row_names = (
        bool(header_row) and grid.delimiter in (SPACES, "\t") and _has_row_names(names, rows)
    )
    if row_names:
        names = ["", *names]
        notes.append("The header is one name short, so the first column is taken for row names.")
    layout = _described(grid, names or [""] * width, header_row, first, rows)
    return replace(layout, notes=tuple(notes), row_names=row_names)


def _has_row_names(names: Row, rows: list[Row]) -> bool:
    firsts = [row[0] for row in rows]
    start = int(firsts[0] != "0")
    return (
        max(map(_filled_width, rows)) == len(names) + 1
        and len(set(firsts)) == len(firsts)
        and (all(map(is_text, firsts)) or firsts == [str(start + k) for k in range(len(rows))])
    )


def _commonest(widths: Iterable[int]) -> int:
    return Counter(widths).most_common(1)[0][0]


def _spaced_width(grid: Grid, body: list[Row]) -> int:
    """The number of columns, where a space may part two cells or two words of a label."""
    apart, joined = _commonest(map(len, body)), _commonest(len(join_words(row)) for row in body)
    headers = {len(row) for _, row in grid.head if all(map(is_text, row))}
    return joined if joined in headers and apart not in headers else apart


def _cells(row: Row, columns: list[int]) -> Row:
    return [row[at] if at < len(row) else "" for at in columns]


def _numeric(rows: list[Row]) -> list[int]:
    """The columns with at least as many numbers as words."""
    columns = enumerate(zip_longest(*rows, fillvalue=""))
    return [at for at, c in columns if sum(map(is_number, c)) >= max(1, sum(map(is_text, c)))]


def _has_years(row: Row, numeric: list[int]) -> bool:
    return all(_YEAR.fullmatch(cell) for cell in _cells(row, numeric))


def _header(
    grid: Grid, above: list[tuple[int, Row]], numeric: list[int], width: int, wanted: Sequence[str]
) -> tuple[int | None, Row]:
    """Tell the header from titles above it and from units below it."""
    spaced = grid.delimiter == SPACES
    numbers = {number for number, _ in above}
    last_gap = max((number - 1 for number in numbers if number - 1 not in numbers), default=0)

    def merit(entry: tuple[int, Row]) -> tuple[int, ...]:
        number, row = entry
        return (
            sum(bool(matching(row, name)) for name in wanted),
            not any(_UNIT.fullmatch(cell) for cell in row) or not spaced,
            not _TITLE.match(row[0]),
            not all(map(_STARTS_AS_NUMBER.match, filter(None, _cells(row, numeric)))),
            len(row) == width if spaced else sum(map(bool, _cells(row, numeric))),
            # Split at spaces, a title can have a word for each column. Elsewhere it has one cell.
            number if spaced else number > last_gap,
            -number,
        )

    def could_be(row: Row) -> bool:
        if spaced and len(row) not in (width, width - 1):
            return False
        cells = row if len(row) < width else _cells(row, numeric)
        named = [cell for cell in cells if cell and not is_missing(cell)]
        words = [cell for cell in named if any(map(str.isalpha, cell)) or _YEAR.match(cell)]
        return (
            sum(map(bool, row)) >= 2
            and bool(words)
            and all(_YEAR.fullmatch(cell) or not is_number(cell) for cell in named)
        )

    return max((entry for entry in above if could_be(entry[1])), key=merit, default=(None, []))


def _is_data(grid: Grid, row: Row, numeric: list[int], width: int, headed: bool) -> bool:
    """Whether a row above the first clean one is data with a gap or a slip in it."""
    cells = _cells(row, numeric)
    if not headed and (_filled_width(row) < 2 or (grid.delimiter == SPACES and len(row) != width)):
        return is_number(row[0]) and len(row) == 1
    if all(map(is_missing, cells)):
        return headed and "-" not in cells
    filled = [cell for cell in cells if not is_missing(cell)]
    return any(map(is_number, cells)) or all(map(_STARTS_AS_NUMBER.match, filled))


def _described(grid: Grid, names: Row, header: int | None, first: int, rows: list[Row]) -> Layout:
    rows = [row[: len(names)] for row in rows]
    columns = list(zip_longest(*rows, fillvalue=""))
    numeric = _numeric(rows)
    text = [
        at for at, cells in enumerate(columns) if at not in numeric and any(map(is_text, cells))
    ]
    label = next((at for at in text if 2 * len(set(columns[at]) - {""}) > len(rows)), None)
    if header is not None and not names[0] and numeric[:1] == [0] and len(numeric) > 2:
        del numeric[0]  # the row numbers that pandas and R write
    return Layout(
        grid, [" ".join(name.split()) for name in names], header, first, numeric, text, label
    )


def _turned(grid: Grid, body: list[Row], wanted: Sequence[str]) -> Layout | None:
    """A textbook's table, with one variable a row."""
    if grid.delimiter == SPACES:
        body = [join_words(row) for row in body]
    body = [
        row[next(at for at, cell in enumerate(row) if cell) : _filled_width(row)] for row in body
    ]
    names = [row[0].removesuffix(":") for row in body]
    if not all(map(is_text, names)) or min(map(len, body)) < 4:
        return None
    if not (len(body) == 2 or (wanted and all(matching(names, name) for name in wanted))):
        return None
    if any(
        matching(row, name) for _, row in grid.head for name in wanted if not matching(names, name)
    ):
        return None
    if grid.delimiter == SPACES and len(set(map(len, body))) > 1:
        raise WorkingsError(
            f"{grid.name}: the rows {' and '.join(names)} differ in length. Write NA in each gap."
        )
    rows = [list(cells) for cells in zip_longest(*(row[1:] for row in body), fillvalue="")]
    turned = Grid(f"{grid.name}, turned", lambda: iter(rows), grid.delimiter, grid.sheet, names)
    layout = _described(turned, names, None, 1, rows)
    return replace(layout, notes=("The table has one variable a row, and is read turned.",))
