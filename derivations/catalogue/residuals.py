"""Residuals and the sums of squares."""

from derivations.blackboard import Blackboard
from derivations.catalogue import entry
from derivations.catalogue.common import CENTRED_X, CRITERION, EXPAND_SUM, RESIDUAL, SQUARES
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


@entry("mean-of-fitted", "The fitted values have the same mean as the data")
def mean_of_fitted(board: Blackboard) -> None:
    board.start(r"\frac{\sum \hat y_i}{n}")
    board.step(r"= \frac{\sum (y_i - e_i)}{n}", definition("e_i"))
    board.step(r"= \frac{\sum y_i - \sum e_i}{n}", SPLIT_SUM)
    board.step(r"= \frac{\sum y_i}{n}", result("residuals-sum-to-zero"))
    board.step(r"= \bar y", definition(r"\bar y"))


@entry("global-minimum", "No other line has so small a sum of squares")
def global_minimum(board: Blackboard) -> None:
    board.say("Take any line, with intercept $a$ and slope $b$.")
    board.define(CRITERION)
    board.say("Call the gap between the fitted line and this one $d_i$.")
    board.define("d_i = (b_0 - a) + (b_1 - b) x_i")
    board.start(r"\sum d_i e_i")
    board.step(r"= \sum ((b_0 - a) + (b_1 - b) x_i) e_i", definition("d_i"))
    board.step(r"= (b_0 - a) \sum e_i + (b_1 - b) \sum x_i e_i", SPLIT_SUM)
    board.step("= 0", result("residuals-sum-to-zero"), result("residuals-orthogonal-to-x"))
    cross_term = board.lemma()

    level, tilt = r"\bar y - a - b \bar x", "b_1 - b"
    board.start(r"\sum d_i^2")
    board.step(r"= \sum ((b_0 - a) + (b_1 - b) x_i)^2", definition("d_i"))
    board.step(rf"= \sum (({level}) + ({tilt})(x_i - \bar x))^2", result("intercept"))
    board.step(
        rf"= n ({level})^2 + 2 ({level})({tilt}) \sum (x_i - \bar x)"
        rf" + ({tilt})^2 \sum (x_i - \bar x)^2",
        EXPAND_SUM,
    )
    board.step(rf"= n ({level})^2 + ({tilt})^2 S_{{xx}}", CENTRED_X, definition("S_{xx}"))
    gaps = board.lemma()

    excess = rf"n ({level})^2 + ({tilt})^2 S_{{xx}}"
    board.start("Q(a, b)")
    board.step(r"= \sum (y_i - a - b x_i)^2", definition("Q"))
    board.step(r"= \sum (e_i + d_i)^2", definition("e_i", r"\hat y_i", "d_i"))
    board.step(r"= \sum e_i^2 + 2 \sum d_i e_i + \sum d_i^2", EXPAND_SUM)
    board.step(r"= SSE + \sum d_i^2", above(cross_term), definition("SSE"))
    board.step(f"= SSE + {excess}", above(gaps).worded("as above"))
    split = board.conclude()

    board.start("Q(a, b)")
    board.step(f"= SSE + {excess}", above(split))
    board.step(r"\ge SSE", SQUARES)
    board.conclude()
    board.say("Both squares vanish only for $b = b_1$ and $a = b_0$, so the minimum is unique.")


@entry("anova", "The analysis of variance")
def anova(board: Blackboard) -> None:
    board.say(
        r"Each deviation from $\bar y$ is a fitted part plus a residual. "
        "First, the two parts are orthogonal."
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
    board.conclude()

    board.start("SSR")
    board.step("= b_1^2 S_{xx}", above(from_slope))
    board.step(r"= b_1 \frac{S_{xy}}{S_{xx}} S_{xx}", result("slope"))
    board.step("= b_1 S_{xy}", ALGEBRA.worded("cancel $S_{xx}$"))


@entry("residual-sum-of-squares", "Computing the residual sum of squares")
def residual_sum_of_squares(board: Blackboard) -> None:
    board.start("SSE")
    board.step("= SST - SSR", result("anova"))
    board.step("= S_{yy} - SSR", definition("SST", "S_{yy}"))
    board.step(r"= S_{yy} - \frac{S_{xy}^2}{S_{xx}}", result("regression-sum-of-squares", 2))
    board.conclude()

    board.say("Or, from raw sums:")
    board.start("SSE")
    board.step(r"= \sum e_i^2", definition("SSE"))
    board.step(r"= \sum (y_i - \hat y_i) e_i", definition("e_i"))
    board.step(r"= \sum y_i e_i - \sum \hat y_i e_i", SPLIT_SUM)
    board.step(r"= \sum y_i e_i", result("residuals-orthogonal-to-fitted"))
    board.step(r"= \sum y_i (y_i - b_0 - b_1 x_i)", RESIDUAL)
    board.step(r"= \sum y_i^2 - b_0 \sum y_i - b_1 \sum x_i y_i", SPLIT_SUM)
