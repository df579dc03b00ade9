"""Pandoc turns LaTeX formulas into MathML and Typst, and HTML into Word."""

from __future__ import annotations

import json
import re
import subprocess
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, ClassVar

from workings.pages.blocks import Block, Math, Text

if TYPE_CHECKING:
    from workings.pages.document import Document

_GAP = "\0"  # no text holds this character: `inlines` removes it


def run(source: str, *options: str, folder: str | None = None) -> bytes:
    import pypandoc

    command = [pypandoc.get_pandoc_path(), "--quiet", *options]
    done = subprocess.run(
        command, input=source.encode(), capture_output=True, check=True, cwd=folder
    )
    return done.stdout


class Writer(ABC):
    """A format whose formulas pandoc converts.

    Documents are first laid out with a numbered gap for each formula, so that one run of pandoc
    can fill the gaps of them all.
    """

    language: ClassVar[str]  # pandoc's name for it
    formula_start: ClassVar[str]  # how a formula that pandoc could read begins in that language

    def __init__(self) -> None:
        self._gaps: dict[tuple[str, bool], int] = {}
        self._fallbacks: list[str] = []

    @abstractmethod
    def page(self, title: Text, blocks: Sequence[Block]) -> str:
        """One document, with gaps."""

    @abstractmethod
    def typeset(self, source: str) -> bytes:
        """The file for one of the `sources`. It is called from several threads at once."""

    def sources(self, documents: Iterable[Document]) -> list[str]:
        pages = [self.page(document.title, document.blocks) for document in documents]
        formulas = [
            formula if formula.startswith(self.formula_start) else fallback
            for formula, fallback in zip(self._converted(), self._fallbacks, strict=True)
        ]
        gap = re.compile(rf"{_GAP}(\d+){_GAP}")
        return [gap.sub(lambda match: formulas[int(match[1])], page) for page in pages]

    def gap(self, math: Math, fallback: str, display: bool = False) -> str:
        """A mark that is replaced by the formula, or by `fallback` if pandoc cannot read it."""
        if (math.latex, display) not in self._gaps:
            self._gaps[math.latex, display] = len(self._fallbacks)
            self._fallbacks.append(fallback)
        return f"{_GAP}{self._gaps[math.latex, display]}{_GAP}"

    def _converted(self) -> list[str]:
        """The formulas go in as pandoc's own tree, in which "t" is a type and "c" its content."""
        if not self._gaps:
            return []
        blocks = []
        for latex, display in self._gaps:
            kind = {"t": "DisplayMath" if display else "InlineMath"}
            formula = {"t": "Math", "c": [kind, latex.replace(_GAP, "")]}
            blocks += [
                {"t": "Plain", "c": [formula]},
                {"t": "RawBlock", "c": [self.language, _GAP]},
            ]
        tree = json.dumps({"pandoc-api-version": [1, 23], "meta": {}, "blocks": blocks})
        output = run(tree, "--from=json", f"--to={self.language}", "--mathml", "--wrap=none")
        return [part.strip() for part in output.decode().split(_GAP)[:-1]]
