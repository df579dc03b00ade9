"""Σx, Σy, Σx², Σxy and Σy² without any rounding, at the speed of floating point.

Most rows go through `numeric.limbs`. The few that do not fit there are summed one by one.
"""

from __future__ import annotations

from functools import reduce
from operator import mul
from typing import NamedTuple

import numpy as np
from flint import fmpq

from numeric.columns import Column
from numeric.limbs import CHUNK, limb_sums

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
    if x.rest or y.rest:
        odd = np.zeros(len(x), bool)
        odd[[*x.rest, *y.rest]] = True
        usual = np.flatnonzero(~odd)
        return exact_sums(x.take(usual), y.take(usual)).plus(_fraction_sums(x, y, odd))
    if isinstance(x.exponents, int) and isinstance(y.exponents, int):
        return _array_sums(x.mantissas, y.mantissas).scaled(10, x.exponents, y.exponents)
    return _sums_by_exponent(x, y)


def _sums_by_exponent(x: Column, y: Column) -> Sums:
    """Decimals with no common scale: rows that share both exponents are summed together."""
    x_powers, y_powers = (np.broadcast_to(c.exponents, len(c)).astype(np.int16) for c in (x, y))
    order = np.lexsort((x_powers, y_powers))
    changes = np.flatnonzero(np.diff(x_powers[order]) | np.diff(y_powers[order])) + 1
    total = NOTHING
    for rows in np.split(order, changes) if len(order) else ():
        powers = int(x_powers[rows[0]]), int(y_powers[rows[0]])
        total = total.plus(_array_sums(x.mantissas[rows], y.mantissas[rows]).scaled(10, *powers))
    return total


def _fraction_sums(x: Column, y: Column, chosen: np.ndarray) -> Sums:
    rows = np.flatnonzero(chosen).tolist()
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
