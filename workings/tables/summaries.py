"""Rows in a table that are not data: totals, means and footnotes."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from string import ascii_lowercase

import numpy as np

from derivations.errors import WorkingsError
from numeric.columns import BATCH, Column
from numeric.reals import fraction
from numeric.sums import sum_of_products
from workings.tables.blocks import Cells

LONGEST_FOOT = 100  # rows of summaries and footnotes under a table
SPREADSHEET_ERROR = Fraction(1, 10**12)  # relative, in a total or a mean that floats have computed

_TOTALS = (
    "totals?|grand totals?|sub-? ?totals?|column totals?|sums?|σ|∑"
    "|summen?|gesamt|insgesamt|somme|suma|soma|totale|totaal"
)
_MEANS = (
    r"means?|averages?|avg|mittelwert|durchschnitt|moyenne|media|média|promedio|gemiddelde"
    r"|median|variance|minimum|maximum|st(?:d|andard)?\.? ?dev(?:iation)?"
)
# These are also names and abbreviations, so they count only in the company of another summary.
_WEAK = r"min|max|n|count|sd|s\.d|std|var|range|se"
_WORDS = f"{_TOTALS}|{_MEANS}|{_WEAK}"
_AFTER = r"\.?(?: ?[xy]| values?| of .*| ?\(.*\))?(?: ?[:=].*)?"
_SUMMARY = re.compile(rf"(?:(?P<total>{_TOTALS})|{_MEANS}|(?P<weak>{_WEAK})){_AFTER}")
_ANY_SUMMARY = re.compile(rf"\n[\s*_]*+(?:{_WORDS})(?![a-wz])")
_MENTION = re.compile(rf"\b({_TOTALS}|{_MEANS}|all|overall)\b")
FOOTNOTE = re.compile(r"(sources?|notes?|quelle)\b|[*†#]|n ?=", re.IGNORECASE)


def summary_word(cell: str) -> re.Match[str] | None:
    """A match if the cell is a label such as Total; its `lastgroup` is "total", "weak" or None."""
    return _SUMMARY.fullmatch(cell.strip().strip("*_").casefold())


@lru_cache(maxsize=1)
def _openings() -> np.ndarray:
    """For each pair of bytes, whether a summary's label may start with it."""
    table = np.zeros((256, 256), bool)
    for word in [*_WORDS.split("|"), "nx", "ny"]:
        first, second = f"{word} ".encode()[:2]
        table[first, second] = True
        if len(word) == 1 or chr(second) not in ascii_lowercase:
            table[first, [at for at in range(256) if chr(at) not in ascii_lowercase]] = True
    table[:, ord("A") : ord("Z") + 1] = table[:, ord("a") : ord("z") + 1]
    table[ord("A") : ord("Z") + 1] = table[ord("a") : ord("z") + 1]
    table[list(b" \t*_"), :] = table[128:, :] = True
    return table


def summary_words(cells: Cells) -> dict[int, str]:
    """The cells that are labels such as Total, by position."""
    first, second = cells.letters(2)
    candidates = np.flatnonzero(_openings()[first, second] & (cells.lengths > 0))
    texts = cells.take(candidates).strings()
    if not _ANY_SUMMARY.search("\n".join(["", *texts]).casefold()):
        return {}
    kinds = {text: match.lastgroup for text in set(texts) if (match := summary_word(text))}
    found = [pair for pair in zip(candidates.tolist(), texts, strict=True) if pair[1] in kinds]
    if set(kinds.values()) == {"weak"}:  # as in a column of Y and N; none has company but at an end
        del found[LONGEST_FOOT:-LONGEST_FOOT]
    return {at: text.strip() for at, text in found}


def last_positions(rows: np.ndarray, count: int) -> list[int]:
    """Where the last `count` true values are, in rising order."""
    found: list[int] = []
    for start in reversed(range(0, len(rows), BATCH)):
        found[:0] = (start + np.flatnonzero(rows[start : start + BATCH])[-count:]).tolist()
        if len(found) >= count:
            break
    return found[-count:]


class _Run:
    """The `chosen` rows from `start` to `stop` of one column. They are added up only if asked."""

    def __init__(self, column: Column, chosen: np.ndarray, start: int, stop: int) -> None:
        self.column, self.chosen, self.start, self.stop = column, chosen[start:stop], start, stop

    @cached_property
    def total(self) -> Fraction:
        part = self.column.part(self.start, self.stop)
        return fraction(sum_of_products(part, Column(self.chosen.view(np.int8))))

    @cached_property
    def mean(self) -> Fraction:
        low, high = self.column.missing.searchsorted([self.start, self.stop])
        gaps = self.chosen[self.column.missing[low:high] - self.start]
        return self.total / max(int(self.chosen.sum() - gaps.sum()), 1)

    def summarized_by(self, value: Fraction) -> set[str]:
        """Whether a value is the "total" or the "mean", to the digits shown."""
        is_total = value and abs(self.total - value) <= abs(value) * SPREADSHEET_ERROR
        is_mean = abs(self.mean - value) <= _last_place(value) / 2
        return {kind for kind, fits in (("total", is_total), ("mean", is_mean)) if fits}


class Summaries:
    """Finds the summary rows of two columns by their labels and by their values."""

    def __init__(self, columns: Sequence[Column], data: np.ndarray, place: Callable[[int], str]):
        self.columns, self.data, self.place = columns, data, place

    def labelled(self, words: Mapping[int, str]) -> list[int]:
        """Which of these positions, each labelled like a summary, are summaries."""
        matches = {word: summary_word(word) for word in set(words.values())}
        kinds = {word: match.lastgroup for word, match in matches.items() if match}
        others = self.data.copy()
        others[list(words)] = False
        (last,) = last_positions(others, 1) or [-1]
        extremes = {"min", "max"} <= {words[at][:3].casefold() for at in words if at > last}
        everything = self._runs(others, 0, len(others))
        found: list[int] = []
        categories: set[str] = set()  # such as a rating of "Average"
        start = 0  # of the rows since the last summary
        for at, word in sorted(words.items()):
            if word in categories:
                continue
            follows = bool(found) and at - start < 3 and not self.data[start:at].any()
            if kinds[word] == "weak":
                is_summary = follows or (at > last and extremes)
            else:
                is_summary = at > last or follows
                is_summary = is_summary or bool(self._kind(at, self._runs(others, start, at)))
                is_summary = is_summary or bool(self._kind(at, everything))
            if is_summary:
                found.append(at)
                start = at + 1
            elif kinds[word] == "total" or word.casefold().startswith("mean"):
                raise WorkingsError(
                    f"{self.place(at)}: “{word}” stands among the data, and does not "
                    "summarize the rows above it. Delete the row, or rename it if it is a case."
                )
            elif kinds[word] != "weak":
                categories.add(word)
        return found

    def unlabelled(self, labels: Sequence[str] | None) -> list[int]:
        """The last rows, if their values are the total or the mean of three or more others."""
        ends = last_positions(self.data, 5)
        for count in (2, 1):
            rest, last = ends[:-count], ends[-count:]
            if len(rest) < 3:
                continue
            label = labels[last[0]].casefold() if labels else None
            apart = last[0] > rest[-1] + 1 or label == "" or _MENTION.search(label or "")
            if label and not apart:
                continue
            above = self._runs(self.data, 0, last[0])
            kinds = [self._kind(at, above) for at in last]
            if kinds in (["total", "mean"], ["mean", "total"]):
                return last
            if kinds in (["total"], ["mean"]) and apart:
                return last
            if kinds == ["total"] and not any(last[0] in c.missing for c in self.columns):
                raise WorkingsError(
                    f"{self.place(last[0])} is the sum of the rows above it. "
                    "Label it Total or delete it; if it is a case, move it up."
                )
        return []

    def _runs(self, chosen: np.ndarray, start: int, stop: int) -> list[_Run]:
        if np.count_nonzero(chosen[start:stop]) < 2:
            return []
        return [_Run(column, chosen, start, stop) for column in self.columns]

    def _kind(self, at: int, runs: list[_Run]) -> str | None:
        """Whether the row is the "total" or the "mean" of the runs, wherever it has a value."""
        values = [(run, value) for run in runs if (value := run.column[at]) is not None]
        kinds = {"total", "mean"} if values else set()
        for run, value in values:
            kinds = kinds and kinds & run.summarized_by(value)
        return max(kinds, default=None)


def _last_place(value: Fraction) -> Fraction:
    """One unit of a decimal's last digit, but no finer than a spreadsheet computes."""
    unit = Fraction(1)
    while value % unit and unit > abs(value) * SPREADSHEET_ERROR:
        unit /= 10
    return unit
