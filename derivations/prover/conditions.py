"""Shorten a proof's list of conditions: se(b₁) ≠ 0 and MSE/S_xx ≠ 0 both say SSE ≠ 0."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from derivations.context import Context
from derivations.prover.field import Undecided
from derivations.prover.head_start import standard_form
from derivations.prover.means import EVERYTHING
from derivations.prover.normal_form import SIZES
from derivations.prover.scalars import assume
from derivations.prover.signs import SIGNS
from derivations.tree import ZERO, Div, Expr, Func, Mul, Neg, Num, Pow, Relation, walk


def essential(
    conditions: Sequence[Relation], hypotheses: Sequence[Relation], context: Context
) -> list[Relation]:
    """Conditions that say as much, without those that always hold or follow from the others."""
    if not conditions or context.matrices:
        return list(conditions)
    return [*_essential(tuple(conditions), tuple(hypotheses), context)]


@lru_cache(maxsize=256)  # a few conditions, such as SST ≠ 0, come up again and again
def _essential(
    conditions: tuple[Relation, ...], hypotheses: tuple[Relation, ...], context: Context
) -> list[Relation]:
    split = [
        Relation(core, "!=", ZERO) if each.sign == "!=" else each
        for each in conditions
        for core in (_cores(each.left, context) if each.sign == "!=" else [each.left])
    ]
    form = standard_form(context, EVERYTHING, SIZES[2])
    algebra = form.algebra
    with suppress(Undecided):
        for hypothesis in hypotheses:
            assume(form, hypothesis)
    kept = []
    for condition in sorted(dict.fromkeys(split), key=lambda each: sum(1 for _ in walk(each.left))):
        known = dict(algebra.nonzero)
        with suppress(Undecided):
            value = form.of(condition.difference, {})
            algebra.nonzero = known  # its own denominators are conditions too
            algebra.forget_signs()
            if algebra.sign_of(value) <= SIGNS[condition.sign]:
                continue
            algebra.assume(value, SIGNS[condition.sign])
        kept.append(condition)
    return kept


def _cores(node: Expr, context: Context) -> Iterator[Expr]:
    """The parts that can make `node` zero."""
    match node:
        case Mul(factors):
            for factor in factors:
                yield from _cores(factor, context)
        case Div(inner, _) | Neg(inner) | Pow(inner, Num()) | Func("sqrt" | "abs", inner):
            yield from _cores(inner, context)
        case _ if isinstance(body := context.unfold(node), Div | Func):
            yield from _cores(body, context)
        case _:
            yield node
