"""One step of a statement, and the ways of reading it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from types import UnionType

from derivations.latex.parser import Reading
from derivations.scope import Scope
from derivations.tree import (
    ZERO,
    Add,
    Call,
    Derivative,
    Expr,
    Index,
    Mean,
    Moment,
    Point,
    Relation,
    Sum,
    Sym,
    free_indices,
    map_children,
    substitute,
    walk,
)
from workings.checking.report import Step, Verdict
from workings.documents.prose import Prose
from workings.documents.statements import Sign, Statement

_TYPED = {"!=": r"\ne", "<=": r"\le", ">=": r"\ge", ":=": "=", "≈": r"\approx", "∼": r"\sim"}
_TYPED |= {"∝": r"\propto", "→": r"\to"}


@dataclass(frozen=True)
class Link:
    """`left` `sign` `right`. `earlier` holds the trees of the chain's sides up to `left`."""

    statement: Statement
    left: str
    sign: Sign
    right: str
    prose: Prose
    earlier: tuple[Expr, ...] = ()
    following: str = ""  # the next side, if an equals sign leads to it
    first: bool = True

    @property
    def latex(self) -> str:
        sign = _TYPED.get(self.sign.text, self.sign.text)
        return re.sub(r"\s+", " ", f"{self.left} {sign} {self.right}").strip()

    @property
    def is_equation(self) -> bool:
        return self.sign.text in ("=", ":=")

    @property
    def is_alone(self) -> bool:
        """Whether it is the whole of its statement."""
        return len(self.statement.signs) == 1 and not self.statement.continues

    def step(self, verdict: Verdict, role: str = "claim", note: str = "") -> Step:
        formula = self.statement.formula
        return Step(
            self.latex,
            verdict,
            note,
            role,
            file=formula.file,
            line=self.sign.line,
            cell=formula.cell,
        )

    def noted(self, role: str, note: str = "") -> Step:
        return self.step(Verdict.NOTED, role, note)

    def derivatives(self, relation: Relation) -> list[Derivative]:
        """Those that this step works out. Once the chain is set to zero it works out none."""
        sides = (*self.earlier, relation.left, relation.right)
        if ZERO in sides[:-1] or self.statement.evaluated:
            return []
        if relation.right == ZERO and not isinstance(relation.left, Call):
            return []
        return [node for side in sides for node in walk(side) if isinstance(node, Derivative)]


@dataclass(frozen=True)
class Case:
    """One way to take a step."""

    relation: Relation
    scope: Scope
    note: str = ""
    role: str = "claim"
    choices: dict[str, str] = field(default_factory=dict)  # see Reading.open

    def but(self, note: str, **changes: object) -> Case:
        return replace(self, note="; ".join(filter(None, (self.note, note))), **changes)  # type: ignore[arg-type]


def has(node: Expr, kind: type | UnionType) -> bool:
    return any(isinstance(part, kind) for part in walk(node))


def names_in(node: Expr) -> set[str]:
    """The names as written, without putting their definitions in."""
    return {part.name for part in walk(node) if isinstance(part, Sym)}


def chosen(reading: Reading) -> dict[str, str]:
    return {topic: options[0] for topic, options in reading.open.items()}


def runs_on(reading: Reading, usual: Reading) -> bool:
    """Whether it takes a sum past a summand in brackets, as if Σ(yᵢ − ȳ)² + c had n c in it.

    From an author who has not done so before, that is a lost factor and not a habit.
    """
    if chosen(reading).get("sum") != "long":
        return False
    before = {node for side in usual.sides for node in walk(side)}
    sums = (node for side in reading.sides for node in walk(side) if isinstance(node, Sum))
    bodies = [total.body for total in sums if total not in before]
    return any(isinstance(body, Add) and has(body.terms[0], Add) for body in bodies)


def bare_names(node: Expr, scope: Scope) -> set[Sym]:
    """Sequences written without their index, as in ŷ = b₀ + b₁x."""
    names = (part for part in walk(node) if isinstance(part, Sym) and not part.indices)
    return {
        name
        for name in names
        if scope.lexicon.symbols.get(name.name + "[]", "hat") != "hat"
        and not scope.context.definition(name)
    }


def indexed(node: Expr, scope: Scope, index: Expr | None = None) -> Expr:
    """The same with `index` on each bare sequence; inside a sum, with the sum's own index."""
    bare = bare_names(node, scope)

    def put(part: Expr, at: Expr) -> Expr:
        if part in bare:
            return Sym(scope.lexicon.symbols[part.name + "[]"], (at,))
        if isinstance(part, Sum | Mean) and not isinstance(at, Point):
            at = Index(part.index)
        return map_children(part, lambda child: put(child, at))

    return put(node, index or Index(min(free_indices(node), default="i"))) if bare else node


def with_indices(case: Case) -> Iterator[Case]:
    """A bare x or ŷ may be any observation's, a new point's, or just a number."""
    scope, difference = case.scope, case.relation.difference
    bare = bare_names(difference, scope)
    if bare <= {Sym("x")}:
        yield case
    if not bare:
        return
    index = Index(min(free_indices(difference), default="i"))
    moments = any(isinstance(node, Moment) for node in walk(difference))
    if bare == {Sym("x"), Sym("y")} and not moments:  # the equation of the fitted line
        line = case.relation.map(lambda side: substitute(side, {Sym("y"): Sym(r"\hat{y}")}))
        yield replace(case, relation=line.map(lambda side: indexed(side, scope, index)))
    point = next((node for node in walk(difference) if isinstance(node, Point)), Point("*"))
    for at in (index, point):
        yield replace(case, relation=case.relation.map(lambda side: indexed(side, scope, at)))  # noqa: B023
    if Sym("x") in bare and len(bare) > 1:
        yield case
