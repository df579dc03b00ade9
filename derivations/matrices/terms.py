"""The parts of a matrix formula, each with its shape."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from derivations.errors import WorkingsError

Size = str | int  # "n", "p", a number, or the name of any other size


class ShapeError(WorkingsError):
    """Shapes that do not fit, or a part that has no meaning for matrices."""


class Dimension:
    """A number of rows or columns. One that is not known yet takes on any other."""

    def __init__(self, known: Size | None = None, several: bool = False) -> None:
        self.known, self.several = known, several  # a named vector never shrinks to a number
        self.same_as: Dimension | None = None

    @property
    def root(self) -> Dimension:
        return self.same_as.root if self.same_as else self

    def matches(self, other: Dimension) -> bool:
        mine, theirs = sorted((self.root, other.root), key=lambda each: each.known is not None)
        if mine.several and theirs.known == 1:
            return False
        if mine.known is None and mine is not theirs:
            mine.same_as = theirs
            theirs.several |= mine.several
        return mine.known is None or mine.known == theirs.known


@dataclass(eq=False)
class Term:
    """A part of a formula with its shape. A single number is 1 by 1.

    `kind` is name, variable, number, size, scalar (a tree of the scalar model), entries, zero,
    identity, ones, add, product (of matrices), scale (by a number), transpose, inverse, trace,
    function (of a number), E, Cov or gradient.
    """

    kind: str
    height: Dimension
    width: Dimension
    args: Sequence[Term] = ()
    detail: Any = None

    @property
    def rows(self) -> Size:
        return self.height.root.known or "?"

    @property
    def columns(self) -> Size:
        return self.width.root.known or "?"

    @property
    def is_number(self) -> bool:
        return self.rows == self.columns == 1

    def parts(self) -> Iterator[Term]:
        yield self
        for arg in self.args:
            yield from arg.parts()


@dataclass
class Shaped:
    """Relations as pairs of terms, the claim first, and the errors' covariance if one is given."""

    relations: list[tuple[Term, str, Term]]
    covariance: Term | None
    entrywise: bool  # it has explicit entries, so it is about the regression on one x
