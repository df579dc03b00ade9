"""From the statistics that an exercise gives to the means and the centred sums."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from derivations import model
from derivations.prover import in_sums
from derivations.tree import Div, Expr, Func, Sum, Sym
from workings.pages import Block, Inline, Paragraph
from workings.sheets import shortcuts
from workings.sheets.problem import Problem, chain


def from_statistics(problem: Problem, wanted: Mapping[Sym, str]) -> Iterator[Block]:
    """`wanted` describes x̄, ȳ, S_xx, S_yy and S_xy, in the order of the fit's statistics."""
    fit, pen = problem.fit, problem.pen
    words: list[Inline] = []
    for given in (model.n, *fit.statistics):
        words += [
            ", " if words else "Given: ",
            pen.equation(given, pen.given(problem.value(given))),
        ]
    yield Paragraph([*words, "."])
    steps = [
        problem.work(head, why, _formula(problem, head, given))
        for (head, why), given in zip(wanted.items(), fit.statistics, strict=True)
        if head != given
    ]
    if not fit.has_intercept:
        totals = (total for total in shortcuts.UNCENTRED.values() if total not in fit.statistics)
        steps += [problem.work(total, "", in_sums(total, model.UNSOLVED)) for total in totals]
    yield from chain(*steps)


def _formula(problem: Problem, head: Sym, given: Expr) -> Expr:
    """`head` in terms of a raw sum, or of a statistic defined as head/divisor or its root."""
    if isinstance(given, Sum):
        if head not in shortcuts.UNCENTRED:
            return problem.definition(head)
        totals_given = all(isinstance(each, Sum) for each in problem.fit.statistics[:2])
        return shortcuts.raw(head, with_means=not totals_given)
    definition = problem.definition(given)
    if isinstance(definition, Func):  # a standard deviation: go by way of the variance
        given, definition = given**2, problem.definition(definition.arg)
    assert isinstance(definition, Div)
    divisor = definition.denominator
    # As books write them: r √(S_xx S_yy), but (n − 1) s².
    return given * divisor if isinstance(divisor, Func) else divisor * given
