"""Counterexamples for a person with a pencil.

Simplest means the smallest n, then whole numbers nearest zero, positive before negative.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any

from flint import fmpq

from derivations import model
from derivations.context import Context
from derivations.tree import Add, Moment, Relation
from numeric.evaluator import reals
from numeric.evaluator.evaluation import Effort, Evaluation, Places, Slot
from numeric.evaluator.reals import Undefined, Unevaluable
from numeric.evaluator.samples import ALLOWED, POOLS, Pool, Sample

SHRINK_TERMS = 60_000
SIMPLE = [fmpq(k) for k in (0, 1, -1, 2, -2, 3, 4)]
Values = dict[Slot, Any]


@dataclass(frozen=True)
class Example:
    """Data, the free indices, and the two sides' values there."""

    n: int
    values: Values
    places: Places
    left: Any
    right: Any


def falsify(claim: Relation, sample: Sample, evaluation: Evaluation) -> Example | None:
    """Raises `Undefined` if the claim has no value at any index."""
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
            return Example(sample.n, dict(sample.values), places, left, right)
    if failure:
        raise failure
    return None


def simplest(claim: Relation, sample: Sample, example: Example) -> Example:
    """A counterexample as simple as can be found, starting from one on `sample`."""
    shrinker = _Shrinker(claim, sample, example, _unused(claim, sample.context))
    with suppress(Unevaluable):  # the budget is spent
        shrinker.try_smaller_n()
        # Most false claims are false on very plain data, which saves shrinking to them.
        if shrinker.try_plain_data() and not sample.context.hypotheses:
            shrinker.shrink([(name, at) for name, at in shrinker.shown if not at])
        else:
            for _ in range(2):
                shrinker.shrink(list(shrinker.shown))
        if any(value.q > 1 or abs(value) > 2 for value in shrinker.shown.values()):
            shrinker.try_small_values()
    return replace(shrinker.best, values=shrinker.shown)


@dataclass
class _Shrinker:
    claim: Relation
    sample: Sample
    best: Example
    unused: set[str]  # as `Context.reach` names them
    effort: Effort = field(default_factory=lambda: Effort(limit=SHRINK_TERMS))

    @property
    def shown(self) -> Values:
        values = self.best.values
        return {s: v for s, v in values.items() if s[0] + "[]" * bool(s[1]) not in self.unused}

    def _attempt(self, n: int, values: Values, pool: Pool | None = None) -> Example | None:
        """On these values, or else on new ones from a pool."""
        on_line = self.sample.on_line and not values
        trial = Sample(
            self.sample.context, n, self.effort, self.sample.generator, pool, on_line, values
        )
        with suppress(Undefined):
            evaluation = trial.prepare()
            return falsify(self.claim, trial, evaluation) if evaluation else None
        return None

    def _keep_if_simpler(self, found: Example | None) -> bool:
        if found and _size(found.values) < _size(self.best.values):
            self.best = found
        return self.best is found

    def try_smaller_n(self) -> None:
        smaller = (self._attempt(n, {}, p) for n in range(3, min(self.best.n, 9)) for p in POOLS)
        self.best = next(filter(None, smaller), self.best)

    def try_plain_data(self) -> bool:
        tried, slots = [], list(self.shown)
        for values in _plain_values(self.best):
            if (used := [values[slot] for slot in slots]) not in tried:
                tried.append(used)
                if found := self._attempt(self.best.n, values, self.sample.pool):
                    self.best = found
                    return True
        return False

    def shrink(self, slots: list[Slot]) -> None:
        """Make each value in turn as simple as it can be."""
        for slot in slots:
            for value in SIMPLE[1:] if slot[0] in model.POSITIVE else SIMPLE:
                values = {**self.best.values, slot: value}
                if values == self.best.values:
                    break
                if self._keep_if_simpler(self._attempt(self.best.n, values, self.sample.pool)):
                    break

    def try_small_values(self) -> None:
        """A perfect fit or a tie survives no change of one value, so start again."""
        for pool in POOLS[2:4] * 6:
            self._keep_if_simpler(self._attempt(self.best.n, {}, pool))


def _unused(claim: Relation, context: Context) -> set[str]:
    """The names that a sample may give values to, though the claim does not depend on them."""
    said = Add(tuple(each.difference for each in (claim, *context.hypotheses)))
    used = set(context.reach(said))
    if any(isinstance(node, Moment) for node in context.operators(said)):
        used |= context.reach(model.error) | context.reach(context.error_variance or model.sigma)
        if not context.is_random(said):
            used.discard("y[]")
    return {"x[]", "y[]", "beta_0", "beta_1", "sigma"} - used


def _size(values: Values) -> tuple[Any, Any]:
    fractions = sum([value.q - 1 for value in values.values()])
    return fractions, sum([2 * value if value >= 0 else 1 - 2 * value for value in values.values()])


def _plain_values(example: Example) -> Iterator[Values]:
    """Data that are 0 but for one or two terms of a sequence, the plainest first."""
    n = example.n
    xs = {n: 1}, {n - 1: 1, n: 1}, {1: -1, n: 1}, {n: 2}, {2: 1, n: 2}
    others = {n: 1}, {1: 1}, {2: 1}, {n: 2}
    for x, constant, other in product(xs, (0, 1), others):
        values = {}
        for name, at in example.values:
            value = (x if name == "x" else other).get(at[0], 0) if len(at) == 1 else constant
            values[name, at] = fmpq(1 if name in model.POSITIVE else value)
        yield values
