"""Rules that put in what a name stands for, or what is assumed."""

from __future__ import annotations

from collections.abc import Iterator

from derivations import model
from derivations.context import Context
from derivations.explaining.algebra import tidied
from derivations.explaining.fingerprints import agree
from derivations.explaining.known import instances
from derivations.explaining.rewriting import Rewrite, Setting, inside_moment, negated
from derivations.prover import Means, prove
from derivations.reasons import Reason, definition
from derivations.tree import Add, Call, Expr, Moment, Num, Relation, Sum, Sym, walk

# Everything comes down to these, so they are the last to be unfolded.
BASIC = (model.mean_x, model.mean_y, model.sxx, model.sxy, model.syy)
NAMED_SUMS = (*BASIC[2:], model.ss_residual, model.ss_regression)
ASSUMED_IN_SUMS = Means(hypotheses=True, sums=True)
THE_MODEL = definition(model.error).worded("the model")


def unfolded(node: Expr, context: Context) -> Iterator[Rewrite]:
    """The name that is built on the most others goes first."""
    if (meaning := context.definition(node)) and (body := context.unfold(node)):
        if isinstance(body, Call) and body.name == meaning.head.name:  # Q stands for Q(a, b)
            body = context.unfold(body) or body
        reason = THE_MODEL if meaning.head == model.error else definition(meaning.head)
        yield Rewrite(body, reason, -len(context.reach(node)))


def unfold_term(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """eᵢ → yᵢ − ŷᵢ, and so for every sequence and function."""
    if isinstance(node, Call) or (isinstance(node, Sym) and node.indices):
        yield from unfolded(node, setting.context)


def unfold_statistic(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """MSE → SSE/(n − 2)."""
    if isinstance(node, Sym) and not node.indices and node not in BASIC:
        yield from unfolded(node, setting.context)


def unfold_basic(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """x̄ → Σxᵢ/n, and S_xx → Σ(xᵢ − x̄)²."""
    if node in BASIC:
        yield from unfolded(node, setting.context)


def unfold_random(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """E[MSE] → E[SSE/(n − 2)]."""

    def unfold(part: Expr, setting: Setting) -> Iterator[Rewrite]:
        if isinstance(part, Sym | Call) and part.name != "error":
            if setting.context.is_random(part):
                yield from unfolded(part, setting.context)

    return inside_moment(unfold, node, setting)


def name_a_sum(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """Σ(xᵢ − x̄)² → S_xx, and SST → S_yy."""
    unfold = setting.context.unfold
    if isinstance(node, Sum):
        for name in NAMED_SUMS:
            for value in instances(Relation(unfold(name) or name, "=", name), node):
                yield Rewrite(value, definition(name))
    elif node == model.ss_total and unfold(node) == unfold(model.syy):
        yield Rewrite(model.syy, definition(model.ss_total, model.syy))


def name_a_residual(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """yᵢ − ŷᵢ → eᵢ."""
    meaning = setting.context.unfold(model.residual)
    if meaning and isinstance(node, Add) and setting.known.may_cite("residuals-sum-to-zero"):
        for value in instances(Relation(meaning, "=", model.residual), node):
            yield Rewrite(value, definition(model.residual))


def centre_the_line(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """ŷᵢ → ȳ + β̂₁(xᵢ − x̄), and eᵢ → (yᵢ − ȳ) − β̂₁(xᵢ − x̄)."""
    if isinstance(node, Sym) and node.name in ("fitted", "residual") and node.indices:
        tilt = model.slope * (Sym("x", node.indices) - model.mean_x)
        names, centred = [model.fitted, model.intercept], model.mean_y + tilt
        if node.name == "residual":
            names.insert(0, model.residual)
            centred = Add((Sym("y", node.indices) - model.mean_y, -tilt))
        means = Means(frozenset(name.name for name in names))
        if prove(Relation(node, "=", centred), setting.context, means):
            yield Rewrite(centred, definition(*names))


def centre_inside_moment(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """Var(ŷᵢ) → Var(ȳ + β̂₁(xᵢ − x̄))."""
    return inside_moment(centre_the_line, node, setting)


def split_deviation(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """Σ(yᵢ − ȳ)² → Σ((ŷᵢ − ȳ) + eᵢ)², for the analysis of variance itself."""
    known, total = setting.known, Sum((model.y - model.mean_y) ** 2)
    if known.may_cite("residuals-sum-to-zero") and not known.may_cite("anova"):
        if node == model.ss_total:
            yield from unfolded(node, setting.context)
        elif isinstance(node, Sum) and agree(node, total):
            parts = Add((model.fitted - model.mean_y, model.residual))
            yield Rewrite(Sum(parts**2), definition(model.residual))


def split_observation(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """yᵢ → ŷᵢ + eᵢ, for a claim about the fit."""
    if isinstance(node, Sym) and node.name == "y" and node.indices:
        if "fitted[]" in setting.context.reach(setting.claim.difference):
            parts = Sym("fitted", node.indices) + Sym("residual", node.indices)
            yield Rewrite(parts, definition(model.residual))


def solve_a_definition(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """dᵢ → cᵢ − kᵢ, where cᵢ = kᵢ + dᵢ and a hypothesis speaks of cᵢ."""
    context = setting.context
    for given in context.hypotheses if isinstance(node, Sym) else ():
        for name in walk(given.difference):
            if isinstance(body := context.unfold(name), Add) and node in body.terms:
                rest = (negated(term) for term in body.terms if term != node)
                yield Rewrite(Add((name, *rest)), definition(name))


def mean_response(y: Sym, context: Context) -> Expr:
    """β₀ + β₁xᵢ, or whatever model was given."""
    return tidied(y - (context.unfold(Sym("error", y.indices)) or y))


def put_in_the_model(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """yᵢ → β₀ + β₁xᵢ + εᵢ, for a claim about the errors or about a moment of yᵢ."""
    if isinstance(node, Sym) and node.name == "y" and node.indices:
        claim = setting.claim.difference
        if "error[]" in setting.context.reach(claim) or any(
            isinstance(part, Moment) and node in part.args for part in walk(claim)
        ):
            error = Sym("error", node.indices)
            yield Rewrite(mean_response(node, setting.context) + error, THE_MODEL)


def use_hypothesis(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """Σdᵢ → 0, where that is given."""
    if not isinstance(node, Num):
        for given in setting.context.hypotheses:
            if given.sign == "=":
                for value in instances(given, node):
                    yield Rewrite(value, Reason((given, " by assumption"), ASSUMED_IN_SUMS))
