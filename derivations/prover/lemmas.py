"""Put in a result that holds for every i, such as E[yᵢ] = β₀ + β₁xᵢ, wherever it fits."""

from derivations.tree import (
    Add,
    Derivative,
    Expr,
    Index,
    Moment,
    Neg,
    Relation,
    Sym,
    free_indices,
    map_children,
    plus,
    substitute,
    walk,
)


def apply(lemma: Relation, node: Expr, matrices: bool = False) -> Expr:
    """`node` with each instance of the lemma's left side replaced by its right side."""
    pattern, result = _oriented(lemma)
    variables = sorted(free_indices(pattern))
    if not free_indices(result) <= set(variables):
        return node

    def rewrite(part: Expr) -> Expr:
        if isinstance(part, Derivative):  # there the estimators are variables, so no result holds
            return part
        for form in _forms(part, not matrices) if type(part) is type(pattern) else ():
            pairs = zip(_subscripts(pattern), _subscripts(form), strict=False)
            found: dict[Expr, Expr] = {
                old: new for old, new in pairs if isinstance(old, Index) and old.name in variables
            }
            if substitute(pattern, found) == form:
                return substitute(result, found)
        return map_children(part, rewrite)

    return rewrite(node)


def _forms(node: Expr, symmetric: bool) -> list[Expr]:
    """A covariance of numbers may have its arguments either way round."""
    if isinstance(node, Moment) and node.operator == "Cov" and symmetric:
        return [node, Moment("Cov", node.args[::-1])]
    return [node]


def _subscripts(node: Expr) -> list[Expr]:
    return [index for part in walk(node) if isinstance(part, Sym) for index in part.indices]


def _oriented(lemma: Relation) -> tuple[Expr, Expr]:
    """ŷᵢ − ȳ = b₁(xᵢ − x̄) is used as a formula for ŷᵢ, which fits in more places."""
    left = lemma.left
    if isinstance(left, Add) and isinstance(first := left.terms[0], Sym) and first.indices:
        return first, plus([lemma.right, *map(Neg, left.terms[1:])])
    return left, lemma.right
