"""Packs a live figure with all of its frames, for a page that has no kernel."""

import base64
import gzip
import html
import itertools
import json
import math
import re

import numpy as np
from IPython.display import display

import lsq_helpers
from lsq_helpers.live import widget
from lsq_helpers.live.controls import Choice, Selection
from lsq_helpers.live.scene import Frame, Scene

MOST_FRAMES = 900  # keeps the build to minutes, and the unpacked frames to what a phone can hold


def install(budget: int) -> None:
    """Make this kernel's figures carry their frames, in at most `budget` bytes each."""

    def present(scene: Scene) -> None:
        display({"text/html": markup(scene, budget)}, raw=True)

    def check(*_: object, **__: object) -> None:
        print("Checking an answer needs a kernel: open this chapter in JupyterLab.")

    vars(widget).update(present=present)
    vars(lsq_helpers).update(check=check)


def markup(scene: Scene, budget: int) -> str:
    selections = list(scene.selections.values())
    description, narrow = scene.describe(), scene.narrow()
    room = budget - len(json.dumps([description, narrow]))
    sample = _pack(scene, stops_for(selections, 12))
    limit = min(MOST_FRAMES, 12 * room // len(sample))
    while len(frames := _pack(scene, stops := stops_for(selections, limit))) > room and limit > 1:
        limit = int(0.9 * limit * room / len(frames))
    for control, indices in zip(description["controls"], stops, strict=True):
        control["names"] = [control["names"][index] for index in indices]
        control["start"] = indices.index(control["start"])
    data = json.dumps({"scene": description, "narrow": narrow, "frames": frames})
    # Written as \u003c, no "<" in the data can end the script element.
    data = data.replace("<", r"\u003c")
    return (
        f'<div class="lsq-packed"><noscript>{html.escape(scene.description)}</noscript>'
        f'<script type="application/json">{data}</script></div>'
    )


def stops_for(selections: list[Selection], limit: int) -> list[list[int]]:
    """Thin the longest sliders until about `limit` settings are left, keeping the special ones."""
    counts = [len(selection.values) for selection in selections]
    sliders = [k for k, selection in enumerate(selections) if not isinstance(selection, Choice)]
    while sliders and math.prod(counts) > limit:
        longest = max(sliders, key=counts.__getitem__)
        if counts[longest] <= 2:
            break
        counts[longest] -= 1
    return [
        sorted(
            {selection.index, *selection.special}
            | set(np.linspace(0, len(selection.values) - 1, count).round().astype(int).tolist())
        )
        for selection, count in zip(selections, counts, strict=True)
    ]


def _pack(scene: Scene, stops: list[list[int]]) -> str:
    frames = [_shortened(scene.frame(indices)) for indices in itertools.product(*stops)]
    return base64.b64encode(gzip.compress(json.dumps(frames).encode(), 6, mtime=0)).decode()


def _shortened(frame: Frame) -> Frame:
    """A tenth of a point is all the precision that an eye can use."""
    svg = re.sub(
        r' [dxy]="[^"]*"',
        lambda attribute: re.sub(r"(?<=\.\d)\d+|\n", "", attribute[0]),
        frame["svg"],
    )
    return {"svg": svg, "readout": frame["readout"]}
