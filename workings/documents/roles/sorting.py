"""The order in which a link's possible roles are tried."""

from __future__ import annotations

import re
from contextlib import suppress

from derivations import model
from derivations.context import Definition, tag
from derivations.errors import UnreadableError
from derivations.latex.heads import Head
from derivations.tree import Add, Call, Expr, Sym, free_indices, walk
from workings.checking.arithmetic import is_arithmetic, is_numeric
from workings.checking.report import Verdict
from workings.documents.judging.claims import Claim
from workings.documents.judging.conditions import derivatives_in
from workings.documents.judging.doubts import SLIGHT, Doubt
from workings.documents.judging.outcomes import Outcome, noted
from workings.documents.judging.verdicts import in_the_case_supposed, proved, unproved
from workings.documents.knowledge.criteria import learn_derivative
from workings.documents.knowledge.glosses import learn_epithet
from workings.documents.knowledge.lines import criterion_in
from workings.documents.knowledge.names import COEFFICIENTS, names_in, names_the_predictor
from workings.documents.knowledge.state import Knowledge
from workings.documents.roles import (
    assumptions,
    calculations,
    conventions,
    definitions,
    lemmas,
    subjects,
    values,
)
from workings.documents.roles.distributions import slip_in_distribution
from workings.documents.statements import cues
from workings.documents.statements.links import Link

_EQUATION_NUMBERS = re.compile(r"\(\d+\)(?:\s*[-+]\s*\(\d+\))*")
_INDEX = re.compile(r"(?:\\forall\s*)?[ijkt]|\\ell")
_FORMULA = re.compile(r"\\frac|\\hat|/(?!\s*2)")  # more than the end of a range, such as n/2
_DIFFERENCE = re.compile(r"\\Delta\s*(?:[a-zA-Z({]|\\(?!sum|frac|left|right|cdot|times|sqrt))")


def weigh(link: Link, known: Knowledge) -> Outcome:
    """Raises `UnreadableError` only for a step whose role depends on what its sides are."""
    return _by_its_looks(link, known) or _by_its_meaning(Claim(link, known))


def _by_its_looks(link: Link, known: Knowledge) -> Outcome | None:
    if link.statement.hypothesis or (link.is_alone and cues.TESTS.search(link.prose.lead)):
        with suppress(UnreadableError):
            assumptions.suppose(link, known.scope.relation(link.latex), known)
        return noted(link, "hypothesis")
    if link.first and _INDEX.fullmatch(link.left) and not _FORMULA.search(link.right):
        if link.latex in ("i = j", "j = i"):
            known.suppose(known.scope.relation(link.latex))
        return noted(link, "range")
    if link.sign.text in ("∝", "→") or _EQUATION_NUMBERS.fullmatch(link.left):
        return noted(link, "remark")
    if _DIFFERENCE.search(link.latex):
        return noted(link, "other subject", "it is about differences")
    if link.sign.text == "∼":
        return slip_in_distribution(link, known) or noted(link, "distribution")
    return calculations.with_unit(link, known.scope)


def _by_its_meaning(claim: Claim) -> Outcome:
    link, known, relation = claim.link, claim.known, claim.relation
    if is_arithmetic(relation):
        return values.calculation(claim)
    if link.sign.text == "≈":
        is_value = is_numeric(relation.right)
        return values.value_step(claim) if is_value else noted(link, "approximation")
    if link.first and link.statement in known.lines and (stated := assumptions.line(claim)):
        return stated
    for derivative in derivatives_in(relation.difference):
        learn_derivative(derivative, known)
    if link.is_equation and (defined := definitions.learn(claim)):
        return defined
    if lemmas.has_other_variables(claim):
        return noted(link, "lemma", "it is about random variables in general")
    if values.puts_data_in(claim):
        return _with_numbers(claim)
    if known.section.subject and not subjects.stands_by_itself(claim):
        return subjects.as_algebra(claim)
    return _claim(claim)


def _with_numbers(claim: Claim) -> Outcome:
    """Values put in for the letters, unless it is algebra with large whole numbers in it."""
    known, difference = claim.known, claim.relation.difference
    is_whole = all(each.denominator == 1 for each in values.printed_numbers(difference))
    if is_whole and not known.section.subject and not known.unknowns(difference):
        if (outcome := proved(claim)) and outcome.is_claim:
            return outcome
        if model.n in walk(claim.relation.right) and not known.values:  # n would be put in too
            outcome = unproved(claim, Doubt(SLIGHT, "its numbers may come from data"))
            if outcome.is_refuted:
                return outcome
    return values.value_step(claim)


def _claim(claim: Claim) -> Outcome:
    link, known, relation = claim.link, claim.known, claim.relation
    head = _standard_head(claim)
    if not (outcome := proved(claim)):
        return _unusual_statement(claim, head) if head else _not_an_identity(claim, None)
    if head and not outcome.is_claim and (adopted := conventions.adopt(head, claim)):
        return adopted
    if head:
        conventions.record(head, outcome, link, known)
        known.unsure.discard(definitions.symbol_of(head, known.names))
    if outcome.step.verdict == Verdict.PROVED and names_the_predictor(relation):
        if not known.section.certain or relation.left == model.slope:
            known.return_to_the_line()
    if link.first and outcome.is_claim:
        known.results.add(relation)
    known.section.solved |= relation.left == model.slope and outcome.is_claim
    return outcome


def _not_an_identity(claim: Claim, head: Head | None) -> Outcome:
    link, known = claim.link, claim.known
    may_follow = known.unknowns(claim.relation.difference) and not link.prose.supposes
    is_limited = head and (known.suppositions or link.prose.conditions)
    if (is_limited or may_follow) and (special := in_the_case_supposed(claim)):
        return special
    if claim.is_bridged:  # a wrong side between two right ones lays nothing down
        return unproved(claim)
    if head and (adopted := conventions.adopt(head, claim)):
        return adopted
    if other := assumptions.laid_down(claim) or lemmas.about_constants(claim):
        return other
    if head and _has_other_uses(head, claim):
        return _common_name(claim, head)
    outcome = unproved(claim)
    if link.first and link.is_equation and outcome.step.verdict == Verdict.UNDECIDED:
        _keep_in_mind(claim)
    return outcome


def _unusual_statement(claim: Claim, head: Head) -> Outcome:
    """A formula for a standard name that is neither proved nor taken in may still redefine it."""
    link, known, body = claim.link, claim.known, claim.relation.right
    learn_epithet(head, link.prose, known.names, known)
    outcome = _not_an_identity(claim, head)
    if outcome.is_decided or outcome.step.role == "definition":
        return outcome
    is_announced = link.sign.text == ":=" or cues.LETS.search(link.prose.lead)
    has_function = any(isinstance(name, Call) for name in known.unknowns(body))  # a median, say
    if is_announced or (has_function and not names_in(body) >= model.ESTIMATORS):
        definitions.forget(head, known)
    return outcome


def _standard_head(claim: Claim) -> Head | None:
    """The standard quantity that the step states, if it does."""
    link = claim.link
    if not link.first or not link.is_equation or is_numeric(claim.relation.right):
        return None
    head = claim.known.scope.head(link.left)
    return head if head and definitions.is_standard(head, claim.known) else None


def _has_other_uses(head: Head, claim: Claim) -> bool:
    is_criterion = len(head.word) == 1 and criterion_in(claim.relation.right, claim.context)
    is_defined = head.word in ("se", "sd") and claim.link.prose.defines
    return bool(conventions.is_common(head) or is_criterion or is_defined)


def _common_name(claim: Claim, head: Head) -> Outcome:
    """A formula for a letter such as t is a slip only if it is nearly the usual one."""
    link, known, body = claim.link, claim.known, claim.relation.right
    is_general = claim.context.reach(body) & COEFFICIENTS or known.strangers(body)
    if not is_general and not any(map(_has_null_value, walk(body))):
        outcome = unproved(claim, Doubt(SLIGHT, "the letter has other meanings"))
        if outcome.is_decided:
            return outcome
    if head.spelling == "h[]":  # hᵢ and hᵢⱼ share their spelling
        _keep_in_mind(claim)
    elif definitions.can_define(head, body, claim):
        conventions.relabel(head, body, link, known)
    return noted(link, "definition")


def _has_null_value(node: Expr) -> bool:
    """Whether it is an estimate less a number, as in the test of β₁ = 1."""
    match node:
        case Add((Sym() as estimate, value)):
            return estimate.name in model.ESTIMATORS and is_numeric(value)
    return False


def _keep_in_mind(claim: Claim) -> None:
    """An undecided formula for a name may be its new meaning, which later steps then rest on."""
    known, name, body = claim.known, claim.plainest.relation.left, claim.plainest.relation.right
    if isinstance(name, Sym) and claim.context.definition(name):
        is_cyclic = tag(name) in claim.context.reach(body)
        if free_indices(body) <= free_indices(name) and not is_cyclic:
            label = f"the formula at line {claim.link.sign.line}"
            known.mention(known.section.model.defining(label, Definition(name, body)))
