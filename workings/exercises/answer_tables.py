"""The table of a class's answers: which column is which question, and which row is whose."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from pathlib import Path

from derivations.errors import WorkingsError
from workings.exercises.key import ClassSet, Student
from workings.exercises.students import FULL_NAMES, IDS, LAST_NAMES, find_table, identity
from workings.tables.grids import Row, read_grids
from workings.tables.layout import matching
from workings.tables.numerals import is_missing
from workings.tables.summary_words import summary_word

_WHO = ("student", *IDS, *FULL_NAMES, *LAST_NAMES)
# As online forms head their columns: "3", "3. The slope" or "Q3: slope".
_NUMBERED = re.compile(r"(?:q|question)? ?([0-9]{1,2})[.:)]?(?:\s|$)", re.IGNORECASE)


def read_answers(source: str | Path, class_set: ClassSet) -> dict[Student, dict[str, str]]:
    """What each student who has a row typed for each question."""
    questions = [question.name for question in class_set.questions]
    table = find_table(read_grids(source), lambda row: len(_columns(row, questions)))
    columns = _columns(table.headings, questions) if table else {}
    for name in ["student", *questions]:
        if len(columns.get(name, [])) != 1:
            problem = "two columns" if name in columns else "no column"
            raise WorkingsError(
                f"{source} has {problem} called {name}. Start from the set's own answers.csv."
            )
    assert table
    register = _Register([exercise.student for exercise in class_set.exercises])
    answers: dict[Student, dict[str, str]] = {}
    rows: dict[Student, int] = {}
    for number, row in table.rows():
        cells = {name: row[at] for name, (at,) in columns.items()}
        who = cells.pop("student")
        student = register.find(who, table.name(row))
        if student is None:
            if summary_word(who) or all(map(is_missing, row)):
                continue
            raise WorkingsError(f"{table.grid.place(number)}: {register.complaint(who)}")
        if (earlier := rows.setdefault(student, number)) != number:
            raise WorkingsError(
                f"{table.grid.name} has answers of {student} in rows {earlier} and {number}. "
                "Delete one."
            )
        answers[student] = cells
    return answers


def _columns(headings: Row, questions: Sequence[str]) -> dict[str, list[int]]:
    """The places of "student" and of each question that this row has, if it is a header."""
    who = _places(headings, _WHO)
    if not who:
        return {}
    numbers = [int(found[1]) if (found := _NUMBERED.match(each)) else 0 for each in headings]
    columns = {"student": who}
    for number, name in enumerate(questions, 1):
        spellings = [name, f"Response {number}", f"Q{number}", f"Question {number}"]
        places = _places(headings, spellings) or [k for k, n in enumerate(numbers) if n == number]
        if places:
            columns[name] = places
    return columns


def _places(headings: Row, spellings: Iterable[str]) -> list[int]:
    """Where the first of these spellings that occurs at all stands."""
    return next(filter(None, (matching(headings, spelling) for spelling in spellings)), [])


class _Register:
    """Knows each student by ID, and by a name that nobody else has."""

    def __init__(self, students: Sequence[Student]) -> None:
        self._students = students
        self._lookups = [
            (identity, {identity(student.id): student for student in students}),
            (identity, self._by_name(identity)),
            (_in_any_order, self._by_name(_in_any_order)),
        ]

    def _by_name(self, simplify: Callable[[str], str]) -> dict[str, Student]:
        names = {student: simplify(student.name or student.id) for student in self._students}
        counts = Counter(names.values())
        return {name: student for student, name in names.items() if counts[name] == 1}

    def find(self, *texts: str) -> Student | None:
        for text in filter(None, texts):
            for simplify, known in self._lookups:
                if student := known.get(simplify(text)):
                    return student
        return None

    def complaint(self, who: str) -> str:
        close = get_close_matches(who, [student.id for student in self._students], 1, 0.8)
        hint = f"Did you mean {close[0]}?" if close else "Correct the row, or check the key."
        return f"the key has no student “{who}”. {hint}"


def _in_any_order(name: str) -> str:
    """The same for "Lee, Ann" and "Ann Lee"."""
    return " ".join(sorted(identity(name).replace(",", " ").split()))
