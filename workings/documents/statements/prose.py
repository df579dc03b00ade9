"""The sentence that a formula stands in."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from workings.documents.sources import Formula
from workings.documents.statements import cues

REACH = 400  # characters of a sentence that are looked at
NEIGHBOURS = 8  # formulas that one sentence may run through
_SENTENCE_END = re.compile(
    r"[.!?。](?:\s|$)(?<!i\.e\.\s)(?<!e\.g\.\s)|\n\s*(?:[-*+]\s|\\item|#)|\n\s*\n"
)
_MARKUP = re.compile(r"\\[a-zA-Z]+|[*_{}~]")


@dataclass(frozen=True)
class Prose:
    """The words before and after a statement. Each other formula among them shows as `$`."""

    lead: str = ""
    trail: str = ""
    passage: str = ""  # all the text of its section that stands shortly before it
    conditions: tuple[str, ...] = ()  # relations after it that may limit it, as in "if i = j"
    unit: str = ""  # of its result

    def says(self, cue: cues.Cue) -> bool:
        return bool(cue.search(self.lead) or cue.search(self.trail))

    @property
    def defines(self) -> bool:
        return bool(cues.DEFINES.search(self.lead))

    @property
    def supposes(self) -> bool:
        return bool(cues.SUPPOSES.search(self.lead))

    @property
    def is_plain(self) -> bool:
        """Whether it has no word that could limit the statement."""
        return is_plain(f"{self.passage} {self.lead} {self.trail}")

    @property
    def sets_a_scene(self) -> bool:
        """Whether the sentence opens with a clause that may describe another setting."""
        return not all(map(is_plain, cues.SCENE.findall(self.lead)))


def is_plain(text: str) -> bool:
    return cues.PLAIN_WORDS.issuperset(re.findall(r"[^\W\d]+", _MARKUP.sub(" ", text).lower()))


def prose_round(formulas: Sequence[Formula], place: int) -> Prose:
    headings = formulas[place].headings
    earlier = formulas[max(0, place - NEIGHBOURS) : place + 1]
    passage = " ".join(each.before[-REACH:] for each in earlier if each.headings == headings)
    texts = _lead(formulas, place), _trail(formulas, place), passage[-REACH:]
    lead, trail, passage = (" ".join(_MARKUP.sub(" ", text).split()) for text in texts)
    return Prose(lead, trail, passage)


def _lead(formulas: Sequence[Formula], place: int) -> str:
    parts: list[str] = []
    for formula in reversed(formulas[max(0, place - NEIGHBOURS) : place + 1]):
        if parts and formula.display:
            break
        text = formula.before[-REACH:]
        # A blank line may set a display off from its sentence.
        *ended, last = _SENTENCE_END.split(text.rstrip() if formula.display else text)
        parts.append(last)
        if ended:
            break
    return "$".join(reversed(parts))


def _trail(formulas: Sequence[Formula], place: int) -> str:
    parts: list[str] = []
    for formula in formulas[place : place + NEIGHBOURS]:
        text = formula.after[:REACH]
        if formula.display:
            text = text.lstrip()
            if parts or text[:1].isupper() or formula.latex.endswith("."):
                break
        first, *more = _SENTENCE_END.split(text)
        parts.append(first)
        if more:
            break
    return "$".join(parts)
