"""Convert between our tree and SymPy expressions. No text is ever parsed by SymPy."""

from __future__ import annotations

import re
from fractions import Fraction
from typing import Any

import sympy

from derivations import tree
from derivations.errors import WorkingsError
from derivations.latex.tokens import GREEK
from derivations.notations import STANDARD
from derivations.tree import Expr, Relation

# SymPy typesets these names as x̄, β̂₁ and so on. Other quantities keep their keys.
_NAMES = {
    "mean_x": "xbar",
    "mean_y": "ybar",
    "sxx": "S_xx",
    "sxy": "S_xy",
    "syy": "S_yy",
    "intercept": "betahat_0",
    "slope": "betahat_1",
    "fitted": "yhat",
    "residual": "e",
    "error": "epsilon",
    "hat": "h",
    "ss_total": "SST",
    "ss_regression": "SSR",
    "ss_residual": "SSE",
    "msr": "MSR",
    "mse": "MSE",
    "correlation": "r",
    "r_squared": "R^2",
    "slope_t": "t",
    "f_statistic": "F",
}
_KEYS = {name: key for key, name in _NAMES.items()}
FUNCTIONS = {
    "sqrt": sympy.sqrt,
    "abs": sympy.Abs,
    "log": sympy.log,
    "exp": sympy.exp,
    "sign": sympy.sign,
}
_SIZE = sympy.Symbol("n", integer=True, positive=True)


def _sympy_name(name: str) -> str:
    if name in _NAMES:
        return _NAMES[name]
    plain = re.fullmatch(r"\\?([A-Za-z]+)(?:_\{(\w+)\})?", name)
    simple = "_".join(filter(None, plain.groups())) if plain else name
    return simple if _our_name(simple) == name else f"{{{name}}}"


def _our_name(name: str) -> str:
    if name in _KEYS or name in STANDARD.own:
        return _KEYS.get(name, name)
    if name.startswith("{"):
        return name[1:-1]
    if not (plain := re.fullmatch(r"([A-Za-z]+)(?:_(\w+))?", name)):
        return name
    base, label = plain.groups()
    base = "\\" + base if "\\" + base in GREEK else rf"\mathrm{{{base}}}" if base[1:] else base
    return f"{base}_{{{label}}}" if label else base


def to_sympy(node: Expr | Relation) -> Any:
    """The SymPy expression or relation for a tree."""
    match node:
        case Relation(left, sign, right):
            operator = "==" if sign == "=" else sign
            return sympy.Rel(to_sympy(left), to_sympy(right), operator, evaluate=False)
        case tree.Num(value):
            return sympy.Rational(value.numerator, value.denominator)
        case tree.Index(name):
            return sympy.Symbol(name, integer=True)
        case tree.Point(label):
            return sympy.Integer(0) if label == "0" else sympy.Symbol(label, positive=True)
        case tree.Sym(name, ()):
            return {"n": _SIZE, "pi": sympy.pi}.get(name) or sympy.Symbol(_sympy_name(name))
        case tree.Sym(name, indices):
            return sympy.IndexedBase(_sympy_name(name))[tuple(map(to_sympy, indices))]
        case tree.Call(name, args):
            return sympy.Function(_sympy_name(name))(*map(to_sympy, args))
        case tree.Moment(operator, args):
            return sympy.Function(operator)(*map(to_sympy, args))
        case tree.Add(terms):
            return sympy.Add(*map(to_sympy, terms))
        case tree.Neg(arg):
            return -to_sympy(arg)
        case tree.Mul(factors):
            return sympy.Mul(*map(to_sympy, factors))
        case tree.Div(top, bottom):
            return to_sympy(top) / to_sympy(bottom)
        case tree.Pow(base, exponent):
            return to_sympy(base) ** to_sympy(exponent)
        case tree.Func(name, arg):
            return FUNCTIONS.get(name, sympy.Function(name))(to_sympy(arg))
        case tree.Mean(body, index):
            return to_sympy(tree.Sum(body, index)) / _SIZE
        case tree.Sum(body, index, lower, upper, skip, product):
            term, dummy = to_sympy(body), to_sympy(tree.Index(index))
            if skip:
                term = sympy.Piecewise(
                    (term, sympy.Ne(dummy, to_sympy(skip))), (int(product), True)
                )
            limits = (dummy, to_sympy(lower), to_sympy(upper))
            return (sympy.Product if product else sympy.Sum)(term, limits)
        case tree.Derivative(body) if node.by_square:
            return to_sympy(tree.Derivative(body, node.by) / (2 * node.by))
        case tree.Derivative(body, variable):
            return sympy.Derivative(to_sympy(body), to_sympy(variable))
        case tree.Matrix(entries, columns):
            return sympy.ImmutableMatrix(
                len(entries) // columns, columns, [*map(to_sympy, entries)]
            )
    raise TypeError(f"not a tree: {node!r}")


def relation_from_sympy(relation: Any) -> Relation:
    if not isinstance(relation, sympy.core.relational.Relational):
        raise WorkingsError(
            f"Expected LaTeX or a SymPy relation, and got {relation!r}. Write an equation as "
            "sympy.Eq(left, right, evaluate=False); Python's == gives only True or False."
        )
    sign = relation.rel_op.replace("==", "=")
    return Relation(from_sympy(relation.lhs), sign, from_sympy(relation.rhs))


def from_sympy(expr: Any, bound: frozenset[str] = frozenset()) -> Expr:
    """The tree for a SymPy expression. Symbols are matched by name."""

    def convert(part: Any) -> Expr:
        return from_sympy(part, bound)

    if not isinstance(expr, sympy.Expr):
        raise WorkingsError(f"Expected LaTeX or a SymPy expression, and got {expr!r}.")
    if expr.is_Rational or expr.is_Float:
        return tree.number(Fraction(str(expr)))
    if expr is sympy.pi:
        return tree.Sym("pi")
    if expr is sympy.E:
        return tree.Func("exp", tree.ONE)
    if isinstance(expr, sympy.Indexed):
        return tree.Sym(_our_name(expr.base.name), tuple(_index(k, bound) for k in expr.indices))
    if isinstance(expr, sympy.Symbol | sympy.Idx):
        running = expr.name in bound or (expr.is_integer and expr.name in tuple("ijkl"))
        return tree.Index(expr.name) if running else tree.Sym(_our_name(expr.name))
    if expr.is_Add:  # the added terms come first, as in ȳ − b₁x̄
        terms = sorted(expr.as_ordered_terms(), key=lambda term: term.could_extract_minus_sign())
        return tree.plus([*map(convert, terms)])
    if expr.is_Mul or expr.is_Pow:
        return _product(expr, bound)
    if isinstance(expr, sympy.Sum | sympy.Product):
        inner = bound | {limit[0].name for limit in expr.limits}
        body = from_sympy(expr.function, inner)
        for index, *limits in expr.limits:
            lower, upper = (from_sympy(limit, inner) for limit in limits)
            body = tree.Sum(body, index.name, lower, upper, None, isinstance(expr, sympy.Product))
        return body
    if isinstance(expr, sympy.Derivative):
        body = convert(expr.expr)
        for variable in expr.variables:
            body = tree.Derivative(body, convert(variable))
        return body
    name = expr.func.__name__
    if isinstance(expr, sympy.core.function.AppliedUndef):
        args = tuple(map(convert, expr.args))
        return (
            tree.Moment(name, args)
            if name in STANDARD.operators
            else tree.Call(_our_name(name), args)
        )
    if name.lower() in FUNCTIONS:
        return tree.Func(name.lower(), convert(expr.args[0]))
    raise WorkingsError(f"Workings has no counterpart of SymPy's {name}.")


def _index(expr: Any, bound: frozenset[str]) -> Expr:
    if expr == 0 or (expr.is_Symbol and expr.is_positive and expr.name not in (*bound, *"nijkl")):
        return tree.Point(str(expr))
    return from_sympy(expr, bound | {symbol.name for symbol in expr.free_symbols} - {"n"})


def _product(expr: Any, bound: frozenset[str]) -> Expr:
    if expr.as_coeff_Mul()[0].is_negative:
        coefficient, rest = expr.as_coeff_Mul()
        positive = (
            rest
            if coefficient == -1
            else sympy.Mul(-coefficient, *sympy.Mul.make_args(rest), evaluate=False)
        )
        return tree.Neg(from_sympy(positive, bound))
    above: list[Expr] = []
    below: list[Expr] = []
    for factor in expr.as_ordered_factors():
        if factor.is_Rational:
            for side, part in (above, factor.p), (below, factor.q):
                if part != 1:
                    side.append(tree.number(part))
            continue
        base, exponent = factor.args if factor.is_Pow else (factor, sympy.S.One)
        inverse = exponent.is_Rational and exponent < 0
        node, exponent = from_sympy(base, bound), -exponent if inverse else exponent
        if exponent == sympy.S.Half:
            node = tree.Func("sqrt", node)
        elif exponent != 1:
            node = tree.Pow(node, from_sympy(exponent, bound))
        (below if inverse else above).append(node)
    return tree.Div(tree.times(above), tree.times(below)) if below else tree.times(above)
