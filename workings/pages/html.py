"""One HTML file with MathML, which needs no script, font or network."""

from __future__ import annotations

from collections.abc import Sequence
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
from workings.pages.layout import NARROWEST_REASON, chain_rows, table_parts
from workings.pages.pandoc import Formulas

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


class HtmlWriter:
    """Lays documents out; `formulas.fill` then completes them."""

    def __init__(self) -> None:
        self.formulas = Formulas("html")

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
        def rows(section: str, tag: str, cells: Sequence[Sequence[Text]]) -> str:
            lines = (
                "".join(
                    f'<{tag} align="{"left" if k < table.labels else "right"}">'
                    f"{self.text(cell)}</{tag}>"
                    for k, cell in enumerate(row)
                )
                for row in cells
            )
            inside = "".join(f"<tr>{line}</tr>\n" for line in lines)
            return f"<{section}>\n{inside}</{section}>" if cells else ""

        caption = f'<p class="caption">{self.text(table.caption)}</p>\n' if table.caption else ""
        return (
            f'{caption}<div class="wide">{self.opening(table)}{rows("thead", "th", [table.header])}'
            f"{rows('tbody', 'td', table.rows)}{rows('tfoot', 'td', table.footer)}</table></div>"
        )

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
        return self.formulas.gap(math, f"<code>{escape(plain(math.text))}</code>", display)

    def text(self, text: Text) -> str:
        parts = []
        for piece in inlines(text):
            if isinstance(piece, Math):
                parts.append(self.math(piece))
            elif isinstance(piece, Styled):
                tag = "code" if piece.style == "code" else "strong"
                parts.append(f'<{tag} class="{piece.style}">{escape(piece.text)}</{tag}>')
            else:
                parts.append(escape(piece))
        return "".join(parts)


def with_fixed_hats(page: str) -> str:
    """Chromium sometimes leaves out a hat that may stretch, which turns β̂ into β."""
    return page.replace('<mo accent="true">\u0302<', '<mo accent="true" stretchy="false">^<')
