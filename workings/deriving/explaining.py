"""`explain`: a blackboard proof of a claim that nobody catalogued."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from derivations import explaining
from derivations.errors import WorkingsError
from derivations.explaining import NoExplanationError
from derivations.notations import STANDARD, Notation
from derivations.printing import to_latex, to_text
from derivations.scope import Scope
from derivations.symbolic import relation_from_sympy
from derivations.tree import Add, Relation, Sym
from workings.checking.arithmetic import is_arithmetic
from workings.checking.readings import judge_step, verdict_on
from workings.checking.repairs import repair
from workings.checking.report import Counterexample, Verdict
from workings.deriving.shown import Derivation
from workings.notation_files import NotationName
from workings.scopes import scope_for

__all__ = ["FalseClaimError", "NoExplanationError", "explain"]


class FalseClaimError(WorkingsError):
    """A claim that is false, with data that show it."""

    def __init__(self, claim: str, counterexample: Counterexample, hint: str = "") -> None:
        finding = f"{claim} is false{' ' if counterexample.n else ': '}{counterexample}."
        super().__init__(f"{finding}\n{hint}".strip())
        self.counterexample = counterexample


def explain(
    claim: Any, given: Iterable[Any] | str = (), notation: NotationName = None
) -> Derivation:
    r"""Prove a relation or a chain, in LaTeX or SymPy, line by line and with a reason for each.

    A false claim raises `FalseClaimError`, with its counterexample. One that is undecided, or
    true but beyond the rules, raises `NoExplanationError`.

    >>> for step in explain(r"\sum (x_i - \bar x) e_i = 0").steps:
    ...     print(step)
    Σ(xᵢ − x̄)eᵢ = Σxᵢeᵢ − x̄ Σeᵢ   (multiply out and split the sum)
    Σxᵢeᵢ − x̄ Σeᵢ = 0   (Σeᵢ = 0; Σxᵢeᵢ = 0)
    """
    scope = scope_for(notation, given, claim)
    typed = isinstance(claim, str)
    relations = scope.read(claim).relations if typed else [relation_from_sympy(claim)]
    if not relations:
        raise WorkingsError("A claim needs a relation sign, such as =.")
    whole = Add(tuple(relation.difference for relation in relations))
    free = scope.freeing_variables(whole)
    for relation in relations:
        _require_true(relation, free, claim if typed and len(relations) == 1 else "")
    return Derivation(explaining.explain(relations, scope), _without_clashes(scope))


def _without_clashes(scope: Scope) -> Notation:
    """If the givens call the residual sum SSR, the proof needs another name for the usual SSR."""
    notation = scope.notation
    heads = (each.head for each in scope.context.definitions.values())
    taken = {to_latex(Sym(head.name), notation) for head in heads if head.name not in STANDARD.own}
    spare = {
        key: notation.spellings(key)[-1:]
        for key in STANDARD.own
        if to_latex(Sym(key), notation) in taken
    }
    return Notation(notation.name, spare, notation) if spare else notation


def _require_true(relation: Relation, scope: Scope, latex: str) -> None:
    text = to_text(relation, scope.notation)
    if latex:  # which may have a better reading than the usual one
        judgement = judge_step(latex, scope.read(latex), scope)
    else:
        judgement = verdict_on(relation, scope)
    if judgement.counterexample:
        raise FalseClaimError(text, judgement.counterexample, _hint(relation, scope, latex))
    if is_arithmetic(relation) and judgement.verdict != Verdict.PROVED:
        raise NoExplanationError(f"{text} is rounded arithmetic. Use `check` for that.")
    if judgement.verdict != Verdict.PROVED:
        raise NoExplanationError(f"{text} is undecided: {judgement.note}.")


def _hint(relation: Relation, scope: Scope, latex: str) -> str:
    """A false claim is most often a slip, or a step copied without its definitions."""
    context = scope.context
    constrained = {name for each in context.hypotheses for name in context.reach(each.difference)}
    unknown = sorted(
        to_text(name, scope.notation)
        for name in context.arbitrary(relation.difference)
        if isinstance(name, Sym) and name.indices and name.name not in {*STANDARD.own, *constrained}
    )
    if unknown:
        names = ", ".join(unknown)
        return f"Nothing is known about {names}. Add a definition with --given, in Python given=."
    mended = latex and repair(latex, scope)
    return f"Did you mean: {mended}" if mended else ""
