"""Evaluation bars, as in f(x)|_{x = 0}."""

from __future__ import annotations

import re
from dataclasses import replace

from derivations import model
from derivations.context import Definition
from derivations.errors import UnreadableError
from derivations.scope import Scope
from derivations.tree import Expr, Sym
from workings.documents.judging.cases import NEW_POINT
from workings.documents.knowledge.names import BARE_X, COEFFICIENTS
from workings.documents.statements.links import Statement

_ESTIMATE = re.compile(r"hat|(?<![a-zA-Z])b(?![a-zA-Z])")


def at_the_bars(statement: Statement, scope: Scope) -> Scope:
    """The scope with the values at the foot of a statement's bars put in for their names."""
    values = _values(statement.evaluated, scope)
    if not values:
        if all(map(_ESTIMATE.search, statement.evaluated)):
            return scope  # at the estimates, where a condition is checked anyway
        raise UnreadableError("The point at which it is evaluated is not understood")
    context = scope.context
    if not model.ESTIMATORS.isdisjoint(name.name for name in values):
        context = context.without(model.ESTIMATORS)  # they are the variables here
    if BARE_X in values:  # which is also the x of a bare ŷ
        values[Sym("x", (NEW_POINT,))] = values[BARE_X]
    return replace(scope, context=context.define(*map(Definition, values, values.values())))


def _values(feet: frozenset[str], scope: Scope) -> dict[Sym, Expr]:
    """Nothing, unless all the bars have the same foot, and it sets each name to something else."""
    try:
        (foot,) = feet
        relations = [scope.relation(part) for part in foot.split(",")]
    except ValueError:
        return {}
    values = {}
    for each in relations:
        if each.sign != "=" or not isinstance(each.left, Sym) or each.left.indices:
            return {}
        values[each.left] = each.right
    reached = {name for value in values.values() for name in scope.context.reach(value)}
    is_solution = reached & model.ESTIMATORS and {name.name for name in values} <= COEFFICIENTS
    return {} if is_solution or any(name.name in reached for name in values) else values
