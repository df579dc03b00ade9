"""Turn a tree into a rational function of atoms, recording the conditions that it needs."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from flint import fmpq

from derivations import model
from derivations.context import Context, tag
from derivations.prover.derivatives import by_name, by_term
from derivations.prover.field import (
    ANY_SIGN,
    NON_NEGATIVE,
    POSITIVE,
    Place,
    Ratio,
    Sign,
    Undecided,
)
from derivations.prover.functions import Functions
from derivations.prover.means import EVERYTHING, Means
from derivations.prover.moments import Errors, expectation
from derivations.prover.sums import FIRST, LAST, Series
from derivations.tree import (
    ONE,
    TWO,
    ZERO,
    Add,
    Call,
    Derivative,
    Div,
    Expr,
    Func,
    Index,
    Mean,
    Moment,
    Mul,
    N,
    Neg,
    Num,
    Point,
    Pow,
    Relation,
    Sum,
    Sym,
    free_indices,
)

Places = Mapping[str, Place]  # where each bound index of the tree stands
SIZES = (20, 48, 96, 256)  # atoms in the field: a proof starts again when it outgrows one


@dataclass
class Record:
    """What the normal forms of one proof came to rely on."""

    conditions: dict[Relation, Ratio] = field(default_factory=dict)
    domain: list[tuple[Ratio, str]] = field(default_factory=list)  # those outside any sum
    errors: Errors | None = None
    has_moments: bool = False
    has_calculus: bool = False  # a moment or derivative, which looks beyond the data at hand


@dataclass
class NormalForm:
    algebra: Functions
    context: Context
    means: Means = EVERYTHING
    centred: bool = True
    variables: frozenset[str] = frozenset()  # the names that an enclosing derivative holds free
    record: Record = field(default_factory=Record)
    memo: dict[object, Ratio] = field(default_factory=dict)

    def of(self, node: Expr, places: Places) -> Ratio:
        if type(node) is Sym:
            return self._symbol(node, places)
        algebra = self.algebra
        match node:
            case Add(terms):
                total = self.of(terms[0], places)
                for term in terms[1:]:
                    total += self.of(term, places)
                return total
            case Neg(arg):
                return -self.of(arg, places)
            case Mul(factors):
                product = self.of(factors[0], places)
                for factor in factors[1:]:
                    product *= self.of(factor, places)
                return product
            case Num(value):
                return algebra.lift(fmpq(*value.as_integer_ratio()))
            case Div(top, bottom):
                return self.of(top, places) / self._needing(bottom, "!=", places)
            case Pow(base, exponent) if exponent is TWO:
                return self.of(base, places) ** 2
            case Pow(base, exponent):
                return self._power(base, self.of(exponent, places), places)
            case Sum():
                if (known := self.memo.get(node)) is None:
                    known = self._sum(node, places)
                    if not free_indices(node):  # the same sum often stands on both sides
                        self.memo[node] = known
                return known
            case Mean(body, index):
                return self._sum(Sum(body, index), places) / algebra.n
            case Index():
                return algebra.position(self._place(node, places))
            case Func("sqrt", arg):
                return algebra.sqrt(self._needing(arg, ">=", places))
            case Func("abs", arg):
                return algebra.abs(self.of(arg, places))
            case Func("log", arg):
                return algebra.log(self._needing(arg, ">", places))
            case Func("exp", arg):
                return algebra.exp(self.of(arg, places))
            case Func("sign", arg):
                return algebra.abs(inner := self._needing(arg, "!=", places)) / inner
            case Moment(operator, args):
                return self._moment(operator, *(self.of(arg, places) for arg in args))
            case Derivative():
                return self._derivative(node, places)
            case Call():
                return self._call(node, places)
        raise Undecided("it mixes matrices with single numbers")

    def _needing(self, node: Expr, sign: str, places: Places) -> Ratio:
        """The value of `node`, noting that the claim speaks only where `node` `sign` 0."""
        value = self.of(node, places)
        if not self.algebra.is_usual_divisor(value):
            self.record.conditions.setdefault(Relation(node, sign, ZERO), value)
            # A bound index is used again by other sums, and a variable moves off its value.
            if not places and not self.variables:
                self.record.domain.append((value, sign))
                if sign != ">=":
                    self.algebra.never_zero(value.num)
        return value

    def _power(self, base: Expr, exponent: Ratio, places: Places) -> Ratio:
        number = exponent.constant
        if number is not None and number.q <= 2:
            need = (">" if number < 0 else ">=") if number.q == 2 else "!=" if number < 0 else ""
        else:
            need = "!="
        value = self._needing(base, need, places) if need else self.of(base, places)
        return self.algebra.power(value, exponent, nonzero=need == "!=")

    def _place(self, index: Expr, places: Places) -> Place:
        if isinstance(index, Index):
            return places.get(index.name) or Place(index.name + " ")  # never "n", never bound
        if isinstance(index, Point):
            return Place("*" + index.label)
        return self.algebra.place_of(self.of(index, places))

    def _unfolds(self, node: Sym | Call) -> bool:
        return self.means.unfold is None or node.name in self.means.unfold

    def _symbol(self, node: Sym, places: Places) -> Ratio:
        at = tuple([self._place(index, places) for index in node.indices]) if node.indices else ()
        key = node.name, at
        if key not in self.memo:
            body = self.context.unfold(node)
            if body is not None and self._unfolds(node):
                self.memo[key] = self.of(body, places if at else {})
            else:
                self.memo[key] = self._arbitrary(node, at, folded=body is not None)
        return self.memo[key]

    def _arbitrary(self, node: Sym, at: tuple[Place, ...], folded: bool) -> Ratio:
        algebra, name = self.algebra, node.name
        if name == "n":
            return algebra.n
        if name == model.kronecker.name and len(at) == 2 and not folded:
            return algebra.delta(*at)
        names = self.context.reach(node) if folded else frozenset((tag(node),))
        random = self.context.is_random(node)
        if name in self.variables and not at:
            return algebra.atom("variable", name, names=names, sign=partial(self._known_sign, node))
        if not at:
            return algebra.atom(
                "name", name, names=names, random=random, sign=partial(self._known_sign, node)
            )
        particular = folded and self.context.definition(node) is not self.context.definition(
            Sym(name, (model.i,))
        )
        if len(at) == 1 and not particular:
            return algebra.term(Series(name, self.centred, random, names), at[0])
        return self._entry(
            name,
            names,
            random,
            *(
                algebra.atom("index", place.base) if place.is_new else algebra.position(place)
                for place in at
            ),
        )

    def _entry(self, name: str, names: frozenset[str], random: bool, *at: Ratio) -> Ratio:
        """A term with two subscripts, or a function that is left folded, as one atom."""
        rebuild = partial(self._entry, name, names, random)
        random |= any(arg.random for arg in at)
        return self.algebra.opaque(f"entry {name}", rebuild, *at, names=names, random=random)

    def _known_sign(self, node: Sym) -> Sign:
        if self.context.definition(node) is None:
            return POSITIVE if node.name in model.POSITIVE else ANY_SIGN
        if node not in self.context.signs:  # a folded S_xx is still positive
            sign, whole = ANY_SIGN, NormalForm(Functions(SIZES[2]), self.context)
            with suppress(Undecided):
                sign = whole.algebra.sign_of(whole.of(node, {}))
            self.context.signs[node] = sign
        return self.context.signs[node]

    def _call(self, node: Call, places: Places) -> Ratio:
        body = self.context.unfold(node)
        if body is None:
            raise Undecided("a function in it is not defined")
        if self._unfolds(node):
            return self.of(body, places)
        args = (self.of(arg, places) for arg in node.args)
        return self._entry(node.name, self.context.reach(node), self.context.is_random(node), *args)

    def _sum(self, node: Sum, places: Places) -> Ratio:
        algebra = self.algebra
        lower = FIRST if node.lower is ONE else self._place(node.lower, places)
        upper = LAST if node.upper is N else self._place(node.upper, places)
        taken = {place.base for place in places.values()}
        index = next(name for k in range(len(taken) + 1) if (name := f"@{k}") not in taken)
        inside = {**places, node.index: Place(index)}
        if (pairs := self._pairs(node, index, inside)) is not None:
            return pairs
        body = self.of(node.body, inside)
        if node.skip:
            kept = algebra.one - algebra.delta(Place(index), self._place(node.skip, places))
            if index in algebra.whole(body.den).indices or any(
                atom.kind in ("root", "log") and index in atom.indices for atom in body.atoms
            ):
                raise Undecided("a term may be undefined at the index that the sum leaves out")
            body = (body - 1) * kept + 1 if node.product else body * kept
        if not self.means.sums:
            kind = "product" if node.product else "shut"
            return algebra.unopened(algebra.rationalized(body), index, lower, upper, kind)
        if node.product:
            return algebra.product(body, index, lower, upper)
        total = algebra.total(body, index, lower, upper)
        if (lower, upper) == (FIRST, LAST):
            algebra.sums.append((body, total))
        return total

    def _pairs(self, node: Sum, outer: str, places: Places) -> Ratio | None:
        """A symmetric sum over i < j is half the sum over i ≠ j."""
        inner, other = node.body, Index(node.index)
        if not isinstance(inner, Sum) or not self.means.sums or node != Sum(inner, node.index):
            return None
        whole = Sum(inner.body, inner.index)
        if inner.index == node.index or inner not in (
            replace(whole, upper=other - 1),
            replace(whole, lower=other + 1),
        ):
            return None
        first, second = Place(outer), Place(outer + "'")
        one_way = self.of(inner.body, {**places, inner.index: second})
        if one_way - self.of(inner.body, {**places, inner.index: first, node.index: second}):
            return None
        return self.algebra.total(self._sum(replace(whole, skip=other), places), outer) / 2

    def _moment(self, operator: str, *args: Ratio) -> Ratio:
        self.record.has_moments = self.record.has_calculus = True
        if not self.means.moments:
            return self.algebra.opaque(
                operator,
                partial(self._moment, operator),
                *sorted(map(self.algebra.rationalized, args), key=lambda arg: arg.key),
                random=False,
                names=model.PARAMETERS,
                sign=NON_NEGATIVE if operator == "Var" else ANY_SIGN,
            )
        if self.means.errors and not self.record.errors and not self.context.other_errors:
            variance = self.context.error_variance or model.sigma**2
            outside = NormalForm(self.algebra, self.context, record=self.record)
            self.record.errors = Errors(
                lambda place: outside.of(model.y - model.error, {"i": place}),
                lambda place: outside.of(variance, {"i": place}),
                self.means.normal,
                known={} if self.context.error_variance else self.algebra.expected,
            )
        if self.variables & model.PARAMETERS:
            raise Undecided("it differentiates an expectation by a parameter")
        mean = partial(expectation, self.algebra, errors=self.record.errors)
        means = [*map(mean, args)]
        return means[0] if operator == "E" else mean(args[0] * args[-1]) - means[0] * means[-1]

    def _derivative(self, node: Derivative, places: Places) -> Ratio:
        """The variable and its companions are held free, and get their values back after."""
        algebra, name = self.algebra, node.by
        if not isinstance(name, Sym) or not self.context.can_vary(name):
            raise Undecided("it differentiates by something that cannot vary by itself")
        held = frozenset({tag(name)}) if name.indices else self.context.held_in(node)
        self.record.has_calculus = True
        inside = replace(
            self, context=self.context.without(held), variables=self.variables | held, memo={}
        )
        body, variable = inside.of(node.body, places), inside.of(name, places)
        if not self.means.derivatives:
            return algebra.atom(
                *("derivative", body.key, variable.key, node.by_square),
                indices=body.indices | variable.indices,
                names=self.context.reach(node),
                random=self.context.is_random(node),
            )
        if name.indices:
            place = self._place(name.indices[0], places)
            result = by_term(
                algebra, body, name.name, place, lambda key: name in self.context.nodes(Sym(key))
            )
        else:
            result = by_name(algebra, body, variable.atoms[0])
        if node.by_square:
            result /= variable * 2
        return algebra.rewrite(
            result,
            lambda atom: self.of(Sym(atom.key[1]), {}) if atom.kind == "variable" else None,
        )
