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
from derivations.explaining.equations import leading_to, write_chain
from derivations.explaining.known import Use
from derivations.explaining.rewriting import Setting, negated
from derivations.explaining.rules import Rulebook
from derivations.explaining.search import Line, Plan, Search, holds
from derivations.explaining.terms import term_of, terms_of, total
from derivations.prover import Means, Proof, prove
from derivations.reasons import HYPOTHESIS, REARRANGE, SIGNS, Reason
from derivations.tree import ZERO, Add, Expr, Func, Moment, N, Relation, Sum, Sym, walk

MOST_TRIES = 250
POLISH = 60
ASSUMED = Means(hypotheses=True)


@dataclass(frozen=True)
class Ending:
    line: Line
    form: Expr  # equal to the line by algebra
    reason: Reason  # for the sign of that form


def against_zero(claim: Relation) -> tuple[Expr, str]:
    """The larger side less the smaller, and how it compares with 0."""
    larger, smaller = (claim.right, claim.left) if "<" in claim.sign else (claim.left, claim.right)
    sign = claim.sign.replace("<", ">")
    if ZERO in (larger, smaller):
        return (larger if smaller == ZERO else negated(smaller)), sign
    return Add((larger, negated(smaller))), sign


def shortest_plan(setting: Setting) -> Plan | None:
    difference, sign = against_zero(setting.claim)
    search, found, stop = Search([difference], Rulebook(setting)), None, MOST_TRIES
    for tried, line in enumerate(search):
        for form, reason in _signs(line, sign, setting):
            cost = line.cost + (not alike(form, line.tree)) * (0.5 + size(line.tree) / 20)
            plan = partial(write, claim=setting.claim, ending=Ending(line, form, reason))
            if cost < search.limit and holds(plan, setting.scope):
                found = plan
                search.limit, stop = cost, min(stop, tried + POLISH)
        if tried >= stop:
            break
    return found


def _signs(line: Line, sign: str, setting: Setting) -> Iterator[tuple[Expr, Reason]]:
    context, tree = setting.context, line.tree
    goal = Relation(tree, sign, ZERO)
    if prove(goal, context, ASSUMED):
        if sign == "=":
            yield shortest(tree), HYPOTHESIS
        elif line.before or not context.definition(tree):  # SSE ≥ 0 is not its own reason
            for form in _forms(tree):
                either = (form, negated(form)) if sign == "!=" else (form,)
                if any(is_plainly_positive(each, context) for each in either):
                    yield form, why_positive(Relation(form, sign, ZERO), context)
        return
    for fact in setting.known.facts[Use.BOUND] if sign != "=" else ():
        bounded = next(part.name for part in walk(fact.relation.left) if isinstance(part, Sym))
        mentioned = any(isinstance(part, Sym) and part.name == bounded for part in walk(tree))
        if mentioned and (cited := setting.known.citation(fact)):
            if prove(goal, context, Means(lemmas=(cited.proof,))):
                yield min(_forms(tree), key=size), cited.reason


def _forms(tree: Expr) -> Iterator[Expr]:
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
        if isinstance(base, Add) and {part for part in walk(base) if isinstance(part, Sym)} != {N}:
            given = (each.difference for each in context.hypotheses)
            assumed = any(alike(base, each) or alike(base, negated(each)) for each in given)
            return assumed or is_plainly_positive(base, context)
        return bool(prove(Relation(base, ">=", ZERO), context, ASSUMED)) or isinstance(base, Func)

    return all(
        term.coefficient >= 0 and all(k % 2 == 0 or plain(base) for base, k in term.powers)
        for term in terms_of(node)
    )


def why_positive(goal: Relation, context: Context) -> Reason:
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
