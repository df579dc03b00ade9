"""Put the two judges together. A verdict is given only where they cannot both be wrong."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from derivations.context import Context
from derivations.notations import Notation
from derivations.printing import to_text
from derivations.prover import ALL_BUT_HYPOTHESES, Proof, Unproved, prove
from derivations.tree import (
    ONE,
    Expr,
    Func,
    Index,
    Moment,
    N,
    Point,
    Pow,
    Relation,
    Sum,
    Sym,
    walk,
)
from numeric.evaluator import Example, search
from numeric.evaluator.reals import describe
from workings.checking.intentions import may_hold_with_statistics_fixed, unknown_meaning
from workings.checking.report import Counterexample, Verdict


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    note: str = ""
    assumptions: list[str] = field(default_factory=list)
    counterexample: Counterexample | None = None


def judge(claim: Relation, context: Context, notation: Notation, shrink: bool = True) -> Judgement:
    """`proved`, `refuted` or `undecided`, for one reading of one relation.

    A derivative by a defined name is taken at that name's value. To make it a variable, pass
    `context.freeing_variables(...)`.
    """
    if unknown := unknown_meaning(claim, context, notation):
        return Judgement(Verdict.UNDECIDED, unknown)
    proof = prove(claim, context, ALL_BUT_HYPOTHESES) if _conditions_on_y(claim, context) else None
    if isinstance(proof, Unproved):
        return Judgement(Verdict.UNDECIDED, "a hypothesis on y leaves its expectations unknown")
    # Most false claims fail on the first data tried, which spares the prover a long search.
    finding = search(claim, context, thorough=False, shrink=shrink)
    if finding.witness and not finding.counterexample:
        proof = proof or prove(claim, context)
        if isinstance(proof, Unproved) or _narrows_domain(proof):
            finding = search(claim, context, shrink=shrink)
        if isinstance(proof, Unproved):
            tried = f"it held on all the data tried, but no proof was found: {proof.reason}"
            finding = replace(finding, obstacle=tried)
        elif not finding.counterexample:
            shown = (a if isinstance(a, str) else to_text(a, notation) for a in proof.assumptions)
            return Judgement(Verdict.PROVED, assumptions=list(shown))
    if finding.counterexample:
        if may_hold_with_statistics_fixed(claim, context):
            return Judgement(Verdict.UNDECIDED, "it may hold with the means and estimates fixed")
        return Judgement(Verdict.REFUTED, counterexample=_shown(finding.counterexample, notation))
    return Judgement(Verdict.UNDECIDED, finding.obstacle)


def _narrows_domain(proof: Proof) -> bool:
    """Whether a proof may leave out data on which both sides are defined, as sign(0) and 0ⁿ are."""
    nodes = proof.context.nodes(proof.claim.difference) if proof.conditions else ()
    return any(map(_has_special_cases, nodes))


def _has_special_cases(node: Expr) -> bool:
    match node:
        case Func("sign"):
            return True
        case Pow(_, exponent):
            return any(isinstance(part, Sym) for part in walk(exponent))
        case Sum(lower=lower, upper=upper):
            return (lower, upper) != (ONE, N)
    return False


def _conditions_on_y(claim: Relation, context: Context) -> bool:
    return any(context.is_random(h.difference) for h in context.hypotheses) and any(
        isinstance(node, Moment) for node in context.operators(claim.difference)
    )


def _shown(example: Example, notation: Notation) -> Counterexample:
    values: dict[str, str | list[str]] = {}
    order = sorted(
        example.values, key=lambda slot: (slot[0] not in "xy", slot[0], str(len(slot[1])))
    )
    for name, at in order:
        row = [example.values.get((name, (k,))) for k in range(1, example.n + 1)]
        if at and isinstance(at[0], Expr):  # a matrix or vector with a subscript
            values[to_text(Sym(name, at), notation)] = describe(example.values[name, at])
        elif len(at) == 1 and isinstance(at[0], int) and all(value is not None for value in row):
            shown = Sym(name, (Index("i"),)) if (name, ()) in example.values else Sym(name)
            values[to_text(shown, notation)] = [*map(describe, row)]
        else:
            indices: tuple[Expr, ...] = tuple(Point(str(place)) for place in at)
            values[to_text(Sym(name, indices), notation)] = describe(example.values[name, at])
    values |= {index: str(place) for index, place in example.places.items()}
    return Counterexample(example.n, values, describe(example.left), describe(example.right))
