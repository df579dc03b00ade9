"""Read sums, products and bars: their indices, limits and reach."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from derivations.tree import (
    ONE,
    Div,
    Expr,
    Index,
    Mean,
    Mul,
    N,
    Neg,
    Sum,
    Sym,
    free_indices,
    fresh_index,
    map_children,
    number,
    plus,
    substitute,
    times,
    walk,
)

if TYPE_CHECKING:
    from derivations.latex.parser import Parser


def index_named(letter: str) -> Index:
    # An index called n, beside a size N, must not be taken for the size.
    return Index("m" if letter == "n" else letter)


def read_sum(parser: Parser) -> Expr:
    product = parser.peek() == r"\prod"
    if parser.peek(1) == r"\sum" and _is_pair(parser, parser.at + 2):  # ΣΣ under one i ≠ j
        parser.at += 1
    parser.at += 1
    scripts: dict[str, range] = {}
    while (script := parser.peek()) in ("_", "^") and script not in scripts:
        parser.at += 1
        scripts[script] = parser.argument()
    upper = parser.read(scripts["^"]) if "^" in scripts else N
    frames = _frames(parser, scripts.get("_", range(0)), upper)
    depth = len(parser.bound)
    parser.bound.extend(frame.index for frame in frames)
    body = Neg(parser.product()) if parser.signs() else parser.product()
    slashed = parser.slashed is body
    if (
        parser.peek() in ("+", "-")
        and not product
        and parser.choose("sum", "usual", "long") == "long"
    ):
        while parser.peek() in ("+", "-") and not _sum_follows(parser):
            body = body - parser.product() if parser.signs() else body + parser.product()
    del parser.bound[depth:]
    beside_another, parser.sum_end = parser.sum_end == parser.at, parser.at
    after: list[Expr] = []
    for frame in reversed(frames):
        index, body = _bind(parser, frame.index, body)
        if beside_another and not product:
            body, beside = _split_off(body, index)
            after += beside
        body = Sum(body, index, frame.lower, frame.upper, frame.skip, product)
    return times([body, *after]) if product or after else _divided_outside(body, slashed)


def _divided_outside(total: Expr, slashed: bool) -> Expr:
    """Σxᵢyᵢ / Σxᵢ² is a quotient of two sums. Either reading has the same value."""
    match total:
        case Sum(Div(top, bottom)) if slashed and not free_indices(bottom):
            if any(isinstance(node, Sum) for node in walk(bottom)):
                return Div(replace(total, body=top), bottom)
    return total


def _sum_follows(parser: Parser) -> bool:
    """Whether the next term has a sum of its own, which ends even a long reach."""
    term = parser.split(range(parser.at + 1, parser.end), "+", "-")[0]
    return r"\sum" in parser.inside(term)


def _is_pair(parser: Parser, place: int) -> bool:
    texts = parser.texts[place : place + 6]
    return texts[:2] == ["_", "{"] and texts[3:4] in ([r"\ne"], ["<"]) and texts[5:] == ["}"]


def _frames(parser: Parser, span: range, upper: Expr) -> list[Sum]:
    """The sums that a lower limit asks for, outermost first, still without their bodies."""
    texts = parser.inside(span)
    if texts[:2] == [r"\substack", "{"]:
        span, texts = span[2:-1], texts[2:-1]
    letter = texts[0] if texts and texts[0].isalpha() else ""
    frame = Sum(ONE, letter, upper=upper)  # with no letter, the body will show the index
    if not texts:
        return [frame]
    if texts[0].isdigit() and texts[1:2] != [r"\le"]:
        return [replace(frame, lower=parser.read(span))]
    if len(parts := parser.split(span, r"\le")) == 3 and len(parts[1]) == 1:
        lower, upper = parser.read(parts[0]), parser.read(parts[2])
        return [replace(frame, index=parser.texts[parts[1].start], lower=lower, upper=upper)]
    if letter and len(texts) == 1:
        return [frame]
    if letter and texts[1] == "=":
        if texts[-3:-1] == [letter, r"\ne"]:
            frame = replace(frame, skip=index_named(texts[-1]))
            span = span[: -4 if texts[-4] == "," else -3]
        return [frame if texts[2:] == ["1"] else replace(frame, lower=parser.read(span[2:]))]
    if letter and len(texts) > 2 and texts[2].isalpha() and texts[3:] in ([], ["=", "1"]):
        if frames := _pair_frames(parser, frame, texts[1], texts[2]):
            return frames
    raise parser.error("These limits are not understood", span.start)


def _pair_frames(parser: Parser, frame: Sum, sign: str, second: str) -> list[Sum]:
    """Limits with two indices, such as i < j. Either may belong to a sum further out."""
    first, other = frame.index, index_named(second)
    outer = replace(frame, index=second)
    inner = {
        ",": frame,
        r"\ne": replace(frame, skip=other),
        "<": replace(frame, upper=other - 1),
        ">": replace(frame, lower=other + 1),
    }.get(sign)
    if inner is None:
        return []
    if first in parser.bound and sign == r"\ne":  # Σᵢ Σ_{i≠j} runs over j
        return [replace(outer, skip=index_named(first))]
    if second in parser.bound:
        return [inner]
    usual = ("both", "one") if first < second or sign == "," else ("one", "both")
    return [outer, inner] if parser.choose("pair", *usual) == "both" else [inner]


def _bind(parser: Parser, letter: str, body: Expr) -> tuple[str, Expr]:
    """Find the index of a bare sum, and give one to a summand that has none, as in Σxy."""
    free = free_indices(body)
    if letter:
        index = index_named(letter).name
    else:
        outside = {index_named(each).name for each in parser.bound}
        index = max(free - outside or free or "i")
    return index, body if index in free else _indexed(parser, body, index)


def _indexed(parser: Parser, node: Expr, index: str) -> Expr:
    if isinstance(node, Sym) and not node.indices and not parser.matrices:
        name = parser.lexicon.symbols.get(node.name + "[]")
        return Sym(name, (Index(index),)) if name and name != "hat" else node
    if isinstance(node, Sum | Mean):
        return node
    return map_children(node, lambda child: _indexed(parser, child, index))


def _split_off(body: Expr, index: str) -> tuple[Expr, list[Expr]]:
    """Σxᵢ Σyᵢ is a product of two sums. Either reading has the same value."""
    if isinstance(body, Mul):
        factors = list(body.factors)
        for cut, factor in enumerate(factors[1:], 1):
            if isinstance(factor, Sum) and index not in free_indices(times(factors[cut:])):
                return times(factors[:cut]), factors[cut:]
    return body, []


def mean_of(parser: Parser, body: Expr) -> Expr:
    index, body = _bind(parser, "", body)
    return Mean(body, index)


def join_terms(parser: Parser, terms: list[Expr | None], unbracketed: list[Expr]) -> Expr:
    """Add the terms up, turning x₁ + … + xₙ into a sum and settling how far a sum reaches."""
    if len(terms) == 1 and terms[0]:
        return terms[0]
    found: list[Expr] = []
    for place, term in enumerate(terms):
        if term is None:
            continue
        if place and terms[place - 1] is None:
            term = _dotted(parser, found, term)
        found.append(term)
    if terms[-1] is None:
        raise parser.error("A sum with dots needs its last term")
    for place, term in enumerate(found[:-1] if unbracketed else ()):
        total = any(term is each for each in unbracketed) and _last_sum(term)
        if total and total.index not in parser.bound:
            # An index left over after the sum, as in Σyᵢ − ŷᵢ, shows that it reaches further.
            later = range(place + 1, len(found))
            stray = [k for k in later if total.index in free_indices(found[k])]
            if stray and parser.choose("stray index", "summed", "free") == "summed":
                longer = replace(total, body=plus([total.body, *found[place + 1 : stray[-1] + 1]]))
                found[place : stray[-1] + 1] = [substitute(term, {total: longer})]
                return join_terms(parser, list(found), unbracketed)
    return plus(found)


def _last_sum(term: Expr) -> Sum | None:
    if isinstance(term, Neg):
        return _last_sum(term.arg)
    if isinstance(term, Mul):
        return _last_sum(term.factors[-1])
    return term if isinstance(term, Sum) and not term.product else None


def _dotted(parser: Parser, before: list[Expr], last: Expr) -> Expr:
    """The sum that ends in `last`; its first terms are taken off the end of `before`."""
    index = Index(fresh_index(free_indices(last)))

    def general(node: Expr) -> Expr:
        if isinstance(node, Sym) and node.indices == (N,):
            return Sym(node.name, (index,))
        return map_children(node, general)

    body = index if last == N else general(last)
    for count in (1, 2, 3):
        first = [substitute(body, {index: number(k)}) for k in range(1, count + 1)]
        if body != last and before[-count:] == first:
            del before[-count:]
            return Sum(body, index.name)
    raise parser.error("The pattern of these dots is not clear")
