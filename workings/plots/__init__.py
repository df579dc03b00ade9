"""Plots of a fit. Each function returns a new matplotlib `Figure` and touches no pyplot state.

Lines differ in dash and weight as well as in colour, so they can be told apart in grey print.
"""

from workings.plots.densities import f_density, t_density
from workings.plots.lessons import coefficients, correlations, deviation, normal_errors
from workings.plots.lines import bands, models, residuals, scatter

__all__ = [
    "bands",
    "coefficients",
    "correlations",
    "deviation",
    "f_density",
    "models",
    "normal_errors",
    "residuals",
    "scatter",
    "t_density",
]
