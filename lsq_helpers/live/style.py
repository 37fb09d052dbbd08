"""The look of a live figure: the style file, its colours by name, and figures of the right size."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure

STYLE = Path(__file__).with_name("course.mplstyle")
_SETTINGS = matplotlib.rc_params_from_file(STYLE, use_default_template=False)

BLUE, ORANGE, GREEN, PINK, YELLOW, SKY = _SETTINGS["axes.prop_cycle"].by_key()["color"]
INK, GREY, PALE = "#1a1a1a", "#767676", "#d0d0d0"

_unfinished = ExitStack()  # holds the style from `subplots` to `finish`


@contextmanager
def applied() -> Iterator[None]:
    """Like `matplotlib.style.context`, but it puts back only the settings that it changed."""
    before = {name: matplotlib.rcParams[name] for name in _SETTINGS}
    matplotlib.rcParams.update(_SETTINGS)
    try:
        yield
    finally:
        matplotlib.rcParams.update(before)


def subplots(
    rows: int = 1, columns: int = 1, *, size: tuple[float, float] = (10, 4), **options: Any
) -> tuple[Figure, Any]:
    """Like `plt.subplots`, but unknown to pyplot, which is not safe to use from widget events.

    The course's style applies from here until the figure is shown, or the cell ends.
    """
    _unfinished.enter_context(applied())
    figure = Figure(figsize=size)
    return figure, figure.subplots(rows, columns, **options)


def finish() -> None:
    """Give matplotlib back the settings that it had before `subplots`."""
    _unfinished.close()
