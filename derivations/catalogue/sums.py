"""Facts about sums that every later derivation uses."""

from derivations.blackboard import Blackboard
from derivations.catalogue import entry
from derivations.catalogue.common import CENTRED_X, CENTRED_Y, EXPAND_SUM
from derivations.reasons import (
    ALGEBRA,
    EXPAND,
    REARRANGE,
    SIGNS,
    SPLIT_SUM,
    above,
    definition,
    result,
)


@entry("sum-from-mean", "A sum is n times its mean")
def sum_from_mean(board: Blackboard) -> None:
    for z in "xy":
        board.state(rf"\bar {z} = \frac{{\sum {z}_i}}{{n}}", definition(rf"\bar {z}"))
        board.then(rf"\sum {z}_i = n \bar {z}", REARRANGE.worded("multiply by $n$"))
        board.conclude()


@entry("deviations-sum-to-zero", "Deviations from the mean sum to zero")
def deviations_sum_to_zero(board: Blackboard) -> None:
    for which, z in enumerate("xy", 1):
        board.start(rf"\sum ({z}_i - \bar {z})")
        board.step(rf"= \sum {z}_i - n \bar {z}", SPLIT_SUM)
        board.step("= 0", result("sum-from-mean", which))
        board.conclude()


@entry("shortcut-formulas", "Shortcut formulas for the sums of squares and products")
def shortcut_formulas(board: Blackboard) -> None:
    board.start("S_{xy}")
    board.step(r"= \sum (x_i - \bar x)(y_i - \bar y)", definition("S_{xy}"))
    board.step(r"= \sum (x_i y_i - \bar y x_i - \bar x y_i + \bar x \bar y)", EXPAND)
    board.step(r"= \sum x_i y_i - \bar y \sum x_i - \bar x \sum y_i + n \bar x \bar y", SPLIT_SUM)
    board.step(r"= \sum x_i y_i - n \bar x \bar y", result("sum-from-mean"))
    board.conclude()

    for which, z in enumerate("xy", 1):
        board.start(f"S_{{{z}{z}}}")
        board.step(rf"= \sum ({z}_i - \bar {z})^2", definition(f"S_{{{z}{z}}}"))
        board.step(rf"= \sum ({z}_i^2 - 2 \bar {z} {z}_i + \bar {z}^2)", EXPAND)
        board.step(rf"= \sum {z}_i^2 - 2 \bar {z} \sum {z}_i + n \bar {z}^2", SPLIT_SUM)
        board.step(rf"= \sum {z}_i^2 - n \bar {z}^2", result("sum-from-mean", which))
        board.conclude()


@entry("raw-sums", "The sums of squares and products from raw sums")
def raw_sums(board: Blackboard) -> None:
    board.start("S_{xy}")
    board.step(r"= \sum x_i y_i - n \bar x \bar y", result("shortcut-formulas", 1))
    board.step(r"= \sum x_i y_i - \frac{(\sum x_i)(\sum y_i)}{n}", definition(r"\bar x", r"\bar y"))
    board.conclude()

    for which, z in enumerate("xy", 2):
        board.start(f"S_{{{z}{z}}}")
        board.step(rf"= \sum {z}_i^2 - n \bar {z}^2", result("shortcut-formulas", which))
        board.step(rf"= \sum {z}_i^2 - \frac{{(\sum {z}_i)^2}}{{n}}", definition(rf"\bar {z}"))
        board.conclude()


def _centre_only(board: Blackboard, centred: str, other: str) -> None:
    """Show that the second factor of a centred sum of products can do without its mean."""
    first, second = sorted((centred, other))
    name, deviation = f"S_{{{first}{second}}}", rf"({centred}_i - \bar {centred})"
    product = f"{deviation}^2" if centred == other else r"(x_i - \bar x)(y_i - \bar y)"
    board.start(name)
    board.step(rf"= \sum {product}", definition(name))
    board.step(rf"= \sum {deviation} {other}_i - \bar {other} \sum {deviation}", SPLIT_SUM)
    board.step(rf"= \sum {deviation} {other}_i", CENTRED_X if centred == "x" else CENTRED_Y)
    board.conclude()


@entry("centre-one-factor", "In a sum of products only one factor needs centring")
def centre_one_factor(board: Blackboard) -> None:
    _centre_only(board, "x", "y")
    _centre_only(board, "x", "x")


@entry("centre-y-alone", "The one centred factor may as well be y")
def centre_y_alone(board: Blackboard) -> None:
    _centre_only(board, "y", "x")
    _centre_only(board, "y", "y")


@entry("squares-about-any-number", "A sum of squares is least about the mean")
def squares_about_any_number(board: Blackboard) -> None:
    board.say(r"Let $\mu$ be any number.")
    board.start(r"\sum (y_i - \mu)^2")
    board.step(
        r"= \sum ((y_i - \bar y) + (\bar y - \mu))^2", ALGEBRA.worded(r"add and subtract $\bar y$")
    )
    board.step(
        r"= \sum (y_i - \bar y)^2 + 2 (\bar y - \mu) \sum (y_i - \bar y) + n (\bar y - \mu)^2",
        EXPAND_SUM,
    )
    board.step(r"= \sum (y_i - \bar y)^2 + n (\bar y - \mu)^2", CENTRED_Y)
    board.step(r"= S_{yy} + n (\bar y - \mu)^2", definition("S_{yy}"))
    split = board.conclude()

    board.start(r"\sum (y_i - \mu)^2")
    board.step(r"= S_{yy} + n (\bar y - \mu)^2", above(split))
    board.step(r"\ge S_{yy}", SIGNS)
