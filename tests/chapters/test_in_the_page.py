"""The web edition can check most exercises, and says of an answer what the notebook says."""

import json
import re

import numpy as np

from lsq_helpers.classroom.checker import mistaken
from tests.chapters.test_exercises import checked, defined, distorted, judged
from tests.harness import every_chapter, run_chapter
from tools import chapters
from tools.site import attempt, recording


def in_the_page(script):
    """Yields each exercise that a browser can check, with its recording and its solution."""
    cells = run_chapter(chapters.number(script)).cells
    for exercise, code in checked(script):
        recorded = json.loads(
            recording.record(exercise.name, exercise.cases, **exercise.options) or "null"
        )
        stub = recording.stub(cells[exercise.cell], exercise.name)
        if recorded and recording.needs_only_numpy(recorded, stub, code):
            yield exercise, recorded, code


@every_chapter
def test_every_warm_up_and_two_thirds_of_the_checked_exercises_run_in_the_page(script):
    chapter = run_chapter(chapters.number(script))
    names = [exercise.name for exercise in chapter.exercises]
    running = [exercise.name for exercise, _, _ in in_the_page(script)]
    warm_ups = sum(len(re.findall(r"### .* \(warm-up\)", cell.source)) for cell in chapter.cells)
    assert running[:warm_ups] == names[:warm_ups]
    assert 3 * len(running) >= 2 * len(names)
    assert len(set(names)) == len(names), "a reader's answer is kept under its function's name"


@every_chapter
def test_a_recording_gives_the_verdicts_of_the_notebook(script):
    for exercise, recorded, code in in_the_page(script):
        solved = defined(exercise, code, {"np": np})
        answers = [exercise.names[exercise.name], solved, lambda *a, f=solved: distorted(f(*a))]
        for function in answers:
            assert attempt.judge(function, recorded) == judged(exercise, function)
        for clue, mistake in exercise.options["mistakes"].items():
            results = [mistaken(mistake, *case) for case in exercise.cases]
            said = attempt.judge(replaying(results), recorded)
            assert said == judged(exercise, replaying(results)) and clue in said


def replaying(results):
    left = iter(results)
    return lambda *_: next(left)
