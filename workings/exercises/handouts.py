"""The files of a class set: question sheets, solutions, a blank table of answers and the key."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from pathlib import Path

from derivations import diagnostics, model
from derivations.tree import Sym
from numeric.reals import rational
from workings.exercises.folders import Progress, file_names, write_folder
from workings.exercises.key import ClassSet, Exercise
from workings.exercises.questions import Question
from workings.exercises.students import to_csv
from workings.exercises.working import Working
from workings.fitting.digits import percent
from workings.pages import Block, Document, Heading, Inline, Paragraph, Styled, Table, Text, counted
from workings.sheets import PARTS, sheet
from workings.sheets.pen import Pen
from workings.sheets.rounding import round_at

# What each part of a solution needs to have been worked out above it.
_RESTS_ON = {
    "line": "sums",
    "residuals": "line",
    "anova": "residuals",
    "correlation": "anova",
    "tests": "anova",
    "intervals": "tests",
    "predictions": "anova",
}
LONGEST_HEADING = 24  # characters; a longer name would crowd a table, so its symbol stands in
CRITICAL_PLACES = 4  # beyond those asked for, so that the printed t gives the right limits


def write_set(
    class_set: ClassSet,
    folder: str | os.PathLike[str],
    to: str = "pdf",
    *,
    plots: bool = False,
    progress: Progress | None = None,
) -> None:
    """Write questions/, solutions/, answers.csv and key.json into a new or empty folder.

    `to` is the documents' format, and `progress` is called after each of them.
    """
    pen = Pen(class_set.spelling, class_set.digits, exact=False)
    students = [exercise.student for exercise in class_set.exercises]

    def documents() -> Iterator[tuple[Document, str]]:
        for exercise, name in zip(class_set.exercises, file_names(students), strict=True):
            handout = Handout(class_set, exercise, pen)
            yield handout.questions(), f"questions/{name}.{to}"
            yield handout.solution(plots), f"solutions/{name}.{to}"

    names = [question.name for question in class_set.questions]
    blank = to_csv(names, {student: [""] * len(names) for student in students})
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
        given, cases = self.class_set, len(self.exercise.x)
        x, y = self._introduced(given.x_name, model.x), self._introduced(given.y_name, model.y)
        introduction = ["The table gives ", *x, " and ", *y, f" for {cases} cases. "]
        introduction += [f"Regress {given.y_name} on {given.x_name} by least squares, "]
        instructions = (
            f"Give each answer as a fraction or to {counted(given.digits, 'decimal place')}, and "
            f"one below 0.1 to {counted(given.digits, 'significant digit')}. "
            "Keep more digits while you work."
        )
        blocks: list[Block] = [
            Paragraph(Styled(str(self.exercise.student))),
            Paragraph([*introduction, "with an intercept."]),
            self._data(),
            Heading("Questions"),
            Paragraph(instructions),
            self._list(["_" * 14] * len(given.questions)),
        ]
        return Document(given.title, blocks)

    def _introduced(self, name: str, symbol: Sym) -> list[Inline]:
        return [name] if name == symbol.name else [f"{name} (", self.pen.math(symbol), ")"]

    def _heading(self, name: str, symbol: Sym) -> Inline:
        return name if len(name) <= LONGEST_HEADING else self.pen.math(symbol)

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
        given = self.class_set
        header = [
            "Case",
            self._heading(given.x_name, model.x),
            self._heading(given.y_name, model.y),
        ]
        return Table(header, list(zip(cases, x, y, strict=True)))

    def _list(self, answers: Sequence[Inline]) -> Table:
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
            critical=round_at(self.working.facts["critical"], given.digits + CRITICAL_PLACES),
        )
        symbol = symbol_of(question, self.pen)
        return [words, ", ", symbol] if symbol else words
