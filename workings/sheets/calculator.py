"""Put numbers into a formula so that typing them into a calculator gives the printed result.

A result is always the exact value, rounded once. What varies is the operands: they get more and
more digits, and at last become fractions, until the arithmetic as printed rounds to that result.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import NamedTuple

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

Extras = dict[Sym, int]  # for each operand, the places that it has beyond those of a result


@dataclass(frozen=True)
class Working:
    """The formula with its numbers in; the result as a fraction or root, if asked; and rounded."""

    numbers: Expr
    exact: Expr | None
    result: Decimal


class _Operand(NamedTuple):
    """An operand as it is printed, and the value of what is printed."""

    tree: Expr
    value: Value


def work_out(formula: Expr, values: Values, digits: int, exact: bool) -> Working | None:
    """None where the data leave the formula undefined."""
    value = values.find(formula)
    if value is None:
        return None
    shape, operands = _shape(formula)
    decimals = places(value, digits)
    target = round_at(value, decimals)

    @cache
    def shown(slot: Sym, extra: int) -> _Operand:
        return _operand(values.find(operands[slot]), digits, extra, exact)

    def gives_result(extras: Extras) -> bool:
        typed = {slot.name: shown(slot, extra).value for slot, extra in extras.items()}
        found = Values(_NO_DEFINITIONS, typed).find(shape)
        if found is None:
            return False
        # "Nearly 0" has no scale to be judged by, so 0 must come out exactly.
        return round_at(found, decimals) == target if target else not sign(found)

    extras = _fewest_places(list(operands), gives_result)
    numbers = substitute(shape, {slot: shown(slot, extra).tree for slot, extra in extras.items()})
    as_fraction = exact_tree(value, LONGEST_FRACTION) if exact else None
    return Working(numbers, as_fraction, rounded(value, decimals))


def _fewest_places(slots: list[Sym], suffice: Callable[[Extras], bool]) -> Extras:
    """All operands get the same number of extra places, unless that is many.

    Then one operand's need should not lengthen the others, so each gives back what it can.
    """
    for common in EXTRA_PLACES:
        extras = dict.fromkeys(slots, common)
        if suffice(extras):
            break
    if common >= FRACTIONS_FROM:
        fewer = EXTRA_PLACES[: EXTRA_PLACES.index(common)]
        for slot in slots:
            extras[slot] = next((e for e in fewer if suffice(extras | {slot: e})), common)
    return extras


def _operand(value: Value, digits: int, extra: int, exact: bool) -> _Operand:
    decimal = rounded(value, places(value, digits) + extra, spare=2)
    typed = rational(Fraction(decimal))
    longest = LONGEST_FRACTION if exact else 0
    if extra >= FRACTIONS_FROM and typed != value:
        longest = max(longest, len(decimal.as_tuple().digits))
    tree = exact_tree(value, longest) if longest else None
    return _Operand(tree, value) if tree else _Operand(decimal_tree(decimal), typed)


@cache
def _shape(formula: Expr) -> tuple[Expr, dict[Sym, Expr]]:
    """The formula with a numbered slot for each name and each sum, and what goes in each slot."""
    slots = {node: Sym(f"slot {k}") for k, node in enumerate(dict.fromkeys(_operands(formula)))}
    return substitute(formula, slots), {slot: node for node, slot in slots.items()}


def _operands(node: Expr) -> Iterator[Expr]:
    if isinstance(node, Sym | Sum):
        yield node
    else:
        for child in children(node):
            yield from _operands(child)
