"""Where the terms and factors of an expression stand in its LaTeX, so that one can be edited."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from derivations.latex.names import Written, read_name
from derivations.latex.parser import Parser

# A size such as \left is no token, but belongs to the bracket after it.
_SIZE = re.compile(r"\\(?:left|[bB]igg?l?)\s*\Z")
_LONGEST_SIZE = 12  # characters, with some spaces
_ARGUMENTS = {r"\frac": 2, r"\sqrt": 1, r"\underbrace": 1, r"\bar": 1, r"\mathrm": 1}

Span = tuple[int, int]  # in characters of the source; a range counts tokens


@dataclass
class Factor:
    """A name, number, bracket, fraction, root or operator, with its scripts."""

    span: Span
    head: str  # its first token
    inner: list[Span] = field(default_factory=list)  # what its brackets or arguments hold
    power: Span | None = None  # from the ^ to the end of the exponent
    name: Written | None = None
    subscript: str = ""


@dataclass
class Term:
    sign: Span  # empty before a first term that has none
    factors: list[Factor]
    first: bool

    @property
    def span(self) -> Span:
        return self.factors[0].span[0], self.factors[-1].span[1]


class Outline:
    """`expressions` holds the terms of the whole, and then those of each bracket and argument."""

    def __init__(self, parser: Parser) -> None:
        self.source, self._parser = parser.source, parser
        self.expressions: list[list[Term]] = []
        stop = len(parser.texts)
        while stop and parser.texts[stop - 1] in (".", ",", ";"):
            stop -= 1
        self.whole = self._expression(range(stop))
        self.terms = [term for terms in self.expressions for term in terms]
        self.factors = [factor for term in self.terms for factor in term.factors]

    def text(self, span: Span) -> str:
        return self.source[span[0] : span[1]]

    def _span(self, places: range) -> Span:
        start, end = self._parser.starts[places.start], self._parser.ends[places.stop - 1]
        size = _SIZE.search(self.source, max(0, start - _LONGEST_SIZE), start)
        return size.start() if size else start, end

    def _expression(self, places: range) -> Span:
        """Add the terms at these places to `expressions`."""
        parser = self._parser
        terms: list[Term] = []
        self.expressions.append(terms)
        with parser.within(places):
            while parser.peek():
                start = parser.at
                signed = parser.take("+", "-")
                begin, end = self._span(range(start, start + 1))
                sign = (begin, end if signed else begin)
                factors = []
                while parser.peek() not in ("+", "-", ""):
                    factors.append(self._factor())
                if factors:
                    terms.append(Term(sign, factors, first=not terms))
        return self._span(places) if places else (0, 0)

    def _factor(self) -> Factor:
        parser = self._parser
        start, head = parser.at, parser.peek()
        arguments: list[range] = []
        power = range(0)
        if name := read_name(parser, parser.lexicon.words, not parser.matrices):
            power = name.power
        elif start in parser.partner:
            arguments = [parser.argument()]
        else:
            parser.at += 1
            arguments = [parser.argument() for _ in range(_ARGUMENTS.get(head, 0)) if parser.peek()]
            while head.isdigit() and (parser.peek().isdigit() or parser.peek() == "."):
                parser.at += 1
        power = self._scripts() or power
        factor = Factor(self._span(range(start, parser.at)), head, name=name)
        if name:
            factor.subscript = parser.source_of(name.subscript)
        if power:
            braces = 1 if parser.texts[power.start - 1] == "{" else 0
            factor.power = self._span(range(power.start - 1 - braces, power.stop + braces))
        # An argument without braces, as in \frac12, has no room for an edit.
        inside = (each for each in arguments if each and each.start - 1 in parser.partner)
        factor.inner = [self._expression(each) for each in inside]
        return factor

    def _scripts(self) -> range:
        """Pass over subscripts and superscripts, and give the places of the last superscript."""
        parser, power = self._parser, range(0)
        while (script := parser.peek()) in ("^", "_") and parser.peek(1):
            parser.at += 1
            argument = parser.argument()
            if script == "^":
                power = argument
        return power
