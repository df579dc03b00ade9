"""Work from both sides of a claim towards the middle.

From each side the search first follows the order of the rules to its end. Then it tries routes
that depart from that order, the fewest departures first, and keeps the shortest that it finds.
Effort is counted in lines tried, so the result is the same on every machine.
"""

from __future__ import annotations

import heapq
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from derivations.blackboard import Blackboard, StepError
from derivations.explaining.algebra import size
from derivations.explaining.rewriting import Move, Offers
from derivations.reasons import Reason
from derivations.scope import Scope
from derivations.tree import Expr, walk

LONGEST_LINE = 150  # symbols
MOST_LINES = 30
MOST_REASONS = 3  # on one line
SYMBOL_COST = 0.02  # beside 1 for a line


@dataclass(frozen=True, eq=False)
class Line:
    """An expression, and the way to it from one side of the claim."""

    tree: Expr
    side: int
    before: Line | None = None
    reasons: tuple[Reason, ...] = ()
    cost: float = 0
    surcharge: float = 0  # the part of the cost that is for using a last resort here

    @property
    def route(self) -> list[Line]:
        """The lines from the side itself to this one."""
        return [*self.before.route, self] if self.before else [self]

    def after(self, move: Move, surcharge: float) -> Line:
        """The next line. Substitutions that do not depend on each other share one."""
        reasons: tuple[Reason, ...] = (move.reason,)
        before = self
        shared = tuple(dict.fromkeys((*self.reasons, move.reason)))
        if self.before and len(shared) <= MOST_REASONS and move.sites <= {*walk(self.before.tree)}:
            if len(shared) == 1 or all(map(is_substitution, shared)):
                before, reasons, surcharge = self.before, shared, surcharge + self.surcharge
        cost = before.cost + 0.7 + 0.3 * len(reasons) + SYMBOL_COST * size(move.result)
        return Line(move.result, self.side, before, reasons, cost + surcharge, surcharge)


Plan = Callable[[Blackboard], object]  # writes a route on a board


def holds(plan: Plan, scope: Scope) -> bool:
    """Rehearse a plan, since a line on the real board cannot be rubbed out."""
    try:
        plan(Blackboard("", scope))
    except StepError:
        return False
    return True


def is_substitution(reason: Reason) -> bool:
    """Whether the reason is a definition or a formula, which reads as well in either direction."""
    return bool(reason.definitions) or not (isinstance(reason.words, str) or reason.means.unfold)


class Search:
    """Iterating gives every line reached. Lower `limit` to leave out dearer routes."""

    def __init__(self, sides: Sequence[Expr], offers: Callable[[Expr], Offers]) -> None:
        self.limit = 2.0 * MOST_LINES
        self._offers = offers
        self._starts = [Line(tree, side) for side, tree in enumerate(sides)]

    def __iter__(self) -> Iterator[Line]:
        order = count()
        cheapest = {(line.side, line.tree): 0.0 for line in self._starts}
        queue = [(0.0, next(order), 0.0, line, self._moves(line)) for line in self._starts]
        yield from self._starts
        while queue:
            _, _, departures, line, offers = heapq.heappop(queue)
            if line.cost + 0.3 >= self.limit or not (offer := next(offers, None)):
                continue
            move, last_resort = offer
            new = line.after(move, surcharge=last_resort / 2)
            waiting = [(departures + 1, line, offers)]
            if new.cost < min(self.limit, cheapest.get((new.side, new.tree), self.limit)):
                cheapest[new.side, new.tree] = new.cost
                waiting.append((departures + last_resort, new, self._moves(new)))
                yield new
            for total, each, rest in waiting:
                priority = total * (1 + 0.15 * each.cost)  # early choices matter the most
                heapq.heappush(queue, (priority, next(order), total, each, rest))

    def _moves(self, line: Line) -> Offers:
        passed = {each.tree for each in line.route}
        for move, last_resort in self._offers(line.tree):
            if move.result not in passed and size(move.result) <= LONGEST_LINE:
                yield move, last_resort
