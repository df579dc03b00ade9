"""A step that the reader cannot take in is often no claim of algebra at all."""

from __future__ import annotations

import re

from derivations.errors import UnreadableError
from workings.checking.report import Verdict
from workings.documents.judging.outcomes import Outcome, noted
from workings.documents.knowledge.state import Knowledge
from workings.documents.statements.links import Link

_SCRIPT = re.compile(r"[_^]\s*\{?\s*\\(?:text[a-z]*|mbox|mathrm)\s*\{[^{}]*\}")
_PHRASE = re.compile(
    r"\\(?:text[a-z]*|mbox|mathrm)\s*\{\s*(?:[^{}\s~]+[\s~]+[^{}\s~]|[^{}]*[^\x00-\x7f])"
    r"|[a-z]{3,}~+[a-z]{2,}"
)
# What shows the role of a side that cannot be read.
_ROLES = {
    "value": r"`|\\Sexpr|\\pm|\\mp|±|%|^[-\d\s.,:$\\dots]+$"
    r"|^(?:\\left)?\s*[\[(][^()]*,[^()]*[\])]$",
    "definition": r"arg\s*\\?[,;]?\s*\\?m(?:in|ax)|\\m(?:in|ax)|\\begin\s*\{[dr]?cases"
    r"|^(?:\\?\{|\\lbrace).*,",
    "other subject": r"\\(?:Pr|int|lim|Delta|binom|nabla|infty|Phi)(?![a-z])"
    r"|plim|choose|!\s*(?:$|[})])"
    r"|(?<![a-zA-Z\\])(?:Pr?|p|Prob)\s*\}*\s*(?:\\left|\\[bB]ig)?\s*[(\[]",
}
# A minimum with no penalty, weights or absolute values.
_LEAST_SQUARES = re.compile(r"(?!.*(?:\\lambda|w_|(?<!\\)\|)).*min", re.DOTALL)


def has_phrase(latex: str) -> bool:
    """Whether a quantity in it is named by words, such as "total variation"."""
    return bool(_PHRASE.search(_SCRIPT.sub("", latex)))


def redefines(link: Link, outcome: Outcome) -> bool:
    """Whether an unread formula for a standard name may give it another meaning."""
    is_definition = outcome.step.role == "definition" and bool(link.right)
    return is_definition and not _LEAST_SQUARES.match(link.right)


def unread(link: Link, error: UnreadableError, known: Knowledge) -> Outcome:
    sides = link.left, link.right
    if not all(sides):
        return noted(link, "definition", "one side is in the text")
    for role, pattern in _ROLES.items():
        # A zero is more often the end of some algebra than a value.
        if any(re.search(pattern, side, re.DOTALL) for side in sides if side != "0"):
            return noted(link, role)
    if known.section.subject:
        return noted(link, "other subject")
    return Outcome(link.step(Verdict.UNREADABLE, note=str(error)))
