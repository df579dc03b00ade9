"""What is not proved may be laid down: the model, a special case, a constraint or a value."""

from __future__ import annotations

from dataclasses import replace

from derivations import model
from derivations.prover import prove
from derivations.tree import (
    ONE,
    ZERO,
    Add,
    Call,
    Derivative,
    Div,
    Expr,
    Func,
    Index,
    Moment,
    Pow,
    Relation,
    Sum,
    Sym,
    free_indices,
    number,
    substitute,
    walk,
)
from workings.checking.report import Step
from workings.documents import modelling, values
from workings.documents.doubts import Doubt, Weight
from workings.documents.knowledge import Knowledge
from workings.documents.links import Link, bare_names, has, indexed, names_in
from workings.documents.modelling import in_i
from workings.documents.models import COEFFICIENTS, line_in, signed_terms
from workings.documents.prose import THROUGHOUT
from workings.documents.weighing import Claim, Weighed

_SIGMA = (model.sigma, model.sigma**2)


def line(claim: Claim) -> Step | Weighed | None:
    """A straight line that is not an identity is a statement of the model."""
    link, known = claim.link, claim.known
    left, right = (in_i(side, known) for side in (claim.relation.left, claim.relation.right))
    if left not in (model.y, model.fitted) and not isinstance(left, Moment):
        return None  # another letter for the fitted value, to be defined
    names = names_in(right)
    if left == model.y and not names & model.ESTIMATORS:
        return link.noted("model")
    if weighed := claim.proved():
        return weighed
    if names & model.ESTIMATORS and names & COEFFICIENTS:
        return claim.unproved(Doubt(Weight.SLIGHT, "it may be on the way to the solution"))
    if claim.relation.left == model.y and "error" not in names:
        if link.statement.formula.display and not link.prose.defines:
            return claim.unproved(Doubt(Weight.SLIGHT, "it may be the equation of the line"))
    return link.noted("model")


def laid_down(claim: Claim) -> Step | None:
    """The step as noted, if it is not meant as an identity."""
    rules = (_response, _predictor, _parameter, _example, _errors) if claim.link.first else ()
    steps = (rule(claim) for rule in (*rules, _particular_value, _special_case))
    return next(filter(None, steps), None)


def _unknown(claim: Claim) -> bool:
    difference = claim.relation.difference
    return bool(claim.known.unknowns(difference) - bare_names(difference, claim.known.scope))


def _response(claim: Claim) -> Step | None:
    """Another model for y, or a line for log y."""
    known, relation = claim.known, claim.relation
    left, right = in_i(relation.left, known), in_i(relation.right, known)
    if (
        left == model.y - model.mean_y
        and isinstance(right, Add)
        and right.terms[1:] == (model.error,)
    ):
        return claim.link.noted("model")  # in deviations, with the errors' mean left out
    if not claim.link.is_equation or names_in(left) != {"y"}:
        return None
    if isinstance(left, Sym):
        estimated = claim.context.reach(right) & model.ESTIMATORS
        if estimated and relation.left == model.y and not _unknown(claim):
            return None
        modelling.learn_other_model(right, known)
        return claim.link.noted("model")
    terms = [term for term, _ in signed_terms(right)]
    if isinstance(left, Func | Div | Pow) and line_in(terms, claim.context):
        known.update(unusual="the text has turned to another model")
        return claim.link.noted("model")
    return None


def _predictor(claim: Claim) -> Step | None:
    """xᵢ = i, or the x at which to predict."""
    link, relation = claim.link, claim.relation
    if not link.is_equation or not isinstance(relation.left, Sym) or relation.left.name != "x":
        return None
    if link.statement.implied and claim.context.reach(relation.right) & model.ESTIMATORS:
        return None
    suppose(link, relation, claim.known, lasting=bool(relation.left.indices))
    return link.noted("assumption")


def _parameter(claim: Claim) -> Step | None:
    known, left, right = claim.known, claim.relation.left, claim.relation.right
    if left in _SIGMA and claim.context.is_random(right) and not known.section.likelihood:
        if r"\sigma" not in known.hatted:
            return claim.link.noted("definition", "σ stands for its own estimate")
    if left in (model.beta_0, model.beta_1, *_SIGMA) and not has(right, Sum):
        spellings = claim.readings[0].spellings
        moments = any(each.startswith((r"\mathrm{Cov}", r"\mathrm{Var}")) for each in spellings)
        if moments or has(right, Moment) or known.unknowns(right):
            return claim.link.noted("definition", "it is about the population")
    return None


def _example(claim: Claim) -> Step | None:
    left, right = claim.relation.left, claim.relation.right
    filled = values.is_filled_in(right, left) or values.is_filled_in(left, right)
    if filled and claim.link.is_equation and not claim.derivatives and not _unknown(claim):
        return values.value_step(claim)
    return None


def _errors(claim: Claim) -> Step | None:
    """A mean or variance of the errors or the responses that is not the usual one."""
    relation = claim.relation
    if not modelling.is_about_errors(relation.left, claim.known):
        return None
    reach = claim.context.reach(in_i(relation.right, claim.known))
    if claim.context.is_random(relation.right):
        return None
    if (
        not _unknown(claim)
        and not values.printed_numbers(relation.right)
        and claim.link.is_equation
    ):
        if reach <= {"sigma"} or (
            reach == {*COEFFICIENTS, "x[]"} and not has(relation.right, Func | Pow | Div)
        ):
            return None  # the usual one, with a slip
    in_passing = not claim.link.statement.formula.display and not claim.known.section.announced
    if r"\delta" not in names_in(relation.right) and (claim.link.is_equation or not in_passing):
        modelling.learn_errors(relation, claim.known)
    return claim.link.noted("assumption")


def _particular_value(claim: Claim) -> Step | None:
    link, relation = claim.link, claim.relation
    formula, constant = values.formula_and_number(relation)
    if not values.is_numeric(constant) or not _describes_data(formula, constant, claim):
        return None
    suppose(link, relation, claim.known, lasting=_unknown(claim) and not isinstance(formula, Sym))
    if link.is_equation and constant != ZERO:
        return values.value_step(claim)
    return link.noted("assumption")


def _describes_data(formula: Expr, constant: Expr, claim: Claim) -> bool:
    """Whether `formula` = `constant` is about particular data, and is not a false identity."""
    known, link, context = claim.known, claim.link, claim.context
    if any(has(side, Derivative) for side in (*link.earlier, formula)):
        return False
    if claim.as_condition(claim.open[0]) and not isinstance(formula, Sym):
        return constant != ZERO
    if known.unknowns(formula) or not link.is_equation:
        return link.first or not link.is_equation
    if any(prove(Relation(formula, "=", number(k)), context) for k in (0, 1, 2, -1)):
        return link.prose.supposes or isinstance(formula, Sym)
    of_a_name = bool(link.earlier) and isinstance(link.earlier[0], Sym)
    if constant not in (ZERO, ONE) or len(known.values) > 1 or (known.has_examples and of_a_name):
        return not has(formula, Moment) or constant not in (ZERO, ONE)
    raw = names_in(formula) <= {"x", "y", "n"}
    one_name = len(names_in(formula)) == 1 and not has(formula, Sum | Moment)
    return (link.first and raw and not isinstance(formula, Add)) or (
        one_name and (link.first or constant == ONE)
    )


def _special_case(claim: Claim) -> Step | None:
    """What the prose supposes, and what picks out a case, as x₀ = x̄ does."""
    link, known, relation = claim.link, claim.known, claim.relation
    inline = not link.statement.formula.display
    two_names = all(isinstance(side, Sym) for side in (relation.left, relation.right))
    picks = two_names and (inline or _unknown(claim) or "x" in names_in(relation.difference))
    supposed = link.prose.supposes and (link.is_alone or inline)
    if relation.sign != "!=" and not supposed and not (picks and link.is_alone):
        return None
    suppose(link, relation, known, lasting=_unknown(claim))
    return link.noted("assumption")


def suppose(link: Link, relation: Relation, known: Knowledge, lasting: bool = False) -> None:
    """Let the next few steps rely on `relation`; if `lasting`, the rest of the section."""
    scope = known.scope
    if relation.left != Sym("x"):  # x = 0 is one point, not all the data
        relation = relation.map(lambda side: indexed(side, scope))
    if isinstance(relation.left, Sym) and relation.left.indices == (model.n,):  # x₁, …, xₙ = 1
        relation = replace(relation, left=Sym(relation.left.name, (model.i,)))
    difference = relation.difference
    indices = free_indices(difference)
    is_threshold = relation.sign != "=" and ZERO not in (relation.left, relation.right)
    if relation.sign == "!=" or is_threshold or len(indices) > 1:
        return
    if not any(isinstance(node, Derivative | Call | Moment) for node in walk(difference)):
        renamed: dict[Expr, Expr] = {Index(name): model.i for name in indices}
        lasting |= (
            link.prose.says(THROUGHOUT) and not scope.context.reach(difference) & COEFFICIENTS
        )
        known.suppose(relation.map(lambda side: substitute(side, renamed)), lasting)
