"""Put the two sides of a scalar relation in normal form, and compare them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from derivations.context import Context, is_about_indices
from derivations.prover.comparison import OUTERMOST, has_sign, is_in_data
from derivations.prover.equations import eliminate, remainder
from derivations.prover.field import NON_NEGATIVE, Atom, Place, Ratio, Undecided
from derivations.prover.functions import Functions
from derivations.prover.head_start import standard_form
from derivations.prover.means import Means, Outcome
from derivations.prover.normal_form import NormalForm
from derivations.prover.signs import SIGNS, ZERO_SIGN
from derivations.prover.sums import EVERY, LEAST_N
from derivations.tree import N, Relation, free_indices, number

MAX_MULTIPLES = 12


def decide(
    claim: Relation, context: Context, means: Means, hypotheses: Sequence[Relation], size: int
) -> Outcome:
    if claim.sign == "=":
        form = standard_form(context, means, size)
    else:  # the search for a sign goes by the sums that the claim itself has
        form = NormalForm(Functions(size), context, means)
    algebra, record = form.algebra, form.record
    on_y = [assume(form, hypothesis) for hypothesis in hypotheses]
    for lemma in means.lemmas:
        assume(form, lemma.claim, not any(map(is_about_indices, lemma.hypotheses)))

    def holds() -> bool:
        difference = form.of(claim.difference, {})
        if record.has_moments and any(on_y):
            raise Undecided("a hypothesis on y leaves its expectations unknown")
        for equation in algebra.equations_for_all:
            _sum_multiples(algebra, equation, difference)
        return all(_holds(algebra, case, claim.sign) for case in _cases(algebra, difference))

    proved, facts = holds(), len(algebra.facts)
    if not proved and algebra.roots and not record.has_calculus:
        # Where both sides are defined more signs are known, so more roots split.
        news = [(v, sign) for v, sign in record.domain if sign == "!=" or -1 in algebra.sign_of(v)]
        for value, sign in news:
            algebra.assume(value, SIGNS[sign])
        form.memo.clear()
        proved = bool(news) and holds()
    level = 0 if not record.errors else 4 if means.normal else min(record.errors.order, 3)
    if not proved:
        return Outcome(False, level)
    del algebra.facts[facts:]  # or each condition would vouch for itself
    algebra.nonzero.clear()
    algebra.forget_signs()
    conditions = [Relation(N, ">=", number(algebra.least_n))] if algebra.least_n > LEAST_N else []
    for condition, value in list(record.conditions.items()):
        if not algebra.evident_sign(value) <= SIGNS[condition.sign]:
            conditions.append(condition)
    return Outcome(True, level, conditions)


def assume(form: NormalForm, fact: Relation, for_all: bool = True) -> bool:
    """Add a fact, and say whether it is about y."""
    algebra, sign = form.algebra, SIGNS[fact.sign]
    indices = free_indices(fact.difference)
    value = form.of(fact.difference, {})
    if len(indices) == 1 and for_all and not is_about_indices(fact):
        every = form.of(fact.difference, {min(indices): Place(EVERY)})
        if sign != ZERO_SIGN:
            algebra.assume(every, sign)
        elif EVERY in every.indices and form.means.sums:
            algebra.assume(algebra.total(every, EVERY), sign)
            algebra.equations_for_all.append(every)
    algebra.assume(value, sign)
    return value.random


def _sum_multiples(algebra: Functions, equation: Ratio, value: Ratio) -> None:
    """What is zero at every i is still zero times any monomial, as Σxᵢ(1 − xᵢ)yᵢ is for a dummy.

    Assume that for the monomials that the centred sums in `value` can use.
    """
    if not equation.den.is_one():
        return
    varying = [atom for atom in equation.atoms if EVERY in atom.indices]
    monomials = [powers for powers, _ in algebra.collect(equation.num, varying)]
    highest = algebra.monomial(max(monomials, key=_degree_in_terms))
    waiting = list(value.atoms)
    seen: set[Atom] = set()
    for atom in waiting:  # which grows on the way
        if atom.kind == "moment" and atom not in seen and len(seen) < MAX_MULTIPLES:
            seen.add(atom)
            multiple = (algebra.summand(atom, EVERY) or algebra.one) / highest
            if multiple.den.is_one() and multiple.constant is None:
                algebra.assume(total := algebra.total(equation * multiple, EVERY), ZERO_SIGN)
                waiting += total.atoms


def _degree_in_terms(powers: dict[Atom, int]) -> int:
    return sum(power for atom, power in powers.items() if atom.kind == "term")


def _cases(algebra: Functions, value: Ratio, apart: tuple[Ratio, ...] = ()) -> Iterator[Ratio]:
    """The value in each case of which indices coincide. `apart` are known not to be zero."""
    delta = next((atom for atom in value.atoms if atom.kind == "delta"), None)
    if delta is None:
        yield value
        return
    # Move a running index if there is one, and otherwise n.
    kept, moved = sorted(delta.key[1:], key=lambda place: (place.base not in ("", "n"), place))
    gap = algebra.position(kept) - algebra.position(moved)
    yield from _cases(algebra, algebra.replace(value, delta, algebra.zero), (*apart, gap))
    known = map(algebra.whole, algebra.nonzero.values())
    on_indices = [each for each in known if all(atom.kind == "index" for atom in each.atoms)]
    target = Place(kept.base, kept.shift - moved.shift)
    others = tuple(algebra.reindex(each, moved.base, target) for each in (*apart, *on_indices))
    if all(others):
        yield from _cases(algebra, algebra.reindex(value, moved.base, target), others)


def _holds(algebra: Functions, difference: Ratio, sign: str) -> bool:
    if 0 in SIGNS[sign] and _is_zero(algebra, difference):
        return True
    if sign == "=":  # Σe² = 0 leaves no room for any eᵢ²
        on_terms = algebra.equations and any(atom.kind == "term" for atom in difference.atoms)
        return bool(on_terms) and _is_in_a_zero_sum(algebra, difference)
    if has_sign(algebra, difference, SIGNS[sign]):
        return True
    if not algebra.equations:
        return False
    reduced, _ = eliminate(difference, algebra.equations, algebra.is_nonzero)
    return algebra.sign_of(reduced) <= SIGNS[sign]


def _is_in_a_zero_sum(algebra: Functions, value: Ratio) -> bool:
    """Whether `value` is a multiple of one term of a sum that is zero and has no negative term."""
    places = {atom.key[2] for atom in value.atoms if atom.kind == "term"}
    for body, total in list(algebra.sums):
        if total.indices <= {"n"} and algebra.sign_of(body) <= NON_NEGATIVE:
            for place in filter(is_in_data, places) if _is_zero(algebra, total) else ():
                term = algebra.reindex(body, OUTERMOST, place)
                if term and (algebra.times(value.num, value.num) % term.num).is_zero():
                    return True
    return False


def _is_zero(algebra: Functions, value: Ratio) -> bool:
    if not value or not algebra.in_either_order(value):
        return True
    value, rest = eliminate(value, algebra.equations, algebra.is_nonzero)
    return all(remainder(part, rest).is_zero() for part in algebra.merged_exponentials(value.num))
