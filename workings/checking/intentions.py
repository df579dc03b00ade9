"""Where the literal reading of a claim is plainly not what its author meant."""

from __future__ import annotations

from collections.abc import Iterator

from derivations.context import Context, tag
from derivations.matrices.model import SHAPES
from derivations.model import ESTIMATORS, PARAMETERS
from derivations.notations import Notation
from derivations.printing import to_text
from derivations.tree import Call, Derivative, Expr, Moment, Relation, Sym, free_indices
from numeric.evaluator import search

_STATISTICS = ESTIMATORS | {"mean_x", "mean_y", "sxx", "sxy", "syy", "sd_x", "sd_y"}
_OF_MODEL = PARAMETERS | {"x[]", "y[]"}
_ESTIMATED = (r"\hat", r"\tilde")
_RANDOM_STEMS = (*_ESTIMATED, r"\epsilon", r"\mathrm", "y", "e_", "u_")


def unknown_meaning(claim: Relation, context: Context, notation: Notation) -> str:
    """An undefined name is a constant, but not where the author plainly means it to vary."""
    for node in context.operators(claim.difference):
        if isinstance(node, Call) and not context.definition(node):
            return f"{to_text(node, notation)} is not defined"
        if isinstance(node, Moment):
            for name in _meant_as_random(node, context):
                return f"the distribution of {to_text(name, notation)} is not known"
        if isinstance(node, Derivative):
            for part in _meant_to_depend(node, context):
                shown = (to_text(each, notation) for each in (part, node.by))
                return "it is not known how {} depends on {}".format(*shown)
    return ""


def may_hold_with_statistics_fixed(claim: Relation, context: Context) -> bool:
    """∂ŷᵢ/∂xᵢ = b₁ is false if b₁ moves with xᵢ, but its author holds b₁ fixed."""
    variables = [n.by for n in context.operators(claim.difference) if isinstance(n, Derivative)]
    if not any(isinstance(name, Sym) and name.indices for name in variables):
        return False
    readings = (ESTIMATORS, _STATISTICS, _STATISTICS | {"error"})
    findings = (search(claim, context.without(held), shrink=False) for held in readings)
    return any(finding.witness and not finding.counterexample for finding in findings)


def _meant_as_random(moment: Moment, context: Context) -> Iterator[Expr]:
    looks_random = _matrix_looks_random if context.matrices else _looks_random
    for arg in moment.args:
        if not (names := [name for name in context.arbitrary(arg) if tag(name) not in _OF_MODEL]):
            continue
        beside_random = context.is_random(arg)
        yield from sorted((name for name in names if looks_random(name, beside_random)), key=repr)


def _looks_random(name: Sym | Call, beside_random: bool) -> bool:
    spelled = name.name
    if isinstance(name, Call):
        return False
    if spelled == "x":
        return not beside_random
    return spelled.startswith(_RANDOM_STEMS) or spelled in ("e", "u") or spelled[0].isupper()


def _matrix_looks_random(name: Sym | Call, beside_random: bool) -> bool:
    """A matrix beside y or ε, as in Var(Ay), is constant unless it is marked as an estimate."""
    if name in (*SHAPES, Sym("p")) or name.name in PARAMETERS or name.name.startswith(r"\mathbf{I"):
        return False
    return not beside_random or name.name.startswith(_ESTIMATED)


def _meant_to_depend(derivative: Derivative, context: Context) -> Iterator[Expr]:
    """The parts of a derivative's body that may hide its variable."""
    variable, body = derivative.by, derivative.body
    if isinstance(variable, Sym) and variable.indices and not context.matrices:
        terms = (n for n in context.nodes(body) if isinstance(n, Sym) and n.name == variable.name)
        if not any(term == variable or free_indices(term) for term in terms):
            yield body
    elif not context.reach(variable) <= context.reach(body):
        for name in sorted(context.arbitrary(body), key=repr):
            if name.name not in (*PARAMETERS, "x", "y"):
                yield name
