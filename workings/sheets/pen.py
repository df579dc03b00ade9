"""Writes numbers, formulas and calculations in one sheet's notation and precision."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

from flint import fmpq

from derivations.notations import Notation
from derivations.printing import to_latex, to_text
from derivations.tree import Expr, Relation, Sum, Sym, substitute
from numeric.formulas import Values
from numeric.reals import Value, rational, to_decimal
from workings.pages import Inline, Line, Math
from workings.pages.blocks import SIGNS
from workings.pages.widths import latex_width
from workings.sheets import rounding
from workings.sheets.calculator import LONGEST_FRACTION, work_out

SHORT_FRACTION = 8  # digits above and below the line together
ONE_LINE = 58  # a longer calculation takes a line for each stage


@dataclass(frozen=True)
class Pen:
    notation: Notation
    digits: int
    exact: bool

    def math(self, node: Expr | Relation) -> Math:
        return Math(to_latex(node, self.notation), to_text(node, self.notation))

    def equation(self, left: Expr, right: Expr) -> Math:
        return self.math(Relation(left, "=", right))

    def line(self, left: Expr, right: Expr, reason: str = "") -> Line:
        return Line(self.math(left), "=", self.math(right), reason)

    def decimal(self, value: Value) -> Decimal:
        return rounding.rounded(value, rounding.places(value, self.digits))

    def figure(self, value: Value) -> Inline:
        """A rounded number, for a sentence."""
        return self.inline(self.decimal(value))

    def given(self, value: Value) -> Expr:
        """A number that the user gave, or a total of such numbers, unrounded if it is short."""
        # A summary that gives r holds its sums to 40 digits, so the last of them are not judged.
        near = rational(Fraction(to_decimal(value, 30)))
        if (unrounded := rounding.terminating(near)) is not None:
            return rounding.decimal_tree(unrounded)
        longer = rounding.round_at(value, rounding.places(value, self.digits + 3))
        return rounding.exact_tree(value, SHORT_FRACTION) or rounding.decimal_tree(longer)

    def inline(self, decimal: Decimal) -> Inline:
        """Plain text where that will do, which keeps tables light."""
        if not rounding.is_positional(decimal):
            return self.math(rounding.decimal_tree(decimal))
        return f"{'−' if decimal < 0 else ''}{decimal.copy_abs():f}"

    def cell(self, value: Value) -> Inline:
        """A number that stands alone in a table."""
        return self._cell(value, self.decimal(value))

    def column(self, values: Sequence[fmpq], typed: bool) -> list[Inline]:
        return list(map(self._cell, values, rounding.column(values, self.digits, typed)))

    def _cell(self, value: Value, decimal: Decimal) -> Inline:
        if self.exact and not _equals(decimal, value):
            tree = rounding.exact_tree(value, LONGEST_FRACTION)
            return to_text(tree) if tree else self.inline(decimal)
        return self.inline(decimal)

    def work(
        self,
        head: Expr,
        values: Values,
        reason: str = "",
        formula: Expr | None = None,
        names: Mapping[Any, Expr] | None = None,
    ) -> list[Line]:
        """head = formula = the numbers put in = the result; nothing if that is undefined.

        The formula is the head's definition unless another is given. `names` respells symbols.
        """
        formula = formula or values.context.unfold(head) or head
        working = work_out(formula, values, self.digits, self.exact)
        if working is None:
            return []
        left, right = (substitute(side, names) if names else side for side in (head, formula))
        # A formula that is one sum or name has no arithmetic between it and its result.
        numbers = None if isinstance(formula, Sym | Sum) else working.numbers
        stages = (right, numbers, working.exact, rounding.decimal_tree(working.result))
        start = self.math(left)
        distinct = dict.fromkeys(self.math(stage) for stage in stages if stage)
        maths = [math for math in distinct if math != start]
        signs = ["="] * len(maths)
        if self.exact and not _equals(working.result, values.find(formula)):
            signs[-1] = "approx"
        return _set_out(start, list(zip(signs, maths, strict=True)), reason)


def _equals(decimal: Decimal, value: Value | None) -> bool:
    return isinstance(value, fmpq) and rational(Fraction(decimal)) == value


def _set_out(left: Math, stages: list[tuple[str, Math]], reason: str) -> list[Line]:
    """Each stage with its sign, in the first of these layouts that fits."""
    one_line, formula_above = [stages], [stages[:1], stages[1:]]
    line_each = [[stage] for stage in stages]
    for groups in (one_line, formula_above, line_each):
        joined = [_joined(group) for group in groups if group]
        if all(max(latex_width(m.latex), len(m.text)) <= ONE_LINE for _, m in joined):
            break
    (sign, first), *others = joined
    return [Line(left, sign, first, reason), *(Line(None, *stage) for stage in others)]


def _joined(stages: list[tuple[str, Math]]) -> tuple[str, Math]:
    (first_sign, whole), *others = stages
    for sign, stage in others:
        parts = whole, SIGNS[sign], stage
        whole = Math(" ".join(p.latex for p in parts), " ".join(p.text for p in parts))
    return first_sign, whole
