"""An answer as a student types it, and when it agrees with a value."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction

from flint import fmpq

from numeric.reals import Value, fraction, rational, to_decimal
from workings.sheets.rounding import places
from workings.tables.numerals import Stored, read_numeral

WORKING_DIGITS = 30
CALCULATOR = Fraction(1, 10**5)  # the relative error that carrying six or seven digits leaves
LONGEST = 200  # characters of a cell

# What may stand before the number: "b1 =", "slope:", "it is", "about", or a spreadsheet's '.
_LEAD = re.compile(
    r"(?:.*[=≈~]|[^\W\d].*(?::|\bis\b))?\s*(?:about|approx\.?|ca\.|')?", re.DOTALL | re.IGNORECASE
)
# What says only that the number was rounded: "(3 d.p.)", "to 4 sig figs" or dots.
_ROUNDED = re.compile(
    r"(?:[ (]+(?:to )?\d+ ?(?:d\.? ?p|s\.? ?f|decimal|sig)[a-z. ]*\)?|\.\.\.|…)$", re.IGNORECASE
)
# A unit or a remark may follow, such as "kg" or "(rounded)", but no word that changes the number.
_WORDS = re.compile(r"(?: \(?|(?<=\d))[^\W\d_]{2}\D*$|(?<=\d)[.,;?]$")
_CHANGING = re.compile(
    r"[ (]*(?:hundred|thousand|[mbt]r?illion|neg|sqrt|root|recurring|repeating"
    r"|(?:bn|mn|mio|mil|minus|or|pi|squared)\b)",
    re.IGNORECASE,
)
_PERCENT = re.compile(r" ?per ?cent\b", re.IGNORECASE)
_PRODUCT = re.compile(r"\d ?\(|\) ?\d")  # 2(3/4) is not a mixed number
_LATEX_FRACTION = re.compile(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}")
_VULGAR = re.compile("[¼-¾⅐-⅞]")
_FRACTION = re.compile(
    r"(?:(?P<sign>[-−–]?) ?(?P<whole>\d{1,30}) +)?(?P<top>[^/]+)/(?P<bottom>[^/]+)"
)


@dataclass(frozen=True)
class Answer:
    value: Fraction
    unit: Fraction = Fraction(0)  # of the last digit typed; 0 for a fraction

    @property
    def is_precise(self) -> bool:
        """Three significant digits will do, or two if they run to the hundredths or beyond."""
        return abs(self.value) >= self.unit * (10 if self.unit <= Fraction(1, 100) else 100)

    def is_rounding_of(self, value: Fraction, slack: Fraction = Fraction(0)) -> bool:
        return abs(self.value - value) <= self.unit / 2 + slack

    def agrees(self, value: Fraction, digits: int, slack: Fraction = Fraction(0)) -> bool:
        """Off by less than one in the last digit asked for, or a fair shorter rounding."""
        tolerance = max(last_place(value, digits), abs(value) * CALCULATOR) + slack
        return abs(self.value - value) < tolerance or (
            self.is_precise and self.is_rounding_of(value, slack)
        )


def last_place(value: Fraction, digits: int) -> Fraction:
    """The unit of the last digit that a solution sheet prints."""
    return Fraction(10) ** -places(rational(value), digits)


def near(value: Value) -> Fraction:
    """The value, or a fraction that no typed answer could tell from it."""
    return (
        fraction(value) if isinstance(value, fmpq) else Fraction(to_decimal(value, WORKING_DIGITS))
    )


def readings(cell: str, share: bool = False) -> list[Answer]:
    """What a cell may mean: nothing if it is no number, and two things if it is like 1,234.

    If the question asks for a `share`, 85% is 0.85.
    """
    if len(cell) > LONGEST:
        return []
    text = cell if isinstance(cell, Stored) else _bare(cell)
    if "/" in text:
        return _fraction(text)
    numeral = read_numeral(text)
    if numeral is None:
        return []
    scale = Fraction(1, 100) if share and numeral.unit == "%" else 1
    found = [Answer(numeral.value * scale, Fraction(10) ** numeral.exponent * scale)]
    if numeral.doubtful and numeral.mark == ",":
        found.append(Answer(Fraction(numeral.mantissa), Fraction(1)))
    return found


def _bare(cell: str) -> str:
    """The number without the words round it, and any fraction written with a slash."""
    text = _LEAD.sub("", cell.strip(), count=1).strip()
    text = _PERCENT.sub("%", _ROUNDED.sub("", text))
    if (words := _WORDS.search(text)) and not _CHANGING.match(words[0]):
        text = text[: words.start()]
    text = _LATEX_FRACTION.sub(r" \1/\2", text.strip("$"))
    text = _VULGAR.sub(lambda part: " " + unicodedata.normalize("NFKC", part[0]), text)
    return text.replace("⁄", "/").replace("÷", "/").strip()


def _fraction(text: str) -> list[Answer]:
    parts = _FRACTION.fullmatch(text.replace("(", "").replace(")", ""))
    if not parts or _PRODUCT.search(text):
        return []
    top, bottom = read_numeral(parts["top"]), read_numeral(parts["bottom"])
    if not top or not bottom or not bottom.value:
        return []
    size = int(parts["whole"] or 0) + top.value / bottom.value
    return [Answer(-size if parts["sign"] else size)]
