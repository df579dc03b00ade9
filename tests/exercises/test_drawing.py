from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workings import WorkingsError
from workings.exercises import Design, draw, numbered
from workings.tables import example


@settings(max_examples=40)
@given(
    st.integers(0, 10**9),
    st.integers(3, 40),
    st.floats(0, 1),
    st.sampled_from(["positive", "negative"]),
)
def test_made_up_data_suit_a_pencil(seed, n, strength, sign):
    for exercise in draw(numbered(3), seed, Design(n, strength, sign, (-5, 20), (100, 160))):
        x, y = np.array(exercise.x, int), np.array(exercise.y, int)
        assert len(x) == len(y) == n
        assert x.sum() % n == y.sum() % n == 0
        assert -5 <= x.min() <= int(exercise.at) <= x.max() <= 20
        assert 100 <= y.min() < y.max() <= 160
        r = np.corrcoef(x, y)[0, 1] * (1 if sign == "positive" else -1)
        assert 0 < r < 1
        assert r == pytest.approx(strength, abs=0.0501)


def test_the_seed_fixes_the_data_and_students_differ():
    exercises = draw(numbered(50), 7)
    assert exercises[:20] == draw(numbered(20), 7) != draw(numbered(20), 8)
    assert len({frozenset(zip(e.x, e.y, strict=True)) for e in exercises}) == 50


def test_mixed_signs():
    exercises = draw(numbered(12), 1, Design(sign="mixed"))
    assert {exercise.fit().slope > 0 for exercise in exercises} == {True, False}


def test_samples_are_rows_of_the_table():
    table = example("stinchcombe")
    rows = set(zip(table.labels, table.x, table.y, strict=True))
    exercises = draw(numbered(20), 1, Design(6, table=table))
    for e in exercises:
        assert (
            len(rows & set(zip(e.labels, map(Fraction, e.x), map(Fraction, e.y), strict=True))) == 6
        )
    assert len({tuple(e.labels) for e in exercises}) == 20


@pytest.mark.parametrize(("n", "message"), [(9, "Found only 1 different"), (10, "9 complete rows")])
def test_a_table_too_short_for_the_class(n, message):
    with pytest.raises(WorkingsError, match=message):
        draw(numbered(2), 1, Design(n, table=example("stinchcombe")))
