"""A relation in matrix form as SymPy matrix expressions."""

from __future__ import annotations

import re
from typing import Any

import sympy
from sympy.core.symbol import Str
from sympy.matrices.expressions.matexpr import MatrixElement

from derivations import symbolic, tree
from derivations.context import Context, unnumbered
from derivations.matrices.shapes import shaped
from derivations.matrices.terms import Size, Term
from derivations.tree import Relation, Sym


class Applied(sympy.MatrixExpr):
    """E, Var, Cov or a gradient with a matrix as its value. SymPy's `Function` gives a number."""

    @property
    def shape(self) -> Any:
        return self.args[1:3]

    def _entry(self, row: Any, column: Any, **_: Any) -> Any:
        return MatrixElement(self, row, column)

    def _sympystr(self, printer: Any) -> str:
        return f"{self.args[0]}({', '.join(map(printer._print, self.args[3:]))})"

    def _latex(self, printer: Any) -> str:
        inside = ", ".join(map(printer._print, self.args[3:]))
        return rf"\operatorname{{{self.args[0]}}}\left({inside}\right)"


def to_sympy(relation: Relation, context: Context) -> Any:
    """Names stay as written. A 1 by 1 product is a number: the one entry of that product."""
    shapes = shaped([relation, *context.hypotheses], context, unfolds=lambda name: False)
    left, sign, right = shapes.relations[0]
    return sympy.Rel(_of(left), _of(right), "==" if sign == "=" else sign, evaluate=False)


def _size(size: Size) -> Any:
    if isinstance(size, int):
        return sympy.Integer(size)
    return sympy.Symbol(size, integer=True, positive=True)


def _name(name: Sym | tree.Call) -> str:
    """As SymPy typesets it: betahat for β̂, and betahat_gls with a subscript."""
    stem, _, label = unnumbered(name.name).partition("_")
    words = [word for word in re.findall(r"\w+", stem) if word not in ("mathbf", "boldsymbol")]
    scripts = [*re.findall(r"\w+", label), *map(symbolic.to_sympy, tree.children(name))]
    return "_".join(["".join(reversed(words)), *map(str, scripts)])


def _of(term: Term) -> Any:
    args, shape = [*map(_of, term.args)], (_size(term.rows), _size(term.columns))
    match term.kind:
        case "zero":
            return sympy.S.Zero if term.is_number else sympy.ZeroMatrix(*shape)
        case "identity":
            return sympy.Identity(shape[0])
        case "ones":
            return sympy.OneMatrix(*shape)
        case "number":
            return sympy.Rational(term.detail)
        case "size":
            return _size(term.detail)
        case "name" | "variable" | "scalar":
            if term.is_number:
                return symbolic.to_sympy(term.detail)
            return sympy.MatrixSymbol(_name(term.detail), *shape)
        case "entries":
            return sympy.ImmutableMatrix(*shape, args)
        case "add":
            return sympy.Add(*args) if term.is_number else sympy.MatAdd(*args)
        case "scale" | "product":
            return _product(args, term.is_number)
        case "transpose":
            return args[0] if term.is_number else sympy.Transpose(args[0])
        case "inverse":
            return 1 / args[0] if term.is_number else sympy.Inverse(args[0])
        case "trace":
            return args[0] if term.args[0].is_number else sympy.Trace(args[0])
        case "function" if term.detail == "power":
            return sympy.Pow(*args)
        case "function":
            return symbolic.FUNCTIONS[term.detail](*args)
    name, args = term.kind, args[:2]  # a gradient's third is the value of its variable
    if name == "Cov" and args[0] == args[1]:
        name, args = "Var", args[:1]
    return sympy.Function(name)(*args) if term.is_number else Applied(Str(name), *shape, *args)


def _product(factors: list[Any], is_number: bool) -> Any:
    if len(factors) == 1 or not any(factor.is_Matrix for factor in factors):
        return sympy.Mul(*factors)
    flat = (part for f in factors for part in (f.args if isinstance(f, sympy.MatMul) else [f]))
    product = sympy.MatMul(*sorted(flat, key=lambda factor: bool(factor.is_Matrix)))
    return MatrixElement(product, 0, 0) if is_number else product
