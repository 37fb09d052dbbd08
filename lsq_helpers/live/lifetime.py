"""Ties widgets to the cell that made them, so that running it again leaves nothing behind."""

import gc
from collections.abc import Callable

import ipywidgets
import traitlets
from IPython import get_ipython
from IPython.core.interactiveshell import ExecutionInfo, ExecutionResult

from . import style


class Cell(traitlets.HasTraits):
    running = traitlets.Bool()


cell = Cell()
_closers: dict[str, list[Callable[[], None]]] = {}  # by cell id
_new_closers: list[Callable[[], None]] = []  # those of the running cell


def close_with_cell(close: Callable[[], None]) -> None:
    """Call `close` when the running cell is run again or deleted."""
    _new_closers.append(close)


def close_all(widget: ipywidgets.Widget) -> None:
    """Close a widget and its parts, each of which ipywidgets would otherwise keep for ever."""
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in [*getattr(widget, "children", ()), *filter(None, parts)]:
        close_all(part)
    widget.close()


def _before_cell(info: ExecutionInfo) -> None:
    cell.running = True
    metadata: dict[str, list[str]] = info.cell_meta or {}
    gone = _closers.keys() & {info.cell_id, *metadata.get("deletedCells", [])}
    for name in gone:
        while _closers[name]:
            _closers[name].pop()()
        del _closers[name]
    if gone:
        gc.collect()  # a figure is a web of cycles, megabytes large


def _after_cell(result: ExecutionResult | None) -> None:
    cell.running = False
    style.finish()
    if _new_closers and result and result.info and result.info.cell_id:
        _closers[result.info.cell_id] = _new_closers.copy()
        _new_closers.clear()


if shell := get_ipython():
    cell.running = True
    shell.events.register("pre_run_cell", _before_cell)
    shell.events.register("post_run_cell", _after_cell)
