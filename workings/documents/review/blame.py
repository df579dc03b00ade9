"""A slip in a definition breaks the steps that use it. Report it once, at the definition."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from derivations.context import Definition
from derivations.errors import WorkingsError
from derivations.prover import prove
from derivations.tree import ZERO, Relation, walk
from numeric.evaluator import search
from workings.checking.report import Verdict
from workings.documents.judging.cases import Case
from workings.documents.judging.edits import edits_of
from workings.documents.judging.outcomes import Defined, Outcome

MAX_USES = 12  # of one name, that a mended definition is tried on


def blame_definitions(outcomes: list[Outcome]) -> None:
    if not any(map(_is_false, outcomes)):
        return
    uses: dict[str, list[Outcome]] = defaultdict(list)
    for each in outcomes:
        if each.case and (each.is_decided or each.is_suspect):
            for name in each.case.scope.context.reach(each.case.relation.difference):
                uses[name.removesuffix("[]")].append(each)
    for each in outcomes:
        if each.defined:
            _blame(each, each.defined, uses[each.defined.name][:MAX_USES])


def _is_false(outcome: Outcome) -> bool:
    return outcome.is_refuted or (outcome.is_suspect and outcome.is_claim)


def _is_innocent(use: Outcome, definition: Outcome, defined: Defined) -> bool:
    """One false step is as likely to have the slip in it, unless it only brings the name in."""
    brings_in = use.is_suspect or use.step.line < definition.step.line
    return defined.is_unusual or (brings_in and not use.step.suggestion)


def _blame(definition: Outcome, defined: Defined, uses: list[Outcome]) -> None:
    """Move the finding to the definition, if one edit mends its false uses and spoils no other."""
    broken = list(filter(_is_false, uses))
    if not broken or (len(broken) == 1 and not _is_innocent(broken[0], definition, defined)):
        return
    false = [each.case for each in broken if each.case]
    true = [each.case for each in uses if each.case and each.step.verdict == Verdict.PROVED]
    if defined.scope.expression(defined.formula) in walk(false[0].relation.difference):
        return  # the step itself has the same formula
    for formula, mended in _edits(defined):
        trials = [case.defining(mended) for case in (*false, *true)]
        if all(map(_survives, trials)) and all(map(Case.holds, trials[: len(false)])):
            latex = definition.step.latex.replace(" ".join(defined.formula.split()), formula)
            note = f"with this definition the step at line {broken[0].step.line} is false"
            definition.rejudge(replace(false[0], note=note, role="definition"))
            definition.step.repair = latex.strip
            for each in broken:
                each.blame(definition.step.line)
            return


def _edits(defined: Defined) -> Iterator[tuple[str, Definition]]:
    """The definition with one token changed."""
    scope = defined.scope
    for text in edits_of(defined.formula, scope):
        with suppress(WorkingsError):
            context = scope.define(defined.head, scope.expression(text)).context
            own = (each for each in context.definitions.values() if each.head.name == defined.name)
            definition = next(own, None)
            if definition and not prove(Relation(definition.body, "=", ZERO), context):
                yield text, definition


def _survives(case: Case) -> bool:
    with suppress(KeyError):  # an edit may leave an index free
        finding = search(case.relation, case.scope.context, thorough=False, shrink=False)
        return finding.witness and not finding.counterexample
    return False
