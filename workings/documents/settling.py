"""Look back over the verdicts, and give each open name the meaning that suits the document."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from workings.checking.report import Step, Verdict
from workings.documents import meanings
from workings.documents.weighing import Weighed, judged


def settle_names(weighed: list[Weighed]) -> None:
    uses = [each for each in weighed if each.holds_under and each.step.verdict == Verdict.PROVED]
    choices = meanings.settle([case.choices for case in each.holds_under] for each in uses)
    agreeing = [
        each for each in uses if any(meanings.agrees(c.choices, choices) for c in each.holds_under)
    ]
    witnesses: dict[str, list[Weighed]] = {}
    for each in agreeing:
        for topic in each.holds_under[0].choices:
            witnesses.setdefault(topic, []).append(each)
    for each in uses:
        cases = [case for case in each.holds_under if meanings.agrees(case.choices, choices)]
        if not cases:
            each.step = _against_the_rest(each, choices, witnesses)
        elif cases[0] is not each.case:
            each.step = judged(each.step, cases[0])


def _against_the_rest(
    weighed: Weighed, choices: meanings.Choices, witnesses: Mapping[str, list[Weighed]]
) -> Step:
    """A step that holds only under a meaning that the rest of the document does not use."""
    needed = weighed.holds_under[0].choices
    topics = [topic for topic, option in needed.items() if choices.get(topic, option) != option]
    case = next((c for c in weighed.fails_under if meanings.agrees(c.choices, choices)), None)
    if not case or topics[0] in meanings.LOOSE or topics[0] not in witnesses:
        return weighed.step
    witness, *others = witnesses[topics[0]]
    note = f"line {witness.step.line} needs {meanings.describe(topics[0], choices[topics[0]])}"
    divisor = topics[0] in ("variance", "covariance")
    if weighed.doubt or (divisor and (not others or witness.headings != weighed.headings)):
        only = f"it holds only {weighed.holds_under[0].note}, but {note}"
        return replace(weighed.step, verdict=Verdict.UNDECIDED, note=only, assumptions=[])
    return judged(weighed.step, replace(case, note=note))
