"""Give each name that books disagree on the meaning under which most of the document holds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import islice, product

from workings.checking.report import Verdict
from workings.documents.judging import meanings
from workings.documents.judging.cases import Case
from workings.documents.judging.claims import Mender
from workings.documents.judging.doubts import SLIGHT
from workings.documents.judging.outcomes import Outcome, Rivalry

MAX_ASSIGNMENTS = 2000
# One author often gives these several meanings, so that one use says little about another.
_LOOSE = ("s", "s^{2}", r"\hat{\sigma}^{2}", "e[]", r"\epsilon[]", "u[]")

Choices = Mapping[str, str]


def settle_names(outcomes: list[Outcome]) -> None:
    uses = [
        (each, each.rivalry)
        for each in outcomes
        if each.rivalry and each.step.verdict == Verdict.PROVED
    ]
    settled = _best_choices([rivalry.holding for _, rivalry in uses])
    witnesses: dict[str, list[Rivalry]] = {}
    for _, rivalry in uses:
        if case := _agreeing(rivalry.holding, settled):
            for topic in case.choices:
                witnesses.setdefault(topic, []).append(rivalry)
    for outcome, rivalry in uses:
        if not (case := _agreeing(rivalry.holding, settled)):
            _against_the_rest(outcome, rivalry, settled, witnesses)
        elif case is not outcome.case:
            outcome.rejudge(case)


def _agrees(choices: Choices, settled: Choices) -> bool:
    return all(settled.get(topic, option) == option for topic, option in choices.items())


def _agreeing(cases: list[Case], settled: Choices) -> Case | None:
    return next((case for case in cases if _agrees(case.choices, settled)), None)


def _best_choices(uses: list[list[Case]]) -> Choices:
    """Those under which most steps hold; of equals, those that the earliest steps need.

    Each use lists the cases in which one step holds.
    """
    counts = Counter(
        tuple(tuple(pair for pair in c.choices.items() if meanings.is_name(pair[0])) for c in use)
        for use in uses
    )
    options: dict[str, dict[str, None]] = {}
    for topic, option in (pair for use in counts for choices in use for pair in choices):
        options.setdefault(topic, {})[option] = None

    def score(settled: Choices) -> tuple[int, list[bool]]:
        held = [any(_agrees(dict(choices), settled) for choices in use) for use in counts]
        return sum(count for count, ok in zip(counts.values(), held, strict=True) if ok), held

    assignments = (dict(zip(options, each, strict=True)) for each in product(*options.values()))
    return max(islice(assignments, MAX_ASSIGNMENTS), key=score)


def _against_the_rest(
    outcome: Outcome, rivalry: Rivalry, settled: Choices, witnesses: Mapping[str, list[Rivalry]]
) -> None:
    """A step that holds only under a meaning that the rest of the document does not use."""
    needed = rivalry.holding[0]
    topic = next(t for t, option in needed.choices.items() if settled.get(t, option) != option)
    case, seen = _agreeing(rivalry.failing, settled), witnesses.get(topic, [])
    if not case or topic in _LOOSE or not seen:
        return
    note = f"line {seen[0].link.sign.line} needs {meanings.describe(topic, settled[topic])}"
    mend = Mender(rivalry.link, [case])
    is_doubted = rivalry.doubt and not (rivalry.doubt == SLIGHT and mend())
    # A variance's divisor changes from page to page, so one far-off use says little.
    is_divisor = topic in ("variance", "covariance")
    if is_doubted or (is_divisor and (len(seen) < 2 or seen[0].headings != rivalry.headings)):
        note = f"it holds only {needed.note}, but {note}"
        outcome.step = replace(outcome.step, verdict=Verdict.UNDECIDED, note=note, assumptions=[])
    else:
        outcome.rejudge(replace(case, note=note)).step.repair = mend
