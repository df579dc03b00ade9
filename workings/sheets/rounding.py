"""How many digits a number gets, and the number as a tree that the printers can show."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from flint import fmpq

from derivations.model import sqrt
from derivations.tree import Expr, Mul, Neg, Num, number
from numeric.reals import Root, Value, fraction, to_decimal

POSITIONAL = range(-5, 15)  # magnitudes that are written without a power of ten
TYPED_DIGITS = 20  # a decimal longer than this was computed, not typed

_UNLIMITED = Context(MAX_PREC, ROUND_HALF_UP, MIN_EMIN, MAX_EMAX)


def magnitude(value: Value) -> int:
    """The power of ten of the leading digit; 0 for zero."""
    return to_decimal(value, 40).adjusted()


def places(value: Value, digits: int) -> int:
    """`digits` decimal places, or more where a small number would lose its significant digits."""
    size = magnitude(value)
    if size >= POSITIONAL.stop:  # it gets a power of ten, and at least 5 places before that
        return max(digits, 5) - size
    return max(digits, max(digits, 1) - 1 - size)


def round_at(value: Value, decimals: int) -> Decimal:
    """The exact value, rounded once, with halves away from zero."""
    significant = magnitude(value) + 1 + decimals
    near = to_decimal(value, significant if significant > 0 else 40)
    return near.quantize(Decimal((0, (1,), -decimals)), context=_UNLIMITED)


def terminating(value: Value) -> Decimal | None:
    """The value itself without trailing zeros, if it is a decimal that someone might type."""
    if not isinstance(value, fmpq):
        return None
    decimal = to_decimal(value, TYPED_DIGITS)
    return decimal.normalize(_UNLIMITED) if Fraction(decimal) == fraction(value) else None


def decimals_of(decimal: Decimal) -> int:
    return -int(decimal.as_tuple().exponent)


def rounded(value: Value, decimals: int, spare: int = 0) -> Decimal:
    """2.5 stays 2.5, so trailing zeros always mean that something was rounded away.

    A value that ends within `spare` further places is not rounded either.
    """
    unrounded = terminating(value)
    if unrounded is not None and decimals_of(unrounded) <= decimals + spare:
        return unrounded
    return round_at(value, decimals)


def column(values: Sequence[fmpq], digits: int, typed: bool) -> list[Decimal]:
    """A table's column, with its decimal points in line. `typed` data are not rounded."""
    largest = max(map(abs, values))
    decimals, size = places(largest, digits), magnitude(largest)
    unrounded = [each for each in map(terminating, values) if each is not None]
    if len(unrounded) == len(values):
        needed = max(map(decimals_of, unrounded))
        if typed and (size not in POSITIONAL or size + needed >= TYPED_DIGITS):
            return unrounded  # too far apart, or too long, to share their places
        decimals = needed if typed else min(needed, decimals)
    if size not in POSITIONAL:  # each has its own power of ten
        return [rounded(value, places(value, digits)) for value in values]
    return [round_at(value, decimals) for value in values]


def is_positional(decimal: Decimal) -> bool:
    # A long number whose units digit counts, such as a time stamp, is written out too.
    size = decimal.adjusted()
    return not decimal or size in POSITIONAL or (size > 0 and decimals_of(decimal) >= 0)


def decimal_tree(decimal: Decimal) -> Expr:
    size = decimal.copy_abs()
    if is_positional(size):
        tree: Expr = Num(Fraction(size), f"{size:f}")
    else:
        mantissa = size.scaleb(-size.adjusted(), _UNLIMITED)
        tree = Mul((Num(Fraction(mantissa), f"{mantissa:f}"), number(10) ** size.adjusted()))
    return Neg(tree) if decimal < 0 else tree


def exact_tree(value: Value, longest: int) -> Expr | None:
    """A fraction or the root of one, unless it has more than about `longest` digits."""
    inner = value.square if isinstance(value, Root) else value
    if not isinstance(inner, fmpq) or abs(inner.p) * inner.q >= 10**longest:
        return None
    tree = number(fraction(inner))
    if isinstance(value, Root):
        return sqrt(tree) if value.sign > 0 else -sqrt(tree)
    return tree
