"""Many cells such as -12.50 or 1.25e+03 at once. `numerals` reads the other forms."""

from collections.abc import Sequence

import numpy as np

from numeric.inputs import LARGEST_EXPONENT

WIDEST = 32  # characters
NUMBER, MISSING, TEXT = range(3)
CELL = np.dtype(
    [("mantissa", "i8"), ("exponent", "i2"), ("mark", "u1"), ("doubtful", "?"), ("kind", "u1")]
)
POINT, COMMA = ord("."), ord(",")


def read_plain(cells: Sequence[str]) -> np.ndarray:
    """The fields of a `Numeral` for each cell. One in any other form has the kind TEXT."""
    text = np.frombuffer("\0".join([*cells, " " * WIDEST]).encode("ascii", "replace"), np.uint8)
    ends = np.flatnonzero(text == 0)
    if len(ends) > len(cells):
        return read_plain([cell.replace("\0", "?") for cell in cells])
    starts = np.append(0, ends[:-1] + 1)
    letter_e = np.flatnonzero((text == ord("e")) | (text == ord("E")))
    scientific = np.searchsorted(ends, letter_e)
    power = _read_spans(text, letter_e + 1, ends[scientific])
    ends[scientific] = letter_e
    found = _read_spans(text, starts, ends)
    whole = (power["kind"] == NUMBER) & (power["mark"] == 0)
    whole &= np.abs(power["mantissa"]) <= LARGEST_EXPONENT
    found["exponent"][scientific] += (power["mantissa"] * whole).astype(np.int16)
    found["doubtful"][scientific] = False
    found["kind"][scientific[~whole]] = TEXT
    found[found["kind"] == TEXT] = 0, 0, 0, False, TEXT
    return found


def _read_spans(text: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Read a decimal from each span of the text, all together and one character a step."""
    lengths = ends - starts
    steps = np.arange(lengths.clip(1, WIDEST).max(initial=1))[:, None]
    letters = text[starts + steps] * (steps < lengths)
    mantissa = np.zeros(len(starts), np.uint64)
    digits, significant, decimals, marks, mark = np.zeros((5, len(starts)), np.uint8)
    for letter in letters:
        value = letter - np.uint8(ord("0"))
        is_digit = value < 10
        mantissa *= is_digit * np.uint8(9) + np.uint8(1)
        mantissa += value * is_digit
        digits += is_digit
        significant += is_digit & ((significant > 0) | (value > 0))
        decimals += is_digit & (marks > 0)
        is_mark = (letter == POINT) | (letter == COMMA)
        marks += is_mark
        mark |= letter * is_mark
    negative = letters[0] == ord("-")
    signed = negative | (letters[0] == ord("+"))
    plain = (digits + marks + signed == lengths) & (digits > 0) & (marks == (decimals > 0))
    plain &= (significant < 20) & (mantissa < 2**63)
    found = np.empty(len(starts), CELL)
    found["mantissa"] = mantissa.astype(np.int64) * np.where(negative, -1, 1)
    found["exponent"] = -decimals.astype(np.int16)
    found["mark"] = mark
    found["doubtful"] = (decimals == 3) & (digits > 3) & (digits < 7) & (significant == digits)
    found["kind"] = np.where(plain, NUMBER, TEXT)
    return found
