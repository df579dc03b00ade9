"""Decide a relation from its normal form. This is the only place that makes a `Proof`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import InitVar, dataclass
from functools import partial
from itertools import pairwise

from derivations.context import Context, is_about_indices
from derivations.prover import lemmas, scalars
from derivations.prover.conditions import essential
from derivations.prover.field import TooManyAtoms, Undecided
from derivations.prover.means import EVERYTHING, Means, Outcome
from derivations.prover.normal_form import SIZES
from derivations.tree import Derivative, Moment, Relation

_SEAL = object()


@dataclass(frozen=True, eq=False)
class Proof:
    """`claim` holds in `context` for all n, wherever the assumptions do."""

    claim: Relation
    context: Context
    hypotheses: tuple[Relation, ...]
    conditions: tuple[Relation, ...]  # denominators, radicands and the least n
    error_level: int  # 1 needs their mean, 2 covariances, 3 independence and 4 normality
    seal: InitVar[object]

    def __post_init__(self, seal: object) -> None:
        if seal is not _SEAL:
            raise TypeError("Only the prover can make a Proof.")

    @property
    def assumptions(self) -> list[Relation | str]:
        return assumptions_of([self])


def assumptions_of(proofs: Sequence[Proof]) -> list[Relation | str]:
    """What some proofs need between them, each thing said once."""
    hypotheses = [*dict.fromkeys(each for proof in proofs for each in proof.hypotheses)]
    by_context: dict[Context, list[Relation]] = {}
    for proof in proofs:
        by_context.setdefault(proof.context, []).extend(proof.conditions)
    found: list[Relation | str] = [*hypotheses]
    for context, conditions in by_context.items():
        found += essential(conditions, [h for h in hypotheses if h in context.hypotheses], context)
    strongest = max(proofs, key=lambda proof: proof.error_level)
    if strongest.error_level:
        found.append(_of_errors(strongest.error_level, strongest.context))
    return [*dict.fromkeys(found)]


def _of_errors(level: int, context: Context) -> str:
    start = f"{'X' if context.matrices else 'x'} is fixed and the errors"
    if level == 1:
        return f"{start} have mean 0"
    if context.matrices and context.error_variance:
        law = "are normal and have" if level == 4 else "have"
        return f"{start} {law} mean 0 and the given covariance"
    law = ("uncorrelated", "independent", "independent and normal")[level - 2]
    variance = "the given variances" if context.error_variance else "variance σ²"
    return f"{start} are {law}, with mean 0 and {variance}"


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
        if any(context.is_random(each.difference) for each in lemma.hypotheses):
            if any(isinstance(node, Moment) for node in context.nodes(claim.difference)):
                return Unproved("a hypothesis on y leaves its expectations unknown")
    hypotheses = context.hypotheses if means.hypotheses else ()
    reason = "the two sides do not come to the same form"
    for assumed in ((), hypotheses) if hypotheses else ((),):
        for allowed in (means.without_normality, means) if means.normal else (means,):
            try:
                holds, level, conditions = _attempt(claim, context, allowed, assumed)
            except Undecided as stop:
                reason = str(stop)
                break
            except RecursionError:
                return Unproved("it is nested too deeply")
            if holds:
                return _conclude(claim, context, assumed, conditions, level, means.lemmas)
            if level < 3:  # normal errors would change nothing
                break
    return Unproved(reason)


def chain(proofs: Sequence[Proof]) -> Proof:
    """From a = b, b ≤ c, … conclude a ≤ c."""
    claims = [proof.claim for proof in proofs]
    if any(first.right != second.left for first, second in pairwise(claims)):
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
    errors = [(each.error_variance, each.other_errors) for each in (theirs, context)]
    return (
        theirs.matrices == context.matrices
        and (errors[0] == errors[1] or not lemma.error_level)
        and set(lemma.hypotheses) <= set(context.hypotheses)
        and _same_meanings(lemma, context)
    )


def _same_meanings(lemma: Proof, context: Context) -> bool:
    theirs = lemma.context
    said = (theirs.reach(each.difference) for each in (lemma.claim, *lemma.hypotheses))
    names = {name.removesuffix("[]") for reach in said for name in reach}
    if lemma.error_level:
        names.add("error")
    # A name that was arbitrary may be given a meaning, unless its being constant mattered.
    strict = lemma.error_level or any(
        isinstance(node, Moment | Derivative) for node in theirs.operators(lemma.claim.difference)
    )
    for key in {*theirs.definitions, *context.definitions}:
        old, new = theirs.definitions.get(key), context.definitions.get(key)
        if key[0] in names and old is not new and (old or strict or key[0] in ("x", "sigma")):
            if not (old and new and (old.head, old.body) == (new.head, new.body)):
                return False
    return True


def _attempt(
    claim: Relation, context: Context, means: Means, hypotheses: Sequence[Relation]
) -> Outcome:
    decide = scalars.decide
    if context.matrices:
        from derivations.prover.matrices.deciding import decide

    rewritten = claim
    for lemma in means.lemmas:
        if lemma.claim.sign == "=" and not any(map(is_about_indices, lemma.hypotheses)):
            rewritten = rewritten.map(partial(lemmas.apply, lemma.claim, matrices=context.matrices))
    for form in dict.fromkeys((rewritten, claim)):
        for size in SIZES:
            try:
                outcome = decide(form, context, means, hypotheses, size)
                break
            except TooManyAtoms:
                if size == SIZES[-1]:
                    raise
        if outcome.holds:
            break
    return outcome
