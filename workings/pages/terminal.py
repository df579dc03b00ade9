"""Unicode text for a terminal."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from rich.cells import cell_len, chop_cells

from workings.pages.blocks import (
    SIGNS,
    Block,
    Bullets,
    Chain,
    Figure,
    Heading,
    Math,
    Paragraph,
    Table,
    Text,
    inlines,
    plain,
)
from workings.pages.layout import GUTTER, column_widths, filled, left_margin, table_parts

INDENT = "  "
NARROWEST_REASON = 24  # with less room than this, a long reason goes below its line
_BEFORE_OPERATOR = re.compile(r" (?=[+−±/×] )(?!× 10[⁻⁰¹²³⁴-⁹])")  # but 2 × 10⁹ is one number
_GLUE = "\0"  # stands for a space at which no line may break


def write(title: Text, blocks: Sequence[Block], width: int) -> str:
    parts = [_underlined(title, "═", width)] if title else []
    parts += [list(_block(block, width)) for block in blocks if not isinstance(block, Figure)]
    return "\n\n".join("\n".join(line.rstrip() for line in part) for part in parts)


def _block(block: Block, width: int) -> Iterator[str]:
    match block:
        case Heading(text, level):
            yield from _underlined(text, "─" if level == 1 else "·", width)
        case Paragraph(text):
            yield from _wrapped(text, width)
        case Bullets(items):
            for item in items:
                for count, line in enumerate(_wrapped(item, width - 2)):
                    yield ("  " if count else "• ") + line
        case Table():
            for count, part in enumerate(table_parts(block, width - len(INDENT), _width)):
                if count:
                    yield ""
                yield from _wrapped(part.caption, width)
                yield from (INDENT + line for line in _table(part))
        case Chain():
            yield from (INDENT + line for line in _chain(block, width - len(INDENT)))


def _width(text: Text) -> int:
    return cell_len(plain(text))


def _padding(text: str, width: int) -> str:
    return " " * (width - cell_len(text))


def _underlined(text: Text, rule: str, width: int) -> list[str]:
    return [*_wrapped(text, width), rule * min(_width(text), width)]


def _filled(pieces: Iterable[str], width: int) -> list[str]:
    return [" ".join(row) for row in filled(pieces, lambda row: cell_len(" ".join(row)), width)]


def _wrapped(text: Text, width: int) -> list[str]:
    """Lines of prose, in which a short formula stays whole."""
    glued = "".join(
        piece.text.replace(" ", _GLUE)
        if isinstance(piece, Math) and len(piece.text) < width / 2
        else plain(piece)
        for piece in inlines(text)
    )
    if not glued:
        return []
    lines = _filled((word.replace(_GLUE, " ") for word in glued.split(" ")), width)
    # Only a word that is wider than the page makes a line too long.
    return [part for line in lines for part in chop_cells(line, max(width, 2))]


def _table(table: Table) -> Iterator[str]:
    widths = [int(width) for width in column_widths(table, _width)]

    def lines(row: Sequence[Text]) -> Iterator[str]:
        cells = [_wrapped(cell, width) for cell, width in zip(row, widths, strict=True)]
        for line in zip_longest(*cells, fillvalue=""):
            yield (" " * GUTTER).join(
                cell + _padding(cell, width) if k < table.labels else _padding(cell, width) + cell
                for k, (cell, width) in enumerate(zip(line, widths, strict=True))
            )

    yield from lines(table.header)
    for rows in filter(None, (table.rows, table.footer)):
        yield "─" * (sum(widths) + GUTTER * (len(widths) - 1))
        for row in rows:
            yield from lines(row)


def _chain(chain: Chain, width: int) -> Iterator[str]:
    lefts = [line.left.text if line.left else "" for line in chain.lines]
    rights = [f"{SIGNS[line.sign].text} {line.right.text}".strip() for line in chain.lines]
    margin = int(left_margin(map(cell_len, lefts), width - 1 - max(map(cell_len, rights))))
    indent = " " * (margin + 1)
    # Reasons start in one column, to the right of every line that has one.
    explained = (right for right, line in zip(rights, chain.lines, strict=True) if line.reason)
    column = len(indent) + max(map(cell_len, explained), default=0) + 3
    for left, right, line in zip(lefts, rights, chain.lines, strict=True):
        if cell_len(left) > margin:
            yield from _formula(left, width)
            left = ""
        first, *others = _formula(right, width - len(indent))
        rows = [f"{_padding(left, margin)}{left} {first}", *(indent + row for row in others)]
        if width - column >= min(NARROWEST_REASON, _width(line.reason)):
            reason = _wrapped(line.reason, width - column)
            for row, words in zip_longest(rows, reason, fillvalue=""):
                yield row + _padding(row, column) + words
        else:
            below = indent + 3 * INDENT
            yield from rows
            yield from (below + words for words in _wrapped(line.reason, width - len(below)))


def _formula(text: str, width: int) -> list[str]:
    """A formula broken before its operators, where it must be."""
    if cell_len(text) <= width:
        return [text]
    indent = 2 * INDENT
    first, *others = _filled(_BEFORE_OPERATOR.split(text), width - len(indent))
    return [first, *(indent + row for row in others)]
