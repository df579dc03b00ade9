"""Exact sums of whole numbers too long for one limb, without splitting them.

Past 2⁵³, a dot product of doubles has its leading digits right. One of machine integers wraps
round, so it has its last digits right. Together they give every digit.
"""

from __future__ import annotations

import numpy as np

from numeric.limbs import exact_totals

LARGEST = 2**44  # so that a block's plain sum is exact, and 64 wrapped bits cover the rounding
# A block of up to 2⁹ products, and a chunk of under 2¹⁰ blocks, each round by 2⁻⁵³ a term at most.
# So a chunk's sum of products is off by less than this share of its largest sum of squares.
ROUNDING = 2.0**-42


def mended_sums(products: np.ndarray, x: np.ndarray, y: np.ndarray) -> list[int]:
    """Σx, Σy, Σx², Σxy and Σy² of one chunk of integers, from their rounded `block_products`."""
    sum_x, sum_y = exact_totals(products[:2])
    xx, xy, yy = np.add.reduce(products[2:], 1).tolist()
    if max(xx, yy) * ROUNDING >= 2**31:
        x, y = x.astype(np.int64, copy=False), y.astype(np.int64, copy=False)
    return [sum_x, sum_y, _mended(xx, x, x), _mended(xy, x, y), _mended(yy, y, y)]


def _mended(rounded: float, a: np.ndarray, b: np.ndarray) -> int:
    """The integer nearest to `rounded` that has the last bits of a·b."""
    unsigned, modulus = f"u{a.itemsize}", 256**a.itemsize  # C defines wrapping only for unsigned
    wrapped = int(np.einsum("i,i", a.view(unsigned), b.view(unsigned)))
    return wrapped + (int(rounded) - wrapped + modulus // 2) // modulus * modulus
