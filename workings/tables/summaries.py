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
from workings.tables.summary_words import Kind, summary_kind

FLOAT_ERROR = Fraction(1, 10**12)  # relative, in a total or a mean that a spreadsheet computed
TELLING_DIGITS = 5  # so many digits of a row do not match a total by chance
WEAK_PAIRS = [{"min", "max"}, {"m", "sd"}, {"slope", "intercept"}]  # each vouches for the other


class Label(NamedTuple):
    text: str
    kind: Kind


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

    def convinces(self, under_table: bool) -> bool:
        """Whether the values show a summary, where the label only mentions one."""
        # Beside a total there may be a weighted mean, which cannot be checked.
        if self.total or self.total_digits >= TELLING_DIGITS - 1:
            return True
        return self.mean and (under_table or self.digits >= TELLING_DIGITS)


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
            return self._follows_another(at) and self.labels[self.found[-1]].kind != Kind.TOTAL
        if label.kind == Kind.MENTION:
            convincing = any(match.convinces(under) for match in self._matches(at))
            return convincing or (under and self._follows_another(at))
        if label.kind == Kind.SCALE or under or self._follows_another(at):
            return True
        return any(match.total or match.mean for match in self._matches(at))

    def _follows_another(self, at: int) -> bool:
        """With at most two blank rows between them."""
        if not self.found or at - self.found[-1] > 3:
            return False
        return not self.data[self.found[-1] + 1 : at].any()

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


def unlabelled_summaries(
    columns: Sequence[Column], data: np.ndarray, labels: Sequence[str] | None, place: Place
) -> list[int]:
    """The last row or two, if their values are the total or the mean of three or more others."""
    ends = last_positions(data, 5)
    if len(ends) < 4:
        return []
    above = _Group(columns, data)

    def is_apart(at: int) -> bool:
        if labels is not None and (not labels[at] or summary_kind(labels[at]) == Kind.MENTION):
            return True
        return not data[at - 1]

    def match(at: int, first: int) -> _Match:
        """A few digits may agree by chance, so then a row with a name of its own is a case."""
        found = above.match(at, first)
        named = labels is not None and not is_apart(first)
        return _Match() if named and found.digits < TELLING_DIGITS else found

    last = ends[-1]
    if len(ends) == 5:
        upper, lower = match(ends[-2], ends[-2]), match(last, ends[-2])
        if (upper.total and lower.mean) or (upper.mean and lower.total):
            return ends[-2:]
    found = match(last, last)
    if (found.total or found.mean) and is_apart(last):
        return [last]
    if any(last in column.missing for column in columns):
        return []
    if found.total and labels is not None:
        return [last]
    if found.total or (found.mean and _has_more_decimals(columns, data, last)):
        what, name = ("sum", "Total") if found.total else ("mean", "Mean")
        raise WorkingsError(
            f"{place(last)} is the {what} of the rows above it. "
            f"Label it {name} or delete it; if it is a case, move it up."
        )
    return []


def _has_more_decimals(columns: Sequence[Column], data: np.ndarray, at: int) -> bool:
    """Whether a row is written more finely than those just above it, in both columns."""
    above = last_positions(data[:at], 20)
    return all(
        _last_place(column.number(at)) < min(_last_place(column.number(row)) for row in above)
        for column in columns
    )
