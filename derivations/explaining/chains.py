"""Write a route that the search found as a chain on a blackboard."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from derivations.blackboard import Blackboard, StepError
from derivations.explaining.algebra import alike
from derivations.explaining.editing import parts
from derivations.explaining.fingerprints import agree
from derivations.explaining.naming import UNDIRECTED, bridge, name_of
from derivations.explaining.rules.sums import MULTIPLY_OUT
from derivations.explaining.search import Line
from derivations.prover import Means
from derivations.reasons import JOIN_SUMS, SPLIT_SUM, TAKE_OUT, Reason, definition
from derivations.scope import Scope
from derivations.tree import ZERO, Expr, Sum

Plan = Callable[[Blackboard], object]  # writes a whole explanation on a board
BACKWARDS = {
    SPLIT_SUM.words: JOIN_SUMS.words,
    TAKE_OUT.words: "take the constants inside",
    MULTIPLY_OUT.words: "join the sums and factor",
}


@dataclass(frozen=True)
class Link:
    """One equals sign of a chain."""

    before: Expr
    after: Expr
    reasons: Sequence[Reason]

    def reversed(self) -> Link:
        """The same link read from right to left, where expanding is factoring."""
        reasons = [
            name_of(self.after, self.before)
            if reason in UNDIRECTED
            else reason.worded(BACKWARDS.get(reason.words, reason.words))
            for reason in self.reasons
        ]
        return Link(self.after, self.before, reasons)


def holds(plan: Plan, scope: Scope) -> bool:
    """Rehearse a plan, since a line on the real board cannot be rubbed out."""
    try:
        plan(Blackboard("", scope))
    except StepError:
        return False
    return True


def leading_to(line: Line, end: Expr) -> list[Link]:
    """The links from a side of the claim to `line`, and on by algebra to `end`."""
    links = [Link(each.before.tree, each.tree, each.reasons) for each in line.route if each.before]
    if links and alike(line.tree, end):
        return [*links[:-1], replace(links[-1], after=end)]
    if line.tree != end:
        links += (Link(before, after, [why]) for before, after, why in bridge(line.tree, end))
    return links


def backwards(links: Sequence[Link]) -> list[Link]:
    return [link.reversed() for link in reversed(links)]


def write_chain(board: Blackboard, start: Expr, links: Sequence[Link]) -> None:
    board.start(start)
    for link in links:
        first, *rest = _with_definitions_joined(link.reasons)
        if _sums_of_zero(link.before) != _sums_of_zero(link.after):
            first = replace(first, means=first.means | Means(sums=True))  # which knows that Σ0 = 0
        board.step(("=", link.after), first, *rest)


def _sums_of_zero(node: Expr) -> set[Expr]:
    return {part for part in parts(node) if isinstance(part, Sum) and agree(part.body, ZERO)}


def _with_definitions_joined(reasons: Sequence[Reason]) -> Iterator[Reason]:
    """ "definitions of x̄, ȳ" in the place of one reason for each."""
    plain = [reason for reason in reasons if reason.definitions and not reason.words]
    if plain:
        yield definition(*dict.fromkeys(name for reason in plain for name in reason.definitions))
    yield from (reason for reason in reasons if reason not in plain)
