"""What a document is made of. Nothing here knows about any format."""

from __future__ import annotations

import base64
import io
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    import matplotlib.figure


@dataclass(frozen=True)
class Math:
    """One formula, twice. `text` serves the terminal, and wherever `latex` cannot be typeset."""

    latex: str
    text: str


Style = Literal["strong", "code", "good", "bad", "doubtful"]


@dataclass(frozen=True)
class Styled:
    """Words that stand out. Formats without colour set good, bad and doubtful in bold."""

    text: str
    style: Style = "strong"


Inline = str | Math | Styled
Text = Inline | Sequence[Inline]


@dataclass(frozen=True)
class Heading:
    """Level 1 is a section, directly below the document's title; level 2 is a subsection."""

    text: Text
    level: Literal[1, 2] = 1


@dataclass(frozen=True)
class Paragraph:
    text: Text


@dataclass(frozen=True)
class Bullets:
    items: Sequence[Text]


@dataclass(frozen=True)
class Table:
    """The first `labels` columns are set to the left, the others to the right, as numbers.

    `footer` holds rows such as totals, which go below a rule.
    """

    header: Sequence[Text]
    rows: Sequence[Sequence[Text]]
    footer: Sequence[Sequence[Text]] = ()
    caption: Text = ""
    labels: int = 1

    @property
    def all_rows(self) -> list[Sequence[Text]]:
        return [self.header, *self.rows, *self.footer]


@dataclass(frozen=True)
class Line:
    """`left` `sign` `right`. Without `left` it carries on from the line above.

    The sign is a key of `SIGNS`; with an empty one the line is a lone formula.
    """

    left: Math | None
    sign: str
    right: Math
    reason: Text = ""


@dataclass(frozen=True)
class Chain:
    """Equations aligned at their signs."""

    lines: Sequence[Line]


@dataclass(frozen=True)
class Figure:
    """A plot. `draw` is called only by a format that can show it."""

    draw: Callable[[], matplotlib.figure.Figure]
    caption: Text = ""

    def image(self, kind: Literal["png", "svg", "pdf"]) -> bytes:
        buffer = io.BytesIO()
        # Packing a PNG as tightly as usual takes a quarter of a plot's time, to save little.
        packing: dict[str, Any] = {"pil_kwargs": {"compress_level": 3}} if kind == "png" else {}
        self.draw().savefig(buffer, format=kind, dpi=150, **packing)
        return buffer.getvalue()

    def data_uri(self) -> str:
        return "data:image/png;base64," + base64.b64encode(self.image("png")).decode()


Block = Heading | Paragraph | Bullets | Table | Chain | Figure

SIGNS = {
    "": Math("", ""),
    "=": Math("=", "="),
    "!=": Math(r"\neq", "≠"),
    "<": Math("<", "<"),
    "<=": Math(r"\le", "≤"),
    ">": Math(">", ">"),
    ">=": Math(r"\ge", "≥"),
    "~": Math(r"\sim", "∼"),
    "approx": Math(r"\approx", "≈"),
}

# A line break in a column's name would end a table's row, and XML forbids the other controls.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]+")


def inlines(text: Text) -> Iterator[Inline]:
    """The pieces of a text, each on one line."""
    for piece in [text] if isinstance(text, Inline) else text:
        if isinstance(piece, str):
            yield _CONTROLS.sub(" ", piece)
        elif isinstance(piece, Styled):
            yield Styled(_CONTROLS.sub(" ", piece.text), piece.style)
        else:
            yield piece


def plain(text: Text) -> str:
    """A text as Unicode, without styles."""
    return "".join(piece if isinstance(piece, str) else piece.text for piece in inlines(text))


def counted(count: int, noun: str) -> str:
    """1 place, but 3 places."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
