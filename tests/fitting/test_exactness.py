"""Fits against plain fractions, the term-by-term evaluator, lstsq and statsmodels."""

import math
from fractions import Fraction as F
from itertools import pairwise

import numpy as np
import pytest
import statsmodels.api as sm
import sympy
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from statsmodels.stats.stattools import durbin_watson

import workings
from derivations.symbolic import to_sympy
from derivations.tree import Sym
from workings.fitting import Fit

whole = st.integers(-9, 9)
kinds = [
    whole.map(F),
    whole.map(lambda k: F(1_700_000_000 + k)),
    st.integers(-9999, 9999).map(lambda k: F(k, 100)),
    st.fractions(-5, 5, max_denominator=9),
]
any_scale = st.builds(lambda k, power: k * F(10) ** power, whole, st.integers(-300, 300))


@st.composite
def data_sets(draw, kinds=kinds):
    n = draw(st.integers(3, 9))
    x, y = (draw(st.lists(draw(st.sampled_from(kinds)), min_size=n, max_size=n)) for _ in "xy")
    assume(len(set(x)) > 1)
    return x, y


def by_hand(x, y, intercept):
    n, df = len(x), len(x) - 1 - intercept
    u, v = ([each - intercept * sum(column) / n for each in column] for column in (x, y))
    sxx = sum(a * a for a in u)
    slope = sum(a * b for a, b in zip(u, v, strict=True)) / sxx
    e = [b - slope * a for a, b in zip(u, v, strict=True)]
    sse = sum(each**2 for each in e)
    values = {
        "slope": slope,
        "intercept": intercept * (sum(y) - slope * sum(x)) / n,
        "ss_total": sum(b * b for b in v),
        "ss_regression": slope**2 * sxx,
        "ss_residual": sse,
        "mse": sse / df,
    }
    if sse:
        values["f"] = slope**2 * sxx * df / sse
        values["durbin_watson"] = sum((a - b) ** 2 for a, b in pairwise(e)) / sse
        values["autocorrelation"] = sum(a * b for a, b in pairwise(e)) / sse
    return values, e, [F(intercept, n) + a * a / sxx for a in u]


@given(data_sets([*kinds, any_scale]), st.booleans())
def test_equal_to_plain_fractions_and_rounded_once(data, intercept):
    fit = workings.fit(*data, intercept=intercept)
    values, residuals, leverage = by_hand(*data, intercept)
    for name, value in values.items():
        assert getattr(fit.exact, name) == value
        assert abs(value) > 1e308 or getattr(fit, name) == float(value)
    assert fit.residuals.tolist() == list(map(float, residuals))
    assert fit.leverage.tolist() == list(map(float, leverage))


@given(data_sets([*kinds, any_scale]), st.booleans(), st.integers(0, 4))
def test_unusual_cases_follow_the_stated_rules_exactly(data, intercept, copies):
    x, y = (column + column[1:] * copies for column in data)
    fit = workings.fit(x, y, intercept=intercept)
    _, _, leverage = by_hand(x, y, intercept)
    limit = F(3 * (1 + intercept), len(x))
    assert set(fit.high_leverage) == {at for at, h in enumerate(leverage) if h > limit}
    assume(fit.df_residual > 1)
    # A case is an outlier if the line fitted without it misses it by 3 standard errors.
    if leverage[0] < 1:
        others, _, _ = by_hand(x[1:], y[1:], intercept)
        miss = y[0] - others["intercept"] - others["slope"] * x[0]
        assert (0 in fit.outliers) == (miss**2 * (1 - leverage[0]) > 9 * others["mse"])


@settings(max_examples=25)
@given(data_sets(kinds[:3]), st.booleans())
def test_every_quantity_agrees_with_its_definition_term_by_term(data, intercept):
    fit = workings.fit(*data, intercept=intercept)
    for name in Fit.quantities():
        key = getattr(Fit, name).source
        if isinstance(key, str) and fit.context.unfold(Sym(key)) is not None:
            expected, found = fit.evaluate(to_sympy(Sym(key))), getattr(fit.exact, name)
            assert found is expected or (found**2, sympy.sign(found)) == (
                expected**2,
                sympy.sign(expected),
            ), name


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("rows", [5, 300, 20_000])
def test_against_statsmodels_and_lstsq(rows, intercept):
    rng = np.random.default_rng(rows)
    x = rng.standard_t(4, rows) + 1
    y = 0.02 + x / rows**0.5 + rng.standard_t(4, rows)
    design = sm.add_constant(x) if intercept else x[:, None]
    fit, peer = workings.fit(x, y, intercept=intercept), sm.OLS(y, design).fit()
    names = ["intercept", "slope"][not intercept :]
    point = peer.get_prediction([[1, 2.5]] if intercept else [[2.5]]).summary_frame(alpha=0.1)
    ours, influence = fit.predict(2.5, level=0.9), peer.get_influence()
    h, internal = influence.hat_matrix_diag, influence.resid_studentized_internal
    external = internal * np.sqrt((peer.df_resid - 1) / (peer.df_resid - internal**2))
    pairs = [
        ([getattr(fit, name) for name in names], np.linalg.lstsq(design, y)[0]),
        ([getattr(fit, f"{name}_se") for name in names], peer.bse),
        ([getattr(fit, f"{name}_t") for name in names], peer.tvalues),
        ([getattr(fit, f"{name}_p") for name in names], peer.pvalues),
        ([fit.interval(name, 0.99) for name in names], peer.conf_int(0.01)),
        ([fit.r_squared, fit.adjusted_r_squared], [peer.rsquared, peer.rsquared_adj]),
        ([fit.f, fit.f_p, fit.ms_total], [peer.fvalue, peer.f_pvalue, peer.mse_total]),
        ([fit.r, fit.durbin_watson], [np.corrcoef(x, y)[0, 1], durbin_watson(peer.resid)]),
        (fit.fitted, peer.fittedvalues),
        (fit.studentized_residuals, external),
        (
            [ours, ours.mean_response_se, *ours.mean_interval, *ours.prediction_interval],
            point.iloc[0],
        ),
    ]
    for found, expected in pairs:
        np.testing.assert_allclose(found, expected, rtol=1e-7)
    assert fit.outliers == [at for at in np.argsort(-abs(external)) if abs(external[at]) > 3]
    assert fit.high_leverage == [at for at in np.argsort(-h) if h[at] > 3 * h.mean()]


@pytest.mark.parametrize("fixed", [{"slope": 1}, {"intercept": -0.5}, {"slope": 1, "intercept": 2}])
def test_restricted_models_against_statsmodels(fixed):
    x, y = np.array([1, 2, 3, 4, 7, 9.0]), np.array([1, 3, 2, 5, 4, 8.0])
    test = workings.fit(x, y).test(**fixed)
    rows = [[name == "intercept", name == "slope"] for name in fixed]
    peer = sm.OLS(y, sm.add_constant(x)).fit().f_test((np.array(rows, float), [*fixed.values()]))
    assert (test.f, test.p, test.df1) == pytest.approx((peer.fvalue, peer.pvalue, peer.df_num))
    errors = y - test.restricted_intercept - test.restricted_slope * x
    assert test.ss_restricted == pytest.approx(errors @ errors)
    assert test.rejected == (test.f > test.f_critical)
    assert test.exact.t**2 == test.exact.f if len(fixed) == 1 else math.isnan(test.t)


@pytest.mark.parametrize("scale", [1, 2.0**700])
def test_outliers_of_a_fit_that_is_perfect_but_for_rounding(scale):
    x = np.random.default_rng(0).normal(size=600) * scale
    fit = workings.fit(x, 2.1 * x + scale)
    assert fit.outliers
    assert set(fit.outliers) == set(np.flatnonzero(abs(fit.studentized_residuals) > 3))
