"""What a column of floats means: the short decimals that it shows, or else its binary values."""

from __future__ import annotations

from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import numpy as np

from derivations.errors import WorkingsError
from numeric.columns import Column

BLOCK = 32_768  # rows that stay in the cache between the steps of one test
EXACT_POWERS = 22  # 10²² is the last power of ten that a double holds exactly


def read_floats(values: np.ndarray, name: str) -> Column:
    """The decimals, if all have 15 digits or fewer on a common scale; else the binary values."""
    if values.dtype.itemsize > 8:
        with np.errstate(over="ignore"):
            doubles = values.astype(np.float64)
        if np.array_equal(doubles, values, equal_nan=True):
            values = doubles
    with np.errstate(all="ignore"):
        column = _short_decimals(values)
        if column is not None:
            return column
    finite = np.isfinite(values)
    if finite.all():
        return _binary(values)
    if (infinite := np.flatnonzero(np.isinf(values))).size:
        raise WorkingsError(
            f"Row {infinite[0] + 1} of {name} is infinite. Correct it, or use nan for a missing value."
        )
    filled = read_floats(np.where(finite, values, values.dtype.type(0)), name)
    return replace(filled, missing=np.flatnonzero(~finite))


def _binary(values: np.ndarray) -> Column:
    if values.dtype.itemsize <= 8:
        return Column(values.astype(np.float64))
    rest = {at: Fraction(*value.as_integer_ratio()) for at, value in enumerate(values)}
    return Column(np.zeros(len(values)), rest=rest)


def _shown(value: np.floating) -> tuple[int, int]:
    """The mantissa and exponent of the shortest decimal that rounds to this finite value."""
    digits, exponent = np.format_float_scientific(value).split("e")
    whole, decimals = digits.split(".")
    return int(whole + decimals), int(exponent) - len(decimals)


def _short_decimals(values: np.ndarray) -> Column | None:
    """Try a scale, and let the first value that does not fit it name a finer one."""
    # Below this, neighbouring decimals round to different floats, in float32 and float16 too.
    limit = min(10**15, 2 ** np.finfo(values.dtype).nmant)
    mantissas = np.empty(len(values), np.int64)
    if not len(values):
        return Column(mantissas)
    witness = values[0] or values[(values != 0).argmax()]
    exponent = None
    while np.isfinite(witness):
        mantissa, finer = _shown(witness)
        if abs(mantissa) >= limit or (exponent is not None and finer >= exponent):
            return None
        exponent = finer
        misfit = _scale(values, exponent, limit, mantissas)
        if misfit is None:
            return Column(mantissas, exponent)
        witness = values[misfit]
    return None


def _scale(values: np.ndarray, exponent: int, limit: int, out: np.ndarray) -> int | None:
    """Fill `out` with values / 10^exponent; return the first row where that is not short and whole."""
    if abs(exponent) > EXACT_POWERS or values.dtype.itemsize > 8:
        for row, value in enumerate(values):
            whole = Decimal(str(value)).scaleb(-exponent)
            if not whole.is_finite() or whole != int(whole) or abs(whole) >= limit:
                return row
            out[row] = int(whole)
        return None
    power = np.float64(10 ** abs(exponent))
    there, back = (np.multiply, np.divide) if exponent < 0 else (np.divide, np.multiply)
    for start in range(0, len(values), BLOCK):
        block = values[start : start + BLOCK]
        whole = np.rint(there(block, power))
        fits = (back(whole, power).astype(values.dtype, copy=False) == block) & (abs(whole) < limit)
        if not fits.all():
            return start + int(fits.argmin())
        out[start : start + BLOCK] = whole
    return None
