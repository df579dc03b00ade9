"""Random formulas of every kind that the judges know, with equal rewrites and one-token slips."""

from dataclasses import replace

from derivations import model as m
from derivations.matrices import model as mm
from derivations.tree import (
    ONE,
    TWO,
    ZERO,
    Add,
    Derivative,
    Div,
    Func,
    Index,
    Mean,
    Moment,
    Mul,
    N,
    Neg,
    Point,
    Pow,
    Relation,
    Sum,
    Sym,
    children,
    free_indices,
    map_children,
    number,
    walk,
)

A, B = Sym("a"), Sym("c")
CONSTANTS = [N, A, B, m.mean_x, m.sxx, m.beta_0, m.beta_1, m.sigma, ONE, TWO, number(3)]
STATISTICS = [m.mean_y, m.sxy, m.syy, m.slope, m.intercept, m.ss_residual]
KINDS = ("algebra", "root", "derivative", "moment")


def scalar(rng, kind, depth=3, indices=(), inside=""):
    """A formula of one of the KINDS whose free indices are among `indices`."""

    def part(indices=indices, inside=inside):
        return scalar(rng, kind, depth - 1, indices, inside)

    if depth <= 0 or rng.random() < 0.08:
        return leaf(rng, indices)
    forms = ["add", "add", "mul", "mul", "square", "sum", "sum", "sum", "div", "mean"]
    if kind != "algebra" and kind != inside:
        forms += [kind] * 5
    if kind == "derivative" and inside:
        forms += ["root", "a"]
    match rng.choice(forms):
        case "add":
            return Add((part(), Neg(part()) if rng.random() < 0.5 else part()))
        case "mul":
            return Mul((part(), part()))
        case "a":
            return Add((part(), Mul((A, part()))))
        case "square":
            return Pow(part(), TWO)
        case "div":
            return Div(part(), rng.choice([N, m.sxx, N - 1]) if inside == "moment" else part())
        case "mean":
            return Mean(Sym(rng.choice(["w", "residual"]), (m.i,)))
        case "sum":
            index = rng.choice("iijk")
            total = Sum(part((*indices, index)), index)
            others = [Index(other) for other in indices if other != index]
            limits = [{}] * 6 + [{"lower": TWO}, {"upper": N - 1}, {"product": kind == "root"}]
            limits += [{key: other} for other in others for key in ("skip", "upper")]
            return replace(total, **rng.choice(limits))
        case "root":
            name = rng.choice(["sqrt", "sqrt", "abs", "abs", "log", "exp", "power"])
            if name == "power":
                return Pow(part(), rng.choice([N, N / 2, Neg(ONE), Div(number(3), TWO)]))
            return Func(
                name, Pow(part(), TWO) + rng.choice([0, 1]) if rng.random() < 0.3 else part()
            )
        case "derivative":
            variable = rng.choice([A, A, A, m.slope, m.beta_1, m.sigma**2])
            if rng.random() < 0.4:
                places = [*map(Index, indices * 2), ONE, N, Point("0")]
                variable = Sym(rng.choice("xy"), (rng.choice(places),))
            body = part(inside=kind)  # in LaTeX, ∂SSE/∂β₁ means the criterion and not its minimum
            return Derivative(body + 1 if body == m.ss_residual else body, variable)
    operator = rng.choice(["E", "E", "Var", "Cov"])
    return Moment(operator, tuple(part(inside=kind) for _ in range(1 + (operator == "Cov"))))


def leaf(rng, indices):
    roll = rng.random()
    if indices and roll < 0.07:
        i, j = (Index(rng.choice(indices)) for _ in "ij")
        return i if roll < 0.03 else Sym(rng.choice(["hat", m.kronecker.name]), (i, j))
    name = rng.choice(["x", "x", "y", "y", "w", "residual", "fitted", "error"])
    if indices and roll < 0.7:
        return Sym(name, (Index(rng.choice(indices)),))
    if 0.7 <= roll < 0.76 and name != "w":
        return Sym(name, (rng.choice([ONE, number(3), N, N - 1, Point("0")]),))
    return rng.choice(CONSTANTS + STATISTICS)


def famous_inequality(rng):
    """The smaller side and the larger, which may need signs that these parts do not have."""
    a, b = (scalar(rng, "algebra", rng.choice([0, 0, 1]), "i") for _ in "ab")
    c = scalar(rng, "algebra", 1)
    return rng.choice(
        [
            (Func("abs", Sum(a * b)), Sum(Func("abs", a * b))),
            (Sum(a) ** 2, Sum(a**2 / b) * Sum(b)),
            (Sum(a), Sum(a + b**2)),
            (a * b, Sum(a * b)),
            (a**2, Sum(a**2) * c),
            (Func("log", c) * b, (c - 1) * b),
            (Func("log", a) - Func("log", b), a / b - 1),
            (c + 1, Func("exp", c)),
            (c, Func("exp", a) * c),
        ]
    )


def hypotheses(rng):
    w = Sym("w", (m.i,))
    known = [
        Relation(Sum(w), "=", ZERO),
        Relation(Sum(w * m.x), "=", ONE),
        Relation(m.mean_x, "=", ZERO),
        Relation(m.beta_1, "=", ZERO),
        Relation(m.sxy, "=", ZERO),
        Relation(A * B, "=", ZERO),
        Relation(m.x * (1 - m.x), "=", ZERO),
        Relation(w, "=", m.x * m.y),
        Relation(Sum(w**2), "=", ZERO),
        Relation(m.ss_residual, "=", ZERO),
        Relation(w, ">", ZERO),
        Relation(m.x, ">=", ZERO),
        Relation(A, "<", B),
        Relation(A, ">", ZERO),
        Relation(m.i, "!=", m.j),
    ]
    return rng.sample(known, rng.choice([0, 0, 1, 2]))


def change_one(rng, tree, change):
    """Apply `change` at one random node."""
    chosen = rng.choice(list(walk(tree)))

    def visit(node):
        if node is chosen:
            return change(rng, node)
        if isinstance(node, Sum | Mean | Derivative):  # limits and variables stay as they are
            return replace(node, body=visit(node.body))
        return node if isinstance(node, Sym) else map_children(node, visit)

    return visit(tree)


def equal(rng, node):
    """One rewrite that keeps the value."""
    match node:
        case Mul((left, Add(terms))):
            return Add(tuple(Mul((left, term)) for term in terms))
        case Mul(parts) | Add(parts):
            return type(node)(parts[::-1])
        case Pow(base, exponent) if exponent == TWO:
            return Mul((base, base))
        case Sum(Add(terms), product=False):
            return Add(tuple(replace(node, body=term) for term in terms))
        case Sum(Mul((left, right)), product=False) if node.index not in free_indices(left):
            return Mul((left, replace(node, body=right)))
        case Sum(Sum() as inner) if node == Sum(Sum(inner.body, inner.index), node.index):
            swapped = Sum(Sum(inner.body, node.index), inner.index)
            return node if inner.index == node.index else swapped
        case Mean(body, index):
            return Div(Sum(body, index), N)
        case Moment("Var", (arg,)):
            return Moment("E", (Pow(arg, TWO),)) - Pow(Moment("E", (arg,)), TWO)
        case Sym() if m.standard().definition(node):
            return m.standard().unfold(node)
    return Add((node, A, Neg(A)))


def slip(rng, node):
    """One change of the kind that authors make, or that an unsound prover would."""
    if isinstance(node, Func | Moment | Derivative | Sum) and rng.random() < 0.6:
        inner = children(node)[0]
        if isinstance(inner, Add | Mul | Div) and not isinstance(node, Derivative):
            return map_children(
                inner, lambda part: map_children(node, lambda old: part if old is inner else old)
            )
        return rng.choice([inner, ZERO])
    return rng.choice([Neg(node), Pow(node, TWO), Func("abs", node), node + 1, leaf(rng, ())])


def matrix(rng, rows, columns, depth=3, inside=False):
    """A formula of this shape; sizes are "n", "p" or 1."""

    def part(rows=rows, columns=columns, inside=inside):
        return matrix(rng, rows, columns, depth - 1, inside)

    gram = mm.transpose(mm.X) * mm.X
    leaves = {
        ("n", "p"): [mm.X],
        ("n", 1): [mm.y, mm.errors, mm.residuals, mm.fitted, mm.ones],
        ("p", 1): [mm.beta, mm.estimates],
        ("n", "n"): [mm.H, mm.M, mm.identity_n, Sym("A") * mm.identity_n],
        ("p", "p"): [gram, gram**-1, (gram + Sym(r"\lambda") * mm.identity) ** -1],
        (1, 1): [N, mm.p, m.sigma, TWO],
    }
    if depth <= 0 or rng.random() < 0.1:
        if (rows, columns) in leaves:
            return rng.choice(leaves[rows, columns])
        return mm.transpose(rng.choice(leaves[columns, rows]))
    size = rng.choice(["n", "n", "p", "p", 1])
    form = rng.choice(["add", "mul", "mul", "mul", "turn", "special", "E"])
    if form == "add":
        return Add((part(), Neg(part())))
    if form == "turn":
        return mm.transpose(part(columns, rows))
    if form == "E" and not inside:
        if rng.random() < 0.5:
            return Moment("E", (part(inside=True),))
        return Moment("Cov", (part(rows, 1, True), part(columns, 1, True)))
    if form == "special" and rows == columns == 1:
        return Func("trace", part(size, size))
    if form == "special" and (rows, columns) == ("p", 1):
        return Derivative(part(1, 1, True), mm.beta)
    if form == "special" and rows == columns and not inside:
        return Pow(part(), Neg(ONE))
    return Mul((part(rows, size), part(size, columns)))
