"""Judge a relation that can be read in more than one way, and say which way was taken."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from derivations.errors import UnreadableError
from derivations.latex.lexicon import DIVISORS
from derivations.latex.parser import Reading
from derivations.printing import to_text
from derivations.scope import Scope
from derivations.tree import Relation, Sym
from numeric.evaluator import search
from workings.checking.arithmetic import is_arithmetic, judge_arithmetic
from workings.checking.judge import Judgement, judge
from workings.checking.matrices import judge_matrices
from workings.checking.report import Verdict

# These have a standard reading. Another may explain a slip, but does not excuse it.
_STANDARD = {"sum", r"\mathrm{SSE}"}
_PHRASES = {
    ("sum", "long"): "a sum reaching past the next + or −",
    ("stray index", "summed"): "a sum reaching as far as its index",
    ("stray index", "free"): "a sum ending at the next + or −",
    ("slash", "wide"): "a slash dividing by all the factors after it",
    ("slash", "narrow"): "a slash dividing by the next factor only",
    ("power", "inside"): "the power inside the operator",
    ("power", "outside"): "the power outside the operator",
    ("pair", "both"): "a sum running over both of its indices",
    ("pair", "one"): "a sum running over its first index only",
    ("se", "estimated"): "se as an estimate",
    ("se", "true"): "se as the true standard deviation",
    ("sd", "estimated"): "sd as an estimate",
    ("sd", "true"): "sd as the true standard deviation",
    **{
        (topic, divisor): f"a {topic} divided by {divisor}"
        for topic in ("variance", "covariance")
        for divisor in DIVISORS.values()
    },
}


def verdict_on(relation: Relation, scope: Scope, shrink: bool = True) -> Judgement:
    """The verdict on one reading, whether it is algebra or printed arithmetic."""
    if is_arithmetic(relation):
        judgement = judge_arithmetic(relation)
        if judgement.verdict == Verdict.UNDECIDED:  # no interval shows that ln 2 + ln 3 = ln 6
            exact = judge(relation, scope.context, scope.notation, shrink=False)
            return exact if exact.verdict == Verdict.PROVED else judgement
        return judgement
    if scope.matrices:
        return judge_matrices(relation, scope.context, scope.notation)
    return judge(relation, scope.context, scope.notation, shrink)


def judge_step(latex: str, usual: Reading, scope: Scope) -> Judgement:
    """The verdict on the usual reading of one relation, in the light of the others."""
    judgement = verdict_on(usual.relations[0], scope)
    if judgement.verdict == Verdict.REFUTED:
        return _unless_misread(judgement, latex, usual, scope)
    if judgement.verdict == Verdict.PROVED and (note := _reading_used(latex, usual, scope)):
        return replace(judgement, note=note)
    return judgement


def _unless_misread(refutation: Judgement, latex: str, usual: Reading, scope: Scope) -> Judgement:
    if usual.doubts:
        return Judgement(Verdict.UNDECIDED, usual.doubts[0])
    for other in islice(scope.readings(latex), 1, None) if usual.open else ():
        verdict = verdict_on(other.relations[0], scope, shrink=False).verdict
        if verdict == Verdict.REFUTED:
            continue
        changed = {t: o[0] for t, o in other.open.items() if usual.open.get(t, o)[0] != o[0]}
        outcome = "may hold" if verdict == Verdict.UNDECIDED else "holds"
        note = f"it {outcome} with {described(changed, scope)}"
        if _STANDARD.isdisjoint(changed):
            before = {topic: usual.open[topic][0] for topic in changed}
            return Judgement(Verdict.UNDECIDED, f"{note}, but not with {described(before, scope)}")
        if verdict != Verdict.UNDECIDED and not refutation.note:
            refutation = replace(refutation, note=f"{note}, which is not the standard reading")
    return refutation


def _reading_used(latex: str, usual: Reading, scope: Scope) -> str:
    """The choices without which a true relation would be false."""
    mattered = {}
    for topic, (used, *others) in usual.open.items():
        for option in others if topic not in _STANDARD else ():
            with suppress(UnreadableError):
                (other,) = scope.settle({topic: option}).read(latex).relations
                if search(other, scope.context, thorough=False, shrink=False).counterexample:
                    mattered[topic] = used
                    break
    return f"read with {described(mattered, scope)}" if mattered else ""


def described(choices: Mapping[str, str], scope: Scope) -> str:
    return " and ".join(
        _PHRASES.get((topic, option)) or f"{_typed(topic)} as {_meaning(option, scope)}"
        for topic, option in choices.items()
    )


def _typed(spelling: str) -> str:
    return to_text(Sym(spelling))


def _meaning(name: str, scope: Scope) -> str:
    return to_text(scope.context.unfold(Sym(name)) or Sym(name), scope.notation)
