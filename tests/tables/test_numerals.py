from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from workings.tables.numerals import read_numeral
from workings.tables.plain_numerals import NUMBER, read_plain
from workings.text_files import decode

ALMOST_NUMBERS = st.from_regex(
    r"[-+]?[0-9]{0,20}[.,]?[0-9]{0,4}([eE][-+]{0,2}[0-9]{0,5})?", fullmatch=True
)


@given(st.lists(ALMOST_NUMBERS | st.text("00159.,- e\0ı", max_size=40), min_size=1))
def test_the_bulk_reader_agrees_with_the_reader_of_one_cell(cells):
    for cell, found in zip(cells, read_plain(cells).tolist(), strict=True):
        if found[-1] == NUMBER:
            mantissa, exponent, mark, doubtful, _ = read_numeral(cell)
            assert found[:-1] == (mantissa, exponent, ord(mark or "\0"), doubtful)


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
