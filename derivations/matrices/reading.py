"""Tell matrix form from scalar form, and read it."""

from __future__ import annotations

import re
from dataclasses import replace

from derivations.context import Definition
from derivations.errors import UnreadableError
from derivations.matrices import model
from derivations.prover import prove
from derivations.scope import Scope
from derivations.tree import ZERO, Expr, Moment, Relation, Sym, walk

_BOLD = r"\\(?:mathbf|boldsymbol|bm|pmb|vec|bf)(?![a-zA-Z])"
_CONDITION = re.compile(rf"(?:\||\\mid|\\vert)[\s~{{]*{_BOLD}[\s{{]*[xX]")
_MARKS = re.compile(
    rf"""{_BOLD}(?![\s{{]*(?:[EV]\b|SS|Var|Cov))
  | (?<!\\sum_\{{[a-z]=1\}})\^[\s{{]*(?:\\top|\\intercal|(?:\\[a-z]+[\s{{]*)?T(?![a-zA-Z]))
  | (?:[)\]A-EGHJKM-PR-Z]|\\beta|\\(?:var)?epsilon|(?<![a-z])[abceuxy1])\}}*(?:_\{{?\w\}}?)?\}}*
      (?:'|\^\{{?\\prime)\}}?\s*(?:[a-zA-Z1(]|\\(?:hat|widehat|beta|left|(?:var)?epsilon))
  | [)A-Z]'\s*(?:=|$) | \\\| | \\[lr]?Vert | \\begin\s*\{{[pb]?matrix | \\succeq | \\preceq
  | (?<![a-zA-Z])(?:tr|Tr|trace)\}}?\s*(?:\\left)?[(\[]
  | (?<![a-zA-Z\\_{{])(?:H[HXye]?|(?:M|P)[Xy])(?![a-zA-Z_])
  | (?<![a-zA-Z\\_{{])I(?:_\{{?[np]\}}?)?\s*(?:-|$)
  | (?<![a-zA-Z])X\s*(?:\\(?:wide)?hat[\s{{]*)?\\beta(?![\s}}]*_)""",
    re.VERBOSE,
)


def looks_like_matrices(latex: str) -> bool:
    """Whether a formula shows a sign of matrix form: bold, a transpose, a trace, H, Xβ."""
    return bool(_MARKS.search(_CONDITION.sub("", latex)))


def in_matrix_form(scope: Scope) -> Scope:
    """The same scope, with X the design matrix and y, β, e and ε vectors."""
    if scope.matrices:
        return scope
    symbols = dict(scope.lexicon.symbols)
    for spelling, name in scope.lexicon.symbols.items():  # case now tells X from x
        if re.fullmatch(r"(\\\w+\{)?[xy]\}?(\[\])?", spelling):
            symbols[spelling.replace("x", "X").replace("y", "Y")] = name
    symbols |= {each: name.name for name, row in model.SPELLINGS.items() for each in row}
    context = replace(scope.context.define(*model.DEFINITIONS), matrices=True)
    lexicon = replace(scope.lexicon, symbols=symbols)
    return replace(scope, lexicon=lexicon, context=context, matrices=True)


def learn(scope: Scope, sides: list[str], signs: list[str]) -> Scope:
    """Take in a given in matrix form: a definition, the errors' covariance, or a hypothesis."""
    head = scope.head(sides[0]) if signs[0] == "=" else None
    if head and (head.parameters or head.spelling not in scope.lexicon.symbols):
        is_moment = head.operator and "hat" not in head.spelling
        if not is_moment and head.spelling not in scope.read(sides[1]).spellings:
            scope = scope.define(head, scope.expression(sides[1]))
            sides, signs, head = sides[1:], signs[1:], None
    for left, sign, right in zip(sides, signs, sides[1:], strict=False):
        relation = Relation(scope.expression(left), sign, scope.expression(right))
        name, context = relation.left, scope.context
        if prove(relation, context):
            continue
        if not (head and isinstance(name, Sym) and _redefines(scope, name, relation.right)):
            scope = _state(scope, relation)
        elif name in model.CARRIED:
            scope = replace(scope, context=context.define(Definition(name, relation.right)))
        else:
            scope = scope.define(head, relation.right)
        head = None
    return scope


def learn_distribution(scope: Scope, subject: Expr, mean: Expr, variance: Expr) -> Scope:
    for operator, value in (("E", mean), ("Var", variance)):
        relation = Relation(Moment(operator, (subject,)), "=", value)
        scope = scope if prove(relation, scope.context) else _state(scope, relation)
    return scope


def _redefines(scope: Scope, name: Sym, body: Expr) -> bool:
    reach = scope.context.reach(body)
    defined = scope.context.definition(name) and name != model.errors
    return bool(defined) and body != ZERO and name.name not in reach


def _state(scope: Scope, relation: Relation) -> Scope:
    left, context = relation.left, scope.context
    if relation.sign == "=" and left == model.y and model.errors in walk(relation.right):
        raise UnreadableError("In matrix form the model is y = Xβ + ε")
    if not isinstance(left, Moment) or not {model.y, model.errors} & set(walk(left)):
        return scope.assume(relation)
    outer = Moment("E", (model.errors * model.transpose(model.errors),))
    covariances = [Moment("Var", (vector,)) for vector in (model.y, model.errors)]
    if relation.sign == "=" and left in (*covariances, outer):
        return replace(scope, context=replace(context, error_variance=relation.right))
    if left.args[0] in (model.y, model.errors):
        return replace(scope, context=replace(context, other_errors=True))
    return scope.assume(relation)
