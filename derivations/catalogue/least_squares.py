"""The least-squares line."""

from derivations.blackboard import Blackboard
from derivations.catalogue import entry
from derivations.reasons import (
    ALGEBRA,
    AT_THE_OPTIMUM,
    CANCEL,
    COLLECT,
    DIFFERENTIATE,
    REARRANGE,
    SPLIT_SUM,
    above,
    definition,
    result,
)

IN_THE_ESTIMATES = r"Q(b_0, b_1) = \sum (y_i - b_0 - b_1 x_i)^2"


@entry("normal-equations", "The normal equations")
def normal_equations(board: Blackboard) -> None:
    board.say("Least squares chooses $b_0$ and $b_1$ to make this sum as small as it can be.")
    board.define(IN_THE_ESTIMATES)
    of_q = DIFFERENTIATE, definition("Q")

    board.state(r"\frac{\partial Q}{\partial b_0} = 0", AT_THE_OPTIMUM)
    board.then(r"-2 \sum (y_i - b_0 - b_1 x_i) = 0", *of_q)
    board.then(r"\sum y_i - n b_0 - b_1 \sum x_i = 0", SPLIT_SUM)
    board.then(r"\sum y_i = n b_0 + b_1 \sum x_i", REARRANGE)
    board.conclude()

    board.state(r"\frac{\partial Q}{\partial b_1} = 0", AT_THE_OPTIMUM)
    board.then(r"-2 \sum x_i (y_i - b_0 - b_1 x_i) = 0", *of_q)
    board.then(r"\sum x_i y_i - b_0 \sum x_i - b_1 \sum x_i^2 = 0", SPLIT_SUM)
    board.then(r"\sum x_i y_i = b_0 \sum x_i + b_1 \sum x_i^2", REARRANGE)
    board.conclude()


@entry("intercept", "The intercept")
def intercept(board: Blackboard) -> None:
    first = result("normal-equations", 1).worded("first normal equation")
    board.state(r"\sum y_i = n b_0 + b_1 \sum x_i", first)
    board.then(r"n \bar y = n b_0 + n b_1 \bar x", result("sum-from-mean"))
    board.then(r"\bar y = b_0 + b_1 \bar x", ALGEBRA.worded("divide by $n$"))
    board.then(r"b_0 = \bar y - b_1 \bar x", REARRANGE)


@entry("slope", "The slope")
def slope(board: Blackboard) -> None:
    second = result("normal-equations", 2).worded("second normal equation")
    board.state(r"\sum x_i y_i = b_0 \sum x_i + b_1 \sum x_i^2", second)
    board.then(r"\sum x_i y_i = n b_0 \bar x + b_1 \sum x_i^2", result("sum-from-mean", 1))
    board.then(
        r"\sum x_i y_i = n (\bar y - b_1 \bar x) \bar x + b_1 \sum x_i^2", result("intercept")
    )
    board.then(r"\sum x_i y_i - n \bar x \bar y = b_1 (\sum x_i^2 - n \bar x^2)", COLLECT)
    shortcuts = result("shortcut-formulas").worded("shortcut formulas")
    board.then("S_{xy} = b_1 S_{xx}", shortcuts)
    board.then(r"b_1 = \frac{S_{xy}}{S_{xx}}", ALGEBRA.worded("divide by $S_{xx} > 0$"))


@entry("second-derivative-test", "The stationary point is a minimum")
def second_derivative_test(board: Blackboard) -> None:
    board.define(IN_THE_ESTIMATES)
    of_q = DIFFERENTIATE.worded("differentiate twice"), definition("Q")
    first, second = (rf"\frac{{\partial^2 Q}}{{\partial b_{k}^2}}" for k in "01")
    mixed = r"\frac{\partial^2 Q}{\partial b_0 \partial b_1}"
    entries = []
    for derivative, value in ((first, "2 n"), (second, r"2 \sum x_i^2"), (mixed, r"2 \sum x_i")):
        board.state(f"{derivative} = {value}", *of_q)
        entries.append(board.lemma())

    board.say("The first is positive, and so is the determinant of the second derivatives.")
    board.start(rf"{first} {second} - \left({mixed}\right)^2")
    board.step(r"= 4 n \sum x_i^2 - 4 (\sum x_i)^2", above(*entries).worded("the three above"))
    board.step("= 4 n S_{xx}", result("raw-sums", 2))
    board.step("> 0", ALGEBRA.worded("$S_{xx} > 0$"))


@entry("line-through-means", "The line passes through the point of means")
def line_through_means(board: Blackboard) -> None:
    board.start(r"b_0 + b_1 \bar x")
    board.step(r"= (\bar y - b_1 \bar x) + b_1 \bar x", result("intercept"))
    board.step(r"= \bar y", CANCEL)
    board.conclude()

    board.say(
        r"That holds for the estimates, and not for $\beta_0$ and $\beta_1$. "
        "So the fitted line can be written about that point."
    )
    board.start(r"\hat y_i")
    board.step("= b_0 + b_1 x_i", definition(r"\hat y_i"))
    board.step(r"= (\bar y - b_1 \bar x) + b_1 x_i", result("intercept"))
    board.step(r"= \bar y + b_1 (x_i - \bar x)", COLLECT)


@entry("slope-from-raw-sums", "The slope from raw sums")
def slope_from_raw_sums(board: Blackboard) -> None:
    board.start("b_1")
    board.step(r"= \frac{S_{xy}}{S_{xx}}", result("slope"))
    board.step(
        r"= \frac{\sum x_i y_i - \frac{(\sum x_i)(\sum y_i)}{n}}"
        r"{\sum x_i^2 - \frac{(\sum x_i)^2}{n}}",
        result("raw-sums").worded("raw sums"),
    )
    board.step(
        r"= \frac{n \sum x_i y_i - (\sum x_i)(\sum y_i)}{n \sum x_i^2 - (\sum x_i)^2}",
        ALGEBRA.worded("multiply above and below by $n$"),
    )
