"""Names that books disagree on: say which meaning was used, and settle it from the document."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import islice, product

from derivations.latex.parser import Reading
from derivations.printing import to_text
from derivations.scope import Scope
from derivations.tree import Sym

MAX_ASSIGNMENTS = 2000
# How a formula is grouped is open only within that formula.
_GROUPING = {
    "sum": {"long": "a sum as reaching over the terms after it"},
    "stray index": {"summed": "a sum as reaching over the terms with its index"},
    "lower case": {"deviations": "lower-case letters as deviations from the mean"},
    "slash": {},
    "power": {},
    "pair": {},
    "se": {"true": "the standard error as the true standard deviation"},
    "sd": {"estimated": "the standard deviation as its estimate"},
}
_MEANINGS = {
    "ss_residual": "the residual sum of squares",
    "ss_regression": "the regression sum of squares",
    "mse": "the residual sum of squares over n − 2",
    "ml_variance": "the residual sum of squares over n",
    "residual_sd": "the residual standard deviation",
    "var_x": "the variance of x",
    "var_y": "the variance of y",
    "sd_x": "the standard deviation of x",
    "sd_y": "the standard deviation of y",
    "error": "the error",
    "residual": "the residual",
}
# One author often gives these several meanings, so that one use says little about another.
LOOSE = ("s", "s^{2}", r"\hat{\sigma}^{2}", "e[]", r"\epsilon[]", "u[]")

Choices = Mapping[str, str]


def is_name(topic: str) -> bool:
    return topic not in _GROUPING


def describe(topic: str, option: str) -> str:
    if topic in _GROUPING:
        return _GROUPING[topic].get(option, "")
    if topic in ("variance", "covariance"):
        return f"{topic}s with the divisor {option}"
    return f"{to_text(Sym(topic.removesuffix('[]')))} as {_MEANINGS.get(option, option)}"


def described(reading: Reading, scope: Scope) -> str:
    parts = [
        describe(topic, options[0])
        for topic, options in reading.open.items()
        if topic not in scope.settled
    ]
    return "reading " + " and ".join(filter(None, parts)) if any(parts) else ""


def agrees(choices: Choices, settled: Choices) -> bool:
    return all(settled.get(topic, option) == option for topic, option in choices.items())


def settle(uses: Iterable[list[Choices]]) -> dict[str, str]:
    """The meanings under which most steps hold; of equals, those that the earliest steps need.

    Each use lists the choices under which one step holds.
    """
    counts = Counter(
        tuple(tuple(pair for pair in each.items() if is_name(pair[0])) for each in use)
        for use in uses
    )
    options: dict[str, dict[str, None]] = {}
    for topic, option in (pair for use in counts for choices in use for pair in choices):
        options.setdefault(topic, {})[option] = None

    def score(settled: Choices) -> tuple[int, list[bool]]:
        held = [any(agrees(dict(choices), settled) for choices in use) for use in counts]
        return sum(count * ok for count, ok in zip(counts.values(), held, strict=True)), held

    assignments = (dict(zip(options, each, strict=True)) for each in product(*options.values()))
    return max(islice(assignments, MAX_ASSIGNMENTS), key=score)
