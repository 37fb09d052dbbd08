"""Marking a class beside plain `nbgrader autograde`: python -m benchmarks.marking [COUNT] [SET]"""

import contextlib
import csv
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat

from tools.chapters import ROOT
from tools.homework import folder, gradebook, sets


def submissions(source, count):
    """Students who each answer about four questions in five, and leave the rest."""
    rng = random.Random(0)
    for number in range(count):
        notebook = sets.release(source)
        for cell, original in zip(notebook.cells, source.cells, strict=True):
            if sets.is_theirs(cell) and rng.random() < 0.8:
                cell.source = original.source
        yield f"student{number:03}", nbformat.writes(notebook)


def seconds(*command, cwd):
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", *command], cwd=cwd, check=True, capture_output=True)
    return time.perf_counter() - start


def main(count=100, title="hw1"):
    with tempfile.TemporaryDirectory() as temporary:
        ours, plain, handed_in = (Path(temporary, name) for name in ("ours", "plain", "in"))
        script = sets.SETS / f"{title}.py"
        with contextlib.redirect_stdout(None):
            folder.release(ours, [script], "en")
        shutil.copytree(ours / "source", plain / "source")
        seconds("nbgrader", "generate_assignment", title, cwd=plain)
        for student, text in submissions(sets.source(script), int(count)):
            folder.save(handed_in / f"{student}.ipynb", text)
            folder.save(folder.Assignment(plain, title).path("submitted", student), text)

        mine = seconds("tools.homework", "marks", ours, title, handed_in, cwd=ROOT)
        theirs = seconds("nbgrader", "autograde", title, cwd=plain)

        with gradebook.opened(plain) as book, (ours / "marks" / f"{title}.csv").open() as table:
            expected = {s.student.id: s.score for s in book.assignment_submissions(title)}
            found = {row["student"]: float(row["score"]) for row in csv.DictReader(table)}
        if found != expected:
            raise SystemExit(f"The marks differ:\n{found}\n{expected}")
    print(f"| {title} | `make marks` | `nbgrader autograde` | times as fast (target ≥ 2) |")
    print("|---|---|---|---|")
    print(f"| {count} submissions | {mine:.1f} s | {theirs:.1f} s | {theirs / mine:.1f} |")
    print(f"\nThe marks are the same. `make marks` used {os.process_cpu_count()} cores.")


if __name__ == "__main__":
    main(*sys.argv[1:])
