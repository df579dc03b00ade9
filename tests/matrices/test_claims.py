"""Claims as different books spell them. The labels in claims.txt are model-labelled."""

from pathlib import Path

import pytest

import workings
from derivations.matrices.reading import looks_like_matrices

ROWS = Path(__file__).with_name("claims.txt").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("row", [row for row in ROWS if row and not row.startswith("#")])
def test_verdict(row):
    verdicts, text = row.split(maxsplit=1)
    claim, *given = text.split(" ;; ")
    report = workings.check(claim, given=given)
    assert report.verdict in verdicts.split("|"), [(s.text, s.note) for s in report.steps]


@pytest.mark.parametrize(
    "latex",
    [
        r"\sum_{t=1}^T x_t",
        r"\sum_{t = 1}^{T} x_t",
        r"\prod\limits_{t=1}^T x_t",
        r"SS^{Total}",
        r"f'(x) = 0",
        r"R^2 = R",
        r"M_X(t) = E[e^{tX}]",
        r"E[Y \mid \mathbf{x}] = \beta_0 + \beta_1 x",
        r"|a||b| = |ab|",
        r"X \beta_1",
        r"\mathrm{Cov}(\hat\beta_0, \hat\beta_1)",
    ],
)
def test_scalar_form_is_not_taken_for_matrices(latex):
    assert not looks_like_matrices(latex)


@pytest.mark.parametrize(
    ("claim", "words"),
    [
        (r"(X^TX)^{-1} = X^{-1}(X^T)^{-1}", "only a square matrix has an inverse: X is n by p"),
        (r"\hat\beta = X^Ty(X^TX)^{-1}", "the shapes do not fit"),
        (r"\mathbf 1^T e = 0", "if X has a column of ones"),
        (r"X_1'e = 0", "X₁ is not defined"),
    ],
)
def test_an_undecided_claim_says_why(claim, words):
    (step,) = workings.check(claim).steps
    assert step.verdict == "undecided"
    assert words in step.note
