"""Reasons not to call a step false although it fails as it was read.

To add one, yield it from a function in `_KINDS`, with the evidence that should overrule it.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from enum import IntEnum
from typing import NamedTuple

from derivations import model
from derivations.printing import to_text
from derivations.tree import (
    ONE,
    ZERO,
    Call,
    Derivative,
    Expr,
    Index,
    Mean,
    Moment,
    Num,
    Point,
    Pow,
    Relation,
    Sum,
    Sym,
    number,
    walk,
)
from workings.documents.judging.cases import Case
from workings.documents.judging.claims import Claim
from workings.documents.judging.moments import moments_in
from workings.documents.knowledge.models import KINDS_OF_DATA, KNOWN_SIGNS
from workings.documents.knowledge.names import (
    BARE_X,
    PARAMETERS,
    bare_names,
    has,
    in_i,
    names_in,
    names_the_predictor,
)
from workings.documents.knowledge.state import Knowledge
from workings.documents.statements import cues


class Weight(IntEnum):
    """What it takes to refute a step in spite of a doubt."""

    SLIGHT = 1  # a change of one token is proved, or as for STRONG
    STRONG = 2  # the chain is right without the faulty side
    FIRM = 3  # nothing will do


SLIGHT, STRONG, FIRM = Weight


class Doubt(NamedTuple):
    weight: Weight
    reason: str


HATTED_X = r"\hat{x}"  # x has no estimate, so the hat is a slip for a bar or for nothing
_SAMPLE_MOMENT = re.compile(r"\\mathrm\{(?:Var|Cov|Cor|sd)\}\((?:[xy],?)+\)")
_ACCENT = re.compile(r"\\(?:hat|bar)\{([^{}]*)\}")
_LETTER = re.compile(r"(?:[a-zA-Z]|\\[a-z]+)(?:#\d+)?")
_PLAIN_LETTERS = {"x", "y", r"\hat{y}", "correlation", "r_squared", "slope_t", "f_statistic"}
_CONSTANTS = (r"\mathrm{const}", r"\mathrm{constant}", "C")
_STANDARD_ERRORS = {"slope_se", "intercept_se", "residual_sd"}


def heaviest(claim: Claim, case: Case, *more: Doubt) -> Doubt | None:
    case = case.substituted({each.left: each.right for each in case.scope.context.hypotheses})
    found = (doubt for kind in _KINDS for doubt in kind(claim, case))
    return max((*more, *found), key=lambda doubt: doubt.weight, default=None)


def _unknown_names(claim: Claim, case: Case) -> Iterator[Doubt]:
    """A name with no formula may have any property that the prose gives it."""
    known, scope, relation = claim.known, case.scope, case.relation
    left, right = (
        {name.name: name for name in known.unknowns(side, scope)}
        for side in (relation.left, relation.right)
    )
    bare = bare_names(relation.difference, scope) | {BARE_X}
    # Weights that the estimators or the errors' variances are made of are arbitrary.
    in_model = model.slope * (scope.context.error_variance or model.sigma)
    arbitrary = {name.name for name in known.unknowns(in_model, scope)} & known.variables
    arbitrary.update(_CONSTANTS if claim.derivatives else ())
    for spelled, name in sorted((left | right).items()):
        if name not in bare and spelled not in arbitrary:
            weight = _weight_of_unknown(claim, case, name, spelled in left and spelled in right)
            if weight:
                shown = to_text(name, scope.notation)
                yield Doubt(weight, f"the meaning of {shown} is not given in a formula")
    for reason in claim.reading.doubts:
        yield Doubt(SLIGHT if "how Var" in reason else FIRM, reason)


def _weight_of_unknown(
    claim: Claim, case: Case, name: Sym | Call, on_both_sides: bool
) -> Weight | None:
    known = claim.known
    twins = {_ACCENT.sub(r"\1", each) for each in known.defined}
    if name.name == HATTED_X or (_ACCENT.sub(r"\1", name.name) in twins and not on_both_sides):
        return SLIGHT  # a hat or bar may be lost, as in β for the β̂ of the line before
    if case.role == "condition":
        return FIRM
    if claim.is_reversed and not claim.link.is_alone:
        return SLIGHT
    if name.name in known.variables and (on_both_sides or claim.derivatives):
        return SLIGHT if known.section.solving and not claim.derivatives else None
    if not on_both_sides or isinstance(name, Call):
        return FIRM
    return STRONG if _is_undescribed(name, known) and not claim.is_anchored else SLIGHT


def _is_undescribed(name: Sym | Call, known: Knowledge) -> bool:
    """A sequence may have properties that only the prose gives, unless formulas give some."""
    constrained = (each.name for s in known.suppositions for each in known.unknowns(s.difference))
    is_sequence = isinstance(name, Sym) and bool(name.indices)
    return is_sequence and name.name not in (*constrained, *known.variables)


def _unstated_properties(claim: Claim, case: Case) -> Iterator[Doubt]:
    """Some properties that are often given in words change one token, just as a slip does."""
    # An author who knows the value of a sum does not go on writing it.
    kept = {node for node in walk(case.relation.right) if isinstance(node, Sum)}
    for fact in _common_properties(claim, case):
        if fact.left not in kept and case.assuming(fact).holds():
            shown = to_text(fact, case.scope.notation)
            yield Doubt(STRONG, f"it holds if {shown}, which the text may mean")
            return


def _common_properties(claim: Claim, case: Case) -> Iterator[Relation]:
    """Those of dummies, signs, weights, contrasts, instruments and projections."""
    known = claim.known
    names = sorted(known.strangers(case.relation.difference), key=repr)
    terms = [in_i(name, case.scope) for name in names if _is_undescribed(name, known)]
    for term in terms:
        yield from (Relation(Sum(term), "=", total) for total in (ZERO, ONE, model.n))
        yield from (Relation(Sum(term * other), "=", ZERO) for other in (model.x, model.residual))
    if known.section.subject:
        terms += [model.x, model.y, *(name for name in names if name.name[0].isupper())]
    for term in terms:
        yield from (Relation(term**2, "=", square) for square in (term, ONE))


def _reused_names(claim: Claim, case: Case) -> Iterator[Doubt]:
    """A name that has a meaning may have been given another."""
    known, difference = claim.known, case.relation.difference
    for name in known.unsure_in(difference, case.scope):
        yield Doubt(STRONG, f"the text gives {to_text(name, case.scope.notation)} another meaning")
    for name in (node for node in walk(difference) if isinstance(node, Sym)):
        if known.is_local(name.name):
            continue
        if name.name in known.presumed:
            shown = to_text(name, case.scope.notation)
            yield Doubt(SLIGHT, f"the meaning of {shown} is only presumed from its spelling")
        elif name.name in known.defined and not name.indices and _LETTER.fullmatch(name.name):
            shown, line = to_text(name, case.scope.notation), known.defined[name.name].line
            yield Doubt(SLIGHT, f"{shown} may no longer mean what it did at line {line}")


def _stray_letters(claim: Claim, case: Case) -> Iterator[Doubt]:
    """An x or a y need not be the data."""
    difference = case.relation.difference
    summed = {part for total in walk(difference) if isinstance(total, Sum) for part in walk(total)}
    terms = (node for node in walk(difference) if isinstance(node, Sym) and node not in summed)
    if any(_is_number(index) for term in terms for index in term.indices):
        weight = SLIGHT if has(difference, Moment) else STRONG
        yield Doubt(weight, "x₁ and x₂ may be two predictors, or all of a small sample")
    written = claim.relation.difference
    if bare_names(written, case.scope) and names_in(written) <= _PLAIN_LETTERS:
        if not has(written, Sum | Mean | Moment):  # x² + y² = r²
            yield Doubt(STRONG, "its letters may have nothing to do with regression")


def _is_number(index: Expr) -> bool:
    return isinstance(index, Num) or index == model.n


def _moments(claim: Claim, case: Case) -> Iterator[Doubt]:
    """E and Var may be taken over something other than the errors."""
    context, relation = case.scope.context, case.relation
    moments = [node for node in context.nodes(relation.difference) if isinstance(node, Moment)]
    if any(map(_SAMPLE_MOMENT.fullmatch, claim.reading.spellings)):
        if moments or context.reach(relation.difference) & PARAMETERS:
            yield Doubt(FIRM, "its variances may be the population's or the sample's")
    for arg in (arg for moment in moments for arg in moment.args):
        reach = context.reach(arg)
        if not context.is_random(arg) and "x[]" in reach and not reach & PARAMETERS:
            weight = STRONG if "sxx" in reach else FIRM
            yield Doubt(weight, "x may be random here, and the model holds it fixed")


def _estimated_moments(claim: Claim, case: Case) -> Iterator[Doubt]:
    """A moment that is set equal to a statistic may be the sample's, or its estimate."""
    link, relation, is_random = claim.link, case.relation, case.scope.context.is_random
    for side, other in ((relation.left, relation.right), (relation.right, relation.left)):
        is_statistic = is_random(other) and "sigma" not in names_in(other)
        if link.first and has(side, Moment) and is_statistic and not is_random(side):
            of_terms = any(_is_term(arg) for each in moments_in(side) for arg in each.args)
            if of_terms or relation.left == model.mse or link.prose.says(cues.ESTIMATES):
                yield Doubt(FIRM, "a moment and its estimate seem to share a name")


def _is_term(node: Expr) -> bool:
    return isinstance(node, Sym) and any(isinstance(index, Index) for index in node.indices)


def _setting(claim: Claim, case: Case) -> Iterator[Doubt]:
    section, relation, reach = claim.known.section, case.relation, case.scope.context.reach
    if section.subject:
        weight = SLIGHT if names_the_predictor(relation) or claim.is_anchored else STRONG
        yield Doubt(weight, f"it is about {section.subject}")
    elif section.unusual:
        is_curve = claim.link.is_alone and bare_names(claim.relation.difference, case.scope)
        weight = STRONG if is_curve and not has(relation.difference, Sum | Mean) else SLIGHT
        yield Doubt(weight, section.unusual)
    if relation.left in (model.intercept, model.slope) and has(relation.right, Point):
        yield Doubt(STRONG, "the line may be forced through that point")
    if "pi" in reach(relation.left) - reach(relation.right):
        if not has(relation.difference, Derivative):
            yield Doubt(STRONG, "a constant of the likelihood seems to be left out")


def _wording(claim: Claim, case: Case) -> Iterator[Doubt]:
    """The sentence may say that a statement is not meant as an identity."""
    link, words = claim.link, claim.link.prose
    if words.says(cues.DENIES) and (link.is_alone or link.is_inline):
        yield Doubt(STRONG, "the text seems to deny it")
    if words.says(cues.INEXACT):
        yield Doubt(FIRM if link.first else STRONG, "the text seems not to mean it exactly")
    if not link.first:
        return
    if words.says(cues.HEDGES):
        in_clause = link.is_alone and link.is_inline and "$" in words.lead + words.trail
        yield Doubt(STRONG if in_clause else SLIGHT, "the text may limit it to a special case")
    if words.says(cues.CHANGED_DATA):
        yield Doubt(STRONG, "the text seems to change the data")
    # No list of phrases is complete. So any words at all may set up a formula that is far from
    # the usual one, while a slip is nearly always one token from it.
    if _states_a_result(claim) and not words.is_plain:
        is_set_up = (words.sets_a_scene and _varies_a_result(claim)) or _has_a_count(claim)
        weight = STRONG if is_set_up else SLIGHT
        yield Doubt(weight, "it is false as it stands, but the text may mean another setting")


def _has_a_count(claim: Claim) -> bool:
    """Whether its odd token is a number that the text gives, as in "each run is done twice"."""
    counts = {number(k) for k, cue in cues.COUNTS.items() if cue.search(claim.link.prose.passage)}
    if not counts or not (mended := claim.mender()):
        return False
    written, meant = (
        Counter(node for node in walk(each.right) if node in counts)
        - Counter(node.exponent for node in walk(each.right) if isinstance(node, Pow))
        for each in (claim.relation, claim.known.scope.relation(mended))
    )
    return bool(written - meant)


def _varies_a_result(claim: Claim) -> bool:
    """Whether it is one token from a formula that the author has already given rightly."""
    mended = claim.mender()
    return mended is not None and claim.known.scope.relation(mended) in claim.known.results


def _lone_statement(claim: Claim, case: Case) -> Iterator[Doubt]:
    """One relation by itself is less surely asserted than a step of a calculation."""
    link, words = claim.link, claim.link.prose
    if not link.is_alone or not link.first:
        return
    if cues.QUIZ in claim.known.cues:
        yield Doubt(STRONG, "it may be put as a question")
    if words.says(cues.SIGNED) and r"\sqrt" in link.latex:
        yield Doubt(STRONG, "the text may give the root its sign")
    if link.is_inline and not (link.is_equation and cues.CONCLUDES.search(words.lead)):
        weight = SLIGHT if link.is_equation else STRONG
        yield Doubt(weight, "in a sentence it may describe a special case")


def _states_a_result(claim: Claim) -> bool:
    """Whether it gives a formula for a quantity, or an equation that the fit satisfies."""
    left, right = claim.relation.left, claim.relation.right
    if isinstance(left, Sym | Moment) and not has(right, Moment):
        return left not in walk(right)
    is_normal_equation = has(left - right, Sum) and names_in(left - right) & model.ESTIMATORS
    return claim.link.is_alone and not claim.derivatives and bool(is_normal_equation)


def _signs(claim: Claim, case: Case) -> Iterator[Doubt]:
    """A step that holds for some data may rest on a sign or a range that the text has fixed."""
    known, difference = claim.known, case.relation.difference
    has_own_letters = claim.has_strangers or not names_in(difference).isdisjoint(known.defined)
    if claim.link.is_inequality:
        is_open = not claim.is_reversed and (has_own_letters or _holds_for_such_data(case, known))
    else:
        may_be_signed = known.signs_fixed or bool(known.section.subject)
        is_open = has_own_letters and may_be_signed and _drops_bars(case)
    if is_open:
        yield Doubt(STRONG, "it may rest on the signs or ranges that the text gives its letters")


def _holds_for_such_data(case: Case, known: Knowledge) -> bool:
    """Whether no counterexample is found among data of a kind that the text has spoken of."""
    kinds = [each for cue in known.cues for each in KINDS_OF_DATA.get(cue, ())]
    kinds += KNOWN_SIGNS if known.signs_fixed else []
    return any(not case.assuming(*each).judge().counterexample for each in kinds)


def _drops_bars(case: Case) -> bool:
    """Whether its sides are equal for some signs and opposite for others, as √c² and c are."""
    opposite = replace(case, relation=replace(case.relation, right=-case.relation.right))
    return case.rewritten(lambda side: side**2).holds() and not opposite.holds()


def _layout(claim: Claim, case: Case) -> Iterator[Doubt]:
    """Its sign may not join the two sides that it was taken to join."""
    link, statement, relation = claim.link, claim.link.statement, case.relation
    if not any(sign.text in ("=", ":=") for sign in statement.signs):
        has_error = case.scope.context.reach(relation.difference) & _STANDARD_ERRORS
        is_threshold = relation.sign in ("<", ">") and isinstance(relation.left, Sym)
        yield Doubt(FIRM if has_error or is_threshold else SLIGHT, "it may be a rule or an event")
    if relation.left == ZERO and not link.first and link.following not in ("", "0"):
        yield Doubt(SLIGHT, "its equals sign may stand for “therefore”")
    if statement.continues and link.sign is statement.signs[0]:
        if statement.formula.before.strip() or relation.left == ZERO:
            weight = STRONG if relation.left == ZERO else SLIGHT
            yield Doubt(weight, "it is not certain which formula it carries on")


_KINDS = (
    _unknown_names,
    _unstated_properties,
    _reused_names,
    _stray_letters,
    _moments,
    _estimated_moments,
    _setting,
    _wording,
    _lone_statement,
    _signs,
    _layout,
)
