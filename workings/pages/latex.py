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
from workings.pages.layout import (
    chain_rows,
    column_widths,
    latex_width,
    leads_in,
    table_parts,
    text_width,
)

_PREAMBLE = r"""\documentclass[11pt,fleqn]{article}
\usepackage[a4paper,margin=2cm]{geometry}
\usepackage[T1]{fontenc}
\usepackage{lmodern,amsmath,amssymb,array,booktabs,longtable,graphicx,parskip}
\allowdisplaybreaks
\raggedright
"""
_ROWS_ON_A_PAGE = 48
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
        rf"\DeclareUnicodeCharacter{{{ord(c):04X}}}{{[U+{ord(c):04X}]}}\fi" + "\n"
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
                parts.append(rf"\{'sub' * (level - 1)}section*{{{_text(text)}}}")
            case Paragraph(text):
                parts.append(_text(text))
            case Bullets(items):
                parts.append(_environment("itemize", [rf"\item {_text(item)}" for item in items]))
            case Table():
                parts += map(_table, table_parts(block))
            case Chain():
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
    below = spare + max(latex_width(row.right.latex) for row in rows)
    lines = []
    for row in rows:
        line = f"{row.left.latex if row.left else ''} &{row.right.latex}".strip()
        if row.reason and beside:
            lines.append(rf"{line} && \text{{{_text(row.reason, _in_text)}}}")
        else:
            lines.append(line)
            parts = _cut(row.reason, below)
            lines += [rf"&\qquad \text{{{_text(part, _in_text)}}}" for part in parts]
    # A row that opened with [ would be read as the argument of the \\ before it.
    return " \\\\\n".join("{}" + line if line.startswith("[") else line for line in lines)


def _cut(reason: Text, room: float) -> Iterator[list[Inline]]:
    """A reason in pieces short enough for a row each."""
    row: list[Inline] = []
    for piece in inlines(reason):
        for word in re.findall(r"\S+\s*|\s+", piece) if isinstance(piece, str) else [piece]:
            if row and text_width([*row, word]) > room:
                yield row
                row = []
            row.append(word)
    if row:
        yield row


def _environment(name: str, lines: Sequence[str], argument: str = "") -> str:
    return "\n".join([rf"\begin{{{name}}}{argument}", *lines, rf"\end{{{name}}}"])


def _table(table: Table) -> str:
    def rows(cells: Sequence[Sequence[Text]]) -> list[str]:
        return [" & ".join(map(_text, row)) + r" \\" for row in cells]

    columns = ""
    for k, width in enumerate(column_widths(table)):
        if k >= table.labels:
            columns += "r"
        elif any(text_width(row[k]) > width for row in table.all_rows):
            columns += rf">{{\raggedright\arraybackslash}}p{{{width / 2:.0f}em}}"
        else:
            columns += "l"
    # A longtable can run over pages, but needs a second pass to line up its header.
    long = len(table.all_rows) * (1 + 2 * ("p" in columns)) > _ROWS_ON_A_PAGE
    lines = [r"\toprule", *rows([table.header]), r"\midrule" + r"\endhead" * long]
    lines += rows(table.rows) + ([r"\midrule", *rows(table.footer)] if table.footer else [])
    body = _environment(
        "longtable" if long else "tabular", [*lines, r"\bottomrule"], f"{{@{{}}{columns}@{{}}}}"
    )
    caption = _text(table.caption) + "\\par\\nopagebreak\n" if table.caption else ""
    return f"{caption}{{\\centering\\small\\setlength{{\\tabcolsep}}{{4pt}}\n{body}\\par}}"


def _in_text(math: Math) -> str:
    # Inside Markdown's $$, a dollar sign would end the display.
    return rf"\({math.latex}\)"


def _text(text: Text, formula: Callable[[Math], str] = lambda math: f"${math.latex}$") -> str:
    parts = []
    for piece in inlines(text):
        if isinstance(piece, Math):
            parts.append(formula(piece))
        elif isinstance(piece, Styled):
            parts.append(
                rf"\text{'tt' if piece.style == 'code' else 'bf'}{{{_escape(piece.text)}}}"
            )
        else:
            parts.append(_escape(piece))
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
