"""The computing formulas that a sheet uses beside the model's definitions.

They are the catalogue's proved results. Through the origin, raw sums replace the centred ones.
"""

from derivations import catalogue, model
from derivations.model import slope, ss_regression, ss_residual, ss_total, sxx, sxy, syy, x, y
from derivations.tree import Div, Expr, Relation, Sum, Sym, substitute

UNCENTRED: dict[Expr, Expr] = {sxx: Sum(x**2), sxy: Sum(x * y), syy: Sum(y**2)}


def _results(entry: str) -> list[Relation]:
    return [proof.claim for proof in catalogue.build(entry).results]


def raw(centred: Sym, with_means: bool = False) -> Expr:
    """S_xx, S_yy or S_xy from raw sums, or from those and the means."""
    entry = "shortcut-formulas" if with_means else "raw-sums"
    return next(each.right for each in _results(entry) if each.left == centred)


def normal_equations(with_intercept: bool) -> list[Relation]:
    if with_intercept:
        return _results("normal-equations")
    solution = model.through_origin().unfold(slope)
    assert isinstance(solution, Div)
    return [Relation(solution.numerator, "=", slope * solution.denominator)]


def anova() -> Relation:
    return _results("anova")[-1]


def sums_of_squares(with_intercept: bool) -> dict[Sym, Expr]:
    """The three sums of squares without a pass over the cases."""
    formulas = {
        ss_total: syy,
        ss_regression: _results("regression-sum-of-squares")[-1].right,
        ss_residual: ss_total - ss_regression,
    }
    changes = {} if with_intercept else UNCENTRED
    return {name: substitute(formula, changes) for name, formula in formulas.items()}
