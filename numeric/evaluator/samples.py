"""Small data sets to try a claim on, made to satisfy its hypotheses."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from flint import fmpq, fmpq_mat

from derivations import model
from derivations.context import Context, is_about_indices
from derivations.tree import Relation, free_indices
from numeric.evaluator import reals
from numeric.evaluator.evaluation import Effort, Evaluation, Places, Slot
from numeric.evaluator.head_start import worked_out
from numeric.evaluator.reals import Undefined

ALLOWED = {"=": (0,), "!=": (-1, 1), "<": (-1,), "<=": (-1, 0), ">": (1,), ">=": (0, 1)}

Pool = Sequence[Any]
GENERAL: Pool = [fmpq(k) for k in (-5, -3, -2, -1, 1, 2, 3, 4, 6, 7, 9)]
ABOVE_ZERO: Pool = [fmpq(k) for k in (1, 2, 3, 4, 5, 7)]
# Random data miss signs, zeros, ties and other scales.
POOLS: list[Pool] = [
    GENERAL,
    ABOVE_ZERO,
    [fmpq(k) for k in (-1, 0, 1)],
    [fmpq(k) for k in (0, 0, 1)],
    [fmpq(k) for k in (-1, 1)],
    [fmpq(k, 2) for k in (-1, 1)],
    [fmpq(k) for k in (-4, -3, -2, -1)],
    [fmpq(k, 10) for k in (1, 2, 3, 5, 9)],
    [fmpq(k, 100) for k in (-3, -1, 0, 1, 2)],
    [fmpq(k) for k in (-1000, -100, 0, 1, 100, 1000)],
    [fmpq(k) for k in (100, 101, 102, 105)],
]


@dataclass
class Sample:
    """Values for the arbitrary names, drawn when they are first needed."""

    context: Context
    n: int
    effort: Effort
    generator: random.Random
    pool: Pool | None  # None gives each name a pool of its own
    on_line: bool = False  # a perfect fit
    values: dict[Slot, Any] = field(default_factory=dict)
    pools: dict[str, Pool] = field(default_factory=dict)
    touched: dict[Slot, None] = field(default_factory=dict)

    def get(self, slot: Slot) -> Any:
        name, at = slot
        self.touched[slot] = None
        if slot not in self.values:
            if name not in self.pools:
                self.pools[name] = self.pool or self.generator.choice(POOLS)
            self.values[slot] = self.generator.choice(self.pools[name])
            if name in model.POSITIVE:
                self.values[slot] = abs(self.values[slot]) or fmpq(1)
            elif name == "y" and at and self.on_line:
                self.values[slot] = self.get(("x", at)) * self.pools[name][0] + 1
        return self.values[slot]

    def evaluation(self) -> Evaluation:
        return Evaluation(self.context, self.n, self.get, self.effort)

    def places(self, relation: Relation, evaluation: Evaluation) -> Iterator[Places]:
        """Every value of the free indices that the hypotheses on indices allow."""
        if not (names := sorted(free_indices(relation.difference))):
            yield {}
            return
        limits = [
            hypothesis
            for hypothesis in self.context.hypotheses
            if is_about_indices(hypothesis) and free_indices(hypothesis.difference) <= set(names)
        ]
        for values in product(range(1, self.n + 1), repeat=len(names)):
            places = dict(zip(names, values, strict=True))
            self.effort.spend(1)
            if all(holds(limit, evaluation, places) for limit in limits):
                yield places

    def prepare(self) -> Evaluation | None:
        """Make the data satisfy the hypotheses. Gives an evaluation on them, if they now do."""
        try:
            self.satisfy_equations(shuffle=self.pool is None)
            evaluation = self.evaluation()
            if known := worked_out(self.context, self.n, self.values):
                evaluation.learn_from(known)
            elif not self._is_in_domain(evaluation):
                return None
            return evaluation if self._satisfies_hypotheses(evaluation) else None
        except Undefined:
            return None

    def _satisfies_hypotheses(self, evaluation: Evaluation) -> bool:
        return all(
            holds(hypothesis, evaluation, places)
            for hypothesis in self.context.hypotheses
            if not is_about_indices(hypothesis)
            for places in self.places(hypothesis, evaluation)
        )

    def _is_in_domain(self, evaluation: Evaluation) -> bool:
        """Whether σ and its like are positive, and x varies."""
        if any(name in model.POSITIVE and value <= 0 for (name, _), value in self.values.items()):
            return False
        first, *others = [evaluation.symbol(model.x, {"i": k}) for k in range(1, self.n + 1)]
        return any(reals.sign(x + -first) for x in others)

    def satisfy_equations(self, shuffle: bool) -> None:
        """Solve the equations for one name after another, where they are linear in it."""
        equations = [
            h for h in self.context.hypotheses if h.sign == "=" and not is_about_indices(h)
        ]
        if not equations:
            return
        uses = []
        for equation in equations:
            self.touched = {}
            self._gaps([equation])
            uses.append(self.touched)
        names = sorted({name for use in uses for name, _ in use}, key=lambda name: name not in "xy")
        if shuffle:
            self.generator.shuffle(names)
        last = [max((names.index(name) for name, _ in use), default=-1) for use in uses]
        for place, name in enumerate(names):
            group = [k for k, own in enumerate(last) if own == place]
            slots = list({slot: None for k in group for slot in uses[k] if slot[0] == name})
            self._solve([equations[k] for k in group], slots[::-1])

    def _gaps(self, equations: list[Relation]) -> list[Any]:
        evaluation = self.evaluation()
        gaps = [
            evaluation.value(equation.difference, places)
            for equation in equations
            for places in self.places(equation, evaluation)
        ]
        return [gap if isinstance(gap, fmpq) else fmpq(1) for gap in gaps]

    def _solve(self, equations: list[Relation], slots: list[Slot]) -> None:
        if not any(self._gaps(equations)):
            return
        first = self.values[slots[0]]

        def move(place: int, step: Any) -> None:
            self.values[slots[place]] += step

        linear_step(lambda: self._gaps(equations), move, len(slots))
        for _ in range(12):  # not linear, as Σxᵢ² = n is not: try simple values
            if not any(self._gaps(equations)):
                return
            pool = self.generator.choice([*POOLS[1:6], [first]])
            self.values.update({slot: self.generator.choice(pool) for slot in slots})


def linear_step(
    gaps: Callable[[], list[Any]], move: Callable[[int, Any], None], count: int
) -> None:
    """Move `count` values so that the gaps close, if the gaps are linear in them."""
    before, columns = gaps(), []
    for place in range(count):
        move(place, 1)
        columns.append([new - old for new, old in zip(gaps(), before, strict=True)])
        move(place, -1)
    reduced, rank = fmpq_mat([*columns, before]).transpose().rref()
    for row in reduced.tolist()[:rank]:
        pivot = next(k for k, entry in enumerate(row) if entry)
        if pivot < count:
            move(pivot, -row[-1])


def holds(relation: Relation, evaluation: Evaluation, places: Places) -> bool:
    """Whether a relation is sure to hold."""
    return reals.sign(evaluation.value(relation.difference, places)) in ALLOWED[relation.sign]
