"""Shows a scene in Jupyter: a live widget, and a still picture for when there is no kernel."""

import textwrap
import uuid
from collections.abc import Callable, Iterable
from typing import Any

import anywidget
import ipywidgets
import traitlets
from IPython.display import display
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from ..language import translator
from . import lifetime, link, page, quiet
from .controls import Handle, Selection
from .scene import Scene

_ = translator(__file__)

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def show(
    figure: Figure,
    update: Callable[..., str | None],
    *,
    moving: Artist | Iterable[Any],
    description: str,
    **controls: Selection | Handle,
) -> None:
    """Display `figure` with its `controls`, each named after an argument of `update`.

    `update` changes the `moving` artists (lists of them may be nested), and may return a line of
    text to show under the picture. Frames are cached, so it must depend on its arguments alone.
    `description` says what the picture shows, for someone who cannot see it.
    """
    present(Scene(figure, update, moving, description, controls))


def present(scene: Scene) -> ipywidgets.VBox | None:
    """Display the scene and its still picture, and return the box that holds its `View`.

    The box may be given other children, and closes with its cell. A stand-in for this function
    may have no box to return.
    """
    view = View(scene)
    box = ipywidgets.VBox([view], _dom_classes=["lsq-live"])
    lifetime.close_with_cell(lambda: lifetime.close_all(box))
    still = scene.still()
    settings = [f"{c.label} = {c.names[c.index]}" for c in scene.selections.values()]
    readout = view.scene["opening"]["readout"]
    lines = [_("Still picture: run the notebook to make it live."), ", ".join(settings), readout]
    caption = "\n".join(textwrap.fill(line, 100) for line in lines if line)
    model = {"version_major": 2, "version_minor": 0, "model_id": box.model_id}
    display({WIDGET_VIEW: model, "text/plain": caption}, raw=True)
    # An output of its own, so that it survives the kernel. The live widget hides it.
    display(
        {"image/png": still, "text/plain": scene.description},
        metadata={"image/png": {"alt": scene.description}},
        raw=True,
    )
    return box


class View(anywidget.AnyWidget):
    """A picture with its controls. `indices` says where they were last let go."""

    _esm = page.SCRIPT + page.read("cache.js", "heading.js", "kernel.js", "widget.js")
    _css = page.STYLE_SHEET + page.read("lab.css")
    scene = traitlets.Dict().tag(sync=True)
    indices = traitlets.List(traitlets.Int()).tag(sync=True)
    link = anywidget.WidgetTrait().tag(sync=True)
    name = traitlets.Unicode().tag(sync=True)
    notices = traitlets.Dict().tag(sync=True)

    def __init__(self, scene: Scene) -> None:
        super().__init__(
            scene=scene.describe(),
            indices=[control.index for control in scene.selections.values()],
            link=link.current(),
            name=uuid.uuid4().hex,
            notices={
                "running": _("A cell is running. The picture will follow when it has finished."),
                "waiting": _(
                    "Waiting for the kernel. If it was restarted, run the notebook again."
                ),
            },
        )
        self.link.add(self.name, scene)
        quiet.hush(self)

    def close(self) -> None:
        if self.link is not None:  # none if the scene could not be drawn
            self.link.scenes.pop(self.name, None)
        super().close()
