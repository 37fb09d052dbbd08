"""Write the chapters without their hints and solutions, for homework."""

from pathlib import Path

import nbformat

from lsq_helpers.classroom.course import deliver

from . import chapters


def handout(script: Path) -> bytes:
    notebook = chapters.read(script.with_suffix(".ipynb"))
    notebook.cells = [c for c in notebook.cells if not {"hint", "solution"} & {*chapters.tags(c)}]
    notebook.metadata.pop("jupytext", None)
    return nbformat.writes(notebook).encode()


def write(folder: Path) -> None:
    handouts = {f"{script.stem}.ipynb": handout(script) for script in chapters.scripts()}
    print(*deliver(handouts, folder), f"The handouts are in {folder}", sep="\n")


if __name__ == "__main__":
    write(chapters.ROOT / "build" / "handouts")
