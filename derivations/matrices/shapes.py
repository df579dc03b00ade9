"""Work out the shape of every part of a matrix formula. Both judges start from the result."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import combinations, pairwise, product
from typing import Any

from derivations import tree
from derivations.context import Context
from derivations.matrices import model
from derivations.matrices.model import transpose
from derivations.matrices.stacking import stacked
from derivations.matrices.terms import Dimension, Shaped, ShapeError, Size, Term
from derivations.model import PARAMETERS, mean_y
from derivations.printing import to_text
from derivations.tree import ONE, TWO, ZERO, Expr, Func, Relation, Sym

MAX_POWER = 12
MAX_PARTS = 20_000
# These belong to the regression on one x, whose X is a column of ones beside x.
_SIMPLE = {"slope", "intercept", "beta_0", "beta_1", "mean_x", "sxx", "sxy"}


def shaped(
    relations: Sequence[Relation], context: Context, unfolds: Callable[[str], bool] | None = None
) -> Shaped:
    """Try a small letter as a number first, then as a vector; and both layouts of a gradient."""
    trees = [each.difference for each in relations] + [context.error_variance or ZERO]
    nodes = [node for each in trees for node in context.nodes(each)]
    turned = {
        node.arg for node in nodes if isinstance(node, Func) and node.name in ("transpose", "norm")
    }
    entrywise = _is_about_one_predictor(trees, nodes, turned, context)
    letters = {node for node in nodes if isinstance(node, Sym) and _is_free(node, context)}
    vectors = {unbolded(n) for n in letters if n in turned or n.name.startswith(r"\mathbf")}
    doubtful = sorted({*map(unbolded, letters)} - vectors)[:6]
    written = (node for each in trees for node in tree.walk(each))
    has_gradient = any(isinstance(node, tree.Derivative) for node in written)
    choices = (chosen for count in range(4) for chosen in combinations(doubtful, count))
    failures = []
    for chosen, by_rows in product(choices, (False, True) if has_gradient else (False,)):
        shaper = _Shaper(context, unfolds, entrywise, vectors | set(chosen), by_rows)
        try:
            found = shaper.run(relations)
            x = shaper.names.get(repr(Sym("x")))
            if x and x.rows == "n" and not has_gradient:  # an x with n entries is the predictor
                return _Shaper(context, unfolds, True, shaper.vectors, False).run(relations)
            return found
        except ShapeError as error:
            failures.append(error)
    raise failures[0]


def _is_about_one_predictor(
    trees: list[Expr], nodes: list[Expr], turned: set[Expr], context: Context
) -> bool:
    """Whether they write out entries or use that model's names. A transposed xᵢ is a row of X."""
    opaque = context.without(["fitted", "residual", "error", "hat"])
    reach = frozenset().union(*map(opaque.reach, trees))
    if reach & _SIMPLE or any(isinstance(node, tree.Matrix) for node in nodes):
        return True
    rows_of_x = any(isinstance(node, Sym) and node.name == "x" and node.indices for node in turned)
    return bool(reach & {"x[]", "hat[]"}) and not rows_of_x


def _is_free(name: Sym, context: Context) -> bool:
    return not (context.definition(name) or name in model.SHAPES or name.name in {*PARAMETERS, "p"})


def unbolded(name: Sym) -> str:
    """A name without its bold, which authors drop at will."""
    bold = re.fullmatch(r"\\mathbf\{(.*)\}", name.name)
    return bold[1] if bold else name.name


def _number(kind: str, *args: Term, detail: Any = None) -> Term:
    return Term(kind, Dimension(1), Dimension(1), args, detail)


def _transposed(term: Term) -> Term:
    return Term("transpose", term.width, term.height, [term])


@dataclass
class _Shaper:
    context: Context
    unfolds: Callable[[str], bool] | None
    entrywise: bool
    vectors: set[str]
    by_rows: bool  # a gradient is a row
    names: dict[str, Term] = field(default_factory=dict)
    variables: dict[Expr, Term] = field(default_factory=dict)
    parts: int = 0

    def run(self, relations: Sequence[Relation]) -> Shaped:
        found = []
        for relation in relations:
            left, right = self.alike([relation.left, relation.right])
            found.append((left, relation.sign, right))
        covariance = None
        if self.context.error_variance:
            _, covariance = self.alike([model.identity_n, self.context.error_variance])
        terms = [side for left, _, right in found for side in (left, right)]
        count = 0
        for part in (part for term in (*terms, covariance) if term for part in term.parts()):
            if part.kind == "trace" and part.args[0].rows == "?":
                if all(each.is_number for each in part.parts() if each.kind == "name"):
                    raise ShapeError("the size of I is not known")
            for dimension in (part.height.root, part.width.root):
                if dimension.known is None:
                    dimension.known, count = f"m{count}", count + 1
        return Shaped(found, covariance, self.entrywise)

    def size(self, size: Size) -> Dimension:
        return Dimension(2 if size == "p" and self.entrywise else size)

    def misfit(self, problem: str, *pairs: tuple[Expr, Term]) -> ShapeError:
        shapes = (f"{to_text(node)} is {term.rows} by {term.columns}" for node, term in pairs)
        return ShapeError(f"{problem}: {' and '.join(shapes)}")

    def alike(self, nodes: Sequence[Expr]) -> list[Term]:
        """Terms that are added or compared. Authors write 1 for 𝟏 or I, and ȳ for ȳ𝟏."""
        terms = [self.of(node) for node in nodes]
        wide = next((term for term in terms if not term.is_number and term.kind != "zero"), None)
        for place, node in enumerate(nodes if wide else ()):
            core = node.arg if isinstance(node, tree.Neg) else node
            if wide and wide.columns == 1 and core in (ONE, mean_y):
                terms[place] = self.scaled(terms[place], self.of(model.ones))
            elif core == ONE:
                terms[place] = self.scaled(terms[place], self.of(model.identity))
        for node, term in zip(nodes, terms, strict=True):
            if not (term.height.matches(terms[0].height) and term.width.matches(terms[0].width)):
                raise self.misfit("the shapes do not fit", (nodes[0], terms[0]), (node, term))
        return terms

    def of(self, node: Expr) -> Term:
        self.parts += 1
        if self.parts > MAX_PARTS:
            raise ShapeError("it is too large")
        if node == ZERO:
            return Term("zero", Dimension(), Dimension())
        if self.entrywise and self._is_scalar(node):
            return _number("scalar", detail=node)
        match node:
            case tree.Num(value):
                return _number("number", detail=value)
            case Sym() | tree.Call():
                return self.name(node)
            case tree.Add(terms):
                parts = self.alike(terms)
                return Term("add", parts[0].height, parts[0].width, parts)
            case tree.Neg(arg):
                return self.scaled(_number("number", detail=-ONE.value), self.of(arg))
            case tree.Mul(factors):
                return self.product(factors)
            case tree.Div(top, bottom):
                return self.scaled(
                    _number("inverse", self.number(bottom), detail=bottom), self.of(top)
                )
            case tree.Pow(base, exponent):
                return self.power(base, exponent)
            case Func("transpose", arg):
                return _transposed(self.of(model.ones if arg == ONE else arg))
            case Func("trace", arg):
                return _number("trace", self.square(arg, "only a square matrix has a trace"))
            case Func("norm", arg):
                return _number("function", self.number(transpose(arg) * arg), detail="sqrt")
            case Func(name, arg):
                return _number("function", self.number(arg), detail=name)
            case tree.Moment("E", (arg,)):
                return Term("E", (inner := self.of(arg)).height, inner.width, [inner])
            case tree.Moment(_, args):
                first, second = self.column(args[0]), self.column(args[-1])
                return Term("Cov", first.height, second.height, [first, second])
            case tree.Derivative():
                return self.gradient(node)
            case tree.Sum() | tree.Mean() if product := stacked(node):
                return self.of(product)
            case tree.Matrix(entries, columns):
                cells = [self.number(entry) for entry in entries]
                return Term("entries", Dimension(len(cells) // columns), Dimension(columns), cells)
        raise ShapeError(f"{to_text(node)} is not understood in matrix form")

    def _is_scalar(self, node: Expr) -> bool:
        return not any(
            isinstance(part, tree.Matrix)
            or (isinstance(part, Func) and part.name in ("transpose", "trace", "norm"))
            or (isinstance(part, Sym) and (part == model.p or self._own_shape(part)))
            for part in self.context.nodes(node)
        )

    def _own_shape(self, name: Sym) -> tuple[Size | None, Size | None] | None:
        if name in model.SHAPES:
            return model.SHAPES[name]
        if name.indices or self.context.definition(name):
            return None
        letter = unbolded(name).replace(r"\hat{", "").replace(r"\tilde{", "").lstrip("\\")
        if letter[0].isupper():
            return None, None
        return (
            ("n" if letter == "x" and self.entrywise else None, 1)
            if unbolded(name) in self.vectors
            else None
        )

    def name(self, node: Sym | tree.Call) -> Term:
        if node in self.variables:
            return self.variables[node]
        if node in (tree.N, model.p):
            return _number("size", detail=self.size(node.name).known)
        if node in model.IDENTITIES:
            size = self.size(known) if (known := model.IDENTITIES[node]) else Dimension()
            return Term("identity", size, size)
        if node == model.ones:
            return Term("ones", Dimension("n"), Dimension(1))
        if isinstance(node, Sym) and node.indices:
            return self.subscripted(node)
        if (body := self.context.unfold(node)) is not None:
            term = self.of(body)
            if self.unfolds is None or self.unfolds(node.name):
                return term
            return Term("name", term.height, term.width, detail=node)
        if isinstance(node, tree.Call):
            raise ShapeError(f"{to_text(node)} is not defined")
        return self.arbitrary(node)

    def subscripted(self, node: Sym) -> Term:
        if node.name == model.UNIT:
            return Term("name", Dimension("n"), Dimension(1), detail=node)
        if picked := model.picked_out(node):
            return self.of(picked)
        if tree.free_indices(node):
            raise ShapeError(f"the single row or entry {to_text(node)} is not understood")
        if node.name in model.VECTORS:
            raise ShapeError(f"the new observation {to_text(node)} is not understood")
        return self.arbitrary(node)

    def arbitrary(self, node: Sym) -> Term:
        key = repr(Sym(unbolded(node), node.indices))
        if key not in self.names:
            column = (None, 1) if node.indices and node.name in self.vectors else None
            rows, columns = self._own_shape(node) or column or (1, 1)
            height = self.size(rows) if rows else Dimension(several=True)
            width = self.size(columns) if columns else Dimension()
            self.names[key] = Term("name", height, width, detail=node)
        return self.names[key]

    def number(self, node: Expr) -> Term:
        term = self.of(node)
        if term.kind == "zero":  # it takes any shape
            term.height.matches(Dimension(1))
            term.width.matches(Dimension(1))
        if not term.is_number:
            raise self.misfit("a single number is needed", (node, term))
        return term

    def column(self, node: Expr) -> Term:
        term = self.of(node)
        if not term.width.matches(Dimension(1)):
            raise self.misfit("a column is needed", (node, term))
        return term

    def square(self, node: Expr, problem: str) -> Term:
        term = self.of(node)
        if not term.height.matches(term.width):
            raise self.misfit(problem, (node, term))
        return term

    def scaled(self, number: Term, term: Term) -> Term:
        return Term("scale", term.height, term.width, [number, term])

    def product(self, nodes: Sequence[Expr]) -> Term:
        """Numbers move to the front; so does any run of factors that comes to 1 by 1."""
        numbers: list[Term] = []
        chain: list[tuple[Expr, Term]] = []
        for node in nodes:
            term = self.of(model.ones if node == ONE and chain else node)
            if term.is_number or (term.kind == "zero" and not chain):
                numbers.append(self.number(node))
                continue
            if chain and not chain[-1][1].width.matches(term.height):
                if term.rows != 1 or term.columns == 1:  # a row may yet close into a number
                    raise self.misfit("the shapes do not fit", chain[-1], (node, term))
            chain.append((node, term))
            starts = [place for place, (_, each) in enumerate(chain) if each.rows == 1]
            if term.columns == 1 and starts:
                numbers.append(_number("product", *(each for _, each in chain[starts[-1] :])))
                del chain[starts[-1] :]
        for first, second in pairwise(chain):
            if not first[1].width.matches(second[1].height):
                raise self.misfit("the shapes do not fit", first, second)
        terms = [term for _, term in chain] or [numbers.pop()]
        result = Term("product", terms[0].height, terms[-1].width, terms)
        for number in numbers:
            result = self.scaled(number, result)
        return result

    def power(self, base: Expr, exponent: Expr) -> Term:
        if isinstance(base, Func) and base.name == "norm" and exponent == TWO:
            return self.number(transpose(base.arg) * base.arg)
        inverse = isinstance(exponent, tree.Neg)
        count = exponent.arg if isinstance(exponent, tree.Neg) else exponent
        if not (isinstance(count, tree.Num) and count.value in range(1, MAX_POWER + 1)):
            if not self.of(base).is_number:
                raise ShapeError("only whole powers of a matrix are understood")
            return _number("function", self.number(base), self.number(exponent), detail="power")
        term = self.square(
            base, f"only a square matrix has {'an inverse' if inverse else 'powers'}"
        )
        if inverse:
            term = Term("inverse", term.height, term.width, [term], base)
        return Term("product", term.height, term.width, [term] * int(count.value))

    def gradient(self, node: tree.Derivative) -> Term:
        """`args` are the body, the variable as it stands there, and the variable's value."""
        body, variable, name = node.body, node.variable, node.by
        if not isinstance(name, Sym) or name in (tree.N, model.p) or tree.free_indices(name):
            raise ShapeError(f"a derivative by {to_text(variable)} is not understood")
        value, outer = self.column(name), self.variables
        own = outer.get(name) or Term("variable", value.height, value.width, detail=name)
        self.variables = {**outer, name: own}
        inner = self.of(body)
        self.variables = outer
        inner = _transposed(inner) if inner.rows == 1 and not inner.is_number else inner
        if not inner.width.matches(Dimension(1)):
            raise self.misfit("only a number or a vector has a gradient", (body, inner))
        term = Term("gradient", value.height, inner.height, [inner, own, value])
        if node.by_square:
            return self.scaled(_number("inverse", self.number(2 * name), detail=name), term)
        turned = name != variable
        return _transposed(term) if turned != self.by_rows else term
