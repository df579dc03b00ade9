"""Turn a rule, which rewrites one node, into the next lines that it offers."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from derivations.context import Context
from derivations.explaining.editing import grafted, parts
from derivations.explaining.terms import TooLong
from derivations.reasons import Reason
from derivations.scope import Scope
from derivations.tree import Expr, Moment, Relation

if TYPE_CHECKING:
    from derivations.explaining.known import Known

FEW_PLACES = 3  # a rule that fits in no more is also tried in each place alone


@dataclass(frozen=True)
class Setting:
    """What the rules may consult."""

    claim: Relation
    scope: Scope
    known: Known

    @property
    def context(self) -> Context:
        return self.scope.context

    def mentions(self, *names: str) -> bool:
        """Whether the claim speaks of any of these, directly or through a definition."""
        return not self.context.reach(self.claim.difference).isdisjoint(names)


@dataclass(frozen=True)
class Rewrite:
    """What one node becomes, and why."""

    result: Expr
    reason: Reason
    rank: int = 0  # among one rule's rewrites, the lowest is tried first


@dataclass(frozen=True, eq=False)
class Rule:
    """Called on any node, it gives the rewrites that it offers there."""

    kinds: tuple[type[Expr], ...]
    rewrites: Callable[[Any, Setting], Iterable[Rewrite]]

    def __call__(self, node: Expr, setting: Setting) -> list[Rewrite]:
        found: list[Rewrite] = []
        if isinstance(node, self.kinds):
            with suppress(TooLong):
                found.extend(each for each in self.rewrites(node, setting) if each.result != node)
        return found


def rule(*kinds: type[Expr]) -> Callable[[Callable[[Any, Setting], Iterable[Rewrite]]], Rule]:
    """Make a function a rule for nodes of these kinds."""
    return partial(Rule, kinds)


@dataclass(frozen=True)
class Move:
    """What a whole line becomes when the nodes in `sites` are rewritten."""

    result: Expr
    reason: Reason
    sites: frozenset[Expr]
    last_resort: bool = False


Offers = Callable[[Expr], Iterator[Move]]  # the next lines, the likeliest first


def by_reason(
    offered: Mapping[Expr, list[Rewrite]],
) -> list[tuple[int, Reason, dict[Expr, Expr]]]:
    """The rewrites that share a rank and a reason, and so can share a line."""
    groups: dict[tuple[int, Reason], dict[Expr, Expr]] = {}
    for node, rewrites in offered.items():
        for each in rewrites:
            groups.setdefault((each.rank, each.reason), {}).setdefault(node, each.result)
    ordered = sorted(groups, key=lambda key: key[0])
    return [(rank, reason, groups[rank, reason]) for rank, reason in ordered]


def moves(line: Expr, offered: Mapping[Expr, list[Rewrite]], last_resort: bool) -> Iterator[Move]:
    """Each reason of one rule, used wherever it fits and then in one place alone."""
    for _, reason, changes in by_reason(offered):
        yield Move(grafted(line, changes), reason, frozenset(changes), last_resort)
        if 1 < len(changes) <= FEW_PLACES:
            for node, new in changes.items():
                yield Move(grafted(line, {node: new}), reason, frozenset({node}), last_resort)


def inside_moments(inner: Rule) -> Rule:
    """The same rule, for use only between the brackets of E, Var and Cov."""

    @rule(Moment)
    def inside(node: Moment, setting: Setting) -> Iterator[Rewrite]:
        offered = {part: inner(part, setting) for part in parts(node)}
        for rank, reason, changes in by_reason(offered):
            yield Rewrite(grafted(node, changes), reason, rank)

    return inside
