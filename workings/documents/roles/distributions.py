"""X ∼ N(m, v) says what the mean and the variance of X are."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace

from derivations.errors import UnreadableError
from derivations.prover import prove
from derivations.tree import Moment, Relation
from workings.documents.judging.claims import Claim
from workings.documents.judging.outcomes import Outcome
from workings.documents.judging.verdicts import proved, unproved
from workings.documents.knowledge.modelling import is_about_errors
from workings.documents.knowledge.names import indexed
from workings.documents.knowledge.setting import mention_variance
from workings.documents.knowledge.state import Knowledge
from workings.documents.roles import assumptions, values
from workings.documents.statements.links import Link

_NORMAL = re.compile(
    r"(?:(?:\\[a-z]+\s*\{\s*)?i\.?i\.?d\.?\s*\}?\s*(?:~|\\[,; ])*)?"
    r"(?:\\[a-z]+\s*)?\{?\s*\\?N(?:orm(?:al)?)?\s*\}?\*?\s*(?:\\left|\\[bB]igg?l?)?\s*[({\[]"
    r"(?P<inside>.*?)(?:\\right|\\[bB]igg?r?)?\s*[)}\]]",
    re.DOTALL,
)


def slip_in_distribution(link: Link, known: Knowledge) -> Outcome | None:
    """A normal law of the errors is an assumption; one of a statistic has two claims in it."""
    parameters = _normal_parameters(link.right)
    if not parameters or known.section.subject:
        return None
    subject = re.split(r"\||\\mid", link.left)[0]
    for operator, value in zip(("E", "Var"), parameters, strict=True):
        moment = rf"\mathrm{{{operator}}}\left[{subject}\right]"
        step = Link(link.statement, moment, replace(link.sign, text="="), value, link.prose)
        with suppress(UnreadableError):
            if outcome := _slip_in_moment(Claim(step, known)):
                return outcome
    return None


def _slip_in_moment(claim: Claim) -> Outcome | None:
    known, left, right = claim.known, claim.relation.left, claim.relation.right
    if not isinstance(left, Moment) or proved(claim):
        return None
    if left.operator == "Var" and prove(Relation(left, "=", right**2), claim.context):
        return None  # N(mean, standard deviation)
    if is_about_errors(left, known):
        assumptions.laid_down(claim)
        if left.operator == "Var":
            mention_variance(right, known)
    elif claim.context.is_random(indexed(left.args[0], known.scope)):
        if not values.printed_numbers(right) and (outcome := unproved(claim)).is_refuted:
            return outcome
    return None


def _normal_parameters(latex: str) -> tuple[str, str] | None:
    """The LaTeX of the two parameters, if this is a normal distribution."""
    if not (match := _NORMAL.fullmatch(latex)):
        return None
    inside, depth, cuts = match["inside"], 0, []
    for place, character in enumerate(inside):
        depth += (character in "({[") - (character in ")}]")
        if character == "," and not depth and inside[place - 1] != "\\":
            cuts.append(place)
    if len(cuts) != 1 or "=" in inside:
        return None
    return inside[: cuts[0]].strip(), inside[cuts[0] + 1 :].strip()
