"""One document, many formats: terminal, notebook, Markdown, LaTeX, HTML, Word and PDF.

Build a `Document` from blocks, then print it or `save` it. Plain strings always stay plain text,
whatever characters they hold. Only HTML, Word and PDF run pandoc, and only they and Markdown and
LaTeX draw figures.
"""

from workings.pages.blocks import (
    Block,
    Bullets,
    Chain,
    Figure,
    Heading,
    Inline,
    Line,
    Math,
    Paragraph,
    Style,
    Styled,
    Table,
    Text,
    counted,
)
from workings.pages.document import Document, Printable
from workings.pages.files import FORMATS, format_of, write_atomically
from workings.pages.saving import save_all

__all__ = [
    "FORMATS",
    "Block",
    "Bullets",
    "Chain",
    "Document",
    "Figure",
    "Heading",
    "Inline",
    "Line",
    "Math",
    "Paragraph",
    "Printable",
    "Style",
    "Styled",
    "Table",
    "Text",
    "counted",
    "format_of",
    "save_all",
    "write_atomically",
]
