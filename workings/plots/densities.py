"""A test's null distribution, with its critical value and the statistic."""

from __future__ import annotations

from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from derivations.errors import WorkingsError
from numeric import distributions
from numeric.reals import rational, to_float
from workings.fitting import Comparison
from workings.fitting.digits import percent, shown
from workings.plots import canvas
from workings.plots.canvas import ACCENT, FONT, INK, LINE, SHADE

FARTHEST = 5  # critical values; a statistic beyond that would squash the curve, and gets an arrow


def f_density(test: Comparison) -> Figure:
    """The F distribution of a model comparison."""
    return _density(test, "f", f"F({test.df1}, {test.df2})")


def t_density(test: Comparison) -> Figure:
    """The t distribution of a test of one coefficient."""
    if test.df1 != 1:
        raise WorkingsError("A test of both coefficients has no t. Plot its F density.")
    return _density(test, "t", f"t({test.df2})")


@lru_cache(maxsize=4096)
def _height(kind: str, at: float, df1: int, df2: int) -> float:
    point = rational(Fraction(at))
    if kind == "f":
        return to_float(distributions.f_density(point, df1, df2))
    return to_float(distributions.f_density(point**2, 1, df2) * point)


def _density(test: Comparison, kind: str, name: str) -> Figure:
    if test.value(kind) is None:
        raise WorkingsError(" ".join(["There is no statistic to plot.", *test.fit.notes]))
    statistic, critical = getattr(test, kind), getattr(test, f"{kind}_critical")
    two_sided, symbol = kind == "t", name[0]
    usual = max(1.8 * critical, 4)
    visible = abs(statistic) < max(usual, (FARTHEST / 2 if two_sided else FARTHEST) * critical)
    reach = max(usual, 1.1 * abs(statistic)) if visible else usual
    # The grid is finest near 0, where the curve bends most, and has a point at the critical value.
    grid = np.union1d(reach * np.linspace(0.002, 1, 120) ** 2, [critical])
    curve = np.array([_height(kind, each, test.df1, test.df2) for each in grid.tolist()])
    if two_sided:
        grid, curve = np.append(-grid[::-1], grid), np.append(curve[::-1], curve)

    figure, (axes,) = canvas.panels()
    top = min(1.1 * curve.max(), 1.05)
    axes.plot(grid, curve, color=LINE, linewidth=1.8, label=f"{name} density")
    region = f"rejection region, {percent(1 - test.values['level'])}"
    hatch: dict[str, Any] = {"facecolor": SHADE, "edgecolor": LINE, "hatch": "////", "linewidth": 0}
    axes.fill_between(grid, curve, where=abs(grid) >= critical, label=region, **hatch)
    limits = [-critical, critical] if two_sided else [critical]
    value = "±" * two_sided + shown(test.value(f"{kind}_critical"), 4)
    axes.vlines(limits, 0, top, INK, "dashed", linewidth=1, label=f"critical value {value}")
    found = f"{symbol} = {shown(test.value(kind), 4)}, p = {shown(test.value('p'), 3)}"
    if visible:
        axes.vlines(statistic, 0, top, ACCENT, linewidth=2.2, label=found)
    else:
        arrow: dict[str, Any] = {
            "marker": ">" if statistic > 0 else "<",
            "color": ACCENT,
            "clip_on": False,
        }
        axes.plot(
            np.copysign(reach, statistic),
            0,
            label=f"{found}, off the scale",
            linestyle="",
            markersize=FONT,
            **arrow,
        )
    axes.set(xlim=(-reach if two_sided else 0, reach), ylim=(0, top))
    canvas.label(axes, symbol, "density")
    canvas.legend(axes)
    return figure
