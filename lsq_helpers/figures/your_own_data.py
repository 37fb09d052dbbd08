"""Figures for chapter 12: the CO₂ record, and the learner's own table."""

from collections.abc import Callable
from datetime import datetime
from functools import cache
from typing import Any

import numpy as np
from matplotlib import dates
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

import lsq_helpers as lsq

from .. import live
from ..form import file_form
from ..form.markup import rounded
from ..form.trial import CURVE, Sweep, rms
from ..inputs import Array
from ..language import translator
from ..live.scene import Scene
from ..live.style import BLUE, GREY, INK, ORANGE, PALE
from .drawing import line, trace

_ = translator(__file__)

Design = Callable[[Array, int, int], Array]  # the columns, from times, a degree and harmonics
DEGREES = range(1, 9)


def trend_and_seasons(t: ArrayLike, y: ArrayLike, design: Design) -> None:
    """A series taken apart into a trend, a yearly cycle and what is left."""
    times, values = np.array(t, float), np.array(y, float)
    figure, (left, middle, right) = live.subplots(1, 3, width_ratios=[1, 0.9, 1.3])
    _record(left, times, values)
    left.set_title(_("Trend"))
    reach = 1.05 * np.abs(lsq.fit_linear(times, values).residuals).max()
    middle.set(xlim=(0, 1), ylim=(-0.7 * reach, 0.7 * reach), title=_("Seasons"), xlabel=_("month"))
    middle.set_xticks(np.arange(4) / 4, [_("Jan"), _("Apr"), _("Jul"), _("Oct")])
    right.set(xlim=left.get_xlim(), ylim=(-reach, reach), title=_("Residuals"), xlabel=_("year"))
    for axes in (middle, right):
        axes.axhline(0, color=PALE, linewidth=1.2, zorder=0)
    trend = line(left, "trend", color=BLUE)
    averages = line(middle, "averages", "o", color=GREY, markersize=6)
    season = line(middle, "season", color=BLUE)
    residuals = line(right, "residuals", color=INK, linewidth=1)
    grid, year = np.linspace(times.min(), times.max(), 61), np.linspace(0, 1, 73)
    __, fortnight, counts = np.unique(times % 1 * 26 // 1, return_inverse=True, return_counts=True)
    shown = slice(None, None, 1 + len(times) // 600)
    breaks = 1 + np.flatnonzero(np.diff(times[shown]) > 3 * np.median(np.diff(times[shown])))

    def update(degree: int, harmonics: int) -> str:
        fit = lsq.fit_linear(design(times, degree, harmonics), values)

        def cycle(at: Array) -> Array:
            return design(at, degree, harmonics)[:, degree:] @ fit.coef[degree:]

        trend.set_data(grid, fit.predict(design(grid, degree, harmonics)) - cycle(grid))
        season.set_data(year, cycle(year))
        detrended = fit.residuals + cycle(times)
        averages.set_data(*(np.bincount(fortnight, v) / counts for v in (times % 1, detrended)))
        trace(residuals, np.insert(np.c_[times, fit.residuals][shown], breaks, np.nan, axis=0))
        return _(t"{1 + len(fit.coef)} weights:   RMS error {rms(fit.residuals):.2f} ppm")

    live.show(
        figure,
        update,
        moving=[trend, averages, season, residuals],
        description=_(
            "Three panels. Left: the rising CO₂ record with its fitted trend. Middle: the "
            "fitted yearly cycle, with the average of the data minus the trend in each fortnight. "
            "Right: the residuals against time, which shrink as the two parts improve."
        ),
        degree=live.Slider(_("degree d"), DEGREES, 1),
        harmonics=live.Slider(_("harmonics K"), range(7), 0),
    )


def forecast(t: ArrayLike, y: ArrayLike, design: Design, harmonics: int, years: int) -> None:
    """Fit up to a cut, and forecast the `years` after it."""
    times, values = np.array(t, float), np.array(y, float)
    first, last = int(times.min()) + 2, round(times.max()) - years
    if last < first:
        raise ValueError(f"A forecast of {years} years leaves too little of the record to fit.")
    cuts = range(min(first + years, last), last + 1)
    slider = live.Slider(_("cut"), cuts, cuts[-1], format="{:.0f}")
    figure, draw, moving = _held_out(times, values, design, harmonics, years, both_sides=False)

    def update(degree: int, start: int) -> str:
        return _(t"Forecast for {start}–{start + years - 1}: {draw(degree, start)}")

    live.show(
        figure,
        update,
        moving=moving,
        description=_(
            "Left: the CO₂ record, a fit to the years before a cut, and its forecast for "
            "the shaded years after it. Right: error against degree on a logarithmic axis. The "
            "training error stays low, while the forecast's error soars at high degrees."
        ),
        degree=live.Slider(_("degree d"), DEGREES, 2),
        start=slider,
    )


def gap(t: ArrayLike, y: ArrayLike, design: Design, harmonics: int, years: int) -> None:
    """Leave a gap of some `years`, and fill it from the data on both sides."""
    times, values = np.array(t, float), np.array(y, float)
    starts = range(int(times.min()), round(times.max()) - years + 1)
    slider = live.Slider(_("gap starts"), starts, starts[len(starts) // 2], format="{:.0f}")
    figure, draw, moving = _held_out(times, values, design, harmonics, years, both_sides=True)

    def update(degree: int, start: int) -> str:
        return _(t"Filling in {start}–{start + years - 1}: {draw(degree, start)}")

    live.show(
        figure,
        update,
        moving=moving,
        description=_(
            "Left: the CO₂ record, with a shaded gap that a fit to the other years fills. "
            "Right: error against degree. In the middle of the record "
            "even high degrees fill the gap "
            "well; at either end they fail."
        ),
        degree=live.Slider(_("degree d"), DEGREES, DEGREES[-1]),
        start=slider,
    )


def _held_out(
    times: Array, values: Array, design: Design, harmonics: int, years: int, both_sides: bool
) -> tuple[Figure, Callable[[int, int], str], list[Any]]:
    """A figure of a fit that misses some years, the function that updates it, and what moves."""
    figure, (left, right) = live.subplots(1, 2, width_ratios=[1.6, 1])
    _record(left, times, values, margin=0.25)
    right.set(xlim=(0.6, 8.4), ylim=(0.3, 100 if both_sides else 1e4), yscale="log", xticks=DEGREES)
    right.set(xlabel=_("degree"), ylabel=_("RMS error (ppm)"))
    right.yaxis.set_major_formatter("{x:g}")
    right.minorticks_off()
    band = Rectangle((0, 0), years, 1, transform=left.get_xaxis_transform(), gid="band")
    band.set(color=ORANGE, alpha=0.12, linewidth=0)
    left.add_patch(band)
    fitted = line(left, "fitted", color=BLUE, linewidth=1.2)
    predicted = line(left, "predicted", color=ORANGE, linewidth=2)
    training = line(right, "training", "s--", color=BLUE, markersize=6, label=_("training"))
    held_out = line(
        right, "held out", "o-", color=ORANGE, markersize=7, label=_("held out (shaded)")
    )
    ring = line(right, "ring", "o", color=INK, markersize=16, fillstyle="none")
    right.legend(loc="upper left")
    grid = np.arange(np.ceil(12 * times.min()), 12 * times.max()) / 12
    designs = {d: (design(times, d, harmonics), design(grid, d, harmonics)) for d in DEGREES}
    low, high = left.get_ylim()

    def split(at: Array, start: int) -> tuple[Any, Any]:
        before, after = at < start, at >= start + years
        return before | (after & both_sides), ~before & ~after

    @cache
    def fit(degree: int, start: int) -> tuple[float, float, Array]:
        (X, X_grid), (train, test) = designs[degree], split(times, start)
        model = lsq.fit_linear(X[train], values[train])
        misses = values[test] - model.predict(X[test])
        return rms(model.residuals), rms(misses), model.predict(X_grid)

    def draw(degree: int, start: int) -> str:
        errors = np.array([fit(d, start)[:2] for d in DEGREES])
        training_error, error, curve = fit(degree, start)
        train, test = split(grid, start)
        band.set_x(start)
        fitted.set_data(grid, np.where(train, curve, np.nan))
        predicted.set_data(grid[test], curve[test])
        training.set_data(DEGREES, errors[:, 0])
        held_out.set_data(DEGREES, errors[:, 1])
        trace(ring, (degree, error))
        inside = low <= curve[test].min() and curve[test].max() <= high
        gone = "" if inside else _(", off the picture")
        return _(
            t"error {training_error:.2f} in training, {error:.2f} held out{gone}.   "
            t"Best degree: {DEGREES[errors[:, 1].argmin()]}"
        )

    return figure, draw, [band, fitted, predicted, training, held_out, ring]


def _record(axes: Axes, times: Array, values: Array, margin: float = 0.05) -> None:
    axes.plot(times, values, ".", color="#a0a0a0", markersize=3, rasterized=True)
    axes.set(xlim=_limits(times, 0.02), ylim=_limits(values, margin))
    axes.set(xlabel=_("year"), ylabel="CO₂ (ppm)")


def your_file() -> None:
    """A form for any table in the notebook's folder, with its fit and the code behind it."""
    file_form.show(fit_and_residuals)


def fit_and_residuals(sweep: Sweep) -> Scene:
    """The data and the residuals against x or, where there is no one x, against the prediction."""
    trial, results, opening = sweep.trial, sweep.results, sweep.results[sweep.start]
    y = trial.sample[trial.y].to_numpy(float)
    figure, (left, right) = live.subplots(1, 2, size=(10, 3.6), sharex=True)
    kinds = [
        ("training", "o", BLUE, ~trial.held_out),
        ("held out", "^", ORANGE, trial.held_out),
    ]
    marks = {
        (axes, kind): line(axes, f"{kind} {role}", dot, color=colour, markersize=6, mew=0)
        for axes, role in [(left, "data"), (right, "residuals")]
        for kind, dot, colour, __ in kinds
    }
    curve = line(left, "fit", color=INK, linewidth=2, zorder=3)
    legend = [marks[left, "training"], marks[left, "held out"], curve]
    names = [_("training"), _("held out"), _("fit") if trial.has_curve else _("perfect prediction")]
    figure.legend(legend, names, loc="outside upper center", ncols=3, markerscale=1.6)
    right.axhline(0, color=GREY, linewidth=1.2)
    noise = max(1e-6 * np.ptp(y), 1e-12 * np.abs(y).max()) or 1  # an exact fit has no residuals
    sizes = {value: max(np.abs(y - r.predictions).max(), noise) for value, r in results.items()}
    reach = 1.15 * max(size for size in sizes.values() if size <= 2 * sizes[sweep.start])
    left.set_ylim(_limits(np.r_[y, opening.predictions], 0.1))
    right.set(ylim=(-reach, reach), ylabel=_("residual"))
    bounds = -np.inf, np.inf
    if trial.x_range is None:
        x, across, x_name = None, np.array(left.get_ylim()), _(t"predicted {trial.y}")
    else:
        x_name = trial.xs[0]
        x, ends = trial.sample[x_name].to_numpy(), trial.x_range
        if x.dtype.kind == "M":
            x, ends = dates.date2num(x), dates.date2num(ends)
            bounds = dates.date2num([datetime.min, datetime(9999, 12, 31)])  # all that it can label
            left.xaxis.set_major_locator(locator := dates.AutoDateLocator(minticks=3, maxticks=7))
            left.xaxis.set_major_formatter(dates.ConciseDateFormatter(locator))
        across = np.linspace(ends[0], ends[1], CURVE)
    left.set_xlim(*np.clip(_limits(across, 0.03), *bounds))
    # As moving text, the learner's names are drawn by the browser, which knows every script.
    labels = [
        set_label(_shortened(name, room), parse_math=False)
        for set_label, name, room in [
            (left.set_ylabel, trial.y, 24),
            (left.set_xlabel, x_name, 36),
            (right.set_xlabel, x_name, 36),
        ]
    ]

    def update(setting: float = sweep.start) -> str:
        result = results[setting]
        at, misses = result.predictions if x is None else x, y - result.predictions
        # The axis is fixed, so that sizes compare. Far from its scale a power of ten keeps the
        # pattern in sight, but a wild forecast may leave, or it would flatten all the rest.
        in_training = max(np.abs(misses[~trial.held_out]).max(), noise)
        room = min(reach / in_training, max(reach / sizes[setting], 1))
        zoom = 10 ** np.floor(np.log10(room))
        misses = zoom * misses
        right.set_ylabel(_("residual") if zoom == 1 else _(t"residual × {zoom:g}"))
        for kind, __, __, rows in kinds:
            marks[left, kind].set_data(at[rows], y[rows])
            marks[right, kind].set_data(at[rows], misses[rows])
        curve.set_data(across, across if result.curve is None else result.curve)
        hidden = np.count_nonzero((np.abs(misses) > reach) | (np.clip(at, *left.get_xlim()) != at))
        errors = result.training_error, result.held_out_error, trial.baseline_error
        fitted, held, mean = (rounded(error, 1e-14 * np.abs(y).max()) for error in errors)
        readout = _(
            t"RMS error: {fitted} in training,   {held} held out   ({mean} by guessing the mean)"
        )
        return readout + _(t"\nOff the picture: {hidden} of {len(y)} points") * bool(hidden)

    label = _("degree") if sweep.model == "polynomial" else "λ"
    slider = live.Slider(label, results, sweep.start, format="{:g}")
    return Scene(
        figure,
        update,
        [curve, list(marks.values()), labels, right.yaxis.label],
        _(
            "Left: a table's rows and the model fitted to them. "
            "Right: their residuals. Training rows "
            "are dots, and held-out rows are triangles."
        ),
        {"setting": slider} if len(results) > 1 else {},
    )


def _limits(values: Array, margin: float) -> tuple[float, float]:
    room = max(margin * np.ptp(values), 1e-12 * np.abs(values).max()) if np.ptp(values) else 1
    return values.min() - room, values.max() + room


def _shortened(name: str, room: int) -> str:
    name = " ".join(name.split())
    return name if len(name) <= room else name[: room - 1] + "…"
