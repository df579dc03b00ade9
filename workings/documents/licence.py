"""What an author may mean by a formula that is false to the letter."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from derivations import model
from derivations.tree import (
    ZERO,
    Expr,
    Moment,
    Num,
    Point,
    Relation,
    Sum,
    Sym,
    free_indices,
    substitute,
    walk,
)
from workings.documents.links import Case, Link, names_in
from workings.documents.prose import PREDICTS

_ROOT = re.compile(r"[-+]?\s*\\sqrt")
# Cases that every course discusses, in words that may be anywhere and in any language.
_SPECIAL_CASES = {
    "when the true slope is zero": Relation(model.beta_1, "=", ZERO),
    "when the fitted slope is zero": Relation(model.sxy, "=", ZERO),
    "when the fit is perfect": Relation(model.ss_residual, "=", ZERO),
    "when the point is on the line": Relation(model.residual, "=", ZERO),
    "when x and y have the same spread": Relation(model.sxx, "=", model.syy),
}


def _moments(case: Case) -> list[Moment]:
    return [node for node in walk(case.relation.difference) if isinstance(node, Moment)]


def _reread(case: Case, note: str, meaning: Callable[[Moment], Expr]) -> Iterator[Case]:
    """The step with another meaning for each variance and covariance, if it has any."""
    meanings: dict[Expr, Expr] = {m: meaning(m) for m in _moments(case) if m.operator != "E"}
    if meanings:
        yield case.but(note, relation=case.relation.map(lambda side: substitute(side, meanings)))


def _over_the_sample(moment: Moment) -> Expr:
    first, last = moment.args[0], moment.args[-1]
    return (Sum(first * last) - Sum(first) * Sum(last) / model.n) / (model.n - 1)


def with_sample_moments(case: Case) -> Iterator[Case]:
    """R² = Var(ŷ)/Var(y) is about the columns of the data, and has no parameter in it."""
    columns = all(free_indices(arg) == {"i"} for each in _moments(case) for arg in each.args)
    parameters = names_in(case.relation.difference) & {"beta_0", "beta_1", "sigma"}
    if columns and not parameters and case.relation.sign == "=":
        note = "reading variances and covariances as those of the sample"
        yield from _reread(case, note, _over_the_sample)


def loosely(link: Link, case: Case) -> Iterator[Case]:
    """The usual abuses of notation in the statement of a result."""
    if not link.first:
        return
    case, scale = replace(case, note=""), model.mse / model.sigma**2
    estimated = "for the estimate of that variance"
    if isinstance(case.relation.left, Moment):
        yield from _reread(case, estimated, lambda moment: scale * moment)
    if link.prose.says(PREDICTS):
        note = "for the error of the prediction"
        yield from _reread(case, note, lambda moment: moment + model.sigma**2)
    yield from _with_n_written_out(case)
    if case.relation.left == model.correlation and _ROOT.match(link.right):
        yield case.but("up to its sign", relation=case.relation.map(lambda side: side**2))


def _with_n_written_out(case: Case) -> Iterator[Case]:
    """A worked example has 10 for n, and 8 for n − 2."""
    nodes = walk(case.relation.difference)
    numbers = [
        node.value
        for node in nodes
        if isinstance(node, Num) and node.value.denominator == 1 and node.value > 2
    ]
    for size in (max(numbers) + lost for lost in range(3 if numbers else 0)):
        sizes: dict[Expr, Expr] = {Num(size - k): model.n - k for k in range(3) if size - k > 2}
        yield case.but(
            f"for n = {size}", relation=case.relation.map(partial(substitute, values=sizes))
        )


def at_points(case: Case, value: Expr) -> Iterator[Case]:
    """The step with `value` as the x of the new point that it is about, if there is one."""
    for point in {node for node in walk(case.relation.difference) if isinstance(node, Point)}:
        yield replace(case, scope=case.scope.assume(Relation(Sym("x", (point,)), "=", value)))


def special_cases(case: Case) -> Iterator[Case]:
    case = replace(case, note="")
    for note, hypothesis in _SPECIAL_CASES.items():
        yield case.but(note, scope=case.scope.assume(hypothesis))
    yield from at_points(case.but("at the mean of x"), model.mean_x)
