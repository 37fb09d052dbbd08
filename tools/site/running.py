"""Runs a page's code and draws its frames, unless build/site-cache has the result already."""

import hashlib
import json
import shutil
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbformat import NotebookNode

from .. import chapters
from . import addresses

CACHE = chapters.ROOT / "build" / "site-cache"
IN_THE_KERNEL = [
    Path(__file__).with_name(f"{n}.py") for n in ("kernel", "frames", "recording", "attempt")
]


def run(
    notebook: NotebookNode, name: str, edition: str, pieces: int | None, site: Path
) -> NotebookNode:
    """Return the page `name` with its outputs, and put its figures' files into the site."""
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    code, stem = [cell.source for cell in cells], Path(name).name
    # The key is in the address too, so that a browser never mixes old frames with a new page.
    key = fingerprint(code, edition)
    address = f"figures/{stem}-{key}"
    entry = CACHE / f"{stem}-{edition}-{pieces or 'all'}" / key
    if not entry.exists():
        shutil.rmtree(entry.parent, ignore_errors=True)
        entry.parent.mkdir(parents=True)
        with TemporaryDirectory(dir=entry.parent) as scratch:
            result = Path(scratch, "result")
            (result / "figures").mkdir(parents=True)
            _execute(code, result, address, pieces)
            result.rename(entry)
    outputs = json.loads((entry / "outputs.json").read_text("utf-8"))
    for count, (cell, shown) in enumerate(zip(cells, outputs, strict=True), 1):
        cell.outputs, cell.execution_count = nbformat.from_dict(shown), count
    shutil.copytree(entry / "figures", site / addresses.FOLDERS[edition] / address)
    return notebook


def _execute(code: list[str], result: Path, address: str, pieces: int | None) -> None:
    prelude = (
        f"__import__('sys').path.append({str(chapters.ROOT)!r})\n"
        "__import__('importlib').import_module('tools.site.kernel')"
        f".install({str(result / 'figures')!r}, {address!r}, {pieces})"
    )
    cells = [nbformat.v4.new_code_cell(source) for source in [prelude, *code]]
    notebook = nbformat.v4.new_notebook(cells=cells)
    chapters.run(notebook)
    outputs = [cell.outputs for cell in notebook.cells[1:]]
    (result / "outputs.json").write_text(json.dumps(outputs), "utf-8")


def fingerprint(code: list[str], edition: str) -> str:
    """Changes with whatever could change the outputs: the code, the package and the libraries."""
    text, package = "\n".join(code), chapters.ROOT / "lsq_helpers"
    titles = {script.stem.partition("_")[2] for script in chapters.scripts()}
    unused = {title for title in titles if title not in text}  # the other chapters' figures
    files = [
        path
        for path in sorted(package.rglob("*"))
        if path.suffix in (".py", ".mplstyle") or path.match(f"{edition}/*.po")
        if not (path.is_relative_to(package / "figures") and path.stem in unused)
    ]
    libraries = sorted(f"{found.name} {found.version}" for found in metadata.distributions())
    digest = hashlib.sha256(json.dumps([code, libraries]).encode())
    for path in [*files, *IN_THE_KERNEL]:
        digest.update(path.read_bytes())
    return digest.hexdigest()[:10]
