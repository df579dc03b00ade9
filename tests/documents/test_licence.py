"""What authors write loosely raises no alarm, and the slips that look like it are still found."""

import pytest

from workings.documents import check_text

CRITERION = r"$$Q = \sum (y_i - \beta_0 - \beta_1 x_i)^2$$ "
GRADIENT = r"\frac{\partial Q}{\partial \beta_0}"
PREDICTION = r"$$Var(\hat y_0) = \sigma^2 (1 + 1/n + (x_0 - \bar x)^2/S_{xx})$$"
WEIGHTED = (
    r"$$S = \sum w_i (y_i - \beta_0 - \beta_1 x_i)^2$$ $$u = \sum w_i x_i / \sum w_i$$ "
    r"$$v = \sum w_i y_i / \sum w_i$$ "
)


def last_verdict(text):
    return check_text(text).steps[-1].verdict


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Alle Punkte liegen auf der Geraden. $$SSR = SST$$", "undecided"),
        (r"Bajo la hipótesis nula, $$E(MSR) = \sigma^2$$", "undecided"),
        ("The spreads are equal. $$b_1 = r$$", "undecided"),
        (r"At $x = \bar x$, $$Var(\hat y) = \sigma^2/n$$", "proved"),
        (r"For large $n$, $$Var(y_0 - \hat y_0) = \sigma^2$$", "undecided"),
        (rf"{CRITERION} Dropping the factor, $${GRADIENT} = \sum \epsilon_i$$", "undecided"),
        ("The variance of a prediction is " + PREDICTION, "undecided"),
        (r"$$Var(b_1) = MSE/S_{xx}$$", "undecided"),
        (r"$$r = -\sqrt{R^2}$$", "undecided"),
        (r"$$MSE = E[(\hat\beta_1 - \beta_1)^2]$$", "undecided"),
        (r"$$x^2 + y^2 = r^2$$", "undecided"),
        (r"$$\left. \hat\beta_0 + \hat\beta_1 x \right|_{x=0} = \hat\beta_0$$", "proved"),
        ("True or false?\n\n1. $\\sum e_i = 0$\n2. $\\sum e_i^2 = 0$", "undecided"),
        (r"A student claims that $$\hat\beta_1 = \bar y/\bar x$$", "undecided"),
        (r"$$t = \frac{\hat\beta_1 - 1}{se(\hat\beta_1)}$$", "noted"),
        (r"$$h_i > 4/n$$", "undecided"),
        (r"$$y_n = b_0 + b_1 x_n$$", "undecided"),
        (r"$R^2 = 0.5^2 = 25$\%", "proved"),
        (r"$$\bar y = \frac1n \sum_j n_j \bar y_j$$", "noted"),
        (r"$$S_x = \sum x_i$$ $$S_x^2 = n^2 \bar x^2$$", "proved"),
        (r"$$\sum y_i = n b_0 + b_1 \sum x_i \qquad /n$$", "proved"),
        (r"$$\text{Error} & SSE = SST - SSR & n - 2 & MSE = SSE/(n - 2)$$", "proved"),
        (r"$$b_1 = r s_y/s_x \text{ y } b_0 = \bar y - b_1 \bar x$$", "proved"),
        (r"$$Cov(\bar y, b_1) = 0$$ $$= \sigma^2/n$$", "undecided"),
        (r"$X$ has deviation scores $x$. $$S_{xx} = \sum x^2$$ $$\sum x = 0$$", "proved"),
        (r"$$R^2 = \sum (y_i - a - b x_i)^2$$ $$r^2 = ss_{xy}^2/(ss_{xx} ss_{yy})$$", "proved"),
        (r"$$MSE = \sum e_i^2/n$$ $$MSE = SSE/(n - 2)$$ $$F = MSR/MSE$$", "proved"),
        (r"$$y = a + bx$$ $$y = ax + b$$ $$a = S_{xy}/S_{xx}$$", "proved"),
        (r"The regression sum of squares is $$RSS = b_1 S_{xy}$$ $$R^2 = RSS/TSS$$", "proved"),
        (r"For $x = 6$ it is high. $$7 = 2.2 + 0.6x$$", "noted"),
        (r"$n = 12$, $S_{xx} = 40.5$. In a second study $$S_{xx}/n = 9.1$$", "noted"),
        (
            r"Suppose the slope is known. $$b_0 = \bar y - \beta_1 \bar x$$ "
            r"$$Var(b_0) = \sigma^2/n$$",
            "proved",
        ),
        (
            r"Another estimator is $$b_1 = \bar y/\bar x$$ $$E(b_1) = \beta_1 + \beta_0/\bar x$$",
            "proved",
        ),
        (
            r"Let $w_i = 1/x_i$. $$b_1 = \frac{\sum w_i x_i y_i}{\sum w_i x_i^2}$$ "
            r"$$b_1 = \bar y/\bar x$$",
            "proved",
        ),
    ],
)
def test_no_alarm(text, expected):
    assert last_verdict(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "$$SST = SSR - SSE$$",
        "# A\n$y_i = \\beta_0 + \\epsilon_i$\n# B\n$$E(MSR) = \\sigma^2 - \\beta_1^2 S_{xx}$$",
        r"$$SST = SSR + SSE \quad + 2 \sum e_i y_i$$",
        r"$$RSS = \sum e_i^2$$ $$RSS = \sum (\hat y_i - \bar y)^2$$",
        "The variance of the fitted mean is " + PREDICTION,
        r"$$Var(b_1) = MSE/S_{xy}$$",
        r"$$r = -S_{xy}/\sqrt{S_{xx} S_{yy}}$$",
        rf"{CRITERION} $$\left. {GRADIENT} \right|_{{b_0, b_1}} = -2\sum (y_i - b_0 + b_1 x_i)$$",
        WEIGHTED + r"$$\hat\beta_0 = v + \hat\beta_1 u$$",
        r"$c_i = (x_i - \bar x)/S_{xx}$ $$\sum c_i E(y_i) = \beta_0 \sum c_i + \beta_1 \sum c_i$$",
        "# Deviation form\n$x_i = X_i - \\bar X$ $$S_{xx} = \\sum X_i^2 - n \\bar X$$",
        r"$$\hat a = 351{,}6/492{,}4 = 0{,}741$$",
    ],
)
def test_slips_that_look_alike(text):
    assert last_verdict(text) == "refuted"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"$\bar x = 30{,}4$ $$82{,}199/4{,}423 = 18{,}584$$", "consistent"),
        (r"$$26,1 - 0,714 \times 30,4 = 4,39$$", "consistent"),
        (r"For $i = 1,2$: $$1,200 + 300 = 1500$$", "proved"),
        (r"$$1\,250 + 64 = 1\,314$$", "proved"),
        (r"$$b_1 = S_{xy}/S_{xx} \quad\text{et}\quad b_0 = \bar y - b_1 \bar x$$", "proved"),
        (r"$$SST = \underbrace{SST - SSE}_{SCM} + SSE$$ $$R^2 = SCM/SST$$", "proved"),
        (r"$$\pause \sum \Set*{x_i - \bar x} = \alert{0}$$", "proved"),
        (r"$$\abs{r}^2 = R^2$$", "proved"),
        (r"\providecommand{\abs}[1]{2#1} $$\abs{n} = n + n$$", "proved"),
        (r"$$\hat y = \underset{(0.52)}{3.41} + \underset{(0.03)}{0.25} x$$", "noted"),
        (r"$$R^2 = Var(\hat y)/Var(y)$$", "proved"),
        (r"$$R^2 = Cor(y, \hat y)^2$$", "proved"),
        (r"$$e_i = y_i - \hat{E}(Y | X = x_i)$$", "proved"),
        (r"$$\sum_{i=1}^m x_i = m \bar x$$ $$\sum_{i=1}^N y_i = m \bar y$$", "proved"),
    ],
)
def test_more_that_is_read(text, expected):
    assert last_verdict(text) == expected


def test_a_step_that_is_defined_nowhere_is_undecided_with_its_repair():
    (step,) = check_text(r"$$Var(b_1) = \sigma^2 / \sum (x_i - \bar x)$$").steps
    assert (step.verdict, step.suggestion[-2:]) == ("undecided", "^2")


@pytest.mark.parametrize(
    "latex",
    [
        r"\bar y = \sum y_i / 3",
        r"\bar x = \frac{1}{10} \sum_{i=1}^{10} x_i",
        r"MSE = \frac{1}{8} \sum_{i=1}^{10} e_i^2",
        r"b_1 = \frac{\sum x_i y_i - 12 \bar x \bar y}{\sum x_i^2 - 12 \bar x^2}",
        r"SST = \sum y_i^2",
        r"3\tfrac12 + 1 = 4.5",
    ],
)
def test_a_worked_example_may_write_out_its_n(latex):
    assert check_text(f"$${latex}$$").summary["refuted"] == 0


def test_a_notation_file_leaves_its_names_no_other_meaning(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text("base = 'kutner'\n[names]\nsxx = 'Q_X'\nmse = 's_e^2'")
    text = r"$$s_e^2 = SSE/(n-1)$$ $$Q_X = \sum X_i^2$$ $$(t^{\text{*}})^2 = F^*$$"
    verdicts = [step.verdict for step in check_text(text, notation=path).steps]
    assert verdicts == ["refuted", "refuted", "proved"]
