"""A least-squares line: the model's formulas on one set of exact sums, and on single rows."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

import numpy as np
from flint import fmpq

from derivations import diagnostics, model
from derivations.errors import WorkingsError
from derivations.tree import Expr, Sym
from numeric.columns import Column
from numeric.data import Data
from numeric.formulas import Values
from numeric.ratios import Ratios
from numeric.reals import Value, rational, sign, to_float
from numeric.screening import Balls
from numeric.summands import RAW

BATCH = 8192  # rows at a time, so that every intermediate array stays in the cache
MANY_DOUBTFUL = 100


def from_data(data: Data, intercept: bool, x_name: str) -> Values:
    sums = dict(zip(RAW, data.totals(), strict=True))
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
    for start, columns in _batches(data):
        rows = values.given({name: Ratios.of(column) for name, column in columns.items()})
        rounded[start : start + BATCH] = rows[formula].floats()
    return rounded


@np.errstate(all="ignore")
def positive_rows(values: Values, data: Data, formula: Expr) -> np.ndarray:
    """Where a formula in the residual and the leverage is positive, the largest first."""
    found, sizes = [], []
    for start, columns in _batches(data):
        try:
            balls = _screen(values, columns, formula)
        except ZeroDivisionError:
            return np.empty(0, np.intp)
        size, positive = balls.middle.copy(), balls.middle > 0
        doubtful = balls.doubtful()
        exact_values = at_rows(values, data, formula, (start + doubtful).tolist())
        for at, exact in zip(doubtful, exact_values, strict=True):
            size[at], positive[at] = to_float(exact), exact is not None and sign(exact) > 0
        found.append(start + np.flatnonzero(positive))
        sizes.append(size[positive])
    return np.concatenate(found)[np.argsort(-np.concatenate(sizes), kind="stable")]


def _screen(values: Values, columns: dict[Sym, Column], formula: Expr) -> Balls:
    """The formula in floating point, from exact residuals or leverages where it takes those."""
    known = {name: Balls.rounded(each.floats()) for name, each in columns.items()}
    rows, exact = values.given(known), None
    # Floats lose the residuals of a near-perfect fit, and the leverages beside a large offset.
    for name in model.residual, model.leverage:
        if len(rows[formula].doubtful()) < MANY_DOUBTFUL:
            break
        if name in rows:
            exact = exact or values.given({key: Ratios.of(each) for key, each in columns.items()})
            known[name] = Balls.rounded(exact[name].floats())
            rows = values.given(known)
    return rows[formula]


def _batches(data: Data) -> Iterator[tuple[int, dict[Sym, Column]]]:
    for start in range(0, len(data), BATCH):
        stop = min(start + BATCH, len(data))
        yield start, {model.x: data.x.part(start, stop), model.y: data.y.part(start, stop)}
