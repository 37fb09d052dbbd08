"""What the web edition's worker makes of a reader's code, tried here without a browser."""

import json
from pathlib import Path

import nbformat
import numpy as np
import pytest

from tools.site import exercises, recording
from tools.site.attempt import attempt, decode, encode

CASES = [((np.array([1.5, -2]), 2), 1.0), ((np.arange(3), 0.5), -1.5)]
MISTAKES = {"Mind the sign.": lambda right, v, k: -right}
TOTAL = json.loads(recording.record("total", CASES, MISTAKES, rule="No loops."))
STUB, SOLUTION = "def total(v, k):\n    return ...", "def total(v, k):\n    return -k * np.sum(v)"


def with_body(*lines):
    return attempt("\n    ".join(["def total(v, k):", *lines]), TOTAL)


@pytest.mark.parametrize(
    "value",
    [
        (1, 2.5, True, None, "text", [(), []]),
        np.array([[0.1, np.nan], [-np.inf, 1e-320]]).T,
        np.zeros((0, 3), np.float32),
        [np.arange(3), np.int64(2), np.float64(1 / 3), np.array(0.5), np.array([True])],
        np.array(["north", "南"]),
    ],
)
def test_a_value_survives_recording_with_its_type(value):
    with np.printoptions(floatmode="unique"):
        assert repr(decode(json.loads(json.dumps(encode(value))))) == repr(value)


@pytest.mark.parametrize("argument", [np.sin, np.array([None]), np.ma.array([1.0]), {"list": []}])
def test_an_exercise_with_other_arguments_is_not_recorded(argument):
    assert recording.record("total", [((argument,), 1)]) is None


def test_the_verdict_has_the_recorded_clue_and_rule():
    assert "Mind the sign." in with_body("return k * v.sum()")["verdict"]
    right = attempt(SOLUTION, TOTAL)
    assert right["outcome"] == "right" and right["verdict"].endswith("No loops.")
    assert attempt(STUB, TOTAL)["outcome"] == "untried"


@pytest.mark.parametrize(
    ("code", "error", "line"),
    [
        ("def total(v, k):\n    return (v\n", "SyntaxError", 2),
        ("def total(v, k):\nreturn v", "IndentationError", 2),
        ("def total(v, k):\n    s = 0\n    return np.ones(7) @ v", "ValueError", 3),
        ("def part(v):\n    return v[9]\ndef total(v, k):\n    return part(v)", "IndexError", 2),
        ("\n\nprint(v)", "NameError", 3),
        ("raise SystemExit(3)", "SystemExit", 1),
    ],
)
def test_an_error_comes_with_its_line(code, error, line):
    result = attempt(code, TOTAL)
    assert result["outcome"] == "wrong" and error in result["verdict"]
    assert result["line"] == line
    assert result["place"] == f"Line {line}: {code.splitlines()[line - 1].strip()}"


def test_an_error_that_the_checker_forgives_marks_no_line():
    result = with_body("v = v.copy()", "v *= -1.0 * k", "return v.sum()")
    assert (result["outcome"], result["line"]) == ("right", None)


def test_an_answer_starts_afresh_and_needs_its_name():
    assert attempt(SOLUTION, TOTAL)["outcome"] == "right"
    assert "no function called `total`" in attempt("def other(): pass", TOTAL)["verdict"]


def test_what_is_printed_is_kept_and_a_flood_is_stopped():
    assert with_body("print(k)", "return -k * v.sum()")["printed"] == "2\n0.5\n"
    long = with_body("for i in range(5000): print(i)", "return -k * v.sum()")
    assert long["outcome"] == "right" and long["printed"].endswith("The rest is not shown.")
    flood = with_body("while True: print('x' * 99)")
    assert "printed too much" in flood["verdict"] and len(flood["printed"]) < 6000


@pytest.mark.parametrize(
    ("solution", "runs"),
    [
        (SOLUTION, True),
        (f"import math\nfrom numpy import linalg\n{SOLUTION}", True),
        (f"import scipy.linalg\n{SOLUTION}", False),
        (SOLUTION.replace("np.sum", "earlier_sum"), False),
    ],
)
def test_a_page_has_an_editor_only_if_the_solution_needs_just_numpy(solution, runs, tmp_path):
    check = nbformat.v4.new_code_cell(f"{STUB}\n\n\nlsq.check(total, cases)")
    recorded = {"name": "total", "recording": json.dumps(TOTAL)}
    check.outputs = [nbformat.from_dict({"data": {recording.RECORDED: recorded}})]
    fold = nbformat.v4.new_markdown_cell(f"```python\n{solution}\n```")
    fold.metadata.tags = ["solution"]
    notebook = nbformat.from_dict({"cells": [check, fold]})
    exercises.finish(notebook, Path("21_adding_up.py"), tmp_path)
    page = notebook.cells[0].source
    assert ('data-key="adding_up/total"' in page, "needs-kernel" in page) == (runs, not runs)
    assert len(list(tmp_path.rglob("*.json"))) == runs
    assert "def total" in page and "lsq.check" not in page
