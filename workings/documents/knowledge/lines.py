"""Recognize a straight line, or a sum of squares about one, whatever its letters."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeGuard

from derivations import model
from derivations.context import Context
from derivations.tree import (
    ONE,
    TWO,
    Add,
    Call,
    Div,
    Expr,
    Index,
    Moment,
    Mul,
    Neg,
    Pow,
    Sum,
    Sym,
    map_children,
    substitute,
    times,
    walk,
)


@dataclass(frozen=True)
class Line:
    """The names in a + bxᵢ + εᵢ, where the intercept and the error may be missing."""

    intercept: Sym | None
    slope: Sym
    regressor: Expr
    noise: Expr | None = None

    @property
    def is_swapped(self) -> bool:
        """Whether its slope has a name that the standard model gives to the intercept."""
        return bool(self.intercept) and self.slope in (model.beta_0, model.intercept)


def signed_terms(node: Expr, negative: bool = False) -> Iterator[tuple[Expr, bool]]:
    """Each term, with brackets opened, and whether it is subtracted."""
    if isinstance(node, Add):
        for term in node.terms:
            yield from signed_terms(term, negative)
    elif isinstance(node, Neg):
        yield from signed_terms(node.arg, not negative)
    else:
        yield node, negative


def line_in(terms: list[Expr], context: Context) -> Line | None:
    """The line that these terms add up to, in the index i."""
    noise = next((term for term in terms if term in (model.error, model.residual)), None)
    intercept = next(filter(_is_coefficient, terms), None)
    rest = [term for term in terms if term is not noise and term is not intercept]
    match rest:
        case [Mul(factors=(slope, regressor))]:
            if _is_coefficient(regressor):
                slope, regressor = regressor, slope
            is_in_x = context.arbitrary(regressor) - {model.n} == {model.x}
            if _is_coefficient(slope) and slope != intercept and not _is_coefficient(regressor):
                if is_in_x and not isinstance(regressor, Moment):
                    return Line(intercept, slope, regressor, noise)
    return None


def _is_coefficient(node: Expr) -> TypeGuard[Sym]:
    return isinstance(node, Sym) and not node.indices and node.name not in ("n", "mean_x", "mean_y")


def _without_calls(node: Expr, context: Context) -> Expr:
    body = context.unfold(node) if isinstance(node, Call) else None
    return body or map_children(node, lambda child: _without_calls(child, context))


def criterion_in(side: Expr, context: Context) -> tuple[Line, Expr] | None:
    """The line and the weight, if `side` is a multiple of Σwᵢ(yᵢ − a − bxᵢ)²."""
    totals = [node for node in walk(side) if isinstance(node, Sum)]
    if len(totals) != 1 or isinstance(side, Add):
        return None
    body = substitute(totals[0].body, {Index(totals[0].index): model.i})
    weight: Expr = ONE
    if isinstance(body, Div):
        weight, body = 1 / body.denominator, body.numerator
    *weights, square = body.factors if isinstance(body, Mul) else (body,)
    if not isinstance(square, Pow) or square.exponent != TWO:
        return None
    terms = list(signed_terms(_without_calls(square.base, context)))
    response = next((term for term in terms if term[0] == model.y), None)
    if response is None or any(term[1] == response[1] for term in terms if term is not response):
        return None
    line = line_in([term for term, _ in terms if term != model.y], context)
    weight = times(weights if weight == ONE else [*weights, weight])
    return (line, weight) if line and not line.noise else None
