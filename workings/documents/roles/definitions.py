"""Learn what a name stands for, where the document defines it."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace

from derivations import model
from derivations.errors import WorkingsError
from derivations.latex.heads import Head
from derivations.notations import STANDARD
from derivations.prover import prove
from derivations.scope import Scope
from derivations.tree import (
    ZERO,
    Add,
    Call,
    Expr,
    Func,
    Index,
    Moment,
    Pow,
    Relation,
    Sum,
    Sym,
    free_indices,
    walk,
)
from workings.checking.arithmetic import is_numeric
from workings.documents.judging.claims import Claim
from workings.documents.judging.doubts import SLIGHT, Doubt
from workings.documents.judging.outcomes import Defined, Outcome, noted
from workings.documents.judging.verdicts import proved, unproved
from workings.documents.knowledge.lines import criterion_in
from workings.documents.knowledge.names import bare_names, has, indexed, names_in
from workings.documents.knowledge.state import Knowledge, Place
from workings.documents.roles import values
from workings.documents.roles.conventions import spelling_of

_LOGARITHM = re.compile(
    r"(?:\\?l(?:og|n)\b|\\text\{l(?:og|n)\})\s*(?:(?:\\left)?[({](.*?)(?:\\right)?[)}]|(.*))", re.S
)
_NOISE = (Sym("e"), Sym("u"), Sym(r"\epsilon"))
_NOT_USABLE = "it cannot be put in for the name"
_FORGOTTEN = "#?"  # ends the name of a symbol whose latest definition could not be taken in


def symbol_of(head: Head, scope: Scope) -> str:
    """The name that a head has so far, or "" if it has none."""
    symbols = scope.lexicon.symbols
    if head.parameters:
        name = symbols.get(head.phrase) or symbols.get(head.spelling + "()", "")
    else:
        name = symbols.get(head.spelling, "")
    return "" if name.endswith(_FORGOTTEN) else name


def is_standard(head: Head, known: Knowledge) -> bool:
    name = symbol_of(head, known.names)
    return name in STANDARD.own or Sym(name) in known.relabelled


def head_of(latex: str, tree: Expr, scope: Scope) -> Head | None:
    """The name that a side is, if a definition could set it. σ², E[b₁] and a bare ŷ are not."""
    head = scope.head(latex)
    if not head or symbol_of(head, scope):
        return head
    if has(tree, Moment):
        return None
    if head.parameters:  # Q(a, b), and not a product such as n(x̄)
        first = next((node for node in walk(tree) if isinstance(node, Sym | Call)), None)
        taken = (*model.PARAMETERS, *model.ESTIMATORS, "correlation", "x", "y")
        is_product = isinstance(first, Sym) and first.name in taken
        return None if is_product or isinstance(tree, Sym) else head
    core = tree.base if isinstance(tree, Pow) else tree
    if not isinstance(core, Sym) or bare_names(core, scope):
        return None
    return None if core.name in STANDARD.own or scope.context.definition(core) else head


def learn(claim: Claim) -> Outcome | None:
    """Take in the step if it defines a name, on its left or on its right."""
    link, known, left, right = claim.link, claim.known, claim.relation.left, claim.relation.right
    if link.first and isinstance(right, Add) and right.terms[0] == left and len(right.terms) == 2:
        if isinstance(left, Sym) and known.unknowns(right):
            return noted(link, "definition", "it is one step of an iteration")
    named = _LOGARITHM.fullmatch(link.left)
    if named and isinstance(left, Func) and left.arg in known.unknowns(left):  # log L defines L
        return _forwards(claim, named[1] or named[2], left.arg, Func("exp", right))
    return _forwards(claim, link.left, left, right) or _backwards(claim)


def _own_name(latex: str, side: Expr, body: Expr, known: Knowledge) -> Head | None:
    scope = known.scope
    if isinstance(side, Pow) and side.base in walk(body):  # p² = p − pq is an equation for p
        return None
    # A bare e is one residual, unless it is set to the total of their squares or sizes.
    is_total = has(body, Sum) and has(body, Pow | Func) and not free_indices(indexed(body, scope))
    head = scope.head(latex) if is_total and side in _NOISE else head_of(latex, side, scope)
    return None if not head or is_standard(head, known) or is_numeric(body) else head


def _forwards(claim: Claim, latex: str, side: Expr, body: Expr) -> Outcome | None:
    link, known = claim.link, claim.known
    if not (head := _own_name(latex, side, body, known)):
        return None
    numbers = values.printed_numbers(body)
    is_coding = head.indices and all(each.denominator == 1 for each in numbers)  # (xᵢ − 5)/10
    if link.first and numbers and not head.parameters and not is_coding:  # they may be rounded
        forget(head, known)
        return None
    if symbol_of(head, known.scope):
        return _restated(claim, head, body) if link.first else None
    if _is_variable(head, claim) and claim.context.is_random(body):  # μ = ȳ is a solution
        return None
    if can_define(head, body, claim):
        return _define(claim, head, link.right, body)
    if link.first and not head_of(link.right, body, known.scope):
        return noted(link, "definition", _NOT_USABLE)
    return None


def _backwards(claim: Claim) -> Outcome | None:
    link, known, body = claim.link, claim.known, claim.relation.left
    head = _own_name(link.right, claim.relation.right, body, known)
    if not head or symbol_of(head, known.scope) or _is_variable(head, claim):
        return None
    if body in (model.beta_0, model.beta_1, model.sigma, model.sigma**2):
        if not link.prose.defines:  # β₀ = μ is a special case
            return None
    return _define(claim, head, link.left, body) if can_define(head, body, claim) else None


def _is_variable(head: Head, claim: Claim) -> bool:
    if head.parameters or claim.link.prose.defines:
        return False
    return head.shown in claim.known.variables or head.spelling == r"\mu"


def _restated(claim: Claim, head: Head, body: Expr) -> Outcome | None:
    """The latest definition wins, unless there is a sign that the old one was meant."""
    link, known = claim.link, claim.known
    outcome = proved(claim)
    symbol = symbol_of(head, known.scope)
    if outcome and outcome.is_claim:
        if symbol in known.presumed:  # the document has now defined it itself
            known.presumed.remove(symbol)
            known.defined[symbol] = known.place(link.sign.line)
        return outcome
    is_announced = link.prose.defines or link.sign.text == ":="
    if claim.is_bridged or (
        not is_announced and (symbol in known.presumed or _is_rewritten(symbol, body, claim))
    ):
        outcome = unproved(claim, Doubt(SLIGHT, "it may be a new definition"))
        if outcome.is_decided:
            return outcome
    if not can_define(head, body, claim):
        forget(head, known)
        return noted(link, "definition", _NOT_USABLE)
    outcome = _define(claim, head, link.right, body, known.defined.get(symbol))
    if not link.prose.defines and not head.parameters:
        known.replaced[symbol_of(head, known.names)] = symbol
    return outcome


def _is_rewritten(symbol: str, body: Expr, claim: Claim) -> bool:
    """Whether it may be the section's own formula for a name again, in another form.

    One that is nearly the same letter for letter is a variant, as 1/xᵢ² is of 1/xᵢ.
    """
    name, context = claim.relation.left, claim.context
    if not claim.known.is_local(symbol) or criterion_in(body, context):
        return False
    old = context.unfold(name) or name
    is_void = prove(Relation(body, "=", ZERO), context)
    if isinstance(name, Call) or criterion_in(old, context) or is_void:
        return True
    mended = claim.mender() if names_in(body) != names_in(old) else None
    return mended is not None and claim.known.scope.relation(mended).right != old


def can_define(head: Head, body: Expr, claim: Claim) -> bool:
    own = {index.name for index in head.indices if isinstance(index, Index)}
    own |= {name for part in head.parameters for name in free_indices(part)}
    undefined = any(isinstance(name, Call) for name in claim.known.unknowns(body))
    return free_indices(body) <= own and not undefined and not claim.link.statement.evaluated


def _define(
    claim: Claim, head: Head, formula: str, body: Expr, replaces: Place | None = None
) -> Outcome | None:
    link, known = claim.link, claim.known
    before = known.names
    if not replaces and head.spelling in before.context.reach(body):
        return None  # an equation for the name, such as a = 2a − 1
    with suppress(WorkingsError):
        known.names = before.define(head, body)
        if head.spelling not in known.names.lexicon.symbols and _is_cost(head, body, claim):
            known.names = known.names.alias(head.spelling, symbol_of(head, known.names))
        for each in filter(None, (head, head.root)):
            known.defined[symbol_of(each, known.names)] = known.place(link.sign.line)
        if head.spelling == r"y^{\prime}" and isinstance(body, Func):  # a line in y′ fits log y
            known.unsure |= model.ESTIMATORS
        variables = {each.name for each in head.variables}
        known.variables |= variables - STANDARD.own.keys()
        known.unsure |= variables & {"slope_t", "correlation", "residual_sd"}  # as in f(t)
        note = f"it replaces that of line {replaces.line}" if replaces else ""
        defined = Defined(symbol_of(head, known.names), head, formula, before)
        return replace(noted(link, "definition", note), defined=defined)
    return None


def _is_cost(head: Head, body: Expr, claim: Claim) -> bool:
    """Whether it is a criterion such as J(θ), whose argument only labels it and may be dropped."""
    return head.is_phrase(claim.context.reach(body)) and bool(criterion_in(body, claim.context))


def forget(head: Head, known: Knowledge) -> None:
    """The name has a new meaning that could not be taken in, so the old one must not be used."""
    if is_standard(head, known):
        known.unsure |= {symbol_of(head, known.names)} - {"x", "y"}  # the data may be anything
    elif symbol_of(head, known.names):
        for spelling in (spelling_of(head), head.spelling, head.spelling + "()"):
            known.respell(known.names.lexicon.add(spelling, head.shown + _FORGOTTEN))
