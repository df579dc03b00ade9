"""Rules for derivatives and logarithms."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from derivations import model
from derivations.context import Context
from derivations.errors import WorkingsError
from derivations.explaining.algebra import tidied
from derivations.explaining.editing import grafted, negated, parts, product
from derivations.explaining.naming import LOGARITHMS
from derivations.explaining.rewriting import Rewrite, Setting, rule
from derivations.explaining.rules.names import unfolded
from derivations.explaining.rules.sums import runs_with, summed
from derivations.explaining.terms import Term, term_of, terms_of, total
from derivations.printing import to_text
from derivations.prover import Means
from derivations.reasons import DIFFERENTIATE
from derivations.tree import (
    ONE,
    TWO,
    ZERO,
    Add,
    Derivative,
    Div,
    Expr,
    Func,
    Index,
    Mean,
    Mul,
    Neg,
    Point,
    Pow,
    Sum,
    Sym,
    map_children,
    plus,
    substitute,
)

OF_A_PRODUCT = replace(LOGARITHMS, means=Means(sums=True))


class NoDerivativeError(WorkingsError):
    """A node, such as |b|, that `derivative` has no rule for."""


def derivative(node: Expr, variable: Expr, context: Context) -> Expr:
    """The derivative as it is first written down, before any tidying."""
    name = Derivative(node, variable).by

    def of(part: Expr) -> Expr:
        if part == variable:
            return ONE
        if not _moves_with(part, name, context):
            return ZERO
        match part:
            case Sym() if part == name:  # dσ/dσ²
                return ONE / (TWO * name)
            case Add(terms):
                return plus([change for term in terms if (change := of(term)) != ZERO])
            case Neg(arg):
                return negated(of(arg))
            case Mul(factors):
                changes = (
                    product(*factors[:k], of(each), *factors[k + 1 :])
                    for k, each in enumerate(factors)
                )
                return plus([change for change in changes if change != ZERO])
            case Div(top, bottom):
                halves = of(top) / bottom, Neg(product(top, of(bottom)) / bottom**2)
                return total(map(term_of, halves))
            case Pow(base, exponent) if of(exponent) == ZERO:
                return product(exponent, term_of(base ** tidied(exponent - 1)).tree(), of(base))
            case Sum(body, index, product=False) if place := _place_in_data(name):
                return of(substitute(body, {Index(index): place}))  # the other terms are constant
            case Sum(product=False) | Mean():
                return map_children(part, lambda child: of(child) if child is part.body else child)
            case Func("log", arg):
                return of(arg) / arg
            case Func("exp", arg):
                return product(of(arg), part)
            case Func("sqrt", arg):
                return of(arg) / (TWO * part)
        raise NoDerivativeError(f"Workings has no rule for the derivative of {to_text(part)}.")

    return of(node)


def _moves_with(node: Expr, name: Expr, context: Context) -> bool:
    """ȳ moves with every yᵢ, but x̄ does not move with x₀."""
    if _place_in_data(name):
        return context.reach(name) <= context.reach(node)
    return name in context.nodes(node)


def _place_in_data(name: Expr) -> Expr | None:
    """i, for a derivative by one term such as cᵢ."""
    match name:
        case Sym(_, (place,)) if not isinstance(place, Point):
            return place
    return None


def constants_in_front(node: Expr) -> Expr:
    """Σ2(yᵢ − bxᵢ)(−xᵢ) → −2Σ(yᵢ − bxᵢ)xᵢ."""
    changes: dict[Expr, Expr] = {
        part: summed([term_of(part.body)], part)
        for part in parts(node)
        if isinstance(part, Sum) and not part.product and runs_with(part)(part.body)
    }
    return total(terms_of(grafted(node, changes)))


@rule(Derivative)
def differentiate(node: Derivative, setting: Setting) -> Iterator[Rewrite]:
    """∂/∂b Σ(yᵢ − bxᵢ)² → −2Σ(yᵢ − bxᵢ)xᵢ."""
    with suppress(NoDerivativeError):
        result = derivative(node.body, node.variable, setting.context)
        yield Rewrite(constants_in_front(result), DIFFERENTIATE)
        yield Rewrite(result, DIFFERENTIATE, 1)


@rule(Derivative)
def expose_variable(node: Derivative, setting: Setting) -> Iterator[Rewrite]:
    """Put in the definition of a name that hides the variable of a derivative."""
    context = setting.context
    for part in parts(node.body):
        if _moves_with(part, node.by, context):
            for each in unfolded(part, context):
                yield replace(each, result=grafted(node, {part: each.result}))


@rule(Func)
def split_logarithm(node: Func, setting: Setting) -> Iterator[Rewrite]:
    """log(aⁿ·exp(b)) → n·log(a) + b, and log Πaᵢ → Σlog(aᵢ)."""

    def logs(arg: Expr) -> list[Term]:
        match arg:
            case Mul(factors):
                return [term for factor in factors for term in logs(factor)]
            case Div(top, bottom):
                return [*logs(top), *(-term for term in logs(bottom))]
            case Pow(base, exponent) if base != model.sigma or exponent != TWO:
                return [term_of(exponent) * term for term in logs(base)]
            case Func("sqrt", inner):
                return [term_of(Func("log", inner) / 2)]
            case Func("exp", inner):
                return [term_of(inner)]
            case Sum(product=True):
                return [term_of(replace(arg, body=total(logs(arg.body)), product=False))]
        return [] if arg == ONE else [term_of(Func("log", arg))]

    if node.name == "log":
        yield Rewrite(total(logs(node.arg)), OF_A_PRODUCT)


@rule(Sum)
def split_product(node: Sum, setting: Setting) -> Iterator[Rewrite]:
    """Πc·exp(aᵢ) → cⁿ·exp(Σaᵢ)."""
    if node == Sum(node.body, node.index, product=True):
        constant, varying = term_of(node.body).parted(runs_with(node))
        match varying.powers:
            case ((Func("exp", arg), 1),):
                power = ONE if constant == Term() else constant.tree() ** model.n
                result = product(power, Func("exp", Sum(arg, node.index)))
                yield Rewrite(result, OF_A_PRODUCT.worded("exponents add in a product"))
