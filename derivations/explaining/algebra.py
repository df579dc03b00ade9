"""Steps of plain algebra, each under its own name."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

import sympy

from derivations.explaining.fingerprints import agree, fingerprint
from derivations.explaining.rewriting import Rewrite, Setting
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
from derivations.reasons import ALGEBRA, CANCEL, COLLECT, EXPAND, FACTOR, REARRANGE, Reason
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
    map_children,
    substitute,
    walk,
)

SIMPLIFY = ALGEBRA.worded("simplify")
COMBINE = ALGEBRA.worded("combine the fractions")
ROOTS = ALGEBRA.worded("rules for roots")
LOGARITHMS = ALGEBRA.worded("rules for logarithms")
EXPAND_AND_COLLECT = EXPAND.worded("expand and collect")
# Read the other way, these steps need other names.
UNDIRECTED = (SIMPLIFY, COMBINE, EXPAND, EXPAND_AND_COLLECT, FACTOR, COLLECT, CANCEL)
SMALL = 12  # symbols in a line that a reader can rearrange by eye


@lru_cache(maxsize=4096)
def size(node: Expr) -> int:
    """The number of symbols that a reader sees."""
    if isinstance(node, Sym | Num):
        return 1
    return sum(map(size, children(node))) + (not isinstance(node, Add | Neg | Mul | Div | Pow))


def simplify(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """Collect and cancel, where that leaves much less to read."""
    if isinstance(node, Add | Mul | Div) and size(node) > 3:
        shorter = shortest(node)
        if size(shorter) <= min(0.75 * size(node), size(node) - 2):
            yield Rewrite(shorter, name_of(node, shorter))


@lru_cache(maxsize=4096)
def shortest(node: Expr) -> Expr:
    forms = [tidied(node)]
    with suppress(TooLong):
        opened = expanded(forms[0], lambda bracket: not is_deviation(bracket))
        forms.append(total(collected(opened)))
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
        whole = isinstance(part, Pow) and term_of(part).powers != ((part, 1),)
        if whole or (isinstance(part, Add | Neg | Mul | Div | Num) and not is_deviation(part)):
            return map_children(part, hide)
        return hidden.setdefault(fingerprint(part), (Sym(f"z_{{{100 + len(hidden)}}}"), part))[0]

    result = from_sympy(sympy.factor(to_sympy(hide(node))))
    return tidied(substitute(result, dict(hidden.values())))


def alike(first: Expr, second: Expr) -> bool:
    """Whether they differ only in the order and grouping of terms and factors."""
    return agree(first, second) and _symbols(first) == _symbols(second)


def _symbols(node: Expr) -> Counter[str]:
    return Counter(part.name for part in walk(node) if isinstance(part, Sym | Func))


def common_form(first: Expr, second: Expr) -> Expr:
    """Where two equal lines meet: the shorter, or if both are long, the two multiplied out."""
    shorter = min(first, second, key=size)
    if alike(first, second) or name_of(first, second) not in (SIMPLIFY, REARRANGE):
        return shorter
    if 2 * size(shortest(shorter)) <= size(shorter):
        return shortest(shorter)
    if size(shorter) > SMALL:
        with suppress(TooLong):
            for opens in (lambda bracket: not is_deviation(bracket), lambda bracket: True):
                terms, others = (collected(expanded(tidied(end), opens)) for end in (first, second))
                if _same(terms, others):
                    return total(terms)
    return shorter


def bridge(start: Expr, end: Expr) -> list[tuple[Expr, Reason]]:
    """The lines from one form to another that algebra alone makes equal to it."""
    reason = name_of(start, end)
    if reason in (SIMPLIFY, COMBINE, REARRANGE, ROOTS) and size(start) > SMALL:
        middle = _inside_out(start)
        if size(end) + 2 < size(middle) < size(start) - 2:
            return [(middle, name_of(start, middle)), (end, name_of(middle, end))]
    return [(end, reason)]


def _inside_out(node: Expr) -> Expr:
    """`node` with each of its parts as short as can be."""
    return map_children(node, lambda part: min(part, shortest(_inside_out(part)), key=size))


def name_of(before: Expr, after: Expr) -> Reason:
    """What a lecturer would call this piece of algebra."""
    before, after = _changed(before, after)
    if alike(before, after):
        return REARRANGE
    if not agree(before, after) or _symbols(before)["sqrt"] != _symbols(after)["sqrt"]:
        return LOGARITHMS if {"log", "exp"} & {*_symbols(before), *_symbols(after)} else ROOTS
    old, new = terms_of(before), terms_of(after)
    if _same(old, new) or _same(terms_of(tidied(before)), new):
        if size(after) > size(before):
            return REARRANGE
        divides = any(isinstance(part, Div) for part in walk(before))
        return COLLECT if _additions(after) < _additions(before) or not divides else CANCEL
    if isinstance(after, Div) and len(old) > 1:
        return COMBINE if _additions(after) else SIMPLIFY
    with suppress(TooLong):
        if opened := _opened(before, new):
            if len(opened) > len(new):
                return EXPAND_AND_COLLECT
            return EXPAND if _additions(after) >= _additions(before) else SIMPLIFY
        if _opened(after, old) and size(after) <= size(before):
            return FACTOR
    return SIMPLIFY if size(after) < size(before) else REARRANGE


def _additions(node: Expr) -> int:
    return sum(len(part.terms) - 1 for part in walk(node) if isinstance(part, Add))


def _opened(node: Expr, terms: list[Term]) -> list[Term]:
    """The terms of `node` multiplied out as far as `terms` are, if they come to those."""
    shut = {fingerprint(base) for term in terms for base, _ in term.powers}
    opened = expanded(node, lambda bracket: fingerprint(bracket) not in shut)
    return opened if _same(opened, terms) else []


def _same(first: list[Term], second: list[Term]) -> bool:
    return {t.key for t in collected(first)} == {t.key for t in second if t.coefficient}


def _changed(before: Expr, after: Expr) -> tuple[Expr, Expr]:
    """The smallest part that holds the whole change."""
    old, new = children(before), children(after)
    if type(before) is type(after) and len(old) == len(new):
        pairs = [pair for pair in zip(old, new, strict=True) if not alike(*pair)]
        if pairs and all(agree(*pair) for pair in pairs):
            return _changed(*max(pairs, key=lambda pair: size(pair[0])))
    return before, after
