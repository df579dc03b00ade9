"""Minimize a criterion with SymPy: differentiate it, and solve the normal equations."""

from __future__ import annotations

from dataclasses import dataclass

import sympy

from derivations.context import Context
from derivations.errors import WorkingsError
from derivations.prover import in_sums
from derivations.symbolic import from_sympy, to_sympy
from derivations.tree import Expr, Sym


@dataclass(frozen=True)
class Solution:
    gradient: dict[Sym, Expr]  # each partial derivative, still under its sum sign
    in_turn: dict[Sym, Expr]  # each unknown in the data and the unknowns after it


def solve(criterion: Expr, unknowns: list[Sym], context: Context, centred: bool = True) -> Solution:
    """The stationary point of a quadratic, in centred sums such as S_xx or else in raw ones."""
    free = context.without(unknown.name for unknown in unknowns)
    symbolic = to_sympy(criterion)
    gradient = {u: from_sympy(sympy.diff(symbolic, to_sympy(u))) for u in unknowns}
    equations = [to_sympy(in_sums(partial, free, centred)) for partial in gradient.values()]
    # To the solver each sum is one known number.
    hidden = {total: sympy.Dummy() for each in equations for total in each.atoms(sympy.Sum)}
    shown = {dummy: total for total, dummy in hidden.items()}
    equations = [equation.xreplace(hidden) for equation in equations]
    in_turn = {}
    for place, unknown in enumerate(unknowns):
        variable = to_sympy(unknown)
        solutions = list(sympy.linsolve([sympy.expand_mul(equations[place])], [variable]))
        if not solutions or solutions[0][0].has(variable):
            raise WorkingsError(f"The normal equations do not determine {variable}.")
        in_turn[unknown] = from_sympy(solutions[0][0].xreplace(shown))
        equations = [equation.xreplace({variable: solutions[0][0]}) for equation in equations]
    return Solution(gradient, in_turn)
