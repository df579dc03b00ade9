"""Rational functions of atoms, on FLINT's sparse polynomials, with a budget counted in terms."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from itertools import compress
from typing import Any, NamedTuple

from flint import fmpq_mpoly_ctx

Poly = Any  # flint.fmpq_mpoly
Sign = frozenset[int]  # the signs that a value can have
POSITIVE, NON_NEGATIVE, ANY_SIGN = frozenset({1}), frozenset({0, 1}), frozenset({-1, 0, 1})

ORDER = "degrevlex"
MAX_TERMS = 20_000  # in one polynomial
MAX_WORK = 6_000_000  # in one proof, counted in products of two terms
OVERHEAD = 60  # of one call, in the same units
MAX_DEGREE = 120
MAX_BITS = 200_000


class Undecided(Exception):
    """The prover cannot go on. The message says why."""


class TooManyAtoms(Undecided):
    pass


class Place(NamedTuple):
    """Where a sequence is read: a running index, "n", "" for a number, or "*label" for a
    new point; plus a shift."""

    base: str
    shift: int = 0

    @property
    def is_new(self) -> bool:
        return self.base.startswith("*")


@dataclass(eq=False, slots=True)
class Atom:
    """One variable of the polynomials. `key[0]` is its kind.

    An atom built from other values keeps them in `args`, and `rebuild` builds it again from
    changed ones. It depends on everything that they do.
    """

    key: tuple[Any, ...]
    indices: frozenset[str] = frozenset()
    names: frozenset[str] = frozenset()
    random: bool = False
    sign: Sign | Callable[[], Sign] = ANY_SIGN
    args: tuple[Ratio, ...] = ()
    rebuild: Callable[..., Ratio] | None = None
    square: Poly = None  # for a root: what its square is
    number: int = 0
    value: Ratio = None  # type: ignore[assignment]

    @property
    def kind(self) -> str:
        return self.key[0]


class Ratio:
    """A quotient of polynomials in lowest terms, with no root squared and a monic denominator."""

    __slots__ = ("_atoms", "den", "field", "num")

    def __init__(self, field: Field, num: Poly, den: Poly) -> None:
        self.field, self.num, self.den = field, num, den
        self._atoms: list[Atom] | None = None

    def __add__(self, other: Ratio | int) -> Ratio:
        field = self.field
        if not isinstance(other, Ratio):
            other = field.lift(other)
        if other.num.is_zero():
            return self
        if self.num.is_zero():
            return other
        if self.den.is_one() and other.den.is_one():
            return Ratio(field, self.num + other.num, self.den)
        if self.den == other.den:
            return field.ratio(self.num + other.num, self.den)
        shared = self.den.gcd(other.den)
        mine, theirs = self.den / shared, other.den / shared
        top = field.times(self.num, theirs) + field.times(other.num, mine)
        return field.ratio(top, field.times(self.den, theirs))

    def __neg__(self) -> Ratio:
        return Ratio(self.field, -self.num, self.den)

    def __sub__(self, other: Ratio | int) -> Ratio:
        return self + -other

    def __mul__(self, other: Ratio | int) -> Ratio:
        field = self.field
        if not isinstance(other, Ratio):
            other = field.lift(other)
        if self.den.is_one():
            den = other.den
        elif other.den.is_one():
            den = self.den
        else:
            den = field.times(self.den, other.den)
        return field.ratio(field.times(self.num, other.num), den)

    def __truediv__(self, other: Ratio | int) -> Ratio:
        other = self.field.lift(other)
        return self * Ratio(self.field, other.den, other.num)

    def __pow__(self, exponent: int) -> Ratio:
        if exponent < 0:
            return self.field.one / self**-exponent
        if exponent < 2:
            return self if exponent else self.field.one
        if exponent > 2:
            degree = max(self.num.total_degree(), self.den.total_degree())
            bits = max((c.height_bits() for c in self.num.coeffs()), default=0)
            if degree * exponent > MAX_DEGREE or bits * exponent > MAX_BITS:
                raise Undecided("a power is too large to expand")
        half = self ** (exponent // 2) if exponent > 3 else self
        return half * half * self if exponent % 2 else half * half

    def __bool__(self) -> bool:
        return not self.num.is_zero()

    def same(self, other: Ratio) -> bool:
        return self.num == other.num and self.den == other.den

    @property
    def key(self) -> str:
        return f"{self.field.label(self.num)}/{self.field.label(self.den)}"

    @property
    def constant(self) -> Any:
        """The value as a rational number, or None if it is not one."""
        if self.num.is_constant() and self.den.is_one():
            return self.num.leading_coefficient()
        return None

    @property
    def atoms(self) -> list[Atom]:
        if self._atoms is None:
            self._atoms = self.field.atoms_of(self.num)
            if not self.den.is_one():
                self._atoms += [a for a in self.field.atoms_of(self.den) if a not in self._atoms]
        return self._atoms

    @property
    def indices(self) -> frozenset[str]:
        return frozenset().union(*(atom.indices for atom in self.atoms))

    @property
    def random(self) -> bool:
        return any(atom.random for atom in self.atoms)


@cache
def _ring(size: int) -> tuple[Any, tuple[Poly, ...]]:
    ring = fmpq_mpoly_ctx.get(("a", size), ORDER)
    return ring, ring.gens()


class Field:
    """The atoms of one proof, and arithmetic on them.

    `head_start` restores a field by copying its lists and dicts, so their items must not change.
    """

    def __init__(self, size: int) -> None:
        self.ring, self.generators = _ring(size)
        self.atoms: list[Atom] = []
        self.by_key: dict[tuple[Any, ...], Atom] = {}
        self.roots: list[Atom] = []
        self.labels: dict[tuple[Any, ...], tuple[tuple[Poly, int], ...]] = {}
        self.labelled = 0
        self.factored: dict[int, tuple[Any, list[tuple[Poly, int]]]] = {}
        self.work, self.limit = 0, MAX_WORK
        self.unit = self.ring.constant(1)
        self.zero, self.one = self.lift(0), self.lift(1)

    def lift(self, value: Any) -> Ratio:
        if isinstance(value, Ratio):
            return value
        return Ratio(self, self.ring.constant(value), self.unit)

    def label(self, poly: Poly) -> int:
        """A number that equal polynomials share. FLINT's have no hash, and their `str` leaks."""
        alike = self.labels.get(shape := (len(poly), poly.total_degree()), ())
        self.work += len(alike)
        for other, label in alike:
            if other == poly:
                return label
        self.labelled += 1
        self.labels[shape] = (*alike, (poly, self.labelled))
        return self.labelled

    def whole(self, poly: Poly) -> Ratio:
        return Ratio(self, poly, self.unit)

    def atom(self, *key: Any, bound: str = "", **facts: Any) -> Ratio:
        """The atom with this key, made on first use. `bound` is an index that it sums over."""
        if (atom := self.by_key.get(key)) is None:
            if len(self.atoms) == len(self.generators):
                raise TooManyAtoms("it has too many different terms")
            atom = Atom(key, **facts, number=len(self.atoms))
            for part in (part for arg in atom.args for part in arg.atoms):
                atom.indices |= part.indices - {bound}
                atom.names |= part.names
                atom.random |= part.random and "random" not in facts
            atom.value = self.whole(self.generators[atom.number])
            self.atoms.append(atom)
            self.by_key[key] = atom
            if atom.square is not None:
                self.roots.append(atom)
        return atom.value

    def opaque(self, kind: str, rebuild: Callable[..., Ratio], *args: Ratio, **facts: Any) -> Ratio:
        """A function of `args` that the prover cannot see into. Equal ones still cancel."""
        return self.atom(kind, *(arg.key for arg in args), args=args, rebuild=rebuild, **facts)

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > self.limit:
            raise Undecided("the algebra is past the prover's budget")

    def times(self, left: Poly, right: Poly) -> Poly:
        self.work += OVERHEAD + len(left) * len(right)
        if self.work > self.limit:
            self.spend(0)
        return left * right

    def ratio(self, num: Poly, den: Poly) -> Ratio:
        if self.roots:
            num, den = self._unsquared(num), self._unsquared(den)
        if len(num) > MAX_TERMS or len(den) > MAX_TERMS:
            raise Undecided("the algebra is past the prover's budget")
        if not den.is_one():
            if den.is_zero():
                raise Undecided("it divides by something that is always zero")
            self.spend(self._gcd_cost(num, den))
            if not (shared := num.gcd(den)).is_one():
                num, den = num / shared, den / shared
            if (lead := den.leading_coefficient()) != 1:
                num, den = num / lead, den / lead
        return Ratio(self, num, den)

    def _gcd_cost(self, first: Poly, second: Poly) -> int:
        if max(first.total_degree(), second.total_degree()) > MAX_DEGREE:
            raise Undecided("a power is too large to expand")
        return (20 + len(self.generators)) * (len(first) + len(second)) + len(first) * len(second)

    def _unsquared(self, poly: Poly) -> Poly:
        for root in reversed(self.roots):  # a radicand holds only earlier roots
            square = root.value.num**2
            while not (parts := divmod(poly, square))[0].is_zero():
                poly = self.times(parts[0], root.square) + parts[1]
                self.spend(20 * len(poly))
        return poly

    def rationalized(self, value: Ratio) -> Ratio:
        """With no root as a factor of its denominator, so that 1/√a and √a/a have one key."""
        for root in reversed(self.roots):
            if (value.den % root.value.num).is_zero():
                value = self.ratio(value.num * root.value.num, value.den * root.value.num)
        return value

    def atoms_of(self, poly: Poly) -> list[Atom]:
        if poly.is_constant():
            return []
        self.work += 2 * len(self.generators) + len(poly)
        return list(compress(self.atoms, poly.degrees()))

    def factors(self, poly: Poly) -> tuple[Any, list[tuple[Poly, int]]]:
        """A rational number, and the irreducible factors with their powers."""
        if len(poly) < 2:
            constant, factors = poly.factor()
            return constant, [(factor, int(power)) for factor, power in factors]
        label = self.label(poly)
        if label not in self.factored:
            self.spend(3000 + 200 * len(poly) + len(poly) ** 2)
            # FLINT's time grows with the square of the ring's size, so use only the atoms needed.
            used = dict(enumerate(atom.number for atom in self.atoms_of(poly)))
            packed = poly.project_to_context(_ring(len(used))[0], {b: a for a, b in used.items()})
            constant, factors = packed.factor()
            back = [(each.project_to_context(self.ring, used), int(k)) for each, k in factors]
            self.factored[label] = constant, back
        return self.factored[label]

    def coefficients(self, poly: Poly, atom: Atom) -> list[Poly]:
        """The coefficients of the powers of `atom`, from the constant up."""
        found = []
        while not poly.is_constant():
            self.work += 20 + 2 * len(poly)
            poly, rest = divmod(poly, atom.value.num)
            found.append(rest)
        return found if poly.is_zero() else [*found, poly]

    def collect(self, poly: Poly, atoms: Iterable[Atom]) -> list[tuple[dict[Atom, int], Poly]]:
        """`poly` as a sum of monomials in `atoms`, each with its coefficient."""
        terms: list[tuple[dict[Atom, int], Poly]] = [({}, poly)]
        for atom in atoms:
            terms = [
                ({**powers, atom: power} if power else powers, coefficient)
                for powers, rest in terms
                for power, coefficient in enumerate(self.coefficients(rest, atom))
                if not coefficient.is_zero()
            ]
            self.spend(50 * len(terms))
        return terms

    def monomial(self, powers: dict[Atom, int]) -> Ratio:
        poly = self.unit
        for atom, power in powers.items():
            poly = poly * atom.value.num**power
        return self.whole(poly)

    def separate(self, poly: Poly, varies: Callable[[Atom], bool]) -> tuple[Poly, list[Poly]]:
        """The part of `poly` with no atom that varies, and its other factors, with repeats."""
        if not any(map(varies, self.atoms_of(poly))):
            return poly, []
        rest = []
        for factor, power in self.factors(poly)[1]:
            if any(map(varies, self.atoms_of(factor))):
                poly = poly / factor**power
                rest += [factor] * power
        return poly, rest

    def rewrite(self, value: Ratio, change: Callable[[Atom], Ratio | None]) -> Ratio:
        """Replace atoms, all at once. Where `change` gives None, look inside the atom."""
        changes = {}
        for atom in value.atoms:
            new = change(atom)
            if new is None and atom.rebuild:
                args = [self.rewrite(arg, change) for arg in atom.args]
                if any(arg is not old for arg, old in zip(args, atom.args, strict=True)):
                    new = atom.rebuild(*args)
            if new is not None and not new.same(atom.value):
                changes[atom] = new
        if not changes:
            return value
        pairs = list(changes.items())
        return self._horner(value.num, pairs) / self._horner(value.den, pairs)

    def _horner(self, poly: Poly, pairs: list[tuple[Atom, Ratio]]) -> Ratio:
        if not pairs or poly.is_constant():
            return self.whole(poly)
        (atom, new), result = pairs[0], None
        self.spend(100)
        for coefficient in reversed(self.coefficients(poly, atom)):
            term = self._horner(coefficient, pairs[1:])
            result = term if result is None else result * new + term
        return result or self.zero

    def replace(self, value: Ratio, atom: Atom, new: Ratio, deep: bool = True) -> Ratio:
        return self.rewrite(
            value, lambda each: new if each is atom else None if deep else each.value
        )
