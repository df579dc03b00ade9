"""The sampling behaviour of the slope and the intercept."""

from derivations.blackboard import Blackboard
from derivations.catalogue import entry
from derivations.catalogue.common import CENTRED_X, MEAN_SQUARE, SLOPE_WEIGHTS, UNCORRELATED
from derivations.reasons import (
    ALGEBRA,
    CANCEL,
    FACTOR,
    HYPOTHESIS,
    JOIN_SUMS,
    LINEARITY,
    SPLIT_SUM,
    TAKE_OUT,
    VARIANCE_RULES,
    above,
    definition,
    result,
)

CHEBYSHEV = (
    "By Chebyshev's inequality, an estimator whose mean squared error tends to 0 converges in "
    "probability."
)


@entry("slope-weights", "The weights of the slope")
def slope_weights(board: Blackboard) -> None:
    board.define(SLOPE_WEIGHTS)
    weights = definition("k_i"), TAKE_OUT
    board.start(r"\sum k_i")
    board.step(r"= \frac{\sum (x_i - \bar x)}{S_{xx}}", *weights)
    board.step("= 0", CENTRED_X)
    board.conclude()

    board.start(r"\sum k_i x_i")
    board.step(r"= \frac{\sum (x_i - \bar x) x_i}{S_{xx}}", *weights)
    board.step("= 1", result("centre-one-factor", 2))
    board.conclude()

    board.start(r"\sum k_i^2")
    board.step(r"= \frac{\sum (x_i - \bar x)^2}{S_{xx}^2}", *weights)
    board.step(r"= \frac{1}{S_{xx}}", definition("S_{xx}"))


@entry("estimators-as-weighted-sums", "The estimators are weighted sums of the observations")
def estimators_as_weighted_sums(board: Blackboard) -> None:
    board.define(SLOPE_WEIGHTS)
    board.start("b_1")
    board.step(r"= \frac{S_{xy}}{S_{xx}}", result("slope"))
    board.step(r"= \frac{\sum (x_i - \bar x) y_i}{S_{xx}}", result("centre-one-factor", 1))
    board.step(r"= \sum \frac{x_i - \bar x}{S_{xx}} y_i", TAKE_OUT.worded("take $S_{xx}$ inside"))
    board.step(r"= \sum k_i y_i", definition("k_i"))
    slope = board.conclude()

    board.start("b_0")
    board.step(r"= \bar y - b_1 \bar x", result("intercept"))
    board.step(r"= \frac{\sum y_i}{n} - \bar x \sum k_i y_i", definition(r"\bar y"), above(slope))
    board.step(r"= \sum \left(\frac{1}{n} - \bar x k_i\right) y_i", JOIN_SUMS)
    board.conclude()
    board.say("The weights depend on $x_i$ alone, so they are not random.")


@entry("slope-unbiased", "The slope is unbiased")
def slope_unbiased(board: Blackboard) -> None:
    board.define(SLOPE_WEIGHTS)
    board.start("E[b_1]")
    board.step(r"= E[\sum k_i y_i]", result("estimators-as-weighted-sums", 1))
    board.step(r"= \sum k_i E[y_i]", LINEARITY)
    board.step(r"= \sum k_i (\beta_0 + \beta_1 x_i)", result("moments-of-y", 1))
    board.step(r"= \beta_0 \sum k_i + \beta_1 \sum k_i x_i", SPLIT_SUM)
    board.step(r"= \beta_1", result("slope-weights", 1), result("slope-weights", 2))


@entry("intercept-unbiased", "The intercept is unbiased")
def intercept_unbiased(board: Blackboard) -> None:
    board.start("E[b_0]")
    board.step(r"= E[\bar y - b_1 \bar x]", result("intercept"))
    board.step(r"= E[\bar y] - \bar x E[b_1]", LINEARITY)
    board.step(
        r"= \beta_0 + \beta_1 \bar x - \bar x \beta_1",
        result("moments-of-the-mean", 1),
        result("slope-unbiased"),
    )
    board.step(r"= \beta_0", CANCEL)


@entry("variance-of-slope", "The variance of the slope")
def variance_of_slope(board: Blackboard) -> None:
    board.define(SLOPE_WEIGHTS)
    board.start("Var(b_1)")
    board.step(r"= Var(\sum k_i y_i)", result("estimators-as-weighted-sums", 1))
    board.step(r"= \sum k_i^2 Var(y_i)", UNCORRELATED)
    board.step(r"= \sigma^2 \sum k_i^2", result("moments-of-y", 2), TAKE_OUT)
    board.step(r"= \frac{\sigma^2}{S_{xx}}", result("slope-weights", 3))


@entry("slope-uncorrelated-with-mean", "The slope is uncorrelated with the mean of y")
def slope_uncorrelated_with_mean(board: Blackboard) -> None:
    board.define(SLOPE_WEIGHTS)
    board.start(r"Cov(\bar y, b_1)")
    board.step(
        r"= Cov\left(\frac{\sum y_i}{n}, \sum k_i y_i\right)",
        definition(r"\bar y"),
        result("estimators-as-weighted-sums", 1),
    )
    board.step(r"= \sum \frac{k_i}{n} Var(y_i)", UNCORRELATED)
    board.step(r"= \frac{\sigma^2}{n} \sum k_i", result("moments-of-y", 2), TAKE_OUT)
    board.step("= 0", result("slope-weights", 1))


@entry("variance-of-intercept", "The variance of the intercept")
def variance_of_intercept(board: Blackboard) -> None:
    board.start("Var(b_0)")
    board.step(r"= Var(\bar y - b_1 \bar x)", result("intercept"))
    board.step(r"= Var(\bar y) - 2 \bar x Cov(\bar y, b_1) + \bar x^2 Var(b_1)", VARIANCE_RULES)
    board.step(r"= Var(\bar y) + \bar x^2 Var(b_1)", result("slope-uncorrelated-with-mean"))
    board.step(
        r"= \frac{\sigma^2}{n} + \bar x^2 \frac{\sigma^2}{S_{xx}}",
        result("moments-of-the-mean", 2),
        result("variance-of-slope"),
    )
    factored = r"= \sigma^2 \left(\frac{1}{n} + \frac{\bar x^2}{S_{xx}}\right)"
    board.step(factored, FACTOR)
    variance = board.conclude()

    board.start("Var(b_0)")
    board.step(factored, above(variance))
    board.step(
        r"= \sigma^2 \frac{S_{xx} + n \bar x^2}{n S_{xx}}", ALGEBRA.worded("common denominator")
    )
    board.step(r"= \frac{\sigma^2 \sum x_i^2}{n S_{xx}}", result("shortcut-formulas", 2))


@entry("covariance-of-estimators", "The covariance of the intercept and the slope")
def covariance_of_estimators(board: Blackboard) -> None:
    board.start("Cov(b_0, b_1)")
    board.step(r"= Cov(\bar y - b_1 \bar x, b_1)", result("intercept"))
    board.step(r"= Cov(\bar y, b_1) - \bar x Var(b_1)", VARIANCE_RULES)
    board.step(r"= -\bar x Var(b_1)", result("slope-uncorrelated-with-mean"))
    board.step(r"= -\frac{\bar x \sigma^2}{S_{xx}}", result("variance-of-slope"))


@entry("correlation-of-estimators", "The correlation of the intercept and the slope")
def correlation_of_estimators(board: Blackboard) -> None:
    covariance = r"-\bar x \sigma^2 / S_{xx}"
    board.start(r"\frac{Cov(b_0, b_1)}{\sqrt{Var(b_0) Var(b_1)}}")
    board.step(
        rf"= \frac{{{covariance}}}{{\sqrt{{Var(b_0) Var(b_1)}}}}",
        result("covariance-of-estimators"),
    )
    board.step(
        rf"= \frac{{{covariance}}}"
        r"{\sqrt{\frac{\sigma^2 \sum x_i^2}{n S_{xx}} \frac{\sigma^2}{S_{xx}}}}",
        result("variance-of-intercept", 2),
        result("variance-of-slope"),
    )
    root = r"\sqrt{\frac{\sum x_i^2}{n}}"
    board.step(
        rf"= \frac{{{covariance}}}{{(\sigma^2 / S_{{xx}}) {root}}}",
        ALGEBRA.worded("take the square out of the root"),
    )
    board.step(rf"= -\frac{{\bar x}}{{{root}}}", CANCEL)
    board.conclude()
    board.say(r"It depends on the design alone, and is 0 when $\bar x = 0$.")


@entry("consistency", "The slope is consistent as the spread of x grows")
def consistency(board: Blackboard) -> None:
    board.start(r"E[(b_1 - \beta_1)^2]")
    board.step(r"= Var(b_1) + (E[b_1] - \beta_1)^2", MEAN_SQUARE)
    board.step("= Var(b_1)", result("slope-unbiased"))
    board.step(r"= \frac{\sigma^2}{S_{xx}}", result("variance-of-slope"))
    error = board.conclude()

    board.say(r"So it falls below any $\delta$ once $S_{xx}$ is large enough.")
    board.assume(r"\delta > 0")
    board.assume(r"S_{xx} > \frac{\sigma^2}{\delta}")
    board.start(r"E[(b_1 - \beta_1)^2]")
    board.step(r"= \frac{\sigma^2}{S_{xx}}", above(error))
    board.step(r"< \delta", HYPOTHESIS)
    board.conclude()
    board.cite(CHEBYSHEV)


@entry("consistency-of-intercept", "The intercept is consistent if n grows as well")
def consistency_of_intercept(board: Blackboard) -> None:
    spread = r"\frac{\bar x^2}{S_{xx}}"
    variance = rf"= \sigma^2 \left(\frac{{1}}{{n}} + {spread}\right)"
    board.start(r"E[(b_0 - \beta_0)^2]")
    board.step(r"= Var(b_0) + (E[b_0] - \beta_0)^2", MEAN_SQUARE)
    board.step("= Var(b_0)", result("intercept-unbiased"))
    board.step(variance, result("variance-of-intercept", 1))
    error = board.conclude()

    board.say(
        r"Take any small $\delta$. Let $n$ be large, and let $S_{xx}$ be large beside $\bar x^2$."
    )
    board.assume(r"\frac{1}{n} < \delta")
    board.assume(rf"{spread} < \delta")
    board.start(r"E[(b_0 - \beta_0)^2]")
    board.step(variance, above(error))
    board.step(rf"< \sigma^2 \left(\delta + {spread}\right)", HYPOTHESIS)
    board.step(r"< 2 \sigma^2 \delta", HYPOTHESIS)
    board.conclude()
    board.cite(CHEBYSHEV)
