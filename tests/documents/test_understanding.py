"""Short documents, and what the checker makes of each relation in them."""

import pytest

from derivations.errors import WorkingsError
from workings.documents import check_text
from workings.tables import example

SLOPE = r"$$\hat\beta_1 = S_{xy}/S_{xx}$$ "
WEIGHTS = r"$k_i = (x_i - \bar x)/S_{xx}$"
GRADIENT = r"\frac{\partial Q}{\partial \beta_0}"
CRITERION = r"$$Q = \sum (y_i - \beta_0 - \beta_1 x_i)^2$$ "


def outcomes(text, **options):
    """The role of each noted step, and the verdict of each other."""
    steps = check_text(text, **options).steps
    return " ".join(
        step.role.replace(" ", "-") if step.verdict == "noted" else step.verdict for step in steps
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (rf"Let {WEIGHTS}. $$\sum k_i x_i = 1$$", "definition proved"),
        (rf"$$\hat\beta_1 = \sum k_i y_i$$ where {WEIGHTS}.", "proved definition"),
        (r"$$\sum e_i^2 = U$$ $$MSE = U/(n - 2)$$", "definition proved"),
        (
            rf"Let {WEIGHTS}. Now let $k_i = 1/n$. $$\sum k_i = 1$$ $$\sum k_i x_i = 1$$",
            "definition definition proved refuted",
        ),
        (rf"Put {WEIGHTS}, so that $\sum k_i^2 = S_{{xx}}$.", "definition refuted"),
        (r"$$\bar x = \sum x_i$$", "refuted"),
        (r"$$SST = \sum (y_i - \bar y)^3$$", "refuted"),
        (r"$$SSE = \sum (\hat y_i - \bar y)^2$$ $$R^2 = SSE/SST$$", "proved proved"),
        (r"$$SSE = \sum (\hat y_i - \bar y)^2$$ $$R^2 = 1 - SSE/SST$$", "proved refuted"),
        (r"$$RSS = \frac12 \sum e_i^2$$ $$2 RSS = \sum e_i y_i$$", "definition proved"),
        (r"$$\hat\sigma^2 = SSE/n$$ $$E[\hat\sigma^2] = \sigma^2$$", "proved refuted"),
        (r"$$t = \frac{\hat\beta_1 - \beta_1}{se(\hat\beta_1)}$$", "definition"),
        (r"$$t = \frac{r\sqrt{n-1}}{\sqrt{1-r^2}}$$", "refuted"),
    ],
)
def test_definitions_and_first_statements(text, expected):
    assert outcomes(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"$$y_i = \beta_0 + \beta_1 x_i + \epsilon_i, \quad i = 1, \dots, n$$", "model range"),
        (r"$$H_0: \beta_1 = 0 \quad H_1: \beta_1 \ne 0$$", "hypothesis hypothesis"),
        (r"Here $\bar x = 39.5$ and $\hat y = 1 + 2x$.", "value value"),
        (r"If $\bar x = 0$ then $$\hat\beta_0 = \bar y$$", "assumption proved"),
        (r"If $\bar x = 0$ then $$Var(\hat\beta_0) = \sigma^2/n$$", "assumption proved"),
        (r"$$Var(aX + b) = a^2 Var(X)$$", "lemma"),
        (r"$$\hat\beta_1 \sim N(\beta_1, \sigma^2/S_{xx})$$", "distribution"),
        (r"$$\hat\beta_1 \sim N(\beta_1, \sigma^2/S_{xx}^2)$$", "refuted"),
        (r"$$Cov(e_i, e_j) = -\sigma^2 h_{ij}$$", "proved"),
        (r"$$E[Y \mid X = x + 1] - E[Y \mid X = x] = \beta_1$$", "proved"),
        (r"$$\sum \underbrace{e_i x_i}_{0} = 0$$", "proved refuted"),
        (r"$$\bar y \underbrace{\sum e_i}_{=0} = 0$$", "proved proved"),
        (r"$14.631 - 0.169 \times 13 = 12.437$, $82.199 / 4.423 = 18.853$", "consistent refuted"),
        (r"$$\sum e_i = \frac{1}{ $$ $$\sum e_i = 0$$", "unreadable proved"),
    ],
)
def test_roles(text, expected):
    assert outcomes(text) == expected


@pytest.mark.parametrize(
    ("equations", "expected"),
    [
        (rf"{GRADIENT} = -2\sum (y_i - \beta_0 - \beta_1 x_i) = 0", "proved proved"),
        # At the solution both signs give zero, so the derivative is checked for all β.
        (rf"{GRADIENT} = 2\sum (y_i - \beta_0 - \beta_1 x_i) = 0", "refuted proved"),
        (r"\sum y_i = n\beta_0 + \beta_1 \sum x_i", "proved"),
        (r"\sum y_i = \beta_0 + \beta_1 \sum x_i", "refuted"),
        (
            r"\sum y_i = \beta_0 + \beta_1 \sum x_i \\ \beta_0 = \sum y_i - \beta_1 \sum x_i",
            "refuted consequence",
        ),
    ],
)
def test_conditions_hold_at_the_solution(equations, expected):
    assert outcomes(f"{CRITERION} $${equations}$$") == f"definition {expected}"


def test_a_condition_on_any_variable():
    text = r"$$\frac{d}{d\mu}\sum (y_i - \mu)^2 = 0$$ $$\sum y_i = n\mu$$ $$\sum y_i = \mu$$"
    assert outcomes(text) == "proved proved refuted"


def test_a_lost_hat_is_a_slip_outside_a_derivation():
    step = check_text(SLOPE + r"$$\bar y = \beta_0 + \beta_1 \bar x$$").steps[-1]
    assert step.verdict == "refuted"
    assert "true of the estimates" in step.note


def test_an_open_name_is_settled_by_later_steps_and_the_reading_is_said():
    text = r"$$SST = SSR + SSE$$ $$R^2 = 1 - SSR/SST$$ $$\hat\sigma^2 = SSR/(n-2)$$"
    steps = check_text(text).steps
    assert [step.verdict for step in steps] == ["proved"] * 3
    assert "SSR as the residual sum of squares" in steps[0].note


def test_a_name_cannot_mean_both_sums():
    steps = check_text("$$R^2 = SSR/SST$$\n$$MSR = SSR$$\n$$R^2 = 1 - SSR/SST$$").steps
    assert [step.verdict for step in steps] == ["proved", "proved", "refuted"]
    assert "line 1 needs SSR as the regression sum" in steps[2].note


def test_a_notation_closes_the_other_readings():
    assert outcomes("$$R^2 = SSE/SST$$") == "proved"
    assert outcomes("$$R^2 = SSE/SST$$", notation="kutner") == "refuted"


@pytest.mark.parametrize(
    "text",
    [
        r"With the usual weights $c_i$, $$\beta_0 \sum c_i + \sum c_i x_i = \sum c_i x_i$$",
        r"Let $r$ be the rank. $$SSE/MSE = n - r$$",
        r"It is wrong to write $\sum x_i^2 = (\sum x_i)^2$.",
        r"$$\hat\beta_1 - 2 se(\hat\beta_1) \le \beta_1$$",
        r"$$E\left[\sum (Y_i - \bar Y)^2\right] = (n-1)\sigma^2$$",
        r"$$y_i = 2 + \beta_1 x_i + u_i$$ $$\sum x_i (y_i - 2 - \beta_1 x_i) = 0$$",
        r"$$y_i = \beta_0 + u_i$$ $$\sum \hat u_i^2 = \sum (y_i - \bar y)^2$$",
        r"$$Var(\bar X) = \sigma^2/n$$",
        "# Multiple regression\n$$MSE = SSE/(n - 3)$$",
        r"$$y_i = \beta_0 + \beta_1 x_{i1} + \beta_2 x_{i2} + \epsilon_i$$ $$MSE = SSE/(n - 3)$$",
    ],
)
def test_what_may_be_right_in_its_setting_is_neither_refuted_nor_proved(text):
    assert {step.verdict for step in check_text(text).steps} <= {"noted", "undecided"}


def test_a_section_keeps_its_model_to_itself():
    variance = r"$$Var(\hat\beta_1) = \sigma^2 / \sum x_i^2$$"
    text = f"# Through the origin\n{variance}\n$$\\sum e_i = 0$$\n# Residuals\n$$\\sum e_i = 0$$"
    assert outcomes(text) == "proved refuted proved"


def test_one_bad_line_is_one_finding():
    text = r"""$$\begin{aligned}
    S_{xx} &= \sum x_i^2 - 2 \bar x \sum x_i + n \bar x^2 \\
    &= \sum x_i^2 - 2 n \bar x^2 - n \bar x^2 \\
    &= \sum x_i^2 - n \bar x^2
    \end{aligned}$$"""
    steps = check_text(text).steps
    assert [(step.line, step.verdict) for step in steps] == [
        (2, "proved"),
        (3, "refuted"),
        (4, "noted"),
    ]
    assert steps[1].suggestion.endswith(r"2 n \bar x^2 + n \bar x^2")


def test_a_slip_in_a_definition_is_reported_there():
    text = "$$k_i = (x_i - \\bar x)/S_{yy}$$\n$$\\sum k_i x_i = 1$$\n$$b_1 = \\sum k_i y_i$$"
    assert outcomes(text) == "refuted consequence consequence"
    assert check_text(text).steps[0].suggestion == r"k_i = (x_i - \bar x)/S_{xx}"


def test_a_hat_on_x_is_pointed_out_even_where_it_cancels():
    (step,) = check_text(r"$$\sum (x_i - \hat x) e_i = 0$$").steps
    assert (step.verdict, step.suggestion) == ("undecided", r"\sum (x_i - \bar x) e_i = 0")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"$$\hat\beta = (X'X)^{-1}X'y$$ $$Var(\hat\beta) = \sigma^2 X'X$$", "proved refuted"),
        (
            r"Let $A = (X'X)^{-1}X'$. $$\hat\beta = Ay = A X \hat\beta$$ $X'e = 0$",
            "definition proved proved proved",
        ),
    ],
)
def test_matrix_form(text, expected):
    assert outcomes(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<!-- workings: skip -->\n$$S_{xy} = S_{xx}$$ $$S_{xy} = S_{xx}$$", "skipped refuted"),
        (
            "<!-- workings: off -->\n$$1 = 2$$ $$2 = 3$$\n\n<!-- workings: on -->\n$$3 = 3$$",
            "skipped skipped proved",
        ),
        (f"<!-- workings: given {WEIGHTS} -->\n$$\\sum k_i^2 = 1/S_{{xx}}$$", "given proved"),
        ("<!-- workings: given \\sum d_i = 0 -->\n$$\\sum (d_i + e_i) = 0$$", "given proved"),
        ("<!-- workings: notation kutner -->\n$$R^2 = SSE/SST$$", "refuted"),
        ("<!-- workings: skpi -->\n$$1 = 1$$", "unreadable proved"),
    ],
)
def test_directives(text, expected):
    assert outcomes(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"$\bar x = 39.556$, $\bar y = 7.965$", "consistent refuted"),
        (r"$\hat y = 14.631 - 0.169x$, $\hat y = 14.631 + 0.169x$", "consistent refuted"),
        (r"$s_x^2 = 360.78$, $n = 9$", "consistent consistent"),
        (r"Let $D = SSE/SST$. Then $D = 0.274$.", "definition consistent"),
        (r"Suppose $\bar x = 12.5$.", "value"),
    ],
)
def test_printed_values_are_checked_against_the_data(text, expected):
    assert outcomes(text, x=example("stinchcombe")) == expected


def test_printed_values_are_checked_against_each_other():
    text = r"$S_{xy} = 12.5$ and $S_{xx} = 50.0$, so $\hat\beta_1 = S_{xy}/S_{xx} = %s$."
    assert outcomes(text % "0.25") == "value value proved consistent"
    assert outcomes(text % "0.52") == "value value proved refuted"


def test_column_names_need_data():
    with pytest.raises(WorkingsError, match="give the data"):
        check_text("$1 = 1$", x="dose", y="yield")


def test_a_formula_past_the_limit_does_not_stop_the_rest():
    assert outcomes("$$x = " + "1 + " * 6000 + "1$$\n\n$$1 = 1$$") == "unreadable proved"


def test_deep_nesting_is_refused():
    assert outcomes("$$b_1 = " + "{" * 5000 + "1" + "}" * 5000 + "$$") == "unreadable"


def test_a_sum_reaches_past_a_plain_summand_but_a_lost_n_is_a_slip():
    assert outcomes(r"$$\sum x_i - \bar x = 0$$") == "proved"
    lost = r"$$\sum (y_i - \mu)^2 = \sum (y_i - \bar y)^2 + (\bar y - \mu)^2$$"
    assert outcomes(lost) == "refuted"


def test_a_step_about_the_errors_is_never_excused_as_a_condition():
    step = r"$$\hat\beta_1 - \beta_1 = 2 \sum (x_i - \bar x) \epsilon_i / S_{xx}$$"
    assert outcomes(CRITERION + step) == "definition refuted"
