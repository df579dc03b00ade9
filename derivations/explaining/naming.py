"""Name a piece of plain algebra as a lecturer would, and put a line between if it needs one."""

from __future__ import annotations

from contextlib import suppress
from itertools import pairwise

from derivations.explaining.algebra import alike, multiplied_out, shortest, size, symbols, tidied
from derivations.explaining.editing import grafted, parts
from derivations.explaining.fingerprints import agree, fingerprint
from derivations.explaining.terms import (
    Term,
    TooLong,
    collected,
    expanded,
    term_of,
    terms_of,
    total,
)
from derivations.reasons import ALGEBRA, CANCEL, COLLECT, EXPAND, FACTOR, REARRANGE, Reason
from derivations.tree import Add, Div, Expr, Mul, children, walk

SIMPLIFY = ALGEBRA.worded("simplify")
COMBINE = ALGEBRA.worded("combine the fractions")
ROOTS = ALGEBRA.worded("rules for roots")
LOGARITHMS = ALGEBRA.worded("rules for logarithms")
EXPAND_AND_COLLECT = EXPAND.worded("expand and collect")
CANCEL_AND_COLLECT = CANCEL.worded("cancel and collect")
COMPLETE_THE_SQUARE = FACTOR.worded("complete the square")
# Read the other way, these steps need other names.
UNDIRECTED = (
    *(SIMPLIFY, COMBINE, FACTOR, COMPLETE_THE_SQUARE),
    *(EXPAND, EXPAND_AND_COLLECT, COLLECT, CANCEL, CANCEL_AND_COLLECT),
)
SMALL = 12  # symbols in a line that a reader can rearrange by eye


def name_of(before: Expr, after: Expr) -> Reason:
    """What to write beside a line that follows from the last by algebra alone."""
    before, after = _changed(before, after)
    if alike(before, after):
        return REARRANGE
    if not agree(before, after) or symbols(before)["sqrt"] != symbols(after)["sqrt"]:
        return LOGARITHMS if {"log", "exp"} & {*symbols(before), *symbols(after)} else ROOTS
    old, new = terms_of(before), terms_of(after)
    if _same(old, new) or _same(terms_of(tidied(before)), new):
        return REARRANGE if size(after) > size(before) else _name_of_tidying(before)
    if isinstance(after, Div) and len(old) > 1:
        return COMBINE if _additions(after) else SIMPLIFY
    with suppress(TooLong):
        if reason := _name_of_expanding(before, after) or _name_of_factoring(before, after):
            return reason
    return SIMPLIFY if size(after) < size(before) else REARRANGE


def _name_of_expanding(before: Expr, after: Expr) -> Reason | None:
    if not (opened := _opened(before, terms_of(after))):
        return None
    if len(opened) > len(terms_of(after)):
        return EXPAND_AND_COLLECT
    return EXPAND if _additions(after) >= _additions(before) else SIMPLIFY


def _name_of_factoring(before: Expr, after: Expr) -> Reason | None:
    factors = size(after) <= size(before) and _opened(after, terms_of(before))
    if factors and not isinstance(after, Add):
        return FACTOR
    if _squared_brackets(after) - _brackets(before):
        return COMPLETE_THE_SQUARE
    return FACTOR if factors else None


def _name_of_tidying(node: Expr) -> Reason:
    sums = (terms_of(part) for part in parts(node) if isinstance(part, Add))
    collects = any(len(collected(terms)) < len(terms) for terms in sums)
    if any(map(_cancels, parts(node))):
        return CANCEL_AND_COLLECT if collects else CANCEL
    return COLLECT if collects or _additions(tidied(node)) < _additions(node) else SIMPLIFY


def _cancels(node: Expr) -> bool:
    """Whether something stands both above and below the line of a product of fractions."""
    if isinstance(node, Div):
        factors = [term_of(node.numerator), term_of(node.denominator)]
        factors[1] = Term(powers=factors[1].powers) ** -1
    elif isinstance(node, Mul):
        factors = [term_of(factor) for factor in node.factors]
    else:
        return False
    powers = [pair for factor in factors for pair in factor.powers]
    above = {abs(fingerprint(base)) for base, power in powers if power > 0}
    return any(abs(fingerprint(base)) in above for base, power in powers if power < 0)


def _additions(node: Expr) -> int:
    return sum(len(part.terms) - 1 for part in walk(node) if isinstance(part, Add))


def _brackets(node: Expr) -> set[float]:
    return {abs(fingerprint(part)) for part in parts(node) if isinstance(part, Add)}


def _squared_brackets(node: Expr) -> set[float]:
    """Those that stand above the line, in the terms of `node` or of its brackets."""
    found = set()
    for base, power in (pair for term in terms_of(node) for pair in term.powers):
        if isinstance(base, Add) and power > 0:
            found |= {abs(fingerprint(base))} if power == 2 else _squared_brackets(base)
    return found


def _opened(node: Expr, terms: list[Term]) -> list[Term]:
    """The terms of `node` multiplied out as far as `terms` are, if they come to those."""
    shut = {fingerprint(base) for term in terms for base in term.bases}
    opened = expanded(node, lambda bracket: fingerprint(bracket) not in shut)
    return opened if _same(opened, terms) else []


def _same(first: list[Term], second: list[Term]) -> bool:
    """Whether collecting the first terms gives the second."""
    return {t.key for t in collected(first)} == {t.key for t in second if t.coefficient}


def _changed(before: Expr, after: Expr) -> tuple[Expr, Expr]:
    """The smallest part that holds the whole change, or the largest of several changes."""
    old, new = children(before), children(after)
    if type(before) is type(after) and len(old) == len(new):
        pairs = [pair for pair in zip(old, new, strict=True) if not alike(*pair)]
        if pairs and all(agree(*pair) for pair in pairs):
            return _changed(*max(pairs, key=lambda pair: size(pair[0])))
    return before, after


def common_form(first: Expr, second: Expr, tidy: bool = False) -> Expr:
    """Where two equal lines meet: the shorter, or if both are long, the two multiplied out.

    Of two that are equally long it is the first. With `tidy`, it has nothing left to cancel.
    """
    shorter = min(first, second, key=size)
    if alike(first, second):
        return shorter
    if tidy and size(tidied(shorter)) < size(shorter):
        return tidied(shorter)
    if name_of(first, second) not in (SIMPLIFY, REARRANGE, COMPLETE_THE_SQUARE):
        return shorter
    if 2 * size(shortest(shorter)) <= size(shorter):
        return shortest(shorter)
    if size(shorter) > SMALL:
        with suppress(TooLong):
            for opened in (multiplied_out, lambda node: collected(expanded(tidied(node)))):
                if _same(opened(first), opened(second)):
                    return total(opened(first))
    return shorter


def bridge(start: Expr, end: Expr) -> list[tuple[Expr, Expr, Reason]]:
    """The steps from one form to another that algebra alone makes equal to it."""
    forms = [start, end]
    vague = (SIMPLIFY, COMBINE, REARRANGE, ROOTS, COMPLETE_THE_SQUARE)
    manageable = SMALL if name_of(start, end) in vague else 3 * SMALL
    if size(start) > manageable and (middle := _between(start, end)):
        forms.insert(1, middle)
    return [(before, after, name_of(before, after)) for before, after in pairwise(forms)]


def _between(start: Expr, end: Expr) -> Expr | None:
    """A line that does part of the work: inside the brackets, or by multiplying them out."""
    inside = _inside_out(start)
    if size(end) + 2 < size(inside) < size(start) - 2:
        return inside
    with suppress(TooLong):
        opened = total(multiplied_out(start))
        helps = not alike(opened, start) and name_of(opened, end) not in (SIMPLIFY, REARRANGE)
        if helps and size(opened) <= size(start):
            return opened
    return None


def _inside_out(node: Expr) -> Expr:
    """`node` with each of its parts as short as can be."""
    shorter = {part: min(part, shortest(_inside_out(part)), key=size) for part in children(node)}
    return grafted(node, shorter)
