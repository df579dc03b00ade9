"""Work from the sides of a claim, line by line.

From each side the search first follows the order of the rules to its end. Then it tries routes
that depart from that order, the fewest departures first, and keeps the shortest that it finds.
Effort is counted in the lines tried and their symbols, so the result is the same on every machine.
"""

from __future__ import annotations

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from derivations.explaining.algebra import size
from derivations.explaining.editing import parts
from derivations.explaining.rewriting import Move, Offers
from derivations.reasons import Reason
from derivations.tree import Expr

LONGEST_LINE = 150  # symbols, unless the claim is itself that long
USUAL_LINE = 30  # symbols; a longer line counts as more than one try
MOST_REASONS = 3  # on one line

# What a route costs its reader. A line with one reason costs 1, and a little for each symbol.
LINE_COST, REASON_COST, SYMBOL_COST = 0.7, 0.3, 0.02
LAST_RESORT_COST = 0.5
DEAREST_ROUTE = 60.0
LATENESS = 0.15  # early choices matter the most, so a late departure waits longer for its turn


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

    def after(self, move: Move) -> Line:
        """The next line. Substitutions that do not depend on each other share one."""
        before, surcharge = self, LAST_RESORT_COST * move.last_resort
        reasons: tuple[Reason, ...] = (move.reason,)
        together = tuple(dict.fromkeys((*self.reasons, move.reason)))
        if self.before and move.sites <= parts(self.before.tree) and _fit_one_line(together):
            before, reasons, surcharge = self.before, together, surcharge + self.surcharge
        own = LINE_COST + REASON_COST * len(reasons) + SYMBOL_COST * size(move.result)
        return Line(
            move.result, self.side, before, reasons, before.cost + own + surcharge, surcharge
        )


def _fit_one_line(reasons: Sequence[Reason]) -> bool:
    return len(reasons) == 1 or (
        len(reasons) <= MOST_REASONS and all(map(is_substitution, reasons))
    )


def is_substitution(reason: Reason) -> bool:
    """Whether the reason is a definition or a formula, which reads as well in either direction."""
    if reason.means.unfold:  # a result that is put into a definition does two things at once
        return False
    return bool(reason.definitions or reason.entry) or not isinstance(reason.words, str)


@dataclass(frozen=True)
class _Branch:
    """A line that was reached, with the moves from it that are still to try."""

    line: Line
    book: Offers
    moves: Iterator[Move]


class Search:
    """Iterating gives every line reached. Lower `limit` to leave out dearer routes.

    Each of the `books` is a way of ordering the rules, and a route keeps to one of them.
    """

    def __init__(self, sides: Sequence[Expr], books: Sequence[Offers]) -> None:
        self.limit = DEAREST_ROUTE
        self.tries = 0.0
        self._longest = max(LONGEST_LINE, 3 * max(map(size, sides)))
        self._books = books
        self._starts = [Line(tree, side) for side, tree in enumerate(sides)]
        self._cheapest: dict[tuple[int, Offers, Expr], float] = {}
        self._queue: list[tuple[float, int, int, _Branch]] = []
        self._arrivals = count()

    def __iter__(self) -> Iterator[Line]:
        for line in self._starts:
            for book in self._books:
                self._branch_out(line, book, departures=0)
            yield line
        while self._queue:
            _, _, departures, branch = heapq.heappop(self._queue)
            if branch.line.cost + REASON_COST >= self.limit:
                continue
            if move := next(branch.moves, None):
                self._wait(branch, departures + 1)
                line = branch.line.after(move)
                known = self._cheapest.get((line.side, branch.book, line.tree), self.limit)
                if line.cost < min(known, self.limit):
                    self._branch_out(line, branch.book, departures + move.last_resort)
                    self.tries += max(1, size(line.tree) / USUAL_LINE)
                    yield line

    def _branch_out(self, line: Line, book: Offers, departures: int) -> None:
        self._cheapest[line.side, book, line.tree] = line.cost
        self._wait(_Branch(line, book, self._onward(line, book)), departures)

    def _wait(self, branch: _Branch, departures: int) -> None:
        priority = departures * (1 + LATENESS * branch.line.cost)
        heapq.heappush(self._queue, (priority, next(self._arrivals), departures, branch))

    def _onward(self, line: Line, book: Offers) -> Iterator[Move]:
        passed = {each.tree for each in line.route}
        for move in book(line.tree):
            if move.result not in passed and size(move.result) <= self._longest:
                yield move
