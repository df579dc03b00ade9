"""Tests, intervals and predictions."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from flint import fmpq

from derivations import diagnostics, model
from derivations.errors import WorkingsError
from numeric.columns import Column
from numeric.data import Data
from numeric.distributions import f_critical, f_tail, t_critical
from numeric.formulas import Values
from numeric.inputs import as_number
from numeric.reals import Value, rational, sign, to_float
from numeric.regression import polynomial_floats
from workings.fitting.results import Quantity, Result
from workings.pages import Document, Printable

if TYPE_CHECKING:
    from workings.fitting.line import Fit


def exact_level(level: Any) -> fmpq:
    found = rational(as_number(level, "The level"))
    if not 0 < found < 1:
        raise WorkingsError(f"The level must be between 0 and 1, such as 0.95, not {level}.")
    return found


def _defined(values: Mapping[str, Value | None]) -> dict[str, Value]:
    return {name: value for name, value in values.items() if value is not None}


class Comparison(Result, Printable):
    """The fitted line against a restricted one, in which one or both coefficients are fixed.

    With one fixed, this is also that coefficient's two-sided t test, and F = t².
    """

    restricted_intercept = Quantity()
    restricted_slope = Quantity()
    ss_restricted = Quantity()
    ss_general = Quantity("ss_residual")
    estimate = Quantity()
    se = Quantity()
    t = Quantity("test_t")
    f = Quantity("test_f")
    level = Quantity()

    def __init__(self, fit: Fit, fixed: dict[str, fmpq], level: fmpq) -> None:
        self.fit, self.fixed = fit, fixed
        self.df1, self.df2 = len(fixed), fit.df_residual
        known = {f"restricted_{name}": null for name, null in fixed.items()}
        if not fit.has_intercept:
            known["restricted_intercept"] = fit.values["intercept"]
        if self.df1 == 1:
            ((name, null),) = fixed.items()
            known |= _defined(
                {"null": null, "estimate": fit.value(name), "se": fit.value(f"{name}_se")}
            )
        self.values = fit.values.given({**known, "restrictions": fmpq(self.df1), "level": level})
        for coefficient, formula in diagnostics.REFITTED.items():
            if coefficient.name not in known:
                self.values[coefficient.name] = self.values[formula]

    @Quantity
    def p(self) -> Value | None:
        f = self.value("f")
        return None if f is None else f_tail(f, self.df1, self.df2)

    @Quantity
    def f_critical(self) -> Value | None:
        return f_critical(self.values["level"], self.df1, self.df2) if self.df2 else None

    @Quantity
    def t_critical(self) -> Value | None:
        return t_critical(self.values["level"], self.df2) if self.df2 and self.df1 == 1 else None

    @property
    def rejected(self) -> bool | None:
        """Whether p is below 1 − level; None where there is no p."""
        p = self.value("p")
        return None if p is None else sign(p - (1 - self.values["level"])) < 0

    def to_document(self) -> Document:
        from workings.fitting.summary import of_comparison

        return of_comparison(self)

    def __repr__(self) -> str:
        return str(self)


class Interval(tuple[float, float], Result):
    """(low, high): `estimate` ± `critical` × `se`."""

    low = Quantity()
    high = Quantity()
    estimate = Quantity()
    se = Quantity()
    critical = Quantity()
    level = Quantity()

    def __new__(cls, values: Values, estimate: Value | None, se: Value | None, level: fmpq) -> Self:
        df = int(values["df_residual"])
        critical = t_critical(level, df) if df else None
        known = _defined({"estimate": estimate, "se": se, "critical": critical, "level": level})
        values = values.given(known)
        ends = (None if se is None else values[end] for end in ("low", "high"))
        self = super().__new__(cls, map(to_float, ends))
        self.values = values
        return self

    def __reduce__(self) -> tuple[type, tuple[tuple[float, ...]]]:
        """A copy or a pickle is the plain pair."""
        return tuple, (tuple(self),)


class Prediction(float, Result):
    """The fitted value at a new x, with intervals for the mean response and for a new case.

    All but the float itself is worked out when it is first asked for.
    """

    x = Quantity(lambda self: self.values[diagnostics.new_x])
    fitted = Quantity(lambda self: self.values[diagnostics.new_fitted])
    mean_response_se = Quantity()
    prediction_se = Quantity()

    _source: tuple[Values, Column, fmpq]  # the fit's values, all the new x, and the level
    _position: int

    @classmethod
    def along(cls, fit: Fit, xs: Column, level: fmpq) -> list[Self]:
        """One for each x."""
        cases = Data(xs, xs, range(len(xs)))  # a fitted value does not depend on y
        predictions = list(map(cls, polynomial_floats(fit.values, cases, model.fitted).tolist()))
        source = fit.values, xs, level
        for position, prediction in enumerate(predictions):
            prediction._source, prediction._position = source, position
        return predictions

    @cached_property
    def values(self) -> Values:  # type: ignore[override]
        values, xs, _ = self._source
        return values.given({diagnostics.new_x: rational(xs.number(self._position))})

    @cached_property
    def mean_interval(self) -> Interval:
        return self._interval("mean_response_se")

    @cached_property
    def prediction_interval(self) -> Interval:
        return self._interval("prediction_se")

    def _interval(self, se: str) -> Interval:
        *_, level = self._source
        return Interval(self.values, self.value("fitted"), self.value(se), level)

    def __reduce__(self) -> tuple[type, tuple[float]]:
        """A copy or a pickle is the plain float."""
        return float, (float(self),)
