"""Evaluation bars, as in f(x)|_{x = 0}."""

from __future__ import annotations

import re
from dataclasses import replace

from derivations import model
from derivations.context import Definition
from derivations.errors import UnreadableError, WorkingsError
from derivations.scope import Scope
from derivations.tree import Sym
from workings.documents.judging.cases import NEW_POINT
from workings.documents.knowledge.names import BARE_X, COEFFICIENTS, names_in
from workings.documents.statements.links import Statement

_ESTIMATE = re.compile(r"hat|(?<![a-zA-Z])b(?![a-zA-Z])")


def at_the_bars(statement: Statement, scope: Scope) -> Scope:
    """The scope with the values at the foot of a statement's bars put in for their names.

    A bar at the estimates needs none, since a condition is checked at the solution anyway.
    """
    feet = statement.evaluated
    try:
        (foot,) = feet
        values = [scope.relation(part) for part in foot.split(",")]
    except (ValueError, WorkingsError):
        values = []
    context = scope.context
    for value in values:
        name, body = value.left, value.right
        if value.sign != "=" or not isinstance(name, Sym) or name.indices:
            break
        if names_in(body) & model.ESTIMATORS and name.name in COEFFICIENTS:
            continue
        if name.name in model.ESTIMATORS:  # both are variables here
            context = context.without(model.ESTIMATORS - {each.left.name for each in values})  # type: ignore[attr-defined]
        if name.name in context.reach(body):
            break
        context = context.define(Definition(name, body))
        if name == BARE_X:
            context = context.define(Definition(Sym("x", (NEW_POINT,)), body))
    else:
        if values:
            return replace(scope, context=context)
    if all(map(_ESTIMATE.search, feet)):
        return scope
    raise UnreadableError("The point at which it is evaluated is not understood")
