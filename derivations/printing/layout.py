"""What the two printers share: where brackets go, and how a symbol is spelled."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from functools import lru_cache
from typing import ClassVar

from derivations.context import unnumbered
from derivations.latex.lexicon import printed_spelling
from derivations.notations import STANDARD, Notation
from derivations.tree import (
    Add,
    Call,
    Derivative,
    Div,
    Expr,
    Func,
    Index,
    Matrix,
    Mean,
    Moment,
    Mul,
    Neg,
    Num,
    Point,
    Pow,
    Relation,
    Sum,
    Sym,
    free_indices,
    number,
)


@lru_cache(maxsize=1024)
def spelling(name: str, notation: Notation) -> str:
    """A name in LaTeX, in forms that Word and MathJax both set well."""
    name = unnumbered(name)
    typed = printed_spelling(notation, name) if name in STANDARD.own else name
    typed = re.sub(r"(\\(?:hat|bar|overline|tilde)) ?(\\[a-zA-Z]+|[a-zA-Z])", r"\1{\2}", typed)
    return re.sub(r"^[A-Za-z]{2,}", r"\\mathrm{\g<0>}", typed)


def ends_open(node: Expr) -> bool:
    """Whether a factor written after `node` would seem to be inside it."""
    if isinstance(node, Mul):
        return ends_open(node.factors[-1])
    return ends_open(node.arg) if isinstance(node, Neg) else isinstance(node, Sum | Derivative)


class Printer(ABC):
    SIGNS: ClassVar[dict[str, str]]
    MINUS: ClassVar[str]

    def __init__(self, notation: Notation) -> None:
        self.notation = notation
        self._shown: dict[int, tuple[Expr | Relation, str]] = {}

    def show(self, node: Expr | Relation) -> str:
        """A part may be asked for twice, bare and in brackets, so each is set only once."""
        if id(node) not in self._shown:
            self._shown[id(node)] = node, self._set(node)
        return self._shown[id(node)][1]

    def _set(self, node: Expr | Relation) -> str:
        match node:
            case Sym(name, indices):
                return self.name(self._subscripted(spelling(name, self.notation), indices))
            case Relation(left, sign, right):
                return f"{self.show(left)} {self.SIGNS[sign]} {self.show(right)}"
            case Num(value, text):
                if text or value.denominator == 1:
                    return text or str(value)
                return self.show(number(value))
            case Index(name) | Point(name):
                return name
            case Call(name, args):
                return self.name(spelling(name, self.notation)) + self.bracket(self.listed(args))
            case Add(terms):
                return self._terms(terms)
            case Neg(arg):
                return self.MINUS + self.operand(arg)
            case Mul(factors):
                return self._factors(factors)
            case Mean(body, index):
                return self.bar(body, self.show(_without_index(body, index)))
            case Moment(operator, args):
                return self.moment(self.notation.operator(operator), self.listed(args))
            case Div():
                return self.quotient(node)
            case Pow(base, exponent):
                return self.power(self.base(base), exponent)
            case Func():
                return self.function(node)
            case Sum():
                return self.sum(node)
            case Derivative(Derivative(body, first), second):
                return self.derivative(body, [second, first])
            case Derivative(body, variable):
                return self.derivative(body, [variable])
            case Matrix(entries, columns):
                cells = [self.show(entry) for entry in entries]
                return self.matrix([cells[k : k + columns] for k in range(0, len(cells), columns)])
        raise TypeError(f"not a tree: {node!r}")

    def listed(self, nodes: tuple[Expr, ...]) -> str:
        return ", ".join(map(self.show, nodes))

    def operand(self, node: Expr) -> str:
        """`node` as it stands after a minus sign or a sum sign."""
        text = self.show(node)
        return self.bracket(text) if isinstance(node, Add) or text[0] == self.MINUS else text

    def base(self, node: Expr) -> str:
        """`node` as it stands before an exponent."""
        text = self.show(node)
        if isinstance(node, Sym) and "^" not in spelling(node.name, self.notation):
            return text
        if isinstance(node, Func) and node.name in ("abs", "norm"):
            return text
        whole = isinstance(node, Num) and (bool(node.text) or node.value.denominator == 1)
        return text if whole or isinstance(node, Index | Mean | Matrix) else self.bracket(text)

    def _subscripted(self, name: str, indices: tuple[Expr, ...]) -> str:
        if not indices:
            return name
        # A name is LaTeX until it is shown.
        script = "".join(map(self.show, indices)).replace(" ", "").replace(self.MINUS, "-")
        if labelled := re.fullmatch(r"(.*)_\{(\w+)\}", name):
            name, label = labelled.groups()
            script = label + script if label.isdigit() else f"{label},{script}"
        return f"{name}_{script}" if len(script) == 1 else f"{name}_{{{script}}}"

    def _terms(self, terms: tuple[Expr, ...]) -> str:
        pieces = []
        for place, term in enumerate(terms):
            inner = term.arg if isinstance(term, Neg) else term
            text = self.operand(inner) if place or isinstance(term, Add | Neg) else self.show(term)
            if ends_open(inner) and any(map(free_indices, terms[place + 1 :])):
                text = self.bracket(text)
            if isinstance(term, Neg):
                text = f"{self.MINUS} {text}" if place else self.MINUS + text
            elif place:
                text = f"+ {text}"
            pieces.append(text)
        return " ".join(pieces)

    def _factors(self, factors: tuple[Expr, ...]) -> str:
        texts = []
        for place, factor in enumerate(factors):
            later = factors[place + 1 :]
            swallows = bool(later) and ends_open(factor)
            if swallows and isinstance(factor, Sum) and isinstance(later[0], Sum):
                swallows = factor.product or ends_open(factor.body) or any(map(free_indices, later))
            text = self.show(factor)
            if swallows or isinstance(factor, Add | Neg | Mul) or self.is_loose(factor):
                text = self.bracket(text)
            texts.append(text)
        return self.product(factors, texts)

    def is_loose(self, factor: Expr) -> bool:
        """Whether a factor needs brackets in this format alone."""
        return False

    @abstractmethod
    def name(self, latex: str) -> str: ...
    @abstractmethod
    def bracket(self, text: str) -> str: ...
    @abstractmethod
    def product(self, factors: tuple[Expr, ...], texts: list[str]) -> str: ...
    @abstractmethod
    def quotient(self, node: Div) -> str: ...
    @abstractmethod
    def power(self, base: str, exponent: Expr) -> str: ...
    @abstractmethod
    def function(self, node: Func) -> str: ...
    @abstractmethod
    def sum(self, node: Sum) -> str: ...
    @abstractmethod
    def bar(self, body: Expr, text: str) -> str: ...
    @abstractmethod
    def moment(self, template: str, arguments: str) -> str: ...
    @abstractmethod
    def derivative(self, body: Expr, variables: list[Expr]) -> str: ...
    @abstractmethod
    def matrix(self, rows: list[list[str]]) -> str: ...


def _without_index(body: Expr, index: str) -> Expr:
    """The mean of one sequence is written w̄, without the index."""
    if isinstance(body, Sym) and body.indices == (Index(index),):
        return Sym(body.name)
    return body
