"""The letters that a whole document uses in its own way."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from derivations.habits import COEFFICIENT, spelled, starts_at_one, with_deviations, with_habits
from derivations.scope import Scope
from workings.documents.sources import Formula

# Spellings that are common in documents, each with the one whose meanings it shares.
_MORE_SPELLINGS = {
    "t^{*}": "t",
    "F^{*}": "F",
    "F_{0}": "F",
    r"\hat{\rho}_{xy}": "r",
    r"\sigma_{e}": r"\sigma",
    "s_{xx}": "s_{x}^{2}",
    "s_{yy}": "s_{y}^{2}",
    "c_{xy}": "s_{xy}",
    r"\mathrm{sd}_{x}": "s_{x}",
    r"\mathrm{sd}_{y}": "s_{y}",
    **{rf"\mathrm{{ss}}_{{{pair}}}": f"S_{{{pair}}}" for pair in ("xx", "xy", "yy")},
    r"\mathrm{Cov}_{xy}": "s_{xy}",
    r"\hat{e}[]": r"\hat{\epsilon}[]",
    **{rf"\hat{{\sigma}}_{{{error}}}^{{2}}": r"\hat{\sigma}^{2}" for error in (r"\epsilon", *"eu")},
}
_SIZE = re.compile(r"(?<![a-zA-Z\\{])[nN](?![a-zA-Z({\[])|(?<=\{)[nN](?=\s*[-}])")
_SAYS_DEVIATIONS = re.compile(
    r"(?:lower[- ]?case|small) letters?[^.]{0,80}deviation", re.IGNORECASE
)
_IN_DEVIATIONS = re.compile(r"deviation scores|measured from their (?:sample )?means")
_MORE_PREDICTORS = re.compile(
    r"[xX]\s*_\s*\{\s*(?:[1-9pk]\s*,?\s*[in]|[in]\s*,?\s*[1-9jpk])\s*\}"
    rf"|[yY]\s*_\s*\{{\s*i\s*,?\s*j|logit|{COEFFICIENT}[3-9pkKD](?![a-zA-Z])"
    r"|(?<![a-zA-Z\\^])n_(?:[ij]|\{[ij]\})"
)


def with_letters(scope: Scope, formulas: Sequence[Formula]) -> Scope:
    """Take in the habits that hold for a whole document."""
    lexicon = replace(scope.lexicon, words=scope.lexicon.words | {"df", "DW", "ss"})
    for spelling, like in _MORE_SPELLINGS.items():
        if spelling not in lexicon.symbols:
            others = lexicon.other_meanings.get(like, ())
            lexicon = lexicon.leave_open(spelling, lexicon.symbols[like], *others)
    sources = [each.latex for each in formulas]
    scope = with_habits(replace(scope, lexicon=lexicon), sources)
    sizes = Counter(_SIZE.findall(" ".join(sources)))
    if sizes["N"] > sizes["n"]:  # for the repairs, which are in the author's own letters
        scope = spelled(scope, "n", "N")
    text = " ".join(each.before for each in formulas) + "".join(f.after for f in formulas[-1:])
    has_capitals = any("X" in each.latex for each in formulas)
    says_so = _SAYS_DEVIATIONS.search(text) or (has_capitals and _IN_DEVIATIONS.search(text))
    return with_deviations(scope) if says_so else scope


def hatted_letters(formulas: Sequence[Formula]) -> frozenset[str]:
    """The letters that wear a hat anywhere in the document."""
    pattern = re.compile(r"hat\s*\{?\s*(\\[a-zA-Z]+|[a-zA-Z])")
    return frozenset(letter for each in formulas for letter in pattern.findall(each.latex))


def has_more_terms(latex: str, scope: Scope) -> bool:
    """Whether a formula is written for more than one predictor, or for groups."""
    second = not starts_at_one(scope) and re.search(COEFFICIENT + "2", latex)
    return bool(second or _MORE_PREDICTORS.search(latex))
