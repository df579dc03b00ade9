"""The usual case, arrays of whole numbers or short decimals, read and summed in one pass.

Reading each column and then summing gives the same result, but goes through memory twice.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from numeric import floats, limbs
from numeric.columns import Column
from numeric.sums import FEW_ROWS, Sums

SAMPLE = 3  # values that are looked at to guess a column's scale


@np.errstate(all="ignore")
def read_and_sum(x: Any, y: Any) -> tuple[Column, Column, Sums] | None:
    """None as soon as the data turn out to be of another kind."""
    if not (_is_plain(x) and _is_plain(y) and len(x) == len(y) >= FEW_ROWS):
        return None
    arrays, exponents = (np.asarray(x), np.asarray(y)), []
    for array in arrays:
        if (exponent := _guess_exponent(array)) is None:
            return None
        exponents.append(exponent)
    columns = list(map(Column, np.empty((2, len(x)), np.int32), exponents))
    scratch, products = limbs.scratch(3, len(x)), []
    for start in range(0, len(x), limbs.CHUNK):
        parts = [array[start : start + limbs.CHUNK] for array in arrays]
        size = len(parts[0])
        wholes = scratch[1, :size], scratch[2, :size]
        for part, exponent, whole in zip(parts, exponents, wholes, strict=True):
            floats.scale(part, exponent, whole)
        products.append(limbs.block_products(scratch, size))
        # If a block's sums of squares are exact, so are its other sums, by Cauchy–Schwarz.
        if not limbs.magnitude(products[-1]) < 2**53:
            return None
        for part, exponent, whole, column in zip(parts, exponents, wholes, columns, strict=True):
            column.mantissas[start : start + size] = whole
            if part.dtype.kind == "f" and floats.misfit(part, exponent, whole) is not None:
                return None
    sums = Sums(*limbs.put_together(products, (0,), (0,)))
    return columns[0], columns[1], sums.scaled(10, *exponents)


def _is_plain(values: Any) -> bool:
    """An unmasked array or a pandas series of doubles or integers."""
    return (
        (type(values) is np.ndarray or hasattr(values, "iloc"))
        and values.ndim == 1
        and isinstance(values.dtype, np.dtype)
        and (values.dtype.kind in "iu" or values.dtype == np.float64)
    )


def _guess_exponent(values: np.ndarray) -> int | None:
    """The scale of a few values, if they are short enough to be one limb each."""
    if values.dtype.kind != "f":
        return 0 if abs(values.item(-1)) < 2**limbs.LIMB_BITS else None
    step = len(values) // (10 * SAMPLE) * 10 + 1  # so that 0, 0.1, 0.2, … shows its decimals
    sample = floats.decimals_shown(values[::step][:SAMPLE])
    if sample is None or max(map(abs, sample[0])) >= 2**limbs.LIMB_BITS:
        return None
    return sample[1] if abs(sample[1]) <= floats.EXACT_POWERS else None
