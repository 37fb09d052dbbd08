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
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.cbook import flatten
from matplotlib.figure import Figure
from matplotlib.text import Text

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
        for name, control in controls.items():
            if not isinstance(control, Selection | Handle):
                raise TypeError(f"`{name}` must be a Slider, a Choice or a Handle.")
        self.figure, self.update, self.description = figure, update, description
        self.selections = {k: c for k, c in controls.items() if isinstance(c, Selection)}
        self.handles = {k: c for k, c in controls.items() if isinstance(c, Handle)}
        self.moving: list[Artist] = sorted(
            flatten(moving, scalarp=lambda item: isinstance(item, Artist)), key=Artist.get_zorder
        )
        with DRAWING, _any_script():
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

    def frame(
        self, indices: Sequence[int] | None = None, dragged: Sequence[Position | None] = ()
    ) -> Frame:
        """The moving layer for an index into each selection and a position for each point."""
        with DRAWING, _any_script():
            settings = self.settings(indices, dragged)
            readout = self.update(**settings)
            text = io.StringIO()
            renderer = _Ungrouped(*self.figure.bbox.size, text, image_dpi=72)
            for artist in self.moving:
                artist.draw(renderer)
            renderer.finalize()
        return {
            # Drop the outer element and the preamble, whose style would apply to the whole page.
            "svg": text.getvalue().partition("</defs>")[2].rpartition("</svg>")[0],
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
        with DRAWING, _any_script():
            self._reset()
            texts = [(text, text.get_position()) for text in self.moving if isinstance(text, Text)]
            mark = self.figure.text(1, 0, "still ", ha="right", va="bottom", size=10, color=GREY)
            for artist in self.moving:
                artist.set_zorder(artist.get_zorder() + 100)  # on top, as in the browser
            self.figure.savefig(image, format="png", dpi=90, metadata={"Software": None})
            mark.remove()
            for text, position in texts:  # axis labels have been placed in the PNG's pixels
                text.set_position(position)
        return image.getvalue()

    def _reset(self) -> None:
        self.update(**self.settings())

    def _background(self) -> str:
        text = io.StringIO()
        # Fixed text goes as outlines, so that formulas look the same with any browser's fonts.
        with DRAWING, matplotlib.rc_context({"svg.fonttype": "path"}):
            shown = [artist for artist in self.moving if artist.get_visible()]
            for artist in shown:
                artist.set_visible(False)
            self.figure.savefig(text, format="svg", dpi=144, metadata={"Date": None})
            for artist in shown:
                artist.set_visible(True)
        return text.getvalue()


class _Ungrouped(RendererSVG):
    """Leaves out the named group round every artist, which a frame has no use for."""

    def open_group(self, s: str, gid: str | None = None) -> None:
        pass

    def close_group(self, s: str) -> None:
        pass


@contextmanager
def _any_script() -> Iterator[None]:
    """Moving text is drawn by the browser, which has the glyphs that matplotlib lacks."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        yield
