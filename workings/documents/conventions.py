"""A statement of a standard quantity that is not its usual formula may be another book's."""

from __future__ import annotations

from dataclasses import replace
from itertools import product

from derivations import model
from derivations.context import Definition
from derivations.latex.heads import Head
from derivations.model import n, ss_residual, sxx, sxy, syy, x, y
from derivations.prover import prove
from derivations.scope import Scope
from derivations.tree import (
    ZERO,
    Div,
    Expr,
    Index,
    Relation,
    Sum,
    Sym,
    free_indices,
    substitute,
    walk,
)
from workings.documents import conditions, modelling, prose
from workings.documents.knowledge import Knowledge
from workings.documents.links import Link, names_in
from workings.documents.models import CENTRED, COEFFICIENTS, USUAL, WEIGHTED_FIT, through_origin

_ANY_VARIANCE = [total / divisor for total in (ss_residual, syy, sxx) for divisor in (n, n - 1)] + [
    model.mse
]
_OTHER_FORMULAS: dict[str, list[Expr]] = {
    "ss_residual": [ss_residual / 2],
    "ss_total": [Sum(y**2)],
    "mse": [ss_residual / n, ss_residual / (2 * n)],
    "sxx": [sxx / n, sxx / (n - 1), Sum(x**2)],
    "sxy": [sxy / n, sxy / (n - 1), Sum(x * y)],
    "syy": [syy / n, syy / (n - 1), Sum(y**2)],
    "sd_x": [model.sqrt(sxx), Sum(x)],
    "sd_y": [model.sqrt(syy), Sum(y)],
    "var_x": [Sum(x**2)],
    "var_y": [Sum(y**2)],
    "cov_xy": [Sum(x * y)],
    "residual": [-model.residual],
    "slope_t": [model.intercept_t],
}
_SUMS_OF_SQUARES = {"ss_residual": "ss_regression", "ss_regression": "ss_residual"}
_LABELS = ("ss_residual", "mse")
_NOISE = {"error": "residual", "residual": "error"}
# Letters with many other uses. A formula for one is a slip only if it is nearly the usual one.
_COMMON_LETTERS = ("s", "s^{2}", "u[]", "h[]", "N")


def spelling_of(head: Head) -> str:
    return head.phrase or head.spelling


def is_common(head: Head) -> bool:
    return spelling_of(head) in _COMMON_LETTERS or head.word in ("t", "F")


def record(head: Head, meaning: Expr, link: Link, known: Knowledge) -> None:
    """A statement was proved with this meaning for its name, which settles that name."""
    spelling = spelling_of(head)
    if not isinstance(meaning, Sym) or head.is_particular:
        return
    known.stated[spelling] = known.place(link.sign.line)
    lexicon = known.names.lexicon
    if spelling not in lexicon.other_meanings:
        return
    if head.root and meaning.name != lexicon.symbols[spelling]:
        relabel(head, meaning, link, known)
        return
    known.names = known.names.alias(spelling, meaning.name)
    if spelling in (r"\mathrm{SSR}", r"\mathrm{SSE}") and meaning.name == "ss_regression":
        other = r"\mathrm{SSE}" if spelling == r"\mathrm{SSR}" else r"\mathrm{SSR}"
        if other in lexicon.other_meanings:
            known.names = known.names.alias(other, "ss_residual")


def relabel(head: Head, body: Expr, link: Link, known: Knowledge) -> None:
    """Give a label, such as σ̂², a new meaning that changes no other name."""
    before = known.names.lexicon.symbols
    known.names = known.names.define(head, body)
    for spelling in map(spelling_of, filter(None, (head, head.root))):
        old, new = before.get(spelling), known.names.lexicon.symbols.get(spelling)
        if new and new != old:
            known.defined[new] = known.place(link.sign.line)
            if old and not head.indices:
                known.relabelled[Sym(new)] = known.relabelled.get(Sym(old), Sym(old))


def adopt(head: Head, relation: Relation, link: Link, known: Knowledge) -> str | None:
    """Take up the convention that this statement follows and say which, if it follows one."""
    name, spelling = relation.left, spelling_of(head)
    if not isinstance(name, Sym) or head.is_particular:
        return None
    usual = known.relabelled.get(name, name)
    key = usual.name
    at_i: dict[Expr, Expr] = {
        index: Index("i") for index in name.indices if isinstance(index, Index)
    }
    body = substitute(relation.right, at_i)

    def equals(meaning: Expr, scope: Scope = known.scope) -> bool:
        return bool(prove(Relation(body, "=", meaning), scope.context))

    if key in (*model.ESTIMATORS, "fitted") and (note := _other_line(name, body, link, known)):
        return note
    is_variance = key in ("mse", "ml_variance", "residual_sd") and not head.word.startswith("MS")
    restated = spelling in known.stated and not (link.prose.defines or link.prose.hedges)
    restated &= not (usual != name and equals(usual))  # back to the usual meaning
    if restated and not is_variance and not (key == "mse" and known.section.likelihood):
        return None
    if (
        key in _NOISE
        and not spelling.startswith(r"\hat")
        and equals(Sym(_NOISE[key], (Index("i"),)))
    ):
        lexicon = known.names.lexicon.leave_open(spelling, _NOISE[key], key)
        known.names = replace(known.names, lexicon=lexicon)
        return f"it stands for the {_NOISE[key]} here"
    # A label may also be given to the same formula in the parameters, as in SSE = Σεᵢ².
    others = [*_OTHER_FORMULAS.get(key, ()), *[usual] * (key in _LABELS or usual != name)]
    if is_variance:
        others = [model.sqrt(each) if key == "residual_sd" else each for each in _ANY_VARIANCE]
    spelled_out = head.word == "RSS" and link.prose.says(prose.REGRESSION_SUM)
    if key in _SUMS_OF_SQUARES and (spelled_out or spelling in Scope.of().lexicon.other_meanings):
        others.append(Sym(_SUMS_OF_SQUARES[key]))
    if known.names.notation.settles(key):
        others = [usual] * (key == "ss_residual")
    solved = conditions.at_solution(known.scope)
    if not any(equals(other, solved) for other in others):
        return None
    if key == "ss_residual" and equals(name, solved):
        return "this is the criterion, whose least value has the same name"
    if key == "residual":
        changed = Definition(model.residual, body)
        known.adopt(known.section.model.defining("the other sign of the residual", changed))
    else:
        relabel(head, relation.right, link, known)
    if key in ("sd_x", "sd_y"):  # its square is no longer the variance
        known.names = replace(known.names, lexicon=known.names.lexicon.remove(spelling + "^{2}"))
    known.stated[spelling] = known.place(link.sign.line)
    return "this is one of the meanings that books give it"


def _other_line(name: Sym, body: Expr, link: Link, known: Knowledge) -> str | None:
    """An estimator or fitted value of another line, which carries on into what follows."""
    name = Sym(name.name, (Index("i"),) * len(name.indices))
    if name == model.slope and link.prose.says(prose.REVERSED):
        if prove(Relation(body, "=", sxy / syy), known.scope.context):
            return "this is the slope of x on y"
    if name == model.fitted and prove(Relation(body, "=", model.mean_y), known.scope.context):
        return "this is the fit without a slope"
    origin = through_origin()
    hinted = origin in known.other_models or name == model.slope
    for other in (USUAL, *[origin] * hinted, CENTRED):
        context = known.scope_under(other).context
        if other is not known.section.model and prove(Relation(name, "=", body), context):
            if body != ZERO:
                known.adopt(other)
            return f"from here on the model is {other.name}"
    if name == model.slope and _turns_to_weights(body, known):
        return f"from here on the fit is by {WEIGHTED_FIT}"
    if free_indices(body) <= free_indices(name) and _is_another_estimator(body, link, known):
        if name.name + "[]" * bool(name.indices) not in known.scope.context.reach(body):
            changed = Definition(name, body)
            known.adopt(known.section.model.defining("the estimators as defined", changed))
            return "it has a new meaning from here on"
    return None


def _turns_to_weights(slope: Expr, known: Knowledge) -> bool:
    """Take up the weights under which this is the least-squares slope, if there are any."""
    if not isinstance(slope, Div) or known.section.model.name == WEIGHTED_FIT:
        return False
    own = names_in(slope.numerator) & names_in(slope.denominator) & known.defined.keys()
    sequences = (node for node in walk(slope) if isinstance(node, Sym) and node.indices)
    weights = {Sym(each.name, (model.i,)) for each in sequences if each.name in own}
    for weight, intercept in product(weights, (True, False)) if len(weights) == 1 else ():
        solution = modelling.weighted_solution(weight, intercept, known)
        context = known.scope.context.define(*solution)
        if solution and prove(Relation(model.slope, "=", slope), context):
            modelling.turn_to_weights(weight, intercept, known)
            return True
    return False


def _is_another_estimator(body: Expr, link: Link, known: Knowledge) -> bool:
    names = names_in(body)
    uses_truth = len(names & COEFFICIENTS) == 1 and not names & {"error", "mean_error"}
    if link.prose.says(prose.RIVAL) or (prose.KNOWN in known.cues and uses_truth):
        return True
    weights = known.unknowns(body)
    is_solved = known.section.model.name == WEIGHTED_FIT and not known.section.unusual
    return bool(weights) and not is_solved and all(w.name in known.variables for w in weights)
