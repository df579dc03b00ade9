"""A sum over the rows as a formula in the exact sums: Σ(y − bx)² is Σy² − 2bΣxy + b²Σx²."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

from flint import fmpz_mpoly_ctx

from derivations.context import Context
from derivations.tree import (
    ONE,
    TWO,
    ZERO,
    Add,
    Div,
    Expr,
    Index,
    Mul,
    N,
    Neg,
    Num,
    Pow,
    Sum,
    Sym,
    free_indices,
    number,
)

Factor = tuple[str, int]  # ("x", 1) is x one row back

FACTORS: tuple[Factor, ...] = (("x", 0), ("y", 0), ("x", 1), ("y", 1))
MOST_CONSTANTS = 16


class NotFromSums(LookupError):
    """The sums, and what else was given, do not settle this formula."""


@dataclass(frozen=True, slots=True)
class LaggedSum(Expr):
    """The sum over rows 2 to n of one factor, or of the product of two."""

    factors: tuple[Factor, ...]


def multiplied_out(total: Sum, context: Context) -> Expr:
    """`total`, whose summand is at most quadratic in x and y, here and one row back."""
    if total.product or total.skip or total.upper != N or total.lower not in (ONE, TWO):
        raise NotFromSums(total)
    lagged, here = total.lower == TWO, Index(total.index)
    rows: dict[tuple[Expr, ...], int] = {(here,): 0, **({(here - 1,): 1} if lagged else {})}
    symbols = fmpz_mpoly_ctx.get(("v", len(FACTORS) + MOST_CONSTANTS)).gens()
    constants: dict[Expr, Any] = {}

    def polynomial(node: Expr) -> Any:
        if total.index not in free_indices(node):
            if node not in constants and len(constants) == MOST_CONSTANTS:
                raise NotFromSums(total)
            return constants.get(node) or constants.setdefault(
                node, symbols[len(FACTORS) + len(constants)]
            )
        match node:
            case Sym("x" | "y" as name, indices) if indices in rows:
                return symbols[FACTORS.index((name, rows[indices]))]
            case Sym() if body := context.unfold(node):
                return polynomial(body)
            case Add(terms):
                return sum(map(polynomial, terms))
            case Neg(arg):
                return -polynomial(arg)
            case Mul(factors):
                return math.prod(map(polynomial, factors))
            case Div(top, bottom) if total.index not in free_indices(bottom):
                return polynomial(top) * polynomial(1 / bottom)
            case Pow(base, Num(power)) if power in (1, 2):
                return polynomial(base) ** int(power)
        raise NotFromSums(total)

    terms = []
    for powers, multiple in polynomial(total.body).terms():
        repeated = [
            part for part, k in zip((*FACTORS, *constants), powers, strict=False) for _ in range(k)
        ]
        product = tuple(part for part in repeated if isinstance(part, tuple))
        if len(product) > 2:
            raise NotFromSums(total)
        factors = [part for part in repeated if isinstance(part, Expr)]
        factors += [number(int(multiple))] if multiple != 1 else []
        terms.append(Mul((*factors, _sum_of(product, lagged))))
    # A constant that has cancelled must still be defined.
    return Add(tuple(terms)) if terms else Mul((ZERO, *constants))


def _sum_of(product: tuple[Factor, ...], lagged: bool) -> Expr:
    if lagged:
        return LaggedSum(product) if product else N - 1
    return Sym("sum_" + "".join(name for name, _ in product)) if product else N
