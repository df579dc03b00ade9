"""Users' own formulas on a fit."""

import pytest
import sympy
from sympy import Rational as R

import workings
from derivations import model
from derivations.symbolic import to_sympy
from workings import WorkingsError

X, Y = [1, 2, 3, 4], [1, 3, 2, 5]


@pytest.mark.parametrize("summary", [False, True])
@pytest.mark.parametrize(
    ("formula", "choices", "value"),
    [
        (r"\sum e_i^2 / (n - 2)", {}, R(27, 20)),
        (to_sympy(model.ss_residual / 2), {}, R(27, 20)),
        (r"\overline{xy}", {}, R(33, 4)),
        (r"\sqrt{S_{xx}}", {}, sympy.sqrt(5)),
        (r"\ln S_{xx}", {}, sympy.log(5).n(30)),
        (r"1 / \sum e_i", {}, sympy.nan),
        (r"\hat y_0", {"given": "x_0 = 35"}, R(77, 2)),
        (r"\sigma^2 / S_{xx}", {"given": r"\sigma = 2"}, R(4, 5)),
        (r"\sum k_i y_i", {"given": [r"k_i = (x_i - \bar x)/S_{xx}"]}, R(11, 10)),
        ("SSR", {}, R(121, 20)),
        ("SSR", {"notation": "wooldridge"}, R(27, 10)),
    ],
)
def test_values(formula, choices, value, summary):
    sums = {"sum_x": 10, "sum_y": 11, "sum_xx": 30, "sum_xy": 33, "sum_yy": 39}
    fit = workings.fit_summary(n=4, **sums) if summary else workings.fit(X, Y)
    assert fit.evaluate(formula, **choices) == value


def test_a_free_index_gives_a_list():
    assert workings.fit(X, Y).evaluate("10 e_i") == [-1, 8, -13, 6]


def test_names_follow_a_fit_through_the_origin():
    fit = workings.fit([1, 2, 3], [11, 10, 12], intercept=False)
    assert fit.evaluate(r"\sum e_i") == R(30, 7)
    assert fit.evaluate("SSE", notation="kutner") == R(621, 14)


def test_many_rows_mix_known_sums_with_others():
    fit = workings.fit(range(1500), [k % 7 for k in range(1500)])
    assert fit.evaluate(r"\sum x_i^3 / \sum x_i") == sum(range(1500))


@pytest.mark.parametrize(
    ("formula", "given", "message"),
    [
        (r"\mu + 1", (), "give μ no value"),
        ("x_0", (), "give x₀ no value"),
        ("a = b", (), "relation sign"),
        (r"\frac{1}", (), "at"),
        ("SSE", r"\bar x = 0", "does not define a name"),
        (3, (), "Expected LaTeX"),
    ],
)
def test_errors(formula, given, message):
    with pytest.raises(WorkingsError, match=message):
        workings.fit(X, Y).evaluate(formula, given)
