"""From a file to two exact columns."""

from __future__ import annotations

from collections.abc import Sequence
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path

import numpy as np

from derivations.errors import WorkingsError
from numeric.columns import Column
from numeric.data import Data
from numeric.remaining import pick
from workings.tables.body import read_body
from workings.tables.grids import Grid, read_grids
from workings.tables.layout import Layout, describe, matching, plain_name
from workings.tables.numerals import is_date, is_number, objection
from workings.tables.turned import turned_layout
from workings.tables.upright import named_layout, upright_layout

EXAMPLES = Path(__file__).parent / "examples"


class Columns:
    """A predictor and a response. Rows with a missing value are still in."""

    def __init__(
        self,
        x: Column,
        y: Column,
        x_name: str,
        y_name: str,
        labels: Sequence[str] | None,
        rows: Sequence[int] | np.ndarray,
        notes: list[str],
    ) -> None:
        self.x, self.y, self.x_name, self.y_name, self.notes = x, y, x_name, y_name, notes
        self.cases = Data(x, y, rows, labels)  # a fit takes these, and so never unpacks them

    @cached_property
    def labels(self) -> list[str] | None:
        return None if self.cases.labels is None else list(self.cases.labels)

    @cached_property
    def rows(self) -> np.ndarray:
        """Each case's row number in the file."""
        return pick(self.cases.rows, np.arange(len(self.cases)))


def read_columns(source: str | Path, x: str | None = None, y: str | None = None) -> Columns:
    """Read two columns of a file, or of standard input if `source` is "-".

    A column is given by its name or its position, from 1. If the table has just two columns of
    numbers they may be left out; a note then says which was which.
    """
    x, y = (None if name is None else str(name) for name in (x, y))
    layout, notes = _best_layout(read_grids(source), [name for name in (x, y) if name is not None])
    across, up = _pair(layout, x, y)
    if x is None or y is None:
        notes.append(f"x is {layout.name(across)} and y is {layout.name(up)}.")
    cases, remarks = read_body(layout, across, up)
    names = layout.names[across] or "x", layout.names[up] or "y"
    notes += [*layout.notes, *remarks]
    return Columns(cases.x, cases.y, *names, cases.labels, cases.rows, notes)


def example(name: str, x: str | None = None, y: str | None = None) -> Columns:
    """Bundled data: "stinchcombe", or "anscombe1" to "anscombe4"."""
    files = {path.stem: path for path in sorted(EXAMPLES.glob("*.csv"))}
    if plain_name(name) not in files:
        raise WorkingsError(f"There is no example called {name}. Use one of {', '.join(files)}.")
    path = files[plain_name(name)]
    if x is None and y is None:
        x, y = path.read_text("utf-8").splitlines()[1].split(",")[-2:]
    columns = read_columns(path, x, y)
    columns.cases.rows = range(1, len(columns.x) + 1)  # nobody sees the file
    return columns


def _best_layout(grids: list[Grid], wanted: list[str]) -> tuple[Layout, list[str]]:
    """The layout of the sheet or the delimiter that suits the names best, and notes on it."""
    found = _layouts(grids, wanted)
    found = [layout for layout in found if layout.has(wanted)] or found
    if len(found) == 1:
        return found[0], []
    if found[0].grid.delimiter:
        return max(found, key=lambda layout: layout.tidiness), []
    first, last = found[0].grid.sheet, found[-1].grid.sheet
    note = f"Read the sheet {first}. For another, end the file's name in #{last}."
    return found[0], [note]


def _layouts(grids: list[Grid], wanted: list[str]) -> list[Layout]:
    """Accept a delimiter or a sheet only if it yields two columns of numbers, or has the names."""
    found, readable, problems = [], [], []
    for grid in grids:
        try:
            layout = _layout(grid, wanted)
        except WorkingsError as error:
            problems.append(error)
            continue
        readable.append(grid)
        if layout is not None:
            if _is_beyond_doubt(layout, wanted):
                return [layout]
            found.append(layout)
    if not problems and not any(layout.has(wanted) for layout in found):
        found += filter(None, (named_layout(grid, wanted) for grid in readable))
    if not found:
        raise problems[0] if problems else _no_numbers(grids)
    return found


def _layout(grid: Grid, wanted: list[str]) -> Layout | None:
    if grid.variables is not None:
        return describe(grid, grid.variables, None, 1, [row for _, row in grid.head])
    body = [(number, row) for number, row in grid.head if sum(map(is_number, row)) >= 2]
    if not body:
        return None
    return turned_layout(grid, body, wanted) or upright_layout(grid, body, wanted)


def _is_beyond_doubt(layout: Layout, wanted: list[str]) -> bool:
    # Commas and spaces also stand inside numbers and labels, so they need the names' support.
    delimiter = layout.grid.delimiter
    telling = delimiter in ("\t", ";", "|") or (delimiter == "," and bool(wanted))
    return telling and layout.header_row is not None and layout.has(wanted)


def _no_numbers(grids: list[Grid]) -> WorkingsError:
    grid = next((grid for grid in grids if grid.head), None)
    if grid is None:
        return WorkingsError(f"{grids[0].name} is empty.")
    number, row = grid.head[1] if len(grid.head) > 1 else grid.head[0]
    if "\0" in "".join(row):
        return WorkingsError(
            f"{grid.name} is not a kind of table that can be read. Save it as CSV."
        )
    advice = "Give each case a row, and keep units and other text out of the number cells."
    if date := next(filter(is_date, row), None):
        advice = f"“{date}” {objection(date)}"
    return WorkingsError(
        f"{grid.name} does not have two columns of numbers; row {number} reads "
        f"“{' | '.join(row):.100}”. {advice}"
    )


def _pair(layout: Layout, x: str | None, y: str | None) -> tuple[int, int]:
    """The positions of x and y."""
    given = [_position(layout, name) for name in (x, y) if name is not None]
    if len(given) == 2:
        return given[0], given[1]
    others = [at for at in layout.numeric if at not in given]
    if len(given) + len(others) != 2:
        names = ", ".join(map(layout.name, layout.numeric)) or "none"
        raise WorkingsError(
            f"Say which columns of {layout.grid.name} are x and y, with -x and -y. "
            f"Its columns of numbers are: {names}."
        )
    first, second = given + others
    if given:
        y_is_first = x is None
    else:
        y_is_first = (
            plain_name(layout.names[first]) == "y" or plain_name(layout.names[second]) == "x"
        )
    return (second, first) if y_is_first else (first, second)


def _position(layout: Layout, wanted: str) -> int:
    found = matching(layout.names, wanted)
    if len(found) > 1:
        places = " and ".join(str(at + 1) for at in found)
        raise WorkingsError(
            f"In {layout.grid.name}, columns {places} are called {wanted}. Give a position instead."
        )
    positions = [str(at + 1) for at in range(len(layout.names))]
    if found or wanted in positions:
        return found[0] if found else positions.index(wanted)
    names = [name for name in layout.names if name]
    if not names:
        raise WorkingsError(
            f"{layout.grid.name} has no header with one name a column, so none is called {wanted}. "
            f"Give a position from 1 to {len(positions)} instead."
        )
    close = get_close_matches(wanted, names, 1)
    hint = f"Did you mean {close[0]}?" if close else f"Its columns are: {', '.join(names[:40])}."
    raise WorkingsError(f"{layout.grid.name} has no column called {wanted}. {hint}")
