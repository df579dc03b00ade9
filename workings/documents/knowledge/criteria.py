"""What a document minimizes, and where that is least."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from derivations import model
from derivations.context import Context, Definition, tag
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
    free_indices,
    walk,
)
from workings.documents.knowledge.lines import criterion_in
from workings.documents.knowledge.modelling import name_letters
from workings.documents.knowledge.models import USUAL, WEIGHTED_FIT, through_origin
from workings.documents.knowledge.names import has
from workings.documents.knowledge.state import Knowledge

MAX_CRITERION = 60  # nodes, of one that SymPy is asked to minimize
SOLUTION = (
    Definition(model.beta_0, model.intercept),
    Definition(model.beta_1, model.slope),
    Definition(model.sigma, model.sqrt(model.ml_variance)),
)


def at_solution(scope: Scope, solution: tuple[Definition, ...] = ()) -> Scope:
    """With the estimates for the parameters, and `solution` for the author's own variables."""
    return replace(scope, context=_solved(scope.context, solution))


@lru_cache(maxsize=16)
def _solved(context: Context, solution: tuple[Definition, ...]) -> Context:
    free = (each for each in SOLUTION if not context.definition(each.head))
    return context.define(*free, *solution)


def reaches_variable(derivative: Derivative, context: Context) -> bool:
    variable = derivative.by
    return isinstance(variable, Sym) and tag(variable) in context.reach(derivative.body)


def learn_criterion(side: Expr, known: Knowledge) -> None:
    """Take in a sum of squares to be minimized."""
    if not (found := criterion_in(side, known.scope.context)):
        return
    line, weight = found
    is_new = bool(known.unknowns(line.slope))
    if line.regressor not in (model.x, model.x - model.mean_x):
        return
    if line.is_swapped:
        known.unsure |= model.ESTIMATORS
    if not is_new and line.slope != model.beta_1:
        return
    known.section.solving = True
    has_estimates = known.usual_stated and (known.estimates_named or r"\beta" in known.hatted)
    if is_new and has_estimates and line.intercept and not line.slope.name.startswith(r"\hat"):
        # Its letters are trial values, beside the estimates.
        letters = (line.intercept, model.intercept), (line.slope, model.slope)
        known.variables |= {letter.name for letter, _ in letters}
        known.section.solution = tuple(Definition(*pair) for pair in letters)
        return
    name_letters(line, known, are_parameters=line.slope.name.startswith("\\"))
    if free_indices(weight):
        turn_to_weights(weight, bool(line.intercept), known)
    elif not line.intercept and known.section.model is USUAL:
        known.adopt(through_origin())


def weighted_solution(weight: Expr, intercept: bool, known: Knowledge) -> tuple[Definition, ...]:
    residual = model.y - model.intercept if intercept else model.y
    criterion = Sum(weight * (residual - model.slope * model.x) ** 2)
    unknowns = [model.intercept, model.slope] if intercept else [model.slope]
    return _minimum(criterion, unknowns, known.scope.context)


def turn_to_weights(weight: Expr, intercept: bool, known: Knowledge) -> None:
    known.variables |= {each.name for each in known.unknowns(weight)}
    base = known.section.model if intercept else through_origin()
    solution = weighted_solution(weight, intercept, known)
    chosen = base.defining(WEIGHTED_FIT, *solution)
    known.adopt(chosen)
    if not chosen.error_variance:  # the reason for the weights may be given only in words
        name = "errors whose variances are inverse to the weights"
        known.mention(replace(chosen, name=name, error_variance=model.sigma**2 / weight))
    known.section.announced = True
    known.section.unusual = "" if solution else "the weights are not understood"


def learn_derivative(derivative: Derivative, known: Knowledge) -> None:
    """From here on equations may be conditions. Find where the criterion is least."""
    section, context = known.section, known.scope.context
    section.solving, section.derived, section.solved = True, True, False
    criterion, variable = derivative.body, derivative.by
    if variable in (model.beta_0, model.beta_1, model.intercept, model.slope):
        if _leads_elsewhere(derivative, known.scope):
            section.unusual = "the criterion is not that of least squares"
    free = (name for name in known.unknowns(criterion) if isinstance(name, Sym))
    unknowns = sorted((name for name in free if not name.indices), key=repr)
    if not isinstance(variable, Sym) or variable not in unknowns:
        return
    known.variables.add(variable.name)
    if len(unknowns) > 2 or any(each.head == variable for each in section.solution):
        return
    while (body := context.unfold(criterion)) is not None:
        criterion = body
    section.solution = _minimum(criterion, unknowns, context) or section.solution


def _leads_elsewhere(derivative: Derivative, scope: Scope) -> bool:
    """Whether it is the derivative of a sum of squares that least squares does not make zero."""
    context = scope.context
    nodes = list(context.nodes(derivative.body))
    kinds = set(map(type, nodes))
    squares = any(isinstance(node, Pow) and "y[]" in context.reach(node) for node in nodes)
    if not squares or Sum not in kinds or Derivative in kinds:
        return False
    is_zero = Relation(derivative, "=", ZERO)
    return reaches_variable(derivative, context) and not prove(is_zero, at_solution(scope).context)


def _minimum(criterion: Expr, unknowns: list[Sym], context: Context) -> tuple[Definition, ...]:
    """The unknowns where a sum of squares is least; nothing if that cannot be found and proved."""
    if len(list(walk(criterion))) > MAX_CRITERION or not has(criterion, Sum):
        return ()
    if has(criterion, Func | Moment | Call | Derivative):
        return ()
    with suppress(ValueError, WorkingsError):  # SymPy's, for equations that are not linear
        found = solve(criterion, unknowns, context, centred=False)
        solution = tuple(map(Definition, found.in_turn, found.in_turn.values()))
        solved = context.define(*solution)
        if all(prove(Relation(each, "=", ZERO), solved) for each in found.gradient.values()):
            return solution
    return ()
