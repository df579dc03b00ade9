"""`Fit.evaluate`: a user's own formula on the fit's data."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

import sympy
from flint import fmpq

from derivations import model
from derivations.context import Context, Definition
from derivations.errors import WorkingsError
from derivations.printing import to_text
from derivations.symbolic import from_sympy
from derivations.tree import Expr, Mean, Point, Relation, Sum, Sym, free_indices, number
from numeric.evaluator import Evaluation, Undefined, Unevaluable
from numeric.evaluator.evaluation import Effort, Places, Slot
from numeric.formulas import Values
from numeric.reals import SYMPY_DIGITS, rational, sqrt, to_sympy
from numeric.summands import CENTRED, NotFromSums
from workings.scopes import scope_for

if TYPE_CHECKING:
    from workings.fitting.line import Fit

MANY_ROWS = 100  # past these, the sums are faster than going row by row
TERMS_A_ROW = 200
TERMS_A_RESULT = 10  # what making one SymPy number costs
# Beyond the allowance for the rows; a double sum over many rows would run for hours.
MOST_TERMS = 5_000_000


@dataclass
class _WithSums(Evaluation):
    """Takes a sum from the fit's own sums if it can, for when the rows are many or unknown."""

    sums: Values | None = None

    def value(self, node: Expr, places: Places) -> Any:
        plain = isinstance(node, Sum | Mean) and not self.level and not free_indices(node)
        if plain and self.sums is not None:
            with suppress(NotFromSums, ZeroDivisionError):
                if isinstance(total := self.sums[node], fmpq):
                    return total
        return super().value(node, places)


def evaluate(fit: Fit, formula: Any, given: Any, notation: Any) -> Any:
    scope = scope_for(notation, given)
    tree = scope.expression(formula) if isinstance(formula, str) else from_sympy(formula)
    context = _with_definitions(fit.context, scope.context)
    evaluation = _WithSums(
        context, fit.n, partial(_datum, fit), Effort(0, MOST_TERMS + TERMS_A_ROW * fit.n)
    )
    if fit.data is None or fit.n > MANY_ROWS:
        known = {name: fit.values[name] for name in ("n", *CENTRED)}
        evaluation.sums = Values(context, known, fit.values.lagged_sum)

    def nested(indices: list[str], places: Places) -> Any:
        """The value, in one level of lists for each free index."""
        if indices:
            cases = range(1, len(fit.rows_for("A formula with a free index")) + 1)
            return [nested(indices[1:], {**places, indices[0]: case}) for case in cases]
        try:
            evaluation.effort.spend(TERMS_A_RESULT)
            return _exact(evaluation.value(tree, places))
        except Undefined:
            return sympy.nan

    try:
        return nested(sorted(free_indices(tree)), {})
    except Unevaluable as stop:
        raise WorkingsError(f"The formula cannot be evaluated on these data: {stop}.") from None


def _with_definitions(base: Context, read: Context) -> Context:
    """The fit's model, which may have no intercept, with what the notation and givens added."""
    standard = model.standard().definitions
    added = [each for key, each in read.definitions.items() if each is not standard.get(key)]
    for given in read.hypotheses:
        match given:
            case Relation(Sym("sigma" | "beta_0" | "beta_1") as name, "=", value) if (
                name.name not in read.reach(value)
            ):
                added.append(Definition(name, value))
            case _:
                raise WorkingsError(f"{to_text(given)} does not define a name, as x_0 = 35 does.")
    return base.define(*added)


def _datum(fit: Fit, slot: Slot) -> fmpq:
    name, at = slot
    if name in ("x", "y") and len(at) == 1 and isinstance(at[0], int):
        return rational(getattr(fit.rows_for("This formula"), name).number(at[0] - 1))
    symbol = Sym(name, tuple(Point(k) if isinstance(k, str) else number(k) for k in at))
    raise WorkingsError(f"The data give {to_text(symbol)} no value. Define it with given=[...].")


def _exact(value: Any) -> sympy.Expr:
    """The evaluator's fraction, multiple of a root, or interval, as a SymPy number."""
    if isinstance(value, fmpq):
        return to_sympy(value)
    if value.radicand:
        return to_sympy(sqrt(fmpq(value.radicand)) * fmpq(value.coefficient))
    return sympy.Float(0 if 0 in value.interval else value.interval.mid._mpi_[0], SYMPY_DIGITS)
