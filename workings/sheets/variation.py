"""How the variation of y divides: the analysis of variance, R² and r."""

from __future__ import annotations

from collections.abc import Iterator

from derivations import diagnostics, model
from derivations.model import f_statistic, mse, msr, ss_regression, ss_residual, ss_total
from derivations.tree import Expr
from numeric.reals import sign
from workings.pages import Block, Heading, Inline, Paragraph, Table
from workings.sheets import shortcuts
from workings.sheets.problem import Problem, chain
from workings.sheets.rounding import places, rounded

SQUARES = {ss_total: "total", ss_regression: "regression", ss_residual: "error"}


def anova(problem: Problem) -> Iterator[Block]:
    fit, work = problem.fit, problem.work
    yield Heading("Analysis of variance")
    if problem.raw_sums or fit.data is None:
        formulas = shortcuts.sums_of_squares(fit.has_intercept)
        squares = [work(total, why, formulas[total]) for total, why in SQUARES.items()]
    else:
        identity = shortcuts.anova()
        squares = [work(total, why) for total, why in SQUARES.items()]
        squares.append(work(identity.left, "the parts add up", identity.right))
    yield from chain(
        *squares,
        work(msr, "regression mean square"),
        work(mse, "error mean square"),
        work(f_statistic, "their ratio"),
    )
    yield _table(problem)
    if fit.value(f_statistic) is None:
        yield problem.undefined("F" if fit.df_residual else "The error mean square and F")
    yield from problem.plot("One case's deviation, split into its two parts", "deviation", fit)
    yield Paragraph(
        [
            f"The squared deviations of {fit.y_name} from {_centre(problem)} total ",
            problem.figure(ss_total),
            f". The line on {fit.x_name} accounts for ",
            problem.figure(ss_regression),
            " of that, and leaves ",
            problem.figure(ss_residual),
            ".",
        ]
    )


def _centre(problem: Problem) -> str:
    return "its mean" if problem.fit.has_intercept else "0"


def _table(problem: Problem) -> Table:
    def cells(*quantities: Expr) -> list[Inline]:
        values = map(problem.fit.value, quantities)
        return ["undefined" if value is None else problem.pen.cell(value) for value in values]

    return Table(
        ["Source", "Sum of squares", "df", "Mean square", problem.pen.math(f_statistic)],
        [
            ["Regression", *cells(ss_regression, diagnostics.df_regression, msr, f_statistic)],
            ["Error", *cells(ss_residual, diagnostics.df_residual, mse), ""],
        ],
        [["Total", *cells(ss_total, diagnostics.df_total, diagnostics.ms_total), ""]],
        problem.table_caption("Analysis of variance"),
    )


def correlation(problem: Problem) -> Iterator[Block]:
    fit = problem.fit
    yield Heading("R² and the correlation" if fit.has_intercept else "R², uncentred")
    yield from chain(
        problem.work(model.r_squared, "coefficient of determination"),
        problem.work(model.correlation, "correlation") if fit.has_intercept else [],
    )
    if fit.value(model.r_squared) is None:
        lost = "R² and r" if fit.has_intercept else "R²"
        why = "does not vary" if fit.has_intercept else "is always 0"
        yield Paragraph(f"{lost} cannot be calculated: {fit.y_name} {why}.")
        return
    share = problem.value(model.r_squared)
    percentage = rounded(100 * share, places(share, problem.pen.digits) - 2)  # the digits of R²
    words: list[Inline] = [
        f"The line on {fit.x_name} accounts for ",
        problem.pen.inline(percentage),
        f"% of the variation of {fit.y_name} about {_centre(problem)}. ",
    ]
    if not fit.has_intercept:
        words.append("This cannot be compared with the R² of a line that has an intercept.")
    elif direction := sign(problem.value(model.correlation)):
        words.append(f"The association is {'positive' if direction > 0 else 'negative'}.")
    else:
        words.append("These data show no linear association.")
    yield Paragraph(words)
