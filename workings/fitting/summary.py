"""A fit's summary: what R, SYSTAT and Stata print, as one document."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from derivations import diagnostics, model
from derivations.errors import WorkingsError
from derivations.tree import Expr
from numeric.data import Data
from numeric.reals import rational
from workings.fitting.digits import equation, percent, shown
from workings.fitting.inference import Comparison, Prediction, exact_level
from workings.fitting.results import Result
from workings.pages import Block, Bullets, Document, Heading, Paragraph, Printable, Table

if TYPE_CHECKING:
    from workings.fitting.line import Fit

MOST_DIGITS = 100
MOST_CASES = 5


class Summary(Printable):
    """Get one from `Fit.summary`. `slope` and `intercept` are the values to test, 0 if None."""

    def __init__(
        self, fit: Fit, level: Any, digits: int, at: Iterable[Any], slope: Any, intercept: Any
    ) -> None:
        if not isinstance(digits, int | np.integer) or not 1 <= digits <= MOST_DIGITS:
            raise WorkingsError(f"Ask for 1 to {MOST_DIGITS} significant digits, not {digits}.")
        self.fit, self.digits, self.level = fit, int(digits), exact_level(level)
        names = ["intercept", "slope"] if fit.has_intercept else ["slope"]
        self.intervals = {name: fit.interval(name, level) for name in names}
        restrictions = _restrictions(fit, 0 if slope is None else slope, intercept)
        self.comparisons = [fit.test(**fixed, level=level) for fixed in restrictions]
        xs = at if np.iterable(at) and not isinstance(at, str) else [at]
        self.predictions: list[Prediction] = [fit.predict(x, level) for x in xs]

    def to_document(self) -> Document:
        fit = self.fit
        origin = "" if fit.has_intercept else ", through the origin"
        blocks: list[Block] = [
            Paragraph(f"Fitted {fit.y_name} = {line_text(fit, self.digits)}, from n = {fit.n}.")
        ]
        if fit.notes:
            blocks += [Heading("Notes"), Bullets(fit.notes)]
        blocks += [
            Heading("Coefficients"),
            self._coefficients(),
            Heading("Analysis of variance"),
            self._anova(),
            self._measures(),
            Heading("Against restricted models"),
            _comparisons(self.comparisons, self.digits),
            Heading("Variables"),
            self._variables(),
        ]
        if self.predictions:
            blocks += [Heading("Predictions"), self._predictions()]
        if fit.data is not None:
            blocks += [Heading("Unusual cases"), Bullets(list(self._unusual()))]
        return Document(f"Regression of {fit.y_name} on {fit.x_name}{origin}", blocks)

    def to_json(self) -> str:
        from workings.fitting.json_text import of_summary

        return of_summary(self)

    def __repr__(self) -> str:
        return str(self)

    def _cells(self, result: Result, names: str) -> list[str]:
        return [shown(result.value(name), self.digits) for name in names.split()]

    def _coefficients(self) -> Table:
        level = percent(self.level)
        rows = [
            [
                name.capitalize(),
                *self._cells(self.fit, f"{name} {name}_se {name}_t {name}_p"),
                *self._cells(interval, "low high"),
            ]
            for name, interval in self.intervals.items()
        ]
        return Table(["", "Estimate", "Std. error", "t", "p", f"{level} from", "to"], rows)

    def _anova(self) -> Table:
        def row(label: str, names: str) -> list[str]:
            cells = [label, *self._cells(self.fit, names)]
            return cells + [""] * (6 - len(cells))

        total = "Total" if self.fit.has_intercept else "Total (uncentred)"
        return Table(
            ["Source", "Sum of squares", "df", "Mean square", "F", "p"],
            [
                row("Regression", "ss_regression df_regression ms_regression f f_p"),
                row("Residual", "ss_residual df_residual mse"),
            ],
            [row(total, "ss_total df_total ms_total")],
        )

    def _measures(self) -> Table:
        uncentred = "" if self.fit.has_intercept else " (uncentred)"
        measures = {
            f"R²{uncentred}": "r_squared",
            f"Adjusted R²{uncentred}": "adjusted_r_squared",
            "Residual standard deviation": "residual_sd",
            "Correlation r": "r",
        }
        if self.fit.has_intercept:
            measures["Standardized slope"] = "standardized_slope"
        if self.fit.data is not None:
            measures["Durbin–Watson"] = "durbin_watson"
            measures["First-order autocorrelation"] = "autocorrelation"
        rows = [[label, *self._cells(self.fit, name)] for label, name in measures.items()]
        return Table(["Measure", "Value"], rows)

    def _variables(self) -> Table:
        fit = self.fit
        header = ["", "Mean", "Std. deviation"]
        rows = [
            [fit.x_name, *self._cells(fit, "mean_x sd_x")],
            [fit.y_name, *self._cells(fit, "mean_y sd_y")],
        ]
        if fit.data is not None:
            header += ["Least", "Greatest"]
            for row, column in zip(rows, (fit.data.x, fit.data.y), strict=True):
                row += [shown(rational(end), self.digits) for end in column.extremes()]
        return Table(header, rows)

    def _predictions(self) -> Table:
        level = percent(self.level)
        rows = [
            [
                shown(each.value("x"), max(self.digits, 15)),
                *self._cells(each, "fitted"),
                *self._cells(each.mean_interval, "low high"),
                *self._cells(each.prediction_interval, "low high"),
            ]
            for each in self.predictions
        ]
        header = [self.fit.x_name, "Fitted", f"Mean, {level} from", "to"]
        return Table([*header, f"New case, {level} from", "to"], rows, labels=0)

    def _unusual(self) -> Iterator[str]:
        fit = self.fit
        limit = shown(fit.value(diagnostics.leverage_limit), 3)
        rule = f"Leverage over {limit}, which is {diagnostics.LEVERAGE_MULTIPLE} times the mean"
        yield f"{rule}: {self._cases(fit.high_leverage, model.leverage)}."
        rule = f"Externally studentized residual beyond ±{diagnostics.OUTLIER_LIMIT}"
        if fit.df_residual < 2:
            yield f"{rule}: there are too few cases to say."
        else:
            yield f"{rule}: {self._cases(fit.outliers, diagnostics.studentized)}."

    def _cases(self, positions: list[int], measure: Expr) -> str:
        data, first = self.fit.rows_for("Naming cases"), positions[:MOST_CASES]
        named = [
            f"{_case(data, at)}, "
            + ("the only one off a straight line" if value is None else f"with {shown(value, 3)}")
            for at, value in zip(first, self.fit.row_values(measure, first), strict=True)
        ]
        if len(positions) > MOST_CASES:
            named.append(f"and {len(positions) - MOST_CASES} more")
        return "; ".join(named) or "none"


def _restrictions(fit: Fit, slope: Any, intercept: Any) -> list[dict[str, Any]]:
    if not fit.has_intercept and intercept is None:
        return [{"slope": slope}]
    intercept = 0 if intercept is None else intercept
    return [{"slope": slope}, {"intercept": intercept}, {"slope": slope, "intercept": intercept}]


def _case(data: Data, position: int) -> str:
    """Cases are counted from 1; a header or a dropped row makes the source's number differ."""
    details = [data.labels[position]] if data.labels and data.labels[position] else []
    if data.rows[position] != position + 1:
        details.append(f"row {data.rows[position]}")
    return f"case {position + 1}" + (f" ({', '.join(details)})" if details else "")


def line_text(fit: Fit, digits: int, x_name: str = "") -> str:
    intercept = fit.value("intercept") if fit.has_intercept else None
    return equation(intercept, fit.values["slope"], x_name or fit.x_name, digits)


def hypothesis(comparison: Comparison) -> str:
    return " and ".join(f"{name} = {shown(null, 15)}" for name, null in comparison.fixed.items())


def _comparisons(comparisons: Sequence[Comparison], digits: int) -> Table:
    def row(each: Comparison) -> list[str]:
        sse, *rest = (
            shown(each.value(k), digits) for k in ("ss_restricted", "f", "f_critical", "p")
        )
        return [hypothesis(each), sse, f"{each.df1}, {each.df2}", *rest]

    critical = f"Critical F at {percent(1 - comparisons[0].values['level'])}"
    return Table(
        ["Restriction", "Residual SS", "df", "F", critical, "p"], list(map(row, comparisons))
    )


def of_comparison(comparison: Comparison, digits: int = 6) -> Document:
    fit, value = comparison.fit, comparison.value
    intercept = value("restricted_intercept") if fit.has_intercept else None
    restricted = equation(intercept, comparison.values["restricted_slope"], fit.x_name, digits)
    models = [
        ["General", line_text(fit, digits), shown(value("ss_general"), digits)],
        ["Restricted", restricted, shown(value("ss_restricted"), digits)],
    ]
    blocks: list[Block] = [
        Table(["Model", f"Fitted {fit.y_name}", "Residual SS"], models, labels=2),
        _comparisons([comparison], digits),
    ]
    if comparison.rejected is not None:
        t, critical = (shown(value(name), digits) for name in ("t", "t_critical"))
        with_t = f"t = {t}, with the critical values ±{critical}. " if comparison.df1 == 1 else ""
        verdict = "is rejected" if comparison.rejected else "is not rejected"
        alpha = percent(1 - comparison.values["level"])
        blocks.append(Paragraph(f"{with_t}The hypothesis {verdict} at the {alpha} level."))
    if fit.notes:
        blocks.append(Bullets(fit.notes))
    return Document(f"Test of {hypothesis(comparison)}", blocks)
