"""Explain an equation: find where its two sides meet, and write the way there."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial

from derivations.blackboard import Blackboard
from derivations.explaining.algebra import alike, size
from derivations.explaining.chains import Link, Plan, backwards, holds, leading_to, write_chain
from derivations.explaining.naming import common_form
from derivations.explaining.rewriting import Offers, Setting
from derivations.explaining.search import SYMBOL_COST, Line, Search, is_substitution
from derivations.prover import Means, Proof, prove
from derivations.reasons import REARRANGE, above
from derivations.tree import Expr, Relation

MOST_TRIES = 500.0  # the hardest of some 500 claims took 145
POLISH = 35  # further lines to try for a shorter route, for each line of the first one found
ALGEBRA_COST = 0.8  # of the step that joins two routes, beside that of its symbols
RIGHT_SIDE_COST = 1.05  # a reader likes to start on the left
TURNING_COST = 1.0
AT_A_GLANCE = 25  # symbols in a line that can be checked against the next without a pencil


@dataclass(frozen=True)
class Meeting:
    """A line from each side of the claim, which algebra alone makes equal."""

    left: Line
    right: Line

    @property
    def cost(self) -> float:
        routes = self.left.cost + RIGHT_SIDE_COST * self.right.cost
        if len(self.right.route) > 3:  # so the proof will not be one chain from the left
            routes += TURNING_COST
        if alike(self.left.tree, self.right.tree):
            return routes
        symbols = size(self.left.tree) + size(self.right.tree)
        return routes + ALGEBRA_COST + 2 * SYMBOL_COST * symbols

    def middle(self) -> Expr:
        """The form in which they meet. A side of the claim itself is taken as it stands."""
        if self.right.before and not self.left.before:
            return common_form(self.left.tree, self.right.tree)
        return common_form(self.right.tree, self.left.tree, tidy=bool(self.right.before))


def shortest_plan(
    setting: Setting, books: Sequence[Offers], mark_of: Callable[[Expr], Hashable]
) -> Plan | None:
    """The shortest route found. Lines with the same mark may be equal by algebra."""
    claim, found, stop = setting.claim, None, MOST_TRIES
    reached: dict[tuple[int, Hashable], list[Line]] = defaultdict(list)
    search = Search((claim.left, claim.right), books)
    for line in search:
        mark = mark_of(line.tree)
        reached[line.side, mark].append(line)
        meetings = [
            Meeting(other, line) if line.side else Meeting(line, other)
            for other in reached[1 - line.side, mark]
        ]
        best = min(meetings, key=lambda meeting: meeting.cost, default=None)
        if best and best.cost < search.limit:
            plan = partial(write, claim=claim, meeting=best)
            gap = Relation(best.left.tree, "=", best.right.tree)
            if prove(gap, setting.context, Means()) and holds(plan, setting.scope):
                found = plan
                search.limit = best.cost
                stop = min(stop, search.tries + POLISH * best.cost)
        if search.tries >= stop:
            break
    return found


def write(board: Blackboard, claim: Relation, meeting: Meeting) -> Proof:
    """One chain if the way back to one side is easy to follow, and otherwise two."""
    middle = meeting.middle()
    left, right = leading_to(meeting.left, middle), leading_to(meeting.right, middle)
    effort_allowed = 1 if left or len(right) < 3 else 0
    if _effort_backwards(right) <= effort_allowed:
        links = left + backwards(right) or [Link(claim.left, claim.right, [REARRANGE])]
        write_chain(board, claim.left, links)
    elif _effort_backwards(left) <= 1 and len(left) < 3:
        board.say("Start from the right side.")
        write_chain(board, claim.right, right + backwards(left))
        board.then(claim, REARRANGE.worded("swap the sides"))
    else:
        proofs = []
        for name, start, links in (("left", claim.left, left), ("right", claim.right, right)):
            board.say(f"Start from the {name} side.")
            write_chain(board, start, links)
            proofs.append(board.lemma())
        board.state(claim, above(*proofs).worded("the two sides agree"))
    return board.conclude()


def _effort_backwards(links: Sequence[Link]) -> int:
    """Definitions are easy to follow either way. A longer line pulled from the air is not."""
    effort = 0
    for link in links:
        if all(reason.definitions for reason in link.reasons):
            continue
        if not all(map(is_substitution, link.reasons)):
            effort += 1 if size(link.before) <= AT_A_GLANCE else 2
        if size(link.before) > size(link.after) + 3:
            effort += 2
    return effort
