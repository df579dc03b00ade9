"""Split a formula into tokens, without its spacing, sizes, colours and labels."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from derivations.errors import UnreadableError

MAX_LENGTH = 20_000
MAX_DEPTH = 100

_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
    "upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega"
)
GREEK = {
    "\\" + name: unicodedata.lookup(
        f"GREEK {'CAPITAL' if name[0].isupper() else 'SMALL'} LETTER "
        + name.upper().replace("LAMBDA", "LAMDA")
    )
    for name in _GREEK_NAMES.split()
} | {r"\ell": "ℓ"}

RELATIONS = {"=": "=", r"\ne": "!=", "<": "<", ">": ">", r"\le": "<=", r"\ge": ">="}
OPENERS = {"(": ")", "[": "]", r"\{": r"\}", "{": "}", r"\lvert": r"\rvert", r"\lVert": r"\rVert"}
CLOSERS = frozenset(OPENERS.values())

_SAME = {
    r"\frac": r"\dfrac \tfrac \cfrac \nicefrac \sfrac",
    r"\cdot": r"\times \ast · × ⋅",
    r"\dots": r"\ldots \cdots \dotsb \dotsc ... … ⋯",
    r"\ne": r"\neq \not= ≠ !=",
    r"\le": r"\leq \preceq \leqslant \leqq ≤ <=",
    r"\ge": r"\geq \succeq \geqslant \geqq ≥ >=",
    "=": r"\equiv := =: \coloneq \coloneqq \triangleq ==",
    "<": r"\lt",
    ">": r"\gt",
    "-": "− –",
    "/": r"\div ÷",
    "|": r"\vert",
    "'": r"\prime ′ ’",
    r"\|": r"\Vert",
    r"\{": r"\lbrace",
    r"\}": r"\rbrace",
    "[": r"\lbrack",
    "]": r"\rbrack",
    r"\hat": r"\widehat",
    r"\bar": r"\overline",
    r"\tilde": r"\widetilde",
    r"\epsilon": r"\varepsilon ϵ \eps",
    r"\phi": r"\varphi",
    r"\log": r"\ln",
    r"\sum": "∑",
    r"\prod": "∏",
    r"\partial": "∂",
    r"\sqrt": "√",
    r"\top": r"\intercal",
    r"\mathrm": r"\text \textrm \mbox \operatorname \mathit \textit \mathsf \textsf \textup "
    r"\textnormal \mathtt \texttt \hbox",
    r"\mathbf": r"\boldsymbol \bm \pmb \textbf \vec \symbf \mathbfit \bold",
    r"\mathcal": r"\mathscr",
    r"\underbrace": r"\overbrace \underbracket \overbracket \Uunderbracket \Uoverbracket",
    r"\bf": r"\bfseries",
}
_ALIASES = {old: new for new, olds in _SAME.items() for old in olds.split()} | {
    letter: command for command, letter in GREEK.items()
}

_DECORATION = r"""
    \s+ | [~&$] | %[^\n]* | \\[,;:!> \n]
  | \\(?:label|tag\*?|color|textcolor|hspace\*?|[hv]?phantom|cancelto)\s*\{[^{}]*\}
  | \\underset\s*\{\s*\([-\d.\s]+\)\s*\}  # a standard error under its estimate
  | \(\\?\#eq:[^()]*\)
  | \\(?:begin|end)\s*\{(?:align|aligned|split|equation|eqnarray|gather|gathered|multline)\*?\}
  | \\(?:(?:display|text|script)style|(?:no)?limits|nonumber|notag|boxed|[bx]?cancel|mathop
      |thinspace|enspace|tiny|small|[lL]arge|normalsize|footnotesize|scriptsize|rm|it|strut)
      (?![a-zA-Z])
  | \\(?:left|right)\s*\.
"""
_TOKEN = re.compile(
    rf"""(?P<skip>{_DECORATION})
  | (?P<gap>\\\\(?:\[[-\d.]+\s*[a-z]{{2}}\])?|\\q?quad(?![a-zA-Z]))
  | \\(?:overset|stackrel|underset)\s*\{{(?:[^{{}}]|\{{[^{{}}]*\}})*\}}
      \s*\{{?\s*(?P<over>[=<>]|\\[lg]eq?(?![a-zA-Z]))(?:\s*\}})?
  | \\(?P<side>left|right|[bB]igg?[lr])\s*(?P<bar>\||\\vert|\\\||\\Vert)
  | (?P<size>\\(?:left|right|middle|[bB]igg?[lrm]?)(?![a-zA-Z]))
  | (?P<grid>\\(?:begin|end)\s*\{{(?:[pb]?matrix\}}|array\}}(?:\s*\{{[clr ]+\}})?))
  | (?P<second>(?<![a-zA-Z\\_])i'(?=\s*[=}}]))
  | \\not\s*= | \\[a-zA-Z]+ | \\. | \.\.\. | [:<>!=]= | =: | .""",
    re.VERBOSE | re.DOTALL,
)


class Token(NamedTuple):
    text: str
    start: int
    end: int
    gap: str = ""  # the wide space or new row before it, across which nothing multiplies


@lru_cache(maxsize=256)  # a given or a step is read several times over
def tokenize(source: str) -> Sequence[Token]:
    """One token a command, letter or digit, under one spelling each."""
    if len(source) > MAX_LENGTH:
        raise UnreadableError(f"The formula is longer than {MAX_LENGTH:,} characters")
    tokens: list[Token] = []
    gap = ""
    for match in _TOKEN.finditer(source):
        kind = match.lastgroup
        if kind == "gap":
            gap = gap if gap == "\\\\" else match[0][:2]
        elif kind not in ("skip", "size"):
            text = "l" if kind == "second" else match["over"] or match[0]  # i′ is another index
            if kind == "bar":
                side = "l" if match["side"][-1] == "l" or match["side"] == "left" else "r"
                text = f"\\{side}{'vert' if match['bar'] in ('|', chr(92) + 'vert') else 'Vert'}"
            elif kind == "grid":
                text = text[: text.index("{")].strip()
            tokens.append(Token(_ALIASES.get(text, text), match.start(), match.end(), gap))
            gap = ""
    return tuple(tokens)


class Cursor:
    """A position in a formula's tokens, with its brackets paired."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.tokens = tokenize(source)
        self.texts = [token.text for token in self.tokens]
        self.at, self.end = 0, len(self.tokens)
        self.partner: dict[int, int] = {}
        opened: list[int] = []
        for place, text in enumerate(self.texts):
            if text in OPENERS:
                opened.append(place)
                if len(opened) > MAX_DEPTH:
                    raise self.error(f"The formula nests more than {MAX_DEPTH} levels deep", place)
            elif text in CLOSERS:
                if not opened or OPENERS[self.texts[opened[-1]]] != text:
                    raise self.error("This bracket closes nothing of its kind", place)
                self.partner[opened.pop()] = place
        if opened:
            raise self.error("This bracket is never closed", opened[-1])

    def peek(self, ahead: int = 0) -> str:
        place = self.at + ahead
        return self.texts[place] if place < self.end else ""

    def take(self, *texts: str) -> bool:
        """Step over the next token if it is one of these."""
        found = self.peek() in texts
        self.at += found
        return found

    def touches(self, ahead: int = 0) -> bool:
        """Whether that token follows the one before it with no space between."""
        place = self.at + ahead
        return 0 < place < self.end and self.tokens[place - 1].end == self.tokens[place].start

    def argument(self) -> range:
        """Step over a bracketed group, or else one token, and give what it holds."""
        if not self.peek():
            raise self.error("Something is missing")
        start = self.at
        if start in self.partner:
            self.at = self.partner[start] + 1
            return range(start + 1, self.at - 1)
        self.at += 1
        if self.texts[start] in (r"\mathrm", r"\mathbf", r"\hat", r"\bar", r"\tilde"):
            self.argument()
        return range(start, self.at)

    def outer(self, span: range) -> Iterator[int]:
        """The places in `span` that are not inside a bracket."""
        place = span.start
        while place < span.stop:
            yield place
            place = self.partner.get(place, place) + 1

    def split(self, span: range, *separators: str) -> list[range]:
        cuts = [place for place in self.outer(span) if self.texts[place] in separators]
        starts = [span.start, *(cut + 1 for cut in cuts)]
        return [range(*ends) for ends in zip(starts, [*cuts, span.stop], strict=True)]

    def inside(self, span: range) -> list[str]:
        return self.texts[span.start : span.stop]

    def source_of(self, span: range) -> str:
        if not span:
            return ""
        return self.source[self.tokens[span.start].start : self.tokens[span.stop - 1].end]

    @contextmanager
    def within(self, span: range) -> Iterator[None]:
        """Read `span` as if it were the whole formula, then come back."""
        saved = self.at, self.end
        self.at, self.end = span.start, span.stop
        try:
            yield
        finally:
            self.at, self.end = saved

    def error(self, problem: str, place: int | None = None) -> UnreadableError:
        place = self.at if place is None else place
        start = self.tokens[place].start if place < len(self.tokens) else len(self.source)
        return UnreadableError(problem, self.source, start)
