"""Solve the normal equations as one does by hand: one unknown at a time."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from string import ascii_uppercase

from derivations import model
from derivations.context import Definition, tag
from derivations.errors import WorkingsError
from derivations.explaining.algebra import factored, shortest, size, tidied
from derivations.explaining.editing import grafted, negated
from derivations.explaining.fingerprints import agree
from derivations.explaining.terms import term_of, terms_of, total
from derivations.minimizing.quadratic import Equation, Quadratic
from derivations.minimizing.tidying import Lines, Tidier
from derivations.printing import to_text
from derivations.prover import prove
from derivations.reasons import ALGEBRA, COLLECT, definition
from derivations.scope import Scope
from derivations.tree import ZERO, Add, Expr, N, Relation, Sum, Sym, map_children, substitute

LONGEST_FORMULA = 24  # symbols
SHORT = 4  # symbols in a coefficient that needs no name
SPARE_LETTERS = [letter for letter in ascii_uppercase if letter not in "EFHINQRSXY"]


class NoMinimumError(WorkingsError):
    """A quadratic that falls without limit."""


@dataclass
class Stage:
    """One unknown's formula in those after it, and what that does to their equations."""

    unknown: Sym
    equation: Equation
    curvature: Expr  # of the criterion, once the unknowns before this one have adjusted
    formula: Expr | None  # None if the equation says nothing, so that the unknown is free
    substituted: dict[Sym, Relation] = field(default_factory=dict)
    lines: dict[Sym, Lines] = field(default_factory=dict)
    names: dict[Sym, Expr] = field(default_factory=dict)  # for long coefficients

    @property
    def pivot(self) -> Expr:
        return self.equation.coefficients[self.unknown]


class Elimination:
    """The `stages` of the solution. `context` gains the names that are given to coefficients."""

    def __init__(self, quadratic: Quadratic, scope: Scope) -> None:
        self.quadratic, self.context, self._notation = quadratic, scope.context, scope.notation
        # An intercept goes first, so that the rest come out in means and centred sums.
        order = sorted(quadratic.unknowns, key=self._place)
        self._intercept = order[0] if self._place(order[0]) == 0 else None
        self._tidier = Tidier(scope, centred=self._intercept is not None)
        self._scales = dict.fromkeys(order, quadratic.scale)  # the curvature over the pivot
        self._unsolved: dict[Sym, Equation] = {}
        self.tidying: dict[Sym, Lines] = {}
        for unknown in order:
            tidy = self._tidier.normal_equation(quadratic.equations[unknown])
            self._unsolved[unknown], self.tidying[unknown] = tidy
        self.stages = [self._eliminate(unknown) for unknown in order]
        self.solved = [stage for stage in self.stages if stage.formula]
        self.unique = len(self.solved) == len(self.stages)

    def has_sign(self, node: Expr, sign: str) -> bool:
        """Whether it can be proved to compare so with 0."""
        return bool(prove(Relation(node, sign, ZERO), self.context))

    def unused_letter(self, *letters: str) -> str:
        """The first of these that begins no name in use."""
        taken = self.context.reach(self.quadratic.criterion)
        taken |= {str(key[0]) for key in self.context.definitions}
        free = (each for each in letters if not any(name.startswith(each) for name in taken))
        return next(free, letters[0] + "'")

    @cached_property
    def closed_forms(self) -> dict[Sym, Expr]:
        """Each unknown without the later ones, where that is short enough to be worth reading."""
        values: dict[Expr, Expr] = {}
        closed = {}
        for stage in reversed(self.stages):
            if stage.formula is None:
                continue
            value = values[stage.unknown] = substitute(stage.formula, values)
            if value != stage.formula and stage.unknown != self._intercept:
                divisor = self.solved[-1].pivot
                whole = tidied(factored(value * divisor) / divisor)
                if size(whole) <= LONGEST_FORMULA:
                    values[stage.unknown] = closed[stage.unknown] = whole
        return closed

    def values(self) -> list[Expr]:
        """The solution, with nothing in it that only this derivation defines."""
        values: dict[Expr, Expr] = {}
        for stage in reversed(self.stages):
            formula = self.closed_forms.get(stage.unknown, stage.formula or stage.unknown)
            values[stage.unknown] = self._in_standard_names(substitute(formula, values))
        return [values[unknown] for unknown in self.quadratic.unknowns]

    def _in_standard_names(self, node: Expr) -> Expr:
        body = self.context.unfold(node)
        if body and self.context.definition(node) is not model.standard().definition(node):
            return self._in_standard_names(body)
        return map_children(node, self._in_standard_names)

    def _place(self, unknown: Sym) -> int:
        """0 for a plain intercept, and more as the unknown's own coefficient grows."""
        pivot = self.quadratic.equations[unknown].coefficients[unknown]
        return 0 if term_of(pivot).powers == ((N, 1),) else size(pivot)

    def _eliminate(self, unknown: Sym) -> Stage:
        own = self._unsolved.pop(unknown)
        pivot, others = own.coefficients[unknown], own.without(unknown).coefficients
        if self.has_sign(pivot, "="):
            if not all(self.has_sign(each, "=") for each in (own.right, *others.values())):
                raise self._no_minimum(unknown, "does not curve upwards")
            self._unsolved = {u: each.without(unknown) for u, each in self._unsolved.items()}
            return Stage(unknown, own, ZERO, None)
        curvature = (self._scales[unknown] * term_of(pivot)).tree()
        if self.has_sign(curvature, "<="):
            hint = " To find a maximum, minimize its negative."
            raise self._no_minimum(unknown, "curves downwards", hint)
        moved = (-term_of(other) * term_of(each) for other, each in others.items())
        formula = shortest(total([*terms_of(own.right), *moved]) / pivot)
        stage = Stage(unknown, own, curvature, formula)
        for other, equation in self._unsolved.items():
            if equation.coefficients[unknown] == ZERO:
                self._unsolved[other] = equation.without(unknown)
            else:
                stage.substituted[other] = equation.relation.map(
                    lambda side: grafted(side, {unknown: formula})
                )
                self._unsolved[other], stage.lines[other] = self._reduced(other, stage)
        return stage

    def _reduced(self, other: Sym, stage: Stage) -> tuple[Equation, Lines]:
        """The equation for `other`, less the multiple of the stage's that removes its unknown."""
        equation, own, pivot = self._unsolved[other], stage.equation, stage.pivot
        share = equation.coefficients[stage.unknown]

        def less(entry: Expr, above: Expr) -> Expr:
            return shortest(Add((entry, negated(share * above / pivot))))

        rest = equation.without(stage.unknown).coefficients
        left = {u: less(each, own.coefficients[u]) for u, each in rest.items()}
        new = Equation(left, less(equation.right, own.right))
        lines: Lines = [(new.relation, [COLLECT])]
        new, cited = self._tidier.reduced_equation(new)
        lines += cited
        if len(self._unsolved) > 1:
            new, named = self._named(new, other, stage)
            lines += named
        elif any(k < 0 for term in terms_of(new.coefficients[other]) for _, k in term.powers):
            new = new.map(lambda entry: total(term_of(pivot) * term for term in terms_of(entry)))
            self._scales[other] *= term_of(pivot) ** -1
            lines.append((new.relation, [ALGEBRA.worded(("multiply by ", pivot))]))
        return new, lines

    def _named(self, equation: Equation, row: Sym, stage: Stage) -> tuple[Equation, Lines]:
        """The equation with a letter for each long coefficient, since more elimination follows."""
        used = []

        def name_for(entry: Expr, column: Sym | None) -> Expr:
            if size(entry) <= SHORT and not isinstance(entry, Add):
                return entry
            name = next((n for n, formula in stage.names.items() if agree(formula, entry)), None)
            if name is None:
                name = next(filter(self._is_unused, self._candidates(row, column)))
                stage.names[name] = entry
                self.context = self.context.define(Definition(name, entry))
            used.append(name)
            return name

        left = {column: name_for(each, column) for column, each in equation.coefficients.items()}
        new = Equation(left, name_for(equation.right, None))
        return new, [(new.relation, [definition(*used)])] if used else []

    def _candidates(self, row: Sym, column: Sym | None) -> Iterator[Sym]:
        """Names for a coefficient, the best first. The column of the right side is None."""
        if self._intercept and len(self.quadratic.unknowns) == 3:  # so these are centred sums
            sums = self.quadratic.equations[self._intercept]
            first = _subscript(sums.coefficients[row])
            second = _subscript(sums.coefficients[column] if column else sums.right)
            if first and second and not {first, second} <= {"x", "y"}:
                yield Sym(f"S_{{{first}{second}}}")
        yield from map(Sym, SPARE_LETTERS)
        yield from (Sym(f"A_{{{number}}}") for number in count(1))

    def _is_unused(self, name: Sym) -> bool:
        as_sequence = tag(Sym(name.name, (model.i,)))
        taken = {name.name, as_sequence} & self.context.reach(self.quadratic.criterion)
        return not (taken or self.context.definition(name))

    def _no_minimum(self, unknown: Sym, fault: str, hint: str = "") -> NoMinimumError:
        return NoMinimumError(
            f"The criterion has no minimum: it {fault} in {to_text(unknown, self._notation)}, "
            f"so it can be made as low as you like.{hint}"
        )


def _subscript(entry: Expr) -> str:
    """What stands for a sequence under S: z for Σzᵢ, and 2 for Σx₂ᵢ."""
    if isinstance(entry, Sum) and isinstance(entry.body, Sym):
        if match := re.fullmatch(r"([a-z])|[xX]_\{(\d)\}", entry.body.name):
            return match[1] or match[2]
    return ""
