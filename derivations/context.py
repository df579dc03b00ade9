"""What the names in a claim mean, and what is assumed about them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple, TypeGuard

from derivations.tree import (
    Call,
    Derivative,
    Expr,
    Func,
    Index,
    Moment,
    N,
    Pow,
    Relation,
    Sum,
    Sym,
    children,
    free_indices,
    map_children,
    substitute,
    walk,
)

Key = tuple[object, ...]
NAMES = (Sym, Call)
_OPERATORS = (Moment, Derivative, Call)
_NAMES_AND_OPERATORS = frozenset((*NAMES, *_OPERATORS))
RESPONSES = frozenset({"y[]", r"\mathbf{y}"})  # as `Context.reach` names them


@dataclass(frozen=True, eq=False)
class Definition:
    """`head` stands for `body`. The head's indices or arguments are the body's variables."""

    head: Sym | Call
    body: Expr

    @property
    def key(self) -> Key:
        return next(_keys(self.head))


def _keys(node: Sym | Call) -> Iterator[Key]:
    """The heads that could define `node`, the most particular first: ŷ₀, then h_ii, then h_ij."""
    if isinstance(node, Call):
        yield node.name, "call", len(node.args)
        return
    indices = node.indices
    if not all(isinstance(index, Index) for index in indices):
        yield node.name, indices
    if len(indices) == 2 and indices[0] == indices[1]:
        yield node.name, "diagonal"
    yield node.name, len(indices)


def tag(name: Sym | Call) -> str:
    """A sequence's name ends in "[]", which tells the data "y[]" from a plain "y"."""
    return name.name + "[]" if isinstance(name, Sym) and name.indices else name.name


def unnumbered(name: str) -> str:
    """A name that is defined again gets a number, as in "s#42", which is never shown."""
    stem, mark, number = name.rpartition("#")
    return stem if mark and number.isdigit() else name


@lru_cache(maxsize=4096)
def _instance(definition: Definition, node: Sym | Call) -> Expr:
    pairs = zip(children(definition.head), children(node), strict=True)
    changes = {formal: actual for formal, actual in pairs if formal != actual}
    for formal, actual in list(changes.items()):
        if isinstance(formal, Pow):  # L(σ²) may also have σ in it
            changes[formal.base] = Func("sqrt", actual)
    return substitute(definition.body, changes) if changes else definition.body


@lru_cache(maxsize=1024)
def _names_and_operators(node: Expr) -> tuple[Expr, ...]:
    return tuple({part: None for part in walk(node) if type(part) in _NAMES_AND_OPERATORS})


def _outermost_names(*nodes: Expr) -> set[Sym | Call]:
    names, parts = set(), [*nodes]
    for part in parts:  # which grows on the way
        if isinstance(part, NAMES):
            names.add(part)
        else:
            parts += children(part)
    return names


class _Behind(NamedTuple):
    """What a name comes to through its definition. `Context` has a method for each part."""

    reach: frozenset[str]
    arbitrary: frozenset[Sym | Call]
    operators: list[Moment | Derivative | Call]


@dataclass(frozen=True, eq=False)
class Context:
    """Definitions and hypotheses. A name with no definition is arbitrary."""

    definitions: Mapping[Key, Definition] = field(default_factory=dict)
    hypotheses: tuple[Relation, ...] = ()
    error_variance: Expr | None = None  # Var(εᵢ), in the index i, where it is not σ²
    other_errors: bool = False  # the errors follow some law that the judges do not know
    matrices: bool = False  # claims are in matrix form, and `error_variance` is Var(ε)
    signs: dict[Sym, frozenset[int]] = field(default_factory=dict, init=False, repr=False)  # a memo
    _unfolded: dict[Expr, Expr | None] = field(default_factory=dict, init=False, repr=False)
    _behinds: dict[Expr, _Behind] = field(default_factory=dict, init=False, repr=False)

    def definition(self, node: Expr) -> Definition | None:
        if isinstance(node, NAMES):
            for key in _keys(node):
                if key in self.definitions:
                    return self.definitions[key]
        return None

    def unfold(self, node: Expr) -> Expr | None:
        """What a name stands for, one level down; None if it has no definition."""
        if not isinstance(node, NAMES):
            return None
        try:
            return self._unfolded[node]
        except KeyError:
            definition = self.definition(node)
            body = self._unfolded[node] = _instance(definition, node) if definition else None
            return body

    def define(self, *definitions: Definition) -> Context:
        return replace(self, definitions={**self.definitions, **{d.key: d for d in definitions}})

    def assume(self, *hypotheses: Relation) -> Context:
        return replace(self, hypotheses=(*self.hypotheses, *hypotheses))

    def without(self, names: Iterable[str]) -> Context:
        """The same context with these names left free, as b₀ and b₁ are in a derivative."""
        if not (free := set(names)):
            return self
        kept = {key: d for key, d in self.definitions.items() if key[0] not in free}
        return self if len(kept) == len(self.definitions) else replace(self, definitions=kept)

    def _behind(self, name: Sym | Call) -> _Behind:
        if (found := self._behinds.get(name)) is None:
            body = self.unfold(name)
            parts = [body] if body else children(name)
            inner = [self._behind(each) for each in _outermost_names(*parts)]
            found = self._behinds[name] = _Behind(
                frozenset([tag(name)]).union(*[each.reach for each in inner]),
                frozenset([] if body else [name]).union(*[each.arbitrary for each in inner]),
                [*dict.fromkeys(self.operators(body))] if body else [],
            )
        return found

    def reach(self, node: Expr) -> frozenset[str]:
        """The `tag` of every name that `node` mentions, directly or through definitions."""
        if isinstance(node, NAMES):
            return self._behind(node).reach
        return frozenset().union(*[self._behind(name).reach for name in _outermost_names(node)])

    def is_random(self, node: Expr) -> bool:
        """Whether `node` varies with the errors. An expectation does not."""
        if isinstance(node, Moment) or not RESPONSES & self.reach(node):
            return False
        if isinstance(node, Sym) and node.name in ("y", r"\mathbf{y}"):
            return True
        body = self.unfold(node)
        return any(map(self.is_random, children(node) if body is None else [body]))

    def nodes(self, node: Expr) -> Iterator[Expr]:
        """Every node of a tree and of the definitions that it uses, each name once."""
        seen: set[Expr] = set()
        stack = [node]
        while stack:
            node = stack.pop()
            body = None
            if isinstance(node, NAMES):
                if node in seen:
                    continue
                seen.add(node)
                body = self.unfold(node)
            yield node
            stack.extend(children(node) if body is None else [body])

    def operators(self, node: Expr) -> list[Moment | Derivative | Call]:
        """The moments, derivatives and calls in a tree and in the definitions that it uses."""
        found: list[Moment | Derivative | Call] = []
        for part in _names_and_operators(node):
            if isinstance(part, _OPERATORS):
                found.append(part)
            if isinstance(part, NAMES):
                found += self._behind(part).operators
        return found

    def arbitrary(self, node: Expr) -> set[Sym | Call]:
        """The names that `node` comes down to when every definition is put in."""
        return set().union(*[self._behind(name).arbitrary for name in _outermost_names(node)])

    def exposing(self, parameters: Iterable[str], body: Expr) -> Expr:
        """Unfold the names that hide a parameter, as ŷᵢ hides b₀ in Q(b₀, b₁) = Σ(yᵢ − ŷᵢ)²."""
        names = set(parameters)
        context = self.without(names)

        def expose(node: Expr) -> Expr:
            inner = context.unfold(node) if isinstance(node, Sym) else None
            if inner is not None and names & context.reach(inner):
                return expose(inner)
            return map_children(node, expose)

        return expose(body)

    def can_vary(self, name: Sym) -> bool:
        """Whether a derivative can be taken by it: a parameter, or a term of a free sequence."""
        if not name.indices:
            return name.name not in ("n", "pi")
        return len(name.indices) == 1 and not any(key[0] == name.name for key in self.definitions)

    def held_in(self, derivative: Derivative) -> frozenset[str]:
        """The variable of a partial derivative, and the names held fixed beside it.

        b₀ is a formula in b₁, but ∂Q/∂b₁ does not differentiate that formula.
        """
        name = derivative.by.name if isinstance(derivative.by, Sym) else ""
        held = {name}.union(*(pair for pair in _PAIRS if name in pair))
        for node in self.nodes(derivative.body):
            if isinstance(node, Call):
                held.update(
                    arg.name for arg in node.args if _is_scalar(arg) and name in self.reach(arg)
                )
            elif isinstance(node, Sum):
                scalars = (part for part in walk(node.body) if _is_scalar(part))
                held.update(part.name for part in scalars if name in self.reach(part))
        return frozenset(held)

    def freeing_variables(self, node: Expr) -> Context:
        """A name that is differentiated by is a variable throughout, even if it wears a hat."""
        derivatives = [part for part in self.operators(node) if isinstance(part, Derivative)]
        return self.without(name for part in derivatives for name in self.held_in(part))


def is_about_indices(hypothesis: Relation) -> bool:
    """i ≠ j narrows the claim's own indices; wᵢ > 0 holds for every i."""
    names = {node for node in walk(hypothesis.difference) if isinstance(node, Sym)}
    return names <= {N} and bool(free_indices(hypothesis.difference))


_PAIRS = ({"intercept", "slope"}, {"beta_0", "beta_1"})


def _is_scalar(node: Expr) -> TypeGuard[Sym]:
    return isinstance(node, Sym) and not node.indices
