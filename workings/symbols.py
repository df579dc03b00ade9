"""The model's quantities as SymPy symbols, for building claims without LaTeX.

>>> import sympy, workings
>>> from workings.symbols import e, i, n, x
>>> workings.check(sympy.Eq(sympy.Sum(e[i] * x[i], (i, 1, n)), 0)).verdict.value
'proved'
"""

import sympy as _sympy

from derivations import model as _model
from derivations.symbolic import to_sympy as _symbol

i, j, n = _symbol(_model.i), _symbol(_model.j), _symbol(_model.n)
x, y, yhat = _symbol(_model.x).base, _symbol(_model.y).base, _symbol(_model.fitted).base
e, epsilon, h = _symbol(_model.residual).base, _symbol(_model.error).base, _symbol(_model.hat).base
beta0, beta1, sigma = _symbol(_model.beta_0), _symbol(_model.beta_1), _symbol(_model.sigma)
b0, b1 = _symbol(_model.intercept), _symbol(_model.slope)
xbar, ybar = _symbol(_model.mean_x), _symbol(_model.mean_y)
Sxx, Sxy, Syy = _symbol(_model.sxx), _symbol(_model.sxy), _symbol(_model.syy)
SST, SSR, SSE = _symbol(_model.ss_total), _symbol(_model.ss_regression), _symbol(_model.ss_residual)
MSR, MSE = _symbol(_model.msr), _symbol(_model.mse)
r, R2 = _symbol(_model.correlation), _symbol(_model.r_squared)
t, F = _symbol(_model.slope_t), _symbol(_model.f_statistic)
E, Var, Cov = _sympy.Function("E"), _sympy.Function("Var"), _sympy.Function("Cov")
