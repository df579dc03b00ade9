"""Splitting text into cells, row by row or in blocks.

`Delimited` and `Spaced` each say in `rows` what the cells are. Their `block` is a faster way to
the same cells, for text whose quotation marks are in order.
"""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import TextIO

import numpy as np

from derivations.errors import WorkingsError
from workings.tables.blocks import SPACE, Block, Cells, Row, padded
from workings.tables.numerals import is_number, is_text

SPACES = " "
PIECE = 2**20  # characters in a block
LONGEST_LINE = 25_000_000  # characters
MOST_BREAKS = 100  # in a cell, for a block to be stretched to its end
QUOTE, NEWLINE, TAB = b'"\n\t'

_WORD = re.compile(r'"([^"]*)"|([^ \t\n]+)')
_PHRASE = re.compile(r'"([^"]*)"|([^ \t\n]+(?: [^ \t\n]+)*)')


class UnendedCell(Exception):
    """A quotation mark is never closed, and swallows the rows below it."""


@dataclass(frozen=True)
class Delimited:
    """CSV, with any one delimiter."""

    delimiter: str

    def rows(self, lines: Iterable[str]) -> Iterator[Row]:
        reader = csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True)
        lines_read = 0
        try:
            for row in reader:
                spread, lines_read = reader.line_num > lines_read + 1, reader.line_num
                if spread and any(self._swallows(cell, len(row)) for cell in row):
                    raise UnendedCell
                yield row
        except csv.Error:
            raise UnendedCell from None

    def _swallows(self, cell: str, width: int) -> bool:
        """Whether a cell of several lines holds a row of the table, rather than prose."""
        if "\n" not in cell or cell.count(self.delimiter) < max(1, width - 1):
            return False
        return any(map(is_number, re.split(f"[\n{self.delimiter}]", cell)))

    def block(self, piece: bytes) -> Block | None:
        text = padded(piece)
        marks = np.flatnonzero((text == ord(self.delimiter)) | (text == NEWLINE) | (text == QUOTE))
        split = _split(text, marks, quoted=QUOTE in piece)
        if split is None:
            return None
        starts, ends, hidden = split
        last_cells = np.flatnonzero(text[ends] == NEWLINE)
        widths = np.diff(last_cells, prepend=-1)
        if _most_hidden_delimiters(text, ends, hidden) >= max(1, widths.min() - 1):
            return None  # `rows` looks at whether a row was swallowed
        empty = (widths == 1) & (starts[last_cells] == ends[last_cells])
        if SPACE in piece:
            _skip_spaces(text, starts)
        cells = _unquoted(text, starts, ends, marks[text[marks] == QUOTE], doubled=True)
        return None if cells is None else Block(cells, last_cells + 1 - widths, widths - empty)


@dataclass(frozen=True)
class Spaced:
    """A pasted table. With `phrases`, it takes a tab or two spaces to part two cells."""

    phrases: bool
    delimiter = SPACES

    def rows(self, lines: Iterable[str]) -> Iterator[Row]:
        cell = _PHRASE if self.phrases else _WORD
        for line in lines:
            if line.lstrip().startswith("# "):
                yield [line.strip()]  # a comment is one cell
            else:
                yield [quoted or bare for quoted, bare in cell.findall(line)]

    def block(self, piece: bytes) -> Block | None:
        if b"# " in piece or (self.phrases and QUOTE in piece):
            return None
        text = padded(piece)
        gap = (text == SPACE) | (text == TAB) | (text == NEWLINE)
        if self.phrases:
            gap[1:-1] &= (text[1:-1] != SPACE) | gap[:-2] | gap[2:]
        marks = np.flatnonzero(gap | (text == QUOTE))
        split = _split(text, marks, quoted=QUOTE in piece)
        if split is None or (text[split[2]] == NEWLINE).any():
            return None
        starts, ends, _ = split
        filled = ends > starts
        widths = np.diff(filled.cumsum()[text[ends] == NEWLINE], prepend=0)
        quotes = marks[text[marks] == QUOTE]
        cells = _unquoted(text, starts[filled], ends[filled], quotes, doubled=False)
        return None if cells is None else Block.of_cells(cells, widths)


def _split(
    text: np.ndarray, marks: np.ndarray, quoted: bool
) -> tuple[np.ndarray, np.ndarray, np.ndarray] | None:
    """Where the cells start and end, and which separators are hidden in quotation marks.

    `marks` has the places of the separators and the quotation marks.
    """
    ends, hidden = marks, marks[:0]
    if quoted:
        is_quote = text[marks] == QUOTE
        inside = np.logical_xor.accumulate(is_quote)
        if inside[-1]:
            return None
        ends, hidden = marks[~(inside | is_quote)], marks[inside & ~is_quote]
    return np.append(0, ends[:-1] + 1), ends, hidden


def _most_hidden_delimiters(text: np.ndarray, ends: np.ndarray, hidden: np.ndarray) -> int:
    """In any one cell of several lines."""
    is_break = text[hidden] == NEWLINE
    if not is_break.any():
        return 0
    cells = ends.searchsorted(hidden)
    return int(np.bincount(cells[~is_break], minlength=len(ends))[cells[is_break]].max())


def _skip_spaces(text: np.ndarray, starts: np.ndarray) -> None:
    spaced = np.flatnonzero(text[starts] == SPACE)
    if len(spaced):
        after_spaces = np.flatnonzero((text[:-1] == SPACE) & (text[1:] != SPACE)) + 1
        starts[spaced] = after_spaces[after_spaces.searchsorted(starts[spaced])]


def _unquoted(
    text: np.ndarray, starts: np.ndarray, ends: np.ndarray, quotes: np.ndarray, doubled: bool
) -> Cells | None:
    """The cells without their quotation marks; None unless each pair encloses a whole cell."""
    if not len(quotes):
        return Cells(text, starts, ends)
    escapes = np.count_nonzero(quotes[1:-1:2] + 1 == quotes[2::2]) if doubled else 0
    quoted = np.flatnonzero(text[starts] == QUOTE)
    if len(quoted) != len(quotes) // 2 - escapes or (text[ends[quoted] - 1] != QUOTE).any():
        return None
    starts[quoted] += 1
    ends[quoted] -= 1
    return Cells(text, starts, ends, escaped=bool(escapes))


@dataclass(frozen=True)
class TextTable:
    """A file of text, split in one way. It is read as a stream, as often as is needed."""

    name: str
    open: Callable[[], TextIO]
    splitter: Delimited | Spaced
    tidy: Callable[[str], str] = str  # is applied to whole lines before they are split

    def rows(self) -> Iterator[Row]:
        with self.open() as file:
            yield from self._rows(map(self.tidy, self._lines(file)), 1)

    def blocks(self, needed: object = ()) -> Iterator[Block]:
        """Every column is split, whichever are `needed`."""
        count = 0
        with self.open() as file:
            lines = self._lines(file)
            while piece := file.read(PIECE) + next(lines, ""):
                piece = self.tidy(piece + _to_end_of_cell(piece, lines)) or "\n"
                block = self.splitter.block(piece.removesuffix("\n").encode() + b"\n")
                if block is None:
                    later = map(self.tidy, lines)
                    block = Block.of_rows(self._rows_of_piece(piece, later, count + 1))
                count += len(block)
                yield block

    def _lines(self, file: TextIO) -> Iterator[str]:
        while line := file.readline(LONGEST_LINE + 1):
            if len(line) > LONGEST_LINE:
                raise WorkingsError(
                    f"{self.name} has a line of over {LONGEST_LINE:,} characters. "
                    "Give each case a line."
                )
            yield line

    def _rows(self, lines: Iterable[str], number: int) -> Iterator[Row]:
        try:
            for row in self.splitter.rows(lines):
                yield row
                number += 1
        except UnendedCell:
            raise WorkingsError(
                f"{self.name}, row {number} has a cell that does not end. Close its quotation mark."
            ) from None

    def _rows_of_piece(self, piece: str, later: Iterator[str], number: int) -> list[Row]:
        """The last of these rows may go on into `later` lines."""
        lines, rows = io.StringIO(piece), []
        for row in self._rows(chain(lines, later), number):
            rows.append(row)
            if lines.tell() == len(piece):
                break
        return rows


def _to_end_of_cell(piece: str, lines: Iterator[str]) -> str:
    """If the piece stops between quotation marks, the lines up to the closing one."""
    inside, more = '"' in piece and piece.count('"') % 2 == 1, []
    for line in islice(lines, MOST_BREAKS if inside else 0):
        more.append(line)
        if line.count('"') % 2:
            break
    return "".join(more)


def join_words(row: Row) -> Row:
    """Make one cell of neighbouring words, such as New York, in a row split at spaces."""
    joined: Row = []
    after_word = False
    for cell in row:
        word = is_text(cell)
        joined.append(f"{joined.pop()} {cell}" if word and after_word else cell)
        after_word = word
    return joined
