"""A formula with one token changed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice

from derivations.scope import Scope
from workings.checking.outline import Outline
from workings.checking.slips import SLIPS, Habits, Slip, edited

MAX_EDITS = 150


def edits_of(latex: str, scope: Scope, slips: Iterable[Slip] = SLIPS) -> Iterator[str]:
    """The likeliest first. Some cannot be read."""
    formula = " ".join(latex.split())
    outline = Outline(scope.parser(formula))
    habits = Habits([outline], scope.notation)
    texts = (edited(formula, edit) for slip in slips for edit in slip(outline, habits))
    return islice(dict.fromkeys(texts), MAX_EDITS)
