"""Definitions and reasons that several topics share.

A result carries over to another entry only if its names mean the same there, so a name that two
entries use is defined here.
"""

from dataclasses import replace

from derivations.prover import Means
from derivations.reasons import (
    ERRORS,
    NORMAL_ERRORS,
    SIGNS,
    SPLIT_SUM,
    VARIANCE_RULES,
    definition,
    result,
)

CRITERION = r"Q(a, b) = \sum (y_i - a - b x_i)^2"
SLOPE_WEIGHTS = r"k_i = \frac{x_i - \bar x}{S_{xx}}"
RESPONSE_WEIGHTS = r"\frac{1}{n} + (x_0 - \bar x) k_i"
NEW_LEVERAGE = r"\frac{1}{n} + \frac{(x_0 - \bar x)^2}{S_{xx}}"

RESIDUAL = definition("e_i", r"\hat y_i")
MODEL = definition(r"\epsilon_i").worded("the model")
UNCORRELATED = ERRORS.worded("the observations are uncorrelated")
SQUARES = SIGNS.worded("squares are not negative")
EXPAND_SUM = SPLIT_SUM.worded("expand, and split the sum")
CENTRED_X = result("deviations-sum-to-zero", 1)
CENTRED_Y = result("deviations-sum-to-zero", 2)
EQUAL_TERMS = SPLIT_SUM.worded("a sum of $n$ equal terms")
MEAN_SQUARE = VARIANCE_RULES.worded("variance plus squared mean")
BILINEARITY = VARIANCE_RULES.worded("Cov is linear in each argument")
# Isserlis's theorem. The prover confirms each use of it from the normal moments of the errors.
SQUARES_OF_NORMALS = replace(
    NORMAL_ERRORS,
    words="fourth moments of normal variables",
    means=NORMAL_ERRORS.means | Means(unfold=None),
)
