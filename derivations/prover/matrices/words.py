"""Matrices as sums of words, with coefficients from the scalar prover.

A word is a product of letters. Any stretch of it that is 1 by 1 commutes and is its own
transpose, so it leaves the word and becomes an atom of the coefficient.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from derivations.matrices import model
from derivations.matrices.terms import Size
from derivations.prover.field import ANY_SIGN, NON_NEGATIVE, POSITIVE, Atom, Ratio, Undecided
from derivations.prover.functions import Functions

MAX_LETTERS = 60


class Letter(NamedTuple):
    name: str
    turned: bool
    rows: Size
    columns: Size
    random: bool = False
    needs: frozenset[str] = frozenset()  # the names that it depends on


Word = tuple[Letter, ...]
UNIT = model.UNIT + "[]"  # as a letter needs it
ONES = Letter("1", False, "n", 1)


@dataclass(frozen=True)
class Words:
    """A matrix. The empty word is the identity."""

    rows: Size
    columns: Size
    terms: dict[Word, Ratio]

    @property
    def key(self) -> str:
        return "+".join(sorted(f"({value.key}){spell(word)}" for word, value in self.terms.items()))


def spell(word: Word) -> str:
    return " ".join(letter.name + "'" * letter.turned for letter in word)


def _order(word: Word) -> tuple[int, str]:
    return len(word), spell(word).replace("'", "~")


class Algebra:
    def __init__(self, field: Functions) -> None:
        self.field = field
        self.rules: dict[Word, Words] = {}  # each left side is the largest word of its equation
        self.inverses: dict[str, Words] = {}  # what each inverse letter inverts
        self.symmetric: set[str] = set()
        self.products: dict[Atom, Word] = {}  # what each 1 by 1 atom stands for

    def number(self, value: Ratio) -> Words:
        return Words(1, 1, {(): value} if value else {})

    def value(self, matrix: Words) -> Ratio:
        """A 1 by 1 matrix as a number."""
        return matrix.terms.get((), self.field.zero)

    def size(self, size: Size) -> Ratio:
        if isinstance(size, int):
            return self.field.lift(size)
        return self.field.n if size == "n" else self.field.atom("size", size, sign=POSITIVE)

    def letter(self, letter: Letter) -> Words:
        return self.word((letter,), letter.rows, letter.columns)

    def word(self, word: Word, rows: Size, columns: Size) -> Words:
        """One word in normal form."""
        self.field.spend(2000)
        if len(word) > MAX_LETTERS:
            raise Undecided("a product is too long")
        for left, right in self.rules.items():
            for start in range(len(word) - len(left) + 1):
                if word[start : start + len(left)] == left:
                    before, after = word[:start], word[start + len(left) :]
                    parts = ((before + w + after, value) for w, value in right.terms.items())
                    return self.combine(parts, rows, columns)
        row = None  # the place of the last row vector
        for place, letter in enumerate(word):
            row = place if letter.rows == 1 else row
            if letter.columns == 1 and row is not None:
                rest = self.word(word[:row] + word[place + 1 :], rows, columns)
                return self.scale(self._product(word[row : place + 1]), rest)
        return Words(rows, columns, {word: self.field.one})

    def combine(self, parts: Iterable[tuple[Word, Ratio]], rows: Size, columns: Size) -> Words:
        scaled = [self.scale(value, self.word(word, rows, columns)) for word, value in parts]
        return self.add(Words(rows, columns, {}), *scaled)

    def add(self, first: Words, *others: Words) -> Words:
        terms = dict(first.terms)
        for word, value in (term for other in others for term in other.terms.items()):
            terms[word] = terms[word] + value if word in terms else value
        return Words(first.rows, first.columns, {w: value for w, value in terms.items() if value})

    def subtract(self, first: Words, second: Words) -> Words:
        return self.add(first, self.scale(-self.field.one, second))

    def scale(self, factor: Ratio, matrix: Words) -> Words:
        terms = {word: value * factor for word, value in matrix.terms.items()} if factor else {}
        return Words(matrix.rows, matrix.columns, terms)

    def multiply(self, first: Words, *others: Words) -> Words:
        for second in others:
            parts = [
                (v + w, a * b) for v, a in first.terms.items() for w, b in second.terms.items()
            ]
            first = self.combine(parts, first.rows, second.columns)
        return first

    def turned(self, word: Word) -> Word:
        return tuple(
            letter
            if letter.name in self.symmetric
            else letter._replace(turned=not letter.turned, rows=letter.columns, columns=letter.rows)
            for letter in reversed(word)
        )

    def transpose(self, matrix: Words) -> Words:
        parts = ((self.turned(word), value) for word, value in matrix.terms.items())
        return self.combine(parts, matrix.columns, matrix.rows)

    def same(self, first: Words, second: Words) -> bool:
        fits = (first.rows, first.columns) == (second.rows, second.columns)
        return fits and not self.subtract(first, second).terms

    def _product(self, word: Word) -> Ratio:
        """The atom of a 1 by 1 word."""
        if word == (*self.turned((ONES,)), ONES):
            return self.field.n
        if len(word) == 2 and any(UNIT in letter.needs for letter in word):  # uᵢ′uᵢ and uᵢ′𝟏
            if word[0].name == word[1].name or ONES.name in (word[0].name, word[1].name):
                if not any(letter.needs - {UNIT} for letter in word):
                    return self.field.one
        word = min(word, self.turned(word), key=_order)
        value = self._atom("product", word)
        self.products[value.atoms[0]] = word
        return value

    def _reducible(self, word: Word) -> bool:
        return any(word[k : k + len(left)] == left for left in self.rules for k in range(len(word)))

    def _atom(self, kind: str, word: Word) -> Ratio:
        name = f"{kind} {spell(word)}"
        return self.field.atom(
            kind,
            name,
            names=frozenset((name,)).union(*(letter.needs for letter in word)),
            random=any(letter.random for letter in word),
            sign=NON_NEGATIVE if self.is_square(word) else ANY_SIGN,
        )

    def is_square(self, word: Word) -> bool:
        """Whether a word is AA′, or ABA′ with B the inverse of such a word."""
        half = len(word) // 2
        if word[:half] != self.turned(word[len(word) - half :]):
            return False
        if len(word) % 2 == 0:
            return True
        inverted = self.inverses.get(word[half].name)
        return inverted is not None and self.is_sum_of_squares(inverted)

    def is_sum_of_squares(self, matrix: Words) -> bool:
        terms = matrix.terms.items()
        return all(self.is_square(w) and self.field.sign_of(c) <= NON_NEGATIVE for w, c in terms)

    def trace(self, matrix: Words) -> Ratio:
        total = self.field.zero
        for word, value in matrix.terms.items():
            total += value * self._trace(word, matrix.rows)
        return total

    def _trace(self, word: Word, size: Size) -> Ratio:
        """A trace is the same under rotation and transposition."""
        if not word:
            return self.size(size)
        turns = [
            each[k:] + each[:k] for each in (word, self.turned(word)) for k in range(len(word))
        ]
        for turn in turns:
            if turn[0].rows == 1 or self._reducible(turn):
                return self.trace(self.word(turn, turn[0].rows, turn[0].rows))
        return self._atom("trace", min(turns, key=_order))

    def inverse(self, matrix: Words) -> Words:
        size, field = matrix.rows, self.field
        if not matrix.terms:
            raise Undecided("it inverts a zero matrix")
        lead = max(matrix.terms, key=_order)
        weight = matrix.terms[lead]
        if len(matrix.terms) == 1:
            return self.scale(field.one / weight, self._word_inverse(lead, size))
        if self._is_nonzero(weight):
            return self.scale(
                field.one / weight, self._inverse_letter(self.scale(field.one / weight, matrix))
            )
        return self._inverse_letter(matrix)

    def _is_nonzero(self, value: Ratio) -> bool:
        return all(self.field.is_nonzero(f) for f, _ in self.field.factors(value.num)[1])

    def _word_inverse(self, word: Word, size: Size) -> Words:
        for cut in range(1, len(word)):
            if word[cut].rows == size:  # square factors of an invertible matrix are invertible
                return self.multiply(
                    self._word_inverse(word[cut:], size), self._word_inverse(word[:cut], size)
                )
        if len(word) == 1 and word[0].name in self.inverses:
            inverted = self.inverses[word[0].name]
            return self.transpose(inverted) if word[0].turned else inverted
        plain = Words(size, size, {word: self.field.one})
        return self._inverse_letter(plain) if word else plain

    def _inverse_letter(self, matrix: Words) -> Words:
        mirror = self.transpose(matrix)
        if f"({mirror.key})^-1" in self.inverses and mirror.key != matrix.key:
            return self.transpose(self._inverse_letter(mirror))
        letter = self.opaque(f"({matrix.key})^-1", matrix.rows, matrix.rows, matrix)
        if letter.name not in self.inverses:
            self.inverses[letter.name] = matrix
            if mirror.key == matrix.key:
                self.symmetric.add(letter.name)
            inverse = Words(matrix.rows, matrix.rows, {(letter,): self.field.one})
            identity = Words(matrix.rows, matrix.rows, {(): self.field.one})
            for pair in ((inverse, matrix), (matrix, inverse)):
                self.equate(self.subtract(self.multiply(*pair), identity))
        return self.letter(letter)

    def opaque(self, name: str, rows: Size, columns: Size, *inside: Words) -> Letter:
        """A letter that depends on everything that these matrices do."""
        letters = [letter for matrix in inside for word in matrix.terms for letter in word]
        atoms = [
            atom for matrix in inside for value in matrix.terms.values() for atom in value.atoms
        ]
        needs = frozenset().union(*(each.needs for each in letters), *(a.names for a in atoms))
        random = any(each.random for each in letters) or any(atom.random for atom in atoms)
        return Letter(name, False, rows, columns, random, needs)

    def equate(self, zero: Words) -> None:
        """Use an equation, and its transpose, to rewrite its largest word from now on."""
        if (zero.rows, zero.columns) == (1, 1):
            self.field.equations.append(self.value(zero))
            return
        for turn in (False, True):
            equation = self.transpose(zero) if turn else zero
            if not equation.terms:
                continue
            lead = max(equation.terms, key=_order)
            weight = equation.terms[lead]
            if lead and self._is_nonzero(weight):
                rest = {w: -value / weight for w, value in equation.terms.items() if w != lead}
                if (
                    len(lead) == 1
                    and list(rest) == [self.turned(lead)]
                    and rest[self.turned(lead)].constant == 1
                ):
                    self.symmetric.add(lead[0].name)
                self.rules[lead] = Words(equation.rows, equation.columns, rest)

    def substitute(self, matrix: Words, change: Callable[[Letter], Words | None]) -> Words:
        """Replace letters, inside the coefficients too. `change` gets each letter unturned."""

        def of_word(word: Word, rows: Size) -> Words:
            result = Words(rows, rows, {(): self.field.one})
            for letter in word:
                new = change(self.turned((letter,))[0] if letter.turned else letter)
                new = self.transpose(new) if new and letter.turned else new
                result = self.multiply(result, new or self.letter(letter))
            return result

        def of_atom(atom: Atom) -> Ratio | None:
            return self.value(of_word(self.products[atom], 1)) if atom in self.products else None

        parts = [
            self.scale(self.field.rewrite(value, of_atom), of_word(word, matrix.rows))
            for word, value in matrix.terms.items()
        ]
        return self.add(Words(matrix.rows, matrix.columns, {}), *parts)
