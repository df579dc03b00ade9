"""Keep equations and tables on the page. TeX and browsers break neither by themselves."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from workings.pages.blocks import SIGNS, Block, Chain, Math, Paragraph, Table, Text
from workings.pages.widths import SIGN_WIDTH, latex_width, terms, text_width

# Widths, in digits of the body type.
PAGE = 84
TABLE_PAGE = PAGE * 1.1  # tables are set in smaller type
LONGEST_LABEL = 30  # a longer cell of a label column wraps
NARROWEST_REASON = 18  # with less room than this, a reason goes below its line
SHORT_LEFT = 14  # a left side below this always stays on the row of its sign
GUTTER = 2

SHORT_TABLE = 15  # rows that are kept together on one page

Piece = TypeVar("Piece")


def filled(
    pieces: Iterable[Piece], measure: Callable[[list[Piece]], float], room: float
) -> list[list[Piece]]:
    """The pieces in rows, each with as many as there is room for, and at least one."""
    rows: list[list[Piece]] = []
    for piece in pieces:
        if rows and measure([*rows[-1], piece]) <= room:
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return rows


@dataclass(frozen=True)
class Row:
    """One printed row of a chain. `right` begins with the sign."""

    left: Math | None
    right: Math
    reason: Text = ""


def left_margin(lefts: Iterable[float], room: float) -> float:
    """The width of a chain's left column, given the room that the right sides leave.

    A wider left side stands on a row of its own, where it does not push the others over.
    """
    return max((width for width in lefts if width <= room or width < SHORT_LEFT), default=0)


def chain_rows(chain: Chain) -> tuple[list[Row], float]:
    """The rows of a chain, broken to fit the page, and the width that is left for reasons."""
    lefts = [latex_width(line.left.latex) if line.left else 0 for line in chain.lines]
    widest = max(latex_width(line.right.latex) for line in chain.lines) + SIGN_WIDTH
    margin = left_margin(lefts, PAGE - widest)
    rows: list[Row] = []
    for line, width in zip(chain.lines, lefts, strict=True):
        left, sign = line.left, SIGNS[line.sign]
        if left and width > margin:
            rows += _broken(left, PAGE - margin)
            left = None
        right = Math(f"{sign.latex} {line.right.latex}", f"{sign.text} {line.right.text}".strip())
        parts = _broken(right, PAGE - margin)
        parts[0] = replace(parts[0], left=left)
        parts[-1] = replace(parts[-1], reason=line.reason)
        rows += parts
    return rows, PAGE - margin - max(latex_width(row.right.latex) for row in rows) - 2 * GUTTER


def _broken(math: Math, room: float) -> list[Row]:
    """One side of a relation, broken between its terms. Rows after the first are indented."""
    indent = r"\quad {} "
    rows = filled(terms(math.latex), lambda row: latex_width(indent + "".join(row)), room)
    first, *others = ("".join(row).strip() for row in rows)
    if not others:
        return [Row(None, Math(first, math.text))]
    return [Row(None, Math(latex, latex)) for latex in (first, *(indent + row for row in others))]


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
    table: Table, page: float = TABLE_PAGE, measure: Callable[[Text], float] = text_width
) -> list[Table]:
    """A table too wide for the page as several, each of which repeats the first column."""
    widths = [width + GUTTER for width in column_widths(table, measure)]
    groups = [[0]]
    for column in range(1, len(widths)):
        full = sum(widths[k] for k in groups[-1]) + widths[column] > page + GUTTER
        if full and column > table.labels:
            groups.append([0])
        groups[-1].append(column)
    first, *others = groups
    # Word would join two tables that have nothing between them.
    return [_part(table, first, table.caption), *(_part(table, g, "(continued)") for g in others)]


def _part(table: Table, columns: list[int], caption: Text) -> Table:
    def cells(row: Sequence[Text]) -> list[Text]:
        return [row[k] for k in columns]

    footer = [row for row in map(cells, table.footer) if any(row[1:])]
    labels = sum(k < table.labels for k in columns)
    return Table(cells(table.header), list(map(cells, table.rows)), footer, caption, labels)
