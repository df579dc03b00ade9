"""What is known at one point of a document: its names, and the setting of the section."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from math import inf
from typing import TYPE_CHECKING

from derivations import model
from derivations.context import Definition
from derivations.latex.lexicon import Lexicon
from derivations.scope import Scope
from derivations.tree import Call, Expr, Relation, Sym
from workings.documents.knowledge.models import USUAL, Model, under
from workings.documents.knowledge.names import bare_names
from workings.documents.statements.cues import Cue
from workings.documents.statements.links import Statement

if TYPE_CHECKING:
    from workings.fitting import Fit

SUPPOSED_FOR = 3  # displayed formulas, after which a special case such as x̄ = 0 lapses
MAX_SUPPOSITIONS = 6
MAX_OTHER_MODELS = 3
STILL_ABOUT = "it may still be about"
ANOTHER_MODEL = "the text has turned to another model"


@dataclass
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
    # The author's names and habits.
    names: Scope  # under the usual model, whatever the section's is
    hatted: frozenset[str]  # the letters that wear a hat anywhere in the document
    defined: dict[str, Place] = field(default_factory=dict)
    stated: set[str] = field(default_factory=set)  # spellings of standard quantities
    results: set[Relation] = field(default_factory=set)  # the statements that have been proved
    relabelled: dict[Sym, Sym] = field(default_factory=dict)  # each with its standard meaning
    replaced: dict[str, str] = field(default_factory=dict)  # redefined without a word, from what
    presumed: set[str] = field(default_factory=set)  # names defined only by their spelling
    variables: set[str] = field(default_factory=set)  # names that are known to be arbitrary
    unsure: set[str] = field(default_factory=set)  # given a meaning that could not be taken in
    estimates_named: bool = False  # until then β₀ and β₁ may themselves be the estimates
    long_sums: bool = False  # a sum has been seen to reach past a + or −

    # The model.
    sections: list[Section] = field(default_factory=lambda: [Section()])
    other_models: list[Model] = field(default_factory=list)  # those that were left or mentioned
    usual_stated: bool = False
    signs_fixed: bool = False  # the text has said that something is positive, or the like
    lines: set[Statement] = field(default_factory=set)  # those that start with a straight line

    # What holds for a while, each with the count of displayed formulas at which it lapses.
    displays: int = 0
    suppositions: dict[Relation, float] = field(default_factory=dict)
    cues: dict[Cue, float] = field(default_factory=dict)

    # Worked examples.
    data: Fit | None = None
    values: dict[Expr, Expr] = field(default_factory=dict)
    has_examples: bool = False  # it has worked with numbers
    fresh: set[Expr] = field(default_factory=set)  # given values since the last real prose
    revalued: bool = False  # a name has had two values, so the section has several examples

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

    def respell(self, lexicon: Lexicon) -> None:
        self.names = replace(self.names, lexicon=lexicon)

    def return_to_the_line(self) -> None:
        """The text is about simple regression again. A title says less than a heading."""
        is_titled = len(self.sections) > 1 and self.sections[1].certain
        for depth, section in enumerate(self.sections):
            if section.subject or section.unusual.startswith(STILL_ABOUT):
                headed = depth > 1 and section.certain and not is_titled
                section.unusual = f"it may be about {section.subject}" if headed else ""
                section.subject, section.certain = "", False

    def adopt(self, chosen: Model) -> None:
        self.mention(self.section.model)
        self.section.model = chosen

    def mention(self, other: Model) -> None:
        """Keep a model in mind, as one that a step may be about."""
        if other is not USUAL:
            kept = [each for each in self.other_models if each is not other]
            self.other_models = [other, *kept][:MAX_OTHER_MODELS]

    def suppose(self, relation: Relation, lasting: bool = False) -> None:
        self.suppositions.pop(relation, None)  # so that the latest stands last
        self.suppositions[relation] = self._lapse(lasting)
        if len(self.suppositions) > MAX_SUPPOSITIONS:
            del self.suppositions[min(self.suppositions, key=self.suppositions.__getitem__)]

    def notice(self, cue: Cue, lasting: bool = False) -> None:
        self.cues[cue] = max(self._lapse(lasting), self.cues.get(cue, 0))

    def _lapse(self, lasting: bool) -> float:
        return inf if lasting else self.displays + SUPPOSED_FOR

    def place(self, line: int) -> Place:
        return Place(line, self.section.headings)

    def is_local(self, name: str) -> bool:
        """Whether a name was defined in this section or one that holds it."""
        place = self.defined.get(name)
        return bool(place and place.headings == self.section.headings[: len(place.headings)])

    def unsure_in(self, node: Expr, scope: Scope) -> list[Sym]:
        """The names that `node` rests on and that may not mean what they are read as."""
        names = (each for each in scope.context.nodes(node) if isinstance(each, Sym))
        return [each for each in names if each.name in self.unsure]

    def unknowns(self, node: Expr, scope: Scope | None = None) -> set[Sym | Call]:
        """The names in `node` that are neither data, parameters of the model, nor defined."""
        names = (scope or self.scope).context.arbitrary(node)
        return {name for name in names if not _is_standard(name)}

    def strangers(self, node: Expr) -> set[Sym | Call]:
        """The unknowns that are not just sequences without their index."""
        return self.unknowns(node) - bare_names(node, self.scope)


def _is_standard(name: Expr) -> bool:
    if not isinstance(name, Sym):
        return False
    if name.name in ("x", "y"):
        return len(name.indices) == 1
    if name.name == model.kronecker.name:
        return len(name.indices) == 2
    return name.name in model.PARAMETERS or name.name in model.ESTIMATORS
