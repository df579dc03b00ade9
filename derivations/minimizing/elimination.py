"""Solve the normal equations as one does by hand: one unknown at a time."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from string import ascii_uppercase

from derivations.context import Definition
from derivations.errors import WorkingsError
from derivations.explaining.algebra import factored, shortest, size, tidied
from derivations.explaining.editing import grafted, negated
from derivations.explaining.fingerprints import agree
from derivations.explaining.known import Known
from derivations.explaining.rewriting import Rewrite, Rule, Setting, rule
from derivations.explaining.rules import citations, names
from derivations.explaining.rules.sums import OF_A_MEAN
from derivations.explaining.terms import term_of, terms_of, total
from derivations.minimizing.quadratic import Equation, Quadratic
from derivations.prover import prove
from derivations.reasons import ALGEBRA, COLLECT, Reason, definition
from derivations.scope import Scope
from derivations.tree import (
    ZERO,
    Add,
    Expr,
    Mean,
    N,
    Relation,
    Sum,
    Sym,
    substitute,
    walk,
)

Lines = list[tuple[Relation, Sequence[Reason]]]  # each follows from the one before
LONGEST_FORMULA = 24  # symbols
SHORT = 4  # symbols in a coefficient that needs no name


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
    """`context` gains the names that are given to coefficients."""

    def __init__(self, quadratic: Quadratic, scope: Scope) -> None:
        context = scope.context
        self.context, self._taken = context, context.reach(quadratic.criterion)
        nothing = Relation(ZERO, "=", ZERO)
        self._setting = Setting(nothing, scope, Known(context))
        # An intercept goes first, so that the rest come out in means and centred sums.
        order = sorted(quadratic.unknowns, key=lambda u: _kind(quadratic.equations[u], u))
        self._scales = dict.fromkeys(order, quadratic.scale)
        first = quadratic.equations[order[0]]
        self._centred = _kind(first, order[0]) == 0
        self._labels = {name: _label(each) for name, each in first.coefficients.items()}
        self._labels[N] = _label(first.right)  # n is never an unknown
        rules = (citations.cite_value, names.name_a_sum, *[_as_mean] * self._centred)
        equations = {}
        self.tidying: dict[Sym, Lines] = {}
        for name in order:
            equations[name], self.tidying[name] = self._cited(quadratic.equations[name], rules)
        self.stages = [self._eliminate(name, equations) for name in order]

    def closed_forms(self) -> dict[Sym, Expr]:
        """Each unknown without the later ones, where that is short enough to be worth reading."""
        solved = [(s.unknown, s.formula, s.pivot) for s in self.stages if s.formula]
        values: dict[Expr, Expr] = {}
        closed = {}
        for name, formula, _ in reversed(solved):
            values[name] = substitute(formula, values)
            if values[name] != formula and not (self._centred and name == solved[0][0]):
                divisor = solved[-1][2]
                whole = tidied(factored(values[name] * divisor) / divisor)
                if size(whole) <= LONGEST_FORMULA:
                    values[name] = closed[name] = whole
        return closed

    def _is_zero(self, node: Expr) -> bool:
        return bool(prove(Relation(node, "=", ZERO), self.context))

    def _eliminate(self, name: Sym, equations: dict[Sym, Equation]) -> Stage:
        own = equations.pop(name)
        pivot = own.coefficients[name]
        others = _less(own.coefficients, name)
        if self._is_zero(pivot):
            if not all(map(self._is_zero, (own.right, *others.values()))):
                raise NoMinimumError(name)
            return Stage(name, own, ZERO, None)
        moved = (-term_of(other) * term_of(each) for other, each in others.items())
        formula = shortest(total([*terms_of(own.right), *moved]) / pivot)
        stage = Stage(name, own, (self._scales[name] * term_of(pivot)).tree(), formula)
        for other, equation in equations.items():
            if (share := equation.coefficients[name]) == ZERO:
                equations[other] = Equation(_less(equation.coefficients, name), equation.right)
                continue

            def reduced(entry: Expr, above: Expr, share: Expr = share) -> Expr:
                return shortest(Add((entry, negated(share * above / pivot))))

            left = {u: reduced(equation.coefficients[u], each) for u, each in others.items()}
            new = Equation(left, reduced(equation.right, own.right))
            stage.substituted[other] = equation.relation.map(lambda s: grafted(s, {name: formula}))
            lines: Lines = [(new.relation, [COLLECT])]
            new, cited = self._cited(new, [citations.cite_formula] * self._centred, shorter=True)
            lines += cited
            if len(equations) > 1:
                new, named = self._named(new, other, stage)
                lines += named
            elif any(k < 0 for term in terms_of(new.coefficients[other]) for _, k in term.powers):
                new = Equation({other: _by(new.coefficients[other], pivot)}, _by(new.right, pivot))
                self._scales[other] *= term_of(pivot) ** -1
                lines.append((new.relation, [ALGEBRA.worded(("multiply by ", pivot))]))
            equations[other], stage.lines[other] = new, lines
        return stage

    def _cited(
        self, equation: Equation, rules: Sequence[Rule], shorter: bool = False
    ) -> tuple[Equation, Lines]:
        """The equation with known results put in; if `shorter`, only where they shorten it."""
        reasons: list[Reason] = []

        def change(entry: Expr) -> Expr:
            sums = (part for part in walk(entry) if isinstance(part, Sum))
            found = {
                site: offer
                for site in sums
                for each in reversed(rules)
                for offer in each(site, self._setting)[:1]
            }
            new = shortest(grafted(entry, {node: each.result for node, each in found.items()}))
            if not found or (shorter and isinstance(new, Add) and size(new) >= size(entry) - 1):
                return entry
            reasons.extend(each.reason for each in found.values())
            return new

        left = {name: change(each) for name, each in equation.coefficients.items()}
        new = Equation(left, change(equation.right))
        return new, [(new.relation, [*dict.fromkeys(reasons)])] if reasons else []

    def _named(self, equation: Equation, own: Sym, stage: Stage) -> tuple[Equation, Lines]:
        used = []

        def name_for(entry: Expr, other: Sym) -> Expr:
            if size(entry) <= SHORT and not isinstance(entry, Add):
                return entry
            name = next((n for n, formula in stage.names.items() if agree(formula, entry)), None)
            if name is None:
                name = next(n for n in self._candidates(own, other) if self._is_unused(n))
                stage.names[name] = entry
                self.context = self.context.define(Definition(name, entry))
            used.append(name)
            return name

        left = {other: name_for(each, other) for other, each in equation.coefficients.items()}
        new = Equation(left, name_for(equation.right, N))
        return new, [(new.relation, [definition(*used)])] if used else []

    def _candidates(self, own: Sym, other: Sym) -> Iterator[Sym]:
        if self._centred and self._labels[own] and self._labels[other]:
            label = self._labels[own] + self._labels[other]
            if label not in ("xx", "xy", "yx", "yy") and len(self._labels) < 5:
                yield Sym(f"S_{{{label}}}")
        yield from (Sym(letter) for letter in ascii_uppercase if letter not in "EFHINQRSXY")
        yield from (Sym(f"A_{{{number}}}") for number in count(1))

    def _is_unused(self, name: Sym) -> bool:
        taken = {name.name, name.name + "[]"} & self._taken
        return not (taken or self.context.definition(name))


def _less(coefficients: Mapping[Sym, Expr], name: Sym) -> dict[Sym, Expr]:
    return {other: each for other, each in coefficients.items() if other != name}


def _by(node: Expr, factor: Expr) -> Expr:
    return total(term_of(factor) * term for term in terms_of(node))


def _kind(equation: Equation, name: Sym) -> int:
    """0 for a plain intercept, and more as the unknown's own coefficient grows."""
    pivot = equation.coefficients[name]
    return 0 if term_of(pivot).powers == ((N, 1),) else size(pivot)


def _label(entry: Expr) -> str:
    """ "z" for Σzᵢ, and "2" for Σx₂ᵢ."""
    if isinstance(entry, Sum) and isinstance(entry.body, Sym):
        if match := re.fullmatch(r"([a-z])|[xX]_\{(\d)\}", entry.body.name):
            return match[1] or match[2]
    return ""


@rule(Sum)
def _as_mean(node: Sum, setting: Setting) -> Iterator[Rewrite]:
    """Σzᵢ → nz̄."""
    if isinstance(node, Sum) and isinstance(node.body, Sym) and node == Sum(node.body, node.index):
        yield Rewrite(N * Mean(node.body, node.index), OF_A_MEAN)
