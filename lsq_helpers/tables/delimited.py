"""The cells of a text file. pandas converts the plain numbers, which is fast, and no more."""

import csv
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

import chardet
import clevercsv
import numpy as np
import pandas as pd

from lsq_helpers.language import translator

from .layout import HEAD_ROWS, Row, find_names, is_comment, is_value, rows_to_skip, tidy, unique
from .numerals import Numerals, shapes
from .reading import GAPS, Reading, check_limit

_ = translator(__file__)

ENCODINGS = "utf-8 utf-8-sig utf-16 gb18030 big5hkscs cp932 cp949 cp1250 cp1251 cp1252"


def read(path: Path, encoding: str | None, delimiter: str | None, reading: Reading) -> pd.DataFrame:
    lines, sample = 0, b""
    for block in _blocks(path):
        lines += (breaks := _count(block, "\n") or _count(block, "\r"))
        check_limit(len(block) // (breaks + 1), 10**6, _("or more bytes in a line"))
        if len(sample) < 10_000 and not block.isascii():  # Only such lines tell the encoding.
            sample += b"".join(line for line in block.splitlines(True) if not line.isascii())
    used = encoding or str(chardet.detect(sample, include_encodings=ENCODINGS.split())["encoding"])
    if not (encoding or used.lower().startswith("utf")):
        reading.notes.append(_(t"The encoding is taken to be {used}."))

    def text() -> Iterator[str]:
        with path.open(encoding=used) as file:
            yield file.readline().removeprefix("\N{BYTE ORDER MARK}")
            yield from file

    top = [line[:5000] for line in islice(text(), HEAD_ROWS)]
    if any("\0" in line or line.startswith("%PDF") for line in top):
        raise ValueError(_(t"{path.name} is not a table in plain text. Save it as CSV or xlsx."))
    between = delimiter or _delimiter(top)
    head = []
    for row in islice(_split(text(), between), HEAD_ROWS + (reading.header or 0)):
        check_limit(len(row), 2000, _("columns"))
        head.append([cell.strip() for cell in row])
    names, above = find_names(head, reading)
    width, height = len(names), lines - above
    check_limit(height * width, 25_000_000, _("cells"))
    rows = [row for row in head[above:] if len(row) >= width and not is_comment(row, width)]
    first = [[row[i] for row in rows if row[i] not in GAPS] for i in range(width)]
    mark = reading.likely_decimal = reading.decimal or _likely_decimal(first, between)
    plain = re.compile(rf"[+-]?(0?1?|1{{2,15}})([{mark or 'x'}]1*)?([eE][+-]?[01]+)?").fullmatch
    as_text = {i for i, name in enumerate(unique(names)) if name in reading.text or not first[i]}
    as_text |= {i for i in range(width) if not all(map(plain, set(shapes(first[i]))))}

    def load(skipped: list[int] | None = None) -> pd.DataFrame:
        check_limit(height * len(as_text), 5_000_000, _("cells that are not plain numbers"))
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            body = pd.read_csv(
                path,
                encoding=used,
                compression=None,
                sep=r"\s+" if between == " " else between,
                skiprows=skipped or above,
                names=range(width),
                usecols=None if skipped is None else range(width),
                dtype=dict.fromkeys(as_text, object),
                decimal=mark or "\a",  # \a: none yet
                na_values={i: [""] if i in as_text else GAPS for i in range(width)},
                keep_default_na=False,
                skip_blank_lines=False,
                skipinitialspace=True,
            )
        if doubtful := {i for i in body if i not in as_text and _may_be_text(body[i], first[i])}:
            as_text.update(doubtful)
            del body
            return load(skipped)
        gone = pd.Index(skipped) + 1 if skipped else pd.RangeIndex(1, above + 1)
        return body.set_axis(pd.RangeIndex(1, len(body) + len(gone) + 1).difference(gone))

    # pandas reads a blank or short row as missing values. Most files have none to look for.
    if len(head[above]) == width > 1 and between != " ":
        with suppress(pd.errors.ParserError):
            gaps = (body := load())[body[width - 1].isna()]
            titles = sum(len(row[1:]) + 1 - width for row in head[:above])
            whole = (gaps.empty and 0 not in as_text) or _surplus(path, between, width) == titles
            if whole and not gaps.isna().all(axis=1).any():
                return tidy(body, names, reading)
            del body, gaps
    return tidy(load(rows_to_skip(_split(text(), between), above, width, reading)), names, reading)


def _blocks(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        yield from iter(lambda: file.read(2**18) + file.readline(2**20), b"")


def _count(block: bytes, character: str) -> int:
    return int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord(character)))


def _surplus(path: Path, delimiter: str, width: int) -> float:
    """How many more delimiters the file has than rows of this width would; NaN with comments."""
    surplus = 0.0
    for block in _blocks(path):
        bare = b"q".join(block.split(b'"')[::2]) if b'"' in block else block
        rows = _count(bare, "\n") + (bare[-1:] != b"\n")
        surplus += _count(bare, delimiter) - (width - 1) * rows
        surplus += np.nan if b"#" in bare and b"\n#" in b"\n" + bare else 0
    return surplus


def _split(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    if delimiter == " ":
        lines = (re.sub(r"^# +", "##", line.replace("\t", " ").strip()) for line in lines)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _delimiter(lines: list[str]) -> str:
    # Only double quotes quote, and nothing between them is a delimiter.
    bare = re.sub(r'(?<!\w)"(?:[^"]|"")*"', "q", "".join(lines)).replace("'", "")
    lines = [line[:500] for line in bare.split("\n") if line.strip() and line[0] != "#"][-30:]
    # Hide decimal commas: those of "1,5;2,5" can be as regular as the delimiters.
    decimals = re.compile(r"(?!.*(\D,|,\D)).*(\d[;\t]|[;\t]-?\d)").match
    sample = "\n".join(line.replace(",", ".") if decimals(line) else line for line in lines)
    dialect = clevercsv.Detector().detect(sample, delimiters=",;\t|")
    found = (dialect and dialect.delimiter) or ","
    # Spaces divide the columns if they lay far more values bare, unless one name heads "12 kg".
    cut, spaced = (
        [row for row in _split(lines, mark) if row[1:] and any(is_value(c.strip()) for c in row)]
        for mark in (found, " ")
    )
    worded = any(not is_value(cell) for row in spaced for cell in row)
    one_column = worded and len(spaced) == len(lines) - 1 and len(lines[0].split()) == 1
    return " " if len(spaced) > 2 * len(cut) and not one_column else found


def _likely_decimal(columns: list[Row], delimiter: str) -> str | None:
    """The one mark that suits every column of numbers, or else the point if nothing is against."""
    written = (Numerals(pd.Series(cells, dtype=object)) for cells in columns if cells)
    numeric = [column for column in written if column.where(lambda n, __: n).mean() > 0.5]
    marks = {".", ","}.intersection(*(column.best_marks() for column in numeric))
    against = delimiter == ";" or any("," in "".join(column.shapes) for column in numeric)
    against |= delimiter == "\t" and any({"111", "1.111"} <= {*c.shapes} for c in numeric)
    return marks.pop() if len(marks) == 1 else None if against else "."


def _may_be_text(column: pd.Series, first: Row) -> bool:
    """Whether pandas met a word further down, or may have dropped leading zeros or digits."""
    if column.dtype.kind not in "if" or not all(map(str.isdigit, first)):
        return column.dtype.kind not in "if"
    digits = len(first[0]) if len({*map(len, first)}) == 1 else 0
    return bool((digits > 3 and column.min() < 10 ** (digits - 1)) or column.max() >= 1e15)
