"""A class's marks: as a table, as JSON and as documents."""

from __future__ import annotations

import json
import math
import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any

from derivations.errors import WorkingsError
from numeric.inputs import as_number
from numeric.reals import rational, to_decimal, to_float
from workings.exercises.answer_tables import read_answers
from workings.exercises.feedback import feedback, is_blank
from workings.exercises.folders import Progress, file_names, write_folder
from workings.exercises.key import ClassSet, Student, read_key
from workings.exercises.marking import Mark, Verdict, mark_exercise
from workings.exercises.students import to_csv
from workings.notation_files import NotationName, notation_for
from workings.pages import (
    Block,
    Document,
    Heading,
    Paragraph,
    Printable,
    Styled,
    Table,
)
from workings.sheets.pen import Pen


def mark(
    key: str | os.PathLike[str],
    answers: str | os.PathLike[str],
    *,
    follow_through: Any = 1,
    notation: NotationName = None,
) -> Marks:
    """Mark a table of answers. A right one earns 1; one that follows through, `follow_through`."""
    credit = as_number(follow_through, "The follow-through mark")
    if not 0 <= credit <= 1:
        raise WorkingsError(f"The follow-through mark must be from 0 to 1, not {follow_through}.")
    class_set = read_key(Path(key))
    spelling = notation_for(notation or class_set.spelling)
    typed = read_answers(os.fspath(answers), class_set)
    marks = {
        exercise.student: mark_exercise(class_set, exercise, typed.get(exercise.student, {}))
        for exercise in class_set.exercises
    }
    absent = [student for student in marks if student not in typed]
    pen = Pen(spelling, class_set.digits, exact=False)
    return Marks(class_set, marks, absent, to_decimal(rational(credit), 6), pen)


@dataclass(frozen=True, repr=False)
class Marks(Printable):
    """`marks` has a list for every student in the key; those in `absent` had no row of answers."""

    class_set: ClassSet
    marks: dict[Student, list[Mark]]
    absent: list[Student]
    follow_through: Decimal
    pen: Pen

    def score(self, marks: Iterable[Mark]) -> Decimal:
        """What these answers earn together."""
        points = {Verdict.RIGHT: Decimal(1), Verdict.FOLLOW_THROUGH: self.follow_through}
        return sum((points.get(mark.verdict, Decimal(0)) for mark in marks), Decimal(0))

    def _shown(self, marks: Iterable[Mark]) -> str:
        return f"{self.score(marks).normalize():f}"

    def to_csv(self) -> bytes:
        """A row for each student: the mark for each question, the total, and the mistakes."""
        names = [question.name for question in self.class_set.questions]
        rows = {
            student: [
                *(self._shown([mark]) for mark in marks),
                self._shown(marks),
                str(len(marks)),
                self._remarks(student),
            ]
            for student, marks in self.marks.items()
        }
        return to_csv([*names, "total", "out_of", "remarks"], rows)

    def _remarks(self, student: Student) -> str:
        if student in self.absent:
            return "no row of answers"
        return ", ".join(
            f"{mark.question.name}: {mark.mistake or mark.verdict}"
            for mark in self.marks[student]
            if mark.mistake or mark.verdict == Verdict.UNREADABLE
        )

    def to_json(self) -> str:
        students = [
            {
                "student": student.id,
                "name": student.name or None,
                "absent": student in self.absent,
                "total": float(self.score(marks)),
                "out_of": len(marks),
                "answers": list(map(self._entry, marks)),
            }
            for student, marks in self.marks.items()
        ]
        counts = Counter(mark.verdict for marks in self.marks.values() for mark in marks)
        summary = {verdict: counts[verdict] for verdict in Verdict}
        return json.dumps({"summary": summary, "students": students}, indent=2, ensure_ascii=False)

    def _entry(self, mark: Mark) -> dict[str, Any]:
        right = to_float(rational(mark.right))
        return {
            "question": mark.question.name,
            "typed": mark.typed,
            "right_answer": right if math.isfinite(right) else None,
            "verdict": mark.verdict,
            "mistake": mark.mistake,
            "comment": mark.comment,
            "mark": float(self.score([mark])),
        }

    def feedback(self, student: Student) -> Document:
        """The page to hand back to one student."""
        blocks = [Paragraph(Styled(str(student))), *self._feedback(student)]
        return Document(f"{self.class_set.title}: feedback", blocks)

    def _feedback(self, student: Student) -> list[Block]:
        marks = self.marks[student]
        return feedback(marks, self._shown(marks), self.pen)

    def overview(self) -> Document:
        """The lecturer's page: each student's total, and how often each mistake was made."""
        rows = [
            [
                str(student),
                self._shown(marks),
                *(str(sum(mark.verdict == verdict for mark in marks)) for verdict in Verdict),
            ]
            for student, marks in self.marks.items()
        ]
        heading = ["Student", f"Mark of {len(self.class_set.questions)}", *Verdict]
        blocks: list[Block] = [Table([text.capitalize() for text in heading], rows)]
        made: Counter[str] = Counter()
        for marks in self.marks.values():  # a student who repeats a mistake counts once
            made.update(dict.fromkeys((mark.mistake for mark in marks if mark.mistake), 1))
        if made:
            counts = [[mistake, str(students)] for mistake, students in made.most_common()]
            blocks.append(Table(["Mistake", "Students"], counts, caption="The commonest mistakes"))
        if self.absent:
            blocks.append(Paragraph(f"No row of answers: {', '.join(map(str, self.absent))}."))
        return Document(f"{self.class_set.title}: marks", blocks)

    def to_document(self) -> Document:
        overview = self.overview()
        each = (
            block
            for student, marks in self.marks.items()
            if not is_blank(marks)
            for block in (Heading(str(student)), *self._feedback(student))
        )
        return Document(overview.title, [*overview.blocks, *each])

    def write(
        self, folder: str | os.PathLike[str], to: str = "pdf", progress: Progress | None = None
    ) -> None:
        """Write marks.csv and feedback/ into a new or empty folder."""
        named = zip(self.marks, file_names(list(self.marks)), strict=True)
        documents = ((self.feedback(student), f"feedback/{name}.{to}") for student, name in named)
        write_folder(Path(folder), documents, {"marks.csv": self.to_csv()}, progress)
