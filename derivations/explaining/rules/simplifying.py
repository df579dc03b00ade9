"""Rules of plain algebra. Most of it is left for the step in which the two sides meet."""

from collections.abc import Iterator

from derivations.explaining.algebra import shortest, size
from derivations.explaining.fingerprints import agree
from derivations.explaining.naming import name_of
from derivations.explaining.rewriting import Rewrite, Setting, rule
from derivations.tree import ZERO, Add, Div, Expr, Mul


@rule(Add)
def drop_zero(node: Add, setting: Setting) -> Iterator[Rewrite]:
    """β₀ + β₁xᵢ − (β₀ + β₁xᵢ) → 0, so that it is not copied from line to line."""
    if agree(node, ZERO):
        yield Rewrite(ZERO, name_of(node, ZERO))


@rule(Add, Mul, Div)
def simplify(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """Collect and cancel, where that saves a quarter of the symbols, and at least two."""
    if size(node) > 3:
        shorter = shortest(node)
        if size(shorter) <= min(0.75 * size(node), size(node) - 2):
            yield Rewrite(shorter, name_of(node, shorter))
