"""Keeps the automatic marks in nbgrader's database, beside those that the marker gives."""

import copy
import os
import sys
from collections.abc import Collection, Mapping
from pathlib import Path

from nbformat import NotebookNode
from nbgrader.api import Gradebook
from nbgrader.preprocessors import ComputeChecksums, SaveCells
from sqlalchemy import URL


def opened(root: Path) -> Gradebook:
    # nbgrader runs `alembic` by name, and the environment may not have been activated.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return Gradebook(URL.create("sqlite", database=str(root / "gradebook.db")))


def register(book: Gradebook, title: str, source: NotebookNode) -> None:
    """Tell nbgrader the set's cells and what each is worth."""
    assignment = book.update_or_create_assignment(title)
    about = {"nbgrader": {"notebook": title, "assignment": title, "db_url": book.engine.url}}
    notebook, _ = ComputeChecksums().preprocess(copy.deepcopy(source), about)
    flags = [cell.metadata.get("nbgrader", {}) for cell in notebook.cells]
    known = {cell.checksum for old in assignment.notebooks for cell in old.source_cells}
    if known == {flag["checksum"] for flag in flags if "checksum" in flag}:
        return
    try:
        SaveCells().preprocess(notebook, about)
    except RuntimeError:
        raise SystemExit(
            f"Cells of {title} were added or removed after it was marked, which nbgrader cannot "
            "follow. Undo that, and change the cells that are there."
        ) from None
    book.db.expire_all()


def record(
    book: Gradebook,
    title: str,
    student: str,
    marks: Mapping[str, float | None],
    rewritten: Collection[str],
) -> None:
    """`marks` has None for an answer that a person must read. A person's mark is never changed."""
    book.update_or_create_student(student)
    with book.db.no_autoflush:  # or SQLAlchemy warns of nbgrader's half-made rows
        (notebook,) = book.update_or_create_submission(title, student).notebooks
    for grade in notebook.grades:
        grade.auto_score = marks.get(grade.name)
        if grade.manual_score is None:
            grade.needs_manual_grade = grade.auto_score is None
        elif grade.name in rewritten:
            grade.needs_manual_grade = True
    book.db.commit()
