"""The labels that mark a row as a summary of the data, such as Total and Mean."""

from __future__ import annotations

import re
from enum import Enum, auto
from functools import cache, lru_cache
from string import ascii_letters

import numpy as np

from workings.tables.blocks import Cells


class Kind(Enum):
    TOTAL = auto()
    STATISTIC = auto()  # a mean, or another that is hardly the name of a case
    SCALE = auto()  # the marks available, in a gradebook
    WEAK = auto()  # also a name or an abbreviation, such as Max or SD
    MENTION = auto()  # "North Total" may be a summary, but "Total Recall" is a film


_WORDS = {
    Kind.TOTAL: "totals?|grand totals?|sub-? ?totals?|column totals?|sums?|σ|∑|summen?"
    "|gesamt|gesamtergebnis|gesamtsumme|insgesamt|somme|totale|totaal|合计|合計|итого",
    Kind.STATISTIC: "means?|averages?|avg|x̄|ȳ|mittelwert|durchschnitt|moyenne|média|promedio"
    "|gemiddelde|平均|median|variance|minimum|maximum|skewness|kurtosis|correlation"
    r"|st(?:d|andard)?\.? ?dev(?:iation)?|st(?:d|andard)?\.? ?err(?:or)?",
    Kind.SCALE: "points possible|max points|max marks|max score|out of",
    Kind.WEAK: r"min|max|n|m|count|sd|s\.d|std|var|range|se|sem|cv|mode|iqr|q1|q3|25%|50%|75%"
    "|slope|intercept|r|r2|r²",
}
_AFTER = r"\.?(?: ?[xy]| values?| of .*| ?\(.*\))?(?: ?[:=].*)?"  # as in "Σx = 12" or "Mean (kg)"
_PATTERNS = {kind: re.compile(f"(?:{words}){_AFTER}") for kind, words in _WORDS.items()}
_HINTS = "all|overall|ergebnis|media|suma|soma"  # these are ordinary words too
_MENTION = re.compile(rf"\b(?:{_WORDS[Kind.TOTAL]}|{_WORDS[Kind.STATISTIC]}|{_HINTS})\b")
_TOTAL = re.compile(rf"\b(?:{_WORDS[Kind.TOTAL]}|ergebnis|suma|soma)\b")
_OPENINGS = "|".join([*_WORDS.values(), _HINTS])
_CLOSINGS = ["total", "totals", "mean", "average", "ergebnis"]  # as in a spreadsheet's subtotals
_ANY_OPENING = re.compile(rf"\n[\s*_]*+(?:{_OPENINGS})(?![a-wz])")


@lru_cache(maxsize=1024)
def summary_kind(cell: str) -> Kind | None:
    text = cell.strip().strip("*_").casefold()
    kinds = (kind for kind, pattern in _PATTERNS.items() if pattern.fullmatch(text))
    return next(kinds, Kind.MENTION if _MENTION.search(text) else None)


def summary_word(cell: str) -> bool:
    """Whether the whole cell is such a label."""
    return summary_kind(cell) not in (None, Kind.MENTION)


def mentions_total(cell: str) -> bool:
    return _TOTAL.search(cell.casefold()) is not None


def summary_words(cells: Cells) -> dict[int, str]:
    """The cells that start or end with such a word, and have a `summary_kind`, by position.

    Most of a million cells are ruled out by two bytes at each end, and the rest by one search.
    """
    first, second = cells.letters(2)
    last_but_one, last = cells.text[cells.ends - 2], cells.text[cells.ends - 1]
    possible = _opening_pairs()[first, second] | _closing_pairs()[last_but_one, last]
    candidates = np.flatnonzero(possible & (cells.lengths > 0))
    texts = cells.take(candidates).strings()
    lines = "\n".join(["", *texts, ""]).casefold()
    if not _ANY_OPENING.search(lines) and not any(f"{w}\n" in lines for w in _CLOSINGS):
        return {}
    found = {text: text.strip() for text in set(texts) if summary_kind(text)}
    pairs = zip(candidates.tolist(), texts, strict=True)
    return {at: found[text] for at, text in pairs if text in found}


def _pairs(words: list[str]) -> np.ndarray:
    """A table by first and second byte, true for the start of these words in either case."""
    table = np.zeros((256, 256), bool)
    for word in words:
        for first in word[0], word[0].upper():
            for second in word[1], word[1].upper():
                table[tuple(f"{first}{second}".encode()[:2])] = True
    return table


@cache
def _opening_pairs() -> np.ndarray:
    words = _OPENINGS.split("|")
    followers = [chr(byte) for byte in range(128) if chr(byte) not in ascii_letters] + ["x", "y"]
    starts = [word for word in words if len(word) > 1]
    starts += [word + follower for word in words if len(word) == 1 for follower in followers]
    table = _pairs(starts)
    table[list(b" \t*_")] = True  # these may stand before the word
    return table


@cache
def _closing_pairs() -> np.ndarray:
    return _pairs([word[-2:] for word in _CLOSINGS])
