"""`minimize`: the normal equations and closed form of any quadratic criterion."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from derivations import minimizing
from derivations.blackboard import Blackboard
from derivations.errors import WorkingsError
from derivations.latex.tokens import GREEK
from derivations.minimizing import NoMinimumError, NotQuadraticError
from derivations.scope import Scope
from derivations.symbolic import from_sympy, to_sympy
from derivations.tree import Expr, N, Point, Sym
from workings.deriving.shown import Derivation
from workings.notation_files import NotationName
from workings.scopes import scope_for

__all__ = ["Minimization", "NoMinimumError", "NotQuadraticError", "minimize"]

_BRACES = r"\{(?:[^{}]|\{[^{}]*\})*\}"
_MIN = re.compile(
    rf"""
    \s* \$* (?: [^=]* = )?                          # \hat\beta =
    \s* (?: \\arg [\\,\ ]* )?
    (?: \\(?:arg)?min | \\[a-z]+ \*? \{{ (?:arg [\\,\ ]*)? min \}} ) (?![a-zA-Z])
    (?: \\limits )?
    (?: \s* _ \s* (?P<under> {_BRACES} | \\[a-zA-Z]+ | \w ) )?
    """,
    re.VERBOSE,
)
_CONSTRAINT = re.compile(r"[<>=≤≥]|\\[gl]eq?\b|\\in\b(?!\s*\\mathbb\s*\{?R\}?(?![_^]\{?\+))")
# Commas, spaces and brackets part names, but not after a hat, beside a sign or inside braces.
_NAME = re.compile(rf"(?:\\(?:wide)?(?:hat|tilde|bar)\s+|\s*[-+_^]\s*|{_BRACES}|[^\s,;()\[\]])+")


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
    tree = _criterion(criterion, scope)
    unknowns = {name: _unknown(name, tree, scope) for name in _names(over)}
    if len(set(unknowns.values())) < len(unknowns):
        raise WorkingsError("Two of the unknowns are the same symbol.")
    board = Blackboard("", scope)
    minimum = minimizing.minimize(tree, list(unknowns.values()), board)
    solution = dict(zip(unknowns, map(to_sympy, minimum.values), strict=True))
    return Minimization(board.finish(), scope.notation, solution, minimum.unique)


def _criterion(formula: Any, scope: Scope) -> Expr:
    r"""The last formula of `Q(a, b) = \sum e_i^2 = …`, and what follows a `\min`."""
    if not isinstance(formula, str):
        return from_sympy(formula)
    if opening := _MIN.match(formula):
        if _CONSTRAINT.search(opening["under"] or ""):
            raise WorkingsError("The minimum has a constraint. Put it into the criterion.")
        formula = formula[opening.end() :]
    name, sign, rest = formula.partition("=")
    if sign and scope.head(name):
        reading = scope.read(rest)
        if set(reading.signs) <= {"="}:
            return reading.sides[-1]
    return scope.expression(formula)


def _names(over: Any) -> list[Any]:
    """The unknowns as the user wrote them: in a list, or in one string such as "(a, b)"."""
    if not isinstance(over, str):
        return list(over) if isinstance(over, Iterable) else [over]
    return _NAME.findall(over)


def _unknown(name: Any, criterion: Expr, scope: Scope) -> Sym:
    """The reading of a name that the criterion has, or failing that its plainest reading."""
    if isinstance(name, str):
        readings = [scope.expression(each) for each in (name, _as_latex(name))]
    else:
        readings = [from_sympy(name)]
    present = set(scope.context.nodes(criterion))
    symbol = next(
        (each for each in readings if each in present and isinstance(each, Sym)), readings[-1]
    )
    if symbol == N:
        raise WorkingsError("n is the sample size. Call the unknown something else.")
    if not isinstance(symbol, Sym) or not all(isinstance(at, Point) for at in symbol.indices):
        raise WorkingsError(
            f"`{name}` cannot be an unknown. Name each in LaTeX, as in a, b_1 or \\beta."
        )
    return symbol


def _as_latex(name: str) -> str:
    r"""b0 as b_0, and beta_1 as \beta_1, which is what a shell leaves of it without quotes."""
    if not (match := re.fullmatch(r"\\?([^\W\d_]+)_?(\d*)", name)):
        return name
    letter, number = match.groups()
    command = "\\" + letter
    return (command if command in GREEK else letter) + (f"_{{{number}}}" if number else "")
