"""Rewrite the list of entries in catalogue.md from the code: python docs/write_catalogue.py"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from derivations import catalogue
from derivations.notations import STANDARD
from derivations.printing import to_text

PAGE = Path(__file__).with_name("catalogue.md")
MARK = "<!-- From here on, write_catalogue.py writes this page. -->"


def _lines() -> Iterator[str]:
    for topic, entries in groupby(catalogue.entries().values(), key=lambda entry: entry.topic):
        yield from ("", f"### {catalogue.TOPICS[topic]}", "")
        yield from ("| name | what it shows | results |", "| --- | --- | --- |")
        for entry in entries:
            derivation = catalogue.build(entry.name)
            results = "<br>".join(f"`{to_text(r.claim, STANDARD)}`" for r in derivation.results)
            title = entry.title + " †" * bool(derivation.citations)
            cells = (cell.replace("|", r"\|") for cell in (f"`{entry.name}`", title, results))
            yield f"| {' | '.join(cells)} |"


def updated(page: str) -> str:
    return "\n".join([page[: page.index(MARK)] + MARK, *_lines(), ""])


if __name__ == "__main__":
    PAGE.write_text(updated(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
