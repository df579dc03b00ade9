"""The catalogue of worked derivations, one module a topic.

To add one, write a function in its topic's module under `@entry(name, title)`. It gets a
`Blackboard` to write on, and may cite any entry that stands before it.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from derivations.errors import WorkingsError

if TYPE_CHECKING:
    from derivations.blackboard import Blackboard
    from derivations.derivation import Derivation

    Writer = Callable[[Blackboard], None]

# In the order of a course.
TOPICS = {
    "sums": "Sums",
    "least_squares": "Least squares",
    "correlation": "Slope and correlation",
    "units": "Changes of units",
    "other_lines": "Other lines",
    "residuals": "Residuals and sums of squares",
    "fit": "How well the line fits",
    "leverage": "Leverage",
    "errors": "Errors and observations",
    "from_errors": "The fit in terms of the errors",
    "estimators": "The estimators' means and variances",
    "mean_squares": "Expected mean squares",
    "prediction": "Fitted values and predictions",
    "residual_moments": "The residuals' means and variances",
    "gauss_markov": "Gauss–Markov",
    "testing": "The t and F statistics",
    "comparison": "Comparing models",
    "intervals": "Intervals",
    "likelihood": "Likelihood",
    "matrices": "Least squares in matrix form",
    "matrix_sampling": "Means and variances in matrix form",
}


@dataclass(frozen=True)
class Entry:
    name: str
    title: str
    write: Writer

    @property
    def topic(self) -> str:
        return self.write.__module__.rpartition(".")[2]


_ENTRIES: dict[str, Entry] = {}


def entry(name: str, title: str) -> Callable[[Writer], Writer]:
    def register(write: Writer) -> Writer:
        assert name not in _ENTRIES, f"two entries are called {name}"
        _ENTRIES[name] = Entry(name, title, write)
        return write

    return register


@cache
def entries() -> dict[str, Entry]:
    for topic in TOPICS:
        import_module(f"{__name__}.{topic}")
    ordered = sorted(_ENTRIES.values(), key=lambda each: list(TOPICS).index(each.topic))
    return {each.name: each for each in ordered}


@cache
def build(name: str) -> Derivation:
    """Write out an entry, proving each step."""
    from derivations.blackboard import Blackboard, StepError

    names = list(entries())
    if name not in names:
        near = get_close_matches(name, names, cutoff=0.5)
        hint = f"Did you mean {' or '.join(near)}? " if near else ""
        raise WorkingsError(
            f"There is no derivation called {name!r}. {hint}`workings derive` lists them all."
        )

    def earlier(cited: str) -> Derivation:
        if cited in names[names.index(name) :]:
            raise StepError(f"{name} cites {cited}, which does not stand before it.")
        return build(cited)

    board = Blackboard(entries()[name].title, library=earlier)
    entries()[name].write(board)
    return board.finish()
