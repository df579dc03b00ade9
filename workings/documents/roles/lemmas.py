"""Rules of probability, which are stated in whatever letters come to hand."""

from __future__ import annotations

from derivations import model
from derivations.latex.lexicon import printed_spelling
from derivations.tree import Expr, Moment, Sym, walk
from workings.documents.judging.claims import Claim
from workings.documents.judging.moments import moments_in
from workings.documents.judging.outcomes import Outcome, noted
from workings.documents.knowledge.names import BARE_X, PARAMETERS, has


def has_other_variables(claim: Claim) -> bool:
    """Whether it takes moments of variables that the model does not describe, as in Var(aX + b)."""
    moments = moments_in(claim.relation.difference)
    return any(_is_other_variable(arg, claim) for moment in moments for arg in moment.args)


def _is_other_variable(arg: Expr, claim: Claim) -> bool:
    context, nodes = claim.context, set(walk(arg))
    if BARE_X in nodes and model.x not in nodes and nodes.isdisjoint(map(Sym, PARAMETERS)):
        if not context.reach(arg) & {*model.ESTIMATORS, r"\hat{y}"}:
            return True
    unknown = (name for name in claim.known.unknowns(arg) if isinstance(name, Sym))
    return not context.is_random(arg) and any(name.name[0].isupper() for name in unknown)


def about_constants(claim: Claim) -> Outcome | None:
    """E(a) = a is true of a constant a, even in a document whose intercept is called a."""
    notation = claim.known.names.notation
    constants: dict[Expr, Expr] = {
        Sym(key): Sym(f"{key}#constant")
        for key in model.ESTIMATORS
        if len(printed_spelling(notation, key)) == 1
    }
    if constants and has(claim.relation.difference, Moment) and claim.link.is_alone:
        if any(form.substituted(constants).holds() for form in claim.forms(claim.open[0])):
            return noted(claim.link, "lemma", "it holds if its letters stand for constants")
    return None
