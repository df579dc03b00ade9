"""Roots, absolute values, logarithms, exponentials and products."""

from __future__ import annotations

from typing import Any

from flint import fmpq

from derivations.prover.field import NON_NEGATIVE, POSITIVE, Atom, Place, Poly, Ratio, Undecided
from derivations.prover.signs import Signs, is_known
from derivations.prover.sums import FIRST, LAST

SMALL_PRIMES = 1000  # how many are tried; a larger factor stays whole


def _primes(number: Any) -> list[tuple[Any, int]]:
    return [
        (prime, int(power) * side)
        for part, side in ((abs(number.p), 1), (number.q, -1))
        for prime, power in part.factor(trial_limit=SMALL_PRIMES)
    ]


class Functions(Signs):
    def _all_factors(self, value: Ratio) -> tuple[Any, list[tuple[Poly, int]]]:
        (top, above), (bottom, below) = self.factors(value.num), self.factors(value.den)
        return top / bottom, above + [(factor, -power) for factor, power in below]

    def _lone_atom(self, factor: Poly) -> Atom | None:
        return self.atoms_of(factor)[0] if len(factor) == 1 else None

    def _size(self, factor: Poly) -> Ratio:
        """|factor|, for an irreducible one."""
        value = self.whole(factor)
        if is_known(sign := self.poly_sign(factor)):
            return -value if -1 in sign else value
        return self.opaque("abs", self.abs, value, square=(value**2).num, sign=self._strict(factor))

    def _strict(self, poly: Poly) -> Any:
        return lambda: NON_NEGATIVE if 0 in self.poly_sign(poly) else POSITIVE

    def abs(self, value: Ratio) -> Ratio:
        constant, factors = self._all_factors(value)
        result = self.lift(abs(constant))
        for factor, power in factors:
            result *= (self._size(factor) if power % 2 else self.whole(factor)) ** power
        return result

    def _root(self, radicand: Ratio) -> Ratio:
        sign = self._strict(radicand.num)
        return self.opaque("root", self.sqrt, radicand, square=radicand.num, sign=sign)

    def sqrt(self, value: Ratio) -> Ratio:
        """Squares come out as absolute values, and each factor of known sign gets its own root."""
        if not value:
            return value
        constant, factors = self._all_factors(value)
        odd = [(factor, self.poly_sign(factor)) for factor, power in factors if power % 2]
        result = self.one
        for prime, power in _primes(constant):
            result *= self.lift(prime) ** (power // 2)
            if power % 2:
                result *= self._root(self.lift(prime))
        for factor, power in factors:
            half = power // 2
            result *= (self._size(factor) if half % 2 else self.whole(factor)) ** half
        # Beside a factor that may be zero, the rest could be negative with the root still defined.
        doubtful = not all(is_known(sign) for _, sign in odd)
        below = [factor for factor, power in factors if power < 0]
        rest = self.lift(1 if constant > 0 else -1)
        for factor, sign in odd:
            part, atom = self.whole(factor), self._lone_atom(factor)
            if atom and atom.kind == "exp":
                result *= self.exp(atom.args[0] / 2)
            elif is_known(sign) and (not doubtful or 0 not in sign or factor in below):
                result *= self._root(-part if -1 in sign else part)
                rest = -rest if -1 in sign else rest
            else:
                rest *= part
        if rest.constant == -1:
            raise Undecided("it takes the root of something that is never positive")
        return result if rest.constant == 1 else result * self._root(rest)

    def log(self, value: Ratio) -> Ratio:
        """log|value|, which is the logarithm wherever that is defined, and splits freely."""
        if not value:
            raise Undecided("it takes the logarithm of zero")
        constant, factors = self._all_factors(value)
        result = self.zero
        for factor, power in [*((self.lift(p).num, k) for p, k in _primes(constant)), *factors]:
            atom = None if factor.is_constant() else self._lone_atom(factor)
            if atom and atom.kind == "exp":
                part = atom.args[0]
            elif atom and atom.square is not None:
                part = self.log(self.whole(atom.square)) / 2
            else:
                part = self.opaque("log", self.log, self.whole(factor))
            result += part * power
        return result

    def exp(self, exponent: Ratio) -> Ratio:
        """Whole and half multiples of a logarithm come out as powers."""
        result = self.one
        for atom in exponent.atoms:
            if atom.kind == "log" and atom not in self.atoms_of(exponent.den):
                parts = self.coefficients(exponent.num, atom)
                weight = self.ratio(parts[1], exponent.den) if len(parts) == 2 else self.zero
                if weight.den.is_one():
                    halves = int((2 * weight.num[(0,) * len(self.generators)]).floor())
                    size = self.abs(atom.args[0])
                    result *= self.sqrt(size) ** halves if halves % 2 else size ** (halves // 2)
                    exponent -= atom.value * self.lift(fmpq(halves, 2))
        return (
            result * self.opaque("exp", self.exp, exponent, sign=POSITIVE) if exponent else result
        )

    def power(self, base: Ratio, exponent: Ratio, nonzero: bool = False) -> Ratio:
        """`nonzero` says that the caller has made base ≠ 0 a condition."""
        number = exponent.constant
        if number is not None and number.q <= 2:
            return (base if number.q == 1 else self.sqrt(base)) ** int(number.p)
        if base and self.sign_of(base) <= (NON_NEGATIVE if nonzero else POSITIVE):
            return self.exp(exponent * self.log(base))
        return self.opaque("power", self.power, base, exponent)

    def product(self, body: Ratio, index: str, lower: Place, upper: Place) -> Ratio:
        if index not in body.indices and (lower, upper) == (FIRST, LAST):
            return self.power(body, self.n)
        if self.sign_of(body) == POSITIVE:
            return self.exp(self.total(self.log(body), index, lower, upper))
        return self.unopened(body, index, lower, upper, "product")

    def merged_exponentials(self, poly: Poly) -> list[Ratio]:
        """`poly` is Σ cₖ exp(aₖ) with distinct aₖ. It is zero if each cₖ in this list is."""
        groups: dict[str, Ratio] = {}
        exponentials = [atom for atom in self.atoms_of(poly) if atom.kind == "exp"]
        for powers, coefficient in self.collect(poly, exponentials):
            merged = self.exp(sum((atom.args[0] * k for atom, k in powers.items()), self.zero))
            left = [atom.value for atom in merged.atoms if atom.kind == "exp"]
            key = left[-1].key if left else ""
            term = self.whole(coefficient) * (merged / left[-1] if left else merged)
            groups[key] = groups.get(key, self.zero) + term
        return list(groups.values())
