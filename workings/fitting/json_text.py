"""A fit's summary as JSON. It is written by hand because `json` would turn 2.4e-608 into 0.0."""

from __future__ import annotations

import json
import math
import sys
from typing import TYPE_CHECKING, Any

from numeric.reals import Value, sign, to_decimal, to_float
from workings.fitting.results import COUNTS, Result

if TYPE_CHECKING:
    from workings.fitting.summary import Summary


def of_summary(summary: Summary) -> str:
    fit = summary.fit
    record: dict[str, Any] = {"x": fit.x_name, "y": fit.y_name, "has_intercept": fit.has_intercept}
    record |= {name: getattr(fit, name) for name in COUNTS}
    record |= _quantities(fit)
    record["intervals"] = {name: _quantities(each) for name, each in summary.intervals.items()}
    record["tests"] = [
        {"fixed": each.fixed, "df1": each.df1, "df2": each.df2, **_quantities(each)}
        for each in summary.comparisons
    ]
    record["predictions"] = [
        _quantities(each)
        | {"mean_interval": _quantities(each.mean_interval)}
        | {"prediction_interval": _quantities(each.prediction_interval)}
        for each in summary.predictions
    ]
    if fit.data is not None:
        record["high_leverage_rows"] = [int(fit.data.rows[at]) for at in fit.high_leverage]
        record["outlier_rows"] = [int(fit.data.rows[at]) for at in fit.outliers]
    return _text(record | {"dropped_rows": fit.dropped, "notes": fit.notes}, "")


def _quantities(result: Result) -> dict[str, Value | None]:
    return {name: result.value(name) for name in result.quantities()}


def _text(item: Any, indent: str) -> str:
    inner = indent + "  "
    if isinstance(item, dict):
        lines = [f"{inner}{json.dumps(key)}: {_text(each, inner)}" for key, each in item.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(item, list) and item and isinstance(item[0], dict):
        return "[" + ", ".join(_text(each, indent) for each in item) + "]"
    if not isinstance(item, Value):
        return json.dumps(item)
    rounded = to_float(item)
    if sys.float_info.min <= abs(rounded) < math.inf or not sign(item):
        return repr(rounded)
    return f"{to_decimal(item, 17):e}"
