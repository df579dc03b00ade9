"""Sort what is given into definitions, statements of the model, and hypotheses."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from derivations import model
from derivations.context import Definition, tag
from derivations.errors import UnreadableError, WorkingsError
from derivations.latex.heads import Head
from derivations.latex.tokens import RELATIONS
from derivations.matrices import reading as matrices
from derivations.notations import STANDARD
from derivations.prover import ALL_BUT_HYPOTHESES, prove
from derivations.scope import CARRIED, Scope
from derivations.tree import (
    Add,
    Expr,
    Index,
    Moment,
    Mul,
    Neg,
    Relation,
    Sum,
    Sym,
    children,
    free_indices,
    plus,
    substitute,
    walk,
)

_FOR_ALL = re.compile(
    r"(,|\\q?quad|\\[;, ])*\s*(\\forall|\\text\s*\{\s*for( all| every| each)?\s*\})\s*[ijk]\b.*"
    r"|(,|\\q?quad|\\[;, ])+\s*[ijk]\s*=\s*1\s*,.*"
)
_MAY_QUANTIFY = re.compile("for|,")  # far quicker to rule out
_TWO_VALUES = re.compile(r"^([^=,]+)\\in\s*\\\{([^,]+),([^,]+)\\\}\s*$")


def learn_all(scope: Scope, givens: Sequence[str | Relation]) -> Scope:
    """Learn each given after those that define its names."""
    pending = [_as_relation(each) if isinstance(each, str) else each for each in givens]
    while pending:
        place = 0
        if len(pending) > 1:
            ready = (k for k in range(len(pending)) if not _must_wait(scope, pending, k))
            place = next(ready, 0)
        scope = learn(scope, pending.pop(place))
    return scope


def _as_relation(given: str) -> str:
    """Without "for all i", and with an equation for xᵢ ∈ {0, 1}."""
    if _MAY_QUANTIFY.search(given):
        given = _FOR_ALL.sub("", given)
    return _TWO_VALUES.sub(r"(\1 - (\2))(\1 - (\3)) = 0", given)


@lru_cache(maxsize=64)
def _sides(scope: Scope, latex: str) -> tuple[list[str], list[str]]:
    """The text of each side and the signs between, without reading the sides."""
    parser = scope.parser(latex)
    parts = parser.split(range(parser.end), *RELATIONS)
    starts = [0, *(parser.ends[part.stop] for part in parts[:-1])]
    stops = [*(parser.starts[part.stop] for part in parts[:-1]), len(latex)]
    texts = [latex[start:stop] for start, stop in zip(starts, stops, strict=True)]
    return texts, [RELATIONS[parser.texts[part.stop]] for part in parts[:-1]]


def _must_wait(scope: Scope, pending: list[str | Relation], place: int) -> bool:
    given = pending[place]
    if not isinstance(given, str) or place == len(pending) - 1:
        return False
    try:
        texts, signs = _sides(scope, given)
        defines = signs[:1] == ["="] and scope.head(texts[0])
        used = scope.read(texts[-1] if defines else given).spellings
    except UnreadableError:
        return False
    for other in pending[:place] + pending[place + 1 :]:
        with suppress(UnreadableError):
            head = isinstance(other, str) and scope.head(_sides(scope, other)[0][0])
            if head and not used.isdisjoint(head.spellings):
                return True
    return False


@lru_cache(maxsize=64)  # many claims are checked under the same givens
def learn(scope: Scope, given: str | Relation) -> Scope:
    if isinstance(given, Relation):
        left = given.left
        if given.sign == "=" and isinstance(left, Sym) and _defines(scope, left.name, given):
            if _is_cyclic(scope, left, given.right):
                return _state(scope, given)
            return replace(scope, context=scope.context.define(Definition(left, given.right)))
        return _state(scope, given)
    if r"\sim" in given:
        return _distribution(scope, given)
    texts, signs = _sides(scope, given)
    if not signs:
        raise UnreadableError("A given needs a relation sign, such as =", given, len(given))
    if scope.matrices:
        return matrices.learn(scope, texts, signs)
    if signs[0] == "=":
        for name, formula in ((0, 1), (-1, -2)):
            head = scope.head(texts[name]) if signs[name] == "=" else None
            if head and (
                defined := _definition(scope, head, texts[name], texts[formula], name < 0)
            ):
                rest = zip(texts[1:], signs[1:], texts[2:], strict=False) if not name else ()
                for before, sign, after in rest:
                    relation = Relation(defined.expression(before), sign, defined.expression(after))
                    defined = _state(defined, relation)
                return defined
    for relation in scope.read(given).relations:
        scope = _state(scope, relation)
    return scope


def _definition(scope: Scope, head: Head, left: str, right: str, backwards: bool) -> Scope | None:
    """The scope with `left` defined as `right`, or None if that is no definition."""
    body = scope.expression(right)
    name = scope.lexicon.symbols.get(head.phrase or head.spelling, "")
    if free_indices(body) - {index.name for index in head.indices if isinstance(index, Index)}:
        return None
    if backwards and isinstance(body, Moment) and body.args[0] in (model.y, model.error):
        return None  # Var(εᵢ) = vᵢ is about the errors, not about v
    if head.parameters and not name:
        return None if _is_moment(head) else scope.define(head, body)
    if head.shown in (r"\sigma^{2}", r"\sigma") or (backwards and name):
        return None
    if head.is_particular:
        with suppress(WorkingsError):
            return scope.define(head, body)
        return None
    if not name:
        cyclic = head.spelling in scope.read(right).spellings
        return None if cyclic or _limits_a_square(scope, head, body) else scope.define(head, body)
    return _redefinition(scope, head, name, Relation(scope.expression(left), "=", body))


def _limits_a_square(scope: Scope, head: Head, body: Expr) -> bool:
    """r² = 1 and S_xy² = S_xx S_yy are hypotheses, but a formula may define s² or r² as a name."""
    name = scope.lexicon.symbols.get(head.spelling.removesuffix("^{2}")) if head.squared else None
    if name == model.correlation.name:
        return not scope.context.reach(body)
    return name == model.sxy.name or bool(name and not head.root)


def _is_moment(head: Head) -> bool:
    """E(εᵢ) is one, but Var(x) and an estimated variance are names that can be defined."""
    of_sample = all(each.name in "xy" and not each.indices for each in head.variables)
    is_operator = head.word in ("E", "V", "Var", "Cov", "Cor", "sd")
    return is_operator and "hat" not in head.spelling and not of_sample


def _redefinition(scope: Scope, head: Head, name: str, relation: Relation) -> Scope | None:
    """As `_definition`, for a spelling that stands for `name` already."""
    body = relation.right
    if name == "y" and (stated := _model_statement(scope, relation)):
        return stated
    if not _defines(scope, name, relation):
        return None
    if _is_no_news(scope, relation):  # the meaning it had, now settled
        return scope.alias(head.phrase or head.spelling, name)
    if name in CARRIED and _is_cyclic(scope, Sym(name, head.indices), body):
        return None
    return scope.define(head, body)


def _is_no_news(scope: Scope, relation: Relation) -> bool:
    """Whether the name on the left already means the formula on the right."""
    if scope.context.unfold(relation.left) == relation.right:
        return True
    return bool(prove(relation, scope.context, ALL_BUT_HYPOTHESES))


def _defines(scope: Scope, name: str, relation: Relation) -> bool:
    """A new name is defined by anything; a standard one only by a formula in the data."""
    context, body = scope.context, relation.right
    if name in model.PARAMETERS:
        return False
    if name not in STANDARD.own and not context.definition(relation.left):
        return True
    if name in ("mean_x", "mean_y"):  # x̄ = ȳ is a hypothesis
        return any(isinstance(node, Sum) for node in walk(body))
    own, used = ({"x[]", "y[]"} & context.reach(side) for side in (relation.left, body))
    if name not in model.SEQUENCES and len(own) == len(used) == 1 and own != used:
        return False  # s_x = s_y is a hypothesis too
    return bool(free_indices(body)) or any(each.endswith("[]") for each in context.reach(body))


def _is_cyclic(scope: Scope, name: Sym, body: Expr) -> bool:
    return tag(name) in scope.context.reach(body)


def _model_statement(scope: Scope, relation: Relation) -> Scope | None:
    """yᵢ = α + βxᵢ + εᵢ names the parameters; any other mean plus εᵢ replaces the model."""
    if not isinstance(relation.right, Add) or len(indices := free_indices(relation.left)) != 1:
        return None
    *terms, last = children(substitute(relation.right, {Index(min(indices)): model.i}))
    mean = plus(terms)
    if last not in (model.error, model.residual) or scope.context.is_random(mean):
        return None
    if last == model.residual:
        scope = scope.alias("e[]", "error").alias(r"\hat{e}[]", "residual")
    match terms:
        case [Sym(a, ()), Mul((Sym(b, ()), model.x) | (model.x, Sym(b, ())))]:
            names = {a: ("beta_0", "intercept"), b: ("beta_1", "slope")}
            known = {key[0] for key in scope.context.definitions} | STANDARD.own.keys()
            if len(names) == 2 and all(n == keys[0] or n not in known for n, keys in names.items()):
                for name, (parameter, estimator) in names.items():
                    base, mark, label = name.partition("_")
                    hatted = rf"\hat{{{base}}}{mark}{label}"
                    if name != parameter:
                        scope = scope.alias(name, parameter).alias(hatted, estimator)
                mean = model.beta_0 + model.beta_1 * model.x
    error = Definition(model.error, plus([model.y, Neg(mean)]))
    if _is_no_news(scope, Relation(model.error, "=", error.body)):
        return scope
    return replace(scope, context=scope.context.define(error))


def _state(scope: Scope, relation: Relation) -> Scope:
    """A hypothesis, unless it always holds or is about the law of the errors."""
    context, left = scope.context, relation.left
    if not any(isinstance(node, Moment) for node in walk(relation.difference)):
        return scope.assume(relation)
    if prove(relation, context):
        return scope
    terms = [node for node in walk(left) if isinstance(node, Sym) and node.name in ("y", "error")]
    if not isinstance(left, Moment) or not terms or any(isinstance(n, Sum) for n in walk(left)):
        return scope.assume(relation)
    if left.operator == "Cov" and prove(relation, context.assume(Relation(model.i, "!=", model.j))):
        return scope  # uncorrelated errors, with i ≠ j understood
    if left == Moment("Var", (terms[0],)) and relation.sign == "=" and free_indices(left):
        variance = substitute(relation.right, {Index(min(free_indices(left))): model.i})
        if free_indices(variance) <= {"i"} and not {"y[]"} & context.reach(variance):
            return replace(scope, context=replace(context, error_variance=variance))
    return replace(scope, context=replace(context, other_errors=True))


def _distribution(scope: Scope, given: str) -> Scope:
    """εᵢ ∼ N(0, v) says what the errors' mean and variance are."""
    pattern = (
        r"(.*?)(?:\\(?:overset|stackrel)\s*\{.*\}\s*\{\s*)?\\sim\b\s*\}?"
        r"(.*?N\W*?(?:_\W*?\w\W*?)?)(?:\\left)?\("
    )
    if match := re.match(pattern, given):
        parser = scope.parser(given[match.end() - 1 :])
        parts = parser.split(parser.argument(), ",")
        subject = scope.expression(match[1])
        if isinstance(subject, Sym) and subject.name == r"\epsilon":
            subject = model.error
        if len(parts) == 2 and scope.matrices:
            return matrices.learn_distribution(scope, subject, *map(parser.read, parts))
        if len(parts) == 2:
            for operator, part in zip(("E", "Var"), parts, strict=True):
                scope = _state(
                    scope, Relation(Moment(operator, (subject,)), "=", parser.read(part))
                )
            return scope
    raise UnreadableError("Only a normal distribution can be given", given, given.index(r"\sim"))
