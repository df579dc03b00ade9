"""Many numerals at once, as their digits and their shapes.

A shape is a cell with its digits masked: -47.25 and -80.13 are both -11.11. A column has few
shapes, so `read_numeral` reads each just once, and NumPy has only to gather the digits.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from numeric.columns import INT64_DIGITS
from workings.tables.blocks import WIDEST, Cells

ZERO = np.uint8(ord("0"))
HALF_WORD = 10 ** (INT64_DIGITS // 2)


class Shapes(NamedTuple):
    shapes: list[str]
    which: np.ndarray  # each cell's shape
    words: list[np.ndarray]  # each cell's digits as a whole number, 18 a word, the lowest first


def read_shapes(cells: Cells) -> Shapes:
    """Only the first `WIDEST` bytes of a cell are looked at."""
    longest = min(int(cells.lengths.max(initial=1)), WIDEST)
    letters = cells.letters(max(1, -(-longest // 8)) * 8)
    digits = letters - ZERO
    is_digit = (digits < 10) & _before_exponent(letters)
    digits *= is_digit
    # A zero that starts a run of digits stays, since 0,123 cannot have a thousands separator.
    mask = digits > 0
    mask[1:] |= is_digit[1:] & is_digit[:-1]
    shapes = (letters - digits + mask)[: max(longest, 1)]
    examples, which = _distinct(shapes)
    texts = [shape.tobytes().decode(errors="replace") for shape in shapes.T[examples]]
    return Shapes(texts, which, _whole_numbers(digits, is_digit))


def _before_exponent(letters: np.ndarray) -> np.ndarray:
    """An exponent's digits are left as part of the shape."""
    before = letters | 0x20 != ord("e")  # in either case
    if not before.all():
        for step in range(1, len(before)):
            before[step] &= before[step - 1]
    return before


def _distinct(shapes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """An example of each column of a matrix, and which of them each column equals.

    A hash table is ten times as fast as sorting. A column that collides is its own example.
    """
    hashes = np.zeros(shapes.shape[1], np.uint16)
    for letters in shapes:
        hashes += letters
        hashes *= 40503
    slots, own = hashes.astype(np.intp), np.arange(len(hashes))
    table = np.empty(2**16, np.intp)
    table[slots] = own
    equal = table[slots]
    collided = (shapes.take(equal, axis=1) != shapes).any(axis=0)
    equal[collided] = own[collided]
    examples = np.flatnonzero(equal == own)
    own[examples] = np.arange(len(examples))
    return examples, own[equal]


def _whole_numbers(digits: np.ndarray, is_digit: np.ndarray) -> list[np.ndarray]:
    """Horner's rule down each column. Any other letter multiplies by 1 and adds 0."""
    values, scales = digits, is_digit * np.uint8(9) + np.uint8(1)
    for dtype in np.uint8, np.uint16, np.uint32:  # neighbours merge into runs of 2, 4 and 8 letters
        values = values[::2].astype(dtype, copy=False) * scales[1::2] + values[1::2]
        scales = scales[::2].astype(dtype, copy=False) * scales[1::2]
    most_digits = int(is_digit.sum(axis=0, dtype=np.uint8).max(initial=1))
    # All words but the highest are worked in halves, which leave room for a carry.
    parts = np.zeros((max(most_digits - 1, 0) // INT64_DIGITS * 2 + 1, digits.shape[1]), np.int64)
    for carry, scale in zip(values, scales, strict=True):
        for half in parts[:-1]:
            half *= scale
            half += carry
            carry = half // HALF_WORD
            half -= carry * HALF_WORD
        parts[-1] *= scale
        parts[-1] += carry
    return [*(parts[:-1:2] + parts[1::2] * HALF_WORD), parts[-1]]
