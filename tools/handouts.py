"""Write the chapters without their hints and solutions, for homework."""

from pathlib import Path

import nbformat

from lsq_helpers.classroom.delivery import deliver, with_pages

from . import chapters, notebooks


def handout(script: Path) -> bytes:
    notebook = notebooks.current(script)
    notebook.cells = [c for c in notebook.cells if not {"hint", "solution"} & {*chapters.tags(c)}]
    notebook.metadata.pop("jupytext", None)
    return nbformat.writes(notebook).encode()


def write(folder: Path) -> None:
    handouts = {f"{script.stem}.ipynb": handout(script) for script in chapters.scripts()}
    files = with_pages(handouts, chapters.ROOT / "docs")
    print(*deliver(files, folder), f"The handouts are in {folder}", sep="\n")


if __name__ == "__main__":
    write(chapters.ROOT / "build" / "handouts")
