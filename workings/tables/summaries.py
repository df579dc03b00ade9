"""Rows in a table that are not data: totals, means and footnotes."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

import numpy as np

from derivations.errors import WorkingsError
from numeric.columns import Column

_TOTALS = (
    "(grand |sub-? ?|column )?totals?|sums?|[σ∑]"
    "|summen?|gesamt|insgesamt|somme|suma|soma|totale|totaal"
)
_MEANS = (
    r"means?|averages?|avg|mittelwert|durchschnitt|moyenne|media|média|promedio|gemiddelde"
    r"|median|variance|minimum|maximum|st(d|andard)?\.? ?dev(iation)?"
)
# These are also names and abbreviations, so they count only in the company of another summary.
_WEAK = r"min|max|n|count|s\.?d|std|var|range|se"
_AFTER = r"\.?(?: ?[xy]| values?| of .*| ?\(.*\))?(?: ?[:=].*)?"
_SUMMARY = re.compile(rf"(?:(?P<total>{_TOTALS})|{_MEANS}|(?P<weak>{_WEAK})){_AFTER}")
_ANY_SUMMARY = re.compile(rf"\n[ *_]*+(?![-\d])(?:{_TOTALS}|{_MEANS}|{_WEAK})")
_MENTION = re.compile(rf"\b({_TOTALS}|{_MEANS}|all|overall)\b")
FOOTNOTE = re.compile(r"(sources?|notes?|quelle)\b|[*†#]|n ?=", re.IGNORECASE)


def summary_word(cell: str) -> re.Match[str] | None:
    return _SUMMARY.fullmatch(cell.strip().strip("*_").casefold())


def summary_words(cells: list[str]) -> dict[int, str]:
    """The cells that are labels such as Total, by position."""
    if not _ANY_SUMMARY.search("\n".join(["", *cells]).casefold()):
        return {}
    return {at: cell.strip() for at, cell in enumerate(cells) if summary_word(cell)}


class Summaries:
    """Finds the summary rows of two columns by their labels and by their values."""

    def __init__(self, columns: Sequence[Column], data: np.ndarray, place: Callable[[int], str]):
        self.columns, self.data, self.place = columns, data, place

    def labelled(self, words: Mapping[int, str]) -> list[int]:
        """Which of these positions, each labelled like a summary, are summaries."""
        kinds = {at: match.lastgroup for at, word in words.items() if (match := summary_word(word))}
        others = self.data.copy()
        others[list(kinds)] = False
        last = int(np.flatnonzero(others).max(initial=-1))
        extremes = {"min", "max"} <= {words[at][:3].casefold() for at in kinds if at > last}
        found: list[int] = []
        categories: set[str] = set()  # such as a rating of "Average"
        start = 0
        for at in sorted(kinds):
            follows = bool(found) and at - start < 3 and not self.data[start:at].any()
            if words[at] in categories:
                continue
            if kinds[at] == "weak":
                summary = follows or (at > last and extremes)
            else:
                run = start + np.flatnonzero(others[start:at])
                summary = at > last or follows or self._aggregate(at, run) is not None
                summary = summary or self._aggregate(at, np.flatnonzero(others)) is not None
            if summary:
                found.append(at)
                start = at + 1
            elif kinds[at] == "total" or words[at].casefold().startswith("mean"):
                raise WorkingsError(
                    f"{self.place(at)}: “{words[at]}” stands among the data, and does not "
                    "summarize the rows above it. Delete the row, or rename it if it is a case."
                )
            elif kinds[at] != "weak":
                categories.add(words[at])
        return found

    def unlabelled(self, rows: np.ndarray, labels: list[str] | None) -> list[int]:
        """The last rows, if their values are the total or the mean of the rest."""
        positions = np.flatnonzero(self.data)
        for count in (2, 1):
            rest, last = positions[:-count], positions[-count:].tolist()
            if len(rest) < 3:
                continue
            label = labels[last[0]].strip().casefold() if labels else None
            apart = (
                rows[last[0]] > rows[rest[-1]] + 1 or label == "" or _MENTION.search(label or "")
            )
            if label and not apart:
                continue
            kinds = [self._aggregate(at, rest) for at in last]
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

    def _aggregate(self, at: int, above: np.ndarray) -> str | None:
        """Whether the row is the "total" or the "mean" of those `above`, to the digits shown."""
        kinds = {"total", "mean"} if len(above) > 1 else set()
        values = [(column, value) for column in self.columns if (value := column[at]) is not None]
        for column, value in values:
            if not kinds:
                break
            present = above[~np.isin(above, column.missing)]
            total, count = _total(column.take(present)), max(len(present), 1)
            if not value or abs(total - value) > abs(value) / 10**12:
                kinds.discard("total")
            if abs(total / count - value) > _last_place(value) / 2:
                kinds.discard("mean")
        return max(kinds) if kinds and values else None


def _total(column: Column) -> Fraction:
    powers = np.broadcast_to(column.exponents, len(column))
    total = sum(column.rest.values(), Fraction(0))
    for power in set(powers.tolist()) if np.ndim(column.exponents) else powers[:1].tolist():
        whole = column.mantissas[powers == power]
        # In two halves, so that int64 cannot overflow.
        halves = (int((whole >> 32).sum()) << 32) + int((whole & (2**32 - 1)).sum())
        total += halves * Fraction(10) ** power
    return total


def _last_place(value: Fraction) -> Fraction:
    """One unit of a decimal's last digit, but no finer than a spreadsheet computes."""
    unit = Fraction(1)
    while value % unit and unit > abs(value) / 10**12:
        unit /= 10
    return unit
