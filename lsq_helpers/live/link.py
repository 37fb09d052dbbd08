"""The one channel on which the browser asks a kernel for its figures' frames.

It is a plain widget, because anywidget drops every message to a model that took over two seconds
to start, as it does on a slow computer.
"""

import time
from typing import Any

import ipywidgets
import traitlets
from threadpoolctl import ThreadpoolController

from . import lifetime, quiet
from .scene import Frame, Scene
from .update import explain


class Link(ipywidgets.Widget):
    cell_is_running = traitlets.Bool().tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self.scenes: dict[str, Scene] = {}
        self._threads = ThreadpoolController()
        traitlets.dlink((lifetime.cell, "running"), (self, "cell_is_running"))
        self.on_msg(Link._answer)
        quiet.hush(self)

    def add(self, name: str, scene: Scene) -> None:
        self.scenes[name] = scene
        self._threads = ThreadpoolController()  # the figure may have loaded another BLAS

    def _answer(self, request: dict[str, Any], _buffers: list[bytes]) -> None:
        scene = self.scenes.get(request.get("figure", ""))
        if scene is None:  # a closed figure, or a nudge: see kernel.js
            return
        if request.get("narrow"):
            self.send({"id": request["id"], "layout": scene.narrow()})
            return
        began = time.perf_counter()
        declined = request["ahead"] and self.cell_is_running
        # After even a tiny solve, idle BLAS threads spin for a while and starve the browser.
        with self._threads.limit(limits=1, user_api="blas"):
            frames = [] if declined else [_frame(scene, setting) for setting in request["settings"]]
        cost = 1000 * (time.perf_counter() - began)
        self.send({"id": request["id"], "frames": frames, "cost": cost})


def _frame(scene: Scene, setting: dict[str, Any]) -> Frame:
    try:
        return scene.frame(setting["indices"], setting["dragged"])
    except Exception as error:
        return {"error": explain(error)}


_link: Link | None = None


def current() -> Link:
    global _link
    if _link is None or _link.comm is None:  # `Widget.close_all` closes it too
        _link = Link()
    return _link
