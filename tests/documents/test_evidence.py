"""The evidence that tells a slip from a meaning that only the prose gives."""

import pytest

from workings.documents import check_text

RIDGE = r"# Ridge regression ¶ Let $c = S_{xy}/(S_{xx} + \lambda)$. "
SHRUNK = RIDGE + r"$$c\lambda = \frac{\lambda S_{xy}}{S_{xx} + \lambda} = "
SPREAD = r"$$\sum d_i (d_i - c) = \sum (d_i^2 - c d_i) = "
VARIANCE = r"$$Var(b_1) = \sigma^2/S_{xx}$$ "
SUMS = r"$S_{xy} = 12.5$ and $S_{xx} = 50.0$, so "


def steps(text):
    return check_text(text.replace(" ¶ ", "\n\n")).steps


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        # Algebra is algebra in any section.
        (SHRUNK + r"S_{xy} - c S_{xx}$$", "proved"),
        (SHRUNK + r"S_{xy} + c S_{xx}$$", "refuted"),
        ("# Probability ¶ $$p(1 - p)^2 = p(1 - 2p + p^2) = p - 2p^2 + p^2$$", "refuted"),
        ("# Probability ¶ $$1 - q^2 = (1 - q)(1 + q) = p(1 + q)$$", "noted"),
        ("# Multiple regression ¶ $$s^2 = MSE = SSE/(n - 3)$$", "noted"),
        ("# Multiple regression ¶ $$MSE = SSE/(n - 2)$$", "noted"),
        ("# Multiple regression ¶ $$M(M + P) = M^2 + MP = M + MP$$", "noted"),
        (r"# Logit ¶ $$S_{yy} = \sum y_i^2 - n\bar y^2 = \sum y_i - n\bar y^2$$", "noted"),
        (r"# Time series ¶ $T = \sum y_i$. $$Var(T/n) = Var(T)/n^2 = Var(y_1)$$", "noted"),
        ("# Probability ¶ For large $n$, $$v(n - 1)/n = v - v/n = v$$", "noted"),
        # A sequence without a formula.
        (SPREAD + r"\sum d_i^2 + c \sum d_i$$", "refuted"),
        (SPREAD + r"\sum d_i - c \sum d_i$$", "undecided"),
        (r"$$\sum z_i y_i = \sum z_i (\hat y_i + e_i) = \sum z_i \hat y_i$$", "undecided"),
        # A letter that a definition has used as a number is not the error term.
        (r"Let $d = u - \bar x$. $$(n\bar x + u)/(n + 1) = \bar x + d/(n + 1)$$", "proved"),
        (r"Let $d = u - \bar x$. $$(n\bar x + u)/(n + 1) = \bar x - d/(n + 1)$$", "refuted"),
        # A k may be a name, and a formula with σ in it is no estimate.
        (r"$k = S_{xy}/S_{xx}$ $$SSE = S_{yy} - k S_{xy}$$", "proved"),
        (r"The estimators have $$Cov(b_0, b_1) = -\sigma^2 \bar x/S_{xy}$$", "refuted"),
        # Signs and ranges.
        (r"$$r \ge r^2$$", "refuted"),
        (r"We assume $S_{xy} > 0$. ¶ # Bounds ¶ $$r \ge r^2$$", "undecided"),
        (r"The slope is positive. $$SSE \ge SST$$", "refuted"),
        (r"Let $m = \sum x_i$. $$n/m + n/(n - m) = n^2/(m(n - m)) \ge 4$$", "noted"),
        (r"Let $m = \sum x_i$. $$\sigma^2/m + \sigma^2/(n - m) \ge 4\sigma^2/n$$", "undecided"),
        (r"Let $c > 0$. ¶ # Units ¶ $$\sqrt{c^2 S_{xx}} = c\sqrt{S_{xx}}$$", "undecided"),
        (r"It is unbiased if $\bar x = 0$. $$1/\sum x_i^2 \ge 1/S_{xx}$$", "refuted"),
        (r"The fit is good, and so $$SSR \ge SSE$$", "undecided"),
        # A variant of a formula that has been given, and a new form of it.
        (VARIANCE + r"If each run is done twice, $$Var(b_1) = \sigma^2/(2S_{xx})$$", "undecided"),
        (VARIANCE + r"We saw that $$Var(b_1) = \sigma^2/(2S_{xx})$$", "refuted"),
        (VARIANCE + r"For hand work, $$Var(b_1) = \sigma^2/(\sum x_i^2 - \bar x^2)$$", "refuted"),
        # Printed numbers.
        ("$$2/3 = 0.66$$", "undecided"),
        ("$$2/3 = 0.65$$", "refuted"),
        ("$$487.078/2886.222 = 0.167$$", "refuted"),
        (r"The gain is $0.35 \times 12 = 4200$ dollars.", "undecided"),
        (r"The gain is $0.35 \times 12 = 42$ dollars.", "refuted"),
        (r"The gain is $0.35 \times 12 = 4200$.", "refuted"),
        (r"$$1.5 \text{ h} = 90 \text{ minutes}$$", "noted"),
        (SUMS + "$b_1 = 0.25$. With age, $b_1 = S_{xy}/S_{xx} = 0.81$.", "noted"),
        (SUMS + "$b_1 = 0.52$. That is, $b_1 = S_{xy}/S_{xx} = 0.52$.", "refuted"),
        (r"$\sumy_i e_i = 0$", "unreadable"),
    ],
)
def test_last_verdict(text, expected):
    assert steps(text)[-1].verdict == expected


def test_two_names_may_have_changed_places():
    text = r"$w = 1/(1 + c)$ $$(\bar x + c\bar y)/(1 + c) = w\bar y + (1 - w)\bar x$$"
    assert steps(text)[-1].suggestion.replace(" ", "").endswith(r"=w\barx+(1-w)\bary")


def test_a_whole_result_with_its_point_lost_keeps_its_digits():
    assert steps(r"$$0.35 \times 12 = 42$$")[0].suggestion.endswith("= 4.2")


def test_an_equation_for_a_square_does_not_define_it():
    text = "$$p q^2 + q p^2 = pq(q + p)$$ $$p - pq = p^2$$"
    assert steps(text)[0].verdict == "proved"


def test_a_wrong_side_is_no_new_definition_even_after_write():
    text = r"$m = S_{xy}/S_{xx}$, which we may write $$m = r \sqrt{S_{xx}/S_{yy}} = b_1$$"
    assert [step.verdict for step in steps(text)] == ["noted", "refuted", "noted"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"$$X'X = \begin{pmatrix} 4 & 8 \\ 8 & 30 \end{pmatrix}$$", "noted"),
        (r"$$y'y - \hat\beta'X'y = 154 - 8516/56$$", "noted"),
        (r"$$e'e = y'y - 152$$", "noted"),
        (r"$$X'e = \begin{pmatrix} 0 \\ 0 \end{pmatrix}$$", "proved"),
        (r"$$X'y = \begin{pmatrix} 0 \\ 0 \end{pmatrix}$$", "refuted"),
    ],
)
def test_the_numbers_of_an_example_in_matrix_form_are_values(text, expected):
    model = r"$$y_i = \beta_0 + \beta_1 x_i + \epsilon_i$$ ¶ "
    assert steps(model + text)[-1].verdict == expected


@pytest.mark.parametrize(("divisor", "expected"), [("n", "proved"), ("n - 1", "refuted")])
def test_a_usual_name_keeps_the_meaning_that_the_document_has_confirmed(divisor, expected):
    text = r"$$SP = \sum (X - \bar X)(Y - \bar Y)$$ ¶ By hand, use ¶ "
    text += rf"$$SP = \sum XY - \frac{{(\sum X)(\sum Y)}}{{{divisor}}}$$"
    assert steps(text)[-1].verdict == expected
