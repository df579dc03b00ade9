"""Names whose spelling says what they mean, such as σ_b for the standard deviation of b.

The meaning is only presumed. The author's own definition replaces it, unless that is one token
from it and so a slip.
"""

from __future__ import annotations

import re
from contextlib import suppress

from derivations import model
from derivations.context import tag
from derivations.errors import WorkingsError
from derivations.tree import Expr, Sym
from workings.documents.knowledge.state import Knowledge

# Each pattern is matched against the name of a symbol, whose groups go into the meaning.
_MEANINGS = {
    r"\\sigma_\{(?P<estimate>.+)\}": r"\\sqrt{\\mathrm{Var}(\1)}",
    r"(?:[sS]|\\hat\{\\sigma\}|\\mathrm\{se\})_\{(?P<estimate>.+)\}": r"\\mathrm{se}(\1)",
    r"(?P<estimate>[a-z])\^\{\*\}": r"\1",
    r"\\hat\{\\beta\}(?:\^\{\\mathrm\{MLE?\}\})?_\{([01])(?:,(?:MLE?|O?LS))?\}": r"\\hat\\beta_\1",
    r"\\hat\{\\mu\}\[\]": r"\\hat y_i",
    r"M_\{([xy])\}": r"\\bar \1",
    r"\\mathrm\{SP\}": "S_{xy}",
    r"\\mathrm\{(SS|MS)\}_\{(?:regression|model|explained)\}": r"\1_{\\mathrm{reg}}",
    r"\\mathrm\{(SS|MS)\}_\{(?:residuals?|resid|error|err)\}": r"\1_{\\mathrm{res}}",
}


def presume_meanings(side: Expr, known: Knowledge) -> None:
    for name in known.unknowns(side):
        if isinstance(name, Sym) and name.name not in known.variables:
            with suppress(WorkingsError):
                _presume(name, known)


def _presume(name: Sym, known: Knowledge) -> None:
    spelling, scope = tag(name), known.names
    for pattern, meaning in _MEANINGS.items():
        match = re.fullmatch(pattern, spelling)
        if not match or not _is_estimate(match.groupdict().get("estimate"), known):
            continue
        latex, body = spelling.replace("[]", "_i"), scope.expression(match.expand(meaning))
        square = scope.head(latex + "^2")
        if square and square.root:  # which defines the root as well
            known.names = scope.define(square, body**2)
        elif head := scope.head(latex):
            known.names = scope.define(head, body)
        added = known.names.context.definitions.keys() - scope.context.definitions.keys()
        known.presumed.update(str(key[0]) for key in added)


def _is_estimate(latex: str | None, known: Knowledge) -> bool:
    if latex is None:
        return True
    is_coefficient = known.names.expression(latex) in (model.intercept, model.slope)
    # With another divisor for σ̂², a standard error may have that one.
    return is_coefficient and model.mse not in known.relabelled.values()
