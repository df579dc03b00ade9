"""The usual cases, two arrays of short decimals or two of full doubles, read and summed at once.

Reading each column and then summing gives the same result, but goes through memory twice.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from flint import fmpq

from numeric import floats, limbs, wrapping
from numeric.columns import Column
from numeric.sums import FEW_ROWS, Sums, long_sums

SAMPLE = 3  # values that are looked at to guess a column's scale

Summed = tuple[Column, Column, Sums]


@np.errstate(all="ignore")
def read_and_sum(x: Any, y: Any) -> Summed | None:
    """None as soon as the data turn out to be of another kind."""
    if not (_is_plain(x) and _is_plain(y) and len(x) == len(y) >= FEW_ROWS):
        return None
    x, y = np.asarray(x), np.asarray(y)
    samples = _sample(x), _sample(y)
    if samples == (None, None):
        return _doubles(x, y)
    x_power, y_power = map(_usable_exponent, samples)
    return None if x_power is None or y_power is None else _decimals(x, x_power, y, y_power)


def _doubles(x: np.ndarray, y: np.ndarray) -> Summed | None:
    copies = np.empty((2, len(x)))  # so that a fit does not change with its caller's arrays
    try:
        sums = long_sums(x, y, copies)
    except limbs.NotFinite:
        return None
    return Column(copies[0]), Column(copies[1]), sums


def _decimals(x: np.ndarray, x_power: int, y: np.ndarray, y_power: int) -> Summed | None:
    """The columns as whole multiples of these powers of ten, if every value is one."""
    mantissas: np.ndarray = np.empty((2, len(x)), np.int32)
    scratch = limbs.scratch(2, len(x))
    exact, mended = [], []
    for start in range(0, len(x), limbs.CHUNK):
        rows = slice(start, start + limbs.CHUNK)
        xs, ys = x[rows], y[rows]
        wholes = scratch[:, : len(xs)]
        floats.scale(xs, x_power, x_wholes := wholes[0])
        floats.scale(ys, y_power, y_wholes := wholes[1])
        products = limbs.block_products(scratch, len(xs))
        # By Cauchy–Schwarz no sum of a block, nor any part of one, exceeds a sum of squares.
        squares = limbs.magnitude(products)
        if not squares < 2**62:
            if not (largest := limbs.magnitude(wholes)) < wrapping.LARGEST:
                return None
            if largest >= 2**31:
                mantissas = _widened(mantissas, start)
        mantissas[:, rows] = wholes
        if squares < 2**53:
            exact.append(products)
        else:
            mended.append(wrapping.mended_sums(products, *mantissas[:, rows]))
        if not (_fits(xs, x_power, x_wholes) and _fits(ys, y_power, y_wholes)):
            return None
    parts = [limbs.put_together(exact, (0,), (0,)), *mended] if exact else mended
    sums = Sums(*(fmpq(sum(totals)) for totals in zip(*parts, strict=True)))
    columns = Column(mantissas[0], x_power), Column(mantissas[1], y_power)
    return *columns, sums.scaled(10, x_power, y_power)


def _fits(values: np.ndarray, exponent: int, wholes: np.ndarray) -> bool:
    return values.dtype.kind != "f" or floats.misfit(values, exponent, wholes) is None


def _widened(mantissas: np.ndarray, filled: int) -> np.ndarray:
    if mantissas.dtype == np.int64:
        return mantissas
    wide = np.empty(mantissas.shape, np.int64)
    wide[:, :filled] = mantissas[:, :filled]
    return wide


def _is_plain(values: Any) -> bool:
    """An unmasked array or a pandas series of doubles or integers."""
    return (
        (type(values) is np.ndarray or hasattr(values, "iloc"))
        and values.ndim == 1
        and isinstance(values.dtype, np.dtype)
        and (values.dtype.kind in "iu" or values.dtype == np.float64)
    )


def _sample(values: np.ndarray) -> tuple[list[int], int] | None:
    """A few values as mantissas and their exponent. If they are not short, nor is the column."""
    if values.dtype.kind != "f":
        return [values.item(-1)], 0
    step = len(values) // (10 * SAMPLE) * 10 + 1  # so that 0, 0.1, 0.2, … shows its decimals
    return floats.decimals_shown(values[::step][:SAMPLE])


def _usable_exponent(sample: tuple[list[int], int] | None) -> int | None:
    if sample is None:
        return None
    mantissas, exponent = sample
    usable = max(map(abs, mantissas)) < wrapping.LARGEST and abs(exponent) <= floats.EXACT_POWERS
    return exponent if usable else None
