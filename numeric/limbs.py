"""Exact dot products in floating point.

An array is split into limbs: whole numbers so small that a dot product of doubles over one block
of rows has no rounding. The blocks and the limbs are then put together as integers.
"""

from __future__ import annotations

import math
from collections import defaultdict
from functools import lru_cache
from typing import Any

import numpy as np
from flint import fmpq

LIMB_BITS = 22  # |limb| ≤ 2²², so a block's 2⁹ products of at most 2⁴⁴ add up within 2⁵³
BLOCK = 512
CHUNK = 127 * BLOCK  # rows at a time: enough to hide the cost of a call, few enough for the cache
CACHED_BLOCKS = 192  # of all the limbs together
ONES = np.ones(BLOCK)
MOST_LIMBS = 12
RARE = 1024  # a further limb costs about as much as setting one row in this many aside

Shifts = tuple[int, ...]  # the power of two that each limb counts


class NotFinite(ArithmeticError):
    """An infinity or a nan, which has no limbs."""


def limb_sums(
    x: np.ndarray, y: np.ndarray, copies: np.ndarray | None = None
) -> tuple[list[list[fmpq]], list[int]]:
    """Σx, Σy, Σx², Σxy and Σy² in parts, and the rows left out as too small beside the others.

    The two rows of `copies` are filled with x and y on the way, which saves reading them again.
    """
    limbs = scratch(1 + 2 * MOST_LIMBS, len(x))
    products: dict[tuple[Shifts, Shifts], list[np.ndarray]] = defaultdict(list)
    set_aside = []
    for start in range(0, len(x), CHUNK):
        xs, ys = x[start : start + CHUNK], y[start : start + CHUNK]
        if copies is not None:
            copies[0, start : start + CHUNK], copies[1, start : start + CHUNK] = xs, ys
        x_shifts, x_left = _split(xs, limbs[:, : len(xs)])
        y_shifts, y_left = _split(ys, limbs[len(x_shifts) :, : len(ys)])
        used = limbs[: len(x_shifts) + len(y_shifts)]
        if left := list({*x_left, *y_left}):
            used[:, left] = 0
            set_aside += [start + row for row in left]
        products[x_shifts, y_shifts].append(block_products(used, len(xs)))
    return [put_together(found, *shifts) for shifts, found in products.items()], set_aside


def scratch(count: int, rows: int) -> np.ndarray:
    """Room for `count` limbs of one chunk, in whole blocks."""
    if rows < CHUNK:
        return np.empty((count, math.ceil(rows / BLOCK) * BLOCK))
    space = np.empty(count * CHUNK + 8)  # vector instructions like the start of a cache line
    return space[-space.ctypes.data % 64 // 8 :][: count * CHUNK].reshape(count, CHUNK)


def block_products(limbs: np.ndarray, rows: int) -> np.ndarray:
    """For each block of these rows: each limb's sum, then its products with limbs up to itself."""
    count = len(limbs)
    if rows < limbs.shape[1]:
        limbs[:, rows:] = 0
    blocks = limbs.reshape(count, -1, BLOCK)
    products = np.empty((count * (count + 3) // 2, blocks.shape[1]))
    step = CACHED_BLOCKS // count
    for start in range(0, blocks.shape[1], step):
        some, out = blocks[:, start : start + step], products[:, start : start + step]
        np.vecdot(some, ONES, out=out[:count])  # faster than NumPy's sum
        done = count
        for k in range(1, count + 1):
            np.vecdot(some[k - 1], some[:k], out=out[done : done + k])
            done += k
    return products


def magnitude(values: np.ndarray) -> Any:
    """The largest absolute value, with no temporary array and no overflow at −2⁶³."""
    return max(values.item(values.argmax()), -values.item(values.argmin()))


def _split(values: np.ndarray, limbs: np.ndarray) -> tuple[Shifts, list[int]]:
    """Write the limbs of `values`. Return their shifts, and the rows that they cannot hold."""
    if not math.isfinite(largest := magnitude(values)):
        raise NotFinite
    if values.dtype.kind == "f":
        return _split_doubles(values, largest, limbs)
    *lower, top = shifts = tuple(range(0, max(largest, 1).bit_length(), LIMB_BITS))
    for k, shift in enumerate(lower):
        limbs[k] = (values >> shift) & (2**LIMB_BITS - 1)
    limbs[len(lower)] = values >> top if top else values
    return shifts, []


def _split_doubles(
    values: np.ndarray, largest: float, limbs: np.ndarray
) -> tuple[Shifts, list[int]]:
    top = max(math.frexp(largest)[1] - LIMB_BITS, -1000)  # 2¹⁰⁰⁰ is still a double
    step = LIMB_BITS + 1  # rounding to nearest leaves at most a half, which gains a bit
    left = limbs[MOST_LIMBS]
    if top <= 0:
        np.multiply(values, 2.0**-top, left)
    else:
        with np.errstate(under="ignore"):
            np.multiply(values, 2.0**-top, left)
        # A value that underflowed must still be seen to be left over.
        left[(left == 0) & (values != 0)] = math.ulp(0)
    for k in range(MOST_LIMBS):
        limb = np.rint(left, out=limbs[k])
        if k >= 2:  # 53 bits never fit in fewer limbs
            unfinished = left != limb
            if (count := np.count_nonzero(unfinished)) <= len(values) // RARE:
                break
        left -= limb
        left *= 2.0**step
    shifts = tuple(range(top, top - step * k - 1, -step))
    return shifts, unfinished.nonzero()[0].tolist() if count else []


def put_together(products: list[np.ndarray], x_shifts: Shifts, y_shifts: Shifts) -> list[fmpq]:
    """The five sums, from the `block_products` of chunks whose limbs have these shifts."""
    # A chunk's blocks of at most 2⁵³ each add up within int64.
    chunks = np.add.reduce(np.array(products, np.int64), 2).T.tolist()
    places, units = _layout(x_shifts, y_shifts)
    sums = [0] * len(units)
    for (which, shift), totals in zip(places, chunks, strict=True):
        sums[which] += sum(totals) << shift
    return [unit * total for unit, total in zip(units, sums, strict=True)]


@lru_cache(maxsize=256)
def _layout(x_shifts: Shifts, y_shifts: Shifts) -> tuple[list[tuple[int, int]], list[fmpq]]:
    """Which sum each product of limbs belongs to, at what shift, and what each sum counts."""
    names, unit = ["x", "y", "xx", "xy", "yy"], {"x": min(x_shifts), "y": min(y_shifts)}
    limbs = [
        *(("x", s - unit["x"]) for s in x_shifts),
        *(("y", s - unit["y"]) for s in y_shifts),
    ]
    places = [(names.index(name), shift) for name, shift in limbs]
    places += [
        # Two different limbs of one column occur twice in its square.
        (names.index(other + name), shift + other_shift + (other == name and j != k))
        for k, (name, shift) in enumerate(limbs)
        for j, (other, other_shift) in enumerate(limbs[: k + 1])
    ]
    return places, [fmpq(2) ** sum(map(unit.__getitem__, name)) for name in names]
