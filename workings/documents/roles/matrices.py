"""Steps in matrix form. They have names of their own, since X and y are no longer sequences."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from derivations import model as scalars
from derivations.context import Definition
from derivations.errors import UnreadableError, WorkingsError
from derivations.latex.parser import Reading
from derivations.matrices import model
from derivations.matrices.reading import in_matrix_form, learn, looks_like_matrices
from derivations.scope import Scope
from derivations.tree import (
    Call,
    Derivative,
    Expr,
    Func,
    Matrix,
    Moment,
    Num,
    Relation,
    Sym,
    free_indices,
    map_children,
    walk,
)
from workings.checking.judge import Judgement, judge
from workings.checking.matrices import judge_matrices
from workings.checking.repairs import repair
from workings.checking.report import Verdict
from workings.documents.judging.cases import Case
from workings.documents.judging.conditions import derivatives_worked_out
from workings.documents.judging.outcomes import Outcome, judged, noted
from workings.documents.knowledge.models import USUAL
from workings.documents.knowledge.names import has
from workings.documents.knowledge.state import Knowledge
from workings.documents.roles.unread import unread
from workings.documents.roles.values import printed_numbers
from workings.documents.sources import Formula
from workings.documents.statements import cues
from workings.documents.statements.links import Link, Statement

_BLACKBOARD = re.compile(r"\\mathbb\s*\{?[XYHI]\b")
# Plain letters such as Xβ and H are matrices only in a document that has shown it uses some.
_CERTAIN = re.compile(
    r"\\(?:mathbf|boldsymbol|bm|pmb|symbf|vec|bf|top|intercal)\b|\\mathbb\W*X|matrix\}"
    r"|[A-XZ)]\s*'|Y\s*'\s*[A-Z(]|[A-Z)]\s*(?:\^\W*(?:\\prime|\\?[a-z]*\W?T\b))"
)
_CAPITAL = re.compile(r"(?<![a-zA-Z\\_{])[A-DG-KM-QU-W](?![A-Z_(])")
_COMMON_LETTERS = ("H", "P", "M", "J", "b")
_PROJECTIONS = (model.H, model.M, model.J / scalars.n, model.identity - model.J / scalars.n)
_ERRORS = re.compile(r"[^=]{0,30}(?:epsilon|\b[uey]\b)")
_IDENTITY = re.compile(r"(?<![a-zA-Z])I(?![a-zA-Z])")
_RESPONSES = ("y", "fitted", "error", "residual")
_SCALAR_LETTERS = (scalars.correlation, scalars.residual_sd, scalars.slope_t, scalars.f_statistic)
_KNOWN = {*model.SHAPES, *model.IDENTITIES, model.p, Sym("k"), Sym("K")}


def shows_matrices(formulas: Iterable[Formula]) -> bool:
    return any(_CERTAIN.search(formula.latex) for formula in formulas)


def _puts_data_in(left: Expr, right: Expr) -> bool:
    """Whether one side has the numbers of an example, as X′X written out or y′y − 154 has."""
    in_letters = [has(side, Sym) for side in (left, right)]
    if in_letters[0] == in_letters[1]:
        return all(in_letters) and printed_numbers(left) != printed_numbers(right)
    numbers = right if in_letters[0] else left
    return any(isinstance(node, Num) and node.value not in (0, 1) for node in walk(numbers))


@dataclass
class Matrices:
    known: Knowledge
    seen: bool  # whether the document has any
    scope: Scope = field(init=False)
    letters: set[str] = field(default_factory=set)  # those that it has defined as matrices
    changed: tuple[str, ...] | None = None  # the section that has left the usual model

    def __post_init__(self) -> None:
        self.scope = in_matrix_form(self.known.names)

    def has_them(self, latex: str) -> bool:
        if latex.count(r"\|") == 1:  # a condition, as Markdown escapes it
            latex = latex.replace(r"\|", "|")
        own = (
            self.letters.intersection(_CAPITAL.findall(latex))
            - self.known.names.lexicon.symbols.keys()
        )
        return self.seen and bool(own or looks_like_matrices(latex) or _BLACKBOARD.search(latex))

    def is_in_them(self, statement: Statement) -> bool:
        return any(map(self.has_them, statement.sides))

    def weigh(self, link: Link) -> Outcome:
        if link.statement.hypothesis:
            return noted(link, "hypothesis")
        if not link.is_equation:
            if (
                link.sign.text == "∼"
                and _ERRORS.match(link.left)
                and not _IDENTITY.search(link.right)
            ):
                self._leave_the_model()
            return noted(link, "assumption")
        if re.search(r"\\[vd]dots|matrix\}.*dots", link.latex):
            return noted(link, "definition", "it lists entries")
        try:
            reading = self.scope.read(link.latex)
            stated = self._stated(link, reading.relations[0]) if link.first else None
            return stated or self._claim(link, reading)
        except UnreadableError as error:
            outcome = unread(link, error, self.known)
            if outcome.step.verdict == Verdict.UNREADABLE:  # much of linear algebra is not read
                outcome.step.verdict = Verdict.UNDECIDED
            return outcome

    def _leave_the_model(self) -> None:
        self.changed = self.known.section.headings

    def _unknown(self, node: Expr) -> set[Sym | Call]:
        return self.known.unknowns(node, self.scope) - _KNOWN

    def _is_free(self, name: Expr, body: Expr) -> bool:
        """Whether it has no meaning yet, or that of a number which `body` cannot be."""
        if name in _SCALAR_LETTERS:
            judgement = self._judge(Case(Relation(name, "=", body), self.scope))
            return judgement.verdict == Verdict.UNDECIDED
        return bool(self._unknown(name))

    def _stated(self, link: Link, relation: Relation) -> Outcome | None:
        """A definition, or a statement of the model."""
        head, left, right = self.scope.head(link.left), relation.left, relation.right
        has_entries = has(relation.difference, Matrix)
        if head and not head.operator and (head.parameters or self._is_free(left, right)):
            case = Case(relation, self.scope)
            if (judgement := self._judge(case)).verdict == Verdict.PROVED:
                return Outcome(judged(link, case, judgement).step)
            self.letters.add(head.spelling)
            if not has_entries and not free_indices(right):
                with suppress(WorkingsError):
                    scope = learn(self.scope, [link.left, link.right], ["="])
                    self.scope = replace(scope, context=replace(scope.context, hypotheses=()))
            return noted(link, "definition")
        of_one_observation = isinstance(left, Sym) and left.name in _RESPONSES
        lists_beta = left == model.beta and (has_entries or self._unknown(right))
        if of_one_observation or lists_beta or left in (model.X, model.y, model.errors):
            return noted(link, "model")
        return None

    def _claim(self, link: Link, reading: Reading) -> Outcome:
        left, right = reading.sides
        tried = []
        for case in self._cases(link, reading.relations[0]):
            if (judgement := self._judge(case)).verdict == Verdict.PROVED:
                if link.first and isinstance(left, Sym):
                    self.known.unsure.discard(left.name)
                    self.known.stated.add(self._letter(link))
                return Outcome(judged(link, case, judgement).step)
            tried.append((case, judgement))
        if _puts_data_in(left, right):
            return noted(link, "value")
        if link.is_alone and isinstance(left, Moment) and {model.errors, model.y} & set(walk(left)):
            self._leave_the_model()
            return noted(link, "assumption")
        if link.first and left == model.estimates and self._unknown(right):
            self._leave_the_model()
        if link.first and isinstance(left, Sym) and self._renames(link, right):
            self.known.unsure.add(left.name)
            self.letters.add(self._letter(link))
            return noted(link, "definition", "this is not the usual meaning of the letter")
        if link.first and right == model.identity and (link.is_inline or link.prose.supposes):
            self._leave_the_model()  # as for orthonormal columns
        section = self.known.section
        if section.certain and not cues.LINEAR_MODEL.search(section.subject):
            return noted(link, "other subject")
        case, judgement = tried[0]
        if judgement.verdict == Verdict.UNDECIDED:
            case, judgement = self._with_one_predictor(case) or (case, judgement)
        elif any(each.verdict != Verdict.REFUTED for _, each in tried):
            judgement = Judgement(Verdict.UNDECIDED, "it may hold at the solution")
        doubt = self._doubt(link, reading, centred=not case.scope.matrices)
        if judgement.verdict == Verdict.REFUTED and doubt:
            judgement = Judgement(Verdict.UNDECIDED, doubt)
        step = judged(link, case, judgement).step
        if step.verdict == Verdict.REFUTED and case.scope.matrices:
            step.repair = partial(repair, link.latex, case.scope)
        return Outcome(step)

    def _letter(self, link: Link) -> str:
        head = self.scope.head(link.left)
        return head.spelling if head else ""

    def _renames(self, link: Link, body: Expr) -> bool:
        """Whether it is the first formula for a common letter, and no near miss of the usual."""
        letter = self._letter(link)
        if letter not in _COMMON_LETTERS or letter in self.known.stated:
            return False
        if letter in "PMJ":  # books differ on which projection each is
            if any(Case(Relation(body, "=", each), self.scope).holds() for each in _PROJECTIONS):
                return True
        return not repair(link.latex, self.scope, sides=(1,))

    def _judge(self, case: Case) -> Judgement:
        return judge_matrices(case.relation, case.scope.context, self.scope.notation, True)

    def _cases(self, link: Link, relation: Relation) -> Iterator[Case]:
        """As an identity, as a condition, with e as the errors, and with b as any coefficients."""
        context, case, section = self.scope.context, Case(relation, self.scope), self.known.section
        if derivatives := derivatives_worked_out(link, relation):
            section.solving = True
            free = context.without(name for each in derivatives for name in context.held_in(each))
            yield Case(relation, replace(self.scope, context=free))
            return
        yield case
        solving = section.solving or has(relation.difference, Derivative)
        if model.beta.name in context.reach(relation.difference):
            if solving or relation.left == model.beta:
                solved = case.defining(Definition(model.beta, model.estimates))
                yield solved.but("it holds at the solution", role="condition")
        if re.search(r"(?<![a-zA-Z\\])e(?![a-zA-Z])", link.latex) and "hat" not in link.latex:
            errors = Definition(model.residuals, model.errors)
            yield case.defining(errors, note="reading e as the errors")
        if self.scope.expression("b") in walk(relation.difference):
            with suppress(UnreadableError):
                trial = self.scope.alias("b", model.beta.name)
                yield Case(trial.relation(link.latex), trial, "reading b as any coefficients")

    def _doubt(self, link: Link, reading: Reading, centred: bool) -> str:
        section = self.known.section
        if self.changed == section.headings or section.announced or section.model is not USUAL:
            return "this section changes the model"
        if reading.doubts or self._unknown(reading.relations[0].difference):
            return "the meaning of a name in it is not given in a formula"
        if self.known.unsure_in(reading.relations[0].difference, self.scope):
            return "the text gives a name in it another meaning"
        if has(reading.relations[0].difference, Matrix):
            if not self.known.usual_stated or section.subject:
                return "its design matrix may be another"
        words = link.prose
        is_hedged = words.says(cues.HEDGES) and not centred
        if link.first and (words.supposes or words.says(cues.DENIES) or is_hedged):
            return "the text may limit it to a special case"
        if link.first and link.is_inline:
            return "in a sentence it may describe a case"
        return ""

    def _with_one_predictor(self, case: Case) -> tuple[Case, Judgement] | None:
        """A formula for the slopes in centred vectors is false if it is so for a single x."""

        def single(node: Expr) -> Expr:
            if isinstance(node, Func) and node.name == "transpose":
                return single(node.arg)
            return scalars.slope if node == model.estimates else map_children(node, single)

        relation, scope = case.relation.map(single), self.known.names
        if case.relation.left != model.estimates or scalars.mean_x not in walk(relation.right):
            return None
        if self.known.unknowns(relation.difference, scope):
            return None
        judgement = judge(relation, scope.context, scope.notation)
        found = Case(relation, scope, "with one predictor"), judgement
        return found if judgement.verdict == Verdict.REFUTED else None
