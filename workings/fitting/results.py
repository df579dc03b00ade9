"""Results that keep their exact values, and round one only when it is asked for."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from derivations.tree import Expr
from numeric.formulas import Values
from numeric.reals import Value, to_float, to_sympy
from numeric.summands import NotFromSums

if TYPE_CHECKING:
    import sympy

COUNTS = ("n", "df_regression", "df_residual", "df_total")


class Quantity:
    """An attribute that is the correctly rounded float of an exact value, or nan.

    `source` is the value's name in the model, if that is not the attribute's own, or a function
    of the result. Used as a decorator it is the latter.
    """

    def __init__(self, source: str | Callable[[Any], Value | None] = "") -> None:
        self.source = source

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name
        self.source = self.source or name

    def exact(self, result: Result) -> Value | None:
        if not isinstance(self.source, str):
            return self.source(result)
        try:
            return result.values.find(self.source)
        except NotFromSums:
            return None

    def __get__(self, result: Result | None, owner: type) -> float:
        if result is None:
            return self  # type: ignore[return-value]
        # Kept on the result, where the next look-up finds it first.
        result.__dict__[self.name] = rounded = to_float(self.exact(result))
        return rounded


class Result:
    """Something whose `Quantity` attributes are worked out from its `values`."""

    values: Values

    def value(self, what: str | Expr) -> Value | None:
        """An attribute, a name of the model or a tree, unrounded; None where it is undefined."""
        attribute = getattr(type(self), what, None) if isinstance(what, str) else None
        return attribute.exact(self) if isinstance(attribute, Quantity) else self.values.find(what)

    @classmethod
    def quantities(cls) -> list[str]:
        return [name for name, member in vars(cls).items() if isinstance(member, Quantity)]

    @property
    def exact(self) -> Exact:
        """The same attributes as SymPy numbers.

        Fractions and roots are exact, p-values and intervals have 30 digits, and what is
        undefined is `sympy.nan`.
        """
        return Exact(self)


class Exact:
    """A result's attributes as SymPy numbers."""

    def __init__(self, result: Result) -> None:
        self._result = result

    def __dir__(self) -> list[str]:
        counts = (name for name in COUNTS if hasattr(self._result, name))
        return [*counts, *self._result.quantities()]

    def __getattr__(self, name: str) -> sympy.Expr:
        if name.startswith("_") or name not in dir(self):
            raise AttributeError(f"There is no exact value called {name!r}.")
        return to_sympy(self._result.value(name))

    def __repr__(self) -> str:
        return "\n".join(f"{name} = {getattr(self, name)}" for name in self.__dir__())
