"""Check one relation or a chain, with its givens."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from derivations.errors import UnreadableError
from derivations.printing import to_latex, to_text
from derivations.scope import Scope
from derivations.tree import ZERO, Derivative, Relation, plus
from workings.checking.arithmetic import is_arithmetic
from workings.checking.conditions import judge_at_solution
from workings.checking.judge import Judgement
from workings.checking.readings import judge_step, verdict_on
from workings.checking.report import Report, Step, Verdict
from workings.notation_files import NotationName, scope_for

_LAYOUT = r"(?:\s|&|\\\s|\\\\(?:\[[^]]*\])?|\\(?:begin|end)\{(?!.?matrix)[a-z]+\*?\})"
_MARGIN = re.compile(rf"\A{_LAYOUT}++|({_LAYOUT}++)(?=.)|{_LAYOUT}++\Z", re.DOTALL)
_COMMENT = re.compile(r"(?<!\\)%.*")
_HOLDS = (Verdict.PROVED, Verdict.CONSISTENT)


def check(claim: Any, given: Iterable[Any] | str = (), notation: NotationName = None) -> Report:
    r"""Prove or refute a relation, or each step of a chain, in LaTeX or SymPy.

    `given` holds definitions and hypotheses. A formula that cannot be read gets the verdict
    `unreadable`; nothing is raised.

    >>> check(r"\sum e_i x_i = 0").verdict
    <Verdict.PROVED: 'proved'>
    >>> step = check(r"\sum e_i y_i = 0").steps[0]
    >>> print(step.counterexample)  # doctest: +ELLIPSIS
    for n = 3, x = ...
    >>> print(step.suggestion)
    \sum e_i \hat{y}_i = 0
    """
    try:
        scope = scope_for(notation, given, claim)
    except UnreadableError as error:
        return Report([Step(error.source, Verdict.UNREADABLE, str(error), role="given")])
    if not isinstance(claim, str):
        from derivations.symbolic import relation_from_sympy

        relation = relation_from_sympy(claim)
        scope = scope.freeing_variables(relation.difference)
        latex = to_latex(relation, scope.notation)
        return Report([_step(latex, relation, scope, verdict_on(relation, scope))])
    try:
        return Report(check_chain(claim, scope))
    except UnreadableError as error:
        return Report([Step(claim, Verdict.UNREADABLE, str(error))])


def check_chain(latex: str, scope: Scope) -> list[Step]:
    """One step for each relation sign. Raises `UnreadableError`."""
    reading = scope.read(latex)
    if not reading.signs:
        raise UnreadableError("A claim needs a relation sign, such as =", latex, len(latex))
    relations = reading.relations
    whole = plus([relation.difference for relation in relations])
    free = scope.freeing_variables(whole)
    worked_out = any(map(is_arithmetic, relations))
    is_condition = (
        len(relations) > 1
        and (relations[-1].sign, relations[-1].right) == ("=", ZERO)
        and any(isinstance(node, Derivative) for node in scope.context.nodes(whole))
    )
    steps: list[Step] = []
    slip = None  # the step at which the chain left the truth, until it comes back
    for place, relation in enumerate(relations):
        (start, sign), (after, stop) = reading.spans[place : place + 2]
        source = f"{_tidy(latex[start:sign])} {latex[sign:after]} {_tidy(latex[after:stop])}"
        sides = (Relation(side, "=", side) for side in (relation.left, relation.right))
        if worked_out and sum(map(is_arithmetic, sides)) == 1:
            step = _step(source, relation, free, Judgement(Verdict.NOTED), "value")
        else:
            own = reading if len(relations) == 1 else scope.read(source)
            step = _step(source, relation, free, judge_step(source, own, free))
        if is_condition and place == len(relations) - 1 and step.verdict != Verdict.PROVED:
            step = _step(source, relation, free, judge_at_solution(relation, whole, scope))
            step.role = "condition"
        elif step.verdict == Verdict.REFUTED and relation.sign == "=":
            good = None if slip is None else replace(relation, left=relations[slip].left)
            if slip is not None and good and verdict_on(good, free).verdict in _HOLDS:
                note = "it follows on from the slip before it; its right side is right again"
                step = _step(source, relation, free, Judgement(Verdict.NOTED, note), "consequence")
                steps[slip].repair = partial(_repair, steps[slip].latex, free, (1,))
                slip = None
            else:
                slip = place
        elif relation.sign != "=":
            slip = None
        step.line += latex.count("\n", 0, sign)
        steps.append(step)
    return steps


def _tidy(side: str) -> str:
    """A side without the comments, rows and columns of the chain round it."""
    return _MARGIN.sub(lambda match: match[1] or "", _COMMENT.sub("", side))


def _step(
    latex: str, relation: Relation, scope: Scope, judgement: Judgement, role: str = "claim"
) -> Step:
    return Step(
        latex,
        judgement.verdict,
        judgement.note,
        role,
        judgement.assumptions,
        judgement.counterexample,
        repair=partial(_repair, latex, scope) if judgement.verdict == Verdict.REFUTED else None,
        read_as=partial(to_text, relation, scope.notation),
    )


def _repair(latex: str, scope: Scope, sides: tuple[int, ...] = (1, 0)) -> str | None:
    from workings.checking.repairs import repair

    return repair(latex, scope, sides=sides)
