"""Keep equations and tables on the page. TeX and browsers break neither by themselves.

Widths are estimates, counted in digits of the body type.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from workings.pages.blocks import SIGNS, Block, Chain, Math, Paragraph, Table, Text, inlines

PAGE = 84
LONGEST_LABEL = 30  # a longer cell of a label column wraps
NARROWEST_REASON = 18  # with less room than this, a reason goes below its line
GUTTER = 2

_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|\S")
_FRACTIONS = {r"\frac", r"\dfrac", r"\tfrac"}
_OPENERS = {"{", "(", "[", r"\{", r"\begin", r"\langle", r"\lvert"}
_CLOSERS = {"}", ")", "]", r"\}", r"\end", r"\rangle", r"\rvert"}
_BREAKS = {"+", "-", r"\pm"}
_WIDTHS = {
    **dict.fromkeys((*_BREAKS, "=", "<", ">", r"\le", r"\ge", r"\times", r"\approx"), 2.6),
    **dict.fromkeys((r"\hat", r"\bar", r"\overline", r"\tilde", r"\widehat", r"\left"), 0.0),
    **dict.fromkeys((r"\right", r"\mathrm", r"\text", r"\operatorname", r"\mathbf"), 0.0),
    **dict.fromkeys((".", ",", r"\,", "|"), 0.6),
    **dict.fromkeys((r"\sum", r"\prod", r"\log", r"\exp"), 3.4),
    **dict.fromkeys((r"\sqrt", r"\quad", r"\cdot"), 2.0),
}


@lru_cache(maxsize=4096)
def latex_width(latex: str) -> float:
    """About how wide a formula is set: a fraction is as wide as its wider half."""
    found = _TOKEN.findall(latex)
    if len(found) > 4 * PAGE:  # too wide in any case, and perhaps too deep to recurse into
        return len(found) / 3
    tokens = iter(found)

    def item(token: str) -> float:
        if token == "{":
            return run()
        if token in _FRACTIONS:
            return max(item(next(tokens, "")), item(next(tokens, ""))) + 0.5
        if token in ("_", "^"):
            return min(0.75 * item(next(tokens, "")), 5)
        return _WIDTHS.get(token, 1.7 if token.isupper() else 1.1 if token.isalpha() else 1)

    def run() -> float:
        total, previous = 0.0, ""
        while (token := next(tokens, "}")) != "}":
            if previous in (r"\sum", r"\prod") and token in ("_", "^"):
                item(token)  # limits sit above and below
            else:
                total, previous = total + item(token), token
        return total

    return run()


def text_width(text: Text) -> float:
    return sum(
        latex_width(piece.latex)
        if isinstance(piece, Math)
        else len(piece if isinstance(piece, str) else piece.text)
        for piece in inlines(text)
    )


def _terms(latex: str) -> Iterator[str]:
    """A formula cut before each plus and minus that no bracket encloses."""
    depth = start = 0
    previous = ""
    for match in _TOKEN.finditer(latex):
        token = match.group()
        if token == r"\left" or (token in _OPENERS and previous != r"\left"):
            depth += 1
        elif token == r"\right" or (token in _CLOSERS and previous != r"\right"):
            depth -= 1
        elif token in _BREAKS and depth == 0 and previous not in ("", "^", "_", "=", *_BREAKS):
            yield latex[start : match.start()]
            start = match.start()
        previous = token
    yield latex[start:]


def _broken(latex: str, room: float) -> list[str]:
    first, *others = _terms(latex)
    rows = [first]
    for term in others:
        if latex_width(rows[-1] + term) > room:
            rows.append(r"\quad {} " + term)
        else:
            rows[-1] += term
    return [row.strip() for row in rows]


@dataclass(frozen=True)
class Row:
    """One printed row of a chain. `right` begins with the sign."""

    left: Math | None
    right: Math
    reason: Text = ""


def chain_rows(chain: Chain) -> tuple[list[Row], float]:
    """The rows of a chain, broken to fit the page, and the width that is left for reasons."""
    lefts = [latex_width(line.left.latex) if line.left else 0 for line in chain.lines]
    widest = max(latex_width(line.right.latex) for line in chain.lines) + _WIDTHS["="]
    # A long left side stands on a row of its own, where it does not push the others over.
    margin = max((w for w in lefts if w + widest <= PAGE or w < PAGE / 6), default=0)
    rows: list[Row] = []
    for line, width in zip(chain.lines, lefts, strict=True):
        left, sign = line.left, SIGNS[line.sign]
        if left and width > margin:
            rows += _side(left, PAGE - margin)
            left = None
        right = Math(f"{sign.latex} {line.right.latex}", f"{sign.text} {line.right.text}".strip())
        parts = _side(right, PAGE - margin)
        parts[0] = replace(parts[0], left=left)
        parts[-1] = replace(parts[-1], reason=line.reason)
        rows += parts
    return rows, PAGE - margin - max(latex_width(row.right.latex) for row in rows) - 2 * GUTTER


def _side(math: Math, room: float) -> list[Row]:
    parts = _broken(math.latex, room)
    return [Row(None, Math(part, math.text if len(parts) == 1 else part)) for part in parts]


def leads_in(block: Block, following: Block | None) -> bool:
    """Whether these are words that introduce equations, and so belong on the same page."""
    return isinstance(block, Paragraph) and isinstance(following, Chain)


def column_widths(table: Table, measure: Callable[[Text], float] = text_width) -> list[float]:
    widths = [max(map(measure, column)) for column in zip(*table.all_rows, strict=True)]
    if table.labels == len(widths):  # all prose: short columns keep their width, long ones share
        long = [width for width in widths if width > PAGE / len(widths)]
        room = PAGE - GUTTER * len(widths) - sum(widths) + sum(long)
        return [min(width, room / len(long)) if width in long else width for width in widths]
    return [min(w, LONGEST_LABEL) if k < table.labels else w for k, w in enumerate(widths)]


def table_parts(
    table: Table, page: float = PAGE * 1.1, measure: Callable[[Text], float] = text_width
) -> list[Table]:
    """A table too wide for the page as several, each of which repeats the first column.

    Tables are set in smaller type, so the page holds a tenth more of them.
    """
    widths = [width + GUTTER for width in column_widths(table, measure)]
    groups = [[0]]
    for column in range(1, len(widths)):
        full = sum(widths[k] for k in groups[-1]) + widths[column] > page + GUTTER
        if full and column > table.labels:
            groups.append([0])
        groups[-1].append(column)
    return [
        Table(
            [table.header[k] for k in group],
            [[row[k] for k in group] for row in table.rows],
            [[row[k] for k in group] for row in table.footer if any(row[k] for k in group[1:])],
            table.caption if group is groups[0] else "",
            sum(k < table.labels for k in group),
        )
        for group in groups
    ]
