"""Put numbers into a formula so that typing them into a calculator gives the printed result.

A result is always the exact value, rounded once. What varies is the operands: they get more and
more digits, and at last become fractions, until the arithmetic as printed rounds to that result.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache

from derivations.context import Context
from derivations.tree import Expr, Sum, Sym, children, substitute
from numeric.formulas import Values
from numeric.reals import Value, rational, sign
from workings.sheets.rounding import decimal_tree, exact_tree, places, round_at, rounded

LONGEST_FRACTION = 24  # digits above and below the line together, in a sheet of exact fractions
FRACTIONS_FROM = 5  # extra places after which a short fraction is better than a decimal
# Further out than any calculator goes: these serve data whose sizes differ by hundreds of digits.
EXTRA_PLACES = (*range(24), *(int(24 * 1.3**step) for step in range(20)))

_NO_DEFINITIONS = Context()


@dataclass(frozen=True)
class Working:
    """The formula with its numbers in; the result as a fraction or root, if asked; and rounded."""

    numbers: Expr
    exact: Expr | None
    result: Decimal


def work_out(formula: Expr, values: Values, digits: int, exact: bool) -> Working | None:
    """None where the data leave the formula undefined."""
    value = values.find(formula)
    if value is None:
        return None
    shape, operands = _shape(formula)
    decimals = places(value, digits)
    target = round_at(value, decimals)
    for extra in EXTRA_PLACES:
        shown = {
            slot: _operand(values.find(operand), digits, extra, exact)
            for operand, slot in operands.items()
        }
        typed = Values(_NO_DEFINITIONS, {s.name: v for s, (_, v) in shown.items()}).find(shape)
        # "Nearly 0" has no scale to be judged by, so 0 must come out exactly.
        if typed is not None and (
            round_at(typed, decimals) == target if target else not sign(typed)
        ):
            break
    numbers = substitute(shape, {slot: tree for slot, (tree, _) in shown.items()})
    as_fraction = exact_tree(value, LONGEST_FRACTION) if exact else None
    return Working(numbers, as_fraction, rounded(value, decimals))


def _operand(value: Value, digits: int, extra: int, exact: bool) -> tuple[Expr, Value]:
    """An operand as it is printed, and the value of what is printed."""
    decimal = rounded(value, places(value, digits) + extra, spare=2)
    typed = rational(Fraction(decimal))
    longest = LONGEST_FRACTION if exact else 0
    if extra >= FRACTIONS_FROM and typed != value:
        longest = max(longest, len(decimal.as_tuple().digits))
    tree = exact_tree(value, longest) if longest else None
    return (tree, value) if tree else (decimal_tree(decimal), typed)


@cache
def _shape(formula: Expr) -> tuple[Expr, dict[Expr, Sym]]:
    """The formula with a numbered slot for each name and each sum, and what goes in each slot."""
    slots = {node: Sym(f"slot {k}") for k, node in enumerate(dict.fromkeys(_operands(formula)))}
    return substitute(formula, slots), slots


def _operands(node: Expr) -> Iterator[Expr]:
    if isinstance(node, Sym | Sum):
        yield node
    else:
        for child in children(node):
            yield from _operands(child)
