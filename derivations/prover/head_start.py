"""Most claims are about the standard model, so its names are put in normal form only once.

Each proof starts from that same state, whatever was proved before it.
"""

from __future__ import annotations

from functools import lru_cache
from threading import get_ident
from typing import Any

from derivations import model
from derivations.context import Context
from derivations.prover.functions import Functions
from derivations.prover.means import EVERYTHING, Means
from derivations.prover.normal_form import NormalForm
from derivations.tree import Moment, Sum

# Only what has a value on all data, as no condition is recorded for what is known already.
_READY = (
    *(model.msr, model.mse, model.ss_total, model.residual, model.leverage, Sum(model.error)),
    *(Sum(model.x**2), Sum(model.x * model.y), Sum(model.y**2)),
    *(Moment("E", (name,)) for name in (model.y, model.syy)),
    Moment("Var", (model.intercept,)),
)
_ROOM = 12  # for the atoms in these that a claim may not need


def standard_form(context: Context, means: Means, size: int) -> NormalForm:
    """A normal form that knows the standard names, if they are unfolded as usual. It is good
    until this thread asks for the next."""
    if means.unfold is not None or not means.sums or not model.is_standard(context):
        return NormalForm(Functions(size), context, means)
    form, state = _ready(get_ident(), size)
    vars(form.algebra).update(_copied(state))
    return NormalForm(form.algebra, context, means, memo=form.memo.copy())


@lru_cache(maxsize=32)
def _ready(thread: int, size: int) -> tuple[NormalForm, dict[str, Any]]:
    """One for each thread, with the state to which its field goes back."""
    form = NormalForm(Functions(size + _ROOM), model.standard(), EVERYTHING.without_normality)
    for node in _READY:
        form.of(node, {})
    return form, _copied(vars(form.algebra))


def _copied(state: dict[str, Any]) -> dict[str, Any]:
    return {name: v.copy() if type(v) in (dict, list) else v for name, v in state.items()}
