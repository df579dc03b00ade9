"""Learn what a name stands for, where the document defines it."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace

from derivations import model
from derivations.errors import WorkingsError
from derivations.latex.heads import Head
from derivations.notations import STANDARD
from derivations.scope import Scope
from derivations.tree import Add, Call, Expr, Func, Index, Moment, Pow, Sym, free_indices, walk
from workings.checking.report import Step
from workings.documents import values
from workings.documents.conventions import spelling_of
from workings.documents.doubts import Doubt, Weight
from workings.documents.knowledge import Knowledge, Place
from workings.documents.links import bare_names, has
from workings.documents.models import criterion_in
from workings.documents.weighing import Claim, Defined, Weighed

_LOGARITHM = re.compile(
    r"(?:\\?l(?:og|n)\b|\\text\{l(?:og|n)\})\s*(?:(?:\\left)?[({](.*?)(?:\\right)?[)}]|(.*))", re.S
)
_NOT_USABLE = "it cannot be put in for the name"
_FORGOTTEN = "#?"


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


def learn(claim: Claim) -> Step | Weighed | None:
    """Take in the step if it defines a name, on its left or on its right."""
    link, known, left, right = claim.link, claim.known, claim.relation.left, claim.relation.right
    if link.first and isinstance(right, Add) and right.terms[0] == left and len(right.terms) == 2:
        if isinstance(left, Sym) and known.unknowns(right):
            return link.noted("definition", "it is one step of an iteration")
    named = _LOGARITHM.fullmatch(link.left)
    if named and isinstance(left, Func) and left.arg in known.unknowns(left):  # log L defines L
        return _forwards(claim, named[1] or named[2], left.arg, Func("exp", right))
    return _forwards(claim, link.left, left, right) or _backwards(claim)


def _own_name(latex: str, side: Expr, body: Expr, known: Knowledge) -> Head | None:
    head = head_of(latex, side, known.scope)
    return None if not head or is_standard(head, known) or values.is_numeric(body) else head


def _forwards(claim: Claim, latex: str, side: Expr, body: Expr) -> Step | Weighed | None:
    link, known = claim.link, claim.known
    if not (head := _own_name(latex, side, body, known)):
        return None
    if link.first and values.printed_numbers(body) and not head.parameters:
        forget(head, known)
        return None
    if symbol_of(head, known.scope):
        return _restated(claim, head, body) if link.first else None
    if _is_variable(head, claim) and claim.context.is_random(body):  # μ = ȳ is a solution
        return None
    if can_define(head, body, known):
        return _define(claim, head, link.right, body)
    if link.first and not head_of(link.right, body, known.scope):
        return link.noted("definition", _NOT_USABLE)
    return None


def _backwards(claim: Claim) -> Weighed | None:
    link, known, body = claim.link, claim.known, claim.relation.left
    head = _own_name(link.right, claim.relation.right, body, known)
    if not head or symbol_of(head, known.scope) or _is_variable(head, claim):
        return None
    if body in (model.beta_0, model.beta_1, model.sigma, model.sigma**2):
        if not link.prose.defines:  # β₀ = μ is a special case
            return None
    return _define(claim, head, link.left, body) if can_define(head, body, known) else None


def _is_variable(head: Head, claim: Claim) -> bool:
    if head.parameters or claim.link.prose.defines:
        return False
    return head.shown in claim.known.variables or head.spelling == r"\mu"


def _restated(claim: Claim, head: Head, body: Expr) -> Step | Weighed | None:
    """The latest definition wins, unless there is a sign that the old one was meant."""
    link, known = claim.link, claim.known
    weighed = claim.proved()
    if weighed and weighed.step.role == "claim":
        return weighed
    place = known.defined.get(symbol_of(head, known.scope))
    if not link.prose.defines and link.sign.text != ":=":
        name, context = claim.relation.left, claim.context
        is_function = isinstance(name, Call) or criterion_in(context.unfold(name) or name, context)
        rewritten = is_function and known.is_local(place) and not criterion_in(body, context)
        if rewritten or claim.is_bridged():
            weighed = claim.unproved(Doubt(Weight.SLIGHT, "it may be a new definition"))
            if weighed.is_decided:
                return weighed
    if not can_define(head, body, known):
        forget(head, known)
        return link.noted("definition", _NOT_USABLE)
    return _define(claim, head, link.right, body, place)


def can_define(head: Head, body: Expr, known: Knowledge) -> bool:
    own = {index.name for index in head.indices if isinstance(index, Index)}
    own |= {name for part in head.parameters for name in free_indices(part)}
    undefined = any(isinstance(name, Call) for name in known.unknowns(body))
    return free_indices(body) <= own and not undefined


def _define(
    claim: Claim, head: Head, formula: str, body: Expr, replaces: Place | None = None
) -> Weighed | None:
    link, known = claim.link, claim.known
    before = known.names
    if not replaces and head.shown + "[]" * bool(head.indices) in before.context.reach(body):
        return None  # an equation for the name, such as a = 2a − 1
    with suppress(WorkingsError):
        known.names = before.define(head, body)
        for each in filter(None, (head, head.root)):
            known.defined[symbol_of(each, known.names)] = known.place(link.sign.line)
        known.variables |= {each.name for each in head.variables} - STANDARD.own.keys()
        note = f"it replaces that of line {replaces.line}" if replaces else ""
        defined = Defined(symbol_of(head, known.names), head, formula, before)
        return Weighed(link.noted("definition", note), defined=defined)
    return None


def forget(head: Head, known: Knowledge) -> None:
    """The name has a new meaning that could not be taken in, so the old one must not be used."""
    if symbol_of(head, known.names) and not is_standard(head, known):
        for spelling in (spelling_of(head), head.spelling, head.spelling + "()"):
            lexicon = known.names.lexicon.add(spelling, head.shown + _FORGOTTEN)
            known.names = replace(known.names, lexicon=lexicon)
