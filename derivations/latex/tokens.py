"""Split a formula into tokens, without its spacing, sizes, colours and labels."""

from __future__ import annotations

import re
import string
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, compress, count
from typing import NamedTuple

from derivations.errors import UnreadableError

MAX_LENGTH = 20_000
MAX_DEPTH = 100
TOO_DEEP = f"The formula nests more than {MAX_DEPTH} levels deep"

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
OPENERS |= {r"\cases": r"\endcases", r"\vmatrix": r"\endvmatrix"}
CLOSERS = frozenset(OPENERS.values())
_BRACKETS = CLOSERS.union(OPENERS)
LETTERS = frozenset(string.ascii_letters)
DIGITS = frozenset(string.digits)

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
    "l": "i'",  # another index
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
  | \\(?:left|right)\s*\. | \\[][()]
"""
_PIECES = rf"""
    [a-hj-zA-Z0-9{{}}_^+)-] | \\(?:sum|frac|hat|bar|beta|sigma)(?![a-zA-Z])  # most, so tried first
  | (?P<skip>{_DECORATION})
  | (?P<gap>\\\\(?:\[[-\d.]+\s*[a-z]{{2}}\])?|\\q?quad(?![a-zA-Z]))
  | \\(?:overset|stackrel|underset)\s*\{{(?:[^{{}}]|\{{[^{{}}]*\}})*\}}
      \s*\{{?\s*(?P<over>[=<>]|\\[lg]eq?(?![a-zA-Z]))(?:\s*\}})?
  | (?P<at>\\(?:right|[bB]igg?r?)\s*(?:\||\\r?vert)\s*_)
  | \\(?P<side>left|right|[bB]igg?[lr])\s*(?P<bar>\||\\vert|\\\||\\Vert)
  | (?P<size>\\(?:left|right|middle|[bB]igg?[lrm]?)(?![a-zA-Z]))
  | (?P<grid>\\(?:begin|end)\s*\{{(?:[pb]?matrix\}}|array\}}(?:\s*\{{[clr ]+\}})?))
  | (?P<paired>\\(?:begin|end)\s*\{{(?:[dr]?cases|vmatrix)\}})
  | (?<![a-zA-Z\\_])i'(?=\s*[=}}])
  | \\not\s*= | \\[a-zA-Z]+ | \\. | \.\.\. | [:<>!=]= | =: | ."""
_PIECE = re.compile(_PIECES, re.VERBOSE | re.DOTALL)
# Without its groups, the pattern cuts up a whole formula in one call.
_CUTTER = re.compile(re.sub(r"\?P<\w+>", "?:", _PIECES), _PIECE.flags)
NEW_ROW = "\\\\"


class Tokens(NamedTuple):
    """Each token's text, and where it stands in the source."""

    texts: list[str]
    starts: list[int]
    ends: list[int]


def tokenize(source: str) -> Tokens:
    """One token a command, letter or digit, under one spelling each."""
    if len(source) > MAX_LENGTH:
        raise UnreadableError(f"The formula is longer than {MAX_LENGTH:,} characters")
    pieces = _CUTTER.findall(source)
    texts, cuts = [*map(_text, pieces)], [0, *accumulate(map(len, pieces))]
    return Tokens([*filter(None, texts)], [*compress(cuts, texts)], [*compress(cuts[1:], texts)])


@lru_cache(maxsize=1024)
def _text(piece: str) -> str:
    """The token that a piece of source is, or nothing if it is only layout."""
    match = _PIECE.fullmatch(piece)
    if not match or not match.lastgroup:
        return _ALIASES.get(piece, piece)
    if match["at"]:
        return r"\at"
    if match["bar"]:
        side = "l" if match["side"] == "left" or match["side"].endswith("l") else "r"
        return rf"\{side}vert" if match["bar"] in ("|", r"\vert") else rf"\{side}Vert"
    if match["paired"]:
        kind = "vmatrix" if "vmatrix" in piece else "cases"
        return rf"\{kind}" if "begin" in piece else rf"\end{kind}"
    if match["grid"]:
        return piece.partition("{")[0].strip()
    return _text(match["over"]) if match["over"] else ""


@lru_cache(maxsize=256)  # a given or a step is read several times over
def _paired(source: str) -> tuple[Tokens, dict[int, int]]:
    """The tokens, and the place at which each opening bracket closes. Change neither."""
    tokens = tokenize(source)
    texts, partner, opened = tokens.texts, {}, []

    def error(problem: str, place: int) -> UnreadableError:
        return UnreadableError(problem, source, tokens.starts[place])

    for place in compress(count(), map(_BRACKETS.__contains__, texts)):
        if texts[place] in OPENERS:
            opened.append(place)
            if len(opened) > MAX_DEPTH:
                raise error(TOO_DEEP, place)
        elif not opened or OPENERS[texts[opened[-1]]] != texts[place]:
            raise error("This bracket closes nothing of its kind", place)
        else:
            partner[opened.pop()] = place
    if opened:
        raise error("This bracket is never closed", opened[-1])
    return tokens, partner


class Cursor:
    """A position in a formula's tokens, with its brackets paired."""

    def __init__(self, source: str) -> None:
        self.source = source
        (self.texts, self.starts, self.ends), self.partner = _paired(source)
        self.at, self.end = 0, len(self.texts)

    def peek(self, ahead: int = 0) -> str:
        place = self.at + ahead
        return self.texts[place] if place < self.end else ""

    def take(self, *texts: str) -> bool:
        """Step over the next token if it is one of these."""
        if self.at < self.end and self.texts[self.at] in texts:
            self.at += 1
            return True
        return False

    def touches(self, ahead: int = 0) -> bool:
        """Whether that token follows the one before it with no space between."""
        place = self.at + ahead
        return 0 < place < self.end and self.ends[place - 1] == self.starts[place]

    def gaps(self, place: int) -> list[str]:
        """The wide spaces and new rows before a token, across which nothing multiplies."""
        start, stop = self.ends[place - 1], self.starts[place]
        if stop - start < 2:
            return []
        return [each[0][:2] for each in _PIECE.finditer(self.source, start, stop) if each["gap"]]

    def argument(self) -> range:
        """Step over a bracketed group, or else one token, and give what it holds."""
        start = self.at
        if start >= self.end or self.texts[start] in ("_", "^"):
            raise self.error("Something is missing")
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
        parts, start = [], span.start
        for place in self.outer(span):
            if self.texts[place] in separators:
                parts.append(range(start, place))
                start = place + 1
        return [*parts, range(start, span.stop)]

    def inside(self, span: range) -> list[str]:
        return self.texts[span.start : span.stop]

    def source_of(self, span: range) -> str:
        if not span:
            return ""
        return self.source[self.starts[span.start] : self.ends[span.stop - 1]]

    def within(self, span: range) -> _Detour:
        """In a `with` block, read `span` as if it were the whole formula, then come back."""
        return _Detour(self, span)

    def error(self, problem: str, place: int | None = None) -> UnreadableError:
        place = self.at if place is None else place
        start = self.starts[place] if place < len(self.starts) else len(self.source)
        return UnreadableError(problem, self.source, start)


class _Detour:
    """`Cursor.within`. A generator-based context manager costs a tenth of the reader's time."""

    __slots__ = ("at", "cursor", "end")

    def __init__(self, cursor: Cursor, span: range) -> None:
        self.cursor, self.at, self.end = cursor, span.start, span.stop

    def swap(self, *exception: object) -> None:
        cursor = self.cursor
        cursor.at, cursor.end, self.at, self.end = self.at, self.end, cursor.at, cursor.end

    __enter__ = __exit__ = swap
