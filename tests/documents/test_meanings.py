"""A name may not mean what it usually does. Then a false step is no alarm."""

import pytest

from workings.documents import check_text

SLOPE = r"$$\hat\beta_1 = S_{xy}/S_{xx}$$ "
COST = r"$$C(\theta) = \frac1n \sum (y_i - \theta_0 - \theta_1 x_i)^2$$ "
GRADIENT = r"$$\frac{\partial C}{\partial \theta_0} = -\frac2n \sum (y_i - \theta_0 "
ORIGIN = r"A line through the origin is simpler. $$\sum (\beta_0 + \beta_1 x_i) = "


def verdicts(text):
    return [step.verdict for step in check_text(text.replace(" ¶ ", "\n\n")).steps]


@pytest.mark.parametrize(
    "text",
    [
        # Words give the name another meaning, before it, after it or in another section.
        r"Let $e_i$ be the deleted residual. $$Var(e_i) = \sigma^2/(1 - h_{ii})$$",
        r"The deleted residual is $$e_i = (y_i - \hat y_i)/(1 - h_{ii})$$",
        r"$$Var(b_1) = \sigma^2/(n S_{xx})$$ where $S_{xx}$ is the variance of the doses.",
        r"$\sigma$ denotes the error variance. ¶ # Precision ¶ $$Var(b_1) = \sigma/S_{xx}$$",
        r"The slope $\beta_0$ has the estimate $$\hat\beta_0 = S_{xy}/S_{xx}$$",
        r"Let $x$ be the response. $$b_1 = S_{xy}/S_{yy}$$",
        r"Let $e$ be a column of ones. $$e^\top e = n$$",
        # A formula does, and cannot be put in for the name.
        r"$$\hat\beta_1 = \arg\min_b \sum |y_i - b x_i|$$ $$\sum e_i x_i = 1$$",
        r"$$y_i = \beta_0 - \beta_1 x_i + \epsilon_i$$ $$\hat\beta_1 = -S_{xy}/S_{xx}$$",
        r"$$\hat y = b_0 x + b_1$$ $$b_0 = S_{xy}/S_{xx}$$",
        r"$$Q = \sum (y_i - \beta_0 x_i - \beta_1)^2$$ $$\hat\beta_0 = S_{xy}/S_{xx}$$",
        r"$$y' = a + bx$$ where $y' = \ln y$. $$\sum y' = na + b \sum x$$",
        r"$$P = I - X(X^\top X)^{-1} X^\top$$ $$PX = 0$$",
        r"$$H = 2 X^\top X$$ $$H \hat\beta = 2 X^\top y$$",
        # The setting is another.
        r"The columns are orthonormal: $X^\top X = I$. ¶ $$\hat\beta = X^\top y$$",
        r"$$\epsilon_i \sim N(0, 1)$$ $$Var(b_1) = 1/S_{xx}$$",
        r"Each dose is run in triplicate. $$Var(b_1) = \sigma^2/(3 S_{xx})$$",
        r"$$S_{xx} = n \sum x_i^2 - (\sum x_i)^2$$ $$Var(b_1) = n \sigma^2/S_{xx}$$",
        r"$$\sum x_i = \bar x (12)$$",
    ],
)
def test_no_alarm(text):
    assert "refuted" not in verdicts(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"Let $e_i$ be the residual. $$Var(e_i) = \sigma^2/(1 - h_{ii})$$", "refuted"),
        (r"$\hat\beta_1$ is a weighted sum. $$Var(\hat\beta_1) = \sigma/S_{xx}$$", "refuted"),
        (r"$$\hat\beta_1 = \arg\min_b \sum (y_i - a - b x_i)^2$$ $$\sum e_i x_i = 1$$", "refuted"),
        (r"$$H = X (X^\top X) X^\top$$", "refuted"),
        (r"Each dose is run in triplicate. $$Var(b_1) = \sigma/S_{xx}$$", "refuted"),
        (r"$$\sum e_i x_i = \bar x (12)$$", "refuted"),
        # The usual formula gives a name its meaning back.
        (r"Let $\hat\beta_1$ be the ridge slope. $$E(\hat\beta_1) = \beta_0$$", "undecided"),
        (rf"Let $\hat\beta_1$ be the ridge slope. {SLOPE} $$E(\hat\beta_1) = \beta_0$$", "refuted"),
        # Names that are taken in.
        (r"$Y' = a + bX$ $$\sum (Y - Y')^2 = (1 - r^2) S_{yy}$$", "proved"),
        (r"$Y' = a + bX$ $$\sum (Y - Y')^2 = (1 - r) S_{yy}$$", "refuted"),
        (r"$z = (X - \bar X)/s_X$ $$\sum z^2 = n - 1$$", "proved"),
        (r"$z = (X - \bar X)/s_X$ $$\sum z^2 = n - 2$$", "refuted"),
        (r"$r = y - X\hat\beta$ $$r^\top r = y^\top y - \hat\beta^\top X^\top y$$", "proved"),
        (r"$r = y - X\hat\beta$ $$r^\top r = y^\top y + \hat\beta^\top X^\top y$$", "refuted"),
        (COST + GRADIENT + r"- \theta_1 x_i)$$", "proved"),
        (COST + GRADIENT + r"+ \theta_1 x_i)$$", "refuted"),
        # A special case does not vouch for a result that is written in general.
        (r"Unless $x$ is centred, $$Cov(b_0, b_1) = \bar x \sigma^2/S_{xx}$$", "undecided"),
        (r"If $\bar x = 0$, $$\sigma^2 (1/n + \bar x^2/S_{xx}) = \sigma^2/n$$", "proved"),
        # A denial must be of the formula.
        (r"$$Var(e_i) = \sigma^2 (1 + h_{ii})$$ so they do not have one spread.", "refuted"),
        (r"We do not have $$Var(e_i) = \sigma^2$$", "undecided"),
        # A model without an intercept does not excuse a result that has one.
        (ORIGIN + r"n \beta_1 \bar x$$", "undecided"),
        (ORIGIN + r"\beta_0 + n \beta_1 \bar x$$", "refuted"),
    ],
)
def test_last_verdict(text, expected):
    assert verdicts(text)[-1] == expected
