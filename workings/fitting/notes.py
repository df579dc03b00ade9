"""The sentences that say what was left out of a fit, and why a quantity is undefined."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from numeric.data import Data

if TYPE_CHECKING:
    from workings.fitting.line import Fit

MOST_NAMED = 50


def dropped(data: Data, positions: np.ndarray, counted: bool) -> str:
    """`counted` says that the rows have no numbers of their own, as a file's do."""
    names = ", ".join(map(data.name, positions[:MOST_NAMED].tolist()))
    if len(positions) > MOST_NAMED:
        names += f" and {len(positions) - MOST_NAMED} more"
    rows = "row" if len(positions) == 1 else "rows"
    start = ", counting from 1" if counted else ""
    return f"Dropped {len(positions)} {rows} with a missing value: {rows} {names}{start}."


def reasons(fit: Fit) -> Iterator[str]:
    """Why some of the fit's quantities are undefined, or mean something else."""
    if not fit.has_intercept:
        yield (
            "The line goes through the origin, so the intercept is 0 and has no standard error, "
            "t or p. The sums of squares and R² are uncentred: they measure from 0, not from the "
            "mean, and cannot be compared with those of a line that has an intercept."
        )
    if fit.df_residual == 0:
        yield (
            f"With {'two points' if fit.has_intercept else 'one point'} the line fits exactly and "
            "no degrees of freedom are left, so MSE, the standard errors, t, F, p, the intervals, "
            "adjusted R² and Durbin–Watson are undefined."
        )
    elif fit.value("ss_residual") == 0:
        yield (
            "Every point lies exactly on the line, so SSE and the standard errors are 0. "
            "t, F, p and Durbin–Watson divide by 0 and are undefined."
        )
    if fit.value("sxx") == 0:
        yield f"{fit.x_name} does not vary, so r is undefined."
    if fit.value("syy") == 0:
        lost = "r, R², adjusted R²" if fit.value("r_squared") is None else "r"
        yield f"{fit.y_name} does not vary, so {lost} and the standardized slope are undefined."
    if fit.data is None:
        yield "Durbin–Watson and the autocorrelation need the rows, which a summary does not give."
