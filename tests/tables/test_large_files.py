"""Reading in blocks gives what reading row by row does, in little memory."""

import io
import tracemalloc
from fractions import Fraction
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import workings
from workings import WorkingsError
from workings.tables import binary_files, read_columns, splitting
from workings.tables.grids import blank_rows, is_blank
from workings.tables.splitting import Delimited, Spaced, TextTable

PIECES = ["1", "2.5", "é", "-", "#", ",", ",", " ", "\t", "\n", "\n", '"', '""', '"a, b"', '"c\nd"']
SPLITTERS = [Delimited(","), Delimited("\t"), Spaced(phrases=True), Spaced(phrases=False)]


def rows_or_message(rows):
    try:
        return list(rows)
    except WorkingsError as error:
        return str(error)


@settings(max_examples=400)
@given(
    st.lists(st.sampled_from(PIECES), max_size=20).map("".join),
    st.sampled_from(SPLITTERS),
    st.sampled_from([1, 7, 1000]),
)
def test_blocks_have_the_cells_of_the_rows(text, splitter, size):
    table = TextTable("table", lambda: io.StringIO(text), splitter)
    with patch.object(splitting, "PIECE", size):
        in_blocks = rows_or_message(row for block in table.blocks() for row in block.rows())
        assert in_blocks == rows_or_message(table.rows())
        for block in table.blocks() if isinstance(in_blocks, list) else []:
            assert blank_rows(block).tolist() == list(map(is_blank, block.rows()))


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(splitting, "PIECE", 500)


@pytest.mark.parametrize("form", ["{:.2f}", "{!r}", "{:.18e}", "{:.15g}", "{:.45f}", "{:.120f}"])
def test_a_fit_is_that_of_the_decimals_typed(tmp_path, small_blocks, form):
    rng = np.random.default_rng(0)
    values = rng.normal(size=(150, 2)) * 10.0 ** rng.integers(-3, 4, (150, 2))
    typed = [[form.format(value) for value in pair] for pair in values.tolist()]
    lines = [f'"case, {k}",{x},{y}\r\n' for k, (x, y) in enumerate(typed)]
    lines[70:70] = ["\r\n", "gap,NA,1\r\n"]
    (path := tmp_path / "t.csv").write_bytes("".join(["name,x,y\r\n", *lines]).encode())
    fit = workings.fit("x", "y", data=path)

    x, y = (np.array(list(map(Fraction, column))) for column in zip(*typed, strict=True))
    u, v = x - sum(x) / 150, y - sum(y) / 150
    residuals = v - (u @ v) / (u @ u) * u
    assert fit.exact.slope == (u @ v) / (u @ u)
    assert fit.exact.durbin_watson == sum(np.diff(residuals) ** 2) / (residuals @ residuals)
    assert fit.residuals.tolist() == list(map(float, residuals))
    assert fit.data.x.extremes() == (min(x), max(x))
    assert (fit.dropped, fit.data.name(70)) == ([73], "74 (case, 70)")


def test_hundreds_of_subtotals_do_not_end_the_reading(tmp_path, small_blocks):
    groups = (f"{k},1\n{k + 1},2\nSubtotal,3\n" for k in range(150))
    (path := tmp_path / "t.csv").write_text("x,y\n" + "".join(groups))
    assert len(read_columns(path).x) == 300


def test_the_encoding_may_show_late(tmp_path):
    text = "name,x,y\n" + "".join(f"case {k},{k},1\n" for k in range(9000)) + "Müller,1,2\n"
    for encoding in "utf-8", "cp1252":
        (path := tmp_path / "t.csv").write_bytes(text.encode(encoding))
        assert read_columns(path).labels[-1] == "Müller"


@pytest.mark.parametrize("count", [299, 300, 301])
def test_a_stata_file_is_read_in_parts(tmp_path, monkeypatch, count):
    monkeypatch.setattr(binary_files, "MOST_CASES", 100)
    frame = pd.DataFrame({name: np.arange(count) * k for k, name in enumerate("abcdef")})
    frame.to_stata(tmp_path / "t.dta", write_index=False)
    assert list(read_columns(tmp_path / "t.dta", "f", "c").y) == list(frame["c"])


def test_memory_goes_with_the_two_columns_and_not_with_the_file(tmp_path, monkeypatch):
    monkeypatch.setattr(splitting, "PIECE", 2**16)
    rows = "".join(f"{k},{k % 7}.5,{('0.' + '5' * 97 + ',') * 20}9\n" for k in range(1000))
    (path := tmp_path / "t.csv").write_text("x,y" + ",other" * 21 + "\n" + rows * 10)
    read_columns(path, "x", "y")  # for the imports
    tracemalloc.start()
    try:
        assert len(read_columns(path, "x", "y").x) == 10_000
        assert tracemalloc.get_traced_memory()[1] < path.stat().st_size / 4
    finally:
        tracemalloc.stop()


def test_an_endless_line_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(splitting, "LONGEST_LINE", 100)
    (path := tmp_path / "t.csv").write_text("1,2," * 100)
    with pytest.raises(WorkingsError, match="a line of over 100 characters"):
        read_columns(path)
