"""Confidence and prediction intervals. Each turns a ratio with the t distribution inside out."""

from derivations.blackboard import Blackboard
from derivations.catalogue import entry
from derivations.catalogue.common import NEW_LEVERAGE
from derivations.reasons import ALGEBRA, HYPOTHESIS, Reason, definition, result


def _interval(
    board: Blackboard, target: str, estimate: str, se: str, factor: str, variance: Reason
) -> None:
    """`estimate` − `target` has variance σ² times `factor`, and `se` estimates the root of that."""
    error = f"{estimate} - ({target})" if "+" in target else f"{estimate} - {target}"
    random = error if target == "y_0" else estimate
    board.define(rf"T = \frac{{{error}}}{{{se}}}")
    board.say(r"The unknown $\sigma$ cancels from this ratio, which is why it can be used.")
    board.start("T")
    board.step(rf"= \frac{{{error}}}{{\sqrt{{MSE {factor}}}}}", definition("T", se))
    board.step(
        rf"= \frac{{({error}) / \sqrt{{\sigma^2 {factor}}}}}{{\sqrt{{MSE / \sigma^2}}}}",
        ALGEBRA.worded(r"divide above and below by $\sigma$"),
    )
    board.step(
        rf"= \frac{{({error}) / \sqrt{{Var({random})}}}}{{\sqrt{{MSE / \sigma^2}}}}",
        variance.worded("its variance"),
    )
    board.cite(
        "With independent normal errors, the numerator of $T$ is standard normal, and its "
        "denominator is the root of an independent chi-squared variable over its $n - 2$ degrees "
        "of freedom. Such a ratio has Student's t distribution."
    )
    board.say(
        r"Let $t_c$ cut off $\alpha / 2$ in each tail. With probability $1 - \alpha$, the sample "
        "is one in which"
    )
    board.assume(r"-t_c \le T")
    board.assume(r"T \le t_c")
    for sign, end in ((r"\ge", "-"), (r"\le", "+")):
        board.start(target)
        board.step(rf"= {estimate} - T \, {se}", definition("T"))
        board.step(rf"{sign} {estimate} {end} t_c \, {se}", HYPOTHESIS)
        board.conclude()


@entry("interval-for-slope", "The confidence interval for the slope")
def interval_for_slope(board: Blackboard) -> None:
    _interval(board, r"\beta_1", "b_1", "se(b_1)", "/ S_{xx}", result("variance-of-slope"))


@entry("interval-for-intercept", "The confidence interval for the intercept")
def interval_for_intercept(board: Blackboard) -> None:
    factor = r"\left(\frac{1}{n} + \frac{\bar x^2}{S_{xx}}\right)"
    _interval(board, r"\beta_0", "b_0", "se(b_0)", factor, result("variance-of-intercept", 1))


@entry("interval-for-mean-response", "The confidence interval for a mean response")
def interval_for_mean_response(board: Blackboard) -> None:
    factor, se = rf"\left({NEW_LEVERAGE}\right)", r"s_{\mathrm{mean}}"
    board.define(rf"{se} = \sqrt{{MSE {factor}}}")
    _interval(board, r"\beta_0 + \beta_1 x_0", r"\hat y_0", se, factor, result("mean-response", 2))


@entry("prediction-interval", "The prediction interval for a new observation")
def prediction_interval(board: Blackboard) -> None:
    factor, se = rf"\left(1 + {NEW_LEVERAGE}\right)", r"s_{\mathrm{pred}}"
    board.define(rf"{se} = \sqrt{{MSE {factor}}}")
    _interval(board, "y_0", r"\hat y_0", se, factor, result("prediction-error", 2))
