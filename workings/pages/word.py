"""Word files with native equations, which pandoc makes from a plainer form of our HTML."""

from __future__ import annotations

import base64
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

from workings.pages import pandoc
from workings.pages.blocks import Block, Chain, Math, Table, Text
from workings.pages.html import HtmlWriter
from workings.pages.layout import GUTTER, NARROWEST_REASON, PAGE, chain_rows, column_widths
from workings.pages.widths import latex_width
from workings.pages.word_styles import restyled

_PICTURE = re.compile(r'(?<=<img src=")data:image/png;base64,([^"]*)')
_BRACKET = re.compile(r"\\(?:left|right|[Bb]igg?[lr]?)\s*\\?.|\\text\{[^{}]*\}|\\.|[()\[\]|]")


class WordWriter(HtmlWriter):
    def typeset(self, source: str) -> bytes:
        # Pandoc takes longer over pictures inside the HTML than over all the rest.
        with tempfile.TemporaryDirectory() as folder:

            def stored(picture: re.Match[str]) -> str:
                name = f"figure-{picture.start()}.png"
                Path(folder, name).write_bytes(base64.b64decode(picture[1]))
                return name

            html = _PICTURE.sub(stored, source)
            docx = pandoc.run(html, "--from=html", "--to=docx", "--output=-", folder=folder)
        return restyled(docx)

    def page(self, title: Text, blocks: Sequence[Block]) -> str:
        return self.body(title, blocks)  # pandoc would print a <title> above the heading

    def table(self, table: Table) -> str:
        return f'<div data-custom-style="Table Caption">{super().table(table)}</div>'

    def opening(self, table: Table) -> str:
        widths = [width + GUTTER for width in column_widths(table)]
        # Letters may be wider than digits, so labels get some of the room that is left.
        labels = widths[: table.labels]
        stretch = 1 + min(0.3, max(0, PAGE - sum(widths)) / max(1, sum(labels)))
        return _opening("Data", [width * stretch for width in labels] + widths[table.labels :])

    def chain(self, chain: Chain) -> str:
        """One table row a step: LibreOffice shows an error mark for Word's aligned equations."""
        rows, spare = chain_rows(chain)
        # Word sets formulas wider than TeX does, hence the allowances.
        margin = max(latex_width(row.left.latex) if row.left else 0 for row in rows) * 1.15 + 3
        beside = spare >= NARROWEST_REASON and any(row.reason for row in rows)
        reasons = [spare * 0.8] if beside else []
        widths = [margin, PAGE - margin - sum(reasons), *reasons]
        lines = []
        for row in rows:
            left = self.math(row.left, display=True) if row.left else ""
            # LibreOffice rejects a sign with nothing before it, so a zero-width space goes there.
            right = Math("\\text{\u200b}" + row.right.latex, row.right.text)
            cells = [left, self.math(right, display=True)]
            reason = f"<em>{self.text(row.reason)}</em>"
            lines.append([*cells, reason] if beside else cells)
            if row.reason and not beside:
                lines.append(["", reason])
        inside = "".join(
            f'<tr><td align="right">{first}</td>'
            + "".join(f'<td align="left">{cell}</td>' for cell in others)
            + "</tr>"
            for first, *others in lines
        )
        return f"{_opening('Chain', widths)}{inside}</table>"

    def math(self, math: Math, display: bool = False) -> str:
        latex = _paired(math.latex).replace(r"\bar{", r"\overline{")  # \bar is easily missed
        latex = re.sub(r"\^(\*|\{\*\})", r"^{\\text{*}}", latex)  # or LibreOffice wants operands
        latex = re.sub(r"\\mathrm(?=\{[A-Za-z]{2,}\})", r"\\text", latex)  # or it sets S S E
        return super().math(Math(latex, math.text), display)


def _opening(style: str, widths: Sequence[float]) -> str:
    whole = max(PAGE, sum(widths))
    columns = "".join(f'<col width="{max(1, int(100 * width / whole))}%">' for width in widths)
    return f'<table data-custom-style="{style}"><colgroup>{columns}</colgroup>'


def _paired(latex: str) -> str:
    """Brackets as \\left and \\right pairs. Word would take a lone "(" for a whole summand."""
    opened: list[str] = []

    def marked(match: re.Match[str]) -> str:
        bracket = match[0]
        if len(bracket) > 1:
            return bracket
        if opened and opened[-1] + bracket in ("()", "[]", "||"):
            opened.pop()
            return rf"\right{bracket}"
        opened.append(bracket)
        return rf"\left{bracket}"

    paired = _BRACKET.sub(marked, latex)
    return latex if opened else paired
