"""What stands in a formula, and the indices that authors leave off their sequences."""

from __future__ import annotations

from types import UnionType

from derivations import model
from derivations.scope import Scope
from derivations.tree import (
    Expr,
    Index,
    Mean,
    Point,
    Relation,
    Sum,
    Sym,
    free_indices,
    map_children,
    substitute,
    walk,
)

COEFFICIENTS = frozenset({"beta_0", "beta_1"})
PARAMETERS = COEFFICIENTS | {"sigma"}
BARE_X = Sym("x")


def has(node: Expr, kind: type | UnionType) -> bool:
    return any(isinstance(part, kind) for part in walk(node))


def names_in(node: Expr) -> set[str]:
    """The names as written, without putting their definitions in."""
    return {part.name for part in walk(node) if isinstance(part, Sym)}


def names_the_predictor(relation: Relation) -> bool:
    """Whether it is written with the one x of simple regression."""
    marks = {model.x, model.mean_x, model.sxx, model.sxy}
    return not marks.isdisjoint(walk(relation.difference))


def bare_names(node: Expr, scope: Scope) -> set[Sym]:
    """Sequences written without their index, as in ŷ = b₀ + b₁x. A bare h is not the leverage."""
    names = (part for part in walk(node) if isinstance(part, Sym) and not part.indices)
    return {
        name
        for name in names
        if scope.lexicon.symbols.get(name.name + "[]") not in (None, "hat")
        and not scope.context.definition(name)
    }


def own_index(node: Expr) -> Index:
    return Index(min(free_indices(node), default="i"))


def indexed(node: Expr, scope: Scope, index: Expr | None = None) -> Expr:
    """The same with `index` on each bare sequence; inside a sum, with the sum's own index."""
    bare = bare_names(node, scope)

    def put(part: Expr, at: Expr) -> Expr:
        if part in bare:
            return Sym(scope.lexicon.symbols[part.name + "[]"], (at,))
        if isinstance(part, Sum | Mean) and not isinstance(at, Point):
            at = Index(part.index)
        return map_children(part, lambda child: put(child, at))

    return put(node, index or own_index(node)) if bare else node


def in_i(node: Expr, scope: Scope) -> Expr:
    """A formula for one observation, with i as its index whatever the author wrote."""
    node = indexed(node, scope)
    return substitute(node, {own_index(node): model.i}) if len(free_indices(node)) == 1 else node
