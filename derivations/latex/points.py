"""Read the bar that takes a derivative at a point, as in ∂Q/∂β₁ |_{b₀, b₁}."""

from __future__ import annotations

from typing import TYPE_CHECKING

from derivations import model
from derivations.context import Context
from derivations.tree import Call, Derivative, Expr, Sym, map_children, substitute, walk

if TYPE_CHECKING:
    from derivations.latex.parser import Parser

_ESTIMATED: dict[Expr, Expr] = {model.intercept: model.beta_0, model.slope: model.beta_1}


def at_point(parser: Parser, term: Expr) -> Expr:
    """`term` with each variable renamed as the next subscript says."""
    place, context = parser.at - 1, parser.context
    term = _with_arguments(term, context)
    values, variables = _values(parser, term), context.arbitrary(term)
    names = [variable.name for variable in variables if variable in values]
    renamed = substitute(context.exposing(names, term), values)
    # At any other value, the derivative would have to be taken before the renaming.
    new_names = {new for new in values.values() if _is_new_name(new, term, context)}
    if (
        not any(isinstance(node, Derivative) for node in walk(term))
        or not len(names) == len(values) == len(new_names)
        or not context.arbitrary(renamed).isdisjoint(values)
    ):
        raise parser.error("A derivative can be taken only at other names for its variables", place)
    parser.reading.at_point = True
    parser.reading.doubts.append("it may hold only at the point that is meant")
    return renamed


def _with_arguments(node: Expr, context: Context) -> Expr:
    """Q(β₀, β₁) for Q."""
    if isinstance(node, Sym) and isinstance(body := context.unfold(node), Call):
        return body
    return map_children(node, lambda child: _with_arguments(child, context))


def _values(parser: Parser, term: Expr) -> dict[Expr, Expr]:
    """A value with no variable before it goes to its parameter, or else by its position."""
    parts = parser.split(parser.argument(), ",")
    calls = [node for node in walk(term) if isinstance(node, Call) and len(node.args) == len(parts)]
    values = {}
    for position, part in enumerate(parts):
        *named, value = map(parser.read, parser.split(part, "="))
        implied = _ESTIMATED.get(value, value)
        if calls and implied not in calls[0].args:
            implied = calls[0].args[position]
        values[named[0] if named else implied] = value
    return values


def _is_new_name(value: Expr, term: Expr, context: Context) -> bool:
    if not isinstance(value, Sym) or value.indices or value.name in context.reach(term):
        return False
    return value in _ESTIMATED or not context.definition(value)
