"""Look for data on which a claim is defined, and for data on which it is false."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, cycle, islice
from typing import Any

from flint import fmpq

from derivations.context import Context
from derivations.tree import Expr, Func, Moment, Num, Relation, Sym
from numeric.evaluator.counterexamples import Example, falsify, simplest
from numeric.evaluator.evaluation import Effort, Slot
from numeric.evaluator.head_start import first_values
from numeric.evaluator.reals import Undefined, Unevaluable
from numeric.evaluator.samples import ABOVE_ZERO, GENERAL, POOLS, Sample

SEARCH_TERMS = 120_000
QUICK_SAMPLES = 4  # for an inequality, which may well hold on the first by chance


@dataclass(frozen=True)
class Finding:
    counterexample: Example | None = None
    witness: bool = False  # some data satisfy the hypotheses and give both sides a value
    obstacle: str = ""  # why there are none


def search(
    claim: Relation,
    context: Context,
    thorough: bool = True,
    shrink: bool = True,
    terms: int = SEARCH_TERMS,
) -> Finding:
    """Try a claim on small data. Unless `thorough`, stop at the first that it is defined on."""
    if context.matrices:
        return _in_matrix_form(claim, context, thorough, shrink)
    effort, generator = Effort(limit=terms), random.Random(0)
    enough = 1 if claim.sign == "=" else QUICK_SAMPLES
    witnesses, obstacle = 0, "no data were found on which its hypotheses hold"
    try:
        for sample in _samples(claim, context, effort, generator):
            if not (evaluation := sample.prepare()):
                continue
            try:
                example = falsify(claim, sample, evaluation)
            except Undefined as undefined:
                obstacle = f"it has no value on any data tried: {undefined}"
                continue
            if example:
                return Finding(simplest(claim, sample, example) if shrink else example, True)
            witnesses += 1
            if not thorough and witnesses == enough:
                break
    except (Unevaluable, RecursionError) as stop:
        if effort.terms <= effort.limit or not context.hypotheses:
            obstacle = str(stop) if isinstance(stop, Unevaluable) else "it is nested too deeply"
    return Finding(None, True) if witnesses else Finding(obstacle=obstacle)


def _in_matrix_form(claim: Relation, context: Context, thorough: bool, shrink: bool) -> Finding:
    from derivations.matrices.entries import scalar_claims
    from derivations.matrices.shapes import shaped
    from derivations.matrices.terms import ShapeError
    from numeric.evaluator.matrix_search import search_matrices

    try:
        shapes = shaped([claim, *context.hypotheses], context)
        if not shapes.entrywise:
            if context.other_errors:
                return Finding(obstacle="the errors do not follow the standard model")
            return search_matrices(shapes, thorough)
        entries, scalar = scalar_claims(shapes, context)
    except ShapeError as error:
        return Finding(obstacle=str(error))
    findings = [search(entry, scalar, thorough, shrink) for entry in entries]
    return min(findings, key=lambda finding: (not finding.counterexample, finding.witness))


def _samples(
    claim: Relation, context: Context, effort: Effort, generator: random.Random
) -> Iterator[Sample]:
    ready = first_values(context) or [{}]
    for values in ready[:1] if claim.sign == "=" else ready:
        yield Sample(context, 3, effort, generator, GENERAL, values=values)
    for n, pool in (3, ABOVE_ZERO), (4, GENERAL), (4, ABOVE_ZERO):
        yield Sample(context, n, effort, generator, pool)
    nodes = [
        node for each in (claim, *context.hypotheses) for node in context.nodes(each.difference)
    ]
    large = _telling_sizes(nodes)
    for n in large:
        yield Sample(context, n, effort, generator, GENERAL)
        if claim.sign != "=":  # bounds are often reached with one point apart from all the rest
            apart: dict[Slot, Any] = {("x", (k,)): fmpq(int(k == n)) for k in range(1, n + 1)}
            yield Sample(context, n, effort, generator, GENERAL, values=apart)
    if not any(isinstance(node, Sym) and node.indices for node in nodes):  # no data, so it is cheap
        yield from (Sample(context, n, effort, generator, GENERAL) for n in (100, 1000))
    if not any(isinstance(node, Moment) for node in nodes):  # these cost too much at a large n
        large += [12, 30]
    # Two rational functions that agree on a few random points are all but surely equal.
    delicate = claim.sign != "=" or context.hypotheses or any(isinstance(n, Func) for n in nodes)
    sizes = chain.from_iterable((3, 3, 3, 3, 3, 4, 4, n) for n in cycle(large))
    for trial, n in enumerate(islice(sizes, 400 if delicate else 12)):
        shared = POOLS[trial // 2 % len(POOLS)] if trial % 2 else None
        yield Sample(context, n, effort, generator, shared, on_line=trial % 7 == 0)


def _telling_sizes(nodes: list[Expr]) -> list[int]:
    """A number in the claim may be the n at which something changes."""
    ratios = (node.value.as_integer_ratio() for node in nodes if isinstance(node, Num))
    numbers = sorted({part for ratio in ratios for part in ratio if 3 < part <= 100})[-3:]
    return sorted({5, 6, 8, *numbers, *(number + 1 for number in numbers)})
