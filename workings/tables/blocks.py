"""Many cells as spans of one piece of UTF-8 text, so that no Python string is made for each."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

import numpy as np

from workings.tables.numerals import Stored

Row = list[str]

WIDEST = 96  # bytes of a cell that `Cells.letters` can give
SPACE = ord(" ")
_END = b"\xff"  # never part of UTF-8


def padded(text: bytes) -> np.ndarray:
    """The text with room after it, so that `WIDEST` bytes can be taken from any cell's start."""
    return np.frombuffer(text + bytes(WIDEST), np.uint8)


@dataclass(frozen=True)
class Cells:
    """Cell k is `text[starts[k]:ends[k]]`."""

    text: np.ndarray  # from `padded`
    starts: np.ndarray
    ends: np.ndarray
    stored: np.ndarray | None = None  # which cells a binary file holds as numbers
    escaped: bool = False  # whether "" stands for one quotation mark

    @classmethod
    def of_strings(cls, cells: list[str]) -> Cells:
        encoded = [cell.encode(errors="replace") for cell in cells]
        lengths = np.fromiter(map(len, encoded), np.intp, len(cells))
        ends = lengths.cumsum()
        stored = np.array([isinstance(cell, Stored) for cell in cells], bool)
        return cls(padded(b"".join(encoded)), ends - lengths, ends, stored)

    def __len__(self) -> int:
        return len(self.starts)

    @property
    def lengths(self) -> np.ndarray:
        return self.ends - self.starts

    def take(self, which: np.ndarray | slice) -> Cells:
        stored = None if self.stored is None else self.stored[which]
        return Cells(self.text, self.starts[which], self.ends[which], stored, self.escaped)

    def letters(self, width: int) -> np.ndarray:
        """A matrix whose column k has the first bytes of cell k, filled up with spaces."""
        windows = np.ndarray(len(self.text) - width + 1, f"V{width}", self.text, strides=(1,))
        letters = windows[self.starts].view(np.uint8).reshape(-1, width).T.copy()
        steps = np.arange(width, dtype=np.uint8)[:, None]
        letters ^= SPACE
        letters *= steps < np.minimum(self.lengths, width).astype(np.uint8)
        letters ^= SPACE
        return letters

    def packed(self) -> bytes:
        """The cells alone, for `unpacked`."""
        sizes = self.lengths + 1
        stops = sizes.cumsum()
        places = np.repeat(self.starts - (stops - sizes), sizes)
        places += np.arange(len(places))
        letters = self.text[places]
        letters[stops - 1] = ord(_END)
        return letters.tobytes().replace(b'""', b'"') if self.escaped else letters.tobytes()

    def strings(self) -> list[str]:
        return unpacked(self.packed())


def unpacked(cells: bytes) -> list[str]:
    end = _END.decode(errors="surrogateescape")
    return cells.decode(errors="surrogateescape").split(end)[:-1]


@dataclass(frozen=True)
class Block:
    """Some rows of a table. Row r has the `widths[r]` cells from `firsts[r]` on."""

    cells: Cells
    firsts: np.ndarray
    widths: np.ndarray

    @classmethod
    def of_cells(cls, cells: Cells, widths: np.ndarray) -> Block:
        return cls(cells, widths.cumsum() - widths, widths)

    @classmethod
    def of_rows(cls, rows: Sequence[Row]) -> Block:
        cells = Cells.of_strings(list(chain.from_iterable(rows)))
        return cls.of_cells(cells, np.fromiter(map(len, rows), np.intp, len(rows)))

    @classmethod
    def of_columns(cls, columns: Mapping[int, list[str]], width: int) -> Block:
        """Rows in which the other columns are empty."""
        cells = Cells.of_strings(["", *chain.from_iterable(columns.values())])
        count = (len(cells) - 1) // len(columns)
        table = np.zeros((count, width), np.intp)
        table[:, list(columns)] = np.arange(1, len(cells)).reshape(len(columns), count).T
        return cls.of_cells(cells.take(table.ravel()), np.full(count, width))

    def __len__(self) -> int:
        return len(self.firsts)

    def take(self, which: np.ndarray | slice) -> Block:
        return Block(self.cells, self.firsts[which], self.widths[which])

    def rows(self) -> list[Row]:
        starts = self.widths.cumsum() - self.widths
        which = np.repeat(self.firsts - starts, self.widths) + np.arange(self.widths.sum())
        cells = self.cells.take(which).strings()
        spans = zip(starts.tolist(), self.widths.tolist(), strict=True)
        return [cells[start : start + width] for start, width in spans]

    def column(self, at: int) -> Cells:
        """Empty in a row that is too short."""
        present = self.widths > at
        if present.all():
            return self.cells.take(self.firsts + at)
        if not present.any():
            return Cells(self.cells.text, *np.zeros((2, len(self)), np.intp))
        cells = self.cells.take((self.firsts + at) * present)
        return replace(cells, ends=np.where(present, cells.ends, cells.starts))

    def first_bytes(self, column: int = 0) -> np.ndarray:
        """In each row, the first byte that any cell from this column on has; −1 if none."""
        found = np.full(len(self), -1)
        filled = np.flatnonzero(self.cells.lengths) if len(self) else found
        if len(filled):
            nearest = filled.take(filled.searchsorted(self.firsts + column), mode="clip")
            inside = (self.firsts + column <= nearest) & (nearest < self.firsts + self.widths)
            found[inside] = self.cells.text[self.cells.starts[nearest[inside]]]
        return found


class Labels(Sequence[str]):
    """A column of text, kept packed. Few of its cells are ever shown."""

    def __init__(self) -> None:
        self._blocks: list[bytes] = []
        self._starts = [0]
        self._latest: tuple[int, list[str]] = -1, []  # the block that was last unpacked

    def add(self, cells: Cells) -> None:
        self._blocks.append(cells.packed())
        self._starts.append(len(self) + len(cells))

    def __len__(self) -> int:
        return self._starts[-1]

    def __iter__(self) -> Iterator[str]:
        return (label.strip() for block in self._blocks for label in unpacked(block))

    def __getitem__(self, at: Any) -> Any:
        block = bisect_right(self._starts, at) - 1
        if (latest := self._latest)[0] != block:
            latest = self._latest = block, unpacked(self._blocks[block])
        return latest[1][at - self._starts[block]].strip()
