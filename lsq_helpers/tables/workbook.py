"""The cells of an xlsx, xls or ods workbook."""

import re
from datetime import timedelta
from itertools import chain
from typing import IO, Any
from zipfile import BadZipFile, ZipFile, is_zipfile

import pandas as pd
from python_calamine import CalamineError, SheetVisibleEnum, load_workbook

from . import Doubt, Reading, _, limit
from .layout import HEAD_ROWS, find_names, rows_to_skip
from .values import is_value

FILLED_CELL = rb'c [^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>'
BARE_FORMULA = rb'<c r="(\w+)"(?![^>]*"str")[^>]*><f\b[^<]*(?:</f>)?(?:<v ?/?>(?:</v>)?)?</c>'


def read(file: IO[bytes], sheet: str | None, reading: Reading) -> pd.DataFrame:
    try:
        ods = is_zipfile(file) and "content.xml" in _inspect(file, reading)
        file.seek(0)
        book = load_workbook(file)
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        tables = [sheet] if sheet in book.sheet_names else shown
        if len(tables) > 1:  # A sheet of notes has no numbers or dates.
            pages = (book.get_sheet_by_name(name, load_merged_cells=False) for name in shown)
            tops = {page.name: chain(*page.to_python(nrows=HEAD_ROWS)) for page in pages}
            tables = [n for n in shown if any(is_value(str(c)) for c in tops[n])] or shown[:1]
        if len(tables) != 1 or sheet not in (None, *tables):
            raise Doubt(_(t"The workbook has the sheets {shown}."), sheet=shown)
        page = book.get_sheet_by_name(tables[0], load_merged_cells=not ods)
    except (CalamineError, BadZipFile) as error:
        raise ValueError(_(t"The file is not a readable workbook ({error}).")) from None
    reading.sheets, grid = shown, page.to_python(skip_empty_area=False)
    reading.note(_(t"Read the sheet {page.name!r}."), when=sheet is None and len(shown) > 1)
    for (top, left), (bottom, __) in [] if ods else page.merged_cell_ranges:
        reading.note(_("Merged cells are filled down."), when=top < bottom)
        for row in grid[top + 1 : bottom + 1]:
            row[left : left + 1] = grid[top][left : left + 1]
    reading.note(_("Durations are in seconds."), when=timedelta in map(type, chain(*grid)))
    grid = [list(map(_plain, row)) for row in grid]
    names, above = find_names((list(map(str, row)) for row in grid), reading)
    skipped = rows_to_skip((list(map(str, row)) for row in grid), above, len(names), reading)
    body = pd.DataFrame(grid, columns=names, dtype=object).drop(skipped)
    return body.where(body != "").infer_objects().set_axis(body.index + 1)


def _inspect(file: IO[bytes], reading: Reading) -> list[str]:
    """Refuse what calamine would read as blank, or lay out in more memory than there is."""
    with ZipFile(file) as archive:
        limit(sum(part.file_size for part in archive.infolist()) // 10**6, _("MB unpacked"), 200)
        for name in (n for n in archive.namelist() if re.match("xl/worksheets/|content.xml", n)):
            xml, rows, columns = archive.read(name), 0, 0
            if found := b"<f" in xml and re.search(BARE_FORMULA, xml):
                where, advice = found[1].decode(), _("Open and save it in a spreadsheet program.")
                raise ValueError(_(t"Cell {where} holds a formula with no stored value. {advice}"))
            for cell in re.finditer(FILLED_CELL, xml):
                column = sum((c - 64) * 26**k for k, c in enumerate(cell[1][::-1]))
                rows, columns = max(rows, int(cell[2])), max(columns, column)
            for table in xml.split(b"</table:table>")[:-1]:  # an ods file counts its repeats
                rows = max(rows, _extent(table, b"row"))
                columns = max(columns, *(_extent(r, b"cell") for r in table.split(b"table-row>")))
            if re.search(rb'rows-spanned="(?!1")', xml):
                reading.note(_("In an ods file, a merged cell fills only its first row."))
            limit(rows * columns, _(t"cells ({rows:,} rows by {columns:,} columns)"), 5_000_000)
        return archive.namelist()


def _extent(xml: bytes, part: bytes) -> int:
    used = xml.rpartition(b"office:value-type")[0]
    repeats = re.findall(rb'<table:table-%b\b(?:[^>]*-repeated="(\d+)")?' % part, used)
    return sum(int(count or 1) for count in repeats)


def _plain(cell: Any) -> str | float:
    number = cell.total_seconds() if isinstance(cell, timedelta) else cell
    if type(number) not in (int, float):
        return str(cell).strip()
    return int(number) if number.is_integer() and abs(number) < 2**53 else number
