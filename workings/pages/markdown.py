"""Markdown with dollar maths, as GitHub, Jupyter, Quarto and pandoc read it."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from workings.pages.blocks import (
    Block,
    Bullets,
    Chain,
    Figure,
    Heading,
    Math,
    Paragraph,
    Styled,
    Table,
    Text,
    inlines,
)
from workings.pages.latex import aligned_rows
from workings.pages.layout import table_parts

# A backslash before any of these would make a delimiter of maths, or escape nothing.
_ENTITIES = {"\\": "&#92;", "[": "&#91;", "]": "&#93;", "<": "&lt;", ">": "&gt;", "&": "&amp;"}
_MARKUP = re.compile(r"[\\\[\]<>&`*#$|~^@{}]|(?<![^\W_])_|_(?![^\W_])")
_LIST_MARKER = re.compile(r"^(\d*)([-+.)])(?= |$|-)")


def write(title: Text, blocks: Sequence[Block], link: Callable[[Figure], str] | None) -> str:
    """`link` stores a figure and gives its address; without it, figures are left out."""
    parts = [f"# {_text(title)}"] if title else []
    for block in blocks:
        match block:
            case Heading(text, level):
                parts.append(f"{'#' * (level + 1)} {_text(text)}")
            case Paragraph(text):
                parts.append(_prose(text))
            case Bullets(items):
                parts.append("\n".join(f"- {_prose(item)}" for item in items))
            case Table():
                for part in table_parts(block):
                    parts += [_prose(part.caption), _table(part)]
            case Chain():
                parts.append(f"$$\n\\begin{{aligned}}\n{aligned_rows(block)}\n\\end{{aligned}}\n$$")
            case Figure(_, caption) if link:
                parts += [f"![]({link(block)})", _prose(caption)]
    return "\n\n".join(filter(None, parts)) + "\n"


def for_notebook(title: Text, blocks: Sequence[Block]) -> str:
    # MathJax reads the page after Markdown has removed the backslash, but never across a tag.
    return write(title, blocks, Figure.data_uri).replace(r"\$", r"<span>\$</span>")


def _table(table: Table) -> str:
    def cell(text: Text) -> str:
        return _text(text, lambda latex: latex.replace(r"\|", r"\Vert ").replace("|", r"\vert "))

    rule = [":--" if k < table.labels else "--:" for k in range(len(table.header))]
    header, *rows = ([cell(text) for text in row] for row in table.all_rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))


def _prose(text: Text) -> str:
    return _LIST_MARKER.sub(r"\1\\\2", _text(text).strip())


def _text(text: Text, adapt: Callable[[str], str] = str) -> str:
    parts = []
    for piece in inlines(text):
        if isinstance(piece, Math):
            parts.append(f"${' '.join(adapt(piece.latex).split())}$")
        elif isinstance(piece, Styled) and piece.style == "code":
            parts.append(f"<code>{_escape(piece.text)}</code>")
        elif isinstance(piece, Styled):
            parts.append(f"**{_escape(piece.text)}**")
        else:
            parts.append(_escape(piece))
    return "".join(parts)


def _escape(text: str) -> str:
    return _MARKUP.sub(lambda match: _ENTITIES.get(match[0], "\\" + match[0]), text)
