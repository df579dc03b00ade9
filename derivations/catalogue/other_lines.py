"""Least squares with other criteria. SymPy finds each stationary point, and the steps name it."""

from derivations.blackboard import Blackboard
from derivations.catalogue import entry
from derivations.catalogue.common import EXPAND_SUM
from derivations.reasons import (
    ALGEBRA,
    AT_THE_OPTIMUM,
    CANCEL,
    COLLECT,
    DIFFERENTIATE,
    JOIN_SUMS,
    REARRANGE,
    SPLIT_SUM,
    above,
    definition,
    result,
)

OF_Q = DIFFERENTIATE, definition("Q")


@entry("through-the-origin", "The line through the origin")
def through_the_origin(board: Blackboard) -> None:
    board.define(r"Q(b) = \sum (y_i - b x_i)^2")
    board.solve_for("Q", "b")
    board.state(r"\frac{\partial Q}{\partial b} = 0", AT_THE_OPTIMUM)
    board.then(r"-2 \sum x_i (y_i - b x_i) = 0", *OF_Q)
    board.then(r"\sum x_i y_i - b \sum x_i^2 = 0", SPLIT_SUM)
    board.then(r"b = \frac{\sum x_i y_i}{\sum x_i^2}", REARRANGE)
    slope = board.conclude()

    board.say("There is no equation for an intercept, so the residuals need not sum to zero.")
    board.start("Q(b)")
    board.step(r"= \sum (y_i - b x_i)^2", definition("Q"))
    board.step(r"= \sum y_i^2 - 2 b \sum x_i y_i + b^2 \sum x_i^2", EXPAND_SUM)
    explained = r"\frac{(\sum x_i y_i)^2}{\sum x_i^2}"
    board.step(rf"= \sum y_i^2 - 2 {explained} + {explained}", above(slope))
    board.step(rf"= \sum y_i^2 - {explained}", COLLECT)


@entry("weighted-least-squares", "Weighted least squares")
def weighted_least_squares(board: Blackboard) -> None:
    board.assume("w_i > 0")
    board.define(r"Q(a, b) = \sum w_i (y_i - a - b x_i)^2")
    board.solve_for("Q", "a", "b")
    board.say("The weighted means take the place of the plain ones.")
    board.define(r"\bar x_w = \frac{\sum w_i x_i}{\sum w_i}")
    board.define(r"\bar y_w = \frac{\sum w_i y_i}{\sum w_i}")
    means = definition(r"\bar x_w", r"\bar y_w")

    board.state(r"\frac{\partial Q}{\partial a} = 0", AT_THE_OPTIMUM)
    board.then(r"-2 \sum w_i (y_i - a - b x_i) = 0", *OF_Q)
    first = board.lemma()
    board.state(
        r"\sum w_i y_i = a \sum w_i + b \sum w_i x_i",
        above(first).worded("the first equation"),
        SPLIT_SUM,
    )
    board.then(r"a = \bar y_w - b \bar x_w", means)
    intercept = board.conclude()

    board.state(r"\frac{\partial Q}{\partial b} = 0", AT_THE_OPTIMUM)
    board.then(r"-2 \sum w_i x_i (y_i - a - b x_i) = 0", *OF_Q)
    board.then(
        r"\sum w_i (x_i - \bar x_w)(y_i - a - b x_i) = 0",
        above(first).worded(r"subtract $\bar x_w$ times the first equation"),
        JOIN_SUMS,
    )
    board.then(
        r"\sum w_i (x_i - \bar x_w)((y_i - \bar y_w) - b (x_i - \bar x_w)) = 0", above(intercept)
    )
    products = r"\sum w_i (x_i - \bar x_w)(y_i - \bar y_w)"
    squares = r"\sum w_i (x_i - \bar x_w)^2"
    board.then(f"{products} = b {squares}", SPLIT_SUM)
    board.then(rf"b = \frac{{{products}}}{{{squares}}}", ALGEBRA.worded("divide"))


@entry("x-on-y", "The regression of x on y is another line")
def x_on_y(board: Blackboard) -> None:
    board.say("Measure the misses across, and not up and down.")
    board.define(r"Q(a, b) = \sum (x_i - a - b y_i)^2")
    board.solve_for("Q", "a", "b", centred=True)
    board.state(r"\frac{\partial Q}{\partial a} = 0", AT_THE_OPTIMUM)
    board.then(r"-2 \sum (x_i - a - b y_i) = 0", *OF_Q)
    board.then(r"\sum x_i = n a + b \sum y_i", SPLIT_SUM)
    board.then(r"a = \bar x - b \bar y", result("sum-from-mean"))
    intercept = board.conclude()

    board.state(r"\frac{\partial Q}{\partial b} = 0", AT_THE_OPTIMUM)
    board.then(r"-2 \sum y_i (x_i - a - b y_i) = 0", *OF_Q)
    board.then(r"\sum x_i y_i = a \sum y_i + b \sum y_i^2", SPLIT_SUM)
    board.then(
        r"\sum x_i y_i = n (\bar x - b \bar y) \bar y + b \sum y_i^2",
        above(intercept),
        result("sum-from-mean", 2),
    )
    board.then(r"\sum x_i y_i - n \bar x \bar y = b (\sum y_i^2 - n \bar y^2)", COLLECT)
    board.then("S_{xy} = b S_{yy}", result("shortcut-formulas").worded("shortcut formulas"))
    board.then(r"b = \frac{S_{xy}}{S_{yy}}", ALGEBRA.worded("divide by $S_{yy}$"))
    slope = board.conclude()

    board.say("The two lines would be one if their slopes were reciprocal. That needs $r^2 = 1$.")
    board.start("b b_1")
    board.step(r"= \frac{S_{xy}}{S_{yy}} \frac{S_{xy}}{S_{xx}}", above(slope), result("slope"))
    board.step("= r^2", definition("r"))


@entry("projection-on-the-line", "The point of the line that is nearest to a given point")
def projection_on_the_line(board: Blackboard) -> None:
    board.say("The squared distance from the point ($x_0$, $y_0$) to the line's point above $p$ is")
    board.define("Q(p) = (p - x_0)^2 + (b_0 + b_1 p - y_0)^2")
    board.solve_for("Q", "p")
    residual = definition("e_0", r"\hat y_0")
    board.state(r"\frac{\partial Q}{\partial p} = 0", AT_THE_OPTIMUM)
    board.then("2 (p - x_0) + 2 b_1 (b_0 + b_1 p - y_0) = 0", *OF_Q)
    board.then("(1 + b_1^2)(p - x_0) = b_1 (y_0 - b_0 - b_1 x_0)", COLLECT)
    board.then(r"p = x_0 + \frac{b_1 e_0}{1 + b_1^2}", residual)
    nearest = board.conclude()

    board.start("Q(p)")
    board.step("= (p - x_0)^2 + (b_0 + b_1 p - y_0)^2", definition("Q"))
    board.step("= (p - x_0)^2 + (b_1 (p - x_0) - e_0)^2", residual)
    board.step(r"= \frac{b_1^2 e_0^2}{(1 + b_1^2)^2} + \frac{e_0^2}{(1 + b_1^2)^2}", above(nearest))
    board.step(r"= \frac{(1 + b_1^2) e_0^2}{(1 + b_1^2)^2}", COLLECT)
    board.step(r"= \frac{e_0^2}{1 + b_1^2}", CANCEL)
    board.conclude()
    board.say("Least squares measures the vertical distance $e_0$, and not this shortest one.")
