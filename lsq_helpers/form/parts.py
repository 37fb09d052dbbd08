"""Widgets that both halves of the form are built from."""

from collections.abc import Callable, Iterable
from typing import Any

import ipywidgets

from ..live import lifetime
from .source import Options, write_options


def group(name: str, *children: ipywidgets.Widget) -> ipywidgets.Box:
    return ipywidgets.Box(children, _dom_classes=["lsq-group", f"lsq-{name}"])


def html(name: str, value: str = "") -> ipywidgets.HTML:
    return ipywidgets.HTML(value, _dom_classes=[f"lsq-{name}"])


def replace(box: ipywidgets.Box, children: Iterable[ipywidgets.Widget] = ()) -> None:
    stale, box.children = box.children, tuple(children)
    for part in stale:
        lifetime.close_all(part)


def cause(error: Exception) -> str:
    return str(error) if isinstance(error, ValueError | OSError) else repr(error)


def remedies(error: Exception) -> dict[str, Options]:
    """The keywords that would settle the reader's doubt, each under its button's label."""
    return {write_options(remedy): remedy for remedy in getattr(error, "remedies", ())}


def buttons(remedies: dict[str, Options], apply: Callable[[Options], None]) -> list[Any]:
    buttons = [ipywidgets.Button(description=label) for label in remedies]
    for button in buttons:
        button.on_click(lambda pressed: apply(remedies[pressed.description]))
    return buttons
