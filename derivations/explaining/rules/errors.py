"""Rules that use the model's errors: their mean and variance, independence and normality."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import permutations
from math import prod
from typing import TypeGuard

from derivations import model
from derivations.catalogue.common import SQUARES_OF_NORMALS
from derivations.context import Context, tag
from derivations.explaining.algebra import tidied
from derivations.explaining.editing import names_in, parts
from derivations.explaining.rewriting import Rewrite, Setting, rule
from derivations.explaining.rules.moments import (
    covariance,
    covarying,
    mean,
    multiplied,
    random_terms,
    summand_at,
)
from derivations.explaining.rules.names import THE_MODEL
from derivations.explaining.rules.sums import is_whole, summed
from derivations.explaining.terms import Term, term_of, total
from derivations.prover import Means, prove
from derivations.reasons import ERRORS, NORMAL_ERRORS, Reason
from derivations.tree import (
    ZERO,
    Expr,
    Index,
    Mean,
    Moment,
    Point,
    Relation,
    Sum,
    Sym,
    free_indices,
    fresh_index,
    substitute,
)

UNCORRELATED = replace(
    ERRORS, words="the errors are uncorrelated", means=ERRORS.means | Means(hypotheses=True)
)
INDEPENDENT = UNCORRELATED.worded("the errors are independent")
OWN_ERROR = replace(
    ERRORS, words="a new observation has its own error", means=ERRORS.means | Means(unfold=None)
)


def _is_observation(node: Expr) -> TypeGuard[Sym]:
    return isinstance(node, Sym) and node.name in ("y", "error") and bool(node.indices)


def _mean_response(y: Sym, context: Context) -> Expr:
    """β₀ + β₁xᵢ, or whatever model was given."""
    return tidied(y - (context.unfold(Sym("error", y.indices)) or y))


def _variance(place: Expr, context: Context) -> Expr:
    """σ², or whatever was given for the variance of an error."""
    return substitute(context.error_variance or model.sigma**2, {model.i: place})


def _is_the_claim(node: Expr, setting: Setting) -> bool:
    """A moment of yᵢ that is asked for is derived from the errors', not cited."""
    return "y" in names_in(node) and node in (setting.claim.left, setting.claim.right)


@rule(Sym)
def put_in_the_model(node: Sym, setting: Setting) -> Iterator[Rewrite]:
    """yᵢ → β₀ + β₁xᵢ + εᵢ, for a claim about the errors or about a moment of yᵢ."""
    if node.name == "y" and node.indices:
        moments = (part for part in parts(setting.claim.difference) if isinstance(part, Moment))
        if setting.mentions("error[]") or any(node in moment.args for moment in moments):
            error = Sym("error", node.indices)
            yield Rewrite(_mean_response(node, setting.context) + error, THE_MODEL)


@rule(Moment)
def use_the_model(node: Moment, setting: Setting) -> Iterator[Rewrite]:
    """E[yᵢ] → β₀ + β₁xᵢ, Var(yᵢ) → σ² and E[εᵢ⁴] → 3σ⁴."""
    if not _is_the_claim(node, setting) and (found := _under_the_model(node, setting.context)):
        value, reason = found
        yield Rewrite(value, reason.worded((Relation(node, "=", value),)))


def _under_the_model(node: Moment, context: Context) -> tuple[Expr, Reason] | None:
    first, last = node.args[0], node.args[-1]
    match node.operator, term_of(first):
        case "E", Term(1, ((Sym("y", (_,)) as y, 1),)):
            return _mean_response(y, context), ERRORS
        case "E", Term(1, ((Sym("error", (place,)), power),)) if power > 0:
            odd_numbers = Term(Fraction(0 if power % 2 else prod(range(1, power, 2))))
            value = odd_numbers * term_of(_variance(place, context)) ** (power // 2)
            return value.tree(), ERRORS if power < 3 else NORMAL_ERRORS
        case "Var" | "Cov", _ if _is_observation(first) and _is_observation(last):
            if first.indices == last.indices:
                return _variance(first.indices[0], context), ERRORS
    return None


@rule(Sum)
def use_the_model_in_a_sum(node: Sum, setting: Setting) -> Iterator[Rewrite]:
    """Σaᵢ²Var(yᵢ) → σ²Σaᵢ²."""
    if not is_whole(node):
        return
    term = term_of(node.body)
    for base, power in term.powers:
        for each in use_the_model(base, setting):
            if power == 1 and not free_indices(each.result):
                yield Rewrite(summed([term.with_(base, term_of(each.result))], node), each.reason)


def _weighted(node: Expr, index: str, context: Context) -> tuple[Term, Term, Expr] | None:
    """c, aᵢ and Uᵢ, if `node` is cΣaᵢUᵢ plus a constant, and Uᵢ is a power of yᵢ or εᵢ."""
    match random_terms(node, context):
        case [(constant, Sum() as whole)] if is_whole(whole):
            match random_terms(summand_at(whole, index), context):
                case [(weight, own)] if _place_of(own) == Index(index):
                    return constant, weight, own
    return None


def _place_of(node: Expr) -> Expr | None:
    """i, if `node` is a power of yᵢ or of εᵢ."""
    match term_of(node).bases:
        case [base] if _is_observation(base):
            return base.indices[0]
    return None


@rule(Moment)
def drop_cross_terms(node: Moment, setting: Setting) -> Iterator[Rewrite]:
    """Cov(Σaᵢyᵢ, Σbᵢyᵢ) → ΣaᵢbᵢVar(yᵢ), and Cov(yⱼ, Σaᵢyᵢ) → aⱼVar(yⱼ)."""
    index = fresh_index(free_indices(node))
    for one, other in permutations(covarying(node), 2):
        if not (first := _weighted(one, index, setting.context)):
            continue
        c, a, u = first
        if second := _weighted(other, index, setting.context):
            d, b, v = second
            diagonal = d * term_of(Sum((a * b * term_of(covariance(u, v))).tree(), index))
        elif place := _place_of(other):
            weight, u = (substitute(each, {Index(index): place}) for each in (a.tree(), u))
            diagonal, v = term_of(weight * covariance(u, other)), other
        else:
            continue
        yield Rewrite((c * diagonal).tree(), _unlinked(u, v))


def _paired(node: Expr) -> set[Expr]:
    """i and j, if `node` is like Cov(yᵢ, yⱼ²) or E[εᵢεⱼ], which is 0 unless those are the same."""
    pair = covarying(node)
    if not pair and names_in(node) == {"error"} and all(map(_is_observation, multiplied(node))):
        pair = multiplied(node)
    places = [place for each in pair if (place := _place_of(each))]
    return set(places) if len(places) == 2 else set()


@rule(Sum)
def keep_the_diagonal(node: Sum, setting: Setting) -> Iterator[Rewrite]:
    """ΣⱼaⱼCov(yᵢ, yⱼ) → aᵢVar(yᵢ), which is 0 if the sum leaves out i or stops short of it."""
    own, whole = Index(node.index), Sum(node.body, node.index)
    for base, power in term_of(node.body).powers:
        places = _paired(base)
        if power > 0 and own in places and len(places) == 2:
            (other,) = places - {own}
            if node == whole:
                yield Rewrite(tidied(_on_diagonal(node.body, own, other)), UNCORRELATED)
            elif node in (
                replace(whole, skip=other),
                replace(whole, upper=other - 1),
                replace(whole, lower=other + 1),
            ):
                yield Rewrite(ZERO, UNCORRELATED)


def _on_diagonal(summand: Expr, own: Index, other: Expr) -> Expr:
    term = substitute(summand, {own: other})
    variances = {part: covariance(*covarying(part)) for part in parts(term) if covarying(part)}
    return substitute(term, variances)


@rule(Moment)
def separate_observations(node: Moment, setting: Setting) -> Iterator[Rewrite]:
    """Cov(y₀, β̂₁) → 0, and Cov(yᵢ, yⱼ) → 0 where i ≠ j is given."""
    context = setting.context
    for one, other in permutations(covarying(node), 2):
        if _is_observation(one) and isinstance(one.indices[0], Point):
            if Sym("y", one.indices) not in context.nodes(other):
                yield Rewrite(ZERO, OWN_ERROR)
    if len(_paired(node)) == 2 and not _is_the_claim(node, setting):
        if prove(Relation(node, "=", ZERO), context, UNCORRELATED.means):
            yield Rewrite(ZERO, _unlinked(*(covarying(node) or multiplied(node))))


@rule(Moment)
def write_with_delta(node: Moment, setting: Setting) -> Iterator[Rewrite]:
    """Cov(yᵢ, yⱼ) → σ²δᵢⱼ, for a claim that speaks of δᵢⱼ."""
    pair = covarying(node) or multiplied(node)
    if len(_paired(node)) == 2 and setting.mentions(tag(model.kronecker)):
        match pair:
            case Sym(_, (i,)), Sym(_, (j,)) if not _is_the_claim(node, setting):
                value = _variance(i, setting.context) * Sym(model.kronecker.name, (i, j))
                yield Rewrite(value, UNCORRELATED)


def _unlinked(first: Expr, second: Expr) -> Reason:
    """Powers of the errors need more than that the errors are uncorrelated."""
    return UNCORRELATED if _is_observation(first) and _is_observation(second) else INDEPENDENT


def _is_normal(node: Expr, context: Context) -> bool:
    """Whether `node` is a constant plus a weighted sum of the errors."""
    if _is_observation(node):
        return True
    inner = context.unfold(node)
    if isinstance(node, Mean) or (isinstance(node, Sum) and not node.product):
        inner = node.body
    terms = [random for _, random in random_terms(inner or node, context)]
    return (bool(inner) or terms != [node]) and all(_is_normal(each, context) for each in terms)


@rule(Moment)
def square_normals(node: Moment, setting: Setting) -> Iterator[Rewrite]:
    """Cov(U², V²) → 2Cov(U, V)² + 4E[U]E[V]Cov(U, V), and Cov(U, V²) → 2E[V]Cov(U, V)."""
    two = Term(Fraction(2))
    for one, other in permutations(covarying(node), 2):
        match term_of(one), term_of(other):
            case Term(1, ((u, 1 | 2 as power),)), Term(1, ((v, 2),)):
                if _is_normal(u, setting.context) and _is_normal(v, setting.context):
                    linked = term_of(covariance(u, v))
                    through_mean = two * term_of(mean(v)) * linked
                    terms = [through_mean]
                    if power == 2:
                        terms = [two * linked**2, two * term_of(mean(u)) * through_mean]
                    yield Rewrite(total(terms), SQUARES_OF_NORMALS)
