"""Pictures that explain an idea: the split deviation, the coefficients, the errors, and r."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from flint import fmpq
from matplotlib.figure import Figure

from derivations import model
from derivations.errors import WorkingsError
from derivations.tree import ZERO, Expr
from numeric.reals import to_float
from workings.fitting import Fit
from workings.fitting.digits import shown
from workings.plots import canvas
from workings.plots.canvas import ACCENT, FAINT, FONT, INK, LINE, SHADE


def deviation(fit: Fit, row: int | None = None) -> Figure:
    """One case's deviation from the mean, as what the line explains plus the residual.

    `row` counts from 0. By default it is the case in which both parts show best.
    """
    figure, axes, x, y, ends = canvas.backdrop(fit, FAINT)
    centre, base = (model.mean_y, "ȳ") if fit.has_intercept else (ZERO, "0")
    level, fitted = to_float(fit.value(centre)), np.interp(x, ends, canvas.heights(fit, ends))
    if row is None:
        row = _clearest_row(fitted - level, y - fitted)
    elif row not in range(len(x)):
        raise WorkingsError(f"Give a row from 0 to {len(x) - 1}, not {row}.")
    axes.plot(ends, [level, level], "--", color=FAINT, linewidth=1, label=f"y = {base}")
    step = np.ptp(ends) / 45  # between the three strokes

    def stroke(name: str, formula: Expr, shift: float, span: list[float], **style: Any) -> None:
        (size,) = fit.row_values(formula, [row])
        label = f"{name} = {shown(size, 4)}"
        axes.plot([x[row] + shift] * 2, span, label=label, solid_capstyle="butt", **style)

    on_line, observed = fitted[row], y[row]
    stroke(f"total, y − {base}", model.y - centre, -step, [level, observed], color=INK, lw=1.2)
    stroke(f"explained, ŷ − {base}", model.fitted - centre, 0, [level, on_line], color=LINE, lw=4)
    stroke(
        "residual, y − ŷ", model.residual, step, [on_line, observed], color=ACCENT, lw=2.2, ls=":"
    )
    for height in observed, on_line:
        axes.plot([x[row] - step, x[row] + step], [height] * 2, color=FAINT, linewidth=0.6)
    axes.plot(x[row], observed, "o", color=INK, markersize=6, zorder=4)
    canvas.legend(axes)
    return figure


def _clearest_row(explained: np.ndarray, residuals: np.ndarray) -> int:
    """Where the two parts point the same way, and the smaller of them is largest."""
    agreement = np.sign(explained) * np.sign(residuals)
    return int((agreement * np.minimum(abs(explained), abs(residuals))).argmax())


def _round_number(most: float) -> fmpq:
    """The largest of 1, 2 and 5 times a power of ten that is not over `most`."""
    power = math.floor(math.log10(most))
    leading = next((digit for digit in (5, 2) if digit * 10.0**power <= most), 1)
    return leading * fmpq(10) ** power


def coefficients(fit: Fit) -> Figure:
    """The intercept as the line's height at x = 0, and the slope as rise over run."""
    figure, axes, _, _, ends = canvas.backdrop(fit, FAINT, to_zero=True)
    run = _round_number(np.ptp(ends) / 3)
    start = ends[0] + 0.4 * np.ptp(ends)
    end = start + to_float(run)
    before, after = canvas.heights(fit, [start, end])
    slope = fit.values["slope"]
    rise = f"slope = rise / run = {shown(slope * run, 4)} / {shown(run)} = {shown(slope, 4)}"
    axes.axvline(0, color=FAINT, linewidth=0.6)
    meaning = f"intercept = {shown(fit.value('intercept'), 4)}, the height at x = 0"
    axes.plot(0, fit.intercept, "s", color=ACCENT, markersize=7, zorder=4, label=meaning)
    axes.plot([start, end, end], [before, before, after], "--", color=ACCENT, label=rise)
    words: dict[str, Any] = {"textcoords": "offset points", "fontsize": FONT, "va": "center"}
    away = -8 if after > before else 8
    axes.annotate("run", ((start + end) / 2, before), (0, away), ha="center", **words)
    axes.annotate("rise", (end, (before + after) / 2), (4, 0), **words)
    canvas.legend(axes, 1)
    return figure


def normal_errors(fit: Fit) -> Figure:
    """The model: at each x, y is normal about the line, and always with the same spread."""
    if not fit.residual_sd > 0:
        raise WorkingsError(" ".join(["There is no spread about the line to plot.", *fit.notes]))
    figure, axes, _, _, ends = canvas.backdrop(fit, FAINT)
    z = np.linspace(-3, 3, 61)
    bulge = np.exp(-(z**2) / 2) * np.ptp(ends) / 9
    places = ends[0] + np.ptp(ends) * np.array([0.08, 0.33, 0.58, 0.83])
    name = f"normal density of y, s = {shown(fit.value('residual_sd'), 4)}"
    for x, mean in zip(places, canvas.heights(fit, places), strict=True):
        style: dict[str, Any] = {"facecolor": SHADE, "edgecolor": INK, "linewidth": 0.8}
        y = mean + fit.residual_sd * z
        axes.fill_betweenx(y, x, x + bulge, label=name if x == places[0] else "", **style)
        axes.plot([x, x + bulge.max()], [mean, mean], ":", color=INK, linewidth=0.8)
    canvas.legend(axes)
    return figure


def correlations(values: Sequence[float] = (-0.9, -0.5, 0, 0.3, 0.7, 0.95), n: int = 60) -> Figure:
    """A gallery of samples, each of which has just the correlation in its title."""
    if not 1 <= len(values) <= 12 or any(not -1 <= r <= 1 for r in values) or n < 3:
        raise WorkingsError("Give 1 to 12 correlations between −1 and 1, and n of at least 3.")
    draws = np.random.default_rng(1).normal(size=(n, 2))
    # Two centred, uncorrelated columns with unit variance, to be mixed in known proportions.
    x, noise = np.linalg.qr(draws - draws.mean(axis=0))[0].T * math.sqrt(n)
    rows = math.ceil(len(values) / 4)
    figure, grid = canvas.panels(rows * math.ceil(len(values) / rows), rows)
    figure.subplots_adjust(left=0.06, bottom=0.07, top=0.92, wspace=0.15)
    for axes, r in zip(grid, values, strict=False):
        canvas.points(axes, x, r * x + math.sqrt(1 - r**2) * noise)
        axes.set(xticks=[], yticks=[])
        axes.set_title(f"r = {r:g}".replace("-", "−"), fontsize=FONT)
    for axes in grid[len(values) :]:
        axes.set_visible(False)
    figure.supxlabel("x", fontsize=FONT)
    figure.supylabel("y", fontsize=FONT)
    return figure
