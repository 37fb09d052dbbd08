"""Turns a set's script into nbgrader's source notebook, and that into the students' release."""

import copy
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from nbformat import NotebookNode, from_dict

from lsq_helpers import language as spoken
from lsq_helpers.language import translator

from .. import chapters, translation

_ = translator(__file__)

SETS = chapters.NOTEBOOKS / "homework"
SOLUTION, HIDDEN, MARK_SCHEME = "SOLUTION", "HIDDEN TESTS", "MARK SCHEME"  # nbgrader's markers
# What nbgrader calls each kind of cell: is it marked, and does the student write it?
KINDS = {
    "read-only": (False, False),
    "answer": (False, True),
    "test": (True, False),
    "written": (True, True),
}


def scripts() -> list[Path]:
    return sorted(SETS.glob("*.py"))


def source(script: Path, language: str = "en") -> NotebookNode:
    """The set with its answers, and with nbgrader's metadata in place of the tags."""
    notebook = chapters.read(script) if language == "en" else translation.translated(script)
    seen: Counter[str] = Counter()
    for cell in notebook.cells:
        with _blaming(cell, script.name):
            cell.metadata = from_dict(_described(cell, seen))
        cell.id = name(cell)
    about = {"set": script.stem, "language": language}
    notebook.metadata = from_dict({"kernelspec": chapters.KERNEL, "lsq": about})
    return notebook


@contextmanager
def _blaming(cell: NotebookNode, title: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        start = cell.source.strip().partition("\n")[0]
        raise SystemExit(f"{title}, the cell that starts {start!r}: {error}") from None


def language_of(notebook: NotebookNode) -> str:
    return notebook.metadata.get("lsq", {}).get("language", "en")


@contextmanager
def in_the_language_of(notebook: NotebookNode) -> Iterator[None]:
    before, spoken.current = spoken.current, language_of(notebook)
    try:
        yield
    finally:
        spoken.current = before


def _described(cell: NotebookNode, seen: Counter[str]) -> dict[str, object]:
    tags = chapters.tags(cell)
    kind = next((tag for tag in tags if tag in KINDS), "read-only")
    questions = [tag for tag in tags if re.fullmatch(r"q\w+", tag, re.ASCII)]
    worth = [tag for tag in tags if tag.startswith("points=")]
    rules = [tag for tag in tags if tag.startswith("without=") and kind == "answer"]
    marked, theirs = KINDS[kind]
    if unknown := set(tags) - {kind, *questions, *worth, *rules}:
        raise ValueError(f"the tag {min(unknown)!r} is unknown, or one too many.")
    if len(questions) != (kind != "read-only"):
        raise ValueError("an answer, test or written cell, and no other, names one question: 'q1'.")
    if len(worth) != marked:
        raise ValueError("a test or written cell, and no other, has one tag such as 'points=2'.")
    if kind in ("answer", "test") and cell.cell_type != "code":
        raise ValueError("an answer or a test is a code cell.")
    stem = "-".join([*questions, kind])
    seen[stem] += 1
    described = {
        "schema_version": 3,
        "grade_id": f"{stem}-{seen[stem]}",
        "grade": marked,
        "solution": theirs,
        "locked": not theirs,
        "task": False,
    } | ({"points": float(worth[0].removeprefix("points="))} if marked else {})
    return {"nbgrader": described, "tags": rules}


def release(notebook: NotebookNode) -> NotebookNode:
    """What students get: no answers, rubrics, hidden tests or outputs."""
    notebook = copy.deepcopy(notebook)
    title = notebook.metadata.get("lsq", {}).get("set", "The set")
    for cell in notebook.cells:
        with in_the_language_of(notebook), _blaming(cell, title):
            cell.source = _released(cell)
        cell.metadata.deletable = False
        cell.metadata.editable = is_theirs(cell)
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
        elif is_theirs(cell):
            cell.pop("attachments", None)
    return notebook


def _released(cell: NotebookNode) -> str:
    for region, allowed in ((SOLUTION, is_theirs(cell)), (HIDDEN, kind(cell) == "test")):
        if f"BEGIN {region}" in cell.source and not allowed:
            raise ValueError(f"a {kind(cell)} cell cannot hold BEGIN {region}. Is a tag missing?")
    if not is_theirs(cell):
        return _without(HIDDEN, _without(MARK_SCHEME, cell.source))
    stub = _("*Write your answer here.*")
    if cell.cell_type == "code":
        stub = _('raise NotImplementedError("Put your code in place of this line.")')
    blanked = _without(SOLUTION, cell.source, stub)
    return stub if blanked == cell.source else blanked


def _without(region: str, text: str, stub: str = "") -> str:
    """`text` with `stub` in place of each part from `BEGIN region` to `END region`."""
    pattern = rf"^([ \t]*).*BEGIN {region}(?s:.*?)END {region}.*\n?"
    rest, count = re.subn(pattern, lambda m: stub and f"{m[1]}{stub}\n", text, flags=re.MULTILINE)
    if f"BEGIN {region}" in rest or f"END {region}" in rest:
        raise ValueError(f"BEGIN {region} and END {region} do not pair up.")
    return rest.rstrip() if count else text


def kind(cell: NotebookNode) -> str:
    flags = cell.metadata.get("nbgrader", {})
    return {v: k for k, v in KINDS.items()}[bool(flags.get("grade")), bool(flags.get("solution"))]


def is_theirs(cell: NotebookNode) -> bool:
    return kind(cell) in ("answer", "written")


def name(cell: NotebookNode) -> str:
    """Such as "q3-test-2". A cell that a lecturer adds may have only the id that Jupyter gave."""
    return cell.metadata.get("nbgrader", {}).get("grade_id") or cell.id


def question(cell: NotebookNode) -> str:
    return name(cell).partition("-")[0]


def forbidden(cell: NotebookNode) -> set[str]:
    """The library functions that an answer must do without."""
    rules = [tag for tag in chapters.tags(cell) if tag.startswith("without=")]
    return {name for rule in rules for name in re.findall(r"\w+", rule.removeprefix("without="))}


def points(cell: NotebookNode) -> float:
    return float(cell.metadata.nbgrader.points) if kind(cell) in ("test", "written") else 0.0
