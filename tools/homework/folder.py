"""The class's nbgrader course folder: where things are, and writing the sets into it."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from lsq_helpers.classroom.delivery import write_whole

from .. import chapters
from . import gradebook, sets

CONFIGURATION = """\
from pathlib import Path

c = get_config()
c.CourseDirectory.root = str(Path(__file__).resolve().parent)
# nbgrader's own autograder would run students' code unconfined. There is no such kernel.
c.Execute.kernel_name = "use-make-marks"
# If nbgrader writes feedback, it leaves out the rubrics and the hidden tests' values.
c.GenerateFeedback.HTMLExporter.TagRemovePreprocessor.remove_cell_tags = {"marker-only"}
"""


@dataclass(frozen=True)
class Assignment:
    """One set in one class."""

    root: Path
    title: str

    def path(self, step: str, student: str = "", suffix: str = ".ipynb") -> Path:
        return self.root / step / student / self.title / f"{self.title}{suffix}"

    def source(self) -> NotebookNode:
        path = self.path("source")
        if not path.is_file():
            raise SystemExit(f"There is no {path}. `make homework` writes the sets.")
        notebook = read(path)
        notebook.metadata.setdefault("lsq", {})["set"] = self.title
        return notebook

    def data(self) -> list[Path]:
        """What the lecturer has put beside the source notebook for the students."""
        beside = self.path("source").parent.glob("[!.]*")
        return [path for path in beside if path.is_file() and path.suffix != ".ipynb"]


def read(path: Path) -> NotebookNode:
    try:
        return nbformat.read(path, as_version=4)
    except ValueError as error:
        raise SystemExit(f"{path} cannot be read as a notebook: {error}") from None


def save(path: Path, content: bytes | str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, content.encode() if isinstance(content, str) else content)


def release(root: Path, scripts: list[Path], language: str) -> None:
    fresh = {script.stem: sets.source(script, language) for script in scripts}
    for notebook in fresh.values():
        sets.release(notebook)  # a faulty script stops everything before anything is written
    if not (configuration := root / "nbgrader_config.py").exists():
        save(configuration, CONFIGURATION)
    with gradebook.opened(root) as book:
        for title, notebook in fresh.items():
            assignment = Assignment(root, title)
            kept = _why_keep(assignment.path("source"), notebook)
            if any(root.glob(f"autograded/*/{title}")) and assignment.path("source").exists():
                kept = kept or "it has been marked"
            _write(assignment.path("source"), notebook, kept)
            source = assignment.source()
            gradebook.register(book, title, source)
            blank, path = sets.release(source), assignment.path("release")
            _write(path, blank, _why_keep(path, blank))
            for file in assignment.data():
                file.copy_into(path.parent)


def _why_keep(path: Path, new: NotebookNode) -> str:
    if not path.exists():
        return ""
    old = read(path)
    if old.metadata.get("lsq", {}).get("digest") != _digest(old):
        return "you have edited it"
    same_language = sets.language_of(old) == sets.language_of(new)
    return "" if same_language else "it is in another language"


def _write(path: Path, notebook: NotebookNode, kept: str) -> None:
    notebook.metadata.lsq.digest = _digest(notebook)
    if path.exists() and _digest(read(path)) == _digest(notebook):
        print(f"{path} is up to date.")
    elif kept:
        print(f"{path} is kept, because {kept}.")
    else:
        save(path, nbformat.writes(notebook))
        print(f"{path} is written.")


def _digest(notebook: NotebookNode) -> str:
    """Of what a lecturer would edit. Running a notebook is no edit."""
    content = [
        (cell.source, cell.metadata.get("nbgrader"), chapters.tags(cell), cell.get("attachments"))
        for cell in notebook.cells
    ]
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
