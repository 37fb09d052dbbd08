"""Dates as people write them, under each order of day, month and year."""

import re
from datetime import date

import pandas as pd

MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
STAMP = re.compile(
    r"(?i)^(\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d{4}[-/年]\d\d?(?:月(?:\d\d?日)?)?|\d\d?/\d{4}"
    rf"|(?:\d\w{{0,3}}[-/ ]?)?(?:{MONTH})[a-z]*[-/., ]*(?:\d\w{{0,3}}[-/, ]+)?\d{{2,4}})"
    r"(?:(?:T|,? *)(?<!\d)(\d\d?:\d\d[\d:.]*(?: ?[ap]m)?) ?(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?)?$"
)
CERTAIN = ["%Y %m %d", "%Y %m", "%m %Y", "%d %b %Y", "%b %d %Y", "%b %Y", "%d %b %y"]
ORDERS = {"day": ["%d %m %Y", "%d %m %y"], "month": ["%m %d %Y", "%m %d %y"], "year": ["%y %m %d"]}
CLOCKS = ["%H:%M", "%H:%M:%S", "%H:%M:%S.%f", "%I:%M%p", "%I:%M:%S%p"]


def plain(cells: pd.Series) -> pd.Series | None:
    """The dates, if all are in one ISO 8601 form with no zone: the common case, and a fast one."""
    text = cells.to_numpy()
    if re.fullmatch(r"\d{4}-\d\d-\d\d[ T\d:.]*", text[0]) and len(set(map(len, text))) == 1:
        dates = pd.to_datetime(cells, format="ISO8601", errors="coerce", utc=True, cache=False)
        return None if dates.hasnans else dates.dt.tz_localize(None).dt.as_unit("us")
    return None


def readings(cells: pd.Series, dayfirst: bool | None) -> tuple[dict[str, pd.Series], pd.Series]:
    """The times as written, under each order that reads the most of them, and their zones."""
    day, clock, zone = (part for _, part in cells.str.extract(STAMP).items())
    time = _parse(clock.fillna("0:00"), r"[\d:.]+|[ap]m", "", CLOCKS) - pd.Timestamp("1900")
    orders = {None: list(ORDERS), True: ["day"], False: ["month"]}[dayfirst]
    found = {o: _parse(day.fillna(""), rf"\d+|{MONTH}", " ", ORDERS[o] + CERTAIN) for o in orders}
    most = max(days.count() for days in found.values())
    return {order: days + time for order, days in found.items() if days.count() == most}, zone


def _parse(parts: pd.Series, token: str, glue: str, formats: list[str]) -> pd.Series:
    codes, distinct = pd.factorize(parts)
    text = pd.Series([glue.join(re.findall(token, part.lower())) for part in distinct])
    dates = pd.Series(pd.NaT, text.index, "datetime64[us]")
    for format in formats:
        found = pd.to_datetime(text[dates.isna()], format=format, errors="coerce").dt.as_unit("us")
        if "%y" in format:  # the latest century that is not in the future
            found = found.mask(found.dt.year > date.today().year, found - pd.DateOffset(years=100))
        dates = dates.fillna(found)
    return dates.iloc[codes].set_axis(parts.index)
