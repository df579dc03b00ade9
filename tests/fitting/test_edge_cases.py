"""Kinds of data on which other tools have given wrong answers."""

import json
import math
from decimal import Decimal

import pytest
import sympy
from sympy import Rational as R

import workings
from workings import WorkingsError


def undefined(fit, names):
    return all(
        math.isnan(getattr(fit, name)) and getattr(fit.exact, name) is sympy.nan
        for name in names.split()
    )


def test_constant_x():
    with pytest.raises(WorkingsError, match="x does not vary, so there is no slope"):
        workings.fit([0.1, 0.1, 0.1], [1, 2, 4])
    assert workings.fit([2, 2], [1, 3], intercept=False).slope == 1
    with pytest.raises(WorkingsError, match="always 0"):
        workings.fit([0, 0], [1, 3], intercept=False)


def test_constant_y():
    fit = workings.fit([1, 2, 4], [0.1, 0.1, 0.1])
    assert (fit.slope, fit.intercept, fit.ss_residual) == (0, 0.1, 0)
    assert undefined(fit, "r r_squared slope_t slope_p")
    assert any("y does not vary" in note for note in fit.notes)


def test_two_points():
    fit = workings.fit([1, 3], [2, 8])
    assert (fit.slope, fit.intercept, fit.r) == (3, -1, 1)
    assert undefined(fit, "slope_se intercept_se slope_t slope_p f")
    assert all(map(math.isnan, [*fit.interval(), *fit.predict(2).prediction_interval]))
    assert fit.test().rejected is None
    assert "no degrees of freedom" in fit.notes[0]


def test_perfect_fit():
    fit = workings.fit([1, 2, 3], [0.1, 0.2, 0.3])
    assert (fit.exact.slope, fit.exact.ss_residual, fit.exact.r_squared) == (R(1, 10), 0, 1)
    assert undefined(fit, "slope_t durbin_watson")
    assert fit.interval() == (0.1, 0.1)
    assert "exactly on the line" in fit.notes[0]


def test_incomplete_rows():
    fit = workings.fit([1, 2, math.nan, 4, 5], [2, math.nan, 5, 4, 7])
    exact = fit.exact
    assert (exact.slope, exact.intercept, exact.ss_residual) == (R(29, 26), R(8, 13), R(49, 26))
    for output in str(fit), fit.to_json(), fit._repr_markdown_(), str(fit.test()):
        assert "rows 2, 3" in output


def test_through_the_origin():
    fit = workings.fit([1, 2, 3], [11, 10, 12], intercept=False)
    exact = fit.exact
    assert (exact.slope, exact.ss_residual, exact.r_squared) == (
        R(67, 14),
        R(621, 14),
        R(4489, 5110),
    )
    assert "R² (uncentred)" in str(fit)
    assert undefined(fit, "intercept_se intercept_t intercept_p")
    with pytest.raises(WorkingsError, match="through the origin"):
        fit.interval("intercept")


def test_timestamps():
    fit = workings.fit([1700000000 + k for k in range(4)], [1, 3, 2, 5])
    assert (fit.exact.slope, fit.intercept) == (R(11, 10), -1869999998.9)
    assert round(fit.slope_p, 10) == 0.1684781594
    assert fit.residuals.tolist() == [-0.1, 0.8, -1.3, 0.6]


def test_a_tiny_p_is_never_printed_as_zero():
    fit = workings.fit(range(200), [10 * x + x % 2 for x in range(200)])
    assert fit.exact.slope == R(133331, 13333)
    assert str(fit.exact.slope_p.n(10)) == "2.406008864e-608"
    assert "2.40601e-608" in str(fit)
    assert "2.406008864e-608" in str(fit.summary(digits=10))
    assert f"{json.loads(fit.to_json(), parse_float=Decimal)['slope_p']:.9e}" == "2.406008864e-608"


def test_standard_errors():
    fit = workings.fit([1, 2, 3, 4], [1, 3, 2, 5])
    found = [f"{value:.15g}" for value in (fit.slope_se, fit.intercept_se, fit.residual_sd)]
    assert found == ["0.519615242270663", "1.42302494707577", "1.16189500386223"]


def test_sums_beyond_the_doubles():
    fit = workings.fit([1e300, 2e300, 3e300, 4e300], [1e-300, 3e-300, 2e-300, 5e-300])
    assert fit.exact.slope == R(11, 10**601)
    assert round(fit.slope_p, 10) == 0.1684781594
    assert "1.1e-600" in str(fit)


def test_the_exact_root_of_a_very_long_fraction():
    fit = workings.fit([Decimal("1e-9999"), 1, 2, 3], [-1, -3, -2, -5])
    assert float(fit.exact.r) == pytest.approx(fit.r) == float(fit.evaluate("r"))


def test_the_only_case_off_a_line_is_an_outlier():
    fit = workings.fit([1, 2, 3, 4, 5], [1, 2, 9, 4, 5])
    assert fit.outliers == [2]
    assert "case 3, the only one off a straight line" in str(fit)


@pytest.mark.parametrize(
    ("x", "y", "intercept"),
    [
        ([2], [3], False),
        ([1, 2], [0, 0], False),
        ([1, 1, 2], [1, 2, 3], True),
        ([1, 2], [5, 5], True),
    ],
)
def test_degenerate_fits_print_without_nan(x, y, intercept):
    fit = workings.fit(x, y, intercept=intercept)
    summary = fit.summary(at=[0])
    assert "nan" not in (str(summary) + summary.to_json() + str(fit.test())).lower()
    assert json.loads(summary.to_json())["slope"] == fit.slope
