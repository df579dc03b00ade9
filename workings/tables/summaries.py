"""Which rows of a table are totals, means and other summaries, by their labels and values."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from derivations.errors import WorkingsError
from numeric.columns import BATCH, Column
from numeric.reals import fraction
from numeric.sums import sum_of_products
from workings.tables.number_columns import Place
from workings.tables.summary_words import Kind, mentions_total, summary_kind

FLOAT_ERROR = Fraction(1, 10**12)  # relative, in a total or a mean that a spreadsheet computed
TELLING_DIGITS = 5  # so many digits of a row do not match a total by chance
WEAK_PAIRS = [{"min", "max"}, {"m", "sd"}, {"slope", "intercept"}]  # each vouches for the other


class Label(NamedTuple):
    text: str
    kind: Kind

    @property
    def is_ordinary(self) -> bool:
        """Whether cases often have this label too."""
        return self.kind in (Kind.WEAK, Kind.MENTION) and not mentions_total(self.text)


def last_positions(rows: np.ndarray, count: int) -> list[int]:
    """Where the last `count` true values are, in rising order."""
    found: list[int] = []
    for start in reversed(range(0, len(rows), BATCH)):
        found[:0] = (start + np.flatnonzero(rows[start : start + BATCH])[-count:]).tolist()
        if len(found) >= count:
            break
    return found[-count:]


def _last_place(value: Fraction) -> Fraction:
    """One unit of a decimal's last digit, but no finer than a spreadsheet computes."""
    unit = Fraction(1)
    while value % unit and unit > abs(value) * FLOAT_ERROR:
        unit /= 10
    return unit


def _digits(value: Fraction) -> int:
    """How many significant digits a decimal has, up to about 13."""
    return len(str(min(round(abs(value) / _last_place(value)), 10**13 - 1)).rstrip("0"))


class _Tally:
    """The total and the count of a column's `chosen` rows from `start`, as far as asked so far."""

    def __init__(self, column: Column, chosen: np.ndarray, start: int) -> None:
        self.column, self.chosen, self.reached = column, chosen, start
        self.total, self.count = Fraction(0), 0

    def advance(self, stop: int) -> None:
        start, missing = self.reached, self.column.missing
        if stop > start:
            weights = Column(self.chosen[start:stop].view(np.int8))
            self.total += fraction(sum_of_products(self.column.part(start, stop), weights))
            gaps = missing[missing.searchsorted(start) : missing.searchsorted(stop)]
            self.count += int(np.count_nonzero(weights.mantissas) - self.chosen[gaps].sum())
            self.reached = stop

    def is_total(self, value: Fraction) -> bool:
        return bool(value) and abs(self.total - value) <= abs(value) * FLOAT_ERROR

    def is_mean(self, value: Fraction) -> bool:
        """To the digits shown."""
        return self.count > 1 and abs(self.total / self.count - value) <= _last_place(value) / 2


class _Match(NamedTuple):
    """How the values of a row compare with the rows that it may summarize."""

    total: bool = False  # in every column that has a value
    mean: bool = False
    size: bool = False  # whether the values count the rows
    total_digits: int = 0  # the significant digits of those values that are totals
    digits: int = 0  # and of all the values
    fractional: bool = False  # whether a value is not whole
    rows: int = 0  # how many it was compared with

    def convinces(self, label: str, under_table: bool) -> bool:
        """Whether the values show a summary, where the label only hints at one."""
        if mentions_total(label):
            # Beside a total there may be a weighted mean, which cannot be checked.
            return self.total or self.total_digits >= TELLING_DIGITS - 1
        if self.rows > 1 and self.total_digits >= TELLING_DIGITS - 1:
            return True
        # Among evenly spaced data, the middle row is the mean of the others.
        return self.mean and (under_table or (self.fractional and self.digits >= TELLING_DIGITS))


class _Group:
    """The rows from `start` on, in both columns."""

    def __init__(self, columns: Sequence[Column], chosen: np.ndarray, start: int = 0) -> None:
        self.tallies = [_Tally(column, chosen, start) for column in columns]

    def match(self, at: int, stop: int) -> _Match:
        """Compare a row with the rows before `stop`, which may only rise from call to call."""
        pairs = [(t, value) for t in self.tallies if (value := t.column[at]) is not None]
        for tally, _ in pairs:
            tally.advance(stop)
        if not pairs:
            return _Match()
        return _Match(
            total=all(tally.is_total(value) for tally, value in pairs),
            mean=all(tally.is_mean(value) for tally, value in pairs),
            size=all(tally.count == value for tally, value in pairs),
            total_digits=sum(_digits(value) for tally, value in pairs if tally.is_total(value)),
            digits=sum(_digits(value) for _, value in pairs),
            fractional=any(value.denominator > 1 for _, value in pairs),
            rows=max(tally.count for tally, _ in pairs),
        )


class _Labelled:
    """Goes down the rows that are labelled like summaries, and collects those that are."""

    def __init__(self, columns: Sequence[Column], data: np.ndarray, labels: Mapping[int, Label]):
        self.columns, self.data, self.labels = columns, data, labels
        self.cases = data.copy()
        self.cases[list(labels)] = False
        self.last_case = max(last_positions(self.cases, 1), default=-1)
        weak = [at for at, label in labels.items() if label.kind == Kind.WEAK]
        self.cases[[at for at in weak if at < self.last_case]] = True
        self.foot = {labels[at].text.casefold().strip(".:") for at in weak if at > self.last_case}
        self.table = _Group(columns, self.cases)
        self.section = _Group(columns, self.cases)  # the rows since the last summary
        self.found: list[int] = []

    def add(self, at: int) -> None:
        self.found.append(at)
        self.section = _Group(self.columns, self.cases, at + 1)

    def is_summary(self, at: int, label: Label) -> bool:
        under = at > self.last_case
        if label.kind == Kind.WEAK:
            if under:
                return self._follows_another(at) or self._is_vouched_for(at, label.text)
            # After a subtotal comes a new group, which may well be called SE.
            return self._follows_another(at, but_not=Kind.TOTAL)
        if label.kind == Kind.MENTION:
            convincing = any(match.convinces(label.text, under) for match in self._matches(at))
            return convincing or (under and self._follows_another(at, but_not=Kind.MENTION))
        if label.kind == Kind.SCALE or under or self._follows_another(at):
            return True
        may_be_total = label.kind == Kind.TOTAL
        return any(match.mean or (may_be_total and match.total) for match in self._matches(at))

    def _follows_another(self, at: int, but_not: Kind | None = None) -> bool:
        """Whether there is a summary just above, with at most two blank rows between."""
        if not self.found or self.labels[previous := self.found[-1]].kind == but_not:
            return False
        return at - previous <= 3 and not self.data[previous + 1 : at].any()

    def _is_vouched_for(self, at: int, word: str) -> bool:
        """Whether a weak word under the table has a partner, or the right value."""
        if any(pair <= self.foot for pair in WEAK_PAIRS):
            return True
        return word.casefold() == "count" and self.table.match(at, len(self.data)).size

    def _matches(self, at: int) -> Iterator[_Match]:
        yield self.section.match(at, at)
        yield self.table.match(at, len(self.data))


def labelled_summaries(
    columns: Sequence[Column], data: np.ndarray, labels: Mapping[int, Label], place: Place
) -> list[int]:
    """Which of these positions are summaries. `data` is false for blank rows and footnotes."""
    if not labels:
        return []
    rows = _Labelled(columns, data, labels)
    # Such as M on one row after another. A rating of "Average" joins them when it is first seen.
    categories = {
        label.text
        for at, label in labels.items()
        if label.kind == Kind.WEAK and labels.get(at + 1) == label
    }
    for at, label in sorted(labels.items()):
        if label.text in categories:
            continue
        if rows.is_summary(at, label):
            rows.add(at)
        elif label.kind == Kind.TOTAL or (
            label.kind == Kind.STATISTIC and label.text.casefold().startswith("mean")
        ):
            raise WorkingsError(
                f"{place(at)}: “{label.text}” stands among the data, and does not "
                "summarize the rows above it. Delete the row, or rename it if it is a case."
            )
        elif label.kind != Kind.WEAK:
            categories.add(label.text)
    return rows.found


class Ending:
    """The last rows of a table, which their values alone may show to be summaries."""

    def __init__(self, columns: Sequence[Column], data: np.ndarray, names: Sequence[str] | None):
        self.columns, self.data, self.names = columns, data, names
        self.above = _Group(columns, data)

    def summaries(self, place: Place) -> list[int]:
        """The last row or two, if they are the total or the mean of three or more others."""
        ends = last_positions(self.data, 5)
        if len(ends) == 5 and self._are_total_and_mean(*ends[-2:]):
            return ends[-2:]
        if len(ends) >= 4 and self._is_summary(ends[-1], place):
            return ends[-1:]
        return []

    def _are_total_and_mean(self, upper: int, lower: int) -> bool:
        first, second = self._match(upper, upper), self._match(lower, upper)
        return (first.total and second.mean) or (first.mean and second.total)

    def _is_summary(self, at: int, place: Place) -> bool:
        match = self._match(at, at)
        if self._is_apart(at):
            return match.total or match.mean
        if any(at in column.missing for column in self.columns):
            return False
        if match.total and self.names is not None:
            return True
        if match.total or (match.mean and self._has_more_decimals(at)):
            what, name = ("sum", "Total") if match.total else ("mean", "Mean")
            raise WorkingsError(
                f"{place(at)} is the {what} of the rows above it. "
                f"Label it {name} or delete it; if it is a case, move it up."
            )
        return False

    def _is_apart(self, at: int) -> bool:
        """Whether a row comes after a gap, or its name is empty or mentions a summary."""
        if not self.data[at - 1]:
            return True
        if self.names is None:
            return False
        return not self.names[at] or summary_kind(self.names[at]) == Kind.MENTION

    def _match(self, at: int, stop: int) -> _Match:
        """A few digits may agree by chance, so then a row with a name of its own is a case."""
        match = self.above.match(at, stop)
        named = self.names is not None and not self._is_apart(stop)
        return _Match() if named and match.digits < TELLING_DIGITS else match

    def _has_more_decimals(self, at: int) -> bool:
        """Whether a row is written more finely than those just above it, in both columns."""
        above = last_positions(self.data[:at], 20)
        return all(
            _last_place(column.number(at)) < min(_last_place(column.number(row)) for row in above)
            for column in self.columns
        )
