"""Show on the board that the stationary point is the minimum."""

from __future__ import annotations

from derivations.blackboard import Blackboard
from derivations.explaining.differences import ASSUMED, is_plainly_positive, why_positive
from derivations.explaining.terms import Term, term_of, total
from derivations.minimizing.elimination import Elimination, Stage
from derivations.minimizing.solution import Stationary
from derivations.prover import prove
from derivations.prover.means import EVERYTHING
from derivations.reasons import DIFFERENTIATE, REARRANGE, SPLIT_SUM, Reason, above, definition
from derivations.tree import ZERO, Add, Call, Derivative, Expr, Relation, Sym, plus, substitute

COMPLETE_SQUARES = SPLIT_SUM.worded("complete the squares")
CURVES_UPWARDS = Reason("no square has a negative coefficient", EVERYTHING)


def show_minimum(elimination: Elimination, stationary: Stationary, board: Blackboard) -> None:
    """Q(u + δ) − Q(u) is the criterion's quadratic part in δ, since the gradient is zero."""
    q, steps = stationary.criterion, _steps(elimination)
    rise = substitute(elimination.quadratic.quadratic_part(), steps)
    plain = is_plainly_positive(rise, elimination.context)
    if not plain:
        _assume_curving_upwards(elimination, board)

    board.say("Now move away from the solution by any amount.")
    moved = Call(q.name, tuple(unknown + step for unknown, step in steps.items()))
    terms = [step * Derivative(q, unknown) for unknown, step in steps.items()]
    terms += rise.terms if isinstance(rise, Add) else [rise]
    board.start(moved - q)
    board.step(("=", plus(terms)), DIFFERENTIATE.worded("expand"), definition(q))
    board.step(("=", rise), above(*stationary.slopes).worded("the derivatives are zero there"))
    if not plain:
        rise = substitute(total(map(_square, elimination.solved)), steps)
        board.step(("=", rise), COMPLETE_SQUARES, *_definitions(rise, elimination))
    goal, context = Relation(rise, ">=", ZERO), board.scope.context
    evident = prove(goal, context, ASSUMED)
    board.step((">=", ZERO), why_positive(goal, context) if evident else CURVES_UPWARDS)
    board.then(Relation(moved, ">=", q), REARRANGE)
    board.conclude()
    board.say(_verdict(elimination))


def _steps(elimination: Elimination) -> dict[Expr, Expr]:
    """A name for the change in each unknown."""
    unknowns = elimination.quadratic.unknowns
    letter = elimination.unused_letter(r"\delta", r"\eta", r"\zeta")
    if len(unknowns) == 1:
        return {unknowns[0]: Sym(letter)}
    return {unknown: Sym(f"{letter}_{{{k}}}") for k, unknown in enumerate(unknowns, 1)}


def _assume_curving_upwards(elimination: Elimination, board: Blackboard) -> None:
    curvatures = (stage.curvature for stage in elimination.solved)
    doubtful = [each for each in curvatures if not elimination.has_sign(each, ">=")]
    if doubtful:
        board.say("Whether this is a minimum depends on signs that were not given.")
    for each in doubtful:
        board.assume(Relation(each, ">", ZERO))


def _square(stage: Stage) -> Term:
    """The curvature, times the square of the left side of the stage's equation over its pivot."""
    pivot = term_of(stage.pivot)
    terms = (term_of(c) * pivot**-1 * term_of(u) for u, c in stage.equation.coefficients.items())
    return term_of(stage.curvature) * term_of(total(terms)) ** 2


def _definitions(node: Expr, elimination: Elimination) -> list[Reason]:
    context = elimination.context
    meanings = filter(None, map(context.definition, context.nodes(node)))
    names = dict.fromkeys(each.head for each in meanings)
    return [definition(*names)] if names else []


def _verdict(elimination: Elimination) -> str:
    if not elimination.unique:
        return "So every one of these solutions is a minimum. The minimum is not unique."
    if all(elimination.has_sign(stage.pivot, "!=") for stage in elimination.solved):
        return "So it is the minimum, and the only one."
    return "So it is the minimum. It is the only one, provided that no divisor is 0."
