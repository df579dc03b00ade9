"""Leverage: the weight that each observation has in each fitted value."""

from derivations.blackboard import Blackboard
from derivations.catalogue import entry
from derivations.catalogue.common import CENTRED_X, EXPAND_SUM, SQUARES
from derivations.reasons import JOIN_SUMS, SIGNS, SPLIT_SUM, above, definition, result

HAT = r"\frac{1}{n} + \frac{(x_i - \bar x)(x_j - \bar x)}{S_{xx}}"
LEVERAGE = r"\frac{1}{n} + \frac{(x_i - \bar x)^2}{S_{xx}}"


@entry("fitted-as-weighted-sum", "A fitted value is a weighted sum of the observations")
def fitted_as_weighted_sum(board: Blackboard) -> None:
    board.start(r"\hat y_i")
    board.step(r"= \bar y + b_1 (x_i - \bar x)", result("line-through-means", 2))
    board.step(r"= \bar y + \frac{x_i - \bar x}{S_{xx}} S_{xy}", result("slope"))
    board.step(
        r"= \frac{\sum_j y_j}{n} + \frac{x_i - \bar x}{S_{xx}} \sum_j (x_j - \bar x) y_j",
        definition(r"\bar y"),
        result("centre-one-factor", 1),
    )
    board.step(rf"= \sum_j \left({HAT}\right) y_j", JOIN_SUMS)
    board.step(r"= \sum_j h_{ij} y_j", definition("h_{ij}"))
    board.conclude()
    board.say("The weight $h_{ii}$ of an observation in its own fitted value is its leverage.")


@entry("leverage-sum", "The leverages sum to 2")
def leverage_sum(board: Blackboard) -> None:
    board.start(r"\sum h_{ii}")
    board.step(rf"= \sum \left({LEVERAGE}\right)", definition("h_{ii}"))
    board.step(r"= 1 + \frac{\sum (x_i - \bar x)^2}{S_{xx}}", SPLIT_SUM)
    board.step("= 2", definition("S_{xx}"))
    board.conclude()
    board.say("That is one for each coefficient.")


@entry("leverage-from-weights", "A leverage is the sum of its fitted value's squared weights")
def leverage_from_weights(board: Blackboard) -> None:
    board.start(r"\sum_j h_{ij}^2")
    board.step(rf"= \sum_j \left({HAT}\right)^2", definition("h_{ij}"))
    last = r"\frac{(x_i - \bar x)^2}{S_{xx}^2} \sum_j (x_j - \bar x)^2"
    board.step(
        rf"= \frac{{1}}{{n}} + \frac{{2 (x_i - \bar x)}}{{n S_{{xx}}}} \sum_j (x_j - \bar x)"
        f" + {last}",
        EXPAND_SUM,
    )
    board.step(rf"= \frac{{1}}{{n}} + {last}", CENTRED_X)
    board.step(f"= {LEVERAGE}", definition("S_{xx}"))
    board.step("= h_{ii}", definition("h_{ii}"))


@entry("leverage-bounds", "A leverage lies between 1/n and 1")
def leverage_bounds(board: Blackboard) -> None:
    board.start("h_{ii}")
    board.step(f"= {LEVERAGE}", definition("h_{ii}"))
    board.step(r"\ge \frac{1}{n}", SIGNS)
    positive = board.conclude()

    board.start("h_{ii}")
    board.step(r"= \sum_j h_{ij}^2", result("leverage-from-weights"))
    board.step(r"= h_{ii}^2 + \sum_{j \ne i} h_{ij}^2", SPLIT_SUM)
    board.step(r"\ge h_{ii}^2", SQUARES)
    board.then(r"h_{ii} \le 1", above(positive).worded("divide by $h_{ii} > 0$"))


@entry("degrees-of-freedom", "The degrees of freedom")
def degrees_of_freedom(board: Blackboard) -> None:
    board.say(
        "To count the degrees of freedom of a sum of squares, add up the weight that each $y_i$ "
        r"has in its own term. In $y_i - \bar y$, for $SST$:"
    )
    board.start(r"\sum \left(1 - \frac{1}{n}\right)")
    board.step("= n - 1", SPLIT_SUM)
    board.conclude()

    board.say(r"In $\hat y_i - \bar y$, for $SSR$:")
    board.start(r"\sum \left(h_{ii} - \frac{1}{n}\right)")
    board.step(r"= \sum h_{ii} - 1", SPLIT_SUM)
    board.step("= 1", result("leverage-sum"))
    board.conclude()

    board.say(r"In $y_i - \hat y_i$, for $SSE$:")
    board.start(r"\sum (1 - h_{ii})")
    board.step(r"= n - \sum h_{ii}", SPLIT_SUM)
    board.step("= n - 2", result("leverage-sum"))
    board.conclude()
    board.say("They add up as the sums of squares do: $n - 1 = 1 + (n - 2)$.")
