"""Read a document from top to bottom, as a careful student would."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from derivations.latex.heads import Head
from derivations.latex.tokens import MAX_LENGTH
from derivations.scope import Scope
from workings.checking.report import Step, Verdict
from workings.documents import definitions
from workings.documents.blame import blame_definitions
from workings.documents.chains import Chains
from workings.documents.directives import Directives
from workings.documents.knowledge import Knowledge
from workings.documents.letters import hatted_letters, with_letters
from workings.documents.links import Link
from workings.documents.matrices import Matrices, shows_matrices
from workings.documents.prose import Prose, prose_round
from workings.documents.settling import settle_names
from workings.documents.sources import Formula
from workings.documents.statements import Statement, statements_in
from workings.documents.weighing import Weighed

if TYPE_CHECKING:
    from workings.fitting import Fit

LOOK_AHEAD = 8  # formulas in which a name may still be defined after its first use
MAX_DEPTH = 3  # of definitions that use names which are defined later still
FAILED = "it could not be checked"
# The words that would be near a common letter if the text gave it its standard meaning.
_USUAL_WORDS = {
    "correlation": "correl|coefficient",
    "slope_t": "stat|test|dist|ratio|value|score",
    "f_statistic": "stat|test|dist|ratio|value",
    "hat": "lever|hat|diag|infl|element|entr|weight",
}


def _unjudged(statement: Statement, verdict: Verdict, role: str, note: str = "") -> list[Weighed]:
    pairs = zip(statement.sides, statement.signs, statement.sides[1:], strict=False)
    return [Weighed(Link(statement, *pair, Prose()).step(verdict, role, note)) for pair in pairs]


class Reader:
    def __init__(self, formulas: list[Formula], scope: Scope, data: Fit | None) -> None:
        self.formulas = formulas
        self.statements = statements_in(formulas)
        self.known = Knowledge(with_letters(scope, formulas), hatted_letters(formulas), data)
        self.directives = Directives(self.known)
        self.chains = Chains(self.known, Matrices(self.known, shows_matrices(formulas)))
        self.done: dict[Statement, list[Weighed]] = {}
        self.mentions: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for place, formula in enumerate(formulas):
            if len(formula.latex) < 30 and not any(each.signs for each in self.statements[place]):
                self.mentions[formula.headings].append(place)

    def steps(self) -> list[Step]:
        weighed = [each for place in range(len(self.formulas)) for each in self._formula(place)]
        settle_names(weighed)
        blame_definitions(weighed)
        return [each.step for each in weighed]

    def _formula(self, place: int) -> Iterator[Weighed]:
        formula, statements = self.formulas[place], self.statements[place]
        if not place or formula.headings != self.known.section.headings:
            self.known.explained = set(self._explained(formula.headings))
        self.known.arrive(formula)
        for text in formula.directives:
            if step := self.directives.obey(text, formula):
                yield Weighed(step)
        problem = formula.problem
        if len(formula.latex) > MAX_LENGTH:
            problem = f"The formula is longer than {MAX_LENGTH:,} characters"
        skipped = self.directives.off or self.directives.skip
        if problem or any(each.signs for each in statements):
            self.directives.skip = False
        if problem and not skipped:
            step = Step(formula.latex[:80], Verdict.UNREADABLE, problem, file=formula.file)
            yield Weighed(replace(step, line=formula.line, cell=formula.cell))
        for order, statement in enumerate(statements):
            if skipped:
                yield from _unjudged(statement, Verdict.NOTED, "skipped")
            elif statement.signs or r"\sum" in statement.sides[0]:
                if statement not in self.done:
                    self._statement(place, order)
                yield from self.done[statement]

    def _prose(self, place: int, order: int) -> Prose:
        statement = self.statements[place][order]
        prose = prose_round(self.formulas, place)
        if order and statement.formula.display:  # "let" or "suppose" was said of the first only
            prose = replace(
                prose,
                lead=prose.lead + " $" * (not statement.implied) + " then" * statement.implied,
            )
        return prose.beside(statement.lead, statement.trail)

    def _statement(self, place: int, order: int, depth: int = 0) -> None:
        statement = self.statements[place][order]
        self.done[statement] = []
        try:
            self.chains.learn_letters(statement)
            for at, rank in list(self._defined_after(place, order)) if depth < MAX_DEPTH else ():
                if self.statements[at][rank] not in self.done:
                    self._statement(at, rank, depth + 1)
            self.done[statement] = list(self.chains.weigh(statement, self._prose(place, order)))
        except Exception as error:  # one formula must never stop the rest
            note = f"{FAILED}: {str(error) or type(error).__name__}"
            self.done[statement] = _unjudged(statement, Verdict.UNDECIDED, "claim", note)

    def _defined_after(self, place: int, order: int) -> Iterator[tuple[int, int]]:
        """The statements just after this one that define names in it, as in "where kᵢ = …"."""
        statement, scope = self.statements[place][order], self.known.scope
        later = [
            (at, rank, head)
            for at in self._nearby(place)
            for start in [order + 1 if at == place else 0]
            for rank, each in enumerate(self.statements[at][start : start + LOOK_AHEAD], start)
            if each not in self.done
            for head in self._heads(each, scope)
            if self._says_where(place, at, rank)
            or not (definitions.symbol_of(head, scope) or head.shown in self.known.variables)
        ]
        if not later:
            return
        own = scope.head(statement.sides[0])
        sides = statement.sides[
            bool(own and statement.signs and not definitions.symbol_of(own, scope)) :
        ]
        used = {
            each for side in filter(None, map(self.chains.read, sides)) for each in side.spellings
        }
        used -= {each.name for each in own.variables} if own else set()
        for at, rank, head in later:
            spellings = {head.phrase, head.spelling, head.root and head.root.spelling} - {""}
            if used & spellings and not (own and own.spelling == head.spelling):
                used -= spellings
                yield at, rank

    def _nearby(self, place: int) -> Iterator[int]:
        """This formula and those after it in its section, up to the second displayed one."""
        yield place
        displays = 0
        for at, formula in enumerate(self.formulas[place + 1 : place + LOOK_AHEAD], place + 1):
            if (
                displays == 2
                or formula.directives
                or formula.headings != self.formulas[place].headings
            ):
                return
            displays += formula.display
            yield at

    def _heads(self, statement: Statement, scope: Scope) -> Iterator[Head]:
        if statement.signs and statement.signs[0].text in ("=", ":=") and not statement.hypothesis:
            sides = statement.sides
            if not statement.continues and not re.fullmatch(r"[-\d.\s]*", sides[1]):
                for side in (sides[0], sides[-1]):
                    if len(side) < 60 and (head := scope.head(side)):
                        yield head
                        return

    def _says_where(self, place: int, at: int, rank: int) -> bool:
        """Whether that statement is in a clause such as "where … and …" of this one's sentence."""
        between = [each.before for each in self.formulas[place + 1 : at + 1]]
        if any(len(text) > 80 for text in between) or any(
            each.display and any(s.signs for s in self.statements[k])
            for k, each in enumerate(self.formulas[place + 1 : at], place + 1)
        ):
            return False
        words = " ".join(
            [
                *between,
                *(each.lead for each in self.statements[at][max(0, rank - LOOK_AHEAD) : rank + 1]),
            ]
        )
        return bool(re.search(r"^[^.]*\b(?:where|with)\b|^\W*(?:Here|Where)\b", words))

    def _explained(self, headings: tuple[str, ...]) -> Iterator[str]:
        """The names to which a section's prose gives a meaning, other than the usual one."""
        scope = self.known.names
        for place in self.mentions[headings]:
            head = scope.head(self.formulas[place].latex)
            name = definitions.symbol_of(head, scope) if head else ""
            if name in _USUAL_WORDS or name in self.known.defined:
                prose = prose_round(self.formulas, place)
                usual = _USUAL_WORDS.get(name)
                if prose.explains and not (usual and prose.says(re.compile(usual, re.IGNORECASE))):
                    yield name
