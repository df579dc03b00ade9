"""Verdicts on steps."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from pathlib import Path


class Verdict(StrEnum):
    """From the best to the worst."""

    NOTED = "noted"
    PROVED = "proved"
    CONSISTENT = "consistent"
    UNDECIDED = "undecided"
    UNREADABLE = "unreadable"
    REFUTED = "refuted"


@dataclass(frozen=True)
class Counterexample:
    """Data on which a step is false. Values are exact, as text such as "3/2", or begin "≈"."""

    n: int | None
    values: dict[str, str | list[str]]
    left: str
    right: str

    def __str__(self) -> str:
        shown = {
            k: v if isinstance(v, str) else f"({', '.join(v)})" for k, v in self.values.items()
        }
        data = [f"n = {self.n}"] if self.n else []
        data += [f"{name} = {value}" for name, value in shown.items()]
        sides = f"the left side is {self.left} and the right side is {self.right}"
        return f"for {', '.join(data)}: {sides}" if data else sides


@dataclass
class Step:
    """One relation and its verdict."""

    latex: str
    verdict: Verdict
    note: str = ""
    role: str = "claim"
    assumptions: list[str] = field(default_factory=list)
    counterexample: Counterexample | None = None
    file: str | None = None
    line: int = 1
    cell: int | None = None
    repair: Callable[[], str | None] | None = field(default=None, repr=False, compare=False)
    read_as: Callable[[], str] | None = field(default=None, repr=False, compare=False)

    @cached_property
    def text(self) -> str:
        """The relation as it was read, in Unicode."""
        return self.read_as() if self.read_as else ""

    @cached_property
    def suggestion(self) -> str | None:
        """The repaired relation in LaTeX. It is looked for only when asked for."""
        return self.repair() if self.repair else None


@dataclass
class Report:
    """Steps with their verdicts. It prints as text, and typesets itself in a notebook."""

    steps: list[Step]

    @property
    def verdict(self) -> Verdict:
        """The worst among the steps."""
        verdicts = (step.verdict for step in self.steps)
        return max(verdicts, key=list(Verdict).index, default=Verdict.UNDECIDED)

    @property
    def summary(self) -> dict[str, int]:
        counts = Counter(step.verdict for step in self.steps)
        return {verdict.value: counts[verdict] for verdict in Verdict}

    def __str__(self) -> str:
        return self.to_text()

    def to_text(self, verbose: bool = False) -> str:
        """The findings and the count of each verdict. `verbose` adds every other step."""
        from workings.checking import writers

        return writers.as_text(self, verbose)

    def to_json(self) -> str:
        from workings.checking import writers

        return writers.as_json(self)

    def to_github(self) -> str:
        """Workflow commands, which GitHub shows as annotations on the lines concerned."""
        from workings.checking import writers

        return writers.as_annotations(self)

    def save(self, path: str | os.PathLike[str], verbose: bool = False) -> Path:
        """Write .json, .txt, or the typeset steps as .html, .pdf, .docx, .md or .tex."""
        from workings.checking import page

        return page.save(self, Path(path), verbose)

    def _repr_markdown_(self) -> str:
        from workings.checking import page

        return page.document(self, title="")._repr_markdown_()
