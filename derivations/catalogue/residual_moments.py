"""How the residuals vary: alone, with each other, with the fit, and in their sum of squares."""

from derivations.blackboard import Blackboard
from derivations.catalogue import entry
from derivations.catalogue.common import (
    BILINEARITY,
    EXPAND_SUM,
    SLOPE_WEIGHTS,
    SQUARES_OF_NORMALS,
    UNCORRELATED,
)
from derivations.reasons import (
    CANCEL,
    COLLECT,
    FACTOR,
    LINEARITY,
    SPLIT_SUM,
    VARIANCE_RULES,
    above,
    definition,
    result,
)

VARIANCE_OF_Y = result("moments-of-y", 2)


@entry("mean-of-residual", "A fitted value is unbiased, so a residual has mean zero")
def mean_of_residual(board: Blackboard) -> None:
    board.start(r"E[\hat y_i]")
    board.step("= E[b_0] + x_i E[b_1]", definition(r"\hat y_i"), LINEARITY)
    board.step(r"= \beta_0 + \beta_1 x_i", result("intercept-unbiased"), result("slope-unbiased"))
    unbiased = board.conclude()

    board.start("E[e_i]")
    board.step(r"= E[y_i] - E[\hat y_i]", definition("e_i"), LINEARITY)
    board.step("= 0", result("moments-of-y", 1), above(unbiased))


@entry("covariances-with-an-observation", "How the fit moves with one observation")
def covariances_with_an_observation(board: Blackboard) -> None:
    board.start(r"Cov(y_i, \bar y)")
    board.step(r"= Cov\left(y_i, \frac{\sum_j y_j}{n}\right)", definition(r"\bar y"))
    board.step(r"= \frac{Var(y_i)}{n}", UNCORRELATED)
    board.step(r"= \frac{\sigma^2}{n}", VARIANCE_OF_Y)
    with_mean = board.conclude()

    board.define(SLOPE_WEIGHTS)
    board.start("Cov(y_i, b_1)")
    board.step(r"= Cov(y_i, \sum_j k_j y_j)", result("estimators-as-weighted-sums", 1))
    board.step("= k_i Var(y_i)", UNCORRELATED)
    board.step(r"= \frac{\sigma^2 (x_i - \bar x)}{S_{xx}}", VARIANCE_OF_Y, definition("k_i"))
    with_slope = board.conclude()

    board.start(r"Cov(y_i, \hat y_j)")
    board.step(r"= Cov(y_i, \bar y + b_1 (x_j - \bar x))", result("line-through-means", 2))
    board.step(r"= Cov(y_i, \bar y) + (x_j - \bar x) Cov(y_i, b_1)", BILINEARITY)
    board.step(
        r"= \frac{\sigma^2}{n} + \frac{\sigma^2 (x_i - \bar x)(x_j - \bar x)}{S_{xx}}",
        above(with_mean, with_slope).worded("the two above"),
    )
    board.step(r"= \sigma^2 h_{ij}", definition("h_{ij}"))


@entry("variance-of-residual", "The variance of a residual")
def variance_of_residual(board: Blackboard) -> None:
    board.start("Var(e_i)")
    board.step(r"= Var(y_i - \hat y_i)", definition("e_i"))
    board.step(r"= Var(y_i) - 2 Cov(y_i, \hat y_i) + Var(\hat y_i)", VARIANCE_RULES)
    board.step(
        r"= \sigma^2 - 2 \sigma^2 h_{ii} + \sigma^2 h_{ii}",
        VARIANCE_OF_Y,
        result("covariances-with-an-observation", 3),
        result("variance-of-fitted"),
    )
    board.step(r"= \sigma^2 (1 - h_{ii})", FACTOR)
    board.conclude()
    board.say("So residuals vary less than errors do, and least where the leverage is high.")


@entry("residuals-uncorrelated-with-fit", "The residuals are uncorrelated with the fitted line")
def residuals_uncorrelated_with_fit(board: Blackboard) -> None:
    residual = r"y_i - \bar y - b_1 (x_i - \bar x)"
    centred = definition("e_i"), result("line-through-means", 2)
    apart = result("slope-uncorrelated-with-mean")
    board.start(r"Cov(e_i, \bar y)")
    board.step(rf"= Cov({residual}, \bar y)", *centred)
    board.step(r"= Cov(y_i, \bar y) - Var(\bar y) - (x_i - \bar x) Cov(\bar y, b_1)", BILINEARITY)
    board.step(r"= Cov(y_i, \bar y) - Var(\bar y)", apart)
    board.step(
        "= 0", result("covariances-with-an-observation", 1), result("moments-of-the-mean", 2)
    )
    with_mean = board.conclude()

    board.start("Cov(e_i, b_1)")
    board.step(f"= Cov({residual}, b_1)", *centred)
    board.step(r"= Cov(y_i, b_1) - Cov(\bar y, b_1) - (x_i - \bar x) Var(b_1)", BILINEARITY)
    board.step(r"= Cov(y_i, b_1) - (x_i - \bar x) Var(b_1)", apart)
    board.step("= 0", result("covariances-with-an-observation", 2), result("variance-of-slope"))
    both = above(with_mean, board.conclude()).worded("the two above")

    board.start(r"Cov(e_i, \hat y_j)")
    board.step(r"= Cov(e_i, \bar y + b_1 (x_j - \bar x))", result("line-through-means", 2))
    board.step(r"= Cov(e_i, \bar y) + (x_j - \bar x) Cov(e_i, b_1)", BILINEARITY)
    board.step("= 0", both)
    board.conclude()
    board.say("That is why residuals are plotted against fitted values, and not against $y_i$.")


@entry("covariance-of-residuals", "Unlike the errors, the residuals are correlated")
def covariance_of_residuals(board: Blackboard) -> None:
    general = r"Cov(y_i, y_j) - \sigma^2 h_{ij}"
    board.start("Cov(e_i, e_j)")
    board.step(r"= Cov(e_i, y_j) - Cov(e_i, \hat y_j)", definition("e_i"), BILINEARITY)
    board.step("= Cov(e_i, y_j)", result("residuals-uncorrelated-with-fit", 3))
    board.step(r"= Cov(y_i, y_j) - Cov(y_j, \hat y_i)", definition("e_i"), BILINEARITY)
    board.step(r"= Cov(y_i, y_j) - \sigma^2 h_{ji}", result("covariances-with-an-observation", 3))
    board.step(f"= {general}", definition("h_{ij}").worded("$h_{ij}$ is symmetric"))
    any_pair = board.conclude()

    board.assume(r"i \ne j")
    board.start("Cov(e_i, e_j)")
    board.step(f"= {general}", above(any_pair))
    board.step(r"= -\sigma^2 h_{ij}", result("observations-uncorrelated"))


@entry("variance-of-mse", "The variance of the error mean square, with normal errors")
def variance_of_mse(board: Blackboard) -> None:
    board.say("First add up the squared covariances of one residual with all of them.")
    board.start(r"\sum_j Cov(e_i, e_j)^2")
    board.step(
        r"= \sum_j (Cov(y_i, y_j) - \sigma^2 h_{ij})^2", result("covariance-of-residuals", 1)
    )
    weights = r"\sigma^4 \sum_j h_{ij}^2"
    board.step(
        rf"= (\sum_j Cov(y_i, y_j)^2) - 2 \sigma^2 (\sum_j h_{{ij}} Cov(y_i, y_j)) + {weights}",
        EXPAND_SUM,
    )
    board.step(rf"= Var(y_i)^2 - 2 \sigma^2 h_{{ii}} Var(y_i) + {weights}", UNCORRELATED)
    board.step(
        r"= \sigma^4 - 2 \sigma^4 h_{ii} + \sigma^4 h_{ii}",
        VARIANCE_OF_Y,
        result("leverage-from-weights"),
    )
    board.step(r"= \sigma^4 (1 - h_{ii})", COLLECT)
    one_residual = board.lemma()

    board.say(
        "The residuals are weighted sums of normal errors, and have mean 0. For two such sums, "
        "the covariance of the squares is twice the square of the covariance."
    )
    board.start("Var(SSE)")
    board.step(r"= Var(\sum e_i^2)", definition("SSE"))
    board.step(r"= \sum_i \sum_j Cov(e_i^2, e_j^2)", BILINEARITY)
    board.step(r"= 2 \sum_i \sum_j Cov(e_i, e_j)^2", SQUARES_OF_NORMALS)
    board.step(r"= 2 \sum \sigma^4 (1 - h_{ii})", above(one_residual).worded("as above"))
    board.step(r"= 2 \sigma^4 (n - \sum h_{ii})", SPLIT_SUM)
    board.step(r"= 2 (n - 2) \sigma^4", result("leverage-sum"))
    of_sum = board.conclude()

    board.start("Var(MSE)")
    board.step(r"= \frac{Var(SSE)}{(n - 2)^2}", definition("MSE"), VARIANCE_RULES)
    board.step(r"= \frac{2 (n - 2) \sigma^4}{(n - 2)^2}", above(of_sum))
    board.step(r"= \frac{2 \sigma^4}{n - 2}", CANCEL)
    board.conclude()
    board.say(r"It falls to 0 as $n$ grows, so $MSE$ settles on $\sigma^2$.")
