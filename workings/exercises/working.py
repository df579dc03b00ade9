"""A student's working: the model's formulas on the student's data, with some values put in."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, cached_property
from itertools import permutations, takewhile
from typing import Any

from derivations import diagnostics, model
from derivations.context import Context, Definition
from derivations.prover import in_sums
from derivations.tree import Expr, Sym
from numeric.formulas import Key, Values
from numeric.inputs import as_number
from numeric.reals import rational
from numeric.summands import RAW
from workings.exercises.answers import near
from workings.exercises.key import ClassSet, Exercise
from workings.exercises.questions import QUESTIONS, Question, named_sums

Own = Mapping[Sym, Fraction]

_ONE_NUMBER = frozenset({"syy", "ss_total"})  # under two names


@cache
def right_context() -> Context:
    """The model, in which the interval is the slope's."""
    return diagnostics.context(True).define(
        Definition(diagnostics.estimate, model.slope), Definition(diagnostics.se, model.slope_se)
    )


@cache
def _term_by_term() -> dict[str, Expr]:
    """Each sum of squares as a student adds it up: from whichever means and line they have."""
    free = right_context().without(["mean_x", "mean_y", "intercept", "slope"])
    totals = [
        model.sxx,
        model.sxy,
        model.syy,
        model.ss_total,
        model.ss_regression,
        model.ss_residual,
    ]
    return {total.name: named_sums(in_sums(total, free, centred=False)) for total in totals}


class _StudentValues(Values):
    """Finds the sums of squares term by term, so that a wrong mean or line carries into them."""

    def __missing__(self, key: Key) -> Any:
        if not isinstance(key, str) or key not in _term_by_term():
            return super().__missing__(key)
        self[key] = value = self[_term_by_term()[key]]
        return value


@dataclass(frozen=True)
class Working:
    """`facts` are what the sheet gives; `own` values take the place of their definitions."""

    facts: Mapping[Any, Any]
    context: Context
    level: Fraction
    own: Own = field(default_factory=dict)

    @classmethod
    def of(cls, exercise: Exercise, class_set: ClassSet) -> Working:
        line = exercise.fit()
        critical = line.interval("slope", class_set.level).value("critical")
        facts: dict[Key, Any] = {
            **{name: line.value(name) for name in ("n", *RAW)},
            diagnostics.new_x: rational(Fraction(exercise.at)),
            "critical": rational(near(critical)),
        }
        return cls(facts, right_context(), as_number(class_set.level, "The level"))

    def using(self, own: Own) -> Working:
        return replace(self, own={**self.own, **own})

    @cached_property
    def _values(self) -> Values:
        known = {s if s.indices else s.name: rational(value) for s, value in self.own.items()}
        for one, other in permutations(_ONE_NUMBER):
            if one in known:
                known.setdefault(other, known[one])
        return _StudentValues(self.context, {**self.facts, **known})

    def value(self, formula: Expr) -> Fraction | None:
        found = self._values.find(formula)
        return None if found is None else near(found)

    def solution(self, symbol: Sym) -> Fraction:
        """A value that cannot be undefined, since no student's values are in it."""
        found = self.value(symbol)
        assert found is not None
        return found

    def results(self, question: Question) -> list[Fraction | None]:
        """The question's answer by each usual route. They differ only if `own` values are off."""
        found = [self.value(route) for route in (question.symbol, *question.routes)]
        # A residual sum that was not asked for may have been reached by any of its routes.
        if self.own and model.ss_residual not in self.own and _rests_on_sse(question.symbol):
            for total in self.results(QUESTIONS["ss_residual"])[1:]:
                via = None if total is None else self.using({model.ss_residual: total})
                found.append(None if via is None else via.value(question.symbol))
        return found


@cache
def _rests_on_sse(symbol: Sym) -> bool:
    return symbol != model.ss_residual and "ss_residual" in right_context().reach(symbol)


@cache
def ingredients(question: Question) -> list[Sym]:
    """The earlier quantities that go into a question's answer, by any route."""
    formulas = [question.symbol, *question.routes]
    formulas += QUESTIONS["ss_residual"].routes if _rests_on_sse(question.symbol) else ()
    names = frozenset().union(*map(right_context().reach, formulas))
    names |= _ONE_NUMBER if names & _ONE_NUMBER else set()
    earlier = takewhile(lambda other: other is not question, QUESTIONS.values())
    return [other.symbol for other in earlier if other.symbol.name in names]
