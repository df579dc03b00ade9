"""Steps in matrix form. They have names of their own, since X and y are no longer sequences."""

from __future__ import annotations

import re
from collections.abc import Iterable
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
    Relation,
    Sym,
    free_indices,
    map_children,
    walk,
)
from workings.checking.judge import Judgement, judge
from workings.checking.matrices import judge_matrices
from workings.checking.repairs import repair
from workings.checking.report import Step, Verdict
from workings.documents import prose
from workings.documents.knowledge import Knowledge
from workings.documents.links import Case, Link
from workings.documents.models import USUAL
from workings.documents.sources import Formula
from workings.documents.statements import Statement
from workings.documents.unread import unread_step
from workings.documents.weighing import Weighed, step_for

_BLACKBOARD = re.compile(r"\\mathbb\s*\{?[XYHI]\b")
# Plain letters such as Xβ and H are matrices only in a document that has shown it uses some.
_CERTAIN = re.compile(
    r"\\(?:mathbf|boldsymbol|bm|pmb|symbf|vec|bf|top|intercal)\b|\\mathbb\W*X|matrix\}"
    r"|[A-Z)]\s*(?:'|\^\W*(?:\\prime|\\?[a-z]*\W?T\b))"
)
_CAPITAL = re.compile(r"(?<![a-zA-Z\\_{])[A-DG-KM-QU-W](?![A-Z_(])")
_KNOWN = {*model.SHAPES, *model.IDENTITIES, model.p, Sym("k"), Sym("K")}


def shows_matrices(formulas: Iterable[Formula]) -> bool:
    return any(_CERTAIN.search(formula.latex) for formula in formulas)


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

    def weigh(self, link: Link) -> Weighed:
        if link.statement.hypothesis or link.sign.text not in ("=", ":="):
            if link.sign.text == "∼" and not re.search(r"(?<![a-zA-Z])I(?![a-zA-Z])", link.right):
                self._leave_the_model(link)
            return Weighed(link.noted("hypothesis" if link.statement.hypothesis else "assumption"))
        if re.search(r"\\[vd]dots|matrix\}.*dots", link.latex):
            return Weighed(link.noted("definition", "it lists entries"))
        try:
            reading = self.scope.read(link.latex)
            outcome = self._read(link, reading)
        except UnreadableError as error:
            step = unread_step(link, error, self.known)
            outcome = replace(step, verdict=min(step.verdict, Verdict.UNDECIDED, key=_rank))
        return outcome if isinstance(outcome, Weighed) else Weighed(outcome)

    def _leave_the_model(self, link: Link) -> None:
        if re.match(r"[^=]{0,30}(?:epsilon|\b[uey]\b)", link.left):
            self.changed = self.known.section.headings

    def _unknown(self, node: Expr) -> set[Sym | Call]:
        return self.known.unknowns(node, self.scope) - _KNOWN

    def _read(self, link: Link, reading: Reading) -> Step | Weighed:
        relation = reading.relations[0]
        head = self.scope.head(link.left) if link.first else None
        nodes = list(walk(relation.difference))
        if head and (head.parameters or self._unknown(relation.left)) and not head.operator:
            judgement = self._judge(Case(relation, self.scope))
            if judgement.verdict == Verdict.PROVED:
                return step_for(link, Case(relation, self.scope), judgement)
            self.letters.add(head.spelling)
            with suppress(WorkingsError):
                if Matrix not in map(type, nodes) and not free_indices(relation.right):
                    self.scope = learn(self.scope, [link.left, link.right], ["="])
                    self.scope = replace(
                        self.scope, context=replace(self.scope.context, hypotheses=())
                    )
            return link.noted("definition")
        if link.first and getattr(relation.left, "name", "") in (
            "y",
            "fitted",
            "error",
            "residual",
        ):
            return link.noted("model")  # of one observation
        if link.first and relation.left in (model.X, model.beta, model.y, model.errors):
            if (
                relation.left != model.beta
                or self._unknown(relation.right)
                or Matrix in map(type, nodes)
            ):
                return link.noted("model")
        cases = list(self._cases(link, relation))
        judgements = []
        for case in cases:
            judgements.append(self._judge(case))
            if judgements[-1].verdict == Verdict.PROVED:
                return step_for(link, case, judgements[-1])
        if link.first and isinstance(relation.left, Moment) and len(link.statement.signs) == 1:
            if {model.errors, model.y} & set(walk(relation.left)):
                self.changed = self.known.section.headings
                return link.noted("assumption")
        if link.first and relation.left == model.estimates and self._unknown(relation.right):
            self.changed = self.known.section.headings
        if self._is_elsewhere():
            return link.noted("other subject")
        case, judgement = cases[0], judgements[0]
        if judgement.verdict == Verdict.UNDECIDED:
            case, judgement = self._with_one_predictor(case) or (case, judgement)
        elif any(each.verdict != Verdict.REFUTED for each in judgements):
            judgement = Judgement(Verdict.UNDECIDED, "it may hold at the solution")
        doubt = self._doubt(link, reading, centred=not case.scope.matrices)
        if judgement.verdict == Verdict.REFUTED and doubt:
            judgement = Judgement(Verdict.UNDECIDED, doubt)
        step = step_for(link, case, judgement)
        if step.verdict == Verdict.REFUTED and case.scope.matrices:
            step.repair = partial(repair, link.latex, case.scope)
        return Weighed(step)

    def _judge(self, case: Case) -> Judgement:
        return judge_matrices(case.relation, case.scope.context, self.scope.notation, True)

    def _cases(self, link: Link, relation: Relation) -> list[Case]:
        """As an identity, as a condition, and with e as the errors."""
        context = self.scope.context
        derivatives = link.derivatives(relation)
        if derivatives:
            self.known.update(solving=True)
            free = context.without(n for each in derivatives for n in context.held_in(each))
            return [Case(relation, replace(self.scope, context=free))]
        cases = [Case(relation, self.scope)]
        reach = context.reach(relation.difference)
        differentiates = any(isinstance(node, Derivative) for node in walk(relation.difference))
        solving = self.known.section.solving or differentiates or relation.left == model.beta
        if solving and model.beta.name in reach:
            solved = context.define(Definition(model.beta, model.estimates))
            scope = replace(self.scope, context=solved)
            cases.append(Case(relation, scope, "it holds at the solution", "condition"))
        if re.search(r"(?<![a-zA-Z\\])e(?![a-zA-Z])", link.latex) and "hat" not in link.latex:
            errors = context.define(Definition(model.residuals, model.errors))
            cases.append(
                Case(relation, replace(self.scope, context=errors), "reading e as the errors")
            )
        if self.scope.expression("b") in walk(relation.difference):
            with suppress(UnreadableError):
                trial = self.scope.alias("b", model.beta.name)
                cases.append(
                    Case(trial.relation(link.latex), trial, "reading b as any coefficients")
                )
        return cases

    def _is_elsewhere(self) -> bool:
        section = self.known.section
        return section.certain and not prose.LINEAR_MODEL.search(section.subject)

    def _doubt(self, link: Link, reading: Reading, centred: bool) -> str:
        section = self.known.section
        if self.changed == section.headings or section.announced or section.model is not USUAL:
            return "this section changes the model"
        if reading.doubts or self._unknown(reading.relations[0].difference):
            return "the meaning of a name in it is not given in a formula"
        if any(isinstance(node, Matrix) for side in reading.sides for node in walk(side)):
            if not self.known.usual_stated or section.subject:
                return "its design matrix may be another"
        words = link.prose
        if link.first and (words.supposes or words.denies or (words.hedges and not centred)):
            return "the text may limit it to a special case"
        if link.first and not link.statement.formula.display:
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


def _rank(verdict: Verdict) -> int:
    return list(Verdict).index(verdict)
