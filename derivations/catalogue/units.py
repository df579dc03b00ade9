"""What a change of origin or of units does to the line."""

from derivations.blackboard import Blackboard
from derivations.catalogue import entry
from derivations.catalogue.common import CENTRED_X, RESIDUAL
from derivations.prover import Proof
from derivations.reasons import COLLECT, SPLIT_SUM, TAKE_OUT, Reason, above, definition, result


def _slope(x: str, y: str) -> str:
    """The least-squares slope of one sequence on another."""
    return rf"\frac{{\sum ({x}_i - \bar {x})({y}_i - \bar {y})}}{{\sum ({x}_i - \bar {x})^2}}"


def _mean(board: Blackboard, name: str, term: str, mean: str, of: str) -> Proof:
    """The mean of a sequence that is linear in x or y."""
    board.start(rf"\bar {name}")
    board.step(rf"= \frac{{\sum ({term})}}{{n}}", definition(f"{name}_i"))
    board.step(f"= {mean}", SPLIT_SUM, definition(rf"\bar {of}"))
    return board.lemma()


def _change_units(board: Blackboard) -> Reason:
    board.say("Give both variables new origins and new units.")
    board.define("v_i = a + c x_i")
    board.define("z_i = b + d y_i")
    means = (
        _mean(board, "v", "a + c x_i", r"a + c \bar x", "x"),
        _mean(board, "z", "b + d y_i", r"b + d \bar y", "y"),
    )
    return above(*means).worded("the new means")


@entry("centring", "Centring x keeps the slope, and makes the intercept the mean")
def centring(board: Blackboard) -> None:
    board.define(r"v_i = x_i - \bar x")
    board.start(r"\bar v")
    board.step(r"= \frac{\sum (x_i - \bar x)}{n}", definition("v_i"))
    board.step("= 0", CENTRED_X)
    centred = above(board.lemma())

    board.say("The slope on $v_i$ is")
    board.start(_slope("v", "y"))
    board.step(r"= \frac{\sum v_i (y_i - \bar y)}{\sum v_i^2}", centred)
    board.step(r"= \frac{S_{xy}}{S_{xx}}", definition("v_i", "S_{xy}", "S_{xx}"))
    board.step("= b_1", result("slope"))
    board.conclude()

    board.say("and the intercept is")
    board.start(r"\bar y - b_1 \bar v")
    board.step(r"= \bar y", centred)


@entry("rescaling", "The line in new units")
def rescaling(board: Blackboard) -> None:
    means = _change_units(board)
    board.say("The slope of $z_i$ on $v_i$ is")
    board.start(_slope("v", "z"))
    board.step(
        r"= \frac{\sum c d (x_i - \bar x)(y_i - \bar y)}{\sum c^2 (x_i - \bar x)^2}",
        means,
        definition("v_i", "z_i"),
    )
    board.step(r"= \frac{c d S_{xy}}{c^2 S_{xx}}", TAKE_OUT, definition("S_{xy}", "S_{xx}"))
    board.step(r"= \frac{d}{c} b_1", result("slope"))
    board.conclude()

    board.say("and the intercept is")
    board.start(r"\bar z - \frac{d}{c} b_1 \bar v")
    board.step(r"= b + d \bar y - \frac{d}{c} b_1 (a + c \bar x)", means)
    board.step(r"= b + d (\bar y - b_1 \bar x) - \frac{a d}{c} b_1", COLLECT)
    board.step(r"= b + d b_0 - \frac{a d}{c} b_1", result("intercept"))


@entry("correlation-has-no-units", "New units can change only the sign of the correlation")
def correlation_has_no_units(board: Blackboard) -> None:
    means = _change_units(board)
    board.say("The correlation of $v_i$ and $z_i$ is")
    board.start(
        r"\frac{\sum (v_i - \bar v)(z_i - \bar z)}"
        r"{\sqrt{(\sum (v_i - \bar v)^2)(\sum (z_i - \bar z)^2)}}"
    )
    board.step(
        r"= \frac{\sum c d (x_i - \bar x)(y_i - \bar y)}"
        r"{\sqrt{(\sum c^2 (x_i - \bar x)^2)(\sum d^2 (y_i - \bar y)^2)}}",
        means,
        definition("v_i", "z_i"),
    )
    board.step(
        r"= \frac{c d S_{xy}}{\sqrt{c^2 d^2 S_{xx} S_{yy}}}",
        TAKE_OUT,
        definition("S_{xy}", "S_{xx}", "S_{yy}"),
    )
    board.step(r"= \frac{c d}{|c d|} r", definition("r"))


@entry("standard-errors-in-new-units", "Rescaling x changes only the slope's standard error")
def standard_errors_in_new_units(board: Blackboard) -> None:
    board.define("v_i = c x_i")
    mean = above(_mean(board, "v", "c x_i", r"c \bar x", "x"))
    squares = r"\sum (v_i - \bar v)^2"
    board.start(squares)
    board.step(r"= \sum c^2 (x_i - \bar x)^2", mean, definition("v_i"))
    board.step("= c^2 S_{xx}", TAKE_OUT, definition("S_{xx}"))
    spread = above(board.lemma())

    board.say("The line on $v_i$ has slope $b_1 / c$. Its residuals, and so $MSE$, stay the same.")
    board.start(r"y_i - b_0 - \frac{b_1}{c} v_i")
    board.step("= y_i - b_0 - b_1 x_i", definition("v_i"))
    board.step("= e_i", RESIDUAL)

    board.say("The new standard errors of the slope and the intercept are")
    board.start(rf"\sqrt{{\frac{{MSE}}{{{squares}}}}}")
    board.step(r"= \sqrt{\frac{MSE}{c^2 S_{xx}}}", spread)
    board.step(r"= \frac{se(b_1)}{|c|}", definition("se(b_1)"))
    board.conclude()

    board.start(rf"\sqrt{{MSE \left(\frac{{1}}{{n}} + \frac{{\bar v^2}}{{{squares}}}\right)}}")
    board.step(
        r"= \sqrt{MSE \left(\frac{1}{n} + \frac{c^2 \bar x^2}{c^2 S_{xx}}\right)}", spread, mean
    )
    board.step("= se(b_0)", definition("se(b_0)"))
