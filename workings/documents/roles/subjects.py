"""A section on another subject still has algebra in it, which needs no model to be checked."""

from __future__ import annotations

from derivations import model
from derivations.tree import Call, Moment, Relation
from workings.documents.judging.claims import Claim
from workings.documents.judging.moments import moments_in
from workings.documents.judging.outcomes import Outcome, noted
from workings.documents.judging.verdicts import proved, unproved
from workings.documents.knowledge.names import has, names_the_predictor

# Whatever comes of the residuals, fitted values or errors means something else in another model.
_OF_THE_MODEL = {"residual[]", "fitted[]", "hat[]", "error[]", "ss_regression", "ss_residual"}


def stands_by_itself(claim: Claim) -> bool:
    """Whether it is in the one x, and needs nothing that another subject would give it."""
    unknown = claim.known.unknowns(claim.relation.difference)
    if claim.derivatives:  # which are worked out for all values of any constants
        unknown = {name for name in unknown if isinstance(name, Call) or name.indices}
    return names_the_predictor(claim.relation) and not unknown


def as_algebra(claim: Claim) -> Outcome:
    """A verdict that does not depend on the subject, or else a note of that subject."""
    other = noted(claim.link, "other subject", f"it is about {claim.known.section.subject}")
    relation = claim.relation
    reach = claim.context.reach(relation.difference)
    if reach & _OF_THE_MODEL or _works_out_a_moment(relation):
        return other
    has_own_names = any(claim.known.is_local(name.removesuffix("[]")) for name in reach)
    needs_the_line = has(relation.difference, Moment) or bool(reach & model.ESTIMATORS)
    if outcome := proved(claim):
        is_grounded = has_own_names or names_the_predictor(relation)
        return outcome if is_grounded and not needs_the_line and outcome.is_claim else other
    if (has_own_names or not needs_the_line) and (claim.is_anchored or claim.is_bridged):
        if (outcome := unproved(claim)).is_refuted:
            return outcome
    return other


def _works_out_a_moment(relation: Relation) -> bool:
    """That needs the distribution of the errors. Collecting the same moments does not."""
    left, right = (set(moments_in(side)) for side in (relation.left, relation.right))
    return bool(left) != bool(right) or not right <= left
