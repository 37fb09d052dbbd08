"""Models fitted to some rows of a learner's table, and judged on the others."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

import lsq_helpers as lsq
from lsq_helpers.inputs import Array
from lsq_helpers.language import translator
from lsq_helpers.models.encoding import Encoding, TableFit

from .script import HOLD_OUT, TEMPLATE, comments, score
from .source import Table, write_options

_ = translator(__file__)

MODELS = ("linear", "polynomial", "ridge", "lasso")
HIGHEST_DEGREE = 8
STOPS = 25  # values of λ on the slider, at most
FEW_HELD_OUT = 10
SAMPLE = 240  # rows kept for drawing
CURVE = 121  # points along the fitted curve


class HoldOut(NamedTuple):
    kind: str = "random"  # or "latest", or "groups"
    by: str | None = None  # the column of times, or of groups


@dataclass(frozen=True)
class Result:
    """The fit at one degree or λ. A whole `Fit` is too large to keep for each of them."""

    code: str
    printed: str  # what the code prints
    training_error: float
    held_out_error: float
    predictions: Array  # for the sampled rows
    curve: Array | None  # evenly along x, if that is one column of numbers or dates


class Trial:
    """Predicts column `y` from the columns `xs`. Only the training rows choose anything."""

    def __init__(self, table: Table, y: str, xs: list[str], hold_out: HoldOut) -> None:
        self.table, self.y, self.xs, self.hold_out = table, y, xs, hold_out
        self.has_curve = len(xs) == 1 and xs[0] not in table.texts
        self._check_choice()
        self.used = list(dict.fromkeys([y, *xs, *filter(None, [hold_out.by])]))
        rows = table.frame[self.used].dropna()
        self.notes, self.warnings = [_left_out(table.frame[self.used], len(rows))], self._doubts()
        if len(rows) < 3:
            raise ValueError(_(t"Too few rows to fit some and hold some out. {self.notes[0]}"))
        held_out = self._split(rows)
        encoding = Encoding(rows.loc[~held_out, xs])
        if baselines := [f"{n} = {k.categories[0]}" for n, k in encoding.categories.items()]:
            self.notes.append(
                _(t"Categories are compared with a baseline: {', '.join(baselines)}.")
            )
        obstacles = encoding.obstacles(rows)
        if len(unseen := obstacles[obstacles != ""]) == held_out.sum():
            raise ValueError(_(t"No held-out row can be predicted. {unseen[0]} Take it out of x."))
        if len(unseen):
            self.warnings.append(
                _(t"{len(unseen):,} held-out row(s) cannot be scored. {unseen[0]}")
            )
            rows, held_out = rows[obstacles == ""], held_out[obstacles == ""]

        sample = _sample(held_out)
        if len(sample) < len(rows):
            self.notes.append(_(t"The picture shows a sample of {len(sample)} rows."))
        self.sample, self.held_out = rows.iloc[sample], held_out[sample]
        self.x_range = rows[xs[0]].agg(["min", "max"]).to_numpy() if self.has_curve else None
        self._X_sample = encoding(self.sample)
        self._X, self._X_test = encoding(rows[~held_out]), encoding(rows[held_out])
        self._y, self._y_test = rows[y][~held_out], rows[y][held_out]
        self._by = rows[hold_out.by][~held_out] if hold_out.by else None
        self.baseline_error = rms(self._y_test - self._y.mean())
        self._settings = {"linear": ([0.0], 0.0)}  # each model's stops, and the one to open at
        if self.has_curve:
            highest = max(1, min(HIGHEST_DEGREE, self._X.iloc[:, 0].nunique() - 1))
            self._settings["polynomial"] = list(range(1, highest + 1)), min(2, highest)
        self._cross_validate()

    def _check_choice(self) -> None:
        if self.y not in self.table.numbers:
            raise ValueError(
                _(
                    t"{self.y!r} holds text or dates, so it cannot be y: least squares predicts a "
                    t"number. It can be among the x columns."
                )
            )
        if not self.xs:
            raise ValueError(_("Choose at least one column for x."))
        if self.y in self.xs:
            raise ValueError(_(t"{self.y!r} is y, so it cannot be among the x columns too."))
        if self.y == self.hold_out.by:
            raise ValueError(_(t"{self.y!r} is y, so it cannot also choose the rows to hold out."))

    def _doubts(self) -> list[str]:
        texts = [name for name in self.used if name in self.table.texts]
        return [note for name in texts for note in self.table.look_alikes(name)]

    def _split(self, rows: Any) -> Any:
        """Which rows are held out, by the very line that the learner is given."""
        kind, by = self.hold_out
        count = rows[by].nunique() if by else len(rows)
        if count < 2:
            raise ValueError(_(t"{by!r} has only one value, so it cannot choose rows to hold out."))
        self._holding = HOLD_OUT[kind].format(by=by, folds=min(5, count))
        held_out = np.asarray(eval(self._holding, {"np": np, "lsq": lsq, "rows": rows}))
        fitted, held = f"{(~held_out).sum():,}", f"{held_out.sum():,}"
        notes = {
            "random": _(t"Fitted to {fitted} rows, with {held} held out at random."),
            "latest": _(t"Fitted to {fitted} rows, with {held} held out: the latest by {by!r}."),
            "groups": _(t"Fitted to {fitted} rows, with {held} held out: whole groups of {by!r}."),
        }
        self.notes.append(notes[kind])
        if held_out.sum() < FEW_HELD_OUT:
            self.notes.append(_("So few give only a rough idea of the error."))
        return held_out

    def _cross_validate(self) -> None:
        kind, by = self.hold_out.kind, self._by
        folds = min(5, len(self._y) if by is None else by.nunique() - (kind == "latest"))
        apart: Any = {"latest": {"time": by}, "groups": {"groups": by}}.get(kind, {})
        for model, penalty in {"ridge": "l2", "lasso": "l1"}.items() if folds > 1 else ():
            cv = lsq.cross_validate(
                self._X, self._y, penalty, None, folds, standardize=True, **apart
            )
            step = -(-len(cv.lams) // STOPS)
            lams = cv.lams[np.flatnonzero(cv.lams == cv.best_lam)[0] % step :: step]
            stops = sorted({float(f"{lam:.2g}") for lam in lams})
            self._settings[model] = stops, float(f"{cv.best_lam:.2g}")

    def settings(self, model: str) -> tuple[list[float], float]:
        """The degrees or the λ that a model can have, and the one to open at."""
        if model == "polynomial" and not self.has_curve:
            raise ValueError(
                _(
                    t"A polynomial needs one x column, of numbers or dates, not {self.xs!r}. "
                    t"Choose one such column, or another model."
                )
            )
        if model not in self._settings:
            raise ValueError(_("There are too few training rows, times or groups to choose λ."))
        return self._settings[model]

    def comparison(self) -> dict[str, tuple[float, Result]]:
        """Each model that can be fitted, at its opening setting."""
        return {m: (start, self.result(m, start)) for m, (__, start) in self._settings.items()}

    def result(self, model: str, setting: float) -> Result:
        options = _options(model, setting)
        fit = getattr(lsq, f"fit_{model}")(self._X, self._y, **options)
        error = rms(self._y_test - fit.predict(self._X_test))
        curve = None
        if self.has_curve:
            x = np.r_[self._X.iloc[:, 0], self._X_test.iloc[:, 0]]
            curve = fit.predict(np.linspace(x.min(), x.max(), CURVE))
        code = TEMPLATE.format(
            reading=self.table.code,
            xs=self.xs,
            y=self.y,
            used=self.used,
            comments=comments(self.hold_out.kind),
            held_out=self._holding,
            score=score("{error:.6g}"),
            model=model,
            options=", " * bool(options) + write_options(options),
        )
        printed = f"{fit}\n{score(f'{error:.6g}')}\n"
        return Result(code, printed, rms(fit.residuals), error, fit.predict(self._X_sample), curve)

    def final_fit(self, model: str, setting: float) -> TableFit:
        """The model fitted to every row, held out or not."""
        rows, method = self.table.frame[self.used].dropna(), getattr(lsq, f"fit_{model}")
        return lsq.fit_table(rows[self.xs], rows[self.y], method, **_options(model, setting))


@dataclass(frozen=True)
class Sweep:
    """One model of a trial, at every stop of its slider."""

    trial: Trial
    model: str
    start: float
    results: dict[float, Result]

    @classmethod
    def of(cls, trial: Trial, model: str) -> Sweep:
        stops, start = trial.settings(model)
        return cls(trial, model, start, {stop: trial.result(model, stop) for stop in stops})


def _options(model: str, setting: float) -> dict[str, Any]:
    if model == "polynomial":
        return {"degree": int(setting)}
    return {} if model == "linear" else {"lam": setting, "standardize": True}


def _left_out(columns: Any, kept: int) -> str:
    gaps = ", ".join(
        _(t"{count:,} in {name!r}") for name, count in columns.isna().sum().items() if count
    )
    if not gaps:
        return _(t"All {kept:,} rows have the values that this model needs.")
    return _(
        t"{len(columns) - kept:,} of {len(columns):,} rows left out for missing values ({gaps})."
    )


def _sample(held_out: Any) -> Any:
    """The numbers of the rows to draw, in order, with some of each kind however few they are."""
    rng, share = np.random.default_rng(0), min(1, SAMPLE / len(held_out))
    kinds = np.flatnonzero(held_out), np.flatnonzero(~held_out)
    chosen = [rng.choice(rows, max(1, round(share * len(rows))), replace=False) for rows in kinds]
    return np.sort(np.concatenate(chosen))


def rms(values: Any) -> float:
    return float(np.sqrt(np.mean(np.square(values))))
