"""Tell what a relation sign means where it stands, and deal with it accordingly."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from derivations import model
from derivations.errors import UnreadableError
from derivations.latex.heads import Head
from derivations.latex.parser import Reading
from derivations.prover import prove
from derivations.tree import (
    ONE,
    ZERO,
    Add,
    Call,
    Derivative,
    Div,
    Expr,
    Func,
    Index,
    Moment,
    N,
    Pow,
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
from workings.documents.models import criterion_in, line_in, signed_terms
from workings.documents.prose import THROUGHOUT
from workings.documents.statements import Statement
from workings.documents.weighing import Claim, Weighed

if TYPE_CHECKING:
    from workings.fitting import Fit

_NOT_CHECKED = {"∝": "proportion", "→": "remark", "∼": "distribution", "≈": "approximation"}
_EQUATION_NUMBERS = re.compile(r"\(\d+\)(?:\s*[-+]\s*\(\d+\))*")
_RANGE = re.compile(r"(?:\\forall\s*)?[ijkt]|\\ell")


@dataclass
class Roles:
    known: Knowledge
    mathematics: str  # all of the document's formulas
    data: Fit | None
    explained: set[str] = field(default_factory=set)
    lines: set[Statement] = field(default_factory=set)  # those that start with a straight line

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
                self._suppose(link, self.known.scope.relation(link.latex))
            return link.noted("hypothesis")
        if (
            link.first
            and _RANGE.fullmatch(link.left)
            and not re.search(r"\\frac|\\hat", link.right)
        ):
            return link.noted("range")
        if _EQUATION_NUMBERS.fullmatch(link.left):
            return link.noted("remark")
        if r"\Delta" in link.latex:
            return link.noted("other subject", "it is about differences")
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
        if link.first and link.statement in self.lines and (stated := self._line(claim)):
            return stated
        if link.first and _is_update(relation, self.known):
            return link.noted("definition", "it is one step of an iteration")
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

    def _line(self, claim: Claim) -> Step | Weighed | None:
        """A straight line that is not an identity is a statement of the model."""
        link = claim.link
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
            elif _is_solved_for(head, body, backwards, claim):
                continue
            elif definitions.can_define(head, body, known):
                if definitions.define(head, body, link.sign.line, known):
                    return link.noted("definition")
            elif (
                link.first
                and not backwards
                and not definitions.head_of(link.right, body, known.scope)
            ):
                return link.noted("definition", "it cannot be put in for the name")
        return None

    def _restated(self, claim: Claim, head: Head, body: Expr) -> Step | Weighed:
        """The latest definition wins, unless the chain shows that the old one was meant."""
        link, known = claim.link, self.known
        weighed = claim.proved()
        if weighed and weighed.step.role == "claim":
            return weighed
        weighed = None
        place = known.defined.get(definitions.symbol_of(head, known.scope))
        if not link.prose.defines and link.sign.text != ":=":
            expanded = known.is_local(place) and not criterion_in(body, known.scope.context)
            name = claim.open[0].relation.left
            meaning = known.scope.context.unfold(name) or name
            if expanded and (isinstance(name, Call) or criterion_in(meaning, known.scope.context)):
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
            if (
                unknown
                or left != model.y
                or not known.scope.context.reach(right) & model.ESTIMATORS
            ):
                modelling.learn_other_model(right, known)
                return link.noted("model")
        if link.first and isinstance(response, Sym) and response.name == "x" and link.is_equation:
            if (
                not link.statement.implied
                or not known.scope.context.reach(right) & model.ESTIMATORS
            ):
                self._suppose(link, relation, lasting=bool(response.indices))
                return link.noted("assumption")
        names = {node for node in walk(response) if isinstance(node, Sym)}
        if link.first and names == {model.y} and isinstance(response, Func | Div | Pow):
            if line_in(
                [term for term, _ in signed_terms(modelling.in_i(right, known))],
                known.scope.context,
            ):
                known.update(unusual="the text has turned to another model")
                return link.noted("model")
        if (
            link.first
            and left in (model.sigma, model.sigma**2)
            and known.scope.context.is_random(right)
        ):
            if not known.section.likelihood and not re.search(
                r"hat\s*\{?\s*\\sigma", self.mathematics
            ):
                return link.noted("definition", "σ stands for its own estimate")
        if link.first and not link.derivatives(relation) and link.is_equation:
            if values.is_filled_in(right, left) or values.is_filled_in(left, right):
                return values.value_step(link, claim.open, known, self.data)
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
            self._suppose(link, relation, lasting=bool(unknown) and not isinstance(other, Sym))
            if link.is_equation and lone_number(constant):
                values.remember((*link.earlier, other), constant, known)
            return link.noted("value" if link.is_equation and constant != ZERO else "assumption")
        supposed = link.prose.supposes and (alone or not link.statement.formula.display)
        if supposed or (alone and all(isinstance(side, Sym) for side in sides) and _is_case(claim)):
            self._suppose(link, relation, lasting=bool(unknown))
            return link.noted("assumption")
        return None

    def _suppose(self, link: Link, relation: Relation, lasting: bool = False) -> None:
        scope = self.known.scope
        if relation.left != Sym("x"):  # x = 0 is one point, not all the data
            relation = relation.map(lambda side: indexed(side, scope))
        if isinstance(relation.left, Sym) and relation.left.indices == (N,):  # x₁, …, xₙ = 1
            relation = replace(relation, left=Sym(relation.left.name, (model.i,)))
        difference = relation.difference
        if relation.sign == "!=" or len(indices := free_indices(difference)) > 1:
            return
        if any(isinstance(node, Derivative | Call | Moment) for node in walk(difference)):
            return
        if relation.sign != "=" and ZERO not in (relation.left, relation.right):
            return  # a threshold, as in a test
        relation = relation.map(lambda side: substitute(side, {Index(k): model.i for k in indices}))
        lasting |= link.prose.says(THROUGHOUT) and not scope.context.reach(difference) & {
            "beta_0",
            "beta_1",
        }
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
                if left.operator == "Var" and prove(
                    Relation(left, "=", right**2), known.scope.context
                ):
                    continue  # N(mean, standard deviation)
                if modelling.is_about_errors(left, known):
                    self._read(step)
                elif known.scope.context.is_random(indexed(left.args[0], known.scope)):
                    if not values.printed_numbers(right) and not claim.proved():
                        weighed = claim.unproved()
                        if weighed.step.verdict == Verdict.REFUTED:
                            return weighed
        return noted


def _is_update(relation: Relation, known: Knowledge) -> bool:
    """θ = θ − α ∂J/∂θ is an assignment."""
    right = relation.right
    repeats = isinstance(right, Add) and len(right.terms) == 2 and right.terms[0] == relation.left
    return repeats and isinstance(relation.left, Sym) and bool(known.unknowns(right))


def _is_solved_for(head: Head, body: Expr, backwards: bool, claim: Claim) -> bool:
    """μ = ȳ and β₀ = μ do not say what μ stands for."""
    known = claim.known
    if head.parameters or claim.link.prose.defines:
        return False
    if backwards and body in (model.beta_0, model.beta_1, model.sigma, model.sigma**2):
        return True
    is_variable = head.shown in known.variables or head.spelling == r"\mu"
    return is_variable and (backwards or known.scope.context.is_random(body))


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
    if any(
        isinstance(node, Derivative) for side in (*link.earlier, formula) for node in walk(side)
    ):
        return False
    if claim.as_condition(claim.open[0]) and not isinstance(formula, Sym) and claim.is_solving():
        return False
    if known.unknowns(formula) or not link.is_equation:
        return link.first or not link.is_equation
    if any(prove(Relation(formula, "=", number(k)), context) for k in (0, 1, 2, -1)):
        return link.prose.supposes or isinstance(formula, Sym)
    if isinstance(formula, Sym) or constant not in (ZERO, ONE):
        return link.first or constant != ZERO
    raw = not context.reach(formula) & {*model.ESTIMATORS, "mean_x", "mean_y", "error[]"}
    nodes = list(walk(formula))
    one_name = len({node for node in nodes if isinstance(node, Sym)}) == 1
    one_name &= not any(isinstance(node, Sum | Moment) for node in nodes)
    return link.first and ((raw and not isinstance(formula, Add)) or one_name)
