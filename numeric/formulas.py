"""The symbolic layer's formulas, compiled once into closures over the exact sums."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import lru_cache
from operator import itemgetter
from typing import Any

from flint import fmpq

from derivations.context import Context
from derivations.tree import Add, Div, Expr, Func, Mean, Mul, N, Neg, Num, Pow, Sum, Sym
from numeric.reals import Value, rational, sqrt
from numeric.summands import CENTRED, LaggedSum, NotFromSums, in_known_sums, in_raw_sums

Key = str | Expr  # a plain name is kept as its text, which hashes faster than its node
Closure = Callable[["Values"], Any]


class Values(dict[Key, Any]):
    """Known values by name. Asking for another evaluates its definition and keeps the result."""

    def __init__(
        self,
        context: Context,
        known: Mapping[Any, Any],
        lagged_sum: Callable[[LaggedSum], fmpq] | None = None,
    ) -> None:
        super().__init__(known)
        self.context, self.lagged_sum = context, lagged_sum

    def __missing__(self, key: Key) -> Any:
        if not isinstance(key, LaggedSum):
            value = _compiled(key, self.context)(self)
        elif self.lagged_sum:
            value = self.lagged_sum(key)
        else:
            raise NotFromSums(key)
        self[key] = value
        return value

    def given(self, more: Mapping[Any, Any]) -> Values:
        """A copy in which some names that were free have values."""
        return Values(self.context, {**self, **more}, self.lagged_sum)

    def find(self, key: Key) -> Value | None:
        """The value of a name or a formula, or None where the data leave it undefined."""
        try:
            return self[key]
        except ZeroDivisionError:
            return None


@lru_cache(maxsize=2048)
def _compiled(key: Key, context: Context) -> Closure:
    if isinstance(key, str) and key in CENTRED:
        return _compile(in_raw_sums(key), context)
    node = Sym(key) if isinstance(key, str) else key
    named = isinstance(key, str) or (isinstance(key, Sym) and key.indices)
    body = context.unfold(node) if named else node
    if body is None:
        raise NotFromSums(node)
    return _compile(body, context)


def _compile(node: Expr, context: Context) -> Closure:
    def part(child: Expr) -> Closure:
        return _compile(child, context)

    match node:
        case Num(value):
            constant = rational(value)
            return lambda values: constant
        case Sym(name, indices):
            return itemgetter(node if indices else name)
        case Add((only,)) | Mul((only,)):
            return part(only)
        case Add((*terms, last)):
            left, right = part(Add(tuple(terms))), part(last)
            return lambda values: left(values) + right(values)
        case Mul((*factors, last)):
            left, right = part(Mul(tuple(factors))), part(last)
            return lambda values: left(values) * right(values)
        case Div(numerator, denominator):
            left, right = part(numerator), part(denominator)
            return lambda values: left(values) / right(values)
        case Neg(arg):
            inner = part(arg)
            return lambda values: -inner(values)
        case Pow(base, Num(power)) if power.denominator == 1:
            inner, whole = part(base), int(power)
            return lambda values: inner(values) ** whole
        case Func("sqrt", arg):
            inner = part(arg)
            return lambda values: sqrt(inner(values))
        case Mean(body, index):
            return part(Sum(body, index) / N)
        case Sum():
            return part(in_known_sums(node, context))
        case LaggedSum():
            return itemgetter(node)
    raise NotFromSums(node)
