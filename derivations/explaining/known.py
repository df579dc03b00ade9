"""The results of the catalogue that an explanation may cite. To add one, add a row."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache, partial
from itertools import product
from math import isclose

from derivations import catalogue, model
from derivations.context import Context
from derivations.explaining.fingerprints import Sample, agree
from derivations.explaining.rewriting import Rewrite, Setting, inside_moment, negated
from derivations.prover import Means, Proof, prove
from derivations.reasons import Reason, result
from derivations.scope import Scope
from derivations.tree import (
    Expr,
    Index,
    Moment,
    Neg,
    Point,
    Relation,
    Sum,
    Sym,
    free_indices,
    map_children,
    substitute,
    walk,
)


class Use(Enum):
    """When a result's left side is replaced by its right side. `rules` gives each its turn."""

    VALUE = auto()  # of a sum
    FORMULA = auto()  # which makes the line longer
    MOMENT = auto()
    INSIDE_MOMENT = auto()
    BACKWARDS = auto()  # away from the basic sums
    BOUND = auto()  # an inequality, which replaces nothing


RESULTS = {
    Use.VALUE: (
        (r"\sum x_i = n \bar x", "sum-from-mean"),
        (r"\sum y_i = n \bar y", "sum-from-mean"),
        (r"\sum (x_i - \bar x) = 0", "deviations-sum-to-zero"),
        (r"\sum (y_i - \bar y) = 0", "deviations-sum-to-zero"),
        (r"\sum (x_i - \bar x) y_i = S_{xy}", "centre-one-factor"),
        (r"\sum (x_i - \bar x) x_i = S_{xx}", "centre-one-factor"),
        (r"\sum e_i = 0", "residuals-sum-to-zero"),
        (r"\sum x_i e_i = 0", "residuals-orthogonal-to-x"),
        (r"\sum \hat y_i e_i = 0", "residuals-orthogonal-to-fitted"),
        (r"\sum \hat y_i = n \bar y", "mean-of-fitted"),
        (r"\sum_j h_{ij} y_j = \hat y_i", "fitted-as-weighted-sum"),
        (r"\sum h_{ii} = 2", "leverage-sum"),
        (r"\sum_j h_{ij}^2 = h_{ii}", "leverage-from-weights"),
    ),
    Use.FORMULA: (
        (r"R^2 = SSR / SST", "r-squared"),
        (r"SSE = SST - SSR", "anova"),
        (r"SSR = b_1^2 S_{xx}", "regression-sum-of-squares"),
        (r"SSR = S_{xy}^2 / S_{xx}", "regression-sum-of-squares"),
        (r"SSR = b_1 S_{xy}", "regression-sum-of-squares"),
        (r"SSE = S_{yy} - S_{xy}^2 / S_{xx}", "residual-sum-of-squares"),
        (r"\sum x_i y_i = S_{xy} + n \bar x \bar y", "shortcut-formulas"),
        (r"\sum x_i^2 = S_{xx} + n \bar x^2", "shortcut-formulas"),
        (r"\sum y_i^2 = S_{yy} + n \bar y^2", "shortcut-formulas"),
        (r"r^2 = R^2", "r-squared-is-squared-correlation"),
    ),
    Use.MOMENT: (
        (r"E[\bar y] = \beta_0 + \beta_1 \bar x", "moments-of-the-mean"),
        (r"Var(\bar y) = \sigma^2 / n", "moments-of-the-mean"),
        (r"E[b_1] = \beta_1", "slope-unbiased"),
        (r"E[b_0] = \beta_0", "intercept-unbiased"),
        (r"Var(b_1) = \sigma^2 / S_{xx}", "variance-of-slope"),
        (r"Cov(\bar y, b_1) = 0", "slope-uncorrelated-with-mean"),
        (r"Var(b_0) = \sigma^2 (1/n + \bar x^2 / S_{xx})", "variance-of-intercept"),
        (r"Cov(b_0, b_1) = -\bar x \sigma^2 / S_{xx}", "covariance-of-estimators"),
        (r"E[SSR] = \sigma^2 + \beta_1^2 S_{xx}", "expected-msr"),
        (r"E[SST] = (n - 1) \sigma^2 + \beta_1^2 S_{xx}", "expected-total-sum-of-squares"),
        (r"E[SSE] = (n - 2) \sigma^2", "expected-mse"),
        (r"E[MSE] = \sigma^2", "expected-mse"),
        (r"Var(\hat y_0) = \sigma^2 (1/n + (x_0 - \bar x)^2 / S_{xx})", "mean-response"),
        (r"Var(\hat y_i) = \sigma^2 h_{ii}", "variance-of-fitted"),
        (r"Var(e_i) = \sigma^2 (1 - h_{ii})", "variance-of-residual"),
    ),
    Use.INSIDE_MOMENT: (
        (r"b_1 = \frac{\sum (x_i - \bar x) y_i}{S_{xx}}", "centre-one-factor"),
        (r"S_{xy} = \sum (x_i - \bar x) y_i", "centre-one-factor"),
        (r"SSE = SST - SSR", "anova"),
        (r"SSR = b_1^2 S_{xx}", "regression-sum-of-squares"),
        (r"S_{yy} = \sum y_i^2 - n \bar y^2", "shortcut-formulas"),
    ),
    Use.BACKWARDS: (
        (r"SST = SSR + SSE", "anova"),
        (r"S_{xy} = \sum (x_i - \bar x) y_i", "centre-one-factor"),
        (r"S_{yy} = SSE + S_{xy}^2 / S_{xx}", "residual-sum-of-squares"),
        (r"F = t^2", "f-equals-t-squared"),
    ),
    Use.BOUND: (
        (r"R^2 \le 1", "r-squared-bounds"),
        (r"|r| \le 1", "correlation-bounds"),
        (r"h_{ii} \ge 1/n", "leverage-bounds"),
        (r"h_{ii} \le 1", "leverage-bounds"),
    ),
}
_ESTIMATES = {"slope", "intercept", "error"}
_MEANS = {"mean_x", "mean_y"}


@dataclass(frozen=True, eq=False)
class Fact:
    relation: Relation
    entry: str
    use: Use


@dataclass(frozen=True)
class Citation:
    proof: Proof
    reason: Reason


@cache
def facts() -> tuple[Fact, ...]:
    read = Scope.of().relation
    return tuple(
        Fact(read(latex), entry, use) for use, rows in RESULTS.items() for latex, entry in rows
    )


def instances(relation: Relation, node: Expr) -> Iterator[Expr]:
    """The right side, wherever `node` is the left side at some indices, or a sum of minus it."""
    left = relation.left
    if type(left) is not type(node):
        return
    variables = [Index(name) for name in sorted(free_indices(left))]
    symbols = (part for part in walk(node) if isinstance(part, Sym))
    # What holds for every i need not hold at a new point.
    places = (at for symbol in symbols for at in symbol.indices if not isinstance(at, Point))
    for chosen in product(dict.fromkeys(places) if variables else (), repeat=len(variables)):
        values: dict[Expr, Expr] = dict(zip(variables, chosen, strict=True))
        pattern = substitute(left, values) if values else left
        if agree(pattern, node):
            yield substitute(relation.right, values)
        elif isinstance(node, Sum) and agree(pattern, replace(node, body=Neg(node.body))):
            yield negated(substitute(relation.right, values))


class Known:
    """The results that may be cited for one claim: not the claim, nor what follows it."""

    def __init__(self, claim: Relation, context: Context) -> None:
        self._context = context
        self._citations: dict[Fact, Citation | None] = {}
        course = list(catalogue.entries())
        same = (course.index(fact.entry) for fact in facts() if self._restates(claim, fact))
        earlier = course[: min(same, default=len(course))]
        self.facts = {
            use: [f for f in facts() if f.use is use and f.entry in earlier] for use in Use
        }

    def _restates(self, claim: Relation, fact: Fact) -> bool:
        """Whether the two are about one moment, or differ by definitions and a factor in n."""
        if (claim.sign == "=") != (fact.relation.sign == "="):
            return False
        if fact.use is Use.MOMENT:
            moments = {node for node in walk(claim.difference) if isinstance(node, Moment)}
            subjects = moments & {claim.left, claim.right if len(moments) == 1 else claim.left}
            if any(any(instances(fact.relation, each)) for each in subjects):
                return True
        for kept in (_ESTIMATES | _MEANS, _ESTIMATES):
            both = [self._spelled_out(each.difference, kept) for each in (claim, fact.relation)]
            (a, b), (c, d) = ([*map(sample.of, both)] for sample in (Sample(), Sample("2")))
            if a and b and isclose(a * d, b * c):
                return True
        return False

    def _spelled_out(self, node: Expr, kept: set[str]) -> Expr:
        body = None if getattr(node, "name", "") in kept else self._context.unfold(node)
        if body is None:
            return map_children(node, lambda child: self._spelled_out(child, kept))
        return self._spelled_out(body, kept)

    def citation(self, fact: Fact) -> Citation | None:
        """None if the givens have changed what the result speaks of."""
        if fact not in self._citations:
            self._citations[fact] = next(self._proofs_of(fact), None)
        return self._citations[fact]

    def _proofs_of(self, fact: Fact) -> Iterator[Citation]:
        """A row may reword a result, or put it into the formula for the slope."""
        unfold = frozenset({"slope"} if fact.relation.left == model.slope else ())
        for which, proof in enumerate(catalogue.build(fact.entry).results, 1):
            if prove(fact.relation, self._context, Means(unfold, (proof,))):
                shown = fact.relation if unfold else proof.claim
                reason = result(fact.entry, which).worded((shown,))
                means = Means(unfold, sums=fact.use is Use.VALUE)  # its sum may stand with a minus
                yield Citation(proof, replace(reason, means=means))


def _cite(node: Expr, setting: Setting, use: Use) -> Iterator[Rewrite]:
    known = setting.known
    for place, fact in enumerate(known.facts[use]):
        for value in instances(fact.relation, node):
            if cited := known.citation(fact):
                yield Rewrite(value, cited.reason, place)


def cite_value(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """Σeᵢ → 0."""
    return _cite(node, setting, Use.VALUE)


def cite_formula(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """Σxᵢ² → S_xx + nx̄²."""
    return _cite(node, setting, Use.FORMULA)


def cite_moment(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """Var(β̂₁) → σ²/S_xx."""
    return _cite(node, setting, Use.MOMENT)


def cite_inside_moment(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """Var(S_xy) → Var(Σ(xᵢ − x̄)yᵢ)."""
    return inside_moment(partial(_cite, use=Use.INSIDE_MOMENT), node, setting)


def cite_backwards(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """SST → SSR + SSE."""
    return _cite(node, setting, Use.BACKWARDS)
