"""Check one relation or a chain, with its givens."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from derivations.errors import UnreadableError
from derivations.printing import to_latex, to_text
from derivations.scope import Scope
from derivations.tree import Relation
from workings.checking.judge import Judgement, judge
from workings.checking.report import Report, Step, Verdict
from workings.notation_files import NotationName, scope_for


def check(claim: Any, given: Iterable[Any] | str = (), notation: NotationName = None) -> Report:
    r"""Prove or refute a relation, or each step of a chain, in LaTeX or SymPy.

    `given` holds definitions and hypotheses. A formula that cannot be read gets the verdict
    `unreadable`; nothing is raised.

    >>> check(r"\sum e_i x_i = 0").verdict
    <Verdict.PROVED: 'proved'>
    >>> print(check(r"\sum e_i y_i = 0").steps[0].counterexample)  # doctest: +ELLIPSIS
    for n = 3, x = ...
    """
    try:
        scope = scope_for(notation, given)
    except UnreadableError as error:
        return Report([Step(error.source, Verdict.UNREADABLE, str(error), role="given")])
    if not isinstance(claim, str):
        from derivations.symbolic import relation_from_sympy

        relation = relation_from_sympy(claim)
        return Report(
            [_step(to_latex(relation, scope.notation), relation, scope, _judge(relation, scope))]
        )
    try:
        return Report(_chain(claim, scope))
    except UnreadableError as error:
        return Report([Step(claim, Verdict.UNREADABLE, str(error))])


def _judge(relation: Relation, scope: Scope) -> Judgement:
    return judge(relation, scope.context.freeing_variables(relation.difference), scope.notation)


def _step(latex: str, relation: Relation, scope: Scope, judgement: Judgement) -> Step:
    return Step(
        latex,
        judgement.verdict,
        judgement.note,
        text=to_text(relation, scope.notation),
        assumptions=judgement.assumptions,
        counterexample=judgement.counterexample,
    )


def _chain(latex: str, scope: Scope) -> list[Step]:
    reading = scope.read(latex)
    if not reading.signs:
        raise UnreadableError("A claim needs a relation sign, such as =", latex, len(latex))
    return [
        _step(latex[left[0] : right[1]].strip(), relation, scope, _judge(relation, scope))
        for relation, left, right in zip(
            reading.relations, reading.spans, reading.spans[1:], strict=False
        )
    ]
