"""Rules for expectations, variances and covariances that hold whatever the errors are."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, permutations

from derivations.catalogue.common import BILINEARITY
from derivations.context import Context
from derivations.explaining.editing import grafted
from derivations.explaining.fingerprints import agree
from derivations.explaining.rewriting import Rewrite, Setting, rule
from derivations.explaining.terms import (
    Term,
    collected,
    expanded,
    grouped,
    term_of,
    terms_of,
    total,
)
from derivations.reasons import EXPAND, LINEARITY, VARIANCE_RULES
from derivations.tree import Add, Expr, Index, Moment, Sum, free_indices, fresh_index, substitute

OF_A_SUM = VARIANCE_RULES.worded("the variance of a sum")
OF_A_MULTIPLE = VARIANCE_RULES.worded("Var(aU + b) = a² Var(U)")
OF_A_CONSTANT = VARIANCE_RULES.worded("a constant does not vary")
OF_A_VARIANCE = VARIANCE_RULES.worded("Var(U) = E[U²] − (E[U])²")
OF_A_COVARIANCE = VARIANCE_RULES.worded("Cov(U, V) = E[UV] − E[U] E[V]")


def mean(arg: Expr) -> Expr:
    return Moment("E", (arg,))


def covariance(first: Expr, second: Expr) -> Expr:
    return Moment("Var", (first,)) if agree(first, second) else Moment("Cov", (first, second))


def covarying(node: Expr) -> tuple[Expr, ...]:
    """The two things whose covariance `node` is, if it is a variance or a covariance."""
    if isinstance(node, Moment) and node.operator != "E":
        return node.args[0], node.args[-1]
    return ()


def multiplied(node: Expr) -> tuple[Expr, ...]:
    """U and V, if `node` is E[UV]."""
    if isinstance(node, Moment) and node.operator == "E":
        term = term_of(node.args[0])
        factors = term.factors
        if len(term.powers) == 2:
            factors = [Term(powers=(pair,)).tree() for pair in term.powers]
        if len(factors) == 2 and agree(factors[0] * factors[1], node.args[0]):
            return tuple(factors)
    return ()


def summand_at(node: Sum, index: str) -> Expr:
    return substitute(node.body, {Index(node.index): Index(index)})


def _linear(node: Expr, context: Context) -> list[tuple[Term, Term]]:
    """`node` as constants times random factors. Its constant term has an empty random factor."""

    def opened(part: Expr) -> Iterator[Term]:
        for term in terms_of(part):
            constant, random = term.parted(context.is_random)
            match random.powers:
                case ((Add() as bracket, 1),):
                    yield from (constant * each for each in opened(bracket))
                case _:
                    yield term

    return [pair for pair in grouped(opened(node), context.is_random) if pair[0].coefficient]


def random_terms(node: Expr, context: Context) -> list[tuple[Term, Expr]]:
    """[(a, U), (b, V)], if `node` is aU + bV plus a constant."""
    return [(weight, random.tree()) for weight, random in _linear(node, context) if random.powers]


@rule(Moment)
def take_mean_inside(node: Moment, setting: Setting) -> Iterator[Rewrite]:
    """E[c + ΣaᵢYᵢ] → c + ΣaᵢE[Yᵢ]."""

    def inside(arg: Expr) -> Expr:
        terms = []
        for weight, random in _linear(arg, setting.context):
            factor = random.tree()
            if isinstance(factor, Sum) and not factor.product:
                terms.append(weight * term_of(replace(factor, body=inside(factor.body))))
            elif random.powers:
                terms.append(weight * term_of(mean(factor)))
            else:
                terms += terms_of(weight.tree())
        return total(terms)

    if node.operator == "E" and not agree(result := inside(node.args[0]), node):
        yield Rewrite(result, LINEARITY)


@rule(Moment)
def take_out_of_covariance(node: Moment, setting: Setting) -> Iterator[Rewrite]:
    """Var(aU + bV + c) → a²Var(U) + b²Var(V) + 2ab·Cov(U, V), and so for Cov."""
    if not (args := covarying(node)):
        return
    first, second = (random_terms(arg, setting.context) for arg in args)
    if agree(*args):
        terms = [a**2 * term_of(covariance(u, u)) for a, u in first]
        for (a, u), (b, v) in combinations(first, 2):
            terms.append(Term(Fraction(2)) * a * b * term_of(covariance(u, v)))
        reason = OF_A_SUM if len(first) > 1 else OF_A_MULTIPLE
    else:
        terms = [a * b * term_of(covariance(u, v)) for a, u in first for b, v in second]
        reason = BILINEARITY
    if not agree(total(terms), node):
        yield Rewrite(total(collected(terms)), reason if terms else OF_A_CONSTANT)


@rule(Moment)
def mean_of_a_product(node: Moment, setting: Setting) -> Iterator[Rewrite]:
    """E[UV] → Cov(U, V) + E[U]E[V]."""
    if factors := multiplied(node):
        u, v = factors
        reason = OF_A_VARIANCE if agree(u, v) else OF_A_COVARIANCE
        yield Rewrite(covariance(u, v) + term_of(mean(u) * mean(v)).tree(), reason)


@rule(Moment)
def write_out_covariance(node: Moment, setting: Setting) -> Iterator[Rewrite]:
    """Cov(U, V) → E[UV] − E[U]E[V]."""
    if args := covarying(node):
        u, v = args
        reason = OF_A_VARIANCE if agree(u, v) else OF_A_COVARIANCE
        yield Rewrite(mean(term_of(u * v).tree()) - term_of(mean(u) * mean(v)).tree(), reason)


def _over_terms(whole: Sum, other: Expr) -> Rewrite:
    index = fresh_index(free_indices(whole) | free_indices(other))
    body = Moment("Cov", (summand_at(whole, index), other))
    return Rewrite(replace(whole, body=body, index=index), BILINEARITY)


@rule(Moment)
def take_covariance_inside(node: Moment, setting: Setting) -> Iterator[Rewrite]:
    """Cov(ΣUᵢ, V) → ΣCov(Uᵢ, V)."""
    for one, other in permutations(covarying(node), 2):
        if isinstance(one, Sum) and not one.product:
            yield _over_terms(one, other)


@rule(Moment)
def take_covariance_inside_squares(node: Moment, setting: Setting) -> Iterator[Rewrite]:
    """Cov(ΣUᵢ², V) → ΣCov(Uᵢ², V), since no other rule opens a sum of squares."""
    for one, other in permutations(covarying(node), 2):
        if isinstance(one, Sum) and not one.product:
            _, random = term_of(one.body).parted(setting.context.is_random)
            if len(random.factors) == 2:
                yield _over_terms(one, other)


@rule(Moment)
def expand_inside(node: Moment, setting: Setting) -> Iterator[Rewrite]:
    """E[(U + V)²] → E[U² + 2UV + V²]."""
    opened = {arg: total(expanded(arg, setting.context.is_random)) for arg in node.args}
    if any(isinstance(new, Add) and not isinstance(old, Add) for old, new in opened.items()):
        yield Rewrite(grafted(node, opened), EXPAND)
