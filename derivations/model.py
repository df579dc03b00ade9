"""The model yᵢ = β₀ + β₁xᵢ + εᵢ and each named quantity, defined once.

To add a quantity, give it a symbol and a definition here, and a spelling in `notations`.
The estimators are not typed in: they are the least-squares solution that SymPy finds.
"""

from functools import cache, lru_cache

from derivations.context import Context, Definition
from derivations.tree import ZERO, Expr, Func, Index, N, Sum, Sym

i, j = Index("i"), Index("j")
n = N
x, y = Sym("x", (i,)), Sym("y", (i,))
beta_0, beta_1, sigma = Sym("beta_0"), Sym("beta_1"), Sym("sigma")
error, fitted, residual = Sym("error", (i,)), Sym("fitted", (i,)), Sym("residual", (i,))
hat, leverage = Sym("hat", (i, j)), Sym("hat", (i, i))
kronecker = Sym(r"\delta", (i, j))  # 1 if i = j and otherwise 0, unless a user defines it

mean_x, mean_y = Sym("mean_x"), Sym("mean_y")
sxx, sxy, syy = Sym("sxx"), Sym("sxy"), Sym("syy")
intercept, slope = Sym("intercept"), Sym("slope")
ss_total, ss_regression, ss_residual = Sym("ss_total"), Sym("ss_regression"), Sym("ss_residual")
msr, mse, ml_variance = Sym("msr"), Sym("mse"), Sym("ml_variance")
residual_sd, correlation = Sym("residual_sd"), Sym("correlation")
r_squared, adjusted_r_squared = Sym("r_squared"), Sym("adjusted_r_squared")
slope_se, intercept_se = Sym("slope_se"), Sym("intercept_se")
slope_t, intercept_t, f_statistic = Sym("slope_t"), Sym("intercept_t"), Sym("f_statistic")

PARAMETERS = frozenset({"n", "beta_0", "beta_1", "sigma", "pi"})
SEQUENCES = frozenset({"x", "y", "error", "fitted", "residual", "hat"})
# Positive when they stand free, as σ̂² does in a likelihood.
POSITIVE = frozenset({"sigma", "pi", "mse", "ml_variance", "residual_sd"})
ESTIMATORS = frozenset({"intercept", "slope"})


def sqrt(arg: Expr) -> Expr:
    return Func("sqrt", arg)


def _context(base: Context, formulas: dict[Sym, Expr]) -> Context:
    return base.define(*(Definition(head, body) for head, body in formulas.items()))


def _sample_moments(suffix: str, divisor: Expr) -> dict[Sym, Expr]:
    var_x, var_y = Sym("var_x" + suffix), Sym("var_y" + suffix)
    return {
        var_x: sxx / divisor,
        var_y: syy / divisor,
        Sym("cov_xy" + suffix): sxy / divisor,
        Sym("sd_x" + suffix): sqrt(var_x),
        Sym("sd_y" + suffix): sqrt(var_y),
    }


# Everything but the estimators, which are free here.
UNSOLVED = _context(
    Context(),
    {
        error: y - beta_0 - beta_1 * x,
        mean_x: Sum(x) / n,
        mean_y: Sum(y) / n,
        sxx: Sum((x - mean_x) ** 2),
        sxy: Sum((x - mean_x) * (y - mean_y)),
        syy: Sum((y - mean_y) ** 2),
        **_sample_moments("", n - 1),
        **_sample_moments("_n", n),
        correlation: sxy / sqrt(sxx * syy),
        fitted: intercept + slope * x,
        residual: y - fitted,
        hat: 1 / n + (x - mean_x) * (Sym("x", (j,)) - mean_x) / sxx,
        leverage: 1 / n + (x - mean_x) ** 2 / sxx,
        ss_total: Sum((y - mean_y) ** 2),
        ss_regression: Sum((fitted - mean_y) ** 2),
        ss_residual: Sum(residual**2),
        msr: ss_regression / 1,
        mse: ss_residual / (n - 2),
        ml_variance: ss_residual / n,
        residual_sd: sqrt(mse),
        r_squared: 1 - ss_residual / ss_total,
        adjusted_r_squared: 1 - mse / (ss_total / (n - 1)),
        slope_se: sqrt(mse / sxx),
        intercept_se: sqrt(mse * (1 / n + mean_x**2 / sxx)),
        slope_t: slope / slope_se,
        intercept_t: intercept / intercept_se,
        f_statistic: msr / mse,
    },
)

_OWN_NAMES = PARAMETERS | SEQUENCES | ESTIMATORS | {key[0] for key in UNSOLVED.definitions}

# The least-squares criterion, with b₀ and b₁ as its variables.
CRITERION = Sum((y - intercept - slope * x) ** 2)


@cache
def standard() -> Context:
    """The model with an intercept."""
    from derivations.least_squares import solve  # SymPy loads only now

    return _context(UNSOLVED, solve(CRITERION, [intercept, slope], UNSOLVED).in_turn)


@lru_cache(maxsize=16)  # each judge asks, and more than once
def is_standard(context: Context) -> bool:
    """Whether the data, the parameters and the model's names all have their usual meanings."""
    changed = context.definitions.items() ^ standard().definitions.items()
    return not changed or _OWN_NAMES.isdisjoint([key[0] for key, _ in changed])


@cache
def through_origin() -> Context:
    """The model without an intercept. Its sums of squares and R² are uncentred."""
    from derivations.least_squares import solve

    solution = solve(Sum((y - slope * x) ** 2), [slope], UNSOLVED, centred=False)
    return _context(
        UNSOLVED.without(["intercept_se", "intercept_t"]),
        {
            **solution.in_turn,
            intercept: ZERO,
            fitted: slope * x,
            hat: x * Sym("x", (j,)) / Sum(x**2),
            leverage: x**2 / Sum(x**2),
            ss_total: Sum(y**2),
            ss_regression: Sum(fitted**2),
            mse: ss_residual / (n - 1),
            adjusted_r_squared: 1 - mse / (ss_total / n),
            slope_se: sqrt(mse / Sum(x**2)),
        },
    )
