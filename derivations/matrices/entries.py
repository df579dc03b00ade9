"""Matrices with explicit entries, as scalar claims about the regression on one x."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from itertools import product
from math import prod

from derivations import model as scalars
from derivations.context import Context
from derivations.matrices import model
from derivations.matrices.shapes import unbolded
from derivations.matrices.terms import Shaped, ShapeError, Size, Term
from derivations.tree import (
    ONE,
    ZERO,
    Expr,
    Func,
    Index,
    Moment,
    Mul,
    N,
    Neg,
    Pow,
    Relation,
    Sum,
    Sym,
    number,
    plus,
    times,
)

At = int | Index  # a row or column: counted from 0, or running over the observations
MAX_INVERSE = 3
MAX_PARTS = 10_000


def scalar_claims(shapes: Shaped, context: Context) -> tuple[list[Relation], Context]:
    """The claim entry by entry, and the scalar context to judge those in."""
    (claim, *hypotheses) = (_entrywise(*relation) for relation in shapes.relations)
    if shapes.covariance:
        raise ShapeError("explicit entries are not checked under a covariance matrix")
    assumed = tuple(relation for each in hypotheses for relation in each)
    return claim, replace(context, hypotheses=assumed, matrices=False).define(model.ONE_PREDICTOR)


def _entrywise(left: Term, sign: str, right: Term) -> list[Relation]:
    if sign != "=" and not left.is_number:
        raise ShapeError("an inequality between explicit matrices is not checked")
    places = product(_places(left.rows, "i"), _places(left.columns, "j"))
    if _parts(left) + _parts(right) > MAX_PARTS:
        raise ShapeError("it is too large to work out entry by entry")
    return [Relation(_entry(left, r, c, 0), sign, _entry(right, r, c, 0)) for r, c in places]


def _parts(term: Term) -> int:
    """About how many parts one entry has. They multiply with each factor of a product."""
    sizes = [arg.rows if isinstance(arg.rows, int) else 1 for arg in term.args]
    copies = {"product": prod(sizes[1:]), "inverse": 2 * prod(sizes) ** 2}.get(term.kind, 1)
    return 1 + copies * sum(map(_parts, term.args))


def _places(size: Size, index: str) -> list[At]:
    if size != "n" and not isinstance(size, int):
        raise ShapeError("the size of a matrix beside explicit entries is not known")
    return [*range(size)] if isinstance(size, int) else [Index(index)]


def _over(size: Size, depth: int, term: Callable[[At], Expr]) -> Expr:
    """Σ over one dimension. `depth` keeps the indices of nested sums apart."""
    index = f"k_{{{depth}}}"
    parts = [term(at) for at in _places(size, index)]
    return Sum(parts[0], index) if size == "n" else plus(parts)


def _entry(term: Term, row: At, column: At, depth: int) -> Expr:
    def of(part: Term, r: At = 0, c: At = 0) -> Expr:
        return _entry(part, r, c, depth + 1)

    args = term.args
    match term.kind:
        case "zero":
            return ZERO
        case "ones":
            return ONE
        case "scalar":
            return term.detail
        case "number":
            return number(term.detail)
        case "size":
            return N if term.detail == "n" else number(term.detail)
        case "identity" if isinstance(row, int):
            return number(int(row == column))
        case "identity" if isinstance(row, Index) and isinstance(column, Index):
            return Sym(scalars.kronecker.name, (row, column))
        case "entries" if isinstance(row, int) and isinstance(column, int):
            return of(args[row * int(term.columns) + column])
        case "name":
            return _named(term, row, column)
        case "add":
            return plus([of(arg, row, column) for arg in args])
        case "scale":
            return Mul((of(args[0]), of(args[1], row, column)))
        case "transpose":
            return of(args[0], column, row)
        case "product" if len(args) == 1:
            return of(args[0], row, column)
        case "product":
            rest = Term("product", args[1].height, term.width, args[1:])
            return _over(
                args[0].columns, depth, lambda k: Mul((of(args[0], row, k), of(rest, k, column)))
            )
        case "trace":
            return _over(args[0].rows, depth, lambda k: of(args[0], k, k))
        case "inverse" if isinstance(size := term.rows, int) and size <= MAX_INVERSE:
            cells = [[of(args[0], r, c) for c in range(size)] for r in range(size)]
            return _cofactor(cells, column, row) / _determinant(cells)  # type: ignore[arg-type]
        case "function":
            return Pow(*map(of, args)) if term.detail == "power" else Func(term.detail, of(args[0]))
        case "E":
            return Moment("E", (of(args[0], row, column),))
        case "Cov":
            return Moment("Cov", (of(args[0], row), of(args[1], column)))
    raise ShapeError("this part is not understood beside explicit entries")


def _named(term: Term, row: At, column: At) -> Expr:
    name = term.detail
    if name == model.beta and isinstance(row, int):
        return (scalars.beta_0, scalars.beta_1)[row]
    if isinstance(row, Index):
        if name == model.X:
            return Sym("x", (row,)) if column else ONE
        if term.columns == 1:
            return Sym(unbolded(name), (row,))
    if term.is_number:
        return name
    raise ShapeError("a matrix beside explicit entries is not defined")


def _determinant(cells: list[list[Expr]]) -> Expr:
    if not cells:
        return ONE
    return plus(
        [times([cell, _cofactor(cells, 0, column)]) for column, cell in enumerate(cells[0])]
    )


def _cofactor(cells: list[list[Expr]], row: int, column: int) -> Expr:
    minor = [line[:column] + line[column + 1 :] for line in cells[:row] + cells[row + 1 :]]
    return Neg(_determinant(minor)) if (row + column) % 2 else _determinant(minor)
