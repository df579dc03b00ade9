"""What the judges have ready must be what they would work out from nothing."""

import random
from dataclasses import replace
from itertools import combinations

import pytest
from flint import fmpq
from hypothesis import given
from hypothesis import strategies as st

import workings
from derivations import model
from derivations.context import Context, Definition
from derivations.prover import prove
from derivations.scope import Scope
from derivations.tree import Relation, Sym, free_indices
from numeric.evaluator import Evaluation, Undefined, Unevaluable, head_start, reals, search
from tests.core import generators
from tests.core.generators import change_one, equal, scalar, slip

seeds = st.integers(0, 2**48).map(random.Random)
kinds = pytest.mark.parametrize("kind", generators.KINDS)
# The same meanings, which neither judge recognizes as the standard ones.
COPIED = Context().define(*map(replace, model.standard().definitions.values()))


@kinds
@given(rng=seeds)
def test_the_prover_gets_the_same_from_nothing(kind, rng):
    left = scalar(rng, kind, indices=rng.choice([(), "i"]))
    claim = Relation(left, "=", change_one(rng, left, rng.choice([equal, slip])))
    ready, fresh = prove(claim, model.standard()), prove(claim, COPIED)
    assert bool(ready) == bool(fresh)
    if ready:
        assert ready.error_level == fresh.error_level
        assert set(ready.conditions) == set(fresh.conditions)


@kinds
@given(rng=seeds)
def test_a_counterexample_shows_all_that_it_needs(kind, rng):
    left = scalar(rng, kind, indices=rng.choice([(), "i"]))
    claim = Relation(left, "=", change_one(rng, left, slip))
    if example := search(claim, model.standard(), thorough=False).counterexample:
        evaluation = Evaluation(COPIED, example.n, example.values.__getitem__)
        for side, value in (claim.left, example.left), (claim.right, example.right):
            assert not reals.sign(evaluation.value(side, example.places) + -value)


@kinds
@given(rng=seeds)
def test_the_evaluator_gets_the_same_from_nothing(kind, rng):
    formula, values = scalar(rng, kind, indices=()), head_start.first_values(model.standard())[0]

    def value(context):
        evaluation = Evaluation(context, 3, lambda slot: values.get(slot, fmpq(2)))
        if known := head_start.worked_out(context, 3, values):
            evaluation.learn_from(known)
        try:
            return reals.describe(evaluation.value(formula, {}))
        except (Undefined, Unevaluable) as stop:
            return str(stop)

    assert value(model.standard()) == value(COPIED)


def test_only_the_standard_meanings_get_a_head_start():
    assert model.is_standard(Scope.of().given(r"k_i = x_i/S_{xx}", r"\sum d_i = 0").context)
    for formula in (r"\hat y_i = c x_i", "x_i = i", r"y_i = \beta_1 x_i + \epsilon_i"):
        assert not model.is_standard(Scope.of().given(formula).context)
    assert not model.is_standard(COPIED)


def test_the_first_data_tell_the_statistics_apart():
    context = model.standard()
    evaluation = Evaluation(context, 3, head_start.first_values(context)[0].__getitem__)
    heads = [each.head for each in context.definitions.values() if not free_indices(each.head)]
    values = {head: reals.describe(evaluation.value(head, {})) for head in heads}
    assert not {"0", "1"} & set(values.values())
    for first, second in combinations(heads, 2):
        if values[first] == values[second] and model.mse not in (first, second):  # n − 2 is 1
            assert prove(Relation(first, "=", second), context)


def test_a_proof_leaves_nothing_for_the_next():
    def outcome():
        (step,) = workings.check(r"\sqrt{\bar x^2} \cdot S_{xy}/S_{xy} = |\bar x|").steps
        return step.verdict, step.assumptions

    before = outcome()
    assert workings.check(r"\sqrt{\bar x^2} = \bar x", r"\bar x > 0").verdict == "proved"
    assert workings.check("y_5 + y_5 = 2 y_5").verdict == "proved"
    assert workings.check(r"\sqrt{\bar x^2} = \bar x").verdict == "refuted"
    assert outcome() == before == ("proved", ["S_xy ≠ 0"])


def test_a_new_definition_reaches_the_names_that_use_it():
    weight = Sym("w")
    first = model.standard().define(Definition(Sym("u"), weight * model.mean_x))
    assert not first.is_random(Sym("u"))
    second = first.define(Definition(weight, model.slope))
    assert second.is_random(Sym("u")) and weight not in second.arbitrary(Sym("u"))
    assert model.slope in second.without(["slope"]).arbitrary(model.ss_residual)
