"""Marking one student's answers."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from derivations import model
from derivations.tree import Sym
from workings.exercises.answers import Answer, last_place, readings
from workings.exercises.key import ClassSet, Exercise
from workings.exercises.mistakes import MISTAKES, ROUNDED_EARLY, TOO_FEW_DIGITS, early_roundings
from workings.exercises.questions import Question
from workings.exercises.working import Own, Working, ingredients
from workings.tables.numerals import is_missing


class Verdict(StrEnum):
    RIGHT = "right"
    FOLLOW_THROUGH = "follow-through"
    WRONG = "wrong"
    BLANK = "blank"
    UNREADABLE = "unreadable"


@dataclass(frozen=True)
class Mark:
    question: Question
    typed: str
    right: Fraction
    verdict: Verdict
    mistake: str | None = None
    comment: str = ""


Finding = tuple[Verdict, str | None, str]


def mark_exercise(class_set: ClassSet, exercise: Exercise, typed: Mapping[str, str]) -> list[Mark]:
    """A mark for each question of the set, from the text typed under its name."""
    marker = _Marker(Working.of(exercise, class_set), class_set.digits)
    return [marker.mark(question, typed.get(question.name, "")) for question in class_set.questions]


class _Marker:
    """Goes through the questions in order, and remembers the answers so far."""

    def __init__(self, working: Working, digits: int) -> None:
        self.working, self.digits = working, digits
        self.right: dict[Sym, Fraction] = {}  # the exact values of those that were right
        self.rounded: dict[Sym, Fraction] = {}  # the same as typed, where that differs
        self.astray: dict[Sym, Fraction] = {}  # the others

    def mark(self, question: Question, typed: str) -> Mark:
        right = self.working.solution(question.symbol)
        if is_missing(typed) or typed.strip() == "?":
            return Mark(question, typed, right, Verdict.BLANK)
        answers = readings(typed, share=question.symbol in (model.r_squared, model.correlation))
        if not answers:
            return Mark(question, typed, right, Verdict.UNREADABLE, None, "This is not a number.")
        judged = [(self._judge(question, answer, right), answer) for answer in answers]
        finding, answer = min(
            judged,
            key=lambda j: (list(Verdict).index(j[0][0]), not j[0][1], abs(j[1].value - right)),
        )
        if finding[0] != Verdict.RIGHT:
            self.astray[question.symbol] = answer.value
        else:
            self.right[question.symbol] = right
            if answer.value != right:
                self.rounded[question.symbol] = answer.value
        return Mark(question, typed, right, *finding)

    def _judge(self, question: Question, answer: Answer, right: Fraction) -> Finding:
        def gives(working: Working, carried: Own) -> bool:
            """Whether a route leads to the answer, though `carried` had more digits in use."""
            results = working.results(question)
            slack = [Fraction(0)] * len(results)
            for symbol, value in carried.items():
                nudged = working.using({symbol: value + last_place(value, self.digits) / 2})
                for at, moved in enumerate(nudged.results(question)):
                    if moved is not None and (result := results[at]) is not None:
                        slack[at] += abs(moved - result)
            return any(
                result is not None and answer.agrees(result, self.digits, spare)
                for result, spare in set(zip(results, slack, strict=True))
            )

        if answer.agrees(right, self.digits):
            return Verdict.RIGHT, None, ""
        sound = self.working.using(self.right)
        for carried in _all_and_each(self.astray, question):
            # An answer in between may have been right by luck, and still carry the slip.
            if any(gives(base.using(carried), carried) for base in (sound, self.working)):
                return Verdict.FOLLOW_THROUGH, None, "This follows from your earlier answers."
        own = sound.using(self.astray)
        if any(gives(own.using(rounded), {}) for rounded in _all_and_each(self.rounded, question)):
            comment = "This follows from your rounded answers. Keep more digits as you work."
            return Verdict.FOLLOW_THROUGH, ROUNDED_EARLY, comment
        for working in (self.working, own) if self.astray else (self.working,):
            for mistake in MISTAKES:
                result = mistake.result(working, question.symbol)
                if result is not None and answer.agrees(result, self.digits):
                    return Verdict.WRONG, mistake.name, mistake.advice
        if answer.value and answer.is_rounding_of(right):
            return Verdict.WRONG, TOO_FEW_DIGITS, "This is rounded too far to be marked right."
        if any(gives(early, {}) for early in early_roundings(self.working, question, self.digits)):
            comment = "An earlier value was rounded before use. Round only the final answer."
            return Verdict.WRONG, ROUNDED_EARLY, comment
        return Verdict.WRONG, None, ""


def _all_and_each(answers: Own, question: Question) -> Iterator[Own]:
    """A student may have used all of these, or one of them and the calculator's memory."""
    values = {symbol: answers[symbol] for symbol in ingredients(question) if symbol in answers}
    if len(values) > 1:
        yield values
    for symbol, value in values.items():
        yield {symbol: value}
