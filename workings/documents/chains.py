"""Go through a statement step by step, and make one finding of one bad line."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache

from derivations import model
from derivations.errors import UnreadableError
from derivations.latex.parser import Reading
from derivations.prover import prove
from derivations.scope import Scope
from derivations.tree import Call, Derivative, Expr, Relation, walk
from workings.checking.report import Verdict
from workings.documents import definitions, modelling, roles
from workings.documents.knowledge import Knowledge
from workings.documents.links import Link
from workings.documents.matrices import Matrices
from workings.documents.prose import Prose
from workings.documents.statements import Sign, Statement
from workings.documents.unread import has_phrase, unread_step
from workings.documents.weighing import Claim, Weighed, consequence

KEPT = 8  # sides at each end of a long chain that later steps may look back on


@lru_cache(maxsize=256)
def _read(scope: Scope, latex: str) -> Reading | None:
    with suppress(UnreadableError):
        return None if has_phrase(latex) else scope.read(latex)
    return None


def _is_symbol(word: str) -> bool:
    """A or SCT may name what a brace holds, while "noise" only describes it."""
    return len(word) < 2 or word.isupper()


@dataclass
class Chains:
    known: Knowledge
    matrices: Matrices
    trees: dict[Statement, tuple[Expr, ...]] = field(default_factory=dict)
    slip: tuple[Link, Weighed] | None = None  # the last step, if it was false

    def read(self, latex: str) -> Reading | None:
        """One side, unless it cannot be read or is a phrase."""
        scope = self.matrices.scope if self.matrices.has_them(latex) else self.known.scope
        return _read(scope, latex)

    def weigh(self, statement: Statement, prose: Prose) -> Iterator[Weighed]:
        sides, signs = statement.sides, statement.signs
        earlier = self.trees.get(statement.continues, ())[:-1] if statement.continues else ()
        anchor, first = 0, not statement.continues  # the side that the next is compared with
        readings = [self.read(sides[0])]
        for place, sign in enumerate(signs, 1):
            if parts := self._run_together(statement, place, prose):
                yield from self.weigh(parts[0], prose)
                yield from self.weigh(parts[1], prose)
                return
            readings.append(self.read(sides[place]))
            following = sides[place + 1] if place < len(signs) and signs[place].text == "=" else ""
            pair = sides[anchor], sign, sides[place]
            link = Link(statement, *pair, prose, earlier, following, first)
            yield self._without_margin(link, place) or self._step(link)
            if place == 1 and (reading := readings[0]) and not statement.continues:
                yield from self._braces(link, reading)
            if reading := readings[place]:
                yield from self._braces(link, reading)
            if self._is_passed_over(readings[anchor], readings[place], link):
                continue
            if left := readings[anchor]:
                earlier = (*earlier[:KEPT], *earlier[KEPT:][-KEPT:], left.sides[0])
            anchor, first = place, first and not (left and link.left)
        self.trees = {statement: (*earlier, *(readings[-1].sides if readings[-1] else ()))}

    def _without_margin(self, link: Link, place: int) -> Weighed | None:
        """The step as proved, if its row ends with what is done next, as in `a = b && /n`."""
        side, at = link.statement.margin
        if side == place == len(link.statement.signs) and link.is_equation:
            with suppress(UnreadableError):
                if not Claim(link, self.known).proved():
                    return Claim(replace(link, right=link.right[:at]), self.known).proved()
        return None

    def _run_together(self, whole: Statement, place: int, prose: Prose) -> list[Statement]:
        """The two equations in `a = b \\; c = d`, from the step into side `place` on."""
        seam, sides, signs = whole.seams.get(place), whole.sides, whole.signs
        if not seam or place == len(signs) or self.matrices.is_in_them(whole):
            return []
        end, name, known = sides[place][:seam], sides[place][seam:].strip(), self.known
        onwards = Link(whole, name, signs[place], sides[place + 1], prose)
        try:
            if not (head := known.scope.head(name)) or not self.read(end):
                return []
            is_new = not definitions.symbol_of(head, known.scope) and name not in sides[place - 1]
            is_new &= bool(definitions.head_of(name, known.scope.expression(name), known.scope))
            as_one = Claim(replace(onwards, left=sides[place]), known).proved()
            if as_one or not (is_new or Claim(onwards, known).proved()):
                return []
        except UnreadableError:
            return []
        seams = {side - place: at for side, at in whole.seams.items() if side > place}
        rest = Statement(whole.formula, [name, *sides[place + 1 :]], signs[place:], seams)
        return [Statement(whole.formula, [sides[place - 1], end], [signs[place - 1]]), rest]

    def learn_letters(self, statement: Statement) -> None:
        """A line or a criterion tells which letters are the intercept and the slope."""
        known = self.known
        if statement.hypothesis or self.matrices.is_in_them(statement):
            return
        trees = [each.sides[0] if each else None for each in map(self.read, statement.sides)]
        if statement.signs[:1] and statement.signs[0].text == "=" and trees[0] and trees[1]:
            if modelling.learn_line(trees[0], trees[1], known):
                known.lines.add(statement)
        for tree in filter(None, trees if not known.section.subject else ()):
            modelling.learn_criterion(tree, known)
            variables = (node.variable for node in walk(tree) if isinstance(node, Derivative))
            known.variables |= {name.name for each in variables for name in known.unknowns(each)}
        if not known.estimates_named:
            readings = filter(None, map(self.read, statement.sides))
            names = {getattr(node, "name", "") for each in readings for node in walk(each.sides[0])}
            known.estimates_named = bool(names & model.ESTIMATORS)

    def _is_passed_over(self, left: Reading | None, right: Reading | None, link: Link) -> bool:
        """After a side that says nothing, the next is compared with the one before."""
        if not left or not link.is_equation:
            return False
        if not right:
            return True
        undefined = [
            any(isinstance(name, Call) for name in self.known.unknowns(each.sides[0]))
            for each in (left, right)
        ]
        return undefined[1] and (link.first or not undefined[0])

    def _weigh(self, link: Link) -> Weighed:
        in_matrices = self.matrices.has_them(link.left) or self.matrices.has_them(link.right)
        return self.matrices.weigh(link) if in_matrices else roles.weigh(link, self.known)

    def _step(self, link: Link) -> Weighed:
        known = self.known
        if has_phrase(link.latex):
            return Weighed(link.noted("definition", "one side is in words"))
        try:
            weighed = self._weigh(link)
        except UnreadableError as error:
            if link.first and link.is_equation and (head := known.scope.head(link.left)):
                definitions.forget(head, known)
            return Weighed(unread_step(link, error, known))
        if weighed.step.verdict == Verdict.UNDECIDED and self.slip:
            if self._leaves(self.slip[0], link):
                return Weighed(consequence(weighed.step, self.slip[0].sign.line))
        if weighed.step.verdict != Verdict.REFUTED:
            if not link.statement.aside and weighed.step.role in ("claim", "condition"):
                self.slip = None
            return weighed
        if link.sign.rival:
            with suppress(UnreadableError):
                if other := Claim(replace(link, left=link.sign.rival), self.known).proved():
                    return other
        previous, self.slip = self.slip, (link, weighed)
        if previous and self._follows(*previous, link, weighed):
            line = previous[0].sign.line
            self.slip = replace(link, sign=replace(link.sign, line=line)), weighed
            return Weighed(consequence(weighed.step, line))
        return weighed

    def _leaves(self, before: Link, link: Link) -> bool:
        """Whether the chain is right without the side between these two steps."""
        if before.right == link.left and not link.first:
            with suppress(UnreadableError):
                past = self._weigh(replace(link, left=before.left, earlier=before.earlier))
                return past.step.verdict in (Verdict.PROVED, Verdict.CONSISTENT)
        return False

    def _follows(self, before: Link, slip: Weighed, link: Link, weighed: Weighed) -> bool:
        """Whether this false step only leaves the last one's bad side, or rearranges it."""
        if self._leaves(before, link):
            return True
        if not slip.case or not weighed.case or not link.first or not link.is_equation:
            return False
        wrong, relation = slip.case.relation, weighed.case.relation
        context = self.known.scope.context
        if prove(Relation(wrong.difference**2, "=", relation.difference**2), context):
            return (
                before.statement.formula is link.statement.formula
                or before.sign.line == link.sign.line
            )
        near = (
            before.statement.formula is link.statement.formula or weighed.case.role == "condition"
        )
        free = context.without(model.ESTIMATORS).assume(wrong)
        return near and bool(prove(relation, free))

    def _braces(self, link: Link, reading: Reading) -> Iterator[Weighed]:
        """The label of a brace is a claim of its own, or names what the brace holds."""
        for content, label in reading.asides:
            label = label.strip().removeprefix(":").removeprefix("=").removeprefix(r"\equiv")
            if (read := self.read(label)) and not read.signs and not label.startswith("("):
                sign = Sign("=", link.sign.line)
                aside = Statement(link.statement.formula, [content, label], [sign], aside=True)
                brace = Link(aside, content, sign, label.strip(), link.prose)
                if label.strip() == "0" or not self.known.unknowns(read.sides[0]):
                    with suppress(UnreadableError):
                        yield self._weigh(replace(brace, first=False))
                elif (head := self.known.scope.head(label)) and _is_symbol(head.word):
                    yield self._step(brace)
