"""Find the signs that a value can have.

The atoms are changed for quantities of known sign, and the value is then shown to be a sum or
product of terms of known sign, completing squares where needed. Each change is a list of
equations between the old atoms and new slack ones.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from flint.utils.flint_exceptions import DomainError

from derivations.prover.equations import eliminate
from derivations.prover.field import (
    ANY_SIGN,
    NON_NEGATIVE,
    POSITIVE,
    Atom,
    Place,
    Poly,
    Ratio,
    Sign,
    TooManyAtoms,
    Undecided,
)
from derivations.prover.gram import gram, series_in
from derivations.prover.sums import EVERY, LEAST_N, Sums

ZERO_SIGN = frozenset({0})
MAX_DEPTH = 8
MAX_FACTS = 8  # in one change of atoms
MAX_SEARCH = 1_000_000  # of the budget, for one sign


def times(first: Sign, second: Sign) -> Sign:
    return frozenset(a * b for a in first for b in second)


def plus(first: Sign, second: Sign) -> Sign:
    if any(a * b < 0 for a in first for b in second):
        return ANY_SIGN
    return frozenset(a or b for a in first for b in second)


def negated(sign: Sign) -> Sign:
    return frozenset(-each for each in sign)


def is_known(sign: Sign) -> bool:
    return not {-1, 1} <= sign


SIGNS = {
    "=": ZERO_SIGN,
    "!=": POSITIVE | negated(POSITIVE),
    ">": POSITIVE,
    ">=": NON_NEGATIVE,
    "<": negated(POSITIVE),
    "<=": negated(NON_NEGATIVE),
}


def _cofactor(multiple: Poly, factor: Poly) -> Poly | None:
    try:
        return multiple / factor
    except DomainError:
        return None


def _of_number(number: Any) -> Sign:
    return frozenset({(number > 0) - (number < 0)})


class Signs(Sums):
    def __init__(self, size: int) -> None:
        super().__init__(size)
        self.equations: list[Ratio] = []  # each is zero
        self.equations_for_all: list[Ratio] = []  # at the index EVERY
        self.facts: list[tuple[Ratio, Sign]] = []
        self.sums: list[tuple[Ratio, Ratio]] = []  # a summand and its total, as they were written
        self.nonzero: dict[int, Poly] = {}  # irreducible factors, by their labels
        self._signs: dict[int | Atom, Sign] = {}
        self._plain_signs: dict[int, Sign] = {}

    def assume(self, value: Ratio, sign: Sign) -> None:
        self._signs = {key: known for key, known in self._signs.items() if is_known(known)}
        if sign == ZERO_SIGN:
            self.equations.append(value)
        elif is_known(sign):
            self.facts.append((value, sign) if 1 in sign else (-value, negated(sign)))
            for root in (atom for atom in self.atoms_of(value.num) if atom.square is not None):
                a, b = self.coefficients(value.num, root)
                if root.kind == "abs" and -1 not in times(sign, self._termwise(-b * value.den)):
                    for inner in (root.args[0], -root.args[0]):  # c − |z| ≥ 0 gives c ∓ z ≥ 0
                        self.assume(self.replace(value, root, inner, deep=False), sign)
                if is_known(partner := self._termwise(conjugate := a - b * root.value.num)):
                    self.assume(value * self.whole(conjugate), times(sign, partner))
                break
        if 0 not in sign:
            self.never_zero(value.num)

    def never_zero(self, poly: Poly) -> None:
        for factor, _ in self.factors(poly)[1]:
            self.nonzero[self.label(factor)] = factor
            if len(factor) == 1 and (square := self.atoms_of(factor)[0].square) is not None:
                self.never_zero(square)

    def forget_signs(self) -> None:
        self._signs.clear()
        self._plain_signs.clear()

    def atom_sign(self, atom: Atom) -> Sign:
        if not callable(atom.sign):
            return self._sharpened(atom.value.num, atom.sign)
        if atom not in self._signs:
            self._signs[atom] = NON_NEGATIVE if atom.square is not None else ANY_SIGN
            self._signs[atom] = atom.sign()
        return self._sharpened(atom.value.num, self._signs[atom])

    def _sharpened(self, factor: Poly, sign: Sign) -> Sign:
        if 0 in sign and self.nonzero and self.label(factor) in self.nonzero:
            return sign - ZERO_SIGN or sign
        return sign

    def is_nonzero(self, factor: Poly) -> bool:
        """A quick test that needs no hypothesis but those that say ≠ or >."""
        key = self.label(factor)
        if key not in self._plain_signs:
            self._plain_signs[key] = self._plain(factor)
        return key in self.nonzero or 0 not in self._plain_signs[key]

    def sign_of(self, value: Ratio) -> Sign:
        return times(self.poly_sign(value.num), self.poly_sign(value.den) - ZERO_SIGN or ANY_SIGN)

    def evident_sign(self, value: Ratio) -> Sign:
        """The sign, as far as it shows without a search."""
        return times(self._plain(value.num), self._plain(value.den) - ZERO_SIGN or ANY_SIGN)

    def poly_sign(self, poly: Poly) -> Sign:
        if len(sign := self._termwise(poly)) == 1:
            return sign
        constant, factors = self.factors(poly)
        sign = _of_number(constant)
        for factor, power in factors:
            if power % 2:
                sign = times(sign, self._sharpened(factor, self._factor_sign(factor)))
            else:
                sign = times(sign, POSITIVE if self.is_nonzero(factor) else NON_NEGATIVE)
        for fact, known in self.facts if not is_known(sign) else ():
            if not fact.num.is_constant() and (other := _cofactor(poly, fact.num)):
                rest = times(self.poly_sign(other), self._plain(fact.den) - ZERO_SIGN)
                sign = sign & times(known, rest) or sign
        return sign

    def _factor_sign(self, factor: Poly) -> Sign:
        key = self.label(factor)
        if key not in self._signs:
            self._signs[key] = self._plain(factor)  # this also stops a search meeting itself
            if len(self._signs[key]) > 1:
                self._search(factor, key)
        return self._signs[key]

    def _search(self, factor: Poly, key: int) -> None:
        """A search that fails leaves enough of the budget for the proof to go on."""
        limit, self.limit = self.limit, min(self.limit, self.work + MAX_SEARCH)
        try:
            for count, sign in enumerate(self._attempts(factor)):
                best = self._signs[key] = self._signs[key] & sign or self._signs[key]
                if len(best) == 1 or (is_known(best) and (count or not self.facts)):
                    break
        except TooManyAtoms:
            raise
        except Undecided:
            pass
        finally:
            self.limit = limit

    def _attempts(self, poly: Poly) -> Iterator[Sign]:
        atoms = self.atoms_of(poly)
        for fact, known in list(self.facts):  # h(1 − h) ≥ 0 and h > 0 give 1 − h ≥ 0
            if other := _cofactor(fact.num, poly):
                if 0 not in (rest := self.sign_of(self.ratio(other, fact.den))):
                    yield times(known, rest)
        for body, total in self.sums:  # a sum of terms of one sign has that sign
            if other := _cofactor(total.num, poly):
                if 0 not in (rest := self.evident_sign(self.ratio(other, total.den))):
                    yield times(plus(sign := self.sign_of(body), sign), rest)
        if deltas := [atom for atom in atoms if atom.kind == "delta"]:
            cases = (self._horner(poly, [(deltas[0], value)]) for value in (self.zero, self.one))
            yield frozenset().union(*map(self.sign_of, cases))
            return
        if roots := [atom for atom in atoms if atom.square is not None]:
            yield self._without_root(poly, roots[-1])
            return
        if len(poly) == 1 and not self.facts and not self.equations:
            return
        for change in self._changes(atoms):
            try:
                value, _ = eliminate(
                    self.whole(poly), change + self.equations, self.is_nonzero, deep=False
                )
            except TooManyAtoms:
                raise
            except Undecided:
                self.spend(0)  # a spent budget still ends the proof
                continue
            yield self.evident_sign(value)

    def _without_root(self, poly: Poly, root: Atom) -> Sign:
        """a + b√q has the sign of its larger part, which a² − b²q shows."""
        a, b = self.coefficients(poly, root)
        first, second = self.poly_sign(a), times(self.poly_sign(b), self.atom_sign(root))
        if is_known(total := plus(first, second)) or not (is_known(first) or is_known(second)):
            return total
        gap = self.poly_sign((self.whole(a) ** 2 - self.whole(b * root.value.num) ** 2).num)
        for part, larger in ((first, gap), (second, negated(gap))):
            if is_known(part) and larger <= NON_NEGATIVE:
                return part - ZERO_SIGN or part if larger == POSITIVE else part | ZERO_SIGN
        return ANY_SIGN

    def _changes(self, atoms: list[Atom]) -> Iterator[list[Ratio]]:
        """Changes of atoms to try, the cheapest first."""
        places = sorted({atom.key[2] for atom in atoms if atom.kind == "term"})
        in_data = [place for place in places if not place.is_new]
        given = [self._slack(*fact) for fact in self._facts_near(atoms, in_data)[-MAX_FACTS:]]
        if given or self.equations:
            yield given
        if len(given) > 1:
            yield from ([each] for each in given)
        yield from self._gram_changes(atoms, in_data[:2], given)
        totals = []
        for body, total in self.sums:
            if set(total.atoms) & set(atoms) and is_known(sign := self.sign_of(body)):
                totals.append(self._slack(total, sign))
                yield [totals[-1], *given]
        if len(totals) > 1:
            yield totals + given

    def _facts_near(self, atoms: list[Atom], places: list[Place]) -> list[tuple[Ratio, Sign]]:
        """The facts that bear on these atoms. Those about other things only slow the search."""
        facts = []
        for value, sign in self.facts:
            if EVERY in value.indices:
                facts += [(self.reindex(value, EVERY, place), sign) for place in places]
                facts.append((self.total(value, EVERY), sign))
            else:
                facts.append((value, sign))
        near = set(atoms).union(*(each.atoms for each in self.equations))
        for _ in range(2):
            if len(near) > 1:  # nearly every fact has n in it
                near -= set(self.n.atoms)
            related = [(value, sign) for value, sign in facts if near & set(value.atoms)]
            near = near.union(*(value.atoms for value, _ in related))
        return related

    def _gram_changes(
        self, atoms: list[Atom], points: list[Place], given: list[Ratio]
    ) -> Iterator[list[Ratio]]:
        """Cauchy–Schwarz: on all the data, without some points, and with weights."""
        if series := series_in(atoms + [a for each in self.equations for a in each.atoms]):
            yield gram(self, series)
            if given:
                yield gram(self, series) + given
            yield from (gram(self, series, [point]) for point in points)
            if len(points) == 2:
                yield gram(self, series, points)
        for value, sign in self.facts:
            if EVERY in value.indices and len(weights := series_in(value.atoms, True)) == 1:
                others = [each for each in series_in(atoms, True) if each not in weights]
                yield gram(self, others, weight=value, first=sign)

    def _slack(self, value: Ratio, sign: Sign) -> Ratio:
        return value - self.atom("slack", value.key, sign, sign=sign)

    def _termwise(self, poly: Poly) -> Sign:
        if poly.is_constant():
            return _of_number(poly.leading_coefficient())
        self.spend((60 + 2 * len(self.generators)) * len(poly))
        signs = [(atom.number, self.atom_sign(atom)) for atom in self.atoms_of(poly)]
        total = ZERO_SIGN
        for powers, coefficient in poly.terms():
            term = _of_number(coefficient)
            for number, sign in signs:
                if power := powers[number]:
                    term = times(term, sign if power % 2 else frozenset(map(abs, sign)))
            if (total := plus(total, term)) == ANY_SIGN:
                break
        return total

    def _plain(self, poly: Poly) -> Sign:
        """The sign by the atoms' own signs and n ≥ 3 alone."""
        if len(sign := self._termwise(poly)) == 1 or len(poly) == 1:
            return sign
        degrees = poly.degrees()
        if any(
            degrees[a.number] % 2 and not is_known(self.atom_sign(a)) for a in self.atoms_of(poly)
        ):
            return ANY_SIGN
        size = self.n.atoms[0]
        if size in self.atoms_of(poly):
            surplus = self.atom("slack", "n", sign=NON_NEGATIVE) + LEAST_N
            poly = self._horner(poly, [(size, surplus)]).num
        return sign & self._squares(poly, MAX_DEPTH) or sign

    def _squares(self, poly: Poly, depth: int) -> Sign:
        if is_known(sign := self._termwise(poly)) or not depth or len(poly) == 1:
            return sign
        constant, factors = self.factors(poly)
        if len(factors) > 1 or factors[0][1] > 1:
            sign = _of_number(constant)
            for factor, power in factors:
                part = self._squares(factor, depth - 1) if power % 2 else self._termwise(factor)
                sign = times(sign, part if power % 2 else frozenset(map(abs, part)))
            return sign
        atom = max(self.atoms_of(poly), key=lambda each: len(self.atom_sign(each)))
        parts, own = self.coefficients(poly, atom), self.atom_sign(atom)
        if not is_known(own) and len(parts) % 2 == 0:
            return ANY_SIGN
        if not is_known(lead := self._squares(parts[-1], depth - 1)):
            return ANY_SIGN
        sign = ZERO_SIGN
        for degree, part in enumerate(parts):
            factor = POSITIVE if not degree else own if degree % 2 else frozenset(map(abs, own))
            if is_known(sign):
                sign = plus(sign, times(factor, self._squares(part, depth - 1)))
        if is_known(sign) or len(parts) != 3:
            return sign
        c, b, a = parts  # at² + bt + c keeps the sign of a and c if 4ac − b² ≥ 0
        gap = self._squares(4 * self.times(a, c) - self.times(b, b), depth - 1)
        ends = lead if 0 not in lead else lead | self._squares(c, depth - 1)
        if gap <= NON_NEGATIVE and is_known(ends):
            return ends - ZERO_SIGN or ends if gap == POSITIVE else ends | ZERO_SIGN
        return ANY_SIGN
