"""The fitted line, and everything that can be asked of it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from derivations import diagnostics, model
from derivations.context import Context
from derivations.errors import WorkingsError
from derivations.tree import Expr
from numeric import regression
from numeric.columns import NO_ROWS
from numeric.data import Data
from numeric.distributions import f_tail
from numeric.formulas import Values
from numeric.inputs import as_column, as_number
from numeric.reals import Value, rational, to_float
from workings.fitting.inference import Comparison, Interval, Prediction, exact_level
from workings.fitting.results import Quantity, Result
from workings.pages import Document, Printable

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from workings.fitting.summary import Summary


class Fit(Result, Printable):
    """A least-squares line. Get one from `fit` or `fit_summary`.

    Each quantity is its exact value rounded once to a float; `exact` has it unrounded. What the
    data leave undefined is nan, and `notes` says why. Print the fit for a full summary.
    """

    slope = Quantity()
    intercept = Quantity()
    slope_se = Quantity()
    intercept_se = Quantity()
    slope_t = Quantity()
    intercept_t = Quantity()
    slope_p = Quantity(lambda fit: fit._p("slope_t", is_t=True))
    intercept_p = Quantity(lambda fit: fit._p("intercept_t", is_t=True))
    ss_total = Quantity()
    ss_regression = Quantity()
    ss_residual = Quantity()
    ms_total = Quantity()
    ms_regression = Quantity("msr")
    mse = Quantity()
    residual_sd = Quantity()
    r = Quantity("correlation")
    r_squared = Quantity()
    adjusted_r_squared = Quantity()
    standardized_slope = Quantity()
    f = Quantity("f_statistic")
    f_p = Quantity(lambda fit: fit._p("f", is_t=False))
    durbin_watson = Quantity()
    autocorrelation = Quantity()
    mean_x = Quantity()
    mean_y = Quantity()
    sd_x = Quantity()
    sd_y = Quantity()
    s_xx = Quantity("sxx")
    s_xy = Quantity("sxy")
    s_yy = Quantity("syy")
    sum_x = Quantity()
    sum_y = Quantity()
    sum_xx = Quantity()
    sum_xy = Quantity()
    sum_yy = Quantity()

    def __init__(
        self,
        values: Values,
        has_intercept: bool,
        x_name: str,
        y_name: str,
        data: Data | None = None,
        source_notes: Sequence[str] = (),
        dropped: np.ndarray = NO_ROWS,
        statistics: Sequence[Expr] = (),
    ) -> None:
        self.values, self.has_intercept = values, has_intercept
        self.x_name, self.y_name = x_name, y_name
        self.data, self.source_notes, self._dropped = data, source_notes, dropped
        self.statistics = statistics  # of a summary, those that were given

    @property
    def context(self) -> Context:
        return self.values.context

    @property
    def n(self) -> int:
        return int(self.values["n"])

    @property
    def df_regression(self) -> int:
        return int(self.values["df_regression"])

    @property
    def df_residual(self) -> int:
        return int(self.values["df_residual"])

    @property
    def df_total(self) -> int:
        return int(self.values["df_total"])

    @cached_property
    def dropped(self) -> list[int]:
        """The rows with a missing value, counted from 1 or numbered as in the file."""
        return self._dropped.tolist()

    @cached_property
    def notes(self) -> list[str]:
        """What was read or dropped, and why any quantity is undefined."""
        from workings.fitting.notes import reasons

        return [*self.source_notes, *reasons(self)]

    def _p(self, statistic: str, is_t: bool) -> Value | None:
        """The two-sided p of t is that of F = t²."""
        if (found := self.value(statistic)) is None:
            return None
        return f_tail(found**2 if is_t else found, 1, self.df_residual)

    def test(self, *, slope: Any = None, intercept: Any = None, level: Any = 0.95) -> Comparison:
        """Test a value of the slope, the intercept or both; by default that the slope is 0."""
        if slope is None and intercept is None:
            slope = 0
        nulls = {"intercept": intercept, "slope": slope}
        fixed = {
            self._coefficient(name): rational(as_number(null, f"The null value of the {name}"))
            for name, null in nulls.items()
            if null is not None
        }
        return Comparison(self, fixed, exact_level(level))

    def interval(self, coefficient: str = "slope", level: Any = 0.95) -> Interval:
        """The confidence interval of "slope" or "intercept"."""
        name = self._coefficient(coefficient)
        return Interval(self.values, self.value(name), self.value(f"{name}_se"), exact_level(level))

    def _coefficient(self, name: str) -> str:
        if name not in ("slope", "intercept"):
            raise WorkingsError(f'A line has a "slope" and an "intercept", but no {name!r}.')
        if name == "intercept" and not self.has_intercept:
            raise WorkingsError("This line goes through the origin. Fit one with an intercept.")
        return name

    def predict(self, x: Any, level: Any = 0.95) -> Any:
        """The `Prediction` at x, a float that also has both intervals; a list for several x."""
        if isinstance(x, str) or not np.iterable(x):
            return self.predict([as_number(x, "x")], level)[0]
        column = as_column(x, "x")
        if len(column.missing):
            raise WorkingsError(f"Row {column.missing[0] + 1} of x is missing. Leave it out.")
        return Prediction.along(self, column, exact_level(level))

    def evaluate(self, formula: Any, given: Any = (), notation: Any = "standard") -> Any:
        """Any formula, in LaTeX or SymPy, as an exact SymPy number; with a free index, a list.

        `given` defines further names, as in "x_0 = 35". What is undefined is `sympy.nan`.
        """
        from workings.fitting.evaluating import evaluate

        return evaluate(self, formula, given, notation)

    def rows_for(self, purpose: str) -> Data:
        """The data, which `purpose` cannot do without."""
        if self.data is None:
            raise WorkingsError(
                f"{purpose} needs the data themselves, and this fit is from summary statistics."
            )
        return self.data

    def row_values(self, formula: Expr, rows: Iterable[int] | None = None) -> list[Value | None]:
        """A tree in the index i, unrounded, at these positions (from 0) or at all."""
        data = self.rows_for("A value for each case")
        positions = range(len(data)) if rows is None else rows
        return list(regression.at_rows(self.values, data, formula, positions))

    def _floats(self, formula: Expr) -> np.ndarray:
        data = self.rows_for("A value for each case")
        return regression.polynomial_floats(self.values, data, formula)

    @cached_property
    def fitted(self) -> np.ndarray:
        return self._floats(model.fitted)

    @cached_property
    def residuals(self) -> np.ndarray:
        return self._floats(model.residual)

    @cached_property
    def leverage(self) -> np.ndarray:
        return self._floats(model.leverage)

    @cached_property
    def studentized_residuals(self) -> np.ndarray:
        """Each residual over its standard error as estimated without that case."""
        return np.array([to_float(value) for value in self.row_values(diagnostics.studentized)])

    @cached_property
    def high_leverage(self) -> list[int]:
        """The positions (from 0) whose leverage is over 3 times the mean, the highest first."""
        return self._unusual(diagnostics.leverage_margin)

    @cached_property
    def outliers(self) -> list[int]:
        """The positions (from 0) whose studentized residual is beyond ±3, the worst first."""
        return self._unusual(diagnostics.outlier_margin)

    def _unusual(self, margin: Expr) -> list[int]:
        data = self.rows_for("Finding unusual cases")
        return regression.positive_rows(self.values, data, margin).tolist()

    def plot(self, *, residuals: bool = True, lowess: bool = False) -> Figure:
        """The scatter with its line. `workings.plots` has the other plots."""
        from workings import plots

        return plots.scatter(self, residuals=residuals, lowess=lowess)

    def summary(
        self,
        *,
        level: Any = 0.95,
        digits: int = 6,
        at: Iterable[Any] = (),
        null_slope: Any = None,
        null_intercept: Any = None,
    ) -> Summary:
        """What `print(fit)` shows, with other choices, or with predictions `at` some x."""
        from workings.fitting.summary import Summary

        return Summary(self, level, digits, at, null_slope, null_intercept)

    def to_document(self) -> Document:
        return self.summary().to_document()

    def to_json(self) -> str:
        return self.summary().to_json()

    def __repr__(self) -> str:
        return str(self)
