"""Go through a statement link by link."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

from derivations import model
from derivations.errors import UnreadableError
from derivations.latex.parser import Reading
from derivations.prover import prove
from derivations.tree import Call, Expr, Relation
from workings.checking.report import Verdict
from workings.documents.judging.claims import Claim
from workings.documents.judging.conditions import derivatives_in
from workings.documents.judging.outcomes import Outcome, noted
from workings.documents.judging.verdicts import proved
from workings.documents.knowledge.criteria import learn_criterion
from workings.documents.knowledge.modelling import learn_line
from workings.documents.knowledge.names import names_in
from workings.documents.knowledge.presumptions import presume_meanings
from workings.documents.knowledge.state import Knowledge
from workings.documents.roles import definitions, sorting
from workings.documents.roles.matrices import Matrices
from workings.documents.roles.unread import has_phrase, redefines, unread
from workings.documents.statements.links import Link, Sign, Statement
from workings.documents.statements.prose import Prose

_PUT_IN = ("n", "(n - 1)", "(n - 2)", r"\hat\beta_1")  # what a number in brackets may stand for
KEPT = 8  # sides at each end of a long chain that later steps may look back on


@dataclass
class Chains:
    known: Knowledge
    matrices: Matrices
    trees: dict[Statement, tuple[Expr, ...]] = field(default_factory=dict)  # of the last chain
    slip: tuple[Link, Outcome] | None = None  # the last step, if it was false

    def read(self, latex: str) -> Reading | None:
        """One side, unless it cannot be read or is a phrase."""
        scope = self.matrices.scope if self.matrices.has_them(latex) else self.known.scope
        with suppress(UnreadableError):
            return None if has_phrase(latex) else scope.read(latex)
        return None

    def learn_letters(self, statement: Statement) -> None:
        """A line or a criterion tells which letters are the intercept and the slope."""
        known = self.known
        if statement.hypothesis or self.matrices.is_in_them(statement):
            return
        trees = self._trees(statement)
        if statement.signs and statement.signs[0].text == "=" and trees[0] and trees[1]:
            if learn_line(trees[0], trees[1], known):
                known.lines.add(statement)
        for tree in filter(None, () if known.section.subject else trees):
            learn_criterion(tree, known)
            for derivative in derivatives_in(tree):
                known.variables |= {name.name for name in known.unknowns(derivative.variable)}
        if not known.estimates_named:  # read again, with the letters just learned
            trees = self._trees(statement)
            known.estimates_named = any(names_in(t) & model.ESTIMATORS for t in trees if t)

    def _trees(self, statement: Statement) -> list[Expr | None]:
        return [each.sides[0] if each else None for each in map(self.read, statement.sides)]

    def weigh(self, statement: Statement, prose: Prose) -> Iterator[Outcome]:
        sides, signs = statement.sides, statement.signs
        if not self.known.section.subject and not self.matrices.is_in_them(statement):
            for tree in filter(None, self._trees(statement)):
                presume_meanings(tree, self.known)
        earlier = self.trees.get(statement.continues, ())[:-1] if statement.continues else ()
        anchor, first = 0, not statement.continues  # the side that the next is compared with
        readings = [self.read(sides[0])]
        for place, sign in enumerate(signs, 1):
            if parts := self._run_together(statement, place, prose):
                yield from (each for part in parts for each in self.weigh(part, prose))
                return
            readings.append(self.read(sides[place]))
            following = sides[place + 1] if place < len(signs) and signs[place].text == "=" else ""
            pair = sides[anchor], sign, sides[place]
            link = Link(statement, *pair, prose, earlier, following, first)
            yield self._as_variant(link, statement.variants.get(place)) or self._step(link)
            is_start = place == 1 and not statement.continues
            for reading in filter(None, readings if is_start else readings[-1:]):
                yield from self._braces(link, reading)
            if self._is_passed_over(readings[anchor], readings[place], link):
                continue
            if left := readings[anchor]:
                earlier = (*earlier[:KEPT], *earlier[KEPT:][-KEPT:], left.sides[0])
            anchor, first = place, first and not (left and link.left)
        self.trees = {statement: (*earlier, *(readings[-1].sides if readings[-1] else ()))}

    def _proved(self, link: Link) -> Outcome | None:
        with suppress(UnreadableError):
            return proved(Claim(link, self.known))
        return None

    def _as_variant(self, link: Link, right: str | None) -> Outcome | None:
        """The step as proved with another right side, if it needs that one."""
        if not right or not link.is_equation or self._proved(link):
            return None
        if right.startswith(link.right):  # the (10) in Σx = x̄(10) is no label, but a value
            if any(self._proved(replace(link, right=f"{link.right} {each}")) for each in _PUT_IN):
                return self._proved(longer := replace(link, right=right)) or noted(longer, "value")
        return self._proved(replace(link, right=right))

    def _run_together(self, whole: Statement, place: int, prose: Prose) -> list[Statement]:
        """The two equations in `a = b \\; c = d`, from the step into side `place` on."""
        seam, sides, signs = whole.seams.get(place), whole.sides, whole.signs
        if not seam or place == len(signs) or self.matrices.is_in_them(whole):
            return []
        end, name, scope = sides[place][:seam], sides[place][seam:].strip(), self.known.scope
        head, reading = scope.head(name), self.read(name)
        if not (head and reading and self.read(end) and self.read(sides[place + 1])):
            return []
        onwards = Link(whole, name, signs[place], sides[place + 1], prose)
        is_new = not definitions.symbol_of(head, scope) and name not in sides[place - 1]
        is_new = is_new and bool(definitions.head_of(name, reading.sides[0], scope))
        if self._proved(replace(onwards, left=sides[place])) or not (
            is_new or self._proved(onwards)
        ):
            return []
        seams = {side - place: at for side, at in whole.seams.items() if side > place}
        rest = Statement(whole.formula, [name, *sides[place + 1 :]], signs[place:], seams)
        return [Statement(whole.formula, [sides[place - 1], end], [signs[place - 1]]), rest]

    def _is_passed_over(self, left: Reading | None, right: Reading | None, link: Link) -> bool:
        """After a side that says nothing, the next is compared with the one before."""

        def is_opaque(side: Reading) -> bool:
            return any(isinstance(name, Call) for name in self.known.unknowns(side.sides[0]))

        if not left or not link.is_equation:
            return False
        return not right or (is_opaque(right) and (link.first or not is_opaque(left)))

    def _braces(self, link: Link, reading: Reading) -> Iterator[Outcome]:
        """The label of a brace is a claim of its own, or names what the brace holds."""
        for content, label in reading.asides:
            label = label.strip().removeprefix(":").removeprefix("=").removeprefix(r"\equiv")
            if not (read := self.read(label)) or read.signs or label.startswith("("):
                continue
            sign = Sign("=", link.sign.line)
            aside = Statement(link.statement.formula, [content, label], [sign], aside=True)
            brace = Link(aside, content, sign, label.strip(), link.prose)
            if not self.known.unknowns(read.sides[0]):
                with suppress(UnreadableError):
                    yield self._weigh(replace(brace, first=False))
            # A or SCT may name what the brace holds, while "noise" only describes it.
            elif (head := self.known.scope.head(label)) and (
                head.word.isupper() or not head.word[1:]
            ):
                yield self._step(brace)

    def _weigh(self, link: Link) -> Outcome:
        in_matrices = self.matrices.has_them(link.left) or self.matrices.has_them(link.right)
        return self.matrices.weigh(link) if in_matrices else sorting.weigh(link, self.known)

    def _step(self, link: Link) -> Outcome:
        if has_phrase(link.latex):
            return noted(link, "definition", "one side is in words")
        try:
            outcome = self._weigh(link)
        except UnreadableError as error:
            outcome = unread(link, error, self.known)
            if link.first and link.is_equation and (head := self.known.scope.head(link.left)):
                if not definitions.is_standard(head, self.known) or redefines(link, outcome):
                    definitions.forget(head, self.known)
            return outcome
        if outcome.is_refuted and link.sign.rival:
            outcome = self._proved(replace(link, left=link.sign.rival)) or outcome
        return self._once(link, outcome)

    def _once(self, link: Link, outcome: Outcome) -> Outcome:
        """One bad line breaks the step into it and the step out of it. Report only the first."""
        previous = self.slip
        if outcome.is_refuted:
            self.slip = link, outcome
            if previous and (
                self._leaves(previous[0], link) or self._rearranges(previous, self.slip)
            ):
                line = previous[0].sign.line
                self.slip = replace(link, sign=replace(link.sign, line=line)), outcome
                return outcome.blame(line)
        elif (
            previous
            and outcome.step.verdict == Verdict.UNDECIDED
            and self._leaves(previous[0], link)
        ):
            return outcome.blame(previous[0].sign.line)
        elif not link.statement.aside and outcome.step.role in ("claim", "condition"):
            self.slip = None
        return outcome

    def _leaves(self, before: Link, link: Link) -> bool:
        """Whether the chain is right without the side between these two steps."""
        if before.right == link.left and not link.first:
            with suppress(UnreadableError):
                past = self._weigh(replace(link, left=before.left, earlier=before.earlier))
                return past.step.verdict in (Verdict.PROVED, Verdict.CONSISTENT)
        return False

    def _rearranges(self, first: tuple[Link, Outcome], second: tuple[Link, Outcome]) -> bool:
        """Whether the second false equation follows from the first."""
        (before, slip), (link, outcome) = first, second
        if not slip.case or not outcome.case or not link.first or not link.is_equation:
            return False
        wrong, relation, context = (
            slip.case.relation,
            outcome.case.relation,
            self.known.scope.context,
        )
        together = before.statement.formula is link.statement.formula
        if prove(Relation(wrong.difference**2, "=", relation.difference**2), context):
            return together or before.sign.line == link.sign.line  # else the slip is made again
        given = context.without(model.ESTIMATORS).assume(wrong)
        return (together or outcome.case.role == "condition") and bool(prove(relation, given))
