"""The rows under a header, read in blocks. Only a row that is out of the ordinary is looked at."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterator, Sequence

import numpy as np

from derivations.errors import WorkingsError
from numeric.columns import Column
from numeric.data import Data
from workings.pages import counted
from workings.tables.blocks import Block, Labels, Row
from workings.tables.grids import blank_rows
from workings.tables.layout import Layout
from workings.tables.number_columns import MISSING, NUMBER, TEXT, NumberColumn
from workings.tables.numerals import is_missing, is_text, objection
from workings.tables.splitting import SPACES, join_words
from workings.tables.summaries import (
    Ending,
    Label,
    labelled_summaries,
    last_positions,
)
from workings.tables.summary_words import Kind, summary_kind, summary_words

LONGEST_FOOT = 100  # rows of summaries and footnotes under a table
MOST_NAMED = 10  # summary rows, in a note
_FOOTNOTE = re.compile(r"(sources?|notes?|quelle|number of cases)\b|[*†#]|n ?=", re.IGNORECASE)


def read_body(layout: Layout, across: int, up: int) -> tuple[Data, list[str]]:
    """The cases in two columns, and notes on how they were read."""
    body = _Body(layout, (across, up))
    body.read()
    return body.cases(), body.notes


class _Body:
    """A position counts the rows from 0 at the layout's first row, blank ones included."""

    def __init__(self, layout: Layout, chosen: tuple[int, int]) -> None:
        self.layout, self.chosen = layout, chosen
        self.width, self.spaced = len(layout.names), layout.grid.delimiter == SPACES
        self.numbers = [NumberColumn(layout.name(at), layout.grid.delimiter) for at in chosen]
        self.labels = None if layout.label is None else Labels()
        # Where a word such as Total may stand, apart from the two columns themselves.
        leftmost = {0, *layout.text[:2], *layout.numeric[:1], layout.label or 0}
        self.word_columns = leftmost - set(chosen)
        self.filled: list[np.ndarray] = []  # for each block, which rows are not blank
        self.words: dict[int, Label] = {}  # such as Total, by position
        self.faults: dict[int, str] = {}  # an error each, unless it is a summary or a footnote
        self.sure_faults = 0  # those that are not labelled as summaries
        self.foot: deque[tuple[int, Block, int]] = deque(maxlen=LONGEST_FOOT)  # the last rows
        self.notes: list[str] = []
        self.count = 0

    def place(self, position: int) -> str:
        return self.layout.grid.place(self.layout.first_row + position)

    def read(self) -> None:
        for block in self._blocks():
            self._add(block)
            if self.sure_faults > LONGEST_FOOT:  # too many to be footnotes, so one is an error
                break
        if not self.count:
            raise WorkingsError(f"{self.layout.grid.name} has no rows of data.")

    def _blocks(self) -> Iterator[Block]:
        needed = {*self.chosen, *self.word_columns}
        above = self.layout.first_row - 1
        for whole in self.layout.grid.blocks(needed):
            block, above = whole.take(slice(above, None)), max(above - len(whole), 0)
            if self.spaced and (block.widths > self.width).any():
                rows = [join_words(row) if len(row) > self.width else row for row in block.rows()]
                block = Block.of_rows(rows)
            if len(block):
                yield block

    def _add(self, block: Block) -> None:
        x, y = (
            numbers.add(block.column(at))
            for numbers, at in zip(self.numbers, self.chosen, strict=True)
        )
        text, ragged = (x == TEXT) | (y == TEXT), block.widths != self.width
        filled = np.ones(len(block), bool)
        if self.layout.grid.variables is None:  # otherwise every row is a case
            suspects = np.flatnonzero(text | ragged | ((x == MISSING) & (y == MISSING)))
            filled[suspects] = ~blank_rows(block.take(suspects))
        if not self.spaced:  # cells may be left off the end of a row, and empty ones added
            ragged[ragged] = block.take(ragged).first_bytes(self.width) >= 0
        for column in self.word_columns:
            self._note_words(block, column, filled)
        mark, space = block.column(0).letters(2)
        commented = (mark == ord("#")) & (space == ord(" "))
        odd = np.flatnonzero((text | ragged | commented) & filled)
        for at, row in zip(odd.tolist(), block.take(odd).rows(), strict=True):
            if self.sure_faults <= LONGEST_FOOT:
                self._inspect(self.count + at, row, [x[at], y[at]])
        if self.labels is not None and self.layout.label is not None:
            self.labels.add(block.column(self.layout.label))
        self.foot += [(self.count + at, block, at) for at in last_positions(filled, LONGEST_FOOT)]
        self.filled.append(filled)
        self.count += len(block)

    def _note_words(self, block: Block, column: int, filled: np.ndarray) -> None:
        words = summary_words(block.column(column))
        labels = {word: self._as_label(word, column) for word in set(words.values())}
        positions = list(words)
        if all(label.is_ordinary for label in labels.values()):
            # As in a column of Y and N. Only at an end of the block can these be summaries.
            del positions[LONGEST_FOOT:-LONGEST_FOOT]
        for at in positions:
            label = labels[words[at]]
            if filled[at] and not (self.count + at in self.words and label.is_ordinary):
                self.words[self.count + at] = label

    def _as_label(self, word: str, column: int) -> Label:
        may_be_rating = column in self.layout.categories and word.casefold() == "average"
        kind = None if may_be_rating else summary_kind(word)
        return Label(word, kind or Kind.MENTION)

    def _inspect(self, position: int, row: Row, kinds: list[int]) -> None:
        if fault := self._fault(row, kinds):
            self.faults[position] = fault
            first_text = next(filter(is_text, row), "")
            if kind := summary_kind(first_text):
                self.words[position] = Label(first_text.strip(), kind)
            self.sure_faults += position not in self.words

    def _fault(self, row: Row, kinds: list[int]) -> str | None:
        miscount = f"has {counted(len(row), 'cell')}, not {self.width}."
        if self.spaced and len(row) != self.width:
            return (
                f"{miscount} Write NA in each gap, and put names of several words in quotation "
                "marks."
            )
        if any(map(str.strip, row[self.width :])):
            return f"{miscount} Name every column, and put quotation marks round a cell like 1,5."
        if row[0].startswith("# ") and is_text(row[0][2:]) and self.layout.grid.delimiter:
            return "starts with #. Delete the row, or the # if it is a case."
        if TEXT not in kinds:
            return None
        column = self.chosen[kinds.index(TEXT)]
        cell = row[column].strip()
        return f"has “{cell:.40}” for {self.layout.name(column)}, which {objection(cell)}"

    def cases(self) -> Data:
        """What is left without blank rows, footnotes and summaries."""
        data = np.concatenate(self.filled)
        self.filled.clear()
        self._drop_footnotes(data)
        self._settle_marks(data)
        x, y = (numbers.column() for numbers in self.numbers)
        self._drop_summaries([x, y], data)
        for numbers in self.numbers:
            self.notes += numbers.check_units(data, self.place)
        first = self.layout.first_row
        cases = Data(x, y, range(first, first + self.count), self.labels)
        return cases if data.all() else cases.without(np.flatnonzero(~data))

    def _drop_footnotes(self, data: np.ndarray) -> None:
        """Leave out the lines of prose under the table."""
        for position, block, at in reversed(self.foot):
            if position in self.words and self.words[position].kind != Kind.MENTION:
                continue
            (row,) = block.take(slice(at, at + 1)).rows()
            if not self._is_footnote(position, [cell.strip() for cell in row if cell.strip()]):
                return
            data[position] = False
            self.notes.insert(0, f"Row {self.layout.first_row + position} is taken for a footnote.")

    def _is_footnote(self, position: int, cells: Row) -> bool:
        if not cells or self.layout.grid.variables is not None:
            return False
        marked = _FOOTNOTE.match(cells[0]) is not None and not is_missing(cells[0])
        faulty = position in self.faults
        if all(numbers.form(position).kind == NUMBER for numbers in self.numbers):
            return marked and faulty
        # A short label alone may be a case whose values are missing, and is named as such.
        wordy = faulty or cells[0].count(" ") > 1
        return marked or (wordy and (len(cells) == 1 or self.spaced) and all(map(is_text, cells)))

    def _settle_marks(self, data: np.ndarray) -> None:
        ordinary = data.copy()
        ordinary[list(self.faults)] = False
        for position in reversed(last_positions(data, LONGEST_FOOT)):
            if position not in self.words:
                break
            ordinary[position] = False  # a mean's decimals say nothing about the data's
        marks = [numbers.sure_marks(ordinary) for numbers in self.numbers]
        for numbers, elsewhere in zip(self.numbers, reversed(marks), strict=True):
            self.notes += numbers.settle_marks(ordinary, elsewhere, self.place)

    def _drop_summaries(self, columns: Sequence[Column], data: np.ndarray) -> None:
        words = {at: label for at, label in self.words.items() if data[at]}
        dropped = labelled_summaries(columns, data, words, self.place)
        data[dropped] = False
        for position, problem in sorted(self.faults.items()):
            if data[position]:
                raise WorkingsError(f"{self.place(position)} {problem}")
        dropped += Ending(columns, data, self.labels).summaries(self.place)
        data[dropped] = False
        if dropped:
            named = [
                f"row {self.layout.first_row + at} ({self._label(at) or 'unlabelled'})"
                for at in sorted(dropped)[:MOST_NAMED]
            ]
            more = ", …" if len(dropped) > MOST_NAMED else ""
            self.notes.append(f"Left out as summaries of the data: {', '.join(named)}{more}.")

    def _label(self, position: int) -> str:
        if position in self.words:
            return self.words[position].text
        return self.labels[position] if self.labels else ""
