"""Writes the table of marks, and each student's feedback page, from the gradebook."""

import csv
import io
import json
import re
import time
from collections import defaultdict
from typing import Any

from nbformat import NotebookNode
from nbgrader.api import Gradebook

from . import feedback, sets
from .folder import Assignment, save


def recalled(assignment: Assignment, student: str) -> dict[str, Any]:
    """What the gradebook has no place for: the status, the clues and the written answers."""
    path = assignment.path("autograded", student, ".json")
    return json.loads(path.read_bytes()) if path.exists() else {}


def write(assignment: Assignment, source: NotebookNode, book: Gradebook) -> None:
    (registered,) = book.find_assignment(assignment.title).notebooks
    worth = {c.name: c.max_score for c in [*registered.grade_cells, *registered.task_cells]}
    questions = defaultdict(list)
    for cell in source.cells:
        if sets.name(cell) in worth:
            questions[sets.question(cell)].append(sets.name(cell))
    rows: list[list[Any]] = [["student", "score", "out_of", "status", *questions]]
    unread = 0
    for notebook in sorted(registered.submissions, key=lambda notebook: notebook.student.id):
        student = notebook.student.id
        record = recalled(assignment, student)
        marks = {
            g.name: g.score for g in notebook.grades if {g.auto_score, g.manual_score} != {None}
        }
        waiting = sum(grade.needs_manual_grade for grade in notebook.grades)
        unread += waiting
        notes = record.get("notes") or ["ok"]
        status = "; ".join([*notes, f"{waiting} to mark"] if waiting else notes)
        columns = [
            _number(sum(marks[name] for name in names)) if set(names) <= set(marks) else ""
            for names in questions.values()
        ]
        totals = _number(sum(marks.values())), _number(sum(worth.values()))
        rows.append([_as_text(student), *totals, status, *columns])
        comments = {comment.name: comment.manual_comment for comment in notebook.comments}
        page = feedback.page(source, student, marks, worth, record, comments)
        save(assignment.path("feedback", student, ".html"), page)
    _save_table(assignment, rows)
    if unread:
        print(f"Written answers still to mark in nbgrader's page: {unread}.")


def _number(mark: float) -> float:
    return int(mark) if mark.is_integer() else round(mark, 6)


def _as_text(name: str) -> str:
    """A spreadsheet takes a field that starts with one of these for a formula, even in quotes."""
    return re.sub(r"^(?=[-=+@＝＋－＠])", "'", name)


def _save_table(assignment: Assignment, rows: list[list[Any]]) -> None:
    text = io.StringIO()
    csv.writer(text).writerow(rows[0])
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows[1:])
    # Excel reads other alphabets rightly only after a byte-order mark.
    table = text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")
    path = assignment.root / "marks" / f"{assignment.title}.csv"
    as_written = path.with_name(f".{path.name}")
    if path.exists() and not (as_written.exists() and as_written.read_bytes() == path.read_bytes()):
        kept = path.rename(path.with_stem(f"{path.stem} edited {time.strftime('%F %H.%M.%S')}"))
        print(f"You had edited the table. That version is now {kept}.")
    save(path, table)
    save(as_written, table)
    print(f"The marks are in {path}, and the feedback pages in {assignment.root / 'feedback'}.")
