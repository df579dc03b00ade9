"""Gauss–Markov: no linear unbiased estimator varies less than least squares does."""

from derivations.blackboard import Blackboard
from derivations.catalogue import entry
from derivations.catalogue.common import EXPAND_SUM, SLOPE_WEIGHTS, SQUARES, UNCORRELATED
from derivations.prover import Proof
from derivations.reasons import (
    HYPOTHESIS,
    LINEARITY,
    SPLIT_SUM,
    TAKE_OUT,
    Reason,
    above,
    definition,
    result,
)

RIVAL = r"\sum c_i y_i"


def _unbiased_rival(board: Blackboard, target: str, total: str, moment: str) -> None:
    """Find what makes Σcᵢyᵢ unbiased for `target`, and assume it."""
    board.say(f"Take any rival that is linear in the observations: ${RIVAL}$, with fixed $c_i$.")
    board.start(f"E[{RIVAL}]")
    board.step(r"= \sum c_i E[y_i]", LINEARITY)
    board.step(r"= \sum c_i (\beta_0 + \beta_1 x_i)", result("moments-of-y", 1))
    board.step(r"= \beta_0 \sum c_i + \beta_1 \sum c_i x_i", SPLIT_SUM)
    board.say(f"That is ${target}$, whatever the true line, just when")
    board.assume(rf"\sum c_i = {total}")
    board.assume(rf"\sum c_i x_i = {moment}")


def _compare(board: Blackboard, estimator: str, w: str, weighted: Reason, cross: Proof) -> None:
    """The rival's variance is the estimator's plus a sum of squares. `w` names its weights."""
    board.start(f"Var({estimator})")
    board.step(rf"= Var(\sum {w} y_i)", weighted)
    board.step(rf"= \sum {w}^2 Var(y_i)", UNCORRELATED)
    board.step(rf"= \sigma^2 \sum {w}^2", result("moments-of-y", 2), TAKE_OUT)
    own = board.lemma()

    board.start(f"Var({RIVAL})")
    board.step(r"= \sum c_i^2 Var(y_i)", UNCORRELATED)
    board.step(r"= \sigma^2 \sum c_i^2", result("moments-of-y", 2), TAKE_OUT)
    board.step(rf"= \sigma^2 \sum ({w} + d_i)^2", definition("d_i"))
    board.step(rf"= \sigma^2 (\sum {w}^2 + 2 \sum {w} d_i + \sum d_i^2)", EXPAND_SUM)
    board.step(rf"= Var({estimator}) + \sigma^2 \sum d_i^2", above(cross), above(own))
    board.step(rf"\ge Var({estimator})", SQUARES)
    board.conclude()
    board.say("They are equal only if every $d_i$ is 0. The errors need not be normal.")


def _differences(board: Blackboard, w: str, total: Reason, moment: Reason) -> tuple[Proof, Proof]:
    """The differences dᵢ between two sets of unbiased weights are orthogonal to 1 and to x."""
    board.say("Compare its weights with those of least squares.")
    board.define(f"d_i = c_i - {w}")
    board.start(r"\sum d_i")
    board.step(rf"= \sum c_i - \sum {w}", definition("d_i"), SPLIT_SUM)
    board.step("= 0", HYPOTHESIS, total)
    to_one = board.lemma()

    board.start(r"\sum d_i x_i")
    board.step(rf"= \sum c_i x_i - \sum {w} x_i", definition("d_i"), SPLIT_SUM)
    board.step("= 0", HYPOTHESIS, moment)
    to_x = board.lemma()

    board.start(r"\sum k_i d_i")
    board.step(r"= \frac{\sum d_i x_i - \bar x \sum d_i}{S_{xx}}", definition("k_i"), SPLIT_SUM)
    board.step("= 0", above(to_x, to_one))
    return to_one, board.lemma()


def _height_of_the_line(
    board: Blackboard, estimator: str, target: str, at: str, shift: str, weighted: Reason
) -> None:
    """The theorem for the line's height at x = `at`. `shift` is at − x̄, with its sign."""
    _unbiased_rival(board, target, "1", at)
    board.say(f"Least squares gives ${estimator}$ the weights $w_i$.")
    board.define(SLOPE_WEIGHTS)
    board.define(rf"w_i = \frac{{1}}{{n}} {shift} k_i")
    weights = definition("w_i"), SPLIT_SUM
    board.start(estimator)
    board.step(rf"= \sum \left(\frac{{1}}{{n}} {shift} k_i\right) y_i", weighted)
    board.step(r"= \sum w_i y_i", definition("w_i"))
    as_sum = board.lemma()

    board.start(r"\sum w_i")
    board.step(rf"= 1 {shift} \sum k_i", *weights)
    board.step("= 1", result("slope-weights", 1))
    total = board.lemma()

    board.start(r"\sum w_i x_i")
    board.step(rf"= \frac{{\sum x_i}}{{n}} {shift} \sum k_i x_i", *weights)
    board.step(f"= {at}", definition(r"\bar x"), result("slope-weights", 2))
    moment = board.lemma()

    orthogonal = _differences(board, "w_i", above(total), above(moment))
    board.start(r"\sum w_i d_i")
    board.step(rf"= \frac{{\sum d_i}}{{n}} {shift} \sum k_i d_i", *weights)
    board.step("= 0", above(*orthogonal))
    _compare(board, estimator, "w_i", above(as_sum), board.lemma())


@entry("gauss-markov-slope", "Gauss–Markov: the slope is the best linear unbiased estimator")
def gauss_markov_slope(board: Blackboard) -> None:
    _unbiased_rival(board, r"\beta_1", "0", "1")
    board.define(SLOPE_WEIGHTS)
    _, cross = _differences(board, "k_i", result("slope-weights", 1), result("slope-weights", 2))
    _compare(board, "b_1", "k_i", result("estimators-as-weighted-sums", 1), cross)


@entry("gauss-markov-intercept", "Gauss–Markov for the intercept")
def gauss_markov_intercept(board: Blackboard) -> None:
    weighted = result("estimators-as-weighted-sums", 2).worded("as a weighted sum")
    _height_of_the_line(board, "b_0", r"\beta_0", "0", r"- \bar x", weighted)


@entry("gauss-markov-mean-response", "Gauss–Markov for a mean response")
def gauss_markov_mean_response(board: Blackboard) -> None:
    weighted = result("response-as-weighted-sum").worded("as a weighted sum")
    target = r"\beta_0 + \beta_1 x_0"
    _height_of_the_line(board, r"\hat y_0", target, "x_0", r"+ (x_0 - \bar x)", weighted)
