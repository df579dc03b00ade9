"""What a column of floats means: the short decimals that it shows, or else its binary values."""

from __future__ import annotations

import math
from dataclasses import replace
from fractions import Fraction

import numpy as np

from derivations.errors import WorkingsError
from numeric.chunks import CHUNK, scratch
from numeric.columns import Column
from numeric.limbs import magnitude

FEW_ROWS = 8  # up to here, printing each value beats the cost of calling NumPy
EXACT_POWERS = 22  # 10²² is the last power of ten that a double holds exactly
POWERS = [np.float64(10**k) for k in range(EXACT_POWERS + 1)]

# Mantissas stay below this. For float16 and float32 it is less than 15 digits, because longer
# decimals would not all round to different floats.
LIMITS = {2: 2**10, 4: 2**23}
LIMIT = 10**15


def read_floats(values: np.ndarray, name: str) -> Column:
    """The decimals, if all have 15 digits or fewer on a common scale; else the binary values."""
    if values.dtype.itemsize > 8:
        with np.errstate(all="ignore"):
            doubles = values.astype(np.float64)
        if np.array_equal(doubles, values, equal_nan=True):
            values = doubles
    column = _short_decimals(values)
    if column is None:
        column = _binary(values)
    if column is not None:
        return column
    if (infinite := np.flatnonzero(np.isinf(values))).size:
        raise WorkingsError(
            f"Row {infinite[0] + 1} of {name} is infinite. Correct it, or make it nan to drop it."
        )
    gaps = np.isnan(values)
    filled = read_floats(np.where(gaps, values.dtype.type(0), values), name)
    return replace(filled, missing=np.flatnonzero(gaps))


def _binary(values: np.ndarray) -> Column | None:
    """A copy, so that a fit does not change with its caller's array. None unless all are finite."""
    if values.dtype.itemsize > 8:
        if not np.isfinite(values).all():
            return None
        exact = {at: Fraction(*value.as_integer_ratio()) for at, value in enumerate(values)}
        return Column(np.zeros(len(values)), rest=exact)
    copy = np.empty(len(values))
    for start in range(0, len(values), CHUNK):  # each chunk is checked while it is in the cache
        chunk = copy[start : start + CHUNK]
        chunk[:] = values[start : start + CHUNK]
        if np.count_nonzero(np.isfinite(chunk)) < len(chunk):
            return None
    return Column(copy)


def _shown(value: float | np.floating) -> tuple[int, int] | None:
    """The mantissa and exponent of the shortest decimal that rounds to a value, if it is finite."""
    # NumPy's own str depends on its print options.
    text = float.__repr__(value) if isinstance(value, float) else np.format_float_scientific(value)
    if text[-1] in "fn":
        return None
    digits, _, exponent = text.partition("e")
    whole, _, decimals = digits.partition(".")
    kept = (whole + decimals).rstrip("0")
    return (int(kept), int(exponent or 0) + len(whole) - len(kept)) if value else (0, 0)


def decimals_shown(values: np.ndarray) -> tuple[list[int], int] | None:
    """Short mantissas and their common exponent, found by printing each value."""
    limit, decimals = LIMITS.get(values.dtype.itemsize, LIMIT), []
    for value in values.tolist() if values.dtype.itemsize == 8 else values:
        shown = _shown(value)
        if shown is None or abs(shown[0]) >= limit:
            return None
        decimals.append(shown)
    lowest = min([exponent for mantissa, exponent in decimals if mantissa], default=0)
    mantissas = [mantissa and mantissa * 10 ** (power - lowest) for mantissa, power in decimals]
    return (mantissas, lowest) if max(map(abs, mantissas), default=0) < limit else None


def scale(values: np.ndarray, exponent: int, whole: np.ndarray) -> None:
    """Write the whole numbers nearest to values / 10^exponent."""
    if exponent:
        (np.multiply if exponent < 0 else np.divide)(values, POWERS[abs(exponent)], whole)
        np.rint(whole, whole)
    elif values.dtype.kind == "f":
        np.rint(values, whole)
    else:
        whole[:] = values


def misfit(values: np.ndarray, exponent: int, whole: np.ndarray) -> int | None:
    """The first row in which whole × 10^exponent does not round to the value. Uses up `whole`."""
    if exponent:
        (np.divide if exponent < 0 else np.multiply)(whole, POWERS[abs(exponent)], whole)
    differs = whole.astype(values.dtype, copy=False) != values
    return int(first) if differs[first := differs.argmax()] else None


def _short_decimals(values: np.ndarray) -> Column | None:
    """Try a scale, and let the first value that does not fit it name a finer one."""
    if len(values) > FEW_ROWS and values.dtype.itemsize <= 8:
        exponent, row = math.inf, 0 if values[0] else int((values != 0).argmax())
        while True:
            sample = decimals_shown(values[row : row + 1])
            if sample is None or sample[1] >= exponent:  # too long, alone or beside the others
                return None
            if abs(exponent := sample[1]) > EXACT_POWERS:
                break
            found = _mantissas(values, exponent)
            if isinstance(found, np.ndarray):
                return Column(found, exponent)
            row = found
    shown = decimals_shown(values)
    return shown and Column(np.array(shown[0], np.int64), shown[1])


@np.errstate(all="ignore")
def _mantissas(values: np.ndarray, exponent: int) -> np.ndarray | int:
    """values / 10^exponent, or a row in which that is not whole and short."""
    mantissas: np.ndarray = np.empty(len(values), np.int32)
    (spare,) = scratch(1, min(len(values), CHUNK))
    for start in range(0, len(values), CHUNK):
        part = values[start : start + CHUNK]
        scale(part, exponent, whole := spare[: len(part)])
        size = magnitude(whole)
        if not size < LIMITS.get(values.dtype.itemsize, LIMIT):
            return start + int(abs(whole).argmax())
        if size >= 2**31:
            mantissas = mantissas.astype(np.int64, copy=False)
        mantissas[start : start + CHUNK] = whole
        if (row := misfit(part, exponent, whole)) is not None:
            return start + row
    return mantissas
