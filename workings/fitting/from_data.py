"""`fit`: from sequences, series, tables or files to a fitted line."""

from __future__ import annotations

import os
from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from derivations.errors import WorkingsError
from numeric import regression
from numeric.columns import NO_ROWS
from numeric.data import Data
from numeric.inputs import as_column
from numeric.one_pass import read_and_sum
from numeric.remaining import pick
from workings.fitting import notes
from workings.fitting.line import Fit

if TYPE_CHECKING:
    from workings.tables import Columns


def fit(
    x: Any = None,
    y: Any = None,
    *,
    data: Any = None,
    intercept: bool = True,
    x_name: str | None = None,
    y_name: str | None = None,
) -> Fit:
    """Fit y = b₀ + b₁x by least squares, exactly; without `intercept`, through the origin.

    x and y are sequences, arrays or series, or else name columns of `data`, which is a file's
    path, a DataFrame or a dict. Rows with a missing value are dropped and named in the notes.

    >>> line = fit([1, 2, 3, 4], [1, 3, 2, 5])
    >>> line.slope, line.exact.slope
    (1.1, 11/10)
    """
    if isinstance(data, str | os.PathLike):
        from workings.tables import read_columns

        source = _from_columns(read_columns(os.fspath(data), x, y), x_name, y_name)
    elif data is not None:
        pair = _column_of(data, x), _column_of(data, y)
        source = _from_sequences(*pair, x_name or str(x), y_name or str(y))
    elif y is None and hasattr(x, "cases"):  # `Columns`, whose module is slow to import
        source = _from_columns(x, x_name, y_name)
    else:
        source = _from_sequences(x, y, x_name or _name(x, "x"), y_name or _name(y, "y"))
    return _fit_complete_rows(source, bool(intercept))


class _Source(NamedTuple):
    cases: Data
    x_name: str
    y_name: str
    notes: Sequence[str] = ()
    has_row_numbers: bool = False  # of its own, as a file does


def _from_columns(columns: Columns, x_name: str | None, y_name: str | None) -> _Source:
    names = x_name or columns.x_name, y_name or columns.y_name
    return _Source(columns.cases, *names, columns.notes, has_row_numbers=True)


def _from_sequences(x: Any, y: Any, x_name: str, y_name: str) -> _Source:
    xs, ys, sums = read_and_sum(x, y) or (as_column(x, x_name), as_column(y, y_name), None)
    return _Source(Data(xs, ys, range(1, len(xs) + 1), _labels(x, y), sums), x_name, y_name)


def _fit_complete_rows(source: _Source, intercept: bool) -> Fit:
    cases, remarks, dropped = source.cases, list(source.notes), NO_ROWS
    if len(incomplete := cases.incomplete()):
        remarks.append(notes.dropped(cases, incomplete, counted=not source.has_row_numbers))
        dropped = pick(cases.rows, incomplete)
        cases = cases.without(incomplete)
    try:
        values = regression.from_data(cases, intercept, source.x_name)
    except WorkingsError as error:
        raise WorkingsError(" ".join([str(error), *remarks])) from None
    return Fit(values, intercept, source.x_name, source.y_name, cases, remarks, dropped)


def _column_of(table: Any, name: Any) -> Any:
    names = _column_names(table)
    if isinstance(name, Hashable) and name in names:
        return table[name]
    if isinstance(name, str):
        from workings.tables.layout import matching

        if len(found := matching(list(map(str, names)), name)) == 1:
            return table[names[found[0]]]
    problem = f"There is no column called {name!r}" if isinstance(name, str) else "Name x and y"
    raise WorkingsError(f"{problem}. The columns are: {', '.join(map(str, names[:40]))}.")


def _column_names(table: Any) -> list[Any]:
    if isinstance(table, np.ndarray) and table.dtype.names:
        return list(table.dtype.names)
    if hasattr(type(table), "collect"):
        raise WorkingsError("data is a lazy table. Pass data.collect().")
    if hasattr(table, "columns"):
        return list(table.columns)
    if hasattr(table, "keys"):
        return list(table.keys())
    raise WorkingsError(f"data must be a path, a DataFrame or a dict, not {type(table).__name__}.")


def _name(series: Any, default: str) -> str:
    name = None if isinstance(series, os.PathLike) else getattr(series, "name", None)
    return name if isinstance(name, str) and name else default


def _labels(x: Any, y: Any) -> Sequence[str] | None:
    """The index of pandas series, unless it only counts the rows."""
    indexes = [each.index for each in (x, y) if hasattr(each, "iloc")]
    if not indexes:
        return None
    index = indexes[0]
    if not index.equals(indexes[-1]):
        raise WorkingsError(
            "x and y have different indexes, so it is unclear which values belong together. "
            'Pair them by label with x.align(y, join="inner"), or by position with .to_numpy().'
        )
    counts = getattr(index, "start", None) == 0 and index.step == 1
    return None if counts else _Labels(index)


class _Labels(Sequence[str]):
    """An index as text, made only for the rows that are shown."""

    def __init__(self, index: Any) -> None:
        self.labels = index

    def __len__(self) -> int:
        return len(self.labels)

    def __getitem__(self, at: Any) -> Any:
        return _Labels(self.labels[at]) if isinstance(at, slice) else str(self.labels[at])
