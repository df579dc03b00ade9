"""Find the smallest edit of a false relation that is proved and keeps the step's point."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice, product
from typing import Any

from derivations.context import Context
from derivations.errors import UnreadableError
from derivations.latex.tokens import RELATIONS
from derivations.scope import Scope
from derivations.tree import (
    ONE,
    Add,
    Div,
    Expr,
    Moment,
    Mul,
    Neg,
    Relation,
    free_indices,
    map_children,
    plus,
    times,
    walk,
)
from numeric.evaluator import Finding, Undefined, Unevaluable, reals, search
from numeric.evaluator.evaluation import Effort
from numeric.evaluator.samples import ALLOWED, GENERAL, Sample
from workings.checking.arithmetic import Values, is_arithmetic, right_result
from workings.checking.outline import Outline
from workings.checking.readings import verdict_on
from workings.checking.report import Verdict
from workings.checking.slips import INEQUALITY_SLIPS, MATRIX_SLIPS, SLIPS, Habits, edited

# Work is counted, not timed, so that a suggestion is the same on every machine.
MAX_CHARACTERS = 150_000  # of all the candidates that are read
MAX_TERMS = 200_000  # evaluated to screen them
MAX_MATRIX_CANDIDATES = 120  # each of which needs data of its own shapes
MAX_PROOFS = 6

_OTHER_SIGNS = {"<": (r"\le", ">"), ">": (r"\ge", "<"), "<=": (r"\ge",), ">=": (r"\le",)}


def repair(
    latex: str, scope: Scope, values: Values | None = None, sides: Sequence[int] = (1, 0)
) -> str | None:
    r"""One false relation, mended in the author's own LaTeX; None if no small edit is proved.

    `sides` are those that may change, 0 for the left. `values` are as for `judge_arithmetic`.

    >>> repair(r"\sum e_i y_i = 0", Scope.of())
    '\\sum e_i \\hat{y}_i = 0'
    """
    try:
        reading = scope.read(latex)
        (relation,) = reading.relations
        outlines = [Outline(scope.parser(latex[start:stop])) for start, stop in reading.spans]
    except (ValueError, RecursionError):
        return None
    parts = [outline.source for outline in outlines]
    sign = latex[reading.spans[0][1] : reading.spans[1][0]]
    if is_arithmetic(relation, values):
        if not (result := right_result(relation, values)):
            return None
        place, text = result
        parts[place] = edited(parts[place], [(outlines[place].whole, text)])
        return sign.join(parts).strip()

    context = scope.context.freeing_variables(relation.difference)
    scope = scope.settle({topic: options[0] for topic, options in reading.open.items()})
    scope = replace(scope, context=context)
    candidates = _candidates(relation, outlines, sign, scope, sides)
    passes = _screen(relation, context)
    if scope.matrices:
        candidates = islice(candidates, MAX_MATRIX_CANDIDATES)
    likely = (
        (new, text)
        for new, text in candidates
        if passes(new) and _has_point(new, relation, context)
    )
    with suppress(_Exhausted, RecursionError):
        for candidate, text in islice(likely, MAX_PROOFS):
            if verdict_on(candidate, scope, shrink=False).verdict == Verdict.PROVED:
                return text.strip()
    return None


class _Exhausted(Exception):
    pass


def _candidates(
    relation: Relation, outlines: list[Outline], sign: str, scope: Scope, sides: Sequence[int]
) -> Iterator[tuple[Relation, str]]:
    parts = [outline.source for outline in outlines]
    habits, seen, characters = Habits(outlines), set(enumerate(parts)), 0
    for other in _OTHER_SIGNS.get(relation.sign, ()):
        yield (
            replace(relation, sign=RELATIONS[other]),
            f"{other} ".join([parts[0], parts[1].lstrip()]),
        )
    slips = MATRIX_SLIPS if scope.matrices else SLIPS if relation.sign == "=" else INEQUALITY_SLIPS
    for slip, place in product(slips, sides):
        for edit in slip(outlines[place], habits):
            text = edited(parts[place], edit)
            if (characters := characters + len(text)) > MAX_CHARACTERS:
                return
            if (place, text) in seen:
                continue
            seen.add((place, text))
            with suppress(UnreadableError):
                side = scope.expression(text)
                if place:
                    yield replace(relation, right=side), parts[0] + sign + text
                else:
                    yield replace(relation, left=side), text + sign + parts[1]


def _screen(relation: Relation, context: Context) -> Callable[[Relation], bool]:
    """A quick test that every true relation passes: it must hold where this one fails."""
    example = None if context.matrices else search(relation, context, shrink=False).counterexample
    if example is None:
        return lambda candidate: search(candidate, context, False, False) == Finding(witness=True)
    effort = Effort(limit=MAX_TERMS)
    sample = Sample(context, example.n, effort, random.Random(0), GENERAL)
    sample.values.update(example.values)
    evaluation = sample.evaluation()
    known: dict[Expr, Any] = {}

    def value(side: Expr) -> Any:
        if side not in known:
            places = dict.fromkeys(free_indices(side), 1) | dict(example.places)
            known[side] = evaluation.value(side, places)
        return known[side]

    def passes(candidate: Relation) -> bool:
        try:
            gap = reals.sign(value(candidate.left) + -value(candidate.right))
        except (Undefined, Unevaluable):
            if effort.terms > effort.limit:
                raise _Exhausted from None
            return False
        return gap is None or gap in ALLOWED[candidate.sign]

    return passes


def _has_point(candidate: Relation, original: Relation, context: Context) -> bool:
    """Not one side copied to the other, nor made true by a − a, a / a or a constant's variance."""

    def is_idle(node: Expr) -> bool:
        if isinstance(node, Moment):
            return not all(map(context.is_random, node.args))
        if isinstance(node, Div):
            return node.numerator == node.denominator
        return isinstance(node, Add) and node.terms[1:] == (Neg(node.terms[0]),)

    def idle(relation: Relation) -> int:
        return sum(map(is_idle, (*walk(relation.left), *walk(relation.right))))

    return _sorted(candidate.left) != _sorted(candidate.right) and idle(candidate) <= idle(original)


def _sorted(node: Expr) -> Expr:
    node = map_children(node, _sorted)
    if isinstance(node, Add):
        return plus(sorted(node.terms, key=repr))
    if isinstance(node, Mul):
        return times(sorted((factor for factor in node.factors if factor != ONE), key=repr))
    return node
