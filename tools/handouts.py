"""Write the chapters without their hints and solutions. The argument is `en` or `zh`."""

import sys
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from lsq_helpers.classroom.course import RECORDS
from lsq_helpers.classroom.delivery import deliver, with_pages

from . import chapters, notebooks, translation


def handout(notebook: NotebookNode) -> bytes:
    notebook.cells = [c for c in notebook.cells if not {"hint", "solution"} & {*chapters.tags(c)}]
    notebook.metadata.pop("jupytext", None)
    return nbformat.writes(notebook).encode()


def write(folder: Path, edition: str = "en") -> None:
    if edition not in RECORDS:
        raise SystemExit(f"There is no edition in {edition!r}. Choose {' or '.join(RECORDS)}.")
    scripts = chapters.scripts()
    if edition == "en":
        sources = {f"{script.stem}.ipynb": notebooks.current(script) for script in scripts}
    else:
        sources = {translation.stored(s).name: translation.current(s) for s in scripts}
    handouts = {name: handout(notebook) for name, notebook in sources.items()}
    files = with_pages(handouts, chapters.ROOT / "docs")
    print(*deliver(files, folder, RECORDS[edition]), f"The handouts are in {folder}", sep="\n")


if __name__ == "__main__":
    write(chapters.ROOT / "build" / "handouts", *sys.argv[1:])
