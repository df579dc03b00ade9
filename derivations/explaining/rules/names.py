"""Rules that put in what a name stands for, or what is assumed."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from derivations import model
from derivations.context import Context
from derivations.explaining.editing import grafted, negated, parts
from derivations.explaining.fingerprints import agree
from derivations.explaining.known import instances
from derivations.explaining.rewriting import Rewrite, Setting, inside_moments, rule
from derivations.explaining.terms import Term, collected, expanded, is_root, total
from derivations.prover import Means, prove
from derivations.reasons import Reason, definition
from derivations.tree import (
    ZERO,
    Add,
    Call,
    Expr,
    Func,
    Moment,
    Mul,
    Num,
    Relation,
    Sum,
    Sym,
    children,
)

# Everything comes down to these, so they are the last to be unfolded.
BASIC = (model.mean_x, model.mean_y, model.sxx, model.sxy, model.syy)
NAMED_SUMS = (model.sxx, model.sxy, model.syy, model.ss_residual, model.ss_regression)
ASSUMED_IN_SUMS = Means(hypotheses=True, sums=True)
THE_MODEL = definition(model.error).worded("the model")


def unfolded(node: Expr, context: Context) -> Iterator[Rewrite]:
    """What a name stands for, if anything. The name that is built on the most others goes first."""
    meaning, body = context.definition(node), context.unfold(node)
    if not (meaning and body):
        return
    reason = THE_MODEL if meaning.head == model.error else definition(meaning.head)
    if isinstance(body, Call) and body.name == meaning.head.name:  # Q stands for Q(a, b)
        body = context.unfold(body) or body
    elif is_root(body) and node != model.residual_sd:  # s_x → √(s_x²) would say nothing
        (square,) = children(body)
        if formula := context.unfold(square):
            body = Func("sqrt", formula)
            reason = definition(meaning.head, square).worded(("definition of ", meaning.head))
    yield Rewrite(body, reason, -len(context.reach(node)))


@rule(Sym, Call)
def unfold_term(node: Sym | Call, setting: Setting) -> Iterator[Rewrite]:
    """eᵢ → yᵢ − ŷᵢ, and so for every function and every sequence but the errors."""
    if isinstance(node, Call) or (node.indices and node.name != model.error.name):
        yield from unfolded(node, setting.context)


@rule(Sym)
def unfold_error(node: Sym, setting: Setting) -> Iterator[Rewrite]:
    """εᵢ → yᵢ − β₀ − β₁xᵢ."""
    if node.name == model.error.name:
        yield from unfolded(node, setting.context)


@rule(Sym)
def unfold_statistic(node: Sym, setting: Setting) -> Iterator[Rewrite]:
    """MSE → SSE/(n − 2)."""
    if not node.indices and node not in BASIC:
        yield from unfolded(node, setting.context)


@rule(Sym)
def unfold_basic(node: Sym, setting: Setting) -> Iterator[Rewrite]:
    """x̄ → Σxᵢ/n, and S_xx → Σ(xᵢ − x̄)²."""
    if node in BASIC:
        yield from unfolded(node, setting.context)


@inside_moments
@rule(Sym, Call)
def unfold_random(node: Sym | Call, setting: Setting) -> Iterator[Rewrite]:
    """E[MSE] → E[SSE/(n − 2)]."""
    if node.name != model.error.name and setting.context.is_random(node):
        yield from unfolded(node, setting.context)


@rule(Moment)
def unfold_residual_squares(node: Moment, setting: Setting) -> Iterator[Rewrite]:
    """Var(SSE) → Var(Σeᵢ²). In a mean, SST − SSR is the better way."""
    if node.operator != "E" and model.ss_residual in node.args:
        for each in unfolded(model.ss_residual, setting.context):
            yield Rewrite(grafted(node, {model.ss_residual: each.result}), each.reason)


@rule(Sum, Sym)
def name_a_sum(node: Sum | Sym, setting: Setting) -> Iterator[Rewrite]:
    """Σ(xᵢ − x̄)² → S_xx, and SST → S_yy."""
    unfold = setting.context.unfold
    if isinstance(node, Sum):
        for name in NAMED_SUMS:
            for value in instances(Relation(unfold(name) or name, "=", name), node):
                yield Rewrite(value, definition(name))
    elif node == model.ss_total and unfold(node) == unfold(model.syy):
        yield Rewrite(model.syy, definition(model.ss_total, model.syy))


@rule(Add)
def name_a_residual(node: Add, setting: Setting) -> Iterator[Rewrite]:
    """yᵢ − ŷᵢ → eᵢ, and yᵢ − β̂₀ − β̂₁xᵢ → eᵢ, once something is known of the residuals."""
    meaning, line = map(setting.context.unfold, (model.residual, model.fitted))
    if not (meaning and line):
        return
    spellings = (
        (meaning, definition(model.residual)),
        (grafted(meaning, {model.fitted: line}), definition(model.residual, model.fitted)),
    )
    for spelling, reason in spellings:
        for value in instances(Relation(spelling, "=", model.residual), node):
            if setting.known.may_cite("residuals-sum-to-zero"):
                yield Rewrite(value, reason)


@rule(Moment)
def name_inside_mean(node: Moment, setting: Setting) -> Iterator[Rewrite]:
    """E[Σ(yᵢ − ŷᵢ)²] → E[Σeᵢ²] → E[SSE], since the means of those names are known."""
    if node.operator == "E" and setting.known.may_cite("expected-msr"):
        for naming in (name_a_residual, name_a_sum):
            yield from inside_moments(naming)(node, setting)


@rule(Sym)
def centre_the_line(node: Sym, setting: Setting) -> Iterator[Rewrite]:
    """ŷᵢ → ȳ + β̂₁(xᵢ − x̄), and eᵢ → (yᵢ − ȳ) − β̂₁(xᵢ − x̄)."""
    if node.name in ("fitted", "residual") and node.indices:
        tilt = model.slope * (Sym("x", node.indices) - model.mean_x)
        names, centred = [model.fitted, model.intercept], model.mean_y + tilt
        if node.name == "residual":
            names.insert(0, model.residual)
            centred = Add((Sym("y", node.indices) - model.mean_y, -tilt))
        means = Means(frozenset(name.name for name in names))
        if prove(Relation(node, "=", centred), setting.context, means):
            yield Rewrite(centred, definition(*names))


centre_inside_moment = inside_moments(centre_the_line)


@rule(Sym, Sum)
def split_deviation(node: Sym | Sum, setting: Setting) -> Iterator[Rewrite]:
    """Σ(yᵢ − ȳ)² → Σ((ŷᵢ − ȳ) + eᵢ)², for the analysis of variance itself."""
    if setting.known.restated[:1] != ["anova"]:
        return
    if node == model.ss_total:
        yield from unfolded(node, setting.context)
    elif agree(node, Sum((model.y - model.mean_y) ** 2)):
        halves = Add((model.fitted - model.mean_y, model.residual))
        yield Rewrite(Sum(halves**2), definition(model.residual))


@rule(Sym)
def split_observation(node: Sym, setting: Setting) -> Iterator[Rewrite]:
    """yᵢ → ŷᵢ + eᵢ, for a claim about the fit."""
    if node.name == "y" and node.indices and setting.mentions("fitted[]"):
        yield Rewrite(fit_and_residual(*node.indices), definition(model.residual))


def fit_and_residual(place: Expr) -> Expr:
    return Sym("fitted", (place,)) + Sym("residual", (place,))


@rule(Sym)
def solve_a_definition(node: Sym, setting: Setting) -> Iterator[Rewrite]:
    """dᵢ → cᵢ − kᵢ, where cᵢ = kᵢ + dᵢ and a hypothesis speaks of cᵢ."""
    for given in setting.context.hypotheses:
        for name in parts(given.difference):
            body = setting.context.unfold(name)
            if isinstance(body, Add) and node in body.terms:
                rest = (negated(term) for term in body.terms if term != node)
                yield Rewrite(Add((name, *rest)), definition(name))


@lru_cache(maxsize=64)
def _solved_for_square(given: Relation) -> Relation:
    """xᵢ(xᵢ − 1) = 0, which says that xᵢ is 0 or 1, is of use as xᵢ² = xᵢ."""
    if given.sign == "=" and isinstance(given.left, Mul) and given.right == ZERO:
        match collected(expanded(given.left)):
            case [Term(1, ((Sym(), 2),)) as square, *rest]:
                return Relation(square.tree(), "=", total(-term for term in rest))
    return given


@rule(Expr)
def use_hypothesis(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """Σdᵢ → 0, where that is given."""
    for given in map(_solved_for_square, setting.context.hypotheses):
        if given.sign == "=" and not isinstance(given.left, Num):
            for value in instances(given, node):
                yield Rewrite(value, Reason((given, " by assumption"), ASSUMED_IN_SUMS))
