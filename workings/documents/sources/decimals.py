"""Many languages write 0,714 for 0.714. Only the whole document shows what 4,423 means."""

from __future__ import annotations

import re
from dataclasses import replace

from workings.documents.sources.formula import Formula

_COMMA = r"(?:,|\{,\})"
_NO_MORE = rf"(?![\d.]\d|\d|\s*{_COMMA}\s*[\d\\.])"  # as there is in a list
_POINT = re.compile(r"\d\.\d")
# A comma that parts neither thousands nor, as in i = 1,2, the values of an index.
_SURELY_DECIMAL = re.compile(
    rf"(?:\d\{{,\}}|=\s*-?\d+,(?=\d\d)|=\s*-?\d\d+,)(?:\d\d?|\d{{4,}}){_NO_MORE}"
    rf"|(?<![\d.,])0{_COMMA}\d{{3}}{_NO_MORE}"
)
_NUMBER = re.compile(
    r"_\s*\{[^{}]*\}|[(\[]\d,\d[)\]]"  # labels and pairs stay as they are
    rf"|(?<![\d._^])(?<!\d,)(?P<whole>\d+){_COMMA}(?P<part>\d+){_NO_MORE}"
)


def with_decimal_points(formulas: list[Formula]) -> list[Formula]:
    """The formulas with points for their decimal commas, if the document prefers commas."""
    text = "\n".join(each.latex for each in formulas)
    if len(_SURELY_DECIMAL.findall(text)) <= len(_POINT.findall(text)):
        return formulas
    return [replace(each, latex=_NUMBER.sub(_with_point, each.latex)) for each in formulas]


def _with_point(match: re.Match[str]) -> str:
    return f"{match['whole']}.{match['part']}" if match["whole"] else match[0]
