"""Put new parts into a line, and leave it as a person would write it: with no + 0 and no × 1."""

from __future__ import annotations

from collections.abc import KeysView, Mapping
from functools import lru_cache

from derivations.explaining.terms import is_deviation, is_root, term_of
from derivations.tree import (
    ONE,
    TWO,
    ZERO,
    Add,
    Div,
    Expr,
    Index,
    Mean,
    Moment,
    Mul,
    Neg,
    Num,
    Pow,
    Sum,
    Sym,
    children,
    map_children,
    plus,
    times,
)


def parts(node: Expr) -> KeysView[Expr]:
    """The distinct nodes of a tree, in the order of `walk`."""
    return _parts(node).keys()


@lru_cache(maxsize=8192)
def _parts(node: Expr) -> dict[Expr, None]:
    found: dict[Expr, None] = {node: None}
    for child in children(node):
        found.update(_parts(child))
    return found


@lru_cache(maxsize=8192)
def names_in(node: Expr) -> frozenset[str]:
    """The names that are written in a tree."""
    return frozenset(part.name for part in parts(node) if isinstance(part, Sym))


def grafted(node: Expr, changes: Mapping[Expr, Expr]) -> Expr:
    """`node` with some parts replaced, less the zeros, ones and brackets that this leaves."""
    if node in changes:
        return changes[node]
    if parts(node).isdisjoint(changes):
        return node
    new = map_children(node, lambda child: grafted(child, changes))
    return node if new == node else _neatened(node, new)


def _neatened(old: Expr, new: Expr) -> Expr:
    match new:
        case Add(terms):
            pairs = zip(children(old), terms, strict=True)
            return plus([each for before, term in pairs for each in _spliced(before, term)])
        case Neg(arg):
            return negated(arg)
        case Mul(factors):
            whole = product(*factors)
            return term_of(whole).tree() if all(map(_is_plain, factors)) else whole
        case Div(top, bottom) if top == ZERO or bottom == ONE:
            return top
        case Div(Neg(top), bottom):
            return Neg(Div(top, bottom))
        case Div(Div(top, first) as fraction, second) if children(old)[0] != fraction:
            return Div(top, product(first, second))
        case Pow(base, Num(power)) if base in (ZERO, ONE) and power:
            return base
        case Pow(base, power) if power == TWO and any(map(is_root, term_of(base).bases)):
            return term_of(new).tree()
        case Sum(body, product=False) if body == ZERO:
            return ZERO
        case Moment("Cov", (first, second)) if first == second:
            return Moment("Var", (first,))
    return new


def _is_plain(node: Expr) -> bool:
    """Whether `node` is a product of letters and numbers, which is best put in the usual order."""
    return all(isinstance(part, Sym | Num | Mul | Pow | Index | Mean) for part in parts(node))


def _spliced(old: Expr, new: Expr) -> tuple[Expr, ...]:
    """The terms that take the place of one term of a sum."""
    if isinstance(new, Add) and new != old and not is_deviation(new):
        return new.terms
    return () if new == ZERO else (new,)


def negated(node: Expr) -> Expr:
    if isinstance(node, Neg):
        return node.arg
    return ZERO if node == ZERO else Neg(node)


def product(*factors: Expr) -> Expr:
    """The factors in the order given, with their signs in front."""
    kept: list[Expr] = []
    negative = False
    for factor in factors:
        if isinstance(factor, Neg):
            factor, negative = factor.arg, not negative
        if isinstance(factor, Mul):
            kept += factor.factors
        elif factor != ONE:
            kept.append(factor)
    result = ZERO if ZERO in kept else times(kept)
    return negated(result) if negative else result
