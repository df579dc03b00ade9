"""Which symbol each spelling stands for."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache

from derivations.errors import WorkingsError
from derivations.latex.names import Written, label_of, read_name
from derivations.latex.tokens import GREEK, Cursor
from derivations.model import SEQUENCES
from derivations.notations import OTHER_MEANINGS, STANDARD, Notation

_DATA = re.compile(r"\\dots|(\\mathbf)?\{?[xyXY]\}?([_^]\{?[1-9nN]\}?)?")
DEVIATION_MARK = r"\prime"
SYMMETRIC = (r"\mathrm{Cov}", r"\mathrm{Cor}")
# An author divides every variance alike, so one choice settles s_x, s_y² and Var(x) together.
DIVISORS = {
    "var_x": "n − 1",
    "var_y": "n − 1",
    "sd_x": "n − 1",
    "sd_y": "n − 1",
    "cov_xy": "n − 1",
    **dict.fromkeys(("var_x_n", "var_y_n", "sd_x_n", "sd_y_n", "cov_xy_n"), "n"),
    **dict.fromkeys(("sxx", "syy", "sxy"), "1"),
}


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Spellings, as `names` gives them, and the names of their symbols.

    A sequence's spelling ends in "[]", a function's in "()" and a squared name's in "^{2}".
    A phrase such as se(β̂₁) is spelled with its arguments' symbols.
    """

    symbols: Mapping[str, str] = field(default_factory=dict)
    words: frozenset[str] = frozenset({"SS", "MS"})
    other_meanings: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    index_letters: str = "ijkl"
    deviations: bool = False  # a lower-case x or y may be a deviation from the mean

    def add(self, spelling: str, symbol: str, word: str = "") -> Lexicon:
        others = {key: value for key, value in self.other_meanings.items() if key != spelling}
        words = self.words | {word} if len(word) > 1 and word.isalpha() else self.words
        symbols = {**self.symbols, spelling: symbol}
        return replace(self, symbols=symbols, words=words, other_meanings=others)

    def leave_open(self, spelling: str, symbol: str, *others: str) -> Lexicon:
        lexicon = self.add(spelling, symbol)
        return replace(lexicon, other_meanings={**lexicon.other_meanings, spelling: others})

    def remove(self, spelling: str) -> Lexicon:
        if spelling not in self.symbols:
            return self
        return replace(self, symbols={k: v for k, v in self.symbols.items() if k != spelling})

    def phrase(self, head: str, arguments: list[str]) -> str:
        resolved = [self.symbols.get(argument, argument) for argument in arguments]
        return f"{head}({','.join(sorted(resolved) if head in SYMMETRIC else resolved)})"


def argument_spans(cursor: Cursor) -> list[range]:
    """The arguments in the next bracket. Data listed beside parameters, as in L(β; y), go."""
    span = range(cursor.at + 1, cursor.partner[cursor.at])
    texts = cursor.inside(span)
    if not any(text in GREEK and text != r"\epsilon" for text in texts):
        return cursor.split(span, ",", ";")
    parts = cursor.split(span, ",", ";", r"\mid", *["|"] * (texts.count("|") == 1))
    return [part for part in parts if not _DATA.fullmatch("".join(cursor.inside(part)))]


def phrase_arguments(cursor: Cursor, words: frozenset[str]) -> list[str] | None:
    """The spellings inside the next bracket, if it holds nothing but names and commas."""
    if cursor.peek() not in ("(", "[", r"\{", "{"):
        return None
    arguments = []
    for part in argument_spans(cursor):
        with cursor.within(part):
            name = read_name(cursor, words)
            if name is None or cursor.peek() or not (is_square(cursor, name) or not name.power):
                return None
        arguments.append(whole_spelling(cursor, name))
    return arguments


def is_square(cursor: Cursor, name: Written) -> bool:
    return len(name.power) == 1 and cursor.texts[name.power.start] == "2"


def whole_spelling(cursor: Cursor, name: Written) -> str:
    spelling = name.spelling(label_of(cursor, name.subscript))
    return spelling + ("^{2}" if is_square(cursor, name) else "")


class _Anything:
    def __contains__(self, item: object) -> bool:
        return True


def _entry(typed: str, lexicon: Lexicon) -> tuple[str, str]:
    """The spelling of one entry of a notation's table, and its bare word."""
    cursor = Cursor(typed)
    name = read_name(cursor, _Anything())
    if name and (not name.power or is_square(cursor, name)):
        spelling = whole_spelling(cursor, name)
        if arguments := phrase_arguments(cursor, lexicon.words):
            cursor.argument()
            spelling = lexicon.phrase(spelling, arguments)
        if not cursor.peek():
            return spelling, name.base
    raise WorkingsError(f"`{typed}` is not a name. Write one such as `b_1` or `\\hat\\sigma^2`.")


@cache
def lexicon_of(notation: Notation) -> Lexicon:
    base = lexicon_of(notation.base) if notation.base else Lexicon()
    symbols, words = dict(base.symbols), set(base.words)
    lexicon = Lexicon(symbols)
    own: dict[str, str] = {}
    for key in STANDARD.own:  # in this order a phrase comes after its arguments
        for typed in notation.own.get(key, ()):
            spelling, word = _entry(typed, lexicon)
            spelling += "[]" if key in SEQUENCES else ""
            if own.setdefault(spelling, key) != key:
                raise WorkingsError(f"`{typed}` cannot spell both {own[spelling]} and {key}.")
            symbols[spelling] = key
            words.add(word)
    return Lexicon(symbols, frozenset(word for word in words if len(word) > 1 and word.isalpha()))


@cache
def open_lexicon() -> Lexicon:
    """The standard notation, with the names that books disagree on left open."""
    lexicon = lexicon_of(STANDARD)
    others = {
        _entry(typed, lexicon)[0]: keys
        for row, keys in OTHER_MEANINGS.items()
        for typed in row.split(" ; ")
    }
    return replace(lexicon, other_meanings=others)


@cache
def printed_spelling(notation: Notation, key: str) -> str:
    """The first spelling of a quantity that the notation has not given to another."""
    lexicon = lexicon_of(notation)
    suffix = "[]" if key in SEQUENCES else ""
    for typed in notation.spellings(key):
        if lexicon.symbols[_entry(typed, lexicon)[0] + suffix] == key:
            return typed
    raise WorkingsError(f"The notation {notation.name} leaves no spelling for {key}. Give it one.")
