"""Python's sequences, arrays and series as exact columns."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import replace
from datetime import date, time, timedelta
from decimal import Decimal
from fractions import Fraction
from numbers import Rational
from types import NoneType
from typing import Any

import numpy as np

from derivations.errors import WorkingsError
from numeric.columns import INT64_DIGITS, Column
from numeric.floats import read_floats

# Exact arithmetic on 1e999999999 would take all the memory there is.
LARGEST_EXPONENT = 10_000
DOUBLE = np.dtype(float)
_TIMES = date | time | timedelta | np.datetime64 | np.timedelta64


def as_column(values: Any, name: str = "the column") -> Column:
    """The exact numbers that `values` means. None, nan, NA and masked cells are missing."""
    if isinstance(values, Column):
        return values
    if isinstance(values, str | bytes | Mapping | set | frozenset) or not np.iterable(values):
        raise WorkingsError(
            f"{name} must be a sequence of numbers, not {type(values).__name__}. "
            "To name the columns of a file or a table, also pass data=."
        )
    if isinstance(values, np.ma.MaskedArray):
        gaps = np.flatnonzero(np.ma.getmaskarray(values))
        column = as_column(values.filled(0), name)
        return replace(column, missing=np.union1d(column.missing, gaps))
    dtype = getattr(values, "dtype", None)
    series_type = "" if isinstance(dtype, np.dtype) else str(dtype).lower()
    if not hasattr(values, "__array__") or "int128" in series_type:
        return _from_cells(list(values), name)
    array = _one_dimension(np.asarray(values), name)
    if array.dtype.kind == "f" and "int" in series_type:
        # A series of whole numbers with gaps turns itself into floats, and loses digits past 2⁵³.
        return _from_cells(list(values), name)
    return _from_array(array, name)


def _from_array(array: np.ndarray, name: str) -> Column:
    if array.dtype.kind in "Mm":
        raise _holds_dates(name)
    if array.dtype.kind == "f":
        return read_floats(array, name)
    if array.dtype.kind in "biu" and (array.dtype != np.uint64 or array.max(initial=0) < 2**63):
        return Column(array.astype(np.int64))
    return _from_cells(array.tolist(), name)


def _holds_dates(name: str) -> WorkingsError:
    return WorkingsError(
        f"{name} holds dates or times. Convert them to numbers in the unit that you want, "
        "as in (dates - dates.min()) / numpy.timedelta64(1, 'D') for days."
    )


def as_number(value: Any, name: str) -> Fraction:
    """One exact number. Text such as "0.1" or "1/3" is read as typed."""
    if isinstance(value, np.ndarray):
        value = value[()]
    if isinstance(value, str):
        text = value.replace("−", "-")
        try:
            value = Fraction(*map(int, text.split("/", 1))) if "/" in text else Decimal(text)
        except (ArithmeticError, ValueError):
            raise WorkingsError(f"{name} must be a number, not {value!r}.") from None
    try:
        found = _from_cells([value], name)[0]
    except WorkingsError:
        found = None
    if found is None:
        raise WorkingsError(
            f"{name} must be one finite number with an exponent within ±{LARGEST_EXPONENT}, "
            f"not {value}."
        )
    return found


def _one_dimension(array: np.ndarray, name: str) -> np.ndarray:
    if array.ndim == 2 and array.shape[1] == 1:
        return array[:, 0]
    if array.ndim != 1:
        raise WorkingsError(f"{name} has the shape {array.shape}. Pass a single column.")
    return array


def _from_cells(cells: list[Any], name: str) -> Column:
    kinds = set(map(type, cells))
    if kinds <= {float, np.float64, NoneType}:
        return read_floats(np.array(cells, np.float64), name)
    if kinds == {int} and min(cells) >= -(2**63) and max(cells) < 2**63:
        return Column(np.array(cells, np.int64))
    if kinds <= {int, float, NoneType} and (column := _as_doubles(cells, name)) is not None:
        return column
    numbers = [None if _is_float(cell) else _exact(cell, name, at) for at, cell in enumerate(cells)]
    # Floats stand for decimals or for binary values together, so each type is read as a column.
    for dtype in {np.result_type(kind) for kind in kinds if issubclass(kind, np.floating)} | {
        DOUBLE
    }:
        rows = [at for at, c in enumerate(cells) if _is_float(c) and np.result_type(c) == dtype]
        floats = np.full(len(cells), np.nan, dtype)
        floats[rows] = [cells[at] for at in rows]
        column = read_floats(floats, name)
        for at in rows:
            numbers[at] = None if math.isnan(cells[at]) else column.number(at)
    return _from_fractions(numbers)


def _as_doubles(cells: list[Any], name: str) -> Column | None:
    """Integers and floats as one array, unless that would change what either means."""
    if any(abs(cell) >= 2**53 for cell in cells if type(cell) is int):
        return None
    column = read_floats(np.array(cells, np.float64), name)
    if not column.binary:
        return column
    # Long integers may have kept the floats from being short decimals.
    floats = np.array([cell for cell in cells if type(cell) is float])
    return column if read_floats(floats, name).binary else None


def _is_float(cell: Any) -> bool:
    return isinstance(cell, float | np.floating)


def _exact(cell: Any, name: str, position: int) -> Fraction | None:
    if isinstance(cell, _TIMES) or type(cell).__name__ == "Period":
        raise _holds_dates(name)  # first, since NumPy counts a duration among the integers
    if isinstance(cell, Rational):
        return Fraction(int(cell.numerator), int(cell.denominator))
    if isinstance(cell, np.bool_):
        return Fraction(int(cell))
    if cell is None or cell is np.ma.masked or type(cell).__name__ == "NAType":
        return None
    if isinstance(cell, Decimal):
        if cell.is_nan():
            return None
        if cell.is_finite() and abs(cell.adjusted()) <= LARGEST_EXPONENT:
            return Fraction(cell)
        problem = "infinite" if cell.is_infinite() else f"{cell}, past 1e±{LARGEST_EXPONENT}"
    else:
        what = "text" if isinstance(cell, str) else type(cell).__name__
        problem = f"the {what} {cell!r:.60}, not an integer, decimal, fraction or float"
    raise WorkingsError(
        f"Row {position + 1} of {name} is {problem}. Correct it, or use None for a missing value."
    )


def _from_fractions(numbers: list[Fraction | None]) -> Column:
    """Decimals of up to 18 digits become mantissas; anything else stays a fraction."""
    mantissas, exponents, rest = [0] * len(numbers), [0] * len(numbers), {}
    places = {bottom: _places(bottom) for bottom in {n.denominator for n in numbers if n}}
    for at, number in enumerate(numbers):
        if not number:
            continue
        count = places[number.denominator]
        whole = number.numerator * 10 ** (count or 0) // number.denominator
        if count is None or abs(whole) >= 2**63:
            rest[at] = number
        else:
            mantissas[at], exponents[at] = whole, -count
    return Column.from_decimals(mantissas, exponents, [number is None for number in numbers], rest)


def _places(denominator: int) -> int | None:
    """How many decimal places a fraction with this denominator has, if 18 or fewer."""
    return next((k for k in range(INT64_DIGITS + 1) if 10**k % denominator == 0), None)
