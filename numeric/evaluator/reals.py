"""Exact real numbers: rationals, single surds q√k, and intervals for the rest.

An irrational value is compared only through its interval, so a refutation is never a
rounding error.
"""

from __future__ import annotations

from typing import Any

from flint import fmpq
from mpmath.ctx_iv import MPIntervalContext

_INTERVALS = MPIntervalContext()  # private, so that no one else's precision matters
_INTERVALS.prec = 256
MAX_BITS = 200_000
MAX_EXPONENT = 1_000_000  # of e


class Undefined(ArithmeticError):
    """These data give the expression no value, or none that can be told for sure."""


class Unevaluable(Exception):
    """No data would give the expression a value here. The message says why."""


class Irrational:
    """`coefficient` √`radicand` where that is exact, and otherwise only an interval."""

    __slots__ = ("_interval", "coefficient", "radicand")

    def __init__(self, interval: Any = None, coefficient: Any = None, radicand: Any = None) -> None:
        self._interval, self.coefficient, self.radicand = interval, coefficient, radicand

    @property
    def interval(self) -> Any:
        if self._interval is None:
            self._interval = enclose(self.coefficient) * _INTERVALS.sqrt(enclose(self.radicand))
        return self._interval

    def __float__(self) -> float:
        return float(self.interval.mid)

    def __neg__(self) -> Any:
        return self * fmpq(-1)

    def __add__(self, other: Any) -> Any:
        if not isinstance(other, fmpq | int | Irrational):
            return NotImplemented
        if other == 0:
            return self
        if self.radicand and isinstance(other, Irrational) and other.radicand:
            ratio = surd(other.coefficient, other.radicand / self.radicand)
            if isinstance(ratio, fmpq):
                return surd(self.coefficient + ratio, self.radicand)
        return Irrational(self.interval + enclose(other))

    def __mul__(self, other: Any) -> Any:
        if not isinstance(other, fmpq | int | Irrational):
            return NotImplemented
        if not isinstance(other, Irrational):
            if self.radicand or other == 0:
                return surd(other and self.coefficient * other, self.radicand)
        elif self.radicand and other.radicand:
            return surd(self.coefficient * other.coefficient, self.radicand * other.radicand)
        return Irrational(self.interval * enclose(other))

    __radd__, __rmul__ = __add__, __mul__


def surd(coefficient: Any, radicand: Any) -> Any:
    if not coefficient or not radicand:
        return fmpq(0)
    root, rest = (radicand.p * radicand.q).sqrtrem()
    return Irrational(None, coefficient, radicand) if rest else coefficient * fmpq(root, radicand.q)


def enclose(value: Any) -> Any:
    if isinstance(value, Irrational):
        return value.interval
    value = fmpq(value)
    return _INTERVALS.mpf(int(value.p)) / int(value.q)


PI = Irrational(+_INTERVALS.pi)


def sign(value: Any) -> int | None:
    """None where an interval is too near zero to tell."""
    if not isinstance(value, Irrational):
        return (value > 0) - (value < 0)
    if value.radicand:
        return sign(value.coefficient)
    return 1 if value.interval.a > 0 else -1 if value.interval.b < 0 else None


def inverse(value: Any) -> Any:
    if type(value) is fmpq and value:
        return 1 / value
    if not sign(value):
        raise Undefined("it divides by zero")
    if not isinstance(value, Irrational):
        return 1 / fmpq(value)
    if value.radicand:
        return surd(1 / value.coefficient, 1 / value.radicand)
    return Irrational(1 / value.interval)


def function(name: str, value: Any) -> Any:
    side = sign(value)
    if name == "exp":
        if not abs(enclose(value)).b < MAX_EXPONENT:
            raise Undefined("a power is too large")
        return Irrational(_INTERVALS.exp(enclose(value))) if side != 0 else fmpq(1)
    if name == "abs":
        return Irrational(abs(value.interval)) if side is None else value * side
    if side is None or (name == "sqrt" and side < 0) or (name == "log" and side <= 0):
        raise Undefined(f"the argument of {name} is out of its range")
    if name == "sign":
        return fmpq(side)
    if name == "sqrt" and not isinstance(value, Irrational):
        return surd(fmpq(1), value)
    if name == "log" and value == 1:
        return fmpq(0)
    return Irrational({"sqrt": _INTERVALS.sqrt, "log": _INTERVALS.log}[name](enclose(value)))


def describe(value: Any) -> str:
    """A value for a person with a pencil: exact where that is short."""
    if isinstance(value, list):  # a matrix, row by row
        rows = "; ".join(", ".join(map(describe, row)) for row in value)
        return rows if len(value) == len(value[0]) == 1 else f"[{rows}]"
    if isinstance(value, Irrational) or len(text := str(value)) > 80:
        return "≈ " + _INTERVALS.nstr(enclose(value).mid, 6).strip("[]").split(",")[0]
    return text
