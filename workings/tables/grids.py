"""A file as rows of cells. A file has several grids: one a worksheet, or one a delimiter."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from string import ascii_letters, digits

import numpy as np

from derivations.errors import WorkingsError
from workings.tables.binary_files import StatisticsFile, worksheets
from workings.tables.blocks import Block, Row
from workings.tables.decorations import undecorated
from workings.tables.splitting import SPACES, Delimited, Spaced, TextTable
from workings.text_files import Opener, file_opener, stream_opener, text_opener

__all__ = ["SPACES", "Grid", "Numbered", "Row", "blank_rows", "read_grids"]

LIMIT_BYTES = 10**9
HEAD_ROWS = 200  # rows in which to look for the header
HEAD_CELLS = 2000  # a wide table shows its layout in fewer rows
LONGEST_GAP = 1000  # blank rows that end the head; a spreadsheet may write a million
BLOCK_ROWS = 4096
SAMPLE = 2**16  # characters in which to look for delimiters

Numbered = tuple[int, Row]

_RULE = re.compile(r"[-=_+:|~─━ ]*[-=_─━]{3}[-=_+:|~─━ ]*|[|: ]*-[-|: ]*\|[-|: ]*|```\w*")
_COMMENT = re.compile(r"#+ |sep=")
_NEVER_BLANK = list(f"{ascii_letters}{digits}.".encode())  # as a row's first byte


@dataclass(frozen=True)
class Grid:
    """One reading of a file. `rows()` gives every row, so that the nth is row n for the user."""

    name: str
    rows: Callable[[], Iterator[Row]]
    delimiter: str = ""  # none in a binary file
    sheet: str = ""
    variables: Row | None = None  # the column names, if the file keeps them apart from its rows
    bulk: Callable[[Collection[int]], Iterator[Block]] | None = None  # a faster `blocks`

    def blocks(self, needed: Collection[int]) -> Iterator[Block]:
        """The same rows in blocks. Columns that are not `needed` may be left empty."""
        if self.bulk:
            return self.bulk(needed)
        rows = self.rows()
        return map(Block.of_rows, iter(lambda: list(islice(rows, BLOCK_ROWS)), []))

    @cached_property
    def head(self) -> list[Numbered]:
        """The first rows that hold something, with their numbers."""
        head: list[Numbered] = []
        cells = 0
        for number, row in enumerate(self.rows(), 1):
            if not is_blank(row):
                head.append((number, _stripped(row)))
                cells += len(row)
            if len(head) == HEAD_ROWS or (cells > HEAD_CELLS and len(head) >= HEAD_ROWS // 10):
                break
            if head and number > head[-1][0] + LONGEST_GAP:
                break
        return head

    def filled_rows(self) -> Iterator[Numbered]:
        numbered = enumerate(self.rows(), 1)
        return ((number, _stripped(row)) for number, row in numbered if not is_blank(row))

    def whole_lines(self) -> Grid:
        """The same with each row as one cell."""
        join = ", " if self.delimiter == "," else " "

        def rows() -> Iterator[Row]:
            return ([join.join(filter(None, map(str.strip, row)))] for row in self.rows())

        return Grid(self.name, rows, self.delimiter)

    def place(self, row: int) -> str:
        return f"{self.name}, row {row}"


def _stripped(row: Row) -> Row:
    # `strip` alone would turn a `Stored` into a plain string.
    return [cell if cell == cell.strip() else cell.strip() for cell in row]


def is_blank(row: Row) -> bool:
    """Whether a row is empty, a ruled line or a comment."""
    filled = [text for cell in row if (text := cell.strip())]
    line = " ".join(filled)
    if _COMMENT.match(line):
        # "# of rooms, price" is a header, and so is "#, x, y".
        return len(filled) == 1 or ":" in filled[0]
    return not line or (len(line) < 2000 and _RULE.fullmatch(line) is not None)


def blank_rows(block: Block) -> np.ndarray:
    """`is_blank` for each row. Its first byte mostly tells."""
    first = block.first_bytes()
    blank = first < 0
    unsure = ~blank & ~np.isin(first, _NEVER_BLANK)
    blank[unsure] = list(map(is_blank, block.take(unsure).rows()))
    return blank


def read_grids(source: str | Path) -> list[Grid]:
    """The ways to read a path, `book.xlsx#Sheet`, or "-" for standard input."""
    if source == "-":
        name = "standard input"
        return _grids(name, stream_opener(sys.stdin.buffer, name, LIMIT_BYTES))
    path, _, sheet = str(source).rpartition("#")
    if not path.lower().endswith((".xlsx", ".xlsm", ".xls", ".ods")) or Path(source).exists():
        return _grids(str(source), file_opener(source, LIMIT_BYTES))
    grids = _grids(path, file_opener(path, LIMIT_BYTES))
    if chosen := [grid for grid in grids if grid.sheet.casefold() == sheet.casefold()]:
        return chosen
    sheets = ", ".join(grid.sheet for grid in grids)
    raise WorkingsError(f"{path} has no sheet called {sheet}. Its sheets are {sheets}.")


def _grids(name: str, opener: Opener) -> list[Grid]:
    with opener() as file:
        signature = file.read(16)
    if signature.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):  # a zip file, or the old .xls
        return _sheet_grids(name, opener)
    suffix = Path(name).suffix.lower()
    stata = suffix == ".dta" or signature.startswith(b"<stata_dta>")
    if stata or suffix in (".sav", ".zsav") or signature.startswith((b"$FL2", b"$FL3")):
        table = StatisticsFile(name, opener, stata)
        return [Grid(name, table.rows, variables=table.variables, bulk=table.blocks)]
    return _text_grids(name, opener)


def _sheet_grids(name: str, opener: Opener) -> list[Grid]:
    sheets = worksheets(name, opener, LIMIT_BYTES)
    if not sheets:
        raise WorkingsError(f"{name} has no visible sheet.")
    return [
        Grid(f"{name}, sheet {sheet}" if len(sheets) > 1 else name, rows, sheet=sheet)
        for sheet, rows in sheets.items()
    ]


def _text_grids(name: str, opener: Opener) -> list[Grid]:
    open_text = text_opener(opener, name)
    with open_text() as file:
        sample = file.read(SAMPLE)
    tables = [TextTable(name, open_text, splitter) for splitter in _splitters(sample)]
    if (plain := undecorated(sample)) != sample:
        tables += [TextTable(name, open_text, each, undecorated) for each in _splitters(plain)]
    return [Grid(name, each.rows, each.splitter.delimiter, bulk=each.blocks) for each in tables]


def _splitters(sample: str) -> list[Delimited | Spaced]:
    delimited = [Delimited(sign) for sign in "\t;|," if sign in sample]
    return [*delimited, Spaced(phrases=True), Spaced(phrases=False)]
