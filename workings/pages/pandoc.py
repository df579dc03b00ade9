"""Pandoc turns LaTeX formulas into MathML and Typst, and HTML into Word."""

from __future__ import annotations

import json
import re
import subprocess
from collections.abc import Sequence
from typing import Literal

from workings.pages.blocks import Math

# Both writers lay a document out first, with numbered gaps for its formulas, so that one run of
# pandoc can fill the gaps of many documents. No text holds this character: `inlines` removes it.
_GAP = "\0"


def run(source: str, *options: str) -> bytes:
    import pypandoc

    command = [pypandoc.get_pandoc_path(), "--quiet", *options]
    return subprocess.run(command, input=source.encode(), capture_output=True, check=True).stdout


class Formulas:
    """The distinct formulas of some documents."""

    def __init__(self, target: Literal["html", "typst"]) -> None:
        self._target = target
        self._gaps: dict[tuple[str, bool], int] = {}
        self._fallbacks: list[str] = []

    def gap(self, math: Math, fallback: str, display: bool = False) -> str:
        """A mark that `fill` replaces by the formula, or by `fallback` if pandoc cannot read it."""
        if (math.latex, display) not in self._gaps:
            self._gaps[math.latex, display] = len(self._fallbacks)
            self._fallbacks.append(fallback)
        return f"{_GAP}{self._gaps[math.latex, display]}{_GAP}"

    def fill(self, sources: Sequence[str]) -> list[str]:
        opening = "<math" if self._target == "html" else "$"
        formulas = [
            formula if formula.startswith(opening) else fallback
            for formula, fallback in zip(self._converted(), self._fallbacks, strict=True)
        ]
        gap = re.compile(rf"{_GAP}(\d+){_GAP}")
        return [gap.sub(lambda match: formulas[int(match[1])], source) for source in sources]

    def _converted(self) -> list[str]:
        if not self._gaps:
            return []
        blocks = []
        for latex, display in self._gaps:
            kind = {"t": "DisplayMath" if display else "InlineMath"}
            blocks.append(
                {"t": "Plain", "c": [{"t": "Math", "c": [kind, latex.replace(_GAP, "")]}]}
            )
            blocks.append({"t": "RawBlock", "c": [self._target, _GAP]})
        tree = json.dumps({"pandoc-api-version": [1, 23], "meta": {}, "blocks": blocks})
        output = run(tree, "--from=json", f"--to={self._target}", "--mathml", "--wrap=none")
        return [part.strip() for part in output.decode().split(_GAP)[:-1]]
