"""Read fractions, roots, logarithms, derivatives, and E, Var and Cov in all their spellings."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from derivations.latex.names import OPERATOR_WORDS, Written, unstyled
from derivations.matrices import model as matrix_model
from derivations.model import (
    CRITERION,
    beta_0,
    beta_1,
    intercept,
    mse,
    sigma,
    slope,
    sqrt,
    ss_residual,
    y,
)
from derivations.notations import STANDARD
from derivations.tree import (
    ONE,
    TWO,
    Add,
    Call,
    Derivative,
    Div,
    Expr,
    Func,
    Moment,
    Point,
    Pow,
    Sym,
    children,
    substitute,
    times,
)

if TYPE_CHECKING:
    from derivations.latex.parser import Parser

_BRACKETS = ("(", "[", r"\{", "{")


def is_operator(name: Written) -> bool:
    return name.base in OPERATOR_WORDS or name.base in ("E", "V")


def _fraction(parser: Parser) -> Expr:
    top, bottom = _braces(parser), _braces(parser)
    if _differential(parser, top) and _differential(parser, bottom):
        with parser.within(top):
            order = _order(parser)
            body = parser.read(range(parser.at, top.stop)) if parser.peek() else None
        with parser.within(bottom):
            variables = _variables(parser, order)
            if parser.peek():
                raise parser.error("This derivative is not understood")
        return derivative(parser, body or parser.product(), variables)
    return Div(parser.read(top), parser.read(bottom))


def _braces(parser: Parser) -> range:
    if parser.peek() in ("(", "["):
        raise parser.error("Braces are missing")
    return parser.argument()


def _differential(parser: Parser, span: range) -> bool:
    texts = unstyled(parser, span[:8])
    return texts[:1] in ([r"\partial"], ["d"], [r"\delta"]) and texts[1:2] not in (["_"], ["+"])


def _order(parser: Parser) -> int:
    """Step over ∂ or ∂², and give the order."""
    parser.argument()
    if not parser.take("^"):
        return 1
    if parser.inside(parser.argument()) != ["2"]:
        raise parser.error("Only first and second derivatives are read")
    return 2


def _variables(parser: Parser, order: int) -> list[Expr]:
    variables: list[Expr] = []
    while len(variables) < order and _differential(parser, range(parser.at, parser.end)):
        count = _order(parser)
        variables += [parser.factor()] * count
    if order == 2 and len(variables) == 1 and isinstance(twice := variables[0], Pow):
        variables = [twice.base] * 2 if twice.exponent == TWO else []
    for variable in variables:
        if not isinstance(Derivative(ONE, variable).by, Sym) and not parser.matrices:
            raise parser.error("A derivative needs a name to differentiate by")
    if len(variables) != order:
        raise parser.error("The orders of this derivative do not agree")
    return variables


def derivative(parser: Parser, body: Expr, variables: list[Expr]) -> Expr:
    if isinstance(body, Sym):  # RSS is a number, but ∂RSS/∂β₀ means the function of that name
        functions = (
            d.head for d in parser.context.definitions.values() if isinstance(d.head, Call)
        )
        heads = [head for head in functions if head.name.startswith(f"{body.name}#")]
        if heads and body.name in STANDARD.own:
            body = heads[-1]
        elif body == ss_residual and {beta_0, beta_1} & set(variables):
            body = substitute(CRITERION, {intercept: beta_0, slope: beta_1})
        elif body == ss_residual and matrix_model.beta in variables:
            body = matrix_model.transpose(matrix_model.errors) * matrix_model.errors
    if isinstance(body, Call) and (definition := parser.context.definition(body)):
        # ∂Q(b₀, b₁)/∂β₀ is the derivative by Q's first argument, taken at b₀.
        actual = dict(zip(children(definition.head), body.args, strict=True))
        names = {old: new for old, new in actual.items() if isinstance(new, Sym)}
        variables = [v if v in body.args else names.get(v, v) for v in variables]
    for variable in reversed(variables):
        body = Derivative(body, variable)
    return body


def _partial(parser: Parser) -> Expr:
    """∂Q/∂b, written with a slash."""
    parser.at -= 1
    order = _order(parser)
    body = None if parser.peek() == "/" else parser.product()
    if not parser.take("/"):
        raise parser.error("This derivative is not understood")
    variables = _variables(parser, order)
    return derivative(parser, body or parser.product(), variables)


def _root(parser: Parser) -> Expr:
    degree = parser.read(parser.argument()) if parser.peek() == "[" else None
    radicand = parser.read(parser.argument())
    return sqrt(radicand) if degree is None else Pow(radicand, Div(ONE, degree))


def _function(name: str, parser: Parser) -> Expr:
    if parser.take("_") and parser.inside(parser.argument()) != ["e"]:
        raise parser.error("Only natural logarithms are read")
    if parser.peek() in _BRACKETS:
        inner = parser.read(parser.argument())
        if name in ("log", "trace") and parser.peek() == "^":
            is_inverse = parser.peek(2) == "-"  # tr(X′X)⁻¹, but not tr(A)²
            if _power_is_inside(parser, usually=name == "log" or is_inverse):
                inner = parser.scripts(inner)
        return Func(name, inner)
    if name == "trace":
        return Func(name, parser.product())
    factors = [parser.product() if parser.peek() in (r"\sum", r"\prod") else parser.signed_factor()]
    while parser.peek() not in (r"\log", r"\sum", r"\frac", *_BRACKETS) and parser.multiplies():
        factors.append(parser.factor())
    return Func(name, times(factors))


COMMANDS: dict[str, Callable[[Parser], Expr]] = {
    r"\frac": _fraction,
    r"\sqrt": _root,
    r"\partial": _partial,
    r"\log": lambda parser: _function("log", parser),
    r"\exp": lambda parser: _function("exp", parser),
}


def named_operator(parser: Parser, name: Written, whole: str) -> Expr | None:
    """Read an operator that is spelled with letters, and what it applies to."""
    if whole in (r"\sigma", r"\sigma^{2}", "s", "s^{2}"):
        return _kutner(parser, whole)
    if not is_operator(name) or not parser.starts_factor() or name.mark:
        return None
    if name.base in ("log", "exp", "sign", "tr"):
        return _function({"tr": "trace"}.get(name.base, name.base), parser)
    if name.base == "V" and (
        parser.peek() not in _BRACKETS or (parser.matrices and (name.bold or name.power))
    ):
        return None
    if name.subscript:
        parser.reading.doubts.append(f"the subscript of {name.base} is not understood")
    args = _operands(parser, name)
    wanted = 2 if name.base in ("Cov", "Cor") else 1
    is_covariance_matrix = parser.matrices and name.base == "Cov" and len(args) == 1
    if len(args) != wanted and not is_covariance_matrix:
        raise parser.error(f"{name.base} has the wrong number of arguments", parser.at - 1)
    tree = _moment(parser, name, args)
    return parser.raised(tree, name.power) if name.power else tree


def _operands(parser: Parser, name: Written) -> list[Expr]:
    if parser.peek() not in _BRACKETS:
        return [parser.product() if parser.matrices else parser.factor()]
    rounded = parser.peek() == "("
    first, *others = _arguments(parser, parser.argument())
    # E(Y − μ)² usually squares inside, and E[Y]² outside.
    is_deviation = rounded and isinstance(first, Add)
    if name.base == "E" and (parser.peek() == "^" or (is_deviation and parser.peek() == "(")):
        if _power_is_inside(parser, usually=is_deviation):
            first = parser.scripts(first)
            while parser.peek() == "(":
                first = first * parser.factor()
    return [first, *others]


def _power_is_inside(parser: Parser, usually: bool) -> bool:
    """Whether a power after an operator's bracket belongs to what is in the bracket."""
    options = ("inside", "outside") if usually else ("outside", "inside")
    return parser.choose("power", *options) == "inside"


def _moment(parser: Parser, name: Written, args: list[Expr]) -> Expr:
    variances = [Moment("Var", (arg,)) for arg in args]
    if name.base == "Cor":
        return Moment("Cov", tuple(args)) / sqrt(times(variances))
    operator = "E" if name.base == "E" else "Cov" if len(args) == 2 else "Var"
    tree: Expr = Moment(operator, tuple(args))
    if name.accents:
        parser.reading.doubts.append(f"it is not said how {name.base} is estimated")
        if operator == "E" and isinstance(args[0], Sym) and args[0].name == "y":
            return Sym("fitted", args[0].indices) if args[0].indices else Sym(r"\hat{y}")
    if name.base in ("se", "sd") and not name.accents:
        usual = ("estimated", "true") if name.base == "se" else ("true", "estimated")
        estimated = parser.choose(name.base, *usual) == "estimated"
    else:
        estimated = bool(name.accents) and operator != "E"
    tree = _estimated(tree) if estimated else tree
    return sqrt(tree) if name.base in ("se", "sd") else tree


def _estimated(variance: Expr) -> Expr:
    """A variance with MSE in the place of σ²."""
    return mse / sigma**2 * variance


def estimate_or_truth(parser: Parser, name: Written, phrase: Sym) -> Expr:
    """Some books write SE(β̂₁) for the true standard deviation, and most for its estimate."""
    of = {"slope_se": slope, "intercept_se": intercept}.get(phrase.name)
    if of and name.base == "se" and not name.accents and parser.lexicon.other_meanings:
        if parser.choose("se", "estimated", "true") == "true":
            return sqrt(Moment("Var", (of,)))
    return phrase


def _kutner(parser: Parser, whole: str) -> Expr | None:
    """σ²{b₁}, σ{b₀, b₁} and s{Ŷ}: operators if the braces hold something random."""
    if parser.peek() not in (r"\{", "("):
        return None
    start, braces = parser.at, parser.peek() != "("
    parts = parser.split(parser.argument(), ",")
    args = [parser.read(part) for part in parts]
    simple = all(isinstance(arg, Sym) for arg in args)
    if len(args) > 2 or not (braces or simple) or not all(map(parser.context.is_random, args)):
        parser.at = start
        return None
    tree: Expr = Moment("Cov" if len(args) == 2 else "Var", tuple(args))
    tree = _estimated(tree) if whole[0] == "s" else tree
    return tree if len(args) == 2 or whole.endswith("}") else sqrt(tree)


def _arguments(parser: Parser, span: range) -> list[Expr]:
    """The arguments of a moment. A condition on x is dropped, as x is fixed throughout."""
    if parser.inside(span)[:1] == ["("] and parser.partner[span.start] == span.stop - 1:
        span = span[1:-1]
    places = list(parser.outer(span))
    bars = [place for place in places if parser.texts[place] in ("|", r"\|")]
    cuts = [place for place in places if parser.texts[place] == r"\mid"]
    if not cuts and len(bars) % 2:  # the other bars pair up as absolute values
        cuts = bars[-1:]
    values: dict[Expr, Expr] = {}
    if cuts:
        condition = set(parser.texts[cuts[0] + 1 : span.stop])
        if not condition & {"x", "X"} or condition & {"y", "Y", r"\epsilon", r"\hat", "u", "e"}:
            raise parser.error("Only a condition on x can be read", cuts[0])
        values = _at_value(parser, range(cuts[0] + 1, span.stop))
        span = range(span.start, cuts[0])
    return [substitute(parser.read(part), values) for part in parser.split(span, ",")]


def _at_value(parser: Parser, condition: range) -> dict[Expr, Expr]:
    """Given X = 3, or just x₀, a plain Y is a new response there."""
    *named, last = parser.split(condition, "=")
    texts = parser.inside(last)
    if len(named) > 1 or "," in parser.inside(condition) or r"\mathbf" in texts or parser.matrices:
        return {}
    if not named and not (texts[1:2] == ["_"] and texts[-1] != "n"):
        return {}
    value = parser.read(last)
    if value == Sym("x"):
        return {}
    place = value.indices if isinstance(value, Sym) and value.name == "x" else ()
    if place:
        return {Sym("y"): Sym("y", place), Sym(r"\hat{y}"): Sym("fitted", place)}
    values: dict[Expr, Expr] = {Sym(r"\hat{y}"): intercept + slope * value}
    for response in (Sym("y"), y) if named else (Sym("y"),):
        values[response] = beta_0 + beta_1 * value + Sym("error", (Point("*"),))
    return values
