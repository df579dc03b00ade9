"""Maximum likelihood, which needs normal errors."""

from derivations.blackboard import Blackboard
from derivations.catalogue import entry
from derivations.catalogue.common import CRITERION
from derivations.reasons import (
    ALGEBRA,
    DIFFERENTIATE,
    FACTOR,
    HYPOTHESIS,
    LINEARITY,
    SPLIT_SUM,
    Reason,
    above,
    definition,
    result,
)

ML = r"\hat\sigma^2_{\mathrm{ML}}"
DENSITY = (
    r"\frac{1}{\sqrt{2 \pi \sigma^2}} \exp\left(-\frac{(y_i - a - b x_i)^2}{2 \sigma^2}\right)"
)
LIKELIHOOD = rf"L(a, b, \sigma^2) = \prod {DENSITY}"


def _log_likelihood(variance: str, squares: str) -> str:
    return rf"-\frac{{n}}{{2}} \log(2 \pi {variance}) - \frac{{{squares}}}{{2 {variance}}}"


def _recall(board: Blackboard) -> None:
    """Name the log-likelihood that the first entry finds."""
    board.say("Take the likelihood of a line and a variance, and give its logarithm a name.")
    board.define(LIKELIHOOD)
    board.define(CRITERION)
    board.define(r"\ell(a, b, \sigma^2) = " + _log_likelihood(r"\sigma^2", "Q(a, b)"))
    board.state(
        r"\log(L(a, b, \sigma^2)) = \ell(a, b, \sigma^2)",
        result("log-likelihood").worded("the log-likelihood"),
        definition(r"\ell"),
    )


def _at_least_squares(board: Blackboard) -> Reason:
    board.start("Q(b_0, b_1)")
    board.step(r"= \sum (y_i - b_0 - b_1 x_i)^2", definition("Q"))
    board.step("= SSE", definition("SSE", "e_i", r"\hat y_i"))
    return above(board.lemma())


@entry("log-likelihood", "The log-likelihood")
def log_likelihood(board: Blackboard) -> None:
    board.cite("With independent normal errors, the likelihood is a product of normal densities.")
    board.define(LIKELIHOOD)
    board.define(CRITERION)
    board.start(r"\log(L(a, b, \sigma^2))")
    board.step(
        rf"= \sum \log\left({DENSITY}\right)",
        definition("L"),
        SPLIT_SUM.worded("the logarithm of a product"),
    )
    board.step(
        r"= \sum \left(-\frac{1}{2} \log(2 \pi \sigma^2)"
        r" - \frac{(y_i - a - b x_i)^2}{2 \sigma^2}\right)",
        ALGEBRA.worded("rules of logarithms"),
    )
    board.step("= " + _log_likelihood(r"\sigma^2", r"\sum (y_i - a - b x_i)^2"), SPLIT_SUM)
    board.step("= " + _log_likelihood(r"\sigma^2", "Q(a, b)"), definition("Q"))


@entry("maximum-likelihood-line", "Maximum likelihood gives the least-squares line")
def maximum_likelihood_line(board: Blackboard) -> None:
    _recall(board)
    least = _at_least_squares(board)
    board.start(r"\ell(a, b, \sigma^2)")
    board.step("= " + _log_likelihood(r"\sigma^2", "Q(a, b)"), definition(r"\ell"))
    board.step(r"\le " + _log_likelihood(r"\sigma^2", "SSE"), result("global-minimum", 2))
    board.step(r"= \ell(b_0, b_1, \sigma^2)", least, definition(r"\ell"))
    board.conclude()
    board.say(r"So the same line is the most likely, whatever $\sigma^2$ is.")


@entry("maximum-likelihood-variance", "The maximum-likelihood estimate of the variance")
def maximum_likelihood_variance(board: Blackboard) -> None:
    _recall(board)
    least = _at_least_squares(board)
    board.start(r"\frac{\partial \ell(b_0, b_1, \sigma^2)}{\partial \sigma^2}")
    board.step(
        r"= -\frac{n}{2 \sigma^2} + \frac{Q(b_0, b_1)}{2 \sigma^4}",
        DIFFERENTIATE,
        definition(r"\ell"),
    )
    board.step(r"= -\frac{n}{2 \sigma^2} + \frac{SSE}{2 \sigma^4}", least)
    board.step(r"= \frac{n}{2 \sigma^4} \left(\frac{SSE}{n} - \sigma^2\right)", FACTOR)
    board.step(rf"= \frac{{n}}{{2 \sigma^4}} ({ML} - \sigma^2)", definition(ML))
    board.conclude()
    board.say(
        rf"The likelihood rises until $\sigma^2$ reaches ${ML} = \frac{{SSE}}{{n}}$, "
        "and falls after it."
    )


@entry("maximum-likelihood-bias", "The maximum-likelihood variance is too small on average")
def maximum_likelihood_bias(board: Blackboard) -> None:
    board.start(f"E[{ML}]")
    board.step(r"= \frac{E[SSE]}{n}", definition(ML), LINEARITY)
    board.step(r"= \frac{n - 2}{n} \sigma^2", result("expected-mse", 1))
    expected = board.conclude()

    board.start(rf"E[{ML}] - \sigma^2")
    board.step(r"= -\frac{2 \sigma^2}{n}", above(expected).worded("as above"))
    board.step("< 0", ALGEBRA.worded(r"$\sigma > 0$"))


@entry("likelihood-ratio", "The likelihood ratio falls as F rises")
def likelihood_ratio(board: Blackboard) -> None:
    _recall(board)
    least = _at_least_squares(board)
    board.start(r"Q(\bar y, 0)")
    board.step("= SST", definition("Q", "SST"))
    flat = above(board.lemma())

    board.say(
        r"Give the restricted model, with $\beta_1 = 0$, and the general one each its most likely "
        "line and variance."
    )
    restricted = r"\ell\left(\bar y, 0, \frac{SST}{n}\right)"
    general = r"\ell\left(b_0, b_1, \frac{SSE}{n}\right)"
    maxima = []
    for call, squares, known in ((restricted, "SST", flat), (general, "SSE", least)):
        board.start(call)
        board.step(
            rf"= -\frac{{n}}{{2}} \log\left(\frac{{2 \pi {squares}}}{{n}}\right) - \frac{{n}}{{2}}",
            definition(r"\ell"),
            known,
        )
        maxima.append(board.lemma())
    board.say("The logarithm of the ratio of their likelihoods is")
    board.start(f"{restricted} - {general}")
    board.step(
        r"= -\frac{n}{2} \log\left(\frac{SST}{SSE}\right)", above(*maxima).worded("the two above")
    )
    board.step(r"= -\frac{n}{2} \log\left(1 + \frac{SSR}{SSE}\right)", result("anova"))
    board.step(
        r"= -\frac{n}{2} \log\left(1 + \frac{F}{n - 2}\right)", definition("F", "MSR", "MSE")
    )
    board.conclude()

    board.say("It falls steadily over the values $f$ that $F$ can take.")
    board.assume(r"f \ge 0")
    board.start(
        r"\frac{\partial}{\partial f} "
        r"\left(-\frac{n}{2} \log\left(1 + \frac{f}{n - 2}\right)\right)"
    )
    board.step(r"= -\frac{n}{2 (n - 2 + f)}", DIFFERENTIATE)
    board.step("< 0", HYPOTHESIS)
    board.conclude()
    board.say("So to reject for a small likelihood ratio is to reject for a large $F$.")
