"""Printed arithmetic, and whether a result that is off is a slip or is meant."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace
from functools import partial

from derivations.errors import UnreadableError, WorkingsError
from derivations.scope import Scope
from derivations.tree import Func
from workings.checking import slips
from workings.checking.arithmetic import (
    Values,
    as_approximation,
    is_arithmetic,
    is_cut_short,
    judge_arithmetic,
    lone_number,
    misprint,
    ratio,
)
from workings.checking.repairs import repair
from workings.checking.report import Verdict
from workings.documents.judging.cases import Case
from workings.documents.judging.edits import edits_of
from workings.documents.judging.outcomes import Outcome, judged
from workings.documents.statements import cues
from workings.documents.statements.links import Link

MAX_EDITED = 400  # characters of a side in which a slip is looked for
_SPACE = r"(?:\s|~|\\[,;: ])*"
_WITH_UNIT = re.compile(
    rf"(?:\\\$|£|€|\\pounds)?(?P<number>[-\d.\s]*\d){_SPACE}(?P<unit>\\?%"
    r"|\^\{?\\circ.*|(?:\\mu\s*)?\\(?:text|textrm|mathrm|mbox|si|unit)\s*\{"
    r"(?!\s*(?:[eE]\b|[A-Z]{2}|Var|Cov|s[ed]\b))[^+]*)?"  # not an exponent, nor a name such as MSE
)
_PER_CENT = re.compile(r"\s*(?:\\?%|per ?cent)")
_TEN_APART = re.compile(r"\b(?:[cmd]m|d[lL]|(?:centi|milli)met|decade)")  # as cm and mm are
# Not a factor or a minus on the whole, which other data or other units would bring too.
_SLIPS = (
    slips.flip_sign,
    slips.change_power,
    slips.change_size,
    slips.restore_operator,
    slips.move_bracket,
    slips.turn_fraction,
    slips.drop_term,
)


def arithmetic(link: Link, case: Case, values: Values | None = None, note: str = "") -> Outcome:
    judgement = judge_arithmetic(case.relation, values)
    if link.sign.text == "≈":
        judgement = as_approximation(case.relation, judgement)
    if judgement.verdict == Verdict.REFUTED and (excuse := _excuse(link, case, values)):
        judgement = replace(judgement, verdict=Verdict.UNDECIDED, note=excuse)
    outcome = judged(link, case.but(note, role="arithmetic"), judgement)
    if outcome.is_refuted:
        outcome.step.repair = partial(repair, link.exact_latex, case.scope, values)
    else:
        outcome.step.counterexample = None
    return Outcome(outcome.step)  # the review of names and definitions has no use for its case


def with_unit(link: Link, scope: Scope) -> Outcome | None:
    """Arithmetic whose result has a unit or is a percentage, if the step is that."""
    result = _WITH_UNIT.fullmatch(link.right)
    if not result or not (link.is_equation or link.sign.text == "≈"):
        return None
    unit = result["unit"] or (link.prose.trail if not link.following else "")
    is_per_cent = bool(_PER_CENT.match(unit))
    if result["number"] == link.right and not is_per_cent:
        return None
    prose = replace(link.prose, unit=unit or link.right)
    bare = replace(link, right=result["number"], prose=prose)
    with suppress(UnreadableError):
        relation = scope.relation(bare.exact_latex)
        if not is_arithmetic(relation) or (lone_number(relation.left) and not is_per_cent):
            return None
        if is_per_cent and abs(ratio(relation)) < 0.1:  # the left side is a proportion
            bare = replace(bare, left=rf"100 \times ({link.left})")
        step = arithmetic(bare, Case(scope.relation(bare.exact_latex), scope)).step
        right = step.suggestion and step.suggestion.rpartition("= ")[2]
        mended = right and f"{link.left} = {link.right.replace(bare.right, right, 1)}"
        return Outcome(replace(step, latex=link.latex, repair=lambda: mended))
    return None


def _excuse(link: Link, case: Case, values: Values | None) -> str:
    """Why arithmetic that is false as printed may be just what the author means."""
    words, relation = link.prose, case.relation
    if words.says(cues.DENIES):
        return "the text denies it"
    if is_cut_short(relation, values):
        return "its last digit is cut short, not rounded"
    slip, left = misprint(relation, values), relation.left
    if slip == "sign" and isinstance(left, Func) and left.name == "sqrt":
        return "it may be the negative root"
    if lone_number(relation.right) and (words.unit or words.says(cues.UNITS)):
        is_scaled = slip == "point" and (_TEN_APART.search(words.unit) or words.says(_TEN_APART))
        # Few changes of unit have a factor so near to 1.
        is_near = link.is_equation and abs(ratio(relation, values) - 1) < 0.3
        if is_scaled or not (slip or is_near or formula_used(link, case, values)):
            return "it is false as it stands, but its units may have been changed"
    return ""


def formula_used(link: Link, case: Case, values: Values | None) -> str | None:
    """The left side with one token changed, if that is what gives the right side."""
    if len(link.left) > MAX_EDITED:
        return None
    scope = case.scope.settle(case.choices)
    for text in edits_of(link.left, scope, _SLIPS):
        with suppress(WorkingsError):
            relation = replace(case.relation, left=scope.expression(text))
            # Two-digit operands allow so much that some edit would fit by chance.
            if is_arithmetic(relation, values) and abs(ratio(relation, values) - 1) < 0.01:
                if judge_arithmetic(relation, values).verdict != Verdict.REFUTED:
                    return text
    return None
