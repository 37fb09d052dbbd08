"""Runs a chapter in this process, so that tests can move its figures and try its exercises."""

import ast
import contextlib
import functools
import io
import itertools
import re
import tempfile
from dataclasses import dataclass, field
from unittest import mock

import matplotlib
import numpy as np
import pytest
from matplotlib.patches import Polygon

import lsq_helpers as lsq
from lsq_helpers.classroom.clues import brief
from lsq_helpers.live import widget
from tools import chapters

every_chapter = pytest.mark.parametrize("script", chapters.scripts(), ids=lambda path: path.stem)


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
    print_options: dict = field(default_factory=np.get_printoptions)  # each chapter has its own
    scenes: list = field(default_factory=list)
    exercises: list = field(default_factory=list)
    shown: dict = field(default_factory=dict)  # for each code cell, what it printed and drew

    def run(self, index):
        """Run one cell, and return what it printed and the opening settings of its figures."""
        printed, before = io.StringIO(), len(self.scenes)

        def record(function, cases, **options):
            exercise = Exercise(index, function.__name__, list(cases), options, dict(self.names))
            self.exercises.append(exercise)
            print([(brief(arguments), brief(answer)) for arguments, answer in cases])

        with (
            contextlib.redirect_stdout(printed),
            np.printoptions(**self.print_options),
            mock.patch("matplotlib.pyplot.show", lambda: matplotlib.pyplot.close("all")),
            mock.patch.object(widget, "present", self.scenes.append),
            mock.patch.object(lsq, "check", record),
        ):
            body = ast.parse(self.cells[index].source).body
            last = body.pop().value if body and isinstance(body[-1], ast.Expr) else None
            exec(compile(ast.Module(body, []), f"cell {index}", "exec"), self.names)
            if last:
                print(eval(compile(ast.Expression(last), f"cell {index}", "eval"), self.names))
            self.print_options = np.get_printoptions()
        frames = [scene.frame() for scene in self.scenes[before:]]
        return re.sub(r" at 0x\w+", "", printed.getvalue()), frames


@contextlib.contextmanager
def scratch_folder():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        yield


@functools.cache
def run_chapter(number):
    """Run the chapter with this number, such as "07", once for all the tests that ask for it."""
    (script,) = chapters.scripts(prefixes=[number])
    chapter = Chapter(chapters.read(script).cells)
    matplotlib.use("agg")
    with scratch_folder():
        for index, cell in enumerate(chapter.cells):
            if cell.cell_type == "code":
                chapter.shown[index] = chapter.run(index)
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
