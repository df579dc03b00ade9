"""Trees as LaTeX that the reader reads back."""

from __future__ import annotations

import re
from typing import ClassVar

from derivations.printing.layout import Printer
from derivations.tree import Call, Div, Expr, Func, Mul, Num, Sum, Sym

_TALL = re.compile(r"\\(?:frac|sum|prod|begin)")


class LatexPrinter(Printer):
    SIGNS: ClassVar = {"=": "=", "!=": r"\ne", "<": "<", ">": ">", "<=": r"\le", ">=": r"\ge"}
    MINUS = "-"

    def name(self, latex: str) -> str:
        return latex

    def bracket(self, text: str, left: str = "(", right: str = ")") -> str:
        return rf"\left{left}{text}\right{right}" if _TALL.search(text) else left + text + right

    def product(self, factors: tuple[Expr, ...], texts: list[str]) -> str:
        result = texts[0]
        for before, text in zip(factors, texts[1:], strict=False):
            if text[0].isdigit() or text[0] == ".":
                result += r" \times "
            elif text.startswith(r"\frac") and isinstance(before, Num | Div):
                result += r" \cdot "
            elif not (result[-1] == text[0].replace("(", ")") == ")"):
                # A word such as SSE would run into its neighbour.
                words = re.search(r"\\mathrm\{\w+\}$", result) or text.startswith(r"\mathrm")
                result += r"\," if words and text[0] != "(" else " "
            result += text
        return result

    def quotient(self, node: Div) -> str:
        return rf"\frac{{{self.show(node.numerator)}}}{{{self.show(node.denominator)}}}"

    def power(self, base: str, exponent: Expr) -> str:
        text = self.show(exponent)
        if isinstance(exponent, Div) and not _TALL.search(text[1:]):
            text = f"{self.operand(exponent.numerator)}/{self.base(exponent.denominator)}"
        return f"{base}^{text}" if len(text) == 1 else f"{base}^{{{text}}}"

    def function(self, node: Func) -> str:
        if node.name == "transpose":
            return rf"{self.base(node.arg)}^\top"
        text = self.show(node.arg)
        if node.name == "sqrt":
            return rf"\sqrt{{{text}}}"
        if node.name == "abs":
            return rf"\left|{text}\right|"
        if node.name == "norm":  # pandoc takes \| for the relation "is parallel to"
            return rf"\left\Vert {text}\right\Vert"
        commands = {"sign": r"\operatorname{sign}", "trace": r"\operatorname{tr}"}
        return commands.get(node.name, "\\" + node.name) + self.bracket(text)

    def sum(self, node: Sum) -> str:
        limits = f"{node.index}={self.show(node.lower)}"
        if node.skip:
            limits += rf", {node.index} \ne {self.show(node.skip)}"
        body = self.operand(node.body)
        if isinstance(node.body, Mul) and any(isinstance(f, Sum) for f in node.body.factors):
            body = self.bracket(body, "[", "]")
        command = r"\prod" if node.product else r"\sum"
        return f"{command}_{{{limits}}}^{{{self.show(node.upper)}}} {body}"

    def bar(self, body: Expr, text: str) -> str:
        return rf"\bar{{{text}}}" if isinstance(body, Sym) else rf"\overline{{{text}}}"

    def moment(self, template: str, arguments: str) -> str:
        name, left, right = re.split(r"(\\\{|[(\[])#", template)
        return name + self.bracket(arguments, left, right)

    def derivative(self, body: Expr, variables: list[Expr]) -> str:
        top = r"\partial^2" if len(variables) == 2 else r"\partial"
        bottom = r"\,".join(rf"\partial {self.show(variable)}" for variable in variables)
        if len(variables) == 2 and variables[0] == variables[1]:
            bottom = rf"\partial {self.base(variables[0])}^2"
        if isinstance(body, Sym | Call):
            return rf"\frac{{{top} {self.show(body)}}}{{{bottom}}}"
        return rf"\frac{{{top}}}{{{bottom}}} {self.operand(body)}"

    def matrix(self, rows: list[list[str]]) -> str:
        return r"\begin{pmatrix} " + r" \\ ".join(map(" & ".join, rows)) + r" \end{pmatrix}"
