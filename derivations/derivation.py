"""A finished derivation, as trees, so that it prints in any notation."""

from __future__ import annotations

from dataclasses import dataclass

from derivations.notations import Notation
from derivations.printing import to_text
from derivations.prover import Means, Proof, assumptions_of
from derivations.tree import Expr, Relation

Prose = tuple[str | Expr | Relation, ...]  # words with formulas among them


def plain_words(prose: Prose, notation: Notation) -> str:
    return "".join(part if isinstance(part, str) else to_text(part, notation) for part in prose)


@dataclass(frozen=True)
class Step:
    """One line. `means` holds what each of its reasons let the prover use."""

    proof: Proof
    reason: Prose
    means: tuple[Means, ...]
    continues: bool  # its left side is the right side of the line before

    @property
    def relation(self) -> Relation:
        return self.proof.claim


@dataclass(frozen=True)
class Calculation:
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class Remark:
    prose: Prose


@dataclass(frozen=True)
class Given:
    relation: Relation
    role: str  # "definition" or "assumption"


@dataclass(frozen=True)
class Citation:
    """A fact of distribution theory, which algebra cannot prove."""

    prose: Prose


Part = Calculation | Remark | Given | Citation


@dataclass(frozen=True)
class Derivation:
    title: str
    parts: tuple[Part, ...]
    results: tuple[Proof, ...]
    citations: tuple[Citation, ...]  # its own, and those of the entries that it uses
    uses: tuple[str, ...]

    @property
    def steps(self) -> list[Step]:
        return [s for part in self.parts if isinstance(part, Calculation) for s in part.steps]

    @property
    def assumptions(self) -> list[Relation | str]:
        """What any of the results needs."""
        return assumptions_of(self.results)
