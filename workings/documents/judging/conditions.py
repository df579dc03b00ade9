"""Derivatives, and the equations that follow from setting them to zero.

A derivative is worked out for all values of its variables. A condition is checked at the solution.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from derivations import model
from derivations.context import Definition
from derivations.tree import ZERO, Call, Derivative, Expr, Moment, Pow, Relation, substitute, walk
from workings.documents.judging.cases import Case
from workings.documents.knowledge.criteria import SOLUTION, reaches_variable
from workings.documents.knowledge.names import COEFFICIENTS, names_in
from workings.documents.knowledge.state import Knowledge
from workings.documents.statements.links import Link

_SOLVED_EARLIER = "with the earlier solution put in"
_UNHATTED: dict[Expr, Expr] = {
    model.intercept: model.beta_0,
    model.slope: model.beta_1,
    model.mse: model.sigma**2,
    model.ml_variance: model.sigma**2,
    model.residual_sd: model.sigma,
}
_BEST_INTERCEPT = Definition(
    model.beta_0, substitute(model.standard().unfold(model.intercept) or ZERO, _UNHATTED)
)
# By the variable of a derivative, what will have been solved for before it.
_EARLIER_SOLUTIONS: dict[Expr, tuple[Definition, ...]] = {
    **dict.fromkeys((model.beta_1, model.slope), (_BEST_INTERCEPT,)),
    **dict.fromkeys((model.sigma, model.mse, model.ml_variance, model.residual_sd), SOLUTION[:2]),
}


def derivatives_in(*sides: Expr) -> list[Derivative]:
    return [node for side in sides for node in walk(side) if isinstance(node, Derivative)]


def derivatives_worked_out(link: Link, relation: Relation) -> list[Derivative]:
    """Those that a step works out. Once the chain is set to zero it works out none."""
    sides = (*link.earlier, relation.left, relation.right)
    if ZERO in sides[:-1] or link.statement.evaluated:
        return []
    if relation.right == ZERO and not isinstance(relation.left, Call):
        return []
    return derivatives_in(*sides)


def worked_out(case: Case, derivatives: list[Derivative]) -> Iterator[Case]:
    """The readings of a step in a chain that works a derivative out; the plainest first."""
    context = case.scope.context
    freed = context.without(name for each in derivatives for name in context.held_in(each))
    scope = replace(case.scope, context=freed)
    if reaches_variable(derivatives[-1], freed):
        yield replace(case, scope=scope)
    # Authors mix β₁ and β̂₁ freely here, and put in what they have solved for already.
    unhatted = _without_hats(case)
    yield replace(unhatted, scope=scope)
    solved = _EARLIER_SOLUTIONS.get(derivatives[-1].by)
    if solved and not context.definition(model.beta_0):
        yield unhatted.defining(*solved, note=_SOLVED_EARLIER)


def set_to_zero(case: Case) -> Case:
    """A step with a derivative in it, in letters that the derivative's variable is among."""
    derivatives = derivatives_in(case.relation.difference)
    is_sound = all(reaches_variable(each, case.scope.context) for each in derivatives)
    return case if is_sound else _without_hats(case)


def _without_hats(case: Case) -> Case:
    names = {name for estimate in _UNHATTED for name in names_in(estimate)}
    return case.rewritten(
        lambda side: substitute(case.scope.context.exposing(names, side), _UNHATTED)
    )


def with_intercept_solved(case: Case) -> Iterator[Case]:
    """A step that puts ȳ − β₁x̄ in the place of β₀."""
    relation, reach = case.relation, case.scope.context.reach
    on_one_side = ("beta_0" in reach(relation.left)) != ("beta_0" in reach(relation.right))
    if on_one_side and not _is_about_sampling(relation):
        yield replace(case.defining(_BEST_INTERCEPT, note=_SOLVED_EARLIER), role="condition")


def may_be_condition(case: Case, known: Knowledge) -> bool:
    """Whether it has the unknowns in it, and is not plainly an identity in them."""
    relation, context, section = case.relation, case.scope.context, known.section
    names = names_in(relation.difference)
    if relation.sign != "=" or _is_about_sampling(relation):
        return False
    if section.solved and names & model.ESTIMATORS and names & COEFFICIENTS:
        return False  # one hat is lost
    kinds = set(map(type, context.nodes(relation.difference)))
    if Moment in kinds:
        return False
    coefficients = {*COEFFICIENTS, *(each.head.name for each in section.solution)}
    unknowns = coefficients | {"sigma"} if section.likelihood and section.derived else coefficients
    sides = relation.left, relation.right
    involved = [bool(context.reach(side) & unknowns) for side in sides]
    if not all(involved) or Derivative in kinds:
        return any(involved)

    def has_their_squares(side: Expr) -> bool:
        powers = (node for node in context.nodes(side) if isinstance(node, Pow | Call))
        return any(context.reach(power) & coefficients for power in powers)

    # Both sides of an expanded sum of squares have them, and a slip may vanish at the solution.
    return not all(map(has_their_squares, sides))


def _is_about_sampling(relation: Relation) -> bool:
    """β̂₁ − β₁, or coefficients beside the errors: at the solution such a step would say nothing."""
    for side in (relation.left, relation.right):
        if {"slope", "beta_1"} <= names_in(side) or {"intercept", "beta_0"} <= names_in(side):
            return True
    names = names_in(relation.difference)
    if "error" not in names or not names & (COEFFICIENTS | model.ESTIMATORS):
        return False
    powers = (node for node in walk(relation.difference) if isinstance(node, Pow))
    return not any("error" in names_in(power) for power in powers)  # Σεᵢ² is the criterion
