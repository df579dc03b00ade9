"""One number as a person types it."""

from __future__ import annotations

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from numeric.inputs import LARGEST_EXPONENT

MISSING = frozenset(["", ".", "..", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "none"])
MISSING |= {"-", "--", "–", "—"}
LONGEST = 1000  # characters; turning digits into an integer takes quadratic time

_SPELLINGS = str.maketrans("−–‐‑’", "----'")
_SUPERSCRIPTS = re.compile("(?<=10)(?=[⁻⁰¹²³⁴-⁹])")
_NUMERAL = re.compile(
    r"(?P<before>[$€£¥]?) ?(?P<sign>[-+]?) ?(?P<between>[$€£¥]?) ?(?P<digits>[0-9.,][0-9.,' ]*?)"
    r"(?:(?:[eE]| ?[x×*·] ?10\^)\{?(?P<power>[-+]?[0-9]+)\}?)? ?(?P<after>[$€£¥%]?)"
)
_UNGROUPED = re.compile(r"(?P<whole>[0-9]*)(?:(?P<mark>[.,])(?P<decimals>[0-9]*))?")
_GROUPED = re.compile(
    r"(?P<whole>[1-9][0-9]{0,2}(?P<gap>[.,' ])(?:[0-9]{2,3}(?P=gap))*[0-9]{3})"
    r"(?:(?!(?P=gap))(?P<mark>[.,])(?P<decimals>[0-9]*))?"
)
_PLAINLY_A_NUMBER = re.compile(r"-?[0-9]{1,99}(?:\.[0-9]{1,99})?")  # a shortcut, for speed
_OTHER_MARK = {".": ",", ",": "."}


class Stored(str):
    """A number that a workbook holds as a number, so that its point is surely a decimal point."""


class Numeral(NamedTuple):
    """`mantissa` × 10^`exponent`, with the digits typed: 12.50 is 1250 × 10⁻²."""

    mantissa: int
    exponent: int
    mark: str = ""  # the decimal mark that the spelling shows, if any
    doubtful: bool = False  # as in 1,234, where the mark may as well separate thousands
    unit: str = ""

    @property
    def value(self) -> Fraction:
        return self.mantissa * Fraction(10) ** self.exponent


def is_missing(cell: str) -> bool:
    return cell.strip().casefold() in MISSING


def is_number(cell: str) -> bool:
    return _PLAINLY_A_NUMBER.fullmatch(cell) is not None or read_numeral(cell) is not None


def is_text(cell: str) -> bool:
    return not is_missing(cell) and not is_number(cell)


def objection(cell: str) -> str:
    """Why a cell was not read as a number, and what to do, as the end of a message."""
    if len(cell) > LONGEST:
        return f"is longer than {LONGEST:,} characters. Round it."
    parts = _NUMERAL.fullmatch(cell)
    if parts and abs(int(parts["power"] or 0)) > LARGEST_EXPONENT:
        return f"has an exponent past ±{LARGEST_EXPONENT:,}. Rescale the column."
    return "is not a number. Correct it, or leave the cell empty if the value is missing."


def read_numeral(cell: str) -> Numeral | None:
    """The number in a cell, or None. A doubtful mark is read as a decimal mark."""
    text = cell.strip()
    if len(text) > LONGEST:
        return None
    if not text.isascii():
        text = _SUPERSCRIPTS.sub("^", text)
        # NFKC brings full-width digits and no-break spaces home, but would read 5² as 52.
        if "^" not in text and any(unicodedata.category(letter) == "No" for letter in text):
            return None
        text = unicodedata.normalize("NFKC", text).translate(_SPELLINGS)
    outer = _NUMERAL.fullmatch(text)
    inner = outer and (_UNGROUPED.fullmatch(outer["digits"]) or _GROUPED.fullmatch(outer["digits"]))
    if not outer or not inner:
        return None
    whole, decimals, mark = inner["whole"], inner["decimals"] or "", inner["mark"] or ""
    power = int(outer["power"] or 0)
    if not whole + decimals or (mark == "," and not decimals) or abs(power) > LARGEST_EXPONENT:
        return None
    doubtful = False
    if inner.re is _GROUPED:
        whole, mark = whole.replace(inner["gap"], ""), mark or _OTHER_MARK.get(inner["gap"], "")
    elif len(decimals) == 3 and not outer["power"]:
        doubtful = 1 <= len(whole) <= 3 and whole[0] != "0"
    if isinstance(cell, Stored):
        mark, doubtful = "", False
    unit = outer["before"] + outer["between"] + outer["after"]
    return Numeral(
        int(outer["sign"] + whole + decimals), power - len(decimals), mark, doubtful, unit
    )
