"""The least-squares line."""

from derivations.blackboard import Blackboard
from derivations.catalogue import entry
from derivations.reasons import (
    ALGEBRA,
    AT_THE_OPTIMUM,
    COLLECT,
    DIFFERENTIATE,
    REARRANGE,
    SPLIT_SUM,
    definition,
    result,
)


@entry("normal-equations", "The normal equations")
def normal_equations(board: Blackboard) -> None:
    board.say("Least squares chooses $b_0$ and $b_1$ to make this sum as small as it can be.")
    board.define(r"Q(b_0, b_1) = \sum (y_i - b_0 - b_1 x_i)^2")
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
