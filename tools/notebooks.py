"""Bring each pair into agreement and store fresh outputs. Arguments pick chapters: `03 07`."""

import shutil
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
    edited = [half for path, half in halves.items() if _is_new(path, half)]
    if len(edited) != 1:
        raise SystemExit(
            f"{script.stem}: the .py and the .ipynb differ from each other, and "
            f"{'both differ' if edited else 'neither differs'} from git's HEAD and the last run. "
            "Nothing was changed. Merge what you need into one, delete the other, and try again."
        )
    return edited[0]


def _is_new(path: Path, notebook: NotebookNode) -> bool:
    command = ["git", "show", f"HEAD:./{path.name}"]
    head = subprocess.run(command, cwd=path.parent, capture_output=True, encoding="utf-8")
    known = [] if head.returncode else [chapters.parse(head.stdout, path.suffix)]
    if _last_run(path).exists():
        known.append(chapters.read(_last_run(path)))
    return chapters.content(notebook) not in map(chapters.content, known)


def _last_run(half: Path) -> Path:
    """Where a pair's cells are noted, as they were last written."""
    return half.parent.parent / "build" / "last_run" / f"{half.stem}.py"


def store(notebook: NotebookNode, script: Path) -> None:
    """Write both halves, with nothing in them that changes from run to run."""
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        cell.metadata = from_dict(chapters.authored(cell))
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)
            if "alt" in cell.metadata and "image/png" in output.get("data", {}):
                output.metadata.setdefault("image/png", {}).setdefault("alt", cell.metadata.alt)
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
        _last_run(script).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(script, _last_run(script))


if __name__ == "__main__":
    refresh(chapters.scripts(prefixes=sys.argv[1:]))
