"""The questions that can be asked, in the order in which a student works them out.

To add one, name a quantity of the model. Its `routes` are the other usual ways to it, which earn
follow-through marks; the tests prove each equal to the definition.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from derivations import catalogue, diagnostics
from derivations.diagnostics import new_fitted, new_x, sum_x, sum_xx, sum_xy, sum_y, sum_yy
from derivations.errors import WorkingsError
from derivations.model import (
    correlation,
    f_statistic,
    intercept,
    mean_x,
    mean_y,
    mse,
    n,
    r_squared,
    residual_sd,
    slope,
    slope_se,
    slope_t,
    sqrt,
    ss_regression,
    ss_residual,
    ss_total,
    sxx,
    sxy,
    syy,
)
from derivations.tree import Expr, Sym, substitute
from numeric.summands import RAW

_CATALOGUED = ("shortcut-formulas", "regression-sum-of-squares")


@dataclass(frozen=True, eq=False)
class Question:
    name: str  # its column in the answers file
    symbol: Sym
    wording: str  # with {x}, {y}, {at}, {level} and {critical}
    part: str  # the part of a solution sheet that works it out
    more_routes: tuple[Expr, ...] = ()  # besides those in the catalogue

    @cached_property
    def routes(self) -> list[Expr]:
        claims = (proof.claim for entry in _CATALOGUED for proof in catalogue.build(entry).results)
        proved = [named_sums(claim.right) for claim in claims if claim.left == self.symbol]
        return [*proved, *self.more_routes]


def named_sums(formula: Expr) -> Expr:
    """With a name for each raw sum, which is a fact that no slip of the student's changes."""
    unfold = diagnostics.context(True).unfold
    return substitute(formula, {unfold(name) or name: name for name in map(Sym, RAW)})


_QUESTIONS = [
    Question("mean_x", mean_x, "The mean of {x}", "sums"),
    Question("mean_y", mean_y, "The mean of {y}", "sums"),
    Question(
        "s_xx", sxx, "The sum of squared deviations of {x}", "sums", (sum_xx - mean_x * sum_x,)
    ),
    Question("s_xy", sxy, "The sum of products of the deviations", "sums"),
    Question(
        "s_yy", syy, "The sum of squared deviations of {y}", "sums", (sum_yy - mean_y * sum_y,)
    ),
    Question("slope", slope, "The slope of the least-squares line", "line"),
    Question("intercept", intercept, "The intercept of the least-squares line", "line"),
    Question(
        "prediction",
        new_fitted,
        "The predicted {y} when {x} is {at}",
        "predictions",
        (mean_y + slope * (new_x - mean_x),),
    ),
    Question("ss_total", ss_total, "The total sum of squares", "anova", (syy,)),
    Question(
        "ss_regression",
        ss_regression,
        "The regression sum of squares",
        "anova",
        (slope * sxy, ss_total - ss_residual),
    ),
    Question(
        "ss_residual",
        ss_residual,
        "The residual sum of squares",
        "anova",
        (
            ss_total - ss_regression,
            syy - slope * sxy,
            syy - slope**2 * sxx,
            syy - sxy**2 / sxx,
            sum_yy - intercept * sum_y - slope * sum_xy,
        ),
    ),
    Question("mse", mse, "The residual mean square", "anova"),
    Question("residual_sd", residual_sd, "The residual standard deviation", "tests"),
    Question(
        "r_squared",
        r_squared,
        "The coefficient of determination",
        "correlation",
        (ss_regression / ss_total, correlation**2, slope * sxy / syy),
    ),
    Question(
        "r",
        correlation,
        "The correlation coefficient",
        "correlation",
        (slope / sqrt(slope**2) * sqrt(r_squared), slope * sqrt(sxx / syy)),
    ),
    Question(
        "slope_se", slope_se, "The standard error of the slope", "tests", (residual_sd / sqrt(sxx),)
    ),
    Question(
        "slope_t",
        slope_t,
        "The t statistic for testing that the true slope is zero",
        "tests",
        (correlation * sqrt((n - 2) / (1 - correlation**2)),),
    ),
    Question(
        "f",
        f_statistic,
        "The F statistic of the analysis of variance",
        "anova",
        (slope_t**2, (n - 2) * r_squared / (1 - r_squared)),
    ),
    Question(
        "slope_low",
        diagnostics.low,
        "The lower end of the slope's {level} confidence interval (critical t: {critical})",
        "intervals",
    ),
    Question(
        "slope_high",
        diagnostics.high,
        "The upper end of the slope's {level} confidence interval (critical t: {critical})",
        "intervals",
    ),
]
QUESTIONS = {question.name: question for question in _QUESTIONS}
USUAL = [
    "mean_x", "mean_y", "s_xx", "s_xy", "slope", "intercept", "prediction", "ss_total",
    "ss_residual", "mse", "r_squared", "slope_se", "slope_t",
]  # fmt: skip


def chosen(names: Iterable[str]) -> list[Question]:
    """These questions, or "all", in the order of working."""
    wanted = {name.strip().lower().replace("-", "_") for name in names} - {""}
    choices = f"Choose from {', '.join(QUESTIONS)}, or all."
    if not wanted:
        raise WorkingsError(f"No question is asked. {choices}")
    if unknown := wanted - {"all", *QUESTIONS}:
        raise WorkingsError(f"There is no question called {min(unknown)}. {choices}")
    return [question for question in _QUESTIONS if wanted & {question.name, "all"}]
