"""Tests and intervals."""

from derivations.blackboard import Blackboard
from derivations.catalogue import entry
from derivations.reasons import ALGEBRA, above, definition, result


@entry("f-equals-t-squared", "F is the square of the slope's t")
def f_equals_t_squared(board: Blackboard) -> None:
    board.say("$F$ comes from the sums of squares.")
    board.start("F")
    board.step(r"= \frac{MSR}{MSE}", definition("F"))
    board.step(r"= \frac{SSR}{MSE}", definition("MSR"))
    board.step(r"= \frac{b_1^2 S_{xx}}{MSE}", result("regression-sum-of-squares", 1))
    f = board.lemma()

    board.say("$t$ comes from the slope and its standard error.")
    board.start("t^2")
    board.step(r"= \left(\frac{b_1}{se(b_1)}\right)^2", definition("t"))
    board.step(r"= \frac{b_1^2}{MSE / S_{xx}}", definition("se(b_1)"))
    board.step(r"= \frac{b_1^2 S_{xx}}{MSE}", ALGEBRA)
    t_squared = board.lemma()

    board.state("F = t^2", above(f, t_squared).worded("the two agree"))
