"""Which of the `results` may be cited for a claim: never the claim itself, nor what follows it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import product
from math import isclose

from derivations import catalogue, model
from derivations.context import Context
from derivations.explaining.editing import names_in, negated, parts
from derivations.explaining.fingerprints import Sample, agree
from derivations.explaining.results import RESULTS, Use
from derivations.explaining.words import Words
from derivations.matrices.reading import in_matrix_form
from derivations.prover import Means, Proof, prove
from derivations.reasons import Reason, result
from derivations.scope import Scope
from derivations.tree import (
    ZERO,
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
)

# A claim restates a result if they agree once every name but these is written out.
_ESTIMATES = frozenset({"slope", "intercept", "error"})
_KEPT_NAMES = (_ESTIMATES | {"mean_x", "mean_y"}, _ESTIMATES)
_SAMPLES = (Sample("first"), Sample("second"))


@dataclass(frozen=True, eq=False)
class Fact:
    """One row of `results`."""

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
    uses = [use for use in Use if (use is Use.MATRIX) == matrices]
    return tuple(
        Fact(scope.relation(latex), entry, use) for use in uses for latex, entry in RESULTS[use]
    )


def instances(relation: Relation, node: Expr) -> Iterator[Expr]:
    """The right side, wherever `node` is the left side at some indices, or a sum of minus it."""
    left = relation.left
    if type(left) is not type(node) or not names_in(left) <= names_in(node):
        return
    variables = [Index(name) for name in sorted(free_indices(left))]
    places = {at: None for part in parts(node) if isinstance(part, Sym) for at in part.indices}
    # What holds for every i need not hold at a new point.
    in_data = [at for at in places if not isinstance(at, Point)]
    for chosen in product(in_data, repeat=len(variables)):
        values: dict[Expr, Expr] = dict(zip(variables, chosen, strict=True))
        pattern = substitute(left, values) if values else left
        if agree(pattern, node):
            yield substitute(relation.right, values)
        elif isinstance(node, Sum) and agree(pattern, replace(node, body=Neg(node.body))):
            yield negated(substitute(relation.right, values))


class Known:
    """The results that may be cited. With no `claim`, that is all of them."""

    def __init__(self, context: Context, claim: Relation | None = None) -> None:
        self._context = context
        self._citations: dict[Fact, Citation | None] = {}
        course = {name: place for place, name in enumerate(catalogue.entries())}
        rows = facts(context.matrices)
        restated = {fact.entry for fact in rows if claim and _restates(claim, fact, context)}
        self.restated = sorted(restated, key=course.__getitem__)  # the entries that say the same
        stop = course[self.restated[0]] if restated else len(course)
        earlier = [fact for fact in rows if course[fact.entry] < stop]
        self.facts = {use: [fact for fact in earlier if fact.use is use] for use in Use}
        self._entries = {fact.entry: fact for fact in earlier}

    def may_cite(self, entry: str) -> bool:
        return entry in self._entries and self.citation(self._entries[entry]) is not None

    def citation(self, fact: Fact) -> Citation | None:
        """None if the givens have changed what the result speaks of."""
        if fact not in self._citations:
            self._citations[fact] = self._find(fact)
        return self._citations[fact]

    def _find(self, fact: Fact) -> Citation | None:
        """A row may reword a result, even with the formula for the slope or for hᵢⱼ put in."""
        # Putting it in may need that Σ(−a) is −Σa, or that Σ0 is 0.
        in_sums = fact.use is Use.VALUE or fact.relation.right == ZERO
        for unfold in (frozenset[str](), frozenset({model.slope.name, model.hat.name})):
            for which, proof in enumerate(catalogue.build(fact.entry).results, 1):
                if prove(fact.relation, self._context, Means(unfold, (proof,))):
                    reason = result(fact.entry, which).worded((fact.relation,) if unfold else "")
                    return Citation(proof, replace(reason, means=Means(unfold, sums=in_sums)))
        return None


def _restates(claim: Relation, fact: Fact, context: Context) -> bool:
    """Whether the two are about one moment, or differ only by definitions and a factor in n."""
    relation = fact.relation
    if (claim.sign == "=") != (relation.sign == "="):
        return False
    if fact.use is Use.MATRIX:
        mark = Words(claim, context).mark
        telling = (
            [relation.left, relation.right] if isinstance(relation.left, Sym) else [relation.left]
        )
        return {*map(mark, telling)} <= {mark(claim.left), mark(claim.right)}
    if fact.use is Use.MOMENT and any(any(instances(relation, m)) for m in _subjects(claim)):
        return True
    ours, theirs = _ratios(claim, context), _ratios(relation, model.standard())
    return any(map(isclose, ours, theirs))


def _subjects(claim: Relation) -> list[Expr]:
    """The moment that a claim gives a formula for: its left side, or else its only moment."""
    moments = [part for part in parts(claim.difference) if isinstance(part, Moment)]
    sides = (claim.left, claim.right) if len(moments) == 1 else (claim.left,)
    return [side for side in sides if side in moments]


@lru_cache(maxsize=256)
def _ratios(relation: Relation, context: Context) -> list[float]:
    """The difference of the sides in one sample over that in another, so a factor in n cancels."""
    ratios = []
    for kept in _KEPT_NAMES:
        difference = _spelled_out(relation.difference, kept, context)
        first, second = (sample.of(difference) for sample in _SAMPLES)
        ratios.append(first / second if second else float("nan"))
    return ratios


@lru_cache(maxsize=1024)
def _spelled_out(node: Expr, kept: frozenset[str], context: Context) -> Expr:
    body = None if isinstance(node, Sym) and node.name in kept else context.unfold(node)
    if body is None:
        return map_children(node, lambda child: _spelled_out(child, kept, context))
    return _spelled_out(body, kept, context)
