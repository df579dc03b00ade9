"""A sum over the observations as a matrix product: Σ(yᵢ − xᵢ′β)² is (y − Xβ)′(y − Xβ)."""

from derivations.matrices import model
from derivations.matrices.model import transpose
from derivations.tree import (
    TWO,
    Add,
    Div,
    Expr,
    Func,
    Index,
    Mean,
    Mul,
    N,
    Neg,
    Pow,
    Sum,
    Sym,
    free_indices,
    times,
)


def stacked(node: Sum | Mean) -> Expr | None:
    """Σ aᵢbᵢ′ is A′B, where A and B have the rows aᵢ′ and bᵢ′. None if it has another form."""
    if isinstance(node, Mean):
        total = stacked(Sum(node.body, node.index))
        return total and Div(total, N)
    if node != Sum(node.body, node.index):
        return None
    index, body = Index(node.index), node.body
    if isinstance(body, Add | Neg):
        terms = [
            stacked(Sum(term, node.index))
            for term in (body.terms if isinstance(body, Add) else [body.arg])
        ]
        if None in terms:
            return None
        return Add(tuple(terms)) if isinstance(body, Add) else Neg(terms[0])  # type: ignore[arg-type]
    factors = list(body.factors) if isinstance(body, Mul) else [body]
    if isinstance(body, Pow) and body.exponent == TWO:
        factors = [body.base, body.base]
    varying = [place for place, factor in enumerate(factors) if node.index in free_indices(factor)]
    if not varying:
        return N * body
    first = factors[varying[0]]
    left = model.X if first == Sym("x", (index,)) else _rows(first, index)
    after = factors[varying[0] + 1 :]
    right = _rows(times(after), index) if len(varying) > 1 else times([model.ones, *after])
    if left is None or right is None:
        return None
    return times([*factors[: varying[0]], transpose(left), right])


def _rows(node: Expr, index: Index) -> Expr | None:
    """The matrix whose row i is `node`."""
    if index.name not in free_indices(node):
        return Mul((model.ones, node))
    match node:
        case Sym(name, (at,)) if at == index and name in model.VECTORS:
            return model.VECTORS[name]
        case Func("transpose", Sym("x", (at,))) if at == index:
            return model.X
        case Neg(arg) if rows := _rows(arg, index):
            return Neg(rows)
        case Add(terms) if all(parts := [_rows(term, index) for term in terms]):
            return Add(tuple(parts))  # type: ignore[arg-type]
        case Mul((Func("transpose", vector), Sym("x", (at,)))) if at == index and not free_indices(
            vector
        ):
            return model.X * vector
        case Mul((first, *rest)) if not free_indices(times(rest)) and (rows := _rows(first, index)):
            return times([rows, *rest])
    return None
