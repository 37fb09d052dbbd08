"""Bring each pair into agreement and store fresh outputs. Arguments pick chapters: `03 07`."""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from nbformat import NotebookNode, from_dict

from lsq_helpers.live.widget import WIDGET_VIEW

from . import chapters


def edited_half(script: Path) -> NotebookNode:
    """The half of a pair that holds the author's changes. Modification times are not trusted."""
    halves = {
        path: chapters.read(path)
        for path in (script, script.with_suffix(".ipynb"))
        if path.exists()
    }
    first, *others = halves.values()
    if all(chapters.content(other) == chapters.content(first) for other in others):
        return first
    edited = [half for path, half in halves.items() if _differs_from_head(path, half)]
    if len(edited) != 1:
        raise SystemExit(
            f"{script.stem}: the .py and the .ipynb differ from each other, and "
            f"{'both differ' if edited else 'neither differs'} from git's HEAD. Nothing was "
            "changed. Merge what you need into one, delete the other, and run this again."
        )
    return edited[0]


def _differs_from_head(path: Path, notebook: NotebookNode) -> bool:
    command = ["git", "show", f"HEAD:./{path.name}"]
    head = subprocess.run(command, cwd=path.parent, capture_output=True, encoding="utf-8")
    if head.returncode:
        return True
    return chapters.content(chapters.parse(head.stdout, path.suffix)) != chapters.content(notebook)


def store(notebook: NotebookNode, script: Path) -> None:
    """Write both halves, with nothing in them that changes from run to run."""
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        cell.metadata = from_dict(chapters.authored(cell))
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)
    chapters.write(notebook, script)
    chapters.write(notebook, script.with_suffix(".ipynb"))


def refresh(scripts: Sequence[Path]) -> None:
    sources = {script: edited_half(script) for script in scripts}  # stop before any is written
    for script, notebook in sources.items():
        print(script.stem, flush=True)
        chapters.run(notebook)
        if chapters.content(edited_half(script)) != chapters.content(notebook):
            raise SystemExit(f"{script.stem} was edited while it ran. Run this again.")
        store(notebook, script)


if __name__ == "__main__":
    refresh(chapters.scripts(prefixes=sys.argv[1:]))
