"""Word files with native equations, which pandoc makes from a plainer form of our HTML."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Sequence

from workings.pages import pandoc
from workings.pages.blocks import Block, Chain, Math, Text
from workings.pages.html import HtmlWriter
from workings.pages.layout import NARROWEST_REASON, PAGE, chain_rows


class WordWriter(HtmlWriter):
    def page(self, title: Text, blocks: Sequence[Block]) -> str:
        return self.body(title, blocks)  # pandoc would print a <title> above the heading

    def chain(self, chain: Chain) -> str:
        """One table row a step: LibreOffice shows an error mark for Word's aligned equations."""
        rows, spare = chain_rows(chain)
        beside = spare >= NARROWEST_REASON and any(row.reason for row in rows)
        share = round(100 * min(spare / PAGE, 0.4)) if beside else 0
        lines = []
        for row in rows:
            # The empty group is the operand without which LibreOffice rejects a leading sign.
            left = row.left or Math(r"\quad {}", "")
            whole = Math(f"{left.latex} {row.right.latex}", f"{left.text} {row.right.text}")
            cells = [self.math(whole, display=True), f"<em>{self.text(row.reason)}</em>"]
            if beside:
                lines.append("</td><td>".join(cells))
            else:
                lines += cells if row.reason else cells[:1]
        columns = "".join(f'<col width="{width}%">' for width in (100 - share, share) if width)
        inside = "".join(f"<tr><td>{line}</td></tr>" for line in lines)
        return f"<table><colgroup>{columns}</colgroup>{inside}</table>"

    def math(self, math: Math, display: bool = False) -> str:
        # Word sets \bar as a small accent, easily missed.
        return super().math(Math(math.latex.replace(r"\bar{", r"\overline{"), math.text), display)


def from_html(html: str) -> bytes:
    made = pandoc.run(html, "--from=html", "--to=docx", "--output=-")
    result = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(made)) as source,
        zipfile.ZipFile(result, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        for name in source.namelist():
            content = source.read(name)
            if name == "word/document.xml":  # pandoc centres every equation and has no option
                content = content.replace(b'<m:jc m:val="center"', b'<m:jc m:val="left"')
            target.writestr(name, content)
    return result.getvalue()
