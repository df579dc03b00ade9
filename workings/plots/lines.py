"""The data with their line: the plots of a worked solution."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from derivations import diagnostics, model
from derivations.errors import WorkingsError
from numeric.lowess import lowess as smooth
from workings.fitting import Comparison, Fit
from workings.fitting.digits import percent, shown
from workings.fitting.inference import exact_level
from workings.fitting.summary import hypothesis
from workings.plots import canvas
from workings.plots.canvas import ACCENT, FONT, LINE, SHADE

BAND_POINTS = 33


def scatter(fit: Fit, residuals: bool = True, lowess: bool = False) -> Figure:
    """The points and the line, with the residuals and a LOWESS curve if asked."""
    figure, axes, x, y, ends = canvas.backdrop(fit)
    if residuals:
        canvas.sticks(axes, x, np.interp(x, ends, canvas.heights(fit, ends)), y, "residuals")
    if lowess:
        axes.plot(*smooth(x, y), "--", color=ACCENT, linewidth=1.5, label="LOWESS")
    canvas.legend(axes, 3)
    return figure


def models(fit: Fit, test: Comparison | None = None) -> Figure:
    """The general model beside the restricted one of `test`, each with its errors."""
    test = test or fit.test()
    x, y = canvas.coordinates(fit)
    figure, both = canvas.panels(2)
    pinned = "intercept" in test.fixed or not fit.has_intercept
    ends = canvas.extent(x, to_zero=pinned)
    restriction = hypothesis(test).replace(" and ", ",\n")
    sides = [
        ("General", model.fitted, "ss_general", "-"),
        (f"Restricted: {restriction}", diagnostics.restricted_fitted, "ss_restricted", "--"),
    ]
    for axes, (name, formula, sse, dashes) in zip(both, sides, strict=True):
        heights = canvas.heights(test, ends, formula)
        canvas.points(axes, x, y)
        canvas.sticks(axes, x, np.interp(x, ends, heights), y)
        axes.plot(ends, heights, dashes, color=LINE, linewidth=1.8)
        # In words, since in some notations SSE is the explained sum.
        axes.set_title(f"{name}\nsquared errors: {shown(test.value(sse), 5)}", fontsize=FONT)
        canvas.label(axes, fit.x_name, fit.y_name if axes is both[0] else "", 22)
    return figure


def bands(fit: Fit, level: Any = 0.95) -> Figure:
    """The interval for the mean response and the wider one for a new case, at each x."""
    figure, axes, _, _, ends = canvas.backdrop(fit, name="fitted line")
    if not fit.df_residual:
        raise WorkingsError("There are too few cases for intervals, so there are no bands to plot.")
    grid = np.linspace(ends[0], ends[1], BAND_POINTS)
    along = fit.predict(list(map(Fraction, grid)), level)
    share = percent(exact_level(level))
    mean = np.array([each.mean_interval for each in along]).T
    axes.fill_between(grid, *mean, color=SHADE, linewidth=0, label=f"mean response, {share}")
    limits = np.array([each.prediction_interval for each in along])
    lower, _ = axes.plot(grid, limits, "--", color=ACCENT, linewidth=1.1)
    lower.set_label(f"new case, {share}")
    canvas.legend(axes, 3)
    return figure


def residuals(fit: Fit) -> Figure:
    """Residuals against fitted values."""
    fit.rows_for("A plot")  # refuses a fit from summary statistics
    across, up = (canvas.drawable(each, fit.y_name) for each in (fit.fitted, fit.residuals))
    figure, (axes,) = canvas.panels()
    axes.axhline(0, color=LINE, linewidth=1.2)
    canvas.points(axes, across, up)
    reach = 1.1 * abs(up).max() or 1
    axes.set_ylim(-reach, reach)
    canvas.label(axes, f"fitted {fit.y_name}", "residual")
    figure.subplots_adjust(top=0.93)
    return figure
