"""The blackboard that users write on: the catalogue's, with the evaluator as a second judge."""

from __future__ import annotations

from typing import NoReturn

from derivations import blackboard
from derivations.blackboard import StepError
from derivations.printing import to_text
from derivations.prover import Proof
from derivations.tree import Relation
from numeric.evaluator import search
from workings.checking.judge import Judgement, judge
from workings.checking.report import Counterexample, Verdict
from workings.deriving.shown import Derivation
from workings.notation_files import NotationName
from workings.scopes import scope_for


class FalseStepError(StepError):
    """A line that is false, with data that show it."""

    def __init__(self, problem: str, counterexample: Counterexample) -> None:
        super().__init__(f"{problem}. It is false {counterexample}.")
        self.counterexample = counterexample


class Blackboard(blackboard.Blackboard):
    r"""Write your own derivation. A line that does not follow from its reason raises.

    >>> from workings.reasons import SPLIT_SUM, definition
    >>> board = Blackboard("Deviations sum to zero")
    >>> board.start(r"\sum (x_i - \bar x)")
    >>> board.step(r"= \sum x_i - n \bar x", SPLIT_SUM)
    >>> board.step(r"= 0", definition(r"\bar x"))
    >>> board.derivation().steps[-1]
    Σxᵢ − nx̄ = 0   (definition of x̄)
    """

    def __init__(self, title: str = "", notation: NotationName = None) -> None:
        super().__init__(title, scope_for(notation))

    def derivation(self) -> Derivation:
        """What is on the board, ready to print or save."""
        return Derivation(self.finish(), self.scope.notation)

    def _judge(self, line: Relation) -> Judgement:
        return judge(line, self.scope.context, self.scope.notation)

    def _reject(self, line: Relation, problem: str, detail: str) -> NoReturn:
        judgement = self._judge(line)
        if judgement.counterexample:
            raise FalseStepError(problem, judgement.counterexample)
        if judgement.verdict == Verdict.PROVED:
            raise StepError(f"{problem}. It is true, but needs another reason or a smaller step.")
        super()._reject(line, problem, detail)

    def _accept(self, proof: Proof) -> None:
        # Algebra alone accepts anything under hypotheses that cannot hold, and Σeᵢ/Σeᵢ = 1.
        finding = search(proof.claim, proof.context, thorough=False)
        if not finding.witness:
            line = to_text(proof.claim, self.scope.notation)
            raise StepError(f"{line} cannot be accepted: {finding.obstacle}.")
