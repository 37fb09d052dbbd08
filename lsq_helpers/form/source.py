"""The table that the form works on, and a sensible first choice of its columns."""

import ast
import re
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from lsq_helpers.language import translator
from lsq_helpers.models.encoding import MOST_CATEGORIES
from lsq_helpers.tables import listed, read_table

_ = translator(__file__)

SUFFIXES = (".csv", ".tsv", ".txt", ".dat", ".data", ".xlsx", ".xlsm", ".xls", ".ods")
EXAMPLES = {  # no file can have such a name
    "/co2": "from statsmodels.datasets import co2\n"
    "table = co2.load_pandas().data.reset_index(names='date')",
    "/diabetes": "from sklearn.datasets import load_diabetes\n"
    "table = load_diabetes(as_frame=True, scaled=False).frame",
}
LABEL = re.compile(
    r"(?i)(\b|_)(id|no\.?|index|number|zip)$|zip|postal|code$|(?-i:[a-z]I[Dd]$)|编号|序号|邮编"
)
CALENDAR = re.compile(r"(?i)year|month|day|年份?|月份?")
TARGET = re.compile(r"(?i)^y$|target|price|sales|\brent|价")

type Options = dict[str, Any]  # keywords of read_table


def sources() -> list[str]:
    """The examples, then each file in the notebook's folder that is not part of the course."""
    files = [p for p in Path().iterdir() if p.is_file() and p.suffix not in (".ipynb", ".py")]
    return [*EXAMPLES, *sorted(path.name for path in files if not path.name.startswith("."))]


def labelled(names: list[str]) -> list[tuple[str, str]]:
    """Files and examples, as the options of a list."""
    shown = dict(
        zip(EXAMPLES, [_("Example: CO₂ at Mauna Loa"), _("Example: diabetes")], strict=True)
    )
    return [(shown.get(name, name), name) for name in names]


def parse_options(typed: str) -> Options:
    """Each `name=value` that was typed. The values must be plain literals."""
    known = (read_table.__kwdefaults__ or {}).keys() - {"quiet"}
    try:
        match ast.parse(f"read_table({typed})", mode="eval").body:
            case ast.Call(ast.Name(), [], keywords):
                options = {str(k.arg): ast.literal_eval(k.value) for k in keywords}
                ast.literal_eval(repr(options))  # 1e999 would be written as inf, which is a name
                if len(options) == len(keywords) and options.keys() <= known:
                    return options
    except SyntaxError, TypeError, ValueError:
        pass
    raise ValueError(
        _(
            t"Write the options like decimal=',', dayfirst=True and not like {typed}\n"
            t"The keywords are {', '.join(sorted(known))}."
        )
    )


def write_options(options: Options) -> str:
    return ", ".join(f"{name}={value!r}" for name, value in options.items())


def merged(options: Options, more: Options, columns: list[str]) -> Options:
    """Both sets of options. Naming a column under text= takes it out of numbers=, and back."""
    both = options | more
    for kind, other in [("text", "numbers"), ("numbers", "text")]:
        if kind in more:
            both[kind] = list(dict.fromkeys(_as_list(options.get(kind, [])) + more[kind]))
            both[other] = [name for name in _as_list(both.get(other, [])) if name not in more[kind]]
    if "missing" in more and (old := options.get("missing")) is not None:
        if not isinstance(old, dict):  # These hold in every column, and go on doing so.
            old = dict.fromkeys([*columns, None], old)
        added = {name: _as_list(old.get(name, [])) + new for name, new in more["missing"].items()}
        both["missing"] = old | added
    return {name: value for name, value in both.items() if value != []}


def _as_list(values: Any) -> list[Any]:
    return list(values) if isinstance(values, list | tuple | set) else [values]


class Table:
    """A file or one of the `EXAMPLES`, read. `code` reads it again, under the name `table`."""

    def __init__(self, source: str, options: Options | None = None) -> None:
        self.source, self.options = source, options or {}
        if source in EXAMPLES:
            if options:
                raise ValueError(_("Options are for reading a file. Clear them to use an example."))
            scope: dict[str, Any] = {}
            exec(EXAMPLES[source], scope)
            self.frame, self.code = scope["table"], EXAMPLES[source]
        elif Path(source).suffix.lower() not in SUFFIXES:
            raise ValueError(
                _(
                    t"{source!r} is not a kind of file that holds a table in rows and columns. "
                    t"The form reads {', '.join(SUFFIXES)}. Save the table as one of these."
                )
            )
        else:
            self.frame = read_table(source, **self.options, quiet=True)
            arguments = ", ".join(filter(None, [repr(source), write_options(self.options)]))
            self.code = f"table = lsq.read_table({arguments})"
        # What the reader found out. pandas would copy it along with every column.
        found, self.frame.attrs = self.frame.attrs, {}
        self.notes: list[str] = found.get("notes", [])
        self.sheets: list[str] = found.get("sheets", [])
        self.numbers: list[str] = list(self.frame.select_dtypes("number"))
        self.dates: list[str] = list(self.frame.select_dtypes("datetime"))
        self.texts = [name for name in self.frame if name not in self.numbers + self.dates]
        codes = {name: _missing_code(self.frame[name].to_numpy()) for name in self.numbers}
        self.codes = {name: code for name, code in codes.items() if code}

    def suggest(self) -> tuple[str, list[str], str | None]:
        """A first y, x and time. It passes over labels, and columns with gaps or little variety."""
        if not self.numbers:
            raise ValueError(_(t"{self.source!r} has no column of numbers to predict."))
        sample = self.frame.iloc[:: len(self.frame) // 20_000 + 1]
        variety, full = sample.nunique(), sample.notna().mean()
        usable = [name for name in sample if variety[name] > 1 and full[name] >= 0.9 * full.max()]
        times = [name for name in usable if name in self.dates or self._is_year(name)]
        time = max(times, key=variety.get, default=None)

        def merit(name: str) -> tuple[bool, ...]:
            plain = not (self.is_label(name) or name in times or CALENDAR.fullmatch(name))
            return variety[name] > 1, plain, name in usable, name not in self.codes

        y = max(
            reversed(self.numbers),
            key=lambda name: (*merit(name), bool(TARGET.search(name)), variety[name] > 12),
        )
        time = None if time == y else time
        others = [name for name in self.numbers if name != y and variety[name] > 1]
        strength = sample[others].corrwith(sample[y]).abs().fillna(0) if variety[y] > 1 else {}
        x = max(others, key=lambda name: (*merit(name), strength.get(name, 0)), default=None)
        if time and (x is None or not merit(x)[1] or self.frame[time].diff().dropna().pipe(_rises)):
            x = time
        texts = [name for name in self.texts if 2 <= variety[name] <= MOST_CATEGORIES]
        return y, [x] if x else texts[:1], time

    def is_label(self, name: str) -> bool:
        """Whether a column of numbers names things, as a row number or a postcode does."""
        column = self.frame[name].head(20_000).dropna()
        counts = len(column) > 2 and (column.diff().iloc[1:] == 1).all() and not self._is_year(name)
        return bool((column % 1 == 0).all() and (counts or LABEL.search(name)))

    def _is_year(self, name: str) -> bool:
        if name not in self.numbers or name.lower() in ("year", "年份"):
            return name in self.numbers
        column = self.frame[name]
        return bool(column.min() > 1800 and column.max() < 2100 and column.is_monotonic_increasing)

    def look_alikes(self, name: str) -> list[str]:
        """A note on the categories of a text column that differ only in case or spacing."""
        words = pd.Series(self.frame[name].dropna().unique())
        keys = words.str.normalize("NFKC").str.casefold().str.replace(r"\s+", "", regex=True)
        alike = words[keys[keys.duplicated(keep=False)].sort_values(kind="stable").index]
        note = _(
            t"In {name!r}, {listed(alike)} differ only in case or spacing, and count separately."
        )
        return [note] if len(alike) else []


def _rises(steps: pd.Series) -> bool:
    return bool((steps.to_numpy().astype(float) > 0).all())


def _missing_code(values: Any) -> float | None:
    """A value such as −200 or 9999, which lies apart from all the others."""
    values = values[:: len(values) // 100_000 + 1]
    for end in (np.fmin.reduce(values), np.fmax.reduce(values)):
        nines = re.fullmatch(r"-9[9.]*|-0\.99+|99[9.]+", f"{end:g}")
        if nines or (end < 0 and np.count_nonzero(values == end) > 2):
            rest = values[(values != end) & ~np.isnan(values)]
            apart = len(set(rest[:999])) > 3 and abs(rest - end).min() > np.ptp(rest)
            if apart or (len(set(rest[:999])) > 9 and end < 0 <= rest.min()):
                return float(end)
    return None
