"""A number for each tree, which plain algebra does not change.

Every name gets an arbitrary value, and a sum, moment or derivative an arbitrary function of its
inside. The numbers only guide the search: the prover checks each step that they suggest.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from zlib import crc32

from derivations.tree import (
    Add,
    Div,
    Expr,
    Func,
    Index,
    Mean,
    Moment,
    Mul,
    N,
    Neg,
    Num,
    Point,
    Pow,
    Sum,
    Sym,
    children,
    free_indices,
)

Bound = Mapping[str, str]  # a name for each bound index that does not depend on its letter

_FUNCTIONS = {
    "sqrt": lambda value: math.sqrt(abs(value)),
    "abs": abs,
    "log": lambda value: math.log(abs(value)),
    "exp": math.exp,
}


def _arbitrary(label: str, *inside: float) -> float:
    phase = crc32(label.encode()) / 4096
    for place, value in enumerate(inside):
        phase += math.sqrt(19 + place) * math.asinh(value)
    return 1.3 + 0.6 * math.sin(phase)


@dataclass(frozen=True)
class Sample:
    """One choice of the arbitrary values. All samples share n."""

    salt: str = ""
    roots: bool = False  # whether roots and logarithms follow their rules, as if all were positive

    def of(self, node: Expr) -> float:
        try:
            return self._value(node, {})
        except (ArithmeticError, ValueError):
            return math.nan

    def _value(self, node: Expr, bound: Bound) -> float:
        match node:
            case Sym(name, indices):
                at = [self._value(index, bound) for index in indices]
                return 4.37 if node == N else _arbitrary(self.salt + name, *at)
            case Index(name) | Point(name):
                return _arbitrary(type(node).__name__ + bound.get(name, name))
            case Mul(factors):
                return math.prod(self._value(factor, bound) for factor in factors)
            case Add(terms):
                values = [self._value(term, bound) for term in terms]
                return sum(values) if abs(sum(values)) > 1e-12 * max(map(abs, values)) else 0.0
            case Neg(arg):
                return -self._value(arg, bound)
            case Num(value):
                return float(value)
            case Div(top, bottom):
                return self._value(top, bound) / self._value(bottom, bound)
            case Pow(base, exponent):
                number, power = self._value(base, bound), self._value(exponent, bound)
                return float((number if power.is_integer() else abs(number)) ** power)
            case Func(name, arg) if self.roots and name in _FUNCTIONS:
                return float(_FUNCTIONS[name](self._value(arg, bound)))
            case Sum() | Mean():
                depth = sum(index in bound for index in free_indices(node)) if bound else 0
                inner = {**bound, node.index: "#" * (depth + 1)}
                parts = (self._value(part, inner) for part in children(node))
                return _arbitrary(f"{self.salt}Σ{getattr(node, 'product', 'mean')}", *parts)
            case Moment(operator, args):
                return _arbitrary(
                    self.salt + operator, *sorted(self._value(arg, bound) for arg in args)
                )
        label = self.salt + getattr(node, "name", type(node).__name__)
        return _arbitrary(label, *(self._value(part, bound) for part in children(node)))


@lru_cache(maxsize=16_384)
def fingerprint(node: Expr, roots: bool = False) -> float:
    return float(f"{Sample(roots=roots).of(node):.8e}")


def agree(first: Expr, second: Expr) -> bool:
    return fingerprint(first) == fingerprint(second)
