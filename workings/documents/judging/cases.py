"""One way to take a step: a relation, and the scope in which to judge it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial, reduce
from typing import Any

from derivations.context import Definition
from derivations.prover import prove
from derivations.scope import Scope
from derivations.tree import Expr, Mean, Moment, Point, Relation, Sum, Sym, substitute, walk
from workings.checking.judge import Judgement, judge
from workings.documents.knowledge.names import BARE_X, bare_names, has, indexed, own_index

Rewrite = Callable[[Expr], Expr]
NEW_POINT = Point("*")
_BARE_DATA = frozenset({"x", "y", r"\hat{y}"})


@dataclass(frozen=True)
class Case:
    relation: Relation
    scope: Scope
    note: str = ""
    role: str = "claim"
    choices: dict[str, str] = field(default_factory=dict)  # see Reading.open
    rewrites: tuple[Rewrite, ...] = ()  # that made `relation` of what was written

    def but(self, note: str, **changes: Any) -> Case:
        return replace(self, note="; ".join(filter(None, (self.note, note))), **changes)

    def rewritten(self, rewrite: Rewrite, note: str = "") -> Case:
        relation, rewrites = self.relation.map(rewrite), (*self.rewrites, rewrite)
        return self.but(note, relation=relation, rewrites=rewrites)

    def substituted(self, values: Mapping[Expr, Expr], note: str = "") -> Case:
        return self.rewritten(partial(substitute, values=values), note)

    def reread(self, side: Expr) -> Expr:
        """Another side, such as a repaired one, taken as this case takes its own."""
        return reduce(lambda tree, rewrite: rewrite(tree), self.rewrites, side)

    def assuming(self, *hypotheses: Relation, note: str = "") -> Case:
        return self.but(note, scope=self.scope.assume(*hypotheses))

    def defining(self, *definitions: Definition, note: str = "") -> Case:
        context = self.scope.context.define(*definitions)
        return self.but(note, scope=replace(self.scope, context=context))

    def holds(self) -> bool:
        return bool(prove(self.relation, self.scope.context))

    def judge(self, shrink: bool = False) -> Judgement:
        return judge(self.relation, self.scope.context, self.scope.notation, shrink)


def with_indices(case: Case) -> Iterator[Case]:
    """A bare x or ŷ may be any observation's, a new point's, or just a number."""
    scope, difference = case.scope, case.relation.difference
    if scope.context.reach(difference) & _BARE_DATA and has(difference, Sum | Mean):
        # A name that is defined by them, as in z = (x − x̄)/s, takes the index too.
        exposed = case.rewritten(partial(scope.context.exposing, _BARE_DATA))
        if exposed.relation != case.relation:
            yield from _with_indices(exposed)
    yield from _with_indices(case)


def _with_indices(case: Case) -> Iterator[Case]:
    scope, difference = case.scope, case.relation.difference
    bare = bare_names(difference, scope)
    context = scope.context
    bodies = filter(None, map(context.unfold, context.nodes(difference)))
    # Where a definition has used it as a number, as d = u − x̄ does, it is one here too.
    numbers = {name for body in bodies for name in bare_names(body, scope)} if bare else set()
    if bare <= {BARE_X, *numbers}:
        yield case
    if not bare:
        return
    at_each = partial(indexed, scope=scope, index=own_index(difference))
    if bare == {BARE_X, Sym("y")} and not has(difference, Moment):  # the fitted line's equation
        yield case.substituted({Sym("y"): Sym(r"\hat{y}")}).rewritten(at_each)
    yield case.rewritten(at_each)
    point = next((node for node in walk(difference) if isinstance(node, Point)), NEW_POINT)
    yield case.rewritten(partial(indexed, scope=scope, index=point))
    if BARE_X in bare and len(bare) > 1:
        yield case
