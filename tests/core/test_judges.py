"""The prover against the evaluator, on generated formulas."""

import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from derivations import model
from derivations.errors import WorkingsError
from derivations.matrices.model import transpose
from derivations.matrices.reading import in_matrix_form
from derivations.printing import to_latex
from derivations.prover import in_sums, prove
from derivations.scope import Scope
from derivations.tree import ZERO, Func, Mul, Neg, Relation
from numeric.evaluator import search
from tests.core import generators
from tests.core.generators import change_one, equal, scalar, slip

seeds = st.integers(0, 2**48).map(random.Random)
kinds = pytest.mark.parametrize("kind", generators.KINDS)


def assert_not_both(claim, context):
    """No data that meet a proof's own conditions may refute it."""
    if proof := prove(claim, context):
        finding = search(claim, context.assume(*proof.conditions), shrink=False, terms=8000)
        assert not finding.counterexample, (to_latex(claim), [*map(to_latex, context.hypotheses)])


@kinds
@given(rng=seeds)
def test_a_slip_is_never_both_proved_and_refuted(kind, rng):
    left = scalar(rng, kind, indices=rng.choice([(), (), "i", "ij"]))
    right = change_one(rng, change_one(rng, left, equal), slip)
    context = model.standard().assume(*generators.hypotheses(rng))
    assert_not_both(Relation(left, rng.choice(["=", "=", "<=", ">="]), right), context)


@kinds
@given(rng=seeds)
def test_a_sign_is_never_both_proved_and_refuted(kind, rng):
    formula = scalar(rng, kind, indices=rng.choice([(), "i"]))
    context = model.standard().assume(*generators.hypotheses(rng))
    for sign in (">=", ">", "<=", "!="):
        assert_not_both(Relation(formula, sign, ZERO), context)


@given(rng=seeds)
def test_a_near_miss_is_never_both_proved_and_refuted(rng):
    left, right = generators.famous_inequality(rng)
    context = model.standard().assume(*generators.hypotheses(rng))
    for other in (right, change_one(rng, right, slip)):
        for sign in ("<=", "<", ">="):
            assert_not_both(Relation(left, sign, other), context)


@kinds
@given(rng=seeds)
def test_a_normal_form_has_the_value_of_its_formula(kind, rng):
    formula = scalar(rng, kind, indices=rng.choice([(), "i"]))
    with suppress(WorkingsError):  # no closed form
        claim = Relation(formula, "=", in_sums(formula, model.standard()))
        assert_not_both(claim, model.standard())


@pytest.mark.parametrize("kind", ["algebra", "moment"])
@given(rng=seeds)
def test_an_equal_rewrite_is_proved(kind, rng):
    left = right = scalar(rng, kind, indices=rng.choice([(), "i"]))
    for _ in range(3):
        right = change_one(rng, right, equal)
    if prove(Relation(left, "=", left), model.standard()):  # it has a value, within the budget
        assert prove(Relation(left, "=", right), model.standard()), (
            to_latex(left),
            to_latex(right),
        )


@kinds
@given(rng=seeds)
def test_printed_latex_reads_back(kind, rng):
    formula = scalar(rng, kind, indices=rng.choice([(), "i"]))
    assert Scope.of().expression(to_latex(formula)) == formula, to_latex(formula)


def matrix_slip(rng, node):
    if isinstance(node, Mul):
        return rng.choice([Mul(node.factors[::-1]), Mul(tuple(map(transpose, node.factors)))])
    return rng.choice([transpose(node), Neg(node), node.arg if isinstance(node, Func) else ZERO])


@given(rng=seeds)
def test_matrices_are_never_both_proved_and_refuted(rng):
    context = in_matrix_form(Scope.of()).context
    shape = rng.choice([(1, 1), (1, 1), ("n", 1), ("p", 1), ("p", "p"), ("n", "n")])
    left = generators.matrix(rng, *shape)
    for right in (change_one(rng, left, matrix_slip), generators.matrix(rng, *shape, 1), ZERO):
        for sign in ("=", ">="):
            assert_not_both(Relation(left, sign, right), context)
