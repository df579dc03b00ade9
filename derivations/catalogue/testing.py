"""The t and F statistics."""

from derivations.blackboard import Blackboard
from derivations.catalogue import entry
from derivations.reasons import ALGEBRA, CANCEL, REARRANGE, above, definition, result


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
    board.step(r"= \frac{b_1^2 S_{xx}}{MSE}", REARRANGE)
    t_squared = board.lemma()

    board.state("F = t^2", above(f, t_squared).worded("the two agree"))


@entry("root-of-f", "The root of F is the size of t")
def root_of_f(board: Blackboard) -> None:
    board.start(r"\sqrt{F}")
    board.step(r"= \sqrt{t^2}", result("f-equals-t-squared"))
    board.step("= |t|", ALGEBRA.worded("a root is never negative"))
    board.conclude()
    board.say("$F$ has lost the sign of the slope, so its test is two-sided.")


@entry("t-from-r", "The slope's t from the correlation")
def t_from_r(board: Blackboard) -> None:
    board.start("t")
    board.step(r"= \frac{b_1}{\sqrt{MSE / S_{xx}}}", definition("t", "se(b_1)"))
    board.step(r"= \frac{S_{xy} / S_{xx}}{\sqrt{MSE / S_{xx}}}", result("slope"))
    board.step(
        r"= \frac{S_{xy}}{\sqrt{S_{xx}} \sqrt{MSE}}",
        ALGEBRA.worded("multiply above and below by $S_{xx}$"),
    )
    board.step(r"= \frac{r \sqrt{S_{yy}}}{\sqrt{MSE}}", definition("r"))
    board.step(r"= \frac{r \sqrt{S_{yy}} \sqrt{n - 2}}{\sqrt{SSE}}", definition("MSE"))
    board.step(
        r"= \frac{r \sqrt{S_{yy}} \sqrt{n - 2}}{\sqrt{(1 - r^2) S_{yy}}}",
        result("residual-variance-from-r", 1),
    )
    board.step(r"= \frac{r \sqrt{n - 2}}{\sqrt{1 - r^2}}", CANCEL)
    board.conclude()
    board.say("So the tests of no slope and of no correlation are one test.")


@entry("f-from-r-squared", "F from R²")
def f_from_r_squared(board: Blackboard) -> None:
    board.start("F")
    board.step(r"= \frac{SSR}{SSE / (n - 2)}", definition("F", "MSR", "MSE"))
    board.step(
        r"= \frac{(n - 2) SSR / SST}{SSE / SST}", ALGEBRA.worded("divide above and below by $SST$")
    )
    board.step(r"= \frac{(n - 2) R^2}{SSE / SST}", result("r-squared", 2))
    board.step(r"= \frac{(n - 2) R^2}{1 - R^2}", definition("R^2"))
