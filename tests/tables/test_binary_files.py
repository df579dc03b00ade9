import zipfile
from fractions import Fraction

import pandas as pd
import pyreadstat
import pytest

from workings import WorkingsError
from workings.tables import read_columns

ROWS = [
    ["Yields"],
    [],
    ["site", "dose", "yield"],
    ["A", 987, 4.8],
    ["B", 1.234, "7,6"],
    ["C", 3, ""],
    ["Total", 991.234, 12.4],
]
ODF = "urn:oasis:names:tc:opendocument:xmlns"
OOXML = "http://schemas.openxmlformats.org"


def write_ods(path, sheets, margin=0):
    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'  # noqa: E501
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    def row(cells):
        inside = "<table:table-cell/>" * margin + "".join(map(cell, cells or [""]))
        return f"<table:table-row>{inside}</table:table-row>"

    spaces = " ".join(f'xmlns:{name}="{ODF}:{name}:1.0"' for name in ("office", "table", "text"))
    tables = "".join(
        f'<table:table table:name="{name}">{"".join(map(row, rows))}</table:table>'
        for name, rows in sheets.items()
    )
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        book.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>{tables}"
            "</office:spreadsheet></office:body></office:document-content>",
        )


def write_xlsx(path, sheets):
    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{value}</t></is></c>'
        return f"<c><v>{value:.17g}</v></c>"

    links = f"{OOXML}/officeDocument/2006/relationships"

    def relations(kind, targets):
        items = (
            f'<Relationship Id="{key}" Type="{links}/{kind}" Target="{target}"/>'
            for key, target in targets.items()
        )
        return f"<Relationships>{''.join(items)}</Relationships>"

    listed = "".join(f'<sheet name="{name}" r:id="{name}"/>' for name in sheets)
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("_rels/.rels", relations("officeDocument", {"book": "xl/workbook.xml"}))
        book.writestr(
            "xl/workbook.xml", f'<workbook xmlns:r="{links}"><sheets>{listed}</sheets></workbook>'
        )
        targets = {name: f"worksheets/{name}.xml" for name in sheets}
        book.writestr("xl/_rels/workbook.xml.rels", relations("worksheet", targets))
        for name, rows in sheets.items():
            body = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
            book.writestr(
                f"xl/{targets[name]}", f"<worksheet><sheetData>{body}</sheetData></worksheet>"
            )


@pytest.mark.parametrize(("suffix", "write"), [("ods", write_ods), ("xlsx", write_xlsx)])
def test_workbooks(tmp_path, suffix, write):
    path = tmp_path / f"book.{suffix}"
    write(path, {"Notes": [["Read me"]], "First": ROWS, "Second": [["a", "b"], [1, 2], [3, 4]]})
    found = read_columns(path, "dose", "yield")
    assert list(found.x) == [987, Fraction("1.234"), 3]
    assert list(found.y) == [Fraction("4.8"), Fraction("7.6"), None]
    assert list(found.rows) == [4, 5, 6]
    assert list(read_columns(path, "b", "a").x) == [2, 4]
    assert list(read_columns(f"{path}#second").x) == [1, 3]
    assert "Read the sheet First" in read_columns(path).notes[0]
    with pytest.raises(WorkingsError, match="Its sheets are Notes, First, Second"):
        read_columns(f"{path}#Third")


FRAME = pd.DataFrame({"who": list("ABC"), "x": [70.1, None, 1.234], "y": [1, 2, 4]})


def test_stata_floats_are_the_decimals_typed(tmp_path):
    FRAME.astype({"x": "float32"}).to_stata(tmp_path / "t.dta", write_index=False)
    found = read_columns(tmp_path / "t.dta")
    assert list(found.x) == [Fraction("70.1"), None, Fraction("1.234")]
    assert (found.labels, list(found.rows)) == (list("ABC"), [1, 2, 3])


def test_spss_missing_codes(tmp_path):
    pyreadstat.write_sav(FRAME, tmp_path / "t.sav", missing_ranges={"y": [4]})
    found = read_columns(tmp_path / "t.sav", "X", "Y")
    assert (found.x[0], list(found.y)) == (Fraction("70.1"), [1, 2, None])


@pytest.mark.parametrize("name", ["t.xlsx", "t.dta", "t.sav"])
def test_a_damaged_file_gets_a_message(tmp_path, name):
    (tmp_path / name).write_bytes(b"PK\x03\x04" * name.endswith("x") + bytes(range(200)))
    with pytest.raises(WorkingsError, match="is not a readable"):
        read_columns(tmp_path / name)


def test_an_observation_with_no_values_is_still_a_case(tmp_path):
    pd.DataFrame({"x": [1, None, 3], "y": [1, None, 4]}).to_stata(
        tmp_path / "t.dta", write_index=False
    )
    assert list(read_columns(tmp_path / "t.dta").x) == [1, None, 3]


def test_spss_is_known_without_its_extension(tmp_path):
    pyreadstat.write_sav(FRAME, tmp_path / "download")
    assert list(read_columns(tmp_path / "download").y) == [1, 2, 4]


def test_positions_count_from_a_sheet_s_first_column(tmp_path):
    write_ods(tmp_path / "t.ods", {"A": [["a", "b"], [1, 2], [3, 5]]}, margin=2)
    assert list(read_columns(tmp_path / "t.ods", "3", "4").y) == [2, 5]
