"""`fit_summary`: from the statistics that a textbook exercise gives to a fitted line."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from flint import fmpq

from derivations import diagnostics
from derivations.errors import WorkingsError
from derivations.tree import Expr, Sym
from numeric import regression
from numeric.formulas import Values
from numeric.inputs import as_number
from numeric.reals import Real, rational, sqrt, to_decimal
from workings.fitting.line import Fit

ROOT_DIGITS = 40
MOST_CASES = 10**12  # beyond this, even the exponent of a p-value can be too long to print

# Each quantity that a fit needs, and the statistics that can supply it, in the order of solving.
GROUPS = {
    "mean_x": ("mean_x", "sum_x"),
    "mean_y": ("mean_y", "sum_y"),
    "sxx": ("var_x", "sd_x", "s_xx", "sum_xx"),
    "syy": ("var_y", "sd_y", "s_yy", "sum_yy"),
    "sxy": ("cov_xy", "r", "s_xy", "sum_xy"),
}


def fit_summary(
    *,
    n: Any,
    ddof: int = 1,
    intercept: bool = True,
    x_name: str = "x",
    y_name: str = "y",
    **statistics: Any,
) -> Fit:
    """Fit a line from `n` and one statistic out of each of these five groups:

    - `mean_x` or `sum_x`; and `mean_y` or `sum_y`
    - `var_x`, `sd_x`, `s_xx` or `sum_xx`; and `var_y`, `sd_y`, `s_yy` or `sum_yy`
    - `cov_xy`, `r`, `s_xy` or `sum_xy`

    Variances, standard deviations and the covariance have the divisor n − `ddof`.

    >>> fit_summary(n=4, sum_x=10, sum_y=11, sum_xx=30, sum_xy=33, sum_yy=39).slope
    1.1
    """
    size = as_number(n, "n")
    if size.denominator != 1 or not 2 <= size <= MOST_CASES:
        raise WorkingsError(f"n must be a whole number from 2 to {MOST_CASES:.0e}, not {n}.")
    if ddof not in (0, 1):
        raise WorkingsError(f"ddof must be 1, for the divisor n − 1, or 0, for n; not {ddof}.")
    given = {name: rational(as_number(statistics[name], name)) for name in _chosen(statistics)}
    known, remarks = _centred(given, rational(size), int(ddof))
    _check_possible(known)
    values = regression.from_sums(int(size), known, bool(intercept), x_name)
    trees = [_tree(name, ddof) for name in given]
    return Fit(values, bool(intercept), x_name, y_name, None, remarks, statistics=trees)


def _chosen(statistics: dict[str, Any]) -> Iterator[str]:
    """The one statistic that was given out of each group."""
    offered = [name for group in GROUPS.values() for name in group]
    if unknown := [name for name in statistics if name not in offered]:
        raise WorkingsError(f"There is no statistic called {unknown[0]}. Use {', '.join(offered)}.")
    for group in GROUPS.values():
        found = [name for name in group if statistics.get(name) is not None]
        if len(found) != 1:
            problem = f"not {' and '.join(found)}" if found else "as the fit needs it"
            raise WorkingsError(f"Give one of {', '.join(group)}, {problem}.")
        yield found[0]


def _centred(given: dict[str, fmpq], n: fmpq, ddof: int) -> tuple[dict[str, fmpq], list[str]]:
    """n, the means and the centred sums that give these statistics, by their own definitions."""
    known, remarks = {"n": n}, []
    for unknown, (name, value) in zip(GROUPS, given.items(), strict=True):
        if name.startswith("sd_"):
            if value < 0:
                raise WorkingsError(f"No data have a negative standard deviation. Check {name}.")
            name, value = name.replace("sd", "var"), value**2
        if name == "r":
            remarks += _make_root_rational(known, value)
        key, context = _tree(name, ddof), diagnostics.context(True)
        # Each statistic is linear in its unknown, so two values of it give the solution.
        at_0, at_1 = (Values(context, {**known, unknown: fmpq(k)})[key] for k in (0, 1))
        known[unknown] = (value - at_0) / (at_1 - at_0)
        if unknown in ("sxx", "syy") and known[unknown] < 0:
            hint = ", which cannot be less than n × mean²" if name.startswith("sum_") else ""
            raise WorkingsError(
                f"No data have these statistics: the variance of {unknown[-1]} would be negative. "
                f"Check {name}{hint}."
            )
    return known, remarks


def _tree(name: str, ddof: int) -> Expr:
    """The quantity of the model that an argument stands for."""
    if name.startswith("sum_"):
        return diagnostics.RAW_SUMS[Sym(name)]
    if name.startswith(("var_", "sd_", "cov_")):
        return Sym(name if ddof else name + "_n")
    return Sym("correlation" if name == "r" else name.replace("s_", "s"))


def _make_root_rational(known: dict[str, fmpq], r: fmpq) -> list[str]:
    """S_xy is r√(S_xx S_yy). Where that is irrational, nudge S_yy, so that r stays exact."""
    if abs(r) > 1:
        raise WorkingsError("No data have a correlation beyond −1 or 1. Check r.")
    if not known["sxx"] * known["syy"]:
        raise WorkingsError(
            "A variable that does not vary has no correlation. Give cov_xy=0 for r."
        )
    ratio = sqrt(known["syy"] / known["sxx"])
    if not isinstance(ratio, Real):
        return []
    known["syy"] = known["sxx"] * rational(Fraction(to_decimal(ratio, ROOT_DIGITS))) ** 2
    return [
        f"The ratio of the standard deviations is irrational and is taken to {ROOT_DIGITS} digits."
    ]


def _check_possible(known: dict[str, fmpq]) -> None:
    room = known["sxx"] * known["syy"] - known["sxy"] ** 2
    if room < 0:
        raise WorkingsError(
            "No data have these statistics: the correlation would be beyond −1 or 1. "
            "Check the covariance or the sum of products, or give more digits."
        )
    if known["n"] == 2 and room:
        raise WorkingsError(
            "No data have these statistics: with two points, r is −1 or 1. Check n."
        )
