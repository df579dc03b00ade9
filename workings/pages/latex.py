"""LaTeX that pdflatex compiles, and that a lecturer can edit."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise

from workings.pages.blocks import (
    Block,
    Bullets,
    Chain,
    Figure,
    Heading,
    Inline,
    Math,
    Paragraph,
    Styled,
    Table,
    Text,
    inlines,
)
from workings.pages.layout import chain_rows, column_widths, filled, leads_in, table_parts
from workings.pages.widths import cut_in_long_words, latex_width, text_width

_PREAMBLE = r"""\documentclass[11pt,fleqn]{article}
\usepackage[a4paper,margin=2cm]{geometry}
\usepackage[T1]{fontenc}
\usepackage{lmodern,amsmath,amssymb,array,booktabs,longtable,graphicx,parskip}
\allowdisplaybreaks
\raggedright
"""
_LINES_ON_A_PAGE = 48
_ESCAPES = {
    **{character: "\\" + character for character in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "`": r"\textasciigrave{}",
    "−": r"\textminus{}",
    # After \\ or \item these two would be read as arguments.
    "[": "{[}",
    "*": "{*}",
}


def standalone(body: str) -> str:
    """A whole file. A character that pdflatex lacks is shown by its code; XeLaTeX sets it."""
    fallbacks = "".join(
        rf"\ifcsname u8:\detokenize{{{c}}}\endcsname\else"
        rf"\DeclareUnicodeCharacter{{{ord(c):04X}}}{{[U+{ord(c):04X}]\allowbreak}}\fi" + "\n"
        for c in sorted(set(body))
        if not c.isascii()
    )
    if fallbacks:
        fallbacks = f"\\ifdefined\\DeclareUnicodeCharacter\n{fallbacks}\\fi\n"
    return f"{_PREAMBLE}{fallbacks}\\begin{{document}}\n\n{body}\n\\end{{document}}\n"


def write(title: Text, blocks: Sequence[Block], link: Callable[[Figure], str] | None) -> str:
    """The body of a file. `link` stores a figure and names it; without it, figures are left out."""
    parts = [rf"{{\LARGE\bfseries {_text(title)}\par}}"] if title else []
    for before, block in pairwise([Heading(title), *blocks]):
        match block:
            case Heading(text, level):
                command = "section" if level == 1 else "subsection"
                parts.append(rf"\{command}*{{{_text(text)}}}")
            case Paragraph(text):
                parts.append(_text(text))
            case Bullets(items):
                parts.append(_environment("itemize", [rf"\item {_text(item)}" for item in items]))
            case Table():
                parts += map(_table, table_parts(block))
            case Chain():
                # A blank line before the equations would let the page break there.
                opening = parts.pop() + "\n" if leads_in(before, block) else ""
                parts.append(opening + _environment("align*", [aligned_rows(block)]))
            case Figure(_, caption) if link:
                picture = rf"\includegraphics[width=0.62\linewidth]{{{link(block)}}}\\*"
                parts.append(_environment("center", [picture, rf"{{\small {_text(caption)}}}"]))
    return "\n\n".join(parts) + "\n"


def aligned_rows(chain: Chain) -> str:
    """The inside of an `align` or `aligned` environment."""
    rows, spare = chain_rows(chain)
    beside = all(text_width(row.reason) <= spare for row in rows)
    room_below = spare + max(latex_width(row.right.latex) for row in rows)
    lines = []
    for row in rows:
        line = f"{row.left.latex if row.left else ''} &{row.right.latex}".strip()
        if row.reason and beside:
            lines.append(rf"{line} && \text{{{_text(row.reason, in_display=True)}}}")
        else:
            lines.append(line)
            parts = filled(_words(row.reason), text_width, room_below)
            lines += [rf"&\qquad \text{{{_text(part, in_display=True)}}}" for part in parts]
    # A row that opened with [ would be read as the argument of the \\ before it.
    return " \\\\\n".join("{}" + line if line.startswith("[") else line for line in lines)


def _words(text: Text) -> Iterator[Inline]:
    for piece in inlines(text):
        if not isinstance(piece, str):
            yield piece
        else:
            yield from re.findall(r"\S+\s*|\s+", piece)


def _environment(name: str, lines: Sequence[str], argument: str = "") -> str:
    return "\n".join([rf"\begin{{{name}}}{argument}", *lines, rf"\end{{{name}}}"])


def _table(table: Table) -> str:
    def rows(cells: Sequence[Sequence[Text]]) -> list[str]:
        return [" & ".join(map(_text, row)) + r" \\" for row in cells]

    columns, lines_a_row = "", 1
    for k, width in enumerate(column_widths(table)):
        if k >= table.labels:
            columns += "r"
        elif any(text_width(row[k]) > width for row in table.all_rows):
            columns += rf">{{\raggedright\arraybackslash}}p{{{width / 2:.0f}em}}"
            lines_a_row = 3
        else:
            columns += "l"
    # A longtable can run over pages, but needs a second pass to line up its header.
    long = len(table.all_rows) * lines_a_row > _LINES_ON_A_PAGE
    lines = [r"\toprule", *rows([table.header]), r"\midrule\endhead" if long else r"\midrule"]
    lines += rows(table.rows)
    if table.footer:
        lines += [r"\midrule", *rows(table.footer)]
    lines.append(r"\bottomrule")
    body = _environment("longtable" if long else "tabular", lines, "{@{}" + columns + "@{}}")
    caption = _text(table.caption) + "\\par\\nopagebreak\n" if table.caption else ""
    return caption + r"{\centering\small\setlength{\tabcolsep}{4pt}" + f"\n{body}" + r"\par}"


def _text(text: Text, in_display: bool = False) -> str:
    parts = []
    for piece in inlines(text):
        if isinstance(piece, Math):
            # Inside Markdown's $$, a dollar sign would end the display.
            parts.append(rf"\({piece.latex}\)" if in_display else f"${piece.latex}$")
        elif isinstance(piece, Styled):
            command = "texttt" if piece.style == "code" else "textbf"
            parts.append(rf"\{command}{{{_escape(piece.text)}}}")
        elif in_display:
            parts.append(_escape(piece))
        else:
            parts.append(r"\allowbreak{}".join(map(_escape, cut_in_long_words(piece))))
    return "".join(parts)


def _escape(text: str) -> str:
    escaped = "".join(map(_character, unicodedata.normalize("NFC", text)))
    return re.sub(r"([-,'])(?=\1)", r"\1{}", escaped)  # no ligatures: -- stays two hyphens


@cache
def _character(character: str) -> str:
    if character.isascii() or character in _ESCAPES:
        return _ESCAPES.get(character, character)
    from pylatexenc.latexencode import get_builtin_uni2latex_dict

    # Greek letters and mathematical signs. Other entries need packages that we do not load.
    command = get_builtin_uni2latex_dict().get(ord(character), "")
    return command if command.startswith(r"\ensuremath") else character
