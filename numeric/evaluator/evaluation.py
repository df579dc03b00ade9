"""The value of a tree on given data, one term at a time."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from flint import fmpq

from derivations import model, tree
from derivations.context import Context
from derivations.tree import Expr
from numeric.evaluator import reals
from numeric.evaluator.layers import Dual, Layer, Random, apply, expected, power
from numeric.evaluator.reals import Undefined, Unevaluable

Places = Mapping[str, Any]  # each index's value, or the label of a new point
Slot = tuple[str, tuple[Any, ...]]  # an arbitrary name and its subscripts
_ZERO = fmpq(0)
MAX_TERMS = 10_000  # in a sum that runs past n


@dataclass
class Effort:
    """Work done, in terms, so that a search stops at the same point on every machine."""

    terms: int = 0
    limit: float = float("inf")

    def spend(self, terms: int) -> None:
        self.terms += terms
        if self.terms > self.limit:
            raise Unevaluable("the evaluation is past its budget")


@dataclass
class Evaluation:
    """`data` gives each arbitrary name its value as an `fmpq`: ("x", (1,)) is x₁.

    A value is an `fmpq` or a `reals.Irrational`. `Undefined` is raised where there is none.
    """

    context: Context
    n: int
    data: Callable[[Slot], Any]
    effort: Effort = field(default_factory=Effort)
    memo: dict[Slot | Expr, Any] = field(default_factory=dict)
    fixed: Mapping[Slot, Any] = field(default_factory=dict)  # the variables of a derivative
    level: int = 0
    # The memo inside expectations, and the subscript of each error that its polynomials have.
    in_errors: dict[Slot | Expr, Any] = field(default_factory=dict, init=False)
    errors: list[Any] = field(default_factory=list, init=False)

    def learn_from(self, other: Evaluation) -> None:
        """Start with what an evaluation on the same data has worked out."""
        self.memo, self.in_errors = other.memo.copy(), other.in_errors.copy()
        self.errors = other.errors.copy()

    def value(self, node: Expr, places: Places) -> Any:
        return _RULES[type(node)](self, node, places)

    def _subscript(self, index: Expr, places: Places) -> Any:
        if isinstance(index, tree.Index):
            return places[index.name]
        return index.label if isinstance(index, tree.Point) else self._whole(index, places)

    def _whole(self, node: Expr, places: Places) -> int:
        value = self.value(node, places)
        if not isinstance(value, fmpq) or value.q != 1:
            raise Undefined("a limit or subscript is not a whole number")
        return int(value.p)

    def symbol(self, node: tree.Sym, places: Places) -> Any:
        at: tuple[Any, ...] = node.indices
        if len(at) == 1 and type(at[0]) is tree.Index:  # nearly all, so worth the short cut
            at = (places[at[0].name],)
        elif at:
            at = tuple([self._subscript(index, places) for index in at])
        slot = node.name, at
        if (value := self.memo.get(slot)) is not None:
            return value
        if slot in self.fixed:
            return self.fixed[slot]
        for place in at:
            if type(place) is int and not 1 <= place <= self.n:
                raise Undefined("a subscript is outside 1..n")
        if (body := self.context.unfold(node)) is not None:
            value = self.value(body, places)
        elif node.name in ("n", "pi"):
            value = fmpq(self.n) if node.name == "n" else reals.PI
        elif node.name == model.kronecker.name and len(at) == 2:
            value = fmpq(int(at[0] == at[1]))
        else:
            value = self.data(slot)
        self.memo[slot] = value
        return value

    def call(self, node: tree.Call, places: Places) -> Any:
        if (body := self.context.unfold(node)) is None:
            raise Unevaluable("a function in it is not defined")
        self.effort.spend(10)
        return self.value(body, places)

    def add(self, node: tree.Add, places: Places) -> Any:
        total = _ZERO
        for term in node.terms:
            total = total + self.value(term, places)
        self.effort.terms += len(node.terms)
        return total

    def multiply(self, node: tree.Mul, places: Places) -> Any:
        product = self.value(node.factors[0], places)
        for factor in node.factors[1:]:
            product = product * self.value(factor, places)
        self._count(product, len(node.factors))
        return product

    def _count(self, value: Any, operations: int) -> None:
        if type(value) is fmpq:
            self.effort.spend(operations + (value.height_bits() >> 6))
        else:
            self.effort.spend(operations * (len(value.terms) if isinstance(value, Random) else 10))

    def raised(self, node: tree.Pow, places: Places) -> Any:
        base = self.value(node.base, places)
        is_square = node.exponent is tree.TWO
        value = base * base if is_square else power(base, self.value(node.exponent, places))
        self._count(value, 3)
        return value

    def function(self, node: tree.Func, places: Places) -> Any:
        if node.name in ("transpose", "trace", "norm"):
            raise Unevaluable("it mixes matrices with single numbers")
        self.effort.spend(10)
        return apply(node.name, self.value(node.arg, places))

    def sum(self, node: tree.Sum, places: Places) -> Any:
        if (total := self.memo.get(node)) is None:
            total = self._term_by_term(node, places)
            if not tree.free_indices(node):
                self.memo[node] = total
        return total

    def _term_by_term(self, node: tree.Sum, places: Places) -> Any:
        lower = 1 if node.lower is tree.ONE else self._whole(node.lower, places)
        upper = self.n if node.upper is tree.N else self._whole(node.upper, places)
        if upper - lower > self.n + MAX_TERMS:
            raise Undefined("a sum is too long")
        if upper < lower and self.context.reach(node.upper) - {"n"}:
            raise Undefined("a sum with an arbitrary limit runs backwards")
        skip = self._subscript(node.skip, places) if node.skip else None
        result, inside = fmpq(int(node.product)), dict(places)
        for inside[node.index] in range(lower, upper + 1):
            if inside[node.index] != skip:
                term = self.value(node.body, inside)
                result = result * term if node.product else result + term
                if node.product:  # it can outgrow the budget long before its last factor
                    self._count(result, 0)
        self._count(result, max(upper - lower + 1, 1))
        return result

    def moment(self, node: tree.Moment, places: Places) -> Any:
        """Expand in ε₁ … εₙ and use the normal moments: sampled errors would refute falsely."""
        if self.context.other_errors:
            raise Unevaluable("the errors do not follow the standard model")
        if any(name == "y" and at for name, at in self.fixed):
            raise Unevaluable("it differentiates an expectation by a response")
        errors, level = self.errors, self.level + 1
        without_y = replace(self, memo={}, data=lambda s: fmpq(0) if s[0] == "y" else self.data(s))

        def data(slot: Slot) -> Any:
            name, at = slot
            if name != "y" or not at:
                return self.data(slot)
            if at[0] not in errors:
                errors.append(at[0])
            mean = -without_y.value(model.error, {"i": at[0]})
            return Random(level, {0: mean, 1 << 8 * errors.index(at[0]): fmpq(1)})

        def variance(error: int) -> Any:
            value = self.value(self.context.error_variance or model.sigma**2, {"i": errors[error]})
            if not isinstance(value, Layer) and reals.sign(value) != 1:
                raise Undefined("a variance is not positive")
            return value

        def mean(value: Any) -> Any:
            self._count(value, 2)
            return expected(value, level, variance)

        inside = replace(self, data=data, memo=self.in_errors, level=level)
        args = [inside.value(arg, places) for arg in node.args]
        if node.operator == "E":
            return mean(args[0])
        return mean(args[0] * args[-1]) + -(mean(args[0]) * mean(args[-1]))

    def derivative(self, node: tree.Derivative, places: Places) -> Any:
        name = node.by
        if not isinstance(name, tree.Sym) or not self.context.can_vary(name):
            raise Unevaluable("it differentiates by something that cannot vary by itself")
        held = () if name.indices else self.context.held_in(node) & self.context.reach(node)
        fixed = {**self.fixed, **{(each, ()): self.value(tree.Sym(each), {}) for each in held}}
        at, level = self.value(name, places), self.level + 1
        slot = name.name, tuple(self._subscript(index, places) for index in name.indices)
        fixed[slot] = Dual(level, at, fmpq(1))
        result = replace(self, memo={}, fixed=fixed, level=level).value(node.body, places)
        slope = Dual.slope_of(result, level)
        return slope * apply("inverse", at * 2) if node.by_square else slope


def _matrix(self: Evaluation, node: Expr, places: Places) -> Any:
    raise Unevaluable("it mixes matrices with single numbers")


def _index(self: Evaluation, node: tree.Index, places: Places) -> Any:
    if isinstance(places[node.name], str):
        raise Unevaluable("a new point has no number")
    return fmpq(places[node.name])


_RULES: dict[type, Callable[[Evaluation, Any, Places], Any]] = {
    tree.Num: lambda self, node, places: fmpq(*node.value.as_integer_ratio()),
    tree.Neg: lambda self, node, places: -self.value(node.arg, places),
    tree.Div: lambda self, node, places: (
        self.value(node.numerator, places) * apply("inverse", self.value(node.denominator, places))
    ),
    tree.Mean: lambda self, node, places: (
        self.sum(tree.Sum(node.body, node.index), places) * fmpq(1, self.n)
    ),
    tree.Index: _index,
    tree.Point: _matrix,
    tree.Matrix: _matrix,
    tree.Sym: Evaluation.symbol,
    tree.Call: Evaluation.call,
    tree.Add: Evaluation.add,
    tree.Mul: Evaluation.multiply,
    tree.Pow: Evaluation.raised,
    tree.Func: Evaluation.function,
    tree.Sum: Evaluation.sum,
    tree.Moment: Evaluation.moment,
    tree.Derivative: Evaluation.derivative,
}
