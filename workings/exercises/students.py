"""What all tables with a row for each student share: the roster, the answers and the marks."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from derivations.errors import WorkingsError
from workings.exercises.key import Student
from workings.tables.grids import SPACES, Grid, Row
from workings.tables.layout import plain_name

HEADER_WITHIN = 20  # rows

# The headings of columns that say who a student is, the likeliest first.
IDS = (
    "Student ID", "ID", "ID number", "Student number", "Student no", "Matriculation number",
    "Matrikelnummer", "Registration number", "Reg no", "Roll number", "Roll no",
    "Candidate number", "SIS user ID", "User ID", "Username", "Login", "Email", "Email address",
)  # fmt: skip
FULL_NAMES = (
    "Name", "Full name", "Student name", "Student", "Students", "Names", "Student names",
    "Candidate", "Participant", "Participants",
)  # fmt: skip
FIRST_NAMES = ("First name", "Given name", "Forename", "First", "Vorname", "Prénom", "Nombre")
LAST_NAMES = (
    "Last name", "Surname", "Family name", "Last", "Nachname", "Nom", "Apellido", "Apellidos",
)  # fmt: skip


def identity(text: str) -> str:
    """The same for every way of typing an ID. Spreadsheets drop the zeros of 007."""
    words = " ".join(unicodedata.normalize("NFKC", text).casefold().replace("'", "").split())
    number = re.fullmatch(r"(?:student[- ]?)?0*(\d+)(?:[.,]0+)?", words)
    return number[1] if number else words


@dataclass(frozen=True)
class StudentTable:
    """The part of a grid from its header down."""

    grid: Grid
    header_row: int
    headings: Row

    def rows(self) -> Iterator[tuple[int, Row]]:
        """Each row below the header with its number, and a cell for every heading."""
        grid, width = self.grid, len(self.headings)
        for number, row in grid.filled_rows():
            if number <= self.header_row:
                continue
            if any(row[width:]) or (grid.delimiter == SPACES and 1 < len(row) < width):
                raise WorkingsError(
                    f"{grid.place(number)} has {len(row)} cells, not {width}. Put quotation marks "
                    "round a cell like 1,5, and write NA in a gap between spaces."
                )
            yield number, row[:width] + [""] * (width - len(row))

    def cell(self, row: Row, headings: Iterable[str]) -> str:
        """The first cell under one of these headings that is not empty."""
        cells = dict(zip(map(plain_name, self.headings), row, strict=True))
        found = (cells.get(plain_name(heading), "") for heading in headings)
        return " ".join(next(filter(None, found), "").split())

    def name(self, row: Row) -> str:
        first, last = self.cell(row, FIRST_NAMES), self.cell(row, LAST_NAMES)
        # Beside a column of only first or only last names, Name holds the other part.
        other = "" if first and last else self.cell(row, FULL_NAMES)
        return " ".join(filter(None, (first, other, last)))


def find_table(grids: Iterable[Grid], merit: Callable[[Row], int]) -> StudentTable | None:
    """The header is the row of highest merit above 0, under any delimiter and on any sheet."""
    tables, problems = [], []
    for grid in grids:
        try:
            tables += [StudentTable(grid, *row) for row in grid.head[:HEADER_WITHIN]]
        except WorkingsError as error:
            problems.append(error)
    tables = [table for table in tables if merit(table.headings)]
    # Any text can be split at its spaces, so that is no way round a fault in the file.
    if problems and all(table.grid.delimiter == SPACES for table in tables):
        raise problems[0]
    return max(tables, key=lambda table: merit(table.headings), default=None)


def to_csv(headings: Sequence[str], rows: dict[Student, list[str]]) -> bytes:
    """CSV with a row for each student, in which a spreadsheet runs no cell as a formula."""
    if any(student.name for student in rows):
        headings = ["name", *headings]
        rows = {student: [student.name, *cells] for student, cells in rows.items()}
    table = [["student", *headings], *([student.id, *cells] for student, cells in rows.items())]
    text = io.StringIO()
    csv.writer(text).writerows(map(_inert, row) for row in table)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def _inert(cell: str) -> str:
    # Where the list separator is a semicolon, what follows one starts a cell too.
    return re.sub(r"(^|[;\t\r\n])(?=[\s\"]*[-=+@＝＋－＠])", r"\1'", cell)
