"""Minimize a criterion that is quadratic in its unknowns, step by step on a `Blackboard`.

`criterion` brings the unknowns into view, `quadratic` reads off the normal equations, and
`elimination` solves them. None of that is trusted: `solution` and `minimum` write it on the board,
which proves that the solution is stationary, and each line from the one before.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from derivations.blackboard import Blackboard
from derivations.errors import WorkingsError
from derivations.explaining.terms import TooLong
from derivations.minimizing.criterion import prepared
from derivations.minimizing.elimination import Elimination, NoMinimumError
from derivations.minimizing.minimum import show_minimum
from derivations.minimizing.quadratic import NotQuadraticError, Quadratic
from derivations.minimizing.solution import write_solution
from derivations.tree import Expr, Sym

__all__ = ["Minimum", "NoMinimumError", "NotQuadraticError", "minimize"]


@dataclass(frozen=True)
class Minimum:
    values: list[Expr]  # of the unknowns in turn: in the data, the model's names, and any free ones
    unique: bool


def minimize(criterion: Expr, unknowns: Sequence[Sym], board: Blackboard) -> Minimum:
    """Write the derivation on the board. Raises `NotQuadraticError` or `NoMinimumError`."""
    criterion, unknowns = prepared(criterion, unknowns, board)
    try:
        elimination = Elimination(Quadratic(criterion, unknowns, board.scope.notation), board.scope)
    except TooLong:
        raise WorkingsError("The criterion has too many terms to work through.") from None
    stationary = write_solution(elimination, board)
    show_minimum(elimination, stationary, board)
    return Minimum(elimination.values(), elimination.unique)
