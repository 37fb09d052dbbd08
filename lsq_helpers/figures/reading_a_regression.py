"""Figures for chapter 13: what a coefficient means, and how far to trust it."""

import numpy as np
from matplotlib.patches import Polygon
from numpy.typing import ArrayLike
from scipy.special import stdtrit

from .. import live
from ..inputs import Array
from ..language import translator
from ..live.style import BLUE, GREEN, GREY, INK, ORANGE, PALE, SKY
from .drawing import line, number, segments, strokes, trace

_ = translator(__file__)


def confounder(exercise: ArrayLike, cholesterol: ArrayLike, age: ArrayLike) -> None:
    """Cholesterol against exercise, as the part that age accounts for is taken out of both."""
    points, ages = np.column_stack([exercise, cholesterol]), np.array(age, float)
    centre, years = points.mean(axis=0), ages - ages.mean()
    from_age = np.outer(years, years @ points / (years @ years))
    shares = live.steps(0, 1, 0.02)
    clouds = {share: points - share * from_age for share in shares}
    slopes = {share: np.polyfit(cloud[:, 0], cloud[:, 1], 1)[0] for share, cloud in clouds.items()}
    figure, (left, right) = live.subplots(1, 2, width_ratios=[3, 2])
    low, high = centre + [[-0.6, -0.65], [0.6, 0.85]] * np.ptp(points, axis=0)
    left.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), title=_("One line through everyone"))
    left.set(xlabel=_("exercise, hours a week"), ylabel=_("cholesterol, mmol/L"))
    right.set(
        xlabel=_("share of age removed"), ylabel=_("slope"), title=_("The slope of that line")
    )
    right.xaxis.set_major_formatter("{x:.0%}")
    right.axhline(0, color=PALE, linewidth=1.5)
    right.plot(shares, list(slopes.values()), color=GREY)
    thirds = np.array_split(np.argsort(ages), 3)
    groups = []
    for rows, style, colour in zip(thirds, "o^s", [BLUE, GREEN, ORANGE], strict=True):
        usual = f"{ages[rows].mean():.0f}"
        groups.append(
            line(left, f"age {usual}", style, color=colour, markersize=6, label=_(t"age {usual}"))
        )
    left.legend(loc="upper center", ncols=3, handletextpad=0, borderaxespad=0)
    graph = line(left, "line", color=INK)
    dot = line(right, "slope", "o", color=INK, markersize=11, clip_on=False)
    ends = np.array([low[0], high[0]])

    def update(share: float) -> str:
        moved = clouds[share]
        for group, rows in zip(groups, thirds, strict=True):
            trace(group, moved[rows])
        graph.set_data(ends, centre[1] + slopes[share] * (ends - centre[0]))
        trace(dot, (share, slopes[share]))
        spread = moved[:, 0].std()
        return _(t"slope = {number(slopes[share])}     spread of exercise = {spread:.2f}")

    live.show(
        figure,
        update,
        moving=[groups, graph, dot],
        description=_(
            "Left: cholesterol against exercise for three age groups, and one line through them "
            "all. Right: that line's slope. As age is removed, the groups slide together and the "
            "slope turns from positive to negative."
        ),
        share=live.Slider(_("age removed"), shares, 0, format="{:.0%}"),
    )


def intervals() -> None:
    """Confidence intervals for w₁ from 100 samples of y = x₁ + x₂ + noise."""
    rng = np.random.default_rng(3)
    sizes, samples = [5, 10, 20, 40, 80, 160], np.arange(1, 101)
    columns, noise = rng.normal(size=(sizes[-1], 2)), rng.normal(size=(sizes[-1], len(samples)))
    figure, axes = live.subplots()
    axes.set(xlim=(0, 101), ylim=(-2, 4), xlabel=_("sample"), ylabel="$w_1$")
    truth = line(
        axes, "truth", "--", color=INK, linewidth=1.5, label=_("the true weight"), zorder=3
    )
    truth.set_data([0, 101], [1, 1])
    hits = line(axes, "hits", color=SKY, linewidth=2, label=_("holds it"))
    misses = line(axes, "misses", color=ORANGE, linewidth=5, label=_("misses it"))
    misses.set_solid_capstyle("butt")
    dots = line(axes, "estimates", "o", color=INK, markersize=2.5)
    figure.legend(loc="outside upper center", ncols=3, fontsize=14)

    def update(m: int, rho: float, level: float) -> str:
        # Made from perpendicular columns, so that the correlation is exactly the slider's.
        ones, x2, other = np.sqrt(m) * np.linalg.qr(np.c_[np.ones(m), columns[:m]]).Q.T
        X = np.c_[ones, rho * x2 + np.sqrt(1 - rho**2) * other, x2]
        Y, inverse = (X[:, 1] + X[:, 2])[:, None] + noise[:m], np.linalg.inv(X.T @ X)
        W = inverse @ X.T @ Y
        errors = np.sqrt(np.sum((Y - X @ W) ** 2, axis=0) / (m - 3) * inverse[1, 1])
        half = stdtrit(m - 3, (1 + level) / 2) * errors
        missed = np.abs(W[1] - 1) > half
        lows, highs = np.c_[samples, W[1] - half], np.c_[samples, W[1] + half]
        trace(hits, segments(lows[~missed], highs[~missed]))
        trace(misses, segments(lows[missed], highs[missed]))
        dots.set_data(samples, W[1])
        return _(
            t"misses: {missed.sum()} of 100     mean width = {2 * half.mean():.2f}"
            t"     VIF = {1 / (1 - rho**2):.1f}"
        )

    live.show(
        figure,
        update,
        moving=[hits, misses, dots, truth],
        description=_(
            "A hundred vertical intervals, each round the estimate from one sample, and a dashed "
            "level line at the true weight. Most intervals cross the line. The few that miss it "
            "are drawn thick."
        ),
        m=live.Slider("m", sizes, 20),
        rho=live.Slider(_("correlation"), [*live.steps(0, 0.9, 0.1), 0.95], 0, format="{:.2f}"),
        level=live.Slider(_("level"), [0.5, 0.8, 0.9, 0.95, 0.99], 0.95, format="{:.0%}"),
    )


def bands() -> None:
    """The 95% confidence and prediction bands of a line through m points, one of them dragged."""
    rng = np.random.default_rng(5)
    sizes = [5, 6, 8, 10, 15, 20, 30, 50, 75, 100, 150, 200, 300]
    inputs = 2 + 6 * (np.arange(sizes[-1]) * (np.sqrt(5) - 1) / 2 % 1)  # any first m spread evenly
    sample = np.c_[inputs, 1 + 0.5 * inputs + rng.normal(size=len(inputs))]
    grid = np.linspace(0, 14, 57)
    figure, axes = live.subplots()
    axes.set(xlim=(0, 14), ylim=(-4, 13), xlabel="$x$", ylabel="$y$")
    inner = Polygon([(0, 0)], gid="confidence", color=SKY, alpha=0.45, linewidth=0, zorder=1)
    inner.set_label(_("confidence band: the true line"))
    axes.add_patch(inner)
    outer = line(axes, "prediction", "--", color=ORANGE, label=_("prediction band: a new point"))
    dots = line(axes, "points", "o", color=GREY, markersize=4.5)
    graph, cut = line(axes, "line", color=BLUE), line(axes, "cut", ":", color=INK, linewidth=2)
    held = line(axes, "held", "o", color=INK, clip_on=False)
    figure.legend(loc="outside upper center", ncols=2, fontsize=14)

    def update(m: int, x0: float, point: Array) -> str:
        x, y = np.vstack([sample[: m - 1], point]).T
        places, centred = np.r_[grid, x0], x - x.mean()
        slope = centred @ y / (centred @ centred)
        r, fitted = y - y.mean() - slope * centred, y.mean() + slope * (places - x.mean())
        h = 1 / m + (places - x.mean()) ** 2 / (centred @ centred)
        narrow, wide = stdtrit(m - 2, 0.975) * np.sqrt(r @ r / (m - 2) * np.array([h, 1 + h]))
        edges = [np.c_[grid, (fitted + half)[:-1]] for half in (narrow, -narrow, wide, -wide)]
        inner.set_xy(np.vstack([edges[0], edges[1][::-1]]))
        trace(outer, strokes(edges[2:]))
        graph.set_data(grid[[0, -1]], fitted[[0, -2]])
        cut.set_data([x0, x0], [fitted[-1] - wide[-1], fitted[-1] + wide[-1]])
        trace(dots, sample[: m - 1])
        trace(held, point)
        return _(
            t"prediction at x₀ = {number(fitted[-1])}     confidence: ±{narrow[-1]:.2f}"
            t"     new point: ±{wide[-1]:.2f}"
        )

    live.show(
        figure,
        update,
        moving=[inner, outer, dots, graph, cut, held],
        description=_(
            "Points, their fitted line, a shaded confidence band close to the line and a dashed "
            "prediction band further out. Both bands are narrowest in the middle of the data, and "
            "widen beyond them."
        ),
        m=live.Slider("m", sizes, 10),
        x0=live.Slider("x₀", live.steps(0, 14, 0.5), 5, format="{:.1f}"),
        point=live.Handle(_("one of the points"), axes, (7, 4.5), snap=0.1),
    )
