"""Tell what a relation sign means where it stands, and deal with it accordingly."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace

from derivations import model
from derivations.errors import UnreadableError
from derivations.latex.heads import Head
from derivations.prover import prove
from derivations.tree import Add, Derivative, Expr, Moment, Relation, Sym, walk
from workings.checking.arithmetic import is_arithmetic
from workings.checking.report import Step, Verdict
from workings.documents import assumptions, conditions, conventions, definitions, modelling, values
from workings.documents.distributions import normal_parameters
from workings.documents.doubts import Doubt, Weight, is_lemma, names_the_predictor
from workings.documents.knowledge import Knowledge
from workings.documents.links import Link, indexed
from workings.documents.models import criterion_in
from workings.documents.weighing import Claim, Weighed

_EQUATION_NUMBERS = re.compile(r"\(\d+\)(?:\s*[-+]\s*\(\d+\))*")
_INDEX = re.compile(r"(?:\\forall\s*)?[ijkt]|\\ell")


def weigh(link: Link, known: Knowledge) -> Weighed:
    """Raises `UnreadableError` only for a step whose role depends on what its sides are."""
    outcome = _by_its_looks(link, known) or _by_its_meaning(Claim(link, known))
    return Weighed(outcome) if isinstance(outcome, Step) else outcome


def _by_its_looks(link: Link, known: Knowledge) -> Step | Weighed | None:
    if link.statement.hypothesis or (link.prose.tests and link.is_alone):
        with suppress(UnreadableError):
            assumptions.suppose(link, known.scope.relation(link.latex), known)
        return link.noted("hypothesis")
    if link.first and _INDEX.fullmatch(link.left) and not re.search(r"\\frac|\\hat", link.right):
        return link.noted("range")
    if link.sign.text in ("∝", "→") or _EQUATION_NUMBERS.fullmatch(link.left):
        return link.noted("remark")
    if r"\Delta" in link.latex:
        return link.noted("other subject", "it is about differences")
    if link.sign.text == "∼":
        return _slip_in_distribution(link, known) or link.noted("distribution")
    return None


def _by_its_meaning(claim: Claim) -> Step | Weighed:
    link, known, relation = claim.link, claim.known, claim.relation
    if is_arithmetic(relation):
        known.has_examples = True
        return values.arithmetic(link, claim.open[0])
    if link.sign.text == "≈":
        is_value = values.is_numeric(relation.right)
        return values.value_step(claim) if is_value else link.noted("approximation")
    if link.first and link.statement in known.lines and (stated := assumptions.line(claim)):
        return stated
    for node in walk(relation.difference):
        if isinstance(node, Derivative):
            conditions.learn_solution(node, known)
    if link.is_equation and (defined := definitions.learn(claim)):
        return defined
    if is_lemma(relation, known):
        return link.noted("lemma", "it is about random variables in general")
    if values.puts_data_in(relation):  # unless it is algebra with large numbers in it
        numbers = values.printed_numbers(relation.difference)
        whole = not known.section.subject and all(each.denominator == 1 for each in numbers)
        weighed = claim.proved() if whole and not known.unknowns(relation.difference) else None
        return weighed if weighed and weighed.step.role == "claim" else values.value_step(claim)
    if known.section.subject and not _returns_to_the_line(claim):
        return link.noted("other subject", f"it is about {known.section.subject}")
    return _claim(claim)


def _returns_to_the_line(claim: Claim) -> bool:
    known, relation = claim.known, claim.relation
    return names_the_predictor(relation) and not known.unknowns(relation.difference)


def _claim(claim: Claim) -> Step | Weighed:
    link, known = claim.link, claim.known
    head = _standard_head(claim)
    weighed = claim.proved()
    if head and not (weighed and weighed.step.role == "claim"):
        if not weighed and known.suppositions and (special := claim.in_the_case_supposed()):
            return special
        if note := conventions.adopt(head, claim.relation, link, known):
            return link.noted("definition", note)
    if not weighed:
        constrained = known.unknowns(claim.relation.difference) and not link.prose.supposes
        noted = (constrained and claim.in_the_case_supposed()) or assumptions.laid_down(claim)
        return noted or (_standard_name(claim, head) if head else claim.unproved())
    if head and weighed.case and len({case.relation.left for case in weighed.holds_under}) < 2:
        conventions.record(head, weighed.case.relation.left, link, known)
    if weighed.step.verdict == Verdict.PROVED and names_the_predictor(claim.relation):
        if not known.section.certain or claim.relation.left == model.slope:
            known.return_to_the_line()
    if claim.relation.left == model.slope and weighed.step.role == "claim":
        known.update(solved=True)
    return weighed


def _standard_head(claim: Claim) -> Head | None:
    """The standard quantity that the step states, if it does."""
    link = claim.link
    if not link.first or not link.is_equation or values.is_numeric(claim.relation.right):
        return None
    head = claim.known.scope.head(link.left)
    return head if head and definitions.is_standard(head, claim.known) else None


def _standard_name(claim: Claim, head: Head) -> Step | Weighed:
    """A formula for a standard name is a slip, unless the name is a letter with other uses."""
    link, known, body = claim.link, claim.known, claim.relation.right
    is_criterion = len(head.word) == 1 and criterion_in(body, claim.context)  # R² = Σ(y − a − bx)²
    is_defined = head.word in ("se", "sd") and link.prose.defines
    if not (conventions.is_common(head) or is_criterion or is_defined):
        return claim.unproved()
    general = claim.context.reach(body) & {"beta_0", "beta_1"} or known.unknowns(body)
    if not general and not any(map(_has_null_value, walk(body))):
        weighed = claim.unproved(Doubt(Weight.SLIGHT, "the letter has other meanings"))
        if weighed.is_decided:
            return weighed
    if definitions.can_define(head, body, known) and head.spelling != "h[]":
        conventions.relabel(head, body, link, known)
    return link.noted("definition")


def _has_null_value(node: Expr) -> bool:
    """Whether it is an estimate less a number, as in the test of β₁ = 1."""
    match node:
        case Add((Sym() as estimate, value)):
            return estimate.name in model.ESTIMATORS and values.is_numeric(value)
    return False


def _slip_in_distribution(link: Link, known: Knowledge) -> Weighed | None:
    """A normal law of the errors is an assumption; one of a statistic has two claims in it."""
    parameters = normal_parameters(link.right)
    if not parameters or known.section.subject:
        return None
    subject = re.split(r"\||\\mid", link.left)[0]
    for operator, value in zip(("E", "Var"), parameters, strict=True):
        moment = rf"\mathrm{{{operator}}}\left[{subject}\right]"
        step = Link(link.statement, moment, replace(link.sign, text="="), value, link.prose)
        with suppress(UnreadableError):
            if weighed := _slip_in_moment(Claim(step, known)):
                return weighed
    return None


def _slip_in_moment(claim: Claim) -> Weighed | None:
    known, left, right = claim.known, claim.relation.left, claim.relation.right
    if not isinstance(left, Moment):
        return None
    if left.operator == "Var" and prove(Relation(left, "=", right**2), claim.context):
        return None  # N(mean, standard deviation)
    if modelling.is_about_errors(left, known):
        _by_its_meaning(claim)
    elif claim.context.is_random(indexed(left.args[0], known.scope)):
        if not values.printed_numbers(right) and not claim.proved():
            weighed = claim.unproved()
            return weighed if weighed.step.verdict == Verdict.REFUTED else None
    return None
