"""What people write after a claim: a reason in brackets, or a condition on its indices."""

import re

_GAP = r"(?:,|\\q?quad)(?:\s|\\q?quad|\\[ ;,]){0,20}"
_REASON = re.compile(_GAP + r"\\text\s*\{\s*\(([^{}]*)\)\s*\}[\s.]*$")
_QUALIFIES = re.compile(r"(?i)\b(?:if|when|under|for|given|assum|suppos|provided|since|as|with|on)")
_APART = re.compile(_GAP + r"(?:\\text\s*\{\s*(?:for|if)\s*\}\s*)?([ijk]\s*\\neq?\s*[ijk])[\s.]*$")


def without_asides(claim: str) -> tuple[str, list[str]]:
    """The claim itself, and the givens after it. A reason that may narrow the claim stays."""
    if (reason := _REASON.search(claim)) and not _QUALIFIES.search(reason[1]):
        claim = claim[: reason.start()]
    if apart := _APART.search(claim):
        return claim[: apart.start()], [apart[1]]
    return claim, []
