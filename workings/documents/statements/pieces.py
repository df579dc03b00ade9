"""Cut a formula into its top-level pieces: signs, rows, gaps, words and runs of mathematics."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

Kind = Literal[
    "math", "operator", "sign", "implies", "because", "row", "tab", "gap", "comma", "colon", "words"
]


class Piece(NamedTuple):
    kind: Kind
    start: int
    end: int
    text: str = ""  # a sign in its one spelling, or the words


SIGNS = {
    typed: sign
    for sign, spellings in {
        "=": r"= == \equiv ≡",
        ":=": r":= =: \coloneq \coloneqq \eqqcolon \triangleq \doteq",
        "!=": r"\ne \neq \not= != ≠",
        "<": r"< \lt",
        ">": r"> \gt",
        "<=": r"<= \le \leq \leqslant \leqq ≤",
        ">=": r">= \ge \geq \geqslant \geqq ≥",
        "≈": r"\approx \simeq \cong \approxeq ≈",
        "∼": r"\sim ∼",
        "∝": r"\propto ∝",
        "→": r"\to \rightarrow \longrightarrow \xrightarrow \leftarrow \gets \mapsto \in \notin "
        r"\ll \gg \perp \subset \subseteq → ∈",
    }.items()
    for typed in spellings.split()
}
_SPELLINGS: dict[Kind, str] = {
    "implies": r"\Rightarrow \Longrightarrow \implies \iff \Leftrightarrow "
    r"\Longleftrightarrow \leftrightarrow \therefore ⇒ ⇔ ⟹ ∴",
    "because": r"\Leftarrow \Longleftarrow \impliedby \because ⇐ ∵",
    "operator": r"+ - − / * \cdot \times \pm \mp \div",
    "row": r"\cr \newline",
    "tab": "&",
    "gap": r"\quad \qquad \enspace \hfill \vdots",
    "comma": ", ;",
    "colon": r": \colon",
    "words": r"\forall",
}
_KINDS = {typed: kind for kind, spellings in _SPELLINGS.items() for typed in spellings.split()}
_TEXT = {r"\text", r"\mbox", r"\textrm", r"\textit", r"\textbf", r"\textnormal", r"\hbox"}
_TEXT |= {r"\mathrm", r"\intertext", r"\shortintertext", r"\emph", r"\textsf"}
_STACKS = (r"\overset", r"\stackrel", r"\underset")
_CONNECTIVES = re.compile(
    r"(?:where|with|and|or|so|thus|hence|then|therefore|since|because|recall|note|let|if|when"
    r"|for|all|as|by|using|from|that|but|also|here|which|gives|otherwise|under|versus|vs|i\.e|s\.t"
    r"|solution|we|is|the|to|of|now|similarly|substituting|set|setting)\b",
    re.IGNORECASE,
)
# A short word with a space on each side is "and" in another language.
_PADDED = re.compile(r"\{ +(?!se|sd|var|co[vr]|log|ln|exp)[a-z]{1,3} +\}")
_TOKEN = re.compile(
    r"""(?P<row>\\\\\*?(?:\s*\[[-\d.]+\s*[a-z]{2}\])?)
      | (?P<gap>\\hspace\*?\s*\{[^{}]*\}|(?:(?:~|\\[;: ])\s*){2,})
      | (?P<space>\s+|~|\\[,;:!\s])
      | \\(?:begin|end)\s*\{[a-zA-Z*]+\} | \\not\s*= | \\[a-zA-Z]+ | \\.
      | [a-zA-Z]+ | \d+(?:[,:]\d+|\\,\d{3})+ | [:<>!=]= | =: | .""",
    re.VERBOSE | re.DOTALL,
)
_OPENERS = ("(", "[", r"\{", r"\lbrace", r"\langle")
_CLOSERS = (")", "]", r"\}", r"\rbrace", r"\rangle")
_NEW_STEP = re.compile(r"&\s*=|=\s*&|\\\\\s*=")
# A bracket that starts with words, as in (by symmetry).
_REMARK = re.compile(
    r"[(\[]\s*(?:[A-Za-z][a-z]{3,}[\s~,]*[a-z)~]|[A-Za-z][a-z]{4,}|(?:by|as|if|add|use)~"
    r"|\\(?:text[a-z]*|mbox)\s*\{\s*(?:[A-Za-z][a-z]+ |[a-z]{5,}\s*\})|\\because)"
)
_LABEL = re.compile(r"\((?:[\d.*\s]|\\ast|\\star)*[a-z]?\)|\([ivx]+\)")


class _Tokens:
    """The tokens of a formula, with the partner that closes each group."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.matches = [match for match in _TOKEN.finditer(source) if match.lastgroup != "space"]
        self.texts = [match[0] for match in self.matches]
        self.partner: dict[int, int] = {}
        opened: list[int] = []
        for place, text in enumerate(self.texts):
            if text in _OPENERS or text == "{" or text.startswith(r"\begin"):
                opened.append(place)
            elif text == "}" or text.startswith(r"\end"):
                while opened and self.texts[opened[-1]] in _OPENERS:
                    opened.pop()
                if opened:
                    self.partner[opened.pop()] = place
            elif text in _CLOSERS and opened and self.texts[opened[-1]] in _OPENERS:
                # A bracket that was left open must not swallow the steps after it.
                if not _NEW_STEP.search(self.between(start := opened.pop(), place)):
                    self.partner[start] = place

    def between(self, first: int, last: int) -> str:
        return self.source[self.matches[first].start() : self.matches[last].end()]

    def last_of(self, place: int) -> int:
        """Where the group or single token at `place` ends."""
        return min(self.partner.get(place, place), len(self.texts) - 1)

    def content(self, place: int) -> str:
        text = self.between(place, self.last_of(place)) if place < len(self.texts) else ""
        return text[1:-1].strip() if text[:1] == "{" else text

    def pieces(self, place: int, stop: int, depth: int = 0) -> Iterator[Piece]:
        previous: Kind = "row"
        while place < stop:
            text = self.texts[place]
            kind, last, meaning = self._piece(place, previous)
            if text == "{" and previous != "math" and last > place and depth < 3:
                inner = list(self.pieces(place + 1, last, depth + 1))
                if any(piece.kind == "sign" for piece in inner):  # a boxed or coloured equation
                    start, end = self.matches[place].start(), self.matches[last].end()
                    yield from (Piece("tab", start, start + 1), *inner, Piece("tab", end - 1, end))
                    place, previous = last + 1, inner[-1].kind
                    continue
            yield Piece(kind, self.matches[place].start(), self.matches[last].end(), meaning)
            place, previous = last + 1, kind

    def _piece(self, place: int, previous: Kind) -> tuple[Kind, int, str]:
        """The kind of the piece that starts here, its last token, and its text."""
        text, last = self.texts[place], self.last_of(place)
        if group := self.matches[place].lastgroup:
            return "row" if group == "row" else "gap", place, ""
        if text in ("_", "^"):
            return "math", self.last_of(place + 1), ""
        if text in _STACKS:
            return self._stack(place)
        if (sign := "".join(text.split())) in SIGNS:
            return "sign", place, SIGNS[sign]
        if text in _TEXT and self.texts[place + 1 : place + 2] == ["{"]:
            kind: Kind = "words" if self._is_prose(place, previous) else "math"
            return kind, self.last_of(place + 1), self.content(place + 1)
        if text in ("(", "[") and last > place and self._is_remark(place, previous):
            return "words", last, self.between(place, last)
        if len(text) > 1 and _CONNECTIVES.fullmatch(text) and text[1:].islower():
            if len(text) > 2 or text in ("if", "or", "so", "vs"):  # "by" may be b times y
                return "words", place, text
        return _KINDS.get(text, "math"), last, "for all" if text == r"\forall" else ""

    def _stack(self, place: int) -> tuple[Kind, int, str]:
        """A sign with a note on it, as in \\overset{def}{=}."""
        below = self.last_of(place + 1) + 1
        note, sign, end = self.content(place + 1), self.content(below), self.last_of(below)
        if sign == "=" and re.search(r"def|set|!|Delta", note):
            return "sign", end, ":="
        if sign == "=" and re.search(r"H_|\?", note):  # it is not claimed outright
            return "sign", end, "≈"
        if sign in SIGNS:
            return "sign", end, SIGNS[sign]
        return _KINDS.get(sign, "math"), end, ""

    def _is_prose(self, place: int, previous: Kind) -> bool:
        """Whether a \\text{…} holds words, and not a name such as SSE."""
        words, last = self.content(place + 1), self.last_of(place + 1)
        if len(re.split(r"[\s~]+", words)) > 1 or not re.match(r"[\w\\]", words, re.ASCII):
            return True
        if words.endswith((":", ",")) or "intertext" in self.texts[place]:
            return True
        if _CONNECTIVES.match(words) and not words.isupper():
            return True
        if previous == "math":
            return bool(_PADDED.fullmatch(self.between(place + 1, last)))
        in_margin = previous in ("gap", "tab") and self._ends_row(last) and len(words) > 2
        return in_margin or (previous == "gap" and self.content(last + 1) in (r"\quad", r"\qquad"))

    def _is_remark(self, place: int, previous: Kind) -> bool:
        """Whether a bracket holds a reason, a condition or a label."""
        last = self.last_of(place)
        group, ends_row = self.between(place, last), self._ends_row(last)
        if previous not in ("math", "operator", "sign"):
            is_label = ends_row and _LABEL.fullmatch(group)
            return bool(_REMARK.match(group) or is_label or "=" in group)
        has_words = re.search(r"~|\\[tm]", group) and r"\times" not in group
        return previous == "math" and ends_row and bool(has_words and _REMARK.match(group))

    def _ends_row(self, last: int) -> bool:
        following = self.matches[last + 1 : last + 2]
        return not following or following[0].lastgroup == "row"


def pieces_of(source: str) -> list[Piece]:
    tokens = _Tokens(source)
    return list(tokens.pieces(0, len(tokens.texts)))
