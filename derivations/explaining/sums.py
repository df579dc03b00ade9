"""Rules for sums."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from derivations.explaining.algebra import alike, size
from derivations.explaining.fingerprints import agree
from derivations.explaining.rewriting import Rewrite, Setting, grafted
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
from derivations.reasons import ALGEBRA, COLLECT, EXPAND, SPLIT_SUM, TAKE_OUT
from derivations.tree import (
    ONE,
    TWO,
    Add,
    Expr,
    Index,
    Mean,
    N,
    Sum,
    Sym,
    free_indices,
    substitute,
    walk,
)

MULTIPLY_OUT = SPLIT_SUM.worded("multiply out and split the sum")
SUM_A_CONSTANT = TAKE_OUT.worded("the sum of a constant")
SET_APART = SPLIT_SUM.worded("the whole sum, less one term")
REGROUP = ALGEBRA.worded("regroup")
OF_A_MEAN = ALGEBRA.worded("definition of a mean")
SUM_OF_POWERS = SPLIT_SUM.worded("the sum of the first n powers")
EACH_PAIR_TWICE = SPLIT_SUM.worded("count each pair twice")
CENTRE = ALGEBRA.worded("add and subtract the mean")


def runs_with(node: Sum) -> Test:
    return lambda part: node.index in free_indices(part)


def _summand(node: Expr) -> Iterator[tuple[Sum, Term]]:
    """`node` and what it adds up, if it is a sum over all n terms."""
    if isinstance(node, Sum) and node == Sum(node.body, node.index):
        yield node, term_of(node.body)


def _brackets(node: Sum) -> list[tuple[Add, int]]:
    powers = term_of(node.body).parted(runs_with(node))[1].powers
    return [(base, power) for base, power in powers if isinstance(base, Add) and power > 0]


def summed(terms: Iterable[Term], node: Sum) -> Expr:
    """The sum of each term, with its constants in front."""
    summands = []
    count = N if node == Sum(node.body, node.index) else replace(node, body=ONE)
    for constant, varying in (term.parted(runs_with(node)) for term in terms):
        if varying.powers:  # and nothing cancels against the new sum before the reader sees it
            whole = replace(node, body=varying.tree())
            summands.append(replace(constant, powers=(*constant.powers, (whole, 1))))
        else:
            summands.append(constant * term_of(count))
    return total(summands)


def take_out_constants(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """Σc·aᵢ → c·Σaᵢ, and Σc → nc."""
    for each, term in _summand(node):
        constant, varying = term.parted(runs_with(each))
        if constant != Term() or not varying.powers:
            yield Rewrite(summed([term], each), TAKE_OUT if varying.powers else SUM_A_CONSTANT)


def split_sum(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """Σ(aᵢ + c·bᵢ) → Σaᵢ + c·Σbᵢ."""
    for each, _ in _summand(node):
        if isinstance(each.body, Add):
            yield Rewrite(summed(terms_of(each.body), each), SPLIT_SUM)


def multiply_out_a_bracket(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """Σ(aᵢ + bᵢ)cᵢ → Σaᵢcᵢ + Σbᵢcᵢ. A deviation is the last to be opened."""
    for each, term in _summand(node):
        single = [base for base, power in _brackets(each) if power == 1 and base != each.body]
        for place, base in enumerate(reversed(single)):
            terms = (term.with_(base, part) for part in terms_of(base))
            yield Rewrite(summed(terms, each), MULTIPLY_OUT, place + 9 * is_deviation(base))


def multiply_out_beside_residual(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """Σ(ŷᵢ − ȳ)eᵢ → Σŷᵢeᵢ − ȳΣeᵢ, before any name is unfolded, since such sums are known."""
    for each, _ in _summand(node):
        if Sym("residual", (Index(each.index),)) in walk(node):
            if setting.known.may_cite("residuals-sum-to-zero"):
                yield from multiply_out_a_bracket(node, setting)
                yield from expand_square(node, setting)


def add_up_powers(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """Σi → n(n + 1)/2."""
    for each, term in _summand(node):
        is_power = [(base, power > 0) for base, power in term.powers] == [(Index(each.index), True)]
        if is_power and node not in (setting.claim.left, setting.claim.right):
            yield Rewrite(in_sums(node, setting.context), SUM_OF_POWERS)


def _in_deviations(node: Expr) -> Iterator[Expr]:
    """A sum of products of two linear brackets, with each bracket in xᵢ − x̄ and yᵢ − ȳ."""
    for each, term in _summand(node):
        varies = runs_with(each)
        if sum(power for _, power in term.parted(varies)[1].powers) != 2:
            return
        means: dict[Expr, Expr] = {Sym(z, (Index(each.index),)): Sym(f"mean_{z}") for z in "xy"}
        changes: dict[Expr, Expr] = {}
        for base, _ in _brackets(each):
            parts = [(c, v.tree()) for c, v in grouped(expanded(base), varies) if v.powers]
            if not all(data in means for _, data in parts):
                return
            rest = total(collected(expanded(substitute(base, means))))
            spread = [constant * term_of(data - means[data]) for constant, data in parts]
            changes[base] = total([*spread, term_of(rest)])
        if not all(map(is_deviation, changes)):
            yield grafted(node, changes)


def regroup(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """Σ(yᵢ − (ȳ + β̂₁(xᵢ − x̄)))² → Σ((yᵢ − ȳ) − β̂₁(xᵢ − x̄))²."""
    for new in _in_deviations(node):
        if size(new) <= size(node):
            yield Rewrite(new, COLLECT if size(new) < size(node) else REGROUP)


def centre(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """Σ(yᵢ − c)² → Σ((yᵢ − ȳ) + (ȳ − c))², for a claim that speaks of the means."""
    if isinstance(node, Sum) and [power for _, power in _brackets(node)] == [2]:
        if {"mean_x", "mean_y"} & setting.context.reach(setting.claim.difference):
            for new in _in_deviations(node):
                yield Rewrite(new, CENTRE)


def expand_square(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """Σ(aᵢ + bᵢ)² → Σ(aᵢ² + 2aᵢbᵢ + bᵢ²), with inner brackets kept shut."""
    for each, _ in _summand(node):
        for base, power in _brackets(each):
            if power > 1:
                terms = expanded(each.body, {base}.__contains__)
                yield Rewrite(replace(each, body=total(terms)), EXPAND, is_deviation(base))


def expand_fully(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """Multiply out every bracket of a summand; or every one but the deviations."""
    for each, _ in _summand(node):
        brackets = {part for part in walk(each.body) if runs_with(each)(part)}
        for rank, opened in enumerate((brackets - {*filter(is_deviation, brackets)}, brackets)):
            body = total(collected(expanded(each.body, opened.__contains__)))
            if not alike(body, each.body):
                yield Rewrite(replace(each, body=body), EXPAND, rank)


def expand_double_sum(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """ΣΣ(xᵢ − xⱼ)(yᵢ − yⱼ) → ΣΣ(xᵢyᵢ − xᵢyⱼ − xⱼyᵢ + xⱼyⱼ)."""
    if isinstance(node, Sum) and isinstance(node.body, Sum):
        for each in expand_fully(node.body, setting):
            yield replace(each, result=replace(node, body=each.result))


def complete_sum(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """A sum that leaves out one term → the whole sum, less that term."""
    if isinstance(node, Sum) and not node.product:
        whole = Sum(node.body, node.index)
        for missing, short in (
            (node.skip, replace(whole, skip=node.skip)),
            (N, replace(whole, upper=N - 1)),
            (ONE, replace(whole, lower=TWO)),
        ):
            if missing and node == short:
                term = substitute(node.body, {Index(node.index): missing})
                yield Rewrite(whole - term, SET_APART)


def count_pairs_twice(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """The sum of a symmetric term over i < j → half its sum over i ≠ j."""
    for outer, _ in _summand(node):
        if isinstance(inner := outer.body, Sum):
            whole, i, j = Sum(inner.body, inner.index), Index(inner.index), Index(outer.index)
            half = inner in (replace(whole, upper=j - 1), replace(whole, lower=j + 1))
            if half and agree(inner.body, substitute(inner.body, {i: j, j: i})):
                yield Rewrite(replace(outer, body=replace(whole, skip=j)) / 2, EACH_PAIR_TWICE)


def write_out_mean(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """w̄ → Σwᵢ/n."""
    if isinstance(node, Mean):
        yield Rewrite(Sum(node.body, node.index) / N, OF_A_MEAN)


def name_a_mean(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """Σwᵢ → nw̄, for a claim that speaks of w̄."""
    for each, _ in _summand(node):
        for part in walk(setting.claim.difference):
            if isinstance(part, Mean) and agree(Sum(part.body, part.index), each):
                yield Rewrite(N * part, OF_A_MEAN)
