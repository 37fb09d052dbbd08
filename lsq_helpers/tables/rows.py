"""Find the table in a file: its header and its rows, indexed as a spreadsheet numbers them."""

import csv
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import TextIO

import chardet
import clevercsv
import numpy as np
import pandas as pd
from python_calamine import CalamineError

from . import cells

Row = list[str]
HEAD_ROWS = 200
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252"]
SUMMARY = re.compile(
    r"(?i)((grand )?totals?|sum|summe|gesamt|mean|average|[合总總][计計]|平均值?)\W*"
)


def from_workbook(path: Path, sheet: str | None, header: int | None) -> pd.DataFrame:
    try:
        with (
            warnings.catch_warnings(action="ignore", category=DeprecationWarning),  # calamine's
            path.open("rb") as file,
            pd.ExcelFile(file, engine="calamine") as book,
        ):
            wanted = [sheet] if sheet in book.sheet_names else None
            grids = book.parse(wanted, header=None, dtype=object, na_filter=False)
    except CalamineError as error:
        raise ValueError(f"{path.name} is not a readable xlsx workbook ({error}).") from None
    filled = [name for name in grids if not grids[name].empty]
    tables = [name for name in filled if _has_values(grids[name])] or filled
    if len(tables) > 1 or sheet not in (None, *grids):
        raise ValueError(f"{path.name} has the sheets {filled}. Name one with sheet=.")
    grid = grids[tables[0]] if tables else pd.DataFrame()
    grid.index += 1
    head = [row for _, row in _as_rows(grid.head(HEAD_ROWS))]
    header = _find_header(head) if header is None else header
    names = _names(head, header)
    body = grid.iloc[header:].where(grid.iloc[header:] != "")
    doubtful = body.index[body.iloc[:, -1].isna()]
    return _tidy(body, names, _as_rows(grid.loc[doubtful])).infer_objects()


def _has_values(grid: pd.DataFrame) -> bool:
    """Whether a sheet has numbers or dates, as a sheet of notes does not."""
    return any(any(map(cells.is_value, row)) for _, row in _as_rows(grid.head(HEAD_ROWS)))


def from_text(
    path: Path,
    encoding: str | None,
    delimiter: str | None,
    header: int | None,
    spelling: cells.Spelling,
) -> tuple[pd.DataFrame, cells.Spelling]:
    """Return the table, and the spelling with the decimal mark that its first rows suggest."""
    try:
        with path.open(encoding=encoding or _encoding(path)) as file:
            return _parse(file, delimiter, header, spelling)
    except UnicodeError, LookupError:
        raise ValueError(
            f"{path.name} is not a table in a known encoding. "
            "Save it as UTF-8 CSV or as xlsx, or name its encoding with encoding=."
        ) from None
    except csv.Error:
        raise ValueError(f"{path.name} has an overlong cell, or a quote left open.") from None


def _encoding(path: Path) -> str:
    with path.open("rb") as file:  # Only lines beyond ASCII tell, and they may come late.
        blocks = iter(lambda: file.read(2**16) + file.readline(), b"")
        lines = (line for b in blocks if not b.isascii() for line in b.splitlines(keepends=True))
        sample = b"".join(islice((line for line in lines if not line.isascii()), HEAD_ROWS))
    return str(chardet.detect(sample, include_encodings=ENCODINGS)["encoding"])


def _delimiter(lines: list[str]) -> str:
    # Only double quotes quote, and nothing between them is a delimiter.
    bare = re.sub(r'(?<!\w)"(?:[^"]|"")*"', "q", "".join(lines)).replace("'", "")
    sample = [line for line in bare.split("\n") if line.strip() and line[0] != "#"][:30]
    # Hide decimal commas: those of "1,5;2,5" can be as regular as the delimiters.
    sample = [
        line.replace(",", ".")
        if re.search(r"\d[;\t]|[;\t]-?\d", line) and not re.search(r"\D,|,\D", line)
        else line
        for line in sample
    ]
    dialect = clevercsv.Detector().detect("\n".join(sample), delimiters=",;\t|")
    return (dialect and dialect.delimiter) or ","


def _parse(
    file: TextIO, delimiter: str | None, header: int | None, spelling: cells.Spelling
) -> tuple[pd.DataFrame, cells.Spelling]:
    lines = list(islice(_rewound(file), HEAD_ROWS))
    if any("\0" in line for line in lines):
        raise ValueError(
            "The file is not a table in plain text: it has NUL bytes. Save it as CSV or xlsx."
        )
    delimiter = delimiter or _delimiter(lines)
    head = list(islice(_split(_rewound(file), delimiter), HEAD_ROWS + (header or 0)))
    header = _find_header(head) if header is None else header
    names = _names(head, header)
    width = max(map(len, [names, *head[header:]]))

    # pandas converts the plain numbers, which is fast, and leaves all else as text.
    top = head[header:][: 10 + 1000 // width]
    first = pd.DataFrame([row + [""] * (width - len(row)) for row in top], dtype=object)
    numeric = [i for i in first if cells.kind(first[i], spelling) == "number"]
    mark = cells.likely_decimal([first[i] for i in numeric], delimiter)
    spelling = replace(spelling, likely_decimal=mark)
    as_text = [i for i in first if i not in numeric]
    as_text += [i for i, name in enumerate(names) if name in spelling.text]
    try:
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            body = pd.read_csv(
                file.name,
                encoding=file.encoding,
                compression=None,
                sep=delimiter,
                skiprows=header,
                names=range(width),
                dtype=dict.fromkeys(as_text, object),
                decimal=spelling.decimal or spelling.likely_decimal or "\a",  # \a: none yet
                na_values={i: [""] if i in as_text else spelling.gaps for i in range(width)},
                keep_default_na=False,
                skip_blank_lines=False,
                skipinitialspace=True,
            )
    except pd.errors.ParserError:
        for number, row in enumerate(_split(_rewound(file), delimiter), start=1):
            if number > header and len(row) > width:
                raise _ragged(number, len(row), names) from None
        raise csv.Error from None
    body.index += header + 1
    # pandas reads a blank or short row as missing values, so look at such rows in the file.
    last = next((i for i in reversed(range(len(names))) if names[i] or body[i].count()), 0)
    doubtful = body[body[last].isna()]
    if_none_short = sum(len(row[1:]) for row in head[:header]) + (width - 1) * len(body)
    if len(doubtful) and _has_delimiters(file, delimiter, if_none_short):
        doubtful = doubtful[doubtful.iloc[:, 1:].isna().all(axis=1)]
    return _tidy(body, names, _rows_at(file, delimiter, set(doubtful.index))), spelling


def _has_delimiters(file: TextIO, delimiter: str, count: int) -> bool:
    """Whether the file has exactly this many delimiters, where its bytes alone can tell."""
    if file.encoding != "utf-8" or not delimiter.isascii():
        return False
    with open(file.name, "rb") as raw:
        while block := raw.read(2**20):
            if b'"' in block:
                return False
            count -= int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord(delimiter)))
    return count == 0


def _rewound(file: TextIO) -> TextIO:
    file.seek(0)
    if file.read(1) != "\N{BYTE ORDER MARK}":
        file.seek(0)
    return file


def _split(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True):
        yield [cell.strip() for cell in row]


def _as_rows(grid: pd.DataFrame) -> Iterator[tuple[int, Row]]:
    return ((n, [str(cell).strip() for cell in row]) for n, *row in grid.itertuples())


def _rows_at(file: TextIO, delimiter: str, numbers: set[int]) -> Iterator[tuple[int, Row]]:
    for number, line in zip(range(1, max(numbers, default=0) + 1), _rewound(file), strict=False):
        if number in numbers:
            yield number, next(_split(chain([line], file), delimiter))
        elif '"' in line and line.count('"') % 2:  # The row may run on to further lines.
            next(_split(chain([line], file), delimiter))


def _find_header(head: list[Row]) -> int:
    """The number of the fullest row above the first row of values."""
    rows = {number: row for number, row in enumerate(head, start=1) if any(row)}
    if not rows:
        return 0
    values = {n: {i for i, cell in enumerate(rows[n][:20]) if cells.is_value(cell)} for n in rows}
    with_values = [columns for columns in values.values() if columns]
    counts = Counter(chain(*with_values))
    usual = {i for i in counts if 2 * counts[i] >= len(with_values)}
    words = {n: sum(map(bool, row[1:])) for n, row in rows.items()}  # A title has none here.
    enough = sorted(words.values())[len(words) // 2] / 2
    full = [n for n in rows if words[n] >= enough]
    start = next((n for n in full if 2 * len(values[n] & usual) > len(usual)), None)
    if start is None:
        return full[0]
    above = [n for n in full if n < start]
    if not above:
        raise ValueError(
            f"Row {start} holds values such as {rows[start][min(values[start])]!r}, and no row "
            f"above names all its cells. Pass header=0 if there are no names, header={start} if "
            "these are the names, or delimiter=';' for one column with decimal commas."
        )

    def merit(n: int) -> tuple[int, ...]:
        names = sum(cell not in cells.MISSING | cells.GAPS for cell in rows[n][1:])
        is_title = not names and n + 1 not in rows  # A lone cell above a blank row.
        return names, not rows[n][0].startswith("#"), not values[n], not is_title, -n

    return max(above, key=merit)


def _names(head: list[Row], header: int) -> Row:
    if not any(map(any, head)):
        raise ValueError("The table is empty.")
    if not 0 <= header <= len(head) or (header and not any(head[header - 1])):
        raise ValueError(f"There are no column names in row {header}.")
    if not any(map(any, head[header:])):
        raise ValueError(f"There are no rows below the column names in row {header}.")
    return head[header - 1] if header else [""] * len(next(filter(any, head)))


def _ragged(number: int, count: int, names: Row) -> ValueError:
    return ValueError(
        f"Row {number} has {count} cell(s), but the header has {len(names)}. "
        "Mend the row, or pass header= or delimiter= if either was mistaken."
    )


def _tidy(body: pd.DataFrame, names: Row, doubtful: Iterable[tuple[int, Row]]) -> pd.DataFrame:
    """Leave out blank rows, footnotes and unused columns, and name the columns.

    `doubtful` has the rows that end in a missing value, as the file wrote them.
    """
    columns = [i for i in body if any(names[i : i + 1]) or body[i].notna().any()]
    blank, short, lone = set(), {}, set()
    for number, row in doubtful:
        if not any(row):
            blank.add(number)
        elif len(row) <= columns[-1] and len(row) < len(names):
            short[number] = len(row)
        if any(row) and not any(row[1:]) and not cells.is_value(row[0]):
            lone.add(number)
    end = body.index[-1]
    while end in blank or (end in lone and len(columns) > 1):
        end -= 1
    labelled = cells.kind(body.loc[:end, 0], cells.Spelling()) == "text"
    while labelled and end + 1 in lone and end + 1 not in short:
        end += 1  # Under a column of labels this is no footnote, but a row without values.
    body = body.loc[:end, columns]
    if blank:
        body = body.drop(index=blank, errors="ignore")
    if body.empty:
        raise ValueError("There are no rows of values below the column names.")

    for number, count in short.items():
        if number <= end:
            raise _ragged(number, count, names)
    for i in columns:
        if i >= len(names) and body[i].notna().any():
            raise _ragged(body[i].first_valid_index(), i + 1, names)
    for i, label in body.iloc[-1].dropna().head(1).items():
        if SUMMARY.fullmatch(str(label)) and (body[i] == label).sum() == 1:
            raise ValueError(
                f"Row {body.index[-1]}, {label!r}, looks like a summary of the rows above it. "
                "Delete it, or rename it if it is an observation."
            )
    return body.set_axis(_unique(names, columns), axis=1)


def _unique(names: Row, columns: list[int]) -> Row:
    """A name for each of these columns. Empty and repeated ones get the column's number."""
    unique: Row = []
    for i in columns:
        name = stem = "".join(names[i : i + 1]) or f"column {i + 1}"
        while name in unique or (name != stem and name in names):
            name = f"{stem if name == stem else name} (column {i + 1})"
        unique.append(name)
    return unique
