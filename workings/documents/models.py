"""The models that a document may turn to, and how to recognize a straight line in a formula."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from derivations import model
from derivations.context import Context, Definition
from derivations.tree import (
    ONE,
    TWO,
    ZERO,
    Add,
    Call,
    Div,
    Expr,
    Index,
    Moment,
    Mul,
    Neg,
    Pow,
    Sum,
    Sym,
    map_children,
    substitute,
    times,
    walk,
)


@dataclass(frozen=True, eq=False)
class Model:
    """What differs from the line with an intercept and constant variance."""

    name: str
    definitions: tuple[Definition, ...] = ()
    error_variance: Expr | None = None
    other_errors: bool = False

    def defining(self, name: str, *definitions: Definition) -> Model:
        return replace(self, name=name, definitions=(*self.definitions, *definitions))


COEFFICIENTS = frozenset({"beta_0", "beta_1"})
WEIGHTED_FIT = "weighted least squares"
USUAL = Model("the line with an intercept")
CENTRED = Model(
    "the line in centred form",
    (
        Definition(model.error, model.y - model.beta_0 - model.beta_1 * (model.x - model.mean_x)),
        Definition(model.intercept, model.mean_y),
        Definition(model.fitted, model.intercept + model.slope * (model.x - model.mean_x)),
    ),
)
MEAN_ONLY = Model("a model without a slope", (Definition(model.beta_1, ZERO),))
FLAT = MEAN_ONLY.defining("a fit without a slope", Definition(model.slope, ZERO))


@cache
def through_origin() -> Model:
    usual = model.standard().definitions
    changed = [
        definition
        for key, definition in model.through_origin().definitions.items()
        if definition.body != usual[key].body
    ]
    return Model("the line through the origin", (*changed, Definition(model.beta_0, ZERO)))


@cache
def through_origin_centred() -> Model:
    """Some books keep the centred sums of squares for it."""
    sums = ("ss_total", "ss_regression")
    kept = tuple(each for each in through_origin().definitions if each.head.name not in sums)
    return Model("the line through the origin, with centred sums of squares", kept)


@lru_cache(maxsize=64)
def under(chosen: Model, context: Context) -> Context:
    if chosen is USUAL:
        return context
    errors = {"error_variance": chosen.error_variance, "other_errors": chosen.other_errors}
    return replace(context.define(*chosen.definitions), **errors)  # type: ignore[arg-type]


@dataclass(frozen=True)
class Line:
    """The names in a + bxᵢ + εᵢ, where the intercept and the error may be missing."""

    intercept: Sym | None
    slope: Sym
    regressor: Expr
    noise: Sym | None = None


def signed_terms(node: Expr, negative: bool = False) -> Iterator[tuple[Expr, bool]]:
    """Each term, with brackets opened, and whether it is subtracted."""
    if isinstance(node, Add):
        for term in node.terms:
            yield from signed_terms(term, negative)
    elif isinstance(node, Neg):
        yield from signed_terms(node.arg, not negative)
    else:
        yield node, negative


def line_in(terms: list[Expr], context: Context) -> Line | None:
    """The line that these terms add up to, in the index i."""
    noise = [term for term in terms if term in (model.error, model.residual)]
    constants = [term for term in terms if _is_coefficient(term)]
    products = [term for term in terms if isinstance(term, Mul) and len(term.factors) == 2]
    if len(products) != 1 or len(noise) > 1 or len(constants) > 1:
        return None
    if len(terms) != len(noise) + len(constants) + 1:
        return None
    slope, regressor = sorted(products[0].factors, key=_is_coefficient, reverse=True)
    if not _is_coefficient(slope) or slope in constants or _is_coefficient(regressor):
        return None
    if context.arbitrary(regressor) - {model.n} != {model.x} or isinstance(regressor, Moment):
        return None
    return Line(next(iter(constants), None), slope, regressor, next(iter(noise), None))  # type: ignore[arg-type]


def _is_coefficient(node: Expr) -> bool:
    return isinstance(node, Sym) and not node.indices and node.name not in ("n", "mean_x", "mean_y")


def _without_calls(node: Expr, context: Context) -> Expr:
    body = context.unfold(node) if isinstance(node, Call) else None
    return body or map_children(node, lambda child: _without_calls(child, context))


def criterion_in(side: Expr, context: Context) -> tuple[Line, Expr] | None:
    """The line and the weight, if `side` is a multiple of Σwᵢ(yᵢ − a − bxᵢ)²."""
    totals = [node for node in walk(side) if isinstance(node, Sum)]
    if len(totals) != 1 or isinstance(side, Add):
        return None
    body, weight = substitute(totals[0].body, {Index(totals[0].index): model.i}), ONE
    if isinstance(body, Div):
        weight, body = 1 / body.denominator, body.numerator
    *weights, square = body.factors if isinstance(body, Mul) else (body,)
    if not isinstance(square, Pow) or square.exponent != TWO:
        return None
    terms = list(signed_terms(_without_calls(square.base, context)))
    response = next((term for term in terms if term[0] == model.y), None)
    if response is None or any(term[1] == response[1] for term in terms if term is not response):
        return None
    line = line_in([term for term, _ in terms if term != model.y], context)
    weight = times([*weights, *[weight] * (weight != ONE)])
    return (line, weight) if line and not line.noise else None
