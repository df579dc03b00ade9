"""Differentiate a normal form, by the chain rule through its atoms."""

from collections.abc import Callable

from derivations.prover.field import Atom, Place, Poly, Ratio, Undecided
from derivations.prover.functions import Functions

INDEX = "@derivative"


def by_name(algebra: Functions, value: Ratio, variable: Atom) -> Ratio:
    """The derivative by a parameter."""
    return _chain_rule(algebra, value, variable.key[1], {variable: algebra.one}.get)


def by_term(
    algebra: Functions, value: Ratio, sequence: str, place: Place, mentions: Callable[[str], bool]
) -> Ratio:
    """The derivative by one term of a sequence, which moves its mean and its sums as well.

    A new point is in no sum, so it moves only those folded names whose definition `mentions` it.
    """
    of_mean = algebra.zero if place.is_new else algebra.one / algebra.n

    def rate(atom: Atom) -> Ratio | None:
        match atom.key:
            case ("mean", series) if series.name == sequence:
                return of_mean
            case ("term", series, at) if series.name == sequence:
                moves = algebra.delta(at, place)
                return moves - of_mean if series.centred else moves
            case ("name", name) if place.is_new and not mentions(name):
                return algebra.zero
            case ("moment", _) if body := algebra.summand(atom, INDEX):
                return algebra.total(by_term(algebra, body, sequence, place, mentions), INDEX)
        return None

    return _chain_rule(algebra, value, sequence + "[]", rate)


def _chain_rule(
    algebra: Functions, value: Ratio, name: str, rate: Callable[[Atom], Ratio | None]
) -> Ratio:
    """`rate` gives the derivatives of the simplest atoms that depend on `name`."""

    def of_ratio(value: Ratio) -> Ratio:
        top, bottom = algebra.whole(value.num), algebra.whole(value.den)
        return (of_polynomial(value.num) - top * of_polynomial(value.den) / bottom) / bottom

    def of_polynomial(poly: Poly) -> Ratio:
        result = algebra.zero
        for atom in algebra.atoms_of(poly):
            if name in atom.names:
                result += algebra.whole(poly.derivative(atom.number)) * of_atom(atom)
        return result

    def of_atom(atom: Atom) -> Ratio:
        if (known := rate(atom)) is not None:
            return known
        match atom.kind, atom.args:
            case "root", [inner]:
                return of_ratio(inner) / (atom.value * 2)
            case "abs", [inner]:
                return of_ratio(inner) * atom.value / inner
            case "log", [inner]:
                return of_ratio(inner) / inner
            case "exp", [inner]:
                return of_ratio(inner) * atom.value
            case "sum", [body, *limits] if atom.rebuild:
                return atom.rebuild(of_ratio(body), *limits)
        raise Undecided("a name or term inside a derivative depends on its variable")

    return of_ratio(value)
