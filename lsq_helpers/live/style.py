"""One look for every plot: the style file, its colours by name, and figures of the right size."""

from pathlib import Path
from typing import Any

import matplotlib.style
from matplotlib.figure import Figure

matplotlib.style.use(Path(__file__).with_name("course.mplstyle"))

BLUE, ORANGE, GREEN, PINK, YELLOW, SKY = matplotlib.rcParams["axes.prop_cycle"].by_key()["color"]
INK, GREY, PALE = "#1a1a1a", "#767676", "#d0d0d0"


def subplots(
    rows: int = 1, columns: int = 1, *, size: tuple[float, float] = (10, 4), **options: Any
) -> tuple[Figure, Any]:
    """Like `plt.subplots`, but unknown to pyplot, which is not safe to use from widget events."""
    figure = Figure(figsize=size)
    return figure, figure.subplots(rows, columns, **options)
