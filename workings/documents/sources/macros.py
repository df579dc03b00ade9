"""Learn an author's macros and expand them, within a fixed budget."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property

from derivations.errors import WorkingsError
from derivations.latex.tokens import MAX_LENGTH, tokenize
from workings.documents.sources.stream import Stream, Token, texts, tokens_of, written

MAX_EXPANSION = 5 * MAX_LENGTH  # tokens put in for the macros of one formula
ALLOWANCE = 20  # and for each character of a document, once a first million are used up

DEFINING = (
    r"\\(?:(?:re)?newcommand|providecommand|DeclareRobustCommand|[gex]?def|let|DeclareMathOperator"
    r"|DeclarePairedDelimiter(?:X|XPP)?|(?:New|Renew|Provide|Declare)DocumentCommand)(?![a-zA-Z])"
)
_DEFINING = re.compile(DEFINING)
_COMMAND = re.compile(r"\\[a-zA-Z]+|\\.")
_INVISIBLE = re.compile(
    r"\\(?:xspace|nonscript|delimsize|allowbreak|relax|protect)(?![a-zA-Z])"
    r"|\\math(?:open|close)\{\}|\\m?kern *-?[\d.]+ *[a-z]{2}"
)
_JS_STRING = r"""(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')"""
_MATHJAX_BLOCK = re.compile(r"""[mM]acros["']?\s*:\s*\{""")
_MATHJAX_ENTRY = re.compile(
    rf"""(?:\s|,|//.*)*+["']?\\*([a-zA-Z]+)["']?\s*:\s*
        (?:({_JS_STRING})|\[\s*({_JS_STRING})\s*(?:,\s*(\d)[^]]{{0,99}})?\])""",
    re.VERBOSE,
)
# A macro that is a whole argument of one of these stays whole, as in \sqrt\Sxx.
_ARGUMENTS = {r"\frac": 2, r"\dfrac": 2, r"\tfrac": 2, r"\sqrt": 1, r"\overline": 1}


@dataclass(frozen=True)
class Macro:
    body: tuple[str, ...]
    count: int = 0
    default: tuple[str, ...] | None = None  # of an optional first argument
    sized: bool = False  # a paired delimiter, which takes a star or a size
    primitive: bool = False  # a copy of a built-in command, which may since be redefined

    @cached_property
    def source(self) -> str:
        return written(Token(text, 0) for text in self.body)


# Commands of LaTeX and of common packages, which a document uses without defining them.
_PROVIDED = {
    **dict.fromkeys((r"\ensuremath", r"\alert"), Macro(("#1",), 1)),
    **dict.fromkeys((r"\Set", r"\set"), Macro((r"\{", "#1", r"\}"), 1, sized=True)),
    r"\abs": Macro((r"\lvert", " ", "#1", r"\rvert", " "), 1, sized=True),
    r"\norm": Macro((r"\lVert", " ", "#1", r"\rVert", " "), 1, sized=True),
}


class Macros:
    def __init__(self) -> None:
        self.known = dict(_PROVIDED)
        self.spellings: dict[str, set[str]] = {}  # such as \ee for \end{equation}
        self.credit = 1_000_000

    def add(self, name: str, macro: Macro) -> None:
        self.known[name] = macro
        if macro.body[:1] in ((r"\end",), (r"\]",), ("$",)):
            self.spellings.setdefault(macro.source, set()).add(name)

    def expand(self, latex: str) -> str:
        """`latex` without macros or their definitions. What was on a line stays on it."""
        if self.known.keys().isdisjoint(_COMMAND.findall(latex)) and not _DEFINING.search(latex):
            return latex
        self.credit = max(self.credit, 0) + ALLOWANCE * len(latex)
        stream, done, floor = Stream(latex), [], max(self.credit - MAX_EXPANSION, 0)
        while token := stream.next():
            if self.credit < floor:
                raise WorkingsError("Its macros expand past the limit; one may call itself")
            macro = self.known.get(token.text)
            if macro and not macro.primitive:
                stream.push(self.applied(macro, stream, token.row))
            elif token.text == r"\ifblank":
                test, blank, other = (stream.argument() for _ in range(3))
                self.credit -= len(blank) + len(other)
                stream.push(other if "".join(texts(test)).strip() else blank)
            elif _DEFINING.fullmatch(token.text):
                self.learn(token.text, stream)
            else:
                done.append(Token(macro.body[0], token.row) if macro else token)
                self._brace_macros(stream, _ARGUMENTS.get(token.text, 0))
        return written(done)

    def applied(self, macro: Macro, stream: Stream, row: int = 0) -> list[Token]:
        """A macro's body, with the arguments that follow in `stream` put in."""
        if macro.sized and not stream.take("*"):
            stream.optional()
        arguments = []
        if macro.default is not None:
            given = stream.optional()
            arguments.append([Token(t, row) for t in macro.default] if given is None else given)
        arguments += [stream.argument() for _ in range(macro.count - len(arguments))]
        values = {f"#{k}": argument for k, argument in enumerate(arguments, 1)}
        tokens: list[Token] = []
        for text in macro.body:
            tokens += values.get(text, [Token(text, row)])
            if len(tokens) > MAX_EXPANSION:
                break
        self.credit -= len(tokens) + len(macro.body) + 1
        return tokens

    def learn(self, command: str, stream: Stream) -> None:
        """Read the definition that follows `command`, such as `\\newcommand`."""
        stream.take("*")
        name = "".join(texts(stream.argument())).strip()
        if stream.take("@"):  # a package's inner workings
            return
        macro = self._copy(stream) if command == r"\let" else _definition(command, stream)
        is_own = self.known.get(name) is not _PROVIDED.get(name)
        if macro and macro.body == (r"\relax",):  # the way to make room for a new definition
            self.known.pop(name, None)
        elif macro and macro.primitive and tokenize(name).texts != [name]:
            return  # a font's own version of a command that the reader knows
        elif macro and not (command.lower().startswith(r"\provide") and is_own):
            self.add(name, macro)

    def learn_mathjax(self, script: str) -> None:
        """Read the `macros: {...}` table of a MathJax or KaTeX configuration."""
        for block in _MATHJAX_BLOCK.finditer(script):
            at = block.end()
            while entry := _MATHJAX_ENTRY.match(script, at):
                body = re.sub(r"\\(.)", r"\1", (entry[2] or entry[3])[1:-1])
                count = max(re.findall(r"#(\d)", body), default=0)
                self.known["\\" + entry[1]] = Macro(tokens_of(body), int(entry[4] or count))
                at = entry.end()

    def _copy(self, stream: Stream) -> Macro:
        stream.take("=")
        old = "".join(texts(stream.argument()))
        return self.known.get(old) or Macro((old or " ",), primitive=True)

    def _brace_macros(self, stream: Stream, count: int) -> None:
        if count and not stream.take("["):
            braced: list[Token] = []
            for argument in [stream.argument() for _ in range(count)]:
                row = argument[0].row if argument else 0
                braced += [Token("{", row), *argument, Token("}", row)]
            self.credit -= len(braced)
            stream.push(braced)
        elif count:
            stream.push([Token("[", 0)])


def _definition(command: str, stream: Stream) -> Macro | None:
    if command.endswith("def"):
        pattern = "".join(texts(stream.until("{"))).strip()
        body = visible(stream.until("}"))
        return Macro(body, pattern.count("#")) if re.fullmatch(r"(#\d)*", pattern) else None
    if command.endswith("Operator"):
        return Macro((r"\operatorname", "{", *visible(stream.argument()), "}"))
    if command.endswith("DocumentCommand"):
        pattern = "".join(texts(stream.argument())).replace(" ", "")
        body = visible(stream.argument())
        match = re.fullmatch(r"(?:O\{([^{}]*)\})?(m*)", pattern)
        default = tokens_of(match[1]) if match and match[1] is not None else None
        return match and Macro(body, len(match[2]) + (default is not None), default)
    digits = "".join(texts(stream.optional() or [])).strip()
    count = int(digits) if re.fullmatch("[0-9]", digits) else 0
    if "Delimiter" not in command:
        optional = stream.optional()
        default = None if optional is None else texts(optional)
        return Macro(visible(stream.argument()), count, default)
    before = stream.argument() if command.endswith("XPP") else []
    left, right = stream.argument(), stream.argument()
    after = stream.argument() if command.endswith("XPP") else []
    inside = stream.argument() if "X" in command else [Token("#1", 0)]
    return Macro(visible(before + left + inside + right + after), count or 1, sized=True)


def visible(body: list[Token]) -> tuple[str, ...]:
    return tokens_of(_INVISIBLE.sub("", written(Token(text, 0) for text in texts(body))).strip())
