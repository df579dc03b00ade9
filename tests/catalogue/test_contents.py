"""What the entries conclude, against the results as books print them."""

import runpy
from pathlib import Path

import pytest

import workings
from derivations import catalogue
from derivations.scope import Scope

ROOT = Path(__file__).parents[2]

LAST_RESULTS = {
    "slope": r"b_1 = \frac{S_{xy}}{S_{xx}}",
    "intercept": r"b_0 = \bar y - b_1 \bar x",
    "anova": "SST = SSR + SSE",
    "f-equals-t-squared": "F = t^2",
    "root-of-f": r"\sqrt{F} = |t|",
    "r-squared-is-squared-correlation": "R^2 = r^2",
    "correlation-bounds": r"|r| \ge r^2",
    "leverage-bounds": r"h_{ii} \le 1",
    "linear-function-of-an-error": r"\sqrt{Var(a + b \epsilon_i)} = |b| \sigma",
    "why-n-minus-1": r"E[s_y^2] = \sigma^2",
    "variance-of-slope": r"Var(b_1) = \frac{\sigma^2}{S_{xx}}",
    "variance-of-residual": r"Var(e_i) = \sigma^2 (1 - h_{ii})",
    "expected-mse": r"E[MSE] = \sigma^2",
    "variance-of-mse": r"Var(MSE) = \frac{2 \sigma^4}{n - 2}",
    "covariance-of-residuals": r"Cov(e_i, e_j) = -\sigma^2 h_{ij}",
    "gauss-markov-slope": r"Var(\sum c_i y_i) \ge Var(b_1)",
    "t-from-r": r"t = \frac{r \sqrt{n - 2}}{\sqrt{1 - r^2}}",
}


@pytest.mark.parametrize(("name", "latex"), LAST_RESULTS.items())
def test_the_last_result(name, latex):
    assert catalogue.build(name).results[-1].claim == Scope.of().relation(latex)


@pytest.mark.parametrize(
    "name",
    [
        "population-slope",
        "model-comparison",
        "joint-test",
        "interval-for-slope",
        "prediction-interval",
        "maximum-likelihood-line",
        "likelihood-ratio",
    ],
)
def test_distribution_theory_is_listed_as_cited(name):
    assert any(each.startswith("cited, not proved") for each in workings.derive(name).assumptions)


@pytest.mark.parametrize("name", ["gauss-markov-slope", "gauss-markov-intercept", "expected-mse"])
def test_it_needs_uncorrelated_errors_but_not_normal_ones(name):
    assumed = " ".join(workings.derive(name).assumptions)
    assert "uncorrelated" in assumed
    assert "normal" not in assumed


def test_the_variance_of_mse_needs_normal_errors():
    assert "independent and normal" in " ".join(workings.derive("variance-of-mse").assumptions)


def test_unbiasedness_needs_only_errors_of_mean_zero():
    assert workings.derive("slope-unbiased").assumptions == [
        "x is fixed and the errors have mean 0"
    ]


def test_the_manual_page_is_current():
    script = runpy.run_path(ROOT / "docs" / "write_catalogue.py")
    page = script["PAGE"].read_text(encoding="utf-8")
    assert script["updated"](page) == page, "run python docs/write_catalogue.py"
