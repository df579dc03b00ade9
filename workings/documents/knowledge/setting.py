"""Keep what is known up with the headings and the prose between the formulas."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from math import inf

from derivations.errors import UnreadableError
from derivations.habits import numbered_as_in
from derivations.tree import Expr, free_indices
from workings.documents.knowledge.letters import has_more_terms
from workings.documents.knowledge.models import KINDS_OF_DATA, through_origin
from workings.documents.knowledge.names import in_i
from workings.documents.knowledge.state import STILL_ABOUT, Knowledge
from workings.documents.sources import Formula
from workings.documents.statements import cues
from workings.documents.statements.prose import REACH, is_plain

_LINGERING = (*KINDS_OF_DATA, cues.QUIZ, cues.KNOWN, cues.REVERSED)


def arrive(formula: Formula, known: Knowledge) -> None:
    """Take in a formula's headings, the prose before it, and the letters in it."""
    if formula.headings != known.section.headings:
        _enter(formula.headings, known)
    known.suppositions = {r: end for r, end in known.suppositions.items() if end > known.displays}
    known.cues = {cue: end for cue, end in known.cues.items() if end > known.displays}
    known.displays += formula.display
    section, text = known.section, formula.before[-2 * REACH :]
    section.solving = section.solving or bool(cues.SOLVES.search(text))
    section.likelihood = section.likelihood or bool(cues.LIKELIHOOD.search(text))
    known.signs_fixed = known.signs_fixed or bool(cues.FIXES_A_SIGN.search(text))
    if cues.NEW_DATA.search(text):
        known.values, known.revalued = {}, False
    if not is_plain(text):
        known.fresh = set()
    if cues.ORIGIN.search(text):
        known.mention(through_origin())
    if r"\sigma" in formula.latex and cues.VARIANCE_IS.search(text):
        with suppress(UnreadableError):  # "the errors have variance σ²xᵢ"
            variance = in_i(known.scope.expression(formula.latex), known.scope)
            if free_indices(variance) == {"i"}:
                mention_variance(variance, known)
    _notice_cues(f"{text} ${formula.latex[:60]}", known, lasting=False)
    known.names = numbered_as_in(formula.latex, known.names)
    if not section.subject and has_more_terms(formula.latex, known.names):
        section.subject = "a model with more terms"


def mention_variance(variance: Expr, known: Knowledge) -> None:
    if not known.scope.context.is_random(variance):
        name = "errors with the variance mentioned"
        known.mention(replace(known.section.model, name=name, error_variance=variance))


def _notice_cues(text: str, known: Knowledge, lasting: bool) -> None:
    for cue in _LINGERING:
        # An author with letters for the deviations does not centre the data themselves.
        if cue.search(text) and not (cue is cues.CENTRED and known.names.lexicon.deviations):
            known.notice(cue, lasting)


def _enter(headings: tuple[str, ...], known: Knowledge) -> None:
    left = known.section
    while known.section.headings != headings[: len(known.section.headings)]:
        known.sections.pop()
    known.mention(left.model)
    known.fresh, known.revalued, known.cues = set(), False, {}
    known.suppositions = {  # only constraints on the author's own names outlast a section
        relation: end
        for relation, end in known.suppositions.items()
        if end == inf and known.unknowns(relation.difference)
    }
    if not known.usual_stated and not left.announced:  # the document's only model so far
        known.section.model = left.model
    if left.subject and not left.certain and not known.section.subject:
        known.section.unusual = f"{STILL_ABOUT} {left.subject}"
    for depth in range(len(known.section.headings), len(headings)):
        known.sections.append(replace(known.section, headings=headings[: depth + 1]))
        _read_heading(headings[depth], known)


def _read_heading(heading: str, known: Knowledge) -> None:
    section = known.section
    if cues.SIMPLE.search(heading):
        section.subject, section.certain, section.unusual = "", False, ""
    elif cues.OTHER_SUBJECT.search(heading):
        section.subject, section.certain, section.unusual = f"“{heading}”", True, ""
    if cues.ORIGIN.search(heading):
        section.model, section.announced = through_origin(), True
    if cues.WEIGHTED.search(heading):
        section.unusual, section.announced = "this section changes the model", True
    is_minor = len(section.headings) > 2
    section.solving = bool(cues.SOLVES.search(heading)) or (section.solving and is_minor)
    section.likelihood = section.likelihood or bool(cues.LIKELIHOOD.search(heading))
    _notice_cues(heading, known, lasting=True)
