"""A table as people save or paste it gives the clean table's numbers, or a message."""

import io
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workings import WorkingsError
from workings.tables import example, grids, read_columns

X = [73, 43, -29, 1047]
Y = [Fraction(text) for text in ("4.8", "7.6", "11.7", "3.3")]
CLEAN = "site,dose,yield\nA,73,4.8\nB,43,7.6\nC,-29,11.7\nD,1047,3.3\n"
BARE = "dose,yield\n73,4.8\n43,7.6\n-29,11.7\n1047,3.3\n"
GERMAN = CLEAN.replace(",", ";").replace(".", ",")
SPACED = CLEAN.replace(",", " ")


@pytest.fixture
def read(tmp_path):
    def read(text, *names, encoding="utf-8"):
        path = tmp_path / "table.csv"
        path.write_bytes(text.encode(encoding))
        return read_columns(path, *names)

    return read


SAME = {
    "clean": CLEAN,
    "no labels": BARE,
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": GERMAN,
    "decimal commas and tabs": GERMAN.replace(";", "\t"),
    "decimal commas and spaces": GERMAN.replace(";", " "),
    "quoted decimal commas": '"' + GERMAN.replace(";", '","').replace("\n", '"\n"')[:-1],
    "thousands commas": CLEAN.replace("1047", '"1,047"'),
    "thousands commas and tabs": CLEAN.replace(",", "\t").replace("1047", "1,047"),
    "thousands points": GERMAN.replace("1047", "1.047"),
    "thousands spaces": GERMAN.replace("1047", "1\u202f047"),
    "thousands apostrophes": CLEAN.replace("1047", "1’047.0"),
    "unicode minus": CLEAN.replace("-", "−"),
    "exponents": CLEAN.replace("1047", "1.047E+03").replace("4.8", "48 × 10⁻¹"),
    "currency": CLEAN.replace("73", "$73").replace("-29", "-$29"),
    "old line ends": CLEAN.replace("\n", "\r"),
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "title": "Table 1. Yields, 1959 to 1960\n\n" + CLEAN,
    "title with a comma": "Table 1. Yields, by site\n" + BARE,
    "comment with a comma": "# From the trial, unchecked\n" + BARE,
    "padded title": "Table 1,,\n,,\n" + CLEAN,
    "details above": "Author,Me\nYear,2020\n\n" + BARE,
    "comments": "# Exported: 1, 2, 3\n" + CLEAN + "# end\n",
    "sep line": "sep=;\n" + GERMAN,
    "group row": "Place,Measures,\n" + CLEAN,
    "units": CLEAN.replace("yield\n", "yield\n,mg,t/ha\n"),
    "blank rows": CLEAN.replace("\nB", "\n\n , ,\nB") + ",,\n\n",
    "spaces round cells": CLEAN.replace(",", " , "),
    "trailing delimiter": CLEAN.replace("\n", ",\n"),
    "trailing delimiter below the header": CLEAN.replace("\n", ",\n").replace("d,\n", "d\n"),
    "trailing tabs below the header": BARE.replace(",", "\t")
    .replace("\n", "\t\n")
    .replace("d\t", "d"),
    "line break in a label": CLEAN.replace("B,", '"B\nnorth",'),
    "total and mean": CLEAN + "Total,1134,27.4\nMean,283.5,6.85\n",
    "stale total": CLEAN + "TOTAL:,1000,20\n",
    "several summaries": CLEAN + "\nMean,283.5,6.85\nSD,510.8,3.7\nn,4,4\n",
    "extremes": CLEAN + "Min,-29,3.3\nMax,1047,11.7\n",
    "total in the x column": BARE + "Total,27.4\n",
    "total beside the table": BARE + "1134,27.4,Total\n",
    "total on top": CLEAN.replace("A,", "Total,1134,27.4\nA,"),
    "subtotals": CLEAN.replace("C,", "Subtotal,116,12.4\nC,") + "Subtotal,1018,15\n",
    "total without a label": CLEAN + ",1134,27.4\n",
    "total after a gap": BARE + "\n1134,27.4\n",
    "total and mean without labels": BARE + "1134,27.4\n283.5,6.85\n",
    "total of another name": CLEAN + "All sites,1134,27.4\n",
    "footnotes": BARE + "Total,27.4\nSource: Smith, 1959\nRounded to one decimal\n",
    "footnotes under labels": CLEAN + "\nFigures are rounded.\nSource: Smith, 1959\n",
    "spaces": SPACED,
    "spaces and a title": "Table 1 of 2\nYields by site\n" + SPACED + "Source: page 3 of 4\n",
    "spaces and units": SPACED.replace("yield\n", "yield\n(mg) (t)\n"),
    "spaces in labels": SPACED.replace("B", "New York").replace("D", "Rio de Janeiro"),
    "spaces in every label": "site dose yield\n"
    + "".join(f"North {line}\n" for line in SPACED.splitlines()[1:]),
    "aligned": "site name  dose  yield\n---------  ----  -----\n"
    "Site 1       73    4.8\nSite 2       43    7.6\n"
    "Site 3      -29   11.7\nSite 4     1047    3.3",
    "printed by R": "  dose yield\n1   73   4.8\n2   43   7.6\n3  -29  11.7\n4 1047   3.3\n",
    "written by pandas": ",dose,yield\n0,73,4.8\n1,43,7.6\n2,-29,11.7\n3,1047,3.3\n",
    "markdown": "| dose | yield |\n|---:|:-:|\n| 73 | 4.8 |\n| 43 | 7.6 |\n| -29 | 11.7 |\n"
    "| 1047 | 3.3 |\n| **Total** | 27.4 |\n",
    "one variable a row": "dose 73 43 -29 1047\nyield 4.8 7.6 11.7 3.3\n",
    "one variable a row, with commas": "dose,73,43,-29,1047\nyield,4.8,7.6,11.7,3.3\n",
    "one variable a row, and a mean": "site,A,B,C,D,Mean\ndose,73,43,-29,1047,283.5\n"
    "yield,4.8,7.6,11.7,3.3,6.85\n",
    "one variable a row, in Markdown": "| dose | 73 | 43 | -29 | 1047 |\n|-|-|-|-|-|\n"
    "| yield | 4.8 | 7.6 | 11.7 | 3.3 |\n",
    "lists": "dose: 73, 43, -29, 1047\nyield = 4.8, 7.6, 11.7, 3.3.\n",
    "vectors": "dose <- c(73, 43, -29, 1047)\nyield <- c(4.8, 7.6, 11.7, 3.3)\n",
    "total with a name": CLEAN + "World,1134,27.4\n",
    "total and weighted mean": CLEAN + "Total US,1134,5.1\n",
    "mean as a symbol": CLEAN + "x̄,283.5,6.85\n",
    "M and SD": CLEAN + "M,283.5,6.85\nSD,510.8,3.69\n",
    "described by pandas": CLEAN + "count,4,4\nmean,283.5,6.85\n25%,25,4.4\nmax,1047,11.7\n",
    "results below": BARE + ",\nslope,-0.005\nintercept,8.2\n",
    "jottings beside": "dose,yield,,,\n73,4.8,,,\n43,7.6,,n,4\n-29,11.7,,Total,3\n1047,3.3,,Mean,6",
    "Excel's subtotals": CLEAN.replace("C,", "B Total,116,12.4\nC,") + "D Total,1018,15\n",
    "gradebook": CLEAN.replace("A,", "    Points Possible,2000,20\nA,"),
    "accounting": CLEAN.replace("73", " $73.00 ").replace("-29", " $(29.00)"),
    "a group after a subtotal": CLEAN.replace("C,", "Subtotal,116,12.4\nSE,"),
    "a group after a mean": CLEAN.replace("C,", "Mean,58,6.2\nM,").replace("D,", "M,"),
    "numbered columns": CLEAN.replace("A,", "1,2,3\nA,"),
    "a null character": CLEAN.replace("B", "B\0"),
    "invisible marks": CLEAN.replace("-29", "\u202a-29\u202c"),
    "no-break spaces": SPACED.replace(" ", "\xa0\xa0"),
    "full-width commas": CLEAN.replace(",", "，"),
    "LaTeX": "\\begin{tabular}{rr}\n"
    + BARE.replace(",", " & ").replace("\n", " \\\\ \\hline\n").replace("-29", "$-29$")
    + "\\end{tabular}\n",
    "written by savetxt": "# " + BARE.replace(",", " "),
    "written by write.table": '"dose","yield"\n"1",73,4.8\n"2",43,7.6\n"3",-29,11.7\n"4",1047,3.3',
    "a subset in R": "   dose yield\n3    73   4.8\n7    43   7.6\n12  -29  11.7\n15 1047   3.3\n",
    "row names in R": "           dose yield\nMazda RX4    73   4.8\nDatsun 710   43   7.6\n"
    "Fiat 128    -29  11.7\nValiant    1047   3.3\n",
    "knitted": "##   dose yield\n## 1   73   4.8\n## 2   43   7.6\n## 3  -29  11.7\n## 4 1047  3.3",
    "tibble": "# A tibble: 4 × 2\n   dose yield\n  <dbl> <dbl>\n1    73   4.8\n2    43   7.6\n"
    "3   -29  11.7\n4  1047   3.3\n",
    "printed by polars": "shape: (4, 2)\n┌──────┬───────┐\n│ dose ┆ yield │\n│ ---  ┆ ---   │\n"
    "│ i64  ┆ f64   │\n╞══════╪═══════╡\n│ 73   ┆ 4.8   │\n│ 43   ┆ 7.6   │\n│ -29  ┆ 11.7  │\n"
    "│ 1047 ┆ 3.3   │\n└──────┴───────┘\n",
    "listed by Stata": "     +--------------+\n     | dose   yield |\n     |--------------|\n"
    "  1. |   73     4.8 |\n  2. |   43     7.6 |\n  3. |  -29    11.7 |\n  4. | 1047     3.3 |\n",
}


@pytest.mark.parametrize("names", [(), ("dose", "yield"), (" DOSE", None)])
@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_gives_the_clean_result(read, text, names):
    found = read(text, *names)
    assert (list(found.x), list(found.y)) == (X, Y)
    assert (found.x_name, found.y_name) == ("dose", "yield")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(read, encoding):
    found = read(GERMAN.replace("dose", "Größe (µm)"), "größe", "yield", encoding=encoding)
    assert (found.x_name, list(found.y)) == ("Größe (µm)", Y)


@pytest.mark.parametrize("text", ["1,5;2,5\n2,5;4\n", "1,5 2,5\n2,5 4\n", "1.5, 2.5\n2.5, 4\n"])
def test_no_header(read, text):
    found = read(text)
    assert (list(found.x), list(found.y)) == ([1.5, 2.5], [2.5, 4])
    assert found.notes == ["x is column 1 and y is column 2."]


def test_columns_called_y_and_x_keep_their_roles(read):
    assert list(read("Y,X\n1,2\n3,4\n").x) == [2, 4]


def test_years_are_names(read):
    found = read("land,2019,2020\nA,1,2\nB,3,5\nC,4,4\n", "2019", "2020")
    assert (list(found.x), list(found.y)) == ([1, 3, 4], [2, 5, 4])


def test_names_and_data_that_look_like_each_other(read):
    assert read("100m,200m\n10,21\n11,23\n").y_name == "200m"
    assert list(read("born died\n1950 2010\n1890 1960\n").x) == [1950, 1890]
    assert list(read("# x,y\n1,2\n3,5\n", "y", "x").x) == [2, 5]


def test_missing_values_stay_with_their_rows(read):
    found = read("who,x,y\nA,NA,.\nB,1,\n\nC,2,3\nD,4\nE,5,6\nF,,\n", "x", "y")
    assert list(found.x) == [None, 1, 2, 4, 5, None]
    assert list(found.y) == [None, None, 3, None, 6, None]
    assert (found.labels, list(found.rows)) == (list("ABCDEF"), [2, 3, 5, 6, 7, 8])


@pytest.mark.parametrize(
    "labels",
    [
        ["Ann", "Bo", "Cy", "Max"],
        ["Y", "Y", "N", "N"],
        ["Good", "Average", "Poor", "Average"],
        ["Up", "Mean Girls", "Jaws", "Total Recall"],
        ["Good", "Poor", "Good", "Average"],
        ["Energy", "Banks", "Retail", "Media"],
        ["F", "F", "M", "M"],
    ],
)
def test_a_case_named_like_a_summary_is_data(read, labels):
    rows = [f"{label},{x},{float(y)}" for label, x, y in zip(labels, X, Y, strict=True)]
    assert list(read("\n".join(["name,x,y", *rows])).x) == X


@pytest.mark.parametrize("label", ["All", "Mean Girls", "Average"])
def test_evenly_spaced_rows_are_not_summaries(read, label):
    assert len(read(f"who,x,y\nGood,1,10\nPoor,2,20\n{label},3,30\nBad,4,40\nFair,5,50\n").x) == 5


def test_a_first_case_with_a_gap_and_a_long_name_is_data(read):
    assert list(read("who x y\nRio de Janeiro 1 NA\nOslo 2 5\nRome 3 4\n").x) == [1, 2, 3]


def test_a_year_beside_a_gap_is_not_a_header(read):
    assert list(read("x y\n2000 NA\n2001 6\n2002 4\n").x) == [2000, 2001, 2002]


def test_a_named_row_may_be_the_sum_by_chance(read):
    assert list(read("who,x,y\nA,1,2\nB,2,3\nC,3,7\nD,6,12\n").y) == [2, 3, 7, 12]


@pytest.mark.parametrize("gap", [".a", "#NULL!", "#DIV/0!", "*", "?", "\\N", " ", ","])
def test_each_program_has_its_own_missing_value(read, gap):
    assert list(read(f"x;y\n1;2\n2;{gap}\n3;5\n{gap};7\n").y) == [2, None, 5, 7]


def test_numbers_may_start_below_the_head(read):
    found = read("day,x,y\n" + "Mon,1,\n" * 300 + "Tue,2,3\n", "x", "y")
    assert (len(found.y), found.y[-1]) == (301, 3)


def test_numbers_above_the_named_header_are_passed_over(read):
    assert list(read("Sample,S1,\nRange,200,800\n,,\n" + CLEAN, "dose", "yield").y) == Y


def test_spaced_names_keep_their_units(read):
    assert read("Dose (mg) Yield (t)\n1 2\n3 5\n", "dose", "yield").y_name == "Yield (t)"


def test_three_decimals_are_decimals(read):
    expected = [Fraction(1234, 1000), Fraction(2500, 1000)]
    for text in ("x,y\n1.234,1\n2.500,2", "x\ty\n1.234\t1\n2.500\t2", "x;y\n1,234;1\n2,500;2"):
        assert list(read(text).x) == expected


def test_every_digit_counts(read):
    texts = ["0.1000000000000000055511151231257827", "1e-300", "123456789012345678901", "1e300"]
    assert list(read("".join(f"{t},1\n" for t in texts)).x) == list(map(Fraction, texts))


def test_a_long_table_is_read_to_its_end(read):
    rows = "".join(f"r{k};{k};{k},5\n" for k in range(9000)).replace("r8000;8000", "r8000;NA")
    found = read(f"name;x;y\n{rows}Total;1;2\n")
    assert (len(found.x), found.x[8000], found.y[-1]) == (9000, None, 8999.5)
    assert found.notes[-1] == "Left out as summaries of the data: row 9002 (Total)."


MESSAGES = [
    ("", "is empty"),
    ("x,y\n", "two columns of numbers"),
    (CLEAN.replace("7.6", "7.6x"), "row 3 has “7.6x” for yield"),
    (CLEAN.replace("4.8", "abc"), "row 2 has “abc”"),
    (CLEAN.replace("73,4.8", "73?,4.8?"), "row 2 has “73\\?”"),
    (CLEAN.replace("3.3", "inf"), "row 5 has “inf”"),
    (CLEAN.replace("3.3", "1e999999999"), "row 5"),
    (CLEAN.replace("3.3", "3²"), "row 5"),
    (CLEAN.replace("7.6", "7,6"), "row 3 has 4 cells, not 3"),
    ("x,y\n1,4,8\n2,5,3\n3,6,1\n", "row 2 has 3 cells, not 2"),
    ("x\ty\n7\t4\t8\n2\t5\t3\n", "row 2 has 3 cells, not 2"),
    (SPACED.replace(" 43", ""), "row 3 has 2 cells, not 3"),
    (CLEAN.replace("B", '"B'), "row 3.*quotation mark"),
    (CLEAN.replace("C,", "Total,"), "row 4: “Total” stands among the data"),
    (CLEAN.replace("C,", "Mean,"), "row 4: “Mean” stands among the data"),
    (BARE + "1134,27.4\n", "row 6 is the sum"),
    (BARE + "283.5,6.85\n", "row 6 is the mean"),
    (CLEAN.replace("B,", "# B,"), "row 3 starts with #"),
    (CLEAN.replace("B,", '",').replace("C,", '",'), "row 3.*quotation mark"),
    (CLEAN.replace("-29", "(29)"), "start it with a minus sign"),
    ("year sales\n2001 1 200\n2002 1 350\n2003 2 100\n", "row 2 has 3 cells, not 2"),
    ("day,y\n2024-01-01,4\n2024-01-02,7\n", "“2024-01-01” is a date"),
    ("PAR1\0\0", "not a kind of table"),
    (CLEAN + "\n" + CLEAN, "row 7 has “dose”"),
    ("x;y\n1.234;1\n2.345;2\n", "row 2: 1.234 in x may be 1234"),
    ("x\ty\n1,234\t1\n2,345\t2\n", "row 2: 1,234 in x may be 1234"),
    ("x\ty\n987\t1\n2.345\t2\n", "row 3: 2.345 in x may be 2345"),
    ("x,y\n1,5%\n2,0.07\n", "row 3: y has values with and without %"),
    ("x,y\n1,$5\n2,€7\n", "row 3: y mixes"),
    ("a,b,c\n1,2,3\n4,5,6\n", "-x and -y. Its columns of numbers are: a, b, c"),
]


@pytest.mark.parametrize(("text", "message"), MESSAGES)
def test_what_is_unclear_gets_a_message(read, text, message):
    with pytest.raises(WorkingsError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "x", "message"),
    [
        (CLEAN, "dos", "Did you mean dose"),
        (CLEAN, "site", "row 2 has “A” for site"),
        ("day,yield\n1.2.2024,4\n2.2.2024,7\n", "day", "row 2 has “1.2.2024” for day.*a date"),
        ("ill,yield\nTRUE,4\nFALSE,7\n", "ill", "as 1 and 0"),
        ("dose,yield\n1 mg,4\n2 mg,7\n", "dose", "row 2 has “1 mg” for dose"),
        ("a,a,yield\n1,2,3\n", "a", "columns 1 and 2"),
    ],
)
def test_a_wrong_name_gets_a_message(read, text, x, message):
    with pytest.raises(WorkingsError, match=message):
        read(text, x, "yield")


def test_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(CLEAN.encode())))
    assert list(read_columns("-", "2", "3").y) == Y


def test_a_huge_file_is_refused_unread(tmp_path):
    with open(tmp_path / "huge.csv", "wb") as file:
        file.truncate(grids.LIMIT_BYTES + 1)
    with pytest.raises(WorkingsError, match="limit of 1 GB"):
        read_columns(tmp_path / "huge.csv")


def test_an_absent_file(tmp_path):
    with pytest.raises(WorkingsError, match="Cannot read"):
        read_columns(tmp_path / "absent.csv")


def test_examples():
    found = example("stinchcombe")
    assert (sum(found.x), sum(found.y), found.labels[0]) == (356, Fraction("71.6"), "STRSEW")
    assert [sum(example(f"anscombe{k}").x) for k in (1, 2, 3, 4)] == [99] * 4
    with pytest.raises(WorkingsError, match="anscombe4, stinchcombe"):
        example("iris")


def test_table_1_pasted_from_the_chapter(read, shared):
    lines = (shared / "texts/soci208-module15.txt").read_text("utf-8").splitlines()
    start = next(at for at, line in enumerate(lines) if "Calculations for OLS" in line)
    found, expected = read("\n".join(lines[start : start + 15]), "3", "4"), example("stinchcombe")
    assert (list(found.x), list(found.y)) == (list(expected.x), list(expected.y))


PIECES = [
    "1",
    "22",
    "3.5",
    "4,5",
    "1,234",
    "x",
    "y",
    "Total",
    "Mean",
    "NA",
    "",
    "#",
    '"',
    "-",
    "2020",
]


@given(
    st.lists(st.lists(st.sampled_from(PIECES), max_size=5), max_size=7),
    st.sampled_from(",;\t| "),
    st.sampled_from([(), ("x", "y"), ("1", "3")]),
)
def test_any_table_gives_columns_or_a_message(tmp_path_factory, rows, delimiter, names):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_text("\n".join(map(delimiter.join, rows)))
    with suppress(WorkingsError):
        found = read_columns(path, *names)
        assert len(found.x) == len(found.y) == len(found.rows) == len(found.labels or found.rows)
