"""Fits from summary statistics."""

import pytest
import sympy

import workings
from workings import WorkingsError

X, Y = [1, 2, 3, 4], [1, 3, 2, 5]
MEANS = {"n": 4, "mean_x": 2.5, "mean_y": 2.75}
RAW = {"n": 4, "sum_x": 10, "sum_y": 11, "sum_xx": 30, "sum_xy": 33, "sum_yy": 39}


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize(
    "statistics",
    [
        RAW,
        MEANS | {"s_xx": 5, "s_yy": 8.75, "s_xy": 5.5},
        MEANS | {"var_x": 1.25, "var_y": 2.1875, "cov_xy": 1.375, "ddof": 0},
        MEANS | {"var_x": "5/3", "var_y": "35/12", "cov_xy": "11/6"},
        MEANS | {"sum_xx": 30, "var_y": "35/12", "s_xy": 5.5},
    ],
)
def test_the_same_fit_as_from_the_data(statistics, intercept):
    fit = workings.fit_summary(**statistics, intercept=intercept)
    full = workings.fit(X, Y, intercept=intercept)
    for name in set(fit.quantities()) - {"durbin_watson", "autocorrelation"}:
        assert getattr(fit.exact, name) == getattr(full.exact, name), name
    assert fit.predict(7).prediction_interval == full.predict(7).prediction_interval
    assert fit.test(slope=2).f == full.test(slope=2).f
    assert fit.exact.durbin_watson is sympy.nan


def test_the_largest_n():
    fit = workings.fit_summary(n=10**12, mean_x=0, mean_y=0, sd_x=1, sd_y=1, r=0.5)
    assert "e-62469368" in str(fit)  # p is about (1 − r²)^(n/2)


def test_standard_deviations_and_r():
    fit = workings.fit_summary(n=10, mean_x=1, mean_y=2, sd_x=2, sd_y=3, r=-0.5)
    assert (fit.slope, fit.intercept, fit.r, fit.sd_y) == (-0.75, 2.75, -0.5, 3)


@pytest.mark.parametrize("r", [0.6, 1])
def test_variances_and_r_keep_r_exact(r):
    fit = workings.fit_summary(**MEANS, var_x=1, var_y=2, r=r)
    assert fit.exact.r == sympy.Rational(str(r))
    assert fit.slope == float(sympy.sqrt(2).n(50) * fit.exact.r)
    assert "irrational" in fit.notes[0]


@pytest.mark.parametrize(
    ("statistics", "message"),
    [
        (RAW | {"sum_xx": 24}, "variance of x would be negative"),
        (RAW | {"sum_xy": 35}, "correlation would be beyond"),
        (RAW | {"sum_xx": 25, "sum_xy": 27.5}, "x does not vary"),
        (RAW | {"n": 10**30}, "whole number from 2 to"),
        (RAW | {"n": 4.5}, "whole number"),
        (RAW | {"mean_x": 2.5}, "not mean_x and sum_x"),
        (RAW | {"sum_z": 1}, "no statistic called sum_z"),
        (RAW | {"sum_x": "ten"}, "sum_x must be a number"),
        (RAW | {"sum_x": float("inf")}, "sum_x must be one finite number"),
        (RAW | {"ddof": 2}, "ddof"),
        (MEANS, "Give one of var_x, sd_x"),
        (MEANS | {"sd_x": -1, "sd_y": 1, "r": 0}, "negative standard deviation"),
        (MEANS | {"sd_x": 1, "sd_y": 1, "r": 1.01}, "beyond"),
        (MEANS | {"sd_x": 1, "sd_y": 0, "r": 0}, "has no correlation"),
        (MEANS | {"n": 2, "sd_x": 1, "sd_y": 1, "r": 0.5}, "two points"),
    ],
)
def test_impossible_or_incomplete_statistics(statistics, message):
    with pytest.raises(WorkingsError, match=message):
        workings.fit_summary(**statistics)


def test_what_needs_the_rows_says_so():
    fit = workings.fit_summary(**RAW)
    for ask in lambda: fit.residuals, fit.plot, lambda: fit.evaluate(r"\sum |e_i|"):
        with pytest.raises(WorkingsError, match="from summary statistics"):
            ask()
