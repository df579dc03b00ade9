"""A criterion's normal equations, read off from its terms."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm

from derivations.errors import WorkingsError
from derivations.explaining.editing import negated
from derivations.explaining.rules.sums import summed
from derivations.explaining.terms import Term, collected, expanded, term_of, total
from derivations.tree import (
    Add,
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
    walk,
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


class Quadratic:
    """The criterion's gradient is 2 × `scale` × (left side − right side) of `equations`."""

    def __init__(self, criterion: Expr, unknowns: Sequence[Sym]) -> None:
        self.criterion, self.unknowns = criterion, unknowns
        parts = [term.parted(self._involves) for term in collected(self._terms(criterion))]
        slopes: dict[tuple[Expr, Expr | None], list[Term]] = {}
        for constant, varying in parts:
            factors = [base for base, power in varying.powers for _ in range(power)]
            if len(factors) > 2 or any(b not in unknowns or k < 0 for b, k in varying.powers):
                raise NotQuadraticError(varying.tree())
            for place, name in enumerate(factors):
                other = factors[1 - place] if factors[1:] else None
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
        return any(part in self.unknowns for part in walk(node))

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

    def leading(self, node: Expr) -> Expr:
        """The part of highest degree, in the shape in which it was written."""
        if not self._involves(node):
            return node
        if isinstance(node, Add):
            degrees = [max(map(self._degree, self._terms(each)), default=0) for each in node.terms]
            kept = (t for t, k in zip(node.terms, degrees, strict=True) if k == max(degrees))
            return plus([*map(self.leading, kept)])
        new = map_children(node, self.leading)
        if isinstance(new, Pow):  # a square
            terms = new.base.terms if isinstance(new.base, Add) else (new.base,)
            if isinstance(terms[0], Neg):
                return plus([*map(negated, terms)]) ** new.exponent
        return new

    def _degree(self, term: Term) -> int:
        return sum(power for base, power in term.powers if base in self.unknowns)


def _common_divisor(terms: list[Term]) -> Term:
    """What to take out of the terms to clear their fractions, such as the 1/n of a mean."""
    lowest: dict[Expr, int] = {}
    for base, power in (pair for term in terms for pair in term.powers if pair[1] < 0):
        lowest[base] = min(power, lowest.get(base, 0))
    denominators = (term.coefficient.denominator for term in terms)
    return Term(Fraction(1, lcm(*denominators)), tuple(lowest.items()))
