"""Reduce a value by equations that are known to hold."""

from __future__ import annotations

from collections.abc import Callable

from flint import fmpz_mpoly_ctx, fmpz_mpoly_vec

from derivations.prover.field import Atom, Field, Poly, Ratio, Undecided

NonZero = Callable[[Poly], bool]


def eliminate(
    value: Ratio, equations: list[Ratio], nonzero: NonZero, deep: bool = True
) -> tuple[Ratio, list[Poly]]:
    """Solve each equation (value = 0) for an atom and put that in, inside other atoms if `deep`.

    Gives the new value, and the equations that could not be solved.
    """
    field = value.field
    # Plain equations go first, as they also rewrite the insides of the others' opaque terms.
    pending = sorted(equations, key=lambda each: any(atom.args for atom in each.atoms))
    stuck: list[Ratio] = []
    while pending:
        equation = pending.pop(0)
        if not equation:
            continue
        poly = _core(field, equation.num, nonzero)
        if solution := _solve(field, poly, nonzero):
            pending = [field.replace(each, *solution, deep) for each in (*stuck, *pending)]
            value, stuck = field.replace(value, *solution, deep), []
        else:
            stuck.append(field.whole(poly))
    return value, [each.num for each in stuck]


def _core(field: Field, poly: Poly, nonzero: NonZero) -> Poly:
    """The factors of `poly` that can be zero, once each."""
    core = field.unit
    for factor, _ in field.factors(poly)[1]:
        if not nonzero(factor):
            core = core * factor
    if core.is_one():
        raise Undecided("its hypotheses cannot hold")
    return core


def _solve(field: Field, poly: Poly, nonzero: NonZero) -> tuple[Atom, Ratio] | None:
    atoms = field.atoms_of(poly)
    for atom in sorted(atoms, key=_reluctance):
        parts = field.coefficients(poly, atom)
        if len(parts) == 2 and not any(_holds(other, atom) for other in atoms):
            if parts[1].is_constant() or all(nonzero(f) for f, _ in field.factors(parts[1])[1]):
                return atom, field.ratio(-parts[0], parts[1])
    return None


def _holds(outer: Atom, inner: Atom) -> bool:
    return any(atom is inner or _holds(atom, inner) for arg in outer.args for atom in arg.atoms)


def _reluctance(atom: Atom) -> tuple[int, ...]:
    """Solve for the highest sum first, and for n, roots and atoms of known sign last."""
    degree = sum(power for _, power in atom.key[1]) if atom.kind == "moment" else 0
    signed = callable(atom.sign) or len(atom.sign) < 3
    slack = atom.kind == "slack"
    return atom.kind == "index", atom.square is not None, slack, -degree, signed, -atom.number


def remainder(value: Ratio, equations: list[Poly]) -> Poly:
    """The numerator of `value` modulo the equations, by a Gröbner basis of bounded size."""
    field, top = value.field, value.num
    if len(equations) < 2:
        return top % equations[0] if equations else top
    ring = fmpz_mpoly_ctx.from_context(field.ring)

    def integral(poly: Poly) -> Poly:
        for coefficient in poly.coeffs():
            if coefficient.q != 1:
                return integral(poly * coefficient.q)
        return ring.from_dict({powers: c.p for powers, c in poly.to_dict().items()})

    # A basis that the limits cut short is still inside the ideal, so zero is still a proof.
    basis, _ = fmpz_mpoly_vec([*map(integral, equations)], ring).buchberger_naive((24, 200, 200))
    return integral(top).reduction_primitive_part(basis)
