"""A fitted curve beside its training and validation errors, as chapters 3 and 6 draw it."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .. import live
from ..inputs import Array, as_system
from ..language import translator
from ..live.style import BLUE, GREEN, GREY, ORANGE
from .drawing import line, segments, trace

_ = translator(__file__)


def legend_above(axes: Axes, size: float | None = None) -> None:
    """The legend in one row, in place of a title."""
    axes.legend(
        loc="lower center",
        bbox_to_anchor=(0.5, 1),
        ncols=4,
        borderaxespad=0,
        columnspacing=1,
        handletextpad=0.5,
        fontsize=size,
    )


def copy_of_points(x: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """Checked copies of x and y, as vectors."""
    X, y = as_system(x, y, "x y")
    if X.shape[1] > 1:
        raise ValueError(f"x must be a single column, but has shape {X.shape}.")
    return X[:, 0].copy(), y.copy()


class FitAndErrors:
    """A curve through data, beside its two errors against a setting such as the degree."""

    def __init__(self, x: Array, y: Array, setting: str) -> None:
        """`x` and `y` are all the points that the picture must hold."""
        self.figure, (self.left, self.right) = live.subplots(1, 2, width_ratios=(3, 2))
        width, height, variance = np.ptp(x) or 1, np.ptp(y) or 1, y.var() or 1
        self.grid = np.linspace(x.min() - 0.04 * width, x.max() + 0.04 * width, 271)
        self.within = (x.min() <= self.grid) & (self.grid <= x.max())
        self.heights = y.min() - 0.35 * height, y.max() + 0.35 * height
        self.floor, self.ceiling = variance / 200, variance * 20
        self.left.set(xlim=self.grid[[0, -1]], ylim=self.heights, xlabel="$x$", ylabel="$y$")
        self.left.locator_params(nbins=5)
        self.right.set(yscale="log", ylim=(self.floor / 1.3, self.ceiling * 1.3))
        self.right.set(xlabel=setting, ylabel="MSE")
        self.right.yaxis.set_major_formatter("{x:g}")
        self.curve = line(self.left, "curve", color=GREEN, linewidth=3, label=_("fit"))
        self.points = line(self.left, "points", "o", color=BLUE, label=_("training"), clip_on=False)
        self.cursor = line(self.right, "cursor", color=GREY, linewidth=1.2)
        self.errors = {
            name: (
                line(self.right, f"{name} errors", style, color=colour, label=label),
                line(self.right, name, dot, color=colour, markersize=10),
            )
            for name, label, colour, style, dot in [
                ("training", _("training"), BLUE, "-", "o"),
                ("validation", _("validation"), ORANGE, "--", "D"),
            ]
        }
        legend_above(self.right)
        self.moving = [self.curve, self.points, self.cursor, *self.errors.values()]

    def show_validation(self, x: Array, y: Array) -> None:
        self.left.plot(
            x, y, "D", color=ORANGE, fillstyle="none", markersize=5, label=_("validation")
        )
        legend_above(self.left)

    @staticmethod
    def score(values: Array, y: Array, y_val: Array) -> tuple[Array, Array]:
        """Curves and errors, from rows of predictions at the training x, validation x and grid."""
        fitted, predicted, curves = np.split(values, [len(y), len(y) + len(y_val)], axis=1)
        errors = np.mean((fitted - y) ** 2, axis=1), np.mean((predicted - y_val) ** 2, axis=1)
        return curves, np.array(errors)

    def bounded(self, curve: Array) -> Array:
        """Cut off far outside the picture, where exact heights only slow the browser down."""
        margin = 20 * np.ptp(self.heights)
        return np.clip(curve, self.heights[0] - margin, self.heights[1] + margin)

    def draw(self, curve: Array, settings: Array, errors: Array, index: int) -> str:
        """`errors` has a row for training and one for validation; `index` is the curve's column."""
        self.curve.set_data(self.grid, self.bounded(curve))
        here = settings[index]
        trace(self.cursor, segments((here, self.floor / 2), (here, self.ceiling * 2)))
        for (path, dot), row, marker in zip(self.errors.values(), errors, "oD", strict=True):
            path.set_data(settings, np.clip(row, self.floor / 1e3, self.ceiling * 1e3))
            trace(dot, (here, np.clip(row[index], self.floor, self.ceiling)))
            dot.set_marker(
                "v" if row[index] < self.floor else "^" if row[index] > self.ceiling else marker
            )
        training, validation = (
            f"{e if e > 1e-16 * self.floor else 0:.3g}" for e in errors[:, index]
        )
        inside = curve[self.within]
        leaves = inside.min() < self.heights[0] or inside.max() > self.heights[1]
        readout = _(t"training MSE {training},   validation MSE {validation}")
        return _(t"{readout}   (curve cut off)") if leaves else readout
