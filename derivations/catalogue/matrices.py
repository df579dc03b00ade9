"""Least squares in matrix form, for any number of predictors."""

from derivations.blackboard import Blackboard
from derivations.catalogue import entry
from derivations.reasons import (
    ALGEBRA,
    AT_THE_OPTIMUM,
    CANCEL,
    DIFFERENTIATE,
    EXPAND,
    FACTOR,
    HYPOTHESIS,
    REARRANGE,
    SIGNS,
    above,
    definition,
    result,
)

GRAM_INVERSE = "(X' X)^{-1}"
UNDO_GRAM = CANCEL.worded("$X' X$ cancels its inverse")
TRANSPOSE = ALGEBRA.worded("transpose of a product")
ROTATE = ALGEBRA.worded("rotate inside the trace")
SYMMETRIC_INVERSE = ALGEBRA.worded("the inverse of a symmetric matrix is symmetric")
OWN_TRANSPOSE = ALGEBRA.worded("a number is its own transpose")
SPLIT_TRACE = ALGEBRA.worded("the trace is linear")


def _matrix(*rows: str) -> str:
    return r"\begin{pmatrix} " + r" \\ ".join(rows) + r" \end{pmatrix}"


@entry("matrix-normal-equations", "The normal equations in matrix form")
def matrix_normal_equations(board: Blackboard) -> None:
    board.use_matrices()
    board.say(
        r"The model is $y = X \beta + \epsilon$. The design matrix $X$ has $n$ rows and $p$ "
        "columns, and full rank. Least squares chooses $b$ to make this as small as it can be."
    )
    board.define("Q(b) = (y - X b)' (y - X b)")
    board.start("Q")
    board.step("= y' y - y' X b - b' X' y + b' X' X b", definition("Q"), EXPAND)
    board.step("= y' y - 2 b' X' y + b' X' X b", OWN_TRANSPOSE)

    board.say("The gradient of $b' c$ is $c$, and that of $b' S b$ is $2 S b$ if $S$ is symmetric.")
    board.state(r"\frac{\partial Q}{\partial b} = 0", AT_THE_OPTIMUM)
    board.then("-2 X' y + 2 X' X b = 0", DIFFERENTIATE, definition("Q"))
    board.then("X' X b = X' y", REARRANGE)


@entry("matrix-estimator", "The least-squares estimator in matrix form")
def matrix_estimator(board: Blackboard) -> None:
    board.use_matrices()
    board.say("As $X$ has full rank, $X' X$ has an inverse.")
    board.state("X' X b = X' y", result("matrix-normal-equations").worded("normal equations"))
    board.then(
        f"{GRAM_INVERSE} X' X b = {GRAM_INVERSE} X' y",
        ALGEBRA.worded(f"multiply on the left by ${GRAM_INVERSE}$"),
    )
    board.then(f"b = {GRAM_INVERSE} X' y", UNDO_GRAM)


@entry("matrix-one-predictor", "With one predictor the matrix formula gives the usual line")
def matrix_one_predictor(board: Blackboard) -> None:
    board.use_matrices()
    board.say("Let $X$ be a column of ones beside the column of the $x_i$.")
    # The prover works explicit entries out in full, so these reasons cite nothing.
    by_entries = ALGEBRA.worded("rows times columns")
    shortcuts = ALGEBRA.worded("shortcut formulas")
    board.start("X' X")
    board.step("= " + _matrix(r"n & \sum x_i", r"\sum x_i & \sum x_i^2"), by_entries)
    board.step(
        "= " + _matrix(r"n & n \bar x", r"n \bar x & \sum x_i^2"),
        ALGEBRA.worded(r"$\sum x_i = n \bar x$"),
    )

    products = _matrix(r"n \bar y", r"\sum x_i y_i")
    board.start("X' y")
    board.step("= " + _matrix(r"\sum y_i", r"\sum x_i y_i"), by_entries)
    board.step(f"= {products}", ALGEBRA.worded(r"$\sum y_i = n \bar y$"))

    adjugate = _matrix(r"\sum x_i^2 & -n \bar x", r"-n \bar x & n")
    inverse = r"\frac{1}{S_{xx}}" + _matrix(r"\frac{\sum x_i^2}{n} & -\bar x", r"-\bar x & 1")
    board.start(GRAM_INVERSE)
    board.step(
        rf"= \frac{{1}}{{n \sum x_i^2 - n^2 \bar x^2}} {adjugate}",
        ALGEBRA.worded("the inverse of a 2 by 2 matrix"),
    )
    board.step(rf"= \frac{{1}}{{n S_{{xx}}}} {adjugate}", shortcuts)
    board.step(f"= {inverse}", CANCEL.worded("cancel $n$"))
    board.conclude()

    board.start("b")
    board.step(f"= {GRAM_INVERSE} X' y", result("matrix-estimator"))
    board.step(f"= {inverse} {products}", ALGEBRA.worded("the two above"))
    rows = r"\bar y \sum x_i^2 - \bar x \sum x_i y_i", r"\sum x_i y_i - n \bar x \bar y"
    board.step(r"= \frac{1}{S_{xx}}" + _matrix(*rows), by_entries)
    rows = (
        r"\bar y (S_{xx} + n \bar x^2) - \bar x (S_{xy} + n \bar x \bar y)",
        "S_{xy}",
    )
    board.step(r"= \frac{1}{S_{xx}}" + _matrix(*rows), shortcuts)
    slope = r"\frac{S_{xy}}{S_{xx}}"
    board.step("= " + _matrix(rf"\bar y - {slope} \bar x", slope), CANCEL)
    board.step("= " + _matrix("b_0", "b_1"), ALGEBRA.worded("the intercept and the slope"))


@entry("hat-matrix", "The hat matrix is a projection, with trace p")
def hat_matrix(board: Blackboard) -> None:
    board.use_matrices()
    board.recall("H")
    board.start(r"\hat y")
    board.step("= X b", definition(r"\hat y"))
    board.step(f"= X {GRAM_INVERSE} X' y", result("matrix-estimator"))
    board.step("= H y", definition("H"))
    board.conclude()

    board.say("So it puts the hat on $y$. It is symmetric.")
    board.start("H'")
    board.step(f"= (X {GRAM_INVERSE} X')'", definition("H"))
    board.step(f"= X ({GRAM_INVERSE})' X'", TRANSPOSE)
    board.step(f"= X {GRAM_INVERSE} X'", SYMMETRIC_INVERSE)
    board.step("= H", definition("H"))
    board.conclude()

    board.say("It leaves the columns of $X$ as they are, and so it is idempotent.")
    board.start("H X")
    board.step(f"= X {GRAM_INVERSE} X' X", definition("H"))
    board.step("= X", UNDO_GRAM)
    keeps_x = board.conclude()

    board.start("H H")
    board.step(f"= H X {GRAM_INVERSE} X'", definition("H"))
    board.step(f"= X {GRAM_INVERSE} X'", above(keeps_x))
    board.step("= H", definition("H"))
    board.conclude()

    board.say("Its diagonal holds the leverages, which add up to the number of columns.")
    board.start("tr(H)")
    board.step(f"= tr(X {GRAM_INVERSE} X')", definition("H"))
    board.step(f"= tr({GRAM_INVERSE} X' X)", ROTATE)
    board.step("= tr(I_p)", UNDO_GRAM)
    board.step("= p", ALGEBRA.worded("$p$ ones on the diagonal"))


@entry("residual-maker", "The residual maker I − H is a projection, with trace n − p")
def residual_maker(board: Blackboard) -> None:
    board.use_matrices()
    board.recall("M")
    board.start("e")
    board.step(r"= y - \hat y", definition("e"))
    board.step("= y - H y", result("hat-matrix", 1))
    board.step("= (I - H) y", FACTOR)
    board.step("= M y", definition("M"))
    board.conclude()

    board.start("M'")
    board.step("= I - H'", definition("M"))
    board.step("= I - H", result("hat-matrix", 2))
    board.step("= M", definition("M"))
    board.conclude()

    board.start("M X")
    board.step("= X - H X", definition("M"))
    board.step("= 0", result("hat-matrix", 3))
    board.conclude()

    board.start("M M")
    board.step("= (I - H)(I - H)", definition("M"))
    board.step("= I - 2 H + H H", EXPAND)
    board.step("= I - H", result("hat-matrix", 4))
    board.step("= M", definition("M"))
    board.conclude()

    board.start("tr(M)")
    board.step("= tr(I_n) - tr(H)", definition("M"), SPLIT_TRACE)
    board.step("= n - p", result("hat-matrix", 5))


@entry("matrix-residuals", "The residuals are orthogonal to every column of X")
def matrix_residuals(board: Blackboard) -> None:
    board.use_matrices()
    board.start("X' e")
    board.step("= X' (y - X b)", definition("e", r"\hat y"))
    board.step("= X' y - X' X b", EXPAND)
    board.step("= 0", result("matrix-normal-equations").worded("normal equations"))
    orthogonal = board.conclude()

    board.say("So they are orthogonal to any mixture of the columns, such as the fitted values.")
    board.start(r"\hat y' e")
    board.step("= (X b)' e", definition(r"\hat y"))
    board.step("= b' X' e", TRANSPOSE)
    board.step("= 0", above(orthogonal))


@entry("matrix-minimum", "No other coefficients give a smaller sum of squares")
def matrix_minimum(board: Blackboard) -> None:
    board.use_matrices()
    board.say(r"Take any other vector of coefficients, $\mathbf c$.")
    gap = r"X (b - \mathbf c)"
    board.start(r"\|y - X \mathbf c\|^2")
    board.step(rf"= \|(y - X b) + {gap}\|^2", ALGEBRA.worded("add and subtract $X b$"))
    board.step(rf"= \|e + {gap}\|^2", definition("e", r"\hat y"))
    board.step(rf"= \|e\|^2 + 2 (b - \mathbf c)' X' e + \|{gap}\|^2", EXPAND)
    board.step(rf"= \|e\|^2 + \|{gap}\|^2", result("matrix-residuals", 1))
    board.step(r"\ge \|e\|^2", SIGNS)


@entry("matrix-anova", "The analysis of variance in matrix form")
def matrix_anova(board: Blackboard) -> None:
    board.use_matrices()
    one = r"\mathbf{1}"
    board.say(f"This needs an intercept: if ${one}$ is a column of $X$, then $H X = X$ gives")
    board.assume(f"H {one} = {one}")
    board.start(f"{one}' e")
    board.step(f"= {one}' (y - H y)", definition("e"), result("hat-matrix", 1))
    board.step(f"= {one}' y - (H {one})' y", result("hat-matrix", 2))
    board.step("= 0", HYPOTHESIS)
    sum_to_zero = board.conclude()

    explained = rf"(\hat y - \bar y {one})"
    board.start(f"{explained}' e")
    board.step(rf"= \hat y' e - \bar y {one}' e", EXPAND)
    board.step("= 0", result("matrix-residuals", 2), above(sum_to_zero))
    cross = board.lemma()

    board.start("SST")
    board.step(rf"= \|y - \bar y {one}\|^2", definition("SST"))
    board.step(rf"= \|{explained} + e\|^2", definition("e"))
    board.step(rf"= \|{explained}\|^2 + 2 {explained}' e + \|e\|^2", EXPAND)
    board.step(rf"= \|{explained}\|^2 + \|e\|^2", above(cross))
    board.step("= SSR + SSE", definition("SSR", "SSE"))
