"""Trees as Unicode text, for terminals and messages."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import ClassVar

from derivations.latex.names import FONTS
from derivations.latex.tokens import GREEK, Cursor
from derivations.printing.layout import Printer, ends_open
from derivations.tree import ONE, Call, Div, Expr, Func, Moment, Mul, N, Num, Pow, Sum, Sym, walk

_BELOW = dict(zip("0123456789+-ijklmnht", "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₗₘₙₕₜ", strict=True))
_ABOVE = dict(zip("0123456789−n*′†", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ⁿ*′†", strict=True))
_ACCENTS = {
    r"\hat": "\u0302",
    r"\bar": "\u0304",
    r"\tilde": "\u0303",
    r"\check": "\u030c",
    r"\dot": "\u0307",
}
_WORD = r"[ΣΠ∂]|[A-Za-zσ][\u0300-\u036f²]*[A-Za-z_{\[]"  # a factor that a letter would run into
_SIGNS = {"'": "′", r"\dagger": "†", r"\cdot": "·", r"\{": "{", r"\}": "}", ",": ", ", **GREEK}


def _script(text: str, small: dict[str, str], mark: str) -> str:
    if set(text) <= small.keys():
        return "".join(small[character] for character in text)
    return mark + (text if re.fullmatch(r"[\w\u0300-\u036f,*]+", text) else f"({text})")


@lru_cache(maxsize=1024)
def name_text(latex: str) -> str:
    """A name such as `\\hat{\\beta}_1` in Unicode."""
    cursor = Cursor(latex)
    result = ""
    while text := cursor.peek():
        cursor.at += text != "{"
        if text not in ("_", "^", "{", *_ACCENTS, *FONTS):
            result += _SIGNS.get(text, text.lstrip("\\"))
            continue
        if cursor.peek() in ("", "_", "^"):  # a label may be any text, such as x_{a_}
            continue
        source = cursor.source_of(cursor.argument())
        inner = source if re.fullmatch(r"[A-Za-z ]+", source) else name_text(source)
        if text in _ACCENTS:
            result += inner[:1] + _ACCENTS[text] + inner[1:]
        elif text in "_^":
            result += _script(inner.replace(" ", ""), _BELOW if text == "_" else _ABOVE, text)
        else:
            result += "𝟏" if (text, inner) == (r"\mathbf", "1") else inner
    return result


class TextPrinter(Printer):
    SIGNS: ClassVar = {"=": "=", "!=": "≠", "<": "<", ">": ">", "<=": "≤", ">=": "≥"}
    MINUS = "−"

    def name(self, latex: str) -> str:
        return name_text(latex)

    def bracket(self, text: str) -> str:
        return f"({text})"

    def is_loose(self, factor: Expr) -> bool:
        return isinstance(factor, Div)

    def tight(self, node: Expr) -> str:
        """`node` as it stands after a slash or a root sign."""
        whole = isinstance(node, Sym | Pow | Func | Call | Moment)
        return self.show(node) if whole else self.base(node)

    def product(self, factors: tuple[Expr, ...], texts: list[str]) -> str:
        result = texts[0]
        for before, last, text in zip(factors, texts, texts[1:], strict=False):
            wordy = re.search(r"_|[A-Za-z]{2}", last) or re.match(_WORD, text)
            if text[0] in "0123456789.":
                result += " × "
            elif (wordy or ends_open(before)) and not (last[-1] == ")" and text[0] == "("):
                result += " "
            result += text
        return result

    def quotient(self, node: Div) -> str:
        top = node.numerator
        above = self.bracket(self.show(top)) if isinstance(top, Div) else self.operand(top)
        if ends_open(top) and not isinstance(top, Sum):
            above = self.bracket(self.show(top))
        below = self.show(node.denominator)
        if not isinstance(node.denominator, Sum):
            below = self.tight(node.denominator)
        return above + (" / " if " " in above + below or ends_open(top) else "/") + below

    def power(self, base: str, exponent: Expr) -> str:
        return base + _script(self.show(exponent), _ABOVE, "^")

    def function(self, node: Func) -> str:
        if node.name == "sqrt":
            plain = isinstance(node.arg, Sym | Num)
            return "√" + (self.base(node.arg) if plain else self.bracket(self.show(node.arg)))
        if node.name == "transpose":
            return self.base(node.arg) + "′"
        form = {"abs": "|{}|", "norm": "‖{}‖", "trace": "tr({})"}.get(node.name, node.name + "({})")
        return form.format(self.show(node.arg))

    def sum(self, node: Sum) -> str:
        sign = "Π" if node.product else "Σ"
        limits = []
        if (node.lower, node.upper) != (ONE, N):
            limits.append(f"{node.index} = {self.show(node.lower)}..{self.show(node.upper)}")
        if node.skip:
            limits.append(f"{node.index} ≠ {self.show(node.skip)}")
        if limits:
            sign += f"[{', '.join(limits)}] "
        elif node.index != "i" or any(isinstance(part, Sum) for part in walk(node.body)):
            sign += _BELOW.get(node.index) or _script(node.index, _BELOW, "_") + " "
        body = node.body
        loose = isinstance(body, Div) or (isinstance(body, Mul) and ends_open(body))
        return sign + (f"[{self.show(body)}]" if loose else self.operand(body))

    def bar(self, body: Expr, text: str) -> str:
        return text[0] + "\u0304" + text[1:] if isinstance(body, Sym) else f"mean({text})"

    def moment(self, template: str, arguments: str) -> str:
        return name_text(template).replace("#", arguments)

    def derivative(self, body: Expr, variables: list[Expr]) -> str:
        top = "∂²" if len(variables) == 2 else "∂"
        bottom = "".join("∂" + self.show(variable) for variable in variables)
        if len(variables) == 2 and variables[0] == variables[1]:
            bottom = f"∂{self.base(variables[0])}²"
        if isinstance(body, Sym | Call):
            return f"{top}{self.show(body)}/{bottom}"
        return f"{top}/{bottom} {self.operand(body)}"

    def matrix(self, rows: list[list[str]]) -> str:
        return "[" + "; ".join(map(", ".join, rows)) + "]"
