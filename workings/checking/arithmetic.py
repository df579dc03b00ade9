"""Judge printed arithmetic with its rounding.

A decimal stands for any value that rounds to it, and for the same one wherever it recurs on its
side. A whole number is exact, unless it stands alone as the result.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Any

from flint import fmpq

from derivations.context import Context
from derivations.tree import (
    ZERO,
    Add,
    Div,
    Expr,
    Func,
    Mul,
    N,
    Neg,
    Num,
    Pow,
    Relation,
    Sym,
    children,
    map_children,
    number,
    walk,
)
from numeric import rounding
from numeric.evaluator import Evaluation, Undefined, reals
from numeric.evaluator.samples import ALLOWED
from numeric.reals import Real, Value, fraction, rational, to_decimal
from workings.checking.judge import Judgement
from workings.checking.report import Counterexample, Verdict

# What a name, or any other subtree, is worth: a printed number's tree, or an exact value.
Values = Mapping[Expr, Expr | Value]

_TEN = number(10)
_TRAILING_ZEROS = re.compile(r"^(-?\d+)(?:\.0*|(\.\d*?)0*)$")
_MOST_PLACES = 40  # that are shown
_DIGITS = 70  # of an irrational value
# A value exactly halfway is left out for the operands, but let in for the result: 1/8 = 0.13.
_INSIDE, _OUTSIDE = 1 - Fraction(1, 10**25), 1 + Fraction(1, 10**35)


def is_arithmetic(relation: Relation, values: Values | None = None) -> bool:
    """Whether it holds only numbers and the names in `values`."""

    def numeric(node: Expr) -> bool:
        if isinstance(node, Num) or node == Sym("pi") or (values and node in values):
            return True
        known = isinstance(node, Func) and node.name in ("sqrt", "abs", "log", "exp")
        operation = known or isinstance(node, Add | Neg | Mul | Div | Pow)
        return operation and all(map(numeric, children(node)))

    return numeric(relation.left) and numeric(relation.right)


def judge_arithmetic(relation: Relation, values: Values | None = None) -> Judgement:
    """The verdict on a relation for which `is_arithmetic` holds.

    One that uses `values` is at best `consistent`, since it is true only of those data.
    """
    values = values or {}
    try:
        left, right = (_centre(side, values) for side in (relation.left, relation.right))
        sign = reals.sign(left + -right)
        if sign in ALLOWED[relation.sign]:
            return Judgement(Verdict.PROVED if is_arithmetic(relation) else Verdict.CONSISTENT)
        # Of two lone numbers, as in 0.72 = 0.73, neither may claim the value halfway.
        lone = bool(lone_number(relation.left) and lone_number(relation.right))
        scales = _INSIDE, _INSIDE if lone else _OUTSIDE
        if rounding.can_hold(*_Unknowns(values, scales).of(relation)):
            return Judgement(Verdict.CONSISTENT)
        whole = _is_whole(left) and _is_whole(right)
        if not lone and (doubt := _doubt(relation, values, sign, whole)):
            return Judgement(Verdict.UNDECIDED, doubt)
    except Undefined as undefined:
        return Judgement(Verdict.UNDECIDED, f"it cannot be computed: {undefined}")
    return Judgement(Verdict.REFUTED, counterexample=_both_values(relation, left, right))


def _both_values(relation: Relation, left: Any, right: Any) -> Counterexample:
    """To two more places than were printed, or as many as it takes to tell them apart."""
    printed = filter(None, map(lone_number, (relation.left, relation.right)))
    places = max((_decimals(digits) - power for digits, power in printed), default=2) + 2
    while places < _MOST_PLACES and _shown(left, places) == _shown(right, places):
        places += 1
    sides = (_TRAILING_ZEROS.sub(r"\1\2", _shown(value, places)) for value in (left, right))
    return Counterexample(None, {}, *sides)


def as_approximation(relation: Relation, exactly: Judgement) -> Judgement:
    """The verdict on ≈. Only a result with decimals says how near it claims to be."""
    result = lone_number(relation.right) if is_arithmetic(relation) else None
    if exactly.verdict != Verdict.REFUTED or (result and "." in result[0].text):
        return exactly
    return Judgement(Verdict.UNDECIDED, "it is not exact, and does not say how near it is")


def is_numeric(side: Expr) -> bool:
    return is_arithmetic(Relation(side, "=", ZERO))


def right_result(relation: Relation, values: Values | None = None) -> tuple[int, str] | None:
    """Which side is the printed result, and the LaTeX that belongs there, to the same places."""
    sides = relation.left, relation.right
    place = int(bool(lone_number(relation.right)))
    if relation.sign != "=" or not (lone := lone_number(sides[place])):
        return None
    if lone_number(sides[1 - place]):  # copying one side to the other is no repair
        return None
    digits, power = lone
    value = _centre(sides[1 - place], values or {}) * fmpq(10) ** -power
    places = _decimals(digits)
    if places or not _is_whole(value):  # a misplaced point must not cost the result its digits
        places += max(0, _figures(digits.text) - _figures(_shown(value, places)))
    text = _shown(value, places).removeprefix("≈ ")
    if "e" in text:  # too large or too small to write out
        return None
    return place, rf"{text} \times 10^{{{power}}}" if power else text


def is_cut_short(relation: Relation, values: Values | None = None) -> bool:
    """Whether the result has the value's first digits but is not rounded, as in 2/3 = 0.66."""
    if not (found := _result_and_value(relation, values)) or _figures(found[0].text) < 2:
        return False
    digits, value = found
    return 0 < value - digits.value < Fraction(1, 10 ** _decimals(digits))


def misprint(relation: Relation, values: Values | None = None) -> str:
    """The slip of the pen that gives the result: "sign", "point", "order" or "digit"; or none."""
    if not (found := _result_and_value(relation, values)):
        return ""
    digits, value = found
    printed, value = (each * 10 ** _decimals(digits) for each in (digits.value, value))
    if printed == round(-value):
        return "sign"
    if printed > 9 and printed in (round(value * 10), round(value / 10)):
        return "point"
    right, wrong = str(round(value)), str(printed)
    if len(right) != len(wrong):
        return ""
    changed = sum(a != b for a, b in zip(right, wrong, strict=True))
    if changed == 2 and sorted(right) == sorted(wrong):
        return "order"
    return "digit" if changed == 1 and len(right) > 2 else ""


def _result_and_value(relation: Relation, values: Values | None) -> tuple[Num, Fraction] | None:
    """The digits of a printed result, and the left side in its sign and its power of ten."""
    lone, times = lone_number(relation.right), ratio(relation, values)
    return (lone[0], times * lone[0].value) if lone and times else None


def ratio(relation: Relation, values: Values | None = None) -> Fraction:
    """Of the left side to the right, with every number as printed; 0 if it is out of all range."""
    with suppress(Undefined):
        value = _centre(relation.left / relation.right, values or {})
        if 1e-30 < abs(middle := reals.enclose(value).mid) < 1e30:
            return fraction(value) if isinstance(value, fmpq) else Fraction(float(middle))
    return Fraction(0)


def lone_number(side: Expr) -> tuple[Num, int] | None:
    """The digits and the power of ten of a side that is one number, such as −5.7 × 10⁵."""
    match side:
        case Num():
            return side, 0
        case Neg(arg):
            return lone_number(arg)
        case Mul((Num() as digits, Pow(base, Num(power) | Neg(Num(power)) as exponent))):
            if base == _TEN and power.denominator == 1 and power < 1000:
                return digits, int(-power if isinstance(exponent, Neg) else power)
    return None


@dataclass
class _Unknowns:
    """Puts an unknown with an interval in the place of each number that may have been rounded."""

    values: Values
    scales: tuple[Fraction, Fraction] = (Fraction(1), Fraction(1))  # for operands, for results
    operands: bool = False  # long whole operands may be rounded too
    zeros: bool = False  # and a whole result may be rounded to tens or more
    box: dict[Expr, Any] = field(default_factory=dict)

    def of(self, relation: Relation) -> tuple[Relation, rounding.Box]:
        left, right = (
            self._put(side, name, relation.sign == "=" and bool(lone_number(side)))
            for side, name in ((relation.left, "left"), (relation.right, "right"))
        )
        return Relation(left, relation.sign, right), self.box

    def _put(self, node: Expr, owner: str, result: bool) -> Expr:
        if node in self.values:
            value = self.values[node]
            if not isinstance(value, Expr):
                centre = _fraction(value)
                error = (
                    abs(centre) / 10 ** (_DIGITS - 1) if isinstance(value, Real) else Fraction(0)
                )
                return self._unknown(repr(node), centre, error)
            exact = node == N
            return value if exact else self._put(value, repr(node), bool(lone_number(value)))
        if isinstance(node, Num):
            radius = self._unit(node, result) / 2 * self.scales[result]
            return self._unknown(f"{owner} {node.text}", node.value, radius)
        if isinstance(node, Pow):  # neither 10 nor an exponent such as 2 or 0.5 was rounded
            base, exponent = node.base, node.exponent
            whole = all(
                isinstance(n, Num | Neg | Div) and not _is_decimal(n) for n in walk(exponent)
            )
            return Pow(
                base if base == _TEN else self._put(base, owner, False),
                exponent if whole else self._put(exponent, owner, False),
            )
        return map_children(node, lambda child: self._put(child, owner, result))

    def _unit(self, digits: Num, result: bool) -> Fraction:
        """The step of the rounding; zero for an exact number."""
        if places := _decimals(digits):
            return Fraction(1, 10**places)
        text = str(digits.value)
        zeros = len(text) - len(text.rstrip("0"))
        if result:  # it keeps at least two digits
            return Fraction(10 ** max(0, min(zeros, len(text) - 2)) if self.zeros else 1)
        rounded = self.operands and len(text) >= 3
        return Fraction(10 ** min(zeros, len(text) - 3) if rounded else 0)

    def _unknown(self, name: str, centre: Fraction, radius: Fraction) -> Expr:
        if not radius:
            return number(centre)
        unknown = Sym(f"{name} {centre}")
        self.box[unknown] = rounding.around(rational(centre), rational(radius))
        return unknown


def _doubt(relation: Relation, values: Values, sign: int | None, whole: bool) -> str:
    """Why a relation that was not found to hold may not be called false."""

    def fails(operands: bool, zeros: bool) -> bool:
        loosened, box = _Unknowns(values, operands=operands, zeros=zeros).of(relation)
        return rounding.cannot_hold(loosened, box) if box else sign is not None

    if not fails(operands=False, zeros=False):
        return "it is too near the edge of its rounding to tell"
    if not fails(operands=True, zeros=not whole):
        return "it holds only if a whole number in it was rounded"
    if (common := relation.map(_to_base_ten)) != relation:
        with suppress(Undefined):
            if not rounding.cannot_hold(*_Unknowns(values).of(common)):
                return "it holds only if its logarithms are to base 10"
    return ""


def _to_base_ten(node: Expr) -> Expr:
    node = map_children(node, _to_base_ten)
    return node / Func("log", _TEN) if isinstance(node, Func) and node.name == "log" else node


def _centre(side: Expr, values: Values) -> Any:
    """The value of a side with every number as printed."""

    def put(node: Expr) -> Expr:
        if node not in values:
            return map_children(node, put)
        value = values[node]
        return value if isinstance(value, Expr) else number(_fraction(value))

    return Evaluation(Context(), n=0, data=lambda slot: None).value(put(side), {})


def _fraction(value: Value) -> Fraction:
    return Fraction(to_decimal(value, _DIGITS)) if isinstance(value, Real) else fraction(value)


def _is_whole(value: Any) -> bool:
    return isinstance(value, fmpq) and value.q == 1


def _is_decimal(node: Expr) -> bool:
    return isinstance(node, Num) and node.text != "0.5" and bool(_decimals(node))


def _figures(text: str) -> int:
    return len(re.sub(r"\D", "", text).lstrip("0"))


def _decimals(digits: Num) -> int:
    return len(digits.text.partition(".")[2])


def _shown(value: Any, places: int) -> str:
    """Exact if it ends within these decimal places, and otherwise rounded to them."""
    size, places = abs(reals.enclose(value).mid), max(places, 0)
    if size > 10**30 or 0 < size < 1e-30 or places > _MOST_PLACES:
        return reals.describe(reals.Irrational(reals.enclose(value)))
    units = int((size * 10**places + 0.5).b)
    minus = "-" if reals.sign(value) == -1 and units > 0 else ""
    text = f"{Decimal(f'{minus}{units}e-{places}'):f}"
    return text if rational(Fraction(text)) == value else f"≈ {text}"
