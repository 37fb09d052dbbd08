"""Read a learner's own table: a CSV, TSV or xlsx file, as people really save it."""

import zipfile
from collections.abc import Iterable
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd

MAX_BYTES = 500_000_000


def read_table(
    path: str | Path,
    *,
    sheet: str | None = None,
    header: int | None = None,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    missing: Iterable[str | float] | str | float = (),
    text: Iterable[str] | str = (),
    delimiter: str | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Read a CSV, TSV or xlsx file into columns of numbers, dates and text.

    Missing values become NaN or NaT, and their rows are kept. Where the file can be read in two
    ways, a ValueError names the value and the keyword that settles it:

    sheet:      the name of the sheet to read from a workbook
    header:     the row of column names, counted from 1; 0 if there is none
    decimal:    the decimal mark, "." or ","
    dayfirst:   whether 01/02/2024 is 1 February
    missing:    further words or numbers that mean "no value"
    text:       the names of columns to keep as text
    delimiter:  the character between cells
    encoding:   the file's encoding, such as "shift_jis"
    """
    from . import cells, rows  # These load pandas, which most chapters never need.

    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}.")
    if dayfirst not in (None, True, False):
        raise ValueError(f"dayfirst must be True or False, not {dayfirst!r}.")
    if not isinstance(encoding, str | None):
        raise ValueError(f"encoding must be a name such as 'utf-8', not {encoding!r}.")
    if delimiter is not None and not (isinstance(delimiter, str) and len(delimiter) == 1):
        raise ValueError(f"delimiter must be one character, not {delimiter!r}.")
    if header is not None and not isinstance(header, Integral):
        raise ValueError(f"header must be a row number, not {header!r}.")
    header = None if header is None else int(header)  # pandas takes no True for 1
    path = Path(path).expanduser()
    if not path.is_file():
        raise FileNotFoundError(f"There is no file {str(path)!r}.")
    spelling = cells.Spelling(decimal, dayfirst, _as_words(missing), _as_words(text))

    _check_size(path.name, path.stat().st_size)
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            _check_size(f"Unpacked, {path.name}", sum(f.file_size for f in archive.infolist()))
        table = rows.from_workbook(path, sheet, header)
    else:
        table, spelling = rows.from_text(path, encoding, delimiter, header, spelling)
    return cells.typed(table, spelling)


def _check_size(name: str, size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(
            f"{name} is {size / 1e6:,.0f} MB, over the limit of {MAX_BYTES / 1e6:.0f} MB. "
            "Save fewer rows or columns."
        )


def _as_words(values: Iterable[str | float] | str | float) -> frozenset[str]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        values = [values]
    return frozenset(str(value).strip() for value in values)
