"""Tests as comparisons of a restricted model with the general one."""

from derivations.blackboard import Blackboard
from derivations.catalogue import entry
from derivations.catalogue.common import CRITERION, SQUARES
from derivations.prover import Proof
from derivations.reasons import ALGEBRA, EXPAND, REARRANGE, above, definition, result

EXCESS = r"n (\bar y - a - b \bar x)^2 + (b_1 - b)^2 S_{xx}"
ANY_LINE = result("global-minimum", 1).worded("the sum of squares of any line")


def _f(board: Blackboard, name: str, restrictions: int, excess: str, found: Proof) -> None:
    """Define the F of a comparison, and begin a chain that puts in the `excess` just `found`."""
    general = rf"\frac{{(Q(a, b) - SSE) / {restrictions}}}{{SSE / (n - 2)}}"
    board.define(f"{name} = {general}")
    below = "MSE" if restrictions == 1 else f"{restrictions} MSE"
    board.start(name)
    board.step(rf"= \frac{{Q(a, b) - SSE}}{{{below}}}", definition(name, "MSE"))
    board.step(rf"= \frac{{{excess}}}{{{below}}}", above(found).worded("as above"))


def _cite_f(board: Blackboard, name: str, restrictions: int) -> None:
    board.cite(
        f"If the restricted model is true and the errors are independent and normal, ${name}$ has "
        f"the F distribution with {restrictions} and $n - 2$ degrees of freedom."
    )


@entry("restricted-model", "A restricted model never fits better: SSE(R) ≥ SSE(G)")
def restricted_model(board: Blackboard) -> None:
    board.say(
        "The general model chooses among all lines, and is left with $SSE$. A restricted model "
        "chooses among some, and is left with $Q(a, b)$ for the line that it takes."
    )
    board.define(CRITERION)
    board.start("Q(a, b) - SSE")
    board.step(f"= {EXCESS}", ANY_LINE)
    board.step(r"\ge 0", SQUARES)
    board.then(r"Q(a, b) \ge SSE", REARRANGE)
    board.conclude()
    board.say("So a test must ask whether the general model is better by more than chance.")


@entry("model-comparison", "The F of the ANOVA table compares the line with the mean")
def model_comparison(board: Blackboard) -> None:
    board.say(
        "$F$ divides the fall in the sum of squares, for each coefficient set free, by the "
        r"general model's mean square. With $\beta_1 = 0$ the restricted model has one "
        r"coefficient, and fits $\bar y$ to every case."
    )
    board.start(r"\frac{(\sum (y_i - \bar y)^2 - SSE) / (2 - 1)}{SSE / (n - 2)}")
    board.step(r"= \frac{SST - SSE}{SSE / (n - 2)}", definition("SST"))
    board.step(r"= \frac{SSR}{SSE / (n - 2)}", result("anova"))
    board.step(r"= \frac{MSR}{MSE}", definition("MSR", "MSE"))
    board.step("= F", definition("F"))
    board.conclude()
    _cite_f(board, "F", 1)


@entry("test-of-any-slope", "F is the square of t for any null value of the slope")
def any_slope(board: Blackboard) -> None:
    board.say(r"To test $\beta_1 = b$, hold the slope at $b$ and leave the intercept $a$ free.")
    board.define(CRITERION)
    board.state(f"Q(a, b) = SSE + {EXCESS}", ANY_LINE)
    split = board.lemma()
    board.say("The best intercept makes the first square vanish.")
    board.define(r"a = \bar y - b \bar x")
    board.start("Q(a, b) - SSE")
    board.step("= (b_1 - b)^2 S_{xx}", above(split).worded("as above"), definition("a"))

    _f(board, "F_b", 1, "(b_1 - b)^2 S_{xx}", board.lemma())
    board.step(r"= \left(\frac{b_1 - b}{se(b_1)}\right)^2", definition("se(b_1)"))
    board.conclude()
    board.say("That is the square of the t statistic for the same hypothesis.")


@entry("test-of-any-intercept", "F is the square of t for any null value of the intercept")
def any_intercept(board: Blackboard) -> None:
    board.say(r"To test $\beta_0 = a$, hold the intercept at $a$ and leave the slope $b$ free.")
    board.define(CRITERION)
    squares = r"S_{xx} + n \bar x^2"
    shift = rf"\frac{{n \bar x (b_0 - a)}}{{{squares}}}"
    excess = r"\frac{(b_0 - a)^2}{1 / n + \bar x^2 / S_{xx}}"
    board.start("Q(a, b) - SSE")
    board.step(f"= {EXCESS}", ANY_LINE)
    board.step(r"= n ((b_0 - a) + (b_1 - b) \bar x)^2 + (b_1 - b)^2 S_{xx}", result("intercept"))
    board.step(rf"= ({squares})(b_1 - b)^2 + 2 n \bar x (b_0 - a)(b_1 - b) + n (b_0 - a)^2", EXPAND)
    board.step(
        rf"= ({squares}) \left(b_1 - b + {shift}\right)^2 + {excess}",
        ALGEBRA.worded("complete the square"),
    )
    split = board.lemma()
    board.say("The best slope makes the first square vanish.")
    board.define(f"b = b_1 + {shift}")
    board.start("Q(a, b) - SSE")
    board.step(f"= {excess}", above(split).worded("as above"), definition("b"))

    _f(board, "F_a", 1, excess, board.lemma())
    board.step(r"= \left(\frac{b_0 - a}{se(b_0)}\right)^2", definition("se(b_0)"))
    board.conclude()
    board.say("That is the square of the t statistic for the same hypothesis.")


@entry("joint-test", "The joint test of the intercept and the slope")
def joint_test(board: Blackboard) -> None:
    board.say(
        r"To test $\beta_0 = a$ and $\beta_1 = b$ at once, hold both. Nothing is left to fit."
    )
    board.define(CRITERION)
    excess = r"n (b_0 - a)^2 + 2 (b_0 - a)(b_1 - b) \sum x_i + (b_1 - b)^2 \sum x_i^2"
    board.start("Q(a, b) - SSE")
    board.step(f"= {EXCESS}", ANY_LINE)
    board.step(r"= n ((b_0 - a) + (b_1 - b) \bar x)^2 + (b_1 - b)^2 S_{xx}", result("intercept"))
    board.step(
        r"= n (b_0 - a)^2 + 2 n \bar x (b_0 - a)(b_1 - b) + (b_1 - b)^2 (S_{xx} + n \bar x^2)",
        EXPAND,
    )
    board.step(f"= {excess}", result("sum-from-mean", 1), result("shortcut-formulas", 2))

    _f(board, "F_{ab}", 2, excess, board.lemma())
    board.conclude()
    board.say(r"Unless $\bar x = 0$, the middle term keeps it from being two separate tests.")
    _cite_f(board, "F_{ab}", 2)
