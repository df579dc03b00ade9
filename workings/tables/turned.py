"""The layout of a textbook's table, which has one variable a row."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from derivations.errors import WorkingsError
from workings.tables.blocks import Row
from workings.tables.grids import Grid, Numbered
from workings.tables.layout import Layout, describe, matching
from workings.tables.numerals import is_number, is_text
from workings.tables.splitting import SPACES, join_words

FEWEST_VALUES = 3
_ASSIGNMENT = re.compile(r"(?P<name>[^:=<]+?) ?(?:[:=]|<-) ?(?:c?\(|[\[{])? ?(?P<value>.*)")


def turned_layout(grid: Grid, body: list[Numbered], wanted: Sequence[str]) -> Layout | None:
    """`body` has the rows of the head that hold two numbers."""
    if not all(is_text(_trimmed(row)[0]) for _, row in body):
        return None
    variables = [_variable(grid, row) for _, row in body]
    names = [variable[0] for variable in variables]
    if min(map(len, variables)) <= FEWEST_VALUES or not _are_variables(names, grid, wanted):
        return None
    if grid.delimiter == SPACES and len(set(map(len, variables))) > 1:
        raise WorkingsError(
            f"{grid.name}: the rows {' and '.join(names)} differ in length. Write NA in each gap."
        )
    if labels := _labels(grid, body[0][0], max(map(len, variables)) - 1):
        variables, names = [*variables, ["", *labels]], [*names, "label"]
    rows = [list(cells) for cells in zip_longest(*(row[1:] for row in variables), fillvalue="")]
    turned = Grid(f"{grid.name}, turned", lambda: iter(rows), grid.delimiter, grid.sheet, names)
    layout = describe(turned, names, None, 1, rows)
    return replace(layout, notes=("The table has one variable a row, and is read turned.",))


def _are_variables(names: Row, grid: Grid, wanted: Sequence[str]) -> bool:
    """Whether rows with these names are variables, rather than the cases of a wide table."""
    unmatched = [name for name in wanted if not matching(names, name)]
    if len(names) != 2:
        return bool(wanted) and not unmatched
    return not any(matching(row, name) for _, row in grid.head for name in unmatched)


def _trimmed(row: Row) -> Row:
    filled = [at for at, cell in enumerate(row) if cell]
    return row[filled[0] : filled[-1] + 1]


def _variable(grid: Grid, row: Row) -> Row:
    """A row as a name and its values. It may be a list, such as `x: 1, 2` or `x <- c(1, 2)`."""
    name, *values = _trimmed(join_words(row) if grid.delimiter == SPACES else row)
    assignment = _ASSIGNMENT.fullmatch(name)
    if assignment is None or not values or is_text(assignment["value"]):
        return [name, *values]
    if is_text(values[-1]):
        values[-1] = values[-1].rstrip(")]};.")
    return [assignment["name"], *filter(None, [assignment["value"]]), *values]


def _labels(grid: Grid, first_variable: int, count: int) -> Row:
    """The names of the cases, if the row above the variables has them. Total may be one."""
    above = [_trimmed(row) for number, row in grid.head if number < first_variable]
    if not above or len(above[-1]) not in (count, count + 1) or any(map(is_number, above[-1])):
        return []
    return above[-1][-count:]
