"""From a learner's table to a fit that is judged on held-out rows.

Each step is written as Python and then run, so the code on offer is the code that gave the
numbers. The learner's text enters that code through `repr` alone, and the options as
checked literals. Its names are not chapter 12's, so that pasting it there spoils no later cell.
"""

import ast
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from lsq_helpers.inputs import Array
from lsq_helpers.models.validation import cross_validate
from lsq_helpers.tables import read_table

MODELS = ("linear", "polynomial", "ridge", "lasso")
MOST_CATEGORIES = 30
MOST_ENTRIES = 25_000_000  # of X; a fit needs several copies, and Binder has 2 GB
HIGHEST_DEGREE = 8
FEW_HELD_OUT = 10
SAMPLE = 240  # rows kept for drawing
CURVE = 121  # points along the fitted curve

IMPORTS = "import numpy as np\nimport pandas as pd\n\nimport lsq_helpers as lsq\n"
EXAMPLES = {
    "Example: CO₂ at Mauna Loa": "from statsmodels.datasets import co2\n\n"
    "table = co2.load_pandas().data.reset_index(names='date')\n",
    "Example: diabetes": "from sklearn.datasets import load_diabetes\n\n"
    "table = load_diabetes(as_frame=True, scaled=False).frame\n",
}
YEAR_NAMES = ("year", "年份")  # a column of numbers with such a name makes a time series
REPORT = "print(my_fit)\nprint(f'held-out RMS error: {error:.6g}')\n"


class Table:
    """A file or one of the `EXAMPLES`, read. `options` are `read_table`'s keywords, as typed."""

    def __init__(self, source: str, options: str = "") -> None:
        keywords = _keywords(options)
        if keywords and source in EXAMPLES:
            raise ValueError("Options are for reading a file. Clear them to use an example.")
        arguments = ", ".join([repr(source), *keywords])
        self.code = IMPORTS + EXAMPLES.get(source, f"\ntable = lsq.read_table({arguments})\n")
        self.frame: pd.DataFrame = _run(self.code)["table"]
        self.numbers = list(self.frame.select_dtypes("number"))
        self.dates = list(self.frame.select_dtypes("datetime"))
        self.texts = [name for name in self.frame if name not in self.numbers + self.dates]
        if not self.numbers:
            raise ValueError(f"{source!r} has no column of numbers to predict.")
        if self.frame.shape[1] == 1:
            raise ValueError(
                f"{source!r} has one column, {self.numbers[0]!r}, and a fit needs both x and y. "
                "If it should have more, name what separates them, as in delimiter=' '."
            )

    def suggest(self) -> tuple[str, list[str], str | None]:
        """A first y, x and time. Empty and constant columns are passed over."""
        numbers, dates = (
            [name for name in names if self.frame[name].min() < self.frame[name].max()]
            for names in (self.numbers, self.dates)
        )
        years = [name for name in numbers if name.lower() in YEAR_NAMES]
        y = ([name for name in numbers if name not in years] or numbers or self.numbers)[-1]
        times = [name for name in dates + years if name != y]
        xs = [name for name in numbers + dates if name != y] or [
            name for name in self.texts if 2 <= self.frame[name].nunique() <= MOST_CATEGORIES
        ]
        return y, xs[:1], times[0] if times else None


@dataclass(frozen=True)
class Result:
    """The fit at one degree or λ. A whole `Fit` is too large to keep for each of them."""

    code: str
    printed: str  # what the code prints
    training_error: float
    held_out_error: float
    predictions: Array  # for the sampled rows
    curve: Array | None  # evenly along x, if that is one column of numbers or dates


class Analysis:
    """`model` fitted at each of its settings, predicting column `y` from the columns `xs`.

    The rows held out are the latest by the column `time`, or random ones if that is None.
    """

    def __init__(self, table: Table, y: str, xs: list[str], model: str, time: str | None) -> None:
        self.y, self.xs, self.model, self.time = y, xs, model, time
        self.has_curve = len(xs) == 1 and xs[0] not in table.texts
        self._check_choice()
        used = list(dict.fromkeys([y, *xs, *([] if time is None else [time])]))
        selecting = f"rows = table[{used!r}].dropna()\n"
        scope = _run(IMPORTS + selecting, table=table.frame)
        rows = scope["rows"]
        self.notes = [_left_out(table.frame[used], len(rows))]
        if len(rows) < 3:
            raise ValueError(f"Too few rows to fit some and hold some out. {self.notes[0]}")
        splitting = self._split(rows)
        scope = _run(splitting, **scope)
        held_out = np.asarray(scope["held_out"])
        self.notes.append(
            f"Fitted to {len(rows) - held_out.sum():,} rows, with {held_out.sum():,} held out, "
            + ("at random." if time is None else f"the latest by {time!r}.")
        )
        if held_out.sum() < FEW_HELD_OUT:
            self.notes.append("So few give only a rough idea of the error.")
        encoding = (
            f"y_all = rows[{y!r}]\nX_all = rows[{xs!r}].copy()\n"
            + self._encode(table, rows, held_out)
            + "X_train, y_train = X_all[~held_out], y_all[~held_out]\n"
        )
        scope = _run(encoding, **scope)
        self._preparation = f"{table.code}\n{selecting}{splitting}\n{encoding}\n"

        if (last := table.frame.columns[-1]) in table.texts and last not in xs:
            self.notes.append(f"{last!r} is text, so it can be among the x columns, but not y.")
        sample = _sample(held_out)
        if len(sample) < len(rows):
            self.notes.append(f"The picture shows a sample of {len(sample)} rows.")
        self.sample, self.held_out = rows.iloc[sample], held_out[sample]
        self.x_range = rows[xs[0]].agg(["min", "max"]).to_numpy() if self.has_curve else None
        self.baseline_error = rms(scope["y_all"][held_out] - scope["y_train"].mean())
        times = None if time is None else rows[time][~held_out]
        del rows, scope["rows"]  # a whole copy of the table, whose room the fits need
        calls, self.start = self._calls(scope["X_train"], scope["y_train"], times)
        self.results = {value: self._fit(call, scope, sample) for value, call in calls.items()}

    def _check_choice(self) -> None:
        if self.model not in MODELS:
            raise ValueError(f"The model must be one of {MODELS}, not {self.model!r}.")
        if not self.xs:
            raise ValueError("Choose at least one column for x.")
        if self.y in self.xs:
            raise ValueError(f"{self.y!r} is y, so it cannot be among the x columns too.")
        if self.y == self.time:
            raise ValueError(f"{self.y!r} is y, so it cannot also choose the rows to hold out.")
        if self.model == "polynomial" and not self.has_curve:
            raise ValueError(
                f"A polynomial needs one x column, of numbers or dates, not {self.xs!r}. "
                "Choose one such column, or another model."
            )

    def _encode(self, table: Table, rows: pd.DataFrame, held_out: Any) -> str:
        """Code that turns the dates and the text in X into numbers."""
        code, width = "", len(self.xs)
        for name in (name for name in self.xs if name in table.dates):
            first, last = rows[name].min(), rows[name].max()
            long = (last - first).days > 1000
            unit, days, start = (
                ("years", 365.2425, f"{first.year:04}") if long else ("days", 1, str(first.date()))
            )
            code += f"since = X_all[{name!r}] - pd.Timestamp('{start}')\n"
            code += f"X_all[{name!r}] = since / pd.Timedelta(days={days})  # in {unit}\n"
            self.notes.append(f"{name!r} is counted in {unit} since {start}.")
        texts = [name for name in self.xs if name in table.texts]
        for name in texts:
            seen = sorted(rows[name][~held_out].unique())
            if not 2 <= len(seen) <= MOST_CATEGORIES:
                raise ValueError(
                    f"Column {name!r} is text with {len(seen):,} different value(s) in the "
                    f"training rows. To serve as categories it needs from 2 to {MOST_CATEGORIES}: "
                    "leave it out."
                )
            width += len(seen) - 2
            self.notes.append(f"{name!r} has {len(seen)} categories, with baseline {seen[0]!r}.")
            if len(unseen := rows[name][~rows[name].isin(seen)]):
                code += "# Categories that no training row has count as the baseline.\n"
                code += f"X_all.loc[~X_all[{name!r}].isin({seen!r}), {name!r}] = {seen[0]!r}\n"
                self.notes.append(
                    f"The baseline stands in for categories that no training row has, such as "
                    f"{unseen.iloc[0]!r}, in {len(unseen):,} of the held-out rows."
                )
        if texts:
            code += "# A column of 0s and 1s for each category but the first.\n"
            code += f"X_all = pd.get_dummies(\n    X_all, columns={texts!r}, "
            code += "prefix_sep=' = ', drop_first=True, dtype=float\n)\n"
        if len(rows) * width > MOST_ENTRIES:
            raise ValueError(
                f"X would have {len(rows):,} rows and {width} columns, more than "
                f"{MOST_ENTRIES:,} entries. Choose fewer columns."
            )
        return code

    def _split(self, rows: pd.DataFrame) -> str:
        if self.time is None:
            code = "# Hold out a fifth of the rows, at random.\n"
            code += "held_out = np.random.default_rng(0).permutation(len(rows)) < len(rows) / 5\n"
        elif rows[self.time].nunique() < 2:
            raise ValueError(
                f"{self.time!r} has only one value, so no rows are the latest. Hold out others."
            )
        else:
            code = "# Hold out the last fifth of the times.\n"
            code += f"held_out = rows[{self.time!r}].rank(method='dense', pct=True) > 0.8\n"
        return code

    def _calls(self, X: Any, y: Any, time: Any) -> tuple[dict[float, str], float]:
        """The call that fits at each setting, and the setting to open at."""
        if self.model == "linear":
            return {0: "fit_linear(X_train, y_train)"}, 0
        if self.model == "polynomial":
            degrees = range(1, max(1, min(HIGHEST_DEGREE, X.iloc[:, 0].nunique() - 1)) + 1)
            calls = {float(d): f"fit_polynomial(X_train, y_train, degree={d})" for d in degrees}
            return calls, min(2, degrees[-1])
        folds = min(5, len(y) if time is None else time.nunique() - 1)
        if folds < 2:
            raise ValueError("There are too few training rows, or times, to cross-validate λ.")
        # On standardised columns, ridge's λ has no units. The lasso's has y's, and past twice
        # y's standard deviation it leaves no weights.
        if self.model == "ridge":
            penalty, grid = "l2", np.geomspace(1e-4, 100, 25)
        else:
            penalty, grid = "l1", np.geomspace(1e-4, 1, 25) * (2.2 * y.std() or 1)
        lams = [float(f"{lam:.2g}") for lam in grid]
        best = cross_validate(X, y, penalty, lams, folds, time=time).best_lam
        self.notes.append(f"Cross-validation on the training rows chooses λ = {best:g}.")
        call = f"fit_{self.model}(X_train, y_train, lam={{:g}}, standardize=True)"
        return {lam: call.format(lam) for lam in lams}, best

    def _fit(self, call: str, scope: dict[str, Any], sample: Any) -> Result:
        code = f"my_fit = lsq.{call}\n"
        code += (
            "error = np.sqrt(np.mean((y_all[held_out] - my_fit.predict(X_all[held_out])) ** 2))\n"
        )
        scope = _run(code, **scope)
        fit, error, X = scope["my_fit"], float(scope["error"]), scope["X_all"]
        along = np.linspace(X.min(), X.max(), CURVE) if self.has_curve else None
        return Result(
            code=self._preparation + code + REPORT,
            printed=f"{fit}\nheld-out RMS error: {error:.6g}\n",
            training_error=rms(fit.residuals),
            held_out_error=error,
            predictions=fit.predict(X.iloc[sample]),
            curve=None if along is None else fit.predict(along),
        )


def _run(code: str, **scope: Any) -> dict[str, Any]:
    """Run `code` with these variables, and return them with those that it sets."""
    exec(code, scope)
    return scope


def _keywords(options: str) -> list[str]:
    """Each `name=value` of `options`, whose values must be plain literals."""
    known = read_table.__kwdefaults__ or {}
    try:
        match ast.parse(f"read_table({options})", mode="eval").body:
            case ast.Call(ast.Name(), [], keywords):
                values = {k.arg: ast.literal_eval(k.value) for k in keywords}
                if len(values) == len(keywords) and values.keys() <= known.keys():
                    return [ast.unparse(keyword) for keyword in keywords]
    except SyntaxError, TypeError, ValueError:
        pass
    raise ValueError(
        f"Write the options like decimal=',', dayfirst=True and not like {options}\n"
        f"The keywords are {', '.join(known)}."
    )


def _left_out(columns: pd.DataFrame, kept: int) -> str:
    gaps = ", ".join(
        f"{count:,} in {name!r}" for name, count in columns.isna().sum().items() if count
    )
    counts = f"{len(columns) - kept:,} of {len(columns):,} rows left out for missing values"
    return f"{counts} ({gaps})." if gaps else f"{counts}."


def _sample(held_out: Any) -> Any:
    """The numbers of the rows to draw, in order, with some of each kind however few they are."""
    rng, share = np.random.default_rng(0), min(1, SAMPLE / len(held_out))
    kinds = np.flatnonzero(held_out), np.flatnonzero(~held_out)
    chosen = [rng.choice(rows, max(1, round(share * len(rows))), replace=False) for rows in kinds]
    return np.sort(np.concatenate(chosen))


def rms(values: Any) -> float:
    return float(np.sqrt(np.mean(np.square(values))))
