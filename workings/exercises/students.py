"""Tables with a row for each student: the roster, the answers and the marks."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from pathlib import Path

from derivations.errors import WorkingsError
from workings.exercises.key import ClassSet, Student
from workings.tables.grids import SPACES, Grid, Row, read_grids
from workings.tables.layout import matching, plain_name
from workings.tables.numerals import is_missing
from workings.tables.summaries import summary_word

MOST_STUDENTS = 5000

# Column names as `plain_name` leaves them, the likeliest first.
_IDS = ["studentid", "id", "idnumber", "studentnumber", "studentno", "matriculationnumber"]
_IDS += ["sisuserid", "userid", "username", "login"]
_FULL_NAMES = ["name", "fullname", "studentname", "student", "students", "names"]
_FIRST_NAMES = ["firstname", "givenname", "forename", "first"]
_LAST_NAMES = ["lastname", "surname", "familyname", "last"]
_ADDRESSES = ["email", "emailaddress"]
_HEADINGS = {*_IDS, *_FULL_NAMES, *_FIRST_NAMES, *_LAST_NAMES, *_ADDRESSES}


def numbered(count: int) -> list[Student]:
    _check_count(count)
    return [Student(str(number)) for number in range(1, count + 1)]


def _check_count(count: int) -> None:
    if not 1 <= count <= MOST_STUDENTS:
        raise WorkingsError(f"A class set is for 1 to {MOST_STUDENTS} students, not {count}.")


def _identity(text: str) -> str:
    """The same for every way of typing an ID. Spreadsheets drop the zeros of 007."""
    words = " ".join(unicodedata.normalize("NFKC", text).casefold().replace("'", "").split())
    number = re.fullmatch(r"(?:student[- ]?)?0*(\d+)(?:[.,]0+)?", words)
    return number[1] if number else words


def _header(grids: list[Grid], merit: Callable[[Row], int]) -> tuple[Grid, int, Row] | None:
    """The row of highest merit above 0, under any delimiter and on any sheet."""
    rows, problems = [], []
    for grid in grids:
        try:
            rows += [(grid, number, row) for number, row in grid.head[:20] if merit(row)]
        except WorkingsError as error:
            problems.append(error)
    if problems and all(grid.delimiter == SPACES for grid, _, _ in rows):
        raise problems[0]
    return max(rows, key=lambda found: merit(found[2]), default=None)


def _rows_below(grid: Grid, header: int, width: int) -> Iterable[tuple[int, Row]]:
    for number, row in grid.filled_rows():
        if number <= header:
            continue
        if any(row[width:]) or (grid.delimiter == SPACES and 1 < len(row) < width):
            raise WorkingsError(
                f"{grid.place(number)} has {len(row)} cells, not {width}. Put quotation marks "
                "round a cell like 1,5, and write NA in a gap between spaces."
            )
        yield number, row + [""] * (width - len(row))


def read_roster(source: str | Path) -> list[Student]:
    """A table with columns such as ID and Name, or a plain list with one student a line."""
    grids = read_grids(source)
    # Splitting at spaces would take "First name" apart, and every student's name too.
    lines = [grid for grid in grids if grid.delimiter != SPACES]
    whole = grids[0].whole_lines()
    found = _header([*lines, whole], lambda row: len(_HEADINGS.intersection(map(plain_name, row))))
    if found:
        grid, header, names = found
        if len(names) == 1 and grid.delimiter:
            grid = whole  # so that "Lee, Ann" is one name
        entries = [(n, _student(names, row)) for n, row in _rows_below(grid, header, len(names))]
    else:
        grid = whole
        entries = [(number, Student(name)) for number, (name,) in grid.filled_rows()]
    rows: dict[str, int] = {}
    for number, student in entries:
        if not student.id:
            raise WorkingsError(f"{grid.place(number)} names no student. Fill it in or delete it.")
        if (earlier := rows.setdefault(_identity(student.id), number)) != number:
            raise WorkingsError(
                f"{grid.name} lists {student.id} in rows {earlier} and {number}. "
                "Add a column called ID that tells them apart."
            )
    _check_count(len(entries))
    return [student for _, student in entries]


def _student(names: Row, row: Row) -> Student:
    cells = {
        plain_name(name): " ".join(cell.split()) for name, cell in zip(names, row, strict=False)
    }

    def first(headings: list[str]) -> str:
        return next((cells[heading] for heading in headings if cells.get(heading)), "")

    parts = first(_FIRST_NAMES), first(_LAST_NAMES)
    name = (
        " ".join(parts)
        if all(parts)
        else " ".join(filter(None, [parts[0], first(_FULL_NAMES), parts[1]]))
    )
    identifier = first(_IDS) or first(_ADDRESSES)
    if not identifier and cells.get("student") and cells.get("name"):
        identifier = cells["student"]
    return Student(identifier, name) if identifier else Student(name)


def read_answers(source: str | Path, class_set: ClassSet) -> dict[Student, dict[str, str]]:
    """What each student who has a row typed for each question."""
    questions = [question.name for question in class_set.questions]

    def columns(row: Row) -> dict[str, list[int]]:
        spellings = {
            name: [name, f"Q{at}", f"Question {at}"] for at, name in enumerate(questions, 1)
        }
        spellings["student"] = ["student", *_IDS, *_ADDRESSES, *_FULL_NAMES]
        found = {
            name: next(filter(None, (matching(row, spelling) for spelling in options)), [])
            for name, options in spellings.items()
        }
        return {name: places for name, places in found.items() if places}

    found = _header(read_grids(source), lambda row: len(columns(row)))
    where = columns(found[2]) if found else {}
    for name in ["student", *questions]:
        if len(where.get(name, [])) != 1:
            problem = "two columns" if name in where else "no column"
            raise WorkingsError(
                f"{source} has {problem} called {name}. Start from the set's own answers.csv."
            )
    assert found
    grid, header, names = found
    students = [exercise.student for exercise in class_set.exercises]
    known = {_identity(student.id): student for student in students}
    called = [_identity(student.name) for student in students]
    once = {name for name, count in Counter(called).items() if name and count == 1}
    known = {name: s for name, s in zip(called, students, strict=True) if name in once} | known
    answers: dict[Student, dict[str, str]] = {}
    rows: dict[Student, int] = {}
    for number, row in _rows_below(grid, header, len(names)):
        who = row[where["student"][0]]
        student = known.get(_identity(who))
        if student is None and (summary_word(who) or all(map(is_missing, row))):
            continue
        if student is None:
            close = get_close_matches(who, [student.id for student in students], 1, 0.8)
            hint = f"Did you mean {close[0]}?" if close else "Correct the row, or check the key."
            raise WorkingsError(f"{grid.place(number)}: the key has no student “{who}”. {hint}")
        if (earlier := rows.setdefault(student, number)) != number:
            raise WorkingsError(
                f"{grid.name} has answers of {student} in rows {earlier} and {number}. Delete one."
            )
        answers[student] = {name: row[where[name][0]] for name in questions}
    return answers


def student_table(headings: Sequence[str], rows: dict[Student, list[str]]) -> bytes:
    """CSV with a row for each student, in which a spreadsheet runs no cell as a formula."""
    named = any(student.name for student in rows)
    table = [["student", *["name"] * named, *headings]]
    table += [[student.id, *[student.name] * named, *cells] for student, cells in rows.items()]
    text = io.StringIO()
    csv.writer(text).writerows([list(map(_inert, row)) for row in table])
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def _inert(cell: str) -> str:
    # Where the list separator is a semicolon, what follows one starts a cell too.
    return re.sub(r"(^|[;\t\r\n])(?=[\s\"]*[-=+@＝＋－＠])", r"\1'", cell)
