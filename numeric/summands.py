"""Sums over the rows as formulas in the few sums that are known. The prover does the algebra."""

from __future__ import annotations

from derivations import model
from derivations.context import Context
from derivations.errors import WorkingsError
from derivations.tree import (
    TWO,
    Expr,
    Index,
    Mean,
    Mul,
    N,
    Pow,
    Sum,
    Sym,
    map_children,
    node_kind,
    substitute,
    walk,
)

Factor = tuple[str, int]  # ("x", 1) is x one row back

# Data give the raw sums and a summary gives these. Every other sum is put in terms of these.
CENTRED = ("mean_x", "mean_y", "sxx", "sxy", "syy")
RAW = ("sum_x", "sum_y", "sum_xx", "sum_xy", "sum_yy")
SEQUENCES: dict[str, Factor] = {"x": ("x", 0), "y": ("y", 0), "p": ("x", 1), "q": ("y", 1)}


class NotFromSums(LookupError):
    """The sums, and what else was given, do not settle this formula."""


@node_kind
class LaggedSum(Expr):
    """The sum over rows 2 to n of one factor, or of the product of two."""

    factors: tuple[Factor, ...]


def in_raw_sums(name: str) -> Expr:
    """One of `CENTRED`."""
    formula = _in_sums(Sym(name), model.UNSOLVED, centred=False)
    names = {total: "".join(name for name, _ in _factors(total)) for total in _sums(formula)}
    return substitute(formula, {total: Sym(f"sum_{name}") for total, name in names.items()})


def in_known_sums(total: Sum, context: Context) -> Expr:
    if total.lower == TWO and total.upper == N and not (total.product or total.skip):
        return _in_lagged_sums(total, context)
    formula = _in_sums(total, context, centred=True)
    if _sums(formula):
        raise NotFromSums(total)
    return formula


def _in_lagged_sums(total: Sum, context: Context) -> Expr:
    """Rows 2 to n are data in their own right, with the previous x and y as two more columns."""
    here = Index(total.index)
    columns: dict[Expr, Expr] = {
        Sym(name, (here - 1 if lag else here,)): Sym(letter, (here,))
        for letter, (name, lag) in SEQUENCES.items()
    }

    def unfolded(node: Expr) -> Expr:
        if node in columns:
            return columns[node]
        if isinstance(node, Sym) and node.indices and (body := context.unfold(node)):
            return unfolded(body)
        if (
            node in (N, here)
            or isinstance(node, Sum | Mean)
            or (isinstance(node, Sym) and node.indices)
        ):
            raise NotFromSums(total)
        return map_children(node, unfolded)

    formula = _in_sums(Sum(unfolded(total.body), total.index), Context(), centred=False)
    known: dict[Expr, Expr] = {each: LaggedSum(_factors(each)) for each in _sums(formula)}
    return substitute(formula, {N: N - 1, **known})


def _in_sums(node: Expr, context: Context, centred: bool) -> Expr:
    from derivations.prover import in_sums

    try:
        return in_sums(node, context, centred)
    except WorkingsError:
        raise NotFromSums(node) from None


def _sums(formula: Expr) -> list[Sum]:
    return [node for node in walk(formula) if isinstance(node, Sum)]


def _factors(total: Sum) -> tuple[Factor, ...]:
    """Those of a raw sum of degree 1 or 2."""
    match total.body:
        case Pow(base, exponent) if exponent == TWO:
            parts: tuple[Expr, ...] = base, base
        case Mul(parts):
            pass
        case single:
            parts = (single,)
    factors = [SEQUENCES[p.name] for p in parts if isinstance(p, Sym) and p.name in SEQUENCES]
    if len(factors) != len(parts) or len(factors) > 2:
        raise NotFromSums(total)
    return tuple(sorted(factors))
