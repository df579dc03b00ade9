"""Could a relation hold for some of the values that its rounded numbers stand for?

Interval arithmetic gives the exact range of a formula in which each unknown occurs once, and
otherwise a range that is too wide. So an unknown that occurs again is pinned to a point to show
that a relation can hold, and its interval is halved to show that it cannot.
"""

from __future__ import annotations

import operator
from collections import Counter
from collections.abc import Mapping
from functools import reduce
from typing import Any

from flint import fmpq

from derivations.tree import Add, Div, Expr, Func, Mul, Neg, Num, Pow, Relation, Sym, walk
from numeric.evaluator.reals import MAX_EXPONENT, PI, Undefined, enclose
from numeric.reals import rational

Box = Mapping[Expr, Any]  # an interval for each unknown
MAX_OPERATIONS = 20_000

_IV = PI.interval.ctx
_NEGLIGIBLE = _IV.mpf(10) ** -45


def around(centre: fmpq, radius: fmpq) -> Any:
    return enclose(centre) + enclose(radius) * _IV.mpf([-1, 1])


def can_hold(relation: Relation, box: Box) -> bool:
    """True only if some point of the box satisfies the relation.

    It looks for a point at which the difference of the sides is surely positive, and for one at
    which it is surely negative. `noise` is the width that the arithmetic's own rounding leaves.
    """
    tree = relation.difference
    repeated, tries = _repeated(tree, box)
    _range(tree, box)  # it has a value throughout, so it passes through all that lie between
    noise = _range(tree, {unknown: span.mid for unknown, span in box.items()}).delta

    def extreme(sign: int) -> Any:
        """A high value of sign × the difference, found by moving one unknown at a time."""

        def end(pinned: Box) -> Any:
            return (_range(tree, pinned) * sign).b

        pinned = {**box, **{unknown: box[unknown].mid for unknown in repeated}}
        for unknown in repeated[: tries // 6]:  # three places each, in two searches
            span = box[unknown]
            pinned = max(({**pinned, unknown: at} for at in (span.mid, span.a, span.b)), key=end)
        return end(pinned)

    above, below = extreme(1), extreme(-1)
    if not noise <= (above + below) * _NEGLIGIBLE:
        return False
    rises, falls = above > noise, below > noise
    by_sign = {"=": rises and falls, "!=": rises or falls}
    return bool(by_sign.get(relation.sign, falls if "<" in relation.sign else rises))


def cannot_hold(relation: Relation, box: Box) -> bool:
    """True only if no point of the box satisfies the relation."""
    tree = relation.difference
    repeated, tries = _repeated(tree, box)
    waiting = [(box, 0)]
    for _ in range(tries):
        part, depth = waiting.pop()
        values = _range(tree, part)
        too_high = values.a > 0 and relation.sign in ("=", "<", "<=")
        too_low = values.b < 0 and relation.sign in ("=", ">", ">=")
        if not too_high and not too_low:
            if not repeated:
                return False
            unknown = repeated[depth % len(repeated)]
            span = part[unknown]
            halves = _IV.mpf([span.a, span.mid]), _IV.mpf([span.mid, span.b])
            waiting += [({**part, unknown: half}, depth + 1) for half in halves]
        if not waiting:
            return True
    return False


def _repeated(tree: Expr, box: Box) -> tuple[list[Expr], int]:
    """The unknowns that occur more than once, and how many evaluations the budget allows."""
    nodes = list(walk(tree))
    counts = Counter(node for node in nodes if isinstance(node, Sym) and node in box)
    repeated: list[Expr] = [unknown for unknown, count in counts.most_common() if count > 1]
    return repeated, 1 + MAX_OPERATIONS // len(nodes)


def _range(node: Expr, box: Box) -> Any:
    match node:
        case Num(value):
            return enclose(rational(value))
        case Sym(name):
            return PI.interval if name == "pi" else box[node]
        case Neg(arg):
            return -_range(arg, box)
        case Add(terms):
            return reduce(operator.add, (_range(term, box) for term in terms))
        case Mul(factors):
            return reduce(operator.mul, (_range(factor, box) for factor in factors))
        case Div(numerator, denominator):
            return _range(numerator, box) * _inverse(_range(denominator, box))
        case Pow(base, exponent):
            return _power(_range(base, box), _range(exponent, box))
        case Func(name, arg):
            return _function(name, _range(arg, box))
    raise TypeError(f"{node} is not arithmetic")


def _inverse(span: Any) -> Any:
    if 0 in span:
        raise Undefined("within its rounding, a divisor could be zero")
    return 1 / span


def _power(base: Any, exponent: Any) -> Any:
    if exponent.delta == 0 and abs(exponent) < MAX_EXPONENT and int(exponent.a) == exponent.a:
        count = int(exponent.a)
        return base**count if count >= 0 else _inverse(base) ** -count
    return _function("exp", exponent * _function("log", base))


def _function(name: str, span: Any) -> Any:
    if name == "abs":
        return abs(span)
    if name == "exp" and not abs(span).b < MAX_EXPONENT:
        raise Undefined("a power is too large")
    if (name == "sqrt" and span.a < 0) or (name == "log" and span.a <= 0):
        raise Undefined("within its rounding, a root or logarithm could have no value")
    return getattr(_IV, name)(span)
