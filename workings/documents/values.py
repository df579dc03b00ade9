"""Printed numbers: arithmetic, values of names, and values that the data can confirm."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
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
from workings.checking.arithmetic import Values, is_arithmetic, judge_arithmetic, lone_number
from workings.checking.repairs import repair
from workings.checking.report import Step, Verdict
from workings.documents.knowledge import Knowledge
from workings.documents.links import Case, Link, has, names_in
from workings.documents.modelling import in_i
from workings.documents.models import COEFFICIENTS, USUAL, signed_terms
from workings.documents.weighing import Claim, step_for

if TYPE_CHECKING:
    from workings.fitting import Fit

LARGEST_COEFFICIENT = 4  # a larger number in a formula comes from data
_PER_CENT = re.compile(r"\s*(?:\\?%|per ?cent)")
_EXAMPLE_LETTERS = {"x", *model.ESTIMATORS, *COEFFICIENTS, "sigma", "ss_residual"}


def is_numeric(side: Expr) -> bool:
    return is_arithmetic(Relation(side, "=", ZERO))


def printed_numbers(side: Expr) -> set[Fraction]:
    """The numbers in it that algebra would not have put there."""
    values = (node.value for node in walk(side) if isinstance(node, Num))
    return {v for v in values if v > LARGEST_COEFFICIENT or (v.denominator != 1 and v != 0.5)}


def puts_data_in(relation: Relation) -> bool:
    """Whether numbers have been put in for the letters, on one side only."""
    sides = relation.left, relation.right
    worked = any(is_numeric(side) and len(list(walk(side))) > 3 for side in sides)
    return worked or printed_numbers(relation.left) != printed_numbers(relation.right)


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


def arithmetic(link: Link, case: Case, values: Values | None = None, note: str = "") -> Step:
    judgement = judge_arithmetic(case.relation, values)
    if judgement.verdict == Verdict.REFUTED:
        result = lone_number(case.relation.right)
        if link.sign.text == "≈" and not (result and "." in result[0].text):
            judgement = replace(judgement, verdict=Verdict.UNDECIDED, note="it is only rough")
        elif not link.following and _PER_CENT.match(link.prose.trail):
            return link.noted("value")
        elif link.prose.denies:
            judgement = replace(judgement, verdict=Verdict.UNDECIDED, note="the text denies it")
    step = step_for(link, case.but(note, role="arithmetic"), judgement)
    if step.verdict != Verdict.REFUTED:
        return replace(step, counterexample=None)
    exact = replace(link, sign=replace(link.sign, text="=")) if link.sign.text == "≈" else link
    return replace(step, repair=partial(repair, exact.latex, case.scope, values))


def formula_and_number(relation: Relation) -> tuple[Expr, Expr]:
    """The two sides, with the left one last if it is numeric."""
    left, right = relation.left, relation.right
    return (right, left) if is_numeric(left) else (left, right)


def value_step(claim: Claim) -> Step:
    """A formula on one side and numbers on the other."""
    link, cases, known, relation = claim.link, claim.open, claim.known, claim.relation
    formula, printed = formula_and_number(relation)
    step = None
    if relation.sign == "=" and not link.prose.supposes and not known.section.subject:
        if known.data and printed not in (ZERO, ONE):
            step = _against_data(link, cases, formula, known, known.data)
        others = {name: value for name, value in known.values.items() if name != formula}
        if not step and is_numeric(printed) and is_arithmetic(relation, others):
            step = arithmetic(link, cases[0], others, "with the values printed earlier")
            # The x at which to predict changes from line to line, and may be the unknown.
            varies = "x" in names_in(formula) and not has(formula, Sum)
            if step.verdict == Verdict.REFUTED and (known.revalued or varies):
                step = None
    if relation.sign == "=" and lone_number(printed):
        _remember((*link.earlier, formula), printed, known)
    return step or link.noted("value")


def _remember(sides: tuple[Expr, ...], printed: Expr, known: Knowledge) -> None:
    for side in sides:
        if not is_numeric(side) and not printed_numbers(side):
            known.revalued |= known.values.get(side, printed) != printed
            known.values[side] = printed


def _against_data(
    link: Link, cases: list[Case], formula: Expr, known: Knowledge, data: Fit
) -> Step | None:
    """The best verdict that any reading gets from the data."""
    steps = []
    for case in cases:
        for relation in _comparisons(case.relation, known):
            side = relation.right if is_numeric(relation.left) else relation.left
            if (value := _value(side, known, data)) is not None:
                compared = replace(case, relation=relation)
                steps.append(arithmetic(link, compared, {side: value}, "against the data"))
        if len(steps) > 1 and in_i(formula, known) == model.fitted:  # both coefficients must agree
            return replace(max(steps, key=_rank), repair=None)
    return min(steps, key=_rank, default=None)


def _rank(step: Step) -> int:
    return list(Verdict).index(step.verdict)


def _comparisons(relation: Relation, known: Knowledge) -> Iterator[Relation]:
    """The relation itself, or one for each coefficient of ŷ = 14.6 − 0.17x."""
    if is_numeric(relation.left) or is_numeric(relation.right):
        yield relation
    elif in_i(relation.left, known) == model.fitted:
        terms = list(signed_terms(in_i(relation.right, known)))
        for term, negative in terms if len(terms) == 2 else ():
            match term:
                case Num():
                    yield Relation(model.intercept, "=", Neg(term) if negative else term)
                case Mul((Num() as slope, Sym())):
                    yield Relation(model.slope, "=", Neg(slope) if negative else slope)


def _value(side: Expr, known: Knowledge, data: Fit) -> object:
    context = known.scope.context
    if free_indices(side) or known.unknowns(side) or any(
        isinstance(node, Moment) or node in (model.beta_0, model.beta_1, model.sigma)
        for node in context.nodes(side)
    ):  # fmt: skip
        return None

    def spelled_out(node: Expr) -> Expr:
        """In the names that the fit knows."""
        same = context.definition(node) is data.context.definition(node)
        body = None if same and known.section.model is USUAL else context.unfold(node)
        return map_children(node, spelled_out) if body is None else spelled_out(body)

    with suppress(WorkingsError, NotFromSums):
        return data.value(spelled_out(side))
    return None
