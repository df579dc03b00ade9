"""Rules for expectations, variances and covariances."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, permutations
from math import prod

from derivations import model
from derivations.context import Context
from derivations.explaining.fingerprints import agree
from derivations.explaining.names import mean_response
from derivations.explaining.rewriting import Rewrite, Setting, grafted
from derivations.explaining.sums import summed
from derivations.explaining.terms import Term, collected, expanded, grouped, term_of, total
from derivations.prover import Means, prove
from derivations.reasons import ERRORS, EXPAND, LINEARITY, NORMAL_ERRORS, VARIANCE_RULES
from derivations.tree import (
    ZERO,
    Add,
    Expr,
    Index,
    Moment,
    Point,
    Relation,
    Sum,
    Sym,
    children,
    free_indices,
    fresh_index,
    substitute,
    walk,
)

BILINEARITY = VARIANCE_RULES.worded("Cov is linear in each argument")
OF_A_SUM = VARIANCE_RULES.worded("the variance of a sum")
BY_DEFINITION = VARIANCE_RULES.worded("definition of a variance or covariance")
UNCORRELATED = replace(
    ERRORS, words="the errors are uncorrelated", means=ERRORS.means | Means(hypotheses=True)
)
INDEPENDENT = replace(
    ERRORS, words="a new observation has its own error", means=ERRORS.means | Means(unfold=None)
)


def mean(arg: Expr) -> Expr:
    return Moment("E", (arg,))


def covariance(first: Expr, second: Expr) -> Expr:
    return Moment("Var", (first,)) if agree(first, second) else Moment("Cov", (first, second))


def _arguments(node: Expr) -> tuple[Expr, ...]:
    """The two things whose covariance `node` is, if it is one."""
    if isinstance(node, Moment) and node.operator != "E":
        return node.args[0], node.args[-1]
    return ()


def _is_observation(node: Expr) -> bool:
    return isinstance(node, Sym) and node.name in ("y", "error") and bool(node.indices)


def _linear(node: Expr, context: Context) -> list[tuple[Term, Expr | None]]:
    """`node` as constants times random things, and a constant times None."""

    def parts(part: Expr) -> Iterator[Term]:
        for term in expanded(part, lambda bracket: False):
            constant, random = term.parted(context.is_random)
            match random.powers:
                case ((Add() as bracket, 1),):
                    yield from (constant * each for each in parts(bracket))
                case _:
                    yield term

    pairs = grouped(parts(node), context.is_random)
    return [(c, random.tree() if random.powers else None) for c, random in pairs if c.coefficient]


def _over(node: Sum, index: str) -> Expr:
    return substitute(node.body, {Index(node.index): Index(index)})


def _weighted(node: Expr, index: str, context: Context) -> Iterator[tuple[Term, Term, Sym]]:
    """c, aᵢ and yᵢ, if `node` is cΣaᵢyᵢ plus a constant."""
    for constant, random in _random_part(node, context):
        if isinstance(random, Sum) and random == Sum(random.body, random.index):
            for weight, y in _random_part(_over(random, index), context):
                if isinstance(y, Sym) and _is_observation(y) and y.indices == (Index(index),):
                    yield constant, weight, y


def _random_part(node: Expr, context: Context) -> list[tuple[Term, Expr]]:
    """a and U, if `node` is aU plus a constant."""
    parts = [(constant, random) for constant, random in _linear(node, context) if random]
    return parts if len(parts) == 1 else []


def take_mean_inside(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """E[c + ΣaᵢYᵢ] → c + ΣaᵢE[Yᵢ]."""

    def inside(arg: Expr) -> Expr:
        terms = []
        for constant, random in _linear(arg, setting.context):
            if isinstance(random, Sum) and not random.product:
                constant *= term_of(replace(random, body=inside(random.body)))
            elif random:
                constant *= term_of(mean(random))
            terms.append(constant)
        return total(terms)

    if isinstance(node, Moment) and node.operator == "E" and not agree(inside(node.args[0]), node):
        yield Rewrite(inside(node.args[0]), LINEARITY)


def take_out_of_covariance(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """Var(aU + bV + c) → a²Var(U) + b²Var(V) + 2ab·Cov(U, V), and so for Cov."""
    if not (args := _arguments(node)):
        return
    first, second = ([(c, z) for c, z in _linear(arg, setting.context) if z] for arg in args)
    if agree(*args):
        terms = [c**2 * term_of(covariance(z, z)) for c, z in first]
        for (a, u), (b, v) in combinations(first, 2):
            terms.append(Term(Fraction(2)) * a * b * term_of(covariance(u, v)))
        reason = OF_A_SUM if first[1:] else VARIANCE_RULES
    else:
        terms = [a * b * term_of(covariance(u, v)) for a, u in first for b, v in second]
        reason = BILINEARITY
    if not agree(total(terms), node):
        yield Rewrite(total(collected(terms)), reason)


def drop_cross_terms(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """Cov(Σaᵢyᵢ, Σbᵢyᵢ) → ΣaᵢbᵢVar(yᵢ), and Cov(yⱼ, Σaᵢyᵢ) → aⱼVar(yⱼ)."""
    context, args = setting.context, _arguments(node)
    index = fresh_index(free_indices(node)) if args else ""
    for one, other in permutations(args, 2):
        for c, a, y in _weighted(one, index, context):
            own = a * term_of(covariance(y, y))
            for d, b, _ in _weighted(other, index, context):
                diagonal = term_of(Sum((own * b).tree(), index))
                yield Rewrite((c * d * diagonal).tree(), UNCORRELATED)
            if isinstance(other, Sym) and _is_observation(other):
                term = substitute(own.tree(), {Index(index): other.indices[0]})
                yield Rewrite((c * term_of(term)).tree(), UNCORRELATED)


def keep_the_diagonal(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """ΣⱼaⱼCov(yᵢ, yⱼ) → aᵢVar(yᵢ), which is 0 if the sum leaves out i."""
    if not isinstance(node, Sum) or node != Sum(node.body, node.index, skip=node.skip):
        return
    own = Index(node.index)
    for base, power in term_of(node.body).powers:
        if power == 1 and (args := _arguments(base)) and all(map(_is_observation, args)):
            places = {children(arg)[0] for arg in args}
            if own in places and len(places) == 2 and node.skip in (None, *places):
                kept = substitute(node.body, {own: (places - {own}).pop()})
                yield Rewrite(ZERO if node.skip else kept, UNCORRELATED)


def separate_new_observation(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """Cov(y₀, β̂₁) → 0, and Cov(yᵢ, yⱼ) → 0 where i ≠ j is given."""
    context, args = setting.context, _arguments(node)
    for one, other in permutations(args, 2):
        if isinstance(one, Sym) and _is_observation(one):
            if isinstance(one.indices[0], Point):
                if Sym("y", one.indices) not in context.nodes(other):
                    yield Rewrite(ZERO, INDEPENDENT)
            elif _is_observation(other) and not _is_the_claim(node, setting):
                if prove(Relation(node, "=", ZERO), context, UNCORRELATED.means):
                    yield Rewrite(ZERO, UNCORRELATED)


def _is_the_claim(node: Expr, setting: Setting) -> bool:
    """A moment of yᵢ that is asked for is derived from the errors', not cited."""
    about_y = any(isinstance(part, Sym) and part.name == "y" for part in walk(node))
    return about_y and node in (setting.claim.left, setting.claim.right)


def use_the_model(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """E[yᵢ] → β₀ + β₁xᵢ, Var(yᵢ) → σ² and E[εᵢ⁴] → 3σ⁴."""
    if not isinstance(node, Moment) or _is_the_claim(node, setting):
        return
    context, term = setting.context, term_of(node.args[0])
    match term.powers:
        case ((Sym(name, (at,)) as y, power),) if _is_observation(y) and term.coefficient == 1:
            variance = substitute(context.error_variance or model.sigma**2, {model.i: at})
            reason, value = ERRORS, None
            if node.operator != "E":
                value = variance if power == 1 and node.args[-1] == y else None
            elif name == "y":
                value = mean_response(y, context) if power == 1 else None
            else:
                reason = ERRORS if power < 3 else NORMAL_ERRORS
                factor = Term(Fraction(0 if power % 2 else prod(range(1, power, 2))))
                value = (factor * term_of(variance) ** (power // 2)).tree()
            if value:
                yield Rewrite(value, reason.worded((Relation(node, "=", value),)))


def use_the_model_in_a_sum(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """Σaᵢ²Var(yᵢ) → σ²Σaᵢ²."""
    if isinstance(node, Sum) and node == Sum(node.body, node.index):
        term = term_of(node.body)
        for base, power in term.powers:
            for each in use_the_model(base, setting):
                if power == 1 and not free_indices(each.result):
                    result = summed([term.with_(base, term_of(each.result))], node)
                    yield Rewrite(result, each.reason)


def mean_of_a_product(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """E[UV] → Cov(U, V) + E[U]E[V]."""
    if isinstance(node, Moment) and node.operator == "E":
        term = term_of(node.args[0])
        factors = [base for base, power in term.powers for _ in range(power)]
        if len(factors) == 2 and agree(factors[0] * factors[1], node.args[0]):
            means = term_of(mean(factors[0]) * mean(factors[1])).tree()
            yield Rewrite(covariance(*factors) + means, BY_DEFINITION)


def take_covariance_inside(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """Cov(ΣUᵢ, V) → ΣCov(Uᵢ, V)."""
    args = _arguments(node)
    for one, other in permutations(args, 2):
        if isinstance(one, Sum) and not one.product:
            index = fresh_index(free_indices(node))
            body = Moment("Cov", (_over(one, index), other))
            yield Rewrite(replace(one, body=body, index=index), BILINEARITY)


def expand_inside(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """E[(U + V)²] → E[U² + 2UV + V²]."""
    if isinstance(node, Moment):
        opened = {arg: total(expanded(arg, setting.context.is_random)) for arg in node.args}
        if any(isinstance(new, Add) and not isinstance(old, Add) for old, new in opened.items()):
            yield Rewrite(grafted(node, opened), EXPAND)


def write_out_covariance(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """Cov(U, V) → E[UV] − E[U]E[V]."""
    if args := _arguments(node):
        means = term_of(mean(args[0]) * mean(args[1])).tree()
        yield Rewrite(mean(term_of(args[0] * args[1]).tree()) - means, BY_DEFINITION)
