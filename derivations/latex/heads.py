"""Read the left side of a definition."""

from __future__ import annotations

from dataclasses import dataclass, replace

from derivations.context import tag
from derivations.latex import operators, symbols
from derivations.latex.lexicon import argument_spans, is_square, phrase_arguments
from derivations.latex.names import label_of, read_name
from derivations.latex.parser import Parser
from derivations.tree import Expr, Index, Sym, walk


@dataclass(frozen=True)
class Head:
    """A name that a definition can set: `k_i`, `s_e^2`, `\\hat y_0`, `Q(a, b)` or `Cov(X, Y)`."""

    spelling: str  # as a `Lexicon` has it, without any arguments
    word: str
    indices: tuple[Expr, ...] = ()
    squared: bool = False
    parameters: tuple[Expr, ...] = ()  # names, or squares of names such as σ²
    phrase: str = ""  # the spelling with its arguments, in case they only label it
    arguments: str = ""
    operator: bool = False

    @property
    def shown(self) -> str:
        return self.spelling.removesuffix("[]")

    @property
    def spellings(self) -> list[str]:
        """All that a definition of it gives a meaning to."""
        root = self.root.spelling if self.root else ""
        return [each for each in (self.spelling, self.phrase, root) if each]

    @property
    def is_particular(self) -> bool:
        """One term of a sequence, such as x₀."""
        return not all(isinstance(index, Index) for index in self.indices)

    @property
    def variables(self) -> list[Sym]:
        return [node for part in self.parameters for node in walk(part) if isinstance(node, Sym)]

    def is_phrase(self, reach: frozenset[str]) -> bool:
        """Whether the arguments label a quantity, as in Sd(X), and are not variables."""
        used = any(tag(variable) in reach for variable in self.variables)
        return self.operator or not used

    @property
    def root(self) -> Head | None:
        """The standard deviation that goes with a variance such as s²."""
        if self.squared and self.word in ("s", "S", r"\sigma") and not self.phrase:
            return replace(self, spelling=self.spelling.removesuffix("^{2}"), squared=False)
        return None


def read_head(parser: Parser) -> Head | None:
    name = read_name(parser, parser.lexicon.words, not parser.matrices)
    if name is None or (name.power and not is_square(parser, name)):
        return None
    label = label_of(parser, name.subscript)
    spelling = name.spelling(label, fold=not parser.matrices)
    head = Head(spelling + "^{2}" if name.power else spelling, name.base, squared=bool(name.power))
    if not parser.peek():
        term = symbols.plain(parser, name, label, spelling)
        if isinstance(term, Index):
            return None
        if not isinstance(term, Sym) or not term.indices:
            return head
        if name.power:
            return None
        stem = next(each for each in parser.reading.spellings if each.endswith("[]"))
        return Head(stem, name.base, term.indices)
    arguments = phrase_arguments(parser, parser.lexicon.words)
    if not arguments:
        return None
    spans = argument_spans(parser)
    parser.argument()
    if parser.peek():
        return None
    return replace(
        head,
        parameters=tuple(map(parser.read, spans)),
        phrase=parser.lexicon.phrase(head.spelling, arguments),
        arguments=f"({', '.join(arguments)})",
        operator=operators.is_operator(name) or name.base in ("s", r"\sigma"),
    )
