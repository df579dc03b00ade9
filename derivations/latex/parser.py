"""The grammar of arithmetic: terms, products, powers, brackets and numbers."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from derivations.context import Context
from derivations.latex import grids, matrices, operators, points, sums, symbols
from derivations.latex.lexicon import Lexicon
from derivations.latex.names import ACCENTS, FONTS, OPERATOR_MACROS, read_name, unstyled
from derivations.latex.tokens import (
    DIGITS,
    GREEK,
    LETTERS,
    MAX_DEPTH,
    OPENERS,
    RELATIONS,
    TOO_DEEP,
    Cursor,
)
from derivations.matrices.model import ones
from derivations.tree import (
    ONE,
    TWO,
    ZERO,
    Add,
    Div,
    Expr,
    Func,
    Mul,
    Neg,
    Num,
    Pow,
    Relation,
    number,
    times,
)

_NUMBER = re.compile(r"(?:\d{1,3}(?:(?:,|\{,\}|\\,)\d{3})+(?!\d)|\d+)(?:\.\d+)?|\.\d+")
_STARTERS = (  # of a factor
    {*LETTERS, *DIGITS, *GREEK, *ACCENTS, *FONTS, *OPENERS, *OPERATOR_MACROS, *operators.COMMANDS}
    | {r"\sum", r"\prod", r"\underbrace", r"\begin", r"\det", r"\nabla", r"\langle"}
)
_NUMERAL_GOES_ON = DIGITS | {".", ",", "{"}
MAX_DIGITS = 1000
_DIGITS = {digit: Num(Fraction(digit), digit) for digit in DIGITS}
_DIGITS |= {each.text: each for each in (ZERO, ONE, TWO)}


@dataclass
class Reading:
    """One way to read a formula: its sides, the signs between them, and what was left open."""

    sides: list[Expr] = field(default_factory=list)
    signs: list[str] = field(default_factory=list)
    spans: list[tuple[int, int]] = field(default_factory=list)  # of each side in the source
    open: dict[str, tuple[str, ...]] = field(default_factory=dict)  # topic: options, used first
    doubts: list[str] = field(default_factory=list)  # reasons not to refute this reading
    asides: list[tuple[str, str]] = field(default_factory=list)  # a brace's content and label
    spellings: set[str] = field(default_factory=set)  # of the names in it
    at_point: bool = False  # its derivatives are taken at their variables' values

    @property
    def relations(self) -> list[Relation]:
        return list(map(Relation, self.sides, self.signs, self.sides[1:]))


def _is_norm(tree: Expr) -> bool:
    return isinstance(tree, Func) and tree.name == "norm"


def _is_mixed_number(factors: list[Expr]) -> bool:
    """3½."""
    match factors:
        case [Num(), Div(Num(top), Num(bottom))]:
            return top < bottom
    return False


class Parser(Cursor):
    """Reads all of a formula or raises `UnreadableError`."""

    def __init__(
        self,
        source: str,
        lexicon: Lexicon,
        context: Context,
        settled: Mapping[str, str],
        matrices: bool = False,
    ) -> None:
        super().__init__(source)
        self.lexicon, self.context = lexicon, context
        self.settled, self.matrices = settled, matrices
        self.reading = Reading()
        self.bound: list[str] = []  # the indices of the enclosing sums, as typed
        self.bars: list[str] = []  # the | and ‖ that are open
        self.depth = 0
        self.sum_end = -1  # where the last sum stopped
        self.slashed: Expr | None = None  # the last quotient that was written with a slash

    def choose(self, topic: str, *options: str) -> str:
        """Settle an ambiguity, and record it so that the other readings can be tried."""
        options = tuple(dict.fromkeys(options))
        chosen = self.settled[topic] if self.settled.get(topic) in options else options[0]
        self.reading.open[topic] = (chosen, *(option for option in options if option != chosen))
        return chosen

    def chain(self) -> Reading:
        while self.end and self.texts[self.end - 1] in (".", ",", ";"):
            self.end -= 1
        parts = self.split(range(self.end), *RELATIONS)
        for part in parts:
            self.reading.sides.append(self.read(part))
            start = self.ends[part.start - 1] if part.start else 0
            last = part is parts[-1] and part.stop == len(self.texts)
            self.reading.spans.append((start, len(self.source) if last else self.starts[part.stop]))
        self.reading.signs = [RELATIONS[self.texts[part.stop]] for part in parts[:-1]]
        return self.reading

    def read(self, span: range) -> Expr:
        """The expression that fills `span`."""
        if len(span) == 1:  # most powers and limits
            if (text := self.texts[span.start]) in DIGITS:
                return _DIGITS[text]
            if text == "n" and text not in (*self.bound, *self.lexicon.index_letters):
                return symbols.symbol(self, text)
        bars, self.bars = self.bars, []
        with self.within(span):
            tree = self.expression()
            if self.take(r"\over"):
                tree = Div(tree, self.expression())
            if self.at < self.end:
                raise self.error("The reader stopped")
        self.bars = bars
        return tree

    def expression(self) -> Expr:
        terms: list[Expr | None] = []  # None stands for dots
        unbracketed: list[Expr] = []  # the terms that end in a sum with nothing to close it
        while not terms or self.peek() in ("+", "-") or (not terms[-1] and self.starts_factor()):
            negative = self.signs()
            if terms and self.take(r"\dots"):
                terms.append(None)
            else:
                term = Neg(self.product()) if negative else self.product()
                if not terms and not self.matrices and self.take(r"\at"):
                    term = points.at_point(self, term)
                terms.append(term)
                if self.sum_end == self.at:
                    unbracketed.append(term)
        return sums.join_terms(self, terms, unbracketed)

    def signs(self) -> bool:
        negative = False
        while (sign := self.peek()) in ("+", "-"):
            negative ^= sign == "-"
            self.at += 1
        return negative

    def starts_factor(self) -> bool:
        text = self.peek()
        if text in ("|", r"\|"):
            return text not in self.bars
        if text == ".":
            return self.peek(1).isdigit() and self.touches(1)
        return text in _STARTERS

    def multiplies(self) -> bool:
        """Whether the next token is a factor written beside the last."""
        if not self.starts_factor():
            return False
        if self.gaps(self.at):
            raise self.error("A new formula seems to start")
        if self.texts[self.at - 1] in DIGITS and self.peek() in (*DIGITS, "."):
            if self.at < 2 or self.texts[self.at - 2] not in ("_", "^"):
                raise self.error("Two numbers stand side by side")
        return True

    def product(self) -> Expr:
        factors = self.factors()
        while (text := self.peek()) not in ("", "+", "-"):
            if self.take(r"\cdot", "*"):
                factors.append(self.signed_factor())
            elif text == "/" and self.peek(1) != r"\partial":
                self.at += 1
                self.slashed = Div(times(factors), self.denominator())
                factors = [self.slashed]
            elif self.multiplies():
                beside = self.factors()
                factors += [ones] if self.matrices and beside == [ONE] else beside  # ȳ1
                if _is_mixed_number(factors) and not self.starts_factor():
                    factors = [Add(tuple(factors))]
            else:
                break
        return times(factors)

    def factors(self) -> list[Expr]:
        """One factor, or the several that sums side by side come to."""
        is_sum = self.peek() == r"\sum"
        factor = self.factor()
        return list(factor.factors) if is_sum and isinstance(factor, Mul) else [factor]

    def denominator(self) -> Expr:
        """After a slash: σ²/nS_xx divides by both factors, but 1/n Σxᵢ by the first alone."""
        factors = [self.signed_factor()]
        while self.multiplies():
            apart = self.peek() in (r"\sum", r"\frac", r"\prod", r"\log", r"\exp")
            apart |= isinstance(factors[0], Num) and self.peek() in ("(", "[")
            usual = ("narrow", "wide") if apart else ("wide", "narrow")
            if self.choose("slash", *usual) == "narrow":
                break
            factors.append(self.factor())
        return times(factors)

    def signed_factor(self) -> Expr:
        return Neg(self.factor()) if self.signs() else self.factor()

    def factor(self) -> Expr:
        if self.at < self.end and (name := symbols.short_name(self)):  # as most factors are
            return name
        self.depth += 1
        if self.depth > MAX_DEPTH + 1:
            raise self.error(TOO_DEEP)
        tree = self.scripts(self.primary())
        self.depth -= 1
        return tree

    def scripts(self, tree: Expr) -> Expr:
        while self.peek() in ("^", "_", "'"):
            if self.take("^"):
                tree = self.raised(tree, self.argument())
            elif self.matrices and tree in (ZERO, ONE) and self.take("_"):  # 1ₙ and 0ₚ
                self.argument()
                tree = ones if tree == ONE else tree
            elif self.matrices and self.take("'"):
                tree = matrices.transposed(tree)
            elif self.peek() == "_" and _is_norm(tree.base if isinstance(tree, Pow) else tree):
                self.at += 1
                if self.inside(self.argument()) != ["2"]:
                    raise self.error("Only the Euclidean norm is known")
            else:
                break
        return tree

    def raised(self, base: Expr, power: range) -> Expr:
        texts = unstyled(self, power)
        if self.matrices and texts in (["T"], ["t"], [r"\top"], ["'"]):
            return matrices.transposed(base)
        if self.matrices and texts in (["-", "T"], ["-", r"\top"]):
            return matrices.transposed(base) ** -1
        if power and self.texts[power.start - 1] in ("(", "["):
            raise self.error("An exponent needs braces", power.start - 1)
        return Pow(base, self.read(power))

    def primary(self) -> Expr:
        text = self.peek()
        if self.matrices and (tree := matrices.primary(self)):
            return tree
        if text.isdigit() or (text == "." and self.starts_factor()):
            return self.numeral()
        if text in (r"\sum", r"\prod") or (text == r"\Sigma" and not self.matrices):
            return sums.read_sum(self)
        if text in operators.COMMANDS:
            self.at += 1
            return operators.COMMANDS[text](self)
        if name := read_name(self, self.lexicon.words, not self.matrices):
            return symbols.meaning(self, name)
        if text in ("(", "[", "{", r"\{"):
            return self.read(self.argument())
        if text in (r"\lvert", r"\lVert"):
            return Func("abs" if text == r"\lvert" else "norm", self.read(self.argument()))
        if self.take("|", r"\|"):
            self.bars.append(text)
            inner = self.expression()
            if not self.take(self.bars.pop()):
                raise self.error("A closing bar is missing")
            return Func("abs" if text == "|" else "norm", inner)
        if self.take(r"\bar"):
            return sums.mean_of(self, self.read(self.argument()))
        if self.take(r"\mathrm", r"\mathbf"):
            return self.read(self.argument())
        if self.take(r"\underbrace"):
            return self.braced()
        if self.take(r"\begin"):
            return grids.matrix(self)
        if text in (r"\det", r"\vmatrix"):
            return grids.determinant(self)
        if text == r"\cases":
            return grids.cases(self)
        raise self.error("The reader stopped" if text else "Something is missing")

    def numeral(self) -> Expr:
        if self.peek() in DIGITS and self.peek(1) not in _NUMERAL_GOES_ON:
            self.at += 1
            return _DIGITS[self.texts[self.at - 1]]
        match = _NUMBER.match(self.source, self.starts[self.at], self.ends[self.end - 1])
        if not match or not match[0].isascii() or len(match[0]) > MAX_DIGITS:
            raise self.error(f"A number may have up to {MAX_DIGITS} plain digits")
        while self.at < self.end and self.starts[self.at] < match.end():
            self.at += 1
        digits = re.sub(r"[^\d.]", "", match[0])
        value: Expr = Num(Fraction(digits) if "." in digits else Fraction(int(digits)), digits)
        if "." in digits and (power := re.match(r"[eE]([-+]?\d{1,3})", self.source[match.end() :])):
            self.at += len(power[0])
            value = Mul((value, Pow(number(10), number(int(power[1])))))
        return value

    def braced(self) -> Expr:
        content = self.argument()
        if self.take("_", "^"):
            self.reading.asides.append((self.source_of(content), self.source_of(self.argument())))
        return self.read(content)
