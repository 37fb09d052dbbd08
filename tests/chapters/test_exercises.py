"""Every exercise is graded and has its hint and solution, and its check tells right from wrong."""

import importlib
import re
import signal
import warnings

import numpy as np
import pytest

from lsq_helpers.classroom.checker import RIGHT, UNTRIED, WRONG, mistaken, verdict
from lsq_helpers.classroom.clues import as_numbers, difference
from tests.chapters.mutations import mutants
from tests.harness import every_chapter, run_chapter
from tools import chapters
from tools.site.recording import solution

LEVELS = ["warm-up", "standard", "challenge"]


def checked(script):
    """Yields each checked exercise with the code of its solution."""
    chapter = run_chapter(chapters.number(script))
    for exercise in chapter.exercises:
        yield exercise, solution(chapter.cells, exercise.cell)


def defined(exercise, code, names=None):
    names = dict(exercise.names if names is None else names)
    exec(code, names)
    return names[exercise.name]


def judged(exercise, function):
    return verdict(function, exercise.cases, **exercise.options)


def distorted(value):
    if isinstance(value, tuple):
        return tuple(map(distorted, value))
    return 1.1 * as_numbers(value) + 0.01


@every_chapter
def test_exercises_climb_and_each_has_a_hint_and_a_solution(script):
    chapter = run_chapter(chapters.number(script))
    parts = []
    for index, cell in enumerate(chapter.cells):
        for fold in re.findall("<summary>(Hint|Solution)</summary>", cell.source):
            assert chapters.tags(cell) == [fold.lower()] and chapters.slide_type(cell) == "skip"
            parts.append(fold[0])
        parts += ["E"] * cell.source.count("### Exercise")
        parts += ["C" for exercise in chapter.exercises if exercise.cell == index]
    assert re.fullmatch("(EC?HS)+", "".join(parts)), parts
    text = "\n".join(cell.source for cell in chapter.cells)
    headings = re.findall(r"### Exercise (\d+) \((.*?)\): \S", text)
    assert [int(number) for number, _ in headings] == list(range(1, parts.count("E") + 1))
    levels = [level for _, level in headings]
    assert levels == sorted(levels, key=LEVELS.index)
    if not script.name.startswith("00"):
        assert levels[:2] == ["warm-up"] * 2 and len(levels) >= 6 and len(chapter.exercises) >= 4
    shapes = re.findall("EC?HS", "".join(parts))
    assert all("C" in s for s, level in zip(shapes, levels, strict=True) if level == "warm-up")
    for exercise, code in list(checked(script))[: levels.count("warm-up")]:
        assert judged(exercise, defined(exercise, code, {"np": np})).startswith(RIGHT)


@every_chapter
def test_each_check_accepts_its_solution_and_nothing_less(script):
    for exercise, code in checked(script):
        solved = defined(exercise, code)
        assert len(exercise.cases) >= 3, exercise.name
        assert judged(exercise, exercise.names[exercise.name]).startswith(UNTRIED)
        assert (said := judged(exercise, solved)).startswith(RIGHT), said
        wrong = [lambda *a, f=solved: distorted(f(*a)), lambda *a, e=exercise: e.cases[0][1]]
        assert all(judged(exercise, f).startswith(WRONG) for f in wrong), exercise.name


@every_chapter
def test_each_listed_mistake_fails_with_its_own_clue(script):
    for exercise, _ in checked(script):
        assert exercise.options.get("mistakes"), f"{exercise.name} lists no mistake"
        tolerance = exercise.options.get("tolerance", 1e-6)
        for clue, mistake in exercise.options["mistakes"].items():
            results = [mistaken(mistake, *case) for case in exercise.cases]
            answers = [answer for _, answer in exercise.cases]
            assert any(difference(*pair, tolerance) for pair in zip(results, answers, strict=True))
            said = judged(exercise, lambda *a, left=iter(results): next(left))  # noqa: B008
            assert clue in said, f"{exercise.name}: {clue!r} gets\n{said}"


@pytest.fixture
def time_limit():
    """A slip can make a loop endless. Call this to limit the next attempt's CPU time."""

    def stop(*_):
        raise TimeoutError

    previous = signal.signal(signal.SIGVTALRM, stop)
    yield lambda: signal.setitimer(signal.ITIMER_VIRTUAL, 2)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    signal.signal(signal.SIGVTALRM, previous)


@every_chapter
def test_no_slip_in_a_solution_passes(script, time_limit):
    own_tests = importlib.import_module(f"tests.chapters.test_{script.stem}")
    equivalent = getattr(own_tests, "EQUIVALENT", {})
    survivors = {}
    for exercise, code in list(checked(script)):
        for line, lines in mutants(code):
            time_limit()
            with warnings.catch_warnings(action="ignore"):
                try:
                    said = judged(exercise, defined(exercise, "\n".join(lines)))
                except Exception:  # the slip is in code that runs outside the function
                    continue
            if said.startswith(RIGHT) and line not in equivalent.get(exercise.name, ()):
                survivors.setdefault(exercise.name, []).append(line)
    assert not survivors, survivors
