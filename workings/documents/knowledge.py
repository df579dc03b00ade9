"""What is known at one point of a document: its names, and the setting of the section."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from derivations import model
from derivations.context import Definition
from derivations.notations import Notation
from derivations.scope import Scope
from derivations.tree import ZERO, Call, Expr, Relation, Sym
from workings.documents import prose
from workings.documents.models import USUAL, Model, through_origin, under
from workings.documents.sources import Formula

SUPPOSED_FOR = 3  # displayed formulas, after which a special case such as x̄ = 0 lapses
MAX_SUPPOSITIONS = 6
MAX_OTHER_MODELS = 3
_MORE_PREDICTORS = re.compile(
    r"(?:\\beta|\\theta|(?<![a-zA-Z])b)\s*\}?\s*_\s*\{?\s*[2-9pkKD](?![a-zA-Z])"
    r"|[xX]\s*_\s*\{\s*(?:[1-9pk]\s*,?\s*[in]|[in]\s*,?\s*[1-9jpk])\s*\}"
    r"|[yY]\s*_\s*\{\s*i\s*,?\s*j|logit"
)
_LIMITS = re.compile(
    r"\\sum(?:\\limits)?\s*_\s*\{\s*([a-z])\s*=\s*1\s*\}\s*\^\s*\{?\s*([a-zA-Z])\b\s*\}?"
    r"[^=]{0,40}?[xyXY]\s*\}?\s*[_^]\s*\{?\s*\(?\1\b\)?\s*(?![,\w])"
)
_CENTRED = (Relation(model.mean_x, "=", ZERO), Relation(model.mean_y, "=", ZERO))
_SAME_SPREAD = Relation(model.sxx, "=", model.syy)


@dataclass(frozen=True)
class Section:
    """What holds until a section ends. A subsection starts as a copy of its parent."""

    headings: tuple[str, ...] = ()
    model: Model = USUAL
    announced: bool = False  # the heading names the model
    subject: str = ""  # why this is not simple regression
    certain: bool = False  # the heading names that subject
    unusual: str = ""  # why the standard meanings may not be meant here
    likelihood: bool = False
    solving: bool = False  # equations may be conditions for a minimum
    solution: tuple[Definition, ...] = ()  # of variables other than β₀ and β₁


@dataclass(frozen=True)
class Place:
    line: int
    headings: tuple[str, ...]


@dataclass
class Knowledge:
    names: Scope  # under the usual model, whatever the section's is
    sections: list[Section] = field(default_factory=lambda: [Section()])
    other_models: list[Model] = field(default_factory=list)  # those that were left or mentioned
    usual_stated: bool = False
    estimates_named: bool = False  # until then β₀ and β₁ may themselves be the estimates
    variables: set[str] = field(default_factory=set)  # names that are known to be arbitrary
    defined: dict[str, Place] = field(default_factory=dict)
    stated: dict[str, Place] = field(default_factory=dict)  # spellings of standard quantities
    relabelled: dict[Expr, Expr] = field(default_factory=dict)  # each with its standard meaning
    suppositions: dict[Relation, float] = field(default_factory=dict)  # each with when it lapses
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

    def spell(self, key: str, spelling: str) -> None:
        """Read and print a quantity by the author's own letter."""
        notation = self.names.notation
        own: Mapping[str, tuple[str, ...]] = {key: (spelling,)}
        self.names = replace(
            self.names.alias(spelling, key), notation=Notation(notation.name, own, notation)
        )

    def is_local(self, place: Place | None) -> bool:
        return bool(place and place.headings == self.section.headings[: len(place.headings)])

    def arrive(self, formula: Formula) -> None:
        """Take in the headings, the prose before a formula, and the letters in it."""
        if formula.headings != self.section.headings:
            self._enter(formula.headings)
        self.suppositions = {r: end for r, end in self.suppositions.items() if end > self.displays}
        self.displays += formula.display
        text = formula.before[-2 * prose.REACH :]
        if not self.section.solving and prose.solves(text):
            self.update(solving=True)
        if not self.section.likelihood and prose.LIKELIHOOD.search(text):
            self.update(likelihood=True)
        if prose.ORIGIN.search(text):
            self.mention(through_origin())
        self._special_data(text, lasting=False)
        if not self.section.subject and _MORE_PREDICTORS.search(formula.latex):
            self.update(subject="a model with more terms")

    def _special_data(self, text: str, lasting: bool) -> None:
        standardized = bool(prose.STANDARDIZED.search(text))
        if standardized or prose.CENTRED.search(text):
            for relation in (*_CENTRED, *[_SAME_SPREAD] * standardized):
                self.suppose(relation, lasting)

    def _enter(self, headings: tuple[str, ...]) -> None:
        left = self.section
        while self.section.headings != headings[: len(self.section.headings)]:
            self.sections.pop()
        self.mention(left.model)
        self.values, self.revalued = {}, False
        self.suppositions = {
            relation: end
            for relation, end in self.suppositions.items()
            if self.unknowns(relation.difference) and end == float("inf")
        }
        if not self.usual_stated and not left.announced:  # the document's only model so far
            self.update(model=left.model)
        if left.subject and not left.certain and not self.section.subject:
            self.update(unusual=f"it may still be about {left.subject}")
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
        self._special_data(heading, lasting=True)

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


def with_letters(scope: Scope, formulas: Sequence[Formula]) -> Scope:
    """Learn the letters that the document's sums over the data use for the index and the size."""
    limits = {pair for formula in formulas for pair in _LIMITS.findall(formula.latex)}
    lexicon = scope.lexicon
    for index, size in sorted(limits):
        if index not in lexicon.index_letters:
            lexicon = replace(lexicon, index_letters=lexicon.index_letters + index)
        if size in "mMT" and not any(other in "nN" for _, other in limits):
            lexicon = lexicon.add(size, "n")
    return replace(scope, lexicon=lexicon)
