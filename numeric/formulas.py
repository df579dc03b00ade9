"""The symbolic layer's formulas, compiled once into closures over the exact sums."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import lru_cache, reduce
from operator import add, itemgetter, mul
from typing import Any

from flint import fmpq

from derivations.context import Context
from derivations.tree import Add, Div, Expr, Func, Mean, Mul, N, Neg, Num, Pow, Sum, Sym
from numeric.reals import Value, rational, sqrt
from numeric.summands import LaggedSum, NotFromSums, multiplied_out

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
        case Add(terms):
            return reduce(_joiner(add), map(part, terms))
        case Mul(factors):
            return reduce(_joiner(mul), map(part, factors))
        case Div(numerator, denominator):
            top, bottom = part(numerator), part(denominator)
            return lambda values: top(values) / bottom(values)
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
            return part(multiplied_out(node, context))
        case LaggedSum():
            return itemgetter(node)
    raise NotFromSums(node)


def _joiner(operation: Callable[[Any, Any], Any]) -> Callable[[Closure, Closure], Closure]:
    return lambda left, right: lambda values: operation(left(values), right(values))
