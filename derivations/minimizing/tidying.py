"""Put hypotheses and known results, such as Σxᵢ = nx̄, into an equation's coefficients."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from derivations.explaining.algebra import shortest, size
from derivations.explaining.editing import grafted, parts
from derivations.explaining.known import Known
from derivations.explaining.rewriting import Rewrite, Rule, Setting, rule
from derivations.explaining.rules import citations, names
from derivations.explaining.rules.sums import OF_A_MEAN, is_whole
from derivations.minimizing.quadratic import Equation
from derivations.reasons import Reason
from derivations.scope import Scope
from derivations.tree import ZERO, Add, Expr, Mean, N, Relation, Sum, Sym

Lines = list[tuple[Relation, Sequence[Reason]]]  # each follows from the one before


@rule(Sum)
def _as_mean(node: Sum, setting: Setting) -> Iterator[Rewrite]:
    """Σzᵢ → nz̄."""
    if isinstance(node.body, Sym) and is_whole(node):
        yield Rewrite(N * Mean(node.body, node.index), OF_A_MEAN)


class Tidier:
    """If `centred`, there is an intercept, so the answer belongs in means and centred sums."""

    def __init__(self, scope: Scope, centred: bool) -> None:
        self._setting = Setting(Relation(ZERO, "=", ZERO), scope, Known(scope.context))
        self._centred = centred

    def normal_equation(self, equation: Equation) -> tuple[Equation, Lines]:
        values = [citations.cite_value, names.name_a_sum]
        if self._centred:
            values.append(_as_mean)
        lines: Lines = []
        # A hypothesis may speak of Σxᵢ or of x̄, so it has a turn before the values and after.
        for rules in (
            [names.use_hypothesis],
            values,
            [names.use_hypothesis, citations.cite_shortcut],
        ):
            equation, more = self._rewritten(equation, rules)
            lines += more
        return equation, lines

    def reduced_equation(self, equation: Equation) -> tuple[Equation, Lines]:
        """One that an unknown has been eliminated from."""
        rules = [citations.cite_formula] if self._centred else []
        return self._rewritten(equation, rules, only_if_shorter=True)

    def _rewritten(
        self, equation: Equation, rules: Sequence[Rule], only_if_shorter: bool = False
    ) -> tuple[Equation, Lines]:
        reasons: list[Reason] = []

        def change(entry: Expr) -> Expr:
            found = self._offers(entry, rules)
            new = shortest(grafted(entry, {node: each.result for node, each in found.items()}))
            no_gain = isinstance(new, Add) and size(new) >= size(entry) - 1
            if not found or (only_if_shorter and no_gain):
                return entry
            reasons.extend(each.reason for each in found.values())
            return new

        new = equation.map(change)
        return new, [(new.relation, list(dict.fromkeys(reasons)))] if reasons else []

    def _offers(self, entry: Expr, rules: Sequence[Rule]) -> dict[Expr, Rewrite]:
        """The first rewrite of each part. Only a hypothesis may replace a name such as SSE."""
        found: dict[Expr, Rewrite] = {}
        for part in parts(entry):
            for each in rules:
                if each is names.use_hypothesis or isinstance(part, Sum | Add):
                    for offer in each(part, self._setting):
                        found.setdefault(part, offer)
        return found
