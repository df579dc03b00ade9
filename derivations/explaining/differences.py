"""Explain an inequality: work on the difference of its sides until the sign is plain to see.

The same goes for an equation whose difference the hypotheses make zero.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from derivations.blackboard import Blackboard
from derivations.context import Context
from derivations.explaining.algebra import alike, factored, shortest, size, tidied
from derivations.explaining.chains import Plan, holds, leading_to, write_chain
from derivations.explaining.editing import names_in, negated
from derivations.explaining.results import Use
from derivations.explaining.rewriting import Setting
from derivations.explaining.rules import rulebooks
from derivations.explaining.search import Line, Search
from derivations.explaining.terms import term_of, terms_of, total
from derivations.prover import Means, Proof, prove
from derivations.reasons import HYPOTHESIS, REARRANGE, SIGNS, Reason
from derivations.tree import ZERO, Add, Expr, Func, Moment, N, Relation, Sum, walk

MOST_TRIES = 120.0  # each one asks the prover; the hardest claim so far took 39
POLISH = 60  # further lines to try for a shorter route
ALGEBRA_COST, SYMBOL_COST = 0.5, 0.05  # of the step from a line to the form that shows its sign
ASSUMED = Means(hypotheses=True)


@dataclass(frozen=True)
class Ending:
    """A line, and why it has the sign that the claim needs."""

    line: Line
    form: Expr  # equal to the line by algebra
    reason: Reason  # for the sign of that form

    @property
    def cost(self) -> float:
        if alike(self.form, self.line.tree):
            return self.line.cost
        return self.line.cost + ALGEBRA_COST + SYMBOL_COST * size(self.line.tree)


def against_zero(claim: Relation) -> tuple[Expr, str]:
    """The larger side less the smaller, and how it compares with 0."""
    larger, smaller = (claim.right, claim.left) if "<" in claim.sign else (claim.left, claim.right)
    sign = claim.sign.replace("<", ">")
    if ZERO in (larger, smaller):
        return (larger if smaller == ZERO else negated(smaller)), sign
    return Add((larger, negated(smaller))), sign


def shortest_plan(setting: Setting) -> Plan | None:
    """The shortest route found to a line whose sign is plain."""
    difference, sign = against_zero(setting.claim)
    search, found, stop = Search([difference], rulebooks(setting)), None, MOST_TRIES
    for line in search:
        for ending in _endings(line, sign, setting):
            plan = partial(write, claim=setting.claim, ending=ending)
            if ending.cost < search.limit and holds(plan, setting.scope):
                found = plan
                search.limit, stop = ending.cost, min(stop, search.tries + POLISH)
        if search.tries >= stop:
            break
    return found


def _endings(line: Line, sign: str, setting: Setting) -> Iterator[Ending]:
    context, tree = setting.context, line.tree
    goal = Relation(tree, sign, ZERO)
    if not prove(goal, context, ASSUMED):
        if sign != "=":
            yield from _by_known_bounds(line, goal, setting)
    elif sign == "=":
        yield Ending(line, shortest(tree), HYPOTHESIS)
    elif line.before or not context.definition(tree):  # SSE ≥ 0 is not its own reason
        for form in _forms(tree):
            either = (form, negated(form)) if sign == "!=" else (form,)
            if any(is_plainly_positive(each, context) for each in either):
                yield Ending(line, form, why_positive(Relation(form, sign, ZERO), context))


def _by_known_bounds(line: Line, goal: Relation, setting: Setting) -> Iterator[Ending]:
    for fact in setting.known.facts[Use.BOUND]:
        if names_in(fact.relation.left) <= names_in(line.tree):
            cited = setting.known.citation(fact)
            if cited and prove(goal, setting.context, Means(lemmas=(cited.proof,))):
                yield Ending(line, min(_forms(line.tree), key=size), cited.reason)


def _forms(tree: Expr) -> Iterator[Expr]:
    """The ways of writing `tree` in which its sign might show."""
    yield from (tree, shortest(tree), factored(tree))
    # Complete the square, and leave alone the brackets that are squared already.
    terms = terms_of(tidied(tree))
    squares = [t for t in terms if any(isinstance(b, Add) and k == 2 for b, k in t.powers)]
    if squares:
        yield total([term_of(factored(total(t for t in terms if t not in squares))), *squares])


def is_plainly_positive(node: Expr, context: Context) -> bool:
    """Whether `node` is built of squares, and of names that are known not to be negative."""

    def plain(base: Expr) -> bool:
        if isinstance(base, Sum):
            return is_plainly_positive(base.body, context)
        if isinstance(base, Add) and names_in(base) != {N.name}:
            given = (each.difference for each in context.hypotheses)
            assumed = any(alike(base, each) or alike(base, negated(each)) for each in given)
            return assumed or is_plainly_positive(base, context)
        return bool(prove(Relation(base, ">=", ZERO), context, ASSUMED)) or isinstance(base, Func)

    return all(
        term.coefficient >= 0 and all(k % 2 == 0 or plain(base) for base, k in term.powers)
        for term in terms_of(node)
    )


def why_positive(goal: Relation, context: Context) -> Reason:
    """The words for a sign that is plain to see."""
    if not prove(goal, context, Means()):
        return HYPOTHESIS.worded("by the signs that are assumed")
    if goal.sign == "!=":
        return SIGNS.worded("no factor is zero")
    if goal.sign == ">":
        return SIGNS.worded("it has a positive part and no negative one")
    if any(isinstance(part, Moment) for part in walk(goal.left)):
        return SIGNS.worded("a variance or a square is not negative")
    return SIGNS.worded("squares and their sums are not negative")


def write(board: Blackboard, claim: Relation, ending: Ending) -> Proof:
    difference, sign = against_zero(claim)
    write_chain(board, difference, leading_to(ending.line, ending.form))
    board.step((sign, ZERO), ending.reason)
    if Relation(difference, sign, ZERO) != claim:
        board.then(claim, REARRANGE)
    return board.conclude()
