"""Tails, critical values and rounding, against mpmath and closed forms."""

import math
from decimal import Decimal
from fractions import Fraction

import mpmath
import pytest
from flint import fmpq
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from numeric.distributions import f_critical, f_density, f_tail, t_critical
from numeric.reals import rational, sign, sqrt, to_decimal, to_float
from workings.fitting.digits import shown

mp = mpmath.mp.clone()
mp.dps = 60


def assert_digits(value, expected):
    assert abs(mp.mpf(str(to_decimal(value, 40))) / expected - 1) < 1e-38


@pytest.mark.parametrize("df", [1, 2, 7, 48, 999])
@pytest.mark.parametrize("f", ["1e-20", "0.3", "4", "47.9", "160", "400", "998", "1e9"])
def test_t_tail_against_mpmath(df, f):
    value = f_tail(rational(Fraction(f)), 1, df)
    expected = mp.betainc(df / 2, 0.5, 0, df / (df + mp.mpf(f)), regularized=True)
    assert_digits(value, expected)
    assert to_float(value) == float(mp.nstr(expected, 40))


@given(st.integers(1, 10**9), st.fractions(Fraction(1, 1000), 10**6, max_denominator=1000))
def test_f_tail_with_two_restrictions_has_a_closed_form(df, f):
    expected = (1 + 2 * mp.mpf(f.numerator) / f.denominator / df) ** (-mp.mpf(df) / 2)
    assert_digits(f_tail(rational(f), 2, df), expected)


@given(st.integers(1, 10**8), st.integers(1, 1000))
def test_t_tail_against_scipy_for_many_degrees_of_freedom(df, f):
    assert to_float(f_tail(fmpq(f), 1, df)) == pytest.approx(
        2 * stats.t.sf(f**0.5, df), rel=1e-7, abs=0
    )


@pytest.mark.parametrize("level", ["1e-12", "0.5", "0.95", "0.999999999999"])
def test_critical_values_have_closed_forms(level):
    exact, p = rational(Fraction(level)), mp.mpf(level)
    assert_digits(t_critical(exact, 1), mp.tan(mp.pi * p / 2))
    assert_digits(t_critical(exact, 2), p * mp.sqrt(2 / (1 - p**2)))
    assert_digits(f_critical(exact, 2, 30), 15 * ((1 - p) ** (mp.mpf(-1) / 15) - 1))


@pytest.mark.parametrize("df", [3, 48, 10**7])
def test_critical_values_and_densities_against_scipy(df):
    assert to_float(t_critical(fmpq(99, 100), df)) == pytest.approx(stats.t.isf(0.005, df))
    assert to_float(f_density(fmpq(3), 1, df)) == pytest.approx(stats.f.pdf(3, 1, df))


def test_a_value_that_is_exactly_on_a_boundary_still_settles():
    assert sign(t_critical(fmpq(1, 2), 1) - 1) == 0
    assert to_float(f_tail(fmpq(1), 1, 1)) == 0.5


@given(st.floats(0, allow_infinity=False))
def test_roots_round_as_the_processor_rounds_them(square):
    assert to_float(sqrt(rational(Fraction(square)))) == math.sqrt(square)


def test_values_beyond_the_doubles():
    assert to_float(-sqrt(fmpq(2 * 10**700))) == -math.inf
    assert to_decimal(sqrt(fmpq(2, 10**700)), 4) == Decimal("1.414e-350")


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("11/10", "1.1"),
        ("1.1000001", "1.10000"),
        ("-0.1234565", "−0.123457"),
        ("-1869999998.9", "−1869999999"),
        ("999999.7", "1000000"),
        ("0", "0"),
        ("1e-608", "1e-608"),
        ("-3e400", "−3.00000e+400"),
    ],
)
def test_shown(value, text):
    assert shown(rational(Fraction(value))) == text
