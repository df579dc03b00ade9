"""Read what only matrix form has: transposes, gradients and inner products."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from derivations.latex import operators
from derivations.latex.names import Written
from derivations.matrices import model
from derivations.matrices.model import ones, transpose
from derivations.printing import to_text
from derivations.tree import ZERO, Call, Expr, Func, Matrix, Sym, number

if TYPE_CHECKING:
    from derivations.latex.parser import Parser

_MOMENT = re.compile(r"(?:[Vv]ar|[Cc]ov|E|V)\}?\s*(?:\\left)?[(\[]")
_RESTRICTION = re.compile(r"R(?:[\s{}]|\\[a-z]+)*?(?:\\beta|b\b)")


def transposed(tree: Expr) -> Expr:
    """11′ is a column of ones times a row of them, and not eleven."""
    return ones * transpose(ones) if tree == number(11) else transpose(tree)


def primary(parser: Parser) -> Expr | None:
    """A factor in one of the forms of this module, if one starts here."""
    if parser.take(r"\nabla"):
        return _gradient(parser)
    if parser.take(r"\langle"):
        return _inner_product(parser)
    if parser.peek() == parser.peek(1) == "|":
        return _norm(parser)
    if parser.peek() in ("(", "["):
        parts = parser.split(range(parser.at + 1, parser.partner[parser.at]), ",")
        if len(parts) > 1:
            parser.argument()
            return Matrix(tuple(map(parser.read, parts)), len(parts))
    return None


def _gradient(parser: Parser) -> Expr:
    scripts = {}
    while (script := parser.peek()) in ("_", "^"):
        parser.at += 1
        scripts[script] = parser.read(parser.argument())
    if scripts.get("^", number(2)) != number(2):
        raise parser.error("Only first and second derivatives are read")
    body = parser.product()
    call = parser.context.unfold(body) if isinstance(body, Sym) else body
    variables = [scripts["_"]] if "_" in scripts else call.args if isinstance(call, Call) else []
    if len(variables) != 1:
        raise parser.error("This gradient needs a subscript to name its variable")
    return operators.derivative(parser, body, [variables[0]] * (1 + ("^" in scripts)))


def _inner_product(parser: Parser) -> Expr:
    first = parser.expression()
    second = parser.expression() if parser.take(",") else None
    if second is None or not parser.take(r"\rangle"):
        raise parser.error("An inner product needs two vectors")
    return transpose(first) * second


def _norm(parser: Parser) -> Expr:
    """‖v‖, typed with four single bars."""
    parser.at += 2
    parser.bars.append("|")
    inner = parser.expression()
    if not (parser.take(parser.bars.pop()) and parser.take("|")):
        raise parser.error("A closing bar is missing")
    return Func("norm", inner)


def letter(parser: Parser, name: Written, label: str, spelling: str) -> Expr | None:
    """The meaning of a name, where matrix form gives it one that the lexicon does not."""
    if spelling in parser.lexicon.symbols:
        if not _is_any_letter(parser, spelling):
            return None
        return Sym(rf"\mathbf{{{spelling}}}" if name.bold else spelling)
    if name.base in ("I", "O") and not name.accents and not name.mark:
        return model.identity if name.base == "I" else ZERO
    if _has_an_unsaid_meaning(parser, name, label):
        parser.reading.doubts.append(f"{to_text(Sym(spelling))} is not defined")
    is_block = name.base == "X" and label in ("1", "2") and r"\begin" not in parser.texts
    is_transformed = name.mark and name.base in ("X", "Y", "y")  # X* is no new observation
    is_vector = name.bold and len(spelling) == 1 and spelling.islower()  # only bold tells
    if not (is_block or is_transformed or is_vector):
        return None
    parser.reading.spellings.add(spelling)
    return Sym(rf"\mathbf{{{spelling}}}" if is_vector else spelling)


def _has_an_unsaid_meaning(parser: Parser, name: Written, label: str) -> bool:
    """X₁, M₁ and X† are made from X, θ̂ is some estimator, and μ and Ω are moments of y."""
    if label and label in parser.lexicon.index_letters:
        return False
    if name.base == r"\mu":
        return bool(_MOMENT.search(parser.source))
    if name.base in (r"\Omega", r"\Sigma"):
        return not parser.context.error_variance and bool(_MOMENT.search(parser.source))
    if r"\hat" in name.accents and not label.isdigit():
        return {r"\partial", r"\nabla"}.isdisjoint(parser.texts)
    if name.mark and name.base in (r"\beta", "Y", "y"):
        return True
    return name.base in ("X", "H", "P", "M") and bool(name.mark or label)


def _is_any_letter(parser: Parser, spelling: str) -> bool:
    """The r of Rβ = r is no correlation, and the b of Ay + b is no estimator."""
    symbols, source = parser.lexicon.symbols, parser.source
    if spelling == "r":
        return symbols["r"] == "correlation" and bool(_RESTRICTION.search(source))
    if spelling != "b" or parser.context.definition(Sym(symbols["b"])) not in model.DEFINITIONS:
        return False
    beside = set(re.findall(r"(?<![a-zA-Z\\])[aA](?!rray)", source))
    return bool(beside - symbols.keys()) and {"X", r"\beta"}.isdisjoint(parser.texts)
