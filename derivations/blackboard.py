r"""Write a derivation line by line. Each line is proved as it is written, or raises.

>>> from derivations.reasons import SPLIT_SUM, definition
>>> board = Blackboard("Deviations sum to zero")
>>> board.start(r"\sum (x_i - \bar x)")
>>> board.step(r"= \sum x_i - n \bar x", SPLIT_SUM)
>>> board.step(r"= 0", definition(r"\bar x"))
>>> proof = board.conclude()
>>> len(board.finish().steps)
2

A line is proved from the line before it and its reasons alone. Every other name is a free symbol.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce
from operator import or_
from typing import NoReturn

from derivations.context import Definition
from derivations.derivation import (
    Calculation,
    Citation,
    Derivation,
    Given,
    Part,
    Prose,
    Remark,
    Step,
    plain_words,
)
from derivations.errors import WorkingsError
from derivations.matrices.reading import in_matrix_form
from derivations.printing import to_text
from derivations.prover import Means, Proof, chain, prove
from derivations.reasons import Reason
from derivations.scope import Scope
from derivations.tree import ZERO, Call, Derivative, Expr, Relation, Sym


class StepError(WorkingsError):
    """A line that does not follow from its reason."""


def _from_catalogue(name: str) -> Derivation:
    from derivations import catalogue

    return catalogue.build(name)


class Blackboard:
    """Lines are LaTeX, or trees. `library` finds the entries that a reason may cite."""

    def __init__(
        self,
        title: str,
        scope: Scope | None = None,
        library: Callable[[str], Derivation] = _from_catalogue,
    ) -> None:
        self.title, self.scope, self._library = title, scope or Scope.of(), library
        self._parts: list[Part] = []
        self._steps: list[Step] = []
        self._left: Expr | None = None
        self._results: list[Proof] = []
        self._citations: list[Citation] = []
        self._uses: list[str] = []
        self._solving: set[str] = set()  # names whose formulas are what is being derived

    def say(self, words: str | Prose) -> None:
        """A remark. Formulas between dollar signs print in the reader's notation."""
        self._add(Remark(self._prose(words)))

    def cite(self, words: str) -> None:
        """A fact that algebra cannot prove. It is listed among the assumptions."""
        self._citations.append(citation := Citation(self._prose(words)))
        self._add(citation)

    def define(self, formula: str | Relation) -> None:
        """Name a formula, or give an estimator or fitted value a new meaning."""
        self._give(formula, "definition")

    def recall(self, name: str | Expr) -> None:
        """Show a definition that the board has already."""
        head = self._name(name)
        self._add(Given(Relation(head, "=", self.scope.context.unfold(head) or head), "definition"))

    def assume(self, formula: str | Relation) -> None:
        """A hypothesis, which steps use through `HYPOTHESIS`; or another model for the errors."""
        self._give(formula, "assumption")

    def solve_for(self, criterion: str | Expr, *unknowns: str, centred: bool = False) -> None:
        """From here on the unknowns are the stationary point that SymPy finds for `criterion`."""
        from derivations.least_squares import solve

        body = self._tree(criterion)
        while (unfolded := self.scope.context.unfold(body)) is not None:
            body = unfolded
        names = [self._name(unknown) for unknown in unknowns]
        symbols = [name for name in names if isinstance(name, Sym)]
        solution = solve(body, symbols, self.scope.context, centred).in_turn
        context = self.scope.context.define(*map(Definition, solution, solution.values()))
        self.scope = replace(self.scope, context=context)

    def use_matrices(self) -> None:
        """From here on X is the design matrix, and y, β, e and ε are vectors."""
        self.scope = in_matrix_form(self.scope)

    def start(self, left: str | Expr) -> None:
        """Begin a chain with its left side."""
        self._close()
        self._left = self._tree(left)

    def step(self, line: str | tuple[str, Expr], *reasons: Reason) -> None:
        """Continue the chain: a relation sign and the next expression."""
        if self._left is None:
            raise WorkingsError("Begin a chain with start(...) before its first step.")
        if isinstance(line, str):
            relation = self.scope.relation("0 " + line)
            if relation.left != ZERO:
                raise WorkingsError(f"A step begins with its relation sign, unlike `{line}`.")
            line = relation.sign, relation.right
        self._write(Relation(self._left, *line), reasons, continues=bool(self._steps))
        self._left = line[1]

    def state(self, line: str | Relation, *reasons: Reason) -> None:
        """Begin a column of whole relations with one that its reasons prove."""
        self._close()
        self._write(self._relation(line), reasons, continues=False)

    def then(self, line: str | Relation, *reasons: Reason) -> None:
        """A whole relation that follows from the last one, or from the chain so far."""
        before = self.so_far()
        if self._left is not None:
            self._close()
        self._write(self._relation(line), reasons, continues=False, before=before)

    def lemma(self) -> Proof:
        """End the calculation, and give what it shows for use through `above`."""
        proof = self.so_far()
        self._close()
        return proof

    def conclude(self) -> Proof:
        """As `lemma`, and make it one of the derivation's results."""
        self._results.append(self.lemma())
        return self._results[-1]

    def finish(self) -> Derivation:
        if self._steps:
            self.conclude()
        if not self._results:
            raise WorkingsError("The derivation has no result yet. Write at least one step.")
        citations, uses = dict.fromkeys(self._citations), dict.fromkeys(self._uses)
        return Derivation(self.title, (*self._parts,), (*self._results,), (*citations,), (*uses,))

    def _write(
        self,
        line: Relation,
        reasons: Sequence[Reason],
        continues: bool,
        before: Proof | None = None,
    ) -> None:
        if not reasons:
            raise WorkingsError("A step needs a reason, such as ALGEBRA or definition(...).")
        cited = [self._cited(reason, line) for reason in reasons]
        means = reduce(or_, (each for each, _ in cited), Means(lemmas=(before,) if before else ()))
        words: Prose = reduce(lambda a, b: (*a, "; ", *b), (each for _, each in cited))
        proof = prove(line, self.scope.context, means)
        if not isinstance(proof, Proof):
            notation = self.scope.notation
            reason = plain_words(words, notation)
            self._reject(
                line, f"{to_text(line, notation)} does not follow by “{reason}”", proof.reason
            )
        self._accept(proof)
        self._steps.append(Step(proof, words, tuple(each for each, _ in cited), continues))

    def _reject(self, line: Relation, problem: str, detail: str) -> NoReturn:
        raise StepError(f"{problem}: {detail}.")

    def _accept(self, proof: Proof) -> None:
        """The place for a second judge to look at a proved line."""

    def _cited(self, reason: Reason, line: Relation) -> tuple[Means, Prose]:
        """What a reason lets the prover use, and how it reads."""
        means, words = reason.means, self._prose(reason.words)
        if reason.optimum:
            means = Means(lemmas=(self._stationary(line),))
        if reason.definitions:
            names = [self._name(each) for each in reason.definitions]
            if circular := self._solving & {name.name for name in names}:
                shown = to_text(Sym(min(circular)), self.scope.notation)
                raise StepError(f"{shown} is being solved for, so its formula cannot be cited.")
            means |= Means(frozenset(name.name for name in names))
            heading = "definitions of " if len(names) > 1 else "definition of "
            words = words or (heading, *_listed(names))
        if reason.entry:
            entry = self._library(reason.entry)
            if not 0 <= reason.which <= len(entry.results):
                raise WorkingsError(f"{reason.entry} has {len(entry.results)} results.")
            cited = (entry.results[reason.which - 1],) if reason.which else entry.results
            means |= Means(lemmas=cited)
            self._uses.append(reason.entry)
            self._citations.extend(entry.citations)
        if not words and any(lemma.claim == line for lemma in means.lemmas):
            words = (f"see {reason.entry}" if reason.entry else "as above",)
        return means, words or _listed([lemma.claim for lemma in means.lemmas])

    def _stationary(self, line: Relation) -> Proof:
        context = self.scope.context
        if isinstance(line.left, Derivative) and line == Relation(line.left, "=", ZERO):
            proof = prove(line, context)
            if isinstance(proof, Proof):
                self._solving |= context.held_in(line.left)
                return proof
        raise StepError(f"{to_text(line, self.scope.notation)} is not a condition of the optimum.")

    def so_far(self) -> Proof:
        """What the calculation shows up to its last line, without ending it."""
        if not self._steps:
            raise WorkingsError("There is no line yet to draw a conclusion from.")
        if self._left is None:
            return self._steps[-1].proof
        try:
            return chain([step.proof for step in self._steps])
        except ValueError as error:
            raise StepError(f"The chain has no conclusion: {error}.") from None

    def _close(self) -> None:
        if self._steps:
            self._parts.append(Calculation(tuple(self._steps)))
        self._steps, self._left = [], None

    def _add(self, part: Part) -> None:
        self._close()
        self._parts.append(part)

    def _give(self, given: str | Relation, role: str) -> None:
        if role == "definition" and isinstance(given, Relation) and isinstance(given.left, Call):
            context = self.scope.context.define(Definition(given.left, given.right))
            self.scope = replace(self.scope, context=context)
        else:
            self.scope = self.scope.given(given)
        for relation in self.scope.read(given).relations if isinstance(given, str) else [given]:
            self._add(Given(relation, role))

    def _tree(self, formula: str | Expr) -> Expr:
        return self.scope.expression(formula) if isinstance(formula, str) else formula

    def _relation(self, line: str | Relation) -> Relation:
        return self.scope.relation(line) if isinstance(line, str) else line

    def _name(self, latex: str | Expr) -> Sym | Call:
        if not isinstance(name := self._tree(latex), Sym | Call):
            raise WorkingsError(f"`{latex}` is not a name.")
        return name

    def _prose(self, words: str | Prose) -> Prose:
        if not isinstance(words, str):
            return words
        parts: list[str | Expr | Relation] = []
        for place, piece in enumerate(words.split("$")):
            if place % 2:
                reading = self.scope.read(piece)
                parts.append(self.scope.relation(piece) if reading.signs else reading.sides[0])
            elif piece:
                parts.append(piece)
        return tuple(parts)


def _listed(items: Sequence[Expr | Relation]) -> Prose:
    return tuple(part for item in items for part in (", ", item))[1:]
