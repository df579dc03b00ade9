"""What the prose says that a name means, as in "let eᵢ be the leave-one-out residual".

Words cannot be put in for a name. So a name that they give another meaning becomes unsure, and
stays so until the document states it by its usual formula.
"""

from __future__ import annotations

import re

from derivations import model
from derivations.latex.heads import Head
from derivations.matrices import model as matrices
from derivations.scope import Scope
from workings.documents.knowledge.names import COEFFICIENTS
from workings.documents.knowledge.state import Knowledge
from workings.documents.statements import cues
from workings.documents.statements.prose import Prose

# Letters with many uses, each with words of which its standard meaning would bring one.
_USUAL_WORDS = {
    "correlation": "correl|coefficient|associat|pearson|between|measure",
    "slope_t": "stat|test|dist|ratio|value|score",
    "f_statistic": "stat|test|dist|ratio|value",
    "hat": "lever|hat|diag|infl|element|entr|weight",
    matrices.H.name: "hat|project|idempot|symm|smooth",
    matrices.M.name: "resid|annihil|project|idempot|symm",
    matrices.residuals.name: "resid|err|disturb|noise",
}
# Other names keep their meaning, unless they are called by one of these words.
_OTHER_WORDS = {
    **dict.fromkeys(("beta_0", "intercept"), "the slope(?: coefficient| parameter)?$"),
    **dict.fromkeys(("beta_1", "slope"), "the intercept(?: term| parameter)?$"),
    **dict.fromkeys(("sxx", "sxy", "syy"), r"variance$|\braw|uncorrected|uncent"),
    **dict.fromkeys(("mean_x", "mean_y"), "weighted|geometric"),
    "sigma": "variance$",
    "n": "degrees|intercept",
    "ss_total": "treatment|uncorrected|uncent",
    "residual": "(?:predicted|fitted) minus",
    "x": r"(?:response|outcome|\bdependent)(?: variable)?$",
}
_VARIANTS = (
    r"median|trimmed|leave.one.out|deleted|standardi[sz]ed|studenti[sz]ed|robust|ridge|penali[sz]ed"
    r"|\brank|weighted(?! (?:sum|average|mean|comb|lin))"
)


def learn_gloss(head: Head, prose: Prose, scope: Scope, known: Knowledge) -> None:
    """Take in the words round a name that stands alone."""
    learn_epithet(head, prose, scope, known)
    name, gloss = _name_of(head, scope), cues.GLOSS.match(prose.trail)
    if gloss:
        _learn_noun(name, gloss["noun"], known)
    elif not prose.defines:
        return
    if name in _USUAL_WORDS:
        is_described = head.spelling in known.stated and not prose.defines  # "r is the same"
        if not is_described and not prose.says(re.compile(_USUAL_WORDS[name], re.IGNORECASE)):
            known.unsure.add(name)
    elif name in known.defined and not known.is_local(name):  # a letter may be used again
        known.unsure.add(name)


def learn_epithet(head: Head, prose: Prose, scope: Scope, known: Knowledge) -> None:
    """Take in the words just before a name, as in "the deleted residual eᵢ"."""
    if epithet := cues.EPITHET.search(prose.lead):
        _learn_noun(_name_of(head, scope), epithet["noun"], known)


def _name_of(head: Head, scope: Scope) -> str:
    symbols = scope.lexicon.symbols
    return symbols.get(head.spelling) or symbols.get(head.spelling + "[]", "")


def _learn_noun(name: str, noun: str, known: Knowledge) -> None:
    patterns = [_OTHER_WORDS[name]] if name in _OTHER_WORDS else []
    if name not in (*model.PARAMETERS, "x", "y", "", *known.defined):
        patterns.append(_VARIANTS)
    if any(re.search(pattern, noun, re.IGNORECASE) for pattern in patterns):
        known.unsure |= model.ESTIMATORS if name in COEFFICIENTS else {name}
