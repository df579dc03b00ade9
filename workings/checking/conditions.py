"""A derivative set to zero is no identity, but it should hold at the solution."""

from __future__ import annotations

from dataclasses import replace
from itertools import permutations

from derivations import model
from derivations.context import Definition
from derivations.scope import Scope
from derivations.tree import Derivative, Expr, Relation, Sym
from workings.checking.judge import Judgement, judge
from workings.checking.report import Verdict

_ESTIMATES = {model.beta_0: model.intercept, model.beta_1: model.slope}
_VARIANCES = {
    model.sigma: model.sqrt(model.ml_variance),
    model.residual_sd: model.sqrt(model.ml_variance),
    model.mse: model.ml_variance,
}


def judge_at_solution(condition: Relation, chain: Expr, scope: Scope) -> Judgement:
    """`proved` if it holds at the least-squares solution.

    It is never `refuted`: the criterion may be another, and a slip on the way to the condition is
    found at its own step.
    """
    context = scope.context
    derivatives = (node for node in context.nodes(chain) if isinstance(node, Derivative))
    held = {name for derivative in derivatives for name in context.held_in(derivative)}
    known = _ESTIMATES | {name: value for name, value in _VARIANCES.items() if name.name in held}
    # The criterion's own arguments, as in Q(a, b), may stand for the two estimates in any order.
    names = (name for name in context.arbitrary(condition.difference) if isinstance(name, Sym))
    dummies = sorted(
        (n for n in names if not n.indices and n.name not in model.PARAMETERS), key=repr
    )
    for estimates in permutations(_ESTIMATES.values(), len(dummies)):
        values = {**known, **dict(zip(dummies, estimates, strict=True))}
        solved = context.define(*(Definition(name, value) for name, value in values.items()))
        judgement = judge(condition, solved, scope.notation, shrink=False)
        if judgement.verdict == Verdict.PROVED:
            return replace(judgement, note="a condition, which holds at the least-squares solution")
    return Judgement(
        Verdict.UNDECIDED, "a condition, not shown to hold at the least-squares solution"
    )
