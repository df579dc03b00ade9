"""A report with its steps typeset, for the web, for print and for notebooks."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from workings.checking.report import Report, Step, Verdict
from workings.checking.writers import count, details, is_reported, one_line
from workings.pages import (
    FORMATS,
    Block,
    Bullets,
    Document,
    Heading,
    Inline,
    Math,
    Paragraph,
    Style,
    Styled,
    format_of,
    write_atomically,
)

REPORT_FORMATS = (*FORMATS, "json")

_STYLES: dict[Verdict, Style] = {
    Verdict.PROVED: "good",
    Verdict.CONSISTENT: "good",
    Verdict.REFUTED: "bad",
    Verdict.UNDECIDED: "doubtful",
    Verdict.UNREADABLE: "doubtful",
    Verdict.NOTED: "strong",
}
_CONVERTED = ("html", "pdf", "docx")  # by pandoc
# What only numbers or places a formula: labels, tags and dollar signs.
_LAYOUT = re.compile(
    r"\\(?:label|tag\*?)\s*\{[^{}]*\}|\(\\?#eq:[^()]*\)|\\(?:nonumber|notag)\b|(?<!\\)\$"
)
_ROWS = re.compile(r"\\\\(?:\[[^]]*\])?|&")


def save(report: Report, path: Path, verbose: bool) -> Path:
    kind = format_of(path, REPORT_FORMATS)
    if kind not in ("json", "txt"):
        return document(report, "Checked steps", verbose, kind in _CONVERTED).save(path)
    text = report.to_json() if kind == "json" else report.to_text(verbose)
    write_atomically(path, f"{text}\n".encode())
    return path


def document(
    report: Report, title: str, verbose: bool = False, converted: bool = False
) -> Document:
    """A file's refuted steps come first, and then all of its steps in order.

    Unless pandoc will convert it, only LaTeX that the reader understood is passed on as LaTeX.
    """

    def shown(steps: list[Step]) -> list[Block]:
        return [block for step in steps for block in _blocks(step, verbose, converted)]

    blocks: list[Block] = []
    for file, group in groupby(report.steps, lambda step: step.file):
        steps = list(group)
        if file:
            blocks += [Heading(file), Paragraph(count(Report(steps)))]
            if refuted := [step for step in steps if step.verdict == Verdict.REFUTED]:
                blocks += [Heading("Refuted", 2), *shown(refuted), Heading("All steps", 2)]
        blocks += shown(steps)
    return Document(title, [*blocks, Paragraph(Styled(count(report)))])


def _blocks(step: Step, verbose: bool, converted: bool) -> Iterator[Block]:
    cell = "" if step.cell is None else f"Cell {step.cell}, "
    where = f"{cell}line {step.line}: ".capitalize() if step.file else ""
    role = f" ({step.role})" if step.role != "claim" else ""
    verdict = Styled(step.verdict, _STYLES[step.verdict])
    typeset = bool(step.text) or (converted and step.verdict != Verdict.UNREADABLE)
    yield Paragraph([where, verdict, role, "\N{EM SPACE}", _formula(step.latex, typeset)])
    if not verbose and not is_reported(step):
        return
    items: list[list[Inline]] = []
    for label, text in details(step, verbose):
        shown: Inline = text
        if label == "read as" and not verbose:
            continue
        if label == "did you mean":
            shown = _formula(text, typeset)
        elif label == "the change":
            shown = _formula(text, typeset=False)
        items.append([f"{label.capitalize()}: ", shown])
    if items:
        yield Bullets(items)


def _formula(latex: str, typeset: bool) -> Inline:
    if not typeset:
        return Styled(one_line(latex), "code")
    shown = _LAYOUT.sub("", latex).replace(r"\frac", r"\dfrac")
    shown = shown if "matrix}" in shown else _ROWS.sub(" ", shown)
    return Math(" ".join(shown.split()), one_line(latex))
