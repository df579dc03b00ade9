"""Inequalities that rest on more than squares: on sums compared term by term, on Cauchy–Schwarz
for any summands, and on the tangents of log and exp.

Each bound or fact here is true wherever the atoms in it have values.
"""

from collections.abc import Iterator
from itertools import combinations

from derivations.prover.field import NON_NEGATIVE, POSITIVE, Atom, Place, Ratio, Sign
from derivations.prover.functions import Functions
from derivations.prover.signs import is_known, negated, times

MAX_SUMS = 6
OUTERMOST = "@0"  # the index of a sum that is inside no other


def has_sign(algebra: Functions, value: Ratio, wanted: Sign) -> bool:
    """Whether `value` is sure to have one of the wanted signs."""
    if algebra.sign_of(value) <= wanted:
        return True
    if not is_known(wanted):
        return False
    if 1 not in wanted:
        return has_sign(algebra, -value, negated(wanted))
    for fact, sign in _facts(algebra, value):
        if not _shares_factors(fact, value):
            continue
        multiple = value / fact
        # It must have a value even where the fact is zero.
        if 0 not in algebra.evident_sign(algebra.whole(multiple.den)) or _divides(multiple, value):
            if times(algebra.sign_of(multiple), sign) <= wanted:
                return True
    return any(
        all(has_sign(algebra, bound, wanted) for bound in bounds)
        for bounds in _lower_bounds(algebra, value)
    )


def _divides(multiple: Ratio, value: Ratio) -> bool:
    return (value.den % multiple.den).is_zero()


def _facts(algebra: Functions, value: Ratio) -> Iterator[tuple[Ratio, Sign]]:
    """Values of known sign, made from the sums as they were written."""
    sums = [
        (body, total)
        for body, total in algebra.sums
        if total and not any(index.startswith("@") for index in total.indices)
    ][-MAX_SUMS:]
    together = [(a + b * k, s + t * k) for (a, s), (b, t) in combinations(sums, 2) for k in (1, -1)]
    for body, total in sums + together:
        if total and _shares_factors(total, value) and is_known(sign := algebra.sign_of(body)):
            yield total, sign
    sums.append((algebra.one, algebra.n))
    squares = [(body, total) for body, total in sums if algebra.sign_of(body) <= NON_NEGATIVE]
    places = {atom.key[2] for atom in value.atoms if atom.kind == "term"}
    for body, total in squares:  # no term exceeds the sum
        for place in sorted(filter(is_in_data, places)) if OUTERMOST in body.indices else ():
            if rest := total - algebra.reindex(body, OUTERMOST, place):
                yield rest, NON_NEGATIVE
    for (a, sum_a), (b, sum_b) in combinations(squares, 2):  # Cauchy–Schwarz
        for c, sum_c in sums:
            if (a * b).same(c * c) and (gap := sum_a * sum_b - sum_c * sum_c):
                yield gap, NON_NEGATIVE


def _shares_factors(total: Ratio, value: Ratio) -> bool:
    return not total.num.gcd(value.num).is_constant()


def is_in_data(place: Place) -> bool:
    return not place.is_new and (place.base in ("", "n") or not place.shift)


def _lower_bounds(algebra: Functions, value: Ratio) -> Iterator[list[Ratio]]:
    """Simpler values, the least of which is no greater than `value`, or has its sign."""
    for atom in algebra.atoms_of(value.num):
        if atom.kind not in ("abs", "log", "exp") or atom in algebra.atoms_of(value.den):
            continue
        rest, slope, *higher = (
            algebra.ratio(part, value.den) for part in algebra.coefficients(value.num, atom)
        )
        direction, inner = algebra.evident_sign(slope), atom.args[0]
        if higher:
            continue
        if atom.kind == "abs" and direction <= negated(NON_NEGATIVE):  # |z| is z or −z
            yield [rest + slope * inner, rest - slope * inner]
        elif atom.kind == "exp" and not rest + slope:  # exp(z) − 1 has the sign of z
            yield [slope * inner]
        elif atom.kind == "exp" and direction <= NON_NEGATIVE:  # exp(z) ≥ 1 + z
            yield [rest + slope * (inner + 1)]
        elif atom.kind == "log" and direction in (POSITIVE, negated(POSITIVE)):
            yield from _under_the_log(algebra, value, slope if direction == POSITIVE else -slope)
        else:
            continue
        return


def _under_the_log(algebra: Functions, value: Ratio, scale: Ratio) -> Iterator[list[Ratio]]:
    """With `value` = scale · log u + rest, use log u ≥ 1 − 1/u."""
    rest = algebra.rewrite(value, lambda atom: algebra.zero if atom.kind == "log" else atom.value)
    inverse = algebra.exp((rest - value) / scale)
    if not any(map(_is_transcendental, inverse.atoms)):
        yield [rest + scale * (algebra.one - inverse)]


def _is_transcendental(atom: Atom) -> bool:
    return atom.kind in ("log", "exp")
