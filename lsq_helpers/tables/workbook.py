"""The cells of an xlsx, xls or ods workbook."""

import re
import zipfile
from contextlib import suppress
from datetime import timedelta
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import pandas as pd
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from lsq_helpers.language import translator

from .layout import HEAD_ROWS, find_names, is_comment, is_value, tidy
from .reading import Doubt, Reading, check_limit

_ = translator(__file__)

SHEET = re.compile(r"xl/worksheets/.*xml|content.xml")
FILLED_CELL = re.compile(rb'c [^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>')
BARE_FORMULA = re.compile(
    rb'<c r="(\w+)"(?![^>]*"str")[^>]*><f\b[^<]*(?:</f>)?(?:<v ?/?>(?:</v>)?)?</c>'
)


def is_workbook(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) in (b"PK\3\4", b"\xd0\xcf\x11\xe0")


def read(path: Path, sheet: str | None, reading: Reading) -> pd.DataFrame:
    try:
        ods = zipfile.is_zipfile(path) and "content.xml" in _inspect(path, reading)
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
            load = partial(book.get_sheet_by_name, load_merged_cells=not ods)
            tables = [sheet] if sheet in book.sheet_names else shown
            if len(tables) > 1:  # A sheet of notes has no numbers or dates.
                tops = {n: chain(*load(n).to_python(nrows=HEAD_ROWS)) for n in shown}
                tables = [n for n in shown if any(is_value(str(c)) for c in tops[n])] or shown[:1]
            if len(tables) != 1 or sheet not in (None, *tables):
                choices = [{"sheet": name} for name in shown]
                raise Doubt(
                    _(t"{path.name} has the sheets {shown}. Name one with sheet=."), *choices
                )
            grid, reading.sheets = _grid(load(tables[0]), reading), shown
    except (CalamineError, zipfile.BadZipFile) as error:
        raise ValueError(_(t"{path.name} is not a readable workbook ({error}).")) from None
    if sheet is None and len(shown) > 1:
        reading.notes.append(_(t"Read the sheet {tables[0]!r}."))
    head = [list(map(str, row)) for row in grid[: HEAD_ROWS + (reading.header or 0)]]
    names, above = find_names(head, reading)
    rows = enumerate(grid[above:], start=above + 1)
    kept = {n: row for n, row in rows if {*row} != {""} and not is_comment([str(row[0])], 1)}
    body = pd.DataFrame(list(kept.values()), list(kept), range(len(names)), dtype=object)
    return tidy(body.where(body != ""), names, reading).infer_objects()


def _inspect(path: Path, reading: Reading) -> list[str]:
    """Refuse what calamine would read as blank, or lay out in more memory than there is."""
    with zipfile.ZipFile(path) as archive:
        check_limit(sum(f.file_size for f in archive.infolist()) // 10**6, 200, _("MB unpacked"))
        for name in filter(SHEET.fullmatch, archive.namelist()):
            xml, height, width = archive.read(name), 0, 0
            if formula := b"<f" in xml and BARE_FORMULA.search(xml):
                raise ValueError(
                    _(
                        t"Cell {formula[1].decode()} holds a formula with no stored value. "
                        t"Open the workbook in a spreadsheet program, and save it again."
                    )
                )
            for cell in FILLED_CELL.finditer(xml):
                column = sum((c - 64) * 26**k for k, c in enumerate(cell[1][::-1]))
                height, width = max(height, int(cell[2])), max(width, column)
            for table in xml.split(b"</table:table>")[:-1]:  # an ods file counts its repeats
                height = max(height, _extent(table, b"row"))
                width = max(width, *(_extent(row, b"cell") for row in table.split(b"table-row>")))
            if re.search(rb'rows-spanned="(?!1")', xml):
                reading.notes.append(_("In an ods file, a merged cell fills only its first row."))
            check_limit(
                height * width, 5 * 10**6, _(t"cells ({height:,} rows by {width:,} columns)")
            )
            check_limit(width, 2000, _("columns"))
        return archive.namelist()


def _extent(xml: bytes, part: bytes) -> int:
    used = xml.rpartition(b"office:value-type")[0]
    repeats = re.findall(rb'<table:table-%b\b(?:[^>]*-repeated="(\d+)")?' % part, used)
    return sum(int(count or 1) for count in repeats)


def _grid(sheet: CalamineSheet, reading: Reading) -> list[list[Any]]:
    grid: list[list[Any]] = sheet.to_python(skip_empty_area=False)
    with suppress(CalamineError):  # An ods file does not list them.
        for (top, left), (bottom, __) in (merged := sheet.merged_cell_ranges):
            for row in grid[top + 1 : bottom + 1]:
                row[left : left + 1] = grid[top][left : left + 1]
        if any(top < bottom for (top, __), (bottom, __) in merged):
            reading.notes.append(_("Merged cells are filled down."))
    if any(timedelta in map(type, row) for row in grid):
        reading.notes.append(_("Durations are in seconds."))
    return [list(map(_plain, row)) for row in grid]


def _plain(cell: Any) -> str | float:
    number = cell.total_seconds() if isinstance(cell, timedelta) else cell
    if type(number) not in (int, float):
        return str(cell).strip()
    return int(number) if number.is_integer() and abs(number) < 2**53 else number
