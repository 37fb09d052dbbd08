"""Figures for chapter 11: residual plots, unequal noise, leverage and Huber's loss."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

import lsq_helpers as lsq

from .. import live, robust
from ..inputs import Array
from ..language import translator
from ..live.style import BLUE, GREEN, GREY, INK, ORANGE, PALE, PINK
from .drawing import line, number, segments, trace

_ = translator(__file__)


def residual_plots(data: Mapping[str, tuple[ArrayLike, ArrayLike]]) -> None:
    """Each named (x, y) with its least-squares line, beside its residuals against ŷ."""
    points = {name: np.column_stack(pair).astype(float) for name, pair in data.items()}
    fits = {name: lsq.fit_linear(*xy.T) for name, xy in points.items()}
    plots = {
        name: np.c_[fit.predict(points[name][:, 0]), fit.residuals] for name, fit in fits.items()
    }
    figure, (left, right) = live.subplots(1, 2)
    for axes, shown in [(left, points), (right, plots)]:
        across, up = np.vstack(list(shown.values())).T
        axes.set(xlim=_around(across, 0.06), ylim=_around(up, 0.08))
    left.set(xlabel="$x$", ylabel="$y$", title=_("The data and the line"))
    right.set(
        xlabel=_(r"prediction $\hat y$"), ylabel=_("residual $r$"), title=_("The residual plot")
    )
    right.axhline(0, color=BLUE)
    fitted = line(left, "fit", color=BLUE)
    dots = line(left, "data", "o", color=INK, markeredgecolor="white")
    residuals = line(right, "residuals", "o", color=INK, markeredgecolor="white")

    def update(name: str) -> str:
        fit = fits[name]
        _straight(fitted, left, np.r_[fit.intercept, fit.coef])
        trace(dots, points[name])
        trace(residuals, plots[name])
        return _(
            t"intercept {number(fit.intercept)},   slope {number(fit.coef[0])},   "
            t"R² = {fit.r_squared:.2f}"
        )

    live.show(
        figure,
        update,
        moving=[fitted, dots, residuals],
        description=_(
            "Left: one of several data sets, with its least-squares line. Right: its "
            "residuals against its predictions, where a bend, a fan or a stray point stands out."
        ),
        name=live.Choice(_("data set"), points),
    )


def unequal_noise(x: ArrayLike, truth: ArrayLike, loudest: float, ratio: float) -> None:
    """Lines fitted with row weights 1/σᵢᵖ, where σᵢ grows evenly from loudest/ratio to loudest."""
    x, truth = np.sort(np.array(x, float)), np.array(truth, float)
    X, powers = _with_ones(x), live.steps(0, 4, 0.1)
    noise = np.random.default_rng(1).normal(size=(15, len(x)))
    ratios = live.Slider(_("noisiest ÷ quietest"), range(1, 21), ratio)

    def spreads(ratio: float) -> tuple[Array, Array, Array]:
        """Each σᵢ, and for each power the matrix that takes y to w and the slope's deviation."""
        sigma = np.linspace(loudest / ratio, loudest, len(x))
        roots = sigma ** (-powers[:, None, None] / 2)
        to_w = np.linalg.pinv(roots.mT * X) * roots
        return sigma, to_w, np.linalg.norm(to_w[:, 1] * sigma, axis=1)

    known = {ratio: spreads(ratio) for ratio in ratios.values}
    figure, (left, right) = live.subplots(1, 2)
    left.set(
        xlim=_around(x, 0.04), xlabel="$x$", ylabel="$y$", title=_("Fits to 15 samples (dots: one)")
    )
    left.set_ylim(_around(X @ truth + np.outer([loudest, 0], noise[0]), 0.2))
    right.set(xlim=(-0.1, 4.1), ylim=(0, 1.1 * max(found[-1].max() for found in known.values())))
    right.set(
        xlabel=_(r"power $p$ in $c_i = 1/\sigma_i^p$"), title=_("Standard deviation of the slope")
    )
    bars = line(left, "bars", color=GREY, linewidth=1)
    dots = line(left, "sample", "o", color=INK, markersize=5)
    fits = line(left, "fits", color=BLUE, linewidth=1, alpha=0.7)
    plain = line(right, "unweighted", "--", color=GREY, linewidth=1.5, label=_("unweighted"))
    curve = line(right, "spread", color=BLUE, label=_("weighted"))
    chosen = line(right, "chosen", "o", color=BLUE, markersize=12, markeredgecolor="white")
    right.legend(loc="lower left", ncols=2)

    def update(p: float, ratio: float) -> str:
        (sigma, to_w, spread), at = known[ratio], powers.tolist().index(p)
        samples = X @ truth + sigma * noise
        dots.set_data(x, samples[0])
        trace(bars, segments(np.c_[x, samples[0] - sigma], np.c_[x, samples[0] + sigma]))
        ends = samples @ to_w[at].T @ X[[0, -1]].T
        trace(fits, segments(*(np.c_[np.full(len(ends), x[i]), ends[:, i]] for i in (0, -1))))
        plain.set_data([0, 4], spread[[0, 0]])
        curve.set_data(powers, spread)
        trace(chosen, (p, spread[at]))
        return _(
            t"The slope's standard deviation is {spread[at]:.3f}.   Unweighted: {spread[0]:.3f}."
        )

    live.show(
        figure,
        update,
        moving=[bars, fits, dots, plain, curve, chosen],
        description=_(
            "Left: points whose error bars grow from left to right, and lines fitted to fifteen "
            "such samples. Right: the slope's standard deviation against the power in the row "
            "weights, a valley with its lowest point at 2."
        ),
        p=live.Slider(_("power p"), powers, 0, special=[2], format="{:.1f}"),
        ratio=ratios,
    )


def leverage(x: ArrayLike, y: ArrayLike, point: ArrayLike) -> None:
    """The line with and without one more point, and the leverage of every row."""
    cloud, start = np.column_stack([x, y]).astype(float), np.array(point, float)
    # With three distinct x, any one row can be left out and the line is still determined.
    counts = [k for k in range(3, len(cloud) + 1) if len(set(cloud[:k, 0])) >= 3]
    across, up = np.vstack([cloud, start]).T
    cloud_fit = lsq.fit_linear(*cloud.T)
    # Sliding the cloud along its own line brings the point into its middle, with no dragging.
    slides = np.linspace(0, start[0] - cloud[:, 0].mean(), 12).round(12)
    far = cloud[:, 0].max() + 2 * np.ptp(cloud[:, 0])
    xlim = _around(np.r_[across, far, cloud[:, 0] + slides[-1]], 0.05)
    figure, (left, right) = live.subplots(1, 2)
    left.set_xlim(xlim)
    trend = cloud_fit.predict(xlim)
    left.set(ylim=_around(np.r_[up, trend], 0.25), xlabel="$x$", ylabel="$y$")
    right.set(xlim=xlim, ylim=(0, 1.05), xlabel="$x$", title=_("Leverage $h_i$"))
    without = line(left, "without", "--", color=GREY, label=_("without the square"))
    fitted = line(left, "with", color=BLUE, label=_("with it"))
    left.legend(loc="lower center", bbox_to_anchor=(0.5, 0.97), ncols=2)
    dots = line(left, "cloud", "o", color=INK, markersize=6)
    residual = line(left, "residual", color=ORANGE, linewidth=1.5)
    extra = line(left, "point", "s", color=ORANGE, markersize=10, clip_on=False)
    stems = line(right, "stems", color=PALE, linewidth=1.5)
    heads = line(right, "leverages", "o", color=INK, markersize=6)
    own = line(right, "own leverage", "s", color=ORANGE, markersize=10, clip_on=False)

    def update(point: Array, slide: float, count: int) -> str:
        rows = cloud[:count] + slide * np.r_[1, cloud_fit.coef]
        x, y = np.vstack([rows, point]).T
        X = _with_ones(x)
        w, others, h = lsq.solve_qr(X, y), lsq.solve_qr(X[:-1], y[:-1]), robust.leverage(X)
        _straight(fitted, left, w)
        _straight(without, left, others)
        trace(dots, rows)
        trace(extra, point)
        trace(residual, segments(point, (x[-1], X[-1] @ w)))
        trace(stems, segments(np.c_[x, 0 * h], np.c_[x, h]))
        heads.set_data(x[:-1], h[:-1])
        trace(own, (x[-1], h[-1]))
        return _(
            t"leverage {h[-1]:.2f},   residual {number(y[-1] - X[-1] @ w)},   "
            t"left-out residual {number(y[-1] - X[-1] @ others)},   "
            t"Cook's distance {robust.cooks_distance(X, y)[-1]:.2f}"
        )

    live.show(
        figure,
        update,
        moving=[without, fitted, residual, dots, extra, stems, heads, own],
        description=_(
            "Left: a cloud of points and one more, with the least-squares line with and without "
            "it. Right: each point's leverage, which grows towards 1 with its distance from the "
            "middle of the x values."
        ),
        point=live.Handle(_("the extra point"), left, start, snap=0.1),
        slide=live.Slider(_("slide the rows"), slides, 0),
        count=live.Slider(_("number of rows"), counts, len(cloud)),
    )


def huber(x: ArrayLike, y: ArrayLike, outlier: ArrayLike, delta: float) -> None:
    """Lines under squared and Huber loss, and each point's pull.

    The outlier can be dragged, and a slider makes a second one of the first row.
    """
    cloud, start = np.column_stack([x, y]).astype(float), np.array(outlier, float)
    across, up = np.vstack([cloud, start]).T
    figure, (left, right) = live.subplots(1, 2)
    left.set(xlim=_around(across, 0.05), ylim=_around(up, 0.35), xlabel="$x$", ylabel="$y$")
    left.set_title(_("Two lines, and the band within δ"))
    reach = np.ptp(left.get_ylim())
    slider = live.Slider("δ", delta * live.steps(0.5, 7, 0.25), delta)
    lifts = np.linspace(0, 0.95 * (left.get_ylim()[1] - cloud[0, 1]), 17)
    highest = 1.1 * slider.values[-1]
    right.set(xlim=(-reach, reach), ylim=(-highest, highest), xlabel=_("residual $r$"))
    right.set_title(_("Pull: half the slope of the loss"))
    right.axhline(0, color=PALE, linewidth=1.2, zorder=0)
    right.plot([-reach, reach], [-reach, reach], "--", color=BLUE, label=_("squared loss"))
    (band,) = left.fill([0], [0], gid="band", fc=to_rgba(GREEN, 0.15))
    squared, bounded = line(left, "squared", "--", color=BLUE), line(left, "huber", color=GREEN)
    dots = line(left, "cloud", "o", color=INK, markersize=6)
    extra = line(left, "point", "s", color=ORANGE, markersize=10, clip_on=False)
    pull = line(right, "pull", color=GREEN, label=_("Huber's loss"))
    pulls = line(right, "pulls", "o", color=INK, markersize=5)
    own = line(right, "own pull", "s", color=ORANGE, markersize=10, clip_on=False)
    lifted = line(left, "lifted", "^", color=PINK, markersize=12)
    lifted_pull = line(right, "lifted pull", "^", color=PINK, markersize=12)
    right.legend(loc="upper left")

    def update(outlier: Array, lift: float, delta: float) -> str:
        x, y = np.vstack([cloud, outlier]).T
        y[0] += lift
        X = _with_ones(x)
        plain, w = lsq.solve_qr(X, y), robust.solve_huber(X, y, delta)
        _straight(squared, left, plain)
        _straight(bounded, left, w)
        middle, half = np.asarray(bounded.get_xydata()), np.array([0, delta])
        band.set_xy(np.vstack([middle + half, middle[::-1] - half]))
        dots.set_data(x[:-1], y[:-1])
        trace(lifted, (x[0], y[0]))
        trace(extra, outlier)
        r = y - X @ w
        pull.set_data([-reach, -delta, delta, reach], [-delta, -delta, delta, delta])
        pulls.set_data(r[:-1], r[:-1].clip(-delta, delta))
        trace(own, (r[-1], r[-1].clip(-delta, delta)))
        trace(lifted_pull, (r[0], r[0].clip(-delta, delta)))
        return _(
            t"Slope {number(plain[1])} by least squares, {number(w[1])} by Huber.   "
            t"The square's row weight is {delta / max(abs(r[-1]), delta):.2f}."
        )

    live.show(
        figure,
        update,
        moving=[band, squared, bounded, dots, lifted, extra, pull, pulls, lifted_pull, own],
        description=_(
            "Left: points near a line, an outlier, and a point that can be raised. The "
            "least-squares line tilts towards both and Huber's barely does. Right: pull against "
            "residual, unlimited for squared loss and capped at δ for Huber's."
        ),
        outlier=live.Handle(_("the outlier"), left, start, snap=0.1),
        lift=live.Slider(_("raise the triangle"), lifts, 0, format="{:.2g}"),
        delta=slider,
    )


def _with_ones(x: ArrayLike) -> Array:
    return np.vander(np.asarray(x), 2, increasing=True)


def _around(values: Array, margin: float) -> tuple[float, float]:
    room = margin * (np.ptp(values) or 1)
    return values.min() - room, values.max() + room


def _straight(artist: Line2D, axes: Axes, w: Array) -> None:
    """The line w₀ + w₁x, right across the axes."""
    ends = np.array(axes.get_xlim())
    artist.set_data(ends, w[0] + w[1] * ends)
