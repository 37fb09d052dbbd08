"""Lays a copy of a figure out again for a narrow window, with its panels one above the other.

Only the fixed layer is drawn again. The browser moves each panel's share of a frame into place,
so one set of frames serves every width.
"""

from itertools import pairwise

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.text import Text
from matplotlib.transforms import BboxBase

WIDTH = 320  # points, each of which a phone shows as about one pixel
TALLEST = 215  # points for a panel, so that two and a slider fit a phone's screen
MARGIN = 55  # points beside a panel, for its y axis


def stack(figure: Figure) -> None:
    """Rearrange `figure`, which has been laid out at 72 dots to the inch."""
    width = min(WIDTH, figure.bbox.width)
    panels = _panels(figure)
    heights = [_height(first, width - MARGIN) for first, *_ in panels]
    labels = sum(_labels_height(first) for first, *_ in panels)
    figure.set_size_inches(width / 72, (sum(heights) + labels or figure.bbox.height) / 72)
    grid = figure.add_gridspec(len(panels) or 1, 1, height_ratios=heights or None)
    for row, panel in enumerate(panels):
        for axes in panel:
            axes.set_subplotspec(grid[row])
        _label_shared_axis(panel[0])
    for text in [*figure.texts, *(axes.title for axes in figure.axes)]:
        text.set_wrap(True)
    _gather_legends(figure, width)
    engine = ConstrainedLayoutEngine(hspace=0.04)
    engine.execute(figure)
    for axes in figure.axes:
        if _overlap(axes.get_xticklabels()):
            axes.tick_params(axis="x", labelrotation=90)
    engine.execute(figure)


def mapping(wide: BboxBase, narrow: BboxBase, heights: tuple[float, float]) -> list[float]:
    """The scales and shifts, across and down, that take one box to the other in the browser."""
    across, down = narrow.width / wide.width, narrow.height / wide.height
    top, new_top = heights[0] - wide.y1, heights[1] - narrow.y1
    return [float(v) for v in (across, down, narrow.x0 - across * wide.x0, new_top - down * top)]


def _panels(figure: Figure) -> list[list[Axes]]:
    """In reading order. Twin axes share a panel; colour bars and insets follow their parents."""
    panels: dict[object, list[Axes]] = {}
    for axes in figure.axes:
        if (place := axes.get_subplotspec()) and axes.get_figure(root=False) is figure:
            panels.setdefault(place, []).append(axes)

    def corner(panel: list[Axes]) -> tuple[float, float]:
        place = panel[0].get_subplotspec()
        assert place is not None
        box = place.get_position(figure)
        return -round(box.y1, 3), box.x0

    return sorted(panels.values(), key=corner)


def _height(axes: Axes, room: float) -> float:
    box = axes.bbox
    if axes.get_aspect() == "auto":
        return min(box.height, 0.85 * TALLEST)
    axes.set_adjustable("box")  # the limits must stay as the frames have them
    return min(box.height * min(1, room / box.width), TALLEST)


def _labels_height(axes: Axes) -> float:
    box = axes.get_tightbbox(for_layout_only=True) or axes.bbox
    return box.height - axes.bbox.height + 12


def _label_shared_axis(axes: Axes) -> None:
    """A panel that read its scale from its left-hand neighbour now needs its own."""
    sharers = axes.get_shared_y_axes().get_siblings(axes)
    if len(sharers) > 1:
        axes.tick_params(labelleft=True)
        axes.set_ylabel(axes.get_ylabel() or max((a.get_ylabel() for a in sharers), key=len))


def _gather_legends(figure: Figure, width: float) -> None:
    """Put the figure's legends, and any too wide for its panel, in one under the picture."""
    inside = filter(None, (axes.get_legend() for axes in figure.axes))
    wide = [legend for legend in inside if legend.get_window_extent().width > width - MARGIN]
    entries = {}
    for legend in [*figure.legends, *wide]:
        for text, mark in zip(legend.get_texts(), legend.legend_handles, strict=True):
            if mark is not None:
                entries[text.get_text()] = mark
        legend.set_visible(False)
    figure.legends.clear()  # in a copy, `remove` would act on the original's list
    for columns in range(min(len(entries), 3), 0, -1):
        legend = figure.legend(
            entries.values(), entries, loc="outside lower center", ncols=columns, columnspacing=1
        )
        box = legend.get_window_extent()
        if box.width < width or columns == 1:
            figure.set_figheight((figure.bbox.height + box.height + 10) / 72)
            return
        legend.remove()


def _overlap(labels: list[Text]) -> bool:
    boxes = [label.get_window_extent() for label in labels if label.get_text()]
    return any(first.overlaps(second) for first, second in pairwise(boxes))
