"""Exact values that are not fractions, and rounding any exact value once, correctly."""

from __future__ import annotations

import math
from collections.abc import Callable
from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from operator import add, mul, sub
from threading import RLock
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from flint import arb, ctx, fmpq

if TYPE_CHECKING:
    import sympy

Rounded = TypeVar("Rounded")

# Bits to try in turn. A value still undecided at the last sits on a boundary of the rounding.
PRECISIONS = (62, 160, 512, 2048)
SYMPY_DIGITS = 30
_PRECISION_LOCK = RLock()  # FLINT has one working precision for all threads


class Real:
    """A number that `enclose` brackets at the working precision, so to any number of digits."""

    def __init__(self, bracket: Callable[[], arb]) -> None:
        self._bracket = bracket

    def enclose(self) -> arb:
        return self._bracket()

    def __add__(self, other: Value) -> Value:
        return _combine(add, self, other)

    def __sub__(self, other: Value) -> Value:
        return _combine(sub, self, other)

    def __rsub__(self, other: Value) -> Value:
        return _combine(sub, other, self)

    def __mul__(self, other: Value) -> Value:
        return _combine(mul, self, other) if other else fmpq(0)

    def __truediv__(self, other: Value) -> Value:
        return self * (1 / other)

    def __rtruediv__(self, other: Value) -> Value:
        return self**-1 * other

    def __pow__(self, exponent: int) -> Value:
        return Real(lambda: self.enclose() ** exponent)

    def __neg__(self) -> Value:
        return self * fmpq(-1)

    __radd__, __rmul__ = __add__, __mul__


class Root(Real):
    """An irrational ±√square. Products and quotients of these stay exact."""

    def __init__(self, square: fmpq, sign: int) -> None:
        self.square, self.sign = square, sign

    def enclose(self) -> arb:
        return self.sign * arb(self.square).sqrt()

    def __mul__(self, other: Value) -> Value:
        if isinstance(other, Root):
            return _root(self.square * other.square, self.sign * other.sign)
        if isinstance(other, Real) or not other:
            return super().__mul__(other)
        return Root(self.square * other * other, self.sign if other > 0 else -self.sign)

    def __pow__(self, exponent: int) -> Value:
        if exponent % 2:
            return Root(self.square**exponent, self.sign)
        return self.square ** (exponent // 2)

    __rmul__ = __mul__


Value: TypeAlias = fmpq | Real


def rational(number: Fraction | int) -> fmpq:
    return fmpq(number.numerator, number.denominator)


def fraction(value: fmpq) -> Fraction:
    return Fraction(int(value.p), int(value.q))


def sqrt(value: Value) -> Value:
    if isinstance(value, Real):
        return Real(lambda: value.enclose().sqrt())
    if value < 0:
        raise ZeroDivisionError  # as with any other formula that has no value
    return _root(value, 1)


def _root(square: fmpq, sign: int) -> Value:
    top, bottom = square.p, square.q
    if top.is_square() and bottom.is_square():
        return fmpq(sign * top.isqrt(), bottom.isqrt())
    return Root(square, sign)


def _ball(value: Value) -> arb:
    return value.enclose() if isinstance(value, Real) else arb(value)


def _combine(operation: Callable[[Any, Any], Any], left: Value, right: Value) -> Real:
    return Real(lambda: operation(_ball(left), _ball(right)))


def _settle(value: Real, rounding: Callable[[arb], Rounded]) -> Rounded:
    """Raise the precision until both ends of the bracket round alike."""
    for bits in PRECISIONS:
        with _PRECISION_LOCK, ctx.workprec(bits):
            ball = value.enclose()
            if (rounded := rounding(ball.lower())) == rounding(ball.upper()):
                return rounded
    with _PRECISION_LOCK:
        return rounding(arb(0) if ball.contains(0) else ball.mid())


def sign(value: Value) -> int:
    if isinstance(value, Real):
        return _settle(value, lambda end: (end > 0) - (end < 0))
    return (value > 0) - (value < 0)


def to_float(value: Value | None) -> float:
    """The nearest double; nan for None, which stands for an undefined quantity."""
    if value is None:
        return math.nan
    if isinstance(value, Root):
        # The root lies strictly between two neighbours of 56 bits, and rounds as their middle does.
        top, bottom = int(value.square.p), int(value.square.q)
        shift = max(0, 57 - (top.bit_length() - bottom.bit_length()) // 2)
        return quotient(value.sign * (2 * math.isqrt((top << 2 * shift) // bottom) + 1), 2 << shift)
    if isinstance(value, Real):
        return _settle(value, float)
    return quotient(int(value.p), int(value.q))


def quotient(top: int, bottom: int) -> float:
    """The nearest double, for a positive `bottom`."""
    try:
        return top / bottom
    except OverflowError:
        return math.inf if top > 0 else -math.inf


def to_decimal(value: Value, digits: int) -> Decimal:
    """Rounded to significant digits, halves away from zero, however large or small it is."""

    def rounding(end: arb) -> Decimal:
        if end.is_zero():
            return Decimal(0)
        # A power such as 10⁻³⁰⁰⁰⁰⁰⁰⁰ is divided out as a ball, and never written as an integer.
        with ctx.workprec(ctx.prec + 64):
            power = int(float(abs(end).log_base(10)))
            scaled = midpoint(end * arb(10) ** -power)
        return _significant(scaled, digits, power)

    return _settle(value, rounding) if isinstance(value, Real) else _significant(value, digits, 0)


def _significant(value: fmpq, digits: int, power: int) -> Decimal:
    context = Context(digits, ROUND_HALF_UP, MIN_EMIN, MAX_EMAX)
    return context.divide(Decimal(int(value.p)), Decimal(int(value.q))).scaleb(power, context)


def midpoint(ball: arb) -> fmpq:
    mantissa, exponent = ball.mid().man_exp()
    return mantissa * fmpq(2) ** exponent


def to_sympy(value: Value | None) -> sympy.Expr:
    """A rational or a root exactly, and any other number to 30 digits."""
    import sympy

    if value is None:
        return sympy.nan
    if isinstance(value, Root):
        # SymPy looks for square factors, which takes minutes in a number of thousands of digits.
        short = value.square.height_bits() < 1000
        root = sympy.sqrt(to_sympy(value.square), evaluate=short)
        return root if value.sign > 0 else sympy.Mul(-1, root, evaluate=short)
    if isinstance(value, Real):
        from mpmath.libmp import dps_to_prec, from_str

        digits = from_str(str(to_decimal(value, SYMPY_DIGITS)), dps_to_prec(SYMPY_DIGITS), "n")
        return sympy.Float(digits, SYMPY_DIGITS)
    return sympy.Rational(int(value.p), int(value.q))
