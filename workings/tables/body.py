"""The rows under a header, read in blocks. Only a row that is out of the ordinary is kept whole."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from itertools import chain, compress, islice

import numpy as np

from derivations.errors import WorkingsError
from workings.tables.grids import SPACES, Row, is_blank, join_words
from workings.tables.layout import Layout
from workings.tables.number_columns import NumberColumn
from workings.tables.numerals import is_text, objection
from workings.tables.plain_numerals import MISSING, NUMBER, TEXT
from workings.tables.summaries import FOOTNOTE, Summaries, summary_word, summary_words

BLOCK = 32_768  # cells
BATCH = 128  # rows
LONGEST_FOOT = 100  # rows of summaries and footnotes under a table


class Body:
    """Two columns' data, with the `rows` that they came from, their `labels`, and `notes`."""

    def __init__(self, layout: Layout, *chosen: int) -> None:
        self._layout, self._chosen = layout, chosen
        self._numbers = [NumberColumn(layout.name(at), layout.grid.delimiter) for at in chosen]
        self._label_columns = {0, *layout.text[:2], *layout.numeric[:1]} - set(chosen)
        self._blank: list[int] = []
        self._words: dict[int, str] = {}  # labels such as Total, by position
        self._faults: dict[int, str] = {}  # an error each, unless under the table
        self._foot: deque[tuple[int, Row]] = deque(maxlen=LONGEST_FOOT)  # the last filled rows
        self._count = 0
        self.labels: list[str] | None = None if layout.label is None else []
        self.notes: list[str] = []

        rows = islice(layout.grid.rows(), layout.first_row - 1, None)
        while len(self._faults) <= LONGEST_FOOT and (cells := self._next_cells(rows)):
            self._add(cells)
        if not self._count:
            raise WorkingsError(f"{layout.grid.name} has no rows of data.")
        self._finish()

    def _place(self, position: int) -> str:
        return self._layout.grid.place(self._layout.first_row + position)

    def _next_cells(self, rows: Iterator[Row]) -> list[str]:
        """A block's cells in one list, since thousands of live rows busy the garbage collector."""
        width = len(self._layout.names)
        cells: list[str] = []
        while len(cells) < BLOCK and (batch := list(islice(rows, BATCH))):
            if set(map(len, batch)) != {width}:
                numbered = enumerate(batch, self._count + len(cells) // width)
                batch = [r if len(r) == width else self._fitted(at, r) for at, r in numbered]
            cells += chain.from_iterable(batch)
        return cells

    def _add(self, cells: list[str]) -> None:
        width, label = len(self._layout.names), self._layout.label
        count = len(cells) // width

        def row(at: int) -> Row:
            return cells[at * width : (at + 1) * width]

        filled = (at for at in reversed(range(count)) if "".join(row(at)).strip())
        self._foot.extend(
            (self._count + at, row(at)) for at in sorted(islice(filled, LONGEST_FOOT))
        )
        x, y = (
            numbers.add(cells[column::width])
            for numbers, column in zip(self._numbers, self._chosen, strict=True)
        )
        unusual = (x == TEXT) | (y == TEXT) | ((x == MISSING) & (y == MISSING))
        for at in np.flatnonzero(unusual).tolist():
            self._inspect(self._count + at, row(at), [x[at], y[at]])
        for column in self._label_columns:
            words = summary_words(cells[column::width])
            self._words |= {self._count + at: word for at, word in words.items()}
        if self.labels is not None:
            self.labels += map(str.strip, cells[label::width])
        self._count += count

    def _fitted(self, position: int, row: Row) -> Row:
        """The row with one cell a column."""
        width, spaced = len(self._layout.names), self._layout.grid.delimiter == SPACES
        if is_blank(row):
            return [""] * width
        if spaced and len(row) > width:
            row = join_words(row)
        if any(map(str.strip, row[width:])) or (spaced and len(row) < width):
            remedy = (
                "Write NA in each gap, and put names of several words in quotation marks."
                if spaced
                else "Name every column, and put quotation marks round a cell like 1,5."
            )
            self._faults[position] = f"has {len(row)} cells, not {width}. {remedy}"
            self._note_word(position, row)
        return (row + [""] * width)[:width]

    def _inspect(self, position: int, row: Row, kinds: list[int]) -> None:
        if is_blank(row):
            self._blank.append(position)
        elif TEXT in kinds:
            column = self._chosen[kinds.index(TEXT)]
            cell = row[column].strip()
            self._faults.setdefault(
                position,
                f"has “{cell:.40}” for {self._layout.name(column)}, which {objection(cell)}. "
                "Correct it, or leave the cell empty if the value is missing.",
            )
            self._note_word(position, row)

    def _note_word(self, position: int, row: Row) -> None:
        first = next((cell for cell in row if is_text(cell)), "")
        if summary_word(first):
            self._words[position] = first.strip()

    def _finish(self) -> None:
        data = np.ones(self._count, bool)
        data[self._blank] = False
        self._drop_footnotes(data)
        ordinary = data.copy()
        ordinary[list(self._faults)] = False
        for position in reversed(np.flatnonzero(data)[-LONGEST_FOOT:].tolist()):
            if position not in self._words:
                break
            ordinary[position] = False  # a mean's decimals say nothing about the data's
        marks = [numbers.sure_marks(ordinary) for numbers in self._numbers]
        for numbers, elsewhere in zip(self._numbers, reversed(marks), strict=True):
            self.notes += numbers.settle_marks(ordinary, elsewhere, self._place)
        columns = [numbers.column() for numbers in self._numbers]
        rows = np.arange(self._count) + self._layout.first_row

        summaries = Summaries(columns, data, self._place)
        dropped = summaries.labelled(self._words)
        data[dropped] = False
        for position, problem in sorted(self._faults.items()):
            if data[position]:
                raise WorkingsError(f"{self._place(position)} {problem}")
        dropped += summaries.unlabelled(rows, self.labels)
        data[dropped] = False
        if dropped:
            named = [f"{rows[at]} ({self._words.get(at, 'unlabelled')})" for at in sorted(dropped)]
            more = ", …" if len(named) > 10 else ""
            self.notes.append(
                f"Left out as summaries of the data: row {', row '.join(named[:10])}{more}."
            )
        for numbers in self._numbers:
            self.notes += numbers.check_units(data, self._place)

        kept = np.flatnonzero(data)
        if len(kept) < self._count:
            columns = [column.take(kept) for column in columns]
            self.labels = self.labels and list(compress(self.labels, data.tolist()))
        self.columns, self.rows = (columns[0], columns[1]), rows[kept]

    def _drop_footnotes(self, data: np.ndarray) -> None:
        """Leave out the lines of prose under the table."""
        spaced = self._layout.grid.delimiter == SPACES
        for position, row in reversed(self._foot):
            if position in self._words or not data[position]:
                continue
            cells = [cell.strip() for cell in row if cell.strip()]
            noted = FOOTNOTE.match(cells[0]) is not None
            if all(numbers.cells["kind"][position] == NUMBER for numbers in self._numbers):
                prose = position in self._faults and noted
            else:
                # A label alone may be a case whose values are missing; that is named as such.
                wordy = position in self._faults or cells[0].count(" ") > 1
                prose = noted or (
                    wordy and (len(cells) == 1 or spaced) and all(map(is_text, cells))
                )
            if not prose:
                return
            data[position] = False
            self.notes.insert(
                0, f"Row {self._layout.first_row + position} is taken for a footnote."
            )
