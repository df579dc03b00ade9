"""What a proof may use. A claim may use everything; a step, only what its reason cites."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from derivations.tree import Relation

if TYPE_CHECKING:
    from derivations.prover.kernel import Proof


@dataclass(frozen=True)
class Means:
    """With none of these, a proof has only the algebra of fractions, roots and logarithms.

    A name that is not unfolded is a free symbol, and a sum, moment or derivative that is not
    opened equals only one with an equal inside.
    """

    unfold: frozenset[str] | None = frozenset()  # the definitions to put in; None for all
    lemmas: tuple[Proof, ...] = ()
    hypotheses: bool = False
    sums: bool = False  # a sum is linear
    derivatives: bool = False
    moments: bool = False  # E is linear, and Var and Cov are defined by it
    errors: bool = False  # the model, with independent errors of mean 0 and variance σ²
    normal: bool = False

    @cached_property
    def without_normality(self) -> Means:
        return replace(self, normal=False)

    def __or__(self, other: Means) -> Means:
        return Means(
            None if self.unfold is None or other.unfold is None else self.unfold | other.unfold,
            self.lemmas + other.lemmas,
            self.hypotheses or other.hypotheses,
            self.sums or other.sums,
            self.derivatives or other.derivatives,
            self.moments or other.moments,
            self.errors or other.errors,
            self.normal or other.normal,
        )


class Outcome(NamedTuple):
    """What one attempt found, and what it relied on."""

    holds: bool
    error_level: int
    conditions: Sequence[Relation] = ()


ALL_BUT_HYPOTHESES = Means(
    unfold=None, sums=True, derivatives=True, moments=True, errors=True, normal=True
)
EVERYTHING = ALL_BUT_HYPOTHESES | Means(hypotheses=True)
