"""Exact dot products in floating point.

An array is split into limbs: whole numbers so small that a dot product of doubles over one block
of rows has no rounding. The blocks and the limbs are then put together as integers.
"""

from __future__ import annotations

import math
from collections import defaultdict
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from flint import fmpq

from numeric.chunks import BLOCK, CHUNK, map_chunks

LIMB_BITS = 22  # |limb| ≤ 2²², so a block's 2⁹ products of at most 2⁴⁴ add up within 2⁵³
ONES = np.ones(BLOCK)
MOST_LIMBS = 12
RARE = 1024  # a further limb costs about as much as setting one row in this many aside

Shifts = tuple[int, ...]  # the power of two that each limb counts


class NotFinite(ArithmeticError):
    """An infinity or a nan, which has no limbs."""


class _Chunk(NamedTuple):
    shifts: tuple[Shifts, Shifts]  # of x and of y
    totals: list[int]
    set_aside: list[int]


def limb_sums(
    x: np.ndarray, y: np.ndarray, copies: np.ndarray | None = None
) -> tuple[list[list[fmpq]], list[int]]:
    """Σx, Σy, Σx², Σxy and Σy² in parts, and the rows left out as too small beside the others.

    The two rows of `copies` are filled with x and y on the way, which saves reading them again.
    """

    def chunk(rows: slice, limbs: np.ndarray) -> _Chunk:
        xs, ys = x[rows], y[rows]
        if copies is not None:
            copies[0, rows], copies[1, rows] = xs, ys
        x_shifts, x_left = _split(xs, limbs[:, : len(xs)])
        y_shifts, y_left = _split(ys, limbs[len(x_shifts) :, : len(ys)])
        used = limbs[: len(x_shifts) + len(y_shifts)]
        if left := list({*x_left, *y_left}):
            used[:, left] = 0
        totals = exact_totals(block_products(used, len(xs)))
        return _Chunk((x_shifts, y_shifts), totals, [rows.start + row for row in left])

    alike: dict[tuple[Shifts, Shifts], list[list[int]]] = defaultdict(list)
    set_aside = []
    for found in map_chunks(chunk, len(x), 1 + 2 * MOST_LIMBS):
        alike[found.shifts].append(found.totals)
        set_aside += found.set_aside
    return [_put_together(totals, *shifts) for shifts, totals in alike.items()], set_aside


def block_products(limbs: np.ndarray, rows: int, block: int = BLOCK) -> np.ndarray:
    """For each block of these rows: each limb's sum, then its products with limbs up to itself."""
    count = len(limbs)
    if rows < limbs.shape[1]:
        limbs[:, rows:] = 0
    blocks = limbs.reshape(count, -1, block).swapaxes(0, 1)
    products = np.empty((len(blocks), count * (count + 3) // 2))
    np.vecdot(blocks, ONES[:block], out=products[:, :count])  # faster than NumPy's sum
    done = count
    for k in range(1, count + 1):  # block by block, so that each is read from the nearest cache
        np.vecdot(blocks[:, k - 1 : k], blocks[:, :k], out=products[:, done : done + k], order="C")
        done += k
    return products.T


def exact_totals(products: np.ndarray) -> list[int]:
    """The sum over a chunk's blocks, which are under 2¹⁰ of at most 2⁵³ each, so fit in int64."""
    return np.add.reduce(products.astype(np.int64), 1).tolist()


def magnitude(values: np.ndarray) -> Any:
    """The largest absolute value, with no temporary array and no overflow at −2⁶³."""
    if values.size > CHUNK // 2:  # slower to start, but quicker to run
        return max(values.max().item(), -values.min().item())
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


def _put_together(chunks: list[list[int]], x_shifts: Shifts, y_shifts: Shifts) -> list[fmpq]:
    """The five sums, from the `exact_totals` of chunks whose limbs have these shifts."""
    places, units = _layout(x_shifts, y_shifts)
    sums = [0] * len(units)
    for (which, shift), totals in zip(places, zip(*chunks, strict=True), strict=True):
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
