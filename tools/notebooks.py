"""Bring each pair into agreement and store fresh outputs. Arguments pick chapters: `03 07`."""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from nbformat import NotebookNode, from_dict

from lsq_helpers.live.widget import WIDGET_VIEW

from . import chapters


def edited_half(script: Path) -> NotebookNode:
    """The half of a pair that holds the author's changes. Modification times are not trusted."""
    halves = [chapters.read(path) for path in _pair(script) if path.exists()]
    edited = halves[:1]
    if chapters.content(halves[0]) != chapters.content(halves[-1]):
        agreed = list(map(chapters.content, _agreed(script)))
        edited = [half for half in halves if chapters.content(half) not in agreed]
    if len(edited) != 1:
        raise SystemExit(
            f"{script.stem}: the .py and the .ipynb differ, and each may hold an edit that the "
            "other lacks. Nothing was changed. Merge what you need into one, delete the other, "
            "and try again."
        )
    _keep_pictures(halves[-1], edited[0])
    return edited[0]


def _pair(script: Path) -> tuple[Path, Path]:
    return script, script.with_suffix(".ipynb")


def _agreed(script: Path) -> Iterator[NotebookNode]:
    """The states in which the halves are known to have agreed: the last run, and maybe HEAD."""
    if _last_run(script).exists():
        yield chapters.read(_last_run(script))
    committed = []
    for path in _pair(script):
        command = ["git", "show", f"HEAD:./{path.name}"]
        head = subprocess.run(command, cwd=path.parent, capture_output=True, encoding="utf-8")
        if head.returncode:
            return
        committed.append(chapters.parse(head.stdout, path.suffix))
    if chapters.content(committed[0]) == chapters.content(committed[1]):
        yield committed[0]


def _keep_pictures(stored: NotebookNode, notebook: NotebookNode) -> None:
    """A pasted picture is held by the .ipynb alone. Give it to the cell that shows it."""
    for cell in notebook.cells:
        for name in re.findall(r"\]\(attachment:([^)]+)\)", cell.source):
            holders = [c for c in stored.cells if name in c.get("attachments", {})]
            holders = [c for c in holders if c.source.strip() == cell.source.strip()] or holders
            if len(holders) > 1:
                raise SystemExit(f"Several pasted pictures are called {name}. Rename all but one.")
            for holder in holders:
                cell.setdefault("attachments", {})[name] = holder.attachments[name]


def _last_run(half: Path) -> Path:
    """Where a pair's cells are noted, as they were last written."""
    return half.parent.parent / "build" / "last_run" / f"{half.stem}.py"


def run(notebook: NotebookNode) -> None:
    """Fill in the outputs, with nothing in them that changes from run to run."""
    chapters.run(notebook)
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        cell.metadata = from_dict(chapters.authored(cell))
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)
            if "alt" in cell.metadata and "image/png" in output.get("data", {}):
                output.metadata.setdefault("image/png", {}).setdefault("alt", cell.metadata.alt)


def current(script: Path) -> NotebookNode:
    """The chapter as its author last left it, with outputs to match. Neither half is written."""
    notebook, stored = edited_half(script), script.with_suffix(".ipynb")
    if stored.exists() and chapters.content(ran := chapters.read(stored)) == chapters.content(
        notebook
    ):
        return ran
    run(notebook)
    return notebook


def refresh(scripts: Sequence[Path]) -> None:
    sources = {script: edited_half(script) for script in scripts}  # stop before any is written
    for script, notebook in sources.items():
        print(script.stem, flush=True)
        run(notebook)
        if chapters.content(edited_half(script)) != chapters.content(notebook):
            raise SystemExit(f"{script.stem} was edited while it ran. Run this again.")
        for path in _pair(script):
            chapters.write(notebook, path)
        _last_run(script).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(script, _last_run(script))


if __name__ == "__main__":
    refresh(chapters.scripts(prefixes=sys.argv[1:]))
