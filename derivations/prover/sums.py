"""Sums over 1..n for symbolic n.

Each sequence is its mean plus a deviation. Summing a monomial in the deviations gives one atom,
a centred sum: n for the empty monomial, and zero for a lone deviation.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from flint import fmpq_poly

from derivations.prover.field import (
    ANY_SIGN,
    NON_NEGATIVE,
    POSITIVE,
    Atom,
    Field,
    Place,
    Poly,
    Ratio,
    Undecided,
)

LEAST_N = 3
FIRST, LAST = Place("", 1), Place("n")
EVERY = "@every"  # the index of a fact that holds at every i
MAX_WRITTEN_OUT = 30  # terms taken off a sum one by one


class Series(NamedTuple):
    """An arbitrary sequence. An uncentred one stands for its own values, not its deviations."""

    name: str
    centred: bool = True
    random: bool = False
    names: frozenset[str] = frozenset()

    def facts(self) -> dict[str, Any]:
        return {"random": self.random, "names": self.names}


COUNTER = Series("", centred=False)  # the index itself, as in Σ i xᵢ


class Sums(Field):
    def __init__(self, size: int) -> None:
        super().__init__(size)
        self.n = self.position(LAST)
        self.least_n = LEAST_N
        self.has_deltas = False
        self._summed: dict[tuple[Any, ...], Ratio] = {}  # the sums of monomials met so far
        # The memos of `moments`
        self.uncentred: dict[tuple[Atom, bool], Ratio | None] = {}
        self.expected: dict[tuple[Any, ...], tuple[Ratio | None, int]] = {}  # with variance σ²

    def sign_of(self, value: Ratio) -> frozenset[int]:
        raise NotImplementedError

    def position(self, place: Place) -> Ratio:
        """An index as a number."""
        if not place.base:
            return self.lift(place.shift)
        indices = frozenset((place.base,))
        atom = self.atom("index", place.base, indices=indices, sign=POSITIVE)
        return atom + place.shift if place.shift else atom

    def is_usual_divisor(self, value: Ratio) -> bool:
        """A number, n − 2, or a product of n and S_xx, none of which needs a condition."""
        if len(value.num) == 2 and (shift := (value - self.n).constant) is not None:
            return shift > -LEAST_N
        lone = len(value.num) == len(value.den) == 1 and value.num.leading_coefficient() > 0
        return value.constant is not None or (lone and all(a.sign == POSITIVE for a in value.atoms))

    def deviation(self, series: Series, place: Place) -> Ratio:
        if series is COUNTER:
            return self.position(place)
        if place.base in ("", "n"):
            if (place.shift < 1) if not place.base else (place.shift > 0):
                raise Undecided("an index is outside 1..n")
            self.least_n = max(self.least_n, 1 - place.shift if place.base else place.shift)
        return self.atom("term", series, place, indices=frozenset((place.base,)), **series.facts())

    def term(self, series: Series, place: Place) -> Ratio:
        value = self.deviation(series, place)
        return value + self.atom("mean", series, **series.facts()) if series.centred else value

    def delta(self, first: Place, second: Place) -> Ratio:
        """Kronecker's δ: 1 where the two indices coincide, and otherwise 0."""
        first, second = sorted((first, second))
        if first.base == second.base or first.is_new or second.is_new:
            return self.lift(int(first == second))
        if (first.base, second.base) == ("", "n") and first.shift - second.shift < LEAST_N:
            return self.zero
        indices, self.has_deltas = frozenset((first.base, second.base)), True
        return self.atom("delta", first, second, indices=indices, sign=NON_NEGATIVE)

    def reindex(self, value: Ratio, old: str, new: Place) -> Ratio:
        """`value` with the index `old` at `new`."""

        def moved(place: Place) -> Place:
            return Place(new.base, new.shift + place.shift) if place.base == old else place

        def change(atom: Atom) -> Ratio | None:
            if old not in atom.indices:
                return atom.value
            match atom.key:
                case ("index", _):
                    return self.position(new)
                case ("term", series, place):
                    return self.deviation(series, moved(place))
                case ("delta", first, second):
                    return self.delta(moved(first), moved(second))
            if not atom.rebuild:
                raise Undecided("an index cannot be moved inside a derivative")
            return None

        return self.rewrite(value, change)

    def summand(self, atom: Atom, index: str) -> Ratio | None:
        """What a sum over 1..n adds up, at `index`; None for any other atom."""
        if atom.kind == "moment":
            body = self.one
            for series, power in atom.key[1]:
                body *= self.deviation(series, Place(index)) ** power
            return body
        if atom.kind == "sum" and atom.args[1].same(self.one) and atom.args[2].same(self.n):
            return self.reindex(atom.args[0], atom.key[1], Place(index))
        return None

    def total(self, body: Ratio, index: str, lower: Place = FIRST, upper: Place = LAST) -> Ratio:
        """Σ of `body` from `lower` to `upper`."""
        if not lower.base and upper.base == "n":
            self.least_n = max(self.least_n, lower.shift - 1 - upper.shift)
        if lower.base == upper.base and upper.shift - lower.shift < MAX_WRITTEN_OUT:
            shifts = range(lower.shift, upper.shift + 1)
            return sum((self.reindex(body, index, Place(lower.base, k)) for k in shifts), self.zero)
        if self.has_deltas and (lower, upper) == (FIRST, LAST):
            for atom in (atom for atom in body.atoms if index in atom.indices):
                if atom.kind == "delta" and atom.value.num.gcd(body.den).is_one():
                    if sifted := self._sift(body, atom, index):
                        return sifted[0] + self.total(sifted[1], index)
        if body.den.is_one():
            return self._over(body.num, [], index, lower, upper)
        constant, below = self.separate(body.den, lambda atom: index in atom.indices)
        total = self._over(body.num, below, index, lower, upper)
        return total if constant.is_one() else total / self.whole(constant)

    def _sift(self, body: Ratio, delta: Atom, index: str) -> tuple[Ratio, Ratio] | None:
        """Σᵢ δᵢⱼ f(i) = f(j): that value, and what is left of the body."""
        here, there = sorted(delta.key[1:], key=lambda place: place.base != index)
        with_delta, without = divmod(body.num, delta.value.num)
        if here.shift or (there.shift and there.base not in ("", "n")) or with_delta.is_zero():
            return None
        picked = self.reindex(self.ratio(with_delta, body.den), index, there)
        return picked, self.ratio(without, body.den)

    def _over(self, top: Poly, below: list[Poly], index: str, lower: Place, upper: Place) -> Ratio:
        """Σ top/Π below. Dividing out first makes Σ (xᵢ² + 1)/xᵢ and Σ xᵢ + Σ 1/xᵢ agree."""
        result, divisor, scale = self.zero, self.one, self.unit
        if below:
            quotient, top, scale = self._divide(top, below[0], index)
            if not quotient.is_zero():
                result = self._over(quotient, below[1:], index, lower, upper)
            for factor in below:
                divisor *= self.whole(factor)
        plain = self.zero.num
        varying = [atom for atom in self.atoms_of(top) if index in atom.indices]
        for powers, coefficient in self.collect(top, varying):
            if below:
                part = self.unopened(self.monomial(powers) / divisor, index, lower, upper)
            elif (key := (index, lower, upper, *powers.items())) in self._summed:
                part = self._summed[key]
            else:
                part = self._summed[key] = self._monomial_sum(powers, index, lower, upper)
            if part.den.is_one() and not self.roots:  # nearly all, and quicker as polynomials
                plain += self.times(part.num, coefficient)
            elif part:
                result += part * self.whole(coefficient)
        result += self.ratio(plain, self.unit)
        return result if scale.is_one() else result / self.whole(scale)

    def _divide(self, top: Poly, divisor: Poly, index: str) -> tuple[Poly, Poly, Poly]:
        """q, r and s with s·top = q·divisor + r, where s is a constant that is not zero."""
        quotient, scale = self.zero.num, self.unit
        for atom in self.atoms_of(divisor):
            *lower, lead = self.coefficients(divisor, atom)
            steady = all(index not in a.indices and a.sign == POSITIVE for a in self.atoms_of(lead))
            if index in atom.indices and len(lead) == 1 and steady:
                while len(parts := self.coefficients(top, atom)) > len(lower):
                    step = parts[-1] * atom.value.num ** (len(parts) - 1 - len(lower))
                    quotient, scale = quotient * lead + step, scale * lead
                    top = self.times(top, lead) - self.times(step, divisor)
                break
        return quotient, top, scale

    def _monomial_sum(
        self, powers: dict[Atom, int], index: str, lower: Place, upper: Place
    ) -> Ratio:
        kinds = {atom.kind for atom in powers}
        if kinds <= {"index"} and _never_backwards(lower, upper):
            return self._power_sum(sum(powers.values()), lower, upper)
        shifts = {atom.key[2].shift for atom in powers if atom.kind == "term"}
        whole = (lower, upper) == (FIRST, LAST)
        if whole and kinds <= {"index", "term"} and shifts == {0}:
            return self._moment(powers)
        body = self.monomial(powers)
        near = not lower.base and upper.base == "n"
        if near and kinds <= {"index", "term", "delta", "abs"}:  # defined at every index
            if shift := max(shifts, default=0):  # so that Σ eᵢeᵢ₊₁ and Σ eᵢeᵢ₋₁ meet
                body = self.reindex(body, index, Place(index, -shift))
                return self.total(
                    body, index, Place("", lower.shift + shift), Place("n", upper.shift + shift)
                )
            if (
                not whole
                and len(shifts) <= 1
                and 1 <= lower.shift < MAX_WRITTEN_OUT
                and 0 <= -upper.shift < MAX_WRITTEN_OUT
            ):
                before = self.total(body, index, FIRST, Place("", lower.shift - 1))
                after = self.total(body, index, Place("n", upper.shift + 1), LAST)
                return self.total(body, index) - before - after
        return self.unopened(body, index, lower, upper)

    def _power_sum(self, power: int, lower: Place, upper: Place) -> Ratio:
        """Σ iᵏ by Faulhaber's formula."""
        if not power:
            return (
                self.n
                if (lower, upper) == (FIRST, LAST)
                else self.position(upper) - self.position(lower) + 1
            )
        ends = []
        for end in (self.position(upper) + 1, self.position(lower)):
            value = self.zero
            for coefficient in reversed(fmpq_poly.bernoulli_poly(power + 1).coeffs()):
                value = value * end + self.lift(coefficient)
            ends.append(value)
        return (ends[0] - ends[1]) / (power + 1)

    def _moment(self, powers: dict[Atom, int]) -> Ratio:
        pairs = [(a.key[1] if a.kind == "term" else COUNTER, k) for a, k in powers.items()]
        key = tuple(sorted(pairs, key=lambda pair: pair[0][:2]))
        if len(key) == 1 and key[0][1] == 1 and key[0][0].centred:
            return self.zero
        even = all(power % 2 == 0 for _, power in key)
        spread = even and len(key) == 1 and key[0][0].name == "x"  # the domain has S_xx > 0
        return self.atom(
            "moment",
            key,
            names=frozenset().union(*(series.names for series, _ in key)),
            random=any(series.random for series, _ in key),
            sign=POSITIVE if spread else NON_NEGATIVE if even else ANY_SIGN,
        )

    def unopened(
        self, body: Ratio, index: str, lower: Place, upper: Place, kind: str = "sum"
    ) -> Ratio:
        """A sum or product as one atom. Its index gets a name that no inner one has."""
        bound = f"#{_height(body, index)}"
        body = self.reindex(body, index, Place(bound))

        def rebuild(new: Ratio, start: Ratio, stop: Ratio) -> Ratio:
            new = self.reindex(new, bound, Place(fresh := f"@{bound}"))
            if kind == "sum":
                return self.total(new, fresh, self.place_of(start), self.place_of(stop))
            return self.unopened(new, fresh, self.place_of(start), self.place_of(stop), kind)

        def sign() -> frozenset[int]:
            inner = self.sign_of(body)
            if not inner <= NON_NEGATIVE:
                return ANY_SIGN
            return inner if (lower, upper) == (FIRST, LAST) else NON_NEGATIVE

        args = (body, self.position(lower), self.position(upper))
        key = (kind, bound, body.key, lower, upper)
        return self.atom(*key, bound=bound, args=args, rebuild=rebuild, sign=sign)

    def in_either_order(self, value: Ratio) -> Ratio:
        """Each double sum as the mean of its two orders, so that ΣᵢΣⱼ and ΣⱼΣᵢ come to one form."""
        outer, inner = "@outer", "@inner"

        def averaged(atom: Atom) -> Ratio:
            if atom.kind != "sum" or not (body := self.summand(atom, outer)):
                return atom.value
            for part in self.atoms_of(body.num):
                if outer in part.indices and (term := self.summand(part, inner)):
                    swapped = self.total(self.total(body / part.value * term, outer), inner)
                    return (atom.value + swapped) / 2
            return atom.value

        return self.rewrite(value, averaged)

    def place_of(self, value: Ratio) -> Place:
        """The place that a value such as n − 1 names."""
        atoms = value.atoms
        shift = (value - atoms[0].value if atoms else value).constant
        if shift is None or shift.q != 1 or (atoms and atoms[0].kind != "index"):
            raise Undecided("a limit or subscript is not an index plus a whole number")
        return Place(atoms[0].key[1] if atoms else "", int(shift.p))


def _never_backwards(lower: Place, upper: Place) -> bool:
    """Whether upper ≥ lower − 1 always, as the closed forms need."""
    if not lower.base:
        least = upper.shift + 1 if upper.base else upper.shift  # a running index is at least 1
        return upper.base == "n" or lower.shift <= least + 1
    return upper.base == "n" and lower.base != "n" and lower.shift <= upper.shift + 1


def _height(value: Ratio, index: str) -> int:
    """One more than the highest bound index among the atoms that depend on `index`."""
    height = 0
    for atom in value.atoms:
        if index in atom.indices and atom.args:
            own = int(atom.key[1][1:]) + 1 if str(atom.key[1]).startswith("#") else 0
            height = max(height, own, *(_height(arg, index) for arg in atom.args))
    return height
