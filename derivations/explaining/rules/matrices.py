"""Rules for claims in matrix form. Each gives what a node becomes, or None."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from derivations.explaining.algebra import size
from derivations.explaining.editing import parts
from derivations.explaining.results import Use
from derivations.explaining.rewriting import Move, Setting
from derivations.explaining.rules.moments import mean
from derivations.explaining.rules.names import unfolded
from derivations.explaining.terms import Term, TooLong, term_of
from derivations.explaining.words import IDENTITIES, Word, Words, added, inverted, transposed
from derivations.matrices import model
from derivations.matrices.stacking import stacked
from derivations.model import sigma
from derivations.reasons import (
    ALGEBRA,
    COLLECT,
    DIFFERENTIATE,
    ERRORS,
    EXPAND,
    HYPOTHESIS,
    LINEARITY,
    VARIANCE_RULES,
    Reason,
)
from derivations.tree import (
    TWO,
    ZERO,
    Add,
    Derivative,
    Div,
    Expr,
    Func,
    Mean,
    Moment,
    Mul,
    N,
    Neg,
    Pow,
    Relation,
    Sum,
    Sym,
    map_children,
    times,
)

Rule = Callable[[Expr], Expr | None]  # simpler than the rules for numbers: one rewrite or none
OBSERVED = {model.y, model.errors}


def _covariance(first: Expr, second: Expr) -> Expr:
    return Moment("Var", (first,)) if first == second else Moment("Cov", (first, second))


class MatrixRulebook:
    """Called on a line, it gives the next lines, in the order of the rules."""

    def __init__(self, setting: Setting) -> None:
        self.words, self._context = Words(setting.claim, setting.context), setting.context
        self._known = setting.known
        self._rules: list[tuple[Rule, Reason]] = [
            (self.write_as_product, ALGEBRA.worded("a sum of products is an inner product")),
            (self.use_the_model, ERRORS.worded("the model")),
            (self.take_mean_inside, LINEARITY),
            (self.take_out_of_covariance, VARIANCE_RULES.worded("Cov(Au, Bv) = A Cov(u, v) B′")),
            (self.mean_of_a_product, ERRORS.worded("the mean of a product")),
            (self.transpose, ALGEBRA.worded("transpose")),
            (self.trace_of_identity, ALGEBRA.worded("the trace of an identity is its size")),
            (self.cancel_inverse, ALGEBRA.worded("cancel the inverse")),
            (self.take_out_of_inverse, ALGEBRA.worded("take the number out of the inverse")),
            (self.split_trace, ALGEBRA.worded("the trace is linear")),
            (self.rotate_trace, ALGEBRA.worded("tr(AB) = tr(BA)")),
            (self.collect, COLLECT),
            (self.differentiate, DIFFERENTIATE),
            (self.expand, EXPAND),
        ]

    def __call__(self, line: Expr) -> Iterator[Move]:
        for rule, reason in self._in_order(line):
            sites: set[Expr] = set()
            with suppress(TooLong):
                if (result := self._applied(rule, sites, line)) != line:
                    yield Move(result, reason, frozenset(sites))

    def _in_order(self, line: Expr) -> Iterator[tuple[Rule, Reason]]:
        """Hypotheses, known values, the rules, known formulas for names, and then definitions."""
        for given in self._context.hypotheses:
            if given.sign == "=":
                longer, shorter = sorted((given.left, given.right), key=size, reverse=True)
                reason = HYPOTHESIS.worded((given, " by assumption"))
                yield partial(self.put_in, Relation(longer, "=", shorter)), reason
        yield from self._cited(line, for_names=False)
        yield from self._rules
        yield from self._cited(line, for_names=True)
        found = ((each, node) for node in parts(line) for each in unfolded(node, self._context))
        for each, node in sorted(found, key=lambda pair: pair[0].rank):
            yield {node: each.result}.get, each.reason

    def _cited(self, line: Expr, for_names: bool) -> Iterator[tuple[Rule, Reason]]:
        """The results that fit the line: either formulas for names, such as e = My, or the rest."""
        for fact in self._known.facts[Use.MATRIX]:
            rule = partial(self.put_in, fact.relation)
            if isinstance(fact.relation.left, Sym) == for_names and any(map(rule, parts(line))):
                if cited := self._known.citation(fact):
                    yield rule, cited.reason

    def _applied(self, rule: Rule, sites: set[Expr], node: Expr) -> Expr:
        """`node` with the rule used at the outermost places where it fits."""
        if (new := rule(node)) and new != node:
            sites.add(node)
            return new
        new = map_children(node, partial(self._applied, rule, sites))
        return node if new == node else self._neatened(new)

    def _neatened(self, node: Expr) -> Expr:
        """Without the zeros, identities and brackets that a change of its parts has left."""
        match node:
            case Add(terms):
                return added(word for term in terms for word in self.words.terms(term))
            case Mul() | Neg() | Div():
                return self.words.of(node).tree()
            case Func(_, arg) if arg == ZERO:
                return ZERO
        return node

    def _replacing(self, word: Word, run: tuple[Expr, ...], new: Word) -> Expr | None:
        """`word` with `new` in the place of the first such run of factors, if it has one."""
        for start in range(len(word.factors)) if run else ():
            if word.factors[start : start + len(run)] == run:
                return word.around(start, start + len(run), new).tree()
        return None

    def put_in(self, known: Relation, node: Expr) -> Expr | None:
        """AX′eB → 0 and e′X → 0, where X′e = 0 is known."""
        if node == known.left:
            return known.right
        if not isinstance(node, Mul | Pow) or not isinstance(known.left, Mul):
            return None
        word, old, new = map(self.words.of, (node, known.left, known.right))
        if old.number != Term():
            return None
        return self._replacing(word, old.factors, new) or self._replacing(
            word, old.transposed().factors, self._turned(new)
        )

    def write_as_product(self, node: Expr) -> Expr | None:
        """‖v‖² → v′v, and Σeᵢ² → e′e."""
        match node:
            case Pow(Func("norm", vector), exponent) if exponent == TWO:
                return transposed(vector) * vector
        return stacked(node) if isinstance(node, Sum | Mean) else None

    def transpose(self, node: Expr) -> Expr | None:
        """(AB + C)′ → B′A′ + C′, and ((X′X)⁻¹)′ → (X′X)⁻¹."""
        if not isinstance(node, Func) or node.name != "transpose":
            return None
        if inner := inverted(node.arg):
            return (self.transpose(model.transpose(inner)) or inner) ** -1
        words = self.words.terms(node.arg)
        if [word.transposed() for word in words] == [Word(factors=(node,))]:
            return None
        return added(map(self._turned, words))

    def _turned(self, word: Word) -> Word:
        """The transpose of a word, taken on into its factors."""
        factors = word.transposed().factors
        return Word(word.number, tuple(self.transpose(each) or each for each in factors))

    def cancel_inverse(self, node: Expr) -> Expr | None:
        """(X′X)⁻¹X′X → I."""
        word, identity = self.words.of(node), Word(factors=(model.identity,))
        for factor in word.factors if isinstance(node, Mul) else ():
            if (inner := inverted(factor)) and (own := self.words.of(inner)).number == Term():
                for run in ((factor, *own.factors), (*own.factors, factor)):
                    if new := self._replacing(word, run, identity):
                        return new
        return None

    def take_out_of_inverse(self, node: Expr) -> Expr | None:
        """(X′X/n)⁻¹ → n(X′X)⁻¹."""
        if (inner := inverted(node)) and (word := self.words.of(inner)).factors:
            return Word(word.number**-1, (times(word.factors) ** -1,)).tree()
        return None

    def _rows(self, matrix: Expr) -> Expr | None:
        return {"n": N, "p": model.p}.get(str(self.words.shape(matrix)[0]))

    def trace_of_identity(self, node: Expr) -> Expr | None:
        """tr((X′X)⁻¹X′X) → p."""
        if isinstance(node, Func) and node.name == "trace":
            if (self.cancel_inverse(node.arg) or node.arg) in IDENTITIES:
                return self._rows(node.arg)
        return None

    def split_trace(self, node: Expr) -> Expr | None:
        """tr(I − cA) → n − c·tr(A)."""
        if not isinstance(node, Func) or node.name != "trace":
            return None
        words = []
        for word in self.words.terms(node.arg):
            matrix = times(word.factors)
            rows = self._rows(node.arg) if matrix in IDENTITIES else None
            words.append(Word(word.number * term_of(rows or Func("trace", matrix))))
        return added(words)

    def rotate_trace(self, node: Expr) -> Expr | None:
        """tr(X(X′X)⁻¹X′) → tr((X′X)⁻¹X′X), where something then cancels."""
        if isinstance(node, Func) and node.name == "trace" and isinstance(node.arg, Mul):
            factors = node.arg.factors
            for turn in range(1, len(factors)):
                rotated = Mul(factors[turn:] + factors[:turn])
                if self.cancel_inverse(rotated) or self.words.is_number(rotated):
                    return Func("trace", rotated)
        return None

    def collect(self, node: Expr) -> Expr | None:
        """β′X′y + y′Xβ → 2β′X′y."""
        if isinstance(node, Add):
            words = self.words.collected(self.words.terms(node))
            if len(self.words.terms(added(words))) < len(node.terms):
                return added(words)
        return None

    def expand(self, node: Expr) -> Expr | None:
        """A(B + C) → AB + AC."""
        if isinstance(node, Mul | Neg | Pow) and Add in map(type, self.words.of(node).factors):
            return added(self.words.expanded(node))
        return None

    def differentiate(self, node: Expr) -> Expr | None:
        """∂/∂β (β′Aβ + c′β) → Aβ + A′β + c."""
        if not isinstance(node, Derivative):
            return None
        name, slopes = node.variable, []
        for word in self.words.terms(node.body):
            first, last = word.factors[:1] == (transposed(name),), word.factors[-1:] == (name,)
            between = word.factors[1 if first else 0 : -1 if last else None]
            if any(name in self._context.nodes(part) for part in (word.number.tree(), *between)):
                return None
            if first:
                slopes.append(Word(word.number, word.factors[1:]))
            if last:
                slopes.append(
                    Word(word.number, word.factors[:-1] or (model.identity,)).transposed()
                )
        return added(slopes)

    def use_the_model(self, node: Expr) -> Expr | None:
        """E[y] → Xβ, and Var(y) → σ²I."""
        if not isinstance(node, Moment) or not all(arg in OBSERVED for arg in node.args):
            return None
        if node.operator == "E":
            return model.X * model.beta if node.args[0] == model.y else ZERO
        return self._context.error_variance or sigma**2 * model.identity_n

    def _linear(self, node: Expr) -> list[tuple[Word, int, int]]:
        """Each term, with where its random factors start and stop. Only a linear bracket opens."""
        found = []
        for word in self.words.terms(node):
            places = [k for k, each in enumerate(word.factors) if self._context.is_random(each)]
            if len(places) == 1 and isinstance(bracket := word.factors[places[0]], Add):
                start, inside = places[0], self.words.terms(bracket)
                found += self._linear(added(word.around(start, start + 1, w) for w in inside))
            else:
                found.append((word, min(places, default=0), max(places, default=-1) + 1))
        return found

    def take_mean_inside(self, node: Expr) -> Expr | None:
        """E[Au + c] → A·E[u] + c."""
        if not isinstance(node, Moment) or node.operator != "E":
            return None
        words = []
        for word, start, stop in self._linear(node.args[0]):
            constant, random = word.number.parted(self._context.is_random)
            core = Word(random, word.factors[start:stop]).tree()
            inside = self.words.of(mean(core) if stop or random.powers else core)
            words.append(Word(constant, word.factors).around(start, stop, inside))
        return added(words)

    def take_out_of_covariance(self, node: Expr) -> Expr | None:
        """Var(Au + c) → A·Var(u)·A′."""
        if not isinstance(node, Moment) or node.operator == "E":
            return None
        first, second = self._weights(node.args[0]), self._weights(node.args[-1])
        if first is None or second is None:
            return None
        return added(
            a * self.words.of(_covariance(u, v)) * self._turned(b)
            for u, a in first.items()
            for v, b in second.items()
        )

    def _weights(self, node: Expr) -> dict[Expr, Word] | None:
        """{u: A, v: B}, if `node` is Au + Bv plus a constant."""
        weights: dict[Expr, list[Word]] = {}
        for word, start, stop in self._linear(node):
            if self._context.is_random(word.number.tree()):
                return None
            if stop:
                weight = Word(word.number, word.factors[:start] or (model.identity,))
                weights.setdefault(times(word.factors[start:]), []).append(weight)
        return {random: self.words.of(added(each)) for random, each in weights.items()}

    def mean_of_a_product(self, node: Expr) -> Expr | None:
        """E[y′Ay] → tr(A·Var(y)) + E[y]′A·E[y], and E[yy′] → Var(y) + E[y]E[y]′."""
        match node:
            case Moment("E", (Mul((u, Func("transpose", v))),)) if {u, v} <= OBSERVED:
                return _covariance(u, v) + mean(u) * transposed(mean(v))
            case Moment("E", (Mul((Func("transpose", u), *middle, v)),)) if {u, v} <= OBSERVED:
                if not any(map(self._context.is_random, middle)):
                    spread = Func("trace", times([*middle, _covariance(v, u)]))
                    return spread + times([transposed(mean(u)), *middle, mean(v)])
        return None
