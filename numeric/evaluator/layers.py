"""Numbers with more in them: a derivative, or a dependence on the errors.

Layers nest. A newer one treats the values of an older one as constants.
"""

from __future__ import annotations

from collections.abc import Callable
from math import prod
from typing import Any

from flint import fmpq

from numeric.evaluator import reals
from numeric.evaluator.reals import Undefined, Unevaluable

MAX_TERMS = 200_000  # products in one multiplication of polynomials
_NOT_POLYNOMIAL = "the expectation is not that of a polynomial in the errors"


class Layer:
    level: int

    def __add__(self, other: Any) -> Any:
        if isinstance(other, Layer) and other.level > self.level:
            return other + self
        return self.plus(other, isinstance(other, Layer) and other.level == self.level)

    def __mul__(self, other: Any) -> Any:
        if isinstance(other, Layer) and other.level > self.level:
            return other * self
        return self.times(other, isinstance(other, Layer) and other.level == self.level)

    def __neg__(self) -> Any:
        return self * fmpq(-1)

    __radd__, __rmul__ = __add__, __mul__

    def plus(self, other: Any, alike: bool) -> Any:
        raise Unevaluable(_NOT_POLYNOMIAL)

    def times(self, other: Any, alike: bool) -> Any:
        raise Unevaluable(_NOT_POLYNOMIAL)

    def apply(self, name: str) -> Any:
        raise Unevaluable(_NOT_POLYNOMIAL)


def apply(name: str, value: Any) -> Any:
    """ "inverse", "sqrt", "abs", "sign", "log" or "exp" of any kind of value."""
    if isinstance(value, Layer):
        return value.apply(name)
    return reals.inverse(value) if name == "inverse" else reals.function(name, value)


def power(base: Any, exponent: Any) -> Any:
    if not isinstance(exponent, fmpq) or exponent.q > 2:
        if base == 0 and not isinstance(exponent, Layer) and reals.sign(exponent) == 1:
            return base
        return apply("exp", exponent * apply("log", base))
    if exponent.q == 2:
        base = apply("sqrt", base)
    count = int(exponent.p)
    if count < 0:
        base, count = apply("inverse", base), -count
    if count * (base.height_bits() if isinstance(base, fmpq) else 2000) > reals.MAX_BITS:
        raise Undefined("a power is too large")
    return base**count if isinstance(base, fmpq) else prod([base] * count, start=fmpq(1))


def expected(value: Any, level: int, variance: Callable[[int], Any]) -> Any:
    """The mean of a value over the errors of one level."""
    if not isinstance(value, Layer) or value.level < level:
        return value
    if not isinstance(value, Random):
        raise Unevaluable(_NOT_POLYNOMIAL)
    return value.mean(variance)


class Dual(Layer):
    """A value and its derivative."""

    def __init__(self, level: int, value: Any, slope: Any) -> None:
        self.level, self.value, self.slope = level, value, slope

    @staticmethod
    def slope_of(value: Any, level: int) -> Any:
        return value.slope if isinstance(value, Dual) and value.level == level else fmpq(0)

    def plus(self, other: Any, alike: bool) -> Dual:
        if alike:
            return Dual(self.level, self.value + other.value, self.slope + other.slope)
        return Dual(self.level, self.value + other, self.slope)

    def times(self, other: Any, alike: bool) -> Dual:
        if alike:
            slope = self.value * other.slope + self.slope * other.value
            return Dual(self.level, self.value * other.value, slope)
        return Dual(self.level, self.value * other, self.slope * other)

    def apply(self, name: str) -> Dual:
        result = apply(name, self.value)
        if name == "exp":
            rate = result
        else:  # each of the others has no derivative at zero
            over = apply("inverse", self.value)
            scale = {"inverse": fmpq(-1), "sqrt": fmpq(1, 2), "abs": fmpq(1), "sign": fmpq(0)}
            rate = over if name == "log" else result * over * scale[name]
        return Dual(self.level, result, rate * self.slope)


class Random(Layer):
    """A polynomial in the errors. A monomial is packed as one byte of powers for each error."""

    def __init__(self, level: int, terms: dict[int, Any], degree: int = 1) -> None:
        self.level, self.terms, self.degree = level, terms, degree

    def plus(self, other: Any, alike: bool) -> Any:
        if alike and not isinstance(other, Random):
            raise Unevaluable(_NOT_POLYNOMIAL)
        terms = dict(self.terms)
        for monomial, value in other.terms.items() if alike else [(0, other)]:
            terms[monomial] = terms[monomial] + value if monomial in terms else value
        return Random(self.level, terms, max(self.degree, other.degree if alike else 0))

    def times(self, other: Any, alike: bool) -> Any:
        if not alike:
            return Random(self.level, {m: v * other for m, v in self.terms.items()}, self.degree)
        if not isinstance(other, Random):
            return other * self
        if len(self.terms) * len(other.terms) > MAX_TERMS or self.degree + other.degree > 100:
            raise Undefined("the expectation is too large to expand")
        terms: dict[int, Any] = {}
        for first, left in self.terms.items():
            for second, right in other.terms.items():
                monomial, value = first + second, left * right
                terms[monomial] = terms[monomial] + value if monomial in terms else value
        return Random(self.level, terms, self.degree + other.degree)

    def apply(self, name: str) -> Any:
        if all(value == 0 for monomial, value in self.terms.items() if monomial):
            return apply(name, self.terms.get(0, fmpq(0)))
        return RandomRoot(self, fmpq(1)) if name == "sqrt" else super().apply(name)

    def mean(self, variance: Callable[[int], Any]) -> Any:
        """The expectation for independent normal errors: E[εᵏ] = (k − 1)!! σᵏ for even k."""
        total = fmpq(0)
        for monomial, value in self.terms.items():
            powers = monomial.to_bytes((monomial.bit_length() + 7) // 8, "little")
            if not any(count % 2 for count in powers):
                for error, count in enumerate(powers):
                    for odd in range(1, count, 2):
                        value = value * variance(error) * odd
                total = total + value
        return total


class RandomRoot(Layer):
    """A multiple of a random root, kept so that E[s²] has a value where s = √MSE."""

    def __init__(self, radicand: Random, factor: Any) -> None:
        self.level, self.radicand, self.factor = radicand.level, radicand, factor

    def times(self, other: Any, alike: bool) -> Any:
        if not isinstance(other, RandomRoot):
            return RandomRoot(self.radicand, self.factor * other)
        if other.radicand is not self.radicand:
            raise Unevaluable(_NOT_POLYNOMIAL)
        return self.radicand * self.factor * other.factor
