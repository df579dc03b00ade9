"""Cite the results in `results`, but never for a claim that is one of them or comes before."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import product
from math import isclose

from derivations import catalogue, model
from derivations.context import Context
from derivations.explaining.fingerprints import Sample, agree
from derivations.explaining.results import RESULTS, Use
from derivations.explaining.rewriting import Rewrite, Setting, inside_moment, negated
from derivations.explaining.words import Words
from derivations.matrices.reading import in_matrix_form
from derivations.prover import Means, Proof, prove
from derivations.reasons import Reason, result
from derivations.scope import Scope
from derivations.tree import (
    Expr,
    Index,
    Moment,
    Neg,
    Point,
    Relation,
    Sum,
    Sym,
    free_indices,
    map_children,
    substitute,
    walk,
)

_ESTIMATES = {"slope", "intercept", "error"}
_MEANS = {"mean_x", "mean_y"}


@dataclass(frozen=True, eq=False)
class Fact:
    relation: Relation
    entry: str
    use: Use


@dataclass(frozen=True)
class Citation:
    proof: Proof
    reason: Reason


@cache
def facts(matrices: bool) -> tuple[Fact, ...]:
    scope = in_matrix_form(Scope.of()) if matrices else Scope.of()
    chosen = {use: rows for use, rows in RESULTS.items() if (use is Use.MATRIX) == matrices}
    return tuple(
        Fact(scope.relation(latex), entry, use) for use in chosen for latex, entry in chosen[use]
    )


def instances(relation: Relation, node: Expr) -> Iterator[Expr]:
    """The right side, wherever `node` is the left side at some indices, or a sum of minus it."""
    left = relation.left
    if type(left) is not type(node):
        return
    variables = [Index(name) for name in sorted(free_indices(left))]
    symbols = (part for part in walk(node) if isinstance(part, Sym))
    # What holds for every i need not hold at a new point.
    places = (at for symbol in symbols for at in symbol.indices if not isinstance(at, Point))
    for chosen in product(dict.fromkeys(places) if variables else (), repeat=len(variables)):
        values: dict[Expr, Expr] = dict(zip(variables, chosen, strict=True))
        pattern = substitute(left, values) if values else left
        if agree(pattern, node):
            yield substitute(relation.right, values)
        elif isinstance(node, Sum) and agree(pattern, replace(node, body=Neg(node.body))):
            yield negated(substitute(relation.right, values))


class Known:
    """The results that may be cited for one claim: not the claim, nor what follows it."""

    def __init__(self, claim: Relation, context: Context) -> None:
        self._context = context
        self._citations: dict[Fact, Citation | None] = {}
        course, rows = list(catalogue.entries()), facts(context.matrices)
        same = (course.index(fact.entry) for fact in rows if self._restates(claim, fact))
        earlier = course[: min(same, default=len(course))]
        self.facts = {use: [f for f in rows if f.use is use and f.entry in earlier] for use in Use}

    def _restates(self, claim: Relation, fact: Fact) -> bool:
        """Whether the two are about one moment, or differ by definitions and a factor in n."""
        if (claim.sign == "=") != (fact.relation.sign == "="):
            return False
        if fact.use is Use.MATRIX:
            mark = Words(claim, self._context).mark
            sides, left = {mark(claim.left), mark(claim.right)}, fact.relation.left
            telling = (left, fact.relation.right) if isinstance(left, Sym) else (left,)
            return {*map(mark, telling)} <= sides
        if fact.use is Use.MOMENT:
            moments = {node for node in walk(claim.difference) if isinstance(node, Moment)}
            subjects = moments & {claim.left, claim.right if len(moments) == 1 else claim.left}
            if any(any(instances(fact.relation, each)) for each in subjects):
                return True
        for kept in (_ESTIMATES | _MEANS, _ESTIMATES):
            both = [self._spelled_out(each.difference, kept) for each in (claim, fact.relation)]
            (a, b), (c, d) = ([*map(sample.of, both)] for sample in (Sample(), Sample("2")))
            if a and b and isclose(a * d, b * c):
                return True
        return False

    def _spelled_out(self, node: Expr, kept: set[str]) -> Expr:
        body = None if getattr(node, "name", "") in kept else self._context.unfold(node)
        if body is None:
            return map_children(node, lambda child: self._spelled_out(child, kept))
        return self._spelled_out(body, kept)

    def may_cite(self, entry: str) -> bool:
        rows = (fact for each in self.facts.values() for fact in each if fact.entry == entry)
        return any(map(self.citation, rows))

    def citation(self, fact: Fact) -> Citation | None:
        """None if the givens have changed what the result speaks of."""
        if fact not in self._citations:
            self._citations[fact] = next(self._proofs_of(fact), None)
        return self._citations[fact]

    def _proofs_of(self, fact: Fact) -> Iterator[Citation]:
        """A row may reword a result, or put it into the formula for the slope."""
        unfold = frozenset({"slope"} if fact.relation.left == model.slope else ())
        for which, proof in enumerate(catalogue.build(fact.entry).results, 1):
            if prove(fact.relation, self._context, Means(unfold, (proof,))):
                shown = fact.relation if unfold else proof.claim
                reason = result(fact.entry, which).worded((shown,))
                means = Means(unfold, sums=fact.use is Use.VALUE)  # its sum may stand with a minus
                yield Citation(proof, replace(reason, means=means))


def _cite(node: Expr, setting: Setting, use: Use) -> Iterator[Rewrite]:
    known = setting.known
    for place, fact in enumerate(known.facts[use]):
        for value in instances(fact.relation, node):
            if cited := known.citation(fact):
                yield Rewrite(value, cited.reason, place)


def cite_value(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """Σeᵢ → 0."""
    return _cite(node, setting, Use.VALUE)


def cite_formula(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """Σxᵢ² → S_xx + nx̄²."""
    return _cite(node, setting, Use.FORMULA)


def cite_moment(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """Var(β̂₁) → σ²/S_xx."""
    return _cite(node, setting, Use.MOMENT)


def cite_inside_moment(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """Var(S_xy) → Var(Σ(xᵢ − x̄)yᵢ)."""
    return inside_moment(partial(_cite, use=Use.INSIDE_MOMENT), node, setting)


def cite_backwards(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """SST → SSR + SSE."""
    return _cite(node, setting, Use.BACKWARDS)
