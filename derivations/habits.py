"""An author's own letters: for the index and the size, for deviations, and for coefficients."""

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

_LIMITS = re.compile(
    r"\\sum(?:\\limits)?\s*_\s*\{\s*([a-z])\s*=\s*1\s*\}\s*\^\s*\{?\s*([a-zA-Z])\b\s*\}?"
    r"[^=]{0,40}?[xyXY]\s*\}?\s*[_^]\s*\{?\s*\(?\1\b\)?\s*(?![,\w])"
)
_SCRIPT = r"\s*(?:_\s*\{?\s*[a-z]\s*\}?)?\s*"
_DEVIATION = re.compile(
    rf"(?<![a-zA-Z}}{{])(?<!e )[xy]{_SCRIPT}&?\s*(?::?=|\\equiv)\s*"
    rf"(?:\\left)?\(?\s*[XY]{_SCRIPT}-\s*\\(?:bar|overl)"
)
COEFFICIENT = r"(?:\\beta|\\theta|(?<![a-zA-Z])b)\s*\}?\s*_\s*\{?\s*"
_FROM_ZERO = re.compile(COEFFICIENT + "0")
_FROM_ONE = re.compile(
    rf"{COEFFICIENT}1\s*\}}*\s*[-+]\s*(?:\\(?:wide)?hat\s*\{{?\s*)?{COEFFICIENT}2\s*\}}*\s*[xX]"
    rf"(?!\s*_\s*\{{?\s*[a-z]?,?\d|{_SCRIPT}\^)"
)


def spelled(scope: Scope, key: str, spelling: str) -> Scope:
    """Read and print a quantity of the model by the author's own letter."""
    notation = Notation(scope.notation.name, {key: (spelling,)}, scope.notation)
    return replace(scope.alias(spelling, key), notation=notation)


def with_habits(scope: Scope, formulas: Sequence[str]) -> Scope:
    """Take in a sum over t = 1..T, and xᵢ for Xᵢ − X̄."""
    lexicon = scope.lexicon
    limits = dict.fromkeys(pair for formula in formulas for pair in _LIMITS.findall(formula))
    sizes = [size for _, size in limits]
    for index, size in limits:
        if index not in lexicon.index_letters:
            letters = "ts" if index == "t" else index  # s goes with t as j does with i
            lexicon = replace(lexicon, index_letters=lexicon.index_letters + letters)
        if size in "mMT" and (sizes[0] == size or not {"n", "N"} & set(sizes)):
            lexicon = lexicon.add(size, "n")
    if lexicon is not scope.lexicon:
        scope = replace(scope, lexicon=lexicon)
    return with_deviations(scope) if any(map(_DEVIATION.search, formulas)) else scope


def with_deviations(scope: Scope) -> Scope:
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


def starts_at_one(scope: Scope) -> bool:
    return scope.lexicon.symbols.get(r"\beta_{2}") == "beta_1"


def numbered_as_in(latex: str, scope: Scope) -> Scope:
    """Some books write the line as β₁ + β₂X, and others as β₀ + β₁X."""
    has_zero = bool(_FROM_ZERO.search(latex))
    if has_zero == starts_at_one(scope) and (has_zero or _FROM_ONE.search(latex)):
        for number, keys in enumerate((("beta_0", "intercept"), ("beta_1", "slope")), not has_zero):
            for key, letter in ((keys[0], r"\beta"), (keys[1], "b"), (keys[1], r"\hat{\beta}")):
                scope = spelled(scope, key, f"{letter}_{{{number:d}}}")
        for letter in (r"\beta", "b", r"\hat{\beta}") if has_zero else ():
            scope = replace(scope, lexicon=scope.lexicon.remove(letter + "_{2}"))
    return scope
