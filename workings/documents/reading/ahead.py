"""What the text adds just after a statement: "where kᵢ = …", or "if i = j"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from derivations.latex.heads import Head
from derivations.scope import Scope
from workings.documents.sources import Formula
from workings.documents.statements import cues
from workings.documents.statements.links import Statement
from workings.documents.statements.prose import Prose, prose_round

LOOK_AHEAD = 8  # formulas in which a name may still be defined after its first use
MAX_CONDITION = 40  # characters
_WHERE = re.compile(r"^[^.]*\b(?:where|with)\b|^\W*(?:Here|Where)\b")
_BRACKETED = re.compile(r"\(([^()=]*=[^()=]*)\)")
_SAME_INDEX = re.compile(r"[ijk] = [ijk]")

Position = tuple[int, int]  # of a formula in the document, and of a statement in that formula


@dataclass
class Text:
    formulas: list[Formula]
    statements: list[list[Statement]]  # of each formula

    def prose(self, position: Position) -> Prose:
        """A statement's sentence, with the words that stand beside it inside its formula."""
        place, order = position
        statement, prose = self.statements[place][order], prose_round(self.formulas, place)
        lead = prose.lead
        if order and statement.formula.display:  # "let" is said of the first only, "assume" of all
            lead += (
                " then" if statement.implied else " $ and" if cues.ASSUMES.search(lead) else " $"
            )
        if statement.lead or statement.trail:
            lead, trail = f"{lead} {statement.lead}", f"{statement.trail} {prose.trail}"
            prose = replace(prose, trail=trail, unit=statement.trail)
        return replace(prose, lead=lead, conditions=tuple(self._conditions(position, prose)))

    def _conditions(self, position: Position, prose: Prose) -> Iterator[str]:
        place, order = position
        statement, *later = self.statements[place][order : order + LOOK_AHEAD]
        yield from _BRACKETED.findall(statement.trail)
        beside = [each for each in later if each.row == statement.row]
        in_sentence = self.statements[place + 1 : place + 1 + prose.trail.count("$")]
        is_limited = cues.CONDITION.search(prose.trail)
        for each in (*beside, *(each for found in in_sentence for each in found)):
            if len(each.signs) == 1 and len(latex := each.links[0].latex) <= MAX_CONDITION:
                if is_limited or _SAME_INDEX.fullmatch(latex):
                    yield latex

    def definitions_after(
        self, position: Position, scope: Scope
    ) -> Iterator[tuple[Position, Head]]:
        """The statements just after this one that look like definitions, with what they name."""
        place, order = position
        for at in self.nearby(place):
            start = order + 1 if at == place else 0
            for rank, each in enumerate(self.statements[at][start : start + LOOK_AHEAD], start):
                if head := _named_by(each, scope):
                    yield (at, rank), head

    def nearby(self, place: int) -> Iterator[int]:
        """This formula and those after it in its section, up to the second displayed one."""
        yield place
        displays, headings = 0, self.formulas[place].headings
        for at, formula in enumerate(self.formulas[place + 1 : place + LOOK_AHEAD], place + 1):
            if displays == 2 or formula.directives or formula.headings != headings:
                return
            displays += formula.display
            yield at

    def says_where(self, place: int, later: Position) -> bool:
        """Whether a later statement is in a clause such as "where … and …" of this formula."""
        at, rank = later
        gaps = [each.before for each in self.formulas[place + 1 : at + 1]]
        between = (each for found in self.statements[place + 1 : at] for each in found)
        if any(len(gap) > 80 for gap in gaps) or any(
            s.signs and s.formula.display for s in between
        ):
            return False
        leads = (each.lead for each in self.statements[at][max(0, rank - LOOK_AHEAD) : rank + 1])
        return bool(_WHERE.search(" ".join([*gaps, *leads])))


def _named_by(statement: Statement, scope: Scope) -> Head | None:
    sides, signs = statement.sides, statement.signs
    if not signs or signs[0].text not in ("=", ":=") or statement.hypothesis or statement.continues:
        return None
    if re.fullmatch(r"[-\d.\s]*", sides[1]):
        return None
    heads = (scope.head(side) for side in (sides[0], sides[-1]) if len(side) < 60)
    return next(filter(None, heads), None)
