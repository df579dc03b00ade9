"""The fast sums against plain `Fraction` arithmetic."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from numeric.chunks import CHUNK
from numeric.columns import Column
from numeric.inputs import as_column
from numeric.one_pass import read_and_sum
from numeric.reals import fraction
from numeric.sums import exact_sums


def plain_sums(xs, ys):
    pairs = (xs, xs), (xs, ys), (ys, ys)
    return [sum(xs), sum(ys), *(sum(a * b for a, b in zip(*p, strict=True)) for p in pairs)]


def assert_exact(x, y):
    assert list(map(fraction, exact_sums(x, y))) == plain_sums(list(x), list(y))


def doubles(rng, rows, lowest, spread):
    """Full-precision values whose sizes range over `spread` powers of ten."""
    values = rng.normal(size=rows) * 10.0 ** rng.uniform(lowest, min(lowest + spread, 307), rows)
    return np.where(rng.random(rows) < 0.05, 0, values)


scales = st.tuples(st.integers(-322, 300), st.sampled_from([0, 1, 5, 40, 100, 630]))


@settings(max_examples=60)
@given(st.integers(0, 99), st.sampled_from([3, 99, 100, 513, 1100]), scales, scales)
def test_doubles_of_every_scale_also_mixed_in_one_column(seed, rows, x_scale, y_scale):
    rng = np.random.default_rng(seed)
    assert_exact(Column(doubles(rng, rows, *x_scale)), Column(doubles(rng, rows, *y_scale)))


@pytest.mark.parametrize("tiny", [5e-324, 1e-300, 1e-30, 1e-7 / 3])
@pytest.mark.parametrize("scale", [1, 1e160, 1e300])
def test_one_tiny_value_among_large_ones_is_not_lost(scale, tiny):
    x, y = np.random.default_rng(0).normal(size=(2, 1100)) * scale
    x[7] = y[900] = tiny
    assert_exact(Column(x), Column(y))


@pytest.mark.parametrize("bits", [1, 22, 23, 31, 44, 45, 63])
def test_integers_at_the_edge_of_each_limb(bits):
    assert_exact(Column(np.full(1025, 2**bits - 1)), Column(np.full(1025, -(2**bits))))


def test_doubles_at_the_edge_of_each_limb():
    worst = [np.nextafter(1, 0), 0.5 + 2.0**-23 + 2.0**-46, np.finfo(float).max]
    for value in worst:
        assert_exact(Column(np.full(1025, value)), Column(np.full(1025, -value)))


def test_chunks_of_different_scales_add_up():
    x, y = np.random.default_rng(1).normal(size=(2, CHUNK + 700))
    x[CHUNK:] *= 1e40
    assert_exact(Column(x), Column(y))


@given(st.integers(0, 99), st.sampled_from([0, 2, 25, 600]), st.booleans())
@settings(max_examples=20)
def test_typed_decimals_with_their_own_exponents(seed, spread, with_rest):
    rng = np.random.default_rng(seed)
    columns, numbers = [], []
    for _ in "xy":
        whole, powers = rng.integers(-(10**17), 10**17, 400), rng.integers(-300, spread - 299, 400)
        rest = (
            {5: Fraction(1, 3), int(rng.integers(400)): Fraction(10**40 + 1)} if with_rest else {}
        )
        whole[list(rest)] = 0
        columns.append(Column.from_decimals(whole, powers, rest=rest))
        typed = (Fraction(f"{m}e{e}") for m, e in zip(whole, powers, strict=True))
        numbers.append([rest.get(at, value) for at, value in enumerate(typed)])
    assert list(map(fraction, exact_sums(*columns))) == plain_sums(*numbers)


@pytest.mark.parametrize("exponent", [-3, 0, 4])
def test_one_pass_reads_the_decimals_that_the_floats_show(exponent):
    whole = np.random.default_rng(2).integers(-(10**6), 10**6, (2, CHUNK + 5))
    x = np.array([float(f"{m}e{exponent}") for m in whole[0]])
    column, _, sums = read_and_sum(x, whole[1])
    unit = Fraction(10) ** exponent
    expected = plain_sums(whole[0].tolist(), whole[1].tolist())
    assert list(map(fraction, sums)) == [
        total * unit**k for total, k in zip(expected, (1, 0, 2, 1, 0), strict=True)
    ]
    assert column[-1] == int(whole[0, -1]) * unit


@pytest.mark.parametrize("bits", [22, 23, 26, 28, 29, 30, 31, 32, 36, 43, 44, 45, 47, 49])
@pytest.mark.parametrize("kind", ["at the edge", "random", "late", "one column"])
def test_one_pass_has_every_digit_of_long_whole_numbers(kind, bits):
    rng = np.random.default_rng(bits)
    x, y = rng.integers(1 - 2**bits, 2**bits, (2, CHUNK + 600))
    if kind == "at the edge":
        x, y = 2**bits - 1 - x % 9, y % 9 + 1 - 2**bits
    elif kind == "late":
        x[:CHUNK], y[:CHUNK] = x[:CHUNK] % 999, y[:CHUNK] % 999
    elif kind == "one column":
        y %= 7
    first, second, sums = read_and_sum(x, y / 100)
    expected = plain_sums(x.tolist(), y.tolist())
    assert list(map(fraction, sums)) == [
        Fraction(total, 100**k) for total, k in zip(expected, (0, 1, 0, 1, 2), strict=True)
    ]
    assert (first.mantissas == x).all() and (second.mantissas == y).all()


@pytest.mark.parametrize("odd", [np.nan, np.inf, -np.inf])
def test_one_pass_copies_doubles_and_gives_up_unless_they_are_finite(odd):
    x, y = np.random.default_rng(3).normal(size=(2, 700))
    xs, ys = list(map(Fraction, x)), list(map(Fraction, y))
    first, second, sums = read_and_sum(x, y)
    y[-2] = odd
    assert (list(first), list(second)) == (xs, ys)
    assert list(map(fraction, sums)) == plain_sums(xs, ys)
    assert read_and_sum(x, y) is None


@pytest.mark.parametrize("odd", [0.125, 1 / 3, 1e14, 1e300, np.nan, np.inf])
def test_one_pass_gives_up_at_a_late_value_of_another_kind(odd):
    x = np.arange(CHUNK + 9) / 10
    assert read_and_sum(x, x) is not None
    x[-2] = odd
    assert read_and_sum(x, x) is None


def test_a_late_value_can_refine_the_scale_or_make_the_column_binary():
    x = np.arange(CHUNK + 9) / 10
    x[-1] = 0.123456789
    assert as_column(x)[1] == Fraction(1, 10)
    assert as_column(x)[-1] == Fraction("0.123456789")
    x[-1] = 1 / 3
    assert as_column(x)[1] == Fraction(0.1)
