"""Calls a figure's `update`, and says in a lecturer's terms what went wrong in it."""

import contextlib
import inspect
import io
import re
import traceback
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.lines import Line2D


class FigureError(ValueError):
    """A mistake that the message explains in full."""

    def _render_traceback_(self) -> list[str]:
        """What IPython shows in place of a traceback."""
        return [f"FigureError: {self}"]


class Update:
    """`function`, with the global names that it uses held as they are now.

    A later cell may bind the same names to another figure's artists.
    """

    def __init__(self, function: Callable[..., str | None], figure: Figure) -> None:
        self.function, self.figure = function, figure
        if isinstance(function, FunctionType):
            own = {k: v for k, v in function.__globals__.items() if re.fullmatch(r"__\w+__", k)}
            self.function = _rehoused(function, own)

    def __call__(self, settings: dict[str, Any]) -> str:
        """The readout: the text that the function returns, and under it any that it prints."""
        before = self._artists()
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            returned = self.function(**settings)
        if added := self._artists() - before:
            raise FigureError(
                f"`update` added a {type(added.pop()).__name__} to the figure, but only the "
                "`moving` artists are redrawn. Draw it once, before `live.show`, list it in "
                "`moving`, and let `update` change it, for example with `set_data`."
            )
        lines = ["" if returned is None else str(returned), printed.getvalue().rstrip()]
        return "\n".join(filter(None, lines))

    def undrawable(self, artist: Artist, error: Exception) -> FigureError:
        """Matplotlib finds bad data only as it draws, far from the line that set them."""
        name = self._name(artist)
        if isinstance(artist, Line2D):
            x, y = map(np.size, artist.get_data())
            if x != y:
                return FigureError(
                    f"After `update`, {name} has {x} values of x and {y} of y. "
                    "It needs as many of one as of the other."
                )
        return FigureError(f"After `update`, {name} cannot be drawn: {error}")

    def _artists(self) -> set[Artist]:
        return {child for part in [self.figure, *self.figure.axes] for child in part.get_children()}

    def _name(self, artist: Artist) -> str:
        if isinstance(self.function, FunctionType):
            used = inspect.getclosurevars(self.function)
            for name, value in {**used.globals, **used.nonlocals}.items():
                if value is artist:
                    return f"`{name}`"
        return f"a {type(artist).__name__}"


def explain(error: Exception) -> str:
    """An error from `Update`, with the last line that ran in the cell or file of the function."""
    if isinstance(error, FigureError):
        return str(error)
    said = f"{type(error).__name__}: {error}"
    steps = traceback.extract_tb(error.__traceback__)
    while steps and steps.pop(0).filename != __file__:
        pass
    if not steps:
        return said
    last = [step for step in steps if step.filename == steps[0].filename][-1]
    return f"{said}\nIn {last.name}, line {last.lineno}: {last.line}"


def _rehoused(function: FunctionType, own: dict[str, Any]) -> FunctionType:
    """A copy whose globals are `own`, which gains all that it and the functions beside it use."""
    home = function.__globals__
    for name in _names(function.__code__):
        if name in home and name not in own:
            value = own[name] = home[name]
            if isinstance(value, FunctionType) and value.__globals__ is home:
                own[name] = _rehoused(value, own)
    return FunctionType(
        function.__code__,
        own,
        argdefs=function.__defaults__,
        closure=function.__closure__,
        kwdefaults=function.__kwdefaults__,
    )


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)
