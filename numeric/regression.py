"""A least-squares line: the model's formulas on one set of exact sums, and on single rows."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

import numpy as np
from flint import fmpq

from derivations import diagnostics, model
from derivations.errors import WorkingsError
from derivations.tree import Expr
from numeric.data import Data
from numeric.formulas import Values
from numeric.ratios import Ratios
from numeric.reals import Value, rational, sign, to_float
from numeric.screening import Balls
from numeric.summands import RAW
from numeric.sums import exact_sums

BATCH = 8192  # rows at a time, so that every intermediate array stays in the cache


def from_data(data: Data, intercept: bool, x_name: str) -> Values:
    sums = dict(zip(RAW, data.sums or exact_sums(data.x, data.y), strict=True))
    return from_sums(len(data), sums, intercept, x_name, data)


def from_sums(
    n: int, sums: Mapping[str, fmpq], intercept: bool, x_name: str, data: Data | None = None
) -> Values:
    """Every quantity of the fit, on demand, from the raw sums or the centred ones."""
    if n < 1 + intercept:
        needed = "2 complete rows" if intercept else "1 complete row"
        raise WorkingsError(f"A line needs at least {needed}, and the data have {n}.")
    lagged_sum = None if data is None else data.lagged_sum
    values = Values(diagnostics.context(intercept), {"n": fmpq(n), **sums}, lagged_sum)
    if values.find("slope") is None:
        problem = "does not vary" if intercept else "is always 0"
        raise WorkingsError(f"{x_name} {problem}, so there is no slope. Choose another predictor.")
    return values


def at_rows(
    values: Values, data: Data, formula: Expr, positions: Iterable[int]
) -> Iterator[Value | None]:
    """A formula in the index i, exactly, at each of these positions."""
    common = values
    for at in positions:
        row = common.given(
            {model.x: rational(data.x.number(at)), model.y: rational(data.y.number(at))}
        )
        yield row.find(formula)
        if common is values:  # keep what the first row found that is the same for all
            common = values.given({key: row[key] for key in row if isinstance(key, str)})


def polynomial_floats(values: Values, data: Data, formula: Expr) -> np.ndarray:
    """A polynomial in xᵢ and yᵢ at every row, correctly rounded."""
    rounded = np.empty(len(data))
    for start, stop in _batches(data):
        x, y = (Ratios.of(column.part(start, stop)) for column in (data.x, data.y))
        rounded[start:stop] = values.given({model.x: x, model.y: y})[formula].floats()
    return rounded


def _batches(data: Data) -> Iterator[tuple[int, int]]:
    return ((start, min(start + BATCH, len(data))) for start in range(0, len(data), BATCH))


def positive_rows(values: Values, data: Data, formula: Expr) -> np.ndarray:
    """The positions at which a rational formula in the index i is positive, the largest first."""
    sizes = np.empty(len(data))
    positive = np.empty(len(data), bool)
    for start, stop in _batches(data):
        with np.errstate(all="ignore"):
            x, y = (Balls.rounded(c.part(start, stop).floats()) for c in (data.x, data.y))
            try:
                balls = values.given({model.x: x, model.y: y})[formula]
            except ZeroDivisionError:
                return np.empty(0, np.intp)
            sizes[start:stop], positive[start:stop] = balls.middle, balls.middle > 0
            doubtful = start + np.flatnonzero(~(abs(balls.middle) > balls.radius))
        for at, exact in zip(
            doubtful, at_rows(values, data, formula, doubtful.tolist()), strict=True
        ):
            sizes[at], positive[at] = to_float(exact), exact is not None and sign(exact) > 0
    found = np.flatnonzero(positive)
    return found[np.argsort(-sizes[found], kind="stable")]
