"""Figures for chapter 3: polynomials of every degree, and how well their weights are determined."""

from functools import cache

import numpy as np
from matplotlib.ticker import LogLocator
from numpy.typing import ArrayLike

import lsq_helpers as lsq

from .. import live
from ..inputs import Array
from ..language import translator
from ..live.style import BLUE, GREEN, GREY, INK, ORANGE, PINK
from .drawing import line, number, plane, segments, trace, vector
from .error_panels import FitAndErrors, copy_of_points, legend_above

_ = translator(__file__)

MAX_DEGREE = 11


def degrees(x: ArrayLike, y: ArrayLike, x_val: ArrayLike, y_val: ArrayLike) -> None:
    """A polynomial through points that can be dragged, beside its errors at every degree."""
    (x, y), validation = copy_of_points(x, y), copy_of_points(x_val, y_val)
    panels = FitAndErrors(np.r_[x, validation[0]], np.r_[y, validation[1]], _("degree"))
    panels.show_validation(*validation)
    choices = _degree_axis(panels)

    def update(degree: int, points: Array) -> str:
        curves, errors = _fits(points[:, 0], points[:, 1], *validation, panels.grid)
        trace(panels.points, points)
        readout = panels.draw(curves[degree], choices, errors, degree)
        if degree >= (distinct := len(np.unique(points[:, 0]))):
            drawn = distinct - 1
            return _(t"degree {degree}: too few distinct x to fix it. Drawn: degree {drawn}.")
        return _(t"degree {degree}:   {readout}")

    snap = 10 ** np.floor(np.log10(min(np.ptp(panels.grid), np.ptp(panels.heights)) / 100))
    live.show(
        panels.figure,
        update,
        moving=panels.moving,
        description=_(
            "Left: training points, validation points and the least-squares polynomial. Right: "
            "both errors against the degree. The training error only falls; the validation error "
            "falls and then rises, as the curve starts to swing between the training points."
        ),
        degree=live.Slider(_("degree"), range(MAX_DEGREE + 1), 1, format="{:d}"),
        points=live.Handle(_("training point"), panels.left, np.column_stack([x, y]), snap=snap),
    )


def sample_size(x: ArrayLike, y: ArrayLike, x_val: ArrayLike, y_val: ArrayLike) -> None:
    """A polynomial fitted to the first m points, beside its errors at every degree."""
    (xs, ys), validation = copy_of_points(x, y), copy_of_points(x_val, y_val)
    if len(np.unique(xs[: MAX_DEGREE + 1])) <= MAX_DEGREE:
        raise ValueError(f"x must start with {MAX_DEGREE + 1} distinct values.")
    panels = FitAndErrors(xs, ys, _("degree"))
    panels.points.set_markersize(5)
    panels.left.set_title(_("The first $m$ points"))
    choices = _degree_axis(panels)
    fits = cache(lambda m: _fits(xs[:m], ys[:m], *validation, panels.grid))

    def update(m: int, degree: int) -> str:
        curves, errors = fits(m)
        panels.points.set_data(xs[:m], ys[:m])
        return panels.draw(curves[degree], choices, errors, degree)

    sizes = np.geomspace(MAX_DEGREE + 1, len(xs), 30).round().astype(int)
    live.show(
        panels.figure,
        update,
        moving=panels.moving,
        description=_(
            "Left: a polynomial fitted to a growing sample. Right: training and validation error "
            "against the degree. With more points the two errors close in on each other, and a "
            "high degree does little harm."
        ),
        m=live.Slider(_("points m"), sizes, format="{:d}"),
        degree=live.Slider(_("degree"), range(MAX_DEGREE + 1), 9, format="{:d}"),
    )


def _degree_axis(panels: FitAndErrors) -> Array:
    panels.right.set(xlim=(-0.5, MAX_DEGREE + 0.5), xticks=range(MAX_DEGREE + 1))
    return np.arange(MAX_DEGREE + 1.0)


def _fits(x: Array, y: Array, x_val: Array, y_val: Array, grid: Array) -> tuple[Array, Array]:
    """Each degree's curve on `grid`, and its training and validation errors.

    Polynomials made orthonormal on the points give every degree in one pass, however the points
    are bunched. Degrees that the points cannot determine repeat the highest one that they can.
    """
    m = len(x)
    t = (np.r_[x, x_val, grid] - x.mean()) / np.ptp(grid)
    Q = np.zeros((MAX_DEGREE + 1, len(t)))
    Q[0] = m**-0.5
    for k in range(1, min(len(np.unique(x)), MAX_DEGREE + 1)):
        q = t * Q[k - 1]
        for _pass in range(2):  # the second pass removes what rounding left of the first
            q -= (Q[:k, :m] @ q[:m]) @ Q[:k]
        Q[k] = q / np.linalg.norm(q[:m])
    return FitAndErrors.score(np.cumsum((Q[:, :m] @ y)[:, None] * Q, axis=0), y, y_val)


def basis(x: ArrayLike, y: ArrayLike) -> None:
    """The three terms of a parabola, and their sum beside the data. It opens on the best line."""
    xs, ys = copy_of_points(x, y)
    straight, bent = (lsq.fit_polynomial(xs, ys, degree) for degree in (1, 2))
    start, best = np.r_[straight.intercept, straight.coef, 0], np.r_[bent.intercept, bent.coef]
    # Each weight gets few stops, as the three sliders multiply. Five steps lead to the parabola.
    step = 0.05 * max(1, np.ceil(np.abs(best - start).max().round(9) / 0.25))
    stops = start + np.outer(np.arange(-4, 10), np.where(best < start, -step, step))
    grid, top = np.linspace(xs.min() - 0.3, xs.max() + 0.3, 53), 1.7 * (np.abs(ys).max() or 1)
    figure, (left, right) = live.subplots(1, 2)
    for axes in (left, right):
        plane(axes, (grid[0], grid[-1]), (-top, top), xlabel="$x$", ylabel="$y$")
        axes.set_aspect("auto")
        axes.locator_params(nbins=5)
    terms = [
        line(left, f"term {power}", style, color=colour, label=label)
        for power, (style, colour, label) in enumerate(
            [(":", INK, "$w_0$"), ("--", ORANGE, "$w_1 x$"), ("-", PINK, "$w_2 x^2$")]
        )
    ]
    misses = line(right, "residuals", color=GREY, linewidth=2)
    total = line(
        right, "sum", color=GREEN, linewidth=3, label=_("their sum, $w_0 + w_1 x + w_2 x^2$")
    )
    (points,) = right.plot(xs, ys, "o", color=BLUE)
    for axes in (left, right):
        legend_above(axes, size=15)

    def update(w0: float, w1: float, w2: float) -> str:
        w = np.array([w0, w1, w2])
        parts = np.vander(grid, 3, increasing=True) * w
        for term, part in zip(terms, parts.T, strict=True):
            term.set_data(grid, part)
        total.set_data(grid, parts.sum(axis=1))
        fitted = np.vander(xs, 3, increasing=True) @ w
        trace(misses, segments(np.c_[xs, ys], np.c_[xs, fitted]))
        readout = _(t"w = {vector(w)},   sum of squared residuals {np.sum((ys - fitted) ** 2):.3f}")
        if np.abs(fitted).max() > top:
            return _(t"{readout}   (curve cut off)")
        return _(t"{readout}   (the least possible)") if np.array_equal(w, best) else readout

    live.show(
        figure,
        update,
        moving=[terms, misses, total, points],
        description=_(
            "Left: a constant, a line through the origin and a parabola through the origin, each "
            "scaled by its weight. Right: their sum, with its residuals at the data."
        ),
        **{
            f"w{j}": live.Slider(
                f"w{index}", stops[:, j], start[j], special=[best[j]], format="{:z.2f}"
            )
            for j, index in enumerate("₀₁₂")
        },
    )


def stretch(x: ArrayLike) -> None:
    """How far X, with rows (1, x), stretches each unit vector of weights as the x are shifted."""
    xs = copy_of_points(x, x)[0]
    if not np.ptp(xs):
        raise ValueError("x needs two distinct values, or the smallest stretch is zero.")
    shifts, angles = live.steps(0, 5, 0.25), live.steps(0, 180, 1)
    designs = {shift: np.vander(xs + shift, 2, increasing=True) for shift in shifts}
    extremes = np.array([np.linalg.svd(X, compute_uv=False) for X in designs.values()])
    ends = np.array([min(xs.min(), 0) - 0.5, max(xs.max() + shifts[-1], 0) + 0.5])
    top = np.hypot(1, np.abs(ends).max())
    figure, (left, right) = live.subplots(1, 2)
    plane(left, tuple(ends), (-top, top), xlabel="$x$", ylabel="$w_0 + w_1 x$")
    left.set(aspect="auto", title=_(r"The line with $w = (\cos\theta,\ \sin\theta)$"))
    right.set(xlim=(0, 180), xticks=range(0, 181, 45), xlabel=_("direction θ, in degrees"))
    right.set(yscale="log", ylim=(extremes.min() / 1.5, extremes.max() * 1.5))
    right.set(ylabel=r"$\Vert Xw\Vert$", title=_("Its stretch"))
    right.yaxis.set_major_formatter("{x:g}")
    if extremes.max() < 1e3 * extremes.min():  # over more decades, the labels would crowd
        right.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    graph, stems = line(left, "line", color=GREEN), line(left, "stems", color=BLUE)
    entries = line(left, "entries", "o", color=BLUE)
    bounds = line(right, "bounds", ":", color=GREY, linewidth=1.5)
    curve = line(right, "stretches", color=INK, linewidth=2)
    dot = line(right, "stretch", "o", color=BLUE, markersize=11, clip_on=False)

    def update(angle: float, shift: float) -> str:
        X, radians = designs[shift], np.radians(np.r_[angle, angles])
        W = np.array([np.cos(radians), np.sin(radians)])
        sizes, (largest, smallest) = np.linalg.norm(X @ W, axis=0), np.linalg.svd(X)[1]
        tips = np.c_[X[:, 1], X @ W[:, 0]]
        graph.set_data(ends, W[0, 0] + W[1, 0] * ends)
        trace(stems, segments(tips * (1, 0), tips))
        trace(entries, tips)
        trace(bounds, segments([(0, smallest), (0, largest)], [(180, smallest), (180, largest)]))
        curve.set_data(angles, sizes[1:])
        trace(dot, (angle, sizes[0]))
        digits = max(2, 1 - int(np.floor(np.log10(smallest))))  # x far from 0 makes it tiny
        ratio = f"{number(largest)} / {number(smallest, digits)} = {largest / smallest:.3g}"
        return _(t"stretch {number(sizes[0], digits)}        κ = largest / smallest = {ratio}")

    live.show(
        figure,
        update,
        moving=[graph, stems, entries, bounds, curve, dot],
        description=_(
            "Left: a line whose weights have length 1, with its heights at the data's x. Right: "
            "the length of that vector of heights, for every direction of the weights. As the x "
            "move away from zero, the largest length grows and the smallest shrinks."
        ),
        angle=live.Slider(_("direction θ"), angles[::2], 30, format="{:.0f}°"),
        shift=live.Slider(_("shift of x"), shifts, 0, format="{:.2f}"),
    )
