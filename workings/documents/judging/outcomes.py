"""A step with its verdict, and what the review of the whole document needs to know of it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

from derivations.latex.heads import Head
from derivations.printing import to_text
from derivations.scope import Scope
from workings.checking.judge import Judgement
from workings.checking.report import Step, Verdict
from workings.documents.judging.cases import Case
from workings.documents.statements.links import Link


@dataclass(frozen=True)
class Defined:
    """A name, the LaTeX of what it stands for, and the scope in which that was read."""

    name: str
    head: Head
    formula: str
    scope: Scope
    is_unusual: bool = False  # it departs from the standard meaning of the name


@dataclass(frozen=True)
class Rivalry:
    """The meanings of its open names under which a step holds, and those under which it fails."""

    link: Link
    holding: list[Case]
    failing: list[Case]
    doubt: int  # the weight of the heaviest, or 0
    headings: tuple[str, ...]


@dataclass
class Outcome:
    step: Step
    case: Case | None = None  # the reading that the verdict is about
    defined: Defined | None = None
    rivalry: Rivalry | None = None
    is_suspect: bool = False  # it is false as read, and a repair would be enough to refute it

    @property
    def is_decided(self) -> bool:
        return self.step.verdict in (Verdict.PROVED, Verdict.REFUTED)

    @property
    def is_refuted(self) -> bool:
        return self.step.verdict == Verdict.REFUTED

    @property
    def is_claim(self) -> bool:
        """Whether it is judged as an identity, and not at the solution or as something else."""
        return self.step.role == "claim"

    def rejudge(self, case: Case, judgement: Judgement | None = None) -> Outcome:
        """Give it the verdict on one of its readings."""
        judgement = judgement or case.judge(shrink=True)
        self.case = case
        self.step = replace(
            self.step,
            verdict=judgement.verdict,
            role=case.role,
            note="; ".join(filter(None, (judgement.note, case.note))),
            read_as=partial(to_text, case.relation, case.scope.notation),
            assumptions=judgement.assumptions,
            counterexample=judgement.counterexample,
        )
        return self

    def blame(self, line: int) -> Outcome:
        """Put it down to a slip that is reported at `line`."""
        self.step = replace(
            self.step,
            verdict=Verdict.NOTED,
            role="consequence",
            note=f"it is off only by the slip at line {line}",
            counterexample=None,
            repair=None,
        )
        return self


def noted(link: Link, role: str, note: str = "") -> Outcome:
    return Outcome(link.step(Verdict.NOTED, role, note))


def judged(link: Link, case: Case, judgement: Judgement | None = None) -> Outcome:
    return Outcome(link.step(Verdict.UNDECIDED)).rejudge(case, judgement)


def undecided(link: Link, case: Case, reason: str) -> Outcome:
    return judged(link, replace(case, note=""), Judgement(Verdict.UNDECIDED, reason))
