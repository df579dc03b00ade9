"""The calculation tables: one row for each case, with totals and means beneath."""

from __future__ import annotations

from collections.abc import Sequence

from derivations import model
from derivations.tree import Expr, Mean, Sum
from workings.pages import Table, Text
from workings.sheets.problem import Problem

LONGEST = 40
FIRST, LAST = 15, 5  # the rows that a longer table keeps


def by_case(problem: Problem, caption: str, formulas: Sequence[Expr]) -> Table:
    """The data, and a column for each formula in the index i."""
    fit, pen = problem.fit, problem.pen
    data = fit.rows_for("A table")
    shortened = fit.n > LONGEST
    shown = [*range(FIRST), *range(fit.n - LAST, fit.n)] if shortened else range(fit.n)
    header: list[Text] = [pen.math(model.i)]
    columns: list[Sequence[Text]] = [[str(at + 1) for at in shown]]
    if data.labels is not None:
        header.append("Case")
        columns.append([data.labels[at] for at in shown])
    labels = len(header)
    totals: list[Text] = ["Total", *[""] * (labels - 1)]
    means: list[Text] = ["Mean", *[""] * (labels - 1)]
    for formula in (model.x, model.y, *formulas):
        typed = formula in (model.x, model.y)
        header.append(pen.math(formula))
        columns.append(pen.column(fit.row_values(formula, shown), typed))
        totals += pen.column([problem.value(Sum(formula))], typed)
        means.append(pen.cell(problem.value(Mean(formula))) if typed else "")
    rows: list[Sequence[Text]] = list(zip(*columns, strict=True))
    if shortened:
        rows.insert(FIRST, ["…"] * len(header))
        caption += f" ({FIRST + LAST} of the {fit.n} cases; the totals are of all)"
    footer = [totals, means] if fit.has_intercept else [totals]
    return Table(header, rows, footer, problem.table_caption(caption), labels)
