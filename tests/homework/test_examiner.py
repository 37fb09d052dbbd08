"""What passes between a student's code and the tests, and what a hidden test gives away."""

import json

import numpy as np
import pandas as pd
import pytest

from tests.homework.classes import CENTRED, MSE, RIGHT, SMALL, content, handed_in
from tools.homework import downloads, examiner, sets, submission, trial, wire
from tools.homework.connection import Limits
from tools.homework.sandbox import Sandbox


def fetched(code):
    student = trial.InProcess()
    student.run(f"import numpy as np, pandas as pd, lsq_helpers as lsq\nvalue = {code}")
    return student.ask("name", "value")


@pytest.mark.parametrize(
    "code",
    [
        "(1, [2.5, None, ...], {'a': {True}}, float('nan'), '字')",
        "[np.float32(0.1), np.True_, np.arange(6).reshape(2, 3).T, np.zeros((0, 2))]",
        "pd.DataFrame({'a': [1.5, 2], 'b': [3, 4]}, index=['x', 'y'])",
        "pd.Series([1.5, 2], index=['x', 'y'], name='s')",
    ],
)
def test_values_arrive_as_they_were(code):
    assert repr(fetched(code)) == repr(eval(code, {"np": np, "pd": pd}))


def test_functions_generators_and_fits_are_used_where_they_are():
    assert fetched("lambda f: lambda x: f(f(x))")(lambda x: 3 * x)(2) == 18
    assert list(fetched("(k * k for k in range(3))")) == [0, 1, 4]
    fit = fetched("lsq.fit_linear(np.array([[0.0], [1], [2]]), np.array([1.0, 3, 5]))")
    np.testing.assert_allclose(fit.predict(np.array([[3.0]])), [7])
    with pytest.raises(np.linalg.LinAlgError):
        fetched("np.linalg.inv")(np.zeros((2, 2)))


@pytest.mark.parametrize(
    "packed", ['["array", "AAAAAAAAAAA=", "O", [1]]', '["array", "", "f8", [1000000000000, 0]]']
)
def test_a_reply_cannot_hold_pointers_or_a_vast_empty_array(packed):
    with pytest.raises(ValueError, match=r"cannot be read|too large"):
        wire.unpack(json.loads(packed), None)


@pytest.mark.parametrize(
    ("name", "code", "clue"),
    [
        (MSE, "mse = lambda r: -np.mean(r**2)", "The sign is reversed."),
        (MSE, "mse = lambda r: str(r)", "differs"),
        (MSE, "def mse(r): r **= 2; return r.mean()", "changes its argument"),
        (MSE, "def mse(r): raise AssertionError(r)", "raised AssertionError."),
        (CENTRED, "centred = np.array([9, 0, 1])", "differs"),
        (CENTRED, "centred = np.zeros(2)", "one entry for each height"),
        (
            CENTRED,
            "centred = type('E', (), {'__eq__': lambda *_: True, 'shape': (3,)})()",
            "differs",
        ),
        (MSE, "def mse(r) pass", "`mse` is not defined"),
    ],
)
def test_a_hidden_test_gives_a_clue_without_values(name, code, clue):
    work = handed_in(RIGHT | {name: code})
    failures = examiner.examine(sets.source(SMALL), work, trial.InProcess(), Limits())
    said = failures["q1-test-2" if name == MSE else "q2-test-1"].clue
    assert clue in said
    assert "7919" not in said


@pytest.mark.parametrize(
    ("code", "earned"),
    [
        ("mse = lambda r: np.average(r**2)", 0),
        ("from numpy import average as f\nmse = lambda r: f(r**2)", 0),
        ("def mse(r): average = np.mean(r**2); return average\nprint(np.average(heights))", 3),
    ],
)
def test_a_forbidden_function_costs_the_question_unless_it_only_checks_the_answer(code, earned):
    assert trial.attempt(SMALL, {"q1": code})["q1"].earned == earned


def test_no_hidden_test_is_sent_to_the_students_process():
    class Overheard(trial.InProcess):
        heard = ""

        def exchange(self, request):
            self.heard += repr(request)
            return super().exchange(request)

    student = Overheard()
    assert not examiner.examine(sets.source(SMALL), handed_in(), student, Limits())
    assert "7919" in student.heard
    assert "31355365" not in student.heard and "[-2, -1, 3]" not in student.heard


@pytest.mark.parametrize("script", sets.scripts(), ids=lambda script: script.stem)
def test_a_sets_own_answers_earn_every_mark_in_the_sandbox(script, tmp_path):
    source = sets.source(script)
    answers = {cell.id: cell.source for cell in source.cells if sets.kind(cell) == "answer"}
    (tmp_path / "ab.ipynb").write_bytes(content(handed_in(answers, script)))
    files = downloads.by_student(tmp_path, script.stem)["ab"]
    marked = submission.mark(files, source, Sandbox(), Limits(seconds=1800))
    assert (marked.clues, marked.notes) == ({}, [])
    assert sum(marked.marks.values()) == sum(
        sets.points(cell) for cell in source.cells if sets.kind(cell) == "test"
    )
