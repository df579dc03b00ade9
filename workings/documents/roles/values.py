"""Printed numbers: arithmetic, values of names, and values that the data can confirm."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from derivations import model
from derivations.errors import WorkingsError
from derivations.tree import (
    ONE,
    ZERO,
    Derivative,
    Div,
    Expr,
    Moment,
    Mul,
    Neg,
    Num,
    Pow,
    Relation,
    Sum,
    Sym,
    children,
    free_indices,
    map_children,
    walk,
)
from numeric.summands import NotFromSums
from workings.checking.arithmetic import Values, is_arithmetic, is_numeric, lone_number, misprint
from workings.checking.report import Verdict
from workings.documents.judging.cases import Case
from workings.documents.judging.claims import Claim
from workings.documents.judging.outcomes import Outcome, noted
from workings.documents.knowledge.lines import signed_terms
from workings.documents.knowledge.models import USUAL
from workings.documents.knowledge.names import COEFFICIENTS, PARAMETERS, has, in_i, names_in
from workings.documents.knowledge.state import Knowledge
from workings.documents.roles.calculations import arithmetic, formula_used
from workings.documents.statements import cues
from workings.documents.statements.links import Link

if TYPE_CHECKING:
    from workings.fitting import Fit

LARGEST_COEFFICIENT = 4  # a larger number in a formula comes from data
_EXAMPLE_LETTERS = {"x", *model.ESTIMATORS, *COEFFICIENTS, "sigma", "ss_residual"}


def printed_numbers(side: Expr) -> set[Fraction]:
    """The numbers in it that algebra would not have put there."""
    values = (node.value for node in walk(side) if isinstance(node, Num))
    return {v for v in values if v > LARGEST_COEFFICIENT or (v.denominator != 1 and v != 0.5)}


def puts_data_in(claim: Claim) -> bool:
    """Whether numbers have been put in for the letters, on one side only."""
    left, right = claim.relation.left, claim.relation.right
    if any(is_numeric(side) and len(list(walk(side))) > 3 for side in (left, right)):
        return True
    numbers = printed_numbers(left) ^ printed_numbers(right)
    if not numbers or is_numeric(left) or is_numeric(right):
        return bool(numbers)
    # A change of units, such as p = x/10, brings its factor and that squared into the algebra.
    bodies = filter(None, map(claim.context.unfold, claim.context.nodes(left - right)))
    factors = {factor for body in bodies for factor in printed_numbers(body)}
    return not numbers <= factors | {factor**2 for factor in factors}


def is_filled_in(side: Expr, other: Expr) -> bool:
    """Whether small numbers from an example stand in it, as in ŷ = 1 + 2x or σ²/3."""

    def coefficients(tree: Expr) -> set[Expr]:
        inner = [tree.base] if isinstance(tree, Pow) else children(tree)
        if isinstance(tree, Div) and tree.numerator == ONE:
            inner = [tree.denominator]
        return {tree} if isinstance(tree, Num) else set().union(*map(coefficients, inner))

    names = names_in(side)
    if not names or names - _EXAMPLE_LETTERS or has(side, Sum | Moment | Derivative):
        return False
    shared = set() if is_numeric(other) else coefficients(other)
    return bool(coefficients(side) - shared) or (names == {"x"} and names_in(other) == {r"\hat{y}"})


def formula_and_number(relation: Relation) -> tuple[Expr, Expr]:
    """The two sides, with the left one last if it is numeric."""
    left, right = relation.left, relation.right
    return (right, left) if is_numeric(left) else (left, right)


def value_step(claim: Claim) -> Outcome:
    """A formula on one side and numbers on the other."""
    link, known, relation = claim.link, claim.known, claim.relation
    formula, printed = formula_and_number(relation)
    outcome = None
    if relation.sign == "=" and not link.prose.supposes and not known.section.subject:
        if known.data and printed not in (ZERO, ONE):
            outcome = _against_data(claim, formula, known.data)
        outcome = outcome or _against_earlier_values(claim, formula, printed)
    if relation.sign == "=":
        _remember((*link.earlier, formula), printed, outcome, known)
    return outcome or noted(link, "value")


def calculation(claim: Claim) -> Outcome:
    """Numbers on both sides. The result is a value of the formulas before it in the chain."""
    claim.known.has_examples = True
    outcome = arithmetic(claim.link, claim.open[0])
    if claim.relation.sign == "=":
        _remember(claim.link.earlier, claim.relation.right, outcome, claim.known)
    return outcome


def _against_earlier_values(claim: Claim, formula: Expr, printed: Expr) -> Outcome | None:
    link, known, case = claim.link, claim.known, claim.open[0]
    others = {name: value for name, value in known.values.items() if name != formula}
    if not is_numeric(printed) or not is_arithmetic(case.relation, others):
        return None
    outcome = arithmetic(link, case, others, "with the values printed earlier")
    if outcome.step.verdict == Verdict.CONSISTENT:
        return outcome
    # A name that is worked out to a second value belongs to a second example.
    if any(known.values.get(side, printed) != printed for side in (*link.earlier, formula)):
        return None
    used = {name: others[name] for name in walk(formula) if name in others}
    varies = "x" in names_in(formula) and not has(formula, Sum)  # from line to line
    is_fresh = used.keys() <= known.fresh and not known.revalued
    if not varies and (is_fresh or misprint(case.relation, used) == "order"):
        return outcome
    if outcome.is_refuted and (meant := _another_formula(link, case, used)):
        outcome.step.note += f"; its numbers are those of `{meant}`"
        return outcome
    return None


def _another_formula(link: Link, case: Case, values: Values) -> str | None:
    """The formula that these values went into, if they are surely the ones meant."""
    if cues.NUMBER.search(f"{link.statement.formula.before} {link.prose.lead}"):
        return None  # it may be another n or x
    copied = {lone_number(node) for node in walk(case.relation.right)}
    own = (value for name, value in values.items() if name != model.n and isinstance(value, Expr))
    is_copied = any(lone_number(value) in copied and printed_numbers(value) for value in own)
    return formula_used(link, case, values) if is_copied else None


def _remember(
    sides: tuple[Expr, ...], printed: Expr, outcome: Outcome | None, known: Knowledge
) -> None:
    for side in sides:
        if is_numeric(side) or printed_numbers(side):
            continue
        if known.values.pop(side, printed) != printed:  # so there are several examples
            known.revalued = True
        if side not in (model.slope_t, model.f_statistic):  # these name critical values too
            known.fresh.add(side)
        if lone_number(printed) and not (outcome and outcome.is_refuted):
            known.values[side] = printed


def _against_data(claim: Claim, formula: Expr, data: Fit) -> Outcome | None:
    """The best verdict that any reading gets from the data."""
    known, outcomes = claim.known, []
    for case in claim.open:
        for relation in _comparisons(case.relation, known):
            side = formula_and_number(relation)[0]
            if (value := _value(side, known, data)) is not None:
                compared = replace(case, relation=relation)
                outcomes.append(arithmetic(claim.link, compared, {side: value}, "against the data"))
        if len(outcomes) > 1 and in_i(formula, known.scope) == model.fitted:
            worse = max(outcomes, key=_rank)  # both coefficients must agree
            return Outcome(replace(worse.step, repair=None))
    return min(outcomes, key=_rank, default=None)


def _rank(outcome: Outcome) -> int:
    return list(Verdict).index(outcome.step.verdict)


def _comparisons(relation: Relation, known: Knowledge) -> Iterator[Relation]:
    """The relation itself, or one for each coefficient of ŷ = 14.6 − 0.17x."""
    if is_numeric(relation.left) or is_numeric(relation.right):
        yield relation
    elif in_i(relation.left, known.scope) == model.fitted:
        terms = list(signed_terms(in_i(relation.right, known.scope)))
        for term, negative in terms if len(terms) == 2 else ():
            match term:
                case Num():
                    yield Relation(model.intercept, "=", Neg(term) if negative else term)
                case Mul((Num() as slope, Sym())):
                    yield Relation(model.slope, "=", Neg(slope) if negative else slope)


def _value(side: Expr, known: Knowledge, data: Fit) -> object:
    context = known.scope.context
    of_the_model = Moment in map(type, context.nodes(side)) or context.reach(side) & PARAMETERS
    if free_indices(side) or known.unknowns(side) or of_the_model:
        return None

    def spelled_out(node: Expr) -> Expr:
        """In the names that the fit knows."""
        same = context.definition(node) is data.context.definition(node)
        body = None if same and known.section.model is USUAL else context.unfold(node)
        return map_children(node, spelled_out) if body is None else spelled_out(body)

    with suppress(WorkingsError, NotFromSums):
        return data.value(spelled_out(side))
    return None
