"""The catalogue's entries in matrix form: what they conclude, as text and in SymPy."""

import pytest
import sympy

import workings
from derivations import catalogue
from numeric.evaluator import search

NAMES = [name for name, entry in catalogue.entries().items() if entry.topic.startswith("matri")]

n, p = sympy.symbols("n p", integer=True, positive=True)
sigma = sympy.Symbol("sigma")
X, H = sympy.MatrixSymbol("X", n, p), sympy.MatrixSymbol("H", n, n)
y, estimates = sympy.MatrixSymbol("y", n, 1), sympy.MatrixSymbol("betahat", p, 1)

LAST_LINES = {
    "matrix-normal-equations": "X′Xβ̂ = X′y",
    "matrix-estimator": "β̂ = (X′X)⁻¹X′y",
    "matrix-one-predictor": "β̂ = [β̂₀; β̂₁]",
    "hat-matrix": "tr(H) = p",
    "residual-maker": "tr(M) = n − p",
    "matrix-residuals": "y\u0302′e = 0",
    "matrix-minimum": "‖y − Xc‖² ≥ ‖e‖²",
    "matrix-anova": "SST = SSR + SSE",
    "matrix-unbiased": "E[β̂] = β",
    "matrix-variance": "Var(β̂) = σ²(X′X)⁻¹",
    "matrix-expected-sse": "E[MSE] = σ²",
    "matrix-residual-covariance": "Cov(β̂, e) = 0",
    "matrix-gauss-markov": "Var(Cy) ≥ Var(β̂)",
    "matrix-weighted-least-squares": "Var(β̃) = σ²(X′WX)⁻¹",
}


@pytest.mark.parametrize("name", NAMES)
def test_the_last_result(name):
    results = workings.derive(name).to_text().split("\nResult")[1]
    assert results.split("\n\n")[1].splitlines()[-1].strip() == LAST_LINES[name]


@pytest.mark.parametrize("name", NAMES)
def test_every_line_holds_on_small_matrices(name):
    for step in catalogue.build(name).steps:
        finding = search(step.relation, step.proof.context)
        assert finding.witness, (step.relation, finding.obstacle)
        assert finding.counterexample is None


def test_the_analysis_of_variance_needs_a_column_of_ones():
    assert workings.derive("matrix-anova").assumptions == ["H𝟏 = 𝟏"]


@pytest.mark.parametrize("name", ["matrix-gauss-markov", "matrix-expected-sse"])
def test_the_errors_need_not_be_normal(name):
    assumed = " ".join(workings.derive(name).assumptions)
    assert "uncorrelated" in assumed
    assert "normal" not in assumed


@pytest.mark.parametrize("name", NAMES)
def test_both_sides_of_each_line_have_one_shape_in_sympy(name):
    for step in workings.derive(name).steps:
        left, right = (getattr(side, "shape", ()) for side in step.relation.args)
        assert left == right, step
        assert sympy.latex(step.relation)


def test_results_are_sympy_matrix_expressions():
    assert workings.derive("matrix-estimator").result.args == (
        estimates,
        sympy.MatMul(sympy.Inverse(X.T * X), X.T, y),
    )
    assert workings.derive("hat-matrix").result.args == (sympy.Trace(H), p)
    variance = workings.derive("matrix-variance").result
    assert str(variance.lhs) == "Var(betahat)"
    assert variance.rhs == sympy.MatMul(sigma**2, sympy.Inverse(X.T * X))


def test_the_estimator_in_sympy_gives_the_fitted_line():
    xs, ys = [1, 2, 4, 7], [3, -1, 2, 9]
    data = {X: sympy.ImmutableMatrix([[1, x] for x in xs]), y: sympy.ImmutableMatrix(ys)}
    found = workings.derive("matrix-estimator").result.rhs.xreplace(data).doit()
    exact = workings.fit(xs, ys).exact
    assert list(found) == [exact.intercept, exact.slope]


def test_a_one_by_one_product_is_a_number_in_sympy():
    total = workings.derive("matrix-minimum").result.rhs
    residuals = {sympy.MatrixSymbol("e", n, 1): sympy.ImmutableMatrix([1, -2, 2])}
    assert total.xreplace(residuals).doit() + 1 == 10


def test_explicit_entries_are_a_sympy_matrix():
    inverse = workings.derive("matrix-one-predictor").results[0].rhs.doit()
    assert inverse[0, 1] == -sympy.Symbol("xbar") / sympy.Symbol("S_xx")
