"""The usual cases, two arrays of short decimals or two of full doubles, read and summed at once.

Reading each column and then summing gives the same result, but goes through memory twice.
"""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np
from flint import fmpq

from numeric import floats, limbs, wrapping
from numeric.chunks import map_chunks
from numeric.columns import Column
from numeric.sums import FEW_ROWS, Sums, long_sums

SAMPLE = 3  # values that are looked at to guess a column's scale

Summed = tuple[Column, Column, Sums]


class _OtherKind(Exception):
    """A value is not a short multiple of its column's power of ten."""


@np.errstate(all="ignore")
def read_and_sum(x: Any, y: Any) -> Summed | None:
    """None as soon as the data turn out to be of another kind."""
    if not (_is_plain(x) and _is_plain(y) and len(x) == len(y) >= FEW_ROWS):
        return None
    x, y = np.asarray(x), np.asarray(y)
    x_sample, y_sample = _sample(x), _sample(y)
    if not (x_sample and y_sample):
        return None if x_sample or y_sample else _doubles(x, y)
    (x_seen, x_power), (y_seen, y_power) = x_sample, y_sample
    largest = max(map(abs, x_seen + y_seen))
    if largest >= wrapping.LARGEST or max(abs(x_power), abs(y_power)) > floats.EXACT_POWERS:
        return None
    return _decimals(x, x_power, y, y_power, largest)


def _doubles(x: np.ndarray, y: np.ndarray) -> Summed | None:
    copies = np.empty((2, len(x)))  # so that a fit does not change with its caller's arrays
    try:
        sums = long_sums(x, y, copies)
    except limbs.NotFinite:
        return None
    return Column(copies[0]), Column(copies[1]), sums


def _decimals(x: np.ndarray, x_power: int, y: np.ndarray, y_power: int, seen: int) -> Summed | None:
    """The columns as whole multiples of these powers of ten, if every value is one.

    `seen` is the largest multiple seen so far.
    """
    for kind in (np.int32, np.int64) if seen < 2**31 else (np.int64,):
        mantissas: np.ndarray = np.empty((2, len(x)), kind)
        try:
            parts = map_chunks(partial(_chunk, x, x_power, y, y_power, mantissas), len(x), 2)
        except OverflowError:
            continue
        except _OtherKind:
            break
        sums = Sums(*(fmpq(sum(totals)) for totals in zip(*parts, strict=True)))
        columns = Column(mantissas[0], x_power), Column(mantissas[1], y_power)
        return *columns, sums.scaled(10, x_power, y_power)
    return None


@np.errstate(all="ignore")
def _chunk(
    x: np.ndarray,
    x_power: int,
    y: np.ndarray,
    y_power: int,
    mantissas: np.ndarray,
    rows: slice,
    scratch: np.ndarray,
) -> list[int]:
    """Fill these rows of `mantissas`, and give their five sums."""
    xs, ys, stored = x[rows], y[rows], mantissas[:, rows]
    wholes = scratch[:, : len(xs)]
    floats.scale(xs, x_power, x_wholes := wholes[0])
    floats.scale(ys, y_power, y_wholes := wholes[1])
    products = limbs.block_products(scratch, len(xs), wrapping.BLOCK)
    # By Cauchy–Schwarz no sum of a block, nor any part of one, exceeds a sum of squares.
    squares = limbs.magnitude(products)
    if not squares < 2**62:
        if not (largest := limbs.magnitude(wholes)) < wrapping.LARGEST:
            raise _OtherKind
        if largest > np.iinfo(stored.dtype).max:
            raise OverflowError
    stored[:] = wholes
    if not (_fits(xs, x_power, x_wholes) and _fits(ys, y_power, y_wholes)):
        raise _OtherKind
    if squares < 2**53:
        return limbs.exact_totals(products)
    return wrapping.mended_sums(products, *stored)


def _fits(values: np.ndarray, exponent: int, wholes: np.ndarray) -> bool:
    return values.dtype.kind != "f" or floats.misfit(values, exponent, wholes) is None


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
