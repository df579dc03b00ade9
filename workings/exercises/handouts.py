"""The files of a class set: question sheets, solutions, a blank table of answers and the key."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from pathlib import Path

from derivations import diagnostics, model
from numeric.reals import rational
from workings.exercises.folders import Progress, file_names, write_folder
from workings.exercises.key import ClassSet, Exercise
from workings.exercises.questions import Question
from workings.exercises.students import student_table
from workings.exercises.working import Working
from workings.fitting.digits import percent
from workings.pages import Block, Document, Heading, Inline, Paragraph, Styled, Table, Text
from workings.sheets import PARTS, sheet
from workings.sheets.pen import Pen
from workings.sheets.rounding import round_at

# What each part of a solution needs to have been worked out above it.
_RESTS_ON = {"line": "sums", "residuals": "line", "anova": "residuals", "intervals": "tests"}
_RESTS_ON |= dict.fromkeys(["correlation", "tests", "predictions"], "anova")


def write_set(
    class_set: ClassSet,
    folder: str | os.PathLike[str],
    to: str = "pdf",
    *,
    plots: bool = False,
    progress: Progress | None = None,
) -> None:
    """Write questions/, solutions/, answers.csv and key.json into a new or empty folder."""
    pen = Pen(class_set.spelling, class_set.digits, exact=False)
    students = [exercise.student for exercise in class_set.exercises]

    def documents() -> Iterator[tuple[Document, str]]:
        for exercise, name in zip(class_set.exercises, file_names(students), strict=True):
            handout = Handout(class_set, exercise, pen)
            yield handout.questions(), f"questions/{name}.{to}"
            yield handout.solution(plots), f"solutions/{name}.{to}"

    names = [question.name for question in class_set.questions]
    blank = student_table(names, {student: [""] * len(names) for student in students})
    files = {"answers.csv": blank, "key.json": class_set.to_json().encode(errors="replace")}
    write_folder(Path(folder), documents(), files, progress)


def symbol_of(question: Question, pen: Pen) -> Inline:
    """The ends of an interval have no symbol in any notation."""
    nameless = question.symbol in (diagnostics.low, diagnostics.high)
    return "" if nameless else pen.math(question.symbol)


@dataclass
class Handout:
    """One student's two documents."""

    class_set: ClassSet
    exercise: Exercise
    pen: Pen

    @cached_property
    def working(self) -> Working:
        return Working.of(self.exercise, self.class_set)

    def questions(self) -> Document:
        given, pen = self.class_set, self.pen
        introduction: list[Inline] = [
            *(f"The table gives {given.x_name} (", pen.math(model.x), f") and {given.y_name} ("),
            *(pen.math(model.y), f") for {len(self.exercise.x)} cases. Regress {given.y_name} "),
            f"on {given.x_name} by least squares, with an intercept.",
        ]
        decimals = f"{given.digits} decimal place{'s' * (given.digits > 1)}"
        significant = f"{given.digits} significant digit{'s' * (given.digits > 1)}"
        instructions = (
            f"Give each answer as a fraction or to {decimals}, and one below 0.1 to {significant}. "
            "Keep more digits while you work."
        )
        blocks: list[Block] = [
            Paragraph(Styled(str(self.exercise.student))),
            Paragraph(introduction),
        ]
        blocks += [self._data(), Heading("Questions"), Paragraph(instructions)]
        blocks += [self._list(["_" * 14] * len(given.questions))]
        return Document(given.title, blocks)

    def solution(self, plots: bool) -> Document:
        given = self.class_set
        needed = {question.part for question in given.questions}
        for part in reversed(PARTS):
            if part in needed and part in _RESTS_ON:
                needed.add(_RESTS_ON[part])
        worked = sheet(
            self.exercise.fit(given.x_name, given.y_name),
            at=[self.exercise.at] if "predictions" in needed else [],
            parts=needed,
            digits=given.digits,
            level=given.level,
            notation=self.pen.notation,
            plots=plots,
        )
        values = (self.working.solution(question.symbol) for question in given.questions)
        answers = self._list([self.pen.figure(rational(value)) for value in values])
        blocks = [Paragraph(Styled(str(self.exercise.student))), answers, *worked.blocks]
        return Document(f"{given.title}: solution", blocks)

    def _data(self) -> Table:
        exercise = self.exercise
        x, y = (
            self.pen.column([rational(Fraction(text)) for text in texts], typed=True)
            for texts in (exercise.x, exercise.y)
        )
        cases = exercise.labels or [str(number) for number in range(1, len(x) + 1)]
        header = ["Case", self.class_set.x_name, self.class_set.y_name]
        return Table(header, list(zip(cases, x, y, strict=True)))

    def _list(self, answers: list[Inline]) -> Table:
        questions = self.class_set.questions
        rows: list[list[Text]] = [
            [str(number), self._wording(question), Styled(question.name, "code"), answer]
            for number, (question, answer) in enumerate(zip(questions, answers, strict=True), 1)
        ]
        return Table(["", "Find", "Column", "Answer"], rows, labels=3)

    def _wording(self, question: Question) -> Text:
        given = self.class_set
        words = question.wording.format(
            x=given.x_name,
            y=given.y_name,
            at=self.exercise.at.replace("-", "−"),
            level=percent(rational(self.working.level)),
            critical=round_at(self.working.facts["critical"], given.digits + 4),
        )
        symbol = symbol_of(question, self.pen)
        return [words, ", ", symbol] if symbol else words
