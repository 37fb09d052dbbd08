"""Finds, reads and runs the chapters."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import jupytext
from nbclient import NotebookClient
from nbformat import NotebookNode
from traitlets.config import Config

from lsq_helpers.classroom.delivery import write_whole

ROOT = Path(__file__).parent.parent
NOTEBOOKS = ROOT / "notebooks"
KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}


def scripts(folder: Path = NOTEBOOKS, prefixes: Sequence[str] = ()) -> list[Path]:
    """The `.py` half of every pair, or of those named, even if only the other half exists."""
    halves = [*folder.glob("[0-9][0-9]*.py"), *folder.glob("[0-9][0-9]*.ipynb")]
    found = sorted({path.with_suffix(".py") for path in halves})
    wanted = [prefix.partition("_")[0].zfill(2) for prefix in prefixes]
    if unknown := set(wanted) - set(map(number, found)):
        raise SystemExit(f"There is no chapter {min(unknown)} in {folder}.")
    return [path for path in found if number(path) in wanted or not wanted]


def number(path: Path) -> str:
    """A chapter's number, such as "07". The primers' are "00a" and "00b"."""
    return path.name.partition("_")[0]


def parse(text: str, suffix: str) -> NotebookNode:
    return jupytext.reads(text, fmt="py:percent" if suffix == ".py" else "ipynb")


def read(path: Path) -> NotebookNode:
    return parse(path.read_text("utf-8"), path.suffix)


def write(notebook: NotebookNode, path: Path) -> None:
    """Write either half of a pair, and leave the file alone if it would not change."""
    if path.suffix == ".py":
        if path.exists() and content(read(path)) == content(notebook):
            return
        bare = NotebookNode(notebook, metadata={"jupytext": {"notebook_metadata_filter": "-all"}})
        text = jupytext.writes(bare, fmt="py:percent")
    else:
        text = jupytext.writes(notebook, fmt="ipynb") + "\n"
    if not path.exists() or path.read_text("utf-8") != text:
        write_whole(path, text.encode())


def authored(cell: NotebookNode) -> dict[str, Any]:
    """The metadata that an author sets, without what JupyterLab adds as it runs a cell."""
    metadata = {key: cell.metadata.get(key) for key in ("slideshow", "tags", "alt")}
    if not slide_type(cell):
        del metadata["slideshow"]
    return {key: value for key, value in metadata.items() if value}


def content(notebook: NotebookNode) -> list[tuple[str, str, dict[str, Any]]]:
    """What the two halves of a pair must share."""
    return [(cell.cell_type, cell.source.strip(), authored(cell)) for cell in notebook.cells]


def tags(cell: NotebookNode) -> list[str]:
    return cell.metadata.get("tags", [])


def slide_type(cell: NotebookNode) -> str | None:
    return cell.metadata.get("slideshow", {}).get("slide_type") or None


def run(notebook: NotebookNode) -> None:
    """Run every cell in a new kernel and an empty folder, and fill in the outputs."""
    with TemporaryDirectory() as folder:
        NotebookClient(
            notebook,
            kernel_name=KERNEL["name"],
            record_timing=False,
            store_widget_state=False,
            coalesce_streams=True,
            timeout=1200,
            config=Config(KernelManager={"transport_encryption": "auto"}),
        ).execute(cwd=folder)
    notebook.metadata = NotebookNode(kernelspec=NotebookNode(KERNEL))
