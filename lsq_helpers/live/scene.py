"""Draws a figure in two layers: what is fixed, once, and what moves, for each setting."""

import copy
import io
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

import matplotlib
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text

from ..language import translator
from . import narrow, style, svg
from .controls import Handle, Position, Selection
from .update import FigureError, Update

_ = translator(__file__)

Frame = dict[str, Any]

# Widget events can arrive on another thread while a cell runs, and matplotlib is not thread-safe.
DRAWING = threading.RLock()


class Scene:
    """A figure with its controls. It knows nothing of Jupyter."""

    def __init__(
        self,
        figure: Figure,
        update: Callable[..., str | None],
        moving: Artist | Iterable[Any],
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
        self.moving = sorted(_artists(moving, figure), key=Artist.get_zorder)
        self._panels: dict[Axes | Figure, list[Artist]] = {}
        for artist in self.moving:
            self._panels.setdefault(svg.panel_of(artist), []).append(artist)
        for handle in self.handles.values():
            self._panels.setdefault(handle.axes, [])
        self._update = Update(update, figure)
        figure.set_dpi(72)  # one pixel is now one unit of the SVG
        self._renderer = svg.Renderer(*figure.bbox.size)
        with _drawing():
            self.frame()  # before the layout, which would trip over the same mistakes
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
        with _drawing():
            settings = self.settings(indices, dragged)
            readout = self._update(settings)
            try:
                layer = self._renderer.frame(self._panels.values())
            except Exception as error:
                raise self._update.undrawable(self._renderer.artist, error) from error
        return {
            "svg": layer,
            "readout": readout,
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
        """All that a browser needs to show the opening picture and its controls."""
        return {
            **_fixed_layer(self.figure, self.moving),
            "description": self.description,
            "controls": [control.describe() for control in self.selections.values()],
            "handles": [
                point | {"panel": list(self._panels).index(handle.axes)}
                for handle in self.handles.values()
                for point in handle.describe()
            ],
            "reset": _("Reset"),
            "opening": self.frame(),
        }

    def narrow(self) -> dict[str, Any]:
        """The fixed layer for a narrow window, and where each panel of a frame goes in it."""
        with _drawing():
            self._update(self.settings())
            figure, moving, panels = copy.deepcopy((self.figure, self.moving, list(self._panels)))
            figure.set_dpi(72)
            narrow.stack(figure)
            layer = _fixed_layer(figure, moving)
        heights = self.figure.bbox.height, figure.bbox.height
        pairs = zip(self._panels, panels, strict=True)
        return layer | {"panels": [narrow.mapping(a.bbox, b.bbox, heights) for a, b in pairs]}

    def still(self) -> bytes:
        """The opening picture as a PNG, for readers with no kernel."""
        image = io.BytesIO()
        with _drawing():
            self._update(self.settings())
            texts = [(text, text.get_position()) for text in self.moving if isinstance(text, Text)]
            look: Any = {"ha": "right", "va": "bottom", "size": 10, "color": style.GREY}
            mark = self.figure.text(1, 0, _("still") + " ", **look)
            rings = [self.figure.add_artist(_rings(handle)) for handle in self.handles.values()]
            for artist in self.moving:
                artist.set_zorder(artist.get_zorder() + 100)  # on top, as in the browser
            self.figure.savefig(image, format="png", dpi=90, metadata={"Software": None})
            for extra in [mark, *rings]:
                extra.remove()
            for text, position in texts:  # axis labels have been placed in the PNG's pixels
                text.set_position(position)
        return image.getvalue()


def _artists(moving: object, figure: Figure) -> Iterator[Artist]:
    if isinstance(moving, Artist):
        if moving.get_figure(root=True) is not figure:
            raise FigureError(f"`moving` holds a {type(moving).__name__} from outside the figure.")
        yield moving
    elif isinstance(moving, Iterable) and not isinstance(moving, str):
        for item in moving:
            yield from _artists(item, figure)
    else:
        raise FigureError(
            f"`moving` takes artists, such as the lines that `axes.plot` returns, not {moving!r}."
        )


def _fixed_layer(figure: Figure, moving: list[Artist]) -> dict[str, Any]:
    text = io.StringIO()
    # Fixed text goes as outlines, so that formulas look the same with any browser's fonts.
    with _drawing(), matplotlib.rc_context({"svg.fonttype": "path"}):
        shown = [artist for artist in moving if artist.get_visible()]
        for artist in shown:
            artist.set_visible(False)
        figure.savefig(text, format="svg", dpi=144, metadata={"Date": None})
        for artist in shown:
            artist.set_visible(True)
    return {"size": [float(length) for length in figure.bbox.size], "background": text.getvalue()}


def _rings(handle: Handle) -> Line2D:
    """Captions speak of the ringed points, so the still picture has rings too."""
    x, y = handle.start.reshape(-1, 2).T
    look: Any = {"linestyle": "none", "marker": "o", "ms": 22, "mfc": "none", "mec": style.GREY}
    return Line2D(x, y, transform=handle.axes.transData, **look)


@contextmanager
def _drawing() -> Iterator[None]:
    with DRAWING, style.applied(), warnings.catch_warnings():
        # Moving text is drawn by the browser, which has the glyphs that matplotlib lacks.
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        yield
