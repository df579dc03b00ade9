"""A scope reads LaTeX: it knows the spellings, definitions and hypotheses met so far.

>>> scope = Scope.of().given(r"k_i = (x_i - \\bar x)/S_{xx}")
>>> scope.read(r"\\sum k_i = 0").signs
['=']

Scopes never change: each lesson gives a new one.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache

from derivations import model
from derivations.context import Context, Definition, tag
from derivations.errors import UnreadableError, WorkingsError
from derivations.latex.heads import Head, read_head
from derivations.latex.lexicon import Lexicon, lexicon_of, open_lexicon
from derivations.latex.parser import Parser, Reading
from derivations.notations import STANDARD, Notation
from derivations.tree import Call, Expr, Relation, Sym

MAX_READINGS = 24
# A new meaning for one of these carries on into everything that is computed from it.
CARRIED = model.ESTIMATORS | model.SEQUENCES - {"hat", "error"}


@dataclass(frozen=True, eq=False)
class Scope:
    notation: Notation
    lexicon: Lexicon
    context: Context
    settled: Mapping[str, str] = field(default_factory=dict)  # see Reading.open
    matrices: bool = False

    @staticmethod
    @cache
    def of(notation: Notation | None = None) -> Scope:
        """The standard model. Without a notation, names that books disagree on stay open."""
        lexicon = lexicon_of(notation) if notation else open_lexicon()
        scope = Scope(notation or STANDARD, lexicon, model.standard())
        return scope.given(*scope.notation.all_formulas)

    def parser(self, latex: str) -> Parser:
        return Parser(latex, self.lexicon, self.context, self.settled, self.matrices)

    @lru_cache(maxsize=64)  # noqa: B019 (it is bounded, and a scope never changes)
    def read(self, latex: str) -> Reading:
        """The usual reading of an expression, a relation or a chain of them. Do not change it."""
        try:
            return self.parser(latex).chain()
        except RecursionError:
            raise UnreadableError("The formula is nested too deeply") from None

    def expression(self, latex: str) -> Expr:
        reading = self.read(latex)
        if reading.signs:
            raise UnreadableError("Expected no relation sign", latex, reading.spans[0][1])
        return reading.sides[0]

    def relation(self, latex: str) -> Relation:
        relations = self.read(latex).relations
        if len(relations) != 1:
            raise WorkingsError(f"Expected one relation sign, such as =, in `{latex}`.")
        return relations[0]

    def readings(self, latex: str) -> Iterator[Reading]:
        """The usual reading, then the others that are still open, the nearest first."""
        first = self.read(latex)
        yield first
        queue, seen = [first], [first.sides]
        tried = {frozenset((topic, options[0]) for topic, options in first.open.items())}
        for reading in queue:
            used = {topic: options[0] for topic, options in reading.open.items()}
            for topic, options in reading.open.items():
                for option in options[1:] if topic not in self.settled else ():
                    choice = {**used, topic: option}
                    if frozenset(choice.items()) in tried or len(tried) > MAX_READINGS:
                        continue
                    tried.add(frozenset(choice.items()))
                    with suppress(UnreadableError):
                        other = self.settle(choice).read(latex)
                        queue.append(other)
                        if other.sides not in seen:
                            seen.append(other.sides)
                            yield other

    def settle(self, choices: Mapping[str, str]) -> Scope:
        return replace(self, settled={**self.settled, **choices})

    @lru_cache(maxsize=64)  # noqa: B019
    def head(self, latex: str) -> Head | None:
        """What `latex` would define, if it is a name such as `k_i`, `s^2` or `Q(a, b)`."""
        try:
            return read_head(self.parser(latex))
        except UnreadableError:
            return None

    def alias(self, spelling: str, name: str) -> Scope:
        """Read a spelling (see `Lexicon`) as another symbol, such as `\\alpha` as "beta_0"."""
        return replace(self, lexicon=self.lexicon.add(spelling, name))

    def assume(self, *hypotheses: Relation) -> Scope:
        return replace(self, context=self.context.assume(*hypotheses))

    def freeing_variables(self, node: Expr) -> Scope:
        """See `Context.freeing_variables`."""
        context = self.context.freeing_variables(node)
        return self if context is self.context else replace(self, context=context)

    def given(self, *givens: str | Relation) -> Scope:
        """Learn definitions and hypotheses, in whatever order they need."""
        if not givens:
            return self
        from derivations.givens import learn_all

        return learn_all(self, givens)

    def define(self, head: Head, body: Expr) -> Scope:
        """From here on `head` stands for `body`. Earlier definitions keep the old meaning."""
        if head.parameters and not head.is_phrase(self.context.reach(body)):
            return self._define_function(head, body)
        spelling = head.phrase or head.spelling
        name = self.lexicon.symbols.get(spelling, "")
        if name not in CARRIED and not head.is_particular:
            name = self._unused(head.shown + head.arguments, body)
        elif tag(Sym(name or head.shown, head.indices)) in self._reach_through(body, head):
            raise WorkingsError("A name cannot be defined by a formula that depends on it.")
        symbol = Sym(name or head.shown, head.indices)
        lexicon = self.lexicon.add(spelling, symbol.name, head.word)
        square = Sym(self.lexicon.symbols.get(spelling + "^{2}", ""))
        if not (head.phrase or head.squared or body == model.sqrt(square)):  # s² is now this s²
            lexicon = lexicon.remove(spelling + "^{2}")
        scope = replace(
            self, lexicon=lexicon, context=self.context.define(Definition(symbol, body))
        )
        if root := head.root:  # s² defines s, unless s has a definition of its own
            own = self.lexicon.symbols.get(root.spelling, "")
            if own in STANDARD.own or not own or spelling in self.lexicon.symbols:
                scope = scope.define(root, model.sqrt(symbol))
                scope = replace(scope, lexicon=scope.lexicon.add(spelling, symbol.name))
        return scope

    def _reach_through(self, body: Expr, head: Head) -> frozenset[str]:
        if not head.is_particular:
            return self.context.reach(body)
        same = (
            n for n in self.context.nodes(body) if isinstance(n, Sym) and n.indices == head.indices
        )
        return frozenset(map(tag, same))

    def _define_function(self, head: Head, body: Expr) -> Scope:
        standard = self.lexicon.symbols.get(head.spelling, "")
        keeps_label = standard == "ss_residual"
        name = self._unused(standard if keeps_label else head.shown, body)
        body = self.context.exposing([variable.name for variable in head.variables], body)
        call = Call(name, head.parameters)
        scope = replace(
            self,
            lexicon=self.lexicon.add(head.spelling + "()", name, head.word),
            context=self.context.define(Definition(call, body)),
        )
        if keeps_label or head.spelling + "[]" in self.lexicon.symbols:
            return scope
        # Authors drop the arguments after the definition.
        context = scope.context.define(Definition(Sym(name), call))
        return replace(scope, lexicon=scope.lexicon.add(head.spelling, name), context=context)

    def _unused(self, name: str, body: Expr) -> str:
        """`name`, numbered if it already means something else."""
        taken = {key[0] for key in self.context.definitions} | STANDARD.own.keys()
        taken |= {each.removesuffix("[]") for each in self.context.reach(body)}
        return f"{name}#{len(self.context.definitions)}" if name in taken else name
