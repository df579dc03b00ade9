"""A user's own words on a plot: never read as maths, of a bounded length, and in any script."""

from __future__ import annotations

import textwrap
from functools import lru_cache
from typing import Any

from matplotlib import font_manager, rcParams
from rich.cells import cell_len


def as_typed(text: str, width: int) -> dict[str, Any]:
    """The properties of a matplotlib `Text` of at most two lines of `width` letters."""
    if cell_len(text) > len(text):  # Chinese letters are twice as wide
        width //= 2
    lines = textwrap.wrap(text, width)
    if len(lines) > 2:
        lines[1:] = [lines[1][: width - 1] + "…"]
    shown = "\n".join(lines)
    extra = {_family_with(letter) for letter in shown if not letter.isascii()}
    families = [*rcParams["font.family"], *sorted(filter(None, extra))]
    return {"text": shown, "parse_math": False, "fontfamily": families}


@lru_cache(maxsize=1024)
def _family_with(letter: str) -> str | None:
    """An installed font for a letter that the usual one lacks."""
    if _has(font_manager.findfont(font_manager.FontProperties()), letter):
        return None
    # The Last Resort font has a box for every letter.
    fonts = (font for font in font_manager.fontManager.ttflist if "Last Resort" not in font.name)
    return next((font.name for font in fonts if _has(font.fname, letter)), None)


def _has(path: str, letter: str) -> bool:
    try:
        return font_manager.get_font(path).get_char_index(ord(letter)) != 0
    except (OSError, RuntimeError):  # matplotlib's list may name a font that has been removed
        return False
