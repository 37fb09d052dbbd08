"""Turn each column's cells into numbers, dates or text, and refuse what could be read two ways."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from . import Doubt, Reading, _, require
from .values import GAPS, MARKS, MISSING, ORDERS, STAMP, dates, numbers

ISO = r"\d{4}-\d\d-\d\d[ T\d:.]*"
SUMMARY = r"(?i)((grand )?totals?|sum|summe|gesamt|mean|average|[合总總][计計]|平均值?)\W*"


def convert(cells: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    require(len(cells), _("There are no rows of values below the column names."))
    for name in sorted({*reading.text, *reading.numbers, *filter(None, reading.missing)}):
        require(name in cells, _(t"There is no column {name!r}. The columns are {list(cells)}."))
    used = [n for n in cells if not re.fullmatch(r"column \d+", n) or cells[n].count()]
    columns = [Column(cells[name], reading) for name in used]
    table = pd.DataFrame({c.name: c.read() for c in columns}, cells.index, copy=False)
    sums, label = _ends_in_sums(table), next(iter(cells.iloc[-1].dropna()), "")
    if sums or (re.fullmatch(SUMMARY, str(label)) and (cells == label).sum(axis=None) == 1):
        last, table = reading.row_number(table.index[-1]), table.iloc[:-1]
        require(sums, _(t"Row {last}, {label!r}, looks like a summary. Delete or rename it."))
        reading.note(_(t"Left out row {last}, which holds the sums of the rows above it."))
    if doubts := [doubt for c in columns for row, doubt in c.doubts if row in table.index]:
        raise doubts[0]
    for name, c in table.select_dtypes(float).items():
        if c.iat[-1].is_integer() and (c == c.round()).all() and abs(c).max() <= 2**53:
            table[name] = c.astype("int64")
    return table.reset_index(drop=True)


class Column:
    """Every column is sampled before any is read, so that an ambiguous one can follow the rest."""

    def __init__(self, cells: pd.Series, reading: Reading) -> None:
        self.name, self.cells, self.reading = cells.name, cells, reading
        self.missing = reading.missing.get(self.name, reading.missing.get(None, set()))
        self.codes = dict.fromkeys(pd.to_numeric([*self.missing], errors="coerce"), np.nan)
        self.forced = self.name in reading.numbers
        self.note = partial(reading.note, columns=[self.name])
        self.doubts: list[tuple[int, Doubt]] = []  # not yet raised: a row of sums may be the cause
        self.read = self._text if self.name in reading.text else self._kind()

    def _kind(self) -> Callable[[], pd.Series]:
        if self.cells.dtype.kind in "if":
            return partial(self.cells.replace, self.codes)
        sample = self._present(self.cells.iloc[:: len(self.cells) // 500 + 1])
        sample = sample if len(sample) > 100 else self._present(self.cells).head(500)
        dated = not self.forced and sample.astype(str).str.match(STAMP).mean() >= 0.5
        readings = dates(sample)[[*ORDERS]] if dated else numbers(sample)[MARKS]
        counts, words = readings.count(), sample[readings.isna().all(axis=1)]
        # Many different words make a column of codes, such as ticket numbers, rather than strays.
        if not self.forced and len(words) > len(sample) / (2 if words.nunique() <= 10 else 10):
            return self._text
        self.reading.unlikely.update(counts.index[counts < counts.max()])
        return self._dates if dated else self._numbers

    def _text(self) -> pd.Series:
        places, distinct = pd.factorize(self.cells.to_numpy())
        words = [w.strip() if type(w) is str else str(w).removesuffix(".0") for w in distinct]
        gaps = [] if self.name in self.reading.text else sorted(MISSING.intersection(words))
        for gap in gaps:
            self.note(_(t"{gap!r} counts as missing in the text of {{}}."))
        kept = pd.Series(words, dtype=str).replace(["", *gaps, *self.missing], np.nan)
        return kept.reindex(places).set_axis(self.cells.index)

    def _numbers(self) -> pd.Series:
        found = numbers(cells := self._present(self.cells))
        if (codes := found["code"]).any() and not self.forced:
            self.note(_(t"{{}} stays text, because of {cells[codes].iat[0]!r}."), when=~codes.all())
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
        self._doubt(unsure, _("which may have decimals or thousands"), decimal=MARKS)
        lost = self.forced and readings[mark].hasnans
        self.note(_("What is not a number counts as missing in {}."), when=lost)
        self.note(_("12% is 0.12 in {}."), when=unit == "%")
        self.note(_(t"The unit of {{}} is {unit}."), when=unit not in ("", "%"))
        return (readings[mark] / (100 if unit == "%" else 1)).replace(self.codes)

    def _dates(self) -> pd.Series:
        text = self.cells.dropna().to_numpy()
        with suppress(TypeError, ValueError):  # All in one ISO form is the common case, and fast.
            if not self.missing and re.fullmatch(ISO, text[0]) and len({*map(len, text)}) == 1:
                return pd.to_datetime(self.cells, format="ISO8601", cache=False).dt.as_unit("us")
        readings = dates(cells := self._present(self.cells))
        offsets = readings.pop("offset")
        given = {True: "day", False: "month", None: None}[self.reading.dayfirst]
        order, unsure = self._choose(readings, given)
        self._doubt(unsure, _("which may start with the day or not"), dayfirst=[True, False])
        times = readings[order].dropna()
        if (short := ~cells[times.index].str.match(r"[^:]*\d{4}")).any():  # two-digit years
            times[short & (times.dt.year > pd.Timestamp.now().year)] -= pd.DateOffset(years=100)
            years = times.dt.year.sort_values()
            self.note(_(t"The years of {{}} are {years.min()} to {years.max()}."))
            self._doubt(years.diff() > 50, _("whose century is unclear"))
        zones = offsets.nunique()
        self._doubt(offsets.isna() & (zones > 0), _("with no time zone, unlike others"))
        self.note(_("The times of {} are as written, without their zone."), when=zones == 1)
        self.note(_("The times of {} have several zones, and are turned to UTC."), when=zones > 1)
        return times - offsets if zones > 1 else times

    def _choose(self, readings: pd.DataFrame, given: str | None) -> tuple[str, pd.Series]:
        """The reading that suits the column and the file, and where another as good differs."""
        merit = 2 * readings.count() - readings.columns.isin(self.reading.unlikely)
        first, *others = [given] if given else merit.index[merit == merit.max()]
        stray = readings[first].isna()
        self._doubt(stray & (not self.forced), _("which cannot be read like the rest"))
        return first, readings[others].ne(readings[first], axis=0).any(axis=1) & ~stray

    def _doubt(self, wrong: pd.Series, why: str, **remedies: list[Any]) -> None:
        if wrong.any():
            cell = str(self.cells[place := wrong.idxmax()]).strip()
            name, row = self.name, self.reading.row_number(place)
            remedies = remedies or {"missing": [{name: [cell]}], "text": [[name]]}
            problem = _(t"Column {name!r} has {cell!r} in row {row}, {why}.")
            self.doubts.append((place, Doubt(problem, **remedies)))

    def _present(self, cells: pd.Series) -> pd.Series:
        cells = cells.dropna().astype(object).map(lambda c: c.strip() if type(c) is str else c)
        return cells[~cells.isin(GAPS | self.missing)]


def _ends_in_sums(table: pd.DataFrame) -> bool:
    """Whether most columns end in their exact sum, or one nearly does in a row with a label."""
    ends = [c for __, c in table.select_dtypes("number").items() if pd.notna(c.iat[-1])]
    sums = [(v, abs(v.iloc[:-1].sum() / v.iat[-1] - 1)) for v in ends if v.iat[-1]]
    exact = sum(miss < 1e-9 and (abs(v) > 0).sum() > 3 for v, miss in sums)
    near = any(miss < 2e-3 and (v > 0).sum() > 5 and not (v < 0).any() for v, miss in sums)
    others = (c for __, c in table.items() if c.dtype.kind not in "if" or pd.isna(c.iat[-1]))
    return 2 * exact > len(ends) or (near and any((c == c.iat[-1]).sum() <= 1 for c in others))
