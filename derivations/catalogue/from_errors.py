"""The fit written in the model's errors, which shows where its randomness comes from."""

from derivations.blackboard import Blackboard
from derivations.catalogue import entry
from derivations.catalogue.common import CENTRED_X, EXPAND_SUM, MODEL
from derivations.reasons import COLLECT, EXPAND, SPLIT_SUM, above, definition, result

DEVIATION = r"(\epsilon_i - \bar\epsilon)"
MISS = r"(b_1 - \beta_1)"
RESIDUAL = rf"{DEVIATION} - {MISS}(x_i - \bar x)"
PRODUCTS = r"\sum (x_i - \bar x) \epsilon_i"


@entry("model-in-deviations", "The model holds for the means, and for deviations from them")
def model_in_deviations(board: Blackboard) -> None:
    at_means = r"\beta_0 + \beta_1 \bar x + \bar\epsilon"
    board.start(r"\bar y")
    board.step(r"= \frac{\sum y_i}{n}", definition(r"\bar y"))
    board.step(r"= \frac{\sum (\beta_0 + \beta_1 x_i + \epsilon_i)}{n}", MODEL)
    board.step(r"= \beta_0 + \beta_1 \frac{\sum x_i}{n} + \frac{\sum \epsilon_i}{n}", SPLIT_SUM)
    board.step(f"= {at_means}", definition(r"\bar x").worded("definition of a mean"))
    mean = board.conclude()

    board.start(r"y_i - \bar y")
    board.step(rf"= \beta_0 + \beta_1 x_i + \epsilon_i - ({at_means})", MODEL, above(mean))
    board.step(rf"= \beta_1 (x_i - \bar x) + {DEVIATION}", COLLECT)


@entry("estimators-from-errors", "Each estimator is its true value plus a weighted sum of errors")
def estimators_from_errors(board: Blackboard) -> None:
    board.start("b_1")
    board.step(r"= \frac{S_{xy}}{S_{xx}}", result("slope"))
    board.step(r"= \frac{\sum (x_i - \bar x) y_i}{S_{xx}}", result("centre-one-factor", 1))
    board.step(r"= \frac{\sum (x_i - \bar x)(\beta_0 + \beta_1 x_i + \epsilon_i)}{S_{xx}}", MODEL)
    board.step(
        rf"= \frac{{\beta_0 \sum (x_i - \bar x) + \beta_1 \sum (x_i - \bar x) x_i + {PRODUCTS}}}"
        "{S_{xx}}",
        SPLIT_SUM,
    )
    board.step(
        rf"= \frac{{\beta_1 S_{{xx}} + {PRODUCTS}}}{{S_{{xx}}}}",
        CENTRED_X,
        result("centre-one-factor", 2),
    )
    board.step(rf"= \beta_1 + \frac{{{PRODUCTS}}}{{S_{{xx}}}}", EXPAND)
    board.conclude()

    board.start("b_0")
    board.step(r"= \bar y - b_1 \bar x", result("intercept"))
    board.step(
        r"= \beta_0 + \beta_1 \bar x + \bar\epsilon - b_1 \bar x", result("model-in-deviations", 1)
    )
    board.step(rf"= \beta_0 + \bar\epsilon - {MISS} \bar x", COLLECT)


@entry("residuals-from-errors", "A residual is what the fit leaves of its error")
def residuals_from_errors(board: Blackboard) -> None:
    board.start("e_i")
    board.step(r"= y_i - \hat y_i", definition("e_i"))
    board.step(r"= (y_i - \bar y) - b_1 (x_i - \bar x)", result("line-through-means", 2))
    board.step(
        rf"= \beta_1 (x_i - \bar x) + {DEVIATION} - b_1 (x_i - \bar x)",
        result("model-in-deviations", 2),
    )
    board.step(f"= {RESIDUAL}", COLLECT)


@entry("sse-from-errors", "The residual sum of squares in terms of the errors")
def sse_from_errors(board: Blackboard) -> None:
    board.say("Written in the errors, a squared residual has a cross term. First add that up.")
    products = rf"\sum (x_i - \bar x){DEVIATION}"
    board.start(products)
    board.step(rf"= {PRODUCTS} - \bar\epsilon \sum (x_i - \bar x)", SPLIT_SUM)
    board.step(f"= {PRODUCTS}", CENTRED_X)
    board.step(f"= {MISS} S_{{xx}}", result("estimators-from-errors", 1))
    cross_term = board.lemma()

    squares = rf"\sum {DEVIATION}^2"
    board.start("SSE")
    board.step(r"= \sum e_i^2", definition("SSE"))
    board.step(rf"= \sum ({RESIDUAL})^2", result("residuals-from-errors"))
    board.step(rf"= {squares} - 2 {MISS} {products} + {MISS}^2 \sum (x_i - \bar x)^2", EXPAND_SUM)
    board.step(
        f"= {squares} - 2 {MISS}^2 S_{{xx}} + {MISS}^2 S_{{xx}}",
        above(cross_term).worded("the cross term"),
        definition("S_{xx}"),
    )
    board.step(f"= {squares} - {MISS}^2 S_{{xx}}", COLLECT)
    board.conclude()
    board.say("So the residuals are smaller, on the whole, than the errors that they stand for.")
