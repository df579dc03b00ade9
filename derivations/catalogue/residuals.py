"""Residuals, and how well the line fits."""

from derivations.blackboard import Blackboard
from derivations.catalogue import entry
from derivations.reasons import (
    ALGEBRA,
    EXPAND,
    FACTOR,
    SPLIT_SUM,
    TAKE_OUT,
    above,
    definition,
    result,
)

RESIDUAL = definition("e_i", r"\hat y_i")


@entry("residuals-sum-to-zero", "The residuals sum to zero")
def residuals_sum_to_zero(board: Blackboard) -> None:
    board.start(r"\sum e_i")
    board.step(r"= \sum (y_i - b_0 - b_1 x_i)", RESIDUAL)
    board.step(r"= \sum y_i - n b_0 - b_1 \sum x_i", SPLIT_SUM)
    board.step("= 0", result("normal-equations", 1).worded("first normal equation"))


@entry("residuals-orthogonal-to-x", "The residuals are orthogonal to x")
def residuals_orthogonal_to_x(board: Blackboard) -> None:
    board.start(r"\sum x_i e_i")
    board.step(r"= \sum x_i (y_i - b_0 - b_1 x_i)", RESIDUAL)
    board.step(r"= \sum x_i y_i - b_0 \sum x_i - b_1 \sum x_i^2", SPLIT_SUM)
    board.step("= 0", result("normal-equations", 2).worded("second normal equation"))


@entry("residuals-orthogonal-to-fitted", "The residuals are orthogonal to the fitted values")
def residuals_orthogonal_to_fitted(board: Blackboard) -> None:
    board.start(r"\sum \hat y_i e_i")
    board.step(r"= \sum (b_0 + b_1 x_i) e_i", definition(r"\hat y_i"))
    board.step(r"= b_0 \sum e_i + b_1 \sum x_i e_i", SPLIT_SUM)
    board.step("= 0", result("residuals-sum-to-zero"), result("residuals-orthogonal-to-x"))


@entry("anova", "The analysis of variance")
def anova(board: Blackboard) -> None:
    board.say(
        "Each deviation from $\\bar y$ is a fitted part plus a residual. First, the two parts are orthogonal."
    )
    board.start(r"\sum (\hat y_i - \bar y) e_i")
    board.step(r"= \sum (b_0 + b_1 x_i - \bar y) e_i", definition(r"\hat y_i"))
    board.step(r"= (b_0 - \bar y) \sum e_i + b_1 \sum x_i e_i", SPLIT_SUM)
    board.step(r"= b_1 \sum x_i e_i", result("residuals-sum-to-zero"))
    board.step("= 0", result("residuals-orthogonal-to-x"))
    cross_term = board.lemma()

    board.say("So the cross term vanishes when the square is expanded.")
    board.start("SST")
    board.step(r"= \sum (y_i - \bar y)^2", definition("SST"))
    board.step(r"= \sum ((\hat y_i - \bar y) + e_i)^2", definition("e_i"))
    board.step(r"= \sum ((\hat y_i - \bar y)^2 + 2 (\hat y_i - \bar y) e_i + e_i^2)", EXPAND)
    board.step(
        r"= \sum (\hat y_i - \bar y)^2 + 2 \sum (\hat y_i - \bar y) e_i + \sum e_i^2", SPLIT_SUM
    )
    board.step(r"= \sum (\hat y_i - \bar y)^2 + \sum e_i^2", above(cross_term))
    board.step("= SSR + SSE", definition("SSR", "SSE"))


@entry("regression-sum-of-squares", "Computing the regression sum of squares")
def regression_sum_of_squares(board: Blackboard) -> None:
    board.start("SSR")
    board.step(r"= \sum (\hat y_i - \bar y)^2", definition("SSR"))
    board.step(r"= \sum (b_0 + b_1 x_i - \bar y)^2", definition(r"\hat y_i"))
    board.step(r"= \sum (b_1 x_i - b_1 \bar x)^2", result("intercept"))
    board.step(r"= \sum b_1^2 (x_i - \bar x)^2", FACTOR)
    board.step(r"= b_1^2 \sum (x_i - \bar x)^2", TAKE_OUT)
    board.step("= b_1^2 S_{xx}", definition("S_{xx}"))
    from_slope = board.conclude()

    board.start("SSR")
    board.step("= b_1^2 S_{xx}", above(from_slope))
    board.step(r"= \left(\frac{S_{xy}}{S_{xx}}\right)^2 S_{xx}", result("slope"))
    board.step(r"= \frac{S_{xy}^2}{S_{xx}}", ALGEBRA.worded("cancel $S_{xx}$"))
