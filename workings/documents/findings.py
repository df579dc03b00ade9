"""Look back over the verdicts: settle open names, and put each finding where its slip is."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from derivations.context import Definition
from derivations.errors import UnreadableError
from derivations.tree import Sym
from numeric.evaluator import search
from workings.checking.judge import judge
from workings.checking.outline import Outline
from workings.checking.report import Step, Verdict
from workings.checking.slips import SLIPS, Habits, edited
from workings.documents import meanings
from workings.documents.chains import consequence
from workings.documents.knowledge import Knowledge
from workings.documents.links import Case
from workings.documents.statements import Statement
from workings.documents.weighing import Weighed, judged

MAX_EDITS = 150


def settled(weighed: list[Weighed]) -> list[Step]:
    """The steps, with each open name given the one meaning that suits the document best."""
    uses = [each for each in weighed if each.holds_under and each.step.verdict == Verdict.PROVED]
    choices = meanings.settle([case.choices for case in each.holds_under] for each in uses)
    agreeing = [
        each for each in uses if any(meanings.agrees(c.choices, choices) for c in each.holds_under)
    ]
    witnesses = {
        topic: each for each in reversed(agreeing) for topic in each.holds_under[0].choices
    }
    for each in uses:
        cases = [case for case in each.holds_under if meanings.agrees(case.choices, choices)]
        if not cases:
            each.step = _against_the_rest(each, choices, witnesses)
        elif cases[0] is not each.case:
            each.step = judged(each.step, cases[0])
    return [each.step for each in weighed]


def _against_the_rest(
    weighed: Weighed, choices: meanings.Choices, witnesses: Mapping[str, Weighed]
) -> Step:
    """A step that holds only under a meaning that the rest of the document does not use."""
    needed = weighed.holds_under[0].choices
    topics = [topic for topic, option in needed.items() if choices.get(topic, option) != option]
    case = next((c for c in weighed.fails_under if meanings.agrees(c.choices, choices)), None)
    if not case or topics[0] in meanings.LOOSE or topics[0] not in witnesses:
        return weighed.step
    witness = witnesses[topics[0]]
    note = f"line {witness.step.line} needs {meanings.describe(topics[0], choices[topics[0]])}"
    divisor = topics[0] in ("variance", "covariance")
    if weighed.doubt or (divisor and witness.headings != weighed.headings):
        only = f"it holds only {weighed.holds_under[0].note}, but {note}"
        return replace(weighed.step, verdict=Verdict.UNDECIDED, note=only, assumptions=[])
    return judged(weighed.step, replace(case, note=note))


def blame(steps: list[Weighed], given: Mapping[Statement, list[Weighed]], known: Knowledge) -> None:
    """Move a finding to a definition that follows the step, if the slip is plainly in that."""
    for before, weighed in zip(steps, steps[1:], strict=False):
        step, case = weighed.step, weighed.case
        if step.verdict != Verdict.REFUTED or before.step.verdict != Verdict.PROVED or not case:
            continue
        suspects = [(s, done[0]) for s, done in given.items() if done and len(s.signs) == 1]
        for statement, definition in suspects if suspects and not step.suggestion else ():
            if definition.step.role == "definition" and (text := _mended(statement, case, known)):
                definition.step = replace(
                    definition.step,
                    verdict=Verdict.REFUTED,
                    note=f"with this definition the step at line {step.line} is false",
                    text=step.text,
                    counterexample=step.counterexample,
                    repair=lambda text=text: text,  # type: ignore[misc]
                )
                weighed.step = consequence(step, definition.step.line)
                break


def _mended(statement: Statement, case: Case, known: Knowledge) -> str | None:
    """The definition with one token changed, so that the step that uses it is proved."""
    scope, (name, formula) = known.scope, statement.sides
    with suppress(UnreadableError):
        symbol = scope.expression(name)
        if not isinstance(symbol, Sym) or symbol.name not in known.defined:
            return None
        for text in islice(_edits(formula, known), MAX_EDITS):
            with suppress(UnreadableError):
                body = scope.expression(text)
                if symbol.name not in {
                    each.removesuffix("[]") for each in scope.context.reach(body)
                }:
                    context = case.scope.context.define(Definition(symbol, body))
                    trial = search(case.relation, context, thorough=False, shrink=False)
                    if trial.witness and not trial.counterexample:
                        if judge(case.relation, context, scope.notation).verdict == Verdict.PROVED:
                            return f"{name} = {text}"
    return None


def _edits(formula: str, known: Knowledge) -> Iterator[str]:
    outline = Outline(known.scope.parser(formula))
    habits = Habits([outline])
    return (edited(formula, edit) for slip in SLIPS for edit in slip(outline, habits))
