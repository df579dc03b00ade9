"""A file as rows of cells. A file has several grids: one a worksheet, or one a delimiter."""

from __future__ import annotations

import csv
import io
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, islice
from pathlib import Path

from derivations.errors import WorkingsError
from workings.tables import binary_files
from workings.tables.numerals import is_text
from workings.text_files import decode, read_bytes, refuse_if_large

LIMIT_BYTES = 10**9
HEAD_ROWS = 200  # rows in which to look for the header
HEAD_CELLS = 2000  # a wide table shows its layout in fewer rows
CHUNK = 1 << 16  # characters
SPACES = " "

Row = list[str]

_RULE = re.compile(r"[-=_+:|~─━ ]*[-=_─━]{3}[-=_+:|~─━ ]*|[|: ]*-[-|: ]*\|[-|: ]*|```\w*")
_COMMENT = re.compile(r"#+ |sep=")
_WORD = re.compile(r'"([^"]*)"|([^ \t\n]+)')
_PHRASE = re.compile(r'"([^"]*)"|([^ \t\n]+(?: [^ \t\n]+)*)')


@dataclass(frozen=True)
class Grid:
    """One reading of a file. `rows()` gives every row, so that the nth is row n for the user."""

    name: str
    rows: Callable[[], Iterator[Row]]
    delimiter: str = ""  # none in a binary file
    sheet: str = ""
    variables: Row | None = None  # the column names, if the file keeps them apart from its rows

    @cached_property
    def head(self) -> list[tuple[int, Row]]:
        """The first rows that hold something, with their numbers."""
        head, cells = [], 0
        for entry in islice(self.filled_rows(), HEAD_ROWS):
            head.append(entry)
            cells += len(entry[1])
            if cells > HEAD_CELLS and len(head) >= HEAD_ROWS // 10:
                break
        return head

    def filled_rows(self) -> Iterator[tuple[int, Row]]:
        for number, row in enumerate(self.rows(), 1):
            if not is_blank(row):
                yield number, [cell if cell == cell.strip() else cell.strip() for cell in row]

    def whole_lines(self) -> Grid:
        """The same with each row as one cell."""
        join = ", " if self.delimiter == "," else " "

        def rows() -> Iterator[Row]:
            return ([join.join(filter(None, map(str.strip, row)))] for row in self.rows())

        return Grid(self.name, rows, self.delimiter)

    def place(self, row: int) -> str:
        return f"{self.name}, row {row}"


def is_blank(row: Row) -> bool:
    """Whether a row is empty, a ruled line or a comment."""
    filled = [text for cell in row if (text := cell.strip())]
    line = " ".join(filled)
    if _COMMENT.match(line):
        # "# of rooms, price" is a header, and so is "#, x, y".
        return len(filled) == 1 or ":" in filled[0]
    return not line or (len(line) < 2000 and _RULE.fullmatch(line) is not None)


def read_grids(source: str | Path) -> list[Grid]:
    """The ways to read a path, `book.xlsx#Sheet`, or "-" for standard input."""
    if source == "-":
        name, data = "standard input", sys.stdin.buffer.read(LIMIT_BYTES + 1)
        refuse_if_large(name, len(data), LIMIT_BYTES)
        return _grids(name, data)
    path, _, sheet = str(source).rpartition("#")
    if not path.lower().endswith((".xlsx", ".xlsm", ".xls", ".ods")) or Path(source).exists():
        return _grids(str(source), read_bytes(source, LIMIT_BYTES))
    grids = _grids(path, read_bytes(path, LIMIT_BYTES))
    if chosen := [grid for grid in grids if grid.sheet.casefold() == sheet.casefold()]:
        return chosen
    sheets = ", ".join(grid.sheet for grid in grids)
    raise WorkingsError(f"{path} has no sheet called {sheet}. Its sheets are {sheets}.")


def _grids(name: str, data: bytes) -> list[Grid]:
    suffix = Path(name).suffix.lower()
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        sheets = binary_files.worksheets(name, data, LIMIT_BYTES)
        if not sheets:
            raise WorkingsError(f"{name} has no visible sheet.")
        return [
            Grid(f"{name}, sheet {sheet}" if len(sheets) > 1 else name, rows, sheet=sheet)
            for sheet, rows in sheets.items()
        ]
    if suffix in (".dta", ".sav", ".zsav"):
        variables, rows = binary_files.statistics_file(name, data, stata=suffix == ".dta")
        return [Grid(name, rows, variables=variables)]
    text = decode(data, name)
    return [
        *(
            Grid(name, partial(_delimited, name, text, sign), sign)
            for sign in "\t;|,"
            if sign in text
        ),
        *(Grid(name, partial(_spaced, text, cell), SPACES) for cell in (_PHRASE, _WORD)),
    ]


def _chunks(text: str) -> Iterator[io.StringIO]:
    # One StringIO for all would take four bytes a character.
    start = 0
    while start < len(text):
        end = text.find("\n", start + CHUNK) + 1 or len(text)
        yield io.StringIO(text[start:end])
        start = end


def _delimited(name: str, text: str, delimiter: str) -> Iterator[Row]:
    lines = chain.from_iterable(_chunks(text))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    # An unclosed quotation mark would swallow the rows below it without a word.
    swallowed = re.compile(rf"\n.*[{delimiter}] *-?\d|\n *-?[\d.]+[{delimiter}]")

    def batches() -> Iterator[list[Row]]:
        count = 0
        while True:
            start, batch = reader.line_num, list[Row]()
            try:
                batch.extend(islice(reader, HEAD_ROWS))
                spread = batch if reader.line_num - start > len(batch) else []
                broken = [at for at, row in enumerate(spread) if any(map(swallowed.search, row))]
            except csv.Error:
                broken = [len(batch)]
            if broken:
                raise WorkingsError(
                    f"{name}, row {count + broken[0] + 1} has a cell that does not end. "
                    "Close its quotation mark."
                )
            if not batch:
                return
            count += len(batch)
            yield batch

    return chain.from_iterable(batches())


def _spaced(text: str, cell: re.Pattern[str]) -> Iterator[Row]:
    for line in chain.from_iterable(_chunks(text)):
        if line.lstrip().startswith("# "):
            yield []
        elif cell is _WORD and '"' not in line and line.isascii():
            yield line.split()
        else:
            yield [quoted or bare for quoted, bare in cell.findall(line)]


def join_words(row: Row) -> Row:
    """Make one cell of neighbouring words, such as New York, in a row split at spaces."""
    joined: Row = []
    after_word = False
    for cell in row:
        word = is_text(cell)
        joined.append(f"{joined.pop()} {cell}" if word and after_word else cell)
        after_word = word
    return joined
