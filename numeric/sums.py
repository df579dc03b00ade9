"""Σx, Σy, Σx², Σxy and Σy² without any rounding, at the speed of floating point.

Columns on one scale go through `numeric.limbs`, and other decimals through `decimal_sums`. The few
rows that fit in neither are summed one by one.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from operator import mul
from typing import NamedTuple

import numpy as np
from flint import fmpq

from numeric.chunks import CHUNK
from numeric.columns import Column
from numeric.decimal_sums import product_sums
from numeric.limbs import limb_sums

FEW_ROWS = 100  # below this, Python's integers beat the cost of calling NumPy


class Sums(NamedTuple):
    x: fmpq
    y: fmpq
    xx: fmpq
    xy: fmpq
    yy: fmpq

    def plus(self, other: Sums) -> Sums:
        return Sums(*(a + b for a, b in zip(self, other, strict=True)))

    def scaled(self, base: int, x_power: int, y_power: int) -> Sums:
        """The sums after each column is multiplied by its power of the base."""
        if not x_power and not y_power:
            return self
        x_unit, y_unit = fmpq(base) ** x_power, fmpq(base) ** y_power
        x, y, xx, xy, yy = self
        return Sums(x * x_unit, y * y_unit, xx * x_unit**2, xy * x_unit * y_unit, yy * y_unit**2)


NOTHING = Sums(*[fmpq(0)] * 5)


def exact_sums(x: Column, y: Column) -> Sums:
    """The five sums over two columns of one length that have no missing values."""
    if x.uniform and y.uniform:
        powers = int(x.exponents), int(y.exponents)
        return _array_sums(x.mantissas, y.mantissas).scaled(10, *powers)
    if odd := sorted({*x.rest, *y.rest}):
        usual = (column.without(np.array(odd)) for column in (x, y))
        return exact_sums(*usual).plus(row_sums(x, y, odd))
    if x.binary or y.binary:  # beside decimals of many scales, which only a list can give
        return row_sums(x, y, range(len(x)))
    return Sums(*product_sums(x, y, Sums._fields))


def sum_of_products(x: Column, y: Column) -> fmpq:
    """Σxy alone."""
    if (x.uniform and y.uniform) or x.binary or y.binary or x.rest or y.rest:
        return exact_sums(x, y).xy
    return product_sums(x, y, ["xy"])[0]


def row_sums(x: Column, y: Column, rows: Sequence[int]) -> Sums:
    """The five sums over these rows, one by one."""
    xs, ys = ([fmpq(*c.number(row).as_integer_ratio()) for row in rows] for c in (x, y))
    return _plain_sums(xs, ys)


def _plain_sums(xs: list, ys: list) -> Sums:
    totals = sum(xs), sum(ys), sum(map(mul, xs, xs)), sum(map(mul, xs, ys)), sum(map(mul, ys, ys))
    return Sums(*map(fmpq, totals))


def _integer_sums(x: np.ndarray, y: np.ndarray) -> Sums:
    """Row by row in Python's integers, which hold any mix of sizes."""
    (xs, x_shift), (ys, y_shift) = _integers(x), _integers(y)
    return _plain_sums(xs, ys).scaled(2, x_shift, y_shift)


def _integers(values: np.ndarray) -> tuple[list[int], int]:
    """Whole numbers, and the power of two that they count."""
    if values.dtype.kind != "f":
        return values.tolist(), 0
    ratios = [value.as_integer_ratio() for value in values.tolist()]
    width = max(bottom for _, bottom in ratios).bit_length()
    return [top << width - bottom.bit_length() for top, bottom in ratios], 1 - width


def _array_sums(x: np.ndarray, y: np.ndarray) -> Sums:
    if len(x) < FEW_ROWS:
        return _integer_sums(x, y) if len(x) else NOTHING
    return long_sums(x, y)


def long_sums(x: np.ndarray, y: np.ndarray, copies: np.ndarray | None = None) -> Sums:
    """The sums of two arrays of integers or doubles, by `limb_sums`."""
    parts, set_aside = limb_sums(x, y, copies)
    batches = (set_aside[start : start + CHUNK] for start in range(0, len(set_aside), CHUNK))
    exceptions = [_integer_sums(x[rows], y[rows]) for rows in batches]
    return reduce(Sums.plus, [*map(Sums._make, parts), *exceptions])
