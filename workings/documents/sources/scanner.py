"""One pass over a text for the delimiters of mathematics. On its own it reads plain text."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from derivations.errors import WorkingsError
from workings.documents.sources.macros import DEFINING
from workings.documents.sources.manuscript import Manuscript
from workings.documents.sources.stream import Stream

ENVIRONMENTS = (
    "equation|(?:fl|x|xx)?align(?:at)?|aligned(?:at)?|split|(?:IEEE)?eqnarray|gather(?:ed)?"
    "|multline|(?:display|d)?math"
)
MATH = rf"""
    (?P<definition>{DEFINING})
  | (?P<environment>\\begin\s*\{{(?P<name>(?:{ENVIRONMENTS})\*?)\}})
  | (?P<opener>\\[(\[]|\$\$?)
"""
_CLOSERS = {r"\(": r"\)", r"\[": r"\]", r"\\(": r"\\)", r"\\[": r"\\]", "{$$}": "{/$$}", "$`": "`$"}
_COLUMNS = re.compile(r"\A *(?:\[[tbc]\])?(?:\{(?:\d|[rclRCL]+)\}(?=\s))?")
_LOOKS_LIKE_OPENER = re.compile(r"\$\d|(?<=[\s(])\$[\w\\]")
_SURELY_MATH = re.compile(r"\\[a-zA-Z]|[_^]")
_PARAGRAPH = r"\n[ \t]*\n"
# A blank line may stand within a display, but not one that prose follows.
_PROSE = _PARAGRAPH + r"[-*#> \t]*+[A-Za-z]{2,}+(?:,? [a-z]{2,}+[ ,:]|[:,]?\s+(?:\$\$|\\\[))"


class Span(NamedTuple):
    """A stretch that a format's own parser has recognised, and what to do in its place."""

    start: int
    end: int
    action: Callable[[], None] | None = None
    barrier: bool = False  # no formula runs across it


class Scanner:
    """A subclass adds named groups to `events`, and a method `on_NAME` for each.

    Such a method takes the match and gives the place at which to go on.
    """

    events = re.compile(MATH + r"| (?P<comment><!--) | (?P<prose>\\.)", re.VERBOSE)
    # What a closing delimiter cannot be in.
    opaque = r"\\(?:text[a-z]*|mbox|intertext|tag)\s*\{(?:[^{}$]|\$[^$\n]{1,200}\$){0,200}+\}|\\."
    must_close: tuple[str, ...] = ("$$",)  # the other openers are also found in ordinary text

    def __init__(self, manuscript: Manuscript, text: str, line: int = 1) -> None:
        self.manuscript, self.text = manuscript, text
        self._line, self._counted = line, 0
        self._absent: dict[str, int] = {}
        self._stops: dict[str, int] = {}
        self._limit = 0

    @classmethod
    def scan(cls, manuscript: Manuscript, text: str) -> None:
        cls(manuscript, text).run()

    def run(self, spans: Iterable[Span] = ()) -> None:
        spans = [*spans, Span(len(self.text), len(self.text), barrier=True)]
        barriers = (span.start for span in spans if span.barrier)
        at, self._limit = 0, -1
        for span in spans:
            while self._limit < span.start:
                self._limit = next(barriers)
            while at < span.start and (match := self.events.search(self.text, at, span.start)):
                self.manuscript.prose(self.text[at : match.start()])
                at = getattr(self, f"on_{match.lastgroup}")(match)
            if at <= span.start:
                self.manuscript.prose(self.text[at : span.start])
                at = span.end
                if span.action:
                    span.action()

    def line_at(self, place: int) -> int:
        """Places must be asked for in order."""
        self._line += self.text.count("\n", self._counted, place)
        self._counted = place
        return self._line

    def find(self, closer: str, at: int, opaque: str = "", end: int = 0) -> re.Match[str] | None:
        """The next match of `closer`. A search that fails is not repeated, so time stays linear."""
        end = end or len(self.text)
        if self._absent.get(closer, -1) < end:
            for match in _finder(closer, opaque).finditer(self.text, at, end):
                if match["closer"] is not None:
                    return match
            self._absent[closer] = end
        return None

    def reach(self, at: int, inline: bool = True) -> int:
        """How far what opens here may run. One left open must not swallow the formulas after it."""
        stop = _PARAGRAPH if inline else _PROSE
        if self._stops.get(stop, -1) < at:
            gap = self.find(stop, at)
            self._stops[stop] = gap.start() if gap else len(self.text)
        return min(self._limit, self._stops[stop])

    def closing(self, closer: str) -> str:
        """The pattern of a closing delimiter."""
        return re.escape(closer).replace(r"end\{", r"end\s*\{")

    def clean(self, latex: str, opener: re.Match[str]) -> str:
        """Undo what the format made the author do to a formula."""
        return latex

    def is_money(self, latex: str, closer: re.Match[str]) -> bool:
        """Whether the dollar signs round `latex` are those of "from $5 to $10"."""
        return bool(
            _LOOKS_LIKE_OPENER.match(self.text, closer.start()) and not _SURELY_MATH.search(latex)
        )

    def on_prose(self, match: re.Match[str]) -> int:
        self.manuscript.prose(match[0])
        return match.end()

    def on_comment(self, match: re.Match[str]) -> int:
        if not (end := self.find("-->", match.end())):
            return self.on_prose(match)
        self.manuscript.comment(self.text[match.end() : end.start()])
        return end.end()

    def on_definition(self, match: re.Match[str]) -> int:
        stream = Stream(self.text, match.end())
        try:
            self.manuscript.macros.learn(match[0], stream)
        except WorkingsError as error:
            self.manuscript.formula(match[0], self.line_at(match.start()), False, "", str(error))
        return stream.at

    def on_environment(self, match: re.Match[str]) -> int:
        return self.math(match, rf"\end{{{match['name']}}}", match["name"].rstrip("*"))

    def on_opener(self, match: re.Match[str]) -> int:
        return self.math(match, _CLOSERS.get(match[0], match[0]))

    def math(self, opener: re.Match[str], closer: str, environment: str = "") -> int:
        """Record the formula that runs from `opener` to `closer`."""
        inline = closer in ("$", "`", "`$", r"\)", r"\\)") or environment == "math"
        start, line = opener.end(), self.line_at(opener.end())
        end = self.find(self.closing(closer), start, self.opaque, self.reach(start, inline))
        if end is None:
            return self.unclosed(opener, line)
        latex = self.text[start : end.start()]
        if closer == "$" and self.is_money(latex, end):
            return self.on_prose(opener)
        if environment:
            latex = _COLUMNS.sub("", latex)
        self.manuscript.formula(self.clean(latex, opener), line, not inline, environment)
        return end.end()

    def include(self, match: re.Match[str], name: str, suffix: str = "") -> None:
        if path := self.manuscript.find(name, suffix):
            self.manuscript.include(path, self.scan)
        else:
            problem = f"{name} was not read: it is not in the document's folder or below it"
            self.manuscript.formula(match[0], self.line_at(match.start()), False, "", problem)

    def unclosed(self, opener: re.Match[str], line: int) -> int:
        if opener[0] in self.must_close or opener.lastgroup == "environment":
            self.manuscript.formula(opener[0], line, True, "", f"This {opener[0]} is never closed")
            return opener.end()
        return self.on_prose(opener)


@cache
def _finder(closer: str, opaque: str) -> re.Pattern[str]:
    return re.compile("|".join(filter(None, (f"(?P<closer>{closer})", opaque))), re.MULTILINE)
