"""A report as text in a compiler's manner, as JSON, and as GitHub's annotations."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import asdict
from itertools import takewhile

from workings.checking.report import Report, Step, Verdict

# The verdicts that need the author's eye, each with its level among GitHub's annotations.
FINDINGS = {Verdict.REFUTED: "error", Verdict.UNREADABLE: "warning", Verdict.UNDECIDED: "notice"}
MAX_SHOWN = 400  # characters of one formula
LONG = 60  # characters past which a repair is hard to spot
CONTEXT = 1  # words on either side of a change

_CONTROLS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff]+")


def is_reported(step: Step) -> bool:
    """A typed claim is always shown; of a file's steps only the findings."""
    return step.verdict in FINDINGS or step.file is None


def as_text(report: Report, verbose: bool, paint: Callable[[Verdict], str] = str) -> str:
    blocks = []
    for step in report.steps:
        if verbose or is_reported(step):
            role = f" ({step.role})" if step.role != "claim" else ""
            where = f"{_place(step)}: " if step.file or len(report.steps) > 1 else ""
            lines = [f"{where}{paint(step.verdict)}{role}: {one_line(step.latex)}"]
            lines += [f"    {label}: {text}" for label, text in details(step, verbose)]
            blocks.append("\n".join(lines))
    return "\n\n".join([*blocks, count(report)])


def as_json(report: Report) -> str:
    steps = [
        {
            "file": step.file,
            "line": step.line,
            **({} if step.cell is None else {"cell": step.cell}),
            "latex": step.latex,
            "text": step.text,
            "role": step.role,
            "verdict": step.verdict,
            "note": step.note,
            "assumptions": step.assumptions,
            "counterexample": step.counterexample and asdict(step.counterexample),
            "suggestion": step.suggestion,
        }
        for step in report.steps
    ]
    return json.dumps({"summary": report.summary, "steps": steps}, indent=2)


def as_annotations(report: Report) -> str:
    lines = []
    for step in report.steps:
        if level := FINDINGS.get(step.verdict):
            # A line within a cell is not a line of the notebook's file.
            in_cell = step.cell is not None
            title = f"{step.verdict} in cell {step.cell}, line {step.line}"
            fields = {
                "file": step.file,
                "line": None if in_cell or not step.file else step.line,
                "title": title if in_cell else step.verdict,
            }
            listed = ",".join(f"{k}={_escaped(str(v), ':,')}" for k, v in fields.items() if v)
            message = [one_line(step.latex), *map(": ".join, details(step))]
            lines.append(f"::{level} {listed}::" + _escaped("\n".join(message)))
    return "\n".join([*lines, count(report)])


def details(step: Step, verbose: bool = False) -> Iterator[tuple[str, str]]:
    """What there is to say of a step, each with its label."""
    if step.text and (verbose or step.verdict == Verdict.REFUTED or step.file is None):
        yield "read as", one_line(step.text)
    if example := step.counterexample:
        yield "counterexample" if example.n or example.values else "computed", str(example)
    if step.assumptions:
        yield "assuming", ", ".join(step.assumptions)
    if step.note:
        yield "note", one_line(step.note)
    if step.suggestion:
        yield "did you mean", _CONTROLS.sub(" ", step.suggestion)
        if len(step.suggestion) > LONG and (change := _change(step.latex, step.suggestion)):
            yield "the change", change


def _place(step: Step) -> str:
    cell = "" if step.cell is None else f"cell {step.cell}:"
    return f"{one_line(step.file)}:{cell}{step.line}" if step.file else f"{cell}line {step.line}"


def count(report: Report) -> str:
    order = ("proved", "consistent", "refuted", "undecided", "unreadable", "noted")
    return ", ".join(f"{report.summary[verdict]} {verdict}" for verdict in order)


def one_line(text: str) -> str:
    text = _CONTROLS.sub(" ", text).strip()
    return text if len(text) <= MAX_SHOWN else text[:MAX_SHOWN] + " …"


def _change(old: str, new: str) -> str:
    """The stretch in which two long formulas differ, if it is short.

    It is made of whole words, so that it never starts inside a command.
    """
    pair = old.split(), new.split()
    same_start = _alike(*pair)
    same_end = _alike(*(words[same_start:][::-1] for words in pair))
    before, after = (
        one_line(" ".join(words[max(0, same_start - CONTEXT) : len(words) - same_end + CONTEXT]))
        for words in pair
    )
    return f"{before}  →  {after}" if len(after) < LONG else ""


def _alike(first: list[str], second: list[str]) -> int:
    """For how many words the two start alike."""
    return sum(takewhile(bool, map(str.__eq__, first, second)))


def _escaped(text: str, special: str = "") -> str:
    """Percent-encoded, as GitHub's workflow commands require."""
    return text.translate({ord(each): f"%{ord(each):02X}" for each in "%\r\n" + special})
