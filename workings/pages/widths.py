"""How wide text and LaTeX are set, and where they may break.

Widths are estimates, counted in digits of the body type.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from rich.cells import cell_len

from workings.pages.blocks import Math, Text, inlines, plain

SIGN_WIDTH = 2.6  # with the space on either side
LONGEST_WORD = 30  # characters; a line may break inside a longer one
MOST_TOKENS = 336  # a formula with more is too wide for any page, and may be too deep to measure

_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|\S")
_LONG_WORD = re.compile(rf"\S{{{LONGEST_WORD + 1},}}")
_PART_OF_WORD = re.compile(r"[^_]{1,15}_*|_+")
_FRACTIONS = {r"\frac", r"\dfrac", r"\tfrac"}
_OPENERS = {"{", "(", "[", r"\{", r"\begin", r"\langle", r"\lvert"}
_CLOSERS = {"}", ")", "]", r"\}", r"\end", r"\rangle", r"\rvert"}
_BREAKS = {"+", "-", r"\pm"}
_WIDTHS = {
    **dict.fromkeys((*_BREAKS, "=", "<", ">", r"\le", r"\ge", r"\times", r"\approx"), SIGN_WIDTH),
    **dict.fromkeys((r"\hat", r"\bar", r"\overline", r"\tilde", r"\widehat", r"\left"), 0.0),
    **dict.fromkeys((r"\right", r"\mathrm", r"\text", r"\operatorname", r"\mathbf"), 0.0),
    **dict.fromkeys((".", ",", r"\,", "|"), 0.6),
    **dict.fromkeys((r"\sum", r"\prod", r"\log", r"\exp"), 3.4),
    **dict.fromkeys((r"\sqrt", r"\quad", r"\cdot"), 2.0),
}


@lru_cache(maxsize=4096)
def latex_width(latex: str) -> float:
    """About how wide a formula is set: a fraction is as wide as its wider half."""
    found = _TOKEN.findall(latex)
    if len(found) > MOST_TOKENS:
        return len(found) / 3
    tokens = iter(found)

    def item(token: str) -> float:
        """The width of a token, with the arguments that it takes from `tokens`."""
        if token == "{":
            return group()
        if token in _FRACTIONS:
            return max(item(next(tokens, "")), item(next(tokens, ""))) + 0.5
        if token in ("_", "^"):
            return min(0.75 * item(next(tokens, "")), 5)
        if token.isalpha():
            return 1.7 if token.isupper() else 1.1
        return _WIDTHS.get(token, 1)

    def group() -> float:
        """The width of the tokens up to the next closing brace."""
        total, previous = 0.0, ""
        while (token := next(tokens, "}")) != "}":
            if previous in (r"\sum", r"\prod") and token in ("_", "^"):
                item(token)  # limits sit above and below
            else:
                total, previous = total + item(token), token
        return total

    return group()


def text_width(text: Text) -> float:
    return sum(
        latex_width(piece.latex) if isinstance(piece, Math) else cell_len(plain(piece))
        for piece in inlines(text)
    )


def terms(latex: str) -> Iterator[str]:
    """A formula cut before each plus and minus that no bracket encloses."""
    depth = start = 0
    previous = ""
    for match in _TOKEN.finditer(latex):
        token = match.group()
        if token == r"\left" or (token in _OPENERS and previous != r"\left"):
            depth += 1
        elif token == r"\right" or (token in _CLOSERS and previous != r"\right"):
            depth -= 1
        elif token in _BREAKS and depth == 0 and previous not in ("", "^", "_", "=", *_BREAKS):
            yield latex[start : match.start()]
            start = match.start()
        previous = token
    yield latex[start:]


def cut_in_long_words(text: str) -> list[str]:
    """The text, cut inside each word that may not fit on a line: after _, or else where it must."""
    cuts = [
        part.end()
        for word in _LONG_WORD.finditer(text)
        for part in _PART_OF_WORD.finditer(text, *word.span())
        if part.end() < word.end()
    ]
    return [text[start:end] for start, end in pairwise([0, *cuts, len(text)])]
