"""The questions that can be asked, in the order in which a student works them out.

To add one, name a quantity of the model. Its `routes` are the other usual ways to it, which earn
follow-through marks; the tests prove each equal to the definition.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from derivations import catalogue, diagnostics
from derivations import model as m
from derivations.diagnostics import new_fitted, new_x, sum_x, sum_xx, sum_xy, sum_y, sum_yy
from derivations.errors import WorkingsError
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
    Question("mean_x", m.mean_x, "The mean of {x}", "sums"),
    Question("mean_y", m.mean_y, "The mean of {y}", "sums"),
    Question(
        "s_xx",
        m.sxx,
        "The sum of squared deviations of {x}",
        "sums",
        (sum_xx - m.mean_x * sum_x,),
    ),
    Question(
        "s_xy",
        m.sxy,
        "The sum of products of the deviations",
        "sums",
    ),
    Question(
        "s_yy",
        m.syy,
        "The sum of squared deviations of {y}",
        "sums",
        (sum_yy - m.mean_y * sum_y,),
    ),
    Question("slope", m.slope, "The slope of the least-squares line", "line"),
    Question("intercept", m.intercept, "The intercept of the least-squares line", "line"),
    Question(
        "prediction",
        new_fitted,
        "The predicted {y} when {x} is {at}",
        "predictions",
        (m.mean_y + m.slope * (new_x - m.mean_x),),
    ),
    Question("ss_total", m.ss_total, "The total sum of squares", "anova", (m.syy,)),
    Question(
        "ss_regression",
        m.ss_regression,
        "The regression sum of squares",
        "anova",
        (m.slope * m.sxy, m.ss_total - m.ss_residual),
    ),
    Question(
        "ss_residual",
        m.ss_residual,
        "The residual sum of squares",
        "anova",
        (
            m.ss_total - m.ss_regression,
            m.syy - m.slope * m.sxy,
            m.syy - m.slope**2 * m.sxx,
            m.syy - m.sxy**2 / m.sxx,
            sum_yy - m.intercept * sum_y - m.slope * sum_xy,
        ),
    ),
    Question("mse", m.mse, "The residual mean square", "anova"),
    Question("residual_sd", m.residual_sd, "The residual standard deviation", "tests"),
    Question(
        "r_squared",
        m.r_squared,
        "The coefficient of determination",
        "correlation",
        (m.ss_regression / m.ss_total, m.correlation**2, m.slope * m.sxy / m.syy),
    ),
    Question(
        "r",
        m.correlation,
        "The correlation coefficient",
        "correlation",
        (m.slope / m.sqrt(m.slope**2) * m.sqrt(m.r_squared), m.slope * m.sqrt(m.sxx / m.syy)),
    ),
    Question(
        "slope_se",
        m.slope_se,
        "The standard error of the slope",
        "tests",
        (m.residual_sd / m.sqrt(m.sxx),),
    ),
    Question(
        "slope_t",
        m.slope_t,
        "The t statistic for testing that the true slope is zero",
        "tests",
        (m.correlation * m.sqrt((m.n - 2) / (1 - m.correlation**2)),),
    ),
    Question(
        "f",
        m.f_statistic,
        "The F statistic of the analysis of variance",
        "anova",
        (m.slope_t**2, (m.n - 2) * m.r_squared / (1 - m.r_squared)),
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
USUAL = ["mean_x", "mean_y", "s_xx", "s_xy", "slope", "intercept", "prediction", "ss_total"]
USUAL += ["ss_residual", "mse", "r_squared", "slope_se", "slope_t"]


def chosen(names: Iterable[str]) -> list[Question]:
    """These questions, or "all", in the order of working."""
    wanted = {name.strip().lower().replace("-", "_") for name in names} - {""}
    if unknown := sorted(wanted - {"all", *QUESTIONS}) or ([] if wanted else ["''"]):
        raise WorkingsError(
            f"There is no question called {unknown[0]}. Choose from {', '.join(QUESTIONS)}, or all."
        )
    return [question for question in _QUESTIONS if wanted & {question.name, "all"}]
