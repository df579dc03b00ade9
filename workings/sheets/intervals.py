"""Confidence intervals for the coefficients, and predictions with their intervals."""

from __future__ import annotations

from collections.abc import Iterator

from flint import fmpq

from derivations import diagnostics
from derivations.diagnostics import new_fitted, new_leverage, new_x
from derivations.tree import Add, Expr, Sym, map_children, plus, substitute
from numeric.reals import fraction
from workings.fitting import Interval, Prediction
from workings.fitting.digits import percent
from workings.pages import Block, Heading, Inline, Line, Paragraph
from workings.sheets.problem import Problem, chain

CRITICAL = Sym("t_c")
MEAN_SE, NEW_SE = Sym(r"s_{\mathrm{mean}}"), Sym(r"s_{\mathrm{pred}}")
LIMITS = {diagnostics.low: (Sym("L"), "lower"), diagnostics.high: (Sym("U"), "upper")}


def intervals(problem: Problem) -> Iterator[Block]:
    fit = problem.fit
    yield Heading("Confidence intervals")
    if not fit.df_residual:
        yield problem.undefined("The intervals")
        return
    found = {name: problem.interval(name) for name in problem.coefficients}
    yield _critical_value(problem)
    yield from chain(
        *(_limits(problem, found[name], Sym(name), Sym(f"{name}_se"), name) for name in found)
    )
    caption = "The intervals for the mean response and for a new case"
    yield from problem.plot(caption, "bands", fit, fraction(problem.level))
    if problem.is_perfect:
        yield Paragraph(_no_width(problem))
        return
    words: list[Inline] = [
        f"With {percent(problem.level)} confidence, ",
        f"the slope of {fit.y_name} on {fit.x_name} lies ",
        *_between(problem, found["slope"]),
    ]
    if fit.has_intercept:
        words += [f", and the mean of {fit.y_name} where {fit.x_name} is 0 lies "]
        words += _between(problem, found["intercept"])
    yield Paragraph([*words, "."])


def predictions(problem: Problem) -> Iterator[Block]:
    yield Heading("Predictions")
    if problem.fit.df_residual:
        yield _critical_value(problem)
    else:
        yield problem.undefined("Intervals")
    for x in problem.at:
        yield from _prediction(problem, x)


def _prediction(problem: Problem, x: fmpq) -> Iterator[Block]:
    fit, pen = problem.fit, problem.pen
    new, shown = fit.predict(fraction(x), fraction(problem.level)), pen.given(x)
    steps = [pen.work(new_fitted, new.values, "predicted value")]
    words: list[Inline] = [f"Where {fit.x_name} is ", pen.math(shown), ", the line gives "]
    words += [pen.figure(problem.value(new_fitted, new)), f" for {fit.y_name}."]
    if fit.df_residual:
        leverage: dict[Expr, Expr] = {new_leverage: problem.definition(new_leverage)}
        for interval, se, head, subject in (
            (new.mean_interval, diagnostics.mean_response_se, MEAN_SE, "mean"),
            (new.prediction_interval, diagnostics.prediction_se, NEW_SE, "new case"),
        ):
            formula = _flattened(substitute(problem.definition(se), leverage))
            steps.append(pen.work(head, new.values, f"{subject}: its SE", formula))
            steps.append(_limits(problem, interval, new_fitted, head, subject))
        words += [" ", *_both_intervals(problem, new)]
    if problem.is_outside(x):
        words.append(f" This {fit.x_name} is outside the data, where the line may not hold.")
    yield Heading(["At ", pen.equation(new_x, shown)], 2)
    yield from chain(*steps)
    yield Paragraph(words)


def _both_intervals(problem: Problem, new: Prediction) -> list[Inline]:
    if problem.is_perfect:
        return [_no_width(problem)]
    return [
        f"With {percent(problem.level)} confidence, the mean of all such cases lies ",
        *_between(problem, new.mean_interval),
        "; the prediction interval for one new case lies ",
        *_between(problem, new.prediction_interval),
        ".",
    ]


def _no_width(problem: Problem) -> str:
    return (
        f"The intervals have no width, because these data show no scatter of {problem.fit.y_name} "
        "about the line."
    )


def _flattened(node: Expr) -> Expr:
    """1 + (a + b) as 1 + a + b."""
    node = map_children(node, _flattened)
    if not isinstance(node, Add):
        return node
    return plus([part for t in node.terms for part in (t.terms if isinstance(t, Add) else [t])])


def _critical_value(problem: Problem) -> Paragraph:
    value = problem.value("critical", problem.interval("slope"))
    return Paragraph(
        [
            f"For {percent(problem.level)} and {problem.degrees_of_freedom}, ",
            "the critical value ",
            problem.pen.math(CRITICAL),
            " is ",
            problem.pen.figure(value),
            ".",
        ]
    )


def _limits(problem: Problem, interval: Interval, estimate: Expr, se: Expr, of: str) -> list[Line]:
    names: dict[Expr, Expr]
    names = {diagnostics.estimate: estimate, diagnostics.se: se, diagnostics.critical: CRITICAL}
    return [
        line
        for end, (name, word) in LIMITS.items()
        for line in problem.pen.work(
            end, interval.values, f"{of}: {word}", names={**names, end: name}
        )
    ]


def _between(problem: Problem, interval: Interval) -> list[Inline]:
    low, high = (problem.pen.figure(problem.value(end, interval)) for end in LIMITS)
    return ["between ", low, " and ", high]
