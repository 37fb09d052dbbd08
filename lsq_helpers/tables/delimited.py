"""The cells of a text file. pandas converts the plain numbers, which is fast, and no more."""

import csv
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any

import chardet
import clevercsv
import numpy as np
import pandas as pd

from ..language import translator
from .layout import HEAD_ROWS, Row, find_names, is_comment, rows_to_skip
from .reading import Reading, require
from .values import GAPS, MARKS, TO_ONES, is_value, numbers

_ = translator(__file__)

ENCODINGS = "utf-8 utf-8-sig utf-16 gb18030 big5hkscs cp932 cp949 cp1250 cp1251 cp1252"


def read(path: Path, encoding: str | None, delimiter: str | None, reading: Reading) -> pd.DataFrame:
    line_count, blank_at_end, sample = _survey(path)
    if not encoding:
        encoding = str(chardet.detect(sample, include_encodings=ENCODINGS.split())["encoding"])
        if not encoding.lower().startswith("utf"):
            reading.note(_(t"The encoding is taken to be {encoding}."))
    top = [line[:5000] for line in islice(_lines(path, encoding), HEAD_ROWS)]
    is_text = not any("\0" in line or line.startswith("%PDF") for line in top)
    require(is_text, _(t"{path.name} is not a table in plain text. Save it as CSV or xlsx."))
    delimiter = delimiter or _delimiter(top)

    def rows() -> Iterator[Row]:
        return _split(_lines(path, encoding), delimiter)

    names, above = find_names(rows(), reading)
    width, height = len(names), line_count - above
    size = width * height
    require(size <= 25_000_000, _(t"The file has {size:,} cells, over the limit of 25,000,000."))
    head = list(islice(rows(), above + HEAD_ROWS))
    fitting = [row for row in head[above:] if len(row) >= width and not is_comment(row, width)]
    first = {name: {row[i].strip() for row in fitting} - GAPS for i, name in enumerate(names)}
    marks = {reading.decimal} if reading.decimal else _likely_marks(first.values(), delimiter)
    reading.unlikely = {".", ","} - marks
    mark = marks.pop() if len(marks) == 1 else "\a"  # In doubt, pandas reads only whole numbers.
    plain = re.compile(rf"[+-]?(0?\d?|[1-9]\d{{,14}})([{mark}]\d*)?([eE][+-]?\d+)?").fullmatch
    as_text = reading.text.intersection(names)
    as_text |= {name for name, cells in first.items() if not cells or not all(map(plain, cells))}

    def load(skipped: list[int] | None) -> pd.DataFrame:
        size, limit = height * len(as_text), 5_000_000
        refusal = _("The file has {0:,} cells that are not plain numbers, over the limit of {1:,}.")
        require(size <= limit, refusal.format(size, limit))
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            table = pd.read_csv(
                path,
                encoding=encoding,
                compression=None,
                sep=r"\s+" if delimiter == " " else delimiter,
                skiprows=skipped or above,
                names=names,
                usecols=None if skipped is None else range(width),
                dtype=dict.fromkeys(as_text, object),
                decimal=mark,
                na_values={name: [""] if name in as_text else GAPS for name in names},
                keep_default_na=False,
                skip_blank_lines=False,
                skipinitialspace=True,
            )
        return table.iloc[: len(table) - blank_at_end] if skipped is None else table

    body = kept = skipped = None  # Most files are regular, and are spared a look at every row.
    if all(len(row) in (0, width) for row in head[above:]):
        with suppress(pd.errors.ParserError):
            kept = _filled_rows(body := load(None), path, delimiter, head[:above])
    if body is None or kept is None:
        del body  # Two large tables would not fit in memory.
        body, kept = load(skipped := rows_to_skip(rows(), above, width, reading)), slice(None)
    if doubtful := {n for n in names if n not in as_text and _may_be_text(body[n], first[n])}:
        as_text |= doubtful
        del body
        body = load(skipped)
    gone = pd.Index(skipped or range(above))
    return body.set_axis(pd.RangeIndex(len(body) + len(gone)).difference(gone) + 1)[kept]


def _blocks(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        yield from iter(lambda: file.read(2**18) + file.readline(2**20), b"")


def _count(block: bytes, character: str) -> int:
    return int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord(character)))


def _survey(path: Path) -> tuple[int, int, bytes]:
    """How many lines there are, how many blank ones at the end, and some that tell the encoding."""
    count, block, sample = 0, b"", b""
    for block in _blocks(path):
        count += (breaks := _count(block, "\n") or _count(block, "\r"))
        refusal = _("The file has too many bytes in a line, over the limit of 1,000,000.")
        require(len(block) <= (breaks + 1) * 10**6, refusal)
        if len(sample) < 10_000 and not block.isascii():
            sample += b"".join(line for line in block.splitlines(True) if not line.isascii())
    return count, block[len(block.rstrip(b"\r\n")) :].partition(b"\n")[2].count(b"\n"), sample


def _lines(path: Path, encoding: str) -> Iterator[str]:
    with path.open(encoding=encoding) as file:
        yield file.readline().removeprefix("\N{BYTE ORDER MARK}")
        yield from file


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
        [row for row in _split(lines, mark) if row[1:] and any(map(is_value, row))]
        for mark in (found, " ")
    )
    worded = any(not is_value(cell) for row in spaced for cell in row)
    one_column = worded and len(spaced) == len(lines) - 1 and len(lines[0].split()) == 1
    return " " if len(spaced) > 2 * len(cut) and not one_column else found


def _likely_marks(columns: Iterable[set[str]], delimiter: str) -> set[str]:
    """The decimal marks that suit every number, but only the point if nothing is against it."""
    numeric = [cells for cells in columns if 2 * sum(map(is_value, cells)) > len(cells)]
    found = numbers(pd.Series(chain(*numeric), dtype=object))
    shapes = [{cell.translate(TO_ONES) for cell in cells} for cells in numeric]
    against = delimiter == ";" or "," in "".join(chain(*shapes))
    against |= delimiter == "\t" and any({"111", "1.111"} <= column for column in shapes)
    return set(found[MARKS].dropna(how="all").dropna(axis=1)) - (set() if against else {","})


def _filled_rows(body: pd.DataFrame, path: Path, delimiter: str, titles: list[Row]) -> Any:
    """Which rows are not blank, or None if some may be short, comments or footnotes.

    To pandas, a comment is a row of words, and the others are rows with gaps.
    """
    labels, width = body.iloc[:, 0], body.shape[1]
    hashes = labels.dtype.kind not in "if" and any(b"#" in block for block in _blocks(path))
    if hashes and labels.astype(str).str.startswith("#").any():
        return None
    if not body.iloc[:, -1].hasnans:
        return slice(None)
    values = body.notna().to_numpy()
    filled, lines = values.any(axis=1), len(body)
    if delimiter == " " or not values[-1 - filled[::-1].argmax(), 1:].any():
        return None
    if not filled.all():  # A row of NA is not blank, and is longer than its delimiters.
        lengths = np.concatenate(list(map(_line_lengths, _blocks(path))))
        lengths = np.trim_zeros(lengths[len(titles) :], "b")
        if len(lengths) != len(body) or not np.isin(lengths[~filled], [0, width - 1]).all():
            return None
        lines = int(np.count_nonzero(lengths))
    unquoted = (b"".join(b.split(b'"')[::2]) if b'"' in b else b for b in _blocks(path))
    expected = sum(len(row[1:]) for row in titles) + lines * (width - 1)
    return filled if sum(_count(block, delimiter) for block in unquoted) == expected else None


def _line_lengths(block: bytes) -> Any:
    codes = np.frombuffer(block if block.endswith(b"\n") else block + b"\n", np.uint8)
    ends = np.flatnonzero(codes == ord("\n"))
    return np.diff(ends, prepend=-1) - 1 - (codes[ends - 1] == ord("\r"))


def _may_be_text(column: pd.Series, first: set[str]) -> bool:
    """Whether pandas met a word further down, or may have dropped leading zeros or digits."""
    if column.dtype.kind not in "if" or np.isinf(column).any():
        return True
    digits = len(min(first)) if len({*map(len, first)}) == 1 else 0
    padded = digits > 3 and column.min() < 10 ** (digits - 1)
    return all(map(str.isdigit, first)) and (padded or column.max() >= 1e15)
