"""Give a written name its meaning: a quantity, a term of a sequence, a call or an operator."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from derivations.latex import matrices, operators, sums
from derivations.latex.lexicon import (
    DEVIATION_MARK,
    DIVISORS,
    argument_spans,
    is_square,
    phrase_arguments,
)
from derivations.latex.names import Written, label_of, read_name
from derivations.latex.tokens import Cursor
from derivations.model import CRITERION, intercept, slope
from derivations.tree import Call, Expr, Func, Index, N, Point, Sym, number, substitute

if TYPE_CHECKING:
    from derivations.latex.parser import Parser

_NEW_POINTS = {label: label for label in ("0", "*", "h", "p", "o", "new", "n+1")}
_NEW_POINTS |= {r"\cdot": "*", r"\star": "*", "h(new)": "h"}
_SUBSCRIPT = re.compile(r"_\s*\{?\s*([a-zA-Z])\b")
_INDEXED = re.compile(r"(?<![\\a-zA-Z])(\\?[a-zA-Z]+)\s*_\s*\{?\s*[ijkn]\b")
_SHIFTED = re.compile(r"([a-zA-Z])([-+]\d+)?")  # x_{i+1}
_NUMBERED = re.compile(r"(\d*),?([a-zA-Z]),?([a-zA-Z]?),?(\d*)")  # x_{2i}, h_{ij}
_LABELLED = re.compile(r"([A-Zxy]),([ij])|(.*\|\s*[xX]|[xy])_\{([ij])\}")  # Ŷ_{G,i}, μ_{Y|Xᵢ}
_FACTOR = re.compile(r"n|.*\^\{2\}")  # in brackets after a word, as in MSE(n)
_POSITIONS = frozenset(map(str, range(1, 100)))
_LETTER = r"(?:\\(?:beta|sigma|mu|alpha|(?:var)?epsilon)|[a-zA-Z])(?![a-zA-Z])"
_SHORT = re.compile(
    rf"(?:\\(?:hat|bar|overline)(?![a-zA-Z]) ?(?:\{{{_LETTER}\}}|{_LETTER})|{_LETTER})"
    r"(?:_(?:[ij01]|\{\w{1,2}\}))?"
)
_GOES_ON = frozenset(("^", "_", "'", "(", "[", r"\{"))  # to a script, or to what may be arguments
_USUAL_FUNCTIONS = ("f", "g", "m", "p", "P", "L", "Q", r"\ell", r"\mathcal{L}", r"\hat{y}")


def short_name(parser: Parser) -> Expr | None:
    r"""A name as short as `x_i` or `\hat\beta_1` that stands alone. Its spelling is remembered."""
    if parser.matrices or parser.lexicon.deviations:
        return None
    typed = _SHORT.match(parser.source, parser.starts[parser.at])
    if not typed or not (found := _spelled(typed[0])):
        return None
    length, name, label, spelling = found
    if parser.at + length > parser.end or parser.peek(length) in _GOES_ON:
        return None
    parser.at += length
    parser.reading.spellings.add(spelling)
    return plain(parser, name, label, spelling)


@lru_cache(maxsize=512)
def _spelled(typed: str) -> tuple[int, Written, str, str] | None:
    cursor = Cursor(typed)
    name = read_name(cursor, ())
    if not name or cursor.peek() or operators.is_operator(name):
        return None
    label = label_of(cursor, name.subscript)
    return cursor.at, name, label, name.spelling(label)


def meaning(parser: Parser, name: Written) -> Expr:
    if parser.lexicon.deviations and _is_deviation(parser, name):
        name = replace(name, mark=DEVIATION_MARK)
    label = label_of(parser, name.subscript)
    spelling = name.spelling(label, fold=not parser.matrices)
    whole = spelling + ("^{2}" if is_square(parser, name) else "")
    after = parser.peek()
    if after in ("(", "[", r"\{") or (after == "{" and operators.is_operator(name)):
        if applied := _applied(parser, name, whole):
            return applied
    if spelling not in parser.lexicon.symbols or spelling in (r"\sigma", "s"):
        if operator := operators.named_operator(parser, name, whole):
            return operator
        if spelling == "e" and name.power and not is_square(parser, name) and not parser.matrices:
            return Func("exp", parser.read(name.power))
    if whole != spelling and whole in parser.lexicon.symbols:
        return symbol(parser, whole)
    parser.reading.spellings.add(whole)
    tree = plain(parser, name, label, spelling)
    return parser.raised(tree, name.power) if name.power else tree


def _is_deviation(parser: Parser, name: Written) -> bool:
    """Whether a lower-case x or y stands for X − X̄ or Y − Ȳ."""
    if name.base not in ("x", "y") or name.mark or r"\bar" in name.accents or parser.matrices:
        return False
    return parser.choose("lower case", "deviations", "data") == "deviations"


def symbol(parser: Parser, spelling: str, indices: tuple[Expr, ...] = ()) -> Sym:
    """The symbol that a spelling stands for; an unknown one stands for itself."""
    key = spelling + ("[]" if indices else "")
    parser.reading.spellings.add(key)
    name = parser.lexicon.symbols.get(key, spelling)
    if others := parser.lexicon.other_meanings.get(key):
        name = _choose_meaning(parser, key, (name, *others))
    if name in ("H", "P") and len(indices) == 2 and key not in parser.lexicon.symbols:
        name = "hat"  # an entry of the hat matrix
    if name == "hat" and len(indices) == 1:  # hᵢ is h_ii
        indices *= 2
    return Sym(name, indices)


def _choose_meaning(parser: Parser, spelling: str, meanings: tuple[str, ...]) -> str:
    if not all(meaning in DIVISORS for meaning in meanings):
        return parser.choose(spelling, *meanings)
    topic = "covariance" if meanings[0].startswith("cov") else "variance"
    by_divisor = {DIVISORS[meaning]: meaning for meaning in meanings}
    return by_divisor[parser.choose(topic, *by_divisor)]


def _applied(parser: Parser, name: Written, whole: str) -> Expr | None:
    """A name before a bracket, if the two are not just multiplied."""
    lexicon = parser.lexicon
    arguments = phrase_arguments(parser, lexicon.words)
    phrase = lexicon.phrase(whole, arguments) if arguments else ""
    parser.reading.spellings.update((phrase, whole + "()"))
    if phrase in lexicon.symbols and not (parser.matrices and name.base in ("Var", "Cov")):
        parser.argument()
        return operators.estimate_or_truth(parser, name, symbol(parser, phrase))
    if arguments and operators.is_operator(name) and (name.accents or name.power):
        # A hat on Var(x) changes nothing, and Cor²(x, y) is a square.
        bare = lexicon.phrase(replace(name, accents=()).spelling(), arguments)
        if bare in lexicon.symbols and not parser.matrices:
            parser.argument()
            tree = symbol(parser, bare)
            return parser.raised(tree, name.power) if name.power else tree
    if parser.peek() != "(" or operators.is_operator(name):
        return None
    return _call(parser, name, whole, arguments)


def _call(parser: Parser, name: Written, whole: str, arguments: list[str] | None) -> Expr | None:
    """A function with its arguments. `arguments` has their spellings, if all are names."""
    symbols, parts = parser.lexicon.symbols, argument_spans(parser)

    def values() -> tuple[Expr, ...]:
        parser.argument()
        return tuple(map(parser.read, parts))

    if whole + "()" in symbols:
        return Call(symbols[whole + "()"], values())
    if symbols.get(whole) == "ss_residual" and len(parts) == 2:
        return substitute(CRITERION, dict(zip((intercept, slope), values(), strict=True)))
    if any(parser.texts[part.stop] != ")" or part.start > parser.at + 1 for part in parts):
        return Call(whole, values())  # no product has a comma in it
    usual = whole in _USUAL_FUNCTIONS and whole not in symbols and not parser.matrices
    if arguments and (name.is_word or usual) and not _FACTOR.fullmatch(arguments[0]):
        return Call(whole, values())
    return None


def plain(parser: Parser, name: Written, label: str, spelling: str) -> Expr:
    lexicon = parser.lexicon
    if not label and spelling in (*parser.bound, *lexicon.index_letters):
        if spelling in parser.bound or _is_subscript(parser, spelling):
            return sums.index_named(spelling)
    if parser.matrices and (tree := matrices.letter(parser, name, label, spelling)):
        return tree
    if spelling in lexicon.symbols:
        return symbol(parser, spelling)
    if name.accents[-1:] == (r"\bar",) and (mean := _mean(parser, name, label)):
        return mean
    if name.mark == "*" and not label and name.base in (*"xXyY", r"\epsilon"):  # x^* is x_*
        name, label = replace(name, mark=""), "*"
    if term := _term(parser, name, label):
        return term
    if name.is_word:
        parser.reading.doubts.append(f"{name.base} is not defined")
    return symbol(parser, spelling)


def _term(parser: Parser, name: Written, label: str) -> Sym | None:
    """A term of a sequence: at a new point, at a number or at an index."""
    stem = name.spelling(fold=not parser.matrices)
    known = parser.lexicon.symbols.get(stem + "[]")
    if known and label in _NEW_POINTS and label not in parser.bound:
        return symbol(parser, stem, (Point(_NEW_POINTS[label]),))
    is_sequence = bool(known) or _is_indexed(parser, name)
    if is_sequence and label in _POSITIONS:
        positions = list(label) if known == "hat" else [label]  # h₁₂ has two
        return symbol(parser, stem, tuple(number(int(each)) for each in positions))
    rest, indices = split_label(parser, label, is_sequence)
    return symbol(parser, name.spelling(rest, not parser.matrices), indices) if indices else None


def split_label(parser: Parser, label: str, sequence: bool) -> tuple[str, tuple[Expr, ...]]:
    """Part a subscript into what belongs to the name and its indices: x_{2i} is x₂ at i."""
    letters = parser.lexicon.index_letters + "".join(parser.bound)
    if len(label) == 1 and label in letters:
        return "", (sums.index_named(label),)
    if match := _SHIFTED.fullmatch(label):
        if match[1] in letters:
            index: Expr = sums.index_named(match[1])
        elif match[1] in "nN" and sequence:
            index = N
        else:
            return label, ()
        shift = int(match[2] or 0)
        return "", (index + shift if shift > 0 else index - -shift if shift else index,)
    if (match := _NUMBERED.fullmatch(label)) and set(match[2] + match[3]) <= set(letters):
        indices = (sums.index_named(letter) for letter in match[2] + match[3])
        return match[1] + match[4], tuple(indices)
    if match := _LABELLED.fullmatch(label):
        return match[1] or match[3], (Index(match[2] or match[4]),)
    return label, ()


def _mean(parser: Parser, name: Written, label: str) -> Expr | None:
    """A bar over a sequence, with or without a needless subscript: x̄ₙ, x̄ᵢ, ē."""
    if label not in ("", "n", "N", *parser.lexicon.index_letters):
        return None
    if label and name.spelling() in parser.lexicon.symbols:
        return symbol(parser, name.spelling())
    parser.reading.spellings.add(name.spelling())
    under = replace(name, accents=name.accents[:-1]).spelling()
    return sums.mean_of(parser, symbol(parser, under, (Index("i"),)))


def _is_subscript(parser: Parser, letter: str) -> bool:
    """Whether a letter on its own is an index, as in i ≠ j, and not a constant such as k."""
    return letter in "ij" or letter in _SUBSCRIPT.findall(parser.source)


def _is_indexed(parser: Parser, name: Written) -> bool:
    """Whether the formula also has this letter with a running index, so that a₁ is a term."""
    return name.base not in ("t", "F", "I") and name.base in _indexed_names(parser.source)


@lru_cache(maxsize=64)
def _indexed_names(source: str) -> frozenset[str]:
    """Each word before a running index, and its last letter after a capital, as in Xaᵢ."""
    found = _INDEXED.findall(source)
    return frozenset((*found, *(word[-1] for word in found if word[-2:-1].isupper())))
