"""What the plots draw, read back from their artists."""

import io
from itertools import combinations

import numpy as np
import pytest
from scipy import stats
from statsmodels.nonparametric.smoothers_lowess import lowess as peer_lowess

import workings
from numeric.lowess import lowess
from workings import WorkingsError, plots

X, Y = [1, 2, 3, 4, 6], [1, 3, 2, 5, 7]
OF_A_FIT = [
    plots.scatter,
    plots.models,
    plots.bands,
    plots.residuals,
    plots.deviation,
    plots.coefficients,
    plots.normal_errors,
]


@pytest.fixture
def fit():
    return workings.fit(X, Y)


def drawn(figure, start):
    (artist,) = (a for a in figure.axes[0].get_children() if str(a.get_label()).startswith(start))
    return artist


def test_scatter_joins_each_point_to_the_line(fit):
    figure = fit.plot(lowess=True)
    sticks = drawn(figure, "residuals").get_ydata().reshape(-1, 3)
    np.testing.assert_allclose(sticks[:, 1] - sticks[:, 0], fit.residuals)
    np.testing.assert_allclose(drawn(figure, "ŷ").get_ydata(), fit.fitted[[0, -1]])
    assert figure._repr_png_().startswith(b"\x89PNG")


def test_models_shows_the_restricted_line(fit):
    test = fit.test(slope=0)
    general, restricted = plots.models(fit, test).axes
    assert restricted.lines[-1].get_ydata().tolist() == [3.6, 3.6]
    assert restricted.get_title() == "Restricted: slope = 0\nsquared errors: 23.2"
    assert general.lines[-1].get_ydata()[0] == fit.fitted[0]


def test_bands_are_the_intervals(fit):
    x, low = drawn(plots.bands(fit, 0.9), "new case, 90%").get_data()
    assert low[-1] == fit.predict(x[-1], 0.9).prediction_interval.low


def test_deviation_splits_into_its_two_parts(fit):
    figure = plots.deviation(fit, 4)
    total, explained, left = (
        np.diff(drawn(figure, name).get_ydata())[0] for name in ("total", "explained", "residual")
    )
    assert (total, explained + left, left) == pytest.approx((3.4, 3.4, fit.residuals[4]))


def test_coefficients_rise_over_run_is_the_slope(fit):
    x, y = drawn(plots.coefficients(fit), "slope").get_data()
    assert (y[-1] - y[0]) / (x[-1] - x[0]) == pytest.approx(fit.slope)


@pytest.mark.parametrize(
    ("plot", "fixed", "peer"),
    [
        (plots.t_density, {"slope": 1}, stats.t(3)),
        (plots.f_density, {"slope": 1}, stats.f(1, 3)),
        (plots.f_density, {"slope": 900, "intercept": 0}, stats.f(2, 3)),
    ],
)
def test_densities(fit, plot, fixed, peer):
    test = fit.test(**fixed)
    figure = plot(test)
    x, y = figure.axes[0].lines[0].get_data()
    np.testing.assert_allclose(y, peer.pdf(x))
    critical = drawn(figure, "critical").get_segments()[-1][0, 0]
    assert peer.sf(critical) == pytest.approx(0.025 if plot is plots.t_density else 0.05)
    assert ("off the scale" in figure.legends[0].get_texts()[-1].get_text()) == (test.f > 1000)


def test_the_gallery_has_the_correlations_that_it_names():
    values = [-1, -0.4, 0, 0.25, 0.9]
    found = [
        np.corrcoef(*axes.lines[0].get_data())[0, 1] for axes in plots.correlations(values).axes[:5]
    ]
    assert found == pytest.approx(values)


def test_lowess_against_statsmodels():
    rng = np.random.default_rng(0)
    x = np.sort(rng.uniform(0, 9, 60))
    y = np.sin(x) + rng.standard_t(2, 60) / 4
    np.testing.assert_allclose(lowess(x, y)[1], peer_lowess(y, x)[:, 1], atol=1e-9)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("plot", OF_A_FIT)
@pytest.mark.parametrize("intercept", [True, False])
def test_awkward_data_and_names_stay_on_the_page_as_typed(plot, intercept):
    name = r"$x_1% \input{a} $ <b>"
    x, y = [1_700_000_000 + k for k in X], [-123456.7 * k for k in Y]
    fit = workings.fit(x, y, intercept=intercept, x_name=name, y_name="a long name " * 9)
    figure = plot(fit)
    figure.savefig(io.BytesIO(), format="png")
    assert plot is plots.residuals or figure.axes[0].get_xlabel() == name
    content, (width, height) = figure.get_tightbbox(), figure.get_size_inches()
    assert 0 <= content.x0 < content.x1 <= width
    assert 0 <= content.y0 < content.y1 <= height


@pytest.mark.parametrize("plot", [lambda fit: fit.plot(lowess=True), plots.bands, plots.deviation])
def test_lines_differ_in_more_than_colour(fit, plot):
    handles, _ = plot(fit).axes[0].get_legend_handles_labels()
    lines = [each for each in handles if hasattr(each, "get_ydata")]
    for a, b in combinations(lines, 2):
        assert (a.get_linestyle(), a.get_linewidth()) != (b.get_linestyle(), b.get_linewidth())


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: plots.bands(workings.fit([1, 2], [1, 3])), "too few cases"),
        (lambda: plots.f_density(workings.fit(X, X).test()), "exactly on the line"),
        (lambda: plots.normal_errors(workings.fit(X, X)), "no spread"),
        (lambda: plots.t_density(workings.fit(X, Y).test(slope=0, intercept=0)), "has no t"),
        (lambda: plots.deviation(workings.fit(X, Y), 5), "from 0 to 4"),
        (lambda: workings.fit([10**400, 1, 2], [1, 2, 3]).plot(), "too large or small"),
        (lambda: plots.correlations([2]), "between −1 and 1"),
    ],
)
def test_errors(draw, message):
    with pytest.raises(WorkingsError, match=message):
        draw()


@pytest.mark.parametrize("plot", OF_A_FIT)
def test_a_scale_such_as_1e12_covers_no_words(plot):
    names = {"x_name": "Average annual household income " * 3, "y_name": "share_" * 15}
    figure = plot(workings.fit([k * 10**6 for k in X], [k * 10**12 for k in Y], **names))
    figure.savefig(io.BytesIO(), format="png")
    axes = figure.axes[0]
    for scale in axes.xaxis.offsetText, axes.yaxis.offsetText:
        assert scale.get_text()
        for words in axes.xaxis.label, *figure.legends:
            assert not scale.get_window_extent().overlaps(words.get_window_extent())
    assert plot is plots.residuals or "share" in axes.get_ylabel().splitlines()[1]


@pytest.mark.filterwarnings("error")  # matplotlib warns of each letter that it cannot draw
def test_a_letter_that_the_usual_font_lacks_is_found_in_another():
    # This one is in the STIX fonts, which come with matplotlib.
    workings.fit(X, Y, x_name="\u1d81 length").plot().savefig(io.BytesIO(), format="png")
