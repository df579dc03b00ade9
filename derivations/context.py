"""What the names in a claim mean, and what is assumed about them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, TypeGuard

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
    _operators: dict[Expr, list[Any]] = field(default_factory=dict, init=False, repr=False)
    _reach: dict[Sym | Call, frozenset[str]] = field(default_factory=dict, init=False, repr=False)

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

    def reach(self, node: Expr) -> frozenset[str]:
        """The `tag` of every name that `node` mentions, directly or through definitions."""
        if not isinstance(node, NAMES):
            return frozenset().union(*map(self.reach, children(node)))
        if (reach := self._reach.get(node)) is None:
            body = self.unfold(node)
            parts = children(node) if body is None else [body]
            reach = self._reach[node] = frozenset((tag(node),)).union(*map(self.reach, parts))
        return reach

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
            if (body := self.unfold(part)) is not None:
                if part not in self._operators:
                    self._operators[part] = [*dict.fromkeys(self.operators(body))]
                found += self._operators[part]
        return found

    def arbitrary(self, node: Expr) -> set[Sym | Call]:
        """The names that `node` comes down to when every definition is put in."""
        names = (part for part in self.nodes(node) if isinstance(part, NAMES))
        return {name for name in names if not self.definition(name)}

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
