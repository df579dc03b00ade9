"""The derivations of the formulas that a sheet's parts use."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from derivations import catalogue
from workings.deriving import derive
from workings.pages import Block, Heading
from workings.sheets.problem import Problem

BY_PART = {
    "normal-equations": ["normal-equations"],
    "line": ["slope", "intercept"],
    "anova": ["anova", "regression-sum-of-squares"],
    "comparison": ["f-equals-t-squared"],
}
THROUGH_THE_ORIGIN = ["through-origin"]


def derivations(problem: Problem, parts: Iterable[str]) -> Iterator[Block]:
    """Each after the results that it cites, so that the appendix is complete in itself."""
    waiting = [name for part in parts for name in BY_PART.get(part, ())]
    if not problem.fit.has_intercept:
        waiting = list(THROUGH_THE_ORIGIN)
    needed = set()
    while waiting:
        needed.add(name := waiting.pop())
        waiting += set(catalogue.build(name).uses) - needed
    yield Heading("Derivations")
    for name in filter(needed.__contains__, catalogue.entries()):
        derivation = derive(name, problem.pen.notation)
        yield Heading(f"{derivation.title} ({name})", 2)
        yield from derivation.to_document().blocks
