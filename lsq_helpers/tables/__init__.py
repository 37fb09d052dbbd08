"""Read a learner's own table, as people really save it, and tell what was decided."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..language import translator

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
    from . import columns, delimited, workbook  # These load pandas, which most chapters never need.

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
    limit(path.stat().st_size // 10**6, "MB", 500)
    try:
        with path.open("rb") as file:
            if file.read(4) in (b"PK\3\4", b"\xd0\xcf\x11\xe0"):  # xlsx and ods, or xls
                cells = workbook.read(file, sheet, reading)
            else:
                cells = delimited.read(path, encoding, delimiter, reading)
        table = columns.convert(cells, reading)
    except delimited.QUOTE_ERRORS:
        raise ValueError(_(t"{path.name} has an overlong cell, or a quote left open.")) from None
    notes = [n.replace("{}", listed(names)) if names else n for n, names in reading.notes.items()]
    table.attrs = {"notes": notes, "sheets": reading.sheets}
    if notes and not quiet:
        print(f"{path.name}:", *notes)
    return table


@dataclass
class Reading:
    header: int | None
    decimal: str | None
    dayfirst: bool | None
    missing: dict[str | None, set[str]]  # by column, or under None for all of them
    text: set[str]
    numbers: set[str]
    unlikely: set[str] = field(default_factory=set)  # decimal marks, and orders of day and month
    notes: dict[str, list[str]] = field(default_factory=dict)  # each with the columns for its {}
    sheets: list[str] = field(default_factory=list)
    row_number: Callable[[Any], int] = int  # for a place in the index, as a spreadsheet counts

    def note(self, note: str, columns: Iterable[str] = (), when: Any = True) -> None:
        if when:
            self.notes.setdefault(note, []).extend(columns)


class Doubt(ValueError):
    """A file can be read in several ways. Each value under a keyword settles it in one of them."""

    def __init__(self, problem: str, **remedies: list[Any]) -> None:
        ways = _(" or ").join(f"{key}={value!r}" for key in remedies for value in remedies[key])
        super().__init__(_(t"{problem} Mend the file, or pass {ways}."))
        self.remedies = [{key: value} for key in remedies for value in remedies[key]]


def require(condition: Any, refusal: str) -> None:
    if not condition:
        raise ValueError(refusal)


def limit(count: int, things: str, most: int) -> None:
    require(count <= most, _(t"The file has {count:,} {things}, over the limit of {most:,}."))


def listed(items: Collection[Any]) -> str:
    first = ", ".join(map(repr, list(items)[:3]))
    return _(t"{first} and {len(items) - 3} more") if len(items) > 3 else first


def _as_words(values: Words) -> set[str]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        values = [values]
    return {str(value).strip() for value in values}
