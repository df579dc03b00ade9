"""Web pages: TeX for MathJax or KaTeX, and MathML."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from html import escape
from html.parser import HTMLParser

from workings.documents.sources.manuscript import Manuscript
from workings.documents.sources.scanner import Scanner, Span

_HIDDEN = {"pre", "code", "style", "script", "title", "textarea", "template", "svg", "del"}
_SCRIPTS = {"sub": "_{", "sup": "^{"}
_DELIMITED = re.compile(r"\s*(?:\$|\\[(\[]|\\begin)")


def scan_html(manuscript: Manuscript, text: str) -> None:
    page = _Page(manuscript)
    # A last tag flushes the text. `close` would too, but takes quadratic time on open tags.
    page.feed(text + "<br>")
    if page.mathml:
        from workings.documents.sources.word import latex_of_mathml

        page.converted += latex_of_mathml(page.mathml)
    Scanner(manuscript, "".join(page.parts)).run(page.spans)


@dataclass
class _Element:
    """One that is read as a whole: code, or a formula."""

    tag: str
    attributes: dict[str, str]
    line: int
    depth: int = 1
    parts: list[str] = field(default_factory=list)
    annotation: int | None = None  # where its TeX source starts among the parts


class _Page(HTMLParser):
    """Reduces a page to its visible text, each piece on the line that it has in the file."""

    def __init__(self, manuscript: Manuscript) -> None:
        super().__init__()
        self.manuscript = manuscript
        self.parts: list[str] = []
        self.spans: list[Span] = []
        self.mathml: list[str] = []
        self.converted: list[str] = []
        self._length, self._line = 0, 1
        self._element: _Element | None = None
        self._title: list[str] | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {key: value or "" for key, value in attrs}
        classes = attributes.get("class", "").split()
        if element := self._element:
            element.depth += tag == element.tag
            if attributes.get("encoding", "").endswith("tex"):
                element.annotation = len(element.parts) + 1
            markup = self.get_starttag_text() or ""
            element.parts.append(markup if element.tag == "math" else _SCRIPTS.get(tag, ""))
        elif tag == "img":
            if {"latex", "math", "tex"} & set(classes):
                self._formula(attributes.get("alt", ""), self.getpos()[0], False)
        elif (
            tag in _HIDDEN
            or tag == "math"
            or "katex-html" in classes
            or ("math" in classes and {"inline", "display"} & set(classes))
        ):
            self._element = _Element(tag, attributes, self.getpos()[0])
        elif re.fullmatch("h[1-6]", tag):
            title = self._title = []
            self._mark(lambda: self.manuscript.heading(int(tag[1]), "".join(title)))
        elif tag in ("p", "br", "li", "td", "div"):
            self._write(" ", self.getpos()[0])

    def handle_endtag(self, tag: str) -> None:
        if element := self._element:
            element.depth -= tag == element.tag
            if not element.depth:
                self._element = None
                self._finish(element)
            elif element.tag == "math":
                element.parts.append(f"</{tag}>")
            elif tag in _SCRIPTS:
                element.parts.append("}")
        elif re.fullmatch("h[1-6]", tag):
            self._title = None

    def handle_data(self, data: str) -> None:
        if element := self._element:
            plain = element.tag != "math" or element.annotation == len(element.parts)
            element.parts.append(data if plain else escape(data))
        else:
            self._write(data, self.getpos()[0])
            if self._title is not None:
                self._title.append(data)

    def handle_comment(self, data: str) -> None:
        self._mark(partial(self.manuscript.comment, data))

    def _finish(self, element: _Element) -> None:
        text, attributes, line = "".join(element.parts), element.attributes, element.line
        kind = attributes.get("type", "") + attributes.get("class", "")
        display = "display" in kind or attributes.get("display") == "block"
        if element.tag == "math":
            if element.annotation is not None or "alttext" in attributes:
                source = element.parts[element.annotation or 0 :][:1]
                self._formula(attributes.get("alttext") or "".join(source), line, display)
            else:
                place = len(self.mathml)
                self.mathml.append(f"<math>{text}</math>")
                self._mark(lambda: self.manuscript.formula(self.converted[place], line, display))
        elif kind.startswith("math/tex"):
            self._formula(re.sub(r"% *<!\[CDATA\[|% *\]\]>", "", text), line, display)
        elif element.tag == "script":
            self.manuscript.macros.learn_mathjax(text)
        elif "math" in kind.split():
            if _DELIMITED.match(text):
                self._write(text, line)
            else:
                self._formula(text, line, display)

    def _formula(self, latex: str, line: int, display: bool) -> None:
        self._mark(partial(self.manuscript.formula, latex, line, display))

    def _mark(self, action: Callable[[], None]) -> None:
        self.spans.append(Span(self._length, self._length, action))

    def _write(self, text: str, line: int) -> None:
        text = "\n" * (line - self._line) + text
        self.parts.append(text)
        self._length += len(text)
        self._line += text.count("\n")
