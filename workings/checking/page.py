"""A report with its steps typeset, for the web, for print and for notebooks."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Literal

from derivations.errors import WorkingsError
from workings.checking.report import Report, Step, Verdict
from workings.checking.writers import FINDINGS, count, details, one_line
from workings.pages import (
    FORMATS,
    Block,
    Bullets,
    Document,
    Heading,
    Inline,
    Math,
    Paragraph,
    Styled,
    write_atomically,
)

_STYLES: dict[Verdict, Literal["strong", "good", "bad", "doubtful"]] = {
    Verdict.PROVED: "good",
    Verdict.CONSISTENT: "good",
    Verdict.REFUTED: "bad",
    Verdict.UNDECIDED: "doubtful",
    Verdict.UNREADABLE: "doubtful",
    Verdict.NOTED: "strong",
}
_CONVERTED = (".html", ".pdf", ".docx")
_LAYOUT = re.compile(
    r"\\(?:label|tag\*?)\s*\{[^{}]*\}|\(\\?#eq:[^()]*\)|\\(?:nonumber|notag)\b|(?<!\\)\$"
)
_ROWS = re.compile(r"\\\\(?:\[[^]]*\])?|&")


def check_format(path: Path) -> None:
    if path.suffix.lower()[1:] not in (*FORMATS, "json"):
        choices = ", ".join(f".{name}" for name in (*FORMATS, "json"))
        raise WorkingsError(
            f"Cannot tell the format of {path}. End its name with one of {choices}."
        )


def save(report: Report, path: Path, verbose: bool) -> Path:
    check_format(path)
    if (suffix := path.suffix.lower()) not in (".json", ".txt"):
        return document(report, "Checked steps", verbose, suffix in _CONVERTED).save(path)
    text = report.to_json() if suffix == ".json" else report.to_text(verbose)
    write_atomically(path, f"{text}\n".encode())
    return path


def document(
    report: Report, title: str, verbose: bool = False, converted: bool = False
) -> Document:
    """A file's refuted steps come first, and then all of its steps in order.

    Unless pandoc will convert it, only LaTeX that the reader understood is passed on as LaTeX.
    """
    blocks: list[Block] = []
    for file, group in groupby(report.steps, lambda step: step.file):
        steps = list(group)
        if file:
            blocks += [Heading(file), Paragraph(count(Report(steps)))]
            if refuted := [step for step in steps if step.verdict == Verdict.REFUTED]:
                blocks.append(Heading("Refuted", 2))
                blocks += [block for step in refuted for block in _blocks(step, verbose, converted)]
                blocks.append(Heading("All steps", 2))
        blocks += [block for step in steps for block in _blocks(step, verbose, converted)]
    return Document(title, [*blocks, Paragraph(Styled(count(report)))])


def _blocks(step: Step, verbose: bool, converted: bool) -> Iterator[Block]:
    cell = "" if step.cell is None else f"Cell {step.cell}, "
    where = f"{cell}line {step.line}: ".capitalize() if step.file else ""
    role = f" ({step.role})" if step.role != "claim" else ""
    verdict = Styled(step.verdict, _STYLES[step.verdict])
    typeset = bool(step.text) or (converted and step.verdict != Verdict.UNREADABLE)
    yield Paragraph([where, verdict, role, "\N{EM SPACE}", _formula(step.latex, typeset)])
    items: list[list[Inline]] = []
    for label, text in details(step, verbose):
        if verbose or (label != "read as" and (step.verdict in FINDINGS or not step.file)):
            is_latex = label in ("did you mean", "the change")
            shown = _formula(text, typeset and label == "did you mean") if is_latex else text
            items.append([f"{label.capitalize()}: ", shown])
    if items:
        yield Bullets(items)


def _formula(latex: str, typeset: bool) -> Inline:
    if not typeset:
        return Styled(one_line(latex), "code")
    shown = _LAYOUT.sub("", latex).replace(r"\frac", r"\dfrac")
    shown = shown if "matrix}" in shown else _ROWS.sub(" ", shown)
    return Math(" ".join(shown.split()), one_line(latex))
