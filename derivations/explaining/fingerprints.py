"""A number for each tree, which plain algebra does not change.

Every name gets an arbitrary value, and a sum, moment or derivative an arbitrary function of its
inside. The numbers only guide the search: the prover checks each step that they suggest.
"""

from __future__ import annotations

import math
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

Bound = tuple[str, ...]  # the indices of the enclosing sums, the outermost first

_FUNCTIONS = {
    "sqrt": lambda value: math.sqrt(abs(value)),
    "abs": abs,
    "log": lambda value: math.log(abs(value)),
    "exp": math.exp,
}
_SAMPLE_SIZE = 4.37  # no small whole number, at which n − 2 or the like would vanish


def _arbitrary(label: str, *inside: float) -> float:
    """A number between 0.7 and 1.9 that depends on everything given, in no simple way."""
    phase = crc32(label.encode()) / 4096
    for place, value in enumerate(inside):
        phase += math.sqrt(19 + place) * math.asinh(value)
    return 1.3 + 0.6 * math.sin(phase)


class Sample:
    """One choice of the arbitrary values, named by its `salt`. All samples share n.

    With `roots`, roots and logarithms follow their rules, as if everything were positive.
    """

    def __init__(self, salt: str = "", roots: bool = False) -> None:
        self._salt, self._roots = salt, roots
        self._value = lru_cache(maxsize=16_384)(self._work_out)

    def of(self, node: Expr) -> float:
        try:
            return self._value(node, ())
        except (ArithmeticError, ValueError):
            return math.nan

    def _work_out(self, node: Expr, bound: Bound) -> float:
        if isinstance(node, Sum | Mean):
            return self._of_sum(node, bound)
        parts = [self._value(part, bound) for part in children(node)]
        match node:
            case Sym(name):
                return _SAMPLE_SIZE if node == N else _arbitrary(self._salt + name, *parts)
            case Mul():
                return math.prod(parts)
            case Add():
                cancels = abs(sum(parts)) <= 1e-12 * max(map(abs, parts))
                return 0.0 if cancels else sum(parts)
            case Neg():
                return -parts[0]
            case Num(value):
                return float(value)
            case Div():
                return parts[0] / parts[1]
            case Pow():
                base, power = parts
                return float((base if power.is_integer() else abs(base)) ** power)
            case Index(name) if name in bound:  # its letter does not matter
                return _arbitrary(f"bound {bound.index(name)}")
            case Index(name) | Point(name):
                return _arbitrary(type(node).__name__ + name)
            case Func(name) if self._roots and name in _FUNCTIONS:
                return float(_FUNCTIONS[name](parts[0]))
            case Moment(operator):
                return _arbitrary(self._salt + operator, *sorted(parts))  # Cov is symmetric
        return _arbitrary(self._salt + getattr(node, "name", type(node).__name__), *parts)

    def _of_sum(self, node: Sum | Mean, bound: Bound) -> float:
        outer = tuple(index for index in bound if index in free_indices(node) - {node.index})
        parts = (self._value(part, (*outer, node.index)) for part in children(node))
        kind = "mean" if isinstance(node, Mean) else "Π" if node.product else "Σ"
        return _arbitrary(self._salt + kind, *parts)


_PLAIN, _WITH_ROOTS = Sample(), Sample(roots=True)


@lru_cache(maxsize=16_384)
def fingerprint(node: Expr, roots: bool = False) -> float:
    """The tree's number, rounded so that equal trees can be found in a dictionary."""
    return float(f"{(_WITH_ROOTS if roots else _PLAIN).of(node):.8e}")


def agree(first: Expr, second: Expr) -> bool:
    """Whether algebra alone seems to make them equal."""
    return fingerprint(first) == fingerprint(second)
