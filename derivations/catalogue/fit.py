"""How well the line fits."""

from derivations.blackboard import Blackboard
from derivations.catalogue import entry
from derivations.reasons import ALGEBRA, REARRANGE, SIGNS, above, definition, result

AS_A_SQUARE = ALGEBRA.worded("write it as a square")
SUMS_OF_SQUARES = SIGNS.worded("a sum of squares is not negative")


@entry("r-squared", "The forms of R²")
def r_squared(board: Blackboard) -> None:
    board.start("R^2")
    board.step(r"= 1 - \frac{SSE}{SST}", definition("R^2"))
    board.step(r"= \frac{SST - SSE}{SST}", ALGEBRA.worded("common denominator"))
    reduction = board.conclude()

    board.start("R^2")
    board.step(r"= \frac{SST - SSE}{SST}", above(reduction))
    board.step(r"= \frac{SSR}{SST}", result("anova"))


@entry("r-squared-is-squared-correlation", "R² is the square of the correlation")
def r_squared_is_squared_correlation(board: Blackboard) -> None:
    board.start("R^2")
    board.step(r"= \frac{SSR}{SST}", result("r-squared", 2))
    board.step(r"= \frac{SSR}{S_{yy}}", definition("SST", "S_{yy}"))
    board.step(r"= \frac{S_{xy}^2}{S_{xx} S_{yy}}", result("regression-sum-of-squares", 2))
    board.step(r"= \left(\frac{S_{xy}}{\sqrt{S_{xx} S_{yy}}}\right)^2", AS_A_SQUARE)
    board.step("= r^2", definition("r"))


@entry("r-squared-bounds", "R² lies between 0 and 1")
def r_squared_bounds(board: Blackboard) -> None:
    board.start("R^2")
    board.step(r"= \frac{SSR}{SST}", result("r-squared", 2))
    board.step(r"\ge 0", SUMS_OF_SQUARES)
    board.conclude()

    board.start("R^2")
    board.step(r"= 1 - \frac{SSE}{SST}", definition("R^2"))
    board.step(r"\le 1", SUMS_OF_SQUARES)


@entry("correlation-bounds", "The correlation is at least its square, and at most 1, in size")
def correlation_bounds(board: Blackboard) -> None:
    board.start("r^2")
    board.step("= R^2", result("r-squared-is-squared-correlation"))
    board.step(r"\le 1", result("r-squared-bounds", 2))
    board.then(r"|r| \le 1", ALGEBRA.worded("take roots"))
    at_most_one = board.conclude()

    board.start("|r|")
    board.step(r"\ge |r|^2", above(at_most_one).worded(r"multiply $|r| \le 1$ by $|r|$"))
    board.step("= r^2", ALGEBRA.worded("a square has no sign"))
    board.conclude()
    board.say("So a correlation always sounds at least as strong as the share that it explains.")


@entry("residual-variance-from-r", "The residual variance from the correlation")
def residual_variance_from_r(board: Blackboard) -> None:
    board.start("SSE")
    board.step("= (1 - R^2) SST", definition("R^2"))
    board.step("= (1 - r^2) SST", result("r-squared-is-squared-correlation"))
    board.step("= (1 - r^2) S_{yy}", definition("SST", "S_{yy}"))
    unexplained = board.conclude()

    board.start("MSE")
    board.step(r"= \frac{SSE}{n - 2}", definition("MSE"))
    board.step(r"= \frac{(1 - r^2) S_{yy}}{n - 2}", above(unexplained))
    board.step(r"= \frac{n - 1}{n - 2} (1 - r^2) s_y^2", definition("s_y^2"))


@entry("adjusted-r-squared", "Adjusted R²")
def adjusted_r_squared(board: Blackboard) -> None:
    adjusted, from_plain = r"R^2_{\mathrm{adj}}", r"= 1 - \frac{n - 1}{n - 2} (1 - R^2)"
    board.say("It compares mean squares where $R^2$ compares sums of squares.")
    board.start(adjusted)
    board.step(r"= 1 - \frac{MSE}{SST / (n - 1)}", definition(adjusted))
    board.step(r"= 1 - \frac{n - 1}{n - 2} \frac{SSE}{SST}", definition("MSE"))
    board.step(from_plain, definition("R^2"))
    formula = board.conclude()

    board.start(adjusted)
    board.step(from_plain, above(formula))
    board.step(r"= R^2 - \frac{1 - R^2}{n - 2}", REARRANGE)
    board.step(r"\le R^2", result("r-squared-bounds", 2))
