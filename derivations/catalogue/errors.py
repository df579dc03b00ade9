"""What the errors make of the observations, with a line and without one."""

from derivations.blackboard import Blackboard
from derivations.catalogue import entry
from derivations.catalogue.common import EQUAL_TERMS, MODEL, UNCORRELATED
from derivations.reasons import (
    ALGEBRA,
    AT_THE_OPTIMUM,
    DIFFERENTIATE,
    ERRORS,
    HYPOTHESIS,
    LINEARITY,
    SPLIT_SUM,
    VARIANCE_RULES,
    above,
    definition,
    result,
)

MEAN_ONLY = r"y_i = \mu + \epsilon_i"
ZERO_MEAN = ERRORS.worded("the errors have mean 0")
VARIANCE = ERRORS.worded(r"each error has variance $\sigma^2$")
CONSTANTS = VARIANCE_RULES.worded("a constant does not vary")


@entry("linear-function-of-an-error", "The mean and standard deviation of a + bε")
def linear_function_of_an_error(board: Blackboard) -> None:
    board.start(r"E[a + b \epsilon_i]")
    board.step(r"= a + b E[\epsilon_i]", LINEARITY)
    board.step("= a", ZERO_MEAN)
    board.conclude()

    board.start(r"\sqrt{Var(a + b \epsilon_i)}")
    board.step(r"= \sqrt{b^2 Var(\epsilon_i)}", VARIANCE_RULES)
    board.step(r"= \sqrt{b^2 \sigma^2}", VARIANCE)
    board.step(r"= |b| \sigma", ALGEBRA.worded(r"take the root, with $\sigma > 0$"))


@entry("mean-only-model", "The model with a mean and no predictor")
def mean_only_model(board: Blackboard) -> None:
    board.assume(MEAN_ONLY)
    board.say(r"Least squares estimates $\mu$ by the $m$ that makes this sum least.")
    board.define(r"Q(m) = \sum (y_i - m)^2")
    board.solve_for("Q", "m")
    board.state(r"\frac{\partial Q}{\partial m} = 0", AT_THE_OPTIMUM)
    board.then(r"-2 \sum (y_i - m) = 0", DIFFERENTIATE, definition("Q"))
    board.then(r"\sum y_i = n m", SPLIT_SUM)
    board.then(r"m = \bar y", definition(r"\bar y"))
    board.conclude()

    board.start(r"\bar y")
    board.step(r"= \frac{\sum (\mu + \epsilon_i)}{n}", definition(r"\bar y"), MODEL)
    board.step(r"= \mu + \frac{\sum \epsilon_i}{n}", SPLIT_SUM)
    from_errors = above(board.lemma()).worded("as above")

    board.start(r"E[\bar y]")
    board.step(r"= \mu + \frac{\sum E[\epsilon_i]}{n}", from_errors, LINEARITY)
    board.step(r"= \mu", ZERO_MEAN)
    board.conclude()

    board.start(r"Var(\bar y)")
    board.step(r"= \frac{Var(\sum \epsilon_i)}{n^2}", from_errors, VARIANCE_RULES)
    board.step(r"= \frac{\sum Var(\epsilon_i)}{n^2}", ERRORS.worded("the errors are uncorrelated"))
    board.step(r"= \frac{\sigma^2}{n}", VARIANCE)


@entry("why-n-minus-1", "Why a variance divides by n − 1")
def why_n_minus_1(board: Blackboard) -> None:
    board.assume(MEAN_ONLY)
    board.say(r"The data lie closer to their own mean than to $\mu$.")
    board.start("E[S_{yy}]")
    board.step(
        r"= E[\sum (y_i - \mu)^2 - n (\bar y - \mu)^2]", result("squares-about-any-number", 1)
    )
    board.step(r"= \sum E[(y_i - \mu)^2] - n E[(\bar y - \mu)^2]", LINEARITY)
    board.step(r"= \sum E[\epsilon_i^2] - n E[(\bar y - \mu)^2]", MODEL)
    board.step(r"= n \sigma^2 - n E[(\bar y - \mu)^2]", VARIANCE)
    board.step(r"= n \sigma^2 - n Var(\bar y)", result("mean-only-model", 2), VARIANCE_RULES)
    board.step(r"= (n - 1) \sigma^2", result("mean-only-model", 3))
    expected = board.conclude()

    board.start("E[s_y^2]")
    board.step(r"= \frac{E[S_{yy}]}{n - 1}", definition("s_y^2"), LINEARITY)
    board.step(r"= \sigma^2", above(expected))


@entry("moments-of-y", "The mean and variance of an observation")
def moments_of_y(board: Blackboard) -> None:
    board.start("E[y_i]")
    board.step(r"= E[\beta_0 + \beta_1 x_i + \epsilon_i]", MODEL)
    board.step(r"= \beta_0 + \beta_1 x_i + E[\epsilon_i]", LINEARITY)
    board.step(r"= \beta_0 + \beta_1 x_i", ZERO_MEAN)
    board.conclude()

    board.start("Var(y_i)")
    board.step(r"= Var(\beta_0 + \beta_1 x_i + \epsilon_i)", MODEL)
    board.step(r"= Var(\epsilon_i)", CONSTANTS)
    board.step(r"= \sigma^2", VARIANCE)


@entry("observations-uncorrelated", "Different observations are uncorrelated")
def observations_uncorrelated(board: Blackboard) -> None:
    board.assume(r"i \ne j")
    board.start("Cov(y_i, y_j)")
    board.step(
        r"= Cov(\beta_0 + \beta_1 x_i + \epsilon_i, \beta_0 + \beta_1 x_j + \epsilon_j)", MODEL
    )
    board.step(r"= Cov(\epsilon_i, \epsilon_j)", CONSTANTS)
    board.step("= 0", ERRORS.worded("the errors are uncorrelated"), HYPOTHESIS.worded(r"$i \ne j$"))


@entry("moments-of-the-mean", "The mean and variance of the mean of y")
def moments_of_the_mean(board: Blackboard) -> None:
    board.start(r"E[\bar y]")
    board.step(r"= \frac{\sum E[y_i]}{n}", definition(r"\bar y"), LINEARITY)
    board.step(r"= \frac{\sum (\beta_0 + \beta_1 x_i)}{n}", result("moments-of-y", 1))
    board.step(r"= \beta_0 + \beta_1 \bar x", SPLIT_SUM, definition(r"\bar x"))
    board.conclude()

    board.start(r"Var(\bar y)")
    board.step(r"= \frac{Var(\sum y_i)}{n^2}", definition(r"\bar y"), VARIANCE_RULES)
    board.step(r"= \frac{\sum Var(y_i)}{n^2}", UNCORRELATED)
    board.step(r"= \frac{\sum \sigma^2}{n^2}", result("moments-of-y", 2))
    board.step(r"= \frac{\sigma^2}{n}", EQUAL_TERMS)
