"""The slope beside the covariance and the correlation."""

from derivations.blackboard import Blackboard
from derivations.catalogue import entry
from derivations.reasons import ALGEBRA, CANCEL, definition, result

# Each divisor, and how a variance or covariance with it is spelled.
DIVISORS = (("n - 1", "s"), ("n", r"\hat\sigma"))


@entry("slope-from-covariance", "The slope is the covariance over the variance")
def slope_from_covariance(board: Blackboard) -> None:
    board.say("The divisor cancels, so either will do if both have the same.")
    for divisor, s in DIVISORS:
        board.start("b_1")
        board.step(r"= \frac{S_{xy}}{S_{xx}}", result("slope"))
        board.step(
            rf"= \frac{{S_{{xy}} / ({divisor})}}{{S_{{xx}} / ({divisor})}}",
            ALGEBRA.worded(f"divide above and below by ${divisor}$"),
        )
        board.step(rf"= \frac{{{s}_{{xy}}}}{{{s}_x^2}}", definition(f"{s}_{{xy}}", f"{s}_x^2"))
        board.conclude()


@entry("correlation-from-covariance", "The correlation is a standardized covariance")
def correlation_from_covariance(board: Blackboard) -> None:
    for divisor, s in DIVISORS:
        board.say(f"With the divisor ${divisor}$:")
        xy, xx, yy = (f"S_{{{pair}}} / ({divisor})" for pair in ("xy", "xx", "yy"))
        board.start("r")
        board.step(r"= \frac{S_{xy}}{\sqrt{S_{xx} S_{yy}}}", definition("r"))
        board.step(
            rf"= \frac{{{xy}}}{{\sqrt{{{xx}}} \sqrt{{{yy}}}}}",
            ALGEBRA.worded(f"divide above and below by ${divisor}$"),
        )
        board.step(
            rf"= \frac{{{s}_{{xy}}}}{{\sqrt{{{s}_x^2}} \sqrt{{{s}_y^2}}}}",
            definition(f"{s}_{{xy}}", f"{s}_x^2", f"{s}_y^2"),
        )
        board.step(rf"= \frac{{{s}_{{xy}}}}{{{s}_x {s}_y}}", definition(f"{s}_x", f"{s}_y"))
        board.conclude()


@entry("slope-from-correlation", "The slope from the correlation")
def slope_from_correlation(board: Blackboard) -> None:
    for which, (divisor, s) in enumerate(DIVISORS, 1):
        board.say(f"With the divisor ${divisor}$:")
        board.start("b_1")
        board.step(rf"= \frac{{{s}_{{xy}}}}{{{s}_x^2}}", result("slope-from-covariance", which))
        board.step(
            rf"= \frac{{r {s}_x {s}_y}}{{{s}_x^2}}", result("correlation-from-covariance", which)
        )
        board.step(rf"= r \frac{{{s}_y}}{{{s}_x}}", definition(f"{s}_x").worded(f"cancel ${s}_x$"))
        board.conclude()


@entry("standardized-slope", "The standardized slope is the correlation")
def standardized_slope(board: Blackboard) -> None:
    board.say("Measure both variables in their own standard deviations.")
    board.define(r"b^* = b_1 \frac{s_x}{s_y}")
    board.start("b^*")
    board.step(r"= b_1 \frac{s_x}{s_y}", definition("b^*"))
    board.step(r"= r \frac{s_y}{s_x} \frac{s_x}{s_y}", result("slope-from-correlation", 1))
    board.step("= r", CANCEL)
    board.conclude()
    board.say("Standard deviations are positive, so $r$ has the sign of the slope.")


@entry("population-slope", "The slope when x is random too")
def population_slope(board: Blackboard) -> None:
    board.cite(
        r"If both variables are random, with standard deviations $\sigma_x$ and $\sigma_y$ and "
        r"correlation $\rho$, and the conditional mean is a straight line, then "
        r"$\beta_1 = \rho \frac{\sigma_y}{\sigma_x}$."
    )
    board.say("Put each sample value for its true one, and the least-squares slope comes out.")
    board.start(r"r \frac{s_y}{s_x}")
    board.step("= b_1", result("slope-from-correlation", 1))
