"""Shows a scene in Jupyter, and answers the browser's requests for frames."""

import textwrap
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets
from IPython.display import display
from matplotlib.figure import Figure
from threadpoolctl import ThreadpoolController

from . import lifetime, quiet
from .controls import Choice, Handle, Selection
from .scene import Frame, Scene

HERE = Path(__file__).parent
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def show(
    figure: Figure,
    update: Callable[..., str | None],
    *,
    moving: Sequence[Any],
    description: str,
    **controls: Selection | Handle,
) -> None:
    """Display `figure` with its `controls`, each named after an argument of `update`.

    `update` changes the `moving` artists (lists of them may be nested), and may return a line of
    text to show under the picture. Frames are cached, so it must depend on its arguments alone.
    `description` says what the picture shows, for someone who cannot see it.
    """
    present(Scene(figure, update, moving, description, controls))


def present(scene: Scene) -> View | None:
    """Display the scene and its still picture. A stand-in for this may have no view to return."""
    view = View(scene)
    lifetime.close_with_cell(lambda: lifetime.close_all(view))
    readout = view.canvas.scene["opening"]["readout"]
    settings = [f"{c.label} = {c.names[c.index]}" for c in scene.selections.values()]
    lines = ["Still picture: run the notebook to make it live.", ", ".join(settings), readout]
    caption = "\n".join(textwrap.fill(line, 100) for line in lines if line)
    model = {"version_major": 2, "version_minor": 0, "model_id": view.model_id}
    display({WIDGET_VIEW: model, "text/plain": caption}, raw=True)
    # An output of its own, so that it survives the kernel. The live widget hides it.
    display(
        {"image/png": scene.still(), "text/plain": scene.description},
        metadata={"image/png": {"alt": scene.description}},
        raw=True,
    )
    return view


class View(ipywidgets.VBox):
    """A picture above its controls."""

    def __init__(self, scene: Scene) -> None:
        description = scene.describe()
        controls = [_control(selection) for selection in scene.selections.values()]
        self.canvas = Canvas(scene.frame, scene=description, controls=controls)
        quiet.hush(self.canvas, *controls)
        row = ipywidgets.Box(controls, _dom_classes=["lsq-controls"])
        super().__init__([self.canvas, row], _dom_classes=["lsq-figure"])


def _read(*names: str) -> str:
    return "\n".join((HERE / name).read_text("utf-8") for name in names)


class Canvas(anywidget.AnyWidget):
    """The picture. In the browser it listens to the controls, and asks for the frames it lacks."""

    _esm = _read("picture.js", "controls.js", "lab.js", "widget.js")
    _css = _read("figure.css", "lab.css")
    scene = traitlets.Dict().tag(sync=True)
    controls: Any = traitlets.List().tag(sync=True, **ipywidgets.widget_serialization)

    def __init__(self, draw: Callable[..., Frame], **state: Any) -> None:
        super().__init__(**state)
        self._draw, self._threads = draw, ThreadpoolController()
        self.on_msg(Canvas._answer)

    def _answer(self, request: dict[str, Any], _buffers: list[bytes]) -> None:
        if not request:  # a nudge: see widget.js
            return
        began = time.perf_counter()
        declined = request["ahead"] and lifetime.cell_is_running()
        batch = [] if declined else request["batch"]
        # After even a tiny solve, idle BLAS threads spin for a while and starve the browser.
        with self._threads.limit(limits=1, user_api="blas"):
            frames = [self._frame(indices, request["dragged"]) for indices in batch]
        cost = 1000 * (time.perf_counter() - began)
        self.send({"id": request["id"], "frames": frames, "cost": cost})

    def _frame(self, *setting: Any) -> Frame:
        try:
            return self._draw(*setting)
        except Exception as error:
            return {"error": f"{type(error).__name__}: {error}"}


def _control(selection: Selection) -> ipywidgets.Widget:
    options = [(name, index) for index, name in enumerate(selection.names)]
    state = {"options": options, "index": selection.index, "description": selection.label}
    if isinstance(selection, Choice):
        return ipywidgets.ToggleButtons(**state)
    # The picture follows the knob itself, so the kernel need only hear where it is let go.
    return ipywidgets.SelectionSlider(**state, continuous_update=False)
