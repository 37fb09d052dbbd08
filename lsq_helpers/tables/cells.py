"""Read a table's columns as numbers, dates or text, and refuse what could be read two ways."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

MISSING = {"", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "#N/A", "<NA>"}
# These mean "no value" among numbers and dates, but can be a category among text.
GAPS = {"na", "n/a", "n.a.", "nan", "-nan", "nat", "null", "none", "missing", "缺失", "无"}
GAPS |= {"-", "--", "–", "—", ".", "..", "...", "?", "\\n"}
GAPS |= {"#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}

TO_ASCII = str.maketrans("０１２３４５６７８９．＋－−–％\xa0\u202f\u2009’", "0123456789.+---%   '")
NUMBER = re.compile(
    r"(?P<sign>[+-]?)(?P<currency>[$€£¥￥₹]?) ?(?P<inner_sign>-?)"
    r"(?P<digits>[.,]?[0-9](?:[.,' ]?[0-9])*\.?(?:[eE][+-]?[0-9]+)?)"
    r" ?(?P<unit>[%$€£¥￥₹℃]|(?!st|nd|rd|th)(?:°|[^\W\d_])(?:/?[^\W\d_])*)?"
)
DIGITS = {
    point: re.compile(
        rf"([0-9]*|[1-9][0-9]{{0,2}}([{group}' ][0-9]{{3}})+)([{point}][0-9]*)?([eE][+-]?[0-9]+)?"
    )
    for point, group in [(".", ","), (",", ".")]
}

MONTHS = "january february march april may june july august september october november december"
MONTH_NUMBER = {name[:n]: i for i, name in enumerate(MONTHS.split(), start=1) for n in (3, 4, 9)}
MONTH = f"(?P<month>{'|'.join(MONTH_NUMBER)})"
DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
TIME = (
    r"(?:(?:T|,? *)(?<!\d)(?P<hour>\d\d?)(?P<rest>:\d\d(?::\d\d(?:\.\d+)?)?) ?(?P<half>[ap]m)?"
    r" ?(?P<zone>Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?)?"
)
YEAR = r"(?P<year>\d{4}|\d\d)"
# Each order's own spelling of a date comes first, then those that leave no doubt.
DATES = {
    order: [
        re.compile(pattern + TIME, re.IGNORECASE)
        for pattern in (
            own,
            r"(?P<year>\d{4})[-/.年](?P<month>\d\d?)(?:[-/.月]|$)(?P<day>\d\d?)?日?",
            rf"{DAY}[-/ ]?{MONTH}[-/., ]*{YEAR}",
            rf"{MONTH}[-/. ]+(?:{DAY}[-/, ]+)?(?P<year>\d{{4}})",
            r"(?P<month>\d\d?)/(?P<year>\d{4})",
        )
    ]
    for order, own in {
        "day": rf"{DAY}[-/.](?P<month>\d\d?)[-/.]{YEAR}",
        "month": rf"(?P<month>\d\d?)[-/.]{DAY}[-/.]{YEAR}",
        "year": r"(?P<year>\d\d)[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d)",
    }.items()
}


@dataclass(frozen=True)
class Spelling:
    """What is known of how a file writes its values, before its columns are read."""

    decimal: str | None = None
    dayfirst: bool | None = None
    missing: frozenset[str] = frozenset()
    text: frozenset[str] = frozenset()
    likely_decimal: str | None = None

    @property
    def gaps(self) -> set[str]:
        return MISSING | GAPS | {gap.upper() for gap in GAPS} | {"None"} | self.missing


def typed(table: pd.DataFrame, spelling: Spelling) -> pd.DataFrame:
    """Convert each column. The table's index holds the row numbers that errors quote."""
    if unknown := spelling.text - set(table):
        raise ValueError(f"There is no column {min(unknown)!r}. The columns are {list(table)}.")
    done, numbers, dates = {}, {}, {}
    for name, column in table.items():
        found = "text" if name in spelling.text else kind(column, spelling)
        if found == "text":
            done[name] = _text(column, spelling)
        elif found == "empty":
            done[name] = pd.Series(np.nan, table.index)
        elif found == "number":
            numbers[name] = _present(column, spelling)
        elif (plain := _plain_dates(column)) is not None:
            done[name] = plain
        else:
            dates[name] = _present(column, spelling)

    # A column that can be read two ways follows the rest of the file, if that agrees.
    marks = {name: _decimal_marks(numbers[name]) for name in numbers}
    file_marks = set(spelling.likely_decimal or ".,").intersection(*marks.values())
    for name in marks:
        choices = sorted(spelling.decimal or file_marks or marks[name], reverse=True)  # "." first
        done[name] = _numbers(numbers.pop(name), choices, spelling, table.index)
    by_order = {name: _date_readings(dates[name], spelling) for name in dates}
    file_orders = set(DATES).intersection(*by_order.values())
    for name, own in by_order.items():
        readings = [own[order] for order in sorted(file_orders or own)]
        done[name] = _dates(dates.pop(name), readings).reindex(table.index)
    return pd.DataFrame({name: done[name] for name in table}, copy=False).reset_index(drop=True)


def kind(column: pd.Series, spelling: Spelling) -> str:
    """Whether a column is "number", "date", "text" or "empty", judged by a sample of cells."""
    if column.dtype.kind in "iuf":
        return "number"
    sample = _present(_sample(column), spelling)
    if sample.empty:
        sample = _present(column, spelling).head(500)
    if sample.empty:
        return "empty"
    for name, test in [("number", _is_number), ("date", _is_date)]:
        words = [cell for cell in map(str, sample) if not test(cell)]
        # Many different words make a column of codes, such as ticket numbers.
        few = len(set(words)) <= 10 or 10 * len(words) <= len(sample)
        if 2 * len(words) <= len(sample) and few:
            units = Counter(_parts(str(cell))[2] for cell in sample)
            return name if 2 * max(units.values()) >= len(sample) else "text"
    return "text"


def is_value(cell: str) -> bool:
    """Whether a cell is a date, or a number with no unit in letters, and so unlike a name."""
    return (_is_number(cell) and not _parts(cell)[2][-1:].isalpha()) or _is_date(cell)


def _sample(column: pd.Series) -> pd.Series:
    sample = column.iloc[:: len(column) // 500 + 1].dropna()
    return sample if len(sample) > 100 else column.dropna().head(500)


def _present(column: pd.Series, spelling: Spelling) -> pd.Series:
    """The cells that are not missing, with their text stripped."""
    if column.dtype.kind in "iuf":
        return column
    column = column.astype(object)
    if pd.api.types.infer_dtype(column, skipna=False) == "string":
        cells = list(map(str.strip, column.to_numpy()))
    else:
        column = column.dropna()
        cells = [c if type(c) in (int, float) else str(c).strip() for c in column.to_numpy()]
    column = pd.Series(cells, column.index, dtype=object, name=column.name)
    return column[~column.isin(spelling.gaps)]


def _text(column: pd.Series, spelling: Spelling) -> pd.Series:
    codes, distinct = pd.factorize(column.to_numpy())
    missing = MISSING | spelling.missing
    words = [np.nan if word in missing else word for word in map(str.strip, map(str, distinct))]
    return pd.Series(np.array([*words, np.nan], dtype=object)[codes], column.index)


def _refuse(cells: pd.Series, wrong: Any, problem: str) -> None:
    """Raise for the first cell that is marked as wrong, if any is."""
    if wrong.any():
        row, cell = next(cells[wrong].items())
        raise ValueError(f"Column {cells.name!r} has {str(cell)!r} in row {row}, {problem}")


def _stray(cells: pd.Series, expected: str) -> str:
    return (
        f"which is not {expected} like the rest. Mend it, list it in missing=[...], "
        f"or keep the column as text with text=[{cells.name!r}]."
    )


def _parts(cell: str) -> tuple[str, str, str]:
    """A number's sign, digits and unit; all empty for anything else."""
    cell = cell.translate(TO_ASCII)
    if match := NUMBER.fullmatch(f"-{cell[1:-1]}" if cell[:1] + cell[-1:] == "()" else cell):
        sign, currency, inner_sign, digits, unit = match.groups("")
        if not (sign and inner_sign):
            return sign + inner_sign, digits, currency + unit
    return "", "", ""


def _is_number(cell: str) -> bool:
    digits = _parts(cell.removesuffix("-"))[1]
    return bool(digits) and any(pattern.fullmatch(digits) for pattern in DIGITS.values())


def _decimal_marks(column: pd.Series) -> set[str]:
    """The decimal marks under which the most of a column's text reads as numbers."""
    if column.dtype.kind in "iuf":
        return {".", ","}
    digits = [_parts(cell)[1] for cell in column.unique() if isinstance(cell, str)]
    fits = {mark: sum(1 for d in digits if DIGITS[mark].fullmatch(d)) for mark in DIGITS}
    return {mark for mark in fits if fits[mark] == max(fits.values())}


def likely_decimal(first_rows: list[pd.Series], delimiter: str) -> str | None:
    """The one decimal mark that suits these numeric columns, if there is one."""
    marks = {".", ","}.intersection(*map(_decimal_marks, first_rows))
    commas = any("," in cell for column in first_rows for cell in column)
    if delimiter in ", " and not commas:
        return "."
    return marks.pop() if len(marks) == 1 else None


def _numbers(cells: pd.Series, marks: list[str], spelling: Spelling, rows: pd.Index) -> pd.Series:
    numbers = cells
    if cells.dtype.kind not in "iuf":
        parts = {cell: _parts(cell) for cell in cells.unique() if isinstance(cell, str)}
        unit = Counter(_parts(str(cell))[2] for cell in _sample(cells)).most_common(1)
        readings = [_number_reading(cells, parts, unit[0][0] if unit else "", m) for m in marks]
        numbers = readings[0]
        _refuse(cells, numbers.isna(), _stray(cells, "a number"))
        _refuse(
            cells,
            numbers != readings[-1],
            "which may have decimals or thousands. Name the decimal mark: "
            "decimal='.' or decimal=','.",
        )
    _refuse(cells, np.isinf(numbers), _stray(cells, "a finite number"))
    if codes := pd.to_numeric(pd.Series(list(spelling.missing)), errors="coerce").tolist():
        numbers = numbers.mask(numbers.isin(codes))
    numbers = numbers.reindex(rows)
    if numbers.dtype.kind != "f" or not numbers.iloc[-1].is_integer():
        return numbers
    whole = (numbers == numbers.round()) & (numbers.abs() < 2**53)
    return numbers.astype("int64") if whole.all() else numbers


def _number_reading(
    cells: pd.Series, parts: dict[str, tuple[str, str, str]], usual_unit: str, mark: str
) -> pd.Series:
    plain = str.maketrans({".": "", ",": "", "'": "", " ": "", mark: "."})
    scale = 100 if usual_unit == "%" else 1
    numbers = {
        cell: float(sign + digits.translate(plain)) / scale
        for cell, (sign, digits, unit) in parts.items()
        if digits and unit == usual_unit and DIGITS[mark].fullmatch(digits)
    }
    read = [numbers.get(cell) if isinstance(cell, str) else cell for cell in cells.to_numpy()]
    return pd.Series(read, cells.index, dtype=float)


def _iso(cell: str, order: str) -> str | None:
    """A date in ISO 8601 form, given which of day, month and year the file puts first."""
    match = next(filter(None, (pattern.fullmatch(cell) for pattern in DATES[order])), None)
    if match is None:
        return None
    part = match.groupdict("")
    year = int(part["year"])
    if len(part["year"]) == 2:
        year += 2000 if year < 50 else 1900
    month = MONTH_NUMBER.get(part["month"].lower(), part["month"])
    hour = int(part["hour"] or 0)
    if part["half"]:
        hour = hour % 12 + 12 * (part["half"].lower() == "pm")
    zone = "Z" if part["zone"].isalpha() else part["zone"]
    return f"{year:04}-{month:0>2}-{part.get('day') or 1:0>2}T{hour:02}{part['rest']}{zone}"


def _is_date(cell: str) -> bool:
    return _iso(cell, "day") is not None and not _is_number(cell)


def _plain_dates(column: pd.Series) -> pd.Series | None:
    """The column's dates if all are in one ISO 8601 form, the common case and a fast one."""
    cells = column.to_numpy()
    if column.dtype.kind != "M":
        if pd.api.types.infer_dtype(cells, skipna=False) != "string":
            cells = column.dropna().map(str).to_numpy()
        if not re.match(r"\d{4}-\d\d-\d\d", cells[0]) or len(set(map(len, cells))) > 1:
            return None
    dates = _from_iso(column)
    return dates if dates.count() == len(cells) else None


def _date_readings(cells: pd.Series, spelling: Spelling) -> dict[str, pd.Series]:
    """The column under each order of day, month and year that reads the most of it."""
    orders = {None: list(DATES), True: ["day"], False: ["month"]}[spelling.dayfirst]
    codes, distinct = pd.factorize(cells.to_numpy())
    readings = {}
    for order in orders:
        iso = pd.Series([_iso(str(cell), order) for cell in distinct], dtype=object)
        zoned = iso.str.contains("T.*[Z+-]", na=False).to_numpy()[codes]
        if zoned.any():
            _refuse(
                cells,
                ~zoned & iso.notna().to_numpy()[codes],
                "with no time zone, though other rows have one.",
            )
        readings[order] = _from_iso(iso).iloc[codes].set_axis(cells.index)
    most = max(dates.count() for dates in readings.values())
    return {order: dates for order, dates in readings.items() if dates.count() == most}


def _from_iso(cells: pd.Series) -> pd.Series:
    dates = pd.to_datetime(cells, format="ISO8601", errors="coerce", utc=True)
    return dates.dt.tz_localize(None).dt.as_unit("us")


def _dates(cells: pd.Series, readings: list[pd.Series]) -> pd.Series:
    _refuse(cells, readings[0].isna(), _stray(cells, "a date"))
    for other in readings[1:]:
        _refuse(
            cells,
            readings[0] != other,
            "and the file does not show which part is the day. "
            "Pass dayfirst=True for day/month/year, or dayfirst=False for month/day/year.",
        )
    return readings[0]
