"""Cauchy–Schwarz as a change of atoms, for finding signs."""

from collections.abc import Sequence
from itertools import combinations_with_replacement

from derivations.prover.field import NON_NEGATIVE, POSITIVE, Atom, Place, Ratio, Sign
from derivations.prover.sums import EVERY, Series, Sums

MAX_GRAM = 4  # sequences in one matrix


def gram(
    field: Sums,
    series: list[Series],
    points: Sequence[Place] = (),
    weight: Ratio | None = None,
    first: Sign = NON_NEGATIVE,
) -> list[Ratio]:
    """A matrix of sums of squares and products is L D L′ with D ≥ 0.

    This gives S_yy = SSE + S_xy²/S_xx. With the indicators of points as its first rows it
    gives the sums of squares without those points.
    """
    rows = [field.deviation(each, Place(EVERY)) for each in series[:MAX_GRAM]]
    if points:
        rows[:0] = [field.delta(Place(EVERY), point) - field.one / field.n for point in points]
    elif weight:
        rows.insert(0, field.one)
    elif series[0].name == "x":
        first = POSITIVE

    def lower(row: int, column: int) -> Ratio:
        return field.one if row == column else field.atom("slack", "L", row, column)

    def diagonal(row: int) -> Ratio:
        sign = NON_NEGATIVE if row else first
        return field.atom("slack", "D", row, sign, sign=sign)

    return [
        field.total(rows[a] * rows[b] * (weight or field.one), EVERY)
        - sum((lower(a, k) * diagonal(k) * lower(b, k) for k in range(a + 1)), field.zero)
        for a, b in combinations_with_replacement(range(len(rows)), 2)
    ]


def series_in(atoms: list[Atom], any_order: bool = False) -> list[Series]:
    """The sequences in the second-order sums among `atoms` (or in any), x and y first."""
    found: set[Series] = set()
    for atom in atoms:
        if atom.kind == "moment" and (any_order or sum(k for _, k in atom.key[1]) == 2):
            found.update(series for series, _ in atom.key[1])
        elif atom.kind == "term" and any_order:
            found.add(atom.key[1])
    centred = (each for each in found if each.centred)
    return sorted(centred, key=lambda each: (each.name != "x", each.name != "y", each.name))
