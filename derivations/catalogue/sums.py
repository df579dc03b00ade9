"""Facts about sums that every later derivation uses."""

from derivations.blackboard import Blackboard
from derivations.catalogue import entry
from derivations.reasons import EXPAND, REARRANGE, SPLIT_SUM, definition, result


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
