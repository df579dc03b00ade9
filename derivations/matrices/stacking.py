"""A sum over the observations as a matrix product: Σ(yᵢ − xᵢ′β)² is (y − Xβ)′(y − Xβ)."""

from collections.abc import Callable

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
    children,
    free_indices,
    map_children,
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
        return _term_by_term(body, lambda term: stacked(Sum(term, node.index)))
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


def _term_by_term(node: Add | Neg, convert: Callable[[Expr], Expr | None]) -> Expr | None:
    converted = {term: new for term in children(node) if (new := convert(term))}
    complete = converted.keys() == set(children(node))
    return map_children(node, converted.__getitem__) if complete else None


def _rows(node: Expr, index: Index) -> Expr | None:
    """The matrix whose row i is `node`."""
    if index.name not in free_indices(node):
        return Mul((model.ones, node))
    match node:
        case Sym(name, (at,)) if at == index and name in model.VECTORS:
            return model.VECTORS[name]
        case Func("transpose", Sym("x", (at,))) if at == index:
            return model.X
        case Add() | Neg():
            return _term_by_term(node, lambda term: _rows(term, index))
        case Mul((Func("transpose", vector), Sym("x", (at,)))) if at == index:
            return None if free_indices(vector) else model.X * vector
        case Mul((first, *rest)) if not free_indices(times(rest)) and (rows := _rows(first, index)):
            return times([rows, *rest])
    return None
