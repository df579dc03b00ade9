"""Splitting a formula into statements."""

import pytest

from workings.documents.sources import formulas_in
from workings.documents.statements.splitting import statements_in


def split(text):
    statements = (each for found in statements_in(formulas_in(text)) for each in found)
    return [[" ".join(side.split()) for side in each.sides] for each in statements if each.signs]


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"a &= b \\ &= c = d \\[2ex] &= e", ["a b c d e"]),
        (r"a &=& b \\ c &=& d", ["a b", "c d"]),
        (r"a \\ &= b", ["a b"]),
        (r"a = \\ = b", ["a b"]),
        (r"a &= b & c &= d", ["a b", "c d"]),
        (r"a = b \quad\text{and}\quad c = d", ["a b", "c d"]),
        (r"a = b ~~~ c = d, e = f \; .", ["a b", "c d", "e f"]),
        (r"a = b \Rightarrow c = d \iff e = f", ["a b", "c d", "e f"]),
        (r"a = b \rightarrow c = d", ["a b", "c d"]),
        (r"a &\overset{\eqref{eq:x}}{=} b \label{y} \tag{3}", ["a b"]),
        (r"a &= b && \text{(by symmetry)} \\ &= c \qquad (4.2)", ["a b c"]),
        (r"a &= b \Leftarrow \mbox{since } p = q \\ (expanding~it) &= c", ["a b c"]),
        (r"a &= b \\ & Since~ p = q \\ &= c", ["a b c", "p q"]),
        (r"a &= b \quad \text{where } p = q \\ &= c", ["a b c", "p q"]),
        (r"\boxed{a = b}", ["a b"]),
        (r"\left\{ \begin{array}{l} a = b \\ c = d \end{array} \right.", ["a b", "c d"]),
        (r"H_0: a = b \quad \text{vs} \quad H_1: a \ne b", ["a b", "a b"]),
    ],
)
def test_sides(latex, expected):
    assert split(f"$${latex}$$") == [chain.split() for chain in expected]


def test_a_row_may_carry_one_side_on():
    assert split(r"$$a &= b \\ &\quad - c \\ &= d \\ -e &= f$$") == [
        ["a", "b - c", "d"],
        ["-e", "f"],
    ]


def test_signs_inside_brackets_and_limits_are_not_steps():
    latex = r"E[Y \mid X = x] = \sum_{i=1}^n P(a < b)"
    assert split(f"${latex}$") == [[r"E[Y \mid X = x]", r"\sum_{i=1}^n P(a < b)"]]


def test_a_chain_goes_on_in_the_next_block():
    assert split("$$a = b$$ and, as $p = q$,\n$$= c$$") == [["a", "b"], ["p", "q"], ["b", "c"]]


def test_an_unclosed_bracket_spoils_only_its_own_side():
    assert split(r"$$a &= (b \\ &= c) \\ &= d$$") == [["a", "(b", "c)", "d"]]
