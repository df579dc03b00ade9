"""Exact sums of decimals that have no common scale, or more digits than a machine integer.

Mantissas are split into limbs of six digits. Each product of limbs is added to a tally for its
power of ten, so the time does not depend on how the exponents are mixed.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from flint import fmpq

from numeric.columns import INT64_DIGITS, Column
from numeric.limbs import magnitude

LIMB_DIGITS = 6
LIMB = 10**LIMB_DIGITS
BATCH = 2**14  # rows; their products stay in the cache, and add up within int64


class Split(NamedTuple):
    """Some rows of a column. Limb k counts 10^(6k) of the mantissa."""

    limbs: list[np.ndarray]
    exponents: np.ndarray


def product_sums(x: Column, y: Column, wanted: Sequence[str]) -> list[fmpq]:
    """The sums named in `wanted`, such as "x" or "xy". Rows in `rest` count as 0."""
    totals: dict[str, Counter[int]] = {name: Counter() for name in wanted}  # by power of ten
    for start in range(0, len(x), BATCH):
        splits = {
            "x": _split(x.part(start, start + BATCH)),
            "y": _split(y.part(start, start + BATCH)),
        }
        for name, total in totals.items():
            factors = [splits[letter] for letter in name]
            total.update(_tally(_product(*factors) if len(factors) > 1 else factors[0]))
    return [
        sum((count * fmpq(10) ** power for power, count in total.items()), fmpq(0))
        for total in totals.values()
    ]


def _split(column: Column) -> Split:
    *lower, top = (word.astype(np.int64, copy=False) for word in (column.mantissas, *column.upper))
    counts = [INT64_DIGITS // LIMB_DIGITS] * len(lower)
    counts.append(-(-len(str(magnitude(top))) // LIMB_DIGITS))
    limbs = []
    for word, count in zip((*lower, top), counts, strict=True):
        for _ in range(count - 1):
            higher = word // LIMB
            limbs.append(word - higher * LIMB)
            word = higher
        limbs.append(word)
    return Split(limbs, np.broadcast_to(column.exponents, len(column)).astype(np.intp))


def _product(a: Split, b: Split) -> Split:
    """Long multiplication, without carrying."""
    limbs: list[np.ndarray] = []
    for i, left in enumerate(a.limbs):
        for j, right in enumerate(b.limbs):
            if i + j < len(limbs):
                limbs[i + j] += left * right
            else:
                limbs.append(left * right)
    return Split(limbs, a.exponents + b.exponents)


def _tally(split: Split) -> dict[int, int]:
    """The sum of the rows, as a count of each power of ten."""
    lowest = int(split.exponents.min())
    places = split.exponents - lowest
    counts = np.zeros(places.max() + LIMB_DIGITS * len(split.limbs), np.int64)
    for k, limb in enumerate(split.limbs):
        np.add.at(counts[LIMB_DIGITS * k :], places, limb)
    used = np.flatnonzero(counts)
    return dict(zip((used + lowest).tolist(), counts[used].tolist(), strict=True))
