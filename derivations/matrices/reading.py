"""Tell matrix form from scalar form, and read it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from derivations.context import Definition
from derivations.errors import UnreadableError
from derivations.matrices import model
from derivations.matrices.shapes import unbolded
from derivations.model import beta_0, beta_1
from derivations.prover import prove
from derivations.scope import Scope
from derivations.tree import ZERO, Add, Expr, Matrix, Moment, Mul, Relation, Sym, walk

_BOLD = r"\\(?:mathbf|boldsymbol|bm|pmb|vec|bf)(?![a-zA-Z])"
_BOLD_X = rf"[\s~{{]*{_BOLD}[\s{{]*[xX]"
_ALONE = r"(?<![a-zA-Z\\_{].)"  # after a letter: it is in no word, command or subscript
# A condition on a bold x, the T at which a sum ends and an index i′ are usual in scalar form too.
_NO_SIGN = re.compile(
    rf"\|{_BOLD_X}|\\(?:mid|vert){_BOLD_X}"
    r"|\\(?:sum|prod)(?:\\limits)?\s*(?:_\s*(?:\{[^{}]*\}|\w)\s*)?\^[\s{]*T|\{[ij]'"
)
_SIGNS = [
    rf"{_BOLD}(?![\s{{]*(?:[EV]\b|SS|Var|Cov))",
    # Transposes
    r"\^\s*+(?:T|[\s{-]*+(?:\\top|\\intercal|(?:\\[a-z]+[\s{]*)?T(?![a-zA-Z])))",
    r"X\}*\^\{?(?:t\}?\s*[XyYW]|\\dagger)",
    # Operations
    r"\\\||\\[lr]?Vert|\|\|[^|]+\|\|\s*[_^]|\\nabla|\\langle[^=]*,|\\succeq|\\preceq",
    r"\\begin\s*\{[pb]?matrix|[(\[]\s*\\begin\s*\{array",
    r"[tT](?<![a-zA-Z].)r(?:ace)?(?:\}?\s*(?:\\left)?[(\[]|\}[\s\\,;]*[A-Z])",
    r"\(\s*[A-D]\s*[A-D]+\s*\)\^\{-1\}",
    # The usual letters, used as only matrices are
    rf"H{_ALONE}[HJMXye]?(?![a-zA-Z_])",
    rf"[MP]{_ALONE}[Xy](?![a-zA-Z_])",
    rf"[HMP]{_ALONE}\s*(?:\\(?:var)?epsilon(?![\s}}]*_)|X_\{{?[12]\b)",
    rf"[MP]{_ALONE}(?:\s*[HMP]|\^\{{?2\}}?)\s*=\s*[0IMP]\s*$",
    rf"[MP]{_ALONE}_\{{?X\}}?(?![\s}}]*(?:\\left)?\()",
    rf"I{_ALONE}(?:_\{{?[np]\}}?)?\s*(?:-|$)",
    r"X(?<![a-zA-Z].)\s*(?:\\(?:wide)?hat[\s{]*)?(?:\\beta|\\theta|w\b)(?![\s}]*_)",
    r"[(\[]\s*[A-D]\s*y(?![a-zA-Z_])",
    r"[Cc]ov\}?\s*[(\[]\s*\\(?:wide)?hat[\s{]*\\beta[\s}]*[)\]]",
]
_MARKS = re.compile("|".join(_SIGNS))  # each starts with a plain character, which makes it quick
# A prime counts only where it cannot be a derivative or a second variable.
_PRIMES = re.compile(
    r"(?:[)\]A-EGHJKM-PR-Z]|\\beta|\\iota|\\(?:var)?epsilon|(?<![a-z])[abceuxy1])"
    r"\}*+(?:_\{?\w\}*+)?(?:'|\^\{?\\prime)\}?\s*"
    r"(?:[a-zA-Z1(]|\\(?:hat|widehat|beta|iota|left|Omega|Sigma|(?:var)?epsilon))"
    r"|[)A-Z]'\s*(?:=|$)|x_\{?i\}?\s*x_\{?i\}?(?:'|\^\{?\\prime)"
)

_DEFINES_PRIMED = re.compile(r"\s*[a-zXY](?:_\{?i\}?'|'_\{?i\}?)\s*=[^']*$")

_LAID_OUT = {"1[xX]": model.X, "[yY]": model.y, r"\\epsilon": model.errors}  # each one's rows
_COVARIANCES = {
    Moment("E", (model.errors * model.transpose(model.errors),)),
    *(Moment("Var", (vector,)) for vector in (model.y, model.errors)),
    *(Moment("Cov", (vector, vector)) for vector in (model.y, model.errors)),
}
# A given moment of one of these changes the errors' law. Some books write e for the errors.
_OBSERVED = {*model.VECTORS, *(vector.name for vector in model.VECTORS.values())}
_TWO_COEFFICIENTS = Relation(model.beta, "=", Matrix((beta_0, beta_1), 1))


def looks_like_matrices(latex: str) -> bool:
    """Whether a formula shows a sign of matrix form: bold, a transpose, a trace, H, Xβ."""
    latex = _NO_SIGN.sub("", latex)
    primed = "'" in latex or r"\prime" in latex
    return bool(_MARKS.search(latex) or (primed and _PRIMES.search(latex)))


def in_matrices(formulas: Sequence[str]) -> bool:
    """Whether a claim and its givens are in matrix form. A given may say that xᵢ′ is a name."""
    if any(map(_DEFINES_PRIMED.match, formulas)):
        formulas = [formula.replace("'", "") for formula in formulas]
    return any(map(looks_like_matrices, formulas))


def in_matrix_form(scope: Scope) -> Scope:
    """The same scope, with X the design matrix and y, β, e and ε vectors."""
    if scope.matrices:
        return scope
    symbols = dict(scope.lexicon.symbols)
    for spelling, name in scope.lexicon.symbols.items():  # case now tells X from x
        if re.fullmatch(r"(\\\w+\{)?[xy]\}?(\[\])?", spelling):
            symbols[spelling.replace("x", "X").replace("y", "Y")] = name
    symbols = {r"\hat{e}[]": "residual", "H[]": "hat", "P[]": "hat", **symbols}
    symbols |= {each: name.name for name, row in model.SPELLINGS.items() for each in row}
    context = replace(scope.context.define(*model.DEFINITIONS), matrices=True)
    others = {**scope.lexicon.other_meanings, "r": (model.residuals.name,)}
    lexicon = replace(scope.lexicon, symbols=symbols, other_meanings=others)
    return replace(scope, lexicon=lexicon, context=context, matrices=True)


def learn(scope: Scope, sides: list[str], signs: list[str]) -> Scope:
    """Take in a given in matrix form: a definition, the errors' covariance, or a hypothesis."""
    if signs == ["="] and (laid_out := _layout(scope, *sides)):
        return laid_out
    head = scope.head(sides[0]) if signs[0] == "=" else None
    if head and (head.parameters or head.spelling not in scope.lexicon.symbols):
        is_moment = head.operator and "hat" not in head.spelling
        if not is_moment and head.spelling not in scope.read(sides[1]).spellings:
            scope = scope.define(head, scope.expression(sides[1]))
            sides, signs, head = sides[1:], signs[1:], None
    for left, sign, right in zip(sides, signs, sides[1:], strict=False):
        relation = Relation(scope.expression(left), sign, scope.expression(right))
        name, context = relation.left, scope.context
        if renamed := _model_statement(scope, relation):
            return renamed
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


def _layout(scope: Scope, name: str, entries: str) -> Scope | None:
    """y written out with dots says nothing new; X says that there is an intercept and one x."""
    tokens = "".join(re.sub(r"\\mathbf|[{}()\[\],]", "", t) for t in scope.parser(entries).texts)
    row = r"(?:\\begin)?(?:{}(?:_[1-9n])?|\\v?dots)+(?:\\end)?(?:'|\^T|\^\\top)?"
    known = scope.lexicon.symbols.get(head.spelling) if (head := scope.head(name)) else None
    for letters, vector in _LAID_OUT.items():
        if known == vector.name and re.fullmatch(row.format(letters), tokens):
            return scope.assume(_TWO_COEFFICIENTS) if vector == model.X else scope
    return None


def _model_statement(scope: Scope, relation: Relation) -> Scope | None:
    """y = Xθ + e gives the coefficients and the errors other names."""
    match relation:
        case Relation(model.y, "=", Add((Mul((model.X, Sym(_, ()) as slopes)), last))):
            is_new = slopes not in model.SHAPES and not scope.context.definition(slopes)
            if last not in (model.errors, model.residuals) or not (is_new or slopes == model.beta):
                return None
            if is_new:
                letter = unbolded(slopes)
                scope = scope.alias(letter, model.beta.name)
                scope = scope.alias(rf"\hat{{{letter}}}", model.estimates.name)
            return scope.alias("e", model.errors.name) if last == model.residuals else scope
    return None


def _redefines(scope: Scope, name: Sym, body: Expr) -> bool:
    reach = scope.context.reach(body)
    defined = scope.context.definition(name) and name != model.errors
    return bool(defined) and body != ZERO and name.name not in reach


def _state(scope: Scope, relation: Relation) -> Scope:
    if relation.sign == "=" and isinstance(relation.right, Moment):
        relation = Relation(relation.right, "=", relation.left)
    left, context = relation.left, scope.context
    if relation.sign == "=" and left == model.y and model.errors in walk(relation.right):
        raise UnreadableError("In matrix form the model is y = Xβ + ε")
    if not isinstance(left, Moment):
        return scope.assume(relation)
    if relation.sign == "=" and left in _COVARIANCES:
        return replace(scope, context=replace(context, error_variance=relation.right))
    if isinstance(subject := left.args[0], Sym) and subject.name in _OBSERVED:
        if left.operator == "Cov" and subject.indices and relation.right == ZERO:  # for i ≠ j
            return scope
        return replace(scope, context=replace(context, other_errors=True))
    return scope.assume(relation)
