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
from workings.checking.arithmetic import as_approximation, is_arithmetic, is_numeric
from workings.checking.asides import without_asides
from workings.checking.conditions import judge_at_solution
from workings.checking.judge import Judgement
from workings.checking.readings import judge_step, verdict_on
from workings.checking.report import Report, Step, Verdict
from workings.notation_files import NotationName
from workings.scopes import scope_for

_LAYOUT = r"(?:\s|&|\\\s|\\\\(?:\[[^]]*\])?|\\(?:begin|end)\{(?!.?matrix)[a-z]+\*?\})"
_MARGIN = re.compile(rf"\A{_LAYOUT}++|({_LAYOUT}++)(?=.)|{_LAYOUT}++\Z", re.DOTALL)
_HAS_LAYOUT = re.compile(r"[&%]|\\(?:[\s\\]|begin|end)")
_COMMENT = re.compile(r"(?<!\\)%.*")
_APPROXIMATELY = re.compile(r"\\(?:approx|simeq|approxeq|doteq)(?![a-zA-Z])|≈")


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
        latex, conditions = without_asides(claim)
        return Report(check_chain(latex, scope.given(*conditions)))
    except UnreadableError as error:
        return Report([Step(claim, Verdict.UNREADABLE, str(error))])


def check_chain(latex: str, scope: Scope) -> list[Step]:
    """One step for each relation sign. Raises `UnreadableError`."""
    exact = _APPROXIMATELY.sub(lambda sign: "=".ljust(len(sign[0])), latex)  # places stay as typed
    reading = scope.read(exact)
    if not reading.signs:
        raise UnreadableError("A claim needs a relation sign, such as =", latex, len(latex))
    relations = reading.relations
    whole = plus([relation.difference for relation in relations])
    free = scope if reading.at_point else scope.freeing_variables(whole)
    worked_out = any(map(is_arithmetic, relations))
    steps: list[Step] = []
    for place, relation in enumerate(relations):
        (start, sign), (after, stop) = reading.spans[place : place + 2]
        left, right = _tidy(exact[start:sign]), _tidy(exact[after:stop])
        source = f"{left} {exact[sign:after]} {right}"
        if worked_out and is_numeric(relation.left) != is_numeric(relation.right):
            step = _step(source, relation, free, Judgement(Verdict.NOTED), "value")
        else:
            own = reading if len(relations) == 1 else scope.read(source)
            judgement = judge_step(source, own, free)
            if rough := _APPROXIMATELY.match(latex, sign):
                judgement = as_approximation(relation, judgement)
            step = _step(source, relation, free, judgement)
            if rough:
                step.latex = f"{left} {rough[0]} {right}"
        if relation is relations[-1] and step.verdict != Verdict.PROVED:
            if _ends_in_a_condition(relations, scope):
                judgement = judge_at_solution(relation, whole, scope)
                step = _step(source, relation, free, judgement, "condition")
        step.line += latex.count("\n", 0, sign)
        steps.append(step)
    _excuse_consequences(steps, relations, free)
    return steps


def _ends_in_a_condition(relations: list[Relation], scope: Scope) -> bool:
    """Whether a chain works out a derivative and then sets it to zero."""
    if len(relations) == 1 or (relations[-1].sign, relations[-1].right) != ("=", ZERO):
        return False
    operators = (node for each in relations for node in scope.context.operators(each.difference))
    return any(isinstance(node, Derivative) for node in operators)


def _excuse_consequences(steps: list[Step], relations: list[Relation], scope: Scope) -> None:
    """One wrong side makes two steps false. The second only leads back to the truth."""
    slip = None  # the step at which the chain left the truth, until it comes back
    for place, (step, relation) in enumerate(zip(steps, relations, strict=True)):
        if relation.sign != "=":
            slip = None
        elif step.verdict == Verdict.REFUTED:
            if slip is not None and _holds(replace(relation, left=relations[slip].left), scope):
                note = "it follows on from the slip before it; its right side is right again"
                excused = Judgement(Verdict.NOTED, note)
                steps[place] = _step(step.latex, relation, scope, excused, "consequence")
                steps[place].line = step.line
                steps[slip].repair = partial(_repair, steps[slip].latex, scope, (1,))
                slip = None
            else:
                slip = place


def _holds(relation: Relation, scope: Scope) -> bool:
    return verdict_on(relation, scope, shrink=False).verdict in (Verdict.PROVED, Verdict.CONSISTENT)


def _tidy(side: str) -> str:
    """A side without the comments, rows and columns of the chain round it."""
    if not _HAS_LAYOUT.search(side):
        return side.strip()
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

    return repair(_APPROXIMATELY.sub("=", latex), scope, sides=sides)
