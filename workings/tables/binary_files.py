"""The cells of workbooks and of Stata and SPSS files."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import Any

import numpy as np

from derivations.errors import WorkingsError
from workings.tables.blocks import Block, Row
from workings.tables.numerals import Stored
from workings.text_files import Opener, refuse_if_large

FIRST_CASES = 256  # enough to judge the layout by
MOST_CASES = 2**20  # read at a time; a compressed file is scanned from its start for each read
BLOCK_CELLS = 2**18


def _cell(value: Any) -> str:
    """A stored number becomes the shortest decimal that rounds to it: the one that was typed."""
    if value is None or isinstance(value, str):
        return value or ""
    return Stored(str(value).removesuffix(".0"))


def worksheets(name: str, opener: Opener, limit: int) -> dict[str, Callable[[], Iterator[Row]]]:
    """The rows of each visible sheet, by name. A sheet is unpacked only when it is asked for."""
    import zipfile

    from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

    def unreadable(error: Exception) -> WorkingsError:
        return WorkingsError(
            f"{name} is not a readable workbook ({error}). Save it as .xlsx or CSV."
        )

    try:
        with opener() as file:
            if file.read(2) == b"PK":
                size = sum(part.file_size for part in zipfile.ZipFile(file).infolist())
                refuse_if_large(f"{name}, unpacked,", size, limit)
            file.seek(0)
            book = CalamineWorkbook.from_filelike(file)
    except (CalamineError, zipfile.BadZipFile) as error:
        raise unreadable(error) from None

    @cache
    def unpack(title: str) -> CalamineSheet:
        try:
            return book.get_sheet_by_name(title, load_merged_cells=False)
        except CalamineError as error:
            raise unreadable(error) from None

    def rows(title: str) -> Iterator[Row]:
        sheet = unpack(title)
        margin = [""] * (sheet.start[1] if sheet.start else 0)  # `iter_rows` leaves it out
        for row in sheet.iter_rows():
            # One stray cell far below a table brings a million empty rows with it.
            yield [] if row.count("") == len(row) else margin + list(map(_cell, row))

    return {
        sheet.name: partial(rows, sheet.name)
        for sheet in book.sheets_metadata
        if sheet.visible == SheetVisibleEnum.Visible
    }


@dataclass(frozen=True)
class StatisticsFile:
    """A Stata or SPSS file. Surveys have hundreds of variables, so only those needed are read."""

    name: str
    opener: Opener
    stata: bool

    @cached_property
    def variables(self) -> Row:
        return list(self._read(row_limit=1))

    def rows(self) -> Iterator[Row]:
        for options in {"row_limit": FIRST_CASES}, {"row_offset": FIRST_CASES}:
            cases = zip(*self._read(**options).values(), strict=True)
            yield from (list(map(_cell, case)) for case in cases)

    def blocks(self, needed: Collection[int]) -> Iterator[Block]:
        names = {at: self.variables[at] for at in needed}
        step = 1 + BLOCK_CELLS // len(self.variables)
        done, count = 0, MOST_CASES
        while count == MOST_CASES:
            values = self._read(usecols=list(names.values()), row_offset=done, row_limit=count)
            count = max(map(len, values.values()), default=0)
            done += count
            for start in range(0, count, step):
                columns = {
                    at: list(map(_cell, values[name][start : start + step]))
                    for at, name in names.items()
                }
                yield Block.of_columns(columns, len(self.variables))

    def _read(self, **options: Any) -> dict[str, Any]:
        import pyreadstat

        read: Any = pyreadstat.read_dta if self.stata else pyreadstat.read_sav
        try:
            with self.opener() as file:
                columns, details = read(file, output_format="dict", **options)
        except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError) as error:
            program = "Stata" if self.stata else "SPSS"
            raise WorkingsError(
                f"{self.name} is not a readable {program} file ({error})."
            ) from None
        for variable, kind in details.readstat_variable_types.items():
            if kind == "float":  # Stata's default: 70.1 arrives as 70.0999984741211
                columns[variable] = np.array(columns[variable], np.float32)
        return columns
