"""Take the formulas of a document in order, and keep what is known up with them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from derivations.scope import Scope
from workings.checking.report import Verdict
from workings.documents.judging.outcomes import Outcome, noted
from workings.documents.knowledge.glosses import learn_gloss
from workings.documents.knowledge.letters import hatted_letters, with_letters
from workings.documents.knowledge.setting import arrive
from workings.documents.knowledge.state import Knowledge
from workings.documents.reading.ahead import Position, Text
from workings.documents.reading.chains import Chains
from workings.documents.reading.directives import Directives
from workings.documents.roles.definitions import symbol_of
from workings.documents.roles.matrices import Matrices, shows_matrices
from workings.documents.sources import Formula
from workings.documents.statements.links import Statement
from workings.documents.statements.prose import prose_round
from workings.documents.statements.splitting import statements_in

if TYPE_CHECKING:
    from workings.fitting import Fit

MAX_DEPTH = 3  # of definitions that use names which are defined later still
FAILED = "it could not be checked"


class Reader:
    def __init__(self, formulas: list[Formula], scope: Scope, data: Fit | None) -> None:
        self.text = Text(formulas, statements_in(formulas))
        self.known = Knowledge(with_letters(scope, formulas), hatted_letters(formulas), data=data)
        self.directives = Directives(self.known)
        self.chains = Chains(self.known, Matrices(self.known, shows_matrices(formulas)))
        self.done: dict[Statement, list[Outcome]] = {}
        self.lone_symbols = {
            place
            for place, formula in enumerate(formulas)
            if len(formula.latex) < 30 and not self._has_relation(place)
        }

    def outcomes(self) -> list[Outcome]:
        places = range(len(self.text.formulas))
        return [each for place in places for each in self._formula(place)]

    def _has_relation(self, place: int) -> bool:
        return any(each.signs for each in self.text.statements[place])

    def _formula(self, place: int) -> Iterator[Outcome]:
        formula = self.text.formulas[place]
        arrive(formula, self.known)
        self._learn_glosses(place)
        yield from map(Outcome, self.directives.obey(formula))
        skipped = self.directives.skips(bool(formula.problem) or self._has_relation(place))
        if formula.problem and not skipped:
            start = formula.latex[:80]
            yield Outcome(formula.step(start, Verdict.UNREADABLE, "claim", formula.problem))
        for order, statement in enumerate(self.text.statements[place]):
            if skipped:
                yield from (noted(link, "skipped") for link in statement.links)
            elif statement.signs or r"\sum" in statement.sides[0]:  # a criterion teaches letters
                yield from self._statement((place, order))

    def _statement(self, position: Position, depth: int = 0) -> list[Outcome]:
        """The outcomes of its links, which are worked out only once."""
        statement = self._at(position)
        if statement in self.done:
            return self.done[statement]
        self.done[statement] = []
        try:
            self.chains.learn_letters(statement)
            for later in list(self._defined_after(position)) if depth < MAX_DEPTH else ():
                self._statement(later, depth + 1)
            outcomes = list(self.chains.weigh(statement, self.text.prose(position)))
        except Exception as error:  # one formula must never stop the rest
            note = f"{FAILED}: {str(error) or type(error).__name__}"
            outcomes = [
                Outcome(each.step(Verdict.UNDECIDED, note=note)) for each in statement.links
            ]
        self.done[statement] = outcomes
        return outcomes

    def _at(self, position: Position) -> Statement:
        return self.text.statements[position[0]][position[1]]

    def _defined_after(self, position: Position) -> Iterator[Position]:
        """The statements just after this one that define names in it, as in "where kᵢ = …"."""
        statement, scope = self._at(position), self.known.scope
        candidates = [
            (later, head)
            for later, head in self.text.definitions_after(position, scope)
            if self._at(later) not in self.done
            if not (symbol_of(head, scope) or head.shown in self.known.variables)
            or self.text.says_where(position[0], later)
        ]
        if not candidates:
            return
        own = scope.head(statement.sides[0])
        is_definition = own and statement.signs and not symbol_of(own, scope)
        readings = map(self.chains.read, statement.sides[1:] if is_definition else statement.sides)
        used = {spelling for each in readings if each for spelling in each.spellings}
        used -= {each.name for each in own.variables} if own else set()
        for later, head in candidates:
            spellings = {head.phrase, head.spelling, head.root.spelling if head.root else ""} - {""}
            if used & spellings and not (own and own.spelling == head.spelling):
                used -= spellings
                yield later

    def _learn_glosses(self, place: int) -> None:
        """Of a symbol that stands alone here, or in a "where" just after this formula."""
        matrices = self.chains.matrices
        for at in filter(self.lone_symbols.__contains__, self.text.nearby(place)):
            if at == place or self.text.says_where(place, (at, 0)):
                self.lone_symbols.remove(at)
                for scope in (self.known.names, matrices.scope)[: 1 + matrices.seen]:
                    if head := scope.head(self.text.formulas[at].latex):
                        learn_gloss(head, prose_round(self.text.formulas, at), scope, self.known)
