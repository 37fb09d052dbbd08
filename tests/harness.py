"""Runs a chapter in this process, so that tests can move its figures and try its exercises."""

import contextlib
import functools
import io
import itertools
import tempfile
from dataclasses import dataclass, field
from unittest import mock

import matplotlib
import numpy as np
from matplotlib.patches import Polygon

import lsq_helpers as lsq
from lsq_helpers.live import widget
from tools import chapters


@dataclass
class Exercise:
    cell: int
    name: str
    cases: list
    options: dict
    names: dict  # what the chapter had defined by then


@dataclass
class Chapter:
    cells: list
    names: dict = field(default_factory=lambda: {"__name__": "__main__"})
    scenes: list = field(default_factory=list)
    exercises: list = field(default_factory=list)


@functools.cache
def run_chapter(number):
    """Run the chapter whose name starts with `number`, such as "07"."""
    (script,) = chapters.scripts(prefixes=[number])
    chapter = Chapter(chapters.read(script).cells)
    matplotlib.use("agg")

    def record(index, function, cases, **options):
        exercise = Exercise(index, function.__name__, list(cases), options, dict(chapter.names))
        chapter.exercises.append(exercise)

    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        contextlib.redirect_stdout(io.StringIO()),
        mock.patch("matplotlib.pyplot.show", lambda: matplotlib.pyplot.close("all")),
        mock.patch.object(widget, "present", chapter.scenes.append),
    ):
        for index, cell in enumerate(chapter.cells):
            if cell.cell_type == "code":
                with mock.patch.object(lsq, "check", functools.partial(record, index)):
                    exec(
                        compile(cell.source, f"{script.name}, cell {index}", "exec"), chapter.names
                    )
    return chapter


def name_of(scene):
    """The function that made the figure."""
    return scene.update.__qualname__.split(".")[0]


def scenes(number, name):
    """The figures that a chapter makes with the function `name`."""
    found = [scene for scene in run_chapter(number).scenes if name_of(scene) == name]
    assert found, f"chapter {number} never calls {name}"
    return found


def scene_of(function, *arguments, **keywords):
    """The figure that a call would show."""
    with mock.patch.object(widget, "present") as present:
        function(*arguments, **keywords)
    return present.call_args.args[0]


def states(scene, random=12):
    """The opening state, every special value, every corner of the controls and random states."""
    selections = list(scene.selections.values())
    opening = [control.index for control in selections]
    boxes = [(p["low"], p["high"]) for handle in scene.handles.values() for p in handle.describe()]
    yield opening, ()
    for position, control in enumerate(selections):
        for index in control.special:
            yield [*opening[:position], index, *opening[position + 1 :]], ()
    corners = [[(box[i][0], box[j][1]) for box in boxes] for i in (0, 1) for j in (0, 1)]
    for indices in itertools.product(*({0, len(control.values) - 1} for control in selections)):
        for dragged in [(), *(corners if boxes else [])]:
            yield indices, dragged
    rng = np.random.default_rng(0)
    for _ in range(random):
        indices = [rng.integers(len(control.values)) for control in selections]
        yield indices, [tuple(rng.uniform(*box)) for box in boxes]


def sweep(scene):
    """Draw each of `states`, and yield the arguments that `update` was given for it."""
    for state in states(scene):
        scene.frame(*state)
        yield scene.settings(*state)


def artist(scene, name):
    (found,) = scene.figure.findobj(lambda candidate: candidate.get_gid() == name)
    return found


def drawn(scene, name):
    """The points of the line or polygon with this gid, in rows, without the gaps."""
    found = artist(scene, name)
    points = np.asarray(found.get_xy() if isinstance(found, Polygon) else found.get_xydata(), float)
    return points[~np.isnan(points).any(axis=1)]
