"""Unicode text for a terminal."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from rich.cells import cell_len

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
from workings.pages.layout import GUTTER, column_widths, table_parts

INDENT = "  "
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
                yield from [""] if count else _wrapped(part.caption, width)
                yield from (INDENT + line for line in _table(part))
        case Chain():
            yield from (INDENT + line for line in _chain(block, width - len(INDENT)))


def _width(text: Text) -> int:
    return cell_len(plain(text))


def _padding(text: str, width: int) -> str:
    return " " * (width - cell_len(text))


def _underlined(text: Text, rule: str, width: int) -> list[str]:
    return [*_wrapped(text, width), rule * min(_width(text), width)]


def _filled(pieces: Sequence[str], width: int) -> list[str]:
    lines: list[str] = []
    for piece in pieces:
        if lines and cell_len(f"{lines[-1]} {piece}") <= width:
            lines[-1] += " " + piece
        else:
            lines.append(piece)
    return lines


def _wrapped(text: Text, width: int) -> list[str]:
    """Lines of prose, in which a short formula stays whole."""
    glued = "".join(
        piece.text.replace(" ", _GLUE)
        if isinstance(piece, Math) and len(piece.text) < width / 2
        else plain(piece)
        for piece in inlines(text)
    )
    pieces = [word.replace(_GLUE, " ") for word in glued.split(" ")]
    return _filled(pieces, width) if glued else []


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
    widest = max(map(cell_len, rights))
    margin = max((w for w in map(cell_len, lefts) if w + widest < width or w < 14), default=0)
    column = margin + 1 + widest + 3
    for left, right, line in zip(lefts, rights, chain.lines, strict=True):
        if cell_len(left) > margin:
            yield from _formula(left, width)
            left = ""
        first, *others = _formula(right, width - margin - 1)
        rows = [f"{_padding(left, margin)}{left} {first}"]
        rows += [" " * (margin + 1) + row for row in others]
        if width - column >= min(24, _width(line.reason)):
            for row, words in zip_longest(rows, _wrapped(line.reason, width - column)):
                yield (row or "") + _padding(row or "", column) + (words or "")
        else:
            yield from rows
            for words in _wrapped(line.reason, width - margin - 7):
                yield " " * (margin + 7) + words


def _formula(text: str, width: int) -> list[str]:
    """A formula broken before its operators, where it must be."""
    if cell_len(text) <= width:
        return [text]
    first, *others = _filled(re.split(r" (?=[+−±/×] )", text), width - 4)
    return [first, *("    " + row for row in others)]
