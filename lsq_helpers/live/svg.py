"""Turns artists into the SVG of one frame, in a form that is quick for a browser to paint."""

import io
import itertools
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.text import Annotation, Text
from matplotlib.transforms import Affine2D, IdentityTransform, Transform

NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])
CLEAR = (0, 0, 0, 0)  # as a filling, keeps matplotlib from simplifying points out of a path


class Renderer(RendererSVG):
    """Matplotlib's own, with fewer elements and digits for the browser to work through.

    One serves all of a figure's frames, since matplotlib caches the sizes of texts by renderer.
    """

    artist: Artist  # the one being drawn

    def __init__(self, width: float, height: float) -> None:
        self.size, self.middle = (width, height), np.array([width, height]) / 2

    def frame(self, panels: Iterable[Iterable[Artist]]) -> str:
        """A group for each panel, which a narrow window moves and stretches.

        Groups of the class "rigid" keep their shape there: see picture.js.
        """
        self.text, self.stamps = io.StringIO(), itertools.count()
        super().__init__(*self.size, self.text, image_dpi=72, metadata=NO_METADATA)  # a clean sheet
        for artists in panels:
            with self._group():
                for self.artist in artists:
                    with self._rigid(_anchor(self.artist)):
                        self.artist.draw(self)
        self.finalize()
        # Drop the outer element and the preamble, whose style would apply to the whole page.
        return self.text.getvalue().partition("</defs>")[2].rpartition("</svg>")[0]

    @contextmanager
    def _group(self, attributes: str = "") -> Iterator[None]:
        self.text.write(f"<g{attributes}>")
        yield
        self.text.write("</g>")

    def _rigid(self, anchor: Any) -> AbstractContextManager[None]:
        if anchor is None:
            return nullcontext()
        x, y = anchor[0], self.size[1] - anchor[1]
        return self._group(f' class="rigid" transform-origin="{x:.1f} {y:.1f}"')

    def open_group(self, s: str, gid: str | None = None) -> None:
        pass

    def close_group(self, s: str) -> None:
        pass

    def draw_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None
    ) -> None:
        """A hundredth of a point is finer than any screen, and takes a third fewer bytes."""
        with np.errstate(over="ignore"):
            rounded = Path(transform.transform(np.asarray(path.vertices)).round(2), path.codes)
        super().draw_path(gc, rounded, IdentityTransform(), rgbFace)

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        """One path through all the points, in place of an element for each."""
        points = trans.transform(np.asarray(path.vertices))
        points = points[(np.abs(points - self.middle) < 2 * self.middle).all(axis=1)]
        if not len(points):
            return
        if marker_path is Path.unit_circle() and _is_one_solid_colour(gc, rgbFace):
            self._dots(gc, points, 2 * marker_trans.get_matrix()[0, 0], rgbFace)
        else:
            self._stamps(gc, points, marker_path.transformed(marker_trans), rgbFace)

    def _dots(self, gc: GraphicsContextBase, points: Any, diameter: float, colour: Any) -> None:
        """Lines of no length with round ends, which paint many times faster than stamps."""
        pen = self._copy(gc)
        pen.set_foreground(colour)
        pen.set_linewidth(diameter + gc.get_linewidth())
        pen.set_capstyle("round")
        stubs = Path(points.repeat(2, axis=0), [Path.MOVETO, Path.LINETO] * len(points))
        self.draw_path(pen, stubs, IdentityTransform(), CLEAR)

    def _stamps(self, gc: GraphicsContextBase, points: Any, shape: Path, colour: Any) -> None:
        """An SVG marker on each corner of an unseen line."""
        name, (x, y) = f"stamp{next(self.stamps)}", self.middle
        stamp, unseen = self._copy(gc), self._copy(gc)
        stamp.set_clip_rectangle(None)
        stamp.set_clip_path(None)
        unseen.set_linewidth(0)
        self.text.write(
            f'<marker id="{name}" refX="{x}" refY="{y}" markerUnits="userSpaceOnUse" '
            'overflow="visible">'
        )
        # A lone filled area is drawn as a marker too, and must stretch with its panel.
        with self._rigid(self.middle if isinstance(self.artist, Line2D | PathCollection) else None):
            self.draw_path(stamp, shape, Affine2D().translate(x, y), colour)
        self.text.write(f'</marker><g marker-mid="url(#{name})">')
        corners = Path(np.vstack([points[0], points, points[-1]]))  # the two ends get no marker
        self.draw_path(unseen, corners, IdentityTransform(), CLEAR)
        self.text.write("</g>")

    def _copy(self, gc: GraphicsContextBase) -> GraphicsContextBase:
        copy = self.new_gc()
        copy.copy_properties(gc)
        return copy


def _anchor(artist: Artist) -> Any:
    """The point of its panel to which a text or a legend belongs. Other artists have none."""
    if isinstance(artist, Annotation) and artist.axes and artist.xycoords == "data":
        point = artist.axes.transData.transform(
            [artist.convert_xunits(artist.xy[0]), artist.convert_yunits(artist.xy[1])]
        )
    elif isinstance(artist, Annotation | Legend):
        point = artist.get_window_extent().get_points().mean(axis=0)
    elif isinstance(artist, Text):
        point = artist.get_transform().transform(artist.get_unitless_position())
    else:
        return None
    return np.clip(point, *panel_of(artist).bbox.get_points())  # a title keeps its distance


def panel_of(artist: Artist) -> Axes | Figure:
    if isinstance(artist.axes, Axes):
        return artist.axes
    figure = artist.get_figure(root=True)
    assert figure is not None
    return next((a for a in figure.axes if artist in (a.xaxis.label, a.yaxis.label)), figure)


def _is_one_solid_colour(gc: GraphicsContextBase, face: Any) -> bool:
    solid = face is not None and face[3] == 1
    return solid and (gc.get_linewidth() == 0 or tuple(gc.get_rgb()) == tuple(face))
