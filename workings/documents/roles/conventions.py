"""A statement of a standard quantity that is not its usual formula may be another book's."""

from __future__ import annotations

from itertools import product

from derivations import model
from derivations.context import Definition, tag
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
from workings.documents.judging.claims import Claim
from workings.documents.judging.outcomes import Defined, Outcome, noted
from workings.documents.knowledge import criteria
from workings.documents.knowledge.lines import line_in, signed_terms
from workings.documents.knowledge.models import CENTRED, USUAL, WEIGHTED_FIT, through_origin
from workings.documents.knowledge.names import COEFFICIENTS, names_in
from workings.documents.knowledge.state import Knowledge
from workings.documents.statements import cues
from workings.documents.statements.links import Link

_VARIANCES = [
    model.mse,
    *(total / size for total in (ss_residual, syy, sxx) for size in (n, n - 1)),
]
# What else books mean by the name of a standard quantity.
_OTHER_FORMULAS: dict[str, list[Expr]] = {
    "ss_residual": [ss_residual / 2],
    "msr": [model.mse],
    "ss_total": [Sum(y**2)],
    "mse": [ss_residual / n, ss_residual / (2 * n)],
    "sxx": [sxx / n, sxx / (n - 1), Sum(x**2), n * sxx],
    "sxy": [sxy / n, sxy / (n - 1), Sum(x * y), n * sxy],
    "syy": [syy / n, syy / (n - 1), Sum(y**2), n * syy],
    "sd_x": [model.sqrt(sxx), Sum(x)],
    "sd_y": [model.sqrt(syy), Sum(y)],
    "var_x": [Sum(x**2)],
    "var_y": [Sum(y**2)],
    "cov_xy": [Sum(x * y)],
    "residual": [-model.residual],
    "slope_t": [model.intercept_t],
}
_NOISE = {"error": "residual", "residual": "error"}
# Letters with many other uses. A formula for one is a slip only if it is nearly the usual one.
_COMMON_LETTERS = ("s", "s^{2}", "u[]", "h[]", "N")


def spelling_of(head: Head) -> str:
    return head.phrase or head.spelling


def is_common(head: Head) -> bool:
    return spelling_of(head) in _COMMON_LETTERS or head.word in ("t", "F")


def record(head: Head, outcome: Outcome, link: Link, known: Knowledge) -> None:
    """A statement that is proved under just one meaning of its name settles that name."""
    cases = outcome.rivalry.holding if outcome.rivalry else filter(None, [outcome.case])
    meaning, *others = {case.relation.left for case in cases}
    spelling = spelling_of(head)
    if others or not isinstance(meaning, Sym) or head.is_particular:
        return
    known.stated.add(spelling)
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


def adopt(head: Head, claim: Claim) -> Outcome | None:
    """Take up the convention that a statement of a standard name follows, if it follows one."""
    name = claim.relation.left
    if not isinstance(name, Sym) or head.is_particular:
        return None
    at_i: dict[Expr, Expr] = {each: model.i for each in name.indices if isinstance(each, Index)}
    name, body = (
        Sym(name.name, (model.i,) * len(name.indices)),
        substitute(claim.relation.right, at_i),
    )
    before = claim.known.names
    note = name.name in (*model.ESTIMATORS, "fitted") and _other_line(name, body, claim)
    if not (note := note or _other_meaning(head, name, body, claim)):
        return None
    outcome = noted(claim.link, "definition", note)
    new = claim.known.names.lexicon.symbols.get(spelling_of(head))
    if new and Sym(new) in claim.known.relabelled:  # later steps may show it to be a slip
        outcome.defined = Defined(new, head, claim.link.right, before, is_unusual=True)
    return outcome


def _other_meaning(head: Head, name: Sym, body: Expr, claim: Claim) -> str | None:
    link, known, spelling = claim.link, claim.known, spelling_of(head)
    usual, solved = known.relabelled.get(name, name), criteria.at_solution(known.scope)
    key = usual.name

    def equals(meaning: Expr, scope: Scope = known.scope) -> bool:
        return bool(prove(Relation(body, "=", meaning), scope.context))

    # Once stated, a name keeps its meaning. But a variance's divisor changes from page to page.
    is_settled = spelling in known.stated and not (
        link.prose.defines or link.prose.says(cues.HEDGES)
    )
    is_loose = _is_variance(head, key) or (key == "mse" and known.section.likelihood)
    if is_settled and not is_loose and not (usual != name and equals(usual)):
        return None
    if key in _NOISE and not spelling.startswith(r"\hat") and equals(Sym(_NOISE[key], (model.i,))):
        known.respell(known.names.lexicon.leave_open(spelling, _NOISE[key], key))
        return f"it stands for the {_NOISE[key]} here"
    if not any(equals(other, solved) for other in _other_formulas(head, name, known)):
        return None
    if key == "ss_residual" and equals(name, solved):
        return "this is the criterion, whose least value has the same name"
    if key == "residual":
        changed = Definition(model.residual, body)
        known.adopt(known.section.model.defining("the other sign of the residual", changed))
    else:
        relabel(head, claim.relation.right, link, known)
    if key in ("sd_x", "sd_y"):  # its square is no longer the variance
        known.respell(known.names.lexicon.remove(spelling + "^{2}"))
    known.stated.add(spelling)
    return "this is one of the meanings that books give it"


def _is_variance(head: Head, key: str) -> bool:
    return key in ("mse", "ml_variance", "residual_sd") and not head.word.startswith("MS")


def _other_formulas(head: Head, name: Sym, known: Knowledge) -> list[Expr]:
    """The usual meaning is among them where it may be written in the parameters: SSE = Σεᵢ²."""
    usual = known.relabelled.get(name, name)
    key = usual.name
    if known.names.notation.settles(key):
        return [usual] if key == "ss_residual" else []
    if _is_variance(head, key):
        return [model.sqrt(each) if key == "residual_sd" else each for each in _VARIANCES]
    others = list(_OTHER_FORMULAS.get(key, ()))
    if key in ("ss_residual", "mse") or usual != name:
        others.append(usual)
    is_ambiguous = spelling_of(head) in Scope.of().lexicon.other_meanings or head.word == "RSS"
    if key in ("ss_residual", "ss_regression") and is_ambiguous:  # R and E each begin both words
        others.append(model.ss_regression if key == "ss_residual" else ss_residual)
    return others


def _other_line(name: Sym, body: Expr, claim: Claim) -> str | None:
    """An estimator or fitted value of another line, which carries on into what follows."""
    link, known = claim.link, claim.known
    if name == model.fitted and prove(Relation(body, "=", model.mean_y), known.scope.context):
        return "this is the fit without a slope"
    is_hinted = through_origin() in known.other_models or name == model.slope
    for other in (USUAL, through_origin(), CENTRED) if is_hinted else (USUAL, CENTRED):
        context = known.scope_under(other).context
        if other is not known.section.model and prove(Relation(name, "=", body), context):
            known.section.flat |= body == model.mean_y  # the intercept of that model too
            if body != ZERO:
                known.adopt(other)
            return f"from here on the model is {other.name}"
    if name == model.slope and _turns_to_weights(body, known):
        return f"from here on the fit is by {WEIGHTED_FIT}"
    if free_indices(body) <= free_indices(name) and _is_another_estimator(body, link, known):
        if tag(name) not in known.scope.context.reach(body):
            changed = Definition(name, body)
            known.adopt(known.section.model.defining("the estimators as defined", changed))
            known.notice(cues.RIVAL)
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
        solution = criteria.weighted_solution(weight, intercept, known)
        context = known.scope.context.define(*solution)
        if solution and prove(Relation(model.slope, "=", slope), context):
            criteria.turn_to_weights(weight, intercept, known)
            return True
    return False


def _is_another_estimator(body: Expr, link: Link, known: Knowledge) -> bool:
    names = names_in(body)
    uses_truth = len(names & COEFFICIENTS) == 1 and not names & {"error", "mean_error"}
    if link.prose.says(cues.RIVAL) or (cues.KNOWN in known.cues and uses_truth):
        return True
    line = line_in([term for term, _ in signed_terms(body)], known.scope.context)
    if line and line.slope.name in known.defined:  # ŷᵢ = cxᵢ, for a c of the author's own
        return True
    weights = known.unknowns(body)
    is_solved = known.section.model.name == WEIGHTED_FIT and not known.section.unusual
    return bool(weights) and not is_solved and all(w.name in known.variables for w in weights)
