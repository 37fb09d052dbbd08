"""Marks a class's submissions, one on each core at a time."""

import json
import os
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path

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
            os.environ["OMP_NUM_THREADS"] = "1"  # each worker has one core
            place = (assignment.path("source").parent, limits)
            pool = ProcessPoolExecutor(jobs, initializer=submission.prepare, initargs=place)
            try:
                tasks = {
                    pool.submit(submission.mark, files, source, sandbox, limits): student
                    for student, files in students.items()
                }
                for number, task in enumerate(as_completed(tasks), start=1):
                    student, marked = tasks.pop(task), task.result()
                    _keep(assignment, book, student, marked)
                    status = "; ".join(marked.notes) or "ok"
                    print(f"{number}/{len(students)} {student}: {status}", flush=True)
            finally:
                pool.shutdown(cancel_futures=True)
        reports.write(assignment, source, book)


def _keep(assignment: Assignment, book: Gradebook, student: str, marked: submission.Marked) -> None:
    before = reports.recalled(assignment, student).get("written", {})
    rewritten = [name for name, text in before.items() if marked.written.get(name) != text]
    if marked.handed_in:
        save(assignment.path("submitted", student), marked.handed_in)
    save(assignment.path("autograded", student), marked.shown)
    record = {"notes": marked.notes, "clues": marked.clues, "written": marked.written}
    save(assignment.path("autograded", student, ".json"), json.dumps(record))
    gradebook.record(book, assignment.title, student, marked.marks, rewritten)
