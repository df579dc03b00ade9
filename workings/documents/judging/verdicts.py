"""Prove a claim under some reading, or refute it under all."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from math import inf

from derivations.tree import ZERO, Sum, Sym, walk
from workings.checking.report import Verdict
from workings.documents.judging import excuses, meanings
from workings.documents.judging.cases import Case
from workings.documents.judging.claims import Claim
from workings.documents.judging.doubts import FIRM, HATTED_X, SLIGHT, Doubt, heaviest
from workings.documents.judging.outcomes import Outcome, Rivalry, judged, undecided
from workings.documents.knowledge.models import USUAL
from workings.documents.knowledge.names import has
from workings.documents.statements import cues

_HAT_ON_X = re.compile(r"\\(?:wide)?hat(?=\s*(?:\{\s*[xX]\s*\}|[xX])(?!\s*_))")


def proved(claim: Claim) -> Outcome | None:
    """The step as proved, under the first reading that allows it."""
    known = claim.known
    is_open = any(meanings.is_name(topic) for case in claim.open for topic in case.choices)
    holding, failing = [], []
    for case in claim.open:
        if allowed := next((each for each in claim.allowed(case) if _holds(claim, each)), None):
            holding.append(allowed)
            if not is_open:  # else the review needs all the meanings under which it holds
                break
        else:
            failing.append(case)
    if not holding:
        return None
    case = holding[0]
    known.long_sums |= bool({"long", "summed"} & set(case.choices.values()))
    whichever = is_open and not failing and case == claim.plainest
    outcome = judged(claim.link, replace(case, note="") if whichever else case, claim.judge(case))
    _point_out_hatted_x(outcome, claim)
    if is_open and failing:
        failing = list(map(claim.to_refute, failing))
        weight = doubt.weight if (doubt := heaviest(claim, failing[0])) else 0
        outcome.rivalry = Rivalry(claim.link, holding, failing, weight, known.section.headings)
    return outcome


def _holds(claim: Claim, case: Case) -> bool:
    # The plainest case is judged in full: most are true, and the rest need that verdict anyway.
    if case == claim.plainest and not claim.known.unknowns(case.relation.difference):
        return claim.plain_judgement.verdict == Verdict.PROVED
    return case.holds()


def _point_out_hatted_x(outcome: Outcome, claim: Claim) -> None:
    """A step may hold whatever x̂ is. Then it has no counterexample, but x̄ was surely meant."""
    mended, count = _HAT_ON_X.subn(r"\\bar", claim.link.latex)
    if count and HATTED_X not in claim.known.names.lexicon.symbols and outcome.is_decided:
        note = "x̂ is defined nowhere; the step holds for any value of it, but x̄ may be meant"
        step = replace(outcome.step, verdict=Verdict.UNDECIDED, note=note, repair=lambda: mended)
        outcome.step = step


def in_the_case_supposed(claim: Claim) -> Outcome | None:
    """The step as it holds in a special case that the text has set up, if it does."""
    known = claim.known
    if claim.relation in known.suppositions:
        return None
    for case in _holding(claim, excuses.supposed):
        if claim.is_reversed:  # it can hold only where its sides are equal, which is not its point
            return None
        if _hides_a_slip(claim, case):
            reason = "it holds only where a name in its result is 0"
            outcome = undecided(claim.link, case, reason)
            outcome.step.repair = claim.mender
            return outcome
        outcome = judged(claim.link, case.but("in the case supposed"))
        # Suppositions may contradict each other, and then they prove anything.
        hypotheses = case.scope.context.hypotheses
        if outcome.step.verdict == Verdict.PROVED or len(hypotheses) < 2:
            for each in filter(known.suppositions.__contains__, hypotheses):  # still in use
                known.suppose(each, lasting=known.suppositions[each] == inf)
            return outcome
    return None


def _hides_a_slip(claim: Claim, case: Case) -> bool:
    """With x̄ = 0 any multiple of x̄ is right, but a result that keeps x̄ is meant in general."""
    zeros = {h.left for h in case.scope.context.hypotheses if (h.sign, h.right) == ("=", ZERO)}
    kept = any(isinstance(node, Sym) and node in zeros for node in walk(claim.relation.right))
    return kept and bool(claim.mender())


def unproved(claim: Claim, *doubts: Doubt) -> Outcome:
    """The verdict on a step that `proved` found no proof of."""
    link, cases = claim.link, list(map(claim.to_refute, claim.open))
    if excused := in_the_case_supposed(claim) or _excused(claim, cases[0]):
        return excused
    doubt = heaviest(claim, cases[0], *doubts)
    if doubt and doubt.weight == FIRM:
        return undecided(link, cases[0], doubt.reason)
    if unsure := _not_shown_false(claim, cases, doubt):
        return unsure
    if not claim.is_bridged:
        if doubt and not (doubt.weight == SLIGHT and claim.mender()):
            outcome = undecided(link, cases[0], doubt.reason)
            return replace(outcome, is_suspect=doubt.weight == SLIGHT)
        if (special := _well_known_case(claim)) and not claim.mender():
            reason = f"it holds only {special.note}, which may be the case meant"
            return undecided(link, cases[0], reason)
    outcome = judged(link, _explained(claim, cases[0]))
    outcome.step.repair = claim.mender
    return outcome


def _not_shown_false(claim: Claim, cases: list[Case], doubt: Doubt | None) -> Outcome | None:
    """The step as undecided, if one of its readings has no counterexample."""
    for case in cases:
        judgement = claim.judge(_weakened(case))
        if judgement.verdict == Verdict.PROVED:
            return undecided(claim.link, cases[0], "it fails only where its two sides are equal")
        if "divides by zero" in judgement.note:  # as by Σ(xᵢ − x̄), which has lost its square
            outcome = undecided(claim.link, cases[0], judgement.note)
            outcome.step.repair = claim.mender
            return outcome
        if judgement.verdict != Verdict.REFUTED:
            return undecided(claim.link, cases[0], doubt.reason if doubt else judgement.note)
    return None


def _well_known_case(claim: Claim) -> Case | None:
    link = claim.link
    if link.first and link.is_alone and link.is_equation:
        if not has(claim.relation.difference, Sum):
            return next(_holding(claim, excuses.well_known), None)
    return None


def _excused(claim: Claim, written: Case) -> Outcome | None:
    """The step as it holds under another model or by an abuse of notation."""
    if claim.is_bridged:  # its neighbours hold as they are read, so this is their setting too
        return None
    known = claim.known
    for case in _holding(claim, excuses.elsewhere, excuses.loosely):
        is_meant = known.section.announced or cues.RIVAL in known.cues
        if case.note == f"for {USUAL.name}" and not is_meant:
            known.adopt(USUAL)  # the other model was only mentioned in passing
            return judged(claim.link, case)
        return undecided(claim.link, written, f"it holds only {case.note}")
    return None


def _holding(claim: Claim, *kinds: Callable[[Claim, Case], Iterator[Case]]) -> Iterator[Case]:
    forms = claim.likely_forms()
    return (case for kind in kinds for form in forms for case in kind(claim, form) if case.holds())


def _weakened(case: Case) -> Case:
    """Authors write < where equality is possible but of no interest."""
    sign = {"<": "<=", ">": ">="}.get(case.relation.sign, case.relation.sign)
    return replace(case, relation=replace(case.relation, sign=sign))


def _explained(claim: Claim, case: Case) -> Case:
    if case.role == "condition":
        case = case.but("it fails at the solution")
    elif (condition := claim.as_condition(case)) and condition.holds():
        case = case.but("it is true of the estimates, not of the parameters")
    return case.but("it fails under every other reading too") if len(claim.open) > 1 else case
