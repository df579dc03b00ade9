"""Decide a relation from its normal form. This is the only place that makes a `Proof`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import InitVar, dataclass, replace

from derivations.context import Context, is_about_indices
from derivations.prover import lemmas
from derivations.prover.equations import eliminate, remainder
from derivations.prover.field import NON_NEGATIVE, POSITIVE, Place, Ratio, TooManyAtoms, Undecided
from derivations.prover.functions import Functions
from derivations.prover.means import EVERYTHING, Means
from derivations.prover.normal_form import SIZES, NormalForm
from derivations.prover.signs import EVERY, ZERO_SIGN, negated
from derivations.prover.sums import LEAST_N
from derivations.tree import Derivative, Moment, N, Relation, free_indices, number

SIGNS = {
    "=": ZERO_SIGN,
    "!=": POSITIVE | negated(POSITIVE),
    ">": POSITIVE,
    ">=": NON_NEGATIVE,
    "<": negated(POSITIVE),
    "<=": negated(NON_NEGATIVE),
}
# What is assumed of the errors, by the highest of their moments that a proof needs.
ERROR_ASSUMPTIONS = (
    "x is fixed and the errors have mean 0",
    "x is fixed and the errors are uncorrelated, with mean 0 and variance σ²",
    "x is fixed and the errors are independent, with mean 0 and variance σ²",
    "x is fixed and the errors are independent and normal, with mean 0 and variance σ²",
)
_SEAL = object()


@dataclass(frozen=True, eq=False)
class Proof:
    """`claim` holds in `context` for all n, wherever the assumptions do."""

    claim: Relation
    context: Context
    hypotheses: tuple[Relation, ...]
    conditions: tuple[Relation, ...]  # denominators, radicands and the least n
    error_level: int  # 0, or a place in ERROR_ASSUMPTIONS counted from 1
    seal: InitVar[object]

    def __post_init__(self, seal: object) -> None:
        if seal is not _SEAL:
            raise TypeError("Only the prover can make a Proof.")

    @property
    def assumptions(self) -> tuple[Relation | str, ...]:
        errors = (
            ERROR_ASSUMPTIONS[self.error_level - 1 : self.error_level] if self.error_level else ()
        )
        if self.context.error_variance:
            errors = tuple(text.replace("variance σ²", "the given variances") for text in errors)
        return (*self.hypotheses, *self.conditions, *errors)


@dataclass(frozen=True)
class Unproved:
    """No proof was found. That alone does not make the claim false."""

    reason: str

    def __bool__(self) -> bool:
        return False


def prove(claim: Relation, context: Context, means: Means = EVERYTHING) -> Proof | Unproved:
    """Prove `claim` for all n, with as few assumptions as will do."""
    for lemma in means.lemmas:
        if not _carries_over(lemma, context):
            return Unproved("a cited result rests on other definitions or hypotheses")
    hypotheses = context.hypotheses if means.hypotheses else ()
    reason = "the two sides do not come to the same form"
    for assumed in ((), hypotheses) if hypotheses else ((),):
        for normal in (False, True)[: 1 + means.normal]:
            attempt = _Attempt(claim, context, replace(means, normal=normal), assumed)
            try:
                if proof := attempt.run():
                    return proof
            except Undecided as stop:
                reason = str(stop)
            except RecursionError:
                return Unproved("it is nested too deeply")
            if attempt.error_level < 3:  # normal errors would change nothing
                break
    return Unproved(reason)


def chain(proofs: Sequence[Proof]) -> Proof:
    """From a = b, b ≤ c, … conclude a ≤ c."""
    claims = [proof.claim for proof in proofs]
    if any(first.right != second.left for first, second in zip(claims, claims[1:], strict=False)):
        raise ValueError("each step must start where the last one ended")
    signs = {claim.sign for claim in claims} - {"="}
    if len({sign[0] for sign in signs}) > 1 or sum(claim.sign == "!=" for claim in claims) > 1:
        raise ValueError("the signs of a chain must point one way")
    context = proofs[-1].context
    if not all(_carries_over(proof, context) for proof in proofs):
        raise ValueError("the steps of a chain must share their definitions")
    claim = Relation(claims[0].left, min(signs, key=len, default="="), claims[-1].right)
    return _conclude(claim, context, (), (), 0, proofs)


def _conclude(
    claim: Relation,
    context: Context,
    hypotheses: Sequence[Relation],
    conditions: Sequence[Relation],
    error_level: int,
    used: Sequence[Proof],
) -> Proof:
    """Assumptions travel with a result."""
    return Proof(
        claim,
        context,
        tuple(dict.fromkeys((*hypotheses, *(h for proof in used for h in proof.hypotheses)))),
        tuple(dict.fromkeys((*conditions, *(c for proof in used for c in proof.conditions)))),
        max((error_level, *(proof.error_level for proof in used))),
        _SEAL,
    )


def _carries_over(lemma: Proof, context: Context) -> bool:
    """Whether a lemma's names mean the same here, and its hypotheses are assumed here."""
    theirs = lemma.context
    if theirs is context:
        return True
    names = {name.removesuffix("[]") for name in theirs.reach(lemma.claim.difference)}
    names |= {"error"} if lemma.error_level else set()
    # A name that was arbitrary may be given a meaning, unless its being constant mattered.
    strict = lemma.error_level or any(
        isinstance(node, Moment | Derivative) for node in theirs.nodes(lemma.claim.difference)
    )
    for key in {*theirs.definitions, *context.definitions}:
        old, new = theirs.definitions.get(key), context.definitions.get(key)
        if key[0] in names and old is not new and (old or strict or key[0] in ("x", "sigma")):
            if not (old and new and (old.head, old.body) == (new.head, new.body)):
                return False
    errors = [(each.error_variance, each.other_errors) for each in (theirs, context)]
    same_errors = errors[0] == errors[1] or not lemma.error_level
    return same_errors and set(lemma.hypotheses) <= set(context.hypotheses)


class _Attempt:
    def __init__(
        self, claim: Relation, context: Context, means: Means, hypotheses: tuple[Relation, ...]
    ) -> None:
        self.claim, self.context, self.means, self.hypotheses = claim, context, means, hypotheses
        self.error_level = 0

    def run(self) -> Proof | None:
        rewritten = self.claim
        for lemma in self.means.lemmas:
            if lemma.claim.sign == "=" and not any(map(is_about_indices, lemma.hypotheses)):
                rewritten = rewritten.map(lambda side, lemma=lemma: lemmas.apply(lemma.claim, side))  # type: ignore[misc]
        for claim in dict.fromkeys((rewritten, self.claim)):
            for size in SIZES:
                try:
                    if proof := self._decide(claim, size):
                        return proof
                    break
                except TooManyAtoms:
                    if size == SIZES[-1]:
                        raise
        return None

    def _decide(self, claim: Relation, size: int) -> Proof | None:
        algebra = Functions(size)
        form = NormalForm(algebra, self.context, self.means)
        on_y = [self._assume(form, hypothesis, True) for hypothesis in self.hypotheses]
        for lemma in self.means.lemmas:
            self._assume(form, lemma.claim, not any(map(is_about_indices, lemma.hypotheses)))
        try:
            difference = form.of(claim.difference, {})
        finally:
            if errors := form.record.errors:
                self.error_level = 4 if errors.normal else min(errors.order, 3)
        if form.record.has_moments and any(on_y):
            raise Undecided("a hypothesis on y leaves its expectations unknown")
        if not all(_holds(algebra, case, claim.sign) for case in _cases(algebra, difference)):
            return None
        conditions = [Relation(N, ">=", number(algebra.least_n))] * (algebra.least_n > LEAST_N)
        algebra.nonzero.clear()  # or each condition would vouch for itself
        algebra.forget_signs()
        seen = set()
        for condition, value in list(form.record.conditions.items()):
            key = condition.sign, value.key
            if key not in seen and not algebra.sign_of(value) <= SIGNS[condition.sign]:
                conditions.append(condition)
            seen.add(key)
        return _conclude(
            self.claim,
            self.context,
            self.hypotheses,
            conditions,
            self.error_level,
            self.means.lemmas,
        )

    def _assume(self, form: NormalForm, fact: Relation, for_all: bool) -> bool:
        """Add a fact, and say whether it is about y."""
        algebra, sign = form.algebra, SIGNS[fact.sign]
        indices = free_indices(fact.difference)
        value = form.of(fact.difference, {})
        if len(indices) == 1 and for_all and not is_about_indices(fact):
            every = form.of(fact.difference, {min(indices): Place(EVERY)})
            if sign != ZERO_SIGN:
                algebra.assume(every, sign)
            elif EVERY in every.indices and self.means.sums and not every.same(value):
                algebra.assume(algebra.total(every, EVERY), sign)
        algebra.assume(value, sign)
        return value.random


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
    target = Place(kept.base, kept.shift - moved.shift)
    known = [
        each
        for each in map(algebra.whole, algebra.nonzero)
        if each.atoms and all(a.kind == "index" for a in each.atoms)
    ]
    others = tuple(algebra.reindex(each, moved.base, target) for each in (*apart, *known))
    if all(others):
        yield from _cases(algebra, algebra.reindex(value, moved.base, target), others)


def _holds(algebra: Functions, difference: Ratio, sign: str) -> bool:
    if "=" in sign and sign != "!=" and _is_zero(algebra, difference):
        return True
    if sign == "=":
        return False
    if algebra.sign_of(difference) <= SIGNS[sign]:
        return True
    if not algebra.equations:
        return False
    reduced, _ = eliminate(difference, algebra.equations, algebra.is_nonzero)
    return algebra.sign_of(reduced) <= SIGNS[sign]


def _is_zero(algebra: Functions, value: Ratio) -> bool:
    if not value:
        return True
    value, rest = eliminate(value, algebra.equations, algebra.is_nonzero)
    return all(remainder(part, rest).is_zero() for part in algebra.merged_exponentials(value.num))
