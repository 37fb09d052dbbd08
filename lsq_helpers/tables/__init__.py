"""Read a learner's own table, as people really save it."""

import csv
from collections.abc import Iterable, Mapping
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..language import translator
from .reading import Reading, listed, require

if TYPE_CHECKING:
    import pandas as pd

_ = translator(__file__)

type Words = Iterable[str | float] | str | float


def read_table(
    path: str | Path,
    *,
    sheet: str | None = None,
    header: int | None = None,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    missing: Words | Mapping[str, Words] = (),
    text: Words = (),
    numbers: Words = (),
    delimiter: str | None = None,
    encoding: str | None = None,
    quiet: bool = False,
) -> pd.DataFrame:
    """Read a text file or a workbook into columns of numbers, dates and text.

    One printed line tells what was left out, converted or assumed, unless `quiet`. Where the file
    can be read in two ways, a ValueError names the value and the keyword that settles it:

    sheet:      the name of the sheet to read from a workbook
    header:     the row of column names, counted from 1; 0 if there is none
    decimal:    the decimal mark, "." or ","
    dayfirst:   whether 01/02/2024 is 1 February
    missing:    further words or numbers that mean "no value", or a dict of them by column
    text:       the names of columns to keep as written
    numbers:    the names of columns to read as numbers, with all else in them missing
    delimiter:  the character between cells; " " for any run of spaces and tabs
    encoding:   the file's encoding, such as "shift_jis"
    """
    from pandas.errors import ParserError  # Most chapters never need pandas.

    from . import columns, delimited, workbook

    require(decimal in (None, ".", ","), f"decimal must be '.' or ',', not {decimal!r}.")
    require(dayfirst in (None, True, False), f"dayfirst must be True or False, not {dayfirst!r}.")
    require(isinstance(header, Integral | None), f"header must be a row number, not {header!r}.")
    require(isinstance(encoding, str | None), f"encoding must be a name, not {encoding!r}.")
    single = delimiter is None or (isinstance(delimiter, str) and len(delimiter) == 1)
    require(single, f"delimiter must be one character, not {delimiter!r}.")
    by_column: Mapping[Any, Words] = missing if isinstance(missing, Mapping) else {None: missing}
    codes = {name: _as_words(words) for name, words in by_column.items()}
    reading = Reading(header, decimal, dayfirst, codes, _as_words(text), _as_words(numbers))

    path = Path(path).expanduser()
    size = path.stat().st_size // 10**6
    require(size <= 500, _(t"The file has {size:,} MB, over the limit of 500."))
    try:
        if workbook.is_workbook(path):
            cells = workbook.read(path, sheet, reading)
        else:
            cells = delimited.read(path, encoding, delimiter, reading)
    except UnicodeError, LookupError:
        advice = _("Save it as UTF-8 CSV or as xlsx, or name its encoding with encoding=.")
        raise ValueError(_(t"{path.name} is not a table in a known encoding. {advice}")) from None
    except csv.Error, ParserError:
        raise ValueError(_(t"{path.name} has an overlong cell, or a quote left open.")) from None
    table = columns.convert(cells, reading)
    notes = [n.replace("{}", listed(names)) if names else n for n, names in reading.notes.items()]
    table.attrs = {"notes": notes, "sheets": reading.sheets}
    if notes and not quiet:
        print(f"{path.name}:", *notes)
    return table


def _as_words(values: Words) -> set[str]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        values = [values]
    return {str(value).strip() for value in values}
