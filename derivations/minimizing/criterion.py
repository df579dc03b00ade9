"""Check a criterion, and rewrite it until no name or moment hides an unknown."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from derivations import model
from derivations.blackboard import Blackboard
from derivations.context import Context
from derivations.errors import WorkingsError
from derivations.explaining import plan_for
from derivations.explaining.algebra import factored
from derivations.explaining.editing import parts
from derivations.explaining.terms import TooLong, expanded, grouped, term_of, total
from derivations.notations import Notation
from derivations.printing import to_latex, to_text
from derivations.prover import in_sums
from derivations.tree import (
    Expr,
    Func,
    Moment,
    Pow,
    Relation,
    Sym,
    free_indices,
    map_children,
    substitute,
)

MOST_UNKNOWNS = 4


def prepared(criterion: Expr, unknowns: Sequence[Sym], board: Blackboard) -> tuple[Expr, list[Sym]]:
    """The criterion and its unknowns, which are plain letters from here on."""
    names = {unknown.name for unknown in unknowns if not unknown.indices}
    if names & model.ESTIMATORS:  # in ŷᵢ, b₀ is not a formula in b₁ while either is being chosen
        names |= model.ESTIMATORS
    context = board.scope.context.without(names)
    board.scope = replace(board.scope, context=context)
    criterion = _exposed(criterion, unknowns, context)
    _check(criterion, unknowns, context, board.scope.notation)
    moments = (part for part in parts(criterion) if isinstance(part, Moment))
    if any(involves(moment, unknowns) for moment in moments):
        criterion = _worked_out(criterion, unknowns, board)
    # x₀ is read as one term of a sequence, and no derivative can be taken by that.
    letters = [Sym(to_latex(u, board.scope.notation)) if u.indices else u for u in unknowns]
    return substitute(criterion, dict(zip(unknowns, letters, strict=True))), letters


def involves(node: Expr, unknowns: Sequence[Expr]) -> bool:
    return not parts(node).isdisjoint(unknowns)


def listed(names: Sequence[Expr], notation: Notation) -> str:
    return " and ".join(to_text(name, notation) for name in names)


def _reaches(node: Expr, unknowns: Sequence[Sym], context: Context) -> bool:
    return any(part in unknowns for part in context.nodes(node))


def _exposed(node: Expr, unknowns: Sequence[Sym], context: Context) -> Expr:
    """Unfold the names that hide an unknown, as eᵢ hides b₀, and write |u|² as u²."""
    if not _reaches(node, unknowns, context):
        return node
    if (body := context.unfold(node)) is not None:
        return _exposed(body, unknowns, context)
    node = map_children(node, lambda child: _exposed(child, unknowns, context))
    if isinstance(node, Pow) and any(isinstance(base, Func) for base in term_of(node.base).bases):
        return term_of(node).tree()
    return node


def _check(criterion: Expr, unknowns: Sequence[Sym], context: Context, notation: Notation) -> None:
    if not 0 < len(unknowns) <= MOST_UNKNOWNS:
        raise WorkingsError(f"Give from 1 to {MOST_UNKNOWNS} unknowns to minimize over.")
    if absent := [name for name in unknowns if name not in parts(criterion)]:
        raise WorkingsError(f"The criterion does not depend on {listed(absent, notation)}.")
    if indices := free_indices(criterion):
        raise WorkingsError(
            f"The index {min(indices)} stands outside any sum. Put brackets round the summand."
        )
    for given in context.hypotheses:
        if _reaches(given.difference, unknowns, context):
            raise WorkingsError(
                f"{to_text(given, notation)} constrains an unknown. Put it into the criterion."
            )


def _worked_out(criterion: Expr, unknowns: Sequence[Sym], board: Blackboard) -> Expr:
    """A criterion such as E[(cȳ − μ)²] as a polynomial in the unknowns, with the proof."""

    def varies(node: Expr) -> bool:
        return involves(node, unknowns)

    advice = WorkingsError("An unknown stands inside E, Var or Cov. Work that out first.")
    try:
        terms = expanded(in_sums(criterion, board.scope.context), varies)
    except (WorkingsError, TooLong):
        raise advice from None
    polynomial = total(term_of(factored(c.tree())) * power for c, power in grouped(terms, varies))
    if not (write := plan_for(Relation(criterion, "=", polynomial), board.scope)):
        raise advice
    board.say("First work out the moments.")
    write(board)
    return polynomial
