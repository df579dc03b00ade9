"""Expectations under the model.

With the model put in for y, a statistic is a polynomial in sums Σ f(xᵢ) εᵢᵏ. The expectation of
a product of such sums is a sum over the set partitions of its factors. Each block gives Σᵢ of
the product of its f's, times the joint cumulant of its powers of ε.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import combinations
from math import prod
from typing import Any

from derivations.model import PARAMETERS
from derivations.prover.field import Atom, Place, Ratio, Undecided
from derivations.prover.functions import Functions
from derivations.prover.sums import Series

ERROR = Series("ε", centred=False, random=True)
INDEX = "@error"
MAX_FACTORS = 8

Factor = tuple[Ratio, int]  # f and k of one sum Σ f(i) εᵢᵏ


@dataclass
class Errors:
    """What is known of the errors. `order` records the highest moment that was needed."""

    line: Callable[[Place], Ratio]  # β₀ + β₁x at a place
    variance: Callable[[Place], Ratio]
    normal: bool
    known: dict[tuple[Any, ...], tuple[Ratio | None, int]]  # means of monomials, with their orders
    order: int = 0
    cumulants: dict[tuple[int, ...], Ratio] = field(default_factory=dict)


def expectation(algebra: Functions, value: Ratio, errors: Errors | None) -> Ratio:
    """E[value]. Without `errors` it uses linearity alone."""
    value = _uncentred(algebra, value, errors)
    constant, below = algebra.separate(value.den, lambda atom: atom.random)
    divisor = prod(map(algebra.whole, below), start=algebra.one)
    result = algebra.zero
    random = [atom for atom in algebra.atoms_of(value.num) if atom.random]
    for powers, coefficient in algebra.collect(value.num, random):
        part = _of_monomial(algebra, powers, errors) if errors and not below else None
        if part is None:
            part = _by_linearity(algebra, powers, divisor, errors)
        result += part * algebra.whole(coefficient)
    return result / algebra.whole(constant)


def _uncentred(algebra: Functions, value: Ratio, errors: Errors | None) -> Ratio:
    """Random sequences in their own values, since their deviations are not independent."""

    def own(series: Series, place: Place) -> Ratio:
        if errors and series.name in ("y", "error"):
            error = algebra.deviation(ERROR, place)
            return error + errors.line(place) if series.name == "y" else error
        return algebra.deviation(series._replace(centred=False), place)

    def mean(series: Series) -> Ratio:
        return algebra.total(own(series, Place(INDEX)), INDEX) / algebra.n

    def change(atom: Atom) -> Ratio | None:
        if not atom.random:
            return atom.value
        if (key := (atom, errors is None)) not in algebra.uncentred:
            algebra.uncentred[key] = in_own_values(atom)
        return algebra.uncentred[key]

    def in_own_values(atom: Atom) -> Ratio | None:
        match atom.key:
            case ("mean", series):
                return mean(series)
            case ("term", series, place) if series is not ERROR:
                return own(series, place) - mean(series) if series.centred else own(series, place)
            case ("moment", _) if body := algebra.summand(atom, INDEX):
                return algebra.total(algebra.rewrite(body, change), INDEX)
        return None

    return algebra.rewrite(value, change)


def _by_linearity(
    algebra: Functions, powers: dict[Atom, int], divisor: Ratio, errors: Errors | None
) -> Ratio:
    """Take E inside one sum, or else leave it as an atom."""
    value = algebra.monomial(powers) / divisor
    if not value.random:
        return value
    index = next(name for k in range(99) if (name := f"@e{k}") not in value.indices)
    for atom in powers:
        if body := algebra.summand(atom, index):
            algebra.spend(10_000)
            return algebra.total(expectation(algebra, value / atom.value * body, errors), index)
    return algebra.opaque(
        "E", lambda new: expectation(algebra, new, errors), value, random=False, names=PARAMETERS
    )


def _of_monomial(algebra: Functions, powers: dict[Atom, int], errors: Errors) -> Ratio | None:
    if (key := (errors.normal, *powers.items())) not in errors.known:
        own = replace(errors, order=0, cumulants={})
        errors.known[key] = _by_partitions(algebra, powers, own), own.order
    mean, order = errors.known[key]
    errors.order = max(errors.order, order)
    return mean


def _by_partitions(algebra: Functions, powers: dict[Atom, int], errors: Errors) -> Ratio | None:
    """None if some factor is not a sum of powers of the errors."""
    factors: list[Factor] = []
    apart = algebra.one
    for atom, power in powers.items():
        if atom.kind == "term" and atom.key[1] is ERROR:
            if (place := atom.key[2]).is_new:  # a new observation's error is independent
                apart *= _moment(algebra, errors, power, place)
            else:
                factors.append((algebra.delta(Place(INDEX), place), power))
            continue
        body = algebra.summand(atom, INDEX)
        error = algebra.deviation(ERROR, Place(INDEX))
        if body is None:
            return None
        degree = len(algebra.coefficients(body.num, error.atoms[0])) - 1
        if (weight := body / error**degree).random:
            return None
        factors += [(weight, degree)] * power
    if len(factors) > MAX_FACTORS:
        raise Undecided("the expectation has too many factors")
    errors.order = max(errors.order, min(len(factors), 3))
    memo: dict[tuple[int, ...], Ratio] = {(): algebra.one}

    def expected(members: tuple[int, ...]) -> Ratio:
        if members not in memo:
            memo[members] = algebra.zero
            for block, rest in _blocks(members):
                if joint := _cumulant(algebra, errors, tuple(sorted(factors[k][1] for k in block))):
                    weight = prod((factors[k][0] for k in block), start=joint)
                    memo[members] += algebra.total(weight, INDEX) * expected(rest)
        return memo[members]

    return apart * expected(tuple(range(len(factors))))


def _blocks(members: tuple[int, ...]) -> Iterator[tuple[tuple[int, ...], tuple[int, ...]]]:
    """Each block that the first member can be in, and the members left over."""
    others = range(1, len(members))
    for size in range(len(members)):
        for chosen in combinations(others, size):
            block = (members[0], *(members[k] for k in chosen))
            yield block, tuple(members[k] for k in others if k not in chosen)


def _cumulant(algebra: Functions, errors: Errors, degrees: tuple[int, ...]) -> Ratio:
    """The joint cumulant of these powers of one error."""
    if degrees not in errors.cumulants:
        value = _moment(algebra, errors, sum(degrees), Place(INDEX))
        for block, rest in _blocks(degrees):
            if rest:
                others = _moment(algebra, errors, sum(rest), Place(INDEX))
                value -= _cumulant(algebra, errors, block) * others
        errors.cumulants[degrees] = value
    return errors.cumulants[degrees]


def _moment(algebra: Functions, errors: Errors, degree: int, place: Place) -> Ratio:
    """E[εᵏ]. Past the second it is an unknown of each error's own, unless they are normal."""
    errors.order = max(errors.order, degree)
    if degree > 2 and not errors.normal:
        unknown = Series(f"E[ε^{degree}]", centred=False, names=PARAMETERS)
        return algebra.deviation(unknown, place)
    if degree % 2:
        return algebra.zero
    return errors.variance(place) ** (degree // 2) * prod(range(1, degree, 2))
