"""Figures for chapter 0: a first meeting with least squares."""

import numpy as np
from matplotlib.colors import to_rgba
from matplotlib.patches import Polygon
from numpy.typing import ArrayLike

import lsq_helpers as lsq

from .. import live
from ..inputs import Array
from ..language import translator
from ..live.style import BLUE, GREY, INK, ORANGE
from .drawing import line, number, segments, trace

_ = translator(__file__)

SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])


def beat_the_computer(x: ArrayLike, y: ArrayLike) -> None:
    """A line set by hand, a square on each of its misses, and their total beside the least."""
    points = np.column_stack([x, y]).astype(float)
    hours, marks = points.T
    best = lsq.fit_linear(hours, marks)
    least = best.residuals @ best.residuals
    low, high = np.minimum(points.min(axis=0) - 1, 0), points.max(axis=0) + 2
    width, height = high - low
    figure, (left, right) = live.subplots(1, 2, width_ratios=[width, height])
    left.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), aspect="equal", **_axis_labels())
    left.set_title(_("A square on each miss"))
    right.set(xlim=(0, height), ylim=(0, height), aspect="equal", xticks=[], yticks=[])
    right.set_title(_("Their total area, as one square"))
    look = {"fc": to_rgba(ORANGE, 0.25), "ec": ORANGE, "linewidth": 1.5}
    squares = [
        left.add_patch(Polygon(SQUARE, gid=f"square {i}", **look)) for i in range(len(hours))
    ]
    total = right.add_patch(Polygon(SQUARE, gid="total", label=_("yours"), **look))
    target = Polygon(np.sqrt(least) * SQUARE, gid="least", label=_("the computer's"), fill=False)
    right.add_patch(target).set(color=BLUE, linewidth=3, linestyle="--", clip_on=False)
    right.legend(loc="upper center", bbox_to_anchor=(0.5, 0), ncols=2, fontsize=14, columnspacing=1)
    guess, dots = line(left, "line", color=INK), line(left, "points", "o", color=INK)
    trace(dots, points)
    ends = np.array(left.get_xlim())

    def update(intercept: float, slope: float) -> str:
        misses = marks - (intercept + slope * hours)
        guess.set_data(ends, intercept + slope * ends)
        corners = points[:, None] - misses[:, None, None] * SQUARE
        for square, outline in zip(squares, corners, strict=True):
            square.set_xy(outline)
        area = misses @ misses
        total.set_xy(np.sqrt(area) * SQUARE)
        verdict = _("A tie! No line does better.") if np.isclose(area, least) else ""
        inside = all(left.viewLim.contains(*corner) for corner in corners.reshape(-1, 2))
        if not inside or area > height**2:
            verdict += "   " + _("Some squares overflow the picture.")
        totals = _(t"Your total: {area:.2f}.   The computer's: {least:.2f}.")
        return f"{totals}   {verdict}".rstrip()

    live.show(
        figure,
        update,
        moving=[squares, total, target, guess, dots],
        description=_(
            "Left: points and a line, with a square drawn on each vertical miss. Right: one square "
            "with their total area, round a dashed square with the least possible area."
        ),
        intercept=live.Slider(
            _("intercept"), live.steps(0, 4, 0.1), 3, special=[best.intercept], format="{:.2f}"
        ),
        slope=live.Slider(
            _("slope"), live.steps(-0.2, 0.8, 0.05), 0, special=best.coef, format="{:.2f}"
        ),
    )


def line_and_curve(x: ArrayLike, y: ArrayLike) -> None:
    """Points to drag, their least-squares line, and the polynomial through all of them.

    A slider adds to the middle point's height, for pages on which nothing can be dragged.
    """
    start = np.column_stack([x, y]).astype(float)
    if len(np.unique(start[:, 0])) < len(start):
        raise ValueError("No curve passes through two points with the same x: make the x differ.")
    low, high = start.min(axis=0), start.max(axis=0)
    grid = np.linspace(low[0] - 1, high[0] + 1, 101)
    middle = len(start) // 2
    figure, axes = live.subplots()
    axes.set(
        xlim=(grid[0] - 0.2, grid[-1] + 0.2), ylim=(low[1] - 3, high[1] + 14), **_axis_labels()
    )
    axes.locator_params(axis="y", nbins=5, steps=[1, 2, 5, 10])
    cursor = line(axes, "cursor", ":", color=GREY, linewidth=1.5)
    curve = line(axes, "curve", "--", color=ORANGE, label=_("the curve through every point"))
    fitted = line(axes, "line", color=BLUE, label=_("the least-squares line"))
    stem = line(axes, "luck", color=INK, linewidth=1.5)
    dots = line(axes, "points", "o", color=INK, clip_on=False)
    guesses = [
        line(axes, "line's guess", "s", color=BLUE, markersize=10),
        line(axes, "curve's guess", "D", color=ORANGE, markersize=9),
    ]
    figure.legend(handles=[fitted, curve], loc="outside upper center", ncols=2, fontsize=14)

    def update(luck: float, at: float, rings: Array) -> str:
        points = rings.copy()
        points[middle, 1] += luck
        trace(stem, [rings[middle], points[middle]])
        fits = [
            lsq.fit_polynomial(points[:, 0], points[:, 1], degree)
            for degree in (1, len(points) - 1)
        ]
        said = [fit.predict(at) for fit in fits]
        for fit, graph, guess, value in zip(fits, [fitted, curve], guesses, said, strict=True):
            graph.set_data(grid, fit.predict(grid))
            trace(guess, (at, value))
        trace(cursor, segments(*((at, end) for end in axes.get_ylim())))
        trace(dots, points)
        by_line, by_curve = (number(value, 1) for value in said)
        told = _(t"At x = {number(at, 1)} the line predicts {by_line}, and the curve {by_curve}.")
        seen = all(axes.viewLim.containsy(value) for value in said)
        return told if seen else told + "   " + _("A prediction is off the picture.")

    live.show(
        figure,
        update,
        moving=[cursor, curve, fitted, guesses, stem, dots],
        description=_(
            "Points with a straight line that passes between them, and a dashed curve that passes "
            "through every one and shoots upwards beyond the first and the last."
        ),
        luck=live.Slider(_("luck"), live.steps(-1.5, 1.5, 0.25), 0, format="{:+.2f}"),
        at=live.Slider(_("predict at x"), grid[::5], grid[-1], format="{:.1f}"),
        rings=live.Handle(_("point"), axes, start, along="y", snap=0.25),
    )


def _axis_labels() -> dict[str, str]:
    return {"xlabel": _("hours of study, $x$"), "ylabel": _("mark, $y$")}
