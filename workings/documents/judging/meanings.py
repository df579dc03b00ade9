"""Names that books disagree on, and groupings that can be read two ways."""

from __future__ import annotations

from derivations.latex.parser import Reading
from derivations.printing import to_text
from derivations.scope import Scope
from derivations.tree import Sym
from workings.documents.judging.cases import Case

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


def is_name(topic: str) -> bool:
    return topic not in _GROUPING


def describe(topic: str, option: str) -> str:
    if topic in _GROUPING:
        return _GROUPING[topic].get(option, "")
    if topic in ("variance", "covariance"):
        return f"{topic}s with the divisor {option}"
    return f"{to_text(Sym(topic.removesuffix('[]')))} as {_MEANINGS.get(option, option)}"


def case_of(reading: Reading, scope: Scope) -> Case:
    """A reading as a case, with a note of the choices that it makes."""
    choices = {topic: options[0] for topic, options in reading.open.items()}
    phrases = (describe(*choice) for choice in choices.items() if choice[0] not in scope.settled)
    note = " and ".join(filter(None, phrases))
    return Case(reading.relations[0], scope, note and f"reading {note}", choices=choices)
