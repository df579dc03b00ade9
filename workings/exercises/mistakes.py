"""The usual mistakes. Each changes the model's own formulas or their inputs in one way."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from statistics import NormalDist

from derivations import diagnostics
from derivations.context import Context, Definition
from derivations.model import (
    correlation,
    intercept,
    mse,
    n,
    r_squared,
    residual_sd,
    slope,
    slope_se,
    ss_regression,
    ss_residual,
    sxx,
    sxy,
    syy,
)
from derivations.tree import Expr, Func, Sym, map_children, substitute
from numeric.reals import rational
from workings.exercises.questions import Question
from workings.exercises.working import Working, ingredients, right_context
from workings.sheets.rounding import round_at

Slip = Callable[[Working, Sym], Fraction | None]


@dataclass(frozen=True)
class Mistake:
    name: str
    advice: str
    result: Slip  # what a student who makes it gets for a symbol


def _swapped(working: Working, symbol: Sym) -> Fraction | None:
    pairs = {"sum_x": "sum_y", "sum_y": "sum_x", "sum_xx": "sum_yy", "sum_yy": "sum_xx"}
    facts = {pairs.get(name, name): value for name, value in working.facts.items()}
    return replace(working, facts=facts, own={}).value(symbol)


def _rewritten(heads: list[Sym], change: Callable[[Expr], Expr]) -> Slip:
    """The slip of changing these definitions."""

    @cache
    def context() -> Context:
        right = right_context()
        return right.define(*(Definition(h, change(right.unfold(h) or h)) for h in heads))

    return lambda working, symbol: replace(working, context=context()).value(symbol)


def _divisor(wrong: Expr) -> Slip:
    return _rewritten([mse], lambda formula: substitute(formula, {n - 2: wrong}))


def _without_roots(formula: Expr) -> Expr:
    if isinstance(formula, Func) and formula.name == "sqrt":
        return formula.arg
    return map_children(formula, _without_roots)


def _in_place(formulas: dict[Sym, Expr], keep: tuple[Sym, ...] = ()) -> Slip:
    """The slip of using each formula's value for its symbol, once those in `keep` are found."""

    def result(working: Working, symbol: Sym) -> Fraction | None:
        wanted = {kept: kept for kept in keep if kept != symbol} | formulas
        values = {head: working.value(formula) for head, formula in wanted.items()}
        return working.using({h: v for h, v in values.items() if v is not None}).value(symbol)

    return result


def _negated(working: Working, symbol: Sym) -> Fraction | None:
    value = working.value(symbol)
    return value and -value


def _slope_negated(working: Working, symbol: Sym) -> Fraction | None:
    if symbol not in (intercept, diagnostics.new_fitted):
        return None
    return _in_place({slope: -slope}, keep=(intercept,))(working, symbol)


def _rounded(value: Fraction, places: int) -> Fraction:
    return Fraction(round_at(rational(value), places))


def _normal_quantile(working: Working, symbol: Sym) -> Fraction | None:
    tail = max(float(1 - working.level) / 2, sys.float_info.min)
    z = _rounded(Fraction(-NormalDist().inv_cdf(tail)), 3)  # as tables print it
    return working.using({diagnostics.critical: z}).value(symbol)


_SQUARES = (sxx, sxy, syy)
_RAW = (diagnostics.sum_xx, diagnostics.sum_xy, diagnostics.sum_yy)

# The first that explains an answer is named.
MISTAKES = [
    Mistake("lost sign", "The size is right, but the sign is not.", _negated),
    Mistake("x and y swapped", "This is the value with x and y exchanged.", _swapped),
    Mistake(
        "n − 1 for n − 2",
        "The residual mean square divides by n − 2, as two coefficients are estimated.",
        _divisor(n - 1),
    ),
    Mistake("n for n − 2", "The residual mean square divides by n − 2, not by n.", _divisor(n)),
    Mistake(
        "SSR for SSE",
        "The regression and the residual sums of squares have changed places.",
        _in_place({ss_residual: ss_regression, ss_regression: ss_residual}),
    ),
    Mistake(
        "lost root",
        "A square root was not taken.",
        _rewritten([residual_sd, slope_se, correlation], _without_roots),
    ),
    Mistake("lost root", "This is the square of r.", _in_place({correlation: r_squared})),
    Mistake("lost square", "This is r, not its square.", _in_place({r_squared: correlation})),
    Mistake(
        "lost sign",
        "The slope went into the formula with the wrong sign.",
        _slope_negated,
    ),
    Mistake(
        "slope and intercept swapped",
        "The slope and the intercept have changed places.",
        _in_place({slope: intercept, intercept: slope}),
    ),
    Mistake(
        "sum for mean square",
        "The residual sum of squares was not divided by its degrees of freedom.",
        _in_place({mse: ss_residual}),
    ),
    Mistake(
        "means not subtracted",
        "The values were squared or multiplied as they are, not their deviations from the means.",
        _in_place(dict(zip(_SQUARES, _RAW, strict=True)), keep=(mse,)),
    ),
    Mistake(
        "variance for sum of squares",
        "A sum over the deviations was divided by n − 1 where the sum itself is needed.",
        _in_place({total: total / (n - 1) for total in _SQUARES}, keep=(mse,)),
    ),
    Mistake(
        "z for t", "The critical value is that of t, not that of the normal law.", _normal_quantile
    ),
]

ROUNDED_EARLY = "rounding too early"
TOO_FEW_DIGITS = "too few digits"


def early_roundings(working: Working, question: Question, digits: int) -> Iterator[Working]:
    """The working with one earlier value rounded, or with each rounded as soon as it is found."""
    for places in range(digits, 0, -1):
        all_along = working
        for earlier in ingredients(question):
            value = working.value(earlier)
            if value is not None and _rounded(value, places) not in (value, 0):
                yield working.using({earlier: _rounded(value, places)})
            if value := all_along.value(earlier):
                all_along = all_along.using({earlier: _rounded(value, places) or value})
        yield all_along
