"""Statements of the model: they name its letters, or turn to another model."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace

from derivations import model
from derivations.context import Definition
from derivations.errors import WorkingsError
from derivations.givens import learn
from derivations.habits import spelled
from derivations.latex.lexicon import printed_spelling
from derivations.prover import prove
from derivations.tree import (
    ONE,
    ZERO,
    Call,
    Expr,
    Index,
    Moment,
    Mul,
    Num,
    Relation,
    Sum,
    Sym,
    children,
    free_indices,
    substitute,
    walk,
)
from workings.documents.conditions import minimum_of
from workings.documents.knowledge import Knowledge
from workings.documents.links import indexed
from workings.documents.models import (
    CENTRED,
    MEAN_ONLY,
    USUAL,
    WEIGHTED_FIT,
    Line,
    criterion_in,
    line_in,
    signed_terms,
    through_origin,
)

_FITTED_LETTERS = re.compile(r"\\hat\{(?:y|\\mu|m|f|r)\}")
_FUNCTION_OF_X = re.compile(r"(?:[fghm]|\\mu)(?:_.*)?")


def in_i(node: Expr, known: Knowledge) -> Expr:
    """A formula for one observation, with i as its index whatever the author wrote."""
    node = indexed(node, known.scope)
    indices = free_indices(node)
    return substitute(node, {Index(min(indices)): model.i}) if len(indices) == 1 else node


def hatted(name: str) -> str:
    base, _, label = name.partition("_")
    return rf"\hat{{{base}}}" + "_" * bool(label) + label


def _name_letters(line: Line, known: Knowledge, parameters: bool) -> None:
    """Give the author's own letters the parts of the intercept and the slope."""
    parts = (line.intercept, "beta_0", "intercept"), (line.slope, "beta_1", "slope")
    for letter, parameter, estimator in parts:
        if letter is None or letter not in known.unknowns(letter):
            continue
        wears_hat = letter.name.partition("_")[0] in known.hatted
        if not letter.name.startswith(r"\hat") and (parameters or wears_hat):
            known.names = spelled(known.names, parameter, letter.name)
            if hatted(letter.name) not in known.names.lexicon.symbols:
                known.names = spelled(known.names, estimator, hatted(letter.name))
        elif not letter.name.startswith(r"\tilde"):
            known.names = spelled(known.names, estimator, letter.name)


def _turn_to(line: Line, known: Knowledge) -> None:
    context, current = known.scope.context, known.section.model
    if line.regressor == model.x:
        chosen = USUAL if line.intercept else through_origin()
    elif line.intercept and prove(Relation(line.regressor, "=", model.x - model.mean_x), context):
        chosen = CENTRED
    else:
        known.update(unusual="the text has turned to another model")
        return
    known.usual_stated |= chosen is USUAL
    if known.section.announced and chosen is USUAL:
        return  # quoted for comparison, or with errors that the section has changed
    if chosen is not current:
        known.adopt(chosen)
    if not known.section.certain:
        known.update(unusual="")
    if line.noise or not known.section.certain:
        known.return_to_the_line()


def learn_line(left: Expr, right: Expr, known: Knowledge) -> bool:
    """Take in y = a + bx + ε, E[y] = a + bx or ŷ = a + bx. Says whether this is such a line."""
    left, right = in_i(left, known), in_i(right, known)
    is_mean = left == Moment("E", (model.y,))
    fitted = left == model.fitted or bool(
        isinstance(left, Sym | Call) and _FITTED_LETTERS.fullmatch(left.name)
    )
    if isinstance(left, Call | Mul) and children(left)[-1] == model.x:  # f(x)
        named = left if isinstance(left, Call) else left.factors[0]
        fitted |= bool(_FUNCTION_OF_X.fullmatch(getattr(named, "name", "")))
    terms = list(signed_terms(right))
    if not (is_mean or fitted or left == model.y) or any(negative for _, negative in terms):
        return False
    line = line_in([term for term, _ in terms], known.scope.context)
    if not line or (line.noise and left != model.y):
        return False
    if left == model.y and (line.intercept, line.slope) == (model.slope, model.intercept):
        return _swap_letters(known)
    letters = [each for each in (line.intercept, line.slope) if each]
    new = [each for each in letters if each in known.unknowns(each)]
    greek = all(each.name[0] == "\\" or each.name.startswith("beta") for each in letters)
    usual = (model.beta_0, model.beta_1, model.intercept, model.slope)
    if not all(each in new or each in usual for each in letters):
        return False
    if line.regressor != model.x and line.intercept in new and known.usual_stated:
        return False  # a second intercept, beside β₀
    parameters = is_mean or line.noise == model.error or greek
    _name_letters(line, known, parameters)
    line = replace(
        line, slope=Sym(known.names.lexicon.symbols.get(line.slope.name, line.slope.name))
    )
    if line.noise == model.residual and line.slope == model.beta_1:
        lexicon = known.names.lexicon.leave_open("e[]", "error", "residual")
        known.names = replace(known.names, lexicon=lexicon.add(r"\hat{e}[]", "residual"))
    elif line.noise == model.error and line.slope == model.slope:
        _read_estimates_as_parameters(known)
    if fitted and not new and not line.intercept and known.section.model is USUAL:
        return through_origin() in known.other_models  # else the intercept was lost
    _turn_to(line, known)
    return True


def _swap_letters(known: Knowledge) -> bool:
    """y = ax + b after y = a + bx. With numbered coefficients that would be a slip."""
    keys = ("intercept", "slope")
    letters = [printed_spelling(known.names.notation, key) for key in keys]
    if are_own := all(len(letter) == 1 for letter in letters):
        for key, letter in zip(keys, reversed(letters), strict=True):
            known.names = spelled(known.names, key, letter)
    return are_own


def _read_estimates_as_parameters(known: Knowledge) -> None:
    """In y = b₀ + b₁x + ε the b's are the parameters, if the estimates wear hats."""
    if "b" in known.hatted:
        for label, parameter, estimator in (("0", "beta_0", "intercept"), ("1", "beta_1", "slope")):
            known.names = spelled(known.names, parameter, f"b_{{{label}}}")
            known.names = spelled(known.names, estimator, hatted(f"b_{{{label}}}"))


def learn_other_model(right: Expr, known: Knowledge) -> None:
    """y equals something that is not a straight line in x."""
    right = in_i(right, known)
    nodes = list(walk(right))
    if model.error not in nodes or any(isinstance(node, Call | Moment) for node in nodes):
        return
    if any(isinstance(node, Num) for node in nodes) and model.beta_1 not in nodes:
        return  # an example
    if "x[]" in known.scope.context.reach(substitute(right, {model.error: ZERO})):
        known.update(unusual="the text has turned to another model")
    else:
        known.mention(MEAN_ONLY)
        known.update(flat=True)
        known.suppose(Relation(model.beta_1, "=", ZERO))


def learn_criterion(side: Expr, known: Knowledge) -> None:
    """Take in a sum of squares to be minimized."""
    if not (found := criterion_in(side, known.scope.context)):
        return
    line, weight = found
    unknown = known.unknowns(line.slope)
    if line.regressor not in (model.x, model.x - model.mean_x) or not (
        unknown or line.slope == model.beta_1
    ):
        return
    known.update(solving=True)
    named = known.estimates_named or r"\beta" in known.hatted
    if unknown and named and known.usual_stated and line.intercept:
        if not line.slope.name.startswith(r"\hat"):  # trial values, beside the estimates
            letters = (line.intercept, model.intercept), (line.slope, model.slope)
            known.variables |= {letter.name for letter, _ in letters}
            known.update(solution=tuple(Definition(*pair) for pair in letters))
            return
    _name_letters(line, known, line.slope.name[0] == "\\")
    if free_indices(weight):
        turn_to_weights(weight, bool(line.intercept), known)
    elif not line.intercept and known.section.model is USUAL:
        known.adopt(through_origin())


def weighted_solution(weight: Expr, intercept: bool, known: Knowledge) -> tuple[Definition, ...]:
    residual = model.y - model.intercept if intercept else model.y
    criterion = Sum(weight * (residual - model.slope * model.x) ** 2)
    unknowns = [*[model.intercept] * intercept, model.slope]
    return minimum_of(criterion, unknowns, known.scope.context)


def turn_to_weights(weight: Expr, intercept: bool, known: Knowledge) -> None:
    known.variables |= {each.name for each in known.unknowns(weight)}
    base = known.section.model if intercept else through_origin()
    solution = weighted_solution(weight, intercept, known)
    chosen = base.defining(WEIGHTED_FIT, *solution)
    known.adopt(chosen)
    if not chosen.error_variance:  # the reason for the weights may be given only in words
        name = "errors whose variances are inverse to the weights"
        known.mention(replace(chosen, name=name, error_variance=model.sigma**2 / weight))
    known.update(announced=True, unusual="" if solution else "the weights are not understood")


def is_about_errors(left: Expr, known: Knowledge) -> bool:
    """Whether it is a moment of single errors or responses, which the model lays down."""
    if not isinstance(left, Moment):
        return False
    names = [node for node in walk(in_i(left, known)) if isinstance(node, Sym | Sum)]
    return all(isinstance(each, Sym) and each.name in ("error", "y") for each in names)


def learn_errors(relation: Relation, known: Knowledge) -> None:
    """An assumption such as Var(εᵢ) = σ²/wᵢ holds for the rest of the section."""
    relation = relation.map(lambda side: in_i(side, known))
    if relation.left == Moment("E", (model.y,)):
        learn_other_model(relation.right + model.error, known)
        return
    is_variance = isinstance(relation.left, Moment) and relation.left.operator == "Var"
    if is_variance and not free_indices(relation.right):
        if any(isinstance(node, Num) and node.value not in (0, 2) for node in walk(relation.right)):
            return  # the value of σ² in an example
    with suppress(WorkingsError):
        context = learn(known.scope, relation).context
        if context.error_variance or context.other_errors:
            current = known.section.model
            errors = {
                "error_variance": context.error_variance,
                "other_errors": context.other_errors,
            }
            name = current.name if current.definitions else "errors as assumed earlier"
            known.adopt(replace(current, name=name, **errors))  # type: ignore[arg-type]
            known.variables |= {each.name for each in known.unknowns(context.error_variance or ONE)}
