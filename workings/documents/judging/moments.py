"""Var and Cov are the model's, but authors also write them for a sample's and for estimates."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from derivations import model
from derivations.tree import Expr, Moment, Sum, free_indices, map_children, walk
from workings.documents.judging.cases import Case
from workings.documents.knowledge.names import PARAMETERS, names_in


def moments_in(node: Expr) -> list[Moment]:
    return [part for part in walk(node) if isinstance(part, Moment)]


def reread(case: Case, note: str, meaning: Callable[[Moment], Expr]) -> Iterator[Case]:
    """The step with another meaning for each variance and covariance, if it has any."""

    def rewrite(node: Expr) -> Expr:
        if isinstance(node, Moment) and node.operator != "E":
            return meaning(node)
        return map_children(node, rewrite)

    if any(each.operator != "E" for each in moments_in(case.relation.difference)):
        yield case.rewritten(rewrite, note)


def as_sample_moments(case: Case) -> Iterator[Case]:
    """R² = Var(ŷ)/Var(y) is about the columns of the data, and has no parameter in it."""
    difference = case.relation.difference
    arguments = (arg for each in moments_in(difference) for arg in each.args)
    if all(free_indices(arg) == {"i"} for arg in arguments) and case.relation.sign == "=":
        if not names_in(difference) & PARAMETERS:
            note = "reading variances and covariances as those of the sample"
            yield from reread(case, note, _over_the_sample)


def _over_the_sample(moment: Moment) -> Expr:
    first, last = moment.args[0], moment.args[-1]
    return (Sum(first * last) - Sum(first) * Sum(last) / model.n) / (model.n - 1)
