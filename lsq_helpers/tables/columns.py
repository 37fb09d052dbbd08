"""Turn each column's cells into numbers, dates or text, and refuse what could be read two ways."""

import re
from collections import defaultdict
from typing import Any

import numpy as np
import pandas as pd

from lsq_helpers.language import translator

from . import dates
from .numerals import Numerals
from .reading import GAPS, MISSING, Doubt, Reading, listed

_ = translator(__file__)

CODE = r"[01.]+[^\W\d²³]"  # the shape of 2fmCon or 1.5Fin
SUMMARY = r"(?i)((grand )?totals?|sum|summe|gesamt|mean|average|[合总總][计計]|平均值?)\W*"


def convert(cells: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """The index of `cells` holds the row numbers that messages quote."""
    if unknown := {*reading.text, *reading.numbers, *filter(None, reading.missing)} - {*cells}:
        raise ValueError(_(t"There is no column {min(unknown)!r}. The columns are {list(cells)}."))
    converter = Converter(cells, reading)
    done = {name: getattr(converter, kind)(cells[name]) for name, kind in converter.kinds.items()}
    table = pd.DataFrame(done, cells.index, copy=False)
    last, label = table.index[-1], next(iter(cells.iloc[-1].dropna()), "")
    if _ends_in_sums(table):
        table = table.iloc[:-1]
        reading.notes.append(_(t"Left out row {last}, which holds the sums of the rows above it."))
    elif re.fullmatch(SUMMARY, str(label)) and (cells == label).sum(axis=None) == 1:
        raise ValueError(
            _(t"Row {last}, {label!r}, looks like a summary. Delete it, or rename it.")
        )
    for row, doubt in converter.doubts:
        if row <= table.index[-1]:
            raise doubt
    for name, column in table.select_dtypes("number").items():
        values = column.to_numpy()
        if values[-1].is_integer() and ((values == values.round()) & (abs(values) < 2**53)).all():
            table[name] = column.astype("int64")
    reading.notes += [note.replace("{}", listed(names)) for note, names in converter.said.items()]
    return table.reset_index(drop=True)


class Converter:
    """A column that can be read two ways follows the rest of the file, if that agrees."""

    def __init__(self, cells: pd.DataFrame, reading: Reading) -> None:
        self.reading, self.marks = reading, set(reading.likely_decimal or ".,")
        self.orders = set(dates.ORDERS)
        self.doubts: list[tuple[int, Doubt]] = []  # not yet raised: a row of sums may be the cause
        self.said: defaultdict[str, list[Any]] = defaultdict(list)  # the columns of each note
        self.kinds = {name: self._kind(column) for name, column in cells.items()}

    def _kind(self, column: pd.Series) -> str:
        """Judged by a sample of the cells."""
        if column.name in self.reading.text or column.dtype.kind in "if":
            return "text" if column.name in self.reading.text else "number"
        sample = self._present(column.iloc[:: len(column) // 500 + 1])
        sample = sample if len(sample) > 100 else self._present(column).head(500)
        written = sample.astype(str)
        found = Numerals(written).where(lambda numeral, __: numeral is not None)
        if column.name in self.reading.numbers or _mostly(written, found):
            self.marks &= _numerals(sample).best_marks()
            return "number"
        if dates.plain(written) is not None:
            return "date"
        if _mostly(written, written.str.match(dates.STAMP)):
            readings = dates.readings(written, None)[0]
            if _mostly(written, next(iter(readings.values())).notna()):
                self.orders &= set(readings)
                return "date"
        return "text"

    def _present(self, column: pd.Series) -> pd.Series:
        column = column.dropna().astype(object)
        column[:] = [cell.strip() if type(cell) is str else cell for cell in column.to_numpy()]
        return column[~column.isin(GAPS | self.reading.missing_in(column.name))]

    def _say(self, note: str, column: pd.Series) -> None:
        self.said[note].append(column.name)

    def _doubt(self, cells: pd.Series, wrong: Any, problem: str, *remedies: Any) -> None:
        for row, cell in cells[wrong].head(1).items():
            message = _(t"Column {cells.name!r} has {str(cell)!r} in row {row}, {problem}")
            remedies = remedies or ({"missing": {cells.name: [cell]}}, {"text": [cells.name]})
            self.doubts.append((row, Doubt(message, *remedies)))

    def _stray(self, cells: pd.Series, wrong: Any, problem: str) -> None:
        advice = _(t"Mend it, list it in missing=[...], or pass text=[{cells.name!r}].")
        self._doubt(cells, wrong, f"{problem} {advice}")

    def text(self, column: pd.Series) -> pd.Series:
        codes, distinct = pd.factorize(column.to_numpy())
        words = [str(w).removesuffix(".0") if type(w) is not str else w.strip() for w in distinct]
        missing = self.reading.missing_in(column.name) | {""}
        if column.name not in self.reading.text:
            missing |= MISSING
            for word in sorted(MISSING.intersection(words) - {""}):
                self._say(_(t"{word!r} counts as missing in the text of {{}}."), column)
        kept = np.array([*(np.nan if w in missing else w for w in words), np.nan], dtype=object)
        return pd.Series(kept[codes], column.index)

    def number(self, column: pd.Series) -> pd.Series:
        numbers = cells = column
        if column.dtype.kind not in "if":
            cells = self._present(column)
            written, forced = _numerals(cells), column.name in self.reading.numbers
            odd = written.where(lambda n, shape: not n.sure if n else re.match(CODE, shape))
            if odd.any() and not forced:
                if not odd.all():
                    self._say(
                        _(t"{{}} stays text, because of {written.cells[odd].iloc[0]!r}."), cells
                    )
                return self.text(column)
            stored = cells.drop(written.cells.index).astype(float)  # a workbook's own numbers
            numbers = pd.concat([stored, self._values(written)]).reindex(cells.index)
            if forced and numbers.hasnans:
                self._say(_("What is not a number counts as missing in {}."), cells)
            else:
                self._stray(cells, numbers.isna(), _("which is not a number like the rest."))
        if missing := self.reading.missing_in(column.name):
            numbers = numbers.mask(numbers.isin(pd.to_numeric([*missing], errors="coerce")))
        if (infinite := np.isinf(numbers.to_numpy())).any():
            self._stray(cells, infinite, _("which is not a finite number."))
        return numbers

    def _values(self, written: Numerals) -> pd.Series:
        own, cells = written.best_marks(), written.cells
        mark, *other = sorted(self.reading.decimal or own & self.marks or own, reverse=True)
        values, group = written.values(mark), ".,".replace(mark, "")
        grouped = written.where(lambda n, shape: n and group in shape)
        either = written.where(lambda n, shape: n and len(n.marks) > 1 and re.search("[.,]", shape))
        # A lone 2,125 among decimals such as 2.512 may be a slip.
        slip = (
            mark in "".join(written.shapes) and either[grouped].all() and not self.reading.decimal
        )
        wrong = either if other else grouped & slip
        advice = _("which may have decimals or thousands. Pass decimal='.' or decimal=','.")
        self._doubt(cells, wrong & values.notna(), advice, {"decimal": "."}, {"decimal": ","})
        if grouped.any():
            self._say(_(t"{group!r} separates thousands in {{}}."), cells)
        if unit := written.unit:
            self._say(
                _("12% is 0.12 in {}.") if unit == "%" else _(t"The unit of {{}} is {unit}."), cells
            )
        return values

    def date(self, column: pd.Series) -> pd.Series:
        cells = column.dropna()
        if not self.reading.missing_in(column.name) and (plain := dates.plain(cells)) is not None:
            return plain
        cells = self._present(cells).astype(str)
        readings, zones = dates.readings(cells, self.reading.dayfirst)
        times, *others = (readings[o] for o in sorted(self.orders & {*readings} or readings))
        self._stray(cells, times.isna(), _("which is not a date like the rest."))
        advice = _("which may start with the day or not. Pass dayfirst=True or dayfirst=False.")
        for other in others:
            self._doubt(cells, times != other, advice, {"dayfirst": True}, {"dayfirst": False})
        if not cells[times.notna()].str.contains(r"\d{4}").all():
            years = times.dt.year.dropna().sort_values()
            self._say(_(t"The years of {{}} are {years.min():.0f} to {years.max():.0f}."), column)
            gap = times.dt.year.isin(years[years.diff() > 50])
            self._doubt(cells, gap, _("whose century is unclear. Write the years in full."))
        if zones.count():
            self._doubt(cells, zones.isna(), _("with no time zone, though other rows have one."))
            offsets = {z: pd.Timestamp(f"2000-1-1 0:00{z}").utcoffset() for z in {*zones.dropna()}}
            if len({*offsets.values()}) > 1:
                self._say(_("The times of {} have several zones, and are turned to UTC."), column)
                return times - zones.map(offsets)
            self._say(_("The times of {} are as written, without their zone."), column)
        return times


def _numerals(cells: pd.Series) -> Numerals:
    return Numerals(cells[np.array([type(cell) is str for cell in cells.to_numpy()], dtype=bool)])


def _mostly(sample: pd.Series, fits: Any) -> bool:
    """Many different words make a column of codes, such as ticket numbers, rather than strays."""
    words = sample[~fits]
    return 2 * len(words) <= len(sample) and (words.nunique() <= 10 or 10 * len(words) <= len(fits))


def _ends_in_sums(table: pd.DataFrame) -> bool:
    """Whether most columns end in their exact sum, or one nearly does in a row with a label."""
    ends = [c.to_numpy() for __, c in table.select_dtypes("number").items() if pd.notna(c.iat[-1])]
    sums = [(v, abs(np.nansum(v[:-1]) / v[-1] - 1)) for v in ends if v[-1]]
    exact = sum(miss < 1e-9 and (abs(v) > 0).sum() > 3 for v, miss in sums)
    near = any(miss < 2e-3 and (v > 0).sum() > 5 and not (v < 0).any() for v, miss in sums)
    others = (c for __, c in table.items() if c.dtype.kind not in "if" or pd.isna(c.iat[-1]))
    return 2 * exact > len(ends) or (near and any((c == c.iat[-1]).sum() <= 1 for c in others))
