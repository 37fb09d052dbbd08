"""The panel that shows a solver's path over the contours of the MSE, for two weights."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

import lsq_helpers as lsq

from ..inputs import Array
from ..language import translator
from ..live.style import INK, PALE
from .drawing import ellipses, line, trace

_ = translator(__file__)


def two_weights(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array, Array]:
    """Copies of X and y, and their one least-squares solution."""
    X, y = np.array(X, float), np.array(y, float)
    best = lsq.lstsq(X, y)
    if len(best) != 2 or lsq.rank(X) != 2:
        raise ValueError("This figure draws two weights, so X needs two independent columns.")
    return X, y, best


def bowl(axes: Axes, X: Array, best: Array, around: ArrayLike) -> None:
    """The contours of the MSE and a cross at its minimum, in a view that holds `around`."""
    points = np.vstack([around, best])
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    half = np.array([1.3, 1]) * (0.65 * np.max(np.ptp(points, axis=0) / [1.3, 1]) or 1)
    xlim, ylim = zip(middle - half, middle + half, strict=True)
    axes.set(
        xlim=xlim, ylim=ylim, aspect="equal", xlabel=_("intercept $w_0$"), ylabel=_("slope $w_1$")
    )
    axes.locator_params(nbins=5)
    corners = middle + half * np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]]) - best
    highest = np.mean((corners @ X.T) ** 2, axis=1).max()
    rings = ellipses(best, X.T @ X / len(X), highest * (np.arange(1, 13) / 12) ** 3)
    trace(line(axes, "contours", color=PALE, linewidth=1.2, zorder=0.5), rings)
    axes.plot(*best, "+", color=INK, markersize=15, markeredgewidth=2.5)


def round_steps(largest: float, count: int) -> Array:
    """At most `count` evenly spaced round numbers, from just above zero to about `largest`."""
    return np.asarray(MaxNLocator(count, steps=[1, 2, 5, 10]).tick_values(0, largest))[1:]


def if_out_of_view(axes: Axes, path: Array) -> str:
    """A sentence for the readout, if part of the path cannot be seen."""
    low, high = axes.viewLim.get_points()
    return "" if np.all((low <= path) & (path <= high)) else "   " + _("It leaves the picture.")


def until_lost(axes: Axes, path: Array) -> Array:
    """The path up to its first point far outside the view. The rest would only be stripes."""
    far = np.abs(path - path[0]).max(axis=1) > 5 * axes.viewLim.width
    return path[: far.argmax() + 1] if far.any() else path
