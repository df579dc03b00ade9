"""From the data to the line: the sums, the normal equations, the coefficients, the residuals."""

from __future__ import annotations

from collections.abc import Iterator

from flint import fmpq

from derivations import model
from derivations.model import (
    fitted,
    intercept,
    mean_x,
    mean_y,
    residual,
    slope,
    sxx,
    sxy,
    syy,
    x,
    y,
)
from derivations.tree import ONE, Add, Expr, Mul, Neg, Sum, Sym, substitute, walk
from numeric.reals import rational, sign
from workings.pages import Block, Chain, Heading, Inline, Paragraph
from workings.sheets import shortcuts, tables
from workings.sheets.problem import Problem, chain
from workings.sheets.rounding import decimal_tree
from workings.sheets.summaries import from_statistics

MEANS = {mean_x: "mean of x", mean_y: "mean of y"}
CENTRED = {sxx: "sum of squares of x", syy: "sum of squares of y", sxy: "sum of products"}


def sums(problem: Problem) -> Iterator[Block]:
    fit, work = problem.fit, problem.work
    yield Heading("The data and their sums")
    means = [work(mean, why) for mean, why in MEANS.items()]
    if fit.data is None:
        yield from from_statistics(problem, MEANS | CENTRED)
    elif problem.raw_sums or not fit.has_intercept:
        yield tables.by_case(problem, "Squares and products", [x**2, y**2, x * y])
        if fit.has_intercept:
            shortcut = (work(total, why, shortcuts.raw(total)) for total, why in CENTRED.items())
            yield from chain(*means, *shortcut)
    else:
        columns = [x - mean_x, y - mean_y, *map(problem.summand, CENTRED)]
        yield from chain(*means)
        yield tables.by_case(problem, "Deviations from the means", columns)
        yield from chain(*(work(total, why) for total, why in CENTRED.items()))
    if not fit.has_intercept:
        yield Paragraph(
            "A line through the origin needs the raw sums of the squares and products of "
            f"{fit.x_name} and {fit.y_name}, and not their means."
        )
        return
    yield Paragraph(
        [
            f"Over the {fit.n} cases, {fit.x_name} has a mean of ",
            problem.figure(mean_x),
            f" and {fit.y_name} has a mean of ",
            problem.figure(mean_y),
            ".",
        ]
    )


def normal_equations(problem: Problem) -> Iterator[Block]:
    fit, pen = problem.fit, problem.pen
    equations = shortcuts.normal_equations(fit.has_intercept)
    totals = {node for e in equations for node in walk(e.difference) if isinstance(node, Sum)}
    known = {node: pen.given(problem.value(node)) for node in (*totals, model.n)}
    yield Heading("The normal equations")
    yield Paragraph("The sum of the squared residuals is least where")
    yield Chain([pen.line(each.left, each.right) for each in equations])
    yield Paragraph("With the totals of these data:")
    filled = (each.map(lambda side: _numbers_first(substitute(side, known))) for each in equations)
    yield Chain([pen.line(each.left, each.right) for each in filled])
    yield Paragraph(f"Their solution is the least-squares line of {fit.y_name} on {fit.x_name}.")


def _numbers_first(node: Expr) -> Expr:
    """b₁ × 356 as 356 b₁, and + (−2) b₁ as − 2 b₁."""
    if isinstance(node, Add):
        return Add(tuple(map(_numbers_first, node.terms)))
    if not isinstance(node, Mul) or not any(isinstance(factor, Sym) for factor in node.factors):
        return node
    amount, name = sorted(node.factors, key=lambda factor: isinstance(factor, Sym))
    return Neg(amount.arg * name) if isinstance(amount, Neg) else amount * name


def line(problem: Problem) -> Iterator[Block]:
    fit, pen = problem.fit, problem.pen
    heads = {"slope": slope, "intercept": intercept}
    yield Heading("Slope and intercept" if fit.has_intercept else "The slope")
    yield from chain(*(problem.work(heads[name], name) for name in problem.coefficients))
    yield from problem.plot("The data, the line and the residuals", "scatter", fit)
    known: dict[Expr, Expr]
    known = {head: decimal_tree(pen.decimal(problem.value(head))) for head in heads.values()}
    formula = substitute(problem.definition(fitted), {**known, x: Sym(x.name)})
    equation = pen.equation(Sym(fitted.name), _numbers_first(formula))
    yield Paragraph(["The fitted line is ", equation, ". ", *_meaning(problem)])


def _meaning(problem: Problem) -> list[Inline]:
    """What the slope and the intercept say, in words that claim no cause."""
    fit, pen = problem.fit, problem.pen
    words: list[Inline] = []
    direction = sign(problem.value(slope))
    if direction:
        size = pen.figure(problem.value(slope if direction > 0 else -slope))
        words += [f"Where {fit.x_name} is 1 unit higher, {fit.y_name} is on average ", size]
        words += [" higher." if direction > 0 else " lower."]
    else:
        words += [f"It is flat: it gives the same {fit.y_name} at every value of {fit.x_name}."]
    if fit.has_intercept:
        words += [f" Where {fit.x_name} is 0, the line is at ", problem.figure(intercept)]
        words += [", but 0 lies outside the data." if problem.is_outside(fmpq(0)) else "."]
    return words


def residuals(problem: Problem) -> Iterator[Block]:
    fit, pen = problem.fit, problem.pen
    yield Heading("Fitted values and residuals")
    if fit.data is None:
        yield Paragraph("These need the cases themselves, which summary statistics do not give.")
        return
    first = fit.values.given({x: rational(fit.data.x.number(0)), y: rational(fit.data.y.number(0))})
    yield from chain(
        pen.work(fitted, first, "fitted value of case 1", names={model.i: ONE}),
        pen.work(residual, first, "its residual", names={model.i: ONE}),
    )
    squares = [model.ss_total, model.ss_regression, model.ss_residual]
    columns = [fitted, residual, *(problem.summand(total) for total in squares)]
    yield tables.by_case(problem, "Fitted values, residuals and their squares", columns)
    yield from problem.plot("Residuals against fitted values", "residuals", fit)
    if problem.is_perfect:
        yield Paragraph(
            f"Every residual is 0: the line on {fit.x_name} gives {fit.y_name} exactly."
        )
    else:
        yield Paragraph(
            f"Where the residual is positive, {fit.y_name} is higher than the line on "
            f"{fit.x_name} gives, and where it is negative, lower."
        )
