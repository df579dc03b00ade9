"""A link in all its readings, and the evidence that a false one is a slip."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import islice
from math import inf

from derivations import model
from derivations.errors import UnreadableError
from derivations.latex.parser import Reading
from derivations.tree import (
    ONE,
    TWO,
    Add,
    Expr,
    Index,
    Moment,
    Neg,
    Relation,
    Sum,
    Sym,
    free_indices,
    walk,
)
from workings.checking.judge import Judgement
from workings.checking.repairs import repair
from workings.documents.judging import conditions, meanings
from workings.documents.judging.bars import at_the_bars
from workings.documents.judging.cases import Case, with_indices
from workings.documents.judging.moments import as_sample_moments
from workings.documents.knowledge.criteria import at_solution
from workings.documents.knowledge.names import has, names_in
from workings.documents.knowledge.state import Knowledge
from workings.documents.statements.links import Link

MAX_MENDED = 6  # readings in which a repair is looked for
_INNER_PRODUCT = re.compile(r"\b([xy])\^\{?(?:T|\\top|\\mathrm\{T\})\}?\s*([xy])\b")
# What the counts of a general formula, such as n − k − 1, are with one predictor.
_COUNTS: dict[Expr, tuple[Expr, ...]] = {
    **dict.fromkeys(map(Sym, "pkK"), (ONE, TWO)),
    Sym(r"\mathrm{df}"): (model.n - 2,),
}
_LIKELIEST: dict[Expr, Expr] = {
    model.mse: model.ml_variance,
    model.residual_sd: model.sqrt(model.ml_variance),
}


class Claim:
    """Raises `UnreadableError` if the link has no reading.

    `open` holds the readings of what is written. Each has one or more `forms`, with its indices
    put in and its variables freed, and each form has `allowed` ways of being true.
    """

    def __init__(self, link: Link, known: Knowledge) -> None:
        self.link, self.known, scope = link, known, known.scope
        if link.statement.evaluated:
            scope = at_the_bars(link.statement, scope)
        latex = _INNER_PRODUCT.sub(r"(\\sum \1_i \2_i)", link.exact_latex)
        self.reading, *others = scope.readings(latex)
        others += [mixed for each in others for mixed in _one_side_only(each, self.reading)]
        if not known.long_sums:
            others = [each for each in others if not _runs_on(each, self.reading)]
        readings = [self.reading, *others]
        if link.is_inequality:  # SSR ≥ SSE does not compare a thing with itself
            readings = [each for each in readings if len(set(each.sides)) > 1] or readings
        self.open = [meanings.case_of(each, scope) for each in readings]
        self.relation, self.context = self.reading.relations[0], scope.context
        self.derivatives = conditions.derivatives_worked_out(link, self.relation)
        self.plainest = self.forms(self.open[0])[0]

    @cached_property
    def plain_judgement(self) -> Judgement:
        return self.plainest.judge()

    def judge(self, case: Case) -> Judgement:
        return self.plain_judgement if case == self.plainest else case.judge()

    @property
    def has_strangers(self) -> bool:
        return bool(self.known.strangers(self.relation.difference))

    def forms(self, case: Case) -> list[Case]:
        """The plainest comes first."""
        if not self.derivatives:
            return list(map(conditions.set_to_zero, with_indices(case)))
        forms = (conditions.worked_out(form, self.derivatives) for form in with_indices(case))
        return [each for form in forms for each in form]

    @property
    def is_solving(self) -> bool:
        """Whether the coefficients in it may stand for the solution."""
        solved_for = self.link.first and self.relation.left in (model.beta_0, model.beta_1)
        return self.known.section.solving or not self.known.estimates_named or solved_for

    def as_condition(self, case: Case) -> Case | None:
        if self.derivatives or not conditions.may_be_condition(case, self.known):
            return None
        scope = at_solution(case.scope, self.known.section.solution)
        return replace(case, scope=scope, role="condition")

    def as_meant(self, case: Case) -> Case:
        """As a condition if the text is solving for the coefficients, and else as it is."""
        return (self.is_solving and self.as_condition(case)) or case

    def allowed(self, case: Case) -> Iterator[Case]:
        forms = self.forms(case)
        yield from forms
        for form in forms[:2]:
            if (meant := self.as_meant(form)) is not form:
                yield meant.but("it holds at the solution")
            elif self.is_solving and not self.derivatives:
                yield from conditions.with_intercept_solved(form)
            yield from as_sample_moments(form)
            if (apart := _with_distinct_indices(form)) is not form:
                yield apart
            if model.n in walk(form.relation.difference) or r"df" in self.link.latex:
                for count in self.known.unknowns(form.relation.difference) & _COUNTS.keys():
                    yield from (form.assuming(Relation(count, "=", k)) for k in _COUNTS[count])
            if likeliest := self._by_likelihood(form):
                yield from (likeliest, self.as_meant(likeliest))

    def _by_likelihood(self, form: Case) -> Case | None:
        if not self.known.section.likelihood or r"\sigma" not in self.link.latex:
            return None
        likeliest = form.substituted(_LIKELIEST, "reading σ̂² as SSE/n")
        return likeliest if likeliest.relation != form.relation else None

    def likely_forms(self) -> list[Case]:
        forms = [form for case in self.open[:4] for form in self.forms(case)[:2]]
        return [*forms, *(meant for form in forms if (meant := self.as_meant(form)) is not form)]

    def to_refute(self, case: Case) -> Case:
        """The form that a counterexample must fail, with the constraints on its own names."""
        known, form = self.known, _with_distinct_indices(self.forms(case)[0])
        names = {name.name for name in known.strangers(form.relation.difference)}
        given = [
            each
            for each, lapse in known.suppositions.items()
            if names & {name.name for name in known.strangers(each.difference)}
            if lapse == inf or isinstance(each.left, Sym)
        ]
        return self.as_meant(form.assuming(*given) if given else form)

    @cached_property
    def is_bridged(self) -> bool:
        """Whether the chain is right once this step's right side is left out."""
        past = replace(self.link, right=self.link.following)
        return _may_hold(past, self.known) and not self._is_built_on

    @cached_property
    def _is_built_on(self) -> bool:
        """Whether the next step holds."""
        link, equals = self.link, replace(self.link.sign, text="=")
        onwards = replace(link, left=link.right, sign=equals, right=link.following, first=False)
        return bool(link.following) and _may_hold(onwards, self.known)

    @cached_property
    def is_anchored(self) -> bool:
        """Whether the calculation is right up to this step, and does not build on its result.

        Then its letters are known to be read as the author means them.
        """
        link, written = self.link, self.open[0]
        if not link.earlier:
            return False
        before = replace(written, relation=Relation(link.earlier[-1], "=", self.relation.left))
        return any(form.holds() for form in with_indices(before)) and not self._is_built_on

    @cached_property
    def is_reversed(self) -> bool:
        """Whether it is an inequality whose opposite holds, whatever its letters stand for."""
        if not self.link.is_inequality:
            return False
        opposite = ">=" if self.relation.sign.startswith("<") else "<="
        return replace(
            self.plainest, relation=replace(self.plainest.relation, sign=opposite)
        ).holds()

    @cached_property
    def mender(self) -> Mender:
        forms = list(map(self.to_refute, self.open))
        by_likelihood = map(self.as_meant, filter(None, [self._by_likelihood(self.plainest)]))
        cases = [forms[0], *by_likelihood, *forms[1:]]
        return Mender(self.link, list(islice(cases, MAX_MENDED)))


class Mender:
    """Looks for a proved change of one token when it is first called, and remembers it."""

    def __init__(self, link: Link, cases: list[Case]) -> None:
        self.link, self.cases = link, cases

    def __call__(self) -> str | None:
        return self._found

    @cached_property
    def _found(self) -> str | None:
        sides = (1, 0) if self.link.first else (1,)  # a later step's left side has been checked
        repairs = (
            repair(self.link.latex, case.scope.settle(case.choices), None, sides, case.reread)
            for case in self.cases
        )
        return next(filter(None, repairs), None)


def _may_hold(link: Link, known: Knowledge) -> bool:
    with suppress(UnreadableError):
        claim = Claim(link, known)
        return any(each.holds() for case in claim.open for each in claim.allowed(case))
    return False


def _with_distinct_indices(case: Case) -> Case:
    """In Cov(yᵢ, yⱼ), i ≠ j goes without saying."""
    difference = case.relation.difference
    indices, has_both_cases = (
        sorted(free_indices(difference)),
        model.kronecker.name in names_in(difference),
    )
    if len(indices) != 2 or not has(difference, Moment) or has_both_cases:
        return case
    return case.assuming(Relation(Index(indices[0]), "!=", Index(indices[1])))


def _has_long_sums(reading: Reading) -> bool:
    return reading.open.get("sum", ("usual",))[0] == "long"


def _one_side_only(reading: Reading, usual: Reading) -> Iterator[Reading]:
    """A sum may reach far on one side of a step, and be worked out on the other."""
    (left, right), (usual_left, usual_right) = reading.sides, usual.sides
    if _has_long_sums(reading) and left != usual_left and right != usual_right:
        yield replace(reading, sides=[left, usual_right])
        yield replace(reading, sides=[usual_left, right])


def _runs_on(reading: Reading, usual: Reading) -> bool:
    """Whether it takes a sum past a + or − with nothing to show that it reaches so far.

    Some authors write Σxᵢ − x̄ for a sum of deviations. But from one who has not been seen to
    leave out brackets, Σxᵢ² − x̄² has lost a factor n.
    """
    if not _has_long_sums(reading):
        return False
    before = {node for side in usual.sides for node in walk(side)}
    sums = (node for side in reading.sides for node in walk(side) if isinstance(node, Sum))
    bodies = (total.body for total in sums if total not in before)
    return not all(_shows_its_reach(body) for body in bodies if isinstance(body, Add))


def _shows_its_reach(body: Add) -> bool:
    """Whether it is a plain deviation, or has the index in a later term."""
    match body.terms:
        case (Sym(), Neg(Sym() as centre)):
            return centre not in (model.beta_0, model.intercept)
    return any(map(free_indices, body.terms[1:]))
