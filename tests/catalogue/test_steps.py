"""Each line needs its reasons, and a wrong line or a wrong reason is rejected."""

import copy
import random
from dataclasses import dataclass, replace
from functools import cache

import pytest

from derivations import catalogue, model
from derivations.blackboard import Blackboard, StepError
from derivations.catalogue import Entry
from derivations.prover import Means
from derivations.reasons import ALGEBRA, AT_THE_OPTIMUM, Reason, definition, result
from derivations.tree import Neg, Num, Pow, Relation, Sum, Sym, children, map_children
from numeric.evaluator import search

MUTANTS_A_STEP = 4
SWAPS = {"x": "y", "mean_x": "mean_y", "sxx": "syy", "slope": "intercept", "beta_0": "beta_1"}
SWAPS |= {new: old for old, new in SWAPS.items()}
TURNED = {"=": "<", "<": ">", ">": "<", "<=": ">=", ">=": "<="}


@dataclass
class Move:
    """One line of an entry, with the board as it stood before, to try the line another way."""

    board: Blackboard
    method: str
    reasons: tuple[Reason, ...]

    def retry(self, line, reasons):
        written = (line.sign, line.right) if self.method == "step" else line
        getattr(Blackboard, self.method)(snapshot(self.board), written, *reasons)


def snapshot(board):
    twin = copy.copy(board)
    for key, value in vars(board).items():
        if isinstance(value, list | set):
            setattr(twin, key, value.copy())
    return twin


@cache
def moves(name):
    """Each move of an entry, beside the step that it made."""
    made = []

    def recording(method):
        def write(board, line, *reasons):
            made.append(Move(snapshot(board), method, reasons))
            getattr(Blackboard, method)(board, line, *reasons)

        return write

    methods = {method: recording(method) for method in ("step", "state", "then")}
    board = type("Recorder", (Blackboard,), methods)(name)
    catalogue.entries()[name].write(board)
    return list(zip(made, board.finish().steps, strict=True))


def slips(node):
    """Every tree that differs from this one by one slip of the pen."""
    match node:
        case Num(value):
            yield Num(value + 1)
        case Sym(key, _):
            if key in SWAPS:
                yield replace(node, name=SWAPS[key])
            yield Neg(node)
            return
        case Neg(inner) | Pow(inner, _):
            yield inner
        case Sum():
            yield replace(node, upper=model.n - 1)
    for place, child in enumerate(children(node)[: 1 if isinstance(node, Sum) else None]):
        for slip in slips(child):
            parts = iter([*children(node)[:place], slip, *children(node)[place + 1 :]])
            yield map_children(node, lambda _, parts=parts: next(parts))


def test_no_reason_is_idle(name):
    for move, step in moves(name):
        for place, means in enumerate(step.means):
            if means != Means():  # plain algebra is always at hand
                others = [*move.reasons[:place], *move.reasons[place + 1 :]]
                with pytest.raises(StepError):
                    move.retry(step.relation, [ALGEBRA, *others])


def test_a_mutated_line_is_rejected_unless_it_is_still_true(name):
    for move, step in moves(name):
        line = step.relation
        move.retry(line, move.reasons)
        rights = list(slips(line.right))
        rights = random.Random(0).sample(rights, min(MUTANTS_A_STEP, len(rights)))
        for mutant in (replace(line, right=right) for right in rights):
            try:
                move.retry(mutant, move.reasons)
            except StepError:
                continue
            assert not search(mutant, step.proof.context, shrink=False).counterexample, mutant
        with pytest.raises(StepError):
            move.retry(Relation(line.left, TURNED[line.sign], line.right), move.reasons)


def test_a_wrong_step_is_rejected():
    board = Blackboard("")
    board.start(r"\sum x_i y_i")
    with pytest.raises(StepError, match="does not follow"):
        board.step(r"= n \bar x \bar y", result("sum-from-mean"))


@pytest.mark.parametrize("name", ["slope", "anova", "f-equals-t-squared", "global-minimum"])
def test_the_reason_of_the_next_line_will_not_do(name):
    swapped = 0
    for (move, step), (following, after) in zip(moves(name), moves(name)[1:], strict=False):
        cites_by_name = any(means.unfold or means.lemmas for means in step.means)
        if cites_by_name and not set(step.means) & set(after.means):
            swapped += 1
            with pytest.raises(StepError):
                move.retry(step.relation, following.reasons)
    assert swapped >= 3


@pytest.mark.parametrize("cited", ["slope", "regression-sum-of-squares"])
def test_an_entry_cannot_cite_itself_or_a_later_one(monkeypatch, cited):
    def circular(board):
        board.state(r"b_1 = \frac{S_{xy}}{S_{xx}}", result(cited))

    monkeypatch.setitem(catalogue.entries(), "slope", Entry("slope", "", circular))
    with pytest.raises(StepError, match="does not stand before it"):
        catalogue.build.__wrapped__("slope")


def test_an_estimator_cannot_be_cited_while_it_is_being_solved_for():
    board = Blackboard("")
    board.define(r"Q(b) = \sum (y_i - b x_i)^2")
    board.solve_for("Q", "b")
    board.state(r"\frac{\partial Q}{\partial b} = 0", AT_THE_OPTIMUM)
    with pytest.raises(StepError, match="is being solved for"):
        board.then(r"b = \frac{\sum x_i y_i}{\sum x_i^2}", definition("b"))
