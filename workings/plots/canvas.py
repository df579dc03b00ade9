"""What all the plots share: the figure, its axes and labels, the points and the line."""

from __future__ import annotations

import io
import math
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from derivations import model
from derivations.errors import WorkingsError
from derivations.tree import Expr
from numeric.reals import rational, to_float
from workings.fitting import Fit
from workings.fitting.results import Result
from workings.fitting.summary import line_text
from workings.plots.lettering import as_typed

INK, LINE, ACCENT, FAINT, SHADE = "#1a1a1a", "#1f4e8c", "#b5531c", "#8a8a8a", "#c9d6e8"
SIZE = (6.0, 3.8)  # inches
FONT = 9
LINE_HEIGHT = 0.053  # of a legend, as a share of the figure
CROWDED = 300  # points, past which they are drawn small and without their residuals
LARGEST = 1e280  # matplotlib's ticks overflow or collapse near the ends of the doubles


class Plot(Figure):
    """A figure that shows itself in a notebook even though pyplot has never been imported."""

    def _repr_png_(self) -> bytes:
        buffer = io.BytesIO()
        self.savefig(buffer, format="png", dpi=110)
        return buffer.getvalue()


class Backdrop(NamedTuple):
    figure: Figure
    axes: Axes
    x: np.ndarray
    y: np.ndarray
    ends: np.ndarray  # the x at each end of the line


def panels(count: int = 1, rows: int = 1) -> tuple[Figure, list[Axes]]:
    """Margins are fixed, since a layout engine would double the time that a plot takes."""
    figure = Plot(SIZE)
    figure.subplots_adjust(left=0.17, right=0.97, bottom=0.17, top=0.85, wspace=0.08, hspace=0.3)
    grid = figure.subplots(rows, count // rows, sharey=True, squeeze=False)
    for axes in grid.flat:
        axes.spines[["top", "right"]].set_visible(False)
        axes.tick_params(labelsize=FONT)
        axes.locator_params(nbins=7 if count == 1 else 4, steps=[1, 2, 5, 10])
        axes.ticklabel_format(scilimits=(-3, 5))
    return figure, list(grid.flat)


def label(axes: Axes, x_name: str, y_name: str, width: int = 56) -> None:
    """`width` is in letters, and leaves the right corner free for a scale such as 1e6."""
    axes.xaxis.label.set(**as_typed(x_name, width), fontsize=FONT)
    axes.yaxis.label.set(**as_typed(y_name, 40), fontsize=FONT)


def legend(axes: Axes, columns: int = 2) -> None:
    """Above the axes, where it hides no data, and above the line for a scale such as 1e6."""
    box = axes.figure.legend(loc="upper center", ncols=columns, frameon=False, fontsize=FONT)
    for text in box.get_texts():
        text.set_parse_math(False)
    lines = math.ceil(len(box.get_texts()) / columns) + 1
    axes.figure.subplots_adjust(top=0.98 - LINE_HEIGHT * lines)


def drawable(values: np.ndarray, name: str) -> np.ndarray:
    size = abs(values).max()
    if size and not 1 / LARGEST < size < LARGEST:
        raise WorkingsError(f"The values of {name} are too large or small to plot. Rescale them.")
    return values


def coordinates(fit: Fit) -> tuple[np.ndarray, np.ndarray]:
    data = fit.rows_for("A plot")
    return drawable(data.x.floats(), fit.x_name), drawable(data.y.floats(), fit.y_name)


def backdrop(fit: Fit, colour: str = INK, name: str = "", to_zero: bool = False) -> Backdrop:
    """The points and the line on labelled axes. `name` stands in for the line's equation."""
    x, y = coordinates(fit)
    figure, (axes,) = panels()
    ends = extent(x, to_zero or not fit.has_intercept)
    points(axes, x, y, colour)
    name = name or "ŷ = " + line_text(fit, 4, "x").replace(" × ", " ")
    axes.plot(ends, heights(fit, ends), color=LINE, linewidth=1.8, label=name)
    label(axes, fit.x_name, fit.y_name)
    return Backdrop(figure, axes, x, y, ends)


def points(axes: Axes, x: np.ndarray, y: np.ndarray, colour: str = INK) -> None:
    style: dict[str, Any] = {"markersize": 4, "color": colour, "zorder": 3}
    if len(x) > CROWDED:  # a cloud, with the lines on top of it
        style = {"markersize": 2, "color": FAINT, "alpha": 0.4, "zorder": 1.5, "rasterized": True}
    axes.plot(x, y, "o", markeredgewidth=0, **style)


def sticks(axes: Axes, x: np.ndarray, start: Any, end: Any, name: str = "") -> None:
    """Vertical strokes, as one broken line, which draws faster than a collection."""
    if len(x) <= CROWDED:
        heights = np.column_stack(np.broadcast_arrays(start, end, np.nan)).ravel()
        axes.plot(x.repeat(3), heights, color=FAINT, linewidth=0.8, label=name)


def heights(result: Result, xs: Any, formula: Expr = model.fitted) -> np.ndarray:
    """A line's heights, worked out exactly, since floats would lose them beside a large offset."""
    rows = (result.values.given({model.x: rational(Fraction(x))}) for x in xs)
    return np.array([to_float(row[formula]) for row in rows])


def extent(x: np.ndarray, to_zero: bool) -> np.ndarray:
    """The ends of a line across the points."""
    return np.array([min(x.min(), 0), max(x.max(), 0)] if to_zero else [x.min(), x.max()])
