"""`sheet`: check the user's choices, and put the chosen parts together."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from numbers import Integral
from typing import Any

import numpy as np
from flint import fmpq

from derivations import model
from derivations.errors import WorkingsError
from derivations.tree import Expr, substitute
from numeric.inputs import as_number
from numeric.reals import rational
from workings.fitting import Fit
from workings.fitting.inference import exact_level
from workings.notation_files import NotationName, notation_for
from workings.pages import Block, Document, Inline, Paragraph
from workings.sheets import estimation, intervals, testing, variation
from workings.sheets.pen import Pen
from workings.sheets.problem import Problem

PARTS: dict[str, Callable[[Problem], Iterator[Block]]] = {
    "sums": estimation.sums,
    "normal-equations": estimation.normal_equations,
    "line": estimation.line,
    "residuals": estimation.residuals,
    "anova": variation.anova,
    "correlation": variation.correlation,
    "tests": testing.t_tests,
    "comparison": testing.comparison,
    "intervals": intervals.intervals,
    "predictions": intervals.predictions,
}
METHODS = ("deviations", "raw-sums")
MOST_DIGITS = 15
ROUNDING = (
    "Each result is its exact value, rounded once. The numbers put into a formula carry as many "
    "digits as a calculator needs to give that result."
)


def sheet(
    fit: Fit,
    *,
    at: Any = (),
    digits: int = 3,
    notation: NotationName = "standard",
    parts: str | Iterable[str] | None = None,
    level: Any = 0.95,
    null_slope: Any = None,
    null_intercept: Any = None,
    exact: bool = False,
    method: str = "deviations",
    derivations: bool = False,
    plots: bool = True,
    title: str | None = None,
) -> Document:
    """The worked solution of a fit, to print, to show in a notebook, or to `save`.

    Every result is its exact value rounded to `digits` places, and its operands carry enough
    digits for a calculator to give that result. `exact` works in fractions instead. `at` lists
    the x values to predict at, and `parts` chooses among the names in `workings.sheets.PARTS`.
    Tests are against 0 unless a null value is given. `method` is "deviations" or "raw-sums".
    `derivations` appends the proofs of the formulas.

    >>> import workings
    >>> solution = workings.sheet(workings.fit([1, 2, 3, 4], [1, 3, 2, 5]), parts="line")
    >>> "5.5/5 = 1.1" in str(solution)
    True
    """
    if not isinstance(fit, Fit):
        raise WorkingsError("A sheet is made from a fit: pass workings.fit(x, y).")
    if not isinstance(digits, Integral) or not 0 <= digits <= MOST_DIGITS:
        raise WorkingsError(f"digits must be a whole number from 0 to {MOST_DIGITS}, not {digits}.")
    if method not in METHODS:
        raise WorkingsError(f"The method must be {' or '.join(METHODS)}, not {method!r}.")
    points = [at] if isinstance(at, str) or not np.iterable(at) else at
    problem = Problem(
        fit,
        Pen(notation_for(notation), int(digits), exact),
        exact_level(level),
        _nulls(fit, slope=null_slope, intercept=null_intercept),
        list(dict.fromkeys(rational(as_number(x, "An x to predict at")) for x in points)),
        raw_sums=method == "raw-sums",
        plots=plots,
    )
    chosen = _chosen(parts, bool(problem.at))
    blocks = list(_introduction(problem))
    for name in chosen:
        blocks += PARTS[name](problem)
    if derivations:
        from workings.sheets import appendix  # it loads the checker, which takes time

        blocks += appendix.derivations(problem, chosen)
    return Document(
        f"Regression of {fit.y_name} on {fit.x_name}" if title is None else title, blocks
    )


def _nulls(fit: Fit, **given: Any) -> dict[str, fmpq]:
    chosen = {name: null for name, null in given.items() if null is not None}
    return fit.test(**chosen).fixed if chosen else {}


def _chosen(parts: str | Iterable[str] | None, predicts: bool) -> list[str]:
    """The parts in the sheet's own order. Values to predict at bring their part with them."""
    names = _named(parts) if parts is not None else set(PARTS) - {"predictions"}
    if predicts:
        names.add("predictions")
    elif "predictions" in names:
        raise WorkingsError("Predictions need a value of x. Give one with --at, or at= in Python.")
    return [name for name in PARTS if name in names]


def _named(parts: str | Iterable[str]) -> set[str]:
    names = {name.strip() for name in (parts.split(",") if isinstance(parts, str) else parts)}
    choices = f"Choose from {', '.join(PARTS)}."
    if not names:
        raise WorkingsError(f"No part is chosen. {choices}")
    if unknown := names - PARTS.keys():
        raise WorkingsError(f"There is no part called {min(unknown)!r}. {choices}")
    return names


def _introduction(problem: Problem) -> Iterator[Block]:
    fit, pen = problem.fit, problem.pen
    parameters: dict[Expr, Expr] = {model.intercept: model.beta_0, model.slope: model.beta_1}
    line = substitute(problem.definition(model.fitted), parameters) + model.error
    kind = "The model is " if fit.has_intercept else "The model goes through the origin: "
    words: list[Inline] = [kind, pen.equation(model.y, line)]
    if (fit.x_name, fit.y_name) != ("x", "y"):
        words += [", where ", pen.math(model.x), f" is {fit.x_name} and ", pen.math(model.y)]
        words += [f" is {fit.y_name} for case ", pen.math(model.i)]
    yield Paragraph([*words, ". ", ROUNDING])
    said_above = f"x is {fit.x_name} and y is {fit.y_name}."
    yield from (Paragraph(note) for note in fit.source_notes if note != said_above)
