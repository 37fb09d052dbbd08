"""Makes classes and submissions for the tests, and marks them as a lecturer would."""

import csv
import subprocess
import sys
from pathlib import Path

import nbformat

from tools.chapters import ROOT
from tools.homework import sets

SMALL = Path(__file__).with_name("small.py")
MSE, CENTRED, WRITTEN = "q1-answer-1", "q2-answer-1", "q3-written-1"
RIGHT = {
    MSE: "def mse(r):\n    return r @ r / len(r)",
    CENTRED: "centred = heights - 3",
}


def handed_in(answers=RIGHT, script=SMALL, language="en"):
    notebook = sets.release(sets.source(script, language))
    for cell in notebook.cells:
        cell.source = answers.get(cell.id, cell.source)
    return notebook


def cell(notebook, name):
    return next(cell for cell in notebook.cells if sets.name(cell) == name)


def content(notebook):
    return nbformat.v4.writes(notebook).encode()


def command(*arguments, **options):
    line = [sys.executable, "-m", "tools.homework", *map(str, arguments)]
    return subprocess.run(line, cwd=ROOT, capture_output=True, encoding="utf-8", **options)


def table(root, title="small"):
    with (root / "marks" / f"{title}.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def feedback(root, student, title="small"):
    return (root / "feedback" / student / title / f"{title}.html").read_text("utf-8")
