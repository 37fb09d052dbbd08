"""Puts names beside moving points, so that none is cut off or covers another."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Text
from numpy.typing import ArrayLike

type Wish = tuple[Text, ArrayLike, ArrayLike]  # a name, its point, and the side that it prefers

SIZE = 17
CLEARANCE = 11  # in points: the radius of a ring

# The places to try, best first: further and further round the point, and then further out.
_TURNS = np.radians([0, *(sign * turn for turn in range(30, 181, 30) for sign in (1, -1))])
_ANGLES, _REACHES = (grid.ravel() for grid in np.meshgrid(_TURNS, [1, 1.6, 2.2, 2.8, 3.4]))


def label(axes: Axes, text: str, colour: str) -> Text:
    """A name for `place` to move. It takes no part in the layout."""
    return axes.text(0, 0, text, color=colour, size=SIZE, ha="center", va="center", in_layout=False)


def place(axes: Axes, wishes: Sequence[Wish], clear: ArrayLike = ()) -> None:
    """Give each name the best free place by its point. A point off the axes shows no name.

    No name covers any of the named points, or those in `clear`.
    """
    scale = axes.figure.dpi / 72
    names, points, sides = zip(*wishes, strict=True)
    anchors = axes.transData.transform(np.array(points, float))
    towards = axes.transData.transform(np.add(points, sides)) - anchors
    back, (low, high) = axes.transData.inverted(), axes.bbox.get_points()
    # The boxes that are already taken.
    centres = np.vstack([anchors, axes.transData.transform(np.reshape(clear, (-1, 2)))])
    halves = np.full(centres.shape, CLEARANCE * scale)
    for name, anchor, (across, up) in zip(names, anchors, towards, strict=True):
        name.set_visible(bool(np.all((low - 1 < anchor) & (anchor < high + 1))))
        if not name.get_visible():
            name.set_position(back.transform(anchor))  # so that no frame depends on the last one
            continue
        half = scale * SIZE * np.array([0.35 * len(name.get_text()), 0.55])
        angles = np.arctan2(up, across) + _ANGLES
        ways = np.column_stack([np.cos(angles), np.sin(angles)])
        touching = ways / (np.abs(ways) / (half + CLEARANCE * scale)).max(axis=1, keepdims=True)
        tries = np.clip(anchor + _REACHES[:, None] * touching, low + half, high - half)
        depths = (half + halves - np.abs(tries[:, None] - centres)).min(axis=2)
        best = tries[depths.clip(0).sum(axis=1).round(3).argmin()]
        name.set_position(back.transform(best))
        centres, halves = np.vstack([centres, best]), np.vstack([halves, half])
