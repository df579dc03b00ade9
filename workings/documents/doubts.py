"""Reasons not to call a step false although it fails as it was read."""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from derivations import model
from derivations.latex.parser import Reading
from derivations.printing import to_text
from derivations.tree import (
    ZERO,
    Call,
    Derivative,
    Expr,
    Index,
    Mean,
    Moment,
    Num,
    Relation,
    Sum,
    Sym,
    walk,
)
from workings.documents.knowledge import Knowledge
from workings.documents.links import Case, Link, bare_names, has, names_in
from workings.documents.prose import CONCLUDES, INEXACT, QUIZ, REVERSED, SIGNED


class Weight(IntEnum):
    """What it takes to refute a step in spite of a doubt."""

    SLIGHT = 1  # a one-token repair is proved, or as for STRONG
    STRONG = 2  # the sides before and after the faulty one are equal
    FIRM = 3  # nothing will do


class Doubt(NamedTuple):
    weight: Weight
    reason: str


_SAMPLE_MOMENT = re.compile(r"\\mathrm\{(?:Var|Cov|Cor|sd)\}\((?:[xy],?)+\)")
_LETTER = re.compile(r"(?:[a-zA-Z]|\\[a-z]+)(?:#\d+)?")
_ESTIMATE = re.compile(r"hat|(?<![a-zA-Z])b(?![a-zA-Z])")
_PLAIN_LETTERS = {"x", "y", r"\hat{y}", "correlation", "r_squared", "slope_t", "f_statistic"}
_CONSTANTS = (r"\mathrm{const}", r"\mathrm{constant}", "C")
_MISTYPED = r"\hat{x}"  # x has no estimate, so the hat is a slip for a bar or for nothing
_PARAMETERS = {"beta_0", "beta_1", "sigma"}


def mistyped(latex: str, known: Knowledge) -> str:
    """The formula with a bar on x in the place of a hat that has no meaning; "" if it has none."""
    if _MISTYPED in known.names.lexicon.symbols:
        return ""
    mended = re.sub(r"\\(?:wide)?hat(?=\s*(?:\{\s*[xX]\s*\}|[xX])(?!\s*_))", r"\\bar", latex)
    return mended if mended != latex else ""


def is_lemma(relation: Relation, known: Knowledge) -> bool:
    """Whether it takes moments of variables that the model does not describe, as in Var(aX + b)."""
    context = known.scope.context
    for node in walk(relation.difference):
        for arg in node.args if isinstance(node, Moment) else ():
            names = {name.name for name in walk(arg) if isinstance(name, Sym) and not name.indices}
            fitted = context.reach(arg) & {*model.ESTIMATORS, r"\hat{y}"}
            if "x" in names and not (fitted or names & _PARAMETERS or model.x in walk(arg)):
                return True
            capitals = (name for name in known.unknowns(arg) if name.name[0].isupper())
            if not context.is_random(arg) and any(isinstance(each, Sym) for each in capitals):
                return True
    return False


def doubts_about(link: Link, case: Case, reading: Reading, known: Knowledge) -> Iterator[Doubt]:
    yield from _names(link, case, known)
    for reason in reading.doubts:
        yield Doubt(Weight.SLIGHT if "how Var" in reason else Weight.FIRM, reason)
    written = reading.relations[0].difference
    if bare_names(written, case.scope) and names_in(written) <= _PLAIN_LETTERS:
        if not has(written, Sum | Mean | Moment):  # x² + y² = r²
            yield Doubt(Weight.STRONG, "its letters may have nothing to do with regression")
    yield from _moments(link, case, reading)
    yield from _setting(case, known)
    yield from _wording(link, case, known)


def _names(link: Link, case: Case, known: Knowledge) -> Iterator[Doubt]:
    scope, relation = case.scope, case.relation
    left, right = (
        {name.name: name for name in known.unknowns(side, scope)}
        for side in (relation.left, relation.right)
    )
    bare = bare_names(relation.difference, scope)
    # Weights that the estimators or the errors' variances are made of are arbitrary.
    in_model = model.slope * (scope.context.error_variance or model.sigma)
    fitted_with = {name.name for name in known.unknowns(in_model, scope)} & known.variables
    constrained = {n.name for each in known.suppositions for n in known.unknowns(each.difference)}
    for spelled, name in sorted((left | right).items()):
        if name in bare or name == Sym("x"):
            continue
        reason = f"the meaning of {to_text(name, scope.notation)} is not given in a formula"
        shared = spelled in left and spelled in right
        if spelled == _MISTYPED:
            yield Doubt(Weight.SLIGHT, reason)
        elif spelled in fitted_with or (spelled in _CONSTANTS and link.derivatives(relation)):
            continue
        elif case.role == "condition":
            yield Doubt(Weight.FIRM, reason)
        elif spelled in known.variables and (shared or link.derivatives(relation)):
            if known.section.solving and not link.derivatives(relation):
                yield Doubt(Weight.SLIGHT, reason)
        elif not shared or isinstance(name, Call):
            yield Doubt(Weight.FIRM, reason)
        else:
            # A sequence may have properties that only the prose gives, unless formulas give some.
            is_loose = name.indices and spelled not in constrained
            yield Doubt(Weight.STRONG if is_loose else Weight.SLIGHT, reason)
    for node in walk(relation.difference):
        if isinstance(node, Sym) and node.name in known.explained:
            if not known.is_local(known.defined.get(node.name)):
                shown = to_text(node, scope.notation)
                yield Doubt(Weight.STRONG, f"the text gives {shown} a meaning of its own")
        elif isinstance(node, Sym) and not node.indices and _LETTER.fullmatch(node.name):
            if (place := known.defined.get(node.name)) and not known.is_local(place):
                shown = to_text(node, scope.notation)
                yield Doubt(
                    Weight.SLIGHT, f"{shown} may no longer mean what it did at line {place.line}"
                )
    if any(map(_is_numbered, _outside_sums(relation.difference))):
        yield Doubt(Weight.STRONG, "x₁ and x₂ may be two predictors, or all of a small sample")


def _outside_sums(node: Expr) -> list[Expr]:
    inside = {part for total in walk(node) if isinstance(total, Sum) for part in walk(total)}
    return [part for part in walk(node) if part not in inside]


def _is_numbered(node: Expr) -> bool:
    indices = node.indices if isinstance(node, Sym) else ()
    return any(isinstance(index, Num) or index == model.n for index in indices)


def _moments(link: Link, case: Case, reading: Reading) -> Iterator[Doubt]:
    context, relation = case.scope.context, case.relation
    moments = [node for node in context.nodes(relation.difference) if isinstance(node, Moment)]
    if any(map(_SAMPLE_MOMENT.fullmatch, reading.spellings)):
        if moments or context.reach(relation.difference) & _PARAMETERS:
            yield Doubt(Weight.FIRM, "its variances may be the population's or the sample's")
    for arg in (arg for moment in moments for arg in moment.args):
        if not context.is_random(arg) and "x[]" in context.reach(arg):
            if not context.reach(arg) & _PARAMETERS or arg == model.x:
                weight = Weight.STRONG if context.reach(arg) & {"sxx"} else Weight.FIRM
                yield Doubt(weight, "x may be random here, and the model holds it fixed")
    for side, other in ((relation.left, relation.right), (relation.right, relation.left)):
        direct = [node for node in walk(side) if isinstance(node, Moment)]
        if direct and not context.is_random(side) and context.is_random(other):
            terms = any(isinstance(a, Sym) and a.indices[:1] and isinstance(a.indices[0], Index)
                        for moment in direct for a in moment.args)  # fmt: skip
            if link.first and (terms or link.prose.estimates or relation.left == model.mse):
                yield Doubt(Weight.FIRM, "a moment and its estimate seem to share a name")
    dropped = "pi" in context.reach(relation.left) - context.reach(relation.right)
    if dropped and not any(isinstance(node, Derivative) for node in walk(relation.difference)):
        yield Doubt(Weight.STRONG, "a constant of the likelihood seems to be left out")


def _setting(case: Case, known: Knowledge) -> Iterator[Doubt]:
    section = known.section
    if section.subject:
        simple = names_the_predictor(case.relation)
        yield Doubt(Weight.SLIGHT if simple else Weight.FIRM, f"it is about {section.subject}")
    elif section.unusual:
        yield Doubt(Weight.SLIGHT, section.unusual)


def names_the_predictor(relation: Relation) -> bool:
    """Whether it is written with the one x of simple regression."""
    names = (node for node in walk(relation.difference) if isinstance(node, Sym))
    return any(name == model.x or name.name in ("mean_x", "sxx", "sxy") for name in names)


def _wording(link: Link, case: Case, known: Knowledge) -> Iterator[Doubt]:
    statement, words = link.statement, link.prose
    alone = link.is_alone
    if words.denies and (alone or not statement.formula.display):
        yield Doubt(Weight.STRONG, "the text seems to deny it")
    if alone and QUIZ in known.cues:
        yield Doubt(Weight.STRONG, "it may be put as a question")
    if link.first and words.says(INEXACT):
        yield Doubt(Weight.FIRM, "the text seems not to mean it exactly")
    if statement.evaluated and not _ESTIMATE.search(statement.evaluated):
        yield Doubt(Weight.FIRM, "it is taken at a particular value")
    if words.hedges and link.first:
        in_clause = alone and not statement.formula.display and "$" in words.lead + words.trail
        weight = Weight.STRONG if in_clause else Weight.SLIGHT
        yield Doubt(weight, "the text may limit it to a special case")
    if alone and words.says(SIGNED) and r"\sqrt" in link.latex:
        yield Doubt(Weight.STRONG, "the text may give the root its sign")
    if alone and words.says(REVERSED):
        yield Doubt(Weight.STRONG, "x and y may have changed places")
    is_drawn = case.relation.sign == "=" and CONCLUDES.search(words.lead)
    if alone and not statement.formula.display and not is_drawn:
        weight = Weight.SLIGHT if case.relation.sign == "=" else Weight.STRONG
        yield Doubt(weight, "in a sentence it may describe a special case")
    if case.relation.sign != "=" and not any(sign.text == "=" for sign in statement.signs):
        has_error = case.scope.context.reach(case.relation.difference) & {
            "slope_se",
            "intercept_se",
            "residual_sd",
        }
        is_threshold = case.relation.sign in "<>" and isinstance(case.relation.left, Sym)
        weight = Weight.FIRM if has_error or is_threshold else Weight.SLIGHT
        yield Doubt(weight, "it may be a rule or an event")
    if case.relation.left == ZERO and not link.first and link.following not in ("", "0"):
        yield Doubt(Weight.SLIGHT, "its equals sign may stand for “therefore”")
    if statement.continues and link.sign is statement.signs[0]:
        if statement.formula.before.strip() or case.relation.left == ZERO:
            weight = Weight.STRONG if case.relation.left == ZERO else Weight.SLIGHT
            yield Doubt(weight, "it is not certain which formula it carries on")
