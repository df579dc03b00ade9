"""Everything that the parts of one sheet share."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Any

from flint import fmpq

from derivations.errors import WorkingsError
from derivations.tree import Expr, Sum, Sym
from numeric.reals import Value, fraction, sign, to_float
from workings.fitting import Comparison, Fit, Interval
from workings.fitting.results import Result
from workings.pages import Block, Chain, Figure, Inline, Line, Paragraph, counted
from workings.sheets.pen import Pen


@dataclass
class Problem:
    fit: Fit
    pen: Pen
    level: fmpq
    nulls: dict[str, fmpq]  # the null values that the user chose
    at: Sequence[fmpq]
    raw_sums: bool
    plots: bool
    _table_numbers: Iterator[int] = field(default_factory=lambda: count(1))

    def work(self, head: Expr, reason: str = "", formula: Expr | None = None) -> list[Line]:
        return self.pen.work(head, self.fit.values, reason, formula)

    def definition(self, name: Expr) -> Expr:
        body = self.fit.context.unfold(name)
        assert body is not None
        return body

    def summand(self, name: Sym) -> Expr:
        total = self.definition(name)
        assert isinstance(total, Sum)
        return total.body

    def value(self, what: str | Expr, of: Result | None = None) -> Value:
        """A quantity of the fit, or of a test or interval, that is known to be defined."""
        found = (self.fit if of is None else of).value(what)
        assert found is not None
        return found

    def figure(self, what: str | Expr) -> Inline:
        return self.pen.figure(self.value(what))

    def test(self, coefficient: str) -> Comparison:
        null = fraction(self.nulls.get(coefficient, fmpq(0)))
        return self.fit.test(**{coefficient: null}, level=fraction(self.level))

    def interval(self, coefficient: str) -> Interval:
        return self.fit.interval(coefficient, fraction(self.level))

    @property
    def degrees_of_freedom(self) -> str:
        return f"{counted(self.fit.df_residual, 'degree')} of freedom"

    @property
    def is_perfect(self) -> bool:
        return not sign(self.value("ss_residual"))

    @property
    def coefficients(self) -> list[str]:
        return ["slope", "intercept"] if self.fit.has_intercept else ["slope"]

    def is_outside(self, x: fmpq) -> bool:
        """Whether x is known to lie outside the range of the data."""
        return self._range is not None and not self._range[0] <= to_float(x) <= self._range[1]

    @cached_property
    def _range(self) -> tuple[float, float] | None:
        if self.fit.data is None:
            return None
        xs = self.fit.data.x.floats()
        return xs.min(), xs.max()

    def table_caption(self, words: str) -> str:
        return f"Table {next(self._table_numbers)}. {words}"

    def undefined(self, what: str) -> Paragraph:
        """Says why `what` cannot be calculated."""
        if self.fit.df_residual == 0:
            points = "two points" if self.fit.has_intercept else "one point"
            why = f"a line through {points} leaves no degrees of freedom to estimate the scatter"
        else:
            why = "every point lies exactly on the line, so the formula would divide by zero"
        return Paragraph(f"{what} cannot be calculated: {why}.")

    def plot(self, caption: str, name: str, *arguments: Any) -> list[Block]:
        """The plot with this name in `workings.plots`, if it is wanted and can be drawn."""

        def draw() -> Any:
            from workings import plots  # it loads matplotlib, which the terminal does not need

            try:
                return getattr(plots, name)(*arguments)
            except WorkingsError as error:
                raise WorkingsError(f"{error} Or use --no-plots, in Python plots=False.") from None

        # A plot of the fit itself shows its cases; that of a test does not.
        lacks_rows = isinstance(arguments[0], Fit) and self.fit.data is None
        return [Figure(draw, caption)] if self.plots and not lacks_rows else []


def chain(*calculations: list[Line]) -> list[Block]:
    """The calculations that are defined, aligned with each other."""
    lines = [line for calculation in calculations for line in calculation]
    return [Chain(lines)] if lines else []
