"""Plain algebra on whole lines: how long one is, its shorter forms, and whether two are alike."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from functools import lru_cache

import sympy

from derivations.explaining.fingerprints import agree, fingerprint
from derivations.explaining.terms import (
    Term,
    TooLong,
    collected,
    expanded,
    is_deviation,
    term_of,
    terms_of,
    total,
)
from derivations.symbolic import from_sympy, to_sympy
from derivations.tree import (
    Add,
    Div,
    Expr,
    Func,
    Mul,
    Neg,
    Num,
    Pow,
    Sym,
    children,
    free_indices,
    map_children,
    substitute,
    walk,
)


@lru_cache(maxsize=8192)
def size(node: Expr) -> int:
    """The number of symbols that a reader sees."""
    if isinstance(node, Sym | Num):
        return 1
    own = 0 if isinstance(node, Add | Neg | Mul | Div | Pow) else 1
    return own + sum(map(size, children(node)))


def multiplied_out(node: Expr) -> list[Term]:
    """The collected terms of `node`, with no bracket left shut but deviations such as xᵢ − x̄."""
    return collected(expanded(tidied(node), lambda bracket: not is_deviation(bracket)))


@lru_cache(maxsize=4096)
def shortest(node: Expr) -> Expr:
    """`node` tidied, or multiplied out if that is shorter still."""
    forms = [tidied(node)]
    with suppress(TooLong):
        forms.append(total(multiplied_out(node)))
    return min(forms, key=size)


@lru_cache(maxsize=4096)
def tidied(node: Expr) -> Expr:
    """Like terms collected and like factors cancelled, with no bracket multiplied out."""
    terms = []
    for term in terms_of(node):
        new = Term(term.coefficient)
        for base, power in term.powers:
            inner = tidied(base) if isinstance(base, Add) else map_children(base, tidied)
            new *= term_of(inner if power == 1 else inner**power)
        match new.powers:
            case ((Add() as base, 1),) if abs(new.coefficient) == 1 and not is_deviation(base):
                terms += [Term(new.coefficient) * each for each in terms_of(base)]
            case _:
                terms.append(new)
    return total(collected(terms))


def factored(node: Expr) -> Expr:
    """One fraction in lowest terms, with its top and bottom factored."""
    hidden: dict[float, tuple[Sym, Expr]] = {}

    def hide(part: Expr) -> Expr:
        """SymPy is to see a plain letter for each name, sum, root and deviation."""
        whole_power = isinstance(part, Pow) and term_of(part).bases != [part]
        arithmetic = isinstance(part, Add | Neg | Mul | Div | Num) and not is_deviation(part)
        if whole_power or arithmetic:
            return map_children(part, hide)
        letter = Sym(f"z_{{{100 + len(hidden)}}}")
        return hidden.setdefault(fingerprint(part), (letter, part))[0]

    result = from_sympy(sympy.factor(to_sympy(hide(node))))
    return tidied(substitute(result, dict(hidden.values())))


def alike(first: Expr, second: Expr) -> bool:
    """Whether they differ only in the order and grouping of terms and factors."""
    if not agree(first, second):
        return False
    return symbols(first) == symbols(second) and _brackets(first) == _brackets(second)


@lru_cache(maxsize=4096)
def symbols(node: Expr) -> Counter[str]:
    """How often each name and function is written."""
    return Counter(part.name for part in walk(node) if isinstance(part, Sym | Func))


def _brackets(node: Expr) -> set[float]:
    """The brackets that stand as factors. One with an index is left out: its letter may differ."""
    products = (part for part in walk(node) if isinstance(part, Mul | Div | Pow))
    bases = (base for product in products for base in term_of(product).bases)
    return {abs(fingerprint(b)) for b in bases if isinstance(b, Add) and not free_indices(b)}
