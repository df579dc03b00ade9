"""The unevaluated expression tree that the reader, the printers and both judges share.

Nothing here simplifies: terms stay in the order written, and Σe/Σe stays a quotient.
Brackets are not stored; the printers put them where the nesting needs them.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from operator import attrgetter
from typing import Any, ClassVar, TypeVar, dataclass_transform

Node = TypeVar("Node")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def node_kind(kind: type[Node]) -> type[Node]:
    """A dataclass that is quick to build and to look up, as trees are keys everywhere.

    The type checker keeps it frozen, and it hashes its subtree only once.
    """
    made: Any = dataclass(slots=True, unsafe_hash=True)(kind)
    work_out = made.__hash__

    def remembered(node: Any) -> int:
        if not node._hash:
            node._hash = work_out(node)
        return node._hash

    made.__hash__ = remembered
    return made


@dataclass_transform(frozen_default=True)
def name_kind(kind: type[Node]) -> type[Node]:
    """A dataclass whose equal nodes are one object, as names are compared most of all."""
    made: Any = dataclass(slots=True, eq=False)(kind)
    fill = made.__init__
    known: dict[tuple[Any, ...], Any] = {}

    def the_one(_: type, *parts: Any, **named: Any) -> Any:
        if named or (node := known.get(parts)) is None:
            fill(node := object.__new__(made), *parts, **named)
            node = known.setdefault(node.__reduce__()[1], node)
            if not named:
                known[parts] = node
        return node

    made.__new__, made.__init__ = the_one, object.__init__
    made.__eq__, made.__hash__ = object.__eq__, object.__hash__
    return made


@node_kind
class Expr:
    """A node. The arithmetic operators build larger trees and evaluate nothing."""

    __match_args__: ClassVar[tuple[str, ...]]  # the fields, in order
    _hash: int = field(default=0, init=False, repr=False, compare=False)

    def __reduce__(self) -> tuple[Any, ...]:
        """Without the hash, which is another in each process."""
        return type(self), tuple(getattr(self, name) for name in self.__match_args__)

    def __add__(self, other: Expr | int) -> Expr:
        return Add((*(self.terms if isinstance(self, Add) else (self,)), _lift(other)))

    def __sub__(self, other: Expr | int) -> Expr:
        return self + Neg(_lift(other))

    def __mul__(self, other: Expr | int) -> Expr:
        return Mul((*(self.factors if isinstance(self, Mul) else (self,)), _lift(other)))

    def __truediv__(self, other: Expr | int) -> Expr:
        return Div(self, _lift(other))

    def __pow__(self, other: Expr | int) -> Expr:
        return Pow(self, _lift(other))

    def __neg__(self) -> Expr:
        return Neg(self)

    def __radd__(self, other: int) -> Expr:
        return number(other) + self

    def __rsub__(self, other: int) -> Expr:
        return number(other) - self

    def __rmul__(self, other: int) -> Expr:
        return number(other) * self

    def __rtruediv__(self, other: int) -> Expr:
        return number(other) / self


@node_kind
class Num(Expr):
    """A number that is not negative. `text` keeps its digits as typed, such as "0.50"."""

    value: Fraction
    text: str = field(default="", compare=False)


@name_kind
class Sym(Expr):
    """A name, or with `indices` one term of a sequence.

    A quantity of the model has a fixed key as its name ("slope", "mean_x"), which a notation
    spells. Any other name is its own LaTeX spelling ("w", "\\mu").
    """

    name: str
    indices: tuple[Expr, ...] = ()


ZERO, ONE, TWO = (Num(Fraction(digit), digit) for digit in "012")
N = Sym("n")


@name_kind
class Index(Expr):
    """An index that runs over 1..n. Outside any sum it means every such value."""

    name: str


@name_kind
class Point(Expr):
    """The subscript of a new observation outside the data, as in x₀ or Y_h."""

    label: str


@node_kind
class Add(Expr):
    """A sum of terms. A subtracted term is a `Neg`."""

    terms: tuple[Expr, ...]


@node_kind
class Neg(Expr):
    arg: Expr


@node_kind
class Mul(Expr):
    factors: tuple[Expr, ...]


@node_kind
class Div(Expr):
    numerator: Expr
    denominator: Expr


@node_kind
class Pow(Expr):
    base: Expr
    exponent: Expr


@node_kind
class Func(Expr):
    """A built-in function: "sqrt", "abs", "log", "exp", "sign", or of a matrix "transpose",
    "trace" and "norm"."""

    name: str
    arg: Expr


@node_kind
class Call(Expr):
    """A function that a user defined, such as Q(b₀, b₁)."""

    name: str
    args: tuple[Expr, ...]


@node_kind
class Sum(Expr):
    """Σ of `body` for `index` from `lower` to `upper`, leaving out `skip`; or Π, if `product`."""

    body: Expr
    index: str = "i"
    lower: Expr = ONE
    upper: Expr = N
    skip: Expr | None = None
    product: bool = False


@node_kind
class Mean(Expr):
    """A bar: the mean of `body` over `index` from 1 to n."""

    body: Expr
    index: str = "i"


@node_kind
class Moment(Expr):
    """ "E", "Var" or "Cov" under the model, with x fixed."""

    operator: str
    args: tuple[Expr, ...]


@node_kind
class Derivative(Expr):
    """A first derivative by a name, or by the square of one (σ²). Second derivatives nest."""

    body: Expr
    variable: Expr

    @property
    def by_square(self) -> bool:
        return isinstance(self.variable, Pow) and self.variable.exponent == TWO

    @property
    def by(self) -> Expr:
        """The name under the variable: σ for σ², and β for β′."""
        transposed = isinstance(self.variable, Func) and self.variable.name == "transpose"
        return children(self.variable)[0] if self.by_square or transposed else self.variable


@node_kind
class Matrix(Expr):
    """A matrix written out entry by entry."""

    entries: tuple[Expr, ...]
    columns: int


@dataclass(frozen=True, slots=True)
class Relation:
    """`left` `sign` `right`, where the sign is one of = != < <= > >=."""

    left: Expr
    sign: str
    right: Expr
    difference: Expr = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "difference", Add((self.left, Neg(self.right))))

    def map(self, change: Callable[[Expr], Expr]) -> Relation:
        return Relation(change(self.left), self.sign, change(self.right))


@lru_cache(maxsize=256)
def number(value: int | Fraction) -> Expr:
    """The tree of any rational number."""
    if value < 0:
        return Neg(number(-value))
    if value in (0, 1, 2):  # the judges know these by sight
        return (ZERO, ONE, TWO)[int(value)]
    top = Num(Fraction(value.numerator))
    return top if value.denominator == 1 else Div(top, Num(Fraction(value.denominator)))


def _lift(value: Expr | int) -> Expr:
    return value if isinstance(value, Expr) else number(value)


def plus(terms: Sequence[Expr]) -> Expr:
    """A sum of any number of terms."""
    return Add(tuple(terms)) if len(terms) > 1 else terms[0] if terms else ZERO


def times(factors: Sequence[Expr]) -> Expr:
    """A product of any number of factors."""
    return Mul(tuple(factors)) if len(factors) > 1 else factors[0] if factors else ONE


_CHILDREN: dict[type, Callable[[Any], Sequence[Expr]]] = {
    **dict.fromkeys((Num, Index, Point), lambda node: ()),
    **dict.fromkeys((Neg, Func), lambda node: (node.arg,)),
    **dict.fromkeys((Call, Moment), attrgetter("args")),
    Sym: attrgetter("indices"),
    Add: attrgetter("terms"),
    Mul: attrgetter("factors"),
    Div: attrgetter("numerator", "denominator"),
    Pow: attrgetter("base", "exponent"),
    Sum: lambda node: (node.body, node.lower, node.upper, *([node.skip] if node.skip else ())),
    Mean: lambda node: (node.body,),
    Derivative: attrgetter("body", "variable"),
    Matrix: attrgetter("entries"),
}


def children(node: Expr) -> Sequence[Expr]:
    """The nodes directly beneath this one, in the order written."""
    return _CHILDREN[type(node)](node)


def map_children(node: Expr, change: Callable[[Expr], Expr]) -> Expr:
    """The same node with `change` applied to each child."""
    parts: list[Any] = []
    for name in node.__match_args__:
        part = getattr(node, name)
        if isinstance(part, Expr):
            part = change(part)
        elif isinstance(part, tuple):
            part = tuple(map(change, part))
        parts.append(part)
    return type(node)(*parts)


def walk(node: Expr) -> Iterator[Expr]:
    """Every node of a tree, parents first and from left to right."""
    stack = [node]
    while stack:
        node = stack.pop()
        yield node
        stack += _CHILDREN[type(node)](node)[::-1]


@lru_cache(maxsize=8192)
def free_indices(node: Expr) -> frozenset[str]:
    """The indices that no sum inside `node` binds."""
    if type(node) is Index:
        return frozenset((node.name,))
    parts = _CHILDREN[type(node)](node)
    found: frozenset[str] = frozenset()
    if type(node) is Sum or type(node) is Mean:
        found, parts = free_indices(node.body) - {node.index}, parts[1:]
    for part in parts:
        found |= free_indices(part)
    return found


def fresh_index(taken: frozenset[str] | set[str]) -> str:
    """The first usual index letter that is not taken."""
    spare = (f"i_{{{count}}}" for count in range(1, len(taken) + 2))
    return next(name for name in (*"ijkl", *spare) if name not in taken)


def substitute(node: Expr, values: Mapping[Expr, Expr]) -> Expr:
    """Replace whole subtrees at once. A sum's own index is left alone and captures nothing."""
    if node in values:
        return values[node]
    if not isinstance(node, Sum | Mean):
        return map_children(node, lambda child: substitute(child, values))
    inner = {old: new for old, new in values.items() if node.index not in free_indices(old)}
    incoming = frozenset().union(*map(free_indices, inner.values()))
    index, body = node.index, node.body
    if index in incoming and substitute(body, inner) != body:
        index = fresh_index(incoming | free_indices(body))
        body = substitute(body, {Index(node.index): Index(index)})
    body = substitute(body, inner)
    if isinstance(node, Mean):
        return Mean(body, index)
    lower, upper = substitute(node.lower, values), substitute(node.upper, values)
    return Sum(body, index, lower, upper, node.skip and substitute(node.skip, values), node.product)
