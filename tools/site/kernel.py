"""Prepares a kernel to run a page of the web edition."""

import itertools
from pathlib import Path

from IPython.display import display

import lsq_helpers
from lsq_helpers.live import widget
from lsq_helpers.live.scene import Scene

from . import frames, recording


def install(folder: str, address: str, pieces: int | None) -> None:
    """Make figures write their frames to `folder`, which the site will serve as `address`."""
    numbers = itertools.count(1)

    def present(scene: Scene) -> None:
        number = next(numbers)
        markup = frames.markup(scene, f"{address}/{number}/")
        frames.write(scene, Path(folder, str(number)), pieces)
        display({"text/html": markup}, raw=True)

    vars(widget).update(present=present)
    vars(lsq_helpers).update(check=recording.check)
