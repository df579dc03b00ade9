"""Open readings, conditions, and one finding for one bad line."""

import pytest

from workings import check

CRITERION = r"Q(b_0, b_1) = \sum (y_i - b_0 - b_1 x_i)^2"


def outcomes(report):
    return [(step.verdict, step.role) for step in report.steps]


@pytest.mark.parametrize(
    ("claim", "notation", "verdict", "note"),
    [
        (r"SSR = \sum e_i^2", None, "undecided", "holds with SSR as Σeᵢ²"),
        (r"SSR = \sum e_i^2", "wooldridge", "proved", ""),
        (r"SSR = \sum e_i^2", "kutner", "refuted", ""),
        (r"SSR = SST - SSE", None, "proved", "read with SSR as"),
        (r"SSR + 1 = 1 + SSR", None, "proved", ""),
        (r"SSR = S_{xx}", None, "refuted", ""),
        (r"s_x^2 = S_{xx}/n", None, "undecided", "divided by n,"),
        (r"R^2 = SSE/SST", None, "refuted", "not the standard reading"),
        (r"\sum x_i - \bar x = 0", None, "refuted", "a sum reaching past"),
        (r"\sum y_i - \hat y_i = 0", None, "proved", "as far as its index"),
        (r"1/2n = n/2", None, "undecided", "a slash"),
        (r"E[\bar y]^2 = E[\bar y^2]", None, "undecided", "the power inside"),
        (r"\mathrm{wage} = \bar y", None, "undecided", "wage is not defined"),
    ],
)
def test_open_readings(claim, notation, verdict, note):
    (step,) = check(claim, notation=notation).steps
    assert step.verdict == verdict
    assert note in step.note if note else not step.note


def test_one_bad_line_is_one_finding():
    report = check(
        r"""\begin{aligned} S_{xx} &= \sum (x_i - \bar x)^2 \\
        &= \sum x_i^2 + n\bar x^2 \\
        &= \sum x_i^2 - \frac1n (\sum x_i)^2 \end{aligned}"""
    )
    assert outcomes(report) == [("proved", "claim"), ("refuted", "claim"), ("noted", "consequence")]
    assert [step.line for step in report.steps] == [1, 2, 3]
    assert report.steps[1].suggestion == r"\sum (x_i - \bar x)^2 = \sum x_i^2 - n\bar x^2"


def test_a_slip_that_is_carried_along_is_one_finding():
    report = check(r"(a - b)^2 = a^2 + 2ab + b^2 = (a + b)^2 = (b - a)^2")
    assert [step.verdict for step in report.steps] == ["refuted", "proved", "noted"]


def test_comments_and_spacing_do_not_reach_the_next_sign():
    report = check("a + a % twice\n = 2a \\ = a + a\\ ")
    assert [(step.latex, step.verdict) for step in report.steps] == [
        ("a + a = 2a", "proved"),
        ("2a = a + a", "proved"),
    ]


def test_two_slips_are_two_findings():
    assert check("(a + b)^2 = a^2 + b^2 = 2ab").summary["refuted"] == 2


def test_a_derivative_has_its_variables_in_every_step():
    # With b₀ and b₁ at their least-squares values both of the last two sides would be zero.
    chain = r"\frac{\partial Q}{\partial b_0} = -2\sum (y_i - b_0 - b_1 x_i) = \sum e_i"
    assert [step.verdict for step in check(chain, CRITERION).steps] == ["proved", "refuted"]


@pytest.mark.parametrize(("a", "b"), [("b_0", "b_1"), (r"\beta_0", r"\beta_1"), ("m", "c")])
def test_a_derivative_set_to_zero_holds_at_the_solution(a, b):
    report = check(
        rf"\frac{{\partial Q}}{{\partial {b}}} = -2\sum x_i (y_i - {a} - {b} x_i) = 0",
        rf"Q({a}, {b}) = \sum (y_i - {a} - {b} x_i)^2",
    )
    assert outcomes(report) == [("proved", "claim"), ("proved", "condition")]


def test_the_condition_of_another_criterion_is_neither_proved_nor_refuted():
    report = check(r"\frac{d}{d\beta_1} \sum (y_i - \beta_1)^2 = -2\sum (y_i - \beta_1) = 0")
    assert outcomes(report) == [("proved", "claim"), ("undecided", "condition")]


def test_a_value_that_is_worked_out_is_no_identity():
    report = check(r"b_1 = \frac{8.5}{3.7} = 2.3")
    assert outcomes(report) == [("noted", "value"), ("consistent", "claim")]


@pytest.mark.parametrize("claim", ["", "x", r"\frac{a}{ = 1", "a = = b"])
def test_nonsense_is_a_verdict(claim):
    assert check(claim).verdict == "unreadable"


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        (r"\frac{2}{3} \approx 0.67", "consistent"),
        (r"\frac{2}{3} ≈ 0.61", "refuted"),
        (r"1234 \approx 1200", "undecided"),
        (r"\frac{SSE}{n} \simeq MSE", "undecided"),
        (r"\sum e_i \approx 0", "proved"),
    ],
)
def test_an_approximation_is_refuted_only_by_its_own_decimals(claim, verdict):
    (step,) = check(claim).steps
    assert (step.verdict, step.latex) == (verdict, claim)
