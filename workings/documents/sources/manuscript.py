"""What has been found so far in one document, across its files and cells."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from pathlib import Path

from derivations.errors import WorkingsError
from derivations.latex.tokens import MAX_LENGTH
from workings.documents.sources.decimals import with_decimal_points
from workings.documents.sources.formula import Formula
from workings.documents.sources.macros import Macros
from workings.text_files import decode, read_bytes, refuse_if_large

MAX_BYTES = 20_000_000
MAX_INCLUDES = 1_000
MAX_NESTING = 20

_DIRECTIVE = re.compile(r"[%\s]*workings\s*:(.*)", re.IGNORECASE | re.DOTALL)
_COMMENT = re.compile(r"(\\.)|%(.*)")


def _within_limit(latex: str) -> str:
    if len(latex.strip()) > MAX_LENGTH:
        raise WorkingsError(f"The formula is longer than {MAX_LENGTH:,} characters")
    return latex


class Manuscript:
    def __init__(self, path: Path | None, macros: Macros | None = None) -> None:
        self.macros = macros or Macros()
        self.cell: int | None = None
        self._open = [path] if path else []  # the main file, then those being included
        self._bytes = self._includes = 0
        self._formulas: list[Formula] = []
        self._prose: list[str] = []
        self._headings: dict[int, str] = {}
        self._directives: list[str] = []

    @property
    def file(self) -> str | None:
        return str(self._open[-1]) if self._open else None

    def read(self, path: Path) -> str:
        data = read_bytes(path, MAX_BYTES)
        self._bytes += len(data)
        refuse_if_large(f"{self._open[0]}, with what it includes,", self._bytes, MAX_BYTES)
        return decode(data, path)

    def prose(self, text: str) -> None:
        self._prose.append(text)

    def heading(self, level: int, title: str) -> None:
        self._headings = {k: text for k, text in self._headings.items() if k < level}
        self._headings[level] = " ".join(title.split())

    def comment(self, text: str) -> None:
        if match := _DIRECTIVE.match(text):
            self._directives.append(match[1].strip())

    def formula(
        self, latex: str, line: int, display: bool, environment: str = "", problem: str = ""
    ) -> None:
        if "%" in latex:
            latex = _COMMENT.sub(self._without_comment, latex)
        try:
            if not problem:
                latex = _within_limit(self.macros.expand(_within_limit(latex)))
        except WorkingsError as error:
            problem = str(error)
        if not latex.strip():
            return
        line += latex.count("\n", 0, len(latex) - len(latex.lstrip()))
        formula = Formula(latex.strip(), self.file, line, self.cell, display, environment)
        formula.before = self._take_prose()
        formula.headings = tuple(self._headings.values())
        formula.directives, self._directives = tuple(self._directives), []
        formula.problem = problem
        self._formulas.append(formula)

    def find(self, name: str, suffix: str = "") -> Path | None:
        """The file that an include means, if it lies within the main file's folder tree."""
        for holder in self._open[:1] + self._open[-1:]:
            for candidate in (name + suffix, name):
                path = os.path.normpath(holder.parent / candidate)
                if os.path.isfile(path):
                    inside = Path(path).resolve().is_relative_to(self._open[0].parent.resolve())
                    return Path(path) if inside else None
        return None

    def include(self, path: Path, scan: Callable[[Manuscript, str], None]) -> None:
        if any(path.samefile(other) for other in self._open):
            return
        self._includes += 1
        if self._includes > MAX_INCLUDES or len(self._open) > MAX_NESTING:
            raise WorkingsError(
                f"{self._open[0]} includes more than {MAX_INCLUDES:,} files, or nests them more "
                f"than {MAX_NESTING} deep. Check its parts separately."
            )
        self._open.append(path)
        scan(self, self.read(path))
        self._open.pop()

    def finished(self) -> list[Formula]:
        self._take_prose()
        return with_decimal_points(self._formulas)

    def _without_comment(self, match: re.Match[str]) -> str:
        self.comment(match[2] or "")
        return match[1] or ""

    def _take_prose(self) -> str:
        prose, self._prose = "".join(self._prose), []
        if self._formulas:
            self._formulas[-1].after = prose
        return prose
