"""Marks one student's files, and leaves the notebook that nbgrader's marking page shows."""

import contextlib
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import matplotlib
import nbformat
from nbformat import NotebookNode, v4

from . import assembly, downloads, examiner, sets, showing
from .connection import Limits, Process
from .sandbox import Sandbox
from .student import limit_memory

MARKER_ONLY = {"tags": ["marker-only"]}


@dataclass
class Marked:
    handed_in: bytes
    shown: str  # the notebook for the marker
    marks: Mapping[str, float | None]
    notes: list[str]
    clues: dict[str, str] = field(default_factory=dict)
    written: dict[str, str] = field(default_factory=dict)


def prepare(folder: Path, limits: Limits) -> None:
    """Set up a process that runs tests. A student's value might ask one for a vast array."""
    os.chdir(folder)
    matplotlib.use("agg")
    limit_memory(2 * limits.megabytes)


def mark(
    files: list[downloads.File], source: NotebookNode, sandbox: Sandbox, limits: Limits
) -> Marked:
    release = sets.release(source)
    faults = []
    for file in files:
        content = file.read()
        try:
            if len(content) > downloads.MOST_BYTES:
                raise assembly.Unusable("too large")
            work = assembly.assemble(content, release)
            break
        except assembly.Unusable as fault:
            faults.append(str(fault))
    else:
        return unmarked(source, list(dict.fromkeys(faults)))

    with contextlib.closing(Process(sandbox, limits)) as student:
        failures = examiner.examine(source, work.notebook, student, limits)
    marks: dict[str, float | None] = {sets.name(cell): 0 for cell in source.cells}
    for cell in source.cells:
        name = sets.name(cell)
        if sets.kind(cell) == "test" and name not in failures:
            marks[name] = sets.points(cell)
        elif work.written.get(name):
            marks[name] = None
    notes = [*student.troubles, *work.notes]
    if file.renamed:
        notes.append("renamed file")
    if len(files) > 1:
        notes.append(f"{len(files)} files, marked {showing.printable(file.name)}")
    _annotate(work.notebook, source, failures)
    clues = {name: failure.clue for name, failure in failures.items()}
    shown = nbformat.writes(work.notebook)
    return Marked(content, shown, marks, list(dict.fromkeys(notes)), clues, work.written)


def unmarked(source: NotebookNode, notes: list[str]) -> Marked:
    marks = dict.fromkeys(map(sets.name, source.cells), 0.0)
    return Marked(b"", nbformat.writes(sets.release(source)), marks, notes)


def _annotate(
    notebook: NotebookNode, source: NotebookNode, failures: dict[str, examiner.Failure]
) -> None:
    """Put the rubric below each written answer, and the whole verdict below each failed test."""
    answers = {sets.name(c): c for c in source.cells if sets.kind(c) == "written"}
    cells = []
    for cell in notebook.cells:
        cells.append(cell)
        name = sets.name(cell)
        if answer := answers.get(name):
            text = answer.source if answer.cell_type == "markdown" else f"```\n{answer.source}\n```"
            quoted = f"**For the marker**\n\n{text}".replace("\n", "\n> ")
            cells.append(v4.new_markdown_cell(f"> {quoted}", metadata=MARKER_ONLY))
        if name in failures:
            verdict = showing.outputs(failures[name].detail)
            cells.append(
                v4.new_code_cell("# For the marker", outputs=verdict, metadata=MARKER_ONLY)
            )
    notebook.cells = cells
