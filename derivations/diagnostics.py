"""What a fit reports beyond the model's own quantities: tests, intervals and diagnostics.

A name with no definition here, such as `critical` or `new_x`, gets its value from the user.
"""

from functools import cache

from derivations import model
from derivations.context import Context, Definition
from derivations.model import (
    i,
    leverage,
    mean_x,
    mean_y,
    mse,
    n,
    residual,
    slope,
    sqrt,
    ss_residual,
    x,
    y,
)
from derivations.tree import ONE, TWO, Expr, Point, Sum, Sym

sum_x, sum_y = Sym("sum_x"), Sym("sum_y")
sum_xx, sum_xy, sum_yy = Sym("sum_xx"), Sym("sum_xy"), Sym("sum_yy")
coefficients = Sym("coefficients")  # how many the model estimates
df_regression, df_residual, df_total = Sym("df_regression"), Sym("df_residual"), Sym("df_total")
ms_total, standardized_slope = Sym("ms_total"), Sym("standardized_slope")

RAW_SUMS: dict[Sym, Expr] = {
    sum_x: Sum(x),
    sum_y: Sum(y),
    sum_xx: Sum(x**2),
    sum_xy: Sum(x * y),
    sum_yy: Sum(y**2),
}

# A t test of any estimate, and its interval. `critical` is the quantile of t for the level.
estimate, se, null = Sym("estimate"), Sym("se"), Sym("null")
critical, low, high, test_t = Sym("critical"), Sym("low"), Sym("high"), Sym("test_t")

# The general model against one in which `restrictions` of the coefficients are fixed.
restricted_intercept, restricted_slope = Sym("restricted_intercept"), Sym("restricted_slope")
restrictions, ss_restricted, test_f = Sym("restrictions"), Sym("ss_restricted"), Sym("test_f")
restricted_fitted = Sym("restricted_fitted", (i,))

# The least-squares value of each coefficient when the other is fixed.
REFITTED: dict[Sym, Expr] = {
    restricted_intercept: mean_y - restricted_slope * mean_x,
    restricted_slope: Sum(x * (y - restricted_intercept)) / Sum(x**2),
}

NEW = Point("0")
new_x, new_fitted, new_leverage = Sym("x", (NEW,)), Sym("fitted", (NEW,)), Sym("hat", (NEW, NEW))
mean_response_se, prediction_se = Sym("mean_response_se"), Sym("prediction_se")

durbin_watson, autocorrelation = Sym("durbin_watson"), Sym("autocorrelation")
previous_residual = Sym("residual", (i - 1,))
studentized = Sym("studentized", (i,))  # externally: s is estimated without the case
internal_square = Sym("internal_square", (i,))  # of the residual studentized with s itself
deleted_share = Sym("deleted_share", (i,))  # MSE without the case, as a share of MSE

# A case is unusual where its margin is positive. The second rule is |studentized| > 3, written
# so that it also holds for a case off a line on which all the others lie.
LEVERAGE_MULTIPLE = 3
OUTLIER_LIMIT = 3
leverage_limit = Sym("leverage_limit")
leverage_margin, outlier_margin = Sym("leverage_margin", (i,)), Sym("outlier_margin", (i,))

_FORMULAS: dict[Sym, Expr] = {
    **RAW_SUMS,
    df_regression: ONE,
    df_residual: n - coefficients,
    df_total: df_regression + df_residual,
    ms_total: model.ss_total / df_total,
    standardized_slope: slope * Sym("sd_x") / Sym("sd_y"),
    test_t: (estimate - null) / se,
    low: estimate - critical * se,
    high: estimate + critical * se,
    restricted_fitted: restricted_intercept + restricted_slope * x,
    ss_restricted: Sum((y - restricted_fitted) ** 2),
    test_f: ((ss_restricted - ss_residual) / restrictions) / (ss_residual / df_residual),
    mean_response_se: sqrt(mse * new_leverage),
    prediction_se: sqrt(mse * (1 + new_leverage)),
    durbin_watson: Sum((residual - previous_residual) ** 2, lower=TWO) / ss_residual,
    autocorrelation: Sum(residual * previous_residual, lower=TWO) / ss_residual,
    internal_square: (residual / model.residual_sd) ** 2 / (1 - leverage),
    deleted_share: (df_residual - internal_square) / (df_residual - 1),
    studentized: residual / sqrt(mse * deleted_share * (1 - leverage)),
    leverage_limit: LEVERAGE_MULTIPLE * coefficients / n,
    leverage_margin: leverage - leverage_limit,
    outlier_margin: internal_square - OUTLIER_LIMIT**2 * deleted_share,
}


@cache
def context(intercept: bool) -> Context:
    """The model, with or without an intercept, and all of the above."""
    base = model.standard() if intercept else model.through_origin()
    formulas = {coefficients: TWO if intercept else ONE, **_FORMULAS}
    return base.define(*(Definition(head, body) for head, body in formulas.items()))
