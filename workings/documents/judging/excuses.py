"""What an author may mean by a step that is false to the letter.

Each function takes one form of a claim and yields the cases that it may stand for.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial

from derivations import model
from derivations.context import Definition
from derivations.errors import WorkingsError
from derivations.printing import to_text
from derivations.tree import (
    ZERO,
    Expr,
    Func,
    Index,
    Moment,
    Num,
    Point,
    Relation,
    Sym,
    map_children,
    number,
    substitute,
    walk,
)
from workings.documents.judging.cases import Case
from workings.documents.judging.claims import Claim
from workings.documents.judging.moments import reread
from workings.documents.knowledge import models
from workings.documents.knowledge.criteria import at_solution
from workings.documents.knowledge.names import BARE_X, has, names_in, names_the_predictor
from workings.documents.knowledge.state import Knowledge
from workings.documents.statements import cues

_ROOT = re.compile(r"[-+]?\s*\\sqrt")
# Cases that every course discusses, in words that may be anywhere and in any language.
_WELL_KNOWN = {
    "when the true slope is zero": Relation(model.beta_1, "=", ZERO),
    "when the fitted slope is zero": Relation(model.sxy, "=", ZERO),
    "when the fit is perfect": Relation(model.ss_residual, "=", ZERO),
    "when the point is on the line": Relation(model.residual, "=", ZERO),
    "when x and y have the same spread": Relation(model.sxx, "=", model.syy),
}
_ESTIMATES: dict[Expr, Expr] = {model.beta_0: model.intercept, model.beta_1: model.slope}
_OF_A_FLAT_FIT = {"intercept", "fitted", "residual", "ss_residual", "ss_regression", "mse"}
_X_FOR_Y = {
    name.format(first): name.format(second)
    for name in ("{}", "mean_{}", "var_{}", "var_{}_n", "sd_{}", "sd_{}_n", "s{0}{0}")
    for first, second in ("xy", "yx")
}


def supposed(claim: Claim, case: Case) -> Iterator[Case]:
    """Under the special cases that the text has just set up, the latest first."""
    relevant = [*_conditions(claim), *_suppositions(claim.known, case)]
    for count, each in enumerate(relevant, 1):
        yield case.assuming(*relevant[:count])
        if count > 1:
            yield case.assuming(each)
    for cue in claim.known.cues:
        yield from (case.assuming(*each) for each in models.KINDS_OF_DATA.get(cue, ()))
    for each in relevant:
        yield from _put_in(each, case) if each.sign == "=" else ()


def _suppositions(known: Knowledge, case: Case) -> Iterator[Relation]:
    """Those about the data, and those about the step's own unknown names."""
    unknown = {name.name for name in known.unknowns(case.relation.difference)}
    for each in reversed(known.suppositions):
        names = {name.name for name in known.unknowns(each.difference)}
        if not names or names & unknown or each.left == BARE_X:
            yield each


def _put_in(equation: Relation, case: Case) -> Iterator[Case]:
    """With an index or x replaced, which goes further than a hypothesis about it would."""
    name, value = equation.left, equation.right
    note = f"with {to_text(equation, case.scope.notation)}"
    if isinstance(name, Index):
        yield case.substituted({name: value}, note)
    elif name == BARE_X:
        yield from _at_points(case, value)
    elif name == model.x and "x[]" not in case.scope.context.reach(value):
        yield case.defining(Definition(model.x, value), note=note)


def _conditions(claim: Claim) -> Iterator[Relation]:
    """Those that the step's own sentence goes on to add, as in "if i = j"."""
    for latex in claim.link.prose.conditions:
        with suppress(WorkingsError):
            if (condition := claim.known.scope.relation(latex)) != claim.relation:
                yield condition


def _at_points(case: Case, value: Expr) -> Iterator[Case]:
    """With `value` as the x of the new point that the step is about, if there is one."""
    for point in {node for node in walk(case.relation.difference) if isinstance(node, Point)}:
        yield case.assuming(Relation(Sym("x", (point,)), "=", value))


def elsewhere(claim: Claim, case: Case) -> Iterator[Case]:
    """Under the other models that the document has mentioned, and with its names as they were."""
    known, case = claim.known, replace(case, note="")
    for other in _other_models(claim, case):
        scope = known.scope_under(other)
        scope = at_solution(scope) if case.role == "condition" else scope
        yield case.but(f"for {other.name}", scope=scope)
    stale = {
        new.name: old.name for new, old in known.relabelled.items() if not known.is_local(new.name)
    }
    if names_in(case.relation.difference) & (earlier := known.replaced | stale).keys():
        yield case.rewritten(partial(_renamed, earlier), "with the earlier meanings of its names")
    if cues.REVERSED in known.cues or claim.link.prose.says(cues.REVERSED):
        yield case.rewritten(partial(_renamed, _X_FOR_Y), "for the regression of x on y")


def _other_models(claim: Claim, case: Case) -> list[models.Model]:
    link, section = claim.link, claim.known.section
    others = [each for each in claim.known.other_models if each is not section.model]
    is_quoted = link.is_inline or link.prose.says(cues.COMPARES) or link.prose.says(cues.DENIES)
    if section.model is not models.USUAL and (is_quoted or not section.announced):
        others.insert(0, models.USUAL)
    if section.model is models.through_origin():
        others.append(models.through_origin_centred())
    difference = case.relation.difference
    names, reach = names_in(difference), case.scope.context.reach(difference)
    if not names_the_predictor(case.relation):  # it may be about a single sample
        if has(difference, Moment) and not reach & {"slope", "hat[]"}:
            others.append(models.MEAN_ONLY)
        elif section.flat and "slope" not in names and names & _OF_A_FLAT_FIT:
            others.append(models.FLAT)
    # An author whose model has no such coefficient does not go on writing it.
    written = set(walk(case.relation.right))
    return [each for each in others if written.isdisjoint(each.left_out)]


def _renamed(names: Mapping[str, str], node: Expr) -> Expr:
    if isinstance(node, Sym):
        return Sym(names.get(node.name, node.name), node.indices)
    return map_children(node, partial(_renamed, names))


def loosely(claim: Claim, case: Case) -> Iterator[Case]:
    """With the usual abuses of notation in the statement of a result."""
    link, case = claim.link, replace(case, note="")
    if not link.first:
        return
    if isinstance(case.relation.left, Moment):
        scale = model.mse / model.sigma**2
        yield from reread(case, "for the estimate of that variance", lambda moment: scale * moment)
    if link.prose.says(cues.PREDICTS) or isinstance(case.relation.left, Func):  # se(ŷ₀)
        note = "for the error of the prediction"
        yield from reread(case, note, lambda moment: moment + model.sigma**2)
    if case.relation.left == model.correlation and _ROOT.match(link.right):
        yield case.rewritten(lambda side: side**2, "up to its sign")
    if isinstance(case.relation.left, Func) or not claim.known.estimates_named:  # se(β₁)
        yield from reread(
            case, "for the estimates, with their hats", partial(substitute, values=_ESTIMATES)
        )
    if case.relation.left == model.r_squared:
        yield case.substituted({model.r_squared: model.adjusted_r_squared}, "for the adjusted R²")
    yield from _with_n_written_out(case)


def _with_n_written_out(case: Case) -> Iterator[Case]:
    """A worked example has 10 for n, and 8 for n − 2."""
    values = (node.value for node in walk(case.relation.difference) if isinstance(node, Num))
    largest = max((int(value) for value in values if value.denominator == 1), default=0)
    for size in (largest, largest + 1, largest + 2) if largest > 2 else ():
        sizes: dict[Expr, Expr] = {number(size - k): model.n - k for k in range(3) if size - k > 2}
        yield case.substituted(sizes, f"for n = {size}")


def well_known(claim: Claim, case: Case) -> Iterator[Case]:
    """In the cases that a short statement such as SSR = SST may describe."""
    case = replace(case, note="")
    for note, hypothesis in _WELL_KNOWN.items():
        yield case.assuming(hypothesis, note=note)
    yield from _at_points(case.but("at the mean of x"), model.mean_x)
