"""Numbers and dates as people write them, under each way of reading them."""

import re
from contextlib import suppress
from datetime import date
from functools import lru_cache

import numpy as np
import pandas as pd
from babel.numbers import parse_decimal

MISSING = {"NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "#N/A", "<NA>"}
# These mean "no value" among numbers and dates, but can be a category among text.
GAPS = {"na", "n/a", "n.a.", "nan", "-nan", "nat", "null", "none", "missing", "缺失", "无", "\\n"}
GAPS |= {*"-–—.?", "--", "..", "...", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
GAPS |= MISSING | {gap.upper() for gap in GAPS} | {"None", ""}

TO_ASCII = str.maketrans("．＋－−–％\xa0\u202f\u2009’", ".+---%   '")
UNIT = r"%|(?:[kcmµμn]?(?:g|s|Hz|Pa|mol|Wh)|[kcmµμn][mlLVAWJN]|h|min|ppm|lbs?|ft|mph)(?:/\w+)?"
MULTIPLIER = re.compile(r"([kKMB]|bn|mn|[Mm]io|thousand|[mb]illion|lakh|crore)\b|[百千万萬亿億]")
NUMBER = re.compile(
    r"([+-]?)([$€£¥￥₹]?) ?(-?)([.,]?\d(?:[.,' ]?\d){,50}\.?)(?:[eE]([+-]?\d{1,3}))?"
    r"( ?(?:[%‰$€£¥￥₹℃㎡°]|[^\W\d_])(?:[/°]?[^\W\d_])*)?"
)
MARKS = [".", ","]

MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
STAMP = re.compile(
    r"(?i)^(\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d{4}[-/年]\d\d?(?:月(?:\d\d?日)?)?|\d\d?/\d{4}"
    rf"|(?:\d\w{{0,3}}[-/ ]?)?(?:{MONTH})[a-z]*[-/., ]*(?:\d\w{{0,3}}[-/, ]+)?\d{{2,4}})"
    r"(?:(?:T|,? *)(?<!\d)(\d\d?:\d\d[\d:.]*(?: ?[ap]m)?) ?(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?)?$"
)
CERTAIN = ["%Y %m %d", "%Y %m", "%m %Y", "%d %b %Y", "%b %d %Y", "%b %Y", "%d %b %y"]
ORDERS = {"day": ["%d %m %Y", "%d %m %y"], "month": ["%m %d %Y", "%m %d %y"], "year": ["%y %m %d"]}
CLOCKS = ["%H:%M", "%H:%M:%S", "%H:%M:%S.%f", "%I:%M%p", "%I:%M:%S%p"]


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
    """A code is like 02134, 2A, 12k or 2fmCon, or has more digits than a float holds."""
    if not isinstance(cell, str):  # a workbook's own number
        return cell, cell, "", False
    text = (f"-{cell[1:-1]}" if cell[:1] + cell[-1:] == "()" else cell).translate(TO_ASCII)
    match = NUMBER.fullmatch(text)
    powers = match and _powers(match[4][0] + re.sub(r"\d", "1", match[4][1:]))
    if not match or not powers or (match[1] and match[3]):
        return np.nan, np.nan, None, bool(re.match(r"[\d.]+[^\W\d²³]", text))
    sign, currency, minus, written, exponent, suffix = match.groups("")
    digits, scale = sign + minus + re.sub(r"\D", "", written), int(exponent or 0)
    point, comma = (float(f"{digits}e{powers[m] + scale}" if m in powers else "nan") for m in MARKS)
    unit = suffix.strip()
    is_unit = suffix != unit or not unit.isascii() or re.fullmatch(UNIT, unit)
    doubtful = unit and (currency or MULTIPLIER.match(unit) or not is_unit)
    return point, comma, currency + unit, bool(doubtful or re.fullmatch(r"0\d\d+|\d{16,}", text))


@lru_cache(maxsize=4096)  # Babel is slow, and numbers come in few shapes.
def _powers(shape: str) -> dict[str, int]:
    """The power of ten of the last digit, under each mark that makes the number well formed."""
    powers = {}
    for mark, group, locale in [(".", ",", "en"), (",", ".", "de")]:
        with suppress(ValueError, ArithmeticError):
            number = parse_decimal(re.sub("[' ]", group, shape), locale, strict=True)
            powers[mark] = int(number.as_tuple().exponent)
    return powers


def dates(cells: pd.Series) -> tuple[pd.DataFrame, pd.Series]:
    """The times as written, under each order of day, month and year; and their offsets from UTC."""
    day, clock, zone = (part for _, part in cells.astype(str).str.extract(STAMP).items())
    time = _parse(clock.fillna("0:00"), r"[\d:.]+|[ap]m", "", CLOCKS) - pd.Timestamp("1900")
    times = {o: _parse(day, rf"\d+|{MONTH}", " ", ORDERS[o] + CERTAIN) + time for o in ORDERS}
    offsets = {z: pd.Timestamp(f"2000-1-1 0:00{z}").utcoffset() for z in zone.dropna().unique()}
    return pd.DataFrame(times), zone.map(offsets)


def iso_dates(cells: pd.Series) -> pd.Series | None:
    """The dates, if all are in one ISO 8601 form with no zone: the common case, and a fast one."""
    text = cells.to_numpy()
    if re.fullmatch(r"\d{4}-\d\d-\d\d[ T\d:.]*", text[0]) and len(set(map(len, text))) == 1:
        times = pd.to_datetime(cells, format="ISO8601", errors="coerce", utc=True, cache=False)
        return None if times.hasnans else times.dt.tz_localize(None).dt.as_unit("us")
    return None


def _parse(parts: pd.Series, token: str, glue: str, formats: list[str]) -> pd.Series:
    text = pd.Series({p: glue.join(re.findall(token, p.lower())) for p in parts.dropna().unique()})
    times = pd.Series(pd.NaT, text.index, "datetime64[us]")
    for format in (format for format in formats if times.hasnans):
        found = pd.to_datetime(text[times.isna()], format=format, errors="coerce").dt.as_unit("us")
        if "%y" in format:  # the latest century that is not in the future
            found = found.mask(found.dt.year > date.today().year, found - pd.DateOffset(years=100))
        times = times.fillna(found)
    return times.reindex(parts).set_axis(parts.index)
