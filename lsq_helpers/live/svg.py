"""Turns artists into the SVG of one frame, in a form that is quick for a browser to paint."""

import io
from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, IdentityTransform, Transform

NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])
CLEAR = (0, 0, 0, 0)  # as a filling, keeps matplotlib from simplifying points out of a path


class Renderer(RendererSVG):
    """Matplotlib's own, with fewer elements and digits for the browser to work through.

    One serves all of a figure's frames, since matplotlib caches the sizes of texts by renderer.
    """

    def __init__(self, width: float, height: float) -> None:
        self.size, self.middle = (width, height), np.array([width, height]) / 2

    def frame(self, artists: Iterable[Artist]) -> str:
        self.text = io.StringIO()
        super().__init__(*self.size, self.text, image_dpi=72, metadata=NO_METADATA)  # a clean sheet
        for artist in artists:
            artist.draw(self)
        self.finalize()
        # Drop the outer element and the preamble, whose style would apply to the whole page.
        return self.text.getvalue().partition("</defs>")[2].rpartition("</svg>")[0]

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
        name, (x, y) = f"m{self.text.tell()}", self.middle
        stamp, unseen = self._copy(gc), self._copy(gc)
        stamp.set_clip_rectangle(None)
        stamp.set_clip_path(None)
        unseen.set_linewidth(0)
        self.text.write(
            f'<marker id="{name}" refX="{x}" refY="{y}" markerUnits="userSpaceOnUse" '
            'overflow="visible">'
        )
        self.draw_path(stamp, shape, Affine2D().translate(x, y), colour)
        self.text.write(f'</marker><g marker-mid="url(#{name})">')
        corners = Path(np.vstack([points[0], points, points[-1]]))  # the two ends get no marker
        self.draw_path(unseen, corners, IdentityTransform(), CLEAR)
        self.text.write("</g>")

    def _copy(self, gc: GraphicsContextBase) -> GraphicsContextBase:
        copy = self.new_gc()
        copy.copy_properties(gc)
        return copy


def _is_one_solid_colour(gc: GraphicsContextBase, face: Any) -> bool:
    solid = face is not None and face[3] == 1
    return solid and (gc.get_linewidth() == 0 or tuple(gc.get_rgb()) == tuple(face))
