"""One number as a person types it."""

from __future__ import annotations

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from numeric.inputs import LARGEST_EXPONENT

LONGEST = 1000  # characters; turning digits into an integer takes quadratic time

_MISSING = re.compile(
    r"|na|n/a|n\.a\.|<na>|-?nan|null|none|missing|\\n|[-–—−*?,]|--|\.\."
    r"|\.[a-z]?"  # Stata and SAS
    r"|#n/a|#nv|#[a-z/0]+[!?]"  # a spreadsheet's errors, such as #DIV/0!
)
_DATE = re.compile(
    r"(\d{1,4}([-/.])(\d\d?|[a-z]{3})\2\d{1,4}|\d{4}-(\d\d|q\d)|\d\d?:\d\d)([ t:].*)?"
    r"|(\d\d?[ -])?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z.]*[ -][\d, ]+"
    r"|\d+ days?, \d\d?:.*",
    re.IGNORECASE,
)
_INVISIBLE = "\u200b\u200e\u200f\u202a\u202c\u202d\u2060\ufeff"  # copied along from web pages
_SPELLINGS = str.maketrans("−–‐‑’", "----'", _INVISIBLE)
_SUPERSCRIPTS = re.compile("(?<=10)(?=[⁻⁰¹²³⁴-⁹])")
_CURRENCY = r"[$€£¥₹₩₽₺₪₫₦₱฿]|(?:US|R|A|C)\$"
_NUMERAL = re.compile(
    rf"(?P<before>{_CURRENCY}|) ?(?P<sign>[-+]?) ?(?P<between>{_CURRENCY}|) ?"
    r"(?P<digits>[0-9.,][0-9.,' ]*?)"
    r"(?:(?:[eE]| ?[x×*·] ?10\^)\{?(?P<power>[-+]?[0-9]+)\}?)?"
    rf" ?(?P<after>{_CURRENCY}|%|)"
)
# In a spreadsheet's accounting format, a debt is $(5) or ($5), and nothing is $-.
_DEBT = re.compile(rf"(?:({_CURRENCY}) *\(|\(({_CURRENCY}))([0-9.,]+)\)")
_NOTHING = re.compile(rf"({_CURRENCY}) *-")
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
    return _MISSING.fullmatch(cell.strip().casefold()) is not None


def is_number(cell: str) -> bool:
    return _PLAINLY_A_NUMBER.fullmatch(cell) is not None or read_numeral(cell) is not None


def is_text(cell: str) -> bool:
    return not is_missing(cell) and not is_number(cell)


def is_date(cell: str) -> bool:
    """Whether a cell is a date, a time or a duration."""
    return _DATE.fullmatch(cell) is not None


def objection(cell: str) -> str:
    """Why a cell was not read as a number, and what to do, as the end of a message."""
    if len(cell) > LONGEST:
        return f"is longer than {LONGEST:,} characters. Round it."
    parts = _NUMERAL.fullmatch(cell)
    if parts and abs(int(parts["power"] or 0)) > LARGEST_EXPONENT:
        return f"has an exponent past ±{LARGEST_EXPONENT:,}. Rescale the column."
    if is_date(cell):
        return "is a date or a time. Add a column of numbers, such as the days since the first."
    if cell.casefold() in ("true", "false", "yes", "no"):
        return "is not a number. Code the two answers as 1 and 0."
    if is_number(cell.strip("()")) or is_number(cell.removesuffix("-")):
        return "is not a plain number. If it is negative, start it with a minus sign."
    return "is not a number. Correct it, or leave the cell empty if the value is missing."


def read_numeral(cell: str) -> Numeral | None:
    """The number in a cell, or None. A doubtful mark is read as a decimal mark."""
    text = cell.strip()
    parts = _NUMERAL.fullmatch(_plainly_spelled(text)) if len(text) <= LONGEST else None
    if parts is None:
        return None
    digits = _UNGROUPED.fullmatch(parts["digits"]) or _GROUPED.fullmatch(parts["digits"])
    if digits is None:
        return None
    whole, mark, decimals = digits["whole"], digits["mark"] or "", digits["decimals"] or ""
    power = int(parts["power"] or 0)
    if not whole + decimals or (mark == "," and not decimals) or abs(power) > LARGEST_EXPONENT:
        return None
    doubtful = False
    if digits.re is _GROUPED:
        whole, mark = whole.replace(digits["gap"], ""), mark or _OTHER_MARK.get(digits["gap"], "")
    elif len(decimals) == 3 and not parts["power"]:
        doubtful = 1 <= len(whole) <= 3 and whole[0] != "0"
    if isinstance(cell, Stored):
        mark, doubtful = "", False
    mantissa = int(parts["sign"] + whole + decimals)
    unit = parts["before"] + parts["between"] + parts["after"]
    return Numeral(mantissa, power - len(decimals), mark, doubtful, unit)


def _plainly_spelled(text: str) -> str:
    if not text.isascii():
        text = _SUPERSCRIPTS.sub("^", text)
        # NFKC gives ASCII for full-width digits and no-break spaces, but would read 5² as 52.
        if "^" in text or not any(unicodedata.category(letter) == "No" for letter in text):
            text = unicodedata.normalize("NFKC", text).translate(_SPELLINGS)
    if debt := _DEBT.fullmatch(text):
        return debt.expand(r"-\1\2\3")
    return f"{nothing[1]}0" if (nothing := _NOTHING.fullmatch(text)) else text
