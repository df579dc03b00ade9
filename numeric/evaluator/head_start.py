"""Most claims meet the same few data sets, so the model's names are worked out on them once."""

from __future__ import annotations

from contextlib import suppress
from functools import cache

from flint import fmpq

from derivations import model
from derivations.context import Context
from derivations.tree import Moment, Sum, Sym, free_indices
from numeric.evaluator.evaluation import Evaluation, Slot
from numeric.evaluator.reals import Undefined

N = 3
_SLOTS: list[Slot] = [(name, (k,)) for name in "xy" for k in range(1, N + 1)]
_SLOTS += [(name.name, ()) for name in (model.beta_0, model.beta_1, model.sigma)]
# Statistics that can differ do so on the first, and none is 0 or 1. The others are the
# counterexamples to most false claims, and extreme cases for an inequality.
_DATA = [
    tuple(map(fmpq, row))
    for row in (
        (-2, 4, 13, 9, -7, 22, 6, -4, 3),
        (0, 0, 1, 0, 0, 1, 0, 0, 1),
        (0, 0, 1, 1, 0, 0, 0, 0, 1),
    )
]
_VALUES = [dict(zip(_SLOTS, row, strict=True)) for row in _DATA]


def first_values(context: Context) -> list[dict[Slot, fmpq]]:
    """The data sets to try first, or none if they would have to be changed."""
    usual = model.is_standard(context) and all(each.sign != "=" for each in context.hypotheses)
    return [*map(dict, _VALUES)] if usual else []


def worked_out(context: Context, n: int, values: dict[Slot, fmpq]) -> Evaluation | None:
    """An evaluation that knows the model's names on these values, if there is one."""
    row = tuple(map(values.get, _SLOTS))
    if n == N and row in _DATA and model.is_standard(context):
        return _with_every_name(_DATA.index(row))
    return None


@cache
def _with_every_name(which: int) -> Evaluation:
    context = model.standard()
    evaluation = Evaluation(context, N, _VALUES[which].__getitem__)
    for definition in context.definitions.values():
        if isinstance(name := definition.head, Sym) and free_indices(name) <= {"i"}:
            with suppress(Undefined):
                evaluation.value(Sum(name) if name.indices else name, {})
    for name in model.ss_total, model.ss_regression, model.mse:
        evaluation.value(Moment("E", (name,)), {})
    return evaluation
