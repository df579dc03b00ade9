from unicodedata import normalize

import numpy as np
import pytest
import sympy
from click.testing import CliRunner

import workings
from workings import symbols
from workings.cli import main
from workings.deriving.minimizing import NoMinimumError, NotQuadraticError, minimize


def penalized(columns, target, *penalty):
    """Ridge as least squares on one more row."""
    return [np.append(c, p) for c, p in zip(columns, penalty, strict=True)], np.append(target, 0)


def weighted(columns, target, weights):
    return [column * np.sqrt(weights) for column in columns], target * np.sqrt(weights)


# A criterion, its unknowns, and the columns and target of the same problem for NumPy.
PROBLEMS = [
    (r"\sum (y_i - \mu)^2", r"\mu", lambda one, x, y: ([one], y)),
    (r"\sum (y_i - a - b x_i)^2", "a, b", lambda one, x, y: ([one, x], y)),
    (r"\sum e_i^2", "b_1, b_0", lambda one, x, y: ([x, one], y)),
    (r"\sum \epsilon_i^2 / (2 \sigma^2)", r"\beta_0, \beta_1", lambda one, x, y: ([one, x], y)),
    (r"S(b) = \sum (y_i - 3 - b x_i)^2", "b", lambda one, x, y: ([x], y - 3)),
    (r"\sum |y_i - a - b x_i|^2", "a, b", lambda one, x, y: ([one, x], y)),
    (r"\sum (x_i - a - b y_i)^2", "a, b", lambda one, x, y: ([one, y], x)),
    (r"\sum (y_i - a - b (x_i - \bar x))^2", "a, b", lambda one, x, y: ([one, x - x.mean()], y)),
    (r"\sum (y_i - a - b x_i - c x_i^2)^2", "a, b, c", lambda one, x, y: ([one, x, x**2], y)),
    (r"\sum (y_i - a - b x_i - c z_i)^2", "a, b, c", lambda one, x, y: ([one, x, 1 / x], y)),
    (r"\sum (y_i - b x_i - c z_i)^2", "b, c", lambda one, x, y: ([x, 1 / x], y)),
    (r"\sum (y_i - a - b \log x_i)^2", "a, b", lambda one, x, y: ([one, np.log(x)], y)),
    (r"\sum_{i=2}^n (y_i - a - b y_{i-1})^2", "a, b", lambda one, x, y: ([one[1:], y[:-1]], y[1:])),
    (r"\sum w_i (y_i - a - b x_i)^2", "a, b", lambda one, x, y: weighted([one, x], y, 1 + x)),
    (r"\sum (y_i - a - b x_i)^2 / x_i^2", "a, b", lambda one, x, y: weighted([one, x], y, x**-2)),
    (
        r"\sum (y_i - a - b x_i)^2 + \lambda b^2",
        "a, b",
        lambda one, x, y: penalized([one, x], y, 0, 2),
    ),
    (
        r"\frac1n \sum (y_i - b x_i)^2 + \lambda b^2",
        "b",
        lambda one, x, y: penalized([x], y, 2 * np.sqrt(len(x))),
    ),
    (
        r"\sum (y_i - a - b x_i - c x_i^2 - d x_i^3)^2",
        "a, b, c, d",
        lambda one, x, y: ([one, x, x**2, x**3], y),
    ),
]
VALUES = [r"\lambda = 4", "w_i = 1 + x_i", "z_i = 1 / x_i"]


@pytest.mark.parametrize(("criterion", "over", "problem"), PROBLEMS)
def test_the_solution_agrees_with_lstsq(criterion, over, problem):
    derivation = minimize(criterion, over)
    assert derivation.unique
    random = np.random.default_rng(7)
    for n in (6, 11):
        x, y = random.uniform(1, 9, n).round(2), random.normal(5, 3, n).round(2)
        columns, target = problem(np.ones(n), x, y)
        expected = np.linalg.lstsq(np.column_stack(columns), target)[0]
        fit = workings.fit(x, y)
        found = [float(fit.evaluate(each, given=VALUES)) for each in derivation.solution.values()]
        assert found == pytest.approx(expected, rel=1e-7)


@pytest.mark.parametrize(
    ("criterion", "over"),
    [
        (r"\sum (Y_i - b_0 - b_1 X_i)^2", "b0, b1"),
        (r"\sum (y_i - \beta_0 - \beta_1 x_i)^2", "beta_0,beta1"),
        (r"\sum (y_i - \alpha - \beta x_i)^2", "alpha beta"),
        (r"\sum (y_i - \hat \alpha - \hat \beta x_i)^2", r"\hat \alpha; \hat \beta"),
        (r"$\min_{a,b} \sum (y_i - a - b x_i)^2$", "(a, b)"),
        (r"(\hat a, \hat b) = \arg\min_{a, b \in \mathbb{R}} \sum (y_i - a - b x_i)^2", "a, b"),
        (r"\operatorname*{arg\,min}_{a, b} \sum (y_i - a - b x_i)^2", "a, b"),
        (r"S(a, b) = \sum e_i^2 = \sum (y_i - a - b x_i)^2", "a, b"),
    ],
)
def test_the_usual_line_as_people_type_it(criterion, over):
    intercept, slope = minimize(criterion, over).solution.values()
    assert slope == symbols.Sxy / symbols.Sxx
    assert intercept == symbols.ybar - slope * symbols.xbar


@pytest.mark.parametrize(
    ("criterion", "over", "best"),
    [
        (r"E[(c \cdot SSE - \sigma^2)^2]", "c", 1 / symbols.n),
        (r"Var(b_0 + b_1 c)", "c", symbols.xbar),
        (r"Var(\hat y_0)", "x_0", symbols.xbar),
        (r"Var(w y_1 + (1 - w) y_2)", "w", sympy.Rational(1, 2)),
    ],
)
def test_an_unknown_may_stand_inside_a_moment(criterion, over, best):
    derivation = minimize(criterion, over)
    assert derivation.solution[over] == best
    assert any("the errors" in each for each in derivation.assumptions)


@pytest.mark.parametrize("centred", [r"\sum x_i = 0", r"\bar x = 0"])
def test_a_hypothesis_simplifies_the_solution(centred):
    derivation = minimize(r"\sum (y_i - a - b x_i)^2", "a, b", centred)
    assert derivation.solution["a"] == symbols.ybar
    assert len(derivation.assumptions) == 1


def test_ridge_comes_out_in_centred_sums():
    ridge = minimize(r"\sum (y_i - a - b x_i)^2 + \lambda b^2", ["a", "b"], r"\lambda \ge 0")
    assert ridge.solution["b"] == symbols.Sxy / (symbols.Sxx + sympy.Symbol("lambda"))
    assert ridge.assumptions[0] == "λ ≥ 0"
    assert "a = ȳ − bx̄" in normalize("NFC", str(ridge))


def test_two_predictors_have_the_usual_form():
    text = str(minimize(r"\sum (y_i - a - b x_{1i} - c x_{2i})^2", "a, b, c"))
    assert "c = (S₁₁ S_2y − S₁₂ S_1y) / (S₁₁S₂₂ − S₁₂²)" in text


def test_check_accepts_a_solution():
    solution = minimize(r"\sum w_i (y_i - a - b x_i)^2", ["a", "b"], ["w_i = 1"]).solution
    assert workings.check(sympy.Eq(solution["a"], symbols.b0)).verdict == "proved"
    assert workings.check(sympy.Eq(solution["a"], symbols.b1)).verdict == "refuted"


def test_a_sympy_criterion():
    c, (x, y, i) = sympy.Symbol("c"), (symbols.x, symbols.y, symbols.i)
    found = minimize(sympy.Sum((y[i] - x[i] - c) ** 2, (i, 1, symbols.n)), [c]).solution
    assert found == {c: symbols.ybar - symbols.xbar}


def test_a_sign_that_was_not_given_is_listed_as_an_assumption():
    derivation = minimize(r"\sum (y_i - b x_i)^2 + \lambda b^2", "b")
    assert "Σxᵢ² + λ > 0" in derivation.assumptions
    assert "depends on signs" in str(derivation)
    assert "depends on signs" not in str(minimize(r"\sum w_i (y_i - m)^2", "m", "w_i > 0"))


@pytest.mark.parametrize(
    ("criterion", "over", "given"),
    [
        (r"\sum (y_i - (a + b) x_i)^2", "a, b", []),
        (r"\sum (y_i - a - b x_i - c z_i)^2", "a, b, c", ["z_i = 2 x_i + 1"]),
    ],
)
def test_it_says_when_the_minimum_is_not_unique(criterion, over, given):
    derivation = minimize(criterion, over, given)
    assert not derivation.unique
    assert "not unique" in str(derivation)
    free = over[-1]
    assert derivation.solution[free] == sympy.Symbol(free)
    assert derivation.solution["a"].has(sympy.Symbol(free))


@pytest.mark.parametrize(
    "criterion",
    [r"-\sum (y_i - a - b x_i)^2", "a^2 - b^2", "a b", "a^2 + b", "a^2 + 4 a b + b^2"],
)
def test_no_minimum(criterion):
    with pytest.raises(NoMinimumError, match="no minimum"):
        minimize(criterion, "a, b")


@pytest.mark.parametrize(
    "criterion", [r"\sum |y_i - a|", r"\sum (y_i - a)^4", r"\sum (y_i - \exp(a x_i))^2", "a + 1/a"]
)
def test_not_quadratic(criterion):
    with pytest.raises(NotQuadraticError, match="not quadratic in a"):
        minimize(criterion, "a")


@pytest.mark.parametrize(
    ("criterion", "over", "given", "message"),
    [
        (r"\sum (y_i - a)^2", "b", [], "does not depend on b"),
        (r"\sum (y_i - a)^2", [], [], "from 1 to 4"),
        (r"\sum (y_i - a)^2", "a + 1", [], "cannot be an unknown"),
        (r"\sum (y_i - b_0)^2", r"b_0, \hat\beta_0", [], "the same symbol"),
        (r"(y_i - a)^2", "a", [], "outside any sum"),
        (r"\sum (y_i - a)^2", "a", ["a > 0"], "constrains an unknown"),
        (r"E[|y_1 - c|]", "c", [], "inside E"),
        (r"a^2 + |a| / |a|", "a", [], "no rule for the derivative"),
        (r"\sum (y_i - m x_i - n)^2", "m, n", [], "n is the sample size"),
        (r"\min_{b \ge 0} \sum (y_i - b x_i)^2", "b", [], "has a constraint"),
        (r"\min_{b \in [0, 1]} \sum (y_i - b x_i)^2", "b", [], "has a constraint"),
        (r"\sum (y_i - a)^2 = \sum (x_i - a)^2", "a", [], "no relation sign"),
        (r"\|y - X \beta\|^2", r"\beta", [], "matrix form"),
    ],
)
def test_bad_input_gets_a_message(criterion, over, given, message):
    with pytest.raises(workings.WorkingsError, match=message):
        minimize(criterion, over, given)


def test_the_command(tmp_path):
    arguments = ["minimize", r"\sum w_i (y_i - m)^2", "--over", "m", "--given", "w_i > 0"]
    result = CliRunner().invoke(main, arguments)
    assert (result.exit_code, "m = Σwᵢyᵢ / Σwᵢ" in result.output) == (0, True)
    assert CliRunner().invoke(main, [*arguments, "-o", str(tmp_path / "m.tex")]).exit_code == 0
    assert r"\frac{\sum" in (tmp_path / "m.tex").read_text("utf-8")
    assert CliRunner().invoke(main, ["minimize", "-a^2", "--over", "a"]).exit_code == 2
