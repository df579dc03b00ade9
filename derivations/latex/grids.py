"""Read what is laid out in rows and columns: matrices, determinants and cases."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from derivations.latex.names import unstyled
from derivations.latex.sums import index_named
from derivations.latex.tokens import NEW_ROW
from derivations.model import kronecker
from derivations.tree import ONE, ZERO, Expr, Matrix, Mul, Num, Sym, walk

if TYPE_CHECKING:
    from derivations.latex.parser import Parser

_CONDITION = re.compile(r"(?:if|for|when)?([ijklst])(=|\\ne)([ijklst])")


def matrix(parser: Parser) -> Matrix:
    """The entries between \\begin and \\end."""
    if r"\end" not in parser.texts[parser.at : parser.end]:
        raise parser.error("This matrix never ends")
    stop = parser.texts.index(r"\end", parser.at)
    found = _entries(parser, range(parser.at, stop))
    parser.at = stop + 1
    return found


def determinant(parser: Parser) -> Expr:
    """Of a 2 by 2 matrix that is written out, between bars or after \\det."""
    start = parser.at
    found = parser.factor() if parser.take(r"\det") else _entries(parser, parser.argument())
    match found:
        case Matrix((a, b, c, d), 2):
            return Mul((a, d)) - Mul((b, c))
    raise parser.error("Only the determinant of four entries is read", start)


def cases(parser: Parser) -> Expr:
    """One value for i = j and another for i ≠ j, joined by Kronecker's δ."""
    start = parser.at
    rows = _cells(parser, parser.argument())
    if [*map(len, rows)] == [2, 2]:
        first, second = ("".join(unstyled(parser, _unpunctuated(parser, row[1]))) for row in rows)
        if match := _CONDITION.fullmatch(first):
            i, sign, j = match.groups()
            other = _CONDITION.fullmatch(second)
            opposite = other and other[2] != sign and {other[1], other[3]} == {i, j}
            if opposite or second in ("otherwise", "else"):
                values = [parser.read(_unpunctuated(parser, row[0])) for row in rows]
                same, apart = values if sign == "=" else values[::-1]
                delta = Sym(kronecker.name, (index_named(i), index_named(j)))
                joined = Mul((same, delta))
                return joined if apart == ZERO else joined + Mul((apart, ONE - delta))
    raise parser.error("Only the cases i = j and i ≠ j are read", start)


def _unpunctuated(parser: Parser, span: range) -> range:
    return span[:-1] if parser.texts[span[-1]] in (",", ".", ";") else span


def _entries(parser: Parser, span: range) -> Matrix:
    rows = _cells(parser, span)
    if len({len(row) for row in rows}) != 1:
        raise parser.error("The rows of this matrix differ in length", span.start)
    found = Matrix(tuple(parser.read(cell) for row in rows for cell in row), len(rows[0]))
    if any(isinstance(node, Num) and "." in node.text for node in walk(found)):
        parser.reading.doubts.append("the entries of a matrix may have been rounded")
    return found


def _cells(parser: Parser, span: range) -> list[list[range]]:
    rows: list[list[range]] = []
    for place in parser.outer(span):
        stop = parser.partner.get(place, place) + 1
        if not rows or NEW_ROW in parser.gaps(place):
            rows.append([range(place, stop)])
        elif "&" in parser.source[parser.ends[place - 1] : parser.starts[place]]:
            rows[-1].append(range(place, stop))
        else:
            rows[-1][-1] = range(rows[-1][-1].start, stop)
    return rows
