"""One HTML file with MathML, which needs no script, font or network."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files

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
    plain,
)
from workings.pages.document import Document
from workings.pages.layout import NARROWEST_REASON, chain_rows, table_parts
from workings.pages.pandoc import Writer

_PAGE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
{body}
</body>
</html>
"""


class HtmlWriter(Writer):
    language, formula_start = "html", "<math"

    def sources(self, documents: Iterable[Document]) -> list[str]:
        # Chromium sometimes leaves out a hat that may stretch, which turns β̂ into β.
        stretchy, fixed = '<mo accent="true">\u0302<', '<mo accent="true" stretchy="false">^<'
        return [page.replace(stretchy, fixed) for page in super().sources(documents)]

    def typeset(self, source: str) -> bytes:
        return source.encode()

    def page(self, title: Text, blocks: Sequence[Block]) -> str:
        style = files(__package__).joinpath("page.css").read_text(encoding="utf-8")
        return _PAGE.format(title=escape(plain(title)), style=style, body=self.body(title, blocks))

    def body(self, title: Text, blocks: Sequence[Block]) -> str:
        heading = [f"<h1>{self.text(title)}</h1>"] if title else []
        return "\n".join([*heading, *map(self.block, blocks)])

    def block(self, block: Block) -> str:
        match block:
            case Heading(text, level):
                return f"<h{level + 1}>{self.text(text)}</h{level + 1}>"
            case Paragraph(text):
                return f"<p>{self.text(text)}</p>"
            case Bullets(items):
                return f"<ul>{''.join(f'<li>{self.text(item)}</li>' for item in items)}</ul>"
            case Table():
                return "\n".join(map(self.table, table_parts(block)))
            case Chain():
                return self.chain(block)
            case Figure(_, caption):
                return (
                    f'<figure><img src="{block.data_uri()}" alt="{escape(plain(caption))}" '
                    f'width="440"><figcaption>{self.text(caption)}</figcaption></figure>'
                )

    def table(self, table: Table) -> str:
        def section(name: str, tag: str, rows: Sequence[Sequence[Text]]) -> str:
            inside = "".join(self.row(tag, row, table.labels) for row in rows)
            return f"<{name}>\n{inside}</{name}>" if rows else ""

        caption = f'<p class="caption">{self.text(table.caption)}</p>\n' if table.caption else ""
        sections = (
            section("thead", "th", [table.header])
            + section("tbody", "td", table.rows)
            + section("tfoot", "td", table.footer)
        )
        return f'{caption}<div class="wide">{self.opening(table)}{sections}</table></div>'

    def row(self, tag: str, cells: Sequence[Text], labels: int) -> str:
        inside = "".join(
            f'<{tag} align="{"left" if k < labels else "right"}">{self.text(cell)}</{tag}>'
            for k, cell in enumerate(cells)
        )
        return f"<tr>{inside}</tr>\n"

    def opening(self, table: Table) -> str:
        return '<table class="data">'

    def chain(self, chain: Chain) -> str:
        rows, spare = chain_rows(chain)
        lines = []
        for row in rows:
            left = self.math(row.left, display=True) if row.left else ""
            cells = f"<td>{left}</td><td>{self.math(row.right, display=True)}</td>"
            reason = f'<td class="reason">{self.text(row.reason)}</td>'
            if spare >= NARROWEST_REASON:
                lines.append(cells + reason)
            else:
                lines += [cells, f"<td></td>{reason}"] if row.reason else [cells]
        inside = "".join(f"<tr>{line}</tr>\n" for line in lines)
        return f'<div class="wide"><table class="chain">\n{inside}</table></div>'

    def math(self, math: Math, display: bool = False) -> str:
        return self.gap(math, f"<code>{escape(plain(math.text))}</code>", display)

    def text(self, text: Text) -> str:
        parts = []
        for piece in inlines(text):
            if isinstance(piece, Math):
                parts.append(self.math(piece))
            elif isinstance(piece, Styled) and piece.style == "code":
                # With a class, pandoc would spend half a second loading its syntax highlighter.
                parts.append(f"<code>{escape(piece.text)}</code>")
            elif isinstance(piece, Styled):
                parts.append(f'<strong class="{piece.style}">{escape(piece.text)}</strong>')
            else:
                parts.append(escape(piece))
        return "".join(parts)
