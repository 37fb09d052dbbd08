"""Marks a class's submissions, one on each core at a time."""

import contextlib
import json
import os
from collections.abc import Generator
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path

from nbformat import NotebookNode
from nbgrader.api import Gradebook

from . import connection, downloads, gradebook, reports, sets, submission
from .connection import Limits
from .folder import Assignment, save
from .sandbox import Sandbox


def marks(
    assignment: Assignment, origin: Path | None, limits: Limits, *, confined: bool, jobs: int | None
) -> None:
    """Without an `origin`, only bring the table and the feedback up to date with the gradebook."""
    source = assignment.source()
    sets.release(source)  # to stop here if an edit has broken it
    with gradebook.opened(assignment.root) as book:
        gradebook.register(book, assignment.title, source)
        if origin:
            students = downloads.by_student(origin, assignment.title)
            sandbox = Sandbox(assignment.data(), [assignment.root, origin], confined)
            connection.refuse_unless_it_starts(sandbox, limits)
            results = _side_by_side(assignment, source, students, sandbox, limits, jobs)
            with contextlib.closing(results):
                for number, (student, marked) in enumerate(results, start=1):
                    status = "; ".join(_keep(assignment, book, student, marked)) or "ok"
                    print(f"{number}/{len(students)} {student}: {status}", flush=True)
        reports.write(assignment, source, book)


def _side_by_side(
    assignment: Assignment,
    source: NotebookNode,
    students: dict[str, list[downloads.File]],
    sandbox: Sandbox,
    limits: Limits,
    jobs: int | None,
) -> Generator[tuple[str, submission.Marked]]:
    os.environ["OMP_NUM_THREADS"] = "1"  # each worker has one core
    place = (assignment.path("source").parent, limits)
    pool = ProcessPoolExecutor(jobs, initializer=submission.prepare, initargs=place)
    try:
        tasks = {
            pool.submit(submission.mark, files, source, sandbox, limits): student
            for student, files in students.items()
        }
        for task in as_completed(tasks):
            if error := task.exception():
                yield tasks.pop(task), submission.unmarked(source, [f"not marked: {error!r:.200}"])
            else:
                yield tasks.pop(task), task.result()
    finally:
        pool.shutdown(cancel_futures=True)


def _keep(
    assignment: Assignment, book: Gradebook, student: str, marked: submission.Marked
) -> list[str]:
    """Store the result, and return the notes for the student's status."""
    record = reports.recalled(assignment, student)
    if record and not marked.handed_in and assignment.path("submitted", student).exists():
        ignored = [f"later file ignored ({note})" for note in marked.notes]
        record["notes"] = list(dict.fromkeys(record["notes"] + ignored))
    else:
        before = record.get("written", {})
        rewritten = [name for name, text in before.items() if marked.written.get(name) != text]
        if marked.handed_in:
            save(assignment.path("submitted", student), marked.handed_in)
        save(assignment.path("autograded", student), marked.shown)
        gradebook.record(book, assignment.title, student, marked.marks, rewritten)
        record = {"notes": marked.notes, "clues": marked.clues, "written": marked.written}
    save(assignment.path("autograded", student, ".json"), json.dumps(record))
    return record["notes"]
