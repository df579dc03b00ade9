"""Look for small whole-number matrices on which a claim is defined, or false."""

from __future__ import annotations

import random
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from flint import fmpq, fmpq_mat

from derivations import model as scalars
from derivations.matrices import model
from derivations.matrices.shapes import unbolded
from derivations.matrices.terms import Shaped, Size, Term
from derivations.tree import Sym
from numeric.evaluator import reals
from numeric.evaluator.counterexamples import Example
from numeric.evaluator.evaluation import Effort
from numeric.evaluator.matrices import (
    Grid,
    MatrixEvaluation,
    add,
    each,
    factored,
    identity,
    multiply,
    transpose,
)
from numeric.evaluator.reals import Undefined, Unevaluable
from numeric.evaluator.samples import ALLOWED, linear_step
from numeric.evaluator.search import SEARCH_TERMS, Finding

SIZES = [(3, 2), (3, 2), (4, 2), (3, 1), (4, 3), (5, 2), (3, 2), (5, 3)]  # n and p
POOLS = [(0, 0, 1), (0, 1, 2), (-1, 0, 1, 2), (-3, -2, -1, 1, 2, 3, 5), (1, 2, 3)]
# By custom these are weights or covariances, so a counterexample may not rest on their asymmetry.
POSITIVE_DEFINITE = ("W", "V", r"\Sigma", r"\Omega")
TRIALS = 80


@dataclass
class _Sample:
    shapes: Shaped
    effort: Effort
    generator: random.Random
    trial: int
    values: dict[Sym, Grid] = field(default_factory=dict)
    sizes: dict[Size, int] = field(default_factory=dict)
    touched: dict[Sym, None] = field(default_factory=dict)

    def size(self, size: Size) -> int:
        if not self.sizes:
            self.sizes["n"], self.sizes["p"] = SIZES[self.trial % len(SIZES)]
        if size not in self.sizes:
            # A factor that a hypothesis brings in, as X = QR does, is meant to be square.
            free = self.sizes["p"] if self.shapes.relations[1:] else self.generator.choice((2, 3))
            self.sizes[size] = size if isinstance(size, int) else free
        return self.sizes[size]

    def get(self, name: Sym, rows: int, columns: int) -> Grid:
        self.touched[name] = None
        if name not in self.values:
            self.values[name] = self._draw(name, rows, columns)
        return self.values[name]

    def _draw(self, name: Sym, rows: int, columns: int) -> Grid:
        choose, pool = self.generator.choice, POOLS[self.trial // 2 % len(POOLS)]
        grid = [[fmpq(choose(pool)) for _ in range(columns)] for _ in range(rows)]
        style = self.trial % 3 if len(self.shapes.relations) > 1 or self.shapes.covariance else 0
        if name.name in scalars.POSITIVE:
            return [[abs(grid[0][0]) or fmpq(1)]]
        if name.name == model.UNIT:
            return transpose([choose(identity(rows))])
        if name == model.X:
            grid = [[fmpq(1), *row[1:]] for row in grid] if self.trial % 2 == 0 else grid
            return grid if fmpq_mat(grid).rank() == columns else self._draw(name, rows, columns)
        if rows == columns > 1 and (style == 1 or unbolded(name) in POSITIVE_DEFINITE):
            return add(multiply(grid, transpose(grid)), identity(rows))
        if rows == columns > 1 and style == 2:  # a projection, for hypotheses such as A² = A
            return [[cell * choose((0, 1, 1)) for cell in row] for row in identity(rows)]
        return grid

    def sides(self, relation: tuple[Term, str, Term]) -> tuple[Grid, Grid]:
        evaluation = MatrixEvaluation(self.size, self.get, self.shapes.covariance, self.effort)
        return evaluation.value(relation[0]), evaluation.value(relation[2])

    def gaps(self) -> list[Any]:
        equations = (relation for relation in self.shapes.relations[1:] if relation[1] == "=")
        cells = (
            cell for relation in equations for row in _minus(*self.sides(relation)) for cell in row
        )
        return [cell if isinstance(cell, fmpq) else fmpq(1) for cell in cells]

    def satisfy_hypotheses(self) -> bool:
        """Solve the equations for one matrix, if they are linear in it."""
        if any(self.gaps()):
            names = [
                name
                for name in self.touched
                if name != model.X and name.name not in scalars.POSITIVE
            ]
            if not names:
                return False
            grid = self.values[names[-1 - self.trial // 3 % len(names)]]
            cells = [(row, k) for row in grid for k in range(len(row))]

            def move(place: int, step: Any) -> None:
                cells[place][0][cells[place][1]] += step

            linear_step(self.gaps, move, len(cells))
        return all(_holds(*self.sides(each), each[1]) for each in self.shapes.relations[1:])


def _minus(left: Grid, right: Grid) -> Grid:
    return add(left, each(lambda cell: -cell, right))


def _holds(left: Grid, right: Grid, sign: str) -> bool | None:
    """None where it cannot be told. Between square matrices, ≥ is positive semi-definite."""
    gap = _minus(left, right)
    if len(gap) == len(gap[0]) > 1 and sign[0] in "<>":
        factors = factored(gap if sign[0] == ">" else _minus(right, left))
        return factors is not None and (sign[1:] == "=" or all(factors[1]))
    signs = {reals.sign(cell) for row in gap for cell in row}
    if sign == "!=":
        return bool(signs - {0, None}) or (None if None in signs else False)
    if signs - {None, *ALLOWED[sign]}:
        return False
    return None if None in signs else True


def search_matrices(shapes: Shaped, thorough: bool = True) -> Finding:
    """The earliest trials have the smallest sizes and entries."""
    effort, generator = Effort(limit=SEARCH_TERMS), random.Random(0)
    witness = False
    obstacle = "no matrices were found on which it has a value and its hypotheses hold"
    try:
        for trial in range(TRIALS):
            sample = _Sample(shapes, effort, generator, trial)
            with suppress(Undefined):
                if not sample.satisfy_hypotheses():
                    continue
                left, right = sample.sides(shapes.relations[0])
                if _holds(left, right, shapes.relations[0][1]) is False:
                    values = {
                        (name.name, name.indices): grid for name, grid in sample.values.items()
                    }
                    values["p", ()] = [[fmpq(sample.size("p"))]]
                    return Finding(Example(sample.size("n"), values, {}, left, right), True)
                witness = True
                if not thorough:
                    break
    except Unevaluable as stop:
        obstacle = str(stop)
    return Finding(None, witness, "" if witness else obstacle)
