"""Write a normal form as a tree again, in n, means and sums."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from derivations import model
from derivations.context import Context
from derivations.errors import WorkingsError
from derivations.prover.field import Atom, Place, Poly, Ratio, Undecided
from derivations.prover.functions import Functions
from derivations.prover.normal_form import SIZES, NormalForm
from derivations.prover.sums import COUNTER, Series
from derivations.tree import (
    ONE,
    Div,
    Expr,
    Func,
    Index,
    Mean,
    N,
    Neg,
    Point,
    Sum,
    Sym,
    number,
    plus,
    times,
)

_NAMED = {
    (("x", 2),): model.sxx,
    (("x", 1), ("y", 1)): model.sxy,
    (("y", 2),): model.syy,
}


def in_sums(node: Expr, context: Context, centred: bool = True) -> Expr:
    """An equal tree in n, x̄, ȳ, S_xx, S_xy, S_yy and the like; or in raw sums such as Σxᵢyᵢ.

    >>> from derivations.printing import to_text
    >>> to_text(in_sums(model.ss_regression, model.standard()))
    'S_xy²/S_xx'
    """
    try:
        return _ratio(NormalForm(Functions(SIZES[2]), context, centred=centred).of(node, {}))
    except Undecided as stop:
        raise WorkingsError(f"The formula cannot be put in terms of sums: {stop}.") from None


def _ratio(value: Ratio) -> Expr:
    field = value.field
    (top, above), (bottom, below) = field.factors(value.num), field.factors(value.den)
    constant = top / bottom
    result = _product(abs(constant.p), ((_polynomial(field, f), k) for f, k in above))
    divisor = _product(constant.q, ((_polynomial(field, f), k) for f, k in below))
    result = result if divisor == ONE else Div(result, divisor)
    return Neg(result) if constant < 0 else result


def _product(coefficient: Any, powers: Iterable[tuple[Expr, int]]) -> Expr:
    lead = [] if coefficient == 1 else [number(Fraction(str(coefficient)))]
    return times(lead + [base if power == 1 else base ** int(power) for base, power in powers])


def _polynomial(field: Any, poly: Poly) -> Expr:
    terms = []
    for powers, coefficient in sorted(poly.terms(), key=lambda term: term[1] < 0):
        term = _product(
            abs(coefficient),
            ((_atom(a), powers[a.number]) for a in field.atoms if powers[a.number]),
        )
        terms.append(Neg(term) if coefficient < 0 else term)
    return plus(terms)


def _index(place: Place) -> Expr:
    if not place.base or place.is_new:
        return Point(place.base[1:]) if place.is_new else number(place.shift)
    name = "ijklm"[int(place.base[1:])] if place.base[0] == "#" else place.base.strip()
    base = N if place.base == "n" else Index(name)
    return plus([base, number(place.shift)]) if place.shift else base


def _mean(series: Series) -> Expr:
    return Sym(f"mean_{series.name}") if series.name in "xy" else Mean(Sym(series.name, (model.i,)))


def _deviation(series: Series, index: Expr) -> Expr:
    term = index if series is COUNTER else Sym(series.name, (index,))
    return term - _mean(series) if series.centred else term


def _atom(atom: Atom) -> Expr:
    match atom.key:
        case ("index", base):
            return _index(Place(base))
        case ("name", name):
            return Sym(name)
        case ("mean", series):
            return _mean(series)
        case ("term", series, place) if not series.name.startswith("E["):
            return _deviation(series, _index(place))
        case ("moment", powers):
            named = all(s.centred for s, _ in powers) and tuple((s.name, k) for s, k in powers)
            if named in _NAMED:
                return _NAMED[named]
            return Sum(_product(1, ((_deviation(s, model.i), k) for s, k in powers)))
        case ("sum", bound, _, lower, upper) if not any(
            name.endswith(" ") for name in atom.indices
        ):
            name = "ijklm"[int(bound[1:])]
            return Sum(_ratio(atom.args[0]), name, _index(lower), _index(upper))
        case ("root" | "abs" | "exp" as kind, _):
            return Func("sqrt" if kind == "root" else kind, _ratio(atom.args[0]))
        case ("log", _):
            return Func("log", _ratio(atom.value.field.abs(atom.args[0])))  # type: ignore[attr-defined]
    raise Undecided("it has a term with no closed form")
