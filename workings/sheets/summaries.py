"""From the statistics that an exercise gives to the means and the centred sums."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from derivations import model
from derivations.prover import in_sums
from derivations.tree import Sum, Sym
from workings.pages import Block, Chain
from workings.sheets.problem import Problem, chain


def from_statistics(problem: Problem, centred: Mapping[Sym, str]) -> Iterator[Block]:
    pen = problem.pen
    wanted = {model.n: "cases", model.mean_x: "mean of x", model.mean_y: "mean of y", **centred}
    yield Chain([pen.line(s, pen.given(problem.value(s)), why) for s, why in wanted.items()])
    if not problem.fit.has_intercept:
        totals = [Sum(model.x**2), Sum(model.y**2), Sum(model.x * model.y)]
        yield from chain(*(problem.work(t, "", in_sums(t, model.UNSOLVED)) for t in totals))
