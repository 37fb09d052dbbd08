"""Figures for the probability primer: a sum of two errors, the bell curve, and sample means."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import Polygon
from numpy.typing import ArrayLike

from .. import live
from ..inputs import Array
from ..language import translator
from ..live.style import BLUE, GREY, INK, ORANGE
from .drawing import bell, line, number, plane, trace

_ = translator(__file__)

REPEATS = 4000


def sum_of_two() -> None:
    """Pairs of errors with a chosen correlation, and the histogram of their sums."""
    # Made exactly uncorrelated with variance 1, so that the picture agrees with the formula.
    noise = np.random.default_rng(0).normal(size=(REPEATS, 2))
    z, other = np.sqrt(REPEATS) * np.linalg.qr(noise - noise.mean(axis=0)).Q.T
    edges = live.steps(-8.25, 8.25, 0.5)
    figure, (left, right) = live.subplots(1, 2, width_ratios=[2, 3])
    plane(left, (-4, 4), (-4, 4), xlabel="$z$", ylabel="$u$", title=_("300 of the pairs"))
    right.set(xlim=(-7, 7), ylim=(0, 0.8), xlabel="$z + u$", ylabel=_("density"))
    right.set_title(_(t"The sums of {REPEATS:,} pairs"))
    dots = line(left, "pairs", "o", color=BLUE, markersize=4, markeredgewidth=0)
    bars = _area(right, "sums", ORANGE)

    def update(rho: float) -> str:
        u = rho * z + np.sqrt(1 - rho**2) * other
        dots.set_data(z[:300], u[:300])
        outline = _histogram(z + u, edges)
        bars.set_xy(outline)
        said = (
            f"Var(z) = {z.var():.1f}     Var(u) = {u.var():.1f}     "
            f"Cov(z, u) = {number(np.mean(z * u), 1)}     Var(z + u) = {np.var(z + u):.1f}"
        )
        seen = right.viewLim.containsy(outline[:, 1].max())
        return said if seen else said + "     " + _("(the tallest bar is cut off)")

    live.show(
        figure,
        update,
        moving=[dots, bars],
        description=_(
            "Left: a cloud of pairs of errors, which narrows to a line as their correlation nears "
            "1 or −1. Right: a histogram of their sums, which is widest at correlation 1 and "
            "shrinks to a single bar at −1."
        ),
        rho=live.Slider(_("correlation ρ"), live.steps(-1, 1, 0.1), 0.5, format="{:.1f}"),
    )


def bell_curve() -> None:
    """A normal density, shaded within k standard deviations of its mean."""
    figure, axes = live.subplots(size=(10, 3.6))
    axes.set(xlim=(-8, 8), ylim=(0, 0.85), xlabel="$z$", ylabel=_("density $p(z)$"))
    grid = np.linspace(-8, 8, 241)
    axes.plot(grid, bell(grid, 1), ":", color=GREY, linewidth=1.5, label="$N(0, 1)$")
    curve = line(axes, "density", color=BLUE, label=r"$N(\mu, \sigma^2)$")
    shaded = _area(axes, "within", BLUE)
    axes.legend(loc="upper right", fontsize=14)

    def update(mu: float, sigma: float, k: float) -> str:
        curve.set_data(grid, bell(grid - mu, sigma))
        inside = sigma * np.linspace(-k, k, 61)
        low, high = mu + inside[[0, -1]]
        shaded.set_xy(np.vstack([(low, 0), np.c_[mu + inside, bell(inside, sigma)], (high, 0)]))
        chance = math.erf(k / math.sqrt(2))
        return _(
            t"The probability of a value between {number(low)} and {number(high)} is {chance:.1%}."
        )

    live.show(
        figure,
        update,
        moving=[shaded, curve],
        description=_(
            "A bell-shaped curve with its middle part shaded. A larger standard deviation makes it "
            "wider and lower, and the shaded share of its area stays the same."
        ),
        mu=live.Slider(_("mean μ"), live.steps(-2, 2, 0.5), 0, format="{:.1f}"),
        sigma=live.Slider("σ", live.steps(0.5, 2, 0.1), 1, format="{:.1f}"),
        k=live.Slider("k", live.steps(0.25, 3, 0.25), 1, format="{:.2f}"),
    )


def sample_means() -> None:
    """Three kinds of noise, each with mean 0 and variance 1, and the means of samples of them."""
    rng, size = np.random.default_rng(0), (25, REPEATS)
    draws = {
        _("lopsided"): rng.exponential(size=size) - 1,
        _("flat"): rng.uniform(-np.sqrt(3), np.sqrt(3), size),
        _("two humps"): rng.choice([-0.96, 0.96], size) + rng.normal(scale=0.28, size=size),
    }
    edges, grid = live.steps(-3, 3, 0.1), np.linspace(-3, 3, 181)
    singles = {noise: _histogram(values, edges) for noise, values in draws.items()}
    figure, (left, right) = live.subplots(1, 2)
    left.set(title=_("Single readings"), xlabel="$z$")
    right.set(title=_("Means of $m$ readings"), xlabel=r"$\bar z$")
    for axes in (left, right):
        axes.set(xlim=(-3, 3), ylim=(0, 2.5), ylabel=_("density"))
    readings, bars = _area(left, "readings", ORANGE), _area(right, "means", BLUE)
    curve = line(right, "normal", "--", color=INK, linewidth=1.5, label="$N(0, 1/m)$")
    right.legend(loc="upper right", fontsize=14)

    def update(m: int, noise: str) -> str:
        means = draws[noise][:m].mean(axis=0)
        readings.set_xy(singles[noise])
        bars.set_xy(_histogram(means, edges))
        trace(curve, np.c_[grid, bell(grid, 1 / np.sqrt(m))])
        return _(t"Standard deviation of the means: {means.std():.2f}     1/√m = {m**-0.5:.2f}")

    live.show(
        figure,
        update,
        moving=[readings, bars, curve],
        description=_(
            "Left: a histogram of single readings, which is not bell-shaped. Right: a histogram of "
            "the means of m readings, which grows narrower and closer to a dashed normal curve as "
            "m grows."
        ),
        m=live.Slider("m", range(1, size[0] + 1), 1, format="{:.0f}"),
        noise=live.Choice(_("noise"), draws),
    )


def _area(axes: Axes, name: str, colour: str) -> Polygon:
    """A shaded shape, for `update` to outline."""
    shape = Polygon([(0, 0)], gid=name, fc=to_rgba(colour, 0.3), ec=colour, linewidth=1.5)
    axes.add_patch(shape)
    return shape


def _histogram(values: Array, edges: ArrayLike) -> Array:
    """The outline of bars whose areas are the shares of all the values that fall in them."""
    heights = np.histogram(values, edges)[0] / (values.size * np.diff(edges))
    return np.c_[np.repeat(edges, 2), np.r_[0, heights.repeat(2), 0]]
