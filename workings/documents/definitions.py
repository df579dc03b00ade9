"""Learn what a name stands for, where the document defines it."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from derivations import model
from derivations.errors import WorkingsError
from derivations.latex.heads import Head
from derivations.notations import STANDARD
from derivations.scope import Scope
from derivations.tree import Call, Expr, Func, Index, Moment, Pow, Sym, free_indices, walk
from workings.documents.conventions import spelling_of
from workings.documents.knowledge import Knowledge, Place
from workings.documents.links import bare_names


def symbol_of(head: Head, scope: Scope) -> str:
    """The name that a head has so far, or "" if it has none."""
    symbols = scope.lexicon.symbols
    if head.parameters:
        return symbols.get(head.phrase) or symbols.get(head.spelling + "()", "")
    return symbols.get(head.spelling, "")


def is_standard(head: Head, known: Knowledge) -> bool:
    name = symbol_of(head, known.names)
    return name in STANDARD.own or Sym(name) in known.relabelled


def head_of(latex: str, tree: Expr | None, scope: Scope) -> Head | None:
    """The name that a side is, if a definition could set it. σ², E[b₁] and a bare ŷ are not."""
    head = scope.head(latex)
    if not head or tree is None or symbol_of(head, scope):
        return head
    if any(isinstance(node, Moment) for node in walk(tree)):
        return None
    if head.parameters:  # Q(a, b), and not a product such as n(x̄)
        first = next((node for node in walk(tree) if isinstance(node, Sym | Call)), None)
        taken = (*model.PARAMETERS, *model.ESTIMATORS, "correlation", "x", "y")
        is_product = isinstance(first, Sym) and first.name in taken
        return None if is_product or isinstance(tree, Sym) else head
    core = tree.base if isinstance(tree, Pow) else tree
    if not isinstance(core, Sym) or bare_names(core, scope):
        return None
    is_known = core.name in STANDARD.own or scope.context.definition(core)
    return None if is_known else head


def can_define(head: Head, body: Expr, known: Knowledge) -> bool:
    own = {index.name for index in head.indices if isinstance(index, Index)}
    own |= {name for part in head.parameters for name in free_indices(part)}
    undefined = any(isinstance(name, Call) for name in known.unknowns(body))
    return free_indices(body) <= own and not undefined


def define(head: Head, body: Expr, line: int, known: Knowledge) -> bool:
    """From here on `head` stands for `body`. Says whether that could be done."""
    if head.shown + "[]" * bool(head.indices) in known.names.context.reach(body):
        if not symbol_of(head, known.names):
            return False  # an equation for the name, such as a = 2a − 1
    with suppress(WorkingsError):
        known.names = known.names.define(head, body)
        for name in (symbol_of(head, known.names), head.root and symbol_of(head.root, known.names)):
            known.defined[name or ""] = Place(line, known.section.headings)
        if isinstance(Sym(symbol_of(head, known.names)), Sym) and head.parameters:
            known.variables |= {each.name for each in head.variables} - STANDARD.own.keys()
        return True
    return False


def forget(head: Head, known: Knowledge) -> None:
    """The name has a new meaning that could not be taken in, so the old one must not be used."""
    if symbol_of(head, known.names) and not is_standard(head, known):
        lexicon = known.names.lexicon
        for spelling in (spelling_of(head), head.spelling, head.spelling + "()"):
            lexicon = lexicon.add(spelling, f"{head.shown}#?")
        known.names = replace(known.names, lexicon=lexicon)


def logarithm_of(tree: Expr, known: Knowledge) -> bool:
    """Whether it is log L for an L that has no definition, so that the step defines L."""
    is_log = isinstance(tree, Func) and tree.name == "log"
    return is_log and tree.arg in known.unknowns(tree)  # type: ignore[attr-defined]
