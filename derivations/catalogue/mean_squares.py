"""What the mean squares estimate."""

from derivations.blackboard import Blackboard
from derivations.catalogue import entry
from derivations.catalogue.common import EXPAND_SUM, MEAN_SQUARE
from derivations.reasons import COLLECT, EXPAND, LINEARITY, above, definition, result


@entry("expected-msr", "The expected regression mean square")
def expected_msr(board: Blackboard) -> None:
    board.start("E[SSR]")
    board.step("= E[b_1^2 S_{xx}]", result("regression-sum-of-squares", 1))
    board.step("= S_{xx} E[b_1^2]", LINEARITY)
    board.step("= S_{xx} (Var(b_1) + E[b_1]^2)", MEAN_SQUARE)
    board.step(
        r"= S_{xx} \left(\frac{\sigma^2}{S_{xx}} + \beta_1^2\right)",
        result("variance-of-slope"),
        result("slope-unbiased"),
    )
    board.step(r"= \sigma^2 + \beta_1^2 S_{xx}", EXPAND)
    expected = board.conclude()

    board.start("E[MSR]")
    board.step("= E[SSR]", definition("MSR"))
    board.step(r"= \sigma^2 + \beta_1^2 S_{xx}", above(expected).worded("as above"))
    board.conclude()
    board.say(r"It exceeds $\sigma^2$ unless $\beta_1 = 0$, which is why a large $F$ is evidence.")


@entry("expected-total-sum-of-squares", "The expected total sum of squares")
def expected_total_sum_of_squares(board: Blackboard) -> None:
    line, at_mean = r"\beta_0 + \beta_1 x_i", r"\beta_0 + \beta_1 \bar x"
    board.start(r"\sum E[y_i^2]")
    board.step(r"= \sum (Var(y_i) + E[y_i]^2)", MEAN_SQUARE)
    board.step(rf"= \sum (\sigma^2 + ({line})^2)", result("moments-of-y"))
    board.step(
        r"= n \sigma^2 + n \beta_0^2 + 2 \beta_0 \beta_1 \sum x_i + \beta_1^2 \sum x_i^2",
        EXPAND_SUM,
    )
    board.step(
        r"= n \sigma^2 + n \beta_0^2 + 2 n \beta_0 \beta_1 \bar x"
        r" + \beta_1^2 (S_{xx} + n \bar x^2)",
        result("sum-from-mean", 1),
        result("shortcut-formulas", 2),
    )
    board.step(rf"= n \sigma^2 + n ({at_mean})^2 + \beta_1^2 S_{{xx}}", COLLECT)
    squares = board.lemma()

    board.start(r"E[\bar y^2]")
    board.step(r"= Var(\bar y) + E[\bar y]^2", MEAN_SQUARE)
    board.step(rf"= \frac{{\sigma^2}}{{n}} + ({at_mean})^2", result("moments-of-the-mean"))
    mean = board.lemma()

    board.start("E[SST]")
    board.step("= E[S_{yy}]", definition("SST", "S_{yy}"))
    board.step(r"= E[\sum y_i^2 - n \bar y^2]", result("shortcut-formulas", 3))
    board.step(r"= \sum E[y_i^2] - n E[\bar y^2]", LINEARITY)
    board.step(
        rf"= n \sigma^2 + n ({at_mean})^2 + \beta_1^2 S_{{xx}} - \sigma^2 - n ({at_mean})^2",
        above(squares, mean).worded("the two above"),
    )
    board.step(r"= (n - 1) \sigma^2 + \beta_1^2 S_{xx}", COLLECT)


@entry("expected-mse", "The error mean square is unbiased: why it divides by n − 2")
def expected_mse(board: Blackboard) -> None:
    board.start("E[SSE]")
    board.step("= E[SST - SSR]", result("anova"))
    board.step("= E[SST] - E[SSR]", LINEARITY)
    board.step(
        r"= (n - 1) \sigma^2 + \beta_1^2 S_{xx} - E[SSR]", result("expected-total-sum-of-squares")
    )
    board.step(r"= (n - 2) \sigma^2", result("expected-msr", 1))
    expected = board.conclude()

    board.start("E[MSE]")
    board.step(r"= \frac{E[SSE]}{n - 2}", definition("MSE"), LINEARITY)
    board.step(r"= \sigma^2", above(expected))


@entry("standard-errors", "The squared standard errors estimate the variances without bias")
def standard_errors(board: Blackboard) -> None:
    board.say(r"A standard error puts $MSE$ in the place of the unknown $\sigma^2$.")
    for name, k, which, factor in (
        ("slope", 1, 0, r"\frac{1}{S_{xx}}"),
        ("intercept", 0, 1, r"\left(\frac{1}{n} + \frac{\bar x^2}{S_{xx}}\right)"),
    ):
        board.start(f"E[se(b_{k})^2]")
        board.step(f"= E[{factor} MSE]", definition(f"se(b_{k})"))
        board.step(f"= {factor} E[MSE]", LINEARITY)
        board.step(rf"= {factor} \sigma^2", result("expected-mse", 2))
        board.step(f"= Var(b_{k})", result(f"variance-of-{name}", which))
        board.conclude()
