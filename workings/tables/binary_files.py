"""The rows of workbooks and of Stata and SPSS files."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

from derivations.errors import WorkingsError
from workings.tables.numerals import Stored
from workings.text_files import refuse_if_large

Rows = Callable[[], Iterator[list[str]]]


def _cell(value: Any) -> str:
    """A stored number becomes the shortest decimal that rounds to it: the one that was typed."""
    if value is None or isinstance(value, str):
        return value or ""
    return Stored(str(value).removesuffix(".0"))


def worksheets(name: str, data: bytes, limit_bytes: int) -> dict[str, Rows]:
    """Each visible sheet by name. A sheet is unpacked only when its rows are asked for."""
    import zipfile

    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    def unreadable(error: Exception) -> WorkingsError:
        return WorkingsError(
            f"{name} is not a readable workbook ({error}). Save it as .xlsx or CSV."
        )

    try:
        if data.startswith(b"PK"):
            size = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
            refuse_if_large(f"{name}, unpacked,", size, limit_bytes)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except (CalamineError, zipfile.BadZipFile) as error:
        raise unreadable(error) from None

    @cache
    def values(sheet: str) -> list[list[Any]]:
        try:
            cells = book.get_sheet_by_name(sheet, load_merged_cells=False)
            return cells.to_python(skip_empty_area=False)
        except CalamineError as error:
            raise unreadable(error) from None

    def rows(sheet: str) -> Iterator[list[str]]:
        return (list(map(_cell, row)) for row in values(sheet))

    return {
        sheet.name: partial(rows, sheet.name)
        for sheet in book.sheets_metadata
        if sheet.visible == SheetVisibleEnum.Visible
    }


def statistics_file(name: str, data: bytes, stata: bool) -> tuple[list[str], Rows]:
    """The variables' names, and the observations."""
    import numpy as np
    import pyreadstat

    read: Any = pyreadstat.read_dta if stata else pyreadstat.read_sav
    try:
        columns, details = read(io.BytesIO(data), output_format="dict")
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError) as error:
        program = "Stata" if stata else "SPSS"
        raise WorkingsError(f"{name} is not a readable {program} file ({error}).") from None
    for variable, kind in details.readstat_variable_types.items():
        if kind == "float":  # Stata's default: 70.1 arrives as 70.0999984741211
            columns[variable] = np.array(columns[variable], np.float32)

    def rows() -> Iterator[list[str]]:
        return (list(map(_cell, row)) for row in zip(*columns.values(), strict=True))

    return list(columns), rows
