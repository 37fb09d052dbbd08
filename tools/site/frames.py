"""Packs a live figure for a page that has no kernel. docs/web/_static/frames.js unpacks it.

The settings of a figure's controls form a grid. It is cut into small blocks, the pieces, so that a
page can fetch the stops of every slider, from where they stand, without fetching the whole grid.
"""

import base64
import gzip
import html
import itertools
import json
import math
import re
from functools import lru_cache
from pathlib import Path

from lsq_helpers.live.scene import Scene

FRAMES_IN_A_PIECE = 24
PATH_DATA = re.compile(r'<path d="[^"]*')
HUNDREDTHS = re.compile(r"(?<=\.\d)\d+")


def markup(scene: Scene, address: str) -> str:
    """The figure's place in the page, with its opening picture. `address` is that of its files."""
    packed = _packed({"scene": scene.describe(), "sides": _sides(scene), "address": address})
    return (
        f'<div class="lsq-packed" data-packed="{packed}">'
        f"<noscript>{html.escape(scene.description)}</noscript></div>"
    )


def write(scene: Scene, folder: Path, most: int | None) -> None:
    """Write the layout for narrow windows, and the `most` pieces nearest the opening setting."""
    folder.mkdir()
    _write_script(folder / "narrow.js", scene.narrow())
    axes, opening = [], []
    for control, side in zip(scene.selections.values(), _sides(scene), strict=True):
        axes.append(list(itertools.batched(range(len(control.values)), side, strict=False)))
        opening.append(control.index // side)
    places = itertools.product(*(range(len(blocks)) for blocks in axes))
    for place in sorted(places, key=lambda place: math.dist(place, opening))[:most]:
        settings = list(itertools.product(*map(list.__getitem__, axes, place, strict=True)))
        _write_script(folder / f"piece{_name(place)}.js", _piece(scene, settings))


def _piece(scene: Scene, settings: list[tuple[int, ...]]) -> dict[str, object]:
    """The frames' first paths come first, then their second paths, and so on.

    Neighbouring frames share many paths, and gzip sees a repeat only if it is close by.
    """
    frames = [scene.frame(indices) for indices in settings]
    paths = [map(_shortened, re.split("(?=<path )", frame["svg"])) for frame in frames]
    return {
        "names": [_name(indices) for indices in settings],
        "readouts": [frame["readout"] for frame in frames],
        "paths": list(itertools.zip_longest(*paths, fillvalue="")),
    }


def _sides(scene: Scene) -> list[int]:
    """How many stops of each control a piece holds. Each slider crosses about as many pieces."""
    counts = [len(control.values) for control in scene.selections.values()]
    sides = [1] * len(counts)
    while sides != counts:
        grown = sides.copy()
        grown[max(range(len(counts)), key=lambda k: counts[k] / sides[k])] += 1
        if math.prod(grown) > FRAMES_IN_A_PIECE:
            break
        sides = grown
    return sides


def _name(numbers: tuple[int, ...]) -> str:
    return "-".join(map(str, numbers))


@lru_cache(1000)
def _shortened(svg: str) -> str:
    """A tenth of a point is all the precision that an eye can use."""
    return PATH_DATA.sub(lambda path: HUNDREDTHS.sub("", path[0]).replace(" \n", ""), svg)


def _write_script(path: Path, value: object) -> None:
    """A script, since a page that is opened from a folder may load no other kind of file."""
    path.write_text(f'document.currentScript.packed = "{_packed(value)}";\n', "ascii")


def _packed(value: object) -> str:
    return base64.b64encode(gzip.compress(json.dumps(value).encode(), 6, mtime=0)).decode()
