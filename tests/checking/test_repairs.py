"""A repair is proved, small, and in the author's own LaTeX."""

import json

import pytest

from workings import check

REPAIRS = [
    (r"\hat y_i = b_0 - b_1 x_i", r"\hat y_i = b_0 + b_1 x_i"),
    (r"b_1 = -S_{xy}/S_{xx}", r"b_1 = S_{xy}/S_{xx}"),
    (r"S_{xx} = \sum x_i^2 - n\bar x", r"S_{xx} = \sum x_i^2 - n\bar x^2"),
    (r"S_{xx} = \sum x_i^2 - \bar x^2", r"S_{xx} = \sum x_i^2 - n\bar x^2"),
    (r"b_0 = \overline{Y} - b_1 X", r"b_0 = \overline{Y} - b_1 \overline{X}"),
    (r"\bar y = \beta_0 + \beta_1 \bar x", r"\bar y = \hat{\beta}_0 + \hat{\beta}_1 \bar x"),
    (r"MSE = \dfrac{SSE}{n - 1}", r"MSE = \dfrac{SSE}{n - 2}"),
    (r"MSE = SSE/n", r"MSE = SSE/(n - 2)"),
    (r"\sum_j x_j = n x_j", r"\sum_j x_j = n \bar{x}"),
    (r"\bar y = \frac{y_i}{n}", r"\bar y = \frac{\sum y_i}{n}"),
    (r"n^2 \bar x^2 = \sum x_i^2", r"n^2 \bar x^2 = \left(\sum x_i\right)^2"),
    (r"b_1 = \frac{S_{xx}}{S_{xy}}", r"b_1 = \frac{S_{xy}}{S_{xx}}"),
    (r"b_1 = S_{xy}/S_{yy}", r"b_1 = S_{xy}/S_{xx}"),
    (r"Var(\bar y) = \frac{1}{n}", r"Var(\bar y) = \frac{\sigma^2}{n}"),
    (r"\sqrt{R^2} = r", r"\sqrt{R^2} = |r|"),
    (r"r = S_{xy}/(S_{xx} S_{yy})", r"r = S_{xy}/(\sqrt{S_{xx} S_{yy}})"),
    (r"Var(\hat\beta) = \sigma^2 (X'X)", r"Var(\hat\beta) = \sigma^2 (X'X)^{-1}"),
    (r"MSE = SSE/n - 2", r"MSE = SSE/(n - 2)"),
    (r"N \bar y = \sum (y_i - 1) + 1", r"N \bar y = \sum (y_i - 1) + N"),
    (r"Var(b_1)/\sigma^2 = S_{xx}", r"Var(b_1)/\sigma^2 = \frac{1}{S_{xx}}"),
    (r"\sum x_i^2 = n \overline{x}^2", r"\sum x_i^2 = n \overline{x^2}"),
    (r"h_{ii} = 1 + 1/n + (x_i - \bar x)^2/S_{xx}", r"h_{ii} = 1/n + (x_i - \bar x)^2/S_{xx}"),
    (r"Var(Y_0 - \hat Y_0) = Var(\hat Y_0)", r"Var(Y_0 - \hat Y_0) = \sigma^2 + Var(\hat Y_0)"),
    (r"SSE > 0", r"SSE \ge 0"),
    (r"R^2 \ge 1", r"R^2 \le 1"),
]


@pytest.mark.parametrize(("claim", "repaired"), REPAIRS)
def test_repairs(claim, repaired):
    (step,) = check(claim).steps
    assert (step.verdict, step.suggestion) == ("refuted", repaired)


@pytest.mark.parametrize(
    "claim",
    [
        r"x_i + \bar y = x_i - \bar y",  # would copy one side to the other
        r"a + b = b - a",
        r"\sum (x_i - y_i)^2 = 0",  # would leave x_i - x_i
        r"\mathrm{Cov}(y_i, y_j) = 0",  # would leave a constant's covariance
        r"\sum x_i^3 = S_{yy} + 7",
    ],
)
def test_no_repair_is_better_than_a_pointless_one(claim):
    (step,) = check(claim).steps
    assert (step.verdict, step.suggestion) == ("refuted", None)


def test_a_repair_uses_the_givens():
    (step,) = check(r"\sum (x_i - c)^2 = \sum x_i^2 - nc^2", given=r"\bar x = 0").steps
    assert step.suggestion == r"\sum (x_i - c)^2 = \sum x_i^2 + nc^2"


def test_most_false_reference_claims_get_a_proved_repair(shared):
    claims = map(json.loads, (shared / "claims/claims.jsonl").read_text().splitlines())
    false = [c for c in claims if c["needs"] == "algebra" and c["accept"] == ["refuted"]]
    repairs = [(check(c["claim"], c["given"]).steps[0].suggestion, c["given"]) for c in false]
    verdicts = [check(*repair).verdict for repair in repairs if repair[0]]
    assert set(verdicts) == {"proved"}
    assert len(verdicts) >= 0.9 * len(false)
