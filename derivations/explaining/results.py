"""The results of the catalogue that an explanation may cite. To add one, add a row."""

from enum import Enum, auto


class Use(Enum):
    """When a result's left side is replaced by its right side. `rules` gives each its turn."""

    VALUE = auto()  # of a sum
    FORMULA = auto()  # which makes the line longer
    SHORTCUT = auto()  # a raw sum less its correction, or any multiple of those two terms
    TOWARDS = auto()  # only for a claim that speaks of r, or whatever else the right side has
    IN_ERRORS = auto()  # for a claim about the errors
    SLOPE_IN_ERRORS = auto()  # the same, once the sums are worked out
    MOMENT = auto()
    INSIDE_MOMENT = auto()
    BACKWARDS = auto()  # away from the basic sums
    MATRIX = auto()
    BOUND = auto()  # an inequality, which replaces nothing


_DEVIATIONS = "model-in-deviations"
_RESIDUALS = "residuals-from-errors"
_SSE = "sse-from-errors"
_WITH_OBSERVATION = "covariances-with-an-observation"

RESULTS = {
    Use.VALUE: (
        (r"\sum x_i = n \bar x", "sum-from-mean"),
        (r"\sum y_i = n \bar y", "sum-from-mean"),
        (r"\sum (x_i - \bar x) = 0", "deviations-sum-to-zero"),
        (r"\sum (y_i - \bar y) = 0", "deviations-sum-to-zero"),
        (r"\sum (x_i - \bar x) y_i = S_{xy}", "centre-one-factor"),
        (r"\sum (x_i - \bar x) x_i = S_{xx}", "centre-one-factor"),
        (r"\sum (y_i - \bar y) x_i = S_{xy}", "centre-y-alone"),
        (r"\sum (y_i - \bar y) y_i = S_{yy}", "centre-y-alone"),
        (r"\sum e_i = 0", "residuals-sum-to-zero"),
        (r"\sum x_i e_i = 0", "residuals-orthogonal-to-x"),
        (r"\sum \hat y_i e_i = 0", "residuals-orthogonal-to-fitted"),
        (r"\sum \hat y_i = n \bar y", "mean-of-fitted"),
        (r"\sum_j h_{ij} y_j = \hat y_i", "fitted-as-weighted-sum"),
        (r"\sum h_{ii} = 2", "leverage-sum"),
        (r"\sum_j h_{ij}^2 = h_{ii}", "leverage-from-weights"),
        (r"\sum_j h_{ji}^2 = h_{ii}", "leverage-from-weights"),
    ),
    Use.FORMULA: (
        (r"R^2 = SSR / SST", "r-squared"),
        (r"SSE = SST - SSR", "anova"),
        (r"SSR = b_1^2 S_{xx}", "regression-sum-of-squares"),
        (r"SSR = S_{xy}^2 / S_{xx}", "regression-sum-of-squares"),
        (r"SSR = b_1 S_{xy}", "regression-sum-of-squares"),
        (r"SSE = S_{yy} - S_{xy}^2 / S_{xx}", "residual-sum-of-squares"),
        (r"\sum x_i y_i = S_{xy} + n \bar x \bar y", "shortcut-formulas"),
        (r"\sum x_i^2 = S_{xx} + n \bar x^2", "shortcut-formulas"),
        (r"\sum y_i^2 = S_{yy} + n \bar y^2", "shortcut-formulas"),
        (r"r^2 = R^2", "r-squared-is-squared-correlation"),
    ),
    Use.SHORTCUT: (
        (r"\sum x_i y_i - n \bar x \bar y = S_{xy}", "shortcut-formulas"),
        (r"\sum x_i^2 - n \bar x^2 = S_{xx}", "shortcut-formulas"),
        (r"\sum y_i^2 - n \bar y^2 = S_{yy}", "shortcut-formulas"),
        (r"\sum x_i y_i - \frac{(\sum x_i)(\sum y_i)}{n} = S_{xy}", "raw-sums"),
        (r"\sum x_i^2 - \frac{(\sum x_i)^2}{n} = S_{xx}", "raw-sums"),
        (r"\sum y_i^2 - \frac{(\sum y_i)^2}{n} = S_{yy}", "raw-sums"),
    ),
    Use.TOWARDS: (
        (r"t^2 = F", "f-equals-t-squared"),
        (r"t = \frac{r \sqrt{n - 2}}{\sqrt{1 - r^2}}", "t-from-r"),
        (r"F = \frac{(n - 2) R^2}{1 - R^2}", "f-from-r-squared"),
        (r"SSE = (1 - r^2) S_{yy}", "residual-variance-from-r"),
        (r"R^2 = r^2", "r-squared-is-squared-correlation"),
        (r"b_1 = r \frac{s_y}{s_x}", "slope-from-correlation"),
    ),
    Use.IN_ERRORS: (
        (r"SSE = \sum (\epsilon_i - \bar\epsilon)^2 - (b_1 - \beta_1)^2 S_{xx}", _SSE),
        (r"e_i = (\epsilon_i - \bar\epsilon) - (b_1 - \beta_1)(x_i - \bar x)", _RESIDUALS),
        (r"b_0 = \beta_0 + \bar\epsilon - (b_1 - \beta_1) \bar x", "estimators-from-errors"),
        (r"y_i - \bar y = \beta_1 (x_i - \bar x) + (\epsilon_i - \bar\epsilon)", _DEVIATIONS),
        (r"\bar y = \beta_0 + \beta_1 \bar x + \bar\epsilon", _DEVIATIONS),
        (r"S_{xy} = \sum (x_i - \bar x) y_i", "centre-one-factor"),
    ),
    Use.SLOPE_IN_ERRORS: (
        (
            r"b_1 - \beta_1 = \frac{\sum (x_i - \bar x) \epsilon_i}{S_{xx}}",
            "estimators-from-errors",
        ),
        (
            r"b_1 = \beta_1 + \frac{\sum (x_i - \bar x) \epsilon_i}{S_{xx}}",
            "estimators-from-errors",
        ),
    ),
    Use.MOMENT: (
        (r"E[\bar y] = \beta_0 + \beta_1 \bar x", "moments-of-the-mean"),
        (r"Var(\bar y) = \sigma^2 / n", "moments-of-the-mean"),
        (r"E[b_1] = \beta_1", "slope-unbiased"),
        (r"E[b_0] = \beta_0", "intercept-unbiased"),
        (r"Var(b_1) = \sigma^2 / S_{xx}", "variance-of-slope"),
        (r"Cov(\bar y, b_1) = 0", "slope-uncorrelated-with-mean"),
        (r"Var(b_0) = \sigma^2 (1/n + \bar x^2 / S_{xx})", "variance-of-intercept"),
        (r"Cov(b_0, b_1) = -\bar x \sigma^2 / S_{xx}", "covariance-of-estimators"),
        (r"E[SSR] = \sigma^2 + \beta_1^2 S_{xx}", "expected-msr"),
        (r"E[SST] = (n - 1) \sigma^2 + \beta_1^2 S_{xx}", "expected-total-sum-of-squares"),
        (r"E[SSE] = (n - 2) \sigma^2", "expected-mse"),
        (r"E[MSE] = \sigma^2", "expected-mse"),
        (r"E[\hat y_0] = \beta_0 + \beta_1 x_0", "mean-response"),
        (r"Var(\hat y_0) = \sigma^2 (1/n + (x_0 - \bar x)^2 / S_{xx})", "mean-response"),
        (r"Var(\hat y_i) = \sigma^2 h_{ii}", "variance-of-fitted"),
        (r"E[\hat y_i] = \beta_0 + \beta_1 x_i", "mean-of-residual"),
        (r"E[e_i] = 0", "mean-of-residual"),
        (r"Cov(y_i, \bar y) = \sigma^2 / n", _WITH_OBSERVATION),
        (r"Cov(y_i, b_1) = \sigma^2 (x_i - \bar x) / S_{xx}", _WITH_OBSERVATION),
        (r"Cov(y_i, \hat y_j) = \sigma^2 h_{ij}", _WITH_OBSERVATION),
        (r"Var(e_i) = \sigma^2 (1 - h_{ii})", "variance-of-residual"),
        (r"Cov(e_i, \bar y) = 0", "residuals-uncorrelated-with-fit"),
        (r"Cov(e_i, b_1) = 0", "residuals-uncorrelated-with-fit"),
        (r"Cov(e_i, \hat y_j) = 0", "residuals-uncorrelated-with-fit"),
        (r"Cov(e_i, e_j) = Cov(y_i, y_j) - \sigma^2 h_{ij}", "covariance-of-residuals"),
        (r"Var(SSE) = 2 (n - 2) \sigma^4", "variance-of-mse"),
        (r"Var(MSE) = 2 \sigma^4 / (n - 2)", "variance-of-mse"),
    ),
    Use.INSIDE_MOMENT: (
        (r"b_1 = \frac{\sum (x_i - \bar x) y_i}{S_{xx}}", "centre-one-factor"),
        (r"S_{xy} = \sum (x_i - \bar x) y_i", "centre-one-factor"),
        (r"SSE = SST - SSR", "anova"),
        (r"SSR = b_1^2 S_{xx}", "regression-sum-of-squares"),
        (r"S_{yy} = \sum y_i^2 - n \bar y^2", "shortcut-formulas"),
    ),
    Use.BACKWARDS: (
        (r"SST = SSR + SSE", "anova"),
        (r"SSR = SST - SSE", "anova"),
        (r"S_{xy} = \sum (x_i - \bar x) y_i", "centre-one-factor"),
        (r"S_{yy} = SSE + S_{xy}^2 / S_{xx}", "residual-sum-of-squares"),
        (r"F = t^2", "f-equals-t-squared"),
    ),
    Use.MATRIX: (
        (r"X' X b = X' y", "matrix-normal-equations"),
        (r"H' = H", "hat-matrix"),
        (r"H X = X", "hat-matrix"),
        (r"H H = H", "hat-matrix"),
        (r"tr(H) = p", "hat-matrix"),
        (r"\hat y = H y", "hat-matrix"),
        (r"M' = M", "residual-maker"),
        (r"M X = 0", "residual-maker"),
        (r"M M = M", "residual-maker"),
        (r"tr(M) = n - p", "residual-maker"),
        (r"X' e = 0", "matrix-residuals"),
        (r"\hat y' e = 0", "matrix-residuals"),
        (r"e = M y", "residual-maker"),
        (r"E[b] = \beta", "matrix-unbiased"),
        (r"Var(b) = \sigma^2 (X' X)^{-1}", "matrix-variance"),
        (r"E[SSE] = (n - p) \sigma^2", "matrix-expected-sse"),
        (r"Var(e) = \sigma^2 M", "matrix-residual-covariance"),
    ),
    Use.BOUND: (
        (r"R^2 \le 1", "r-squared-bounds"),
        (r"|r| \le 1", "correlation-bounds"),
        (r"h_{ii} \ge 1/n", "leverage-bounds"),
        (r"h_{ii} \le 1", "leverage-bounds"),
    ),
}

# The rules cannot find these proofs, so a claim that one of them concludes gets the entry itself.
WORKED = (
    *("correlation-bounds", "leverage-bounds", "maximum-likelihood-line"),
    *("gauss-markov-slope", "gauss-markov-intercept", "gauss-markov-mean-response"),
)
WORKED_IN_MATRICES = (
    "matrix-one-predictor",
    "matrix-minimum",
    "matrix-anova",
    "matrix-gauss-markov",
)
