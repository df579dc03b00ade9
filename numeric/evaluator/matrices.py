"""The value of a matrix formula on small matrices, entry by entry."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from operator import mul
from typing import Any

from flint import fmpq

from derivations import model as scalars
from derivations.matrices import model
from derivations.matrices.terms import Size, Term
from derivations.tree import Sym
from numeric.evaluator import reals
from numeric.evaluator.evaluation import Effort
from numeric.evaluator.layers import Dual, Random, apply, expected, power
from numeric.evaluator.reals import Undefined, Unevaluable

Grid = list[list[Any]]


def multiply(left: Grid, right: Grid) -> Grid:
    columns = transpose(right)
    return [[sum(map(mul, row, column), fmpq(0)) for column in columns] for row in left]


def transpose(grid: Grid) -> Grid:
    return [list(column) for column in zip(*grid, strict=True)]


def add(*grids: Grid) -> Grid:
    return [
        [sum(cells, fmpq(0)) for cells in zip(*rows, strict=True)]
        for rows in zip(*grids, strict=True)
    ]


def each(change: Callable[[Any], Any], grid: Grid) -> Grid:
    return [[change(cell) for cell in row] for row in grid]


def identity(size: int) -> Grid:
    return [[fmpq(int(row == column)) for column in range(size)] for row in range(size)]


def inverse(grid: Grid) -> Grid:
    """By Gauss–Jordan elimination, as entries may carry derivatives."""
    size = len(grid)
    rows = [row + unit for row, unit in zip(grid, identity(size), strict=True)]
    for step in range(size):
        pivot = next((k for k in range(step, size) if rows[k][step] != 0), step)
        rows[step], rows[pivot] = rows[pivot], rows[step]
        scale = apply("inverse", rows[step][step])
        rows[step] = [cell * scale for cell in rows[step]]
        for k, row in enumerate(rows):
            if k != step:
                rows[k] = [a + -row[step] * b for a, b in zip(row, rows[step], strict=True)]
    return [row[size:] for row in rows]


def factored(grid: Grid) -> tuple[Grid, list[Any]] | None:
    """L and the diagonal of D in LDL′, or None unless `grid` is positive semi-definite."""
    if not all(isinstance(cell, fmpq) for row in grid for cell in row):
        raise Undefined("a matrix with irrational entries cannot be factored exactly")
    if grid != transpose(grid):
        return None
    columns, diagonal = [], []
    for step in range(len(grid)):
        pivot, column = grid[step][step], [row[step] for row in grid]
        if pivot < 0 or (pivot == 0 and any(column)):
            return None
        unit = [cell / pivot if pivot else cell for cell in column]
        grid = add(grid, [[-a * b for b in column] for a in unit])
        columns.append(unit)
        diagonal.append(pivot)
    return transpose(columns), diagonal


@dataclass
class MatrixEvaluation:
    sizes: Callable[[Size], int]
    data: Callable[[Sym, int, int], Grid]
    covariance: Term | None
    effort: Effort
    fixed: Mapping[Term | Sym, Grid] = field(default_factory=dict)  # variables, and a random y
    level: int = 0

    def value(self, term: Term) -> Grid:
        rows, columns = self.sizes(term.rows), self.sizes(term.columns)
        self.effort.spend(rows * columns * (1 + 4 * self.level))
        match term.kind:
            case "zero" | "ones":
                return [[fmpq(int(term.kind == "ones"))] * columns for _ in range(rows)]
            case "identity":
                return identity(rows)
            case "number":
                return [[fmpq(term.detail.numerator, term.detail.denominator)]]
            case "size":
                return [[fmpq(self.sizes(term.detail))]]
            case "variable":
                return self.fixed[term]
            case "name" if term.detail.name == "pi":
                return [[reals.PI]]
            case "name":
                return self.fixed.get(term.detail) or self.data(term.detail, rows, columns)
            case "E" | "Cov":
                return self._moment(term)
            case "gradient":
                return self._gradient(*term.args)
        args = [self.value(arg) for arg in term.args]
        match term.kind:
            case "add":
                return add(*args)
            case "scale":
                return each(lambda cell: cell * args[0][0][0], args[1])
            case "product":
                result = args.pop()
                while args:
                    result = multiply(args.pop(), result)
                return result
            case "transpose":
                return transpose(args[0])
            case "inverse":
                return inverse(args[0])
            case "trace":
                return [[sum((row[k] for k, row in enumerate(args[0])), fmpq(0))]]
            case "function" if term.detail == "power":
                return [[power(args[0][0][0], args[1][0][0])]]
            case "function":
                return [[apply(term.detail, args[0][0][0])]]
        raise Unevaluable("a part of it is not understood in matrix form")

    def _moment(self, term: Term) -> Grid:
        """ε is Lz, where LDL′ is its covariance and z has independent normal entries."""
        n, p, level = self.sizes("n"), self.sizes("p"), self.level + 1
        if self.covariance:
            factors = factored(self.value(self.covariance))
            if not factors or not all(factors[1]):
                raise Undefined("the covariance matrix is not positive definite")
            lower, variances = factors
        else:
            lower, variances = identity(n), [self.data(scalars.sigma, 1, 1)[0][0] ** 2] * n
        noise = multiply(lower, [[Random(level, {1 << 8 * k: fmpq(1)})] for k in range(n)])
        y = add(multiply(self.data(model.X, n, p), self.data(model.beta, p, 1)), noise)
        inside = replace(self, fixed={**self.fixed, model.y: y}, level=level)

        def mean(grid: Grid) -> Grid:
            return each(lambda cell: expected(cell, level, variances.__getitem__), grid)

        args = [inside.value(arg) for arg in term.args]
        if term.kind == "E":
            return mean(args[0])
        first, second = (add(arg, each(lambda cell: -cell, mean(arg))) for arg in args)
        return mean(multiply(first, transpose(second)))

    def _gradient(self, body: Term, variable: Term, at: Term) -> Grid:
        if any(part.kind in ("E", "Cov") for part in body.parts()):
            raise Unevaluable("it differentiates an expectation")
        point, level, rows = self.value(at), self.level + 1, []
        for moved in range(len(point)):
            dual = [[Dual(level, row[0], fmpq(int(k == moved)))] for k, row in enumerate(point)]
            column = replace(self, fixed={**self.fixed, variable: dual}, level=level).value(body)
            rows.append([Dual.slope_of(row[0], level) for row in column])
        return rows
