"""PDF through Typst, which comes with its own fonts and needs no TeX."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from itertools import zip_longest

import typst

from derivations.errors import WorkingsError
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
from workings.pages.layout import SHORT_TABLE, chain_rows, leads_in, table_parts
from workings.pages.pandoc import Writer
from workings.pages.widths import cut_in_long_words


class TypstWriter(Writer):
    """Writes calls of the functions in page.typ. All text goes in strings, so none is markup."""

    language, formula_start = "typst", "$"

    def typeset(self, source: str) -> bytes:
        try:
            return typst.compile(source.encode(), font_paths=_fonts(), format="pdf")
        except typst.TypstError as error:
            raise WorkingsError(
                f"A formula cannot be typeset as PDF ({error.message}). "
                "Save as .tex or .html instead."
            ) from None

    def page(self, title: Text, blocks: Sequence[Block]) -> str:
        calls = [f"#set document(title: {_string(plain(title))})"]
        calls += [f"#headline({self.text(title)})"] if title else []
        for block, following in zip_longest(blocks, blocks[1:]):
            form = "#block(sticky: true, {})" if leads_in(block, following) else "#{}"
            calls += map(form.format, self.calls(block))
        style = files(__package__).joinpath("page.typ").read_text(encoding="utf-8")
        return "\n".join([style, *calls])

    def calls(self, block: Block) -> list[str]:
        match block:
            case Heading(text, level):
                return [f"heading(level: {level}, {self.text(text)})"]
            case Paragraph(text):
                return [f"par({self.text(text)})"]
            case Bullets(items):
                return [f"list(..{_array(map(self.text, items))})"]
            case Table():
                return [self.table(part) for part in table_parts(block)]
            case Chain():
                return [self.chain(block)]
            case Figure(_, caption):
                return [f"plot({_string(block.image('svg').decode())}, {self.text(caption)})"]

    def table(self, table: Table) -> str:
        header, rows, footer = (
            _array(self.text(cell) for row in part for cell in row)
            for part in ([table.header], table.rows, table.footer)
        )
        caption = self.text(table.caption) if table.caption else "none"
        breakable = "true" if len(table.rows) > SHORT_TABLE else "false"
        return f"data({caption}, {table.labels}, {breakable}, {header}, {rows}, {footer})"

    def chain(self, chain: Chain) -> str:
        rows, _ = chain_rows(chain)
        cells = (
            [self.text(part) if part else "none" for part in (row.left, row.right, row.reason)]
            for row in rows
        )
        return f"chain({_array(map(_array, cells))})"

    def text(self, text: Text) -> str:
        parts = []
        for piece in inlines(text):
            if isinstance(piece, Math):
                parts.append(self.gap(piece, _string(plain(piece.text))))
            elif isinstance(piece, Styled):
                parts.append(f'styled("{piece.style}", {_string(piece.text)})')
            else:
                # A line may break at an empty box.
                parts.append(" + box() + ".join(map(_string, cut_in_long_words(piece))))
        return " + ".join(parts) or '""'


def _string(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _array(items: Iterable[str]) -> str:
    return f"({''.join(f'{item}, ' for item in items)})"


@cache
def _fonts() -> typst.Fonts:
    """The system's fonts too, for names in scripts that the bundled ones lack."""
    return typst.Fonts()
