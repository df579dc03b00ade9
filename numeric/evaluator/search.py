"""Look for data on which a claim is defined, and for the simplest on which it is false.

Simplest means the smallest n, then whole numbers nearest zero, positive before negative.
"""

from __future__ import annotations

import random
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, cycle, islice
from typing import Any

from flint import fmpq

from derivations.context import Context
from derivations.model import POSITIVE
from derivations.tree import Expr, Func, Moment, Num, Relation, Sym
from numeric.evaluator import reals
from numeric.evaluator.evaluation import Effort, Places, Slot
from numeric.evaluator.reals import Undefined, Unevaluable
from numeric.evaluator.samples import ABOVE_ZERO, ALLOWED, GENERAL, POOLS, Sample

SEARCH_TERMS = 120_000
SHRINK_TERMS = 60_000
SIMPLE = [fmpq(k) for k in (0, 1, -1, 2, -2, 3, 4)]


@dataclass(frozen=True)
class Example:
    """Data, the free indices, and the two sides' values there."""

    n: int
    values: dict[Slot, Any]
    places: Places
    left: Any
    right: Any
    unused: frozenset[str] = frozenset()  # names that neither the claim nor a hypothesis has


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
    witness, obstacle = False, "no data were found on which its hypotheses hold"
    try:
        for sample in _samples(claim, context, effort, generator):
            if not _prepare(sample):
                continue
            try:
                example = _falsify(claim, sample)
            except Undefined as undefined:
                obstacle = f"it has no value on any data tried: {undefined}"
                continue
            if example:
                return Finding(_simplest(claim, sample, example) if shrink else example, True)
            witness = True
            if not thorough:
                break
    except (Unevaluable, RecursionError) as stop:
        if effort.terms <= effort.limit or not context.hypotheses:
            obstacle = str(stop) if isinstance(stop, Unevaluable) else "it is nested too deeply"
    return Finding(None, witness, "" if witness else obstacle)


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
    for n in (3, 4):
        for pool in (GENERAL, ABOVE_ZERO):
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


def _prepare(sample: Sample) -> bool:
    with suppress(Undefined):
        sample.satisfy_equations(shuffle=sample.pool is None)
        return sample.is_valid()
    return False


def _falsify(claim: Relation, sample: Sample) -> Example | None:
    """Raises `Undefined` if the claim has no value at any index."""
    evaluation = sample.evaluation()
    failure: Undefined | None = Undefined("no indices satisfy its hypotheses")
    for places in sample.places(claim, evaluation):
        try:
            left, right = (
                evaluation.value(claim.left, places),
                evaluation.value(claim.right, places),
            )
        except Undefined as undefined:
            failure = failure and undefined
            continue
        failure = None
        if reals.sign(left + -right) not in (None, *ALLOWED[claim.sign]):
            unused = {name for name, _ in sample.values} - {name for name, _ in sample.touched}
            return Example(sample.n, dict(sample.values), places, left, right, frozenset(unused))
    if failure:
        raise failure
    return None


def _attempt(claim: Relation, sample: Sample) -> Example | None:
    with suppress(Undefined):
        return _falsify(claim, sample) if _prepare(sample) else None
    return None


def _size(example: Example) -> tuple[Any, ...]:
    values = example.values.values()
    return sum(v.q for v in values) - len(values), sum(2 * abs(v) + (v < 0) for v in values)


def _simplest(claim: Relation, sample: Sample, best: Example) -> Example:
    on_line = sample.on_line
    sample = replace(sample, effort=Effort(limit=SHRINK_TERMS), on_line=False)
    with suppress(Unevaluable):
        smaller = (
            _attempt(claim, replace(sample, n=n, pool=pool, values={}, pools={}))
            for n in range(3, min(best.n, 9))
            for pool in POOLS
        )
        best = next(filter(None, smaller), best)
        # Most false claims are false on the plainest data of all, which saves shrinking to them.
        for lone in (best.n, 1):
            plain = {slot: fmpq(_plainest(slot, best.n, lone)) for slot in best.values}
            found = _attempt(claim, replace(sample, n=best.n, values=plain))
            if found and _size(found) <= _size(best):
                best = found
                break
        else:
            best = _shrunk(claim, sample, _shrunk(claim, sample, best))
        # A perfect fit or a tie survives no change of one value, so start again from small ones.
        for pool in POOLS[2:4] * 6 if _size(best)[0] else ():
            fresh = replace(sample, n=best.n, pool=pool, values={}, pools={}, on_line=on_line)
            best = min(best, _attempt(claim, fresh) or best, key=_size)
    return replace(best, values={s: v for s, v in best.values.items() if s[0] not in best.unused})


def _plainest(slot: Slot, n: int, lone: int) -> int:
    """x is 0 but for its last term, and any other sequence but for the term at `lone`."""
    name, at = slot
    return int(name in POSITIVE or at == (n if name == "x" else lone,))


def _shrunk(claim: Relation, sample: Sample, best: Example) -> Example:
    """Make each value in turn as simple as it can be."""
    with suppress(Unevaluable):
        for slot in [slot for slot in best.values if slot[0] not in best.unused]:
            for value in SIMPLE:
                values = {**best.values, slot: value}
                if _size(replace(best, values=values)) >= _size(best):
                    break
                found = _attempt(claim, replace(sample, n=best.n, values=values))
                if found and _size(found) < _size(best):
                    best = found
                    break
    return best
