"""Figures for chapter 15: steps towards a position, and two ways to fit a decay."""

import contourpy
import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike
from scipy.optimize import least_squares

from .. import live
from ..inputs import Array
from ..language import translator
from ..live.style import BLUE, GREEN, GREY, INK, ORANGE, PALE
from .drawing import CIRCLE, arrow, line, number, segments, strokes, trace, vector

_ = translator(__file__)

_ACROSS, _UP = np.meshgrid(np.linspace(-9, 9, 55), np.linspace(-6, 9, 46))
_LEVELS = [0.5, 1, 1.5, 2, 3, 4]  # of the RMS error


def positioning(
    beacons: ArrayLike, distances: ArrayLike, truth: ArrayLike, start: ArrayLike
) -> None:
    """Gauss–Newton steps. A dragged beacon keeps the error of its measured distance."""
    target = np.array(truth, float)
    errors = np.asarray(distances, float) - _linearise(target, np.array(beacons, float))[0]
    figure, (left, right) = live.subplots(1, 2, size=(10, 4.4))
    _map(left, _("Each circle becomes a line"))
    _map(right, _("The guesses, on the MSE's contours"))
    circles = line(left, "circles", color=GREY, linewidth=1.2)
    lines = line(left, "lines", color=GREEN, linewidth=2)
    step = line(left, "step", color=BLUE)
    guess = line(left, "guess", "o", color=BLUE, markersize=10)
    contours = line(right, "contours", color=GREY, linewidth=1)
    route = line(right, "route", "o-", color=BLUE, markersize=7)
    masts = [
        line(axes, f"{side} beacons", "^", color=ORANGE, markersize=11, clip_on=False)
        for axes, side in [(left, "left"), (right, "right")]
    ]
    cross = right.plot(*target, "+", color=INK, markersize=16, markeredgewidth=2.5, zorder=3)

    def update(steps: int, start: Array, beacons: Array) -> str:
        measured = np.abs(_linearise(target, beacons)[0] + errors)
        *guesses, following = _descend(start, beacons, measured, 0, steps + 1)
        predicted, J = _linearise(guesses[-1], beacons)
        touching, along = beacons + measured[:, None] * J, 30 * J @ [[0, 1], [-1, 0]]
        trace(circles, strokes(beacons[:, None] + measured[:, None, None] * CIRCLE))
        trace(lines, segments(touching - along, touching + along))
        trace(step, arrow(guesses[-1], following, 0.8))
        trace(guess, guesses[-1])
        trace(contours, _contours(beacons, measured))
        trace(route, guesses)
        for marks in masts:
            trace(marks, beacons)
        mse = np.mean((measured - predicted) ** 2)
        readout = _(t"guess = {vector(guesses[-1])}     MSE = {mse:.3f}")
        if right.viewLim.contains(*guesses[-1]):
            return readout
        return _(t"{readout}     (off the map)")

    live.show(
        figure,
        update,
        moving=[circles, lines, step, guess, contours, route, masts, cross],
        description=_(
            "Left: a circle round each beacon, its tangent line facing the guess, and an arrow "
            "from the guess to where the lines come closest to meeting. Right: the guesses so far, "
            "on curved contours of the error, with a cross at the true position."
        ),
        steps=live.Slider(_("steps"), range(9), 0),
        start=live.Handle(_("the start"), right, start, snap=0.1),
        beacons=live.Handle(_("beacon"), right, beacons, snap=0.1),
    )


def damping(beacons: ArrayLike, distances: ArrayLike, start: ArrayLike) -> None:
    """Twelve steps with one λ, from a start that can slide north and south."""
    places, measured = np.array(beacons, float), np.array(distances, float)
    east, opening = np.array(start, float)
    figure, (left, right) = live.subplots(1, 2, size=(10, 4.4))
    _map(left, _("Twelve steps"))
    left.plot(*_contours(places, measured).T, color=PALE, linewidth=1.2)
    left.plot(*places.T, "^", color=ORANGE, markersize=11)
    right.set(xlim=(-0.3, 12.3), ylim=(3e-3, 2e3), yscale="log", xticks=range(0, 13, 2))
    right.set(xlabel=_("step"), ylabel="MSE", title=_("The error after each"))
    right.yaxis.set_major_formatter("{x:g}")
    route = line(left, "route", "o-", color=BLUE, markersize=6)
    downhill = line(left, "downhill", color=GREEN, linewidth=3)
    history = line(right, "history", "o-", color=BLUE, markersize=6)

    def update(lam: float, north: float) -> str:
        guesses = _descend(np.array([east, north]), places, measured, lam, 12)
        errors = _mse(guesses[:, 0], guesses[:, 1], places, measured)
        predicted, J = _linearise(guesses[0], places)
        pull = J.T @ (measured - predicted)
        trace(route, guesses)
        trace(downhill, arrow(guesses[0], guesses[0] + 2.5 * pull / np.hypot(*pull), 0.7))
        history.set_data(np.arange(len(errors)), errors)
        return _(
            t"length of the first step = {np.hypot(*(guesses[1] - guesses[0])):.2f}"
            t"     last guess = {vector(guesses[-1])}     its MSE = {errors[-1]:.3f}"
        )

    lams = [0, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10]
    live.show(
        figure,
        update,
        moving=[downhill, route, history],
        description=_(
            "Left: twelve steps over the contours of the error, which has two minima, and an arrow "
            "pointing downhill from the start. Right: the error after each step. Without damping, "
            "the first step leaves the map and the error leaps up."
        ),
        lam=live.Slider("λ", lams, 0),
        north=live.Slider(_("start, north"), live.steps(-4, 4, 0.5), opening, format="{:.1f}"),
    )


def decay(t: ArrayLike, truth: ArrayLike) -> None:
    """Noisy readings of a·exp(−kt), fitted directly and by a line through their logarithms."""
    times, (a, k) = np.array(t, float), np.array(truth, float)
    draws = np.random.default_rng(0).normal(size=(20, len(times)))
    grid = np.linspace(times.min(), times.max(), 41)
    figure, (left, right) = live.subplots(1, 2)
    left.set(ylim=(-0.1 * a, 1.5 * a), title=_("The readings"))
    right.set(yscale="log", ylim=(2e-4 * a, 3 * a), title=_("The same, on a log scale"))
    right.yaxis.set_major_formatter("{x:g}")
    marks, added = {}, _("added")
    for axes, side in [(left, "left"), (right, "right")]:
        axes.set(xlabel=_("time $t$"), ylabel="$y$")
        axes.plot(grid, a * np.exp(-k * grid), color=PALE, linewidth=7, label=_("the truth"))
        marks[side] = (
            line(axes, f"{side} direct", color=BLUE, label=_("fitted directly")),
            line(axes, f"{side} logs", "--", color=ORANGE, label=_("fitted through logs")),
            line(axes, f"{side} readings", "o", color=INK, markersize=5),
        )
    left.legend(loc="upper right", fontsize=14)

    def update(noise: float, sample: int, kind: str) -> str:
        clean, errors = a * np.exp(-k * times), noise * draws[sample - 1]
        y = clean + errors if kind == added else clean * np.exp(errors)
        positive = y > 0
        slope, intercept = np.polyfit(times[positive], np.log(y[positive]), 1)
        w = least_squares(
            lambda w: w[0] * np.exp(-w[1] * times) - y,
            [a, k],
            lambda w: np.c_[np.ones(len(times)), -w[0] * times] * np.exp(-w[1] * times)[:, None],
            method="lm",
        ).x
        for side, (direct, logs, readings) in marks.items():
            direct.set_data(grid, w[0] * np.exp(-w[1] * grid))
            logs.set_data(grid, np.exp(intercept + slope * grid))
            trace(readings, np.c_[times, y][positive | (side == "left")])
        return _(
            t"direct: k = {number(w[1], 3)}     through logs: k = {number(-slope, 3)}"
            t"     readings with no logarithm: {np.sum(~positive)}"
        )

    live.show(
        figure,
        update,
        moving=list(marks.values()),
        description=_(
            "Readings of a decay with two fitted curves, on an ordinary scale and on a log scale. "
            "With added noise the late readings scatter widely on the log scale, and pull the "
            "curve that is fitted through logs away from the truth."
        ),
        noise=live.Slider(_("noise"), live.steps(0, 0.4, 0.02), 0.3, format="{:.2f}"),
        sample=live.Slider(_("sample"), range(1, len(draws) + 1), 1),
        kind=live.Choice(_("kind of noise"), [added, _("in proportion")]),
    )


def _map(axes: Axes, title: str) -> None:
    axes.set(xlim=_ACROSS[0, [0, -1]], ylim=_UP[[0, -1], 0], aspect="equal", title=title)
    axes.set(xlabel=_("east $w_1$"), ylabel=_("north $w_2$"))


def _linearise(w: Array, beacons: Array) -> tuple[Array, Array]:
    """The distances from w, and their Jacobian. A beacon at w itself gives a row of zeros."""
    lengths = np.hypot(*(w - beacons).T)
    return lengths, (w - beacons) / np.where(lengths > 0, lengths, 1)[:, None]


def _descend(start: Array, beacons: Array, measured: Array, lam: float, steps: int) -> Array:
    """The start and each later guess, in rows."""
    guesses, penalty = [start], np.sqrt(len(beacons) * lam) * np.eye(2)
    for _step in range(steps):
        predicted, J = _linearise(guesses[-1], beacons)
        # With every beacon in line with the guess, rounding must not set the step's length.
        step = np.linalg.lstsq(np.vstack([J, penalty]), [*(measured - predicted), 0, 0], 1e-9)[0]
        guesses.append(guesses[-1] + step)
    return np.array(guesses)


def _mse(east: Array, north: Array, beacons: Array, measured: Array) -> Array:
    misses = [
        np.hypot(east - x, north - y) - d for (x, y), d in zip(beacons, measured, strict=True)
    ]
    return np.mean(np.square(misses), axis=0)


def _contours(beacons: Array, measured: Array) -> Array:
    """All the contours as one line with gaps, which is far quicker than matplotlib's `contour`."""
    heights = _mse(_ACROSS, _UP, beacons, measured)
    tracer = contourpy.contour_generator(_ACROSS, _UP, heights, line_type="Separate")
    pieces = [np.asarray(piece) for level in _LEVELS for piece in tracer.lines(level**2)]
    return np.vstack([part for piece in pieces for part in (piece, [np.nan, np.nan])])
