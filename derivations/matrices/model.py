"""The model y = Xβ + ε. X is n by p, of full rank. Each name is its own LaTeX spelling."""

from derivations import model
from derivations.context import Definition
from derivations.tree import Expr, Func, Index, N, Point, Sym, number

X, y = Sym(r"\mathbf{X}"), Sym(r"\mathbf{y}")
beta, estimates = Sym(r"\boldsymbol{\beta}"), Sym(r"\hat{\boldsymbol{\beta}}")
errors, residuals = Sym(r"\boldsymbol{\epsilon}"), Sym(r"\mathbf{e}")
fitted = Sym(r"\hat{\mathbf{y}}")
H, M = Sym(r"\mathbf{H}"), Sym(r"\mathbf{M}")
identity = Sym(r"\mathbf{I}")
identity_n, identity_p = Sym(r"\mathbf{I}_{n}"), Sym(r"\mathbf{I}_{p}")
ones, J = Sym(r"\mathbf{1}"), Sym(r"\mathbf{J}")
p = Sym("p")


def transpose(matrix: Expr) -> Expr:
    return Func("transpose", matrix)


UNIT = r"\mathbf{u}#unit"  # with an index i: the i-th column of the identity


def picked_out(term: Sym) -> Expr | None:
    """xᵢ, yᵢ, eᵢ or h_ij as a product with columns of the identity; and ŷ₀ as x₀′β̂."""
    if term.name == "fitted" and isinstance(term.indices[0], Point):
        return transpose(Sym("x", term.indices)) * estimates
    if not term.indices or not all(isinstance(index, Index) for index in term.indices):
        return None
    first, last = (Sym(UNIT, (index,)) for index in (term.indices[0], term.indices[-1]))
    if term.name == "x":
        return transpose(X) * first
    if term.name == "hat":
        return transpose(first) * H * last
    return transpose(first) * VECTORS[term.name] if term.name in VECTORS else None


_GRAM_INVERSE = (transpose(X) * X) ** -1
_FORMULAS = {
    errors: y - X * beta,
    estimates: _GRAM_INVERSE * transpose(X) * y,
    fitted: X * estimates,
    residuals: y - fitted,
    H: X * _GRAM_INVERSE * transpose(X),
    M: identity - H,
    J: ones * transpose(ones),
    model.msr: model.ss_regression / (p - 1),
    model.mse: model.ss_residual / (N - p),
}
DEFINITIONS = [Definition(head, body) for head, body in _FORMULAS.items()]

ONE_PREDICTOR = Definition(p, number(2))

SHAPES: dict[Sym, tuple[str, str | int]] = {
    X: ("n", "p"),
    beta: ("p", 1),
    estimates: ("p", 1),
    **dict.fromkeys((y, errors, residuals, fitted, ones), ("n", 1)),
}
IDENTITIES = {identity: None, identity_n: "n", identity_p: "p"}  # each with its size, if it says
# The vector whose entries a sequence is.
VECTORS = {"y": y, "error": errors, "residual": residuals, "fitted": fitted}
# A new meaning for one of these carries on into everything that is computed from it.
CARRIED = frozenset({estimates, fitted, residuals})

# Bold or not.
SPELLINGS = {
    X: ["X"],
    y: ["y", "Y"],
    beta: [r"\beta"],
    estimates: [r"\hat{\beta}", "b", r"\hat{\beta}_{ols}", r"\hat{\beta}_{LS}", "b_{ols}"],
    errors: [r"\epsilon", "u"],
    residuals: ["e", r"\hat{\epsilon}", r"\hat{u}", r"\hat{e}"],
    fitted: [r"\hat{y}", r"\hat{Y}"],
    H: ["H", "P", "P_{x}"],
    M: ["M", "M_{x}"],
    identity: ["I"],
    identity_p: ["I_{p}", r"I_{p\cdot p}"],
    identity_n: ["I_{n}", "I_{N}", r"I_{n\cdot n}", r"I_{N\cdot N}"],
    ones: ["1", "1_{n}", "1_{N}", r"\iota", r"\iota_{n}"],
    J: ["J", "J_{n}"],
    p: ["p"],
}
