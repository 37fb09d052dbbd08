"""Numbers and dates as people write them, under each way of reading them."""

import re
from contextlib import suppress
from functools import lru_cache

import numpy as np
import pandas as pd
from babel.numbers import parse_decimal

MISSING = {"NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "#N/A", "<NA>"}
# These mean "no value" among numbers and dates, but can be a category among text.
GAPS = {"na", "n/a", "n.a.", "nan", "-nan", "nat", "null", "none", "missing", "缺失", "无", "\\n"}
GAPS |= {*"-–—.?", "--", "..", "...", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
GAPS |= MISSING | {gap.upper() for gap in GAPS} | {"None", ""}

TO_ASCII = str.maketrans("０１２３４５６７８９．＋－−–％\xa0\u202f\u2009’", "0123456789.+---%   '")
TO_ONES = str.maketrans("0123456789", "1111111111")
UNIT = r"%|(?:[kcmµμn]?(?:g|s|Hz|Pa|mol|Wh)|[kcmµμn][mlLVAWJN]|h|min|ppm|lbs?|ft|mph)(?:/\w+)?"
MULTIPLIER = re.compile(r"([kKMB]|bn|mn|[Mm]io|thousand|[mb]illion|lakh|crore)\b|[百千万萬亿億]")
NUMBER = re.compile(
    r"([+-]?)([$€£¥￥₹]?) ?(-?)([.,]?\d(?:[.,' ]?\d){,50}\.?)([eE][+-]?\d+)?"
    r"( ?(?:[%‰$€£¥￥₹℃㎡°]|[^\W\d_])(?:[/°]?[^\W\d_])*)?"
)
SERIAL = re.compile(r"0\d\d+|\d{16,}")  # a leading zero, or more digits than a float holds
MARKS = [".", ","]

MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
STAMP = re.compile(
    r"(?i)^(\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d{4}[-/年]\d\d?(?:月(?:\d\d?日)?)?|\d\d?/\d{4}"
    rf"|(?:\d\w{{0,3}}[-/ ]?)?(?:{MONTH})[a-z]*[-/., ]*(?:\d\w{{0,3}}[-/, ]+)?\d{{2,4}})"
    r"(?:(?:T|,? *)(?<!\d)(\d\d?:\d\d[\d:.]*(?: ?[ap]m)?) ?(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?)?$"
)
CERTAIN = ["%Y %m %d", "%Y %m", "%m %Y", "%d %b %Y", "%b %d %Y", "%b %Y", "%d %b %y"]
ORDERS = {"day": ["%d %m %Y", "%d %m %y"], "month": ["%m %d %Y", "%m %d %y"], "year": ["%y %m %d"]}
CLOCKS = ["%H:%M", "%H:%M:%S", "%H:%M:%S.%f", "%I:%M %p", "%I:%M:%S %p"]


def is_value(cell: str) -> bool:
    """Whether a cell is a date, or a number with no unit in letters, and so unlike a name."""
    unit = _number(cell.strip())[2]
    return (unit is not None and not unit[-1:].isalpha()) or bool(STAMP.match(cell.strip()))


def numbers(cells: pd.Series) -> pd.DataFrame:
    """For each cell, its value under each of the `MARKS`, its unit, and whether it is a code."""
    fields = [(".", float), (",", float), ("unit", object), ("code", bool)]
    places, distinct = pd.factorize(cells.to_numpy())
    return pd.DataFrame(np.fromiter(map(_number, distinct), fields)[places], cells.index)


def _number(cell: str | float) -> tuple[float, float, str | None, bool]:
    """A code is like 02134, 2A, 12k or 2fmCon."""
    if not isinstance(cell, str):  # a workbook's own number
        return cell, cell, "", False
    text = (f"-{cell[1:-1]}" if cell[:1] + cell[-1:] == "()" else cell).translate(TO_ASCII)
    match = NUMBER.fullmatch(text)
    shape = match[4][0] + match[4][1:].translate(TO_ONES) if match else ""
    english, german = _is_well_formed(shape, ",", "en"), _is_well_formed(shape, ".", "de")
    if not match or not (english or german) or (match[1] and match[3]):
        return np.nan, np.nan, None, bool(re.match(r"[\d.]+[^\W\d²³]", text))
    sign, currency, minus, digits, exponent, suffix = match.groups("")
    bare, unit = sign + minus + digits.replace("'", "").replace(" ", "") + exponent, suffix.strip()
    point = float(bare.replace(",", "")) if english else np.nan
    comma = float(bare.replace(".", "").replace(",", ".")) if german else np.nan
    joined = unit and unit == suffix and unit.isascii() and not re.fullmatch(UNIT, unit)
    code = joined or (unit and currency) or MULTIPLIER.match(unit) or SERIAL.fullmatch(text)
    return point, comma, currency + unit, bool(code)


@lru_cache(maxsize=4096)  # Babel is slow, and numbers come in few shapes.
def _is_well_formed(shape: str, group: str, locale: str) -> bool:
    with suppress(ValueError, ArithmeticError):
        return parse_decimal(re.sub("[' ]", group, shape), locale, strict=True).is_finite()
    return False


def dates(cells: pd.Series) -> pd.DataFrame:
    """For each cell, its time as written under each of the `ORDERS`, and its offset from UTC."""
    if len(cells) > 200_000:  # The parts of millions of cells would not fit in memory.
        return pd.concat(map(dates, [cells.iloc[: len(cells) // 2], cells.iloc[len(cells) // 2 :]]))
    day, clock, zone = (part for _, part in cells.astype(str).str.extract(STAMP).items())
    time = _parse(clock.fillna("0:00"), r"[\d:.]+|[ap]m", CLOCKS) - pd.Timestamp("1900")
    days = {o: _parse(day.fillna(""), rf"\d+|{MONTH}", ORDERS[o] + CERTAIN) + time for o in ORDERS}
    offsets = {z: pd.Timestamp(f"2000-1-1 0:00{z}").utcoffset() for z in zone.dropna().unique()}
    return pd.DataFrame(days | {"offset": pd.to_timedelta(zone.map(offsets))})


def _parse(parts: pd.Series, token: str, formats: list[str]) -> pd.Series:
    places, distinct = pd.factorize(parts)
    text = pd.Series([" ".join(re.findall(token, part.lower())) for part in distinct])
    times = pd.Series(pd.NaT, text.index, "datetime64[us]")
    for format in (format for format in formats if times.hasnans):
        found = pd.to_datetime(text[times.isna()], format=format, errors="coerce")
        times = times.fillna(found.dt.as_unit("us"))
    return times.iloc[places].set_axis(parts.index)
