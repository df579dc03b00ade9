"""Find the smallest edit of a false relation that is proved and keeps the step's point."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice, product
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
    Num,
    Relation,
    Sum,
    Sym,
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
from workings.checking.slips import (
    INEQUALITY_SLIPS,
    MATRIX_SLIPS,
    SLIPS,
    SUBJECT_SLIPS,
    Habits,
    Slip,
    edited,
)

# Work is counted, not timed, so that a suggestion is the same on every machine.
MAX_CHARACTERS = 150_000  # of all the candidates that are read
MAX_TERMS = 200_000  # evaluated to screen them
MAX_MATRIX_CANDIDATES = 120  # each of which needs data of its own shapes
MAX_JUDGED = 30
MAX_PROOFS = 6

Candidate = tuple[Relation, str]  # with its LaTeX

_OTHER_SIGNS = {"<": (r"\le", ">"), ">": (r"\ge", "<"), "<=": (r"\ge",), ">=": (r"\le",)}


def repair(
    latex: str,
    scope: Scope,
    values: Values | None = None,
    sides: Sequence[int] = (1, 0),
    reread: Callable[[Expr], Expr] = lambda side: side,
) -> str | None:
    r"""One false relation, mended in the author's own LaTeX; None if no small edit is proved.

    `sides` are those that may change, 0 for the left. `values` are as for `judge_arithmetic`.
    `reread` turns a side as it is written into what the author means by it. The variables of a
    derivative must be free in `scope` already, unless it is to be taken at their values.

    >>> repair(r"\sum e_i y_i = 0", Scope.of())
    '\\sum e_i \\hat{y}_i = 0'
    """
    try:
        reading = scope.read(latex)
        (relation,) = reading.relations
        outlines = [Outline(scope.parser(latex[start:stop])) for start, stop in reading.spans]
    except (ValueError, RecursionError):
        return None
    draft = _Draft(outlines, sign=latex[reading.spans[0][1] : reading.spans[1][0]])
    if is_arithmetic(relation, values):
        if not (result := right_result(relation, values)):
            return None
        place, text = result
        return draft.with_side(
            place, edited(outlines[place].source, [(outlines[place].whole, text)])
        )

    relation, context = relation.map(reread), scope.context
    scope = scope.settle({topic: options[0] for topic, options in reading.open.items()})
    candidates: Iterator[Candidate] = chain(
        _other_signs(relation, draft), _other_sides(relation, draft, scope, sides, reread)
    )
    if scope.matrices:
        candidates = islice(candidates, MAX_MATRIX_CANDIDATES)
    passes = _screen(relation, context)
    likely = (
        (new, text)
        for new, text in candidates
        if passes(new) and _has_point(new, relation, context)
    )
    # A few pass the screen by coincidence, and other data soon refute them.
    judged = ((verdict_on(new, scope, shrink=False).verdict, text) for new, text in likely)
    left = (each for each in islice(judged, MAX_JUDGED) if each[0] != Verdict.REFUTED)
    with suppress(_Exhausted, RecursionError):
        for verdict, text in islice(left, MAX_PROOFS):
            if verdict == Verdict.PROVED:
                return text
    return None


class _Exhausted(Exception):
    """The screen has used up its share of work."""


@dataclass(frozen=True)
class _Draft:
    """The relation as it was typed."""

    sides: list[Outline]
    sign: str

    def with_side(self, place: int, text: str) -> str:
        left, right = (side.source for side in self.sides)
        return (left + self.sign + text if place else text + self.sign + right).strip()


def _other_signs(relation: Relation, draft: _Draft) -> Iterator[Candidate]:
    left, right = (side.source for side in draft.sides)
    for sign in _OTHER_SIGNS.get(relation.sign, ()):
        yield replace(relation, sign=RELATIONS[sign]), f"{left}{sign} {right.lstrip()}".strip()


def _other_sides(
    relation: Relation,
    draft: _Draft,
    scope: Scope,
    sides: Sequence[int],
    reread: Callable[[Expr], Expr],
) -> Iterator[Candidate]:
    habits, characters = Habits(draft.sides, scope.notation), 0
    seen = {(place, side.source) for place, side in enumerate(draft.sides)}
    for slip, place in _slips(relation, scope, sides):
        for edit in slip(draft.sides[place], habits):
            text = edited(draft.sides[place].source, edit)
            characters += len(text)
            if characters > MAX_CHARACTERS:
                return
            if (place, text) not in seen:
                seen.add((place, text))
                with suppress(UnreadableError):
                    side = reread(scope.expression(text))
                    new = replace(relation, right=side) if place else replace(relation, left=side)
                    yield new, draft.with_side(place, text)


def _slips(relation: Relation, scope: Scope, sides: Sequence[int]) -> list[tuple[Slip, int]]:
    """The slips to look for, each with its side; the likeliest first."""
    if scope.matrices or relation.sign != "=":
        return list(product(MATRIX_SLIPS if scope.matrices else INEQUALITY_SLIPS, sides))
    is_subject = _is_name(relation.left) and not isinstance(relation.right, Num)
    pairs = product(SLIPS, sides)
    return [
        (slip, place) for slip, place in pairs if place or not is_subject or slip in SUBJECT_SLIPS
    ]


def _is_name(side: Expr) -> bool:
    """Whether it is a name, or a moment of names."""
    return all(
        isinstance(each, Sym) for each in (side.args if isinstance(side, Moment) else [side])
    )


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
    """Whether it is true for a better reason than that one side is a copy of the other.

    Nor may the edit bring in an idle part: a − a, a/a, the sum of a constant or its variance.
    """

    def is_idle(node: Expr) -> bool:
        if isinstance(node, Moment):
            terms = (t for arg in node.args for t in (arg.terms if isinstance(arg, Add) else [arg]))
            return not all(map(context.is_random, node.args if node.operator == "E" else terms))
        if isinstance(node, Sum):
            return node.index not in free_indices(node.body)
        if isinstance(node, Div):
            return node.numerator == node.denominator
        return isinstance(node, Add) and any(Neg(term) in node.terms for term in node.terms)

    def idle(relation: Relation) -> int:
        return sum(map(is_idle, (*walk(relation.left), *walk(relation.right))))

    is_circular = _is_name(candidate.left) and candidate.left in walk(candidate.right)
    if is_circular and original.left not in walk(original.right):
        return False
    return _sorted(candidate.left) != _sorted(candidate.right) and idle(candidate) <= idle(original)


def _sorted(node: Expr) -> Expr:
    node = map_children(node, _sorted)
    if isinstance(node, Add):
        return plus(sorted(node.terms, key=repr))
    if isinstance(node, Mul):
        return times(sorted((factor for factor in node.factors if factor != ONE), key=repr))
    return node
