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

# In critical values. A statistic beyond that would squash the curve, and gets an arrow instead.
FARTHEST = {"f": 5, "t": 2.5}
HATCHED: dict[str, Any] = {"facecolor": SHADE, "edgecolor": LINE, "hatch": "////", "linewidth": 0}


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
    """`kind` is "t" or "f"."""
    if test.value(kind) is None:
        raise WorkingsError(" ".join(["There is no statistic to plot.", *test.fit.notes]))
    statistic, critical = getattr(test, kind), getattr(test, f"{kind}_critical")
    two_sided, symbol = kind == "t", name[0]
    usual = max(1.8 * critical, 4)
    visible = abs(statistic) < max(usual, FARTHEST[kind] * critical)
    reach = max(usual, 1.1 * abs(statistic)) if visible else usual
    grid, curve = _curve(test, kind, reach, critical)
    top = min(1.1 * curve.max(), 1.05)

    figure, (axes,) = canvas.panels()
    axes.plot(grid, curve, color=LINE, linewidth=1.8, label=f"{name} density")
    region = f"rejection region, {percent(1 - test.values['level'])}"
    axes.fill_between(grid, curve, where=abs(grid) >= critical, label=region, **HATCHED)
    limits, sign = ([-critical, critical], "±") if two_sided else ([critical], "")
    value = shown(test.value(f"{kind}_critical"), 4)
    axes.vlines(limits, 0, top, INK, "dashed", linewidth=1, label=f"critical value {sign}{value}")
    found = f"{symbol} = {shown(test.value(kind), 4)}, p = {shown(test.value('p'), 3)}"
    if visible:
        axes.vlines(statistic, 0, top, ACCENT, linewidth=2.2, label=found)
    else:
        edge, arrow = (reach, ">") if statistic > 0 else (-reach, "<")
        label = f"{found}, off the scale"
        axes.plot(edge, 0, arrow, color=ACCENT, markersize=FONT, clip_on=False, label=label)
    axes.set(xlim=(-reach if two_sided else 0, reach), ylim=(0, top))
    canvas.label(axes, symbol, "density")
    canvas.legend(axes)
    return figure


def _curve(
    test: Comparison, kind: str, reach: float, critical: float
) -> tuple[np.ndarray, np.ndarray]:
    # The grid is finest near 0, where the curve bends most, and has a point at the critical value.
    grid = np.union1d(reach * np.linspace(0.002, 1, 120) ** 2, [critical])
    curve = np.array([_height(kind, each, test.df1, test.df2) for each in grid.tolist()])
    if kind == "t":
        return np.append(-grid[::-1], grid), np.append(curve[::-1], curve)
    return grid, curve
