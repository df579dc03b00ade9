"""A formula, and what stands round it in its document."""

from __future__ import annotations

from dataclasses import dataclass

from workings.checking.report import Step, Verdict


@dataclass(slots=True)
class Formula:
    """`latex` has its macros expanded and its comments removed, but keeps its line breaks."""

    latex: str
    file: str | None = None
    line: int = 1  # in a notebook within the cell; in a Word file the paragraph
    cell: int | None = None
    display: bool = False
    environment: str = ""  # the one that opened it, without a star; inner ones stay in `latex`
    before: str = ""  # the prose since the last formula
    after: str = ""  # the prose up to the next
    headings: tuple[str, ...] = ()  # the outermost first
    directives: tuple[str, ...] = ()  # `workings: ...` comments since the last formula, or in it
    problem: str = ""  # why it could not be read in full

    def step(self, latex: str, verdict: Verdict, role: str, note: str = "", line: int = 0) -> Step:
        """A verdict on a part of it."""
        line = line or self.line
        return Step(latex, verdict, note, role, file=self.file, line=line, cell=self.cell)

    def line_at(self, offset: int) -> int:
        return self.line + self.latex.count("\n", 0, offset)
