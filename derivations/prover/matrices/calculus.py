"""Gradients and expectations of sums of words."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from derivations.matrices import model
from derivations.matrices.terms import Size
from derivations.prover.derivatives import by_name
from derivations.prover.field import Atom, Ratio, Undecided
from derivations.prover.matrices.words import Algebra, Letter, Word, Words, spell

ERROR = Letter("ε", False, "n", 1, True, frozenset({"ε"}))
PARAMETERS = frozenset({model.beta.name, "sigma"})  # what an expectation depends on


def _atoms(value: Ratio) -> Iterator[Atom]:
    for atom in value.atoms:
        yield atom
        for arg in atom.args:
            yield from _atoms(arg)


def gradient(algebra: Algebra, value: Ratio, variable: Letter) -> Words:
    """The column of partial derivatives of a number, by the chain rule through its products."""
    result, (name,) = Words(variable.rows, 1, {}), variable.needs
    for atom in dict.fromkeys(_atoms(value)):
        if name in atom.names and not atom.args:
            word = algebra.products.get(atom, ())
            if not word or any(name in each.needs and each.name != variable.name for each in word):
                raise Undecided("a name or inverse inside a gradient depends on its variable")
            outer = by_name(algebra.field, value, atom)
            rows = [w[1:] for w in (word, algebra.turned(word)) if w[0].name == variable.name]
            result = algebra.add(
                result, algebra.combine(((w, outer) for w in rows), variable.rows, 1)
            )
    return result


def jacobian(algebra: Algebra, column: Words, variable: Letter) -> Words:
    """∂v′/∂β, with a row for each entry of β."""
    result, (name,) = Words(variable.rows, column.rows, {}), variable.needs
    for word, value in column.terms.items():
        if any(name in letter.needs and letter != variable for letter in word):
            raise Undecided("a name or inverse inside a gradient depends on its variable")
        row = algebra.word(algebra.turned(word), 1, column.rows)
        result = algebra.add(result, algebra.multiply(gradient(algebra, value, variable), row))
        if word[-1:] == (variable,):
            inner = algebra.word(algebra.turned(word[:-1]), variable.rows, column.rows)
            result = algebra.add(result, algebra.scale(value, inner))
    return result


@dataclass
class Expectation:
    """E under errors of this covariance, or by linearity alone if there is none."""

    algebra: Algebra
    covariance: Words | None
    order: int = 0  # the highest degree in the errors so far; past 2 they must be normal

    def of(self, matrix: Words) -> Words:
        algebra, field = self.algebra, self.algebra.field
        result = Words(matrix.rows, matrix.columns, {})
        for word, value in matrix.terms.items():
            random = [atom for atom in value.atoms if atom.random]
            if field.whole(value.den).random:
                raise Undecided("the expectation is not that of a polynomial in the errors")
            for powers, weight in field.collect(value.num, random):
                part = self._monomial(word, powers, matrix)
                result = algebra.add(result, algebra.scale(field.ratio(weight, value.den), part))
        return result

    def _monomial(self, word: Word, powers: dict[Atom, int], shape: Words) -> Words:
        algebra = self.algebra
        if not powers.keys() <= algebra.products.keys():  # such as a folded SSE
            if any(letter.random for letter in word):
                raise Undecided("the expectation is not that of a polynomial in the errors")
            mean = algebra.field.atom("E", algebra.field.monomial(powers).key, names=PARAMETERS)
            return Words(shape.rows, shape.columns, {word: mean})
        numbers = [algebra.products[atom] for atom, power in powers.items() for _ in range(power)]
        random = [letter for each in (word, *numbers) for letter in each if letter.random]
        if not random:
            return Words(shape.rows, shape.columns, {word: algebra.field.one})
        if not self.covariance or any(letter.name != ERROR.name for letter in random):
            return self._by_linearity(word, numbers, shape)
        self.order = max(self.order, len(random))
        if len(random) % 2:
            return Words(shape.rows, shape.columns, {})
        return self.of(self._stein(word, powers, shape, self.covariance))

    def _stein(self, word: Word, powers: dict[Atom, int], shape: Words, covariance: Words) -> Words:
        """Stein's lemma, E[ε f(ε)] = Ω E[∇f], pairs one ε off with each of the others."""
        algebra, rows, columns = self.algebra, shape.rows, shape.columns
        rest = algebra.field.monomial(powers)
        if ERROR in word:
            cut = word.index(ERROR)
            left = algebra.multiply(algebra.word(word[:cut], rows, "n"), covariance)
            right = word[cut + 1 :]
            result = algebra.multiply(
                left, gradient(algebra, rest, ERROR), algebra.word(right, 1, columns)
            )
            if right[:1] == algebra.turned((ERROR,)):
                paired = algebra.multiply(left, algebra.word(right[1:], "n", columns))
                result = algebra.add(result, algebra.scale(rest, paired))
            return result
        if any(letter.random for letter in word):
            mirror = Words(columns, rows, {})
            return algebra.transpose(self._stein(algebra.turned(word), powers, mirror, covariance))
        atom = next(iter(powers))
        rest, own = rest / atom.value, algebra.products[atom]
        own = own if own[-1] == ERROR else algebra.turned(own)
        row = algebra.word(own[:-1], 1, "n")
        value = algebra.value(algebra.multiply(row, covariance, gradient(algebra, rest, ERROR)))
        if own[0].random:
            value += rest * algebra.trace(
                algebra.multiply(algebra.word(own[1:-1], "n", "n"), covariance)
            )
        return algebra.scale(value, Words(rows, columns, {word: algebra.field.one}))

    def _by_linearity(self, word: Word, numbers: list[Word], shape: Words) -> Words:
        """Constant factors come out on both sides, and E of the rest is a new letter."""
        algebra = self.algebra
        joined: Word = ()
        for place, number in enumerate(numbers):  # the random ends face each other
            facing = number[0 if place else -1].random
            joined += number if facing else algebra.turned(number)
        if not any(letter.random for letter in word):
            value = algebra.value(self._core(joined, 1, 1))
            return algebra.scale(value, Words(shape.rows, shape.columns, {word: algebra.field.one}))
        joints = [0] if shape.rows == 1 else []  # where a number can stand in the word
        joints += [k + 1 for k, each in enumerate(word) if each.columns == 1]
        if joined and not joints:
            raise Undecided("the expectation is not that of a polynomial in the errors")
        if len(numbers) == 1 and joints[0] and not joined[0].random:
            joined = algebra.turned(joined)
        cut = joints[0] if joined else 0
        return self._core(word[:cut] + joined + word[cut:], shape.rows, shape.columns)

    def _core(self, word: Word, rows: Size, columns: Size) -> Words:
        algebra = self.algebra
        places = [place for place, letter in enumerate(word) if letter.random]
        core = word[places[0] : places[-1] + 1]
        mirror = algebra.turned(core)
        own = min(core, mirror, key=spell)
        needs = PARAMETERS.union(*(letter.needs for letter in core)) - ERROR.needs
        middle: Word = (
            Letter(f"E[{spell(own)}]", False, own[0].rows, own[-1].columns, False, needs),
        )
        if core == mirror:
            algebra.symmetric.add(middle[0].name)
        middle = middle if own == core else algebra.turned(middle)
        return algebra.word(word[: places[0]] + middle + word[places[-1] + 1 :], rows, columns)
