"""The author's own letters: for the index and the size, for deviations, and for coefficients."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from derivations import model
from derivations.context import Definition
from derivations.latex.lexicon import DEVIATION_MARK
from derivations.notations import Notation
from derivations.scope import Scope
from derivations.tree import Sym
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
    r"\hat{e}[]": r"\hat{\epsilon}[]",
    **{rf"\hat{{\sigma}}_{{{error}}}^{{2}}": r"\hat{\sigma}^{2}" for error in (r"\epsilon", *"eu")},
}
_LIMITS = re.compile(
    r"\\sum(?:\\limits)?\s*_\s*\{\s*([a-z])\s*=\s*1\s*\}\s*\^\s*\{?\s*([a-zA-Z])\b\s*\}?"
    r"[^=]{0,40}?[xyXY]\s*\}?\s*[_^]\s*\{?\s*\(?\1\b\)?\s*(?![,\w])"
)
_SCRIPT = r"\s*(?:_\s*\{?\s*[a-z]\s*\}?)?\s*"
_DEVIATION = re.compile(
    rf"(?<![a-zA-Z}}{{])(?<!e )[xy]{_SCRIPT}&?\s*(?::?=|\\equiv)\s*"
    rf"(?:\\left)?\(?\s*[XY]{_SCRIPT}-\s*\\(?:bar|overl)"
)
_SAYS_DEVIATIONS = re.compile(
    r"(?:lower[- ]?case|small) letters?[^.]{0,80}deviation", re.IGNORECASE
)
_COEFFICIENT = r"(?:\\beta|\\theta|(?<![a-zA-Z])b)\s*\}?\s*_\s*\{?\s*"
_FROM_ONE = re.compile(
    rf"{_COEFFICIENT}1\s*\}}*\s*[-+]\s*(?:\\(?:wide)?hat\s*\{{?\s*)?{_COEFFICIENT}2\s*\}}*\s*[xX]"
    rf"(?!\s*_\s*\{{?\s*[a-z]?,?\d|{_SCRIPT}\^)"
)
_MORE_PREDICTORS = re.compile(
    r"[xX]\s*_\s*\{\s*(?:[1-9pk]\s*,?\s*[in]|[in]\s*,?\s*[1-9jpk])\s*\}"
    rf"|[yY]\s*_\s*\{{\s*i\s*,?\s*j|logit|{_COEFFICIENT}[3-9pkKD](?![a-zA-Z])"
)


def spelled(scope: Scope, key: str, spelling: str) -> Scope:
    """Read and print a quantity of the model by the author's own letter."""
    notation = Notation(scope.notation.name, {key: (spelling,)}, scope.notation)
    return replace(scope.alias(spelling, key), notation=notation)


def with_letters(scope: Scope, formulas: Sequence[Formula]) -> Scope:
    """Take in the habits that hold for a whole document."""
    lexicon = replace(scope.lexicon, words=scope.lexicon.words | {"df", "DW"})
    for spelling, like in _MORE_SPELLINGS.items():
        if spelling not in lexicon.symbols:
            others = lexicon.other_meanings.get(like, ())
            lexicon = lexicon.leave_open(spelling, lexicon.symbols[like], *others)
    limits = {pair for formula in formulas for pair in _LIMITS.findall(formula.latex)}
    for index, size in sorted(limits):
        if index not in lexicon.index_letters:
            lexicon = replace(lexicon, index_letters=lexicon.index_letters + index)
        if size in "mMT" and not any(other in "nN" for _, other in limits):
            lexicon = lexicon.add(size, "n")
    scope = replace(scope, lexicon=lexicon)
    if any(_DEVIATION.search(f.latex) or _SAYS_DEVIATIONS.search(f.before) for f in formulas):
        return _with_deviations(scope)
    return scope


def hatted_letters(formulas: Sequence[Formula]) -> frozenset[str]:
    """The letters that wear a hat anywhere in the document."""
    pattern = re.compile(r"hat\s*\{?\s*(\\[a-zA-Z]+|[a-zA-Z])")
    return frozenset(letter for each in formulas for letter in pattern.findall(each.latex))


def _with_deviations(scope: Scope) -> Scope:
    """Some books write xᵢ for Xᵢ − X̄."""
    lexicon, context = replace(scope.lexicon, deviations=True), scope.context
    for letter, deviation in (
        ("x", model.x - model.mean_x),
        ("y", model.y - model.mean_y),
        (r"\hat{y}", model.fitted - model.mean_y),
    ):
        name = f"{letter}^{{{DEVIATION_MARK}}}"
        lexicon = lexicon.add(name + "[]", name)
        context = context.define(Definition(Sym(name, (model.i,)), deviation))
    return replace(scope, lexicon=lexicon, context=context)


def _starts_at_one(scope: Scope) -> bool:
    return scope.lexicon.symbols.get(r"\beta_{2}") == "beta_1"


def numbered_as_in(latex: str, scope: Scope) -> Scope:
    """Some books write the line as β₁ + β₂X, and others as β₀ + β₁X."""
    has_zero = bool(re.search(_COEFFICIENT + "0", latex))
    if has_zero == _starts_at_one(scope) and (has_zero or _FROM_ONE.search(latex)):
        for number, keys in enumerate((("beta_0", "intercept"), ("beta_1", "slope")), not has_zero):
            for key, letter in ((keys[0], r"\beta"), (keys[1], "b"), (keys[1], r"\hat{\beta}")):
                scope = spelled(scope, key, f"{letter}_{{{number:d}}}")
        for letter in (r"\beta", "b", r"\hat{\beta}") if has_zero else ():
            scope = replace(scope, lexicon=scope.lexicon.remove(letter + "_{2}"))
    return scope


def has_more_terms(latex: str, scope: Scope) -> bool:
    """Whether a formula is written for more than one predictor, or for groups."""
    second = not _starts_at_one(scope) and re.search(_COEFFICIENT + "2", latex)
    return bool(second or _MORE_PREDICTORS.search(latex))
