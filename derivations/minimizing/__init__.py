"""Minimize a criterion that is quadratic in its unknowns, step by step on a `Blackboard`.

`quadratic` reads off the normal equations and `elimination` solves them. Neither is trusted: the
board proves that the solution is stationary, and each line from the one before.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from derivations import model
from derivations.blackboard import Blackboard
from derivations.context import Context, Definition
from derivations.errors import WorkingsError
from derivations.explaining.differences import ASSUMED, is_plainly_positive, why_positive
from derivations.explaining.rules.calculus import constants_in_front, derivative
from derivations.explaining.terms import Term, TooLong, term_of, total
from derivations.minimizing.elimination import Elimination, Lines, NoMinimumError, Stage
from derivations.minimizing.quadratic import NotQuadraticError, Quadratic
from derivations.printing import to_text
from derivations.prover import Proof, prove
from derivations.prover.means import EVERYTHING
from derivations.reasons import (
    AT_THE_OPTIMUM,
    DIFFERENTIATE,
    REARRANGE,
    SPLIT_SUM,
    Reason,
    above,
    definition,
)
from derivations.tree import (
    ONE,
    ZERO,
    Add,
    Call,
    Derivative,
    Expr,
    Moment,
    Num,
    Relation,
    Sum,
    Sym,
    free_indices,
    map_children,
    plus,
    substitute,
    walk,
)

__all__ = ["Minimum", "NoMinimumError", "NotQuadraticError", "minimize"]

MOST_UNKNOWNS = 4
COMPLETE_SQUARES = SPLIT_SUM.worded("complete the squares")
CURVES_UPWARDS = Reason("no square has a negative coefficient", EVERYTHING)


@dataclass(frozen=True)
class Minimum:
    solution: dict[Sym, Expr]  # in the data, the model's own names, and the free unknowns
    free: list[Sym]  # the unknowns that any value will do for


def minimize(criterion: Expr, unknowns: Sequence[Sym], board: Blackboard) -> Minimum:
    """Write the derivation on the board. Raises `NotQuadraticError` or `NoMinimumError`."""
    names = {unknown.name for unknown in unknowns}
    # In ŷᵢ, b₀ is not a formula in b₁ while either is being chosen.
    context = board.scope.context.without(
        names | model.ESTIMATORS if names & model.ESTIMATORS else names
    )
    board.scope = replace(board.scope, context=context)
    return _Writer(_exposed(criterion, names, context), unknowns, board).write()


def _exposed(node: Expr, names: set[str], context: Context) -> Expr:
    """Unfold the names that hide an unknown, as eᵢ hides b₀."""
    body = context.unfold(node)
    if body is not None and names & context.reach(node):
        return _exposed(body, names, context)
    return map_children(node, lambda child: _exposed(child, names, context))


class _Writer:
    def __init__(self, criterion: Expr, unknowns: Sequence[Sym], board: Blackboard) -> None:
        self.board, self.unknowns, self.context = board, unknowns, board.scope.context
        self._check(criterion)
        try:
            self.quadratic = Quadratic(criterion, unknowns)
            self.plan = Elimination(self.quadratic, board.scope)
        except TooLong:
            raise WorkingsError("The criterion has too many terms to work through.") from None
        except NotQuadraticError as error:
            raise NotQuadraticError(
                f"The criterion is not quadratic in {self._listed(unknowns)}: it has a term in "
                f"{self._text(error.args[0])}. Only a quadratic has linear normal equations."
            ) from None
        except NoMinimumError as error:
            raise self._no_minimum(error.args[0], "does not curve upwards") from None
        self.stages = [stage for stage in self.plan.stages if stage.formula]
        self.free = [stage.unknown for stage in self.plan.stages if not stage.formula]
        self.q = Call(self._unused("Q", "G", "L"), tuple(unknowns))
        self.slopes: dict[Sym, Proof] = {}
        self.equations: dict[Sym, Proof] = {}

    def _check(self, criterion: Expr) -> None:
        if not 0 < len(self.unknowns) <= MOST_UNKNOWNS:
            raise WorkingsError(f"Give from 1 to {MOST_UNKNOWNS} unknowns to minimize over.")
        if absent := [name for name in self.unknowns if name not in walk(criterion)]:
            raise WorkingsError(f"The criterion does not depend on {self._listed(absent)}.")
        if any(isinstance(p, Moment) and {*walk(p)} & {*self.unknowns} for p in walk(criterion)):
            raise WorkingsError("An unknown stands inside E, Var or Cov. Work that out first.")
        if indices := free_indices(criterion):
            raise WorkingsError(
                f"The index {min(indices)} stands outside any sum. Put brackets round the summand."
            )
        for given in self.context.hypotheses:
            if {name.name for name in self.unknowns} & self.context.reach(given.difference):
                raise WorkingsError(
                    f"{self._text(given)} constrains an unknown. Put it into the criterion."
                )

    def write(self) -> Minimum:
        for stage in self.stages:
            if self._holds(stage.curvature, "<="):
                raise self._no_minimum(stage.unknown, "curves downwards")
        formulas = {stage.unknown: stage.formula for stage in self.stages if stage.formula}
        solved = self.plan.context.define(*map(Definition, formulas, formulas.values()))
        self.board.scope = replace(self.board.scope, context=solved)
        self.board.define(Relation(self.q, "=", self.quadratic.criterion))
        closed = self.plan.closed_forms()
        self._normal_equations()
        self._solve(closed)
        self._show_minimum()
        solution: dict[Expr, Expr] = {}
        for name, formula in reversed((formulas | closed).items()):
            solution[name] = self._in_standard_names(substitute(formula, solution))
        return Minimum({name: solution.get(name, name) for name in self.unknowns}, self.free)

    def _normal_equations(self) -> None:
        board, criterion = self.board, self.quadratic.criterion
        several = len(self.unknowns) > 1
        board.say(
            "Set each derivative to zero. This gives the normal equations."
            if several
            else "Set the derivative to zero. This gives the normal equation."
        )
        for name in self.unknowns:
            board.state(Relation(Derivative(self.q, name), "=", ZERO), AT_THE_OPTIMUM)
            self.slopes[name] = board.so_far()
            slope = constants_in_front(derivative(criterion, name, self.context))
            board.then(Relation(slope, "=", ZERO), DIFFERENTIATE, definition(self.q))
            equation = self.quadratic.equations[name].relation
            split = ", split the sum" * any(isinstance(node, Sum) for node in walk(slope))
            board.then(equation, SPLIT_SUM.worded(f"multiply out{split} and rearrange"))
            self.equations[name] = self._follow(self.plan.tidying[name])

    def _follow(self, lines: Lines) -> Proof:
        for relation, reasons in lines:
            self.board.then(relation, *reasons)
        return self.board.lemma()

    def _solve(self, closed: dict[Sym, Expr]) -> None:
        board, found = self.board, {}
        for stage in self.plan.stages:
            name = stage.unknown
            if stage.formula is None:
                board.say(("The equation for ", name, " holds for any value, so it is free."))
                continue
            rest = ", and put that into the rest." if stage.lines else "."
            board.say(("Solve the equation for ", name, rest))
            how = "as above" if stage.pivot == ONE else ("divide by ", stage.pivot)
            divide = above(self.equations[name]).worded(how)
            board.state(Relation(name, "=", stage.formula), divide)
            found[name] = board.lemma() if name in closed else board.conclude()
            for each in stage.names:
                board.recall(each)
            for other, lines in stage.lines.items():
                words = ("put ", name, " into the equation for ", other)
                both = above(found[name], self.equations[other]).worded(words)
                board.state(stage.substituted[other], both)
                self.equations[other] = self._follow(lines)
        for name, formula in closed.items():
            used = (found[u] for u in found if u in walk(found[name].claim.difference))
            board.state(Relation(name, "=", formula), above(*used).worded("substitute back"))
            found[name] = board.conclude()

    def _show_minimum(self) -> None:
        """Q(u + δ) − Q(u) is the criterion's quadratic part in δ, since the gradient is zero."""
        board = self.board
        letter = self._unused(r"\delta", r"\eta", r"\zeta")
        steps: dict[Expr, Expr] = {
            name: Sym(f"{letter}_{{{place}}}") for place, name in enumerate(self.unknowns, 1)
        }
        rise = substitute(self.quadratic.leading(self.quadratic.criterion), steps)
        plain = is_plainly_positive(rise, self.context)
        if not plain:
            self._assume_curving_upwards()
        board.say("Now move away from the solution by any amount.")
        moved = Call(self.q.name, tuple(name + step for name, step in steps.items()))
        terms = [step * Derivative(self.q, name) for name, step in steps.items()]
        terms += rise.terms if isinstance(rise, Add) else [rise]
        board.start(moved - self.q)
        board.step(("=", plus(terms)), DIFFERENTIATE.worded("expand"), definition(self.q))
        board.step(
            ("=", rise), above(*self.slopes.values()).worded("the derivatives are zero there")
        )
        if not plain:
            rise = substitute(total(map(self._square, self.stages)), steps)
            board.step(("=", rise), COMPLETE_SQUARES, *self._definitions(rise))
        goal, context = Relation(rise, ">=", ZERO), board.scope.context
        evident = prove(goal, context, ASSUMED)
        board.step((">=", ZERO), why_positive(goal, context) if evident else CURVES_UPWARDS)
        board.then(Relation(moved, ">=", self.q), REARRANGE)
        board.conclude()
        if self.free:
            board.say("So every one of these solutions is a minimum. The minimum is not unique.")
        else:
            numbers = all(isinstance(stage.pivot, Num) for stage in self.stages)
            proviso = "" if numbers else ", provided that no divisor is 0"
            board.say(f"So it is the minimum. It is the only one{proviso}.")

    def _assume_curving_upwards(self) -> None:
        doubtful = [s.curvature for s in self.stages if not self._holds(s.curvature, ">=")]
        if doubtful:
            self.board.say("Whether this is a minimum depends on signs that were not given.")
        for each in doubtful:
            self.board.assume(Relation(each, ">", ZERO))

    def _definitions(self, node: Expr) -> list[Reason]:
        context = self.plan.context
        heads = (each.head for part in context.nodes(node) if (each := context.definition(part)))
        names = dict.fromkeys(heads)
        return [definition(*names)] if names else []

    def _square(self, stage: Stage) -> Term:
        """The pivot, times the square of the unknown less its formula's part in the others."""
        pivot = term_of(stage.pivot)
        terms = (
            term_of(c) * pivot**-1 * term_of(u) for u, c in stage.equation.coefficients.items()
        )
        return term_of(stage.curvature) * term_of(total(terms)) ** 2

    def _holds(self, node: Expr, sign: str) -> bool:
        return bool(prove(Relation(node, sign, ZERO), self.plan.context))

    def _in_standard_names(self, node: Expr) -> Expr:
        """Unfold what the givens defined, so that the formula means the same without them."""
        meaning, body = self.plan.context.definition(node), self.plan.context.unfold(node)
        if body and meaning is not model.standard().definition(node):
            return self._in_standard_names(body)
        return map_children(node, self._in_standard_names)

    def _unused(self, *letters: str) -> str:
        taken = self.context.reach(self.quadratic.criterion)
        taken |= {str(key[0]) for key in self.context.definitions}
        free = (each for each in letters if not any(name.startswith(each) for name in taken))
        return next(free, letters[0] + "'")

    def _no_minimum(self, name: Sym, fault: str) -> NoMinimumError:
        return NoMinimumError(
            f"The criterion has no minimum: it {fault} in {self._text(name)}, "
            "so it can be made as low as you like."
        )

    def _text(self, node: Expr | Relation) -> str:
        return to_text(node, self.board.scope.notation)

    def _listed(self, names: Sequence[Sym]) -> str:
        return " and ".join(map(self._text, names))
