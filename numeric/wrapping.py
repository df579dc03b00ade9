"""Exact sums of whole numbers too long for one limb, without splitting them.

Past 2⁵³, a dot product of doubles has its leading digits right. One of machine integers wraps
round, so it has its last digits right. Together they give every digit.
"""

from __future__ import annotations

import numpy as np

from numeric.limbs import exact_totals

# Rows in one dot product. NumPy keeps the GIL unless a call has more than 500 of them.
BLOCK = 256
LARGEST = 10**15  # so that a block's dot product, which is under 2^107.7, is off by under 2⁶³
# A block of 2⁸ products, and a chunk of under 2¹⁰ blocks, each round by 2⁻⁵³ a term at most.
# So a chunk's sum of products is off by less than this share of its largest sum of squares.
ROUNDING = 2.0**-42


def mended_sums(products: np.ndarray, x: np.ndarray, y: np.ndarray) -> list[int]:
    """Σx, Σy, Σx², Σxy and Σy² of one chunk of integers, from their rounded `block_products`."""
    xx, xy, yy = np.add.reduce(products[2:], 1).tolist()
    squares = max(xx, yy)
    if squares * ROUNDING >= 2**31:
        x, y = x.astype(np.int64, copy=False), y.astype(np.int64, copy=False)
    if squares * ROUNDING >= 2**63:
        a, b = x.view(np.uint64), y.view(np.uint64)
        return list(map(_mended_by_blocks, products, (a, b, a * a, a * b, b * b)))
    # By Cauchy–Schwarz a block's plain sum is exact below this, and a chunk's fits in int64.
    plain = exact_totals(products[:2]) if squares < 2**97 else [int(x.sum()), int(y.sum())]
    return [*plain, _mended(xx, x, x), _mended(xy, x, y), _mended(yy, y, y)]


def _mended(rounded: float, a: np.ndarray, b: np.ndarray) -> int:
    """The integer nearest to `rounded` that has the last bits of a·b."""
    unsigned, modulus = f"u{a.itemsize}", 256**a.itemsize  # C defines wrapping only for unsigned
    wrapped = int(np.einsum("i,i", a.view(unsigned), b.view(unsigned)))
    return wrapped + (int(rounded) - wrapped + modulus // 2) // modulus * modulus


def _mended_by_blocks(rounded: np.ndarray, terms: np.ndarray) -> int:
    """The sum of `terms`, which have wrapped round, from the rounded sum of each block."""
    wrapped = np.add.reduceat(terms, np.arange(0, len(terms), BLOCK))
    turns = np.rint((rounded[: len(wrapped)] - wrapped) / 2.0**64).astype(np.int64)
    return sum(wrapped.tolist()) + (int(turns.sum()) << 64)
