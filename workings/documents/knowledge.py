"""What is known at one point of a document: its names, and the setting of the section."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from derivations import model
from derivations.context import Definition
from derivations.habits import numbered_as_in
from derivations.scope import Scope
from derivations.tree import ONE, ZERO, Call, Expr, Relation, Sym
from workings.documents import letters, prose
from workings.documents.models import USUAL, Model, through_origin, under
from workings.documents.sources import Formula
from workings.documents.statements import Statement

if TYPE_CHECKING:
    from workings.fitting import Fit

SUPPOSED_FOR = 3  # displayed formulas, after which a special case such as x̄ = 0 lapses
MAX_SUPPOSITIONS = 6
MAX_OTHER_MODELS = 3
_STILL = "it may still be about"
_CENTRED = (Relation(model.mean_x, "=", ZERO), Relation(model.mean_y, "=", ZERO))
# Special data that the prose may announce, each with the sets of hypotheses that it may mean.
KINDS_OF_DATA: dict[re.Pattern[str], list[tuple[Relation, ...]]] = {
    prose.CENTRED: [_CENTRED[:1], _CENTRED],
    prose.STANDARDIZED: [
        (*_CENTRED, Relation(model.sxx, "=", total), Relation(model.syy, "=", total))
        for total in (model.n - 1, model.n, ONE)
    ],
    prose.BINARY: [(Relation(model.x**2, "=", model.x),)],
}


@dataclass(frozen=True)
class Section:
    """What holds until a section ends. A subsection starts as a copy of its parent."""

    headings: tuple[str, ...] = ()
    model: Model = USUAL
    announced: bool = False  # the heading names the model
    subject: str = ""  # why this is not simple regression
    certain: bool = False  # the heading names that subject
    unusual: str = ""  # why the standard meanings may not be meant here
    flat: bool = False  # it has stated a model without a slope
    likelihood: bool = False
    solving: bool = False  # equations may be conditions for a minimum
    derived: bool = False  # a derivative has been taken
    solved: bool = False  # and since then the slope has been stated, with its hat
    solution: tuple[Definition, ...] = ()  # of variables other than β₀ and β₁


@dataclass(frozen=True)
class Place:
    line: int
    headings: tuple[str, ...]


@dataclass
class Knowledge:
    names: Scope  # under the usual model, whatever the section's is
    hatted: frozenset[str]  # the letters that wear a hat anywhere in the document
    data: Fit | None
    lines: set[Statement] = field(default_factory=set)  # those that start with a straight line
    explained: set[str] = field(default_factory=set)  # names that the section's prose explains
    long_sums: bool = False  # a sum has been seen to reach past a + or −
    has_examples: bool = False  # it has worked with numbers
    sections: list[Section] = field(default_factory=lambda: [Section()])
    other_models: list[Model] = field(default_factory=list)  # those that were left or mentioned
    usual_stated: bool = False
    estimates_named: bool = False  # until then β₀ and β₁ may themselves be the estimates
    variables: set[str] = field(default_factory=set)  # names that are known to be arbitrary
    defined: dict[str, Place] = field(default_factory=dict)
    stated: dict[str, Place] = field(default_factory=dict)  # spellings of standard quantities
    relabelled: dict[Sym, Sym] = field(default_factory=dict)  # each with its standard meaning
    suppositions: dict[Relation, float] = field(default_factory=dict)  # each with when it lapses
    cues: dict[re.Pattern[str], float] = field(default_factory=dict)  # in recent prose; likewise
    values: dict[Expr, Expr] = field(default_factory=dict)
    revalued: bool = False  # a name has had two values, so the section has several examples
    displays: int = 0

    @property
    def section(self) -> Section:
        return self.sections[-1]

    @property
    def scope(self) -> Scope:
        return self.scope_under(self.section.model)

    def scope_under(self, chosen: Model) -> Scope:
        if chosen is USUAL:
            return self.names
        return replace(self.names, context=under(chosen, self.names.context))

    def update(self, **changes: object) -> None:
        self.sections[-1] = replace(self.section, **changes)  # type: ignore[arg-type]

    def return_to_the_line(self) -> None:
        """The text is about simple regression again. A title says less than a heading."""
        for depth, section in enumerate(self.sections):
            if section.subject or section.unusual.startswith(_STILL):
                titled = depth > 1 and not self.sections[1].certain and section.certain
                unusual = f"it may be about {section.subject}" * titled
                self.sections[depth] = replace(section, subject="", certain=False, unusual=unusual)

    def adopt(self, chosen: Model) -> None:
        self.mention(self.section.model)
        self.update(model=chosen)

    def mention(self, other: Model) -> None:
        kept = [each for each in self.other_models if each is not other and each is not USUAL]
        self.other_models = [*[other] * (other is not USUAL), *kept][:MAX_OTHER_MODELS]

    def suppose(self, relation: Relation, lasting: bool = False) -> None:
        self.suppositions.pop(relation, None)
        self.suppositions[relation] = float("inf") if lasting else self.displays + SUPPOSED_FOR
        if len(self.suppositions) > MAX_SUPPOSITIONS:
            del self.suppositions[min(self.suppositions, key=self.suppositions.__getitem__)]

    def place(self, line: int) -> Place:
        return Place(line, self.section.headings)

    def is_local(self, place: Place | None) -> bool:
        return bool(place and place.headings == self.section.headings[: len(place.headings)])

    def arrive(self, formula: Formula) -> None:
        """Take in the headings, the prose before a formula, and the letters in it."""
        if formula.headings != self.section.headings:
            self._enter(formula.headings)
        self.suppositions = {r: end for r, end in self.suppositions.items() if end > self.displays}
        self.cues = {cue: end for cue, end in self.cues.items() if end > self.displays}
        self.displays += formula.display
        text = formula.before[-2 * prose.REACH :]
        if not self.section.solving and prose.solves(text):
            self.update(solving=True)
        if not self.section.likelihood and prose.LIKELIHOOD.search(text):
            self.update(likelihood=True)
        if prose.NEW_DATA.search(text):
            self.values, self.revalued = {}, False
        if prose.ORIGIN.search(text):
            self.mention(through_origin())
        self._take_cues(f"{text} ${formula.latex[:60]}", lasting=False)
        self.names = numbered_as_in(formula.latex, self.names)
        if not self.section.subject and letters.has_more_terms(formula.latex, self.names):
            self.update(subject="a model with more terms")

    def _take_cues(self, text: str, lasting: bool) -> None:
        for cue in (*KINDS_OF_DATA, prose.QUIZ, prose.KNOWN):
            # An author with letters for the deviations does not centre the data themselves.
            if cue.search(text) and not (cue is prose.CENTRED and self.names.lexicon.deviations):
                end = float("inf") if lasting else self.displays + SUPPOSED_FOR
                self.cues[cue] = max(end, self.cues.get(cue, 0))

    def _enter(self, headings: tuple[str, ...]) -> None:
        left = self.section
        while self.section.headings != headings[: len(self.section.headings)]:
            self.sections.pop()
        self.mention(left.model)
        self.values, self.revalued, self.cues = {}, False, {}
        self.suppositions = {
            relation: end
            for relation, end in self.suppositions.items()
            if self.unknowns(relation.difference) and end == float("inf")
        }
        if not self.usual_stated and not left.announced:  # the document's only model so far
            self.update(model=left.model)
        if left.subject and not left.certain and not self.section.subject:
            self.update(unusual=f"{_STILL} {left.subject}")
        for depth in range(len(self.section.headings), len(headings)):
            self.sections.append(replace(self.section, headings=headings[: depth + 1]))
            self._read_heading(headings[depth])

    def _read_heading(self, heading: str) -> None:
        if (subject := prose.subject_of(heading)) is not None:
            self.update(subject=subject and f"“{subject}”", certain=bool(subject), unusual="")
        if prose.ORIGIN.search(heading):
            self.update(model=through_origin(), announced=True)
        if prose.WEIGHTED.search(heading):
            self.update(unusual="this section changes the model", announced=True)
        self.update(
            solving=prose.solves(heading) or (self.section.solving and len(self.sections) > 3),
            likelihood=self.section.likelihood or bool(prose.LIKELIHOOD.search(heading)),
        )
        self._take_cues(heading, lasting=True)

    def unknowns(self, node: Expr, scope: Scope | None = None) -> set[Sym | Call]:
        """The names in `node` that are neither data, parameters of the model, nor defined."""
        names = (scope or self.scope).context.arbitrary(node)
        return {name for name in names if not _is_standard(name)}


def _is_standard(name: Expr) -> bool:
    if not isinstance(name, Sym):
        return False
    if name.name in ("x", "y"):
        return len(name.indices) == 1
    return name.name in model.PARAMETERS or name.name in model.ESTIMATORS
