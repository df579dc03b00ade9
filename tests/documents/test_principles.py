"""Each principle of the checker, with a text that it spares and a like one that it must catch."""

import pytest

from derivations.latex.tokens import MAX_LENGTH
from workings import check
from workings.documents import check_file, check_text

CRITERION = r"$$Q = \sum (y_i - \beta_0 - \beta_1 x_i)^2$$ "
GRADIENT_AT_ZERO = r"\frac{\partial Q}{\partial \beta_0} \Big|_{\beta_0 = 0}"
LINE = r"$$\hat y = a + bx$$ "
ROBUST = r"$$se(b_1) = \sqrt{\sum (x_i - \bar x)^2 e_i^2}/S_{xx}$$"
CONSTRAINED = r"$k_i = (x_i - \bar x)/S_{xx}$. Assume $$\sum d_i = 0, \quad \sum d_i x_i = 0$$ "
HEDGE = r"$$v(h) = S_{yy} - 2hS_{xy} + h^2 S_{xx}$$ "


def last(text):
    return [step for step in check_text(text).steps if step.role != "range"][-1]


def verdicts(text):
    return " ".join(step.verdict for step in check_text(text).steps)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        # A formula far from the usual one may be set up by words that no list foresees.
        ("White's formula is " + ROBUST, "undecided"),
        ("The standard error is " + ROBUST, "refuted"),
        (r"White's formula is $$se(b_1) = \sqrt{MSE/S_{xy}}$$", "refuted"),
        (r"Nach Logarithmieren: $$\sum \ln y_i = n b_0 + b_1 \sum x_i$$", "undecided"),
        (r"Nach Logarithmieren: $$\sum y_i = b_0 + b_1 \sum x_i$$", "refuted"),
        (r"Take ratios. $$b_1 = \bar y/\bar x$$ $$Var(b_1) = \sigma^2/(n \bar x^2)$$", "undecided"),
        # Letters are reused.
        (LINE + "$$E(a) = a$$", "noted"),
        (LINE + "$$E(aY + b) = a E(Y) + b$$", "noted"),
        (LINE + r"$$Var(b) = \sigma^2 S_{xx}$$", "refuted"),
        (LINE + r"$$e = \sum (y - \hat y)^2$$ $$e = S_{yy} - b S_{xy}$$", "proved"),
        (LINE + r"$$e = \frac1n \sum e_i$$", "refuted"),
        (LINE + r"$$e = y + \hat y$$", "refuted"),
        (r"$$RSS = \sum (\hat y_i - \bar y)^2$$ $$R^2 = RSS/TSS$$", "proved"),
        ("$$R^2 = RSS/TSS$$", "refuted"),
        (r"$$MS_R = SSE/(n - 2)$$ $$t^2 = b_1^2 S_{xx}/MS_R$$", "proved"),
        (LINE + r"$$x = a + by$$ $$b = S_{xy}/S_{yy}$$", "undecided"),
        (LINE + r"$$b = S_{xy}/S_{yy}$$", "refuted"),
        # A name that is stated again is either rewritten or varied.
        (HEDGE + r"$$v(h) = SSE + (h + b_1)^2 S_{xx}$$", "refuted"),
        (r"$$D = \sum e_i^2$$ $$D = S_{yy} + b_1 S_{xy}$$", "refuted"),
        (r"$$w_i = 1/x_i$$ $$w_i = 1/x_i^2$$", "noted"),
        (r"Let $c = \bar y/\bar x$ and $\hat y_i = c x_i$. $$\sum e_i x_i = 0$$", "undecided"),
        (r"$$w_i = x_i$$ $$w_i = y_i$$ $$\sum w_i = n \bar x$$", "undecided"),
        (r"$$\hat c = S_{xy}/S_{xx}$$ $$\sum e_i^2 = S_{yy} - c S_{xy}$$", "refuted"),
        (r"$$f(t) = \sum (y_i - t)^2$$ $$\sum (y_i - t) = 0$$", "undecided"),
        (r"$$Cov(y_i, y_j) = \sigma_i^2 \delta_{ij}$$", "noted"),
        (r"$$Cov(e_i, e_j) = \sigma^2 (\delta_{ij} + h_{ij})$$", "refuted"),
        (r"$$\frac{\partial b_1}{\partial y_i} = (x_i - \bar x)/S_{xx}$$", "proved"),
        # Words name a setting.
        (
            r"The errors have variance $\sigma^2 x_i$. $$Var(\bar y) = \sigma^2 \bar x/n$$",
            "undecided",
        ),
        (r"The errors have unit variance. $$Var(b_1) = 1/S_{xx}$$", "proved"),
        (r"$$R^2 = 1 - MSE/(SST/(n - 1))$$", "undecided"),
        (r"$$\hat y = b_0 + b_1/x$$", "noted"),
        (r"$$R^2 = 1 - 0/SST = 1$$ $$R^2 = 1 + SSE/SST$$", "refuted"),
        # Spelling suggests a meaning.
        (r"$$\sigma^2_{b_1} = \sigma^2/S_{xx}$$", "proved"),
        (r"$$\sigma^2_{b_1} = \sigma^2/S_{xy}$$", "refuted"),
        (r"$$\sigma^2_{b_1} = \sum (x_i - \bar x)^2 e_i^2/S_{xx}^2$$", "noted"),
        (r"$$SP = \sum (X - M_X)(Y - M_Y)$$", "proved"),
        (r"$$MSE = SSE/(n - k - 1)$$", "proved"),
        (r"$$\Delta = n \sum x_i^2 - (\sum x_i)^2$$ $$\Delta = S_{xx}$$", "refuted"),
        (r"$$x^T x = S_{xx} + n \bar x^2$$", "proved"),
        # A sum ends at the next sign, unless something shows that it reaches further.
        (r"$$S_{xx} = \sum x_i^2 - \bar x^2$$", "refuted"),
        (CRITERION + r"$$\sum y_i - \beta_0 - \beta_1 \sum x_i = 0$$", "refuted"),
        (r"$$S_{xy} = \sum x_i y_i - \bar x y_i - x_i \bar y + \bar x \bar y$$", "proved"),
        (r"$$\sum x_i^2 - 2 \bar x x_i + \bar x^2 = \sum x_i^2 - n \bar x^2$$", "proved"),
        # Hats are left off.
        (r"$$\beta_1 = S_{xy}/S_{xx}$$ $$Var(\beta_1) = \sigma^2/S_{xx}$$", "undecided"),
        (r"$$\hat\beta_1 = S_{xy}/S_{xx}$$ $$Var(\beta_1) = \sigma^2/S_{xx}$$", "refuted"),
        # Large numbers may be algebra.
        (r"Let $x_i = i$. ¶ # Spread ¶ $$S_{xx} = n(n^2 - 1)/12$$", "proved"),
        (r"Let $x_i = i$. ¶ # Spread ¶ $$S_{xx} = n(n^2 + 1)/12$$", "refuted"),
        (r"Let $p_i = (x_i - 5)/10$. $$\sum (p_i - \bar p)^2 = S_{xx}/100$$", "proved"),
        (r"Let $p_i = (x_i - 5)/10$. $$\sum (p_i - \bar p)^2 = S_{xx}/10$$", "refuted"),
        # A step is judged, and mended, under the constraints on its names.
        (CONSTRAINED + r"$$\sum (k_i + d_i)^2 = 1/S_{xx} - \sum d_i^2$$", "refuted"),
        (r"For $i \ne j$, $Cov(e_i, e_j) = \sigma^2 h_{ij}$.", "refuted"),
    ],
)
def test_last_verdict(text, expected):
    assert last(text.replace(" ¶ ", "\n\n")).verdict == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"$$Cov(y_i, y_j) = \sigma^2$$ if $i = j$.", "proved noted"),
        (r"When $i = j$, $$Cov(y_i, y_j) = \sigma^2$$", "noted proved"),
        (r"$$Cov(y_i, y_j) = \sigma^2 \quad (i = j)$$", "proved"),
        (r"$$Cov(y_i, y_j) = \sigma^2, \quad i = j$$", "proved noted"),
        (r"$$Cov(y_i, y_j) = \sigma^2$$ if $i \ne j$.", "refuted noted"),
        (r"$$Var(b_0) = \sigma^2/n$$ provided $\bar x = 0$.", "proved noted"),
    ],
)
def test_a_condition_may_follow_its_formula(text, expected):
    assert verdicts(text) == expected


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"b_0 = \bar y - b_1 \bar x (3)", "proved"),
        (r"b_0 = \bar y + b_1 \bar x (3)", "refuted"),
        (r"\sum y_i = n b_0 + b_1 \sum x_i -(1)", "proved"),
        (r"b_1 = S_{xy}/S_{xx} \rightarrow (2)", "proved"),
        (r"b_1 = S_{xy}/S_{xx} \tag2", "proved"),
        (r"MSE = \frac{SSE}{n - 2}(9)", "proved"),
        (r"\sum e_i = 0 (5)", "proved"),
        (r"2 \sum x_i = n \bar x (2)", "proved"),
        (r"3 b_1 = b_1 (3)", "proved"),
        (r"6.5 = 2 + 1.5 (3)", "proved"),
    ],
)
def test_a_number_in_brackets_is_a_label_or_a_factor(latex, expected):
    assert verdicts(f"$${latex}$$") == expected


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"\left. \hat y \right|_{x = \bar x} = \bar y", "proved"),
        (r"\left. (b_0 + b_1 x) \right|_{x = \bar x} = \bar x", "refuted"),
        (GRADIENT_AT_ZERO + r" = -2\sum (y_i - \beta_1 x_i)", "proved"),
        (GRADIENT_AT_ZERO + r" = 2\sum (y_i - \beta_1 x_i)", "refuted"),
        (r"\hat y |_{x = 0} = \hat y |_{x = 1}", "unreadable"),
    ],
)
def test_the_values_at_an_evaluation_bar_are_put_in(latex, expected):
    assert last(f"{CRITERION} $${latex}$$").verdict == expected


def test_a_wrong_side_between_two_right_ones_is_no_convention():
    assert verdicts(r"$$RSS = \frac12 \sum e_i^2$$") == "noted"
    assert verdicts(r"$$RSS = \frac12 \sum e_i^2 = SST - b_1 S_{xy}$$") == "refuted noted"


def test_an_unusual_meaning_is_blamed_when_a_later_step_needs_the_usual_one():
    text = r"$$\hat\sigma^2 = SSE/(n - 1)$$ $$E(\hat\sigma^2) = \sigma^2$$"
    first, second = check_text(text).steps
    assert (first.verdict, first.suggestion[-7:], second.role) == (
        "refuted",
        "(n - 2)",
        "consequence",
    )


def test_a_repair_is_in_the_letters_of_the_document():
    text = r"$$\bar x = \frac{1}{N} \sum x_i$$ $$\sum y_i = b_0 + b_1 \sum x_i$$"
    assert last(text).suggestion == r"\sum y_i = N b_0 + b_1 \sum x_i"
    assert last(LINE + r"$$e = y + a - bx$$").suggestion == "e = y - a - bx"


def test_a_chain_may_be_laid_out_as_a_table(tmp_path):
    cells = [
        ("D", r"= \sum e_i^2", r"see \(\hat y_i\)"),
        ("", r"\text{\!}= \sum e_i y_i", ""),
        ("D", "= S_{yy} - b_1 S_{xy}", ""),
    ]
    rows = (rf"<tr><td>\[{a}\]</td><td>\[{b}\]</td><td>{why}</td></tr>" for a, b, why in cells)
    path = tmp_path / "table.html"
    path.write_text(f"<table>{''.join(rows)}</table>")
    assert [step.verdict for step in check_file(path).steps] == ["noted", "proved", "proved"]


def test_a_formula_has_the_same_limit_in_a_document_as_alone():
    latex = "n+" * 9996 + "n=9997n"
    latex = latex.replace("=", "=0", MAX_LENGTH - len(latex))
    assert len(latex) == MAX_LENGTH
    assert verdicts(f"$$\n{latex}\n$$") == check(latex).verdict == "proved"
    assert verdicts(f"$$\n1{latex}\n$$") == check("1" + latex).verdict == "unreadable"
