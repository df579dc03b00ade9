"""Derivatives, and the equations that follow from setting them to zero.

A derivative is worked out for all values of its variables. A condition is checked at the solution.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from derivations import model
from derivations.context import Context, Definition
from derivations.errors import WorkingsError
from derivations.least_squares import solve
from derivations.prover import prove
from derivations.scope import Scope
from derivations.tree import (
    ZERO,
    Call,
    Derivative,
    Expr,
    Func,
    Moment,
    Pow,
    Relation,
    Sum,
    Sym,
    substitute,
    walk,
)
from workings.documents.knowledge import Knowledge
from workings.documents.links import Case, names_in
from workings.documents.models import COEFFICIENTS

AT_SOLUTION = "it holds at the solution"
_UNHATTED: dict[Expr, Expr] = {
    model.intercept: model.beta_0,
    model.slope: model.beta_1,
    model.mse: model.sigma**2,
    model.ml_variance: model.sigma**2,
    model.residual_sd: model.sigma,
}
_SOLUTION = (
    Definition(model.beta_0, model.intercept),
    Definition(model.beta_1, model.slope),
    Definition(model.sigma, model.sqrt(model.ml_variance)),
)
_BEST_INTERCEPT = Definition(
    model.beta_0, substitute(model.standard().unfold(model.intercept) or ZERO, _UNHATTED)
)
MAX_CRITERION = 60  # nodes, of one that SymPy is asked to minimize


def at_solution(scope: Scope, solution: tuple[Definition, ...] = ()) -> Scope:
    return replace(scope, context=_solved(scope.context, solution))


@lru_cache(maxsize=16)
def _solved(context: Context, solution: tuple[Definition, ...]) -> Context:
    free = (each for each in _SOLUTION if not context.definition(each.head))
    return context.define(*free, *solution)


def _is_about_sampling(relation: Relation) -> bool:
    """β̂₁ − β₁, or coefficients beside the errors: at the solution such a step would say nothing."""
    names = names_in(relation.difference)
    for side in (relation.left, relation.right):
        if {"slope", "beta_1"} <= names_in(side) or {"intercept", "beta_0"} <= names_in(side):
            return True
    squares = "error" in names and any(
        isinstance(node, Pow) and "error" in names_in(node) for node in walk(relation.difference)
    )
    return "error" in names and not squares and bool(names & (COEFFICIENTS | model.ESTIMATORS))


def may_be_condition(case: Case, known: Knowledge) -> bool:
    """Whether it has the unknowns in it, and is not plainly an identity in them."""
    names = names_in(case.relation.difference)
    if _is_about_sampling(case.relation):
        return False
    if known.section.solved and names & model.ESTIMATORS and names & COEFFICIENTS:
        return False  # one hat is lost
    unknowns = {*COEFFICIENTS, *(each.head.name for each in known.section.solution)}
    unknowns |= {"sigma"} if known.section.likelihood and known.section.derived else set()
    context, sides = case.scope.context, (case.relation.left, case.relation.right)
    nodes = list(context.nodes(case.relation.difference))
    if any(isinstance(node, Moment) for node in nodes) or case.relation.sign != "=":
        return False
    involved = [bool(context.reach(side) & unknowns) for side in sides]
    if not all(involved) or any(isinstance(node, Derivative) for node in nodes):
        return any(involved)
    # Both sides of an expanded sum of squares have them, and a slip may vanish at the solution.
    lines = unknowns - {"sigma"}
    squares = [
        any(isinstance(n, Pow | Call) and context.reach(n) & lines for n in context.nodes(side))
        for side in sides
    ]
    return not all(squares)


def worked_out(case: Case, derivatives: list[Derivative]) -> Iterator[Case]:
    """The readings of a step in a chain that works a derivative out; the plainest first."""
    context = case.scope.context
    freed = context.without(name for each in derivatives for name in context.held_in(each))
    variable = _core(derivatives[-1].variable)
    as_written = replace(case, scope=replace(case.scope, context=freed))
    if _reaches(derivatives[-1], freed):
        yield as_written
    # Authors mix β₁ and β̂₁ freely here, and put in what they have solved for already.
    unhatted = case.relation.map(lambda side: _without_hats(side, case.scope))
    yield replace(as_written, relation=unhatted)
    solved = {
        model.beta_1: [_BEST_INTERCEPT],
        model.sigma: list(_SOLUTION[:2]),
    }.get(_core(_UNHATTED.get(variable, variable)))  # type: ignore[call-overload]
    if solved and not context.definition(model.beta_0):
        scope = replace(case.scope, context=context.define(*solved))
        yield case.but("with the earlier solution put in", relation=unhatted, scope=scope)


def with_intercept_solved(case: Case) -> Iterator[Case]:
    """A step that puts ȳ − β₁x̄ in the place of β₀."""
    context = case.scope.context
    left, right = ("beta_0" in context.reach(s) for s in (case.relation.left, case.relation.right))
    if left != right and not _is_about_sampling(case.relation):
        scope = replace(case.scope, context=context.define(_BEST_INTERCEPT))
        yield case.but("with the earlier solution put in", scope=scope, role="condition")


def set_to_zero(case: Case) -> Case:
    """A step with a derivative in it, taken at the solution whichever letters it uses."""
    derivatives = (node for node in walk(case.relation.difference) if isinstance(node, Derivative))
    if all(_reaches(each, case.scope.context) for each in derivatives):
        return case
    return replace(case, relation=case.relation.map(lambda side: _without_hats(side, case.scope)))


def _core(variable: Expr) -> Expr:
    return variable.base if isinstance(variable, Pow) else variable


def _reaches(derivative: Derivative, context: Context) -> bool:
    variable = _core(derivative.variable)
    return isinstance(variable, Sym) and variable.name in context.reach(derivative.body)


def _without_hats(side: Expr, scope: Scope) -> Expr:
    names = [each.name for each in _UNHATTED if isinstance(each, Sym)]
    return substitute(scope.exposing(names, side), _UNHATTED)


def learn_solution(derivative: Derivative, known: Knowledge) -> None:
    """From here on equations may be conditions. Find where the criterion is least."""
    known.update(solving=True, derived=True, solved=False)
    context, criterion = known.scope.context, derivative.body
    free = sorted(known.unknowns(criterion), key=repr)
    variable = _core(derivative.variable)
    if variable in (model.beta_0, model.beta_1, model.intercept, model.slope):
        _doubt_another_criterion(derivative, known)
    if variable not in free or not isinstance(variable, Sym) or variable.indices:
        return
    known.variables.add(variable.name)
    unknowns = [name for name in free if isinstance(name, Sym) and not name.indices]
    if len(unknowns) > 2 or any(each.head == variable for each in known.section.solution):
        return
    while (body := context.unfold(criterion)) is not None:
        criterion = body
    if solution := minimum_of(criterion, unknowns, context):
        known.update(solution=solution)


def _doubt_another_criterion(derivative: Derivative, known: Knowledge) -> None:
    """If least squares does not make this derivative zero, the conditions lead somewhere else."""
    context = known.scope.context
    nodes = list(context.nodes(derivative.body))
    squares = any(isinstance(node, Sum) for node in nodes) and any(
        isinstance(node, Pow) and "y[]" in context.reach(node) for node in nodes
    )
    if not squares or any(isinstance(node, Derivative) for node in nodes):
        return
    solved = at_solution(known.scope).context
    if _reaches(derivative, context) and not prove(Relation(derivative, "=", ZERO), solved):
        known.update(unusual="the criterion is not that of least squares")


def minimum_of(criterion: Expr, unknowns: list[Sym], context: Context) -> tuple[Definition, ...]:
    """The unknowns where a sum of squares is least; nothing if that cannot be found and proved."""
    nodes = list(walk(criterion))
    if len(nodes) > MAX_CRITERION or not any(isinstance(node, Sum) for node in nodes):
        return ()
    if any(isinstance(node, Func | Moment | Call | Derivative) for node in nodes):
        return ()
    with suppress(ValueError, WorkingsError):  # SymPy's, for equations that are not linear
        found = solve(criterion, unknowns, context, centred=False)
        solution = tuple(map(Definition, found.in_turn, found.in_turn.values()))
        solved = context.define(*solution)
        if all(prove(Relation(each, "=", ZERO), solved) for each in found.gradient.values()):
            return solution
    return ()
