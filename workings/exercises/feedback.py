"""What one student is told: each answer beside the right one, and remarks on the mistakes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from numeric.reals import rational
from workings.exercises.handouts import symbol_of
from workings.exercises.marking import Mark, Verdict
from workings.pages import Block, Bullets, Paragraph, Style, Styled, Table, Text
from workings.sheets.pen import Pen

LONGEST_SHOWN = 24  # characters of an answer

_STYLES: dict[Verdict, Style] = {Verdict.RIGHT: "good", Verdict.WRONG: "bad"}


def is_blank(marks: Sequence[Mark]) -> bool:
    return all(mark.verdict == Verdict.BLANK for mark in marks)


def feedback(marks: Sequence[Mark], total: str, pen: Pen) -> list[Block]:
    score = Paragraph(f"Mark: {total} out of {len(marks)}.")
    if is_blank(marks):
        return [score, Paragraph("No answers were given.")]
    header = ["", "Question", "Verdict", "Your answer", "Right answer"]
    rows = [[str(number), *_cells(mark, pen)] for number, mark in enumerate(marks, 1)]
    blocks: list[Block] = [score, Table(header, rows, labels=3)]
    if remarks := _remarks(marks):
        blocks.append(Bullets(remarks))
    return blocks


def _cells(mark: Mark, pen: Pen) -> list[Text]:
    typed = mark.typed if len(mark.typed) <= LONGEST_SHOWN else f"{mark.typed[:LONGEST_SHOWN]}…"
    return [
        symbol_of(mark.question, pen) or Styled(mark.question.name, "code"),
        Styled(mark.verdict, _STYLES.get(mark.verdict, "doubtful")),
        typed,
        pen.figure(rational(mark.right)),
    ]


def _remarks(marks: Sequence[Mark]) -> list[str]:
    """Each comment once, with the numbers of all the questions that it is about."""
    about: dict[tuple[str | None, str], list[str]] = defaultdict(list)
    for number, mark in enumerate(marks, 1):
        if mark.comment:
            about[mark.mistake, mark.comment].append(str(number))
    remarks = []
    for (mistake, comment), numbers in about.items():
        noun = "Question" if len(numbers) == 1 else "Questions"
        named = f" ({mistake})" if mistake else ""
        remarks.append(f"{noun} {', '.join(numbers)}{named}. {comment}")
    return remarks
