"""Who is in the class: numbered students, or those of a roster."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from derivations.errors import WorkingsError
from workings.exercises.key import Student
from workings.exercises.students import (
    FIRST_NAMES,
    FULL_NAMES,
    IDS,
    LAST_NAMES,
    StudentTable,
    find_table,
    identity,
)
from workings.tables.grids import SPACES, Grid, Row, read_grids
from workings.tables.layout import plain_name
from workings.tables.numerals import is_missing

MOST_STUDENTS = 5000

_HEADINGS = set(map(plain_name, (*IDS, *FULL_NAMES, *FIRST_NAMES, *LAST_NAMES)))
_NOT_STUDENTS = {"total", "pointspossible"}  # Canvas puts the latter below its header
_ID = re.compile(r"\d+|\S*(?:\d{3}|\w@\w)\S*")

Entry = tuple[int, Student]  # with the number of its row


def numbered(count: int) -> list[Student]:
    """Students 1 to `count`, for a class without a roster."""
    _check_count(count)
    return [Student(str(number)) for number in range(1, count + 1)]


def read_roster(source: str | Path) -> list[Student]:
    """A table with columns such as ID and Name, or a plain list with one student a line."""
    grids = read_grids(source)
    # Splitting at spaces would take "First name" apart, and every student's name too.
    delimited = [grid for grid in grids if grid.delimiter != SPACES]
    lines = grids[0].whole_lines()
    table = find_table([*delimited, lines], _known_headings)
    if table is None:
        entries = _with_id_column(delimited[0]) if delimited else []
        entries = entries or [(number, Student(name)) for number, (name,) in lines.filled_rows()]
    else:
        if len(table.headings) == 1 and table.grid.delimiter:
            table = replace(table, grid=lines)  # so that "Lee, Ann" is one name
        entries = list(_under_headings(table))
    if not entries:
        raise WorkingsError(f"{source} lists no students. Write one on each line.")
    _check_distinct(entries, table.grid if table else lines)
    _check_count(len(entries))
    return [student for _, student in entries]


def _known_headings(row: Row) -> int:
    return len(_HEADINGS.intersection(map(plain_name, row)))


def _under_headings(table: StudentTable) -> Iterator[Entry]:
    for number, row in table.rows():
        if plain_name(row[0]) in _NOT_STUDENTS:
            continue
        identifier, name = table.cell(row, IDS), table.name(row)
        if not identifier and table.cell(row, ["Name"]):
            identifier = table.cell(row, ["Student"])  # as in our own answers.csv
        yield number, Student(identifier, name) if identifier else Student(name)


def _with_id_column(grid: Grid) -> list[Entry]:
    """The students of a table with no heading that we know, if a column looks like their IDs."""
    rows = list(grid.filled_rows())
    for at, (top, *cells) in enumerate(zip(*(row for _, row in rows), strict=False)):
        is_heading = not is_missing(top) and not re.search(r"[\d@]", "".join(rows[0][1]))
        below = cells if is_heading else [top, *cells]
        ids = [cell for cell in below if not is_missing(cell)]
        if ids and all(map(_ID.fullmatch, ids)) and len(set(ids)) == len(ids):
            return [(number, _student(row, at)) for number, row in rows[-len(below) :]]
    return []


def _student(row: Row, id_column: int) -> Student:
    words = (cell for at, cell in enumerate(row) if at != id_column and not _ID.fullmatch(cell))
    name = " ".join(" ".join(words).split())
    return Student(name) if is_missing(row[id_column]) else Student(row[id_column], name)


def _check_distinct(entries: list[Entry], grid: Grid) -> None:
    rows: dict[str, int] = {}
    for number, student in entries:
        if not student.id:
            raise WorkingsError(f"{grid.place(number)} names no student. Fill it in or delete it.")
        if (earlier := rows.setdefault(identity(student.id), number)) != number:
            raise WorkingsError(
                f"{grid.name} lists {student.id} in rows {earlier} and {number}. "
                "Delete one, or add a column called ID that tells them apart."
            )


def _check_count(count: int) -> None:
    if not 1 <= count <= MOST_STUDENTS:
        raise WorkingsError(f"A class set is for 1 to {MOST_STUDENTS} students, not {count}.")
