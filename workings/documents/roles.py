"""Tell what a relation sign means where it stands, and deal with it accordingly."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from derivations import model
from derivations.errors import UnreadableError
from derivations.latex.heads import Head
from derivations.latex.parser import Reading
from derivations.prover import prove
from derivations.tree import (
    ZERO,
    Call,
    Derivative,
    Expr,
    Func,
    Moment,
    N,
    Num,
    Relation,
    Sum,
    Sym,
    free_indices,
    number,
    substitute,
    walk,
)
from workings.checking.arithmetic import is_arithmetic, lone_number
from workings.checking.report import Step, Verdict
from workings.documents import conditions, conventions, definitions, modelling, values
from workings.documents.distributions import normal_parameters
from workings.documents.doubts import Doubt, Weight, is_lemma, names_the_predictor
from workings.documents.knowledge import Knowledge
from workings.documents.links import Link, bare_names, indexed
from workings.documents.models import criterion_in
from workings.documents.weighing import Claim, Weighed

if TYPE_CHECKING:
    from workings.fitting import Fit

_NOT_CHECKED = {"∝": "proportion", "→": "limit", "∼": "distribution", "≈": "approximation"}
_RANGE = re.compile(r"(?:\\forall\s*)?[ijkt]|\\ell")


@dataclass
class Roles:
    known: Knowledge
    mathematics: str  # all of the document's formulas
    data: Fit | None
    explained: set[str]

    def claim(self, link: Link) -> Claim:
        latex = link.latex.replace(r"\approx", "=")
        return Claim(link, self.known, list(self.known.scope.readings(latex)), self.explained)

    def weigh(self, link: Link) -> Weighed:
        """Raises `UnreadableError` only for a step that is not noted whatever its sides are."""
        outcome = self._unchecked(link) or self._read(link)
        return Weighed(outcome) if isinstance(outcome, Step) else outcome

    def _unchecked(self, link: Link) -> Step | Weighed | None:
        if link.statement.hypothesis or (link.prose.tests and len(link.statement.signs) == 1):
            with suppress(UnreadableError):
                self._suppose(self.known.scope.relation(link.latex))
            return link.noted("hypothesis")
        if link.first and _RANGE.fullmatch(link.left) and not re.search(r"\\frac|\\hat", link.right):
            return link.noted("range")
        if link.sign.text == "∼":
            return self._distribution(link)
        if link.sign.text in ("∝", "→"):
            return link.noted(_NOT_CHECKED[link.sign.text])
        return None

    def _read(self, link: Link) -> Step | Weighed:
        claim = self.claim(link)
        relation = claim.open[0].relation
        if is_arithmetic(relation):
            return values.arithmetic(link, claim.open[0])
        if link.sign.text == "≈":
            if values.is_numeric(relation.right):
                return values.value_step(link, claim.open, self.known, self.data)
            return link.noted("approximation")
        if link.is_equation and link.first:
            names = self.known.names
            if modelling.learn_line(relation.left, relation.right, self.known, self.mathematics):
                if (stated := self._line(link)) is not None:
                    return stated
            if self.known.names is not names:
                claim = self.claim(link)
        for node in walk(relation.difference):
            if isinstance(node, Derivative):
                conditions.learn_solution(node, self.known)
        if link.is_equation and (defined := self._definition(claim)):
            return defined
        if is_lemma(relation, self.known):
            return link.noted("lemma", "it is about random variables in general")
        if self._is_value(link, relation):
            return values.value_step(link, claim.open, self.known, self.data)
        return self._claim(claim)

    def _line(self, link: Link) -> Step | Weighed | None:
        """A straight line that is not an identity is a statement of the model."""
        claim = self.claim(link)
        left, right = (modelling.in_i(side, self.known) for side in claim.readings[0].sides)
        if left not in (model.y, model.fitted) and not isinstance(left, Moment):
            return None  # another letter for the fitted value, to be defined
        estimated = left == model.y and "y[]" in self.known.scope.context.reach(
            substitute(right, {model.error: ZERO, model.residual: ZERO})
        )
        if left == model.y and not estimated:
            return link.noted("model")
        if weighed := claim.proved():
            return weighed
        one_point = estimated and claim.readings[0].sides[0] == model.y
        if one_point and model.error not in walk(right) and self.known.estimates_named:
            if link.statement.formula.display and not link.prose.defines:
                return claim.unproved(Doubt(Weight.SLIGHT, "it may be the equation of the line"))
        return link.noted("model")

    def _is_value(self, link: Link, relation: Relation) -> bool:
        """Whether data have been put in for the letters, on one side only."""
        left, right = map(values.printed_numbers, (relation.left, relation.right))
        numeric = [side for side in (relation.left, relation.right) if values.is_numeric(side)]
        return left != right or any(not lone_number(side) and N not in walk(side) and
                                    len(list(walk(side))) > 3 for side in numeric)  # fmt: skip

    def _definition(self, claim: Claim) -> Step | Weighed | None:
        link, known = claim.link, self.known
        relation = claim.open[0].relation
        pairs = [(link.left, relation.left, relation.right)]
        pairs += [(link.right, relation.right, relation.left)]
        for latex, side, body in pairs:
            backwards = latex is not link.left
            if definitions.logarithm_of(side, known) and not backwards:
                latex = re.sub(r"^\\?l(?:og|n)\b|^\\text\{l(?:og|n)\}", "", latex).strip()
                latex = re.sub(r"^(?:\\left)?[({](.*?)(?:\\right)?[)}]$", r"\1", latex, flags=re.S)
                side, body = side.arg, Func("exp", body)  # type: ignore[attr-defined]
            head = definitions.head_of(latex, side, known.scope)
            if not head or definitions.is_standard(head, known) or values.is_numeric(body):
                continue
            if values.printed_numbers(body) and not head.parameters and link.first:
                definitions.forget(head, known)
                continue
            name = definitions.symbol_of(head, known.scope)
            if name and not name.endswith("#?"):
                if link.first and not backwards:
                    return self._restated(claim, head, body)
            elif backwards and head.shown in known.variables:
                continue
            elif definitions.can_define(head, body, known):
                if definitions.define(head, body, link.sign.line, known):
                    return link.noted("definition")
            elif link.first and not backwards and not definitions.head_of(link.right, body, known.scope):
                return link.noted("definition", "it cannot be put in for the name")
        return None

    def _restated(self, claim: Claim, head: Head, body: Expr) -> Step | Weighed:
        """The latest definition wins, unless the chain shows that the old one was meant."""
        link, known = claim.link, self.known
        if weighed := claim.proved():
            return weighed
        place = known.defined.get(definitions.symbol_of(head, known.scope))
        if not link.prose.defines and link.sign.text != ":=":
            expanded = known.is_local(place) and not criterion_in(body, known.scope.context)
            if expanded and isinstance(claim.open[0].relation.left, Call):
                weighed = claim.unproved(Doubt(Weight.SLIGHT, "it may be a new definition"))
            elif claim.is_bridged():
                weighed = claim.unproved()
            if weighed and weighed.step.verdict in (Verdict.REFUTED, Verdict.PROVED):
                return weighed
        if not definitions.can_define(head, body, known):
            definitions.forget(head, known)
            return link.noted("definition", "it cannot be put in for the name")
        definitions.define(head, body, link.sign.line, known)
        return link.noted("definition", f"it replaces that of line {place.line}" if place else "")

    def _claim(self, claim: Claim) -> Step | Weighed:
        link, known = claim.link, self.known
        relation = claim.open[0].relation
        head = None
        if link.first and link.is_equation and not values.is_numeric(relation.right):
            head = known.scope.head(link.left)
            head = head if head and definitions.is_standard(head, known) else None
        if known.section.subject and not self._returns_to_the_line(claim):
            return link.noted("other subject", f"it is about {known.section.subject}")
        weighed = claim.proved()
        if head and not (weighed and weighed.case and weighed.case.role == "claim"):
            if note := conventions.adopt(head, relation, link, known):
                return link.noted("definition", note)
        if weighed:
            if head and weighed.case and len({c.relation.left for c in weighed.holds_under}) < 2:
                conventions.record(head, weighed.case.relation.left, link, known)
            if weighed.step.verdict == Verdict.PROVED and names_the_predictor(relation):
                known.update(subject="")
            return weighed
        if noted := self._assumption(claim):
            return noted
        if not head:
            return claim.unproved()
        return self._standard_name(claim, head)

    def _returns_to_the_line(self, claim: Claim) -> bool:
        relation = claim.open[0].relation
        simple = names_the_predictor(relation) and not self.known.unknowns(relation.difference)
        return simple and not self.known.section.certain

    def _standard_name(self, claim: Claim, head: Head) -> Step | Weighed:
        link, known = claim.link, self.known
        body = claim.open[0].relation.right
        common = conventions.spelling_of(head) in conventions.COMMON_LETTERS or head.word in "tF"
        if not common and not (head.word in ("se", "sd") and link.prose.defines):
            return claim.unproved()
        parameters = known.scope.context.reach(body) & {"beta_0", "beta_1"}
        if not parameters and not known.unknowns(body):
            weighed = claim.unproved(Doubt(Weight.SLIGHT, "the letter has other meanings"))
            if weighed.step.verdict in (Verdict.REFUTED, Verdict.PROVED):
                return weighed
        if definitions.can_define(head, body, known) and head.spelling != "h[]":
            conventions.relabel(head, body, link, known)
        return link.noted("definition")

    def _assumption(self, claim: Claim) -> Step | None:
        """What is not proved may be laid down: the model, a special case, or a constraint."""
        link, known = claim.link, self.known
        relation = claim.open[0].relation
        left, right = relation.left, relation.right
        alone = len(link.statement.signs) == 1
        unknown = known.unknowns(relation.difference) - bare_names(relation.difference, known.scope)
        response = modelling.in_i(left, known)
        if link.first and link.is_equation and isinstance(response, Sym) and response.name == "y":
            if unknown or left != model.y or not known.scope.context.reach(right) & model.ESTIMATORS:
                modelling.learn_other_model(right, known)
                return link.noted("model")
        if link.first and modelling.is_about_errors(left, known):
            reach = known.scope.context.reach(right)
            new = unknown or reach - {"sigma"} or values.printed_numbers(right)
            if not known.scope.context.is_random(right) and (new or not link.is_equation):
                modelling.learn_errors(relation, known)
                return link.noted("assumption")
        if link.first and left in (model.beta_0, model.beta_1, model.sigma, model.sigma**2):
            if not any(isinstance(node, Sum) for node in walk(right)) and _is_population(claim):
                return link.noted("definition", "it is about the population")
        if relation.sign == "!=":
            return link.noted("assumption")
        sides = left, right
        constant = next((side for side in sides if values.is_numeric(side)), None)
        other = right if constant is left else left
        if constant is not None and _is_special(other, constant, claim):
            self._suppose(relation, lasting=bool(unknown) and not isinstance(other, Sym))
            if link.is_equation and lone_number(constant):
                values.remember((*link.earlier, other), constant, known)
            return link.noted("value" if link.is_equation and constant != ZERO else "assumption")
        supposed = link.prose.supposes and (alone or not link.statement.formula.display)
        if supposed or (alone and all(isinstance(side, Sym) for side in sides) and _is_case(claim)):
            self._suppose(relation, lasting=bool(unknown))
            return link.noted("assumption")
        return None

    def _suppose(self, relation: Relation, lasting: bool = False) -> None:
        scope = self.known.scope
        if relation.left != Sym("x"):  # x = 0 is one point, not all the data
            relation = relation.map(lambda side: indexed(side, scope))
        if isinstance(relation.left, Sym) and relation.left.indices == (N,):  # x₁, …, xₙ = 1
            relation = replace(relation, left=Sym(relation.left.name, (model.i,)))
        if relation.sign != "!=" and len(free_indices(relation.difference)) < 2:
            if not any(isinstance(node, Derivative | Call) for node in walk(relation.difference)):
                self.known.suppose(relation, lasting)

    def _distribution(self, link: Link) -> Step | Weighed:
        """A normal law of the errors is an assumption; one of a statistic has claims in it."""
        known, noted = self.known, link.noted("distribution")
        parameters = normal_parameters(link.right)
        if not parameters or known.section.subject:
            return noted
        subject = re.split(r"\||\\mid", link.left)[0]
        steps = [
            replace(
                link,
                left=rf"\mathrm{{{operator}}}\left[{subject}\right]",
                sign=replace(link.sign, text="="),
                right=value,
                earlier=(),
                following=(),
                first=True,
            )
            for operator, value in zip(("E", "Var"), parameters, strict=True)
        ]
        with suppress(UnreadableError):
            for step in steps:
                claim = self.claim(step)
                left, right = claim.readings[0].sides
                if not isinstance(left, Moment):
                    continue
                if left.operator == "Var" and prove(Relation(left, "=", right**2), known.scope.context):
                    continue  # N(mean, standard deviation)
                if modelling.is_about_errors(left, known):
                    self._read(step)
                elif known.scope.context.is_random(indexed(left.args[0], known.scope)):
                    if not values.printed_numbers(right) and not claim.proved():
                        weighed = claim.unproved()
                        if weighed.step.verdict == Verdict.REFUTED:
                            return weighed
        return noted


def _is_population(claim: Claim) -> bool:
    reading: Reading = claim.readings[0]
    moments = any(isinstance(node, Moment) for node in walk(reading.sides[1]))
    named = any(each.startswith((r"\mathrm{Cov}", r"\mathrm{Var}")) for each in reading.spellings)
    return moments or named or bool(claim.known.unknowns(reading.sides[1]))


def _is_case(claim: Claim) -> bool:
    """x₀ = x̄ or β₁ = β₁₀ in a sentence picks out a case."""
    sides = claim.readings[0].sides
    chosen = any(side.name == "x" or side in claim.known.unknowns(side) for side in sides)  # type: ignore[attr-defined]
    return chosen or not claim.link.statement.formula.display


def _is_special(formula: Expr, constant: Expr, claim: Claim) -> bool:
    """Whether `formula` = `constant` describes particular data, and is not a false identity."""
    known, link = claim.known, claim.link
    context = known.scope.context
    if any(isinstance(node, Derivative) for side in (*link.earlier, formula) for node in walk(side)):
        return False
    if claim.as_condition(claim.open[0]) and not isinstance(formula, Sym) and claim.is_solving():
        return False
    if known.unknowns(formula) or not link.is_equation:
        return link.first or not link.is_equation
    if any(prove(Relation(formula, "=", number(k)), context) for k in (0, 1, 2, -1)):
        return link.prose.supposes or isinstance(formula, Sym)
    if isinstance(formula, Sym) or isinstance(constant, Num) and constant.value > 2:
        return link.first or constant != ZERO
    raw = not context.reach(formula) & {*model.ESTIMATORS, "mean_x", "mean_y", "error[]"}
    named = not any(isinstance(node, Sum | Moment) for node in walk(formula))
    return link.first and (raw or named)
