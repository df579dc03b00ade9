"""The reader and the printers."""

import pickle

import pytest

from derivations.errors import UnreadableError
from derivations.latex.tokens import MAX_DEPTH, MAX_LENGTH
from derivations.notations import NOTATIONS, STANDARD
from derivations.printing import to_latex, to_text
from derivations.scope import Scope
from derivations.tree import Index, Sym
from workings import check

SPELLINGS = {
    "β̂₁": r"\hat{\beta}_1 ; \hat\beta_1 ; \hat{\beta_1} ; \widehat \beta _{1 } ; b_1",
    "x̄": r"\bar x ; \overline{X} ; \bar{x_i} ; \overline{X}_n",
    "ŷᵢ²": r"\hat y_i^2 ; \hat{Y_i}^2 ; \hat y^2_i ; {\hat{y}_{i}}^{2}",
    "S_xy": r"S_{xy} ; S_xy ; Sxy ; S_{XY} ; SS_{xy}",
    "Σxᵢyᵢ": r"\sum x_i y_i ; \sum\limits_{i = 1}^{n} X_iY_i ; \sum^n_{i=1}x_i\cdot y_i ; "
    r"\sum xy ; \Sigma x_i y_i ; \sum_i {x_i y_i} ; \sum_{1 \le i \le n} x_i y_i",
    "Σxᵢyᵢ − nx̄ȳ": r"\sum x_i y_i - n \bar x \bar y",
    "Σxᵢ Σyᵢ": r"\sum x_i \sum y_i ; \left(\sum x_i\right)\Big(\sum y_i\Big)",
    "Σ(yᵢ − ŷᵢ)": r"\sum y_i - \hat y_i",
    "(Σxᵢ) − xᵢ": r"(\sum x_i) - x_i",
    "(1/n) Σxᵢ": r"\frac1n \sum x_i ; 1/n \sum x_i ; \dfrac{1}{n}\displaystyle\sum x_i",
    "σ² / (nS_xx)": r"\sigma^2/nS_{xx} ; {\sigma^2 \over n S_{xx}}",
    "Var(β̂₁)": r"Var(b_1) ; \mathbb{V}[b_1 \mid X] ; \sigma^2\{b_1\} ; \operatorname{var}(b_1|x)",
    "E[(yᵢ − ȳ)²]": r"E(y_i - \bar y)^2 ; \mathbb{E}\left[(y_i - \bar y)^2\right]",
    "(E[yᵢ])²": r"E[y_i]^2",
    "SSE (S_xy²)²": r"\mathrm{SSE} (S_{xy}^2)^2",
    "|r|": r"|r| ; \left| r \right| ; \lvert r \rvert",
    "exp(−a)": r"e^{-a} ; \exp\{-a\}",
    "Σeᵢ²": r"\sum e^2 ; \underbrace{\sum \hat\varepsilon_i^2}_{SSE} ; \sum \hat u_i^2 \label{a}",
}


@pytest.mark.parametrize(
    ("latex", "text"),
    [(each, text) for text, row in SPELLINGS.items() for each in row.split(" ; ")],
)
def test_spelling(latex, text):
    shown = to_text(Scope.of().expression(latex))
    assert shown.replace(" ", "") == text.replace("ȳ", "y\u0304").replace("ŷ", "y\u0302").replace(
        " ", ""
    )


@pytest.mark.parametrize(
    ("latex", "stop"),
    [
        (r"\sum (x_i - \bar x = 0", "(x_i"),
        (r"x_i + \unknown{a} = 0", r"\unknown"),
        (r"a = b \quad c = d", "c = d"),
        (r"\frac{a}{b} + = 1", "= 1"),
        (r"E[y_i \mid \bar y] = 0", r"\mid"),
        (r"\sum_{i \in A} x_i = 0", r"i \in"),
        (r"2 3 = 6", "3 = 6"),
    ],
)
def test_the_reader_says_where_it_stopped(latex, stop):
    with pytest.raises(UnreadableError) as caught:
        Scope.of().read(latex)
    assert latex[caught.value.position :].startswith(stop)


@pytest.mark.parametrize(("opener", "closer"), [("(", ")"), (r"\frac{1}{", "}"), (r"\sqrt{", "}")])
def test_the_limit_on_nesting(opener, closer):
    def nested(depth):
        side = opener * depth + "1" + closer * depth
        return check(f"n {side} = n").steps[0]

    assert nested(MAX_DEPTH).verdict == "proved"
    assert f"{MAX_DEPTH} levels" in nested(MAX_DEPTH + 1).note


def test_the_limit_on_length():
    terms = (MAX_LENGTH - 20) // 2
    assert check("+".join("a" * terms) + f"={terms}a").verdict == "proved"
    assert "20,000 characters" in check("a+" * MAX_LENGTH + "a=0").steps[0].note


@pytest.mark.parametrize("notation", NOTATIONS.values(), ids=NOTATIONS)
def test_every_quantity_reads_back_in_every_notation(notation):
    for key in STANDARD.own:
        count = 2 if key == "hat" else key in ("x", "y", "error", "fitted", "residual")
        symbol = Sym(key, (Index("i"),) * count)
        assert Scope.of(notation).expression(to_latex(symbol, notation)) == symbol


def test_a_sum_after_a_product_is_not_printed_inside_it():
    formula = Scope.of().expression(r"(\sum_i \prod_j w_i) \sum_i y_i")
    assert Scope.of().expression(to_latex(formula)) == formula


def test_a_pickled_tree_leaves_its_hash_behind():
    """The hash of a name differs between processes, so a stored one would break look-ups."""
    tree = Scope.of().expression(r"\sum (w_i - 1)^2")
    hash(tree)
    copy = pickle.loads(pickle.dumps(tree))
    assert copy == tree and not copy._hash


@pytest.mark.parametrize(
    "name", ["y__i", "y_{a_}", r"y_{\hat}", r"y_{^}", r"y_{a \mathrm}", r"w_\bar"]
)
def test_a_broken_subscript_gives_a_report_that_prints(name):
    assert "1 proved" not in str(check(f"{name} = 1"))
