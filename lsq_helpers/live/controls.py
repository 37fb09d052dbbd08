"""What a reader can move. These are plain descriptions; controls.js turns them into inputs."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike, NDArray

from ..language import translator

_ = translator(__file__)

Position = tuple[float, float]  # in the picture: points from its top left corner


def steps(first: float, last: float, step: float) -> NDArray[np.floating]:
    """From `first` to `last` inclusive, rounded so that 0.3 is 0.3 and zero is zero."""
    return np.round(first + step * np.arange(round((last - first) / step) + 1), 12) + 0.0


class Selection:
    """A control that picks one of a list of values."""

    def __init__(self, label: str, values: list[Any], names: list[str], index: int) -> None:
        self.label, self.values, self.names, self.index = label, values, names, index
        self.special: list[int] = []

    @property
    def start(self) -> Any:
        return self.values[self.index]

    def describe(self) -> dict[str, Any]:
        kind = "choice" if isinstance(self, Choice) else "slider"
        return {"kind": kind, "label": self.label, "names": self.names, "start": self.index}


class Choice(Selection):
    """A row of buttons. `update` receives the chosen option."""

    def __init__(self, label: str, options: Iterable[str], start: str | None = None) -> None:
        names = list(options)
        if not names or (start is not None and start not in names):
            raise ValueError(f"The choice {label!r} needs options, with `start` among them.")
        super().__init__(label, names, names, 0 if start is None else names.index(start))


class Slider(Selection):
    """A slider over `values`, with `start` and the `special` values added exactly.

    Without a `format`, each value is written with enough digits to tell it from the others.
    """

    def __init__(
        self,
        label: str,
        values: Iterable[float],
        start: float | None = None,
        *,
        special: Iterable[float] = (),
        format: str | None = None,
    ) -> None:
        special = list(special)
        exact = special if start is None else [*special, start]
        grid = list(values)
        if not grid + exact or np.isnan(grid + exact).any():
            raise ValueError(f"The slider {label!r} needs at least one value, and no NaN.")
        reading = (format or "{:.12g}").format
        for value in set(exact):  # it takes the place of the nearest step, if the two read the same
            alike = [step for step in grid if reading(step) == reading(value)]
            if alike and value not in alike:
                grid.remove(min(alike, key=lambda step: abs(step - value)))
        stops = np.unique(grid + exact).tolist()
        names = [reading(stop) for stop in stops] if format else _distinct_names(stops)
        names = [name.replace("-", "−").replace("inf", "∞") for name in names]
        super().__init__(label, stops, names, 0 if start is None else stops.index(start))
        self.special = [stops.index(value) for value in special]


def _distinct_names(stops: list[float]) -> list[str]:
    """Three digits, or all before the point up to a million, and more where two would be alike."""
    digits = [max(3, len(f"{abs(stop):.0f}")) if abs(stop) < 1e6 else 3 for stop in stops]
    for _attempt in range(15):  # 17 digits tell any two floats apart
        names = [f"{stop:.{count}g}" for stop, count in zip(stops, digits, strict=True)]
        uses = Counter(names)
        if len(uses) == len(names):
            break
        digits = [count + (uses[name] > 1) for name, count in zip(names, digits, strict=True)]
    return names


class Handle:
    """One point (x, y), or an array with a point in each row, to drag within `axes`.

    `update` receives an array of the same shape, and draws the points itself. `along` lets them
    move in one direction only, and `snap` rounds the coordinates to its multiples.
    """

    def __init__(
        self,
        label: str,
        axes: Axes,
        start: ArrayLike,
        *,
        along: Literal["x", "y", "xy"] = "xy",
        snap: float | None = None,
    ) -> None:
        self.label, self.axes, self.snap = label, axes, snap
        self.start = np.array(start, float)
        self.free = np.array(["x" in along, "y" in along])
        if self.start.ndim not in (1, 2) or self.start.shape[-1] != 2:
            raise ValueError(
                f"The handle {label!r} needs a point (x, y) or rows of such points, "
                f"not an array of shape {self.start.shape}."
            )

    def __len__(self) -> int:
        return self.start.size // 2

    def positions(self, points: ArrayLike) -> NDArray[np.float64]:
        """Where data points lie in the picture."""
        return self._flip(self.axes.transData.transform(np.reshape(points, (-1, 2))))

    def points(self, dragged: list[Position | None]) -> NDArray[np.float64]:
        """The data points, given where each was dragged to (None if it has not been)."""
        points = self.start.reshape(-1, 2).copy()
        low, high = np.sort(self.axes.viewLim.get_points(), axis=0)
        for point, position in zip(points, dragged, strict=True):
            if position is not None:
                target = self.axes.transData.inverted().transform(self._flip(position))
                if self.snap:
                    target = np.round(np.round(target / self.snap) * self.snap, 12) + 0.0
                point[self.free] = np.clip(target, low, high)[self.free]
        return points.reshape(self.start.shape)

    def describe(self) -> list[dict[str, Any]]:
        """For each point: its name, the box that it may move in, and an arrow key's stride."""
        low, high = np.sort(self._flip(self.axes.bbox.get_points()), axis=0)
        snap = self.snap or 0
        stride = np.abs(self.positions(self.start + snap) - self.positions(self.start))[0]
        numbered = [f"{self.label} {number + 1}" for number in range(len(self))]
        names = [self.label] if len(self) == 1 else numbered
        return [
            {
                "label": _(t"{name}: drag, or use the arrow keys"),
                "low": np.where(self.free, low, position).tolist(),
                "high": np.where(self.free, high, position).tolist(),
                "stride": np.maximum(stride, 3).tolist(),
            }
            for name, position in zip(names, self.positions(self.start), strict=True)
        ]

    def _flip(self, xy: ArrayLike) -> NDArray[np.float64]:
        """Matplotlib measures y from the bottom, the browser from the top."""
        return np.asarray(xy, float) * np.array([1, -1]) + np.array(
            [0, self.axes.figure.bbox.height]
        )
