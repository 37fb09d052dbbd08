"""The exercises' part in a page."""

from pathlib import Path

from nbformat import NotebookNode


def record(*_: object, **__: object) -> None:
    """Stands in for `lsq.check` in the page's kernel."""


def finish(notebook: NotebookNode, script: Path) -> None:
    """Change a chapter's cells, once they have run."""


def add_static(static: Path) -> None:
    """Add files to the site's `_static` folder."""
