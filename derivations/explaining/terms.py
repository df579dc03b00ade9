"""Multiply out and collect as a person does: in the order written, and no further than asked."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache, reduce
from operator import mul

from derivations.explaining.fingerprints import fingerprint
from derivations.tree import (
    ONE,
    ZERO,
    Add,
    Derivative,
    Div,
    Expr,
    Func,
    Mean,
    Moment,
    Mul,
    N,
    Neg,
    Num,
    Pow,
    Sum,
    Sym,
    free_indices,
    number,
    plus,
    times,
)

Test = Callable[[Expr], bool]
_STATISTICS = ("mean_x", "mean_y", "sxx", "sxy", "syy")
MOST_TERMS = 40  # a longer line explains nothing


class TooLong(Exception):
    """Multiplying out would give more terms than anyone reads."""


@dataclass(frozen=True)
class Term:
    """A number times whole powers of bases. A bracket is one base."""

    coefficient: Fraction = Fraction(1)
    powers: tuple[tuple[Expr, int], ...] = ()

    def __mul__(self, other: Term) -> Term:
        coefficient, powers = self.coefficient * other.coefficient, list(self.powers)
        if not coefficient:
            return Term(coefficient)
        for base, power in other.powers:
            mark = fingerprint(base)
            for place, (known, before) in enumerate(powers):
                if abs(mark) == abs(fingerprint(known)):  # x̄ − xᵢ joins xᵢ − x̄, with a sign
                    powers[place] = known, before + power
                    if power % 2 and mark != fingerprint(known):
                        coefficient = -coefficient
                    break
            else:
                powers.append((base, power))
        return Term(coefficient, tuple((base, power) for base, power in powers if power))

    def __pow__(self, exponent: int) -> Term:
        return Term(self.coefficient**exponent, tuple((b, k * exponent) for b, k in self.powers))

    def __neg__(self) -> Term:
        return Term(-self.coefficient, self.powers)

    def parted(self, varies: Test) -> tuple[Term, Term]:
        """The constant factor, and the factor that varies."""
        varying = tuple(pair for pair in self.powers if varies(pair[0]))
        constant = tuple(pair for pair in self.powers if pair not in varying)
        return Term(self.coefficient, constant), Term(powers=varying)

    def with_(self, base: Expr, part: Term) -> Term:
        """The same term with `part` standing where `base` stood."""
        pieces = (part if each == base else Term(powers=((each, k),)) for each, k in self.powers)
        return reduce(mul, pieces, Term(self.coefficient))

    @property
    def bases(self) -> list[Expr]:
        return [base for base, _ in self.powers]

    @property
    def factors(self) -> list[Expr]:
        """The bases above the line, a squared one twice."""
        return [base for base, power in self.powers for _ in range(power)]

    @cached_property
    def key(self) -> frozenset[tuple[float, int]]:
        """The same for like terms."""
        return frozenset((fingerprint(base), power) for base, power in self.powers)

    def tree(self) -> Expr:
        ordered = sorted(self.powers, key=lambda pair: _place(pair[0]))
        top = _product(abs(self.coefficient.numerator), ordered)
        bottom = _product(self.coefficient.denominator, ((b, -k) for b, k in ordered))
        node = top if bottom == ONE else Div(top, bottom)
        return Neg(node) if self.coefficient < 0 else node


def _place(base: Expr) -> int:
    """Where a factor is written, as in n β̂₁ x̄ xᵢ yᵢ E[…] Σ…: a sum would swallow any after it."""
    if isinstance(base, Sum | Moment | Derivative):
        return 5 if isinstance(base, Moment) else 6
    name = base.name if isinstance(base, Sym) else ""
    if free_indices(base):
        return 4 if name == "y" else 3
    return 0 if base == N else 2 if name in _STATISTICS or isinstance(base, Mean) else 1


def _product(coefficient: int, powers: Iterable[tuple[Expr, int]]) -> Expr:
    factors = [base if power == 1 else base**power for base, power in powers if power > 0]
    return times(factors if coefficient == 1 else [number(coefficient), *factors])


@lru_cache(maxsize=8192)
def term_of(node: Expr) -> Term:
    match node:
        case Num(value):
            return Term(value)
        case Neg(arg):
            return -term_of(arg)
        case Mul(factors):
            return reduce(mul, map(term_of, factors))
        case Div(top, bottom) if term_of(bottom).coefficient:
            return term_of(top) * term_of(bottom) ** -1
        case Pow(base, exponent) if power := _small_whole_number(exponent):
            if term_of(base).coefficient or power > 0:
                raised = term_of(base) ** power
                return raised if power % 2 else _rootless(raised)
        case Pow(_, exponent) if exponent == ZERO:
            return Term()
    return Term(powers=((node, 1),))


def _small_whole_number(node: Expr) -> int | None:
    term = term_of(node)
    if term.powers or term.coefficient.denominator != 1 or abs(term.coefficient) > MOST_TERMS:
        return None
    return int(term.coefficient)


def is_root(node: Expr) -> bool:
    return isinstance(node, Func) and node.name == "sqrt"


def _rootless(square: Term) -> Term:
    """A term with even powers needs no root signs and no absolute values."""
    result = Term(square.coefficient)
    for base, power in square.powers:
        if isinstance(base, Func) and base.name in ("sqrt", "abs"):
            result *= term_of(base.arg) ** (power // 2 if is_root(base) else power)
        else:
            result *= Term(powers=((base, power),))
    return result


def terms_of(node: Expr) -> list[Term]:
    return [*map(term_of, node.terms if isinstance(node, Add) else (node,))]


def total(terms: Iterable[Term]) -> Expr:
    return plus([term.tree() for term in terms if term.coefficient])


def collected(terms: Iterable[Term]) -> list[Term]:
    like: dict[object, Term] = {}
    for term in terms:
        known = like.get(key := term.key)
        like[key] = Term(known.coefficient + term.coefficient, known.powers) if known else term
    return [term for term in like.values() if term.coefficient]


def expanded(node: Expr, opens: Test = lambda bracket: True) -> list[Term]:
    """The terms of `node`, with the brackets that `opens` chooses multiplied out."""
    return [each for term in terms_of(node) for each in _multiplied_out(term, opens)]


def _multiplied_out(term: Term, opens: Test) -> list[Term]:
    result = [Term(term.coefficient)]
    for base, power in term.powers:
        if isinstance(base, Add) and power > 0 and opens(base):
            inner = expanded(base, opens)
            for _ in range(power):
                result = collected(first * second for first in result for second in inner)
                if len(result) > MOST_TERMS:
                    raise TooLong
        else:
            result = [each * Term(powers=((base, power),)) for each in result]
    return result


def grouped(terms: Iterable[Term], varies: Test) -> Iterator[tuple[Term, Term]]:
    """Each varying factor once, after the whole of its coefficient."""
    groups: dict[object, tuple[list[Term], Term]] = {}
    for term in terms:
        constant, varying = term.parted(varies)
        groups.setdefault(varying.key, ([], varying))[0].append(constant)
    for constants, varying in groups.values():
        yield term_of(total(collected(constants))), varying


def is_deviation(node: Expr) -> bool:
    """Whether `node` is like xᵢ − x̄, a bracket that is best kept shut."""
    match node:
        case Add((Sym(_, (_,)) as term, Neg(mean)) | (mean, Neg(Sym(_, (_,)) as term))):
            return mean == Sym(f"mean_{term.name}") or isinstance(mean, Mean)
    return False
