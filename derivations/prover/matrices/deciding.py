"""Put the two sides of a matrix relation in normal form, and compare them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

from flint import fmpq

from derivations import model as scalar_model
from derivations.context import Context
from derivations.matrices import model
from derivations.matrices.entries import scalar_claims
from derivations.matrices.shapes import shaped
from derivations.matrices.terms import Shaped, ShapeError, Term
from derivations.prover import scalars
from derivations.prover.conditions import essential
from derivations.prover.derivatives import by_name
from derivations.prover.equations import eliminate
from derivations.prover.field import ANY_SIGN, NON_NEGATIVE, POSITIVE, Ratio, Sign, Undecided
from derivations.prover.functions import Functions
from derivations.prover.matrices.calculus import ERROR, PARAMETERS, Expectation, gradient, jacobian
from derivations.prover.matrices.words import ONES, Algebra, Letter, Words
from derivations.prover.means import EVERYTHING, Means, Outcome
from derivations.prover.signs import SIGNS, ZERO_SIGN, negated
from derivations.tree import TWO, ZERO, Expr, Relation

MAX_SQUARES = 8  # that are compared in pairs


@dataclass
class MatrixForm:
    algebra: Algebra
    context: Context
    means: Means
    expectation: Expectation
    depth: int = 0  # of enclosing moments
    has_moments: bool = False
    divisors: list[Expr] = field(default_factory=list)  # the numbers that must not be zero
    squares: list[tuple[Words, bool]] = field(default_factory=list)  # A of each AA′, or of Var(A)

    def of(self, term: Term) -> Words:
        algebra, numbers = self.algebra, self.algebra.field
        match term.kind:
            case "zero":
                return Words(term.rows, term.columns, {})
            case "identity":
                return Words(term.rows, term.columns, {(): numbers.one})
            case "ones":
                return algebra.letter(ONES)
            case "number":
                return algebra.number(
                    numbers.lift(fmpq(term.detail.numerator, term.detail.denominator))
                )
            case "size":
                return algebra.number(algebra.size(term.detail))
            case "name" | "variable":
                return self._name(term)
            case "E" | "Cov":
                return self._moment(term)
            case "gradient":
                return self._gradient(term)
        args = [self.of(arg) for arg in term.args]
        match term.kind:
            case "add":
                return algebra.add(*args)
            case "scale":
                return algebra.scale(algebra.value(args[0]), args[1])
            case "product":
                return self._product(args)
            case "transpose":
                return algebra.transpose(args[0])
            case "trace":
                return algebra.number(algebra.trace(args[0]))
            case "inverse":
                if term.is_number and 0 in numbers.sign_of(algebra.value(args[0])):
                    self.divisors.append(term.detail)
                return algebra.inverse(args[0])
            case "function" if term.detail != "sign":
                return algebra.number(getattr(numbers, term.detail)(*map(algebra.value, args)))
        raise Undecided("a part of it is not understood in matrix form")

    def _product(self, factors: list[Words]) -> Words:
        algebra, half = self.algebra, len(factors) // 2
        if half and not self.depth:
            self.squares.append((algebra.multiply(*factors[:half]), False))
        return algebra.multiply(*factors)

    def _letter(self, term: Term) -> Letter:
        name = term.detail
        if term.kind == "variable":
            return Letter(
                "∂" + name.name, False, term.rows, term.columns, False, frozenset({name.name})
            )
        reach, random = self.context.reach(name), self.context.is_random(name)
        return Letter(repr(name), False, term.rows, term.columns, random, reach)

    def _name(self, term: Term) -> Words:
        algebra, name, letter = self.algebra, term.detail, self._letter(term)
        if self.depth and self.expectation.covariance and term.kind == "name":
            if name == model.errors:
                return algebra.letter(ERROR)
            if name == model.y:
                parts = (
                    Letter(repr(each), False, *model.SHAPES[each], False, self.context.reach(each))
                    for each in (model.X, model.beta)
                )
                return algebra.add(
                    algebra.multiply(*map(algebra.letter, parts)), algebra.letter(ERROR)
                )
        if not term.is_number:
            return algebra.letter(letter)
        positive = name.name in scalar_model.POSITIVE and not self.context.definition(name)
        return algebra.number(
            algebra.field.atom(
                term.kind,
                name.name if term.kind == "variable" else letter.name,
                names=letter.needs,
                random=letter.random,
                sign=POSITIVE if positive else ANY_SIGN,
            )
        )

    def _moment(self, term: Term) -> Words:
        algebra, mean = self.algebra, self.expectation.of
        self.has_moments = True
        self.depth += 1
        args = [self.of(arg) for arg in term.args]
        self.depth -= 1
        if not self.means.moments:
            name = f"{term.kind}({','.join(arg.key for arg in args)})"
            letter = algebra.opaque(name, term.rows, term.columns, *args)
            return algebra.letter(letter._replace(random=False, needs=letter.needs | PARAMETERS))
        if term.kind == "E":
            return mean(args[0])
        self.squares.append((args[0], True))
        return self.covariance(*args)

    def covariance(self, first: Words, second: Words) -> Words:
        algebra = self.algebra
        first, second = (
            algebra.subtract(each, self.expectation.of(each)) for each in (first, second)
        )
        return self.expectation.of(algebra.multiply(first, algebra.transpose(second)))

    def _gradient(self, term: Term) -> Words:
        algebra, numbers = self.algebra, self.algebra.field
        inside, own, at = term.args
        if any(part.kind in ("E", "Cov") for part in inside.parts()):
            raise Undecided("it differentiates an expectation")
        body, variable, value = self.of(inside), self._letter(own), self.of(at)
        if not self.means.derivatives:
            name = f"∂({body.key})/{variable.name}"
            return algebra.letter(algebra.opaque(name, term.rows, term.columns, body, value))
        names = (part.detail for part in inside.parts() if part.kind == "name")
        if any(variable.needs <= self.context.reach(name) for name in names):
            raise Undecided("a name inside a gradient depends on its variable")
        if own.is_number:
            (atom,) = algebra.value(self.of(own)).atoms
            if any(variable.needs <= letter.needs for word in body.terms for letter in word):
                raise Undecided("a name or inverse inside a gradient depends on its variable")
            slopes = {word: by_name(numbers, each, atom) for word, each in body.terms.items()}
            parts = (
                (w, numbers.replace(each, atom, algebra.value(value))) for w, each in slopes.items()
            )
            return algebra.transpose(algebra.combine(parts, body.rows, 1))
        result = (
            gradient(algebra, algebra.value(body), variable)
            if inside.is_number
            else jacobian(algebra, body, variable)
        )
        return algebra.substitute(result, lambda letter: value if letter == variable else None)


def decide(
    claim: Relation, context: Context, means: Means, hypotheses: Sequence[Relation], size: int
) -> Outcome:
    relations = [claim, *hypotheses, *(lemma.claim for lemma in means.lemmas)]
    try:
        shapes = shaped(
            relations, context, None if means.unfold is None else means.unfold.__contains__
        )
        if shapes.entrywise:
            return _by_entries(
                shaped(relations[: 1 + len(hypotheses)], context), context, means, size
            )
    except ShapeError as error:
        raise Undecided(str(error)) from None
    signs = [SIGNS[relation.sign] for relation in relations]
    algebra = Algebra(Functions(size))
    numbers = algebra.field
    form = MatrixForm(algebra, context, means, Expectation(algebra, None))
    numbers.assume(numbers.n - algebra.size("p") - 1, NON_NEGATIVE)
    numbers.assume(algebra.size("p") - 1, NON_NEGATIVE)
    numbers.never_zero((numbers.n - algebra.size("p")).num)
    if means.errors and not context.other_errors:
        form.expectation.covariance = _covariance(form, shapes.covariance)
    on_y = False
    for place, ((left, _, right), sign) in enumerate(
        zip(shapes.relations[1:], signs[1:], strict=True)
    ):
        difference = algebra.subtract(form.of(left), form.of(right))
        on_y |= place < len(hypotheses) and algebra.opaque("", 1, 1, difference).random
        if sign == ZERO_SIGN:
            algebra.equate(difference)
        elif left.is_number:
            numbers.assume(algebra.value(difference), sign)
    left, _, right = shapes.relations[0]
    if left.kind == right.kind == "function" and left.detail == right.detail == "sqrt":
        (left,), (right,) = left.args, right.args  # norms compare as their squares do
    difference = algebra.subtract(form.of(left), form.of(right))
    difference = algebra.combine(difference.terms.items(), left.rows, left.columns)
    if on_y and form.has_moments:
        raise Undecided("a hypothesis on y leaves its expectations unknown")
    holds, order = _holds(form, difference, signs[0]), form.expectation.order
    # An inverse exists wherever the claim has a value, and X′X always has one.
    conditions = [Relation(each, "!=", ZERO) for each in form.divisors]
    return Outcome(holds and (order < 3 or means.normal), 4 if order > 2 else order, conditions)


def _by_entries(shapes: Shaped, context: Context, means: Means, size: int) -> Outcome:
    """Explicit entries are worked out in full, so a step's reason does not narrow them."""
    claims, scalar = scalar_claims(shapes, context)
    everything = replace(EVERYTHING, normal=means.normal)
    outcomes = [
        scalars.decide(each, scalar, everything, scalar.hypotheses, size) for each in claims
    ]
    parts = (
        part
        for left, _, right in shapes.relations
        for side in (left, right)
        for part in side.parts()
    )
    has_design = any(part.kind == "size" or part.detail in (model.X, model.beta) for part in parts)
    conditions = essential([each for found in outcomes for each in found.conditions], (), scalar)
    return Outcome(
        all(outcome.holds for outcome in outcomes),
        max(outcome.error_level for outcome in outcomes),
        [Relation(model.p, "=", TWO), *conditions] if has_design else conditions,
    )


def _covariance(form: MatrixForm, given: Term | None) -> Words:
    algebra = form.algebra
    if given is None:
        sigma = algebra.field.atom(
            "name", repr(scalar_model.sigma), names=frozenset({"sigma"}), sign=POSITIVE
        )
        return Words("n", "n", {(): sigma**2})
    core = given  # a covariance matrix is symmetric, and so is its inverse
    while core.kind in ("scale", "inverse") or (core.kind == "product" and len(core.args) == 1):
        core = core.args[-1]
    algebra.equate(algebra.subtract(algebra.transpose(form.of(core)), form.of(core)))
    return form.of(given)


def _holds(form: MatrixForm, difference: Words, sign: Sign) -> bool:
    algebra = form.algebra
    if 0 in sign and _is_zero(algebra, difference, 2):
        return True
    if sign == ZERO_SIGN:
        return False
    if (difference.rows, difference.columns) == (1, 1):
        value, _ = eliminate(
            algebra.value(difference), algebra.field.equations, algebra.field.is_nonzero
        )
        if algebra.field.sign_of(value) <= sign:
            return True
    if sign == negated(NON_NEGATIVE):
        difference = algebra.scale(-algebra.field.one, difference)
    elif sign != NON_NEGATIVE:
        return False
    return algebra.is_sum_of_squares(difference) or any(
        _is_multiple(algebra, difference, square) for square in _squares(form, difference)
    )


def _is_zero(algebra: Algebra, matrix: Words, tries: int) -> bool:
    numbers = algebra.field
    reduced = (
        eliminate(each, numbers.equations, numbers.is_nonzero)[0] for each in matrix.terms.values()
    )
    if not any(reduced):
        return True
    # Multiplying by an invertible matrix keeps zero apart from the rest, and clears its inverse.
    for side in (matrix, algebra.transpose(matrix)) if tries else ():
        for letter in dict.fromkeys(word[0] for word in side.terms if word):
            if letter.name in algebra.inverses:
                cleared = algebra.multiply(algebra.inverse(algebra.letter(letter)), side)
                if _is_zero(algebra, cleared, tries - 1):
                    return True
    return False


def _squares(form: MatrixForm, difference: Words) -> Iterator[Words]:
    """Matrices that are positive semi-definite and might be this difference."""
    algebra = form.algebra
    if difference.rows != difference.columns:
        return
    found = {
        (each.key, random): each for each, random in form.squares if each.rows == difference.rows
    }
    bases = [(each, random) for (_, random), each in found.items()][:MAX_SQUARES]
    for (first, random), (second, alike) in combinations(list(bases), 2):
        if random == alike and first.columns == second.columns:
            bases.append((algebra.subtract(first, second), random))
    bases.append((difference, False))  # a symmetric idempotent matrix is its own square
    ends = {word[:1] for word in difference.terms if word}
    ends |= {
        algebra.products[a][:1]
        for v in difference.terms.values()
        for a in v.atoms
        if a in algebra.products
    }
    bases += [(algebra.letter(end[0]), False) for end in sorted(ends, key=str)]
    projections = [
        algebra.multiply(
            algebra.word(word[1:], word[1].rows, word[0].rows),
            algebra.inverse(inner),
            algebra.word(word[:1], word[0].rows, word[1].rows),
        )
        for inner in list(algebra.inverses.values())
        for word in inner.terms
        if len(inner.terms) == 1 and len(word) == 2
    ]
    for base, random in bases:
        if random:
            yield form.covariance(base, base)
            continue
        parts = [algebra.multiply(base, each) for each in projections if each.rows == base.columns]
        for part in (base, *parts, *(algebra.subtract(base, each) for each in parts)):
            yield algebra.multiply(part, algebra.transpose(part))


def _is_multiple(algebra: Algebra, difference: Words, square: Words) -> bool:
    shared = [word for word in square.terms if word in difference.terms]
    if not shared:
        return False
    ratio: Ratio = difference.terms[shared[0]] / square.terms[shared[0]]
    safe = all(algebra.field.is_nonzero(f) for f, _ in algebra.field.factors(ratio.den)[1])
    if not safe or not algebra.field.sign_of(ratio) <= NON_NEGATIVE:
        return False
    return algebra.same(difference, algebra.scale(ratio, square))
