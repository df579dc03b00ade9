from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from workings.tables.blocks import Cells
from workings.tables.number_columns import NumberColumn
from workings.tables.numerals import is_number, read_numeral
from workings.text_files import decode

ALMOST_NUMBERS = st.from_regex(
    r"[-+−$]?[0-9]{0,60}[.,]?[0-9]{0,50}(([eE]|x10\^)[-+]{0,2}[0-9]{0,4})?%?", fullmatch=True
)
CELLS = st.lists(ALMOST_NUMBERS | st.text("00159.,- e\0ı１ｅ²", max_size=9), min_size=1)


@given(CELLS, CELLS)
def test_the_bulk_reader_agrees_with_the_reader_of_one_cell(first, second):
    numbers = NumberColumn("x", ",")
    numbers.add(Cells.of_strings(first))
    numbers.add(Cells.of_strings(second))
    for at, (cell, value) in enumerate(zip(first + second, numbers.column(), strict=True)):
        numeral, form = read_numeral(cell), numbers.form(at)
        assert value == (numeral and numeral.value)
        assert is_number(cell) == (numeral is not None)
        if numeral:
            assert (form.mark, form.doubtful, form.unit) == numeral[2:]


def test_thousands_of_shapes_are_kept_apart():
    cells = [f"{k % 997 - 500}.{k}e{k % 601 - 300}" for k in range(5000)]
    numbers = NumberColumn("x", ",")
    numbers.add(Cells.of_strings(cells))
    assert list(numbers.column()) == list(map(Fraction, cells))


@given(st.decimals(-(10**12), 10**12, places=2), st.sampled_from([",.", ".,", " ,", "'.", " ."]))
def test_grouped_numbers(value, marks):
    typed = f"{value:,f}".translate(str.maketrans(",.", marks))
    assert read_numeral(typed).value == Fraction(value)


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_printed_floats(value):
    assert read_numeral(repr(value)).value == Fraction(repr(value))


@given(st.text("0123456789,;.\n xy−é°µ€β", max_size=40), st.sampled_from(["utf-8", "utf-16"]))
def test_unicode_is_never_taken_for_cp1252(text, encoding):
    assert decode(text.encode(encoding)) == text
