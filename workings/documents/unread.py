"""A step that the reader cannot take in is often no claim of algebra at all."""

from __future__ import annotations

import re

from derivations.errors import UnreadableError
from workings.checking.report import Step, Verdict
from workings.documents.knowledge import Knowledge
from workings.documents.links import Link

_SCRIPT = re.compile(r"[_^]\s*\{?\s*\\(?:text[a-z]*|mbox|mathrm)\s*\{[^{}]*\}")
_PHRASE = re.compile(
    r"\\(?:text[a-z]*|mbox|mathrm)\s*\{\s*(?:[^{}\s~]+[\s~]+[^{}\s~]|[^{}]*[^\x00-\x7f])"
    r"|[a-z]{3,}~+[a-z]{2,}"
)
_ROLES = {
    "value": r"`|\\Sexpr|\\pm|\\mp|±|%|^[-\d\s.,:$\\dots]+$"
    r"|^(?:\\left)?\s*[\[(][^()]*,[^()]*[\])]$",
    "definition": r"arg\s*\\?[,;]?\s*\\?m(?:in|ax)|\\m(?:in|ax)|\\begin\s*\{[dr]?cases|^\\?\{.*,",
    "other subject": r"\\(?:Pr|int|lim|Delta|binom|nabla|infty|Phi)(?![a-z])"
    r"|plim|choose|!\s*(?:$|[})])"
    r"|(?<![a-zA-Z\\])(?:Pr?|p|Prob)\s*\}*\s*(?:\\left|\\[bB]ig)?\s*[(\[]",
}


def has_phrase(latex: str) -> bool:
    """Whether a quantity in it is named by words, such as "total variation"."""
    return bool(_PHRASE.search(_SCRIPT.sub("", latex)))


def unread_step(link: Link, error: UnreadableError, known: Knowledge) -> Step:
    sides = link.left, link.right
    if not all(sides):
        return link.noted("definition", "one side is in the text")
    for role, pattern in _ROLES.items():
        if any(re.search(pattern, side, re.DOTALL) for side in sides):
            return link.noted(role)
    if known.section.subject:
        return link.noted("other subject")
    return link.step(Verdict.UNREADABLE, note=str(error))
