"""Marks and number formats that the chapters' figures share."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from ..inputs import Array
from ..live.style import PALE

_ANGLES = np.linspace(0, 2 * np.pi, 97)
CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


def line(axes: Axes, name: str, style: str = "-", **look: Any) -> Line2D:
    """An empty line, or with a style such as "o" empty dots, for `update` to fill."""
    return axes.plot([], [], style, gid=name, **look)[0]


def trace(artist: Line2D, points: ArrayLike) -> None:
    """Give a line its points: one (x, y), or one in each row."""
    artist.set_data(*np.reshape(points, (-1, 2)).T)


def strokes(pieces: ArrayLike) -> Array:
    """Join equally long polylines, shaped (count, length, 2), with gaps between them.

    One line with gaps is drawn many times faster than a line for each piece.
    """
    pieces = np.asarray(pieces, float)
    gaps = np.full((len(pieces), 1, 2), np.nan)
    return np.concatenate([pieces, gaps], axis=1).reshape(-1, 2)


def segments(starts: ArrayLike, ends: ArrayLike) -> Array:
    """Strokes from each start to its end."""
    return strokes(np.stack(np.broadcast_arrays(starts, ends), axis=-2).reshape(-1, 2, 2))


def arrow(start: ArrayLike, end: ArrayLike, head: float) -> Array:
    """An arrow as one polyline, for axes with equal scales. `head` is in data units."""
    start, end = np.asarray(start, float), np.asarray(end, float)
    length = float(np.linalg.norm(end - start))
    back = (start - end) * (min(head / length, 0.5) if length else 0)
    side = 0.45 * np.array([-back[1], back[0]])
    return np.array([start, end, end + back + side, end, end + back - side])


def ellipses(centre: ArrayLike, gram: ArrayLike, levels: ArrayLike) -> Array:
    """Strokes along (w − centre)ᵀ gram (w − centre) = level, for a positive definite `gram`."""
    curvatures, directions = np.linalg.eigh(np.asarray(gram, float))
    unit = CIRCLE / np.sqrt(curvatures) @ directions.T
    return strokes(np.asarray(centre) + np.sqrt(np.reshape(levels, (-1, 1, 1))) * unit)


def bell(distance: ArrayLike, sigma: float) -> Array:
    """The height of a normal density at this distance from its mean."""
    return np.exp(-0.5 * np.divide(distance, sigma) ** 2) / (sigma * np.sqrt(2 * np.pi))


def plane(axes: Axes, xlim: tuple[float, float], ylim: tuple[float, float], **labels: Any) -> None:
    """Equal scales, so that right angles look right, and faint axes through the origin."""
    axes.set(xlim=xlim, ylim=ylim, aspect="equal", **labels)
    axes.axhline(0, color=PALE, linewidth=1.2, zorder=0)
    axes.axvline(0, color=PALE, linewidth=1.2, zorder=0)


def number(value: float, digits: int = 2) -> str:
    """With a true minus sign, and none on a zero."""
    return f"{value:z.{digits}f}".replace("-", "−")


def vector(values: Iterable[float], digits: int = 2) -> str:
    return f"({', '.join(number(value, digits) for value in values)})"
