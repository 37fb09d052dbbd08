"""The cells of a text file. pandas converts the plain numbers, which is fast, and no more."""

import csv
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import chain, islice
from pathlib import Path

import chardet
import clevercsv
import numpy as np
import pandas as pd

from . import Reading, _, limit, require
from .layout import HEAD_ROWS, Row, find_names, is_comment, rows_to_skip
from .values import GAPS, MARKS, TO_ONES, is_value, numbers

ENCODINGS = "utf-8 utf-8-sig utf-16 gb18030 big5hkscs cp932 cp949 cp1250 cp1251 cp1252"
QUOTE_ERRORS = csv.Error, pd.errors.ParserError


def read(path: Path, encoding: str | None, delimiter: str | None, reading: Reading) -> pd.DataFrame:
    line_count, lone_returns, sample = 0, False, b""
    for block in _blocks(path):
        returns, feeds = _where(block, "\r"), _where(block, "\n")
        lone_returns |= b"\r" in block and bool((returns[:-1] > feeds[1:]).any())
        line_count += (breaks := int(max(np.count_nonzero(returns), np.count_nonzero(feeds))))
        limit(len(block) // (breaks + 1), _("or more bytes in a line"), 1_000_000)
        if len(sample) < 10_000 and not block.isascii():  # Only such lines tell the encoding.
            sample += b"".join(s for s in block.splitlines(keepends=True) if not s.isascii())
    if not encoding:
        encoding = str(chardet.detect(sample, include_encodings=ENCODINGS.split())["encoding"])
        if not encoding.lower().startswith("utf"):
            reading.note(_(t"The encoding is taken to be {encoding}."))
    lines = partial(_lines, path, encoding)
    top = "".join(line[:5000] for line in islice(lines(), HEAD_ROWS))
    refusal = _("The file is not a table: it is a PDF, or has NUL bytes. Save it as CSV or xlsx.")
    require(not re.search("\0|^%PDF", top), refusal)
    delimiter = delimiter or _delimiter(top)
    names, above = find_names(_split(lines(), delimiter), reading)
    width, height = len(names), line_count - above
    limit(width * height, _("cells"), 25_000_000)

    head = list(islice(_split(lines(), delimiter), above + HEAD_ROWS))
    fitting = [row for row in head[above:] if len(row) >= width and not is_comment(row, width)]
    first = {name: {row[i].strip() for row in fitting} - GAPS for i, name in enumerate(names)}
    marks = {reading.decimal} if reading.decimal else _likely_marks(first.values(), delimiter)
    reading.unlikely = {".", ","} - marks
    mark = marks.pop() if len(marks) == 1 else "\a"  # In doubt, pandas reads only whole numbers.
    plain = re.compile(rf"[+-]?(0?\d?|[1-9]\d{{,14}})([{mark}]\d*)?([eE][+-]?\d+)?").fullmatch
    as_text = {n for n in names if n in reading.text or not all(map(plain, first[n] or ["?"]))}
    skipped = cache(lambda: rows_to_skip(_split(lines(), delimiter), above, width, reading))

    def load(as_text: set[str], careful: bool) -> pd.DataFrame:
        limit(height * len(as_text), _("cells that are not plain numbers"), 5_000_000)
        # One row of words turns every cell into an object, and a large table of those will not fit.
        floats = names if not careful and width * height > 10_000_000 else []
        mixed_types = warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning)
        with path.open(encoding=encoding) as file, mixed_types:
            found = pd.read_csv(
                file if careful or lone_returns else path,  # pandas misreads a \r with no \n.
                encoding=encoding,
                compression=None,
                engine="c" if delimiter.isascii() else "python",
                sep=r"\s+" if delimiter == " " else delimiter,
                names=names,
                decimal=mark,
                keep_default_na=False,
                skiprows=skipped() if careful else above,
                usecols=range(width) if careful else None,
                chunksize=2_000_000 // width if careful else None,
                dtype=dict.fromkeys(floats, float) | dict.fromkeys(as_text, object),
                na_values={name: [""] if name in as_text else GAPS for name in names},
                skipinitialspace=careful or bool(as_text) or f"{delimiter} " in top,
            )
            parts = []
            for part in found if careful else [_filled_rows(found, path, delimiter, head[:above])]:
                if more := {n for n in {*names} - as_text if _may_be_text(part[n], first[n])}:
                    return load(as_text | more, careful)
                parts.append(part)
        return pd.concat(parts)

    body, last = None, block.strip(b"\0\r\n").rpartition(b"\n")[2].decode("latin-1")
    if (delimiter in last or width == 1) and all(len(row) in (0, width) for row in head[above:]):
        with suppress(ValueError):  # Most files are spared a look at every row.
            body = load(as_text, careful=False)
    body = load(as_text, careful=True) if body is None else body
    closing = block[len(block.rstrip(b"\r\n")) :].count(b"\n")
    if len(body) == height - closing + 1 and not lone_returns:  # No line was left out.
        return body.set_axis(body.index + above + 1)
    reading.row_number = lambda i: np.delete(np.arange(2 * line_count + 1), skipped())[i] + 1
    return body


def _blocks(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        yield from iter(lambda: file.read(2**18) + file.readline(2**20), b"")


def _where(block: bytes, sign: str) -> np.ndarray:
    return np.frombuffer(block, np.uint8) == ord(sign)


def _lines(path: Path, encoding: str) -> Iterator[str]:
    try:
        with path.open(encoding=encoding) as file:
            yield file.readline().removeprefix("\N{BYTE ORDER MARK}")
            yield from file
    except UnicodeError, LookupError:
        advice = _("Save it as UTF-8 CSV or as xlsx, or name its encoding with encoding=.")
        raise ValueError(_(t"{path.name} is not a table in a known encoding. {advice}")) from None


def _split(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    if delimiter == " ":
        lines = (re.sub(r"^# +", "##", line.replace("\t", " ").strip()) for line in lines)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _delimiter(top: str) -> str:
    # Only double quotes quote, and nothing between them is a delimiter.
    bare = re.sub(r'(?<!\w)"(?:[^"]|"")*"', "q", top).replace("'", "")
    lines = [line[:500] for line in bare.split("\n") if line.strip() and line[0] != "#"][-30:]
    # Hide decimal commas: those of "1,5;2,5" can be as regular as the delimiters.
    decimals = re.compile(r"(?!.*(\D,|,\D)).*(\d[;\t]|[;\t]-?\d)").match
    sample = "\n".join(line.replace(",", ".") if decimals(line) else line for line in lines)
    signs = ",;\t|，" if "，" in bare.partition("\n")[0] else ",;\t|"  # Chinese prose has it too.
    found = getattr(clevercsv.Detector().detect(sample, signs), "delimiter", "") or ","
    # Spaces divide the columns if they lay far more values bare, unless one name heads "12 kg".
    cut = [row for row in _split(lines, found) if row[1:] and any(map(is_value, row))]
    spaced = [row for row in _split(lines, " ") if row[1:] and any(map(is_value, row))]
    worded = len(spaced) == len(lines) - 1 and not all(map(is_value, chain(*spaced)))
    return " " if len(spaced) > 2 * len(cut) and (not worded or lines[0].split()[1:]) else found


def _likely_marks(columns: Iterable[set[str]], delimiter: str) -> set[str]:
    """The decimal marks that suit every number, but only the point if nothing is against it."""
    numeric = [cells for cells in columns if 2 * sum(map(is_value, cells)) > len(cells)]
    found = numbers(pd.Series(chain(*numeric), dtype=object))
    shapes = [{cell.translate(TO_ONES) for cell in cells} for cells in numeric]
    against = delimiter == ";" or "," in "".join(chain(*shapes))
    against |= delimiter == "\t" and any({"111", "1.111"} <= column for column in shapes)
    return set(found[MARKS].dropna(how="all").dropna(axis=1)) - (set() if against else {","})


def _filled_rows(body: pd.DataFrame, path: Path, sep: str, titles: list[Row]) -> pd.DataFrame:
    """Raises if a row may be a comment, or short, which pandas would fill up with gaps."""
    regular = body.dtypes.iloc[0].kind in "if" or "#" not in body.iloc[:, 0].to_numpy("U1")
    if regular and (gaps := body.iloc[:, -1].isna()).any():
        expected = sum(len(row[1:]) for row in titles) + body.size - len(body)
        unquoted = (b"".join(b.split(b'"')[::2]) if b'"' in b else b for b in _blocks(path))
        regular = sep != " " and sum(np.count_nonzero(_where(b, sep)) for b in unquoted) == expected
        if empty := body[gaps].isna().all(axis=1).sum():  # Bare delimiters go, but NA must stay.
            body, blank = body.dropna(how="all", ignore_index=True), [""] * body.shape[1]
            bare = rb"\n%b(?![^\r\n])" % re.escape(sep.join(blank).encode())
            found = sum(len(re.findall(bare, b"\n" + block)) for block in _blocks(path))
            regular &= found == empty + titles.count(blank)
        regular &= any(is_value(str(c)) for c in body.tail(1).to_numpy().flat)  # unlike a footnote
    require(regular, "Some row is not as the others are.")
    return body


def _may_be_text(column: pd.Series, first: set[str]) -> bool:
    """Whether pandas met a word further down, or may have dropped leading zeros or digits."""
    if column.dtype.kind not in "if" or np.isinf(column).any():
        return True
    digits = len(min(first)) if len({*map(len, first)}) == 1 else 0
    padded = digits > 3 and column.min() < 10 ** (digits - 1)
    return all(map(str.isdigit, first)) and (padded or column.max() >= 1e15)
