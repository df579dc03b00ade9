"""What a text may leave open about the design matrix."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from derivations.context import Context
from derivations.matrices import model
from derivations.notations import Notation
from derivations.tree import (
    ONE,
    TWO,
    Expr,
    Func,
    Mean,
    Mul,
    Neg,
    Relation,
    Sum,
    Sym,
    children,
    substitute,
)
from workings.checking.judge import Judgement, judge
from workings.checking.report import Verdict

_K = (Sym("k"), Sym("K"))
_COLUMNS: list[tuple[str, dict[Expr, Expr]]] = [
    ("", {}),
    ("X has p + 1 columns", {model.p: model.p - 1}),
    ("X has k columns", dict.fromkeys(_K, model.p)),
    ("X has k + 1 columns", dict.fromkeys(_K, model.p - 1)),
    ("X has 2 columns", {Neg(TWO): Neg(model.p)}),
]
ONES = "X has a column of ones"


def judge_matrices(
    claim: Relation, context: Context, notation: Notation, in_document: bool = False
) -> Judgement:
    """As `judge`, but a claim that needs a column of ones is not refuted.

    A document may also count the columns of X in its own way. There a claim is proved under the
    first reading that fits, and the reading is listed among its assumptions.
    """
    usual = judge(claim, context, notation)
    if usual.verdict != Verdict.REFUTED:
        return usual
    for readings, other, assumed in _readings(claim, context, in_document):
        found = judge(other, assumed, notation, shrink=False)
        if found.verdict == Verdict.PROVED and in_document:
            return replace(
                found, assumptions=[*readings, *found.assumptions[len(assumed.hypotheses) :]]
            )
        if found.verdict != Verdict.REFUTED:
            holds = "holds" if found.verdict == Verdict.PROVED else "may hold"
            remedy = r"; give H\mathbf{1} = \mathbf{1} to say so" if readings == [ONES] else ""
            return Judgement(Verdict.UNDECIDED, f"it {holds} if {' and '.join(readings)}{remedy}")
    return usual


def _readings(
    claim: Relation, context: Context, in_document: bool
) -> Iterator[tuple[list[str], Relation, Context]]:
    with_ones = context.assume(Relation(model.H * model.ones, "=", model.ones))
    has_ones = any(
        isinstance(node, Sum | Mean)
        or node == model.ones
        or (isinstance(node, Mul | Func) and ONE in children(node))
        for node in context.nodes(claim.difference)
    )
    for words, changes in _COLUMNS:
        if changes and not in_document and _K[0] not in changes:  # a lone claim's p is fixed
            continue
        other = claim.map(partial(_recounted, changes))
        if words and other == claim:
            continue
        if words:
            yield [words], other, context
        if has_ones:
            yield [ONES, *filter(None, [words])], other, with_ones


def _recounted(changes: dict[Expr, Expr], side: Expr) -> Expr:
    """A 2 counts the columns only where it is taken off n, or stands alone."""
    return model.p if side == TWO and Neg(TWO) in changes else substitute(side, changes)
