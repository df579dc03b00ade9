"""A criterion's normal equations, read off from its terms."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm

from derivations.errors import WorkingsError
from derivations.explaining.editing import negated
from derivations.explaining.rules.sums import summed
from derivations.explaining.terms import Term, collected, expanded, term_of, total
from derivations.minimizing.criterion import involves, listed
from derivations.notations import Notation
from derivations.printing import to_text
from derivations.tree import (
    Add,
    Div,
    Expr,
    Mean,
    N,
    Neg,
    Pow,
    Relation,
    Sum,
    Sym,
    map_children,
    plus,
)


class NotQuadraticError(WorkingsError):
    """A criterion whose normal equations are not linear."""


@dataclass(frozen=True)
class Equation:
    """Each unknown times its coefficient, added up, is `right`."""

    coefficients: Mapping[Sym, Expr]
    right: Expr

    @property
    def relation(self) -> Relation:
        terms = (term_of(name) * term_of(each) for name, each in self.coefficients.items())
        return Relation(total(terms), "=", self.right)

    def map(self, change: Callable[[Expr], Expr]) -> Equation:
        """With each coefficient and the right side changed."""
        left = {unknown: change(each) for unknown, each in self.coefficients.items()}
        return Equation(left, change(self.right))

    def without(self, unknown: Sym) -> Equation:
        return Equation({u: c for u, c in self.coefficients.items() if u != unknown}, self.right)


class Quadratic:
    """The criterion's gradient is 2 × `scale` × (left side − right side) of `equations`."""

    def __init__(self, criterion: Expr, unknowns: Sequence[Sym], notation: Notation) -> None:
        self.criterion, self.unknowns = criterion, unknowns
        # Half of each term of the derivative by one unknown, under the unknown left in it, if any.
        slopes: dict[tuple[Expr, Expr | None], list[Term]] = {}
        for term in collected(self._terms(criterion)):
            constant, varying = term.parted(self._involves)
            factors = varying.factors
            if len(factors) > 2 or any(b not in unknowns or k < 0 for b, k in varying.powers):
                raise NotQuadraticError(
                    f"The criterion is not quadratic in {listed(unknowns, notation)}: it has a "
                    f"term in {to_text(varying.tree(), notation)}. Only a quadratic has linear "
                    "normal equations."
                )
            for place, name in enumerate(factors):
                other = factors[1 - place] if len(factors) == 2 else None
                slopes.setdefault((name, other), []).append(Term(Fraction(1, 2)) * constant)
        self.scale = _common_divisor([t for terms in slopes.values() for t in collected(terms)])

        def entry(name: Sym, other: Sym | None) -> Expr:
            sign = self.scale**-1 if other else -(self.scale**-1)
            return total(collected(sign * term for term in slopes.get((name, other), ())))

        self.equations = {
            name: Equation({other: entry(name, other) for other in unknowns}, entry(name, None))
            for name in unknowns
        }

    def _involves(self, node: Expr) -> bool:
        return involves(node, self.unknowns)

    def _terms(self, node: Expr) -> list[Term]:
        """`node` multiplied out, with every unknown taken out of its sums."""
        return expanded(self._opened(node), self._involves)

    def _opened(self, node: Expr) -> Expr:
        if not self._involves(node):
            return node
        if isinstance(node, Mean):
            return self._opened(Sum(node.body, node.index) / N)
        if isinstance(node, Sum) and not node.product:
            return summed(self._terms(node.body), node)
        return map_children(node, self._opened)

    def quadratic_part(self) -> Expr:
        """The part of the second degree, in the shape in which it was written."""
        return self._leading(self.criterion)

    def _leading(self, node: Expr) -> Expr:
        if not self._involves(node):
            return node
        if isinstance(node, Add):
            degrees = [max(map(self._degree, self._terms(each)), default=0) for each in node.terms]
            kept = (t for t, k in zip(node.terms, degrees, strict=True) if k == max(degrees))
            return plus([*map(self._leading, kept)])
        new = map_children(node, self._leading)
        return _without_minus(new.base) ** new.exponent if isinstance(new, Pow) else new

    def _degree(self, term: Term) -> int:
        return sum(power for base, power in term.powers if base in self.unknowns)


def _without_minus(base: Expr) -> Expr:
    """What is squared, with its sign turned if it would begin with a minus."""
    if isinstance(base, Div):
        return _without_minus(base.numerator) / base.denominator
    terms = base.terms if isinstance(base, Add) else (base,)
    return plus([*map(negated, terms)]) if isinstance(terms[0], Neg) else base


def _common_divisor(terms: list[Term]) -> Term:
    """What to take out of the terms to clear their fractions, such as the 1/n of a mean."""
    lowest: dict[Expr, int] = {}
    for base, power in (pair for term in terms for pair in term.powers if pair[1] < 0):
        lowest[base] = min(power, lowest.get(base, 0))
    denominators = (term.coefficient.denominator for term in terms)
    return Term(Fraction(1, lcm(*denominators)), tuple(lowest.items()))
