"""Word files with native equations, which pandoc makes from a plainer form of our HTML."""

from __future__ import annotations

import io
import re
import zipfile
from collections.abc import Callable, Sequence

from workings.pages import pandoc
from workings.pages.blocks import Block, Chain, Math, Table, Text
from workings.pages.html import HtmlWriter
from workings.pages.layout import (
    GUTTER,
    NARROWEST_REASON,
    PAGE,
    chain_rows,
    column_widths,
    latex_width,
)

_RULES = "".join(
    f'<w:{side} w:val="single" w:sz="{size}" w:color="{colour}"/>'
    for side, size, colour in (
        ("top", 8, "000000"),
        ("bottom", 8, "000000"),
        ("insideH", 2, "BBBBBB"),
    )
)
_TABLE_STYLES = "".join(
    f'<w:style w:type="table" w:customStyle="1" w:styleId="{name}"><w:name w:val="{name}"/>'
    f'<w:tblPr>{borders}<w:tblCellMar><w:left w:type="dxa" w:w="40"/>'
    '<w:right w:type="dxa" w:w="40"/></w:tblCellMar></w:tblPr></w:style>'
    for name, borders in (("Data", f"<w:tblBorders>{_RULES}</w:tblBorders>"), ("Chain", ""))
)
# Each row is kept with the next, so that a table which fits on a page is not split.
_CELL_STYLE = (
    '<w:style w:type="paragraph" w:customStyle="1" w:styleId="Cell"><w:name w:val="Cell"/>'
    '<w:pPr><w:keepNext/><w:spacing w:before="30" w:after="30"/></w:pPr>'
    '<w:rPr><w:sz w:val="19"/></w:rPr></w:style>'
)
_A4 = (
    '<w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:top="1134" w:right="1134" w:bottom="1134" '
    'w:left="1134" w:header="567" w:footer="567" w:gutter="0"/>'
)
# What pandoc has no option for, as (pattern, replacement) in each part of the file.
_EDITS: dict[str, list[tuple[str, str | Callable[[re.Match[str]], str]]]] = {
    "word/styles.xml": [
        ("(?=</w:styles>)", _TABLE_STYLES + _CELL_STYLE),
        (
            '<w:rFonts w:asciiTheme="minorHAnsi"[^>]*>',
            '<w:rFonts w:ascii="Times New Roman" w:hAnsi="Times New Roman"/>',
        ),
        ('<w:sz w:val="24" />', '<w:sz w:val="22" />'),
    ],
    "word/document.xml": [
        ("(?=</w:sectPr>)", _A4),
        ('(?s)w:val="Data".*?</w:tbl>', lambda table: table[0].replace('"Compact"', '"Cell"')),
        ("<w:tcPr />", '<w:tcPr><w:vAlign w:val="center"/></w:tcPr>'),
        # An equation is centred whatever its cell's alignment.
        (
            r'(<w:jc w:val="(\w+)" /></w:pPr><m:oMathPara><m:oMathParaPr><m:jc m:val=")center',
            r"\1\2",
        ),
    ],
}
_BRACKET = re.compile(r"\\(?:left|right|[Bb]igg?[lr]?)\s*\\?.|\\text\{[^{}]*\}|\\.|[()\[\]|]")


class WordWriter(HtmlWriter):
    def page(self, title: Text, blocks: Sequence[Block]) -> str:
        return self.body(title, blocks)  # pandoc would print a <title> above the heading

    def table(self, table: Table) -> str:
        return f'<div data-custom-style="Table Caption">{super().table(table)}</div>'

    def opening(self, table: Table) -> str:
        widths = enumerate(column_widths(table))
        return _opening("Data", [w * (1.3 if k < table.labels else 1) + GUTTER for k, w in widths])

    def chain(self, chain: Chain) -> str:
        """One table row a step: LibreOffice shows an error mark for Word's aligned equations."""
        rows, spare = chain_rows(chain)
        margin = max(latex_width(row.left.latex) if row.left else 0 for row in rows) * 1.15 + 3
        beside = spare >= NARROWEST_REASON and any(row.reason for row in rows)
        widths = (
            [margin, PAGE - margin - spare * 0.8, spare * 0.8]
            if beside
            else [margin, PAGE - margin]
        )
        lines = []
        for row in rows:
            left = self.math(row.left, display=True) if row.left else ""
            # LibreOffice rejects a sign with nothing before it, so a zero-width space goes there.
            right = Math("\\text{\u200b}" + row.right.latex, row.right.text)
            cells = [left, self.math(right, display=True), f"<em>{self.text(row.reason)}</em>"]
            lines.append(cells[: len(widths)])
            if row.reason and not beside:
                lines.append(["", cells[2]])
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


def from_html(html: str) -> bytes:
    made = pandoc.run(html, "--from=html", "--to=docx", "--output=-")
    result = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(made)) as source,
        zipfile.ZipFile(result, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        for name in source.namelist():
            content = source.read(name)
            for pattern, replacement in _EDITS.get(name, ()):
                content = re.sub(pattern, replacement, content.decode()).encode()
            target.writestr(name, content)
    return result.getvalue()
