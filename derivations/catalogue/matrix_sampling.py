"""Means and variances in matrix form, Gauss–Markov, and weighted least squares."""

from derivations.blackboard import Blackboard
from derivations.catalogue import entry
from derivations.catalogue.matrices import GRAM_INVERSE, ROTATE, TRANSPOSE, UNDO_GRAM
from derivations.reasons import (
    ALGEBRA,
    CANCEL,
    DIFFERENTIATE,
    ERRORS,
    EXPAND,
    HYPOTHESIS,
    LINEARITY,
    SIGNS,
    VARIANCE_RULES,
    above,
    definition,
    result,
)

MODEL = definition(r"\epsilon").worded("the model")
MEAN_ZERO = ERRORS.worded(r"$E[\epsilon] = 0$")
SPHERICAL = ERRORS.worded(r"$Var(\epsilon) = \sigma^2 I$")
SANDWICH = VARIANCE_RULES.worded("variance of a linear function")


@entry("matrix-unbiased", "The least-squares estimator is unbiased")
def matrix_unbiased(board: Blackboard) -> None:
    board.use_matrices()
    board.start("b")
    board.step(f"= {GRAM_INVERSE} X' y", result("matrix-estimator"))
    board.step(rf"= {GRAM_INVERSE} X' (X \beta + \epsilon)", MODEL)
    board.step(rf"= {GRAM_INVERSE} X' X \beta + {GRAM_INVERSE} X' \epsilon", EXPAND)
    board.step(rf"= \beta + {GRAM_INVERSE} X' \epsilon", UNDO_GRAM)
    in_the_errors = board.conclude()

    board.start("E[b]")
    board.step(rf"= E[\beta + {GRAM_INVERSE} X' \epsilon]", above(in_the_errors))
    board.step(rf"= \beta + {GRAM_INVERSE} X' E[\epsilon]", LINEARITY)
    board.step(r"= \beta", MEAN_ZERO)


@entry("matrix-variance", "The covariance matrix of the estimator")
def matrix_variance(board: Blackboard) -> None:
    board.use_matrices()
    weights = f"{GRAM_INVERSE} X'"
    board.start("Var(b)")
    board.step(rf"= Var(\beta + {weights} \epsilon)", result("matrix-unbiased", 1))
    board.step(rf"= {weights} Var(\epsilon) ({weights})'", SANDWICH)
    board.step(rf"= {weights} Var(\epsilon) X {GRAM_INVERSE}", TRANSPOSE)
    board.step(rf"= \sigma^2 {weights} X {GRAM_INVERSE}", SPHERICAL)
    board.step(rf"= \sigma^2 {GRAM_INVERSE}", UNDO_GRAM)


@entry("matrix-expected-sse", "SSE has mean (n − p)σ², so MSE is unbiased")
def matrix_expected_sse(board: Blackboard) -> None:
    board.use_matrices()
    board.start("e")
    board.step("= M y", result("residual-maker", 1))
    board.step(r"= M X \beta + M \epsilon", MODEL)
    board.step(r"= M \epsilon", result("residual-maker", 3))
    in_the_errors = board.conclude()

    board.start("SSE")
    board.step("= e' e", definition("SSE"))
    board.step(r"= \epsilon' M' M \epsilon", above(in_the_errors))
    board.step(r"= \epsilon' M \epsilon", result("residual-maker", 2), result("residual-maker", 4))
    board.step(r"= tr(\epsilon' M \epsilon)", ALGEBRA.worded("a number is its own trace"))
    board.step(r"= tr(M \epsilon \epsilon')", ROTATE)
    as_trace = board.lemma()

    board.start("E[SSE]")
    board.step(r"= E[tr(M \epsilon \epsilon')]", above(as_trace))
    board.step(
        r"= tr(M \sigma^2 I)", ERRORS.worded(r"E is linear; $E[\epsilon \epsilon'] = \sigma^2 I$")
    )
    board.step(r"= \sigma^2 tr(M)", ALGEBRA.worded(r"take out $\sigma^2$"))
    board.step(r"= (n - p) \sigma^2", result("residual-maker", 5))
    expected = board.conclude()

    board.start("E[MSE]")
    board.step(r"= \frac{E[SSE]}{n - p}", definition("MSE"), LINEARITY)
    board.step(r"= \sigma^2", above(expected))


@entry("matrix-residual-covariance", "The residuals are uncorrelated with the estimator")
def matrix_residual_covariance(board: Blackboard) -> None:
    board.use_matrices()
    residuals = result("matrix-expected-sse", 1)
    board.start("Var(e)")
    board.step(r"= Var(M \epsilon)", residuals)
    board.step(r"= M Var(\epsilon) M'", SANDWICH)
    board.step(r"= \sigma^2 M M'", SPHERICAL)
    board.step(r"= \sigma^2 M", result("residual-maker", 2), result("residual-maker", 4))
    board.conclude()

    board.say("So, unlike the errors, they are correlated with each other. But not with $b$.")
    weights = f"{GRAM_INVERSE} X'"
    board.start("Cov(b, e)")
    board.step(
        rf"= Cov(\beta + {weights} \epsilon, M \epsilon)",
        result("matrix-unbiased", 1),
        residuals,
    )
    board.step(
        rf"= {weights} Var(\epsilon) M'", VARIANCE_RULES.worded("covariance of linear functions")
    )
    board.step(rf"= \sigma^2 {weights} M'", SPHERICAL)
    board.step(rf"= \sigma^2 {GRAM_INVERSE} (M X)'", TRANSPOSE)
    board.step("= 0", result("residual-maker", 3))


@entry("matrix-gauss-markov", "Gauss–Markov in matrix form")
def matrix_gauss_markov(board: Blackboard) -> None:
    board.use_matrices()
    board.say("Take any rival that is linear in the observations: $C y$, with a fixed $C$.")
    board.start("E[C y]")
    board.step(r"= E[C X \beta + C \epsilon]", MODEL)
    board.step(r"= C X \beta + C E[\epsilon]", LINEARITY)
    board.step(r"= C X \beta", MEAN_ZERO)
    board.say(r"That is $\beta$, whatever the true coefficients, just when")
    board.assume("C X = I")

    board.say("Compare its weights with those of least squares.")
    weights = f"{GRAM_INVERSE} X'"
    board.define(f"D = C - {weights}")
    board.start("D X")
    board.step(f"= C X - {weights} X", definition("D"))
    board.step("= C X - I", UNDO_GRAM)
    board.step("= 0", HYPOTHESIS)
    orthogonal = board.lemma()

    board.start("C C'")
    board.step(f"= ({weights} + D)({weights} + D)'", definition("D"))
    board.step(
        f"= {weights} X {GRAM_INVERSE} + {GRAM_INVERSE} (D X)' + D X {GRAM_INVERSE} + D D'", EXPAND
    )
    board.step(f"= {weights} X {GRAM_INVERSE} + D D'", above(orthogonal))
    board.step(f"= {GRAM_INVERSE} + D D'", UNDO_GRAM)
    split = board.lemma()

    board.say("One matrix is at least another if their difference is positive semi-definite.")
    board.start("Var(C y)")
    board.step(r"= Var(C X \beta + C \epsilon)", MODEL)
    board.step(r"= C Var(\epsilon) C'", SANDWICH)
    board.step(r"= \sigma^2 C C'", SPHERICAL)
    board.step(rf"= \sigma^2 {GRAM_INVERSE} + \sigma^2 D D'", above(split))
    board.step(r"= Var(b) + \sigma^2 D D'", result("matrix-variance"))
    board.step(r"\ge Var(b)", SIGNS.worded("$D D'$ is positive semi-definite"))
    board.conclude()
    board.say("They are equal only if $D = 0$. The errors need not be normal.")


@entry("matrix-weighted-least-squares", "Weighted least squares in matrix form")
def matrix_weighted_least_squares(board: Blackboard) -> None:
    board.use_matrices()
    inverse = "(X' W X)^{-1}"
    board.say(
        "The weights stand on the diagonal of $W$. Any positive definite $W$ will do, which is "
        "generalized least squares."
    )
    board.assume("W' = W")
    board.define(r"Q(\beta) = (y - X \beta)' W (y - X \beta)")
    board.start(r"\frac{\partial Q}{\partial \beta}")
    board.step(r"= -X' (W + W') (y - X \beta)", DIFFERENTIATE, definition("Q"))
    board.step(r"= -2 X' W (y - X \beta)", HYPOTHESIS)
    board.step(r"= 2 X' W X \beta - 2 X' W y", EXPAND)
    board.say(r"That is zero where $\beta$ is")
    board.define(rf"\tilde\beta = {inverse} X' W y")
    board.start(r"X' W X \tilde\beta")
    board.step(f"= X' W X {inverse} X' W y", definition(r"\tilde\beta"))
    undo = CANCEL.worded("$X' W X$ cancels its inverse")
    board.step("= X' W y", undo)
    board.conclude()

    board.start(r"\tilde\beta")
    board.step(rf"= {inverse} X' W (X \beta + \epsilon)", definition(r"\tilde\beta"), MODEL)
    board.step(rf"= \beta + {inverse} X' W \epsilon", undo)
    in_the_errors = board.lemma()

    board.say("Now let the weights be the reciprocals of the errors' relative variances.")
    board.assume(r"Var(\epsilon) = \sigma^2 W^{-1}")
    board.start(r"E[\tilde\beta]")
    board.step(rf"= E[\beta + {inverse} X' W \epsilon]", above(in_the_errors))
    board.step(rf"= \beta + {inverse} X' W E[\epsilon]", LINEARITY)
    board.step(r"= \beta", MEAN_ZERO)
    board.conclude()

    board.start(r"Var(\tilde\beta)")
    board.step(rf"= Var(\beta + {inverse} X' W \epsilon)", above(in_the_errors))
    board.step(rf"= {inverse} X' W Var(\epsilon) ({inverse} X' W)'", SANDWICH)
    symmetric = HYPOTHESIS.worded("transpose, with $W' = W$")
    board.step(rf"= {inverse} X' W Var(\epsilon) W X {inverse}", symmetric)
    board.step(
        rf"= \sigma^2 {inverse} X' W W^{{-1}} W X {inverse}",
        ERRORS.worded(r"$Var(\epsilon) = \sigma^2 W^{-1}$"),
    )
    board.step(rf"= \sigma^2 {inverse}", ALGEBRA.worded("inverses cancel"))
