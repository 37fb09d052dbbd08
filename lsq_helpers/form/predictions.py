"""Predictions for a file of new rows, and a CSV file of them that Excel opens unharmed."""

import csv
import re
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from lsq_helpers.language import translator
from lsq_helpers.tables.layout import unique
from lsq_helpers.tables.values import MONTH

from .source import Options, Table
from .trial import Trial

_ = translator(__file__)

# Text that a spreadsheet would take for a formula, a number, a date or a truth value.
CONVERTED = re.compile(rf"(?i)\s*([-=+@＝＋－＠#.($£€¥\d]|(true|false)$|({MONTH})[a-z]*\W*\d)")


def inherited(trial: Trial) -> Options:
    """What the learner said of the x columns holds for new rows too. Categories stay text."""
    table, xs = trial.table, trial.xs
    missing, forced = table.options.get("missing", []), table.options.get("numbers", [])
    if isinstance(missing, dict):
        missing = {name: codes for name, codes in missing.items() if name is None or name in xs}
    options = {
        "text": [name for name in xs if name in table.texts],
        "numbers": [name for name in xs if name in ([forced] if type(forced) is str else forced)],
        "missing": missing,
    }
    return {name: value for name, value in options.items() if value not in ([], {})}


def predict(trial: Trial, model: str, setting: float, new: Table) -> tuple[pd.DataFrame, int]:
    """The new rows, followed by columns of predictions and remarks; and how many those are."""
    fit, rows = trial.final_fit(model, setting), new.frame
    remarks = fit.encoding.obstacles(rows)
    if not (able := remarks == "").any():
        raise ValueError(_(t"None of the new rows can be predicted. {remarks[0]}"))
    added = pd.DataFrame({_(t"predicted {trial.y}"): fit.predict(rows[able])}, rows.index[able])
    if fit.stderr is not None:
        added[[_("95% low"), _("95% high")]] = fit.interval(rows[able], "prediction")
    added = added.reindex(rows.index)
    seen = trial.table.frame[trial.used].dropna()
    for name in (name for name in reversed(trial.xs) if name not in trial.table.texts):
        beyond = ~rows[name].between(seen[name].min(), seen[name].max())
        remarks[able & beyond] = _(t"{name!r} is outside the range that was fitted.")
    if remarks.any():
        added[_("remark")] = np.where(remarks == "", None, remarks)
    both = pd.concat([rows, added], axis=1)
    return both.set_axis(unique(list(both)), axis=1), added.shape[1]


def save(table: pd.DataFrame, source: str) -> Path:
    """Write the table beside `source`, under a name that no file has yet."""
    texts = table.select_dtypes(exclude=["number", "datetime"])
    table = table.assign(**{name: column.map(_as_text) for name, column in texts.items()})
    content = table.rename(columns=_as_text).to_csv(
        index=False, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\r\n"
    )
    stem = f"{Path(source).stem}_predictions"
    names = (f"{stem}_{number}.csv" if number > 1 else f"{stem}.csv" for number in count(1))
    path = next(path for path in map(Path(source).with_name, names) if not path.exists())
    with path.open("xb") as file:
        try:
            file.write(content.encode("utf-8-sig"))  # Excel knows UTF-8 only by its first bytes.
            file.flush()
        except OSError:
            path.unlink()
            raise
    return path


def _as_text(cell: Any) -> Any:
    """A tab in front makes a spreadsheet leave a cell alone, and `read_table` takes it off."""
    return f"\t{cell}" if isinstance(cell, str) and CONVERTED.match(cell) else cell
