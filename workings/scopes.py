"""The scope in which a user's formula is read."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from derivations.habits import numbered_as_in, with_habits
from derivations.matrices.reading import in_matrices, in_matrix_form
from derivations.scope import Scope
from workings.notation_files import NotationName, notation_for


def scope_for(notation: NotationName, given: Iterable[Any] | str = (), claim: Any = "") -> Scope:
    """The scope of a notation, with givens in LaTeX or SymPy.

    It is in matrix form if the claim or a given looks so.
    """
    scope = Scope.of(None if notation is None else notation_for(notation))
    givens = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    typed = [each for each in givens if isinstance(each, str)]
    formulas = [claim, *typed] if isinstance(claim, str) else typed
    if in_matrices(formulas):
        scope = in_matrix_form(scope)
    else:
        scope = with_habits(scope, formulas)
        for latex in typed:
            scope = numbered_as_in(latex, scope)
    if len(typed) < len(givens):
        from derivations.symbolic import relation_from_sympy

        givens = [each if isinstance(each, str) else relation_from_sympy(each) for each in givens]
    return scope.given(*givens)
