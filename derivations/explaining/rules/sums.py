"""Rules for sums."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import permutations

from derivations import model
from derivations.explaining.algebra import alike, size, tidied
from derivations.explaining.editing import grafted, parts
from derivations.explaining.fingerprints import agree
from derivations.explaining.rewriting import Rewrite, Setting, rule
from derivations.explaining.rules.names import fit_and_residual
from derivations.explaining.terms import (
    Term,
    Test,
    collected,
    expanded,
    grouped,
    is_deviation,
    term_of,
    terms_of,
    total,
)
from derivations.prover import in_sums
from derivations.reasons import ALGEBRA, COLLECT, EXPAND, SPLIT_SUM, TAKE_OUT, definition
from derivations.tree import (
    ONE,
    TWO,
    Add,
    Expr,
    Index,
    Mean,
    N,
    Neg,
    Sum,
    Sym,
    children,
    free_indices,
    substitute,
)

MULTIPLY_OUT = SPLIT_SUM.worded("multiply out and split the sum")
SUM_A_CONSTANT = TAKE_OUT.worded("the sum of a constant")
SET_APART = SPLIT_SUM.worded("the whole sum, less one term")
REGROUP = ALGEBRA.worded("regroup")
OF_A_MEAN = ALGEBRA.worded("definition of a mean")
SUM_OF_POWERS = SPLIT_SUM.worded("the sum of the first n powers")
EACH_PAIR_TWICE = SPLIT_SUM.worded("count each pair twice")
SIFT = SPLIT_SUM.worded("δ keeps one term of the sum")
TELESCOPE = SPLIT_SUM.worded("each term cancels part of the next")
CENTRE = ALGEBRA.worded("add and subtract the mean")


def runs_with(node: Sum) -> Test:
    """The test for a part of the summand that is not constant."""
    return lambda part: node.index in free_indices(part)


def is_whole(node: Sum) -> bool:
    """Whether it adds all n terms."""
    return node == Sum(node.body, node.index)


def _brackets(node: Sum) -> list[tuple[Add, int]]:
    """The brackets of a summand that are not constant, with their powers."""
    if node.product:
        return []
    _, varying = term_of(node.body).parted(runs_with(node))
    return [(base, power) for base, power in varying.powers if isinstance(base, Add) and power > 0]


def summed(terms: Iterable[Term], node: Sum) -> Expr:
    """The sum of each term over the range of `node`, with its constants in front."""
    summands = []
    count = N if is_whole(node) else replace(node, body=ONE)
    for constant, varying in (term.parted(runs_with(node)) for term in terms):
        if varying.powers:  # and nothing cancels against the new sum before the reader sees it
            whole = replace(node, body=varying.tree())
            summands.append(replace(constant, powers=(*constant.powers, (whole, 1))))
        else:
            summands.append(constant * term_of(count))
    return total(summands)


@rule(Sum)
def take_out_constants(node: Sum, setting: Setting) -> Iterator[Rewrite]:
    """Σc·aᵢ → c·Σaᵢ, and Σc → nc."""
    term = term_of(node.body)
    constant, varying = term.parted(runs_with(node))
    if not varying.powers and is_whole(node):
        yield Rewrite(summed([term], node), SUM_A_CONSTANT)
    elif constant != Term() and not node.product:
        yield Rewrite(summed([term], node), TAKE_OUT)


@rule(Sum)
def split_sum(node: Sum, setting: Setting) -> Iterator[Rewrite]:
    """Σ(aᵢ + c·bᵢ) → Σaᵢ + c·Σbᵢ."""
    if isinstance(node.body, Add) and not node.product:
        yield Rewrite(summed(terms_of(node.body), node), SPLIT_SUM)


@rule(Sum)
def multiply_out_a_bracket(node: Sum, setting: Setting) -> Iterator[Rewrite]:
    """Σ(aᵢ + bᵢ)cᵢ → Σaᵢcᵢ + Σbᵢcᵢ. The last bracket is opened first, and a deviation last."""
    term = term_of(node.body)
    single = [base for base, power in _brackets(node) if power == 1 and base != node.body]
    for place, base in enumerate(reversed(single)):
        terms = (term.with_(base, part) for part in terms_of(base))
        yield Rewrite(summed(terms, node), MULTIPLY_OUT, place + 9 * is_deviation(base))


@rule(Sum)
def multiply_out_beside_residual(node: Sum, setting: Setting) -> Iterator[Rewrite]:
    """Σ(ŷᵢ − ȳ)eᵢ → Σŷᵢeᵢ − ȳΣeᵢ, before any name is unfolded, since such sums are known."""
    index = Index(node.index)
    if Sym("residual", (index,)) in parts(node):
        if setting.known.may_cite("residuals-sum-to-zero"):
            yield from multiply_out_a_bracket(node, setting)
            yield from expand_square(node, setting)
            if (y := Sym("y", (index,))) in parts(node):
                yield Rewrite(
                    grafted(node, {y: fit_and_residual(index)}), definition(model.residual)
                )


@rule(Sum)
def add_up_powers(node: Sum, setting: Setting) -> Iterator[Rewrite]:
    """Σi → n(n + 1)/2, unless that is the claim."""
    match term_of(node.body).powers:
        case ((Index(node.index), power),) if power > 0 and is_whole(node):
            if node not in (setting.claim.left, setting.claim.right):
                yield Rewrite(in_sums(node, setting.context), SUM_OF_POWERS)


def _in_deviations(node: Sum) -> Expr | None:
    """A sum of products of two linear brackets, with each bracket in xᵢ − x̄ and yᵢ − ȳ."""
    varies = runs_with(node)
    if not is_whole(node) or len(term_of(node.body).parted(varies)[1].factors) != 2:
        return None
    means: dict[Expr, Expr] = {Sym(z, (Index(node.index),)): Sym(f"mean_{z}") for z in "xy"}
    changes: dict[Expr, Expr] = {}
    for bracket, _ in _brackets(node):
        linear = [(c, data.tree()) for c, data in grouped(expanded(bracket), varies) if data.powers]
        if not all(data in means for _, data in linear):
            return None
        at_means = total(collected(expanded(substitute(bracket, means))))
        deviations = [constant * term_of(data - means[data]) for constant, data in linear]
        changes[bracket] = total([*deviations, term_of(at_means)])
    return None if all(map(is_deviation, changes)) else grafted(node, changes)


@rule(Sum)
def regroup(node: Sum, setting: Setting) -> Iterator[Rewrite]:
    """Σ(yᵢ − (ȳ + β̂₁(xᵢ − x̄)))² → Σ((yᵢ − ȳ) − β̂₁(xᵢ − x̄))²."""
    if (new := _in_deviations(node)) and size(new) <= size(node):
        yield Rewrite(new, COLLECT if size(new) < size(node) else REGROUP)


@rule(Sum)
def centre(node: Sum, setting: Setting) -> Iterator[Rewrite]:
    """Σ(yᵢ − c)² → Σ((yᵢ − ȳ) + (ȳ − c))², for a claim that speaks of the means."""
    if [power for _, power in _brackets(node)] == [2] and setting.mentions("mean_x", "mean_y"):
        if new := _in_deviations(node):
            yield Rewrite(new, CENTRE)


@rule(Sum)
def expand_square(node: Sum, setting: Setting) -> Iterator[Rewrite]:
    """Σ(aᵢ + bᵢ)² → Σ(aᵢ² + 2aᵢbᵢ + bᵢ²), with inner brackets kept shut."""
    for base, power in _brackets(node):
        if power > 1:
            terms = expanded(node.body, {base}.__contains__)
            yield Rewrite(replace(node, body=total(terms)), EXPAND, is_deviation(base))


@rule(Sum)
def expand_fully(node: Sum, setting: Setting) -> Iterator[Rewrite]:
    """Multiply out every bracket of a summand but the deviations; or those too."""
    every = {part for part in parts(node.body) if node.index in free_indices(part)}
    all_but_deviations = {part for part in every if not is_deviation(part)}
    for rank, opened in enumerate((all_but_deviations, every)):
        body = total(collected(expanded(node.body, opened.__contains__)))
        if not alike(body, node.body):
            yield Rewrite(replace(node, body=body), EXPAND, rank)


@rule(Sum)
def expand_double_sum(node: Sum, setting: Setting) -> Iterator[Rewrite]:
    """ΣΣ(xᵢ − xⱼ)(yᵢ − yⱼ) → ΣΣ(xᵢyᵢ − xᵢyⱼ − xⱼyᵢ + xⱼyⱼ)."""
    for each in expand_fully(node.body, setting):
        yield replace(each, result=replace(node, body=each.result))


@rule(Sum)
def complete_sum(node: Sum, setting: Setting) -> Iterator[Rewrite]:
    """A sum that leaves out one term → the whole sum, less that term."""
    whole = Sum(node.body, node.index)
    for missing, short in (
        (node.skip, replace(whole, skip=node.skip)),
        (N, replace(whole, upper=N - 1)),
        (ONE, replace(whole, lower=TWO)),
    ):
        if missing and node == short:
            yield Rewrite(whole - substitute(node.body, {Index(node.index): missing}), SET_APART)


@rule(Sum)
def sift(node: Sum, setting: Setting) -> Iterator[Rewrite]:
    """Σⱼδᵢⱼaⱼ → aᵢ."""
    own, term = Index(node.index), term_of(node.body)
    for base in term.factors if is_whole(node) else ():
        match base:
            case Sym(model.kronecker.name, (i, j)) if own in (i, j) and i != j:
                rest = term.with_(base, Term()).tree()
                yield Rewrite(substitute(rest, {own: j if i == own else i}), SIFT)


@rule(Sum)
def telescope(node: Sum, setting: Setting) -> Iterator[Rewrite]:
    """Σ(aᵢ − aᵢ₋₁), for i from 2 to n → aₙ − a₁."""
    terms = children(node.body) if isinstance(node.body, Add) else ()
    if len(terms) != 2 or node.product or node.skip:
        return

    def at(term: Expr, place: Expr) -> Expr:
        shifted = substitute(term, {Index(node.index): place})
        return grafted(shifted, {p: tidied(p) for p in parts(shifted) if isinstance(p, Add)})

    for later, earlier in permutations(terms):
        if agree(at(later, Index(node.index) - 1), Neg(earlier)):
            yield Rewrite(at(later, node.upper) + at(earlier, node.lower), TELESCOPE)


@rule(Sum)
def count_pairs_twice(node: Sum, setting: Setting) -> Iterator[Rewrite]:
    """The sum of a symmetric term over i < j → half its sum over i ≠ j."""
    if is_whole(node) and isinstance(inner := node.body, Sum):
        whole, i, j = Sum(inner.body, inner.index), Index(inner.index), Index(node.index)
        half = inner in (replace(whole, upper=j - 1), replace(whole, lower=j + 1))
        if half and agree(inner.body, substitute(inner.body, {i: j, j: i})):
            yield Rewrite(replace(node, body=replace(whole, skip=j)) / 2, EACH_PAIR_TWICE)


@rule(Mean)
def write_out_mean(node: Mean, setting: Setting) -> Iterator[Rewrite]:
    """w̄ → Σwᵢ/n."""
    yield Rewrite(Sum(node.body, node.index) / N, OF_A_MEAN)


@rule(Sum)
def name_a_mean(node: Sum, setting: Setting) -> Iterator[Rewrite]:
    """Σwᵢ → nw̄, for a claim that speaks of w̄."""
    for part in parts(setting.claim.difference):
        if isinstance(part, Mean) and agree(Sum(part.body, part.index), node):
            yield Rewrite(N * part, OF_A_MEAN)
