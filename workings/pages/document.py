"""A document, and the ways to show it."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from workings.pages import latex, markdown, terminal
from workings.pages.blocks import Block, Text
from workings.pages.saving import save_all

WIDTH = 100


class Printable:
    """Gives every format to a class that can make a `Document` of itself."""

    def to_document(self) -> Document:
        raise NotImplementedError

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return str(self)

    def _repr_markdown_(self) -> str:
        document = self.to_document()
        return markdown.for_notebook(document.title, document.blocks)

    def to_text(self, width: int = WIDTH) -> str:
        """Unicode text, without figures, in lines of at most `width` characters."""
        document = self.to_document()
        return terminal.write(document.title, document.blocks, width)

    def to_markdown(self) -> str:
        """Markdown with dollar maths. Figures need files, so only `save` includes them."""
        document = self.to_document()
        return markdown.write(document.title, document.blocks, None)

    def to_latex(self) -> str:
        """LaTeX to paste into a file that loads amsmath, array, booktabs and longtable.

        `save` writes a whole file, with its figures.
        """
        document = self.to_document()
        return latex.write(document.title, document.blocks, None)

    def to_html(self) -> str:
        """A whole page, with its figures inside it."""
        from workings.pages.html import HtmlWriter

        return HtmlWriter().sources([self.to_document()])[0]

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write a .pdf, .html, .docx, .tex, .md or .txt file, whole or not at all.

        The figures of a .tex or .md file go beside it, as NAME-figure-1.pdf or .png and so on.
        """
        (saved,) = save_all([(self.to_document(), path)])
        return saved


@dataclass(frozen=True, repr=False)
class Document(Printable):
    """A title, which may be empty, and blocks."""

    title: Text
    blocks: Sequence[Block]

    def to_document(self) -> Document:
        return self
