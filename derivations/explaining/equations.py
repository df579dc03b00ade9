"""Explain an equation: find where its two sides meet, and write the way there."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from derivations.blackboard import Blackboard
from derivations.explaining.algebra import UNDIRECTED, alike, bridge, common_form, name_of, size
from derivations.explaining.fingerprints import agree
from derivations.explaining.rewriting import Offers, Setting
from derivations.explaining.search import SYMBOL_COST, Line, Plan, Search, holds, is_substitution
from derivations.explaining.sums import MULTIPLY_OUT
from derivations.prover import Means, Proof, prove
from derivations.reasons import REARRANGE, SPLIT_SUM, TAKE_OUT, Reason, above, definition
from derivations.tree import ZERO, Expr, Relation, Sum, walk

Steps = list[tuple[Expr, Sequence[Reason]]]
MOST_TRIES = 1500
POLISH = 35  # further lines to try for a shorter route, for each line of the first one found
BACKWARDS = {
    SPLIT_SUM.words: "join the sums",
    TAKE_OUT.words: "take the constants inside",
    MULTIPLY_OUT.words: "join the sums and factor",
}


@dataclass(frozen=True)
class Meeting:
    left: Line
    right: Line

    @property
    def cost(self) -> float:
        ends = self.left.tree, self.right.tree
        gap = 0 if alike(*ends) else 0.8 + 2 * SYMBOL_COST * sum(map(size, ends))
        return self.left.cost + 1.05 * self.right.cost + gap  # a reader likes to start on the left


def shortest_plan(
    setting: Setting, offers: Callable[[Expr], Offers], mark_of: Callable[[Expr], Hashable]
) -> Plan | None:
    """The shortest route found. Lines with the same mark may be equal by algebra."""
    claim, found, stop = setting.claim, None, MOST_TRIES
    reached: dict[tuple[int, Hashable], list[Line]] = defaultdict(list)
    search = Search((claim.left, claim.right), offers)
    for tried, line in enumerate(search):
        mark = mark_of(line.tree)
        reached[line.side, mark].append(line)
        pairs = [
            Meeting(other, line) if line.side else Meeting(line, other)
            for other in reached[1 - line.side, mark]
        ]
        best = min(pairs, key=lambda pair: pair.cost, default=None)
        if best and best.cost < search.limit:
            plan = partial(write, claim=claim, meeting=best)
            middle = Relation(best.left.tree, "=", best.right.tree)
            if prove(middle, setting.context, Means()) and holds(plan, setting.scope):
                found = plan
                search.limit = best.cost
                stop = min(stop, tried + round(POLISH * best.cost))
        if tried >= stop:
            break
    return found


def forwards(line: Line) -> Steps:
    return [(each.tree, each.reasons) for each in line.route[1:]]


def write_chain(board: Blackboard, start: Expr, steps: Steps) -> None:
    board.start(start)
    for before, (tree, reasons) in zip((start, *(t for t, _ in steps)), steps, strict=False):
        first, *rest = _joined(reasons)
        if _empty_sums(before) != _empty_sums(tree):  # algebra alone does not know that Σ0 = 0
            first = replace(first, means=first.means | Means(sums=True))
        board.step(("=", tree), first, *rest)


def _empty_sums(node: Expr) -> int:
    return sum(isinstance(part, Sum) and agree(part.body, ZERO) for part in walk(node))


def _joined(reasons: Sequence[Reason]) -> list[Reason]:
    """Several definitions as one reason."""
    plain = [reason for reason in reasons if reason.definitions and not reason.words]
    names = dict.fromkeys(name for reason in plain for name in reason.definitions)
    return [definition(*names)] * bool(names) + [each for each in reasons if each not in plain]


def leading_to(line: Line, end: Expr) -> Steps:
    """The steps to a line, and on by algebra to `end`."""
    steps = forwards(line)
    if line.tree == end or (steps and alike(line.tree, end)):
        return [*steps[:-1], (end, line.reasons)] if steps else []
    return [*steps, *((tree, [reason]) for tree, reason in bridge(line.tree, end))]


def _effort_backwards(start: Expr, steps: Steps) -> int:
    """Definitions are easy to follow either way. A longer line pulled from the air is not."""
    effort = 0
    for before, (after, reasons) in zip((start, *(tree for tree, _ in steps)), steps, strict=False):
        if not all(reason.definitions for reason in reasons):
            effort += (not all(map(is_substitution, reasons))) + 2 * (
                size(before) > size(after) + 3
            )
    return effort


def _joined_up(first: Steps, start: Expr, second: Steps) -> Steps:
    """`first`, and then `second` from its end back to its start."""
    back = []
    for before, (after, reasons) in zip((start, *(t for t, _ in second)), second, strict=False):
        back.append((before, [_reversed(reason, after, before) for reason in reasons]))
    return first + back[::-1]


def _reversed(reason: Reason, before: Expr, after: Expr) -> Reason:
    if reason in UNDIRECTED:
        return name_of(before, after)
    return replace(reason, words=BACKWARDS.get(reason.words, reason.words))


def write(board: Blackboard, claim: Relation, meeting: Meeting) -> Proof:
    """One chain if the way back to one side is easy to follow, and otherwise two."""
    ends = meeting.right, meeting.left
    # Of two equally short forms, prefer one that the claim itself has.
    middle = common_form(*(line.tree for line in sorted(ends, key=lambda end: end.cost > 0)))
    right, left = (leading_to(line, middle) for line in ends)
    if _effort_backwards(claim.right, right) <= (1 if left or len(right) < 3 else 0):
        same: Steps = [(claim.right, [REARRANGE])]
        write_chain(board, claim.left, _joined_up(left, claim.right, right) or same)
        return board.conclude()
    if _effort_backwards(claim.left, left) <= 1 and len(left) < 3:
        board.say("Start from the right side.")
        write_chain(board, claim.right, _joined_up(right, claim.left, left))
        board.then(claim, REARRANGE.worded("swap the sides"))
        return board.conclude()
    proofs = []
    for name, start, steps in (("left", claim.left, left), ("right", claim.right, right)):
        board.say(f"Start from the {name} side.")
        write_chain(board, start, steps)
        proofs.append(board.lemma())
    board.state(claim, above(*proofs).worded("the two sides agree"))
    return board.conclude()
