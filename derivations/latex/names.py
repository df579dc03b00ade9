"""Find a name in the tokens, and give all the ways of typing it one spelling."""

from __future__ import annotations

import re
from collections.abc import Container
from dataclasses import dataclass

from derivations.latex.tokens import DIGITS, GREEK, LETTERS, Cursor

ACCENTS = (r"\hat", r"\bar", r"\tilde", r"\check", r"\dot", r"\underline")
FONTS = (r"\mathrm", r"\mathbf", r"\mathbb", r"\mathcal")
OPERATOR_WORDS = {
    spelling: word
    for word, spellings in {
        "Var": "Var var VAR",
        "Cov": "Cov cov COV",
        "Cor": "Cor cor Corr corr",
        "sd": "sd Sd SD",
        "se": "se Se SE s.e. S.E.",
        "tr": "tr Tr trace Trace",
        "log": "log ln",
        "exp": "exp",
        "sign": "sign sgn",
    }.items()
    for spelling in spellings.split()
}
# What these macros mean is plain even where their definitions are kept in another file.
OPERATOR_MACROS = {"\\" + spelling: word for spelling, word in OPERATOR_WORDS.items()} | {
    **dict.fromkeys((r"\E", r"\EE", r"\Ex", r"\Expect", r"\expect"), "E"),
    r"\V": "Var",
}
_LONGEST_WORD = 40  # or each letter of a long product would scan all the rest
_STYLING = frozenset(("{", "}", *FONTS))
_METHOD = re.compile(r"[A-Z]{2,}|[a-z]{3,}")  # above an estimator, as in β̂^{OLS}
_PLAIN_LABELS = DIGITS | LETTERS - {"X", "Y"}
_MARKS = {"*": "*", r"\cdot": "*", r"\star": "*", r"\dagger": r"\dagger"}


@dataclass(slots=True)
class Written:
    """A name as typed: `\\hat{Y_i}^2` has base Y, one accent, a subscript and a power."""

    base: str
    accents: tuple[str, ...] = ()  # from the inside out
    subscript: range = range(0)
    mark: str = ""
    power: range = range(0)
    bold: bool = False

    @property
    def is_word(self) -> bool:
        return len(self.base) > 1 and self.base[0] != "\\"

    def spelling(self, label: str = "", fold: bool = True) -> str:
        """The one spelling, with `label` as its subscript. X and x fold together."""
        text = self.base.lower() if fold and self.base in ("X", "Y") else self.base
        if self.is_word:
            text = rf"\mathrm{{{text}}}"
        if label == "yx" and self.base not in ("a", "b", r"\alpha", r"\beta"):  # b_yx is not b_xy
            label = "xy"
        for accent in self.accents:
            text = f"{accent}{{{text}}}"
        return (
            text + (f"^{{{self.mark}}}" if self.mark else "") + (f"_{{{label}}}" if label else "")
        )


def read_name(cursor: Cursor, words: Container[str], primes: bool = True) -> Written | None:
    """Step over a name with its scripts, or stay put and give None."""
    start = cursor.at
    name = _head(cursor, words, primes)
    if name is None:
        cursor.at = start
        return None
    while True:
        text = cursor.peek()
        if text == "_" and not name.subscript:
            cursor.at += 1
            name.subscript = _subscript(cursor, name)
        elif text == "'" and primes:
            cursor.at += 1
            name.mark += r"\prime"
        elif text == "^" and not name.power:
            cursor.at += 1
            _read_superscript(cursor, name, primes)
        else:
            return name


def unstyled(cursor: Cursor, span: range) -> list[str]:
    """The tokens of `span` without braces and fonts."""
    return [text for text in cursor.inside(span) if text not in _STYLING]


def _subscript(cursor: Cursor, name: Written) -> range:
    """People leave the braces off S_xy."""
    span = cursor.argument()
    if name.base in ("S", "s", "SS") and cursor.touches() and cursor.peek(1) != "_":
        if span == range(cursor.at - 1, cursor.at):  # one token, with no brace after it
            if {cursor.texts[span.start], cursor.peek()} <= set("xyXY"):
                cursor.at += 1
                return range(span.start, cursor.at)
    return span


def _read_superscript(cursor: Cursor, name: Written, primes: bool) -> None:
    """It may hold marks such as a star, and then a power, a label or an index."""
    script = cursor.argument()
    texts = cursor.inside(script)
    if texts == [r"\mathrm", "{", "*", "}"]:  # as Word has it
        script, texts = script[2:3], ["*"]
    while texts and (texts[0] in _MARKS or (texts[0] == "'" and primes)):
        name.mark += _MARKS.get(texts.pop(0), r"\prime")
        script = script[1:]
    word = "".join(unstyled(cursor, script))
    if name.accents and _METHOD.fullmatch(word):
        name.mark += "" if word.upper() in ("LS", "OLS") else rf"\mathrm{{{word}}}"
    elif len(texts) == 3 and texts[0] == "(" and texts[1] in "ijkl":  # x^{(i)}
        name.subscript = script[1:2]
    elif not primes and not name.subscript and _names_a_matrix(name, word):
        name.subscript = script
    else:
        name.power = script


def _names_a_matrix(name: Written, word: str) -> bool:
    """Whether a superscript on a matrix names it, as in β̂^{ridge} and M⁰."""
    return (name.base, word) == ("M", "0") or (word.isalpha() and len(word) > 1)


def _head(cursor: Cursor, words: Container[str], primes: bool) -> Written | None:
    text = cursor.peek()
    if text in GREEK:
        cursor.at += 1
        return Written(text)
    if text in OPERATOR_MACROS and text not in (r"\log", r"\exp"):
        cursor.at += 1
        cursor.take("*")
        return Written(OPERATOR_MACROS[text])
    if text in LETTERS:
        return _word(cursor, words, primes)
    if text in ACCENTS or text in FONTS:
        cursor.at += 1
    elif text != "{":
        return None
    return _styled(cursor, text, words, primes)


def _styled(cursor: Cursor, style: str, words: Container[str], primes: bool) -> Written | None:
    """The name under an accent, in a font or in plain braces."""
    if cursor.peek() in ("(", "[", r"\{", ""):
        return None
    span = cursor.argument()
    typed = "".join(cursor.inside(span))
    if style in FONTS and len(span) > 1 and _is_word(typed, style):
        return Written(OPERATOR_WORDS.get(typed) or " ".join(cursor.source_of(span).split()))
    if style in (r"\mathbf", r"\mathbb") and typed == "1":
        return Written("1", bold=True)
    with cursor.within(span):
        bold = cursor.take(r"\bf")
        name = read_name(cursor, words, primes)
        if name is None or cursor.peek():
            return None
    name.bold |= bold or style == r"\mathbf"
    if name.power and (style == r"\bar" or cursor.peek() == "^"):  # a mean of squares, or {a^b}^c
        return None
    if style == r"\underline" and not primes:  # bold, as it is written by hand
        name.bold = True
    elif style in ACCENTS:
        name.accents += (style,)
    elif style == r"\mathcal" and name.base != "E":
        name.base = rf"\mathcal{{{name.base}}}"
    return name


def _is_word(typed: str, font: str) -> bool:
    if font == r"\mathbf":  # bold XY is two matrices
        return typed in OPERATOR_WORDS or typed[:2] == "SS"
    if re.fullmatch(r"[MS]S\(\w+\)", typed):  # SS(Total)
        return True
    return typed[0] in LETTERS and typed.replace(".", "").replace("-", "").isalnum()


def _word(cursor: Cursor, words: Container[str], scalars: bool) -> Written:
    """Letters in a row are a product, unless they spell a known word or look like one."""
    length = 1
    while length < _LONGEST_WORD and cursor.peek(length) in LETTERS and cursor.touches(length):
        length += 1
    if length == 1:
        cursor.at += 1
        return Written(cursor.texts[cursor.at - 1])
    run = "".join(cursor.texts[cursor.at : cursor.at + length])

    if run[1] == "i" and run[0] in "xyXY" and run[2:] in ("", "yi", "Yi", "xi", "Xi"):  # Yi
        cursor.at += 2
        return Written(run[0], subscript=range(cursor.at - 1, cursor.at))
    word = run[: _first_word(run, words, scalars)]
    cursor.at += len(word)
    return Written(OPERATOR_WORDS.get(word, word))


def _first_word(run: str, words: Container[str], scalars: bool) -> int:
    """How many of these letters belong to the first name."""

    def known(text: str) -> bool:
        return text in words or text in OPERATOR_WORDS

    if known(run):
        return len(run)
    if len(run) == 2:
        return 1
    for cut in range(min(len(run) - 1, 12), 0, -1):  # SSESST, MSEn and nMSE are products
        if known(run[:cut]) and (known(run[cut:]) or run[cut:] in ("x", "y", "n")):
            return cut
    if (known(run[1:]) and run != "RMSE") or set(run) <= set("abnxyXY"):
        return 1
    if scalars:
        return len(run) if run.isupper() or run.istitle() or len(run) > 3 else 1
    return len(run) if run[1:].islower() or len(run) > 6 else 1  # XAB is three matrices


def label_of(cursor: Cursor, span: range) -> str:
    """The one spelling of a subscript that is part of a name, such as `xy` or `\\hat\\beta_1`."""
    if not span:
        return ""
    if len(span) == 1 and (text := cursor.texts[span.start]) in _PLAIN_LABELS:
        return text
    pieces: list[str] = []
    with cursor.within(span):
        while text := cursor.peek():
            nested = text in ACCENTS or text in GREEK or cursor.peek(1) == "_"
            if nested and (name := read_name(cursor, ())):
                power = "".join(cursor.inside(name.power))
                pieces.append(name.spelling(label_of(cursor, name.subscript)))
                pieces.append(f"^{{{power}}}" if power else " ")
                continue
            cursor.at += 1
            if text not in _STYLING:
                pieces.append(text + " " if text[0] == "\\" else text)
    label = "".join(pieces).strip()
    if set(label) <= set("xyXY,"):
        return label.replace(",", "").lower()
    return label.lower() if len(label) > 2 and label.isalpha() else label
