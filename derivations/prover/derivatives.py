"""Differentiate a normal form, by the chain rule through its atoms."""

from derivations.prover.field import Atom, Poly, Ratio, Undecided
from derivations.prover.functions import Functions


def differentiate(field: Functions, value: Ratio, variable: Atom) -> Ratio:
    def of_polynomial(poly: Poly) -> Ratio:
        result = field.zero
        for atom in field.atoms_of(poly):
            if variable.key[1] in atom.names:
                result += field.whole(poly.derivative(atom.number)) * of_atom(atom)
        return result

    def of_atom(atom: Atom) -> Ratio:
        if atom is variable:
            return field.one
        if atom.kind not in ("root", "abs", "log", "exp", "sum"):
            raise Undecided("a name or term inside a derivative depends on its variable")
        inner, change = atom.args[0], differentiate(field, atom.args[0], variable)
        match atom.kind:
            case "root":
                return change / (atom.value * 2)
            case "abs":
                return change * atom.value / inner
            case "log":
                return change / inner
            case "exp":
                return change * atom.value
        assert atom.rebuild
        return atom.rebuild(change, *atom.args[1:])

    top, bottom = field.whole(value.num), field.whole(value.den)
    return (of_polynomial(value.num) - top * of_polynomial(value.den) / bottom) / bottom
