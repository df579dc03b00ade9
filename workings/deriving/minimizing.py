"""`minimize`: the normal equations and closed form of any quadratic criterion."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from derivations import minimizing
from derivations.blackboard import Blackboard
from derivations.errors import WorkingsError
from derivations.minimizing import NoMinimumError, NotQuadraticError
from derivations.scope import Scope
from derivations.symbolic import from_sympy, to_sympy
from derivations.tree import Expr, N, Sym
from workings.deriving.shown import Derivation
from workings.notation_files import NotationName, scope_for

__all__ = ["Minimization", "NoMinimumError", "NotQuadraticError", "minimize"]


@dataclass(frozen=True, repr=False)
class Minimization(Derivation):
    """`solution` has a SymPy expression for each unknown, under the name given in `over`.

    Where the minimum is not `unique`, an unknown that is free stands for itself.
    """

    solution: dict[Any, Any]
    unique: bool


def minimize(
    criterion: Any, over: Any, given: Iterable[Any] | str = (), notation: NotationName = None
) -> Minimization:
    r"""Derive the minimum of a criterion, in LaTeX or SymPy, that is quadratic in the unknowns.

    >>> minimize(r"\sum (y_i - a - b x_i)^2 + \lambda b^2", over=["a", "b"]).solution["b"]
    S_xy/(S_xx + lambda)
    """
    scope = scope_for(notation, given, criterion)
    if scope.matrices:
        raise WorkingsError("Write the criterion with sums, not in matrix form.")
    if isinstance(over, str):
        over = [name.strip() for name in over.split(",")]
    unknowns = {
        name: _unknown(name, scope) for name in (over if isinstance(over, Iterable) else [over])
    }
    if len(set(unknowns.values())) < len(unknowns):
        raise WorkingsError("Two of the unknowns are the same symbol.")
    board = Blackboard("", scope)
    minimum = minimizing.minimize(_criterion(criterion, scope), [*unknowns.values()], board)
    solution = {name: to_sympy(minimum.solution[symbol]) for name, symbol in unknowns.items()}
    return Minimization(board.finish(), scope.notation, solution, not minimum.free)


def _criterion(formula: Any, scope: Scope) -> Expr:
    if not isinstance(formula, str):
        return from_sympy(formula)
    name, sign, rest = formula.partition("=")
    return scope.expression(rest if sign and scope.head(name) else formula)


def _unknown(name: Any, scope: Scope) -> Sym:
    symbol = scope.expression(name) if isinstance(name, str) else from_sympy(name)
    if not isinstance(symbol, Sym) or symbol.indices or symbol == N:
        raise WorkingsError(
            f"`{name}` cannot be an unknown. Name each in LaTeX, as in a, b_1 or \\beta."
        )
    return symbol
