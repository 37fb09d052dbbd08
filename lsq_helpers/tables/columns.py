"""Turn each column's cells into numbers, dates or text, and refuse what could be read two ways."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from ..language import translator
from .reading import Doubt, Reading, require
from .values import GAPS, MARKS, MISSING, ORDERS, STAMP, dates, iso_dates, numbers

_ = translator(__file__)

SUMMARY = r"(?i)((grand )?totals?|sum|summe|gesamt|mean|average|[合总總][计計]|平均值?)\W*"


def convert(cells: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """The index of `cells` holds the row numbers that messages quote."""
    require(len(cells), _("There are no rows of values below the column names."))
    for name in sorted({*reading.text, *reading.numbers, *filter(None, reading.missing)}):
        require(name in cells, _(t"There is no column {name!r}. The columns are {list(cells)}."))
    used = [n for n in cells if not re.fullmatch(r"column \d+", n) or cells[n].count()]
    columns = [Column(cells[name], reading) for name in used]
    table = pd.DataFrame({c.name: c.read() for c in columns}, cells.index, copy=False)
    last, label = table.index[-1], next(iter(cells.iloc[-1].dropna()), "")
    if _ends_in_sums(table):
        table = table.iloc[:-1]
        reading.note(_(t"Left out row {last}, which holds the sums of the rows above it."))
    elif re.fullmatch(SUMMARY, str(label)) and (cells == label).sum(axis=None) == 1:
        raise ValueError(_(t"Row {last}, {label!r}, looks like a summary. Delete or rename it."))
    if doubts := [doubt for c in columns for row, doubt in c.doubts if row in table.index]:
        raise doubts[0]
    for name, c in table.select_dtypes(float).items():
        if c.iat[-1].is_integer() and (c == c.round().clip(-(2**53), 2**53)).all():
            table[name] = c.astype("int64")
    return table.reset_index(drop=True)


class Column:
    """Every column is sampled before any is read, so that an ambiguous one can follow the rest."""

    def __init__(self, cells: pd.Series, reading: Reading) -> None:
        self.name, self.cells, self.reading = cells.name, cells, reading
        self.missing = reading.missing.get(self.name, reading.missing.get(None, set()))
        self.forced = self.name in reading.numbers
        self.note = partial(reading.note, columns=[self.name])
        self.doubts: list[tuple[int, Doubt]] = []  # not yet raised: a row of sums may be the cause
        self.read = self._text if self.name in reading.text else self._kind()

    def _kind(self) -> Callable[[], pd.Series]:
        if self.cells.dtype.kind in "if":
            return lambda: self._without_missing(self.cells)
        sample = self._present(self.cells.iloc[:: len(self.cells) // 500 + 1])
        sample = sample if len(sample) > 100 else self._present(self.cells).head(500)
        found = numbers(sample)
        if self.forced or _mostly(sample, found["unit"].notna()):
            self.reading.unlikely |= _worse(found[MARKS])
            return self._numbers
        stamped = _mostly(sample, sample.astype(str).str.match(STAMP))
        if stamped and _mostly(sample, (readings := dates(sample)[[*ORDERS]]).count(axis=1) > 0):
            self.reading.unlikely |= _worse(readings)
            return self._dates
        return self._text

    def _text(self) -> pd.Series:
        places, distinct = pd.factorize(self.cells.to_numpy())
        words = [w.strip() if type(w) is str else str(w).removesuffix(".0") for w in distinct]
        gaps = [] if self.name in self.reading.text else sorted(MISSING.intersection(words))
        for gap in gaps:
            self.note(_(t"{gap!r} counts as missing in the text of {{}}."))
        missing = {"", *gaps, *self.missing}
        kept = np.array([*(np.nan if w in missing else w for w in words), np.nan], dtype=object)
        return pd.Series(kept[places], self.cells.index)

    def _numbers(self) -> pd.Series:
        found = numbers(cells := self._present(self.cells))
        if len(codes := cells[found["code"]]) and not self.forced:
            if len(codes) < len(cells):
                self.note(_(t"{{}} stays text, because of {codes.iloc[0]!r}."))
            return self._text()
        unit = min(found["unit"].mode(), default="")
        readings = found[MARKS].where(found["unit"] == unit, axis=0).where(np.isfinite)
        mark, unsure = self._choose(readings, self.reading.decimal)
        group, written = ".,".replace(mark, ""), cells[cells.map(type).eq(str)].astype(str)
        if len(grouped := written.index[written.str.contains(group, regex=False)]):
            self.note(_(t"{group!r} separates thousands in {{}}."))
            # A lone 2,125 among decimals such as 2.512 may be a slip.
            if not self.reading.decimal and written.str.contains(mark, regex=False).any():
                unsure[grouped] |= readings.loc[grouped].notna().all(axis=None)
        problem = _("Column {0} has {1} in row {2}, which may have decimals or thousands.")
        self._doubt(unsure, problem, ("decimal", "."), ("decimal", ","))
        lost = self.forced and readings[mark].hasnans
        self.note(_("What is not a number counts as missing in {}."), when=lost)
        self.note(_("12% is 0.12 in {}."), when=unit == "%")
        self.note(_(t"The unit of {{}} is {unit}."), when=unit not in ("", "%"))
        return self._without_missing(readings[mark] / (100 if unit == "%" else 1))

    def _dates(self) -> pd.Series:
        if not self.missing and (times := iso_dates(self.cells.dropna())) is not None:
            return times
        readings = dates(cells := self._present(self.cells))
        offsets = readings.pop("offset")
        given = {True: "day", False: "month", None: None}[self.reading.dayfirst]
        order, unsure = self._choose(readings, given)
        problem = _("Column {0} has {1} in row {2}, which may start with the day or not.")
        self._doubt(unsure, problem, ("dayfirst", True), ("dayfirst", False))
        times = readings[order].dropna()
        if not cells[times.index].str.contains(r"\d{4}").all():
            years = times.dt.year.sort_values()
            self.note(_(t"The years of {{}} are {years.min()} to {years.max()}."))
            problem = _("Column {0} has {1} in row {2}, whose century is unclear.")
            self._doubt(years.diff() > 50, problem)
        unzoned, zones = offsets.isna() & offsets.notna().any(), offsets.nunique()
        self._doubt(unzoned, _("Column {0} has {1} in row {2}, with no time zone, unlike others."))
        self.note(_("The times of {} are as written, without their zone."), when=zones == 1)
        self.note(_("The times of {} have several zones, and are turned to UTC."), when=zones > 1)
        return times - offsets if zones > 1 else times

    def _choose(self, readings: pd.DataFrame, given: str | None) -> tuple[str, pd.Series]:
        """The reading that suits the column and the file, and where another as good differs."""
        best = {given} if given else set(readings) - _worse(readings)
        first, *others = [way for way in readings if way in (best - self.reading.unlikely or best)]
        stray = readings[first].isna()
        problem = _("Column {0} has {1} in row {2}, which cannot be read like the rest.")
        self._doubt(stray & (not self.forced), problem)
        return first, readings[others].ne(readings[first], axis=0).any(axis=1) & ~stray

    def _doubt(self, wrong: pd.Series, problem: str, *remedies: tuple[str, Any]) -> None:
        if wrong.any():
            cell = str(self.cells[row := wrong.idxmax()]).strip()
            problem = problem.format(repr(self.name), repr(cell), row)
            remedies = remedies or (("missing", {self.name: [cell]}), ("text", [self.name]))
            self.doubts.append((row, Doubt(problem, *remedies)))

    def _present(self, cells: pd.Series) -> pd.Series:
        cells = cells.dropna().astype(object).map(lambda c: c.strip() if type(c) is str else c)
        return cells[~cells.isin(GAPS | self.missing)]

    def _without_missing(self, values: pd.Series) -> pd.Series:
        codes = pd.to_numeric([*self.missing], errors="coerce")
        return values.mask(values.isin(codes)) if self.missing else values


def _mostly(sample: pd.Series, fits: pd.Series) -> bool:
    """Many different words make a column of codes, such as ticket numbers, rather than strays."""
    words = sample[~fits]
    return len(words) <= len(sample) / (2 if words.nunique() <= 10 else 10)


def _worse(readings: pd.DataFrame) -> set[str]:
    """The ways of reading a column that suit fewer cells than another does."""
    counts = readings.count()
    return set(counts.index[counts < counts.max()])


def _ends_in_sums(table: pd.DataFrame) -> bool:
    """Whether most columns end in their exact sum, or one nearly does in a row with a label."""
    ends = [c for __, c in table.select_dtypes("number").items() if pd.notna(c.iat[-1])]
    sums = [(v, abs(v.iloc[:-1].sum() / v.iat[-1] - 1)) for v in ends if v.iat[-1]]
    exact = sum(miss < 1e-9 and (abs(v) > 0).sum() > 3 for v, miss in sums)
    near = any(miss < 2e-3 and (v > 0).sum() > 5 and not (v < 0).any() for v, miss in sums)
    others = (c for __, c in table.items() if c.dtype.kind not in "if" or pd.isna(c.iat[-1]))
    return 2 * exact > len(ends) or (near and any((c == c.iat[-1]).sum() <= 1 for c in others))
