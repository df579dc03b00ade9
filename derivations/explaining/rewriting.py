"""Turn a rule, which rewrites one node, into the next lines that it offers."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from derivations.context import Context
from derivations.explaining.terms import TooLong, is_deviation, term_of
from derivations.reasons import Reason
from derivations.scope import Scope
from derivations.tree import (
    ONE,
    ZERO,
    Add,
    Div,
    Expr,
    Index,
    Moment,
    Mul,
    Neg,
    Num,
    Pow,
    Relation,
    Sum,
    Sym,
    children,
    map_children,
    plus,
    times,
    walk,
)

if TYPE_CHECKING:
    from derivations.explaining.known import Known


@dataclass(frozen=True)
class Setting:
    """What the rules may consult."""

    claim: Relation
    scope: Scope
    known: Known

    @property
    def context(self) -> Context:
        return self.scope.context


@dataclass(frozen=True)
class Rewrite:
    result: Expr
    reason: Reason
    rank: int = 0  # among one rule's rewrites, the lowest is tried first


Rule = Callable[[Expr, Setting], Iterator[Rewrite]]


@dataclass(frozen=True)
class Move:
    result: Expr
    reason: Reason
    sites: frozenset[Expr]


Offers = Iterator[tuple[Move, bool]]  # the next lines in order, and whether each is a last resort


class Site:
    """A node, and what each rule offers there. Most nodes stand in many lines."""

    def __init__(self, node: Expr, setting: Setting) -> None:
        self.node, self._setting = node, setting
        self._offers: dict[Rule, list[Rewrite]] = {}

    def offers(self, rule: Rule) -> list[Rewrite]:
        if rule not in self._offers:
            self._offers[rule] = []
            with suppress(TooLong):
                found = rule(self.node, self._setting)
                self._offers[rule].extend(each for each in found if each.result != self.node)
        return self._offers[rule]


def moves(rule: Rule, line: Expr, sites: list[Site]) -> Iterator[Move]:
    """Each reason of the rule, used wherever it fits and then at one place alone."""
    groups: dict[tuple[int, Reason], dict[Expr, Expr]] = {}
    for site in sites:
        for rewrite in site.offers(rule):
            group = groups.setdefault((rewrite.rank, rewrite.reason), {})
            group.setdefault(site.node, rewrite.result)
    for (_, reason), changes in sorted(groups.items(), key=lambda group: group[0][0]):
        yield Move(grafted(line, changes), reason, frozenset(changes))
        for node in changes if 1 < len(changes) < 4 else ():
            yield Move(grafted(line, {node: changes[node]}), reason, frozenset((node,)))


def inside_moment(rule: Rule, node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """What a rule offers for the parts of a moment."""
    changes: dict[tuple[int, Reason], dict[Expr, Expr]] = {}
    for part in walk(node) if isinstance(node, Moment) else ():
        for each in rule(part, setting):
            changes.setdefault((each.rank, each.reason), {})[part] = each.result
    for (rank, reason), change in changes.items():
        yield Rewrite(grafted(node, change), reason, rank)


def grafted(node: Expr, changes: Mapping[Expr, Expr]) -> Expr:
    """`node` with some parts replaced, less the zeros, ones and brackets that this leaves."""
    if node in changes:
        return changes[node]
    new = map_children(node, lambda child: grafted(child, changes))
    if new == node:
        return node
    match new:
        case Add(terms):
            pairs = zip(children(node), terms, strict=True)
            return plus([each for old, term in pairs for each in _spliced(old, term)])
        case Neg(arg):
            return negated(arg)
        case Mul(factors):
            whole = product(*factors)
            return term_of(whole).tree() if all(map(_is_plain, factors)) else whole
        case Div(top, bottom) if top == ZERO or bottom == ONE:
            return top
        case Div(Neg(top), bottom):
            return Neg(Div(top, bottom))
        case Div(Div(top, first), second) if children(node)[0] != Div(top, first):
            return Div(top, product(first, second))
        case Pow(base, Num(power)) if base in (ZERO, ONE) and power:
            return base
        case Sum(body, product=False) if body == ZERO:
            return ZERO
    return new


def _is_plain(node: Expr) -> bool:
    """Whether `node` is a product of letters and numbers, which is best put in the usual order."""
    return all(isinstance(part, Sym | Num | Mul | Pow | Index) for part in walk(node))


def _spliced(old: Expr, new: Expr) -> tuple[Expr, ...]:
    if isinstance(new, Add) and new != old and not is_deviation(new):
        return new.terms
    return () if new == ZERO else (new,)


def negated(node: Expr) -> Expr:
    return node.arg if isinstance(node, Neg) else node if node == ZERO else Neg(node)


def product(*factors: Expr) -> Expr:
    """The factors in the order given, with their signs in front."""
    kept: list[Expr] = []
    negative = False
    for factor in factors:
        if isinstance(factor, Neg):
            factor, negative = factor.arg, not negative
        kept += factor.factors if isinstance(factor, Mul) else [factor] * (factor != ONE)
    result = ZERO if ZERO in kept else times(kept)
    return negated(result) if negative else result
