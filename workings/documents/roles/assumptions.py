"""What is not proved may be laid down: the model, a special case, a constraint or a value."""

from __future__ import annotations

from dataclasses import replace

from derivations import model
from derivations.context import Definition, tag
from derivations.printing import to_text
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
from workings.checking.arithmetic import is_numeric
from workings.documents.judging.claims import Claim
from workings.documents.judging.doubts import SLIGHT, Doubt
from workings.documents.judging.outcomes import Outcome, noted
from workings.documents.judging.verdicts import proved, unproved
from workings.documents.knowledge import modelling
from workings.documents.knowledge.lines import line_in, signed_terms
from workings.documents.knowledge.names import BARE_X, COEFFICIENTS, has, in_i, indexed, names_in
from workings.documents.knowledge.state import ANOTHER_MODEL, Knowledge
from workings.documents.roles import conventions, values
from workings.documents.statements import cues
from workings.documents.statements.links import Link

_SIGMA = (model.sigma, model.sigma**2)


def line(claim: Claim) -> Outcome | None:
    """A straight line that is not an identity is a statement of the model."""
    link, known = claim.link, claim.known
    left, right = (in_i(side, known.scope) for side in (claim.relation.left, claim.relation.right))
    if left not in (model.y, model.fitted) and not isinstance(left, Moment):
        return None  # another letter for the fitted value, to be defined
    names = names_in(right)
    if left == model.y and not names & model.ESTIMATORS:
        return noted(link, "model")
    if outcome := proved(claim):
        return outcome
    if names & model.ESTIMATORS and names & COEFFICIENTS:
        return unproved(claim, Doubt(SLIGHT, "it may be on the way to the solution"))
    if claim.relation.left == model.y and "error" not in names:
        if not link.is_inline and not link.prose.defines:
            return unproved(claim, Doubt(SLIGHT, "it may be the equation of the line"))
    return noted(link, "model")


def laid_down(claim: Claim) -> Outcome | None:
    """The step as noted, if it is not meant as an identity."""
    rules = (
        (_response, _predictor, _parameter, _example, _instance, _errors)
        if claim.link.first
        else ()
    )
    steps = (rule(claim) for rule in (*rules, _particular_value, _special_case))
    return next(filter(None, steps), None)


def _response(claim: Claim) -> Outcome | None:
    """Another model for y, or a line for log y or the squared residuals."""
    known, relation = claim.known, claim.relation
    left, right = in_i(relation.left, known.scope), in_i(relation.right, known.scope)
    match right:
        case Add((_, model.error)) if left == model.y - model.mean_y:
            return noted(claim.link, "model")  # in deviations, with the errors' mean left out
    if left == model.fitted and claim.link.is_alone and _is_curve(right):
        known.section.unusual = ANOTHER_MODEL
        return noted(claim.link, "model")
    if not claim.link.is_equation or (names_in(left) != {"y"} and left != model.residual**2):
        return None
    if isinstance(left, Sym):
        estimated = claim.context.reach(right) & model.ESTIMATORS
        if estimated and relation.left == model.y and not claim.has_strangers:
            return None
        modelling.learn_other_model(right, known)
        return noted(claim.link, "model")
    terms = [term for term, _ in signed_terms(right)]
    if isinstance(left, Func | Div | Pow) and line_in(terms, claim.context):
        known.section.unusual = ANOTHER_MODEL
        return noted(claim.link, "model")
    return None


def _is_curve(side: Expr) -> bool:
    """Whether it has the estimates in it, and a root, logarithm, power or reciprocal of x."""
    inner = (
        node.denominator if isinstance(node, Div) else node
        for node in walk(side)
        if isinstance(node, Func | Pow | Div)
    )
    is_bent = any(model.x in walk(each) for each in inner)
    return is_bent and names_in(side) >= model.ESTIMATORS and not has(side, Sum)


def _predictor(claim: Claim) -> Outcome | None:
    """xᵢ = i, or the x at which to predict."""
    link, relation = claim.link, claim.relation
    if not link.is_equation or not isinstance(relation.left, Sym) or relation.left.name != "x":
        return None
    if link.statement.implied and claim.context.reach(relation.right) & model.ESTIMATORS:
        return None
    if (
        relation.left == model.x
        and model.i in walk(relation.right)
        and not names_in(relation.right) - {"n"}
    ):
        design = Definition(model.x, relation.right)
        claim.known.adopt(claim.known.section.model.defining(to_text(relation), design))
    elif "y" in names_in(relation.right):  # x = a + by
        claim.known.notice(cues.REVERSED)
    suppose(link, relation, claim.known, lasting=bool(relation.left.indices))
    return noted(link, "assumption")


def _parameter(claim: Claim) -> Outcome | None:
    known, left, right = claim.known, claim.relation.left, claim.relation.right
    if left in _SIGMA and claim.context.is_random(right) and not known.section.likelihood:
        if r"\sigma" not in known.hatted:
            head = known.scope.head(claim.link.left)
            if head and "_" in head.spelling:  # σₑ, which leaves σ its meaning
                conventions.relabel(head, right, claim.link, known)
            return noted(claim.link, "definition", "σ stands for its own estimate")
    if left in (model.beta_0, model.beta_1, *_SIGMA) and not has(right, Sum):
        spellings = claim.reading.spellings
        moments = any(each.startswith((r"\mathrm{Cov}", r"\mathrm{Var}")) for each in spellings)
        if moments or has(right, Moment) or known.unknowns(right):
            return noted(claim.link, "definition", "it is about the population")
    return None


def _example(claim: Claim) -> Outcome | None:
    left, right = claim.relation.left, claim.relation.right
    filled = values.is_filled_in(right, left) or values.is_filled_in(left, right)
    if filled and claim.link.is_equation and not claim.derivatives and not claim.has_strangers:
        return values.value_step(claim)
    return None


def _instance(claim: Claim) -> Outcome | None:
    """R² = 1 − 0/SST = 1 works a name out for particular data, and gets a number."""
    link, relation = claim.link, claim.relation
    if isinstance(relation.left, Sym) and link.following.isdigit():
        if prove(Relation(relation.right, "=", number(int(link.following))), claim.context):
            return noted(link, "value")
    return None


def _errors(claim: Claim) -> Outcome | None:
    """A mean or variance of the errors or the responses that is not the usual one."""
    link, known, left, right = claim.link, claim.known, claim.relation.left, claim.relation.right
    if not modelling.is_about_errors(left, known) or claim.context.is_random(right):
        return None
    reach = claim.context.reach(in_i(right, known.scope))
    is_line = reach == {*COEFFICIENTS, "x[]"} and not has(right, Func | Pow | Div)
    if (reach <= {"sigma", tag(model.kronecker)} or is_line) and link.is_equation:
        if not claim.has_strangers and not values.printed_numbers(right):
            return None  # the usual one, with a slip
    in_passing = link.is_inline and not link.is_equation and not known.section.announced
    if not in_passing:
        modelling.learn_errors(claim.relation, known)
    return noted(link, "assumption")


def _particular_value(claim: Claim) -> Outcome | None:
    link, relation = claim.link, claim.relation
    formula, constant = values.formula_and_number(relation)
    if not is_numeric(constant) or not _describes_data(formula, constant, claim):
        return None
    suppose(
        link, relation, claim.known, lasting=claim.has_strangers and not isinstance(formula, Sym)
    )
    if link.is_equation and constant != ZERO:
        return values.value_step(claim)
    return noted(link, "assumption")


def _describes_data(formula: Expr, constant: Expr, claim: Claim) -> bool:
    """Whether `formula` = `constant` is about particular data, and is not a false identity."""
    link, context = claim.link, claim.context
    if any(has(side, Derivative) for side in (*link.earlier, formula)):
        return False
    if claim.as_condition(claim.open[0]) and not isinstance(formula, Sym):
        return constant != ZERO
    if claim.has_strangers or not link.is_equation:
        return link.first or not link.is_equation
    if any(prove(Relation(formula, "=", number(k)), context) for k in (0, 1, 2, -1)):
        return link.prose.supposes or isinstance(formula, Sym)
    if constant not in (ZERO, ONE):
        return True
    return not has(formula, Moment) and _may_be_example(formula, constant, claim)


def _may_be_example(formula: Expr, constant: Expr, claim: Claim) -> bool:
    """Whether a 0 or 1 may be a value that particular data give it. Most come from algebra."""
    known, link, names = claim.known, claim.link, names_in(formula)
    of_a_name = bool(link.earlier) and isinstance(link.earlier[0], Sym)
    if len(known.values) > 1 or (known.has_examples and of_a_name):
        return True
    if link.first and names <= {"x", "y", "n"} and not isinstance(formula, Add):  # Σxᵢ = 0
        return True
    return len(names) == 1 and not has(formula, Sum) and (link.first or constant == ONE)  # r = 1


def _special_case(claim: Claim) -> Outcome | None:
    """What the prose supposes, and what picks out a case, as x₀ = x̄ does."""
    link, known, relation = claim.link, claim.known, claim.relation
    inline = link.is_inline
    two_names = all(isinstance(side, Sym) for side in (relation.left, relation.right))
    picks = two_names and (inline or claim.has_strangers or "x" in names_in(relation.difference))
    supposed = link.prose.supposes and (link.is_alone or inline)
    if relation.sign != "!=" and not supposed and not (picks and link.is_alone):
        return None
    suppose(link, relation, known, lasting=claim.has_strangers)
    return noted(link, "assumption")


def suppose(link: Link, relation: Relation, known: Knowledge, lasting: bool = False) -> None:
    """Let the next few steps rely on `relation`; if `lasting`, the rest of the section."""
    scope = known.scope
    known.signs_fixed |= link.is_inequality
    if relation.left != BARE_X:  # x = 0 is one point, not all the data
        relation = relation.map(lambda side: indexed(side, scope))
    if isinstance(relation.left, Sym) and relation.left.indices == (model.n,):  # x₁, …, xₙ = 1
        relation = replace(relation, left=Sym(relation.left.name, (model.i,)))
    difference = relation.difference
    indices = free_indices(difference)
    is_threshold = relation.sign != "=" and ZERO not in (relation.left, relation.right)
    if relation.sign == "!=" or is_threshold or len(indices) > 1:
        return
    if not has(difference, Derivative | Call | Moment):
        renamed: dict[Expr, Expr] = {Index(name): model.i for name in indices}
        lasting |= (
            link.prose.says(cues.THROUGHOUT) and not scope.context.reach(difference) & COEFFICIENTS
        )
        known.suppose(relation.map(lambda side: substitute(side, renamed)), lasting)
