"""Ties widgets to the cell that made them, so that running it again leaves nothing behind."""

import gc
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import ipywidgets
from IPython import get_ipython

from . import style

_closers: defaultdict[str, list[Callable[[], None]]] = defaultdict(list)
_cell_is_running = True  # the one that imports this module


def cell_is_running() -> bool:
    return _cell_is_running


def close_with_cell(close: Callable[[], None]) -> None:
    """Call `close` when the running cell is run again or deleted."""
    if cell := _request().get("cellId"):
        _closers[cell].append(close)


def close_all(widget: ipywidgets.Widget) -> None:
    """Close a widget and its parts, each of which ipywidgets would otherwise keep for ever."""
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in [*getattr(widget, "children", ()), *filter(None, parts)]:
        close_all(part)
    widget.close()


def _request() -> dict[str, Any]:
    """What the front end said about the cell that it asked to run."""
    return getattr(get_ipython(), "parent_header", {}).get("metadata", {})


def _before_cell(_: object) -> None:
    global _cell_is_running
    _cell_is_running = True
    request = _request()
    gone = {request.get("cellId", ""), *request.get("deletedCells", ())} & _closers.keys()
    for cell in gone:
        while _closers[cell]:
            _closers[cell].pop()()
        del _closers[cell]
    if gone:
        gc.collect()  # a figure is a web of cycles, megabytes large


def _after_cell(_: object) -> None:
    global _cell_is_running
    _cell_is_running = False
    style.finish()


if shell := get_ipython():
    shell.events.register("pre_run_cell", _before_cell)
    shell.events.register("post_run_cell", _after_cell)
