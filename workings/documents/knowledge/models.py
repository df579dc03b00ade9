"""The models and the special data that a document may turn to."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cache, lru_cache

from derivations import model
from derivations.context import Context, Definition
from derivations.tree import ONE, ZERO, Expr, Relation
from workings.documents.statements import cues


@dataclass(frozen=True, eq=False)
class Model:
    """What differs from the line with an intercept and constant variance."""

    name: str
    definitions: tuple[Definition, ...] = ()
    error_variance: Expr | None = None
    other_errors: bool = False

    @property
    def left_out(self) -> list[Expr]:
        """The coefficients that it sets to zero."""
        return [each.head for each in self.definitions if each.body == ZERO]

    def defining(self, name: str, *definitions: Definition) -> Model:
        return replace(self, name=name, definitions=(*self.definitions, *definitions))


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
FLAT = MEAN_ONLY.defining(
    "a fit without a slope",
    Definition(model.slope, ZERO),
    Definition(model.mse, model.ss_residual / (model.n - 1)),
)

_ZERO_MEANS = (Relation(model.mean_x, "=", ZERO), Relation(model.mean_y, "=", ZERO))
# Special data that the prose may announce, each with the sets of hypotheses that it may mean.
KINDS_OF_DATA: dict[cues.Cue, list[tuple[Relation, ...]]] = {
    cues.CENTRED: [_ZERO_MEANS[:1], _ZERO_MEANS],
    cues.STANDARDIZED: [
        (*_ZERO_MEANS, Relation(model.sxx, "=", total), Relation(model.syy, "=", total))
        for total in (model.n - 1, model.n, ONE)
    ],
    cues.UNIT_VARIANCE: [(Relation(model.sigma, "=", ONE),)],
    cues.BINARY: [(Relation(model.x**2, "=", model.x),)],
}
# What a text may have said of signs, perhaps long before the inequality that needs it.
KNOWN_SIGNS: list[tuple[Relation, ...]] = [
    (Relation(model.sxy, ">", ZERO),),
    (Relation(model.sxy, "<", ZERO),),
    tuple(Relation(each, ">", ZERO) for each in (model.x, model.y, model.sxy)),
]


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
    context = context.define(*chosen.definitions)
    return replace(context, error_variance=chosen.error_variance, other_errors=chosen.other_errors)
