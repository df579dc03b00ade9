"""The uncertainty of a fitted value and of a prediction."""

from derivations.blackboard import Blackboard
from derivations.catalogue import entry
from derivations.catalogue.common import NEW_LEVERAGE, RESPONSE_WEIGHTS, SLOPE_WEIGHTS, UNCORRELATED
from derivations.reasons import (
    ERRORS,
    JOIN_SUMS,
    LINEARITY,
    TAKE_OUT,
    VARIANCE_RULES,
    above,
    definition,
    result,
)


@entry("mean-response", "The mean and variance of an estimated mean response")
def mean_response(board: Blackboard) -> None:
    board.say(
        r"At any $x_0$, the height $\hat y_0$ of the fitted line estimates that of the true one."
    )
    board.start(r"E[\hat y_0]")
    board.step("= E[b_0] + x_0 E[b_1]", definition(r"\hat y_0"), LINEARITY)
    board.step(r"= \beta_0 + \beta_1 x_0", result("intercept-unbiased"), result("slope-unbiased"))
    board.conclude()

    board.start(r"Var(\hat y_0)")
    board.step("= Var(b_0 + b_1 x_0)", definition(r"\hat y_0"))
    board.step(r"= Var(\bar y + b_1 (x_0 - \bar x))", result("intercept"))
    board.step(
        r"= Var(\bar y) + 2 (x_0 - \bar x) Cov(\bar y, b_1) + (x_0 - \bar x)^2 Var(b_1)",
        VARIANCE_RULES,
    )
    board.step(r"= Var(\bar y) + (x_0 - \bar x)^2 Var(b_1)", result("slope-uncorrelated-with-mean"))
    board.step(
        rf"= \sigma^2 \left({NEW_LEVERAGE}\right)",
        result("moments-of-the-mean", 2),
        result("variance-of-slope"),
    )
    board.conclude()
    board.say(r"It is least at $x_0 = \bar x$.")


@entry("response-as-weighted-sum", "An estimated mean response is a weighted sum")
def response_as_weighted_sum(board: Blackboard) -> None:
    board.define(SLOPE_WEIGHTS)
    board.start(r"\hat y_0")
    board.step("= b_0 + b_1 x_0", definition(r"\hat y_0"))
    board.step(
        r"= (\sum \left(\frac{1}{n} - \bar x k_i\right) y_i) + x_0 \sum k_i y_i",
        result("estimators-as-weighted-sums").worded("the estimators as weighted sums"),
    )
    board.step(rf"= \sum \left({RESPONSE_WEIGHTS}\right) y_i", JOIN_SUMS)


@entry("prediction-error", "The mean and variance of the error of a prediction")
def prediction_error(board: Blackboard) -> None:
    board.say("A new observation $y_0$ at $x_0$ follows the model, and has no part in the fit.")
    board.start(r"E[\hat y_0 - y_0]")
    board.step(r"= E[\hat y_0] - E[y_0]", LINEARITY)
    board.step(r"= E[\hat y_0] - (\beta_0 + \beta_1 x_0)", ERRORS.worded("the model"))
    board.step("= 0", result("mean-response", 1))
    board.conclude()

    board.define(SLOPE_WEIGHTS)
    board.start(r"Cov(y_0, \hat y_0)")
    board.step(
        rf"= Cov\left(y_0, \sum \left({RESPONSE_WEIGHTS}\right) y_i\right)",
        result("response-as-weighted-sum"),
    )
    board.step("= 0", UNCORRELATED)
    apart = board.lemma()

    board.start(r"Var(\hat y_0 - y_0)")
    board.step(r"= Var(y_0) - 2 Cov(y_0, \hat y_0) + Var(\hat y_0)", VARIANCE_RULES)
    board.step(r"= Var(y_0) + Var(\hat y_0)", above(apart))
    board.step(r"= \sigma^2 + Var(\hat y_0)", ERRORS.worded("the model"))
    board.step(rf"= \sigma^2 \left(1 + {NEW_LEVERAGE}\right)", result("mean-response", 2))
    board.conclude()
    board.say(r"More data shrink the last two terms, but never the first.")


@entry("variance-of-fitted", "The variance of a fitted value")
def variance_of_fitted(board: Blackboard) -> None:
    board.start(r"Var(\hat y_i)")
    board.step(r"= Var(\sum_j h_{ij} y_j)", result("fitted-as-weighted-sum"))
    board.step(r"= \sum_j h_{ij}^2 Var(y_j)", UNCORRELATED)
    board.step(r"= \sigma^2 \sum_j h_{ij}^2", result("moments-of-y", 2), TAKE_OUT)
    board.step(r"= \sigma^2 h_{ii}", result("leverage-from-weights"))
