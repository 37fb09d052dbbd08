"""Draws a figure in two layers: what is fixed, once, and what moves, for each setting."""

import io
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

import matplotlib
from matplotlib.artist import Artist
from matplotlib.cbook import flatten
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text

from . import style, svg
from .controls import Handle, Position, Selection
from .style import GREY

Frame = dict[str, Any]

# Widget events can arrive on another thread while a cell runs, and matplotlib is not thread-safe.
DRAWING = threading.RLock()


class Scene:
    """A figure with its controls. It knows nothing of Jupyter."""

    def __init__(
        self,
        figure: Figure,
        update: Callable[..., str | None],
        moving: Sequence[Any],
        description: str,
        controls: dict[str, Selection | Handle],
    ) -> None:
        style.finish()
        for name, control in controls.items():
            if not isinstance(control, Selection | Handle):
                raise TypeError(f"`{name}` must be a Slider, a Choice or a Handle.")
        self.figure, self.update, self.description = figure, update, description
        self.selections = {k: c for k, c in controls.items() if isinstance(c, Selection)}
        self.handles = {k: c for k, c in controls.items() if isinstance(c, Handle)}
        self.moving: list[Artist] = sorted(
            flatten(moving, scalarp=lambda item: isinstance(item, Artist)), key=Artist.get_zorder
        )
        with _drawing():
            figure.set_dpi(72)  # one pixel is now one unit of the SVG
            self._reset()
            if engine := figure.get_layout_engine():
                if any(axes.get_aspect() != "auto" for axes in figure.axes):
                    engine.execute(figure)  # with a fixed aspect, one pass leaves titles cut off
                engine.execute(figure)
                figure.set_layout_engine("none")
            for axes in figure.axes:
                axes.apply_aspect()
                axes.set(xlim=axes.get_xlim(), ylim=axes.get_ylim())  # no more autoscaling
        self._renderer = svg.Renderer(*figure.bbox.size)

    def frame(
        self, indices: Sequence[int] | None = None, dragged: Sequence[Position | None] = ()
    ) -> Frame:
        """The moving layer for an index into each selection and a position for each point."""
        with _drawing():
            settings = self.settings(indices, dragged)
            readout = self.update(**settings)
            layer = self._renderer.frame(self.moving)
        return {
            "svg": layer,
            "readout": "" if readout is None else str(readout),
            "points": [
                position
                for name, handle in self.handles.items()
                for position in handle.positions(settings[name]).tolist()
            ],
        }

    def settings(
        self, indices: Sequence[int] | None = None, dragged: Sequence[Position | None] = ()
    ) -> dict[str, Any]:
        """The arguments of `update`; by default, the opening ones."""
        if indices is None:
            indices = [control.index for control in self.selections.values()]
        settings = {
            name: control.values[index]
            for (name, control), index in zip(self.selections.items(), indices, strict=True)
        }
        remaining = iter(dragged)
        for name, handle in self.handles.items():
            positions = list(islice(remaining, len(handle))) or [None] * len(handle)
            settings[name] = handle.points(positions)
        return settings

    def describe(self) -> dict[str, Any]:
        """All that a browser needs to show the opening picture."""
        return {
            "size": [float(length) for length in self.figure.bbox.size],
            "description": self.description,
            "background": self._background(),
            "start": [control.index for control in self.selections.values()],
            "lengths": [len(control.values) for control in self.selections.values()],
            "handles": [point for handle in self.handles.values() for point in handle.describe()],
            "opening": self.frame(),
        }

    def still(self) -> bytes:
        """The opening picture as a PNG, for readers with no kernel."""
        image = io.BytesIO()
        with _drawing():
            self._reset()
            texts = [(text, text.get_position()) for text in self.moving if isinstance(text, Text)]
            mark = self.figure.text(1, 0, "still ", ha="right", va="bottom", size=10, color=GREY)
            rings = [self.figure.add_artist(_rings(handle)) for handle in self.handles.values()]
            for artist in self.moving:
                artist.set_zorder(artist.get_zorder() + 100)  # on top, as in the browser
            self.figure.savefig(image, format="png", dpi=90, metadata={"Software": None})
            for extra in [mark, *rings]:
                extra.remove()
            for text, position in texts:  # axis labels have been placed in the PNG's pixels
                text.set_position(position)
        return image.getvalue()

    def _reset(self) -> None:
        self.update(**self.settings())

    def _background(self) -> str:
        text = io.StringIO()
        # Fixed text goes as outlines, so that formulas look the same with any browser's fonts.
        with _drawing(), matplotlib.rc_context({"svg.fonttype": "path"}):
            shown = [artist for artist in self.moving if artist.get_visible()]
            for artist in shown:
                artist.set_visible(False)
            self.figure.savefig(text, format="svg", dpi=144, metadata={"Date": None})
            for artist in shown:
                artist.set_visible(True)
        return text.getvalue()


def _rings(handle: Handle) -> Line2D:
    """Captions speak of the ringed points, so the still picture has rings too."""
    x, y = handle.start.reshape(-1, 2).T
    look: Any = {"linestyle": "none", "marker": "o", "ms": 22, "mfc": "none", "mec": GREY}
    return Line2D(x, y, transform=handle.axes.transData, **look)


@contextmanager
def _drawing() -> Iterator[None]:
    with DRAWING, style.applied(), warnings.catch_warnings():
        # Moving text is drawn by the browser, which has the glyphs that matplotlib lacks.
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        yield
