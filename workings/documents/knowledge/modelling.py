"""Statements of the model: they name its letters, or turn to another model."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace

from derivations import model
from derivations.errors import WorkingsError
from derivations.givens import learn
from derivations.habits import spelled
from derivations.latex.lexicon import printed_spelling
from derivations.prover import prove
from derivations.tree import (
    ONE,
    ZERO,
    Call,
    Div,
    Expr,
    Func,
    Moment,
    Mul,
    Num,
    Pow,
    Relation,
    Sum,
    Sym,
    free_indices,
    substitute,
    walk,
)
from workings.documents.knowledge.lines import Line, line_in, signed_terms
from workings.documents.knowledge.models import CENTRED, MEAN_ONLY, USUAL, through_origin
from workings.documents.knowledge.names import COEFFICIENTS, PARAMETERS, has, in_i, names_in
from workings.documents.knowledge.state import ANOTHER_MODEL, Knowledge

_FITTED_LETTERS = re.compile(
    r"\\hat\{(?:y|\\mu|m|f|r)\}|y\^\{\\prime\}|y_\{(?:c|pred|est|fit|calc)[a-z]*\}"
)
_FUNCTION_OF_X = re.compile(r"(?:[fghm]|\\mu)(?:_.*)?")
_MEAN_RESPONSE = Moment("E", (model.y,))
_COEFFICIENTS = (model.beta_0, model.beta_1, model.intercept, model.slope)


def learn_line(left: Expr, right: Expr, known: Knowledge) -> bool:
    """Take in y = a + bx + ε, E[y] = a + bx or ŷ = a + bx. Says whether this is such a line."""
    left = in_i(left, known.scope)
    if left not in (model.y, _MEAN_RESPONSE) and not _is_fitted_value(left):
        return False
    terms, negatives = zip(*signed_terms(in_i(right, known.scope)), strict=True)
    line = line_in(list(terms), known.scope.context)
    if not line or any(negatives) or (line.noise and left != model.y):
        return False
    if left == model.y and (line.intercept, line.slope) == (model.slope, model.intercept):
        if _swap_letters(known):
            return True
    if line.is_swapped:
        known.unsure |= model.ESTIMATORS  # or the line has a slip
        return True
    letters = [each for each in (line.intercept, line.slope) if each]
    is_new = any(each not in _COEFFICIENTS for each in letters)
    if not _has_free_letters(line, known):
        return False
    greek = all(each.name.startswith(("\\", "beta")) for each in letters)
    name_letters(line, known, greek or left == _MEAN_RESPONSE or line.noise == model.error)
    _name_noise(line, known)
    if not (line.intercept or is_new) and _is_fitted_value(left) and known.section.model is USUAL:
        return through_origin() in known.other_models  # else the intercept was lost
    _turn_to(line, known)
    return True


def _has_free_letters(line: Line, known: Knowledge) -> bool:
    """Whether its coefficients are the usual ones, or letters with no meaning yet."""
    letters = {each for each in (line.intercept, line.slope) if each} - set(_COEFFICIENTS)
    is_second_intercept = line.intercept in letters and known.usual_stated
    if is_second_intercept and line.regressor != model.x:  # α + β₁(x − x̄), beside β₀
        return False
    return all(each in known.unknowns(each) for each in letters)


def _is_fitted_value(side: Expr) -> bool:
    """ŷ, μ̂, or a function such as f(x), which is read as a product until it is defined."""
    match side:
        case Call(name, (*_, model.x)) | Mul((Sym(name), *_, model.x)):
            if _FUNCTION_OF_X.fullmatch(name):
                return True
    return side == model.fitted or bool(
        isinstance(side, Sym | Call) and _FITTED_LETTERS.fullmatch(side.name)
    )


def _hatted(name: str) -> str:
    base, underscore, label = name.partition("_")
    return rf"\hat{{{base}}}{underscore}{label}"


def name_letters(line: Line, known: Knowledge, are_parameters: bool) -> None:
    """Give the author's own letters the parts of the intercept and the slope."""
    parts = (line.intercept, "beta_0", "intercept"), (line.slope, "beta_1", "slope")
    for letter, parameter, estimator in parts:
        if letter is None or letter not in known.unknowns(letter):
            continue
        has_a_hatted_twin = letter.name.partition("_")[0] in known.hatted
        if not letter.name.startswith(r"\hat") and (are_parameters or has_a_hatted_twin):
            known.names = spelled(known.names, parameter, letter.name)
            if _hatted(letter.name) not in known.names.lexicon.symbols:
                known.names = spelled(known.names, estimator, _hatted(letter.name))
        elif not letter.name.startswith(r"\tilde"):
            known.names = spelled(known.names, estimator, letter.name)


def _name_noise(line: Line, known: Knowledge) -> None:
    """Errors go with parameters and residuals with estimates, whatever their letters."""
    slope = known.names.lexicon.symbols.get(line.slope.name, line.slope.name)
    if (line.noise, slope) == (model.residual, "beta_1"):
        lexicon = known.names.lexicon.leave_open("e[]", "error", "residual")
        known.respell(lexicon.add(r"\hat{e}[]", "residual"))
    elif (line.noise, slope) == (model.error, "slope") and "b" in known.hatted:
        for letter, parameter, estimator in (
            ("b_{0}", "beta_0", "intercept"),
            ("b_{1}", "beta_1", "slope"),
        ):
            known.names = spelled(known.names, parameter, letter)
            known.names = spelled(known.names, estimator, _hatted(letter))


def _swap_letters(known: Knowledge) -> bool:
    """y = ax + b after y = a + bx. With numbered coefficients that would be a slip."""
    keys = ("intercept", "slope")
    letters = [printed_spelling(known.names.notation, key) for key in keys]
    if are_own := all(len(letter) == 1 for letter in letters):
        for key, letter in zip(keys, reversed(letters), strict=True):
            known.names = spelled(known.names, key, letter)
    return are_own


def _turn_to(line: Line, known: Knowledge) -> None:
    section, centred = known.section, Relation(line.regressor, "=", model.x - model.mean_x)
    if line.regressor == model.x:
        chosen = USUAL if line.intercept else through_origin()
    elif line.intercept and prove(centred, known.scope.context):
        chosen = CENTRED
    else:
        section.unusual = ANOTHER_MODEL
        return
    known.usual_stated |= chosen is USUAL
    if line.noise:
        known.unsure.discard("error")
    if section.announced and chosen is USUAL:
        return  # quoted for comparison, or with errors that the section has changed
    if chosen is not section.model:
        known.adopt(chosen)
    if not section.certain:
        section.unusual = ""
    if line.noise or not section.certain:
        known.return_to_the_line()


def learn_other_model(right: Expr, known: Knowledge) -> None:
    """y equals something that is not a straight line in x."""
    right = in_i(right, known.scope)
    nodes = list(walk(right))
    is_example = has(right, Num) and model.beta_1 not in nodes
    if model.error not in nodes or has(right, Call | Moment) or is_example:
        return
    if "x[]" in known.scope.context.reach(substitute(right, {model.error: ZERO})):
        known.section.unusual = ANOTHER_MODEL
        if COEFFICIENTS <= names_in(right) <= {*PARAMETERS, "x", "error"}:
            if not has(right, Pow | Func | Div):  # the line, with another sign or scale
                known.unsure |= {*model.ESTIMATORS, "error"}
    else:
        known.mention(MEAN_ONLY)
        known.section.flat = True
        known.suppose(Relation(model.beta_1, "=", ZERO))


def is_about_errors(left: Expr, known: Knowledge) -> bool:
    """Whether it is a moment of single errors or responses, which the model lays down."""
    if not isinstance(left, Moment):
        return False
    names = [node for node in walk(in_i(left, known.scope)) if isinstance(node, Sym | Sum)]
    return all(isinstance(each, Sym) and each.name in ("error", "y") for each in names)


def learn_errors(relation: Relation, known: Knowledge) -> None:
    """An assumption such as Var(εᵢ) = σ²/wᵢ holds for the rest of the section."""
    relation = relation.map(lambda side: in_i(side, known.scope))
    if relation.left == _MEAN_RESPONSE:
        learn_other_model(relation.right + model.error, known)
        return
    is_variance = isinstance(relation.left, Moment) and relation.left.operator == "Var"
    if is_variance and not free_indices(relation.right):
        if any(isinstance(node, Num) and node.value not in (0, 2) for node in walk(relation.right)):
            return  # the value of σ² in an example
    with suppress(WorkingsError):
        context, current = learn(known.scope, relation).context, known.section.model
        variance, other = context.error_variance, context.other_errors
        if variance or other:
            name = current.name if current.definitions else "errors as assumed earlier"
            known.adopt(replace(current, name=name, error_variance=variance, other_errors=other))
            known.variables |= {each.name for each in known.unknowns(variance or ONE)}
