"""Judge a claim under every reading that is still open, and refute it only if none is left."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from derivations import model
from derivations.context import Definition
from derivations.errors import UnreadableError
from derivations.latex.heads import Head
from derivations.printing import to_text
from derivations.prover import prove
from derivations.scope import Scope
from derivations.tree import (
    Expr,
    Index,
    Moment,
    Relation,
    Sum,
    Sym,
    free_indices,
    substitute,
    walk,
)
from workings.checking.judge import Judgement, judge
from workings.checking.repairs import repair
from workings.checking.report import Step, Verdict
from workings.documents import conditions, licence, meanings
from workings.documents.doubts import Doubt, Weight, doubts_about, mistyped, names_the_predictor
from workings.documents.knowledge import KINDS_OF_DATA, Knowledge
from workings.documents.links import Case, Link, chosen, has, runs_on, with_indices
from workings.documents.models import FLAT, MEAN_ONLY, USUAL, through_origin, through_origin_centred


@dataclass(frozen=True)
class Defined:
    """A name, the LaTeX of what it stands for, and the scope in which that was read."""

    name: str
    head: Head
    formula: str
    scope: Scope


@dataclass
class Weighed:
    """A step with its verdict, and what later passes need to know of it."""

    step: Step
    case: Case | None = None  # the reading that the verdict is about
    holds_under: list[Case] = field(default_factory=list)  # where a name's meaning is open
    fails_under: list[Case] = field(default_factory=list)
    doubt: Doubt | None = None
    headings: tuple[str, ...] = ()
    defined: Defined | None = None

    @property
    def is_decided(self) -> bool:
        return self.step.verdict in (Verdict.PROVED, Verdict.REFUTED)


def holds(case: Case) -> bool:
    return bool(prove(case.relation, case.scope.context))


def _judge(case: Case, shrink: bool = False) -> Judgement:
    return judge(case.relation, case.scope.context, case.scope.notation, shrink)


def judged(step: Step, case: Case, judgement: Judgement | None = None) -> Step:
    """`step` with the verdict on one of its readings."""
    judgement = judgement or _judge(case, shrink=True)
    return replace(
        step,
        verdict=judgement.verdict,
        role=case.role,
        note="; ".join(filter(None, (judgement.note, case.note))),
        text=to_text(case.relation, case.scope.notation),
        assumptions=judgement.assumptions,
        counterexample=judgement.counterexample,
    )


def step_for(link: Link, case: Case, judgement: Judgement | None = None) -> Step:
    return judged(link.step(Verdict.UNDECIDED), case, judgement)


def consequence(step: Step, line: int) -> Step:
    """A step that is false only because of a slip that is reported at `line`."""
    note = f"it is off only by the slip at line {line}"
    return replace(
        step, verdict=Verdict.NOTED, role="consequence", note=note, counterexample=None, repair=None
    )


class Claim:
    """A step in all its readings. Raises `UnreadableError` if it has none."""

    def __init__(self, link: Link, known: Knowledge) -> None:
        self.link, self.known, scope = link, known, known.scope
        self.readings = list(scope.readings(link.latex.replace(r"\approx", "=")))
        if not known.long_sums:
            usual = self.readings[0]
            self.readings = [each for each in self.readings if not runs_on(each, usual)]
        self.relation, self.context = self.readings[0].relations[0], scope.context
        self.derivatives = link.derivatives(self.relation)
        self.plain: tuple[Case | None, Judgement | None] = None, None
        self.open = [
            Case(each.relations[0], scope, meanings.described(each, scope), choices=chosen(each))
            for each in self.readings
        ]

    def _forms(self, case: Case) -> list[Case]:
        """One reading with its indices put in and its variables freed; the plainest first."""
        forms = list(with_indices(case))
        if self.derivatives:
            return [
                each for form in forms for each in conditions.worked_out(form, self.derivatives)
            ]
        return [conditions.set_to_zero(form) for form in forms]

    def as_condition(self, case: Case) -> Case | None:
        if self.derivatives or not conditions.may_be_condition(case, self.known):
            return None
        scope = conditions.at_solution(case.scope, self.known.section.solution)
        return replace(case, scope=scope, role="condition")

    def is_solving(self) -> bool:
        left = self.open[0].relation.left
        solved_for = self.link.first and left in (model.beta_0, model.beta_1)
        return self.known.section.solving or not self.known.estimates_named or solved_for

    def _allowed(self, case: Case) -> Iterator[Case]:
        """The ways in which one reading may be true."""
        forms = self._forms(case)
        yield from forms
        for form in forms[:2]:
            if self.is_solving() and (condition := self.as_condition(form)):
                yield condition.but(conditions.AT_SOLUTION)
            elif self.is_solving() and not self.derivatives:
                yield from conditions.with_intercept_solved(form)
            yield from licence.with_sample_moments(form)
            indices = sorted(free_indices(form.relation.difference))
            if len(indices) == 2 and any(
                isinstance(n, Moment) for n in walk(form.relation.difference)
            ):
                yield _assuming(form, Relation(Index(indices[0]), "!=", Index(indices[1])))
            if self.known.section.likelihood and r"\sigma" in self.link.latex:
                likeliest = form.relation.map(lambda side: substitute(side, _LIKELIEST))
                if likeliest != form.relation:
                    form = form.but("reading σ̂² as SSE/n", relation=likeliest)
                    yield from filter(None, (form, self.is_solving() and self.as_condition(form)))

    def _supposed(self, case: Case) -> Iterator[Case]:
        """The same under each special case that the text has just set up, then under all."""
        unknown = {name.name for name in self.known.unknowns(case.relation.difference)}
        reach, relevant = case.scope.context.reach, []
        for each in reversed(self.known.suppositions):
            names = {name.name for name in self.known.unknowns(each.difference)}
            if not names or names & unknown:
                relevant.append(each)
        for count in range(1, len(relevant) + 1):
            yield _assuming(case, *relevant[:count])
            if count > 1:
                yield _assuming(case, relevant[count - 1])
        for cue in self.known.cues:
            yield from (_assuming(case, *hypotheses) for hypotheses in KINDS_OF_DATA.get(cue, ()))
        for each in self.known.suppositions:
            if each.left == Sym("x") and each.sign == "=":
                yield from licence.at_points(case, each.right)
        for each in relevant:
            if each.left == model.x and each.sign == "=" and "x[]" not in reach(each.right):
                context = case.scope.context.define(Definition(model.x, each.right))
                note = f"with {to_text(each, case.scope.notation)}"
                yield case.but(note, scope=replace(case.scope, context=context))

    def proved(self) -> Weighed | None:
        """The step as proved, under the first reading that allows it."""
        first = self._forms(self.open[0])[0]
        judgement = None if self.known.unknowns(first.relation.difference) else _judge(first)
        self.plain = first, judgement
        found = [first] if judgement and judgement.verdict == Verdict.PROVED else []
        failed = []
        is_open = any(meanings.is_name(topic) for case in self.open for topic in case.choices)
        for case in self.open[len(found) :] if is_open or not found else ():
            tried = (each for each in self._allowed(case) if not judgement or each != first)
            if allowed := next(filter(holds, tried), None):
                found.append(allowed)
                if not is_open:
                    break
            else:
                failed.append(self._to_refute(case))
        if not found:
            return None
        judgement = judgement if judgement and found[0] is first else _judge(found[0])
        self.known.long_sums |= bool({"long", "summed"} & set(found[0].choices.values()))
        whichever = is_open and not failed and found[0] is first
        step = step_for(self.link, replace(first, note="") if whichever else found[0], judgement)
        if (typed := mistyped(self.link.latex, self.known)) and step.verdict == Verdict.PROVED:
            note = "x̂ is defined nowhere; the step holds for any value of it, but x̄ may be meant"
            step = replace(step, verdict=Verdict.UNDECIDED, note=note, repair=lambda: typed)
        if not failed or not is_open:
            return Weighed(step, found[0])
        return Weighed(
            step, found[0], found, failed, self._doubt(failed[0]), self.known.section.headings
        )

    def _to_refute(self, case: Case) -> Case:
        form = self._with_values(self._forms(case)[0])
        return (self.is_solving() and self.as_condition(form)) or form

    def _with_values(self, case: Case) -> Case:
        """A letter that was just given a small value, as in b = 1, has it."""
        unknown = self.known.unknowns(case.relation.difference)
        letters = {name for name in unknown if len(name.name) == 1}
        given = [each for each in self.known.suppositions if each.left in letters]
        return _assuming(case, *given) if given else case

    def _doubt(self, case: Case, *more: Doubt) -> Doubt | None:
        valued = {each.left: each.right for each in case.scope.context.hypotheses}
        case = replace(case, relation=case.relation.map(lambda side: substitute(side, valued)))
        found = doubts_about(self.link, case, self.readings[0], self.known)
        return max((*more, *found), key=lambda doubt: doubt.weight, default=None)

    def unproved(self, *doubts: Doubt) -> Weighed:
        """The verdict on a step that `proved` found no proof of."""
        cases = [self._to_refute(case) for case in self.open]
        if excused := self.in_the_case_supposed() or self._under_another_model():
            return excused
        doubt = self._doubt(cases[0], *doubts)
        undecided = partial(self._undecided, cases[0], doubt)
        if loose := self._holding(partial(licence.loosely, self.link)):
            return undecided(f"it holds only {loose.note}")
        if doubt and doubt.weight == Weight.FIRM:
            return undecided(doubt.reason)
        for case in cases:
            plain, judgement = self.plain
            judgement = judgement if judgement and case == plain else _judge(_weakened(case))
            if judgement.verdict != Verdict.REFUTED:
                weighed = undecided(doubt.reason if doubt else judgement.note or _EDGE)
                if not doubt and "divides by zero" in judgement.note:  # as by Σ(xᵢ − x̄)
                    weighed.step.repair = self.mender(case)
                return weighed
        if cases[0].relation.sign in "<>" and holds(_weakened(cases[0])):
            return undecided(_EDGE)
        mend = self.mender(cases[0])
        if doubt and not self.is_bridged() and not (doubt.weight == Weight.SLIGHT and mend()):
            return undecided(doubt.reason)
        if self._is_short() and (special := self._holding(licence.special_cases)) and not mend():
            return undecided(f"it holds only {special.note}, which may be the case meant")
        return Weighed(self.refuted(cases[0]), cases[0])

    def _is_short(self) -> bool:
        """Whether it states a result, and is no step of a calculation."""
        link = self.link
        is_statement = link.first and link.is_alone and link.is_equation
        return is_statement and not has(self.relation.difference, Sum)

    def _holding(self, variants: Callable[[Case], Iterator[Case]]) -> Case | None:
        cases = (case for form in self._likely_forms() for case in variants(form))
        return next(filter(holds, cases), None)

    def refuted(self, case: Case) -> Step:
        if case.role == "condition":
            case = case.but("it fails at the solution")
        elif (condition := self.as_condition(case)) and holds(condition):
            case = case.but("it is true of the estimates, not of the parameters")
        if len(self.open) > 1:
            case = case.but("it fails under every other reading too")
        return replace(step_for(self.link, case, _judge(case, True)), repair=self.mender(case))

    def mender(self, case: Case, sides: tuple[int, ...] = ()) -> Callable[[], str | None]:
        sides = sides or ((1, 0) if self.link.first else (1,))
        return partial(repair, self.link.latex, case.scope.settle(case.choices), sides=sides)

    def _undecided(self, case: Case, doubt: Doubt | None, reason: str) -> Weighed:
        judgement = Judgement(Verdict.UNDECIDED, reason)
        return Weighed(step_for(self.link, replace(case, note=""), judgement), case, doubt=doubt)

    def is_bridged(self) -> bool:
        """Whether the chain is right once this step's right side is left out."""
        link = replace(self.link, right=self.link.following)
        with suppress(UnreadableError):
            claim = Claim(link, self.known)
            return any(holds(each) for case in claim.open for each in claim._allowed(case))
        return False

    def _likely_forms(self) -> list[Case]:
        forms = [form for case in self.open[:4] for form in self._forms(case)[:2]]
        return [*forms, *filter(None, map(self.as_condition, forms if self.is_solving() else ()))]

    def in_the_case_supposed(self) -> Weighed | None:
        """The step as it holds in a special case that the text has set up, if it does."""
        suppositions = self.known.suppositions
        if self.relation in suppositions:
            return None
        cases = (case for form in self._likely_forms() for case in self._supposed(form))
        for case in filter(holds, cases):
            used = [each for each in case.scope.context.hypotheses if each in suppositions]
            step = step_for(self.link, case.but("in the case supposed"))
            # Several suppositions may contradict each other, and then prove anything.
            if step.verdict == Verdict.PROVED or len(used) < 2:
                for each in used:
                    self.known.suppose(each, lasting=suppositions[each] == float("inf"))
                return Weighed(step, case)
        return None

    def _under_another_model(self) -> Weighed | None:
        if not (case := self._holding(self._elsewhere)):
            return None
        if case.scope is self.known.names and not self.known.section.announced:
            self.known.adopt(USUAL)  # the other model was only mentioned in passing
            return Weighed(step_for(self.link, case), case)
        return self._undecided(case, None, f"it holds only {case.note}")

    def _elsewhere(self, case: Case) -> Iterator[Case]:
        known, link = self.known, self.link
        models = [each for each in known.other_models if each is not known.section.model]
        quoted = link.prose.compares or link.prose.denies or not link.statement.formula.display
        if known.section.model is not USUAL and (quoted or not known.section.announced):
            models.insert(0, USUAL)
        models += [through_origin_centred()] * (known.section.model is through_origin())
        relation = case.relation
        names = {node.name for node in walk(relation.difference) if isinstance(node, Sym)}
        reach = case.scope.context.reach(relation.difference)
        if not names_the_predictor(relation) and not reach & {"slope", "hat[]"}:
            moments = any(isinstance(node, Moment) for node in walk(relation.difference))
            models += [MEAN_ONLY] * moments
        elif known.section.flat and not names_the_predictor(relation) and "slope" not in names:
            models += [FLAT] * bool(names & {"intercept", "fitted", "residual"})
        for other in models:
            if other is MEAN_ONLY and "beta_1" in names:
                continue
            scope = known.scope_under(other)
            if case.role == "condition":
                scope = conditions.at_solution(scope)
            yield replace(case, scope=scope, note=f"for {other.name}")
        stale: dict[Expr, Expr] = {
            name: meaning
            for name, meaning in known.relabelled.items()
            if name.name in names and not known.is_local(known.defined.get(name.name))
        }
        if stale:
            restored = relation.map(lambda side: substitute(side, stale))
            yield replace(case, relation=restored, note="with the usual meanings of its names")


_EDGE = "it fails only where its two sides are equal"
_LIKELIEST: dict[Expr, Expr] = {
    model.mse: model.ml_variance,
    model.residual_sd: model.sqrt(model.ml_variance),
}


def _assuming(case: Case, *hypotheses: Relation) -> Case:
    return replace(case, scope=case.scope.assume(*hypotheses))


def _weakened(case: Case) -> Case:
    """Authors write < where equality is possible but of no interest."""
    sign = {"<": "<=", ">": ">="}.get(case.relation.sign, case.relation.sign)
    return replace(case, relation=replace(case.relation, sign=sign))
