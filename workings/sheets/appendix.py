"""The derivations of the formulas that a sheet's parts use."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from workings.deriving import derive
from workings.pages import Block, Heading, Paragraph, Styled
from workings.sheets.problem import Problem

BY_PART = {
    "sums": ["raw-sums"],
    "normal-equations": ["normal-equations"],
    "line": ["intercept", "slope"],
    "residuals": ["residuals-sum-to-zero"],
    "anova": ["anova", "regression-sum-of-squares"],
    "correlation": ["r-squared-is-squared-correlation"],
    "tests": ["standard-errors"],
    "comparison": ["model-comparison", "f-equals-t-squared"],
    "intervals": ["interval-for-slope", "interval-for-intercept"],
    "predictions": ["interval-for-mean-response", "prediction-interval"],
}


def derivations(problem: Problem, parts: Iterable[str]) -> Iterator[Block]:
    names = [name for part in parts for name in BY_PART[part]]
    yield Heading("Derivations")
    yield Paragraph(
        [
            "Each step is proved for all n. ",
            Styled("workings derive NAME", "code"),
            " shows any result that is cited.",
        ]
    )
    for name in names if problem.fit.has_intercept else ["through-the-origin"]:
        derivation = derive(name, problem.pen.notation).to_document()
        yield Heading(derivation.title, 2)
        yield from derivation.blocks
