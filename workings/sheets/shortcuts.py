"""The computing formulas that a sheet uses beside the model's definitions."""

from derivations.model import (
    intercept,
    n,
    slope,
    ss_regression,
    ss_residual,
    ss_total,
    sxx,
    sxy,
    syy,
    x,
    y,
)
from derivations.tree import Expr, Relation, Sum, Sym


def raw(name: Sym) -> Expr:
    return {
        sxx: Sum(x**2) - Sum(x) ** 2 / n,
        syy: Sum(y**2) - Sum(y) ** 2 / n,
        sxy: Sum(x * y) - Sum(x) * Sum(y) / n,
    }[name]


def normal_equations(with_intercept: bool) -> list[Relation]:
    if with_intercept:
        return [
            Relation(Sum(y), "=", n * intercept + slope * Sum(x)),
            Relation(Sum(x * y), "=", intercept * Sum(x) + slope * Sum(x**2)),
        ]
    return [Relation(Sum(x * y), "=", slope * Sum(x**2))]


def sums_of_squares(with_intercept: bool) -> dict[Sym, Expr]:
    return {
        ss_total: syy if with_intercept else Sum(y**2),
        ss_regression: slope * (sxy if with_intercept else Sum(x * y)),
        ss_residual: ss_total - ss_regression,
    }


def anova(with_intercept: bool) -> Relation:
    return Relation(ss_total, "=", ss_regression + ss_residual)
