"""Markdown, R Markdown, Quarto and notebooks."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from functools import cache, partial
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from derivations.errors import WorkingsError
from workings.documents.sources.manuscript import MAX_NESTING, Manuscript
from workings.documents.sources.scanner import MATH, Scanner, Span

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# Fences that hold text, not code: those of MyST, bookdown and raw blocks.
_TEXT_FENCE = re.compile(
    r"\{(?:=(?:latex|tex|html)|admonition|note|tip|hint|important|warning|dropdown|margin|prf:\w+"
    r"|theorem|lemma|corollary|proposition|definition|example|exercise|proof|remark|solution"
    r"|block2?|asis)\b"
)
# What is indented after one of these is text: an admonition, a footnote, or pandoc's item (a).
_HOLDS_TEXT = re.compile(
    r"^(?:!!!|\?\?\?|===|\[\^[\w-]+\]:|:|\(?(?:[a-zA-Z@#]|[ivx]+|\d+)[.)])\s", re.M
)
_OPTIONS = re.compile(r"^ *:\w+:.*", re.MULTILINE)
_QUOTE = re.compile(r"(?<=\n)[ \t]*(?:>[ \t]?)+")
_ESCAPES = {r"\_": "_", r"\*": "*", "&lt;": "<", "&gt;": ">", "&amp;": "&"}
_ESCAPE = re.compile(r"\\.|&[a-z]+;")


@cache
def _block_parser() -> MarkdownIt:
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False}).disable(["inline", "reference", "text_join"])


class MarkdownScanner(Scanner):
    events = re.compile(
        rf"""(?=[\\$<`{{\[])(?: (?P<comment><!--)
          | (?P<element><(?P<tag>pre|code|style|script)\b[^<>]*>)
          | (?P<link_comment>^\[(?://|comment)\]:\ *(?:\#|<>)\ *[("](?P<remark>.*)[)"])
          | (?P<role>\{{math\}}`) | (?P<code>`{{1,20}})
          | (?P<include>\{{\{{<\s*include\s+"?(?P<file>[^\s">]+)"?\s*>\}}\}})
          | (?P<other_opener>\\\\[(\[]|\{{\$\$\}}|\$`(?!r\ |\{{))
          | {MATH} | (?P<prose>\\.))""",
        re.VERBOSE | re.MULTILINE,
    )
    opaque = r"`(?:r|\{\w+\}) [^`\n]*`|" + Scanner.opaque
    _nested = 0

    @classmethod
    def scan(cls, manuscript: Manuscript, text: str) -> None:
        scanner = cls(manuscript, text)
        scanner.run(scanner._blocks())

    def _blocks(self) -> Iterator[Span]:
        starts = [0, *accumulate(len(line) + 1 for line in self.text.split("\n"))]
        starts[-1] -= 1
        tokens = _block_parser().parse(self.text)
        for place, token in enumerate(tokens):
            first, last = token.map or (0, 0)
            start, end, info = starts[first], starts[last], token.info.strip()
            if token.type == "heading_open":
                level, title = int(token.tag[1]), tokens[place + 1].content
                if "$$" not in title and "\n" not in title:
                    yield Span(start, start, partial(self.manuscript.heading, level, title))
            elif token.type == "code_block":
                if not (place > 1 and _HOLDS_TEXT.search(tokens[place - 2].content)):
                    yield Span(start, end)
            elif token.type == "fence":
                action = None
                if info in ("math", "{math}"):
                    latex = _OPTIONS.sub("", token.content)
                    action = partial(self.manuscript.formula, latex, self._line + first + 1, True)
                elif _TEXT_FENCE.match(info) and self._nested < MAX_NESTING:
                    action = partial(self._inside, token.content, self._line + first + 1)
                yield Span(start, end, action, barrier=True)

    def _inside(self, text: str, line: int) -> None:
        scanner = MarkdownScanner(self.manuscript, text, line)
        scanner._nested = self._nested + 1
        scanner.run(scanner._blocks())

    def clean(self, latex: str, opener: re.Match[str]) -> str:
        if "\n" in latex:
            before = self.text[max(0, opener.start() - 2000) : opener.start()]
            if before.rpartition("\n")[2].lstrip().startswith(">"):
                latex = _QUOTE.sub("", latex)
        doubled = opener[0].startswith("\\\\") and re.search(r"\\\\[\\a-zA-Z{]", latex)
        escapes = _ESCAPES | {"\\\\": "\\"} if doubled else _ESCAPES
        return _ESCAPE.sub(lambda match: escapes.get(match[0], match[0]), latex)

    def on_other_opener(self, match: re.Match[str]) -> int:
        return self.on_opener(match)

    def on_role(self, match: re.Match[str]) -> int:
        return self.math(match, "`")

    def on_code(self, match: re.Match[str]) -> int:
        closer = f"(?<!`){match[0]}(?!`)"
        return (self.find(closer, match.end(), end=self.reach(match.end())) or match).end()

    def on_element(self, match: re.Match[str]) -> int:
        end = self.find(f"</{match['tag']}>", match.end()) or match
        if match["tag"] == "script":
            self.manuscript.macros.learn_mathjax(self.text[match.end() : end.start()])
        return end.end()

    def on_link_comment(self, match: re.Match[str]) -> int:
        self.manuscript.comment(match["remark"])
        return match.end()

    def on_include(self, match: re.Match[str]) -> int:
        self.include(match, match["file"])
        return match.end()


def scan_notebook(manuscript: Manuscript, text: str) -> None:
    """Read the Markdown cells, and the code cells that are only text. Cells count from 1."""
    try:
        cells = [(cell["cell_type"], _source(cell)) for cell in json.loads(text)["cells"]]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise WorkingsError(
            f"{manuscript.file or 'The text'} is not a Jupyter notebook of format 4. "
            "Open it in Jupyter and save it again."
        ) from None
    for manuscript.cell, (kind, source) in enumerate(cells, 1):
        if kind == "markdown" or source.startswith(("%%markdown", "%%latex")):
            MarkdownScanner.scan(manuscript, source + "\n\n")


def _source(cell: dict[str, Any]) -> str:
    return "".join(cell["source"]).replace("\r\n", "\n").replace("\r", "\n")
