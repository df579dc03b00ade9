"""A slip in a definition breaks the steps that use it. Report it once, at the definition."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from derivations.context import Context, Definition
from derivations.errors import WorkingsError
from derivations.tree import walk
from numeric.evaluator import search
from workings.checking.outline import Outline
from workings.checking.report import Verdict
from workings.checking.slips import SLIPS, Habits, edited
from workings.documents.links import Case
from workings.documents.weighing import Defined, Weighed, consequence, holds

MAX_EDITS = 150
MAX_USES = 12  # of one name, that a mended definition is tried on


def blame_definitions(weighed: list[Weighed]) -> None:
    if not any(each.step.verdict == Verdict.REFUTED for each in weighed):
        return
    uses: dict[str, list[int]] = defaultdict(list)
    for place, each in enumerate(weighed):
        if each.case and each.is_decided:
            for name in each.case.scope.context.reach(each.case.relation.difference):
                uses[name.removesuffix("[]")].append(place)
    for place, each in enumerate(weighed):
        if each.defined:
            _blame(each, each.defined, place, uses[each.defined.name][:MAX_USES], weighed)


def _blame(
    definition: Weighed, defined: Defined, place: int, uses: list[int], weighed: list[Weighed]
) -> None:
    broken = [use for use in uses if weighed[use].step.verdict == Verdict.REFUTED]
    # One false step is as likely to have the slip in it, unless it only brings the name in.
    if len(broken) == 1:
        sound = weighed[broken[0] - 1].step.verdict == Verdict.PROVED
        if broken[0] > place or not sound or weighed[broken[0]].step.suggestion:
            return
    if not broken or not (case := weighed[broken[0]].case):
        return
    if defined.scope.expression(defined.formula) in walk(case.relation.difference):
        return  # the step itself has the same formula
    cases = [weighed[use].case for use in (*broken, *(use for use in uses if use not in broken))]
    for formula, mended in _edits(defined):
        trials = [_with(each, mended) for each in cases if each]
        if all(map(_survives, trials)) and all(map(holds, trials[: len(broken)])):
            first = weighed[broken[0]].step
            latex = definition.step.latex.replace(" ".join(defined.formula.split()), formula)
            definition.step = replace(
                definition.step,
                verdict=Verdict.REFUTED,
                note=f"with this definition the step at line {first.line} is false",
                text=first.text,
                counterexample=first.counterexample,
                repair=latex.strip,
            )
            for use in broken:
                weighed[use].step = consequence(weighed[use].step, definition.step.line)
            return


def _edits(defined: Defined) -> Iterator[tuple[str, Definition]]:
    """The definition with one token changed."""
    scope, formula = defined.scope, " ".join(defined.formula.split())
    outline = Outline(scope.parser(formula))
    habits = Habits([outline])
    texts = (edited(formula, edit) for slip in SLIPS for edit in slip(outline, habits))
    for text in islice(dict.fromkeys(texts), MAX_EDITS):
        with suppress(WorkingsError):
            context: Context = scope.define(defined.head, scope.expression(text)).context
            own = (each for each in context.definitions.values() if each.head.name == defined.name)
            if definition := next(own, None):
                yield text, definition


def _with(case: Case, definition: Definition) -> Case:
    return replace(case, scope=replace(case.scope, context=case.scope.context.define(definition)))


def _survives(case: Case) -> bool:
    with suppress(KeyError):  # an edit may leave an index free
        finding = search(case.relation, case.scope.context, thorough=False, shrink=False)
        return finding.witness and not finding.counterexample
    return False
