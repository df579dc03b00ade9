"""Products of matrices, whose factors keep their order."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cache, reduce
from operator import mul

from derivations.context import Context
from derivations.explaining.algebra import shortest
from derivations.explaining.editing import negated, product
from derivations.explaining.fingerprints import fingerprint
from derivations.explaining.terms import MOST_TERMS, Term, TooLong, term_of, total
from derivations.matrices import model
from derivations.matrices.shapes import shaped
from derivations.matrices.terms import ShapeError, Size
from derivations.tree import (
    ONE,
    TWO,
    ZERO,
    Add,
    Div,
    Expr,
    Func,
    Mul,
    Neg,
    Num,
    Pow,
    Relation,
    Sym,
    children,
    plus,
    times,
)

IDENTITIES = tuple(model.IDENTITIES)


@dataclass(frozen=True)
class Word:
    """A number times a product of matrices. With no factors it is that number alone."""

    number: Term = Term()  # noqa: RUF009 (it is immutable)
    factors: tuple[Expr, ...] = ()

    def __mul__(self, other: Word) -> Word:
        both = (*self.factors, *other.factors)
        kept = tuple(factor for factor in both if factor not in IDENTITIES)
        return Word(self.number * other.number, kept or both[:1])  # I·I is still a matrix

    def around(self, start: int, stop: int, middle: Word) -> Word:
        """This word with `middle` in place of some of its factors."""
        return Word(self.number, self.factors[:start]) * middle * Word(factors=self.factors[stop:])

    def transposed(self) -> Word:
        return Word(self.number, tuple(map(transposed, reversed(self.factors))))

    def tree(self) -> Expr:
        if not self.number.coefficient:
            return ZERO
        return product(self.number.tree(), times(self.factors))


def transposed(factor: Expr) -> Expr:
    if isinstance(factor, Func) and factor.name == "transpose":
        return factor.arg
    return factor if factor in IDENTITIES else model.transpose(factor)


def added(words: Iterable[Word]) -> Expr:
    return plus([word.tree() for word in words if word.number.coefficient])


class Words:
    """Reads trees as words. Whether a letter is a number or a vector depends on the claim."""

    def __init__(self, claim: Relation, context: Context) -> None:
        self._claim, self._context = claim, context
        self.shape = cache(self._shape)

    def _shape(self, node: Expr) -> tuple[Size, Size]:
        try:
            relations = [Relation(node, "=", node), self._claim]
            term = shaped(relations, self._context).relations[0][0]
        except ShapeError:
            return "?", "?"
        return term.rows, term.columns

    def is_number(self, node: Expr) -> bool:
        return isinstance(node, Num) or self.shape(node) == (1, 1)

    def of(self, node: Expr) -> Word:
        match node:
            case Neg(arg):
                return Word(-Term()) * self.of(arg)
            case Mul(factors):
                return reduce(mul, map(self.of, factors))
            case Div(top, bottom):
                return Word(self._as_term(bottom) ** -1) * self.of(top)
            case Pow(base, exponent) if exponent == TWO and not self.is_number(base):
                return self.of(base) * self.of(base)
        if self.is_number(node) and self._commutes(node):
            return Word(term_of(node))
        return Word(factors=(node,))

    def _commutes(self, node: Expr) -> bool:
        """Whether the rules for numbers may look inside `node`."""
        if isinstance(node, Add | Neg | Mul | Div | Pow):
            return all(self.is_number(part) and self._commutes(part) for part in children(node))
        return True

    def _as_term(self, node: Expr) -> Term:
        """A number. One such as e′e is kept whole, since its factors may not be reordered."""
        return term_of(node) if self._commutes(node) else Term(powers=((node, 1),))

    def terms(self, node: Expr) -> list[Word]:
        return [*map(self.of, node.terms if isinstance(node, Add) else (node,))]

    def expanded(self, node: Expr) -> list[Word]:
        result: list[Word] = []
        for word in self.terms(node):
            products = [Word(word.number)]
            for factor in word.factors:
                parts = (
                    self.expanded(factor) if isinstance(factor, Add) else [Word(factors=(factor,))]
                )
                products = [first * second for first in products for second in parts]
            result += products
            if len(result) > MOST_TERMS:
                raise TooLong
        return result

    def collected(self, words: Iterable[Word]) -> list[Word]:
        """Like terms together. A single number is its own transpose."""
        like: dict[tuple[Expr, ...], list[Term]] = {}
        for word in words:
            factors, turned = word.factors, word.transposed().factors
            if turned in like and self.is_number(times(factors)):
                factors = turned
            like.setdefault(factors, []).append(word.number)
        sums = ((term_of(shortest(total(numbers))), factors) for factors, numbers in like.items())
        return [Word(number, factors) for number, factors in sums if number.coefficient]

    def mark(self, node: Expr) -> Hashable:
        """The same for sums of the same words, whatever their order and the form of the numbers."""
        words = [word for word in self.terms(node) if word.number.coefficient]
        numbers = total(word.number for word in words if not word.factors)
        marks = Counter(self._word_mark(word) for word in words if word.factors)
        return fingerprint(numbers), frozenset(marks.items())

    def _word_mark(self, word: Word) -> Hashable:
        turns = len(word.factors) > 1 and self.is_number(times(word.factors))
        forms = [word, word.transposed()] if turns else [word]
        factors = frozenset(tuple(map(self._factor_mark, each.factors)) for each in forms)
        return fingerprint(word.number.tree()), factors

    def _factor_mark(self, factor: Expr) -> Hashable:
        if isinstance(factor, Sym):
            return model.identity if factor in IDENTITIES else factor
        if isinstance(factor, Add):
            return self.mark(factor)
        kind = getattr(factor, "operator", type(factor).__name__)
        return kind, tuple(map(self.mark, children(factor)))


def inverted(factor: Expr) -> Expr | None:
    """A, if `factor` is A⁻¹."""
    return factor.base if isinstance(factor, Pow) and factor.exponent == negated(ONE) else None
