"""What Python's numbers and containers mean."""

import math
import pickle
from decimal import Decimal
from fractions import Fraction as F

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import workings
from numeric.inputs import as_column
from workings import WorkingsError

BIG = 2**60 + 1


@pytest.mark.parametrize(
    ("values", "meaning"),
    [
        ([0.1, 2, None, F(1, 3), Decimal("1.50")], [F(1, 10), 2, None, F(1, 3), F(3, 2)]),
        ([0.5, BIG, 10**30], [F(1, 2), BIG, 10**30]),
        ([0.1, 1 / 3], [F(0.1), F(1 / 3)]),
        ([0.1, 1e13], [F(1, 10), 10**13]),
        ([0.1, 1e14], [F(0.1), 10**14]),
        ([1e300, 2.5e300, 0.0], [10**300, 25 * 10**299, 0]),
        ([Decimal("NaN"), math.nan, pd.NA, 1], [None, None, None, 1]),
        ((k for k in (1, 2)), [1, 2]),
        ([0.1, None, 3], [F(1, 10), None, 3]),
        ([0.1, 10**14], [F(1, 10), 10**14]),
        ([BIG, None], [BIG, None]),
        ([10**22 + 1, None], [10**22 + 1, None]),
        ([10**400, 0.5], [10**400, F(1, 2)]),
        ([1, 1 / 3], [1, F(1 / 3)]),
        (pl.Series([2**100], dtype=pl.Int128), [2**100]),
        (range(2), [0, 1]),
        (np.array([True, False]), [1, 0]),
        (np.array([2**64 - 1, 1], np.uint64), [2**64 - 1, 1]),
        (np.array([-128, 127], np.int8), [-128, 127]),
        (np.array([70.1, 2], np.float32), [F("70.1"), 2]),
        (np.array([70.1, 2] * 9, np.float32), [F("70.1"), 2] * 9),
        (np.array([1 / 3], np.float32), [F(11184811, 2**25)]),
        (np.array([0.1, 2] * 9, np.float16), [F("0.1"), 2] * 9),
        (np.array([0.1, 2], np.longdouble), [F("0.1"), 2]),
        (np.array(["0.1", "2"], np.longdouble), [F("0.1"), 2]),
        (np.array([0.1, 2] * 9, ">f8"), [F("0.1"), 2] * 9),
        (np.array([[0.1], [2]]), [F("0.1"), 2]),
        ([np.float32(70.1), 0.25], [F("70.1"), F(1, 4)]),
        (np.ma.array([0.1, np.inf, np.nan], mask=[0, 1, 0]), [F(1, 10), None, None]),
        (pd.Series([BIG, None], dtype="Int64"), [BIG, None]),
        (pd.Series([0.1, None], dtype="Float64"), [F(1, 10), None]),
        (pd.Series([True, None], dtype="boolean"), [1, None]),
        (pl.Series([BIG, None]), [BIG, None]),
        (pl.Series([0.1, None, math.nan]), [F(1, 10), None, None]),
        (pl.Series([Decimal("0.10"), None]), [F(1, 10), None]),
    ],
)
def test_meaning(values, meaning):
    assert list(as_column(values)) == meaning


@given(
    st.lists(st.integers(1 - 10**15, 10**15 - 1), min_size=1, max_size=20), st.integers(-300, 290)
)
def test_floats_of_up_to_15_digits_mean_their_decimals(mantissas, exponent):
    typed = [f"{mantissa}e{exponent}" for mantissa in mantissas]
    assert list(as_column([float(text) for text in typed])) == list(map(F, typed))


@pytest.mark.parametrize(
    ("x", "y", "message"),
    [
        ([1, 2, 3], [1, 2], "x has 3 values and y has 2"),
        ([1, math.inf, 3], [1, 2, 3], "Row 2 of x is infinite"),
        ([1, 2, 3], [1, 2, Decimal("-Infinity")], "Row 3 of y is infinite"),
        ([1, 2, 3], [1, 2, Decimal("1e999999999")], "Row 3 of y .* past"),
        ([1, "2", 3], [1, 2, 3], "Row 2 of x is the text '2'"),
        (pd.Series(["a", "b"], name="dose"), [1, 2], "Row 1 of dose is the text"),
        (np.array([1j, 2]), [1, 2], "not an integer, decimal"),
        (np.eye(2), [1, 2], r"shape \(2, 2\)"),
        (pd.Series(pd.date_range("2020", periods=2)), [1, 2], "dates"),
        ("dose", "yield", "also pass data="),
        ({1, 2}, [1, 2], "sequence of numbers"),
        ([1, 2], None, "sequence of numbers"),
        ([], [], "at least 2"),
        ([1, None], [1, 2], "at least 2.*Dropped 1 row"),
        (pd.Series([1, 2, 4]), pd.Series([1, 2, 4], index=[2, 1, 0]), "different indexes"),
    ],
)
def test_errors(x, y, message):
    with pytest.raises(WorkingsError, match=message):
        workings.fit(x, y)


@pytest.mark.parametrize("table", [dict, pd.DataFrame, pl.DataFrame])
def test_tables(table):
    data = table({"dose": [1, 2, 3, 4], "yield": [1, 3, 2, 5]})
    fit = workings.fit("dose", "yield", data=data)
    assert (fit.slope, fit.x_name, fit.y_name) == (1.1, "dose", "yield")
    with pytest.raises(WorkingsError, match=r"no column called 'does'.*dose, yield"):
        workings.fit("does", "yield", data=data)


def test_dropped_rows_are_named_by_their_labels():
    table = pd.DataFrame({"x": [1, 2, None, 4], "y": [1, 3, 2, 5]}, index=list("abcd"))
    fit = workings.fit(table.x, table.y)
    assert fit.dropped == [3]
    assert "row 3 (c)" in fit.notes[0]
    assert list(fit.data.labels) == ["a", "b", "d"]


@pytest.mark.parametrize("rows", [4, 400])
@pytest.mark.parametrize("divisor", [10, 7])
def test_a_fit_does_not_change_with_its_arrays(rows, divisor):
    x, y = np.arange(rows) / divisor, np.arange(rows) % 3
    fit, twin = workings.fit(x, y), workings.fit(x.copy(), y.copy())
    x[:], y[:] = 0, 0
    assert (fit.residuals == twin.residuals).all()


def test_a_fit_can_be_pickled():
    fit = workings.fit([1, 2, 3, 4], [1, 3, 2, 5])
    assert str(fit) == str(pickle.loads(pickle.dumps(fit)))


DAYS = pd.date_range("2024-01-01", periods=3)


@pytest.mark.parametrize(
    "dates",
    [
        DAYS.tz_localize("UTC"),
        list(DAYS.date),
        DAYS.to_period(),
        list((DAYS - DAYS[0]).to_numpy().astype("m8[ns]")),
    ],
)
def test_dates_of_every_kind_are_refused_as_dates(dates):
    with pytest.raises(WorkingsError, match="x holds dates or times"):
        workings.fit(dates, [1, 3, 2])


def test_the_advice_on_dates_works():
    assert workings.fit((DAYS - DAYS.min()) / np.timedelta64(1, "D"), [1, 3, 5]).slope == 2


def test_other_tables_and_sequences():
    frame = pd.DataFrame({"Dose (mg)": [1, 2, 3], "Yield": [1, 3, 5]})
    assert workings.fit("dose", " yield", data=frame).slope == 2
    assert workings.fit("Dose (mg)", "Yield", data=frame.to_records()).slope == 2
    pairs = {1: 1, 2: 3, 3: 5}
    assert workings.fit(pairs.keys(), pairs.values()).slope == 2
    with pytest.raises(WorkingsError, match="collect"):
        workings.fit("x", "y", data=pl.LazyFrame({"x": [1, 2], "y": [1, 3]}))


def test_many_predictions_are_those_of_each_x():
    fit = workings.fit([1, 2, 3, 4], [1, 3, 2, 6])
    many = fit.predict(np.array([0.1, 2.5, 7]), level=0.9)
    assert many == [-0.36, 3, 9.3]
    assert many[2].mean_interval == fit.predict("7", 0.9).mean_interval
    assert (many[0].x, many[0].exact.fitted) == (0.1, F("-0.36"))
    assert fit.predict([]) == []
    with pytest.raises(WorkingsError, match="Row 2 of x is missing"):
        fit.predict([1, None])
