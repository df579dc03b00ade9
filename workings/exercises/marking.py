"""Marking one student's answers."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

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
    """The verdict on one typed answer, with the name of the mistake if it is a usual one."""

    question: Question
    typed: str
    right: Fraction
    verdict: Verdict
    mistake: str | None = None
    comment: str = ""


class _Finding(NamedTuple):
    verdict: Verdict
    mistake: str | None = None
    comment: str = ""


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
        # Of two readings the better counts, and of two as good the nearer.
        finding, answer = min(
            ((self._judge(question, answer, right), answer) for answer in answers),
            key=lambda pair: (*_rank(pair[0]), abs(pair[1].value - right)),
        )
        if finding.verdict != Verdict.RIGHT:
            self.astray[question.symbol] = answer.value
        else:
            self.right[question.symbol] = right
            if answer.value != right:
                self.rounded[question.symbol] = answer.value
        return Mark(question, typed, right, *finding)

    def _judge(self, question: Question, answer: Answer, right: Fraction) -> _Finding:
        if answer.agrees(right, self.digits):
            return _Finding(Verdict.RIGHT)
        return self._followed_through(question, answer) or self._mistaken(question, answer, right)

    def _own_working(self) -> Working:
        return self.working.using(self.right | self.astray)

    def _followed_through(self, question: Question, answer: Answer) -> _Finding | None:
        # An answer in between may have been right by luck, and still carry the slip.
        bases = self.working.using(self.right), self.working
        for carried in _all_and_each(self.astray, question):
            if any(self._gives(base.using(carried), question, answer, carried) for base in bases):
                comment = "This follows from your earlier answers."
                return _Finding(Verdict.FOLLOW_THROUGH, None, comment)
        for rounded in _all_and_each(self.rounded, question):
            if self._gives(self._own_working().using(rounded), question, answer):
                comment = "This follows from your rounded answers. Keep more digits as you work."
                return _Finding(Verdict.FOLLOW_THROUGH, ROUNDED_EARLY, comment)
        return None

    def _mistaken(self, question: Question, answer: Answer, right: Fraction) -> _Finding:
        for working in (self.working, self._own_working()) if self.astray else (self.working,):
            for mistake in MISTAKES:
                result = mistake.result(working, question.symbol)
                if result is not None and answer.agrees(result, self.digits):
                    return _Finding(Verdict.WRONG, mistake.name, mistake.advice)
        if answer.value and answer.is_rounding_of(right):
            comment = "This is rounded too far to be marked right."
            return _Finding(Verdict.WRONG, TOO_FEW_DIGITS, comment)
        for early in early_roundings(self.working, question, self.digits):
            if self._gives(early, question, answer):
                comment = "An earlier value was rounded before use. Round only the final answer."
                return _Finding(Verdict.WRONG, ROUNDED_EARLY, comment)
        return _Finding(Verdict.WRONG)

    def _gives(
        self, working: Working, question: Question, answer: Answer, carried: Own | None = None
    ) -> bool:
        """Whether any usual route leads to the answer.

        The student may have used more digits of the `carried` answers than were typed, so a result
        may be off by as much as half a unit in their last places would move it.
        """
        results = working.results(question)
        slack = [Fraction(0)] * len(results)
        for symbol, value in (carried or {}).items():
            nudged = working.using({symbol: value + last_place(value, self.digits) / 2})
            for route, moved in enumerate(nudged.results(question)):
                if moved is not None and (result := results[route]) is not None:
                    slack[route] += abs(moved - result)
        return any(
            result is not None and answer.agrees(result, self.digits, spare)
            for result, spare in set(zip(results, slack, strict=True))
        )


def _rank(finding: _Finding) -> tuple[int, bool]:
    """Less is better: by the verdict, and then by whether the mistake has a name."""
    return list(Verdict).index(finding.verdict), finding.mistake is None


def _all_and_each(answers: Own, question: Question) -> Iterator[Own]:
    """A student may have used all of these, or one of them and the calculator's memory."""
    values = {symbol: answers[symbol] for symbol in ingredients(question) if symbol in answers}
    if len(values) > 1:
        yield values
    for symbol, value in values.items():
        yield {symbol: value}
