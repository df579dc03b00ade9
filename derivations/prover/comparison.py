"""Inequalities that hold term by term, such as Σ(eᵢ/(1 − hᵢᵢ))² ≥ Σeᵢ² and |Σxᵢ| ≤ Σ|xᵢ|."""

from itertools import combinations

from derivations.prover.field import NON_NEGATIVE, Ratio, Sign
from derivations.prover.functions import Functions
from derivations.prover.signs import is_known, negated, times

MAX_SUMS = 6


def has_sign(algebra: Functions, value: Ratio, wanted: Sign) -> bool:
    """Whether `value` is sure to have one of the wanted signs."""
    if algebra.sign_of(value) <= wanted or _by_terms(algebra, value, wanted):
        return True
    # |z| is z or −z. Nothing is lost by trying both where |z| works against the wanted sign.
    against = negated(NON_NEGATIVE) if 1 in wanted else NON_NEGATIVE
    for atom in algebra.atoms_of(value.num) if is_known(wanted) else ():
        if atom.kind == "abs":
            weight = algebra.ratio(algebra.coefficients(value.num, atom)[1], value.den)
            if algebra.evident_sign(weight) <= against:
                inner = atom.args[0]
                cases = (algebra.replace(value, atom, z, deep=False) for z in (inner, -inner))
                return all(has_sign(algebra, case, wanted) for case in cases)
    return False


def _by_terms(algebra: Functions, value: Ratio, wanted: Sign) -> bool:
    """Whether `value` is a multiple of two sums together, whose terms together have the sign."""
    outermost = [
        (body, total)
        for body, total in algebra.sums
        if not any(index.startswith("@") for index in total.indices)
    ]
    for (first, first_total), (second, second_total) in combinations(outermost[-MAX_SUMS:], 2):
        for side in (1, -1):
            if not (total := first_total + second_total * side):
                continue
            multiple = value / total
            # It must have a value even where the two sums cancel.
            if len(multiple.num) == 1 and 0 not in algebra.evident_sign(
                algebra.whole(multiple.den)
            ):
                terms = algebra.sign_of(first + second * side)
                if is_known(terms) and times(algebra.evident_sign(multiple), terms) <= wanted:
                    return True
    return False
