"""A derivation in one notation, ready to print."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from derivations import derivation as proved
from derivations.matrices import symbolic as matrices
from derivations.notations import Notation
from derivations.printing import to_latex, to_text
from derivations.prover import Proof
from derivations.symbolic import to_sympy
from derivations.tree import Expr, Relation
from workings.pages import (
    Block,
    Bullets,
    Chain,
    Document,
    Inline,
    Line,
    Math,
    Paragraph,
    Printable,
    Styled,
)


def _in_sympy(proof: Proof) -> Any:
    if proof.context.matrices:
        return matrices.to_sympy(proof.claim, proof.context)
    return to_sympy(proof.claim)


@dataclass(frozen=True, repr=False)
class Step:
    """One proved line and its reason."""

    source: proved.Step
    notation: Notation

    @property
    def relation(self) -> Any:
        """The line as a SymPy relation."""
        return _in_sympy(self.source.proof)

    @property
    def latex(self) -> str:
        return to_latex(self.source.relation, self.notation)

    @property
    def text(self) -> str:
        return to_text(self.source.relation, self.notation)

    @property
    def reason(self) -> str:
        return proved.plain_words(self.source.reason, self.notation)

    def __repr__(self) -> str:
        return f"{self.text}   ({self.reason})"


@dataclass(frozen=True, repr=False)
class Derivation(Printable):
    """It typesets itself in a notebook; `str` gives Unicode text, and `save` any format."""

    source: proved.Derivation
    notation: Notation

    @property
    def title(self) -> str:
        return self.source.title

    @property
    def steps(self) -> list[Step]:
        return [Step(step, self.notation) for step in self.source.steps]

    @property
    def results(self) -> list[Any]:
        """Everything that it concludes, as SymPy relations."""
        return [_in_sympy(proof) for proof in self.source.results]

    @property
    def result(self) -> Any:
        """Its last conclusion."""
        return self.results[-1]

    @property
    def assumptions(self) -> list[str]:
        """What it needs beyond n ≥ 3 and S_xx > 0, with the theory that it cites."""
        return [proved.plain_words(prose, self.notation) for prose in self._assumed()]

    @property
    def uses(self) -> list[str]:
        """The entries of the catalogue that it cites."""
        return list(self.source.uses)

    def __repr__(self) -> str:
        return str(self)

    def to_document(self) -> Document:
        blocks = [self._block(part) for part in self.source.parts]
        results = [self._line(proof.claim) for proof in self.source.results]
        blocks += [Paragraph(Styled("Results" if results[1:] else "Result")), Chain(results)]
        if assumed := self._assumed():
            blocks += [Paragraph(Styled("Assumptions")), Bullets([*map(self._words, assumed)])]
        if self.uses:
            blocks.append(Paragraph(f"Uses: {', '.join(self.uses)}."))
        return Document(self.title, blocks)

    def _assumed(self) -> list[proved.Prose]:
        cited = [("cited, not proved: ", *citation.prose) for citation in self.source.citations]
        return [*((each,) for each in self.source.assumptions), *cited]

    def _block(self, part: proved.Part) -> Block:
        match part:
            case proved.Calculation(steps):
                return Chain([self._line(s.relation, s.reason, s.continues) for s in steps])
            case proved.Given(relation, role):
                return Chain([self._line(relation, (role,))])
            case proved.Citation(prose):
                return Paragraph([Styled("Cited, not proved."), " ", *self._words(prose)])
        return Paragraph(self._words(part.prose))

    def _line(self, relation: Relation, reason: proved.Prose = (), continues: bool = False) -> Line:
        left = None if continues else self._math(relation.left)
        return Line(left, relation.sign, self._math(relation.right), self._words(reason))

    def _words(self, prose: proved.Prose) -> list[Inline]:
        return [part if isinstance(part, str) else self._math(part) for part in prose]

    def _math(self, node: Expr | Relation) -> Math:
        return Math(to_latex(node, self.notation), to_text(node, self.notation))
