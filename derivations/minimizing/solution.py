"""Write the normal equations, and their solution, on the board."""

from __future__ import annotations

from dataclasses import dataclass, replace

from derivations.blackboard import Blackboard
from derivations.context import Definition
from derivations.explaining.editing import parts
from derivations.explaining.rules.calculus import constants_in_front, derivative
from derivations.minimizing.elimination import Elimination, Stage
from derivations.minimizing.tidying import Lines
from derivations.prover import Proof
from derivations.reasons import AT_THE_OPTIMUM, DIFFERENTIATE, SPLIT_SUM, above, definition
from derivations.tree import ONE, ZERO, Call, Derivative, Relation, Sum, Sym


@dataclass(frozen=True)
class Stationary:
    """The criterion's name, and the proofs that its derivatives are 0 at the solution."""

    criterion: Call
    slopes: list[Proof]


def write_solution(elimination: Elimination, board: Blackboard) -> Stationary:
    quadratic = elimination.quadratic
    solved = (
        Definition(stage.unknown, stage.formula) for stage in elimination.stages if stage.formula
    )
    board.scope = replace(board.scope, context=elimination.context.define(*solved))
    q = Call(elimination.unused_letter("Q", "G", "L"), tuple(quadratic.unknowns))
    board.define(Relation(q, "=", quadratic.criterion))

    if len(quadratic.unknowns) > 1:
        board.say("Set each derivative to zero. This gives the normal equations.")
    else:
        board.say("Set the derivative to zero. This gives the normal equation.")
    slopes, equations = [], {}
    for unknown in quadratic.unknowns:
        board.state(Relation(Derivative(q, unknown), "=", ZERO), AT_THE_OPTIMUM)
        slopes.append(board.so_far())
        equations[unknown] = _normal_equation(q, unknown, elimination, board)
    _solve(elimination, equations, board)
    return Stationary(q, slopes)


def _normal_equation(q: Call, unknown: Sym, elimination: Elimination, board: Blackboard) -> Proof:
    quadratic = elimination.quadratic
    slope = constants_in_front(derivative(quadratic.criterion, unknown, elimination.context))
    board.then(Relation(slope, "=", ZERO), DIFFERENTIATE, definition(q))
    has_sums = any(isinstance(part, Sum) for part in parts(slope))
    words = (
        "multiply out, split the sum and rearrange" if has_sums else "multiply out and rearrange"
    )
    board.then(quadratic.equations[unknown].relation, SPLIT_SUM.worded(words))
    return _follow(elimination.tidying[unknown], board)


def _follow(lines: Lines, board: Blackboard) -> Proof:
    for relation, reasons in lines:
        board.then(relation, *reasons)
    return board.lemma()


def _solve(elimination: Elimination, equations: dict[Sym, Proof], board: Blackboard) -> None:
    """Eliminate one unknown after another, and then substitute back."""
    found: dict[Sym, Proof] = {}
    for stage in elimination.stages:
        unknown = stage.unknown
        if stage.formula is None:
            board.say(("The equation for ", unknown, " holds for any value, so it is free."))
            continue
        ending = ", and put that into the rest." if stage.lines else "."
        board.say(("Solve the equation for ", unknown, ending))
        words = "as above" if stage.pivot == ONE else ("divide by ", stage.pivot)
        board.state(Relation(unknown, "=", stage.formula), above(equations[unknown]).worded(words))
        found[unknown] = board.lemma() if unknown in elimination.closed_forms else board.conclude()
        _put_into_the_rest(stage, found[unknown], equations, board)
    for unknown, formula in elimination.closed_forms.items():
        used = (found[each] for each in found if each in parts(found[unknown].claim.difference))
        board.state(Relation(unknown, "=", formula), above(*used).worded("substitute back"))
        found[unknown] = board.conclude()


def _put_into_the_rest(
    stage: Stage, formula: Proof, equations: dict[Sym, Proof], board: Blackboard
) -> None:
    for name in stage.names:
        board.recall(name)
    for other, lines in stage.lines.items():
        words = ("put ", stage.unknown, " into the equation for ", other)
        board.state(stage.substituted[other], above(formula, equations[other]).worded(words))
        equations[other] = _follow(lines, board)
