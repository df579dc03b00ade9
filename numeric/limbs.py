"""Exact dot products in floating point.

An array is split into limbs: whole numbers so small that a dot product of doubles over one block
of rows has no rounding. The blocks and the limbs are then put together as integers.
"""

from __future__ import annotations

import math
from collections import defaultdict

import numpy as np
from flint import fmpq

from numeric.columns import NO_ROWS

LIMB_BITS = 22  # |limb| ≤ 2²², so a block's 2⁹ products of at most 2⁴⁴ add up within 2⁵³
BLOCK = 512
CHUNK = 24 * BLOCK  # rows whose limbs stay in the cache
MOST_LIMBS = 12
RARE = 1024  # a further limb costs about as much as setting one row in this many aside

Shifts = tuple[int, ...]  # the power of two that each limb counts


def limb_sums(x: np.ndarray, y: np.ndarray) -> tuple[list[fmpq], np.ndarray]:
    """Σx, Σy, Σx², Σxy and Σy², and the rows left out of them as too small beside the others."""
    limbs = _aligned(2 + 2 * MOST_LIMBS, min(CHUNK, math.ceil(len(x) / BLOCK) * BLOCK))
    blocks = limbs.reshape(len(limbs), -1, BLOCK)
    limbs[0] = 1
    products: dict[tuple[Shifts, Shifts], list[np.ndarray]] = defaultdict(list)
    set_aside = [NO_ROWS]
    for start in range(0, len(x), CHUNK):
        xs, ys = x[start : start + CHUNK], y[start : start + CHUNK]
        x_shifts, x_left = _split(xs, limbs[1:, : len(xs)])
        y_shifts, y_left = _split(ys, limbs[1 + len(x_shifts) :, : len(ys)])
        used = 1 + len(x_shifts) + len(y_shifts)
        if len(xs) < CHUNK:
            limbs[1:used, len(xs) :] = 0
        if len(x_left) or len(y_left):
            left = np.array(sorted({*x_left.tolist(), *y_left.tolist()}))
            limbs[1:used, left] = 0
            set_aside.append(start + left)
        triangle = [np.vecdot(blocks[k], blocks[: k + 1]) for k in range(1, used)]
        products[x_shifts, y_shifts].append(np.concatenate(triangle))
    parts = [_put_together(found, *shifts) for shifts, found in products.items()]
    return [sum(terms[1:], terms[0]) for terms in zip(*parts, strict=True)], np.concatenate(
        set_aside
    )


def _aligned(rows: int, width: int) -> np.ndarray:
    """Scratch space that starts on a cache line, where vector instructions run fastest."""
    space = np.empty(rows * width + 8)
    start = -space.ctypes.data % 64 // 8
    return space[start : start + rows * width].reshape(rows, width)


def _split(values: np.ndarray, limbs: np.ndarray) -> tuple[Shifts, np.ndarray]:
    """Write the limbs of `values`. Return their shifts, and the rows that they cannot hold."""
    largest = max(np.maximum.reduce(values).item(), -np.minimum.reduce(values).item())
    if values.dtype.kind == "f":
        return _split_doubles(values, largest, limbs)
    *lower, top = shifts = tuple(range(0, max(largest, 1).bit_length(), LIMB_BITS))
    for k, shift in enumerate(lower):
        limbs[k] = (values >> shift) & (2**LIMB_BITS - 1)
    limbs[len(lower)] = values >> top if top else values
    return shifts, NO_ROWS


def _split_doubles(
    values: np.ndarray, largest: float, limbs: np.ndarray
) -> tuple[Shifts, np.ndarray]:
    top = max(math.frexp(largest)[1] - LIMB_BITS, -1000)  # 2¹⁰⁰⁰ is still a double
    step = LIMB_BITS + 1  # rounding to nearest leaves at most a half, which gains a bit
    with np.errstate(under="ignore"):
        left = np.multiply(values, 2.0**-top, out=limbs[MOST_LIMBS])
    if top > 0:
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
    return shifts, unfinished.nonzero()[0] if count else NO_ROWS


def _put_together(products: list[np.ndarray], x_shifts: Shifts, y_shifts: Shifts) -> list[fmpq]:
    """The five sums, from each block's products of every limb with those before it and itself."""
    whole = np.concatenate(products, axis=1).astype(np.int64)
    # 512 blocks of at most 2⁵³ each add up within int64.
    totals = map(sum, np.add.reduceat(whole, range(0, whole.shape[1], 512), axis=1).tolist())
    x_unit, y_unit = min(x_shifts), min(y_shifts)
    limbs = [
        ("", 0),
        *(("x", s - x_unit) for s in x_shifts),
        *(("y", s - y_unit) for s in y_shifts),
    ]
    sums = dict.fromkeys(("x", "y", "xx", "xy", "yy"), 0)
    for k, (name, shift) in enumerate(limbs[1:], 1):
        for j, (other, other_shift) in enumerate(limbs[: k + 1]):
            twice = other == name and j != k
            sums[other + name] += next(totals) << shift + other_shift + twice
    units = x_unit, y_unit, 2 * x_unit, x_unit + y_unit, 2 * y_unit
    return [
        fmpq(total << unit) if unit >= 0 else fmpq(total, 1 << -unit)
        for total, unit in zip(sums.values(), units, strict=True)
    ]
